"""`@task` and `@model`. They only note their arguments, and leave the function as it is."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, TypeVar

from autograder.checks.solved.solution import DECLARATION

F = TypeVar("F", bound=Callable[..., Any])


@dataclass(frozen=True)
class FunctionTask:
    points: float
    inputs: Any
    hidden: Sequence[Any]
    compare: Callable[..., Any] | None
    mistakes: Mapping[str, Callable[..., Any]]
    hints: Sequence[str]
    seconds: float


@dataclass(frozen=True)
class ModelTask:
    points: float
    data: str
    label: str
    figure: str | None
    target: float | None
    positive: Any
    hints: Sequence[str]
    seconds: float


def task(
    *,
    points: float = 1,
    inputs: Any = None,
    hidden: Sequence[Any] = (),
    compare: Callable[..., Any] | None = None,
    mistakes: Mapping[str, Callable[..., Any]] | None = None,
    hints: Sequence[str] = (),
    seconds: float = 10,
) -> Callable[[F], F]:
    """The student's function must return what this one does.

    `inputs` is a function of a NumPy random generator, a Hypothesis strategy, or a list of calls.
    `hidden` is a list of calls that only marking makes. `compare(got, expected)` says whether an
    answer is right, where several are. `mistakes` maps advice to a function with that mistake.
    """
    declared = FunctionTask(points, inputs, hidden, compare, mistakes or {}, hints, seconds)
    return _noting(declared)


def model(
    *,
    data: str,
    label: str,
    points: float = 1,
    figure: str | None = None,
    target: float | None = None,
    positive: Any = None,
    hints: Sequence[str] = (),
    seconds: float = 60,
) -> Callable[[F], F]:
    """The student's function must return an unfitted model that does about as well as this one's.

    `data` is a CSV file beside the exercise, and `label` the column to predict.
    """
    return _noting(ModelTask(points, data, label, figure, target, positive, hints, seconds))


def _noting(declared: FunctionTask | ModelTask) -> Callable[[F], F]:
    def note(function: F) -> F:
        setattr(function, DECLARATION, declared)
        return function

    return note
