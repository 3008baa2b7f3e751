"""After the verdicts are on screen: trying changes on the student's model, or on their code."""

from dataclasses import replace
from typing import TYPE_CHECKING

from autograder.core.result import TaskResult
from autograder.course.model import QUICK
from autograder.feedback.terminal import Screen
from autograder.grading.submission import Files
from autograder.study.standings import Standing, Study, home_run

if TYPE_CHECKING:
    from autograder.grading.at_home import HomeRun


def show_remedies(
    study: Study | None, screen: Screen, run: "HomeRun", results: list[TaskResult]
) -> None:
    """Say what helps each of these results, and keep it for the task's hints."""
    # A failure with no name is in most need of the little time that a search has.
    for result in sorted(results, key=lambda result: bool(result.mistake)):
        if result.awaits_remedies:
            result = _tried(study, screen, run, result)
            if result.remedies or result.small_change or result.kit_fault:
                screen.say(f"\n{result.id}:", "bold")
                screen.remedies(result)


def with_remedies(study: Study, screen: Screen, standing: Standing) -> Standing:
    """Try the changes for a result that was graded without them."""
    last = standing.result
    if not (last and last.awaits_remedies) or standing.is_stale or standing.in_notebook:
        return standing
    if study.progress.attempts[last.id].tier != QUICK:
        return standing  # A miss on all the data would have to be run again.
    from autograder.grading.session import Session
    from autograder.worker.host.launcher import make_launcher

    with make_launcher() as launcher, Session(study.read_work(), launcher) as session:
        run = home_run(session, study.settings)
        return replace(standing, result=_tried(study, screen, run, last))


def _tried(study: Study | None, screen: Screen, run: "HomeRun", result: TaskResult) -> TaskResult:
    with screen.busy("Trying small changes"):
        result = run.with_remedies(result)
    if study and isinstance(work := run.session.submission, Files):
        with study.progress.changing():
            attempt = study.progress.attempts.get(result.id)
            if attempt and attempt.is_of(work):
                study.progress.attempts[result.id] = replace(attempt, result=result)
    return result
