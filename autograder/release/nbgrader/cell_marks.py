"""The kit's test cells, graded as `autograder grade` does it, and given their verdict as output."""

import contextlib
import io
import os
import sys
import types
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from typing import Any
from unittest import mock

from nbformat import v4

from autograder.classroom.intake.answers import Work
from autograder.core.result import TaskResult
from autograder.course.settings import Settings
from autograder.course.syllabus import Task
from autograder.feedback.terminal import Screen
from autograder.grading import fingerprints, pool
from autograder.grading.jobs import Confinement, Job
from autograder.release.nbgrader.released_cells import Check, KitTest

Results = dict[str, TaskResult]  # By task id.
OnResults = Callable[[Results], None]


def module_settings(
    notebooks: Iterable[tuple[Mapping[str, KitTest], str]], settings: Settings
) -> dict[str, Settings]:
    """Return, for each module, `settings` with the tasks, tier and limits that its tests state.

    Each notebook comes as its tests, and the tier of those that name none.
    """
    by_module: dict[str, list[Check]] = {}
    tiers: dict[str, str] = {}
    for tests, default_tier in notebooks:
        for check in (check for test in tests.values() for check in test.checks):
            module = check.declared.module
            by_module.setdefault(module, []).append(check)
            tiers.setdefault(module, default_tier)
            if check.full or (check.quick and tiers[module] != "full"):
                tiers[module] = "full" if check.full else "quick"
    return {
        module: replace(
            settings,
            tier=tiers[module],
            time_factor=float(max(check.time_factor for check in checks)),
            task_ids=tuple(check.declared.id for check in checks),
        )
        for module, checks in by_module.items()
    }


@dataclass
class _Student:
    on_results: OnResults
    results: Results
    jobs_left: int


def grade_all(
    students: Iterable[tuple[dict[str, Work], OnResults]],
    modules: Mapping[str, Settings],
    confinement: Confinement,
) -> None:
    """Grade each student's work, by module, and hand over their results as soon as all are in."""
    owners: dict[int, _Student] = {}

    def jobs() -> Iterator[Job]:
        for works, on_results in students:
            student, own = _Student(on_results, {}, 0), []
            for module, work in works.items():
                if work.submission:
                    grader = fingerprints.grader_fingerprint(module)
                    own.append(Job(module, work.submission, modules[module], confinement, grader))
                else:
                    student.results |= without_work(work, modules[module].tasks)
            student.jobs_left = len(own)
            owners.update({id(job): student for job in own})
            if not own:
                on_results(student.results)
            yield from own

    finished = pool.run_locally(jobs(), pool.usable_cores())
    with _apart_from_the_caller(), contextlib.closing(finished):
        for job, outcome in finished:
            student = owners.pop(id(job))
            for result in outcome.results:
                student.results[result.id] = job.settings.policy.marked(result)
            student.jobs_left -= 1
            if not student.jobs_left:
                student.on_results(student.results)


def without_work(work: Work, tasks: Iterable[Task]) -> Results:
    """No file earns 0. A file that cannot be read, or that has a rival, earns no mark."""
    status: Any = "todo" if work.state == "missing" else "grader-error"
    return {t.id: TaskResult(t.id, status, 0.0, t.points, finding=work.problem) for t in tasks}


@contextlib.contextmanager
def _apart_from_the_caller() -> Iterator[None]:
    """The caller may be a script, which a new process would run again, or a Jupyter server."""
    caller, sys.modules["__main__"] = sys.modules["__main__"], types.ModuleType("__main__")
    try:
        with mock.patch.dict(os.environ):
            yield
    finally:
        sys.modules["__main__"] = caller


def show_verdict(cell: Any, test: KitTest, results: Results) -> str:
    """Add the outputs from which nbgrader reads the cell's mark. Return why it has none, if so."""
    own = [results[check.declared.id] for check in test.checks]
    share = min(1.0 if r.passed else r.score / (r.max_score or 1) for r in own)
    text = _as_text(own)
    # The value of the instructor's own code would be taken for the score.
    cell.outputs = [output for output in cell.outputs if output.output_type != "execute_result"]
    if not share:
        summary = ", ".join(f"{r.id}: {r.status}" for r in own if not r.passed)
        cell.outputs.append(failure(text, summary))
    else:
        cell.outputs.append(v4.new_output("stream", name="stdout", text=text))
    if 0 < share < 1:
        score = repr(round(share * cell.metadata.nbgrader.points, 6))
        cell.outputs.append(v4.new_output("execute_result", data={"text/plain": score}))
    return next((r.finding or r.id for r in own if r.status == "grader-error"), "")


def failure(text: str, summary: str = "") -> Any:
    lines = text.splitlines()
    return v4.new_output("error", ename="CellError", evalue=summary or text, traceback=lines)


def _as_text(results: list[TaskResult]) -> str:
    text = io.StringIO()
    for result in results:
        Screen.for_a_cell(text).result(result, result.id.split(".")[1])
    return text.getvalue()
