"""An author's table, read as a spreadsheet saves it, and tidied so that pandas reads it right."""

import collections
import csv
import io
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

from autograder.core import spreadsheets
from autograder.core.errors import PackError, UserError, unknown_name
from autograder.core.number_columns import MISSING, decimal_mark, read_numbers
from autograder.core.wording import counted

FEWEST_ROWS, MOST_ROWS, MOST_COLUMNS = 50, 50_000, 500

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
    try:
        return _tidied(path, _raw_table(path, label), label)
    except (UserError, OSError) as error:
        raise PackError(str(error)) from None


def _tidied(path: Path, table: spreadsheets.Table, label: str) -> DataTable:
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
    mark = decimal_mark(columns.values(), table.separator)
    for name, cells in columns.items():
        if numbers := read_numbers(cells, mark, lines, f"{path.name}, column {name}"):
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
    table = spreadsheets.read_table(path, {spreadsheets.key(label)})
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
    spreadsheets.require_whole_rows(path, table)


def _in_one_spelling(cells: Cells) -> list[str]:
    """Yes and yes are one class."""
    counts = collections.Counter(cells)
    usual = {cell.casefold(): cell for cell in sorted(counts, key=lambda c: (counts[c], c))}
    return [usual[cell.casefold()] for cell in cells]
