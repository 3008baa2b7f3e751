"""Why a model raised: which step, what reached it, and from which column.

The traceback still holds each step and its input, so nothing has to be fitted again.
"""

import contextlib
import traceback
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np

from autograder.core.wording import counted
from autograder.diagnosis.causes.cause import Cause, Seen
from autograder.worker.inside import model_parts
from autograder.worker.inside.model_parts import is_a, name_of

IN_A_STEP = Cause("step", "{error} That happened in your {step}, which was given {given}.")


@dataclass
class RunningStep:
    """A step that was running, with what it had been given."""

    step: Any
    X: Any
    y: Any


@dataclass
class Crash:
    error: BaseException
    text: str
    model: Any
    raw: Any  # What the whole model was given.
    step: Any
    X: Any  # What reached the step that raised.
    y: Any

    def columns_where(self, test: Callable[[np.ndarray], Any]) -> list[str]:
        """Name the columns that reached the step and pass the test, as far as they have names."""
        found = [pair for pair in model_parts.columns_of(self.X).items() if test(pair[1])]
        names = [
            name if isinstance(name, str) else model_parts.origin_of(column, self.raw)
            for name, column in found[:20]
        ]
        return list(dict.fromkeys(filter(None, names)))


Recogniser = Callable[[Crash], Seen | None]
RECOGNISERS: list[Recogniser] = []


def recogniser(function: Recogniser) -> Recogniser:
    RECOGNISERS.append(function)
    return function


def cause_of(error: BaseException) -> Seen | None:
    entries = _entries(error)
    if not entries:
        return None
    if is_a(entries[-1].step, "BaseSearchCV") and (hidden := _hidden_by_search(entries[-1])):
        error, entries = hidden, entries + _entries(hidden)
    # A library's model may use others inside, which the student has never heard of.
    chosen = [
        inner
        for outer, inner in zip([None, *entries], entries, strict=False)
        if not outer or model_parts.is_container(outer.step) or runs_own_code(outer.step)
    ]
    first, last = entries[0], chosen[-1]
    text = f"{error}\n{error.__cause__ or ''}"
    crash = Crash(error, text, first.step, first.X, last.step, last.X, last.y)
    for recognise in RECOGNISERS:
        # Each looks for its own kind of input, and may trip over another kind.
        with contextlib.suppress(AttributeError, LookupError, TypeError, ValueError):
            if found := recognise(crash):
                return found[0], {"step": name_of(last.step)} | found[1]
    if model_parts.is_container(last.step) or last.X is None:
        return None
    return IN_A_STEP, {"step": name_of(last.step), "given": described(last.X)}


def _entries(error: BaseException) -> list[RunningStep]:
    entries: list[RunningStep] = []
    frames = [frame for frame, _ in traceback.walk_tb(error.__traceback__)]
    if error.__cause__:
        frames += [frame for frame, _ in traceback.walk_tb(error.__cause__.__traceback__)]
    for frame in frames:
        known, parameters = frame.f_locals, frame.f_code.co_varnames[: frame.f_code.co_argcount]
        if parameters[:1] not in (("self",), ("transformer",), ("estimator",)):
            continue
        step = known.get(parameters[0])
        given = [*map(known.get, parameters[1:3]), *known.get("args", ()), None, None]
        if type(step).__module__.startswith(("autograder.", "sklearn.utils")):
            continue
        if hasattr(type(step), "fit") and not any(step is entry.step for entry in entries):
            is_data = hasattr(given[0], "shape") or isinstance(given[0], list | tuple)
            entries.append(RunningStep(step, given[0] if is_data else None, given[1]))
    return entries


def _hidden_by_search(search: RunningStep) -> BaseException | None:
    """A search reports only that its fits failed. One plain fit shows why."""
    from sklearn.base import clone

    try:
        clone(search.step.estimator).fit(search.X, search.y)
    except Exception as error:
        return error
    return None


def runs_own_code(step: Any) -> bool:
    return model_parts.is_own(step) or is_a(step, "FunctionTransformer")


def described(X: Any) -> str:
    if len(getattr(X, "shape", ())) == 2:
        rows, columns = X.shape
        kind = "DataFrame" if hasattr(X, "columns") else "array"
        kind = "sparse matrix" if hasattr(X, "toarray") else kind
        size = f"{counted(rows, 'row')} and {counted(columns, 'column')}"
        return f"{'an' if kind == 'array' else 'a'} {kind} with {size}"
    if hasattr(X, "__len__") and len(X):
        return f"a list of {counted(len(X), name_of(next(iter(X))) + ' object')}"
    return f"an object of type {name_of(X)}"
