"""The notebook that a marker and a feedback page show: the student's, with its tests as released.

nbgrader alone stops the whole class at a pasted cell, and knows a notebook only by its name.
"""

import contextlib
import copy
from typing import Any

import nbformat
from nbformat import v4

from autograder.course.source_notebooks import is_test
from autograder.release.nbgrader.released_cells import Cells
from autograder.source.notebooks import grade_id

NEW_CELL = {"code": v4.new_code_cell, "markdown": v4.new_markdown_cell, "raw": v4.new_raw_cell}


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
    cells += [cell for cell in missing.values() if "points" in cell.metadata.nbgrader]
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
