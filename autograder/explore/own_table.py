"""A student's own CSV file or frame, as rows with the columns and types of the training rows.

A value that the data never holds is passed on, with a remark: real files have such values.
"""

import os
from itertools import compress
from pathlib import Path
from typing import Any

import pandas as pd

from autograder.core import spreadsheets
from autograder.core.number_columns import MISSING, decimal_mark, read_numbers
from autograder.core.spreadsheets import Table, key
from autograder.explore import inputs
from autograder.explore.subject import InputError, Subject
from autograder.explore.table import MOST_CHOICES

NO_VALUE = MISSING | {"missing", "none"}


def is_table(given: Any) -> bool:
    if isinstance(given, pd.DataFrame):
        return len(given) != 1
    if isinstance(given, str):
        return os.path.exists(given) or ("=" not in given and bool(inputs.TABLE_NAME.search(given)))
    return isinstance(given, Path)


def read(subject: Subject, given: Any, most_rows: int) -> inputs.Batch:
    known = subject.X
    if isinstance(given, pd.DataFrame):
        source, table = "The table", _from_frame(given, most_rows)
        names = [f"row {label}" for label in given.index]
    else:
        source, table = str(given), _from_file(Path(given), known, most_rows)
        names = [f"line {line}" for line, _ in table.rows]
    places = _places(table.header, known, source)
    # A row of dashes or of gaps says nothing about anyone.
    filled = [
        any(row[n].casefold() not in MISSING for n in places.values()) for _, row in table.rows
    ]
    notes = [
        f"Left out: {name}. It has no values."
        for name, ok in zip(names, filled, strict=True)
        if not ok
    ]
    names, rows = list(compress(names, filled)), list(compress(table.rows, filled))
    if not rows:
        raise InputError(f"{source} has the names of its columns, but no rows.")
    cells = {
        name: [row[places[name]] if name in places else "" for _, row in rows] for name in known
    }
    numeric = {
        name: ["" if cell.casefold() in NO_VALUE else cell for cell in cells[name]]
        for name in known
        if known[name].dtype.kind in "iufb"
    }
    mark, lines = decimal_mark(numeric.values(), table.separator), [line for line, _ in rows]
    columns = {}
    for name, like in known.items():
        if name in numeric:
            where = f"{source}, column {name}"
            numbers = read_numbers(numeric[name], mark, lines, where, may_be_text=False)
            columns[name] = _number_column(numbers, like)
        else:
            columns[name] = _text_column(cells[name], like)
    X = pd.DataFrame(columns)
    if extra := [name for n, name in enumerate(table.header) if name and n not in places.values()]:
        notes.append(f"Your model was not given these columns: {', '.join(extra)}.")
    if absent := [name for name in known if name not in places]:
        notes.append(
            f"{source} lacks these columns, so your model got them empty: {', '.join(absent)}."
        )
    naming = (
        subject.about.name if subject.about.name in places else min(places, key=places.__getitem__)
    )
    titles = [
        cell if naming == subject.about.name else f"{naming} = {cell}" for cell in cells[naming]
    ]
    return inputs.Batch(
        X, names, titles, subject.card(X.iloc[:1]), _remarks(X[list(places)], known), notes
    )


def _from_file(path: Path, known: pd.DataFrame, most_rows: int) -> Table:
    inputs.size_of(path)
    try:
        table = spreadsheets.read_table(path, set(map(key, known)), most_rows=most_rows)
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}.") from None
    if table.header:
        spreadsheets.require_whole_rows(path, table)
    return table


def _from_frame(frame: pd.DataFrame, most_rows: int) -> Table:
    if len(frame) > most_rows:
        raise InputError(f"The table has more than {most_rows:,} rows.")
    cells = frame.astype(object).where(frame.notna(), "").to_numpy()
    rows = [(n, [str(cell).strip() for cell in row]) for n, row in enumerate(cells, start=1)]
    return Table(list(map(str, frame.columns)), rows, ",", [])


def _places(header: list[str], known: pd.DataFrame, source: str) -> dict[str, int]:
    places = {}
    for name in known:
        found = [n for n, cell in enumerate(header) if cell == name]
        found = found or [
            n for n, cell in enumerate(header) if key(cell) == key(name) and cell not in known
        ]
        if len(found) > 1:
            raise InputError(f"{source} has two columns called {name}. Rename one.")
        if found:
            places[name] = found[0]
    if not places:
        raise InputError(
            f"{source} has none of your model's columns. Its first row must name them: "
            f"{', '.join(known)}."
        )
    return places


def _number_column(numbers: list[str], like: pd.Series) -> pd.Series:
    column = pd.Series([float(number or "nan") for number in numbers])
    fits = like.dtype.kind == "f" or ((column % 1 == 0) & (column.abs() < 2**63)).all()
    return column.astype(like.dtype) if fits else column


def _text_column(cells: list[str], like: pd.Series) -> pd.Series:
    """A value of the data is kept as it is, and another letter case becomes its usual one."""
    exact = {str(value): value for value in like.value_counts(ascending=True).index}
    loose = dict.fromkeys(NO_VALUE, float("nan"))
    loose |= {text.strip().casefold(): value for text, value in exact.items()}
    values = [exact.get(cell, loose.get(cell.casefold(), cell)) for cell in cells]
    return pd.Series(values, dtype=object).astype(like.dtype)


def _remarks(X: pd.DataFrame, known: pd.DataFrame) -> dict[int, str]:
    """Name, for each row, the values that are outside a column's categories."""
    unseen: dict[int, list[str]] = {}
    for name, column in X.items():
        if 0 < known[name].nunique() <= MOST_CHOICES:
            for row, value in column[column.notna() & ~column.isin(known[name])].items():
                unseen.setdefault(row, []).append(f"{name} = {value}")
    return {row: f"the data never holds {', '.join(cells)}" for row, cells in unseen.items()}
