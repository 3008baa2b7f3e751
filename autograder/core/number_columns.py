"""Reading the numbers of a table, however its spreadsheet wrote them."""

import re
from collections.abc import Iterable, Sequence

from autograder.core.errors import UserError

MOSTLY = 0.9  # A column with this share of numbers was meant to hold only numbers.
MISSING = {"", "na", "n/a", "#n/a", "#na", "<na>", "nan", "-nan", "null", "?", "-", "."}
TRUTH = {"true": "1", "false": "0"}

_UNITS = re.compile(r"[$€£%]|(?<=\d)[ \xa0\u202f'\u2019](?=\d{3}(?!\d))")
_NUMBER = r"[-+]?(?:(?:[1-9]\d{{0,2}}(?:\{1}\d{{3}})+|\d+)(?:\{0}\d*)?|\{0}\d+)(?:[eE][-+]?\d\d?)?"
_BY_DECIMAL_MARK = {mark: re.compile(_NUMBER.format(mark, other)) for mark, other in (".,", ",.")}

Cells = Sequence[str]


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


def decimal_mark(columns: Iterable[Cells], separator: str) -> str:
    """Return the mark that the file's plainer columns show, or "" if they do not agree."""
    shown = {next(iter(fit)) for cells in columns if len(fit := _marks_that_fit(cells)) == 1}
    if len(shown) == 1:
        return shown.pop()
    return "." if separator == "," and not shown else ""


def read_numbers(
    cells: Cells, mark: str, lines: list[int], where: str, may_be_text: bool = True
) -> list[str]:
    """Return each number in one spelling, or nothing for a column of text."""
    fit = _marks_that_fit(cells)
    if not fit:
        filled = [(line, cell) for line, cell in zip(lines, cells, strict=True) if cell]
        odd = min(([one for one in filled if not _number(one[1], m)] for m in ".,"), key=len)
        if len(odd) > (1 - MOSTLY) * len(filled) and may_be_text:
            return []
        if len(odd) == len(filled):
            raise UserError(f"{where}, line {odd[0][0]}: {odd[0][1]!r} must be a number.")
        raise UserError(
            f"{where}, line {odd[0][0]}: {odd[0][1]!r} is not a number like the others there. "
            "Correct it, empty the cell, or delete its row."
        )
    if len(fit) > 1 and not mark:
        for line, cell in zip(lines, cells, strict=True):
            if cell and fit["."][cell] != fit[","][cell]:
                raise UserError(
                    f"{where}, line {line}: {cell} may mean {fit['.'][cell]} or {fit[','][cell]}. "
                    "Save the file with commas between the cells, and a point before decimals."
                )
    numbers = fit.get(mark) or next(iter(fit.values()))
    return [numbers.get(cell) or "" for cell in cells]
