"""The files that hold decisions, and which of those in decisions/ count. None is ever rewritten."""

from collections import defaultdict
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path
from typing import NamedTuple

from autograder.classroom.intake import spreadsheets, times
from autograder.classroom.intake.spreadsheets import Table
from autograder.core import paths
from autograder.core.errors import UserError
from autograder.core.storage import write_atomically
from autograder.core.wording import counted, some_of

ADJUSTMENTS, FOLDER = "adjustments.csv", "decisions"
HEADER = ("student", "item", "value", "comment")


class DeskRow(NamedTuple):
    """A row as a desk saves it. With no value and no comment, it takes a decision back."""

    student: str
    item: str
    value: str
    comment: str
    marker: str
    decided: str  # When.
    work: str  # A hash of the work that the desk showed.
    assignment: str


@dataclass(frozen=True)
class DeskFile:
    path: Path
    marker: str
    rows: dict[int, DeskRow]  # By line.
    times: list[datetime]  # Of its decisions, the latest first. A later file has later ones.


def prepare(path: Path) -> bool:
    """Make a file of adjustments if there is none, and say whether it was missing."""
    is_missing = not path.exists()
    if is_missing or not path.stat().st_size:
        write_atomically(path, spreadsheets.to_csv([HEADER]))
    return is_missing


def read_table(path: Path) -> Table:
    table = spreadsheets.read_table(path, set(HEADER[:3]), at_least=3)
    if table.rows and not table.header:
        raise UserError(f"{path} needs the header {','.join(HEADER)} above its first row.")
    return table


def files_in(folder: Path) -> tuple[list[Path], list[str]]:
    """Return the folder's CSV files, and a notice if it holds others."""
    # Excel keeps a file that starts with ~$ beside each one that it has open.
    found = [path for path in paths.files_below(folder).values() if not path.name.startswith("~$")]
    ours = [path for path in found if path.suffix.lower() == ".csv"]
    others = [p.name for p in found if p not in ours and p.name not in ("Thumbs.db", "desktop.ini")]
    notices = [f"Only .csv files in {folder} are read, and so not {some_of(others, 5)}."]
    return ours, notices if others else []


def desk_file(path: Path, table: Table, assignment: str) -> DeskFile | None:
    """Return the file's rows, if a desk saved it."""
    if table.column("decided") is None or table.column("marker") is None:
        return None
    columns = list(map(table.column, DeskRow._fields))
    rows = {
        line: DeskRow(*("" if at is None else spreadsheets.read_text(cells[at]) for at in columns))
        for line, cells in [*(row for row in table.above if row[1][columns[1] or 0]), *table.rows]
        if cells[columns[1] or 0]
    }
    if others := {row.assignment for row in rows.values()} - {"", assignment}:
        raise UserError(
            f"{path} was saved for the assignment {min(others)!r}, which is not this one. "
            "Move it away or, if you have renamed the assignment, empty that column of the file."
        )
    markers = sorted({row.marker for row in rows.values()} - {""})
    if len(markers) > 1:
        raise UserError(f"{path} holds rows of {' and '.join(markers)}. Keep a file for each.")
    when = [_time(path, line, row.decided) for line, row in rows.items() if row.decided]
    return DeskFile(path, markers[0] if markers else path.name, rows, sorted(when, reverse=True))


def latest(files: list[DeskFile]) -> tuple[list[DeskFile], list[str]]:
    """Return each marker's last file, and a notice for each that has lost decisions on the way.

    A file's name and date do not survive being sent, so its rows say how late it is.
    """
    by_marker = defaultdict(list)
    for file in sorted(files, key=lambda file: file.times, reverse=True):
        by_marker[file.marker.casefold()].append(file)
    counting, notices = [], []
    for own in by_marker.values():
        # Copies are all read, so that it shows if someone has edited one.
        last = [file for file in own if file.times == own[0].times]
        counting += last
        kept = {key for file in last for row in file.rows.values() for key in _keys(row)}
        for old in own[len(last) :]:
            lost = [r for r in old.rows.values() if (r.value or r.comment) and not kept & _keys(r)]
            kept.update(*map(_keys, lost))
            if lost:
                notices.append(
                    f"{last[0].path.name} replaces {old.path.name}, but lacks "
                    f"{counted(len(lost), 'decision')} of it. To keep them, {old.marker} loads "
                    "both files on the desk, and saves. To drop them, delete the earlier file."
                )
    return sorted(counting, key=lambda file: file.path), notices


def _keys(row: DeskRow) -> set[tuple[str, str]]:
    """A roster can change the id by which a desk names a student, but not their work."""
    return {(row.item, row.student), (row.item, f"{row.decided} {row.work}")}


def _time(path: Path, line: int, text: str) -> datetime:
    try:
        time = times.read_time(text)
    except UserError as error:
        raise UserError(f"{path}, line {line}: {error}") from None
    return time.replace(tzinfo=time.tzinfo or UTC)
