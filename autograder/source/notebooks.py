"""The one reader of saved notebooks. Whatever is wrong with one is a UserError that names it."""

import json
from typing import Any, NamedTuple

from autograder.core.errors import UserError
from autograder.source import carrying_cell, magics

MAX_NOTEBOOK_BYTES = 100_000_000  # Saved pictures and output included.
MAX_CODE_CELLS = 2000
MAX_CODE_CHARACTERS = 5_000_000
MAX_MAGIC_EFFORT = 3_000_000


class SavedCell(NamedTuple):
    number: int  # Its place in the notebook, from 1.
    kind: str  # "code", "markdown" or "raw", unless the file says something else.
    source: str  # Without an exercise that it carries, which no reader trusts.
    stored: dict[str, Any]  # The whole cell as it is saved, with its id, metadata and outputs.


class SavedNotebook(NamedTuple):
    cells: list[SavedCell]
    stored: dict[str, Any]  # Its cells are the very ones in `cells`.

    @property
    def code(self) -> list[SavedCell]:
        return [cell for cell in self.cells if cell.kind == "code"]

    @property
    def text(self) -> list[SavedCell]:
        return [cell for cell in self.cells if cell.kind != "code"]


def read(content: bytes, name: str = "The notebook") -> SavedNotebook:
    if len(content) > MAX_NOTEBOOK_BYTES:
        raise UserError(f"{name} is over the limit of {MAX_NOTEBOOK_BYTES:,} bytes.")
    try:
        stored = json.loads(content)
        cells = [
            SavedCell(number, cell["cell_type"], _source_of(cell), cell)
            for number, cell in enumerate(stored["cells"], start=1)
        ]
    except UnicodeDecodeError:
        raise UserError(f"{name} is not saved as UTF-8, as a notebook must be.") from None
    except json.JSONDecodeError as error:
        raise UserError(
            f"{name} is cut short, damaged or not a notebook: its JSON breaks at line "
            f"{error.lineno}."
        ) from None
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
        raise UserError(f"{name} is JSON, but not a notebook of format 4.") from None
    return SavedNotebook(cells, stored)


def python_cells(content: bytes, name: str = "The notebook") -> list[SavedCell]:
    """Return the code cells that hold anything, as the plain Python that IPython would run."""
    cells = read(content, name).code
    if len(cells) > MAX_CODE_CELLS:
        raise UserError(f"{name} has more than {MAX_CODE_CELLS:,} code cells.")
    if sum(len(cell.source) for cell in cells) > MAX_CODE_CHARACTERS:
        raise UserError(f"{name} holds more than {MAX_CODE_CHARACTERS:,} characters of code.")
    if sum(magics.effort(cell.source) for cell in cells) > MAX_MAGIC_EFFORT:
        raise UserError(f"{name} has too many magics and shell lines in very long cells.")
    plain = (cell._replace(source=magics.to_python(cell.source)) for cell in cells)
    return [cell for cell in plain if cell.source.strip()]


def grade_id(cell: Any) -> str:
    """Return nbgrader's name for a cell, if it has one."""
    match cell:
        case {"metadata": {"nbgrader": {"grade_id": str(name)}}}:
            return name
    return ""


def joined(text: Any) -> str:
    """Return a notebook's text, which is saved whole or as a list of lines."""
    return "".join(map(str, text)) if isinstance(text, str | list) else ""


def _source_of(cell: dict[str, Any]) -> str:
    source = cell.get("source", "")
    # Damaged code must not pass for an empty cell. Damaged text costs nobody a mark.
    text = "".join(source) if cell["cell_type"] == "code" else joined(source)
    return carrying_cell.own_code(text)
