"""Trying a model on a student's own inputs, without the page."""

from collections.abc import Sequence
from typing import Any

from autograder.core.commands import Command
from autograder.course.model import Task
from autograder.course.settings import Settings
from autograder.explore import topics
from autograder.explore.answers import Answers, answers_for, diagnosed, plain_errors
from autograder.explore.batches import read_batch
from autograder.explore.explorer import warm_up
from autograder.explore.findings import fit_for_new_rows
from autograder.grading.session import Session


def try_inputs(
    task: Task, session: Session, settings: Settings, given: Sequence[Any], command: Command
) -> Answers:
    warm_up(session.launcher)
    subject = topics.subject_of(task, session.submission)
    # A mistyped input is refused before the wait for a fit.
    with plain_errors(task):
        example = command("try", task.module, *subject.example_words)
        batch = read_batch(subject, given, example)
    with diagnosed(task, session, settings):
        model = fit_for_new_rows(session.begin(task, settings), subject)
    return answers_for(model, batch)
