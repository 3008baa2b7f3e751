"""A model's answer for one row, with its reasons. And what to say when it has no answer."""

import contextlib
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from autograder.checks import Failure
from autograder.core.errors import PackError, UserError
from autograder.course import syllabus
from autograder.course.model import Task
from autograder.course.settings import Settings
from autograder.diagnosis import causes
from autograder.explore.cards import Card, Reasons
from autograder.explore.model import Model
from autograder.grading.session import Session


@dataclass(frozen=True)
class Reading:
    card: Card
    answer: str  # The name of a class, or an amount.
    sureness: str
    has_score: bool  # In place of a chance.
    reasons: Reasons | None
    is_amount: bool = False


def reading_of(model: Model, row: Any, card: Card) -> Reading:
    subject = model.subject
    with plain_errors(model.student.task):
        opinions = model.given("given this input").ask(row)
        try:
            reasons = subject.reasons(model.given("given a changed copy of it"), row)
        except Failure as failure:
            reasons = Reasons("No reasons could be measured", in_words(failure))
    answer, sureness = subject.name_of(opinions.predicted[0]), opinions.sureness(0)
    has_score = bool(sureness) and not opinions.are_chances
    return Reading(card, answer, sureness, has_score, reasons, subject.about.is_regression)


@contextlib.contextmanager
def plain_errors(task: Task) -> Iterator[None]:
    """Word whatever goes wrong, in the student's code or the pack's, for the student."""
    try:
        yield
    except Failure as failure:
        raise UserError(in_words(failure)) from None
    except UserError:
        raise
    except Exception as error:
        fault = syllabus.describe_fault(error, syllabus.modules()[task.module].pack)
        raise PackError(f"This is not your fault: the course's own code broke. {fault}") from error


@contextlib.contextmanager
def diagnosed(task: Task, session: Session, settings: Settings) -> Iterator[None]:
    """If the model cannot be fitted or used, ask the grader, which knows best why."""
    with plain_errors(task):
        try:
            yield
        except Failure as failure:
            from autograder.grading.pipeline import Pipeline

            if failure.status in ("todo", "timeout"):
                said = in_words(failure) or f"{task.name} is not started."
            else:
                result = Pipeline(session, settings, shrink=False).on_small_data(task)
                said = in_words(failure) if result.passed else result.message
            raise UserError(f"There is no model to look into yet. {said}") from None


def in_words(failure: Failure) -> str:
    failure = causes.worded(failure)
    place = f"{failure.location}: " if failure.location and failure.finding else ""
    advice = failure.mistake.advice if failure.mistake else ""
    return f"{place}{failure.finding} {advice}".strip()
