"""What is graded and how: the defaults, or an instructor's course file."""

import functools
import json
import os
import re
import sys
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from pathlib import Path

from autograder.core.errors import PackError, UserError, unknown_name
from autograder.core.toml_tables import (
    AMOUNT,
    FLAG,
    POSITIVE,
    TEXT,
    TEXTS,
    WHOLE,
    Kind,
    Table,
    checked,
    flattened,
    format_number,
    read_toml,
    table_like,
)
from autograder.course import built_packs, contents, pack_faults, syllabus
from autograder.course.model import FULL, QUICK, STANDARD, TIERS
from autograder.course.policy import POLICY_KEYS, Policy, policy_lines, read_policy
from autograder.course.source_notebooks import SourceNotebook
from autograder.course.syllabus import Task
from autograder.source import carrying_cell

PUBLIC_SEED = 0
COURSE_FORMAT = 1
COURSE_KEYS = {
    "format": format_number(COURSE_FORMAT),
    "modules": TEXTS,
    "tasks": TEXTS,
    "points": table_like('"module.task" = 2'),
    "tier": Kind('"quick", "standard" or "full"', lambda tier: str(tier).lower() in TIERS),
    "time_factor": POSITIVE,
    "seed": WHOLE,
    "packs": TEXTS,
    "targets": table_like('"module.task" = 0.8'),
    "workspace": FLAG,
    "source": TEXT,
    "cell_seconds": POSITIVE,
    **POLICY_KEYS,
}
COURSE_FILE = "course.toml"
MAX_COURSE_BYTES = 100_000
# The one module of an assignment that has only manual items. Any file answers it.
HAND_IN = "hand-in"


@dataclass(frozen=True)
class Settings:
    tier: str = STANDARD
    seed: int = field(default=PUBLIC_SEED, repr=False)
    time_factor: float = 1.0
    task_ids: tuple[str, ...] | None = None  # None means all but the optional modules'.
    points: dict[str, float] = field(default_factory=dict)
    marking: bool = False  # Whether rules may read a pack's private files.
    packs: tuple[Path, ...] = ()  # The folders of instructors' packs.
    # By task id, or by task id and the target's name.
    targets: dict[str, float] = field(default_factory=dict)
    policy: Policy = field(default_factory=Policy)
    source: Path | None = None  # The folder of an instructor's notebooks, if the course names one.
    cell_seconds: float | None = None
    notebooks: dict[str, SourceNotebook] = field(default_factory=dict)  # Those read, by module.

    @property
    def tasks(self) -> list[Task]:
        """The tasks that count, in the order a student takes them."""
        kits = [
            self.with_targets(task)
            for module in syllabus.modules().values()
            for task in module.tasks
            if (not module.optional if self.task_ids is None else task.id in self.task_ids)
        ]
        own = [task for notebook in self.notebooks.values() for task in notebook.tasks]
        return kits + [task for task in own if task.id in (self.task_ids or ())]

    @property
    def modules(self) -> list[str]:
        """The names of the modules that hold an item that counts."""
        names = dict.fromkeys([*(task.module for task in self.tasks), *self.notebooks])
        return list(names) or [HAND_IN]

    def with_notebooks(self, notebooks: list[SourceNotebook]) -> "Settings":
        """Return these settings with every test cell of an instructor's notebooks counting."""
        by_module = {notebook.module: notebook for notebook in notebooks}
        if len(by_module) < len(notebooks):
            names = ", ".join(notebook.name for notebook in notebooks)
            raise UserError(f"The names of two notebooks are too alike, among {names}.")
        tasks = [*self.tasks, *(task for notebook in notebooks for task in notebook.tasks)]
        return replace(self, task_ids=tuple(task.id for task in tasks), notebooks=by_module)

    def with_targets(self, task: Task) -> Task:
        """Return the task with this course's tier, and its targets in place of the pack's."""
        others = {n: self.targets.get(f"{task.id}.{n}", value) for n, value in task.targets.items()}
        target = self.targets.get(task.id, task.target)
        return replace(task, target=target, targets=others, tier=self.tier)

    def uses_all_data(self, task: Task) -> bool:
        """Say whether a pass on the fixtures goes on to a long run."""
        return bool(task.full_seconds) and self.with_targets(task).runs_full_rules

    def points_for(self, task: Task) -> float:
        return float(self.points.get(task.id, task.points))


def chosen_tier(quick: bool, full: bool) -> str | None:
    """Return the tier that a command's options ask for, if they ask for one."""
    if quick and full:
        raise UserError("Choose one of quick and full.")
    if quick:
        return QUICK
    return FULL if full else None


def make_settings(
    course: Path | None = None,
    names: Iterable[str] = (),
    tier: str | None = None,
    seed: int | None = None,
) -> Settings:
    """Combine a course file with a command's options. `names` are modules or tasks to keep."""
    settings = read_course(course) if course else Settings()
    if settings.task_ids == ():
        raise UserError(
            f"{course} names none of the kit's tasks, so it suits only autograder grade."
        )
    return narrowed(settings, course, names, tier, seed)


def narrowed(
    settings: Settings,
    course: Path | None,
    names: Iterable[str],
    tier: str | None,
    seed: int | None,
) -> Settings:
    """Apply a command's options to the settings that were read from `course`."""
    counted = syllabus.tasks() if settings.task_ids is None else settings.task_ids
    own = [task for notebook in settings.notebooks.values() for task in notebook.tasks]
    chosen: list[str] = []
    notebooks = {}
    for name in names:
        found = [task for task in own if name in (task.id, task.module)]
        if name in settings.notebooks:
            notebooks[name] = settings.notebooks[name]
        if name in syllabus.modules() or not (found or name in notebooks):
            found += [task for task in syllabus.find_tasks(name) if task.id in counted]
        if not (found or name in notebooks):
            raise UserError(f"{name} is not part of the course{f' in {course}' if course else ''}.")
        chosen += [task.id for task in found]
        notebooks |= {m: n for m, n in settings.notebooks.items() if m in {t.module for t in found}}
    if chosen or notebooks:
        settings = replace(settings, task_ids=tuple(chosen), notebooks=notebooks)
    return replace(
        settings, tier=tier or settings.tier, seed=settings.seed if seed is None else seed
    )


def read_course(path: Path) -> Settings:
    try:
        course = read_toml(path, MAX_COURSE_BYTES)
        if not course:
            print(
                f"Warning: the course file {path} is empty, so the default modules count.",
                file=sys.stderr,
            )
        return _course_settings(course, path.parent)
    except PackError:
        raise
    except UserError as error:
        raise UserError(f"Course file {path}: {error}") from None


def workspace_course(folder: Path) -> Path | None:
    """Return the course file that was handed out with this folder, if one was."""
    path = folder / COURSE_FILE
    if path.is_file() and path.stat().st_size <= MAX_COURSE_BYTES:
        is_marked = re.search(rb"(?m)^workspace *= *true", path.read_bytes())
        return path if is_marked else None
    return None


_carried: dict[str, Settings] = {}  # What this kernel's notebook carries, by module.


def add_carried_course(course: Settings) -> None:
    """Have `handed_out_course` give this, along with other modules that the notebook carries."""
    _carried.update(dict.fromkeys(course.modules, course))
    handed_out_course.cache_clear()
    handed_out_course()


@functools.cache
def handed_out_course() -> Settings:
    """Load the course that a student's notebook carries, or else the one in their folder."""
    if courses := list(_carried.values()):
        packs = tuple(folder for course in courses for folder in course.packs)
        targets = {name: value for course in courses for name, value in course.targets.items()}
        syllabus.load(packs)
        return replace(courses[-1], task_ids=None, packs=packs, targets=targets)
    # When nbgrader marks, that folder is a submission, whose course file is never trusted.
    if os.environ.get("NBGRADER_EXECUTION") != "autograde":
        for folder in (Path.cwd(), *Path.cwd().parents):
            if path := workspace_course(folder):
                return read_course(path)
    return Settings()


def require_known(name: str) -> None:
    """Load the student's course. Say what to do if `name` is none of its modules or tasks."""
    handed_out_course()
    first = Path(str(name)).name.partition(".")[0]
    known = [*syllabus.modules(), *(task.name for task in syllabus.tasks().values())]
    if first not in known and not _carried:
        near = unknown_name("module or task", first, syllabus.modules() if first != name else known)
        raise UserError(
            f"The exercise {first!r} is not loaded. If your notebook starts with a cell called "
            f'"{carrying_cell.TITLE}", run that cell, and then this one. If that cell is gone '
            "or fails, get the notebook again from your course.\n"
            f"Or is the name mistyped? {near}"
        )


def course_files(settings: Settings, for_marking: bool = False) -> dict[str, bytes]:
    """Return a course file with copies of its packs. Only `for_marking` has secrets in it."""
    folders, files = contents.added_packs(settings.modules, private=for_marking)
    if not for_marking:
        settings = replace(settings, seed=PUBLIC_SEED, policy=Policy(settings.policy.name))
    return files | {COURSE_FILE: course_text(settings, folders, not for_marking).encode()}


def course_text(settings: Settings, packs: list[str] | None = None, workspace: bool = False) -> str:
    """Return these settings as a course file, less what only class grading uses."""
    lines = [f"format = {COURSE_FORMAT}", f'tier = "{settings.tier}"']
    if settings.policy.name:
        lines.append(f"name = {json.dumps(settings.policy.name, ensure_ascii=False)}")
    if workspace:
        lines.append("workspace = true")
    if folders := [folder.as_posix() for folder in settings.packs] if packs is None else packs:
        lines.append(f"packs = {json.dumps(folders, ensure_ascii=False)}")
    lines.append(f"time_factor = {settings.time_factor!r}")
    if settings.policy.follow_through:
        lines.append("follow_through = true")
    if settings.seed != PUBLIC_SEED:
        lines.append(f"seed = {settings.seed}")
    lines.append(f"tasks = {json.dumps([task.id for task in settings.tasks], indent=4)}")
    lines.append("\n[points]")
    lines += [f'"{task.id}" = {settings.points_for(task)!r}' for task in settings.tasks]
    targets = {k: v for k, v in settings.targets.items() if k.split(".")[0] in settings.modules}
    if targets:
        lines += ["\n[targets]", *(f'"{name}" = {value!r}' for name, value in targets.items())]
    return "\n".join(lines + policy_lines(settings.policy, settings.modules)) + "\n"


def _course_settings(course: Table, folder: Path) -> Settings:
    checked(course, COURSE_KEYS)
    tables = {key: table for key, table in course.items() if isinstance(table, dict)}
    for item, lines in tables.get("rubric", {}).items():
        tables[f"rubric.{item}"] = lines if isinstance(lines, dict) else {}
    for heading, table in tables.items():
        if misplaced := sorted(table.keys() & COURSE_KEYS.keys()):
            raise UserError(f"{misplaced[0]} must stand above the [{heading}] line.")
    named = dict.fromkeys((folder / name).resolve() for name in course.get("packs", []))
    packs = tuple(built_packs.pack_for(path) for path in named)
    syllabus.load(packs)
    for pack in syllabus.packs():
        if not pack.is_built_in:
            pack_faults.check_pack(pack)
    task_ids = _counted_tasks(course)
    settings = Settings(
        course.get("tier", STANDARD).lower(),
        course.get("seed", PUBLIC_SEED),
        float(course.get("time_factor", 1)),
        task_ids,
        _points(course, task_ids),
        packs=packs,
        targets=_targets(course),
        source=(folder / Path(course["source"]).expanduser()).resolve()
        if "source" in course
        else None,
        cell_seconds=course.get("cell_seconds"),
    )
    kits = [module for module in settings.modules if module != HAND_IN]
    settings = replace(settings, policy=read_policy(course, kits, folder))
    if course.get("workspace"):
        syllabus.load(packs, only=settings.modules)
    return settings


def _targets(course: Table) -> dict[str, float]:
    tasks = syllabus.tasks().values()
    known = [task.id for task in tasks if task.target is not None]
    known += [f"{task.id}.{name}" for task in tasks for name in task.targets]
    targets = {}
    for name, value in flattened(course.get("targets", {})).items():
        if name not in known:
            raise unknown_name("target", name, known)
        task = syllabus.tasks()[".".join(name.split(".")[:2])]
        declared = task.target_named(name.removeprefix(task.id)[1:]) or 0
        targets[name] = float(AMOUNT.checked(f"The target of {name}", value))
        about = syllabus.modules()[task.module].explore
        if declared <= 1 < value and not (about and about.sign < 0):
            raise UserError(f"The target of {name} is a share, such as {declared:g}, not {value}.")
    return targets


def _counted_tasks(course: Table) -> tuple[str, ...] | None:
    if "modules" not in course and "tasks" not in course:
        return None
    modules = [syllabus.find_module(name) for name in course.get("modules", [])]
    task_ids = [task.id for module in modules for task in module.tasks]
    task_ids += map(_known_task, course.get("tasks", []))
    if not (task_ids or course.get("manual") or "source" in course):
        raise UserError("modules and tasks are empty, so nothing would count.")
    return tuple(task_ids)


def _points(course: Table, task_ids: tuple[str, ...] | None) -> dict[str, float]:
    points = {}
    for name, amount in flattened(course.get("points", {})).items():
        task_id = _known_task(name)
        if task_ids is not None and task_id not in task_ids:
            raise UserError(f"{task_id} has points, but is in neither modules nor tasks.")
        points[task_id] = float(AMOUNT.checked(f"The points of {task_id}", amount))
    return points


def _known_task(task_id: str) -> str:
    if task_id not in syllabus.tasks():
        raise unknown_name("task", task_id, syllabus.tasks())
    return task_id
