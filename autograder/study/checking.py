"""`autograder check`: every task on the fixtures, then the proofs, then one report."""

import contextlib
from dataclasses import replace

from autograder.core.result import Report, TaskResult
from autograder.course.settings import Settings
from autograder.course.syllabus import Task
from autograder.feedback.terminal import Screen, WaitReporter, before_remedies
from autograder.feedback.traces import show_trace
from autograder.grading.session import Session
from autograder.study.graded_models import show_comparisons
from autograder.study.model_advice import show_remedies
from autograder.study.next_step import next_step
from autograder.study.standings import Study
from autograder.worker.host.launcher import Launcher, make_launcher


def check_once(study: Study, screen: Screen, launcher: Launcher, settings: Settings) -> bool:
    """Grade and show. Say whether every task that counts has earned its points."""
    tasks = study.shown_with(settings)
    with Session(study.read_work(), launcher, WaitReporter(screen)) as session:
        report = Report(settings.tier, graded_and_proved(study, screen, session, settings, tasks))
        shown = replace(report, tasks=list(map(before_remedies, report.tasks)))
        screen.report(shown, uncounted={task.module for task in tasks} - set(settings.modules))
        show_comparisons(study, screen, session, settings, report.tasks)
        screen.say(next_step(study), "cyan", hang=2)
        show_remedies(study, screen, session, settings, report.tasks)
    counted = {task.id for task in settings.tasks}
    return all(r.passed and not r.provisional for r in report.tasks if r.id in counted)


def graded_and_proved(
    study: Study, screen: Screen, session: Session, settings: Settings, tasks: list[Task]
) -> list[TaskResult]:
    """Proofs come last, so that Ctrl-C during one loses nothing else."""
    with screen.busy("Grading"):
        results = list(study.grade(session, settings, tasks))
    with contextlib.suppress(KeyboardInterrupt):
        for place, result in enumerate(results):
            if result.provisional:
                screen.proving(result.id, "Ctrl-C stops only the proof.")
                results[place] = study.prove(result, session, settings)
    return results


def trace_once(study: Study, screen: Screen, task: Task) -> None:
    """Show the trace of the task's verdict. Grade it first, unless that verdict still holds."""
    known = (s.result for s in study.standings() if s.task.id == task.id and not s.is_stale)
    result = next(known, None)
    if not (result and (result.passed or result.trace)):
        work = study.read_work()
        with (
            screen.busy("Grading"),
            make_launcher() as launcher,
            Session(work, launcher) as session,
        ):
            (result,) = study.grade(session, study.settings, [task])
    show_trace(screen, result)
