"""Mistakes that show in the output of any task. They are tried after a rule's own."""

from typing import Any

import numpy as np

from autograder.checks import values
from autograder.checks.common_mistakes import NO_RETURN
from autograder.checks.mistakes import Mistake, Sign
from autograder.checks.trial import NOTHING, Trial

PERCENT = Mistake("percent", "That is a percentage. Return a share from 0 to 1: drop the * 100.")
ROUNDED = Mistake(
    "rounded",
    "Your result is rounded. Return it without rounding, and round only when you print.",
)
WRONG_CONTAINER = Mistake(
    "wrong-container",
    "Your values are right, but they come in the wrong kind of container, or in the wrong shape. "
    "Return them in the same form as the expected result above.",
)


def _never_returns(trial: Trial) -> bool | None:
    answer = trial.answers[0]
    return None if answer.reply.fault else answer.returned_none


def _is_percent(trial: Trial) -> bool:
    return values.same(trial.got, 100 * np.asarray(trial.expected), 100 * trial.tolerance)


def _is_rounded(trial: Trial) -> bool:
    exact = np.asarray(trial.expected, dtype=float)
    return any(values.same(trial.got, exact.round(digits), 1e-9) for digits in range(1, 6))


def _is_repackaged(trial: Trial) -> bool | None:
    if not trial.failure or trial.expected is NOTHING or trial.answers[0].returned is NOTHING:
        return None
    if values.same(trial.got, trial.expected, trial.tolerance):
        return False  # The value was accepted, and something else is wrong.
    wanted, returned = trial.expected, trial.answers[0].returned
    if isinstance(wanted, dict) and isinstance(returned, dict):
        returned = [returned[key] for key in wanted] if returned.keys() == wanted.keys() else []
    forms = [wanted, list(wanted.items())] if isinstance(wanted, dict) else [wanted]
    found = tuple(_contents(returned))
    is_same = any(values.same(found, tuple(_contents(form)), trial.tolerance) for form in forms)
    return is_same if found or not is_same else None


def _contents(value: Any) -> list[Any]:
    if hasattr(value, "shape"):
        return np.ravel(value).tolist()
    if isinstance(value, dict | list | tuple):
        parts = value.values() if isinstance(value, dict) else value
        return [item for part in parts for item in _contents(part)]
    return [value]


GENERAL_SIGNS = [
    Sign(NO_RETURN, _never_returns, about_values=False),
    PERCENT.looks_like(_is_percent),
    Sign(WRONG_CONTAINER, _is_repackaged, about_values=False),
    ROUNDED.looks_like(_is_rounded),
]
