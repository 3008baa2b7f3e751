"""What an output folder leaves for the later assignments of its term."""

import json
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any

from autograder.classroom.intake.people import Participant, folded
from autograder.classroom.intake.roster import Roster
from autograder.classroom.run.output_folder import GRADES, STUDENTS, UNFINISHED
from autograder.core.errors import UserError
from autograder.course.policy import Policy

FILE = ".term.json"
FORMAT = 1


@dataclass(frozen=True)
class Row:
    name: str
    user_id: str
    ids: list[str]  # Those that last for the term.
    # The score and the slip days used, for someone who has 0, 1, ... left. The last is for more.
    outcomes: list[tuple[float | None, int]]
    slip_days: int = 0  # How many they had when this was marked.
    is_final: bool = True

    def outcome(self, slip_days: int) -> tuple[float | None, int]:
        score, used = self.outcomes[min(slip_days, len(self.outcomes) - 1)]
        return score, used


@dataclass(frozen=True)
class Week:
    name: str
    rows: list[Row]
    slip_days: int = 0  # The term's allowance, as its course file had it.
    after: list[str] = field(default_factory=list)  # The weeks that came before it.

    def to_json(self) -> str:
        return json.dumps({"format": FORMAT, **asdict(self)})


def name_of(out: Path, assignment: str = "") -> str:
    return assignment or "/".join(out.resolve().parts[-2:])


def read_weeks(policy: Policy, out: Path) -> list[Week]:
    weeks: list[Week] = []
    for folder in policy.earlier:
        if folder.resolve() == out.resolve():
            raise UserError(f"earlier names {folder}, which is this run's own --out. Take it out.")
        week, names = _read(folder), [week.name for week in weeks]
        if week.name in (*names, name_of(out, policy.name)):
            raise UserError(
                f"Two assignments of the term are called {week.name}. Name each folder in earlier "
                "once, and give each assignment a name of its own."
            )
        if missing := [name for name in week.after if name not in names]:
            raise UserError(
                f"{folder} came after {' and '.join(missing)}. In earlier, name every folder of "
                "the term so far, in order."
            )
        weeks.append(week)
    return weeks


def lasting_ids(person: Participant, roster: Roster | None) -> list[str]:
    """Return the ids that another assignment would know this person by."""
    name, user_id = person.named_as
    found: list[str] = []
    if listed := person.listed:
        # Moodle's worksheet starts with an id that is made for one assignment.
        found += (
            listed.ids[1:]
            if roster and roster.platform == "Moodle"
            else listed.ids or [listed.name]
        )
    elif not person.doubt:
        found += person.aliases
    if person.doubt or (listed and person.team):
        return _as_compared(found)
    if person.platform == "Brightspace":
        found.append(f"Brightspace {user_id}")
    elif not person.platform:
        found.append(name)  # A folder's name, which the instructor or nbgrader gave it.
    elif person.platform != "Moodle" and name != f"anon_{user_id}":
        found.append(user_id)
    return _as_compared(found)


def _as_compared(ids: list[str]) -> list[str]:
    # A spreadsheet drops an id's leading zeros.
    return sorted({folded(one).lstrip("0") for one in ids} - {""})


def _read(folder: Path) -> Week:
    if (folder / UNFINISHED).exists():
        raise UserError(f"The last run into {folder} has not finished. Finish that one first.")
    if not ((folder / FILE).is_file() or (folder / GRADES).is_file()):
        raise UserError(
            f"earlier names {folder}, but no class was graded into that. Name an earlier run's "
            "--out, starting from the course file's folder."
        )
    try:
        if not (folder / FILE).is_file():
            return _from_reports(folder)
        stored = json.loads((folder / FILE).read_bytes())
        if stored.pop("format") > FORMAT:
            raise UserError(f"{folder} was written by a newer kit. Upgrade to use it.")
        return Week(**stored | {"rows": [Row(**row) for row in stored["rows"]]})
    except (ValueError, LookupError, TypeError, AttributeError):
        raise UserError(f"The marks in {folder} are damaged. Grade that week again.") from None


def _from_reports(folder: Path) -> Week:
    """Read a folder from a kit that knew no terms."""
    reports = [
        json.loads(path.read_bytes()) for path in sorted(folder.glob(f"{STUDENTS}/*/report.json"))
    ]
    if not reports:
        raise ValueError
    files = [module["file"] for report in reports for module in report["modules"].values()]
    is_moodles = any("_assignsubmission_" in file for file in files)
    return Week(name_of(folder), [_reported(report, is_moodles) for report in reports])


def _reported(report: dict[str, Any], is_moodles: bool) -> Row:
    name, user_id = report["student"], report["user_id"] or ""
    ids = [] if is_moodles else _as_compared([user_id or name])
    is_final = report["status"] == "no answer" or (
        report["status"] == "graded"
        and all(mark["score"] is not None for mark in report.get("marks", {}).values())
    )
    return Row(name, user_id, ids, [(report["score"], 0)], is_final=is_final)
