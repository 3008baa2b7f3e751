"""The part of a course file that turns verdicts into marks. No verdict depends on it."""

import itertools
import json
import re
from dataclasses import dataclass, field
from datetime import datetime
from pathlib import Path
from typing import Any

from autograder.core import paths
from autograder.core.errors import UserError, unknown_name
from autograder.core.result import TaskResult
from autograder.core.toml_tables import (
    FLAG,
    POSITIVE,
    SHARE,
    TEXT,
    TEXTS,
    Kind,
    Table,
    flattened,
    table_like,
    whole_up_to,
)
from autograder.course import contents, syllabus
from autograder.course.rubric import Rubric, read_rubrics

JUST_SHORT = "just-short"
MAX_NAME_LENGTH = 100
MAX_SLIP_DAYS = 100
MAX_GRACE_MINUTES = 24 * 60
SOLE_MARKER = "marker"  # Whose the one desk is, if the course names no markers.

LINE = Kind(
    f"one line in quotes, of {MAX_NAME_LENGTH} characters at most",
    lambda v: TEXT.fits(v) and re.fullmatch(rf"[^\x00-\x1f\x7f]{{0,{MAX_NAME_LENGTH}}}", v),
)
POLICY_KEYS = {
    "name": LINE,
    "due": Kind(
        "a date and a time with its zone, without quotes, as in due = 2027-02-01T23:59:00-05:00",
        lambda due: isinstance(due, datetime) and due.tzinfo,
    ),
    "late_penalty": SHARE,
    "grace_minutes": whole_up_to(MAX_GRACE_MINUTES),
    "slip_days": whole_up_to(MAX_SLIP_DAYS),
    "earlier": TEXTS,
    "markers": TEXTS,
    "follow_through": FLAG,
    "out_of": POSITIVE,
    "canvas_late_policy": FLAG,
    "moodle_late_policy": FLAG,
    "graded_individually": FLAG,
    "partial": table_like("empty-denominator = 0.5"),
    "manual": table_like("essay = 5"),
    "rubric": table_like('"Is clear" = 2 under [rubric.essay]'),
}

# The columns of grades.csv and the items of adjustments.csv that every course has.
RESERVED_ITEMS = (
    "student", "user_id", "late", "status", "score", "max_score", "reason", "files", "same_as",
    "extra", "automatic_score", "late_penalty", "handed_in", "similar_to", "not_graded",
    "days_late", "slip_days", "slip_days_used",
)  # fmt: skip

_MISTAKE_NAME = re.compile(r"""["']([a-z][a-z\d-]*)["']""")
_MAKES_MISTAKES = re.compile(r"^def (\w+)\([^)]*\) -> Mistake:", re.MULTILINE)
_COMPUTED_NAME = re.compile(r"""\bMistake\(\s*+(?!(?:name=)?["'])""")
# The mistakes that are declared here explain why a model misses its target.
_ABOUT_TARGETS = paths.PACKAGE / "diagnosis" / "sources" / "weak_model.py"


@dataclass(frozen=True)
class Policy:
    name: str = ""  # Of the assignment, and of its column in the gradebook.
    due: datetime | None = None
    late_penalty: float = 0.0
    follow_through: bool = False
    out_of: float | None = None  # The points of the gradebook's column, if marks are scaled to it.
    partial: dict[str, float] = field(default_factory=dict)  # A share, by the mistake's name.
    manual: dict[str, float] = field(default_factory=dict)  # Points, by the item's name.
    # Settings of the platform's that nothing in a download shows.
    canvas_late_policy: bool | None = None
    moodle_late_policy: bool | None = None
    graded_individually: bool = False
    rubrics: dict[str, Rubric] = field(default_factory=dict)  # By manual item.
    markers: tuple[str, ...] = (SOLE_MARKER,)
    grace_minutes: int = 0
    slip_days: int = 0  # For the whole term.
    earlier: tuple[Path, ...] = ()  # Output folders of the same term. One is enough.

    @property
    def minds_lateness(self) -> bool:
        return bool(self.late_penalty or self.slip_days)

    @property
    def folder_name(self) -> str:
        """The name as nbgrader can use it, for a folder and in commands."""
        return re.sub(r"[^\w.-]+", "-", self.name).strip("-.")

    def share_for(self, result: TaskResult) -> float:
        """Return the share of its task's points that a verdict earns."""
        if result.passed:
            return 1.0
        # An instructor's test cell may give a part of its points itself.
        own = result.score / result.max_score if result.max_score else 0.0
        return self.partial.get(result.sole_mistake or "", own)

    def partial_note(self, result: TaskResult) -> str:
        """Say why a task that does not pass earns something, if it does."""
        if result.passed or not (share := self.partial.get(result.sole_mistake or "")):
            return ""
        why = "the mistake that is described here is the only one in it"
        if result.sole_mistake == JUST_SHORT:
            why = "your model is sound, and only just misses its target"
        return f"This earns {100 * share:g}% of its points, because {why}."


def read_policy(course: Table, modules: list[str], folder: Path) -> Policy:
    """`course` has been checked against POLICY_KEYS, and `modules` are those that count."""
    for platform, key in itertools.product(("canvas", "moodle"), ("late_penalty", "slip_days")):
        if course.get(f"{platform}_late_policy") and course.get(key):
            raise UserError(
                f"With {platform}_late_policy = true, late work would be charged twice. Take {key} "
                f"out, or turn the policy off in {platform.capitalize()} and write false."
            )
    manual = {
        _manual_item(item): float(POSITIVE.checked(f"The points of {item}", points))
        for item, points in flattened(course.get("manual", {})).items()
    }
    return Policy(
        name=course.get("name", "").strip(),
        due=course.get("due"),
        late_penalty=float(course.get("late_penalty", 0)),
        follow_through=course.get("follow_through", False),
        out_of=course.get("out_of"),
        partial=_partial(flattened(course.get("partial", {})), modules),
        manual=manual,
        canvas_late_policy=course.get("canvas_late_policy"),
        moodle_late_policy=course.get("moodle_late_policy"),
        graded_individually=course.get("graded_individually", False),
        rubrics=read_rubrics(course.get("rubric", {}), manual),
        markers=_markers(course.get("markers") or [SOLE_MARKER]),
        grace_minutes=course.get("grace_minutes", 0),
        slip_days=course.get("slip_days", 0),
        earlier=tuple(folder / Path(path).expanduser() for path in course.get("earlier", [])),
    )


def _markers(names: list[str]) -> tuple[str, ...]:
    for name in names:
        if not re.fullmatch(r"\w[\w .@'-]{0,59}(?<![ .])", name):
            raise UserError(
                f"The marker {name!r} cannot name a file. Use up to 60 letters, digits and blanks."
            )
    if len({name.casefold() for name in names}) < len(names):
        raise UserError("Two markers have the same name. Give each a name of their own.")
    return tuple(names)


def policy_lines(policy: Policy, modules: list[str]) -> list[str]:
    """Return the table that a copy of the course needs in order to give partial credit."""
    known = _mistakes_of(modules) if policy.partial else set()
    lines = [f"{json.dumps(n)} = {share!r}" for n, share in policy.partial.items() if n in known]
    return ["\n[partial]", *lines] if lines else []


def _partial(shares: dict[str, Any], modules: list[str]) -> dict[str, float]:
    # A name that can never pay would cost students their credit without a word.
    known = _mistakes_of(modules) if shares else set()
    for name in sorted(shares.keys() - known):
        if name in _mistakes_of(list(syllabus.modules())):
            raise UserError(
                f"Under [partial], {name} would never pay: it is no mistake of "
                f"{' or '.join(modules)}. Take it out."
            )
        raise UserError(f"Under [partial]: {unknown_name('mistake', name, sorted(known))}")
    return {
        name: float(SHARE.checked(f"The share for {name}", share)) for name, share in shares.items()
    }


def _mistakes_of(names: list[str]) -> set[str]:
    """Look in the graders' text, since importing them takes seconds."""
    modules = [syllabus.modules()[name] for name in names]
    own = {file for module in modules for file in contents.code_files(module)}
    engine = [paths.PACKAGE / "checks", paths.PACKAGE / "diagnosis"]
    shared = {file for folder in engine for file in folder.rglob("*.py")}
    if not any(task.target is not None or task.targets for m in modules for task in m.tasks):
        shared.discard(_ABOUT_TARGETS)
    found = set()
    for file in own | shared:
        text = file.read_text(encoding="utf-8")
        makers = "|".join(["Mistake", *_MAKES_MISTAKES.findall(text)])
        found.update(re.findall(rf"""\b(?:{makers})\(\s*(?:name=)?["']([^"'\s]+)["']""", text))
        # A pack may take its names from a table.
        if file in own and _COMPUTED_NAME.search(text):
            found.update(_MISTAKE_NAME.findall(text))
    return found


def _manual_item(name: str) -> str:
    if name.casefold() in RESERVED_ITEMS or name in syllabus.tasks():
        raise UserError(f"Under [manual], {name} is a name that the kit uses. Choose another.")
    return name
