"""Declaring one rule of one task."""

import functools
import inspect
import pickle
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, TypeVar

from autograder.checks.answer import Answer
from autograder.checks.mistakes import Sign
from autograder.checks.student import Student
from autograder.checks.trial import Failure, Trial

if TYPE_CHECKING:
    from hypothesis.strategies import SearchStrategy

    # A strategy, or a function from a seed to that seed's inputs.
    InputSource = SearchStrategy[dict[str, Any]] | Callable[[int], list[dict[str, Any]]]

T = TypeVar("T")


@dataclass(frozen=True, eq=False)
class Rule:
    task_name: str
    check: Callable[..., None]
    inputs: "InputSource | None"
    edge_cases: Sequence[dict[str, Any]]
    mistakes: Sequence[Sign]
    draws: int
    full: bool
    real_size: tuple[int, Callable[[int], dict[str, Any]]] | None = None
    may_change: Collection[str] = ()

    @property
    def text(self) -> str:
        """The rule as the student is told it: the first paragraph of the check's docstring."""
        return " ".join((inspect.getdoc(self.check) or "").split("\n\n")[0].split())

    def attempt(self, student: Student, inputs: dict[str, Any]) -> Trial:
        """Run the check on one input."""
        student.trial = trial = Trial(inputs)
        try:
            self.check(student, **inputs)
            for answer in trial.answers:
                assert isinstance(answer, Answer)
                answer.check_side_effects(self.may_change)
        except Failure as failure:
            trial.failure = failure
        return trial


def rule(
    task_name: str,
    *,
    inputs: "InputSource | None" = None,
    edge_cases: Sequence[dict[str, Any]] = (),
    mistakes: Sequence[Sign] = (),
    draws: int = 20,
    full: bool = False,
    real_size: tuple[int, Callable[[int], dict[str, Any]]] | None = None,
    may_change: Collection[str] = (),
) -> Callable[[Callable[..., None]], Rule]:
    """Declare `check(student, **inputs)` as a rule of a task.

    It runs on every edge case, whatever the seed, and on `draws` inputs from the Hypothesis
    strategy `inputs`. With neither, it runs once. `mistakes` are tried in order, and only
    after a failure. A `full` rule runs once the others have passed, on all the data.

    `real_size` is the number of rows that real data has, and a function that makes the task's
    arguments for n rows. A right answer that would not cope with so many gets a note.
    `may_change` names the arguments that the student's code is allowed to change.
    """
    allowed = (may_change,) if isinstance(may_change, str) else tuple(may_change)
    return lambda check: Rule(
        task_name, check, inputs, edge_cases, mistakes, draws, full, real_size, allowed
    )


def remembered(oracle: Callable[..., T]) -> Callable[..., T]:
    """Cache a slow oracle by its arguments, which are the same for every student of a class."""
    import sklearn

    @functools.lru_cache(maxsize=2048)
    def look_up(frozen: bytes) -> T:
        arguments, options = pickle.loads(frozen)
        # The arguments are our own, and checking them is much of scikit-learn's time.
        with sklearn.config_context(skip_parameter_validation=True, assume_finite=True):
            return oracle(*arguments, **options)

    return lambda *arguments, **options: look_up(pickle.dumps((arguments, options)))
