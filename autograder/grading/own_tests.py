"""Verdicts on an instructor's test cells, with the scores that nbgrader gives.

A verdict reaches the student, and so must never hold a hidden test. It quotes only lines that are
in their own copy, and nothing that was said or printed once hidden code had run.
"""

import builtins
import re
from dataclasses import replace

from autograder.core.errors import MachineError
from autograder.core.result import TaskResult
from autograder.course.source_notebooks import SourceNotebook
from autograder.grading.notebook_run import Output, Ran, run_notebook
from autograder.grading.submission import WholeNotebook
from autograder.worker.host.launcher import Launcher

MAX_QUOTED = 500


def grade_own_tests(
    work: WholeNotebook, source: SourceNotebook, launcher: Launcher
) -> tuple[dict[str, TaskResult], list[Ran]]:
    """Return a verdict for each task that a cell of the instructor's tests, and all that ran."""
    try:
        if source.language.lower() != "python":
            raise MachineError(f"It is in {source.language}, and only Python runs in the sandbox.")
        cells = run_notebook(work, source, launcher)
        _check_libraries(cells, source)
    except (MachineError, RuntimeError) as error:
        return {
            task_id: TaskResult(task_id, "grader-error", 0.0, test.points or 0, finding=str(error))
            for test in source.own_tests
            for task_id in test.task_ids
        }, []
    results: dict[str, TaskResult] = {}
    may_quote, earlier_error = True, ""
    for cell in cells:
        step = cell.step
        may_quote &= step.source.strip() == step.handed_in.strip()
        if step.released and step.released.is_test:
            result = _verdict(
                cell, step.released.points or 0, may_quote, bool(step.released.checks)
            )
            if earlier_error and not result.passed:
                result = replace(result, notes=[earlier_error])
            results |= {task_id: replace(result, id=task_id) for task_id in step.released.task_ids}
        elif not earlier_error and (errors := [o for o in cell.outputs if _is(o, "error")]):
            what = _ending(cell) or f"raised {_exception(errors[0], may_quote)}."
            earlier_error = f"Before this test, cell {step.number} {what}"
    return results, cells


def with_own_test(result: TaskResult, own: TaskResult | None) -> TaskResult:
    """Return the verdict on a task of the kit's, whose cell may also hold the instructor's code."""
    if not own or own.passed or result.status == "grader-error":
        return result
    if result.passed or own.status == "grader-error":
        return replace(own, max_score=result.max_score)
    return replace(result, sole_mistake=None)


def _verdict(cell: Ran, points: float, may_quote: bool, is_the_kits: bool) -> TaskResult:
    """The first error, text on stderr or value decides, as in nbgrader."""
    failed = TaskResult("", "failed", 0.0, points)
    if cell.ending:
        return replace(failed, status=cell.ending.status, finding=f"This test {_ending(cell)}")
    for output in cell.outputs:
        if _is(output, "error"):
            finding = f"{_failing_part(cell)} raised {_exception(output, may_quote)}."
            if output.get("ename") == "NotImplementedError":
                return replace(failed, status="todo", finding=finding, has_code=True)
            return replace(failed, finding=finding)
        if _is(output, "stream") and output.get("name") == "stderr":
            finding = "This test got a warning, or other text on stderr. That counts as a failure."
            printed = _quoted(output.get("text")) if may_quote else ""
            return replace(failed, finding=finding, printed=printed)
        if _is(output, "execute_result") and not is_the_kits:
            score = _number(output)
            if score > points:
                finding = f"The value of this test is more than its {points:g} points."
                return replace(failed, status="grader-error", finding=finding)
            if 0 <= score < points:
                finding = f"This test gave your answer {score:g} of its {points:g} points."
                return replace(failed, score=score, finding=finding)
            break
    return TaskResult("", "passed", points, points)


def _failing_part(cell: Ran) -> str:
    lines = cell.step.source.split("\n")
    line = lines[cell.line - 1].strip() if 0 < cell.line <= len(lines) else ""
    if line and line in map(str.strip, cell.step.handed_in.split("\n")):
        return f"The line `{_quoted(line)}`"
    return "A hidden test" if line and cell.step.handed_in else "This test"


def _exception(output: Output, may_quote: bool) -> str:
    name, text = str(output.get("ename")), _quoted(output.get("evalue")).rstrip(".")
    if may_quote:
        return f"{_quoted(name)}: {text}" if text else _quoted(name)
    # A class of the student's own could be named after what it has seen.
    return name if isinstance(getattr(builtins, name, None), type) else "an error"


def _ending(cell: Ran) -> str:
    if not cell.ending:
        return ""
    if cell.ending.status == "timeout":
        return cell.ending.finding.removeprefix("This cell ")
    return "ended the Python process, or ran out of memory."


def _number(output: Output) -> float:
    """Return a cell's value, or -1 if that is no number."""
    try:
        return float(output["data"]["text/plain"])
    except (LookupError, TypeError, ValueError, OverflowError):
        return -1


def _check_libraries(cells: list[Ran], source: SourceNotebook) -> None:
    """A library that the assignment needs, and this machine lacks, is no student's fault."""
    beside = {re.split(r"[./]", name)[0] for name in source.files}
    needed = {name.partition(".")[0] for name in source.imports} - beside
    said = {str(o.get("evalue")) for cell in cells for o in cell.outputs if _is(o, "error")}
    for name in sorted(needed):
        if f"No module named {name!r}" in said:
            raise MachineError(
                f"The notebook needs {name}, which was not handed in, and is not installed where "
                "the work is marked."
            )


def _is(output: Output, kind: str) -> bool:
    return output.get("output_type") == kind


def _quoted(text: object) -> str:
    return str(text or "")[:MAX_QUOTED].encode(errors="replace").decode()
