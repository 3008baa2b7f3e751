"""Reading a saved notebook. Its text decides what a cell is, since metadata gets lost or copied."""

import json
import re
from collections.abc import Iterable
from typing import Any, NamedTuple

from autograder.classroom.intake import magics
from autograder.classroom.intake.answered_tasks import stubs_in
from autograder.core.errors import UserError
from autograder.course import syllabus
from autograder.grading.submission import MAX_FILE_BYTES, Cell, Notebook

MAX_NOTEBOOK_BYTES = 100_000_000  # Saved pictures and output included.
MAX_CODE_CELLS = 2000
MAX_MAGIC_EFFORT = 3_000_000

_CHECK = re.compile(r"""^check\(\s*["'](\w+)\.(\w+)["']""", re.MULTILINE)
_KIT_CALL = re.compile(r"""^(?:check|plot)\(["'][\w.]+["'][\w., =+-]*\)""", re.MULTILINE)
_KIT_LINE = re.compile(rf"{_KIT_CALL.pattern}|^from autograder.notebook import check$|#.*", re.M)
_OWN_CODE = re.compile(r"^(def|class|import|from(?! autograder)) ", re.MULTILINE)
_DEFINITION = re.compile(r"^(?:(?:def|class)[ \t]+(\w+)|(\w+)[ \t]*=)", re.MULTILINE)


class SavedCell(NamedTuple):
    number: int
    source: str
    grade_id: str


def read_notebook(content: bytes, name: str, module: str) -> Notebook:
    """Return the student's code, and where in it each of the module's tasks is graded."""
    tasks = {task.name for task in syllabus.modules()[module].tasks}
    cells: list[Cell] = []
    defined_at: dict[str, int] = {}
    tests: dict[str, list[tuple[bool, int]]] = {}
    for number, source, grade_id in code_cells(content, name):
        defined = tasks & {"".join(names) for names in _DEFINITION.findall(source)}
        stubs, is_only_stubs = stubs_in(source)
        # A stub that was left in place hides no answer, whether that stands above it or below.
        if is_only_stubs and stubs <= defined_at.keys():
            continue
        defined_at = dict.fromkeys(defined - stubs, number) | defined_at
        checked = {task for owner, task in _CHECK.findall(source) if owner == module}
        marked = {task for task in tasks if grade_id == f"test_{task}"}
        for task in tasks & checked:
            # A test that was merged into its answer's cell comes after that answer.
            place = number + bool(defined)
            tests.setdefault(task, []).append((task in marked, place))
        if defined or not _is_the_kits(source, bool(marked)):
            cells.append(Cell(number, source))
    # Of several tests of one task, the released one counts, and else the last.
    places = {task: max(found)[1] for task, found in sorted(tests.items())}
    graded_at = {task: place for task, place in places.items() if defined_at.get(task, 0) < place}
    return Notebook(name, tuple(cells), graded_at)


def _is_the_kits(source: str, marked_as_test: bool) -> bool:
    """Whether this is a test or plot cell, with no helper or import of the student's in it."""
    if marked_as_test:
        return not _OWN_CODE.search(source)
    return bool(_KIT_CALL.search(source)) and not _KIT_LINE.sub("", source).strip()


def code_cells(content: bytes, name: str) -> Iterable[SavedCell]:
    if len(content) > MAX_NOTEBOOK_BYTES:
        raise UserError(f"{name} is over the limit of {MAX_NOTEBOOK_BYTES:,} bytes.")
    try:
        cells = [
            SavedCell(number, "".join(cell.get("source", "")), _grade_id(cell))
            for number, cell in enumerate(json.loads(content)["cells"], start=1)
            if cell["cell_type"] == "code"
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
    if len(cells) > MAX_CODE_CELLS:
        raise UserError(f"{name} has more than {MAX_CODE_CELLS:,} code cells.")
    if sum(len(cell.source) for cell in cells) > MAX_FILE_BYTES:
        raise UserError(f"{name} holds more than {MAX_FILE_BYTES:,} characters of code.")
    if sum(magics.effort(cell.source) for cell in cells) > MAX_MAGIC_EFFORT:
        raise UserError(f"{name} has too many magics and shell lines in very long cells.")
    plain = (cell._replace(source=magics.to_python(cell.source)) for cell in cells)
    return [cell for cell in plain if cell.source.strip()]


def text_cells(content: bytes) -> list[SavedCell]:
    """Return the Markdown and raw cells of a notebook that `code_cells` can read."""
    return [
        SavedCell(number, "".join(map(str, source)), "")
        for number, cell in enumerate(json.loads(content)["cells"], start=1)
        if cell["cell_type"] != "code" and isinstance(source := cell.get("source"), str | list)
    ]


def _grade_id(cell: dict[str, Any]) -> str:
    match cell:
        case {"metadata": {"nbgrader": {"grade_id": str(grade_id)}}}:
            return grade_id
    return ""
