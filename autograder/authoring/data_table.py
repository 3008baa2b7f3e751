"""An author's table, read as a spreadsheet saves it, and tidied so that pandas reads it right."""

import collections
import csv
import io
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

from autograder.classroom.intake import spreadsheets
from autograder.core.errors import PackError, UserError, unknown_name
from autograder.core.wording import counted

FEWEST_ROWS, MOST_ROWS, MOST_COLUMNS = 50, 50_000, 500
MOSTLY = 0.9  # A column with this share of numbers was meant to hold only numbers.
MISSING = {"", "na", "n/a", "#n/a", "#na", "<na>", "nan", "-nan", "null", "?", "-", "."}
TRUTH = {"true": "1", "false": "0"}

_UNITS = re.compile(r"[$€£%]|(?<=\d)[ \xa0\u202f'\u2019](?=\d{3}(?!\d))")
_NUMBER = r"[-+]?(?:(?:[1-9]\d{{0,2}}(?:\{1}\d{{3}})+|\d+)(?:\{0}\d*)?|\{0}\d+)(?:[eE][-+]?\d\d?)?"
_BY_DECIMAL_MARK = {mark: re.compile(_NUMBER.format(mark, other)) for mark, other in (".,", ",.")}

Cells = Sequence[str]


@dataclass(frozen=True)
class DataTable:
    """A number has one spelling, and a missing value is ""."""

    columns: list[str]
    rows: list[Cells]
    label: str  # As the file spells it.
    text: list[str]  # The columns that do not hold numbers.
    notes: list[str]  # What was left out.

    def column(self, name: str) -> list[str]:
        place = self.columns.index(name)
        return [row[place] for row in self.rows]

    def as_csv(self, rows: Iterable[Cells]) -> bytes:
        written = io.StringIO()
        csv.writer(written, lineterminator="\n").writerows([self.columns, *rows])
        return written.getvalue().encode()


def read_data(path: Path, label: str) -> DataTable:
    table = _raw_table(path, label)
    header, notes = [" ".join(name.split()) for name in table.header], []
    place = header.index(label) if label in header else table.column(spreadsheets.key(label))
    assert place is not None
    _check_shape(path, table)
    rows = [row for row in table.rows if row[1][place].casefold() not in MISSING]
    if unlabelled := len(table.rows) - len(rows):
        notes.append(f"Left out: {counted(unlabelled, 'row')} with no {header[place]}.")
    if not FEWEST_ROWS <= len(rows) <= MOST_ROWS:
        raise PackError(
            f"{path.name} has {counted(len(rows), 'row')} with a label. A model task needs from "
            f"{FEWEST_ROWS} to {MOST_ROWS:,}."
        )
    columns = {}
    for number, name in enumerate(header):
        cells = ["" if row[number].casefold() in MISSING else row[number] for _, row in rows]
        if name in columns:
            raise PackError(f"{path.name} has two columns called {name}. Rename one.")
        if name and any(cells):
            columns[name] = cells
        elif name or any(cells):
            notes.append(
                f"Left out: column {number + 1}, which {(name and 'is empty') or 'has no name'}."
            )
    if len(columns) < 2:
        raise PackError(f"{path.name} has no column but {label}, so a model has nothing to go on.")
    label, lines, text = header[place], [line for line, _ in rows], []
    mark = _decimal_mark(columns.values(), table.separator)
    for name, cells in columns.items():
        if numbers := _numbers(cells, mark, lines, f"{path.name}, column {name}"):
            columns[name] = numbers
        else:
            text.append(name)
            # pandas would take "None" for a missing value.
            cells = ["none" if cell == "None" else cell for cell in cells]
            columns[name] = _in_one_spelling(cells) if name == label else cells
    return DataTable(list(columns), list(zip(*columns.values(), strict=True)), label, text, notes)


def _raw_table(path: Path, label: str) -> spreadsheets.Table:
    if not path.is_file():
        raise PackError(f"There is no file {path}. Put the CSV file beside the exercise.")
    try:
        table = spreadsheets.read_table(path, {spreadsheets.key(label)})
    except (UserError, OSError) as error:
        raise PackError(str(error)) from None
    if not (table.header or table.rows):
        raise PackError(f"{path.name} is empty.")
    if not table.header:
        top = [re.split(r"[,;\t|]", ",".join(row)) for _, row in table.rows[:5]]
        names = max(
            ([name.strip('" ') for name in row if name] for row in top), key=len, default=[]
        )
        raise PackError(f"{path.name}: {unknown_name('column', label, names)}")
    return table


def _check_shape(path: Path, table: spreadsheets.Table) -> None:
    if len(table.header) > MOST_COLUMNS:
        raise PackError(f"{path.name} has more than {MOST_COLUMNS} columns. Leave some out.")
    if table.ends_mid_row:
        raise PackError(f"{path.name} ends in the middle of a row. Save or download it again.")
    for line, cells in table.rows:
        if any(cells[len(table.header) :]):
            raise PackError(
                f"{path.name}, line {line}: it has more cells than the header has names. Put "
                f'quotes round a value that holds "{table.separator}".'
            )


def _number(cell: str, mark: str) -> str | None:
    plain = _UNITS.sub("", cell).replace("\u2212", "-").strip()
    if not _BY_DECIMAL_MARK[mark].fullmatch(plain):
        return TRUTH.get(cell.casefold())
    value = float(plain.replace("," if mark == "." else ".", "").replace(mark, "."))
    return str(int(value)) if value.is_integer() and abs(value) < 1e15 else repr(value)


def _marks_that_fit(cells: Iterable[str]) -> dict[str, dict[str, str | None]]:
    distinct = set(cells) - {""}
    read = {mark: {cell: _number(cell, mark) for cell in distinct} for mark in _BY_DECIMAL_MARK}
    return {mark: numbers for mark, numbers in read.items() if all(numbers.values())}


def _decimal_mark(columns: Iterable[Cells], separator: str) -> str:
    """Return the mark that the file's plainer columns show, or "" if they do not agree."""
    shown = {next(iter(fit)) for cells in columns if len(fit := _marks_that_fit(cells)) == 1}
    if len(shown) == 1:
        return shown.pop()
    return "." if separator == "," and not shown else ""


def _numbers(cells: Cells, mark: str, lines: list[int], where: str) -> list[str] | None:
    """Return None for a column of text."""
    fit = _marks_that_fit(cells)
    if not fit:
        filled = [(line, cell) for line, cell in zip(lines, cells, strict=True) if cell]
        odd = min(([one for one in filled if not _number(one[1], m)] for m in ".,"), key=len)
        if len(odd) > (1 - MOSTLY) * len(filled):
            return None
        raise PackError(
            f"{where}, line {odd[0][0]}: {odd[0][1]!r} is not a number like the others there. "
            "Correct it, empty the cell, or delete its row."
        )
    if len(fit) > 1 and not mark:
        for line, cell in zip(lines, cells, strict=True):
            if cell and fit["."][cell] != fit[","][cell]:
                raise PackError(
                    f"{where}, line {line}: {cell} may mean {fit['.'][cell]} or {fit[','][cell]}. "
                    "Save the file with commas between the cells, and a point before decimals."
                )
    numbers = fit.get(mark) or next(iter(fit.values()))
    return [numbers.get(cell) or "" for cell in cells]


def _in_one_spelling(cells: Cells) -> list[str]:
    """Yes and yes are one class."""
    counts = collections.Counter(cells)
    usual = {cell.casefold(): cell for cell in sorted(counts, key=lambda c: (counts[c], c))}
    return [usual[cell.casefold()] for cell in cells]
