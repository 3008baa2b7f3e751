"""Reading the files that hold decisions, row by row. None is ever rewritten."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from datetime import UTC
from pathlib import Path
from typing import NamedTuple

from autograder.classroom.intake import times
from autograder.core import paths, spreadsheets
from autograder.core.errors import UserError
from autograder.core.spreadsheets import Table, key, read_text
from autograder.core.storage import write_atomically
from autograder.core.wording import some_of

ADJUSTMENTS, FOLDER = "adjustments.csv", "decisions"
HEADER = ("student", "item", "value", "comment")
DESK_HEADER = (*HEADER, "marker", "decided", "work", "assignment", "assignment_id")
END_OF_FILE = "(end of file 2)"  # A desk's last row, with the version of its format.


class Written(NamedTuple):
    """A row, as its file has it."""

    place: str
    student: str
    item: str
    value: str
    comment: str
    marker: str = ""
    decided: str = ""  # When, in UTC.
    work: str = ""  # A hash of the work that the desk showed.
    memo: str = ""  # What stands in a person's own columns. No student sees it.
    problem: str = ""


def prepare(path: Path, rows: Iterable[Sequence[str]] = ()) -> bool:
    """Make a file of adjustments if there is none, and say whether it was missing."""
    is_missing = not path.exists()
    if is_missing or not path.stat().st_size:
        write_atomically(path, spreadsheets.to_csv([HEADER, *rows]))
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


def is_from_a_desk(table: Table) -> bool:
    return None not in (table.column("decided"), table.column("marker"))


def desk_rows(path: Path, table: Table, desk_id: str, titles: Collection[str]) -> Iterator[Written]:
    """`titles` are all that this assignment was ever called."""
    columns = [table.column(key(name)) for name in DESK_HEADER]
    rows = {
        line: ["" if at is None else read_text(cells[at]) for at in columns]
        for line, cells in [*(row for row in table.above if row[1][columns[1] or 0]), *table.rows]
    }
    # Sorting in a spreadsheet can move the last row anywhere.
    has_end = any(END_OF_FILE in cells for _, cells in table.above + table.rows)
    if table.ends_mid_row or (columns[-1] is not None and not has_end):
        raise UserError(
            f"{path} is cut short: it lacks its end. Ask its marker to save it again, or move it "
            "away. What earlier runs took from it is in the record."
        )
    for line, (student, item, value, comment, marker, decided, work, title, own_id) in rows.items():
        if student == END_OF_FILE:
            continue
        if own_id != f"a{desk_id}" if own_id else title and title not in titles:
            raise UserError(
                f"{path} was saved for another assignment{f', {title}' if title else ''}. Move it "
                "away. If it is for this one after all, empty its last two columns."
            )
        place = f"{path}, line {line}"
        try:
            decided = decided and _in_utc(decided)
        except UserError as error:
            raise UserError(f"{place}: {error}") from None
        yield Written(place, student, item, value, comment, marker or path.name, decided, work)


def typed_rows(path: Path, table: Table, own_columns: list[int]) -> Iterator[Written]:
    columns = [table.column(name) or 0 for name in HEADER[:3]]
    for line, cells in table.rows:
        student, item, text = (cells[at] for at in columns)
        # A comment may hold the separator. So may a mark, and then its digits would be lost.
        tail = [one for at, one in enumerate(cells) if one and at not in columns + own_columns]
        comment, problem = read_text(f"{table.separator} ".join(tail)), ""
        if table.separator == "," and text.isdecimal() and tail and tail[0].isdecimal():
            problem = (
                f"{text},{tail[0]} could be a mark, or a mark and a comment. "
                f"Write {text}.{tail[0]}, or put words in the comment."
            )
        memo = "; ".join(f"{table.header[n]}: {cells[n]}" for n in own_columns if cells[n])
        place = f"{path}, line {line}"
        yield Written(place, student, item, text, comment, memo=memo, problem=problem)


def own_columns(table: Table) -> list[int]:
    """Return the places of the columns that a person has added and filled."""
    ours = list(map(table.column, HEADER[:3]))
    return [
        place
        for place, name in enumerate(table.header)
        if place not in ours and key(name) not in ("", "comment", "comments")
        if any(cells[place] for _, cells in table.rows)
    ]


def _in_utc(text: str) -> str:
    time = times.read_time(text)
    return (
        time.replace(tzinfo=time.tzinfo or UTC).astimezone(UTC).isoformat(timespec="microseconds")
    )
