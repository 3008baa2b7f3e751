"""After the verdicts are on screen: trying changes on a model that missed its target."""

from dataclasses import replace
from typing import TYPE_CHECKING

from autograder.core.result import TaskResult
from autograder.course.model import FULL, QUICK
from autograder.course.settings import Settings
from autograder.feedback.terminal import INDENT, Screen
from autograder.grading.submission import Files
from autograder.study.standings import Standing, Study, proof_of

if TYPE_CHECKING:
    from autograder.grading.session import Session


def show_remedies(
    study: Study, screen: Screen, session: "Session", settings: Settings, results: list[TaskResult]
) -> None:
    """Say what helps each of these results, and keep it for the task's hints."""
    from autograder.grading.remedies import with_remedies

    assert isinstance(session.submission, Files)
    tasks = {task.id: task for task in study.tasks}
    for result in results:
        if result.to_try and not result.tried:
            screen.say()
            with screen.busy("Trying small changes to your model"):
                result = with_remedies(result, tasks[result.id], session, settings)
            screen.say(f"{result.id}:", "bold")
            screen.say(result.remedies, indent=INDENT // 2, hang=2)
            _keep(study, result, session.submission, settings)


def show_if_untried(study: Study, screen: Screen, standing: Standing) -> None:
    """Try the changes for a result that was graded where none are tried, as under pytest."""
    last = standing.result
    if not last or standing.is_stale or standing.in_notebook:
        return
    # A miss on all the data would have to be run again.
    if last.to_try and not last.tried and study.progress.attempts[last.id].tier == QUICK:
        from autograder.grading.session import Session
        from autograder.grading.verdict import grade_on_fixtures
        from autograder.worker.host.launcher import make_launcher

        settings = study.settings
        with make_launcher() as launcher, Session(study.read_work(), launcher) as session:
            with screen.busy("Looking at your model"):
                result = grade_on_fixtures(standing.task, session, settings)
            show_remedies(study, screen, session, settings, [result])


def _keep(study: Study, result: TaskResult, work: Files, settings: Settings) -> None:
    with study.progress.changing():
        attempt = study.progress.attempts.get(result.id)
        if attempt and attempt.is_of(work):
            study.progress.attempts[result.id] = replace(attempt, result=result)
            if attempt.tier == FULL:
                proof_of(result.id, work, settings).keep(result)
