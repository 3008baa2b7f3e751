"""The file that a platform's gradebook imports. It holds one column of marks, and no other."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field

from autograder.classroom.intake.people import Participant
from autograder.classroom.intake.roster import POINTS_ROW, Roster
from autograder.classroom.marks.student_report import StudentReport
from autograder.classroom.platforms import canvas_rules
from autograder.core import spreadsheets
from autograder.core.errors import UserError
from autograder.core.spreadsheets import Table, key, read_number
from autograder.course.policy import Policy

DECIMALS = 4

# A column of marks, as each platform's export names it.
_COLUMNS = {
    "Canvas": re.compile(r"(?P<title>.*?)\s*\(\d+\)", re.DOTALL),
    "Blackboard": re.compile(
        r"(?P<title>.*?)\s*(?:\[Total Pts:[^\d\]]*(?P<points>[\d.,]+)?[^\]]*\])?\s*\| ?\d+", re.I
    ),
    "Brightspace": re.compile(
        r"(?P<title>.*?) Points Grade(?:\s*<(?:.*?MaxPoints:(?P<points>[\d.,]+))?.*>)?", re.I
    ),
}
# The columns by which each import knows a student, spelt as it needs them.
_WHO = {
    "Canvas": ("Student", "ID", "SIS User ID", "SIS Login ID", "Section"),
    "Moodle": ("Identifier", "Full name", "Last modified (grade)"),
    "Blackboard": ("Last Name", "First Name", "Username"),
    "Brightspace": ("OrgDefinedId", "Username"),
}
_NOT_TO_BE_MARKED = ("ex", "excused", "exempt", "n/a")
_NOT_YET_MARKED = ("needs grading", "in progress")
_OVER_THE_MAXIMUM = {
    "Moodle": "Moodle skips a mark over the maximum, so the upload gives {:g} to",
    "Brightspace": "Unless the item is allowed to exceed its points, Brightspace will give {:g} to",
}

FRESH_WORKSHEET = (
    "Moodle skips a row whose grade or feedback has changed there since the worksheet was "
    "downloaded. So upload grades.csv before feedback.zip. After any upload, download a fresh "
    "worksheet and grade with that, before you upload again."
)
MOODLE_PENALTY = (
    "Moodle's own grade penalty would charge this late work a second time. If the assignment has "
    "none, put moodle_late_policy = false in the course file. If it has one, take late_penalty and "
    "slip_days out."
)


@dataclass
class Sheet:
    content: bytes
    column: str
    count: int
    left_out: list[tuple[StudentReport, str]] = field(default_factory=list)
    notices: list[str] = field(default_factory=list)


def upload_sheet(
    records: list[StudentReport],
    roster: Roster,
    policy: Policy,
    earlier_scores: Callable[[Participant], list[float]],
) -> Sheet:
    """Raise a UserError if the roster has no column that these marks would be right in."""
    table, platform = roster.table, roster.platform
    assert table
    place, header, points = _column(table, platform, policy.name)
    scale = _scale(records[0].max_score, points, policy, header)
    who = {name: table.column(key(name)) for name in _WHO[platform]}
    # Canvas can export a name as two columns, but imports only one.
    who = {name: at for name, at in who.items() if at is not None or name == "Student"}
    end = {"End-of-Line Indicator": "#"} if platform == "Brightspace" else {}
    # Moodle reads numbers in the language in which it wrote them.
    comma = platform == "Moodle" and "," in _first_number(table, "maximumgrade")
    most = points or records[0].max_score * scale

    def as_uploaded(score: float) -> float:
        return round(min(score * scale, most) if platform == "Moodle" else score * scale, DECIMALS)

    left_out = {}
    for record in records:
        scores = [record.score or 0.0, *earlier_scores(record.student)]
        ours = [*map(as_uploaded, scores), *(min(score * scale, most) for score in scores)]
        if why := record.held_back or _kept_by_platform(record, table, place, ours):
            left_out[record] = why
    if platform == "Canvas":
        left_out |= canvas_rules.at_risk(records, left_out, policy)
    if platform == "Moodle" and policy.moodle_late_policy is None:
        charged = [one for one in records if one.penalty or one.slip_days_used]
        left_out = dict.fromkeys(charged, MOODLE_PENALTY) | left_out
    rows, over = [[*who, header, *end]], []
    for record in records:
        if (
            (listed := record.student.listed)
            and record.score is not None
            and record not in left_out
        ):
            cells = {
                name: listed.name if at is None else listed.cells[at] for name, at in who.items()
            }
            value = as_uploaded(record.score)
            mark = spreadsheets.number(value)
            rows.append([*cells.values(), mark.replace(".", ",") if comma else mark, *end.values()])
            if round(record.score * scale - most, 2) > 0:
                over.append(f"{record.student.label} ({record.score * scale:g})")
    content = spreadsheets.to_csv(rows, bom=False, quote_all=platform == "Blackboard")
    notices = [FRESH_WORKSHEET] if platform == "Moodle" and rows[1:] else []
    if over and platform in _OVER_THE_MAXIMUM:
        notices.append(f"{_OVER_THE_MAXIMUM[platform].format(most)}: {', '.join(over)}.")
    return Sheet(content, header, len(rows) - 1, list(left_out.items()), notices)


def _column(table: Table, platform: str, name: str) -> tuple[int, str, float | None]:
    """Return the place of the column to fill, its header in an import, and its points."""
    if platform == "Moodle":
        if (place := table.column("grade")) is None or table.column("scale") is not None:
            raise UserError("The worksheet has no Grade column that takes points.")
        return place, "Grade", read_number(_first_number(table, "maximumgrade"))
    matches = enumerate(map(_COLUMNS[platform].fullmatch, table.header))
    columns = {place: match for place, match in matches if match}
    found = [place for place, match in columns.items() if match["title"] == name]
    found = found or [p for p, match in columns.items() if key(match["title"]) == key(name) != ""]
    if len(found) != 1:
        titles = ", ".join(repr(match["title"]) for match in columns.values()) or "it has none"
        problem = (
            f"{len(found) or 'No'} columns of the roster are called {name!r}. " if name else ""
        )
        again = " Then grade again, with --same-assignment." if name else ""
        raise UserError(
            f"{problem}Set name in the course file to one column's title: {titles}.{again}"
        )
    place, match = found[0], columns[found[0]]
    if platform == "Canvas":
        row = next((cells for _, cells in table.rows if POINTS_ROW in map(key, cells)), None)
        return place, match[0], read_number(row[place]) if row else None
    header = f"{match['title']} Points Grade" if platform == "Brightspace" else match[0]
    return place, header, read_number(match["points"] or "")


def _first_number(table: Table, column: str) -> str:
    place = table.column(column)
    cells = [] if place is None else [cells[place] for _, cells in table.rows]
    return next((cell for cell in cells if read_number(cell) is not None), "")


def _scale(ours: float, theirs: float | None, policy: Policy, column: str) -> float:
    out_of = policy.out_of or ours
    if theirs and abs(theirs - out_of) > 0.005:
        raise UserError(
            f"The roster's column {column} is out of {theirs:g}, and these marks are out of "
            f"{out_of:g}. To scale them, put out_of = {theirs:g} in the course file. Or change "
            "the points on the platform, and export the roster again."
        )
    return out_of / ours if ours else 1.0


def _kept_by_platform(record: StudentReport, table: Table, place: int, ours: list[float]) -> str:
    """Say why a mark must not replace the gradebook's. `ours` are those that a run has given."""
    if not (listed := record.student.listed):
        return ""
    cell, changeable = listed.cells[place], table.column("gradecanbechanged")
    if cell.casefold() in _NOT_TO_BE_MARKED:
        return f"The gradebook says {cell}."
    if changeable is not None and listed.cells[changeable].casefold() == "no":
        return "The grade is locked in the gradebook."
    mark = read_number(cell)
    if cell in ("", "-") or record.is_settled:
        return ""
    if mark != 0 and not (record.author.entries or record.score):
        return f"The download has nothing of theirs, but the gradebook has {cell}."
    # A gradebook shows two decimals.
    is_ours = mark is not None and any(abs(mark - one) < 0.0051 for one in ours)
    if is_ours or cell.casefold() in _NOT_YET_MARKED:
        return ""
    return (
        f"The gradebook has {cell}, which no run here gave. To replace it, set their score, or "
        "empty that cell of the roster."
    )
