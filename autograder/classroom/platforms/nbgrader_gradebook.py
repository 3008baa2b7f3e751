"""What an nbgrader course's gradebook says: students, due dates, extensions and markers' work.

It is read with SQLite, since nbgrader's own class may write to the file that it opens.
"""

import contextlib
import sqlite3
from collections import defaultdict
from dataclasses import dataclass, field
from datetime import UTC, datetime, timedelta
from pathlib import Path

from autograder.classroom.intake.decisions import EXTRA, LATE, Decision
from autograder.classroom.intake.people import Listed
from autograder.classroom.intake.roster import Roster
from autograder.core.errors import UserError
from autograder.course.policy import Policy
from autograder.course.settings import Settings

FILE = "gradebook.db"

_NOTEBOOKS = """
    SELECT n.id, n.name, a.name, a.duedate FROM notebook n
    JOIN assignment a ON a.id = n.assignment_id
"""
_MANUAL_CELLS = """
    SELECT c.notebook_id, c.name, coalesce(g.max_score, t.max_score) FROM base_cell c
    LEFT JOIN grade_cells g ON g.id = c.id LEFT JOIN task_cells t ON t.id = c.id
    WHERE t.id IS NOT NULL OR (g.id IS NOT NULL AND EXISTS (
        SELECT 1 FROM base_cell o JOIN solution_cells s ON s.id = o.id
        WHERE o.notebook_id = c.notebook_id AND o.name = c.name))
    ORDER BY c.name
"""
_SUBMITTED = "submitted_notebook n JOIN submitted_assignment s ON s.id = n.assignment_id"
_EXTENSIONS = f"SELECT n.notebook_id, s.student_id, s.extension FROM {_SUBMITTED}"
_MARKS = f"""
    SELECT n.notebook_id, s.student_id, c.name, g.manual_score, g.extra_credit, NULL
    FROM {_SUBMITTED} JOIN grade g ON g.notebook_id = n.id JOIN base_cell c ON c.id = g.cell_id
    WHERE g.manual_score IS NOT NULL OR g.extra_credit
    UNION ALL
    SELECT n.notebook_id, s.student_id, c.name, NULL, NULL, m.manual_comment
    FROM {_SUBMITTED} JOIN comment m ON m.notebook_id = n.id JOIN base_cell c ON c.id = m.cell_id
    WHERE m.manual_comment != ''
"""


@dataclass
class Gradebook:
    roster: Roster
    dues: dict[str, datetime] = field(default_factory=dict)  # By module.
    manual: dict[str, float] = field(default_factory=dict)  # The cells that a person marks.
    # By nbgrader's id for the student, and by item. An extension is the item late.<module>.
    decisions: dict[str, dict[str, Decision]] = field(default_factory=lambda: defaultdict(dict))


def read_gradebook(course: Path, settings: Settings) -> Gradebook | None:
    path = course / FILE
    if not (path.is_file() and (course / "submitted").is_dir()):
        return None
    try:
        address = f"{path.resolve().as_uri()}?mode=ro"
        with contextlib.closing(sqlite3.connect(address, uri=True)) as database:
            return _read(database, settings)
    except (sqlite3.Error, ValueError) as error:
        raise UserError(
            f"{path} cannot be read: {error}. To do without it, grade {course / 'submitted'}."
        ) from None


def _read(database: sqlite3.Connection, settings: Settings) -> Gradebook:
    students = database.execute("SELECT id, first_name, last_name, email, lms_user_id FROM student")
    people = [
        Listed(name, "", tuple(filter(None, [name, *ids, f"{first or ''} {last or ''}".strip()])))
        for name, first, last, *ids in students
    ]
    book = Gradebook(Roster(people))
    modules = {}  # By the id of the notebook.
    for notebook, module, due in _notebooks(database, settings):
        modules[notebook] = module
        if settings.policy.due or due:
            book.dues[module] = settings.policy.due or _utc(due)
    items = {}
    for notebook, cell, points in database.execute(_MANUAL_CELLS):
        if notebook in modules and points:
            declared = cell in settings.policy.manual
            items[notebook, cell] = item = cell if declared else f"{modules[notebook]}.{cell}"
            book.manual[item] = points
    for notebook, module in modules.items():
        for task in settings.tasks:
            if task.module == module:
                items |= {(notebook, f"{kind}_{task.name}"): task.id for kind in ("test", "answer")}
        if source := settings.notebooks.get(module):
            items |= {
                (notebook, c.id): c.task_ids[0]
                for c in source.own_tests
                if not c.checks and c.task_ids[0] in (settings.task_ids or ())
            }
    for notebook, student, extension in database.execute(_EXTENSIONS):
        if extension and modules.get(notebook) in book.dues:
            # SQLite has no intervals, so one is stored as that long after the epoch.
            until = book.dues[modules[notebook]] + timedelta(seconds=_utc(extension).timestamp())
            book.decisions[student][f"{LATE}.{modules[notebook]}"] = Decision(until)
    for notebook, student, cell, score, extra, comment in database.execute(_MARKS):
        if notebook in modules:
            _add(book.decisions[student], items.get((notebook, cell)), score, extra, comment)
    return book


def _notebooks(database: sqlite3.Connection, settings: Settings) -> list[tuple[str, str, str]]:
    """Return the id, the module and the due date of each notebook that is being graded."""
    modules = {module: module for module in settings.modules}
    modules |= {source.name: module for module, source in settings.notebooks.items()}
    rows = database.execute(_NOTEBOOKS)
    found = [(key, modules[name], *rest) for key, name, *rest in rows if name in modules]
    found = [
        row for row in found if Policy(row[2]).folder_name == settings.policy.folder_name
    ] or found
    for module in settings.modules:
        if len(names := sorted(row[2] for row in found if row[1] == module)) > 1:
            raise UserError(
                f"The assignments {' and '.join(names)} both hold {module}. "
                f'Say which to grade, in a course file: name = "{names[-1]}"'
            )
    return [(notebook, module, due) for notebook, module, _, due in found]


def _add(
    own: dict[str, Decision],
    item: str | None,
    score: float | None,
    extra: float | None,
    comment: str | None,
) -> None:
    if extra:
        so_far = own.get(EXTRA, Decision(0.0)).value
        own[EXTRA] = Decision(extra + (so_far if isinstance(so_far, float) else 0))
    if item and (score is not None or comment):
        earlier = own.get(item, Decision(None))
        own[item] = Decision(
            earlier.value if score is None else score, comment or earlier.comment, by="nbgrader"
        )


def _utc(text: str) -> datetime:
    return datetime.fromisoformat(text).replace(tzinfo=UTC)
