"""A model's missed target, as the rule measured it."""

from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np

from autograder.checks import Answer, Failure
from autograder.checks.targets import Miss
from autograder.diagnosis.explanation import Inquiry


class MissedTarget(NamedTuple):
    answer: Answer
    X: Any  # What the model was fitted on.
    y: np.ndarray
    worst: Miss
    rows: int  # How many it was tested on.


def missed_target(inquiry: Inquiry) -> MissedTarget | None:
    answer = inquiry.failure.answer
    if not isinstance(answer, Answer) or inquiry.failure.status != "failed":
        return None
    is_built = inquiry.model or getattr(answer.probe, "__name__", "") == "fit_then"
    if not (is_built and answer.trial.misses and {"X", "y"} <= answer.arguments.keys()):
        return None
    worst = max(answer.trial.misses, key=lambda miss: miss.gap)
    X, y = answer.arguments["X"], np.asarray(answer.arguments["y"])
    return MissedTarget(answer, X, y, worst, _rows_tested(answer))


def with_distance(inquiry: Inquiry) -> Failure:
    """Return the failure, which says by how much the target is missed if it is a miss."""
    failure = inquiry.failure
    if not (missed := missed_target(inquiry)):
        return failure
    distance = " ".join(missed.worst.distance(missed.rows, missed.y))
    return replace(failure, finding=f"{failure.finding}\n{distance}")


def _rows_tested(answer: Answer) -> int:
    """Count the rows behind a figure. Folds are calls that are described alike."""
    if labels := answer.trial.misses[0].background.labels:
        return len(labels[0])
    alike = [call.arguments for call in answer.trial.answers if call.doing == answer.doing]
    return sum(len(given.get("batches", [given.get("X_test", ())])[0]) for given in alike)
