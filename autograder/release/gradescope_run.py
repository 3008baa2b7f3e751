"""Grade one submission in Gradescope's folders. The bundle's `run_autograder` starts this.

The results file is complete before the first task and after each one, so whatever ends the
run, the marks earned by then stand.
"""

import signal
import sys
from dataclasses import replace
from pathlib import Path
from typing import NoReturn

from autograder.classroom.answers import Work, find_answers
from autograder.core.result import Report, Status, TaskResult
from autograder.core.storage import write_atomically
from autograder.course.settings import Settings, read_course
from autograder.grading.session import Session
from autograder.grading.verdict import grade
from autograder.release.gradescope_results import results_json
from autograder.worker.launcher import Launcher, make_launcher

CUT_SHORT = "Not graded: the grader stopped before it finished this task. Tell your instructor."
OUT_OF_TIME = (
    "Not graded: the time for the whole submission ran out. Mend the slow or endless tasks, "
    "and submit again."
)


class BudgetSpent(BaseException):
    """Not an Exception, which grading would take for a fault of the grader."""


class Sheet:
    """The results so far, kept on disk."""

    def __init__(self, path: Path, settings: Settings) -> None:
        self.path, self.settings = path, settings
        self.results: dict[str, TaskResult] = {}
        self.remarks: list[str] = []

    def save(self, status: Status = "grader-error", why_not_graded: str = CUT_SHORT) -> None:
        results = [
            self.results.get(task.id)
            or TaskResult(task.id, status, 0.0, self.settings.points_for(task), "", why_not_graded)
            for task in self.settings.tasks
        ]
        write_atomically(self.path, results_json(Report(self.settings.tier, results), self.remarks))


def run(root: Path, seconds: int) -> None:
    settings = replace(read_course(root / "source" / "course.toml"), marking=True)
    sheet = Sheet(root / "results" / "results.json", settings)
    sheet.save()
    signal.signal(signal.SIGALRM, _stop)
    try:
        with make_launcher() as launcher:
            signal.alarm(seconds)
            answers = find_answers(root / "submission", settings.modules, settings.task_ids)
            for module, answer in answers.items():
                _grade_module(module, answer, launcher, sheet)
            signal.alarm(0)
    except BudgetSpent:
        sheet.save("timeout", OUT_OF_TIME)
    else:
        sheet.save()


def _stop(*_: object) -> NoReturn:
    raise BudgetSpent


def _grade_module(module: str, answer: Work, launcher: Launcher, sheet: Sheet) -> None:
    settings = sheet.settings
    tasks = [task for task in settings.tasks if task.module == module]
    if answer.submission is None:
        sheet.remarks.append(f"{module}: {answer.problem}")
        status: Status = "todo" if answer.state == "missing" else "error"
        for task in tasks:
            points = settings.points_for(task)
            sheet.results[task.id] = TaskResult(task.id, status, 0.0, points, "", answer.problem)
        return
    sheet.remarks.append(f"{module}: graded from {answer.file}. {answer.remark}".strip())
    with Session(answer.submission, launcher) as session:
        for task in tasks:
            result = grade(task, session, settings)
            sheet.results[task.id] = settings.policy.marked(result)
            sheet.save()


if __name__ == "__main__":
    run(Path(sys.argv[1]), int(sys.argv[2]))
