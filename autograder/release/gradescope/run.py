"""Grade one submission in Gradescope's folders. The bundle's `run_autograder` starts this.

The results file is complete after each task, so whatever ends the run, the marks earned by then
stand. Until there is one there is no file, which Gradescope reports as its autograder's failure.
"""

import os
import signal
import sys
from dataclasses import replace
from pathlib import Path
from typing import NoReturn

from autograder.classroom.intake.answers import Work, find_answers
from autograder.core.errors import UserError
from autograder.core.result import Report, Status, TaskResult
from autograder.core.storage import write_atomically
from autograder.course.settings import Settings, read_course
from autograder.course.syllabus import Task
from autograder.grading.session import Session
from autograder.grading.verdict import grade
from autograder.release.gradescope.folders import close_to_others
from autograder.release.gradescope.results import results_json
from autograder.worker.host.launcher import Launcher, make_launcher
from autograder.worker.host.other_user import OtherUserLauncher

CUT_SHORT = "Not graded: the grader stopped before it finished this task. Tell your instructor."
OUT_OF_TIME = (
    "Not graded: the time for the whole submission ran out. If one of your answers is slow or "
    "never ends, mend that one first."
)
NOT_ROOT = "This run was not started as root, so the submitted code had the grader's own rights."


class BudgetSpent(BaseException):
    """Not an Exception, which grading would take for a fault of the grader."""


class Sheet:
    """The results so far, kept on disk."""

    def __init__(self, path: Path, settings: Settings) -> None:
        self.path, self.settings = path, settings
        self.results: dict[str, TaskResult] = {}
        self.remarks: list[str] = []

    def without_running(self, task: Task, status: Status, finding: str) -> TaskResult:
        return TaskResult(task.id, status, 0.0, self.settings.points_for(task), finding=finding)

    def save(self, why_not_graded: str = CUT_SHORT) -> None:
        results = [
            self.results.get(task.id) or self.without_running(task, "grader-error", why_not_graded)
            for task in self.settings.tasks
        ]
        write_atomically(self.path, results_json(Report(self.settings.tier, results), self.remarks))


def run(root: Path, seconds: int) -> None:
    settings = replace(read_course(root / "source" / "course.toml"), marking=True)
    sheet = Sheet(root / "results" / "results.json", settings)
    signal.signal(signal.SIGALRM, _stop)
    try:
        with _launcher(root, sheet) as launcher:
            signal.alarm(seconds)
            answers = find_answers(root / "submission", settings.modules, settings.task_ids)
            # The long runs come last, so that they cannot cost the other modules their turn.
            slow = {task.module for task in settings.tasks if settings.uses_all_data(task)}
            for module in sorted(answers, key=lambda module: module in slow):
                _grade_module(module, answers[module], launcher, sheet)
            signal.alarm(0)
    except BudgetSpent:
        sheet.save(OUT_OF_TIME)
    else:
        sheet.save()


def _launcher(root: Path, sheet: Sheet) -> Launcher:
    if os.getuid() != 0:
        sheet.remarks.append(NOT_ROOT)
        return make_launcher()
    close_to_others(root)
    return OtherUserLauncher(threads=1)


def _stop(*_: object) -> NoReturn:
    raise BudgetSpent


def _grade_module(module: str, answer: Work, launcher: Launcher, sheet: Sheet) -> None:
    settings = sheet.settings
    tasks = [task for task in settings.tasks if task.module == module]
    if answer.submission is None:
        sheet.remarks.append(f"{module}: {answer.problem} {answer.remark}".strip())
        status: Status = "todo" if answer.state == "missing" else "grader-error"
        for task in tasks:
            sheet.results[task.id] = sheet.without_running(task, status, answer.problem)
        return
    sheet.remarks.append(f"{module}: graded from {answer.file}. {answer.remark}".strip())
    with Session(answer.submission, launcher) as session:
        for task in tasks:
            result = grade(task, session, settings)
            sheet.results[task.id] = settings.policy.marked(result)
            sheet.save()


if __name__ == "__main__":
    try:
        run(Path(sys.argv[1]), int(sys.argv[2]))
    except UserError as error:
        sys.exit(str(error))
