"""Reading tables that come from spreadsheets, and writing tables that go into them."""

import csv
import io
import itertools
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

from autograder.core.errors import UserError
from autograder.core.storage import text_of

MAX_BYTES = 20_000_000
MAX_ROWS = 200_000
MAX_TITLE_ROWS = 20
SEPARATORS = ",;\t|"

Row = tuple[int, list[str]]  # Its line, and its cells.

_FORMULA = re.compile(r"(?![-+]?\d+(?:[.,]\d+)?$|[-+]$)(?:\s*[-+=@]|[\t\r])")


@dataclass(frozen=True)
class Table:
    header: list[str]  # Empty if there is none.
    rows: list[Row]
    separator: str
    above: list[Row]  # The rows above the header.
    ends_mid_row: bool = False  # Its last row lacks some cells, and the line break.

    def column(self, *names: str) -> int | None:
        """Return the place of the first of these headers, spelt as by `key`, that is there."""
        keys = [key(cell) for cell in self.header]
        return next((keys.index(name) for name in names if name in keys), None)


def key(header: str) -> str:
    return re.sub(r"[\W_]", "", header.casefold())


def read_table(
    path: Path,
    known_headers: set[str],
    at_least: int = 1,
    content: bytes | None = None,
    most_rows: int = MAX_ROWS,
) -> Table:
    """Read the rows below the header: the row, under any separator, with the most known cells."""
    text = _text_of(path) if content is None else text_of(content)
    headers = [
        (known, -line, len(cells), separator == ",", separator, cells)
        for separator in SEPARATORS
        for line, cells in itertools.islice(_rows(text, separator, None), MAX_TITLE_ROWS)
        if (known := len(known_headers.intersection(map(key, cells)))) >= at_least
    ]
    _, place, _, _, separator, header = max(headers, default=(0, 0, 0, True, ",", []))
    others = (row for row in _rows(text, separator, path) if row[1] != header)
    limited = list(itertools.islice(others, most_rows + 1))
    is_short = bool(limited) and len(limited[-1][1]) < len(header)
    rows = [(line, cells + [""] * (len(header) - len(cells))) for line, cells in limited]
    if len(rows) > most_rows:
        raise UserError(f"{path} has more than {most_rows:,} rows.")
    above = [row for row in rows if row[0] < -place]
    return Table(header, rows[len(above) :], separator, above, is_short and text[-1] not in "\r\n")


def require_whole_rows(path: Path, table: Table) -> None:
    if table.ends_mid_row:
        raise UserError(f"{path.name} ends in the middle of a row. Save or download it again.")
    for line, cells in table.rows:
        if any(cells[len(table.header) :]):
            raise UserError(
                f"{path.name}, line {line}: it has more cells than the header has names. Put "
                f'quotes round a value that holds "{table.separator}".'
            )


def _text_of(path: Path) -> str:
    if path.stat().st_size > MAX_BYTES:
        raise UserError(f"{path} is over the limit of {MAX_BYTES:,} bytes.")
    text = text_of(path.read_bytes())
    if "\0" in text:
        raise UserError(f"{path} is not a text file. In your spreadsheet, save it as CSV.")
    return text


def _rows(text: str, separator: str, path: Path | None) -> Iterable[Row]:
    """Without `path`, this is a trial of the separator, which broken quoting must not stop."""
    reader = csv.reader(
        io.StringIO(text, None), delimiter=separator, skipinitialspace=True, strict=bool(path)
    )
    line = 1
    try:
        for cells in reader:
            if any(stripped := [cell.strip() for cell in cells]):
                yield line, stripped
            line = reader.line_num + 1
    except csv.Error as error:
        if path:
            raise UserError(f"{path}, line {line}: the quotes do not pair up ({error}).") from None


def read_number(text: str) -> float | None:
    """Read a mark, with a decimal point or a decimal comma. No mark needs thousands grouped."""
    is_number = re.fullmatch(r"[-+]?(?:\d+[.,]?\d*|[.,]\d+)", text)
    return float(text.replace(",", ".")) if is_number else None


def read_id(text: str) -> str:
    """Drop the ways in which Brightspace and spreadsheets mark an id as text, or as a number."""
    return re.sub(r"""^[#']|^="(.*)"$|^(\d+)\.0+$""", r"\1\2", text)


def read_text(cell: str) -> str:
    """Drop the apostrophe that keeps a spreadsheet from running a cell as a formula."""
    return cell[1:] if cell.startswith("'") and _FORMULA.match(cell[1:]) else cell


def number(value: float | None) -> str:
    return "" if value is None else f"{value:.10g}"


def to_csv(rows: Iterable[Sequence[str]], bom: bool = True, quote_all: bool = False) -> bytes:
    """A cell that a spreadsheet would run as a formula gets a leading apostrophe."""
    text = io.StringIO()
    writer = csv.writer(text, quoting=csv.QUOTE_ALL if quote_all else csv.QUOTE_MINIMAL)
    writer.writerows([f"'{cell}" if _FORMULA.match(cell) else cell for cell in row] for row in rows)
    return text.getvalue().encode("utf-8-sig" if bom else "utf-8", errors="replace")
