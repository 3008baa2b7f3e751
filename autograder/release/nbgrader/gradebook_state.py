"""What nbgrader's gradebook holds for the kit: what was released, and what has no mark yet."""

import json
from typing import Any

from nbformat import from_dict, v4
from nbgrader.api import MissingEntry

from autograder.course.source_notebooks import kit_tests
from autograder.release.nbgrader.released_cells import Cells, Released


def released_notebooks(gradebook: Any, assignment: str) -> dict[str, Released]:
    """Return an assignment's notebooks by name, or nothing if it has no test of the kit's."""
    try:
        stored = gradebook.find_assignment(assignment).notebooks
    except MissingEntry:
        return {}
    notebooks = {}
    for notebook in stored:
        cells = _cells_of(notebook)
        language = json.loads(notebook.kernelspec or "{}").get("language", "python")
        notebooks[notebook.name] = Released(cells, language)
    return notebooks if any(kit_tests(one.cells.values()) for one in notebooks.values()) else {}


def unmarked_tests(gradebook: Any, assignment: str, student: str) -> list[Any]:
    """Return the grades of a submission's test cells that neither a run nor a marker has given."""
    found = []
    for notebook in gradebook.find_submission(assignment, student).notebooks:
        by_hand = {cell.name for cell in notebook.notebook.solution_cells}
        tests = {c.name for c in notebook.notebook.grade_cells if c.cell_type == "code"} - by_hand
        found += [grade for grade in notebook.grades if grade.name in tests]
    return [grade for grade in found if grade.auto_score is None and grade.manual_score is None]


def _cells_of(stored: Any) -> Cells:
    graded = {cell.name: cell.max_score for cell in stored.grade_cells}
    tasks = {cell.name: cell.max_score for cell in stored.task_cells}
    answers = {cell.name for cell in stored.solution_cells}
    cells = {}
    for cell in stored.source_cells:
        marks = {
            "grade_id": cell.name,
            "grade": cell.name in graded,
            "solution": cell.name in answers,
            "task": cell.name in tasks,
            "locked": cell.locked,
            "cell_type": cell.cell_type,
            "checksum": cell.checksum,
            "schema_version": 3,
        }
        if cell.name in graded | tasks:
            marks["points"] = (graded | tasks)[cell.name]
        new_cell = getattr(v4, f"new_{cell.cell_type}_cell")
        cells[cell.name] = new_cell(cell.source, metadata=from_dict({"nbgrader": marks}))
    return cells
