"""What a class is marked on: the kit's tasks, an instructor's test cells, and manual items."""

import glob
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from autograder.classroom.intake.download import is_nbgraders
from autograder.core.errors import UserError
from autograder.course import syllabus
from autograder.course.policy import Policy
from autograder.course.settings import COURSE_FILE, Settings, narrowed, read_course
from autograder.course.source_folder import read_source_folder
from autograder.course.source_notebooks import SourceNotebook


def class_settings(
    download: Path,
    course: Path | None = None,
    names: Sequence[str] = (),
    tier: str | None = None,
    seed: int | None = None,
) -> Settings:
    """Return the settings that mark a download. `names` are assignments, modules or tasks."""
    settings = read_course(course) if course else Settings()
    folders = [settings.source] if settings.source else []
    if is_nbgraders(download):
        place = download.resolve()
        root = place.parent if place.name == "submitted" else place
        folders = folders or _assignments(root, settings, names)
        if len(folders) == 1:
            name = folders[0].name
            released = root / "marking" / name / COURSE_FILE
            if not course and released.is_file():
                settings = read_course(released)
            # The name keeps other weeks' work out. The kit's modules are found without one.
            is_needed = settings.source or name in names or not settings.task_ids
            if is_needed and not (name in syllabus.modules() or settings.policy.name):
                settings = replace(settings, policy=replace(settings.policy, name=name))
            names = [one for one in names if one != name or one in syllabus.modules()]
    found = [one for f in folders for one in read_source_folder(f, settings.cell_seconds)]
    if settings.source and not found:
        raise UserError(f"{settings.source} holds no notebook with a graded cell of nbgrader's.")
    settings = narrowed(_with_notebooks(settings, found), course, names, tier, seed)
    manual = {
        cell.id if cell.id in settings.policy.manual else f"{module}.{cell.id}": cell.points
        for module, notebook in settings.notebooks.items()
        for cell in notebook.cells.values()
        if cell.is_manual and cell.points
    }
    policy = replace(settings.policy, manual=manual | settings.policy.manual)
    return replace(settings, policy=policy, marking=True)


def _assignments(root: Path, settings: Settings, names: Sequence[str]) -> list[Path]:
    """Return the source folders of what is to be marked."""
    sources = {path.parent.name: path.parent for path in sorted(root.glob("source/*/*.ipynb"))}
    named = [name for name in sources if Policy(name).folder_name == settings.policy.folder_name]
    for name in (*(named if settings.policy.name else ()), *names):
        if name in sources and (name in named or name not in syllabus.modules() or len(names) < 2):
            return [sources[name]]
    wanted = {name.partition(".")[0] for name in names}
    if settings.task_ids is not None:
        wanted = wanted or set(settings.modules)
    found = [
        folder
        for name, folder in sources.items()
        if any(root.glob(f"submitted/*/{glob.escape(name)}/*"))
        and (not (wanted or settings.task_ids == ()) or _holds(folder, wanted))
    ]
    # Without a name, each of the kit's modules was released as an assignment of its own.
    if len(found) > 1 and not all(folder.name in syllabus.modules() for folder in found):
        held = [path.stem for folder in found for path in folder.glob("*.ipynb")]
        if not wanted or any(held.count(name) > 1 for name in wanted):
            raise UserError(
                f"{root} has work for {', '.join(folder.name for folder in found)}. Say which to "
                f"grade: --exercise {found[-1].name}, or a course file with that name."
            )
    return found


def _holds(folder: Path, modules: set[str]) -> bool:
    return any(path.stem in modules for path in folder.glob("*.ipynb"))


def _with_notebooks(settings: Settings, found: list[SourceNotebook]) -> Settings:
    """Add the instructor's cells. If no tasks are named, the notebooks say which count."""
    if not found:
        return settings
    task_ids, points = settings.task_ids, settings.points
    if task_ids is None:
        tests = [cell for one in found for cell in one.cells.values() if cell.checks]
        stated = {t: (cell.points or 0) / len(cell.checks) for cell in tests for t in cell.task_ids}
        task_ids, points = tuple(stated), stated | points
    own = [n for n in found if n.own_tests or any(cell.is_manual for cell in n.cells.values())]
    return replace(settings, task_ids=task_ids, points=points).with_notebooks(own)
