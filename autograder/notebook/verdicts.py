"""Verdicts and hints as a cell's output."""

import contextlib
import io
import sys
from collections.abc import Iterator
from dataclasses import replace
from typing import TYPE_CHECKING

from autograder.core.errors import UserError
from autograder.core.result import TaskResult
from autograder.course import syllabus
from autograder.course.model import FULL, QUICK
from autograder.course.settings import Settings, chosen_tier
from autograder.course.syllabus import Task
from autograder.feedback.hints import hint_lines
from autograder.feedback.terminal import INDENT, Screen, WaitReporter, before_remedies
from autograder.feedback.traces import show_trace
from autograder.notebook import kernel, progress
from autograder.notebook.definitions import UnsendableError, definition_of, fingerprint_of

if TYPE_CHECKING:
    from autograder.grading.at_home import HomeRun

_last_results: dict[str, TaskResult] = {}
_hints_shown: dict[str, int] = {}


def show_verdict(name: str, quick: bool, full: bool, time_factor: float) -> None:
    """Print a pass. Raise anything else, so that the cell shows as failed."""
    settings = kernel.course_settings(name, chosen_tier(quick, full), time_factor)
    task = _find_task(name)
    with _run_for(task, settings) as (result, run):
        progress.remember(result, tier := run.tier_of(result) if run else QUICK)
        if run and result.provisional:
            (result,) = run.proofs([result], _announce_proof)
            progress.remember(result, tier := FULL)
        _last_results[task.id] = result
        # `nbgrader validate` has nobody waiting to read about remedies.
        will_try = result.awaits_remedies and not kernel.run_by_nbgrader()
        text = io.StringIO()
        screen = Screen.for_a_cell(text, kernel.command)
        screen.result(before_remedies(result) if will_try else result, task.name)
        if run and not kernel.run_by_nbgrader() and syllabus.modules()[task.module].explore:
            from autograder.notebook.exploring import compared

            for line in compared(result, task, run.session, settings):
                screen.say(line, indent=INDENT)
        if result.passed:
            print(text.getvalue(), end="")
            return
        if will_try and run:
            print(text.getvalue(), end="", flush=True)
            _last_results[task.id] = result = run.with_remedies(result)
            progress.remember(result, tier)
            screen = Screen.for_a_cell(text := io.StringIO(), kernel.command)
            screen.remedies(result)
    if result.status != "grader-error" and not result.small_change:
        hint = screen.command("hint", task.id)
        screen.say(f"For a hint, run this in a new cell: {hint}", indent=INDENT)
    raise kernel.CellError(f"{task.id}: {result.status}", text.getvalue())


def _announce_proof(task_id: str) -> None:
    Screen.for_a_cell(sys.stdout).proving(task_id, "Interrupting the kernel stops only that.")


def show_steps(name: str) -> None:
    settings = kernel.course_settings(name)
    with _run_for(_find_task(name), settings) as (result, _):
        show_trace(Screen.for_a_cell(text := io.StringIO(), kernel.command), result)
    print(text.getvalue(), end="")


def show_hints(name: str, level: int | None) -> None:
    task = kernel.course_settings(name).with_targets(_find_task(name))
    if level is None:
        level = min(_hints_shown.get(task.id, 0) + 1, len(task.hints))
    elif level not in range(1, len(task.hints) + 1):
        raise UserError(f"The level of a hint is a number from 1 to {len(task.hints)}.")
    _hints_shown[task.id] = level
    # Printed in one piece, or a feedback page would put each line in a box of its own.
    text = io.StringIO()
    screen = Screen.for_a_cell(text)
    for line in hint_lines(task, _last_results.get(task.id), level):
        screen.say(line, hang=2)
    if level < len(task.hints):
        screen.say("Run this cell again for the next hint.", "cyan")
    print(text.getvalue(), end="")


@contextlib.contextmanager
def _run_for(task: Task, settings: Settings) -> Iterator[tuple[TaskResult, "HomeRun | None"]]:
    """Grade a task, and keep its session open for remedies."""
    broken = kernel.broken_cell(task.name)
    is_old = broken and kernel.namespace().get(task.name) is broken.earlier_value
    if broken and is_old:
        finding = (
            f"The cell that defines {task.name} ended in an error ({broken.error}) when you last "
            "ran it. So the code in it has not been checked."
        )
        advice = "Fix that error, run that cell again, and then run this one."
        points = settings.points_for(task)
        yield TaskResult(task.id, "error", 0.0, points, finding=finding, advice=advice), None
        return
    with _graded(task, settings) as (result, run):
        if broken and not is_old:
            note = f"The cell that defines {task.name} ended in an error ({broken.error})."
            result = replace(result, notes=[*result.notes, note])
        yield result, run


@contextlib.contextmanager
def _graded(task: Task, settings: Settings) -> Iterator[tuple[TaskResult, "HomeRun | None"]]:
    # The launcher first: it loads its libraries while we load ours.
    launcher = kernel.launcher()
    from autograder.grading.at_home import HomeRun
    from autograder.grading.session import Session

    try:
        definition = definition_of(task.name, kernel.namespace())
    except UnsendableError as error:
        yield TaskResult(task.id, "error", 0.0, settings.points_for(task), finding=str(error)), None
        return
    # A launcher runs one worker at a time, so this session's must end before another's starts.
    with Session(definition, launcher, WaitReporter(Screen.for_a_cell(sys.stdout))) as session:
        run = HomeRun(session, settings, lambda _: fingerprint_of(task.name, kernel.namespace()))
        (result,) = run.on_small_data([task])
    if definition.pickled is None:
        result = replace(result, advice="If that cell shows an error, fix the error first.")
    elif result.status == "todo" and not result.finding:
        result = replace(result, advice="If you have written it, run its cell, and then this one.")
    with session:
        yield result, run


def _find_task(name: str) -> Task:
    if not isinstance(name, str):
        raise UserError('Put the name of the task in quotes, as in "module.task".')
    return syllabus.find_task(name)
