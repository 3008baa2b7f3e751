"""The notebook that a marker and a feedback page show: the student's, with its tests as released.

nbgrader alone stops the whole class at a pasted cell, and knows a notebook only by its name.
"""

import contextlib
import copy
import json
from collections.abc import Collection, Iterable
from typing import Any

import nbformat
from nbformat import v4

from autograder.classroom.intake.answers import Work
from autograder.core.errors import UserError
from autograder.core.file_listing import Entry
from autograder.course import syllabus
from autograder.grading.submission import Files
from autograder.release.nbgrader.released_cells import Cells, is_test
from autograder.source import notebooks
from autograder.source.notebooks import grade_id

NEW_CELL = {"code": v4.new_code_cell, "markdown": v4.new_markdown_cell, "raw": v4.new_raw_cell}


def saved_cells(file: Entry) -> list[dict[str, Any]] | None:
    """Return a notebook's cells, or None if the file is none."""
    try:
        saved = notebooks.read(file.read(notebooks.MAX_NOTEBOOK_BYTES)).cells
        cells = [cell.stored | {"source": cell.source} for cell in saved]
        # Half of an emoji is valid JSON, but nbgrader cannot take its checksum.
        return json.loads(json.dumps(cells, ensure_ascii=False).encode(errors="replace"))
    except (UserError, RecursionError):
        return None


def files_for(
    name: str, released: Cells, works: Iterable[Work], files: list[Entry], others: Collection[str]
) -> list[Entry]:
    """Return the files that may be the notebook `name`. `others` are the assignment's notebooks."""
    graded = {work.file for work in works if not isinstance(work.submission, Files)}
    if found := [file for file in files if file.shown in graded]:
        return found[:1]
    if found := [file for file in files if file.parts == (f"{name}.ipynb",)]:
        return found
    unknown = [f for f in files if f.name.endswith(".ipynb") and f.name[:-6] not in others]
    unknown += [file for file in files if file.name == f"{name}.ipynb"]
    return [
        file
        for file in unknown
        if 2 * len(released.keys() & map(grade_id, saved_cells(file) or [])) > len(released)
    ]


def with_modules(saved: list[dict[str, Any]], works: dict[str, Work]) -> list[dict[str, Any]]:
    """Put each answer that came as a module first, in place of the notebook's answer cells."""
    for module, work in works.items():
        if isinstance(work.submission, Files):
            answers = {f"answer_{task.name}" for task in syllabus.modules()[module].tasks}
            code = work.submission.files.get(f"{module}.py", b"").decode("utf-8-sig", "replace")
            kept = [cell for cell in saved if grade_id(cell) not in answers]
            saved = [{"cell_type": "code", "source": code}, *kept]
    return saved


def repaired(saved: list[dict[str, Any]], released: Cells) -> Any:
    missing = copy.deepcopy(released)
    cells: list[Any] = []
    # Backwards, so that of several copies the last keeps its role, as in nbgrader.
    for stored in reversed(saved):
        original = missing.pop(grade_id(stored), None)
        if original and original.metadata.nbgrader.locked:
            cells.insert(0, original)
            continue
        cell = _plain_cell(stored, original.cell_type if original else stored.get("cell_type"))
        if original:
            cell.metadata = original.metadata
        cells.insert(0, cell)
    # A deleted test comes last, where it sees all of the student's work.
    cells += [cell for _, cell in sorted(missing.items()) if "points" in cell.metadata.nbgrader]
    for cell in filter(is_test, cells):
        cell.outputs = []
    return v4.new_notebook(cells=cells, metadata={"language_info": {"name": "python"}})


def _plain_cell(stored: dict[str, Any], kind: Any) -> Any:
    """Return the cell without its metadata, and with what it showed when it was saved."""
    new_cell: Any = NEW_CELL.get(str(kind), v4.new_raw_cell)
    shown = {key: stored[key] for key in ("outputs", "attachments") if key in stored}
    with contextlib.suppress(nbformat.ValidationError):
        cell = new_cell(stored["source"], **nbformat.from_dict(shown))
        return v4.rwbase.rejoin_lines(nbformat.from_dict({"cells": [cell]})).cells[0]
    return new_cell(stored["source"])
