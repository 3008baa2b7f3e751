"""The lines by which a person marks an item. A decision names lines, and this gives them points."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

from autograder.core.errors import UserError, unknown_name
from autograder.core.toml_tables import NUMBER, Kind, Table

MAX_LINE_LENGTH = 300

Lines = tuple[str, ...]

_VALUE = Kind(
    "its points, the line that has taken its place, or false if it is removed",
    lambda value: NUMBER.fits(value) or isinstance(value, str) or value is False,
)


class AppliedRubric(NamedTuple):
    applied: Lines  # In today's words and order.
    unknown: Lines  # What the rubric has lost without saying what became of it.


@dataclass(frozen=True)
class Rubric:
    points: float = 0.0  # Of the whole item.
    lines: dict[str, float] = field(default_factory=dict)
    former: dict[str, str] = field(default_factory=dict)  # Each old line's successor, or "".

    @property
    def start(self) -> float:
        """A rubric that only deducts starts from full marks."""
        deducts = any(self.lines.values()) and max(self.lines.values()) <= 0
        return self.points if deducts else 0.0

    @property
    def spellings(self) -> dict[str, str]:
        """Today's line, or "", for all that a decision may name, in lower case."""
        return {old.lower(): new for old, new in (self.former | {n: n for n in self.lines}).items()}

    def read(self, written: Iterable[str]) -> AppliedRubric:
        spellings = self.spellings
        found = {line: spellings.get(line.lower()) for line in written}
        return AppliedRubric(
            tuple(line for line in self.lines if line in found.values()),
            tuple(line for line, now in found.items() if now is None),
        )

    def total(self, applied: Iterable[str]) -> float:
        """Return the sum, which may lie outside the item's range."""
        return round(self.start + sum(self.lines[line] for line in applied), 6)


def read_lines(cell: str) -> Lines | None:
    """Read a decision's value, such as `[Is clear] [Gives an example]`, or `[]` for no line."""
    if not (cell.startswith("[") and cell.endswith("]")):
        return None
    return tuple(sorted({_plain(line) for line in re.split(r"\]\s+\[", cell[1:-1])} - {""}))


def as_cell(lines: Lines) -> str:
    return f"[{'] ['.join(lines)}]"


def read_rubrics(tables: Table, manual: dict[str, float], above: str = "") -> dict[str, Rubric]:
    rubrics = {}
    for name, table in tables.items():
        item = above + name
        if not isinstance(table, dict):
            raise UserError(f"Put the line {name!r} under its item, as in [rubric.essay].")
        if item in manual:
            rubrics[item] = _rubric(item, table, manual[item])
        elif any(other.startswith(f"{item}.") for other in manual):
            rubrics |= read_rubrics(table, manual, f"{item}.")
        else:
            others = f" {unknown_name('item', item, manual)}" if manual else ""
            raise UserError(f"[rubric.{item}] needs the points of {item} under [manual].{others}")
    return rubrics


def _rubric(item: str, table: Table, points: float) -> Rubric:
    values = {}
    for text, value in table.items():
        line = _plain(text)
        _VALUE.checked(f"Under [rubric.{item}], the value of {text!r}", value)
        if not 0 < len(line) <= MAX_LINE_LENGTH or "] [" in line:
            raise UserError(
                f"Under [rubric.{item}], a line has 1 to {MAX_LINE_LENGTH} characters, and no "
                f"'] ['. Reword {text!r}."
            )
        values[line] = value
    if len({line.lower() for line in values}) < len(table):
        raise UserError(f"Under [rubric.{item}], two lines differ only in capitals or blanks.")
    lines = {line: float(value) for line, value in values.items() if NUMBER.fits(value)}
    if not lines:
        raise UserError(f'[rubric.{item}] needs a line with points, such as "Is clear" = 2.')
    former = {line: _plain(value or "") for line, value in values.items() if line not in lines}
    for line, successor in former.items():
        if values[line] is not False and successor not in lines:
            raise UserError(
                f"Under [rubric.{item}], give {line!r} its points without quotes, or name the line "
                f"that has taken its place. {unknown_name('line', successor, lines)}"
            )
    return Rubric(points, lines, former)


def _plain(line: str) -> str:
    return " ".join(line.split())
