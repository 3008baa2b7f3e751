"""Choosing the failure to show: the smallest one that brings the mistake out."""

from collections.abc import Callable

import numpy as np

from autograder.checks import Sign, Student, Trial, drawn_inputs, show
from autograder.checks.rule import Rule
from autograder.diagnosis import causes
from autograder.diagnosis.editing.suggestions import without_false_ones
from autograder.diagnosis.fitting_signs import sign_of
from autograder.diagnosis.general_signs import GENERAL_SIGNS

# Counted in calls, not seconds, so that a message is the same on every machine.
MAX_SHRINKING_CALLS = 80


def clearest_first(
    trials: list[Trial], rule: Rule, code: Callable[[], Student], shrink_on: int | None
) -> tuple[Sign | None, list[Trial]]:
    """Return the sign that fits the trials, and those that failed.

    With a seed in `shrink_on`, a smaller example is searched for among its inputs.
    """
    checked = without_false_ones(trials, rule, code)

    def worded(trial: Trial) -> Trial:
        return causes.worded_trial(checked(trial))

    trials = list(map(worded, trials))
    sign = sign_of(trials, [*rule.mistakes, *GENERAL_SIGNS])
    examples = [trial for trial in trials if _is_example(trial, sign)]
    if shrink_on is not None:
        examples += _shrunk_examples(rule, code(), shrink_on, sign, worded)
    # Of equally short examples, the last is the most shrunk.
    best = min(reversed(examples), key=lambda t: (_shows_another_mistake(t, sign), _size(t)))
    return sign, [best, *sorted((t for t in trials if t.failure and t is not best), key=_size)]


def _is_example(trial: Trial, sign: Sign | None) -> bool:
    return trial.failure is not None and (sign is None or bool(sign.opinion(trial)))


def _shows_another_mistake(trial: Trial, sign: Sign | None) -> bool:
    """The example should show the fault that the advice is about."""
    return bool(sign and trial.failure and trial.failure.mistake not in (None, sign.mistake))


def _shrunk_examples(
    rule: Rule, student: Student, seed: int, sign: Sign | None, worded: Callable[[Trial], Trial]
) -> list[Trial]:
    examples: list[Trial] = []
    calls = 0

    def still_fails(inputs: drawn_inputs.Inputs) -> bool:
        nonlocal calls
        calls += 1
        trial = worded(rule.attempt(student, inputs))
        if calls > MAX_SHRINKING_CALLS or (trial.failure and trial.failure.ends_task):
            raise drawn_inputs.SmallEnough
        if found := _is_example(trial, sign):
            examples.append(trial)
        return found

    drawn_inputs.search(rule, seed, still_fails)
    return examples


def _size(trial: Trial) -> int:
    # Each argument counts too, so that an optional one is shown only where it matters.
    return sum(5 + _count(value) for value in trial.inputs.values())


def _count(value: object) -> int:
    if isinstance(value, list | tuple):
        return sum(map(_count, value))
    if isinstance(value, int):
        return abs(value)
    return 10 * value.size if isinstance(value, np.ndarray) else len(show(value))
