"""`autograder check`: every task on the small data, then the proofs, then one report."""

import contextlib
from dataclasses import replace

from autograder.core.result import Report, TaskResult
from autograder.course.settings import Settings
from autograder.course.syllabus import Task
from autograder.feedback.terminal import Screen, WaitReporter, before_remedies
from autograder.feedback.traces import show_trace
from autograder.grading.at_home import HomeRun
from autograder.grading.session import Session
from autograder.study.graded_models import show_comparisons
from autograder.study.next_step import next_step
from autograder.study.remedies import show_remedies
from autograder.study.standings import Study, home_run
from autograder.worker.host.launcher import Launcher, make_launcher


def check_once(
    study: Study, screen: Screen, launcher: Launcher, settings: Settings, anew: bool = False
) -> bool:
    """Grade and show. Say whether every task that counts has earned its points."""
    tasks = study.shown_with(settings)
    with Session(study.read_work(), launcher, WaitReporter(screen)) as session:
        run = home_run(session, settings, anew)
        report = Report(settings.tier, graded_and_proved(study, screen, run, tasks))
        shown = replace(report, tasks=list(map(before_remedies, report.tasks)))
        screen.report(shown, uncounted={task.module for task in tasks} - set(settings.modules))
        show_comparisons(study, screen, session, settings, report.tasks)
        screen.say(next_step(study), "cyan", hang=2)
        show_remedies(study, screen, run, report.tasks)
    counted = {task.id for task in settings.tasks}
    return all(r.passed and not r.provisional for r in report.tasks if r.id in counted)


def graded_and_proved(
    study: Study, screen: Screen, run: HomeRun, tasks: list[Task]
) -> list[TaskResult]:
    with screen.busy("Grading"):
        results = {result.id: result for result in study.recorded(run, run.on_small_data(tasks))}
    proofs = run.proofs(list(results.values()), screen.proving)
    with contextlib.suppress(KeyboardInterrupt):
        for result in study.recorded(run, proofs):
            results[result.id] = result
    return list(results.values())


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
            run = home_run(session, study.settings)
            (result,) = study.recorded(run, run.on_small_data([task]))
    show_trace(screen, result)
