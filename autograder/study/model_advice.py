"""After the verdicts are on screen: trying changes on a model that missed its target."""

from dataclasses import replace
from typing import TYPE_CHECKING

from autograder.core.result import TaskResult
from autograder.course.model import QUICK
from autograder.feedback.terminal import INDENT, Screen
from autograder.grading.submission import Files
from autograder.study.standings import Standing, Study, home_run

if TYPE_CHECKING:
    from autograder.grading.at_home import HomeRun


def show_remedies(study: Study, screen: Screen, run: "HomeRun", results: list[TaskResult]) -> None:
    """Say what helps each of these results, and keep it for the task's hints."""
    work = run.session.submission
    assert isinstance(work, Files)
    for result in results:
        if result.to_try and not result.tried:
            screen.say()
            with screen.busy("Trying small changes to your model"):
                result = run.with_remedies(result)
            screen.say(f"{result.id}:", "bold")
            screen.say(result.remedies, indent=INDENT // 2, hang=2)
            with study.progress.changing():
                attempt = study.progress.attempts.get(result.id)
                if attempt and attempt.is_of(work):
                    study.progress.attempts[result.id] = replace(attempt, result=result)


def show_if_untried(study: Study, screen: Screen, standing: Standing) -> None:
    """Try the changes for a result that was graded where none are tried, as under pytest."""
    last = standing.result
    if not last or standing.is_stale or standing.in_notebook:
        return
    # A miss on all the data would have to be run again.
    if last.to_try and not last.tried and study.progress.attempts[last.id].tier == QUICK:
        from autograder.grading.session import Session
        from autograder.worker.host.launcher import make_launcher

        with make_launcher() as launcher, Session(study.read_work(), launcher) as session:
            show_remedies(study, screen, home_run(session, study.settings), [last])
