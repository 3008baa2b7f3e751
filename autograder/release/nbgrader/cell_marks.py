"""What nbgrader's cells ask of the kit's marking, and each mark as a cell's output."""

import contextlib
import io
import os
import sys
import types
from collections.abc import Generator, Iterable, Iterator
from dataclasses import replace
from typing import Any
from unittest import mock

import nbformat
from nbformat import v4

from autograder.classroom.marks.student_report import StudentReport
from autograder.classroom.run.item_marks import marked_results
from autograder.core.result import TaskResult
from autograder.course.settings import Settings
from autograder.course.source_folder import time_limit
from autograder.course.source_notebooks import (
    Check,
    SourceCell,
    SourceNotebook,
    is_graded_code,
    is_test,
    source_notebook,
)
from autograder.feedback.terminal import Screen
from autograder.grading import pool
from autograder.grading.jobs import Job, Outcome
from autograder.grading.notebook_run import error_output
from autograder.source.notebooks import grade_id


def source_of(name: str, cells: list[Any], language: str, execute: Any) -> SourceNotebook:
    """`execute` is nbgrader's step that the kit replaces, with the instructor's time limits."""

    def seconds(cell: Any) -> float:
        return time_limit(execute.timeout_func(cell) if execute.timeout_func else execute.timeout)

    source = source_notebook(name, cells, language)
    limits = {grade_id(cell): seconds(cell) for cell in cells}
    for_a_marker = any(is_graded_code(cell) and not is_test(cell) for cell in cells)
    return replace(
        source,
        cells={key: replace(cell, seconds=limits[key]) for key, cell in source.cells.items()},
        seconds=seconds(v4.new_code_cell()),
        shows_output=source.is_run or for_a_marker,
    )


def with_tests(settings: Settings, sources: list[SourceNotebook]) -> Settings:
    """Return `settings` with all that these notebooks test, and nothing else."""
    tests = [cell for source in sources for cell in source.cells.values() if cell.checks]
    task_ids = tuple(task_id for cell in tests for task_id in cell.task_ids)
    return replace(settings, task_ids=task_ids).with_notebooks(sources)


def stated_limits(notebooks: Iterable[tuple[SourceNotebook, str]]) -> dict[str, tuple[str, float]]:
    """Return the tier and the time factor that the tests of each module state.

    Each notebook comes with the tier of those tests that name none.
    """
    by_module: dict[str, list[Check]] = {}
    tiers: dict[str, str] = {}
    for source, default_tier in notebooks:
        for check in (check for cell in source.cells.values() for check in cell.checks):
            module = check.declared.module
            by_module.setdefault(module, []).append(check)
            tiers.setdefault(module, default_tier)
            if check.full or (check.quick and tiers[module] != "full"):
                tiers[module] = "full" if check.full else "quick"
    return {
        module: (tiers[module], float(max(check.time_factor for check in checks)))
        for module, checks in by_module.items()
    }


def run_apart(jobs: Iterator[Job]) -> Generator[tuple[Job, Outcome], None, None]:
    """The caller may be a script, which a new process would run again, or a Jupyter server."""
    caller, sys.modules["__main__"] = sys.modules["__main__"], types.ModuleType("__main__")
    try:
        finished = pool.run_locally(jobs, pool.usable_cores())
        with mock.patch.dict(os.environ), contextlib.closing(finished):
            yield from finished
    finally:
        sys.modules["__main__"] = caller


def show_marks(notebook: Any, source: SourceNotebook, record: StudentReport) -> dict[str, str]:
    """Add the outputs from which nbgrader reads each mark. Return why tests have none, by id."""
    ran = [cell for p in record.parts if p.module == source.module for cell in p.outcome.cells]
    results, reasons = marked_results(record), {}
    code = [cell for cell in notebook.cells if cell.cell_type == "code"]
    for number, cell in enumerate(code, start=1):
        if place := next((n for n, (text, _) in enumerate(ran, 1) if text == cell.source), 0):
            cell.outputs, cell.execution_count = _valid(ran.pop(place - 1)[1]), number
        test = source.cells.get(grade_id(cell))
        if test and test.is_test:
            own = [results[task_id] for task_id in test.task_ids]
            _show_mark(cell, test, own)
            if faults := [record.held.get(r.id) or r.finding or r.id for r in own if r.has_no_mark]:
                reasons[test.id] = faults[0]
    return reasons


def _show_mark(cell: Any, test: SourceCell, own: list[TaskResult]) -> None:
    share = min(1.0 if r.passed else r.score / (r.max_score or 1) for r in own)
    text = _as_text(own)
    # nbgrader would take a value for the score, and an error or a warning for a 0.
    cell.outputs = [
        output
        for output in cell.outputs
        if output.output_type != "execute_result"
        and not (share and (output.output_type == "error" or output.get("name") == "stderr"))
    ]
    if not share:
        summary = ", ".join(
            f"{r.id}: {'held' if r.lacks else r.status}" for r in own if not r.passed
        )
        cell.outputs.append(nbformat.from_dict(error_output(text, summary)))
    else:
        cell.outputs.append(v4.new_output("stream", name="stdout", text=text))
    if 0 < share < 1:
        score = repr(round(share * (test.points or 0), 6))
        cell.outputs.append(v4.new_output("execute_result", data={"text/plain": score}))


def _valid(outputs: list[dict[str, Any]]) -> Any:
    try:
        return v4.new_code_cell(outputs=nbformat.from_dict(outputs)).outputs
    except (ValueError, TypeError, nbformat.ValidationError):
        return [v4.new_output("stream", text="This output is not of a kind that a notebook holds.")]


def _as_text(results: list[TaskResult]) -> str:
    text = io.StringIO()
    for result in results:
        Screen.for_a_cell(text).result(result, result.id.split(".")[1])
    return text.getvalue()
