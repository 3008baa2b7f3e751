"""The record's tables. Each class is a table, and each field a column.

Every row also has `assignment`, and `run`: the time at which the command that added it began.
"""

from typing import Any, NamedTuple


class Weeks(NamedTuple):
    """An assignment. The first is the one in whose output folder the record lies."""

    desk_id: str  # Under this, a browser keeps its marks apart from any other assignment's.
    run: str = ""


class Runs(NamedTuple):
    """What one `autograder grade` was asked to do."""

    title: str  # The course file's name, or else the folder's.
    is_named: bool
    items: list[str]
    seed: int | None
    due: str = ""
    slip_days: int = 0
    after: list[str] | None = None  # The titles of the weeks that it names under `earlier`.
    module_dues: dict[str, str] | None = None  # nbgrader's.
    is_anew: bool = False  # No verdict from before this run counts.
    user: str = ""
    run: str = ""


class Finishes(NamedTuple):
    """A run has written all its pages."""

    run: str = ""


class Attempts(NamedTuple):
    """One student's files, as one download had them."""

    name: str
    user_id: str
    about: dict[str, Any]  # What else the download said of them.
    digest: str
    files: list[list[Any]]  # Each is a `StoredFile`.
    source: str
    run: str = ""


class Removals(NamedTuple):
    """An attempt, or a whole week, no longer counts or counts again."""

    attempt: str  # Its id. Empty for the week.
    is_removed: bool
    who: str
    run: str = ""


class Verdicts(NamedTuple):
    key: str  # Of all that the verdict depends on.
    work_key: str  # The same, less the kit and the libraries.
    grader: str
    sandboxed: bool
    paid: list[str]  # The mistakes that earned partial credit then.
    outcome: dict[str, Any]
    outline: dict[str, Any] | None
    run: str = ""


class Decisions(NamedTuple):
    """With no value and no comment, a row takes a decision back."""

    kind: str  # Which kind of file it came in.
    student: str
    item: str
    value: str
    comment: str
    who: str
    decided: str
    source: str
    written: str = ""  # How the file named the student.
    work: str = ""  # A hash of the work that the desk showed.
    memo: str = ""  # From a person's own columns.
    run: str = ""


class Sources(NamedTuple):
    """A roster or a typed file of decisions, as it was read."""

    name: str
    sha256: str
    run: str = ""


class Overrides(NamedTuple):
    """What a marker's mark was given for."""

    key: str  # A hash of the student, the item, the value and the comment.
    work: str
    automatic: float | None  # The mark that it replaced.
    run: str = ""


class Shares(NamedTuple):
    """Hand-ins are given to markers."""

    markers: list[str]
    given: dict[str, str]  # By the hand-in's code. Only those that are new, or have moved.
    run: str = ""


class Marks(NamedTuple):
    """One student's marks. A run adds a row only where the last one no longer holds."""

    student: str
    user_id: str
    score: float | None
    standing: dict[str, Any] | None  # None once they are no longer in the class.
    term: dict[str, Any] | None
    run: str = ""


class Changes(NamedTuple):
    student: str
    item: str
    before: str
    after: str
    cause: str
    run: str = ""


class Sheets(NamedTuple):
    """A spreadsheet that a run wrote. Any other content under its name is a person's edit."""

    name: str
    sha256: str
    run: str = ""


TABLES = (
    Weeks, Runs, Finishes, Attempts, Removals, Verdicts, Decisions, Sources, Overrides, Shares,
    Marks, Changes, Sheets,
)  # fmt: skip
