"""A model's answer for one row with its reasons, or for many. And what to say when it has none."""

import contextlib
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from autograder.checks import Failure
from autograder.core.errors import PackError, UserError
from autograder.course import syllabus
from autograder.course.model import Task
from autograder.course.settings import Settings
from autograder.diagnosis import causes
from autograder.explore.cards import Card, Reasons
from autograder.explore.inputs import Batch
from autograder.explore.model import Model, Opinions
from autograder.grading.session import Session

LONGEST_TITLE = 60


@dataclass(frozen=True)
class Reading:
    card: Card
    answer: str  # The name of a class, or an amount.
    sureness: str
    has_score: bool  # In place of a chance.
    reasons: Reasons | None
    is_amount: bool = False


@dataclass(frozen=True)
class Answers:
    """One input gets a reading. Several get a line each."""

    notes: list[str]
    name: str = ""  # Of the one input's file.
    reading: Reading | None = None
    lines: Sequence[tuple[str, str, str, str]] = ()  # A name, an answer, how sure, and a title.


def answers_for(model: Model, batch: Batch) -> Answers:
    subject = model.subject
    try:
        if len(batch.names) == 1:
            notes = [*batch.notes, *(f"Note that {text}." for text in batch.remarks.values())]
            return Answers(notes, batch.names[0], reading_of(model, batch.X, batch.card))
        with plain_errors(model.student.task):
            opinions = _ask_about_all(model.given("given these inputs"), batch)
    except UserError as error:
        raise type(error)("\n".join([str(error), *batch.notes])) from error.__cause__
    said, lines = list(map(subject.name_of, opinions.predicted)), []
    for row, (name, title) in enumerate(zip(batch.names, batch.titles, strict=True)):
        remark = f" ({batch.remarks[row]})" if row in batch.remarks else ""
        lines.append((name, said[row], opinions.sureness(row), title[:LONGEST_TITLE] + remark))
    total = f"Your model answered for {len(said):,} {subject.about.unit}"
    if not subject.about.is_regression:
        total += ": " + ", ".join(f"{n:,} “{name}”" for name, n in Counter(said).most_common())
    return Answers([*batch.notes, f"{total}. To see its reasons, try one alone."], lines=lines)


def _ask_about_all(model: Model, batch: Batch) -> Opinions:
    """If that raises an error, halve the rows until the first that causes it is found."""
    try:
        return model.ask(batch.X)
    except Failure as failure:
        if failure.ends_task or failure.status != "error":
            raise
        error = in_words(failure)
    rows, good, bad = getattr(batch.X, "iloc", batch.X), 0, len(batch.names)
    while bad - good > 1:
        middle = (good + bad) // 2
        try:
            model.ask(rows[:middle])
            good = middle
        except Failure as failure:
            bad, error = middle, in_words(failure)
    remark = f", where {batch.remarks[good]}" if good in batch.remarks else ""
    raise UserError(f"Your model stops at {batch.names[good]}{remark}. {error}")


def reading_of(model: Model, row: Any, card: Card) -> Reading:
    subject = model.subject
    with plain_errors(model.student.task):
        opinions = model.given("given this input").ask(row)
        try:
            reasons = subject.reasons(model.given("given a changed copy of it"), row)
        except Failure as failure:
            reasons = Reasons("No reasons could be measured", in_words(failure))
    answer, sureness = subject.name_of(opinions.predicted[0]), opinions.sureness(0)
    if opinions.are_chances and len(subject.classes) == 2 and opinions.scores is not None:
        is_below_half = opinions.scores[0, opinions.predicted[0]] < 0.5
        sureness += ", which is enough for its threshold" * bool(is_below_half)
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
