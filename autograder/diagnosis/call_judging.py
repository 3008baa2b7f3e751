"""Judging one recorded call of a task by that task's own rules. No solution is needed."""

import functools
import inspect
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np

from autograder.checks import Student, Trial
from autograder.checks.mistakes import MODEL_ERRORS
from autograder.checks.rule import Rule
from autograder.course.settings import PUBLIC_SEED
from autograder.diagnosis.steps.replay import TaskCall, ends_alike
from autograder.worker.inside.snapshot import snapshot


@dataclass(frozen=True)
class Judgement:
    call: TaskCall
    rule: Rule
    trial: Trial  # It has a failure if the call was wrong.


def judge(call: TaskCall, rules: list[Rule], student: Student) -> Judgement | None:
    """Return None if no rule can say whether this call was right."""
    found = None
    for rule in rules if call.arguments else ():
        if rule.full or (inputs := _inputs_for(rule, call.arguments or {})) is None:
            continue
        try:
            trial = rule.attempt(student, inputs)
        except MODEL_ERRORS:
            continue  # The rule's oracle was not made for these arguments.
        if _is_the_same_call(trial, call) and not student.saw_private:
            found = Judgement(call, rule, trial)
        if (found and found.trial.failure) or not student.worker.running:
            break
    return found


def _inputs_for(rule: Rule, arguments: dict[str, Any]) -> dict[str, Any] | None:
    """Return inputs on which the rule would make a call with these arguments."""
    for case in rule.edge_cases:
        if case.keys() > arguments.keys() and _holds(case, arguments):
            return case
    required, shared = _kinds_of_inputs(rule)
    if not required <= arguments.keys() <= shared.keys():
        return None
    # A rule speaks only of inputs like its own. It cannot blame a task for a list of words.
    is_alike = all(shared[name] <= set(_traits(value)) for name, value in arguments.items())
    return arguments if is_alike else None


@functools.cache
def _kinds_of_inputs(rule: Rule) -> tuple[set[str], dict[str, set[Any]]]:
    """Return the names that the rule needs, and for each name the traits of all its inputs."""
    from autograder.checks import drawn_inputs

    _, *parameters = inspect.signature(rule.check).parameters.values()
    defaults = {p.name: p.default for p in parameters if p.default is not p.empty}
    cases = drawn_inputs.cases(rule, PUBLIC_SEED)
    shared: dict[str, set[Any]] = {}
    for case in cases:
        for name, value in (defaults | case).items():
            traits = set(_traits(value))
            shared[name] = shared.get(name, traits) & traits
    return set(cases[0]).intersection(*cases), shared


def _traits(value: Any) -> Iterator[Any]:
    if isinstance(value, np.ndarray):
        yield from [("dimensions", value.ndim), *enumerate(value.shape)]
        yield from _traits_of_values(value)
    elif isinstance(value, list | tuple):
        yield "sequence"
        if value:
            yield from (
                ("each", trait) for trait in set.intersection(*map(set, map(_traits, value)))
            )
    elif isinstance(value, int | float | str):
        yield from ["single", type(value), *_traits_of_values(np.asarray(value))]
    else:
        yield "model" if hasattr(value, "fit") else type(value)


def _traits_of_values(values: np.ndarray) -> list[str]:
    traits = {"filled": values.size > 0, "varied": (values != values.flat[:1]).any()}
    if values.dtype.kind in "biuf":
        traits |= {
            "numbers": True,
            "finite": np.isfinite(values).all(),
            "whole": (values == np.floor(values.astype(float))).all(),
            "not negative": (values >= 0).all(),
            "0 or 1": np.isin(values, [0, 1]).all(),
        }
    return [trait for trait, holds in traits.items() if holds]


def _is_the_same_call(trial: Trial, call: TaskCall) -> bool:
    """A rule may change its inputs before the call, and code may behave otherwise a second time."""
    answer = trial.failure.answer if trial.failure else next(iter(trial.answers), None)
    if answer is None or not _holds(answer.arguments, call.arguments or {}):
        return False
    if trial.failure and trial.failure.status == "timeout":
        return bool(call.raised)
    return ends_alike(answer, call.returned, call.raised)


def _holds(inputs: dict[str, Any], arguments: dict[str, Any]) -> bool:
    return all(
        name in inputs and snapshot(inputs[name]) == snapshot(value)
        for name, value in arguments.items()
    )
