"""The judge stage: whether one task's code keeps its rules, with the evidence.

It sees no policy and no diagnosis, and runs no other task.
"""

from dataclasses import dataclass, field
from typing import Any

from autograder.checks import Failure, Student
from autograder.checks.rule import Rule
from autograder.core.result import Status
from autograder.course.model import Task
from autograder.course.settings import Settings
from autograder.grading import shared_fits
from autograder.grading.cache import Cache
from autograder.grading.rule_runner import Breach, first_breach, rules_of
from autograder.grading.session import Session
from autograder.worker.host.client import OutOfStepError


@dataclass(frozen=True)
class Question:
    """What is to be judged."""

    task: Task
    settings: Settings
    on_all_data: bool = False  # Whether to try the task's full rules, in place of its others.
    model: dict[str, Any] | None = None  # What the small data has shown of the task's model.

    @property
    def points(self) -> float:
        return self.settings.points_for(self.task)


@dataclass(frozen=True)
class Ruling:
    question: Question
    student: Student | None = None  # None if the task could not be called.
    rules: list[Rule] = field(default_factory=list)
    breach: Breach | None = None
    not_loaded: Failure | None = None
    error: Exception | None = None  # The grader's or the machine's, and so no verdict.

    @property
    def status(self) -> Status:
        if self.error:
            return "grader-error"
        failure = self.not_loaded or self.breach
        return failure.status if failure else "passed"

    @property
    def is_doubtful(self) -> bool:
        """Whether a fresh worker might rule otherwise.

        A machine's failure is often over a moment later. And where tasks share a process, an
        earlier one may have left a trace, which would most likely show as an error.
        """
        follows_another = bool(self.student and self.student.follows_another)
        return bool(self.error) or (self.status == "error" and follows_another)


def judge(question: Question, session: Session, cache: Cache | None) -> Ruling:
    """Whatever the student's code, the grader or the machine does, a ruling comes back."""
    task, settings, on_all_data = question.task, question.settings, question.on_all_data
    student = None
    try:
        try:
            student = shared_fits.begin(session, task, settings, on_all_data, cache)
        except Failure as failure:
            return Ruling(question, not_loaded=failure)
        student.model = question.model
        rules = [rule for rule in rules_of(task) if rule.full == on_all_data]
        return Ruling(question, student, rules, first_breach(rules, student, settings.seed))
    except OutOfStepError:
        return judge(question, session, cache)
    except Exception as error:
        return Ruling(question, student, error=error)
