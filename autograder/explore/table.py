"""The subject for a plain table, which a pack gets without writing any code."""

import difflib
import math
import shlex
from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd

from autograder.checks import data_file
from autograder.core.errors import PackError, unknown_name
from autograder.course.model import About, Module
from autograder.explore import table_review
from autograder.explore.cards import Card, Push, Reasons, Review
from autograder.explore.findings import Findings
from autograder.explore.model import Model
from autograder.explore.subject import Field, InputError, Subject

MOST_CHOICES = 12
MOST_ROWS_IN_FOLDS = 6000  # A longer table is cut once, and a random part of it is used.
MOST_ROWS, HELD_BACK = 22_000, 2000
STAND_INS = 30  # The other rows that lend their values, to see what a column does.
FEWEST_ALIKE = 10
MISSING = "missing"


def read_table(module: Module, about: About) -> "TableSubject":
    path = data_file(module.file("rules"), about.table)
    frame = pd.read_csv(path)
    for column in filter(None, (about.label, about.name)):
        if column not in frame:
            raise PackError(f"{path}: {unknown_name('column', column, frame.columns)}")
    if frame[about.label].isna().any() or frame[about.label].nunique() < 2:
        raise PackError(f"{path}: {about.label} needs a label in every row, and two kinds or more.")
    fitted_on = None
    if len(frame) > MOST_ROWS_IN_FOLDS:
        frame = frame.sample(min(len(frame), MOST_ROWS), random_state=0)
        fitted_on = len(frame) - HELD_BACK
    return TableSubject(
        about, frame.drop(columns=about.label), frame[about.label].to_numpy(), fitted_on
    )


class TableSubject(Subject):
    form = "fields"
    invitation = "Fill in what you like. The rest is filled in with typical values."

    def __init__(self, about: About, X: pd.DataFrame, y: Any, fitted_on: int | None) -> None:
        super().__init__(about, X, y, fitted_on)
        self.choices = {
            name: {_spelt(value): value for value in sorted(column.dropna().unique())}
            for name, column in X.items()
            if _is_category(column)
        }
        self.amounts = [
            name
            for name, column in X.items()
            if name not in self.choices and column.dtype.kind in "iuf" and not _is_serial(column)
        ]
        self.fields = [self._field(name) for name in X if not _is_serial(X[name])]
        plain = [name for name in X if name in self.choices or name in self.amounts]
        self.example = shlex.join(
            f"{name}={_spelt(X[name].dropna().iloc[0])}" for name in plain[:3] if X[name].count()
        )

    def card(self, row: pd.DataFrame) -> Card:
        name = self.about.name
        title = _spelt(row[name].iloc[0]) if name else f"Row {row.index[0] + 1}"
        return Card(title, "\n".join(_cell(row, column) for column in row if column != name))

    def read(self, given: Mapping[str, str]) -> tuple[pd.DataFrame, Card]:
        stated = {}
        for typed_name, text in given.items():
            name = self._column(typed_name)
            if name in stated:
                raise InputError(f"{name} is given twice.")
            if text.strip():
                stated[name] = self._value(name, text.strip())
        if not stated:
            raise InputError("Give at least one value.")
        cells = self._completed(stated)
        row = pd.DataFrame({name: _as_column(cells[name], self.X[name]) for name in self.X})
        lines = [_cell(row, name) for name in row if name in stated]
        if rest := [_cell(row, name) for name in row if name not in stated]:
            lines += ["", f"Filled in from similar {self.about.unit}:", *rest]
        return row, Card(text="\n".join(lines))

    def reasons(self, model: Model, row: pd.DataFrame) -> Reasons:
        others = self.X.iloc[model.fitted_on].sample(STAND_INS, replace=True, random_state=0)
        copies = row.iloc[[0] * STAND_INS]
        changed = [copies.assign(**{name: others[name].array}) for name in row]
        opinions = model.ask(pd.concat([row, *changed], ignore_index=True))
        answer = opinions.predicted[0]
        leaning = opinions.towards(answer)
        otherwise = leaning[1:].reshape(-1, STAND_INS).mean(axis=1)
        pushes = [
            Push(_cell(row, name), leaning[0] - mean, f"otherwise: {opinions.in_words(mean)}")
            for name, mean in zip(row, otherwise, strict=True)
        ]
        about_class = "" if self.about.is_regression else f" for “{self.names[answer]}”"
        method = (
            f"One column at a time was given the values of {STAND_INS} other {self.about.unit}, "
            f"and your model was asked again. “Otherwise” is its mean answer{about_class} then."
        )
        return Reasons("The columns that moved it most", method, pushes)

    def review(self, findings: Findings) -> Review:
        X = findings.X
        groups = {name: X[name].map(_spelt).map(f"{name} = ".__add__) for name in self.choices}
        groups |= {name: _quarters(X[name]) for name in self.amounts if X[name].nunique() > 1}
        return table_review.review(
            findings, {name: one.to_numpy(object) for name, one in groups.items()}
        )

    def _field(self, name: str) -> Field:
        column = self.X[name]
        if name in self.choices:
            return Field(name, [*self.choices[name], *([MISSING] if column.hasnans else [])])
        return Field(name, hint=_span(column) if name in self.amounts else "any text")

    def _column(self, typed: str) -> str:
        names = {name.casefold(): name for name in self.X} | {name: name for name in self.X}
        if found := names.get(typed.strip()) or names.get(typed.strip().casefold()):
            return found
        if typed == self.about.label:
            raise InputError(f"{typed} is what the model predicts, so leave it out.")
        raise InputError(str(unknown_name("column", typed, self.X.columns)))

    def _value(self, name: str, text: str) -> Any:
        column, choices = self.X[name], self.choices.get(name, {})
        if text.casefold() in (MISSING, "nan") and text not in choices:
            if not column.hasnans:
                raise InputError(f"{name} is never missing in the data. Give it a value.")
            return math.nan
        value: Any = text
        if column.dtype.kind in "iuf":
            value = _number(name, text, column)
        if choices:
            return self._choice(name, _spelt(value))
        if name in self.amounts and not column.min() <= value <= column.max():
            raise InputError(
                f"The data never holds {name} = {text}, so your model could only guess. "
                f"Give a number from {_span(column)}."
            )
        return value

    def _choice(self, name: str, text: str) -> Any:
        choices = self.choices[name]
        if text in choices:
            return choices[text]
        by_spelling = {choice.casefold(): choice for choice in choices}
        near = difflib.get_close_matches(text.casefold(), by_spelling, n=1)
        guess = f" Did you mean {by_spelling[near[0]]}? The spelling must be exact." if near else ""
        raise InputError(
            f"The data never holds {name} = {text}. It holds: {', '.join(choices)}.{guess}"
        )

    def _completed(self, stated: dict[str, Any]) -> dict[str, Any]:
        """Fill in values that go together: what is typical depends on all that is settled."""
        alike, cells = self.X, dict(stated)
        plain = [name for name in self.X if name in self.choices or name in self.amounts]
        # What was stated comes first, and then the categories, whatever order they were typed in.
        for name in sorted(plain, key=lambda name: (name not in stated, name not in self.choices)):
            cells.setdefault(name, self._typical(alike, name))
            if name in self.choices and (same := alike[name] == cells[name]).sum() >= FEWEST_ALIKE:
                alike = alike[same]
        # Free text has no typical value, and a name may tell an age. So the nearest row lends it.
        return self._nearest({name: cells[name] for name in plain}).to_dict() | cells

    def _typical(self, alike: pd.DataFrame, name: str) -> Any:
        column = alike[name]
        if name in self.amounts and column.count():
            return column.quantile(interpolation="lower")
        return column.value_counts(dropna=False, sort=False).idxmax()

    def _nearest(self, cells: dict[str, Any]) -> pd.Series:
        """Return the row that is nearest in the first column, then in the second, and so on."""
        rows = self.X
        for name, value in cells.items():
            is_nearest = rows[name].isna() if pd.isna(value) else rows[name] == value
            if name in self.amounts and not pd.isna(value):
                gaps = (rows[name] - value).abs()
                is_nearest = gaps == gaps.min()
            rows = rows[is_nearest] if is_nearest.any() else rows
        return rows.astype(object).iloc[0]


def _is_category(column: pd.Series) -> bool:
    """A count with a few values, such as 0 to 8, is a list to choose from too."""
    return 0 < column.nunique() <= MOST_CHOICES


def _is_serial(column: pd.Series) -> bool:
    return column.dtype.kind in "iu" and column.is_unique and np.ptp(column) < 2 * len(column)


def _number(name: str, text: str, column: pd.Series) -> float:
    try:
        number = float(text)
    except ValueError:
        number = math.nan
    if not math.isfinite(number):
        raise InputError(
            f"{name} must be a number, such as {_spelt(column.dropna().max())}, not {text!r}. "
            "Write any decimals after a dot."
        )
    if column.dtype.kind != "f" and not number.is_integer():
        raise InputError(f"{name} is always a whole number in the data, so it cannot be {text}.")
    return number


def _as_column(value: Any, like: pd.Series) -> pd.Series:
    return pd.Series([value], dtype=object).astype(like.dtype)


def _spelt(value: Any) -> str:
    if pd.isna(value):
        return MISSING
    return f"{value:.10g}" if isinstance(value, float | np.floating) else str(value)


def _cell(row: pd.DataFrame, name: str) -> str:
    return f"{name} = {_spelt(row[name].iloc[0])}"


def _span(column: pd.Series) -> str:
    return f"{_spelt(column.min())} to {_spelt(column.max())}"


def _quarters(column: pd.Series) -> pd.Series:
    """Name the quarter of the column's values that each one lies in."""
    quarter = pd.qcut(column, 4, labels=False, duplicates="drop")
    names = {key: f"{column.name} from {_span(part)}" for key, part in column.groupby(quarter)}
    return quarter.map(names).astype(object).fillna(f"{column.name} = {MISSING}")
