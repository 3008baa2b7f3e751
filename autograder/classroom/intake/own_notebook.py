"""A student's copy of an instructor's notebook: which file it is, and what is run of it."""

import contextlib
import re
from collections.abc import Collection
from typing import Any

from autograder.classroom.intake import answer_file
from autograder.classroom.intake.file_names import is_set_aside, read_name
from autograder.classroom.intake.times import TIMESTAMP_FILE
from autograder.core.errors import UserError
from autograder.core.file_listing import Entry
from autograder.course import syllabus
from autograder.course.source_notebooks import SourceNotebook
from autograder.grading.submission import Cell, Files, Notebook, WholeCell, WholeNotebook
from autograder.source import notebooks

MAX_BYTES_BESIDE = 100_000_000
STUB = "raise NotImplementedError"
RECEIPTS = (TIMESTAMP_FILE, "submission_secret.txt")  # What nbgrader adds to a hand-in.


def candidates(files: list[Entry], source: SourceNotebook, names: Collection[str]) -> list[Entry]:
    """Return the files that are named for a notebook, or else those that hold most of its cells.

    `names` are those of all the assignment's notebooks.
    """
    owners = [(f, _named_for(f, names)) for f in files if read_name(f.name).kind == "ipynb"]
    if named := [file for file, owner in owners if owner == source.name]:
        return named
    return [file for file, owner in owners if not owner and _holds_most_of(file, source)]


def choose(found: list[Entry], source: SourceNotebook) -> list[Entry]:
    """Return the one of the candidates that counts, or all that could."""
    found = [file for file in found if not is_set_aside(file.parts)] or found
    found = answer_file.latest(answer_file.as_released(found, [f"{source.name}.ipynb"]))
    if len(found) > 1:
        with contextlib.suppress(UserError):
            texts = {tuple(cell.source for cell in _read(file).cells) for file in found}
            return found[:1] if len(texts) == 1 else found
    return found


def _named_for(file: Entry, names: Collection[str]) -> str:
    def words(text: str) -> str:
        return " ".join(["", *re.findall(r"[^\W_]+", text.casefold()), ""])

    return max((name for name in names if words(name) in words(file.name)), key=len, default="")


def _holds_most_of(file: Entry, source: SourceNotebook) -> bool:
    try:
        held = {notebooks.grade_id(cell.stored) for cell in _read(file).cells}
    except UserError:
        return False
    return 2 * len(held & source.cells.keys()) > len(source.cells)


def _read(file: Entry) -> notebooks.SavedNotebook:
    return notebooks.read(answer_file.content_of(file), file.shown)


def own_code(file: Entry, source: SourceNotebook) -> Notebook:
    """Return what the student wrote, for a marker to read."""
    given = {cell.number for cell in _read(file).code if cell.source in source.given}
    locked = {cell.id for cell in source.cells.values() if cell.is_locked}
    cells = [
        Cell(cell.number, cell.source)
        for cell in notebooks.python_cells(answer_file.content_of(file), file.shown)
        if cell.number not in given and notebooks.grade_id(cell.stored) not in locked
    ]
    return Notebook(f"{source.name}.ipynb", tuple(cells))


def has_more_answers(copy: Entry, graded: Entry) -> bool:
    """Whether `copy` fills in a cell that still holds nbgrader's stub in `graded`."""

    def cells(file: Entry, are_stubs: bool) -> set[str]:
        found = [cell for cell in _read(file).code if (STUB in cell.source) == are_stubs]
        return {notebooks.grade_id(cell.stored) for cell in found} - {""}

    try:
        return bool(cells(copy, are_stubs=False) & cells(graded, are_stubs=True))
    except UserError:
        return False


def stored_cells(file: Entry | None, module: str, answer: object) -> list[dict[str, Any]]:
    """Return a notebook's cells. An answer that came as a module replaces the answer cells."""
    cells = [cell.stored | {"source": cell.source} for cell in _read(file).cells] if file else []
    if not isinstance(answer, Files):
        return cells
    answers = {f"answer_{task.name}" for task in syllabus.modules()[module].tasks}
    code = answer.files.get(f"{module}.py", b"").decode("utf-8-sig", "replace")
    kept = [cell for cell in cells if notebooks.grade_id(cell) not in answers]
    return [{"cell_type": "code", "source": code}, *kept]


def whole(
    stored: list[dict[str, Any]], beside: Entry, files: list[Entry], source: SourceNotebook
) -> WholeNotebook:
    """Return the cells, with the files in and below the folder of `beside`."""
    cells = tuple(WholeCell(notebooks.grade_id(c), c["cell_type"], c["source"]) for c in stored)
    code = "\n".join([*(cell.source for cell in cells if cell.kind == "code"), *source.given])
    folder, room = beside.parts[:-1], MAX_BYTES_BESIDE
    near = {
        "/".join(file.parts[len(folder) :]): file
        for file in sorted(files, key=lambda file: file.upload.number)
        if file.parts[: len(folder)] == folder and not file.is_folder
    }
    found = {}
    for path, file in sorted(near.items(), key=lambda pair: (pair[1].size, pair[0])):
        # Such files differ between students whose work is the same, which is then run only once.
        is_idle = path in RECEIPTS or (path.endswith(".ipynb") and file.name[:-6] not in code)
        if not is_idle and path not in source.files:
            with contextlib.suppress(UserError):
                found[path] = file.read(room)
                room -= file.size
    return WholeNotebook(cells, found)
