"""Declaring a mistake, and the signs by which it is recognised."""

import contextlib
import itertools
import re
import sys
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any

from autograder.checks import values
from autograder.checks.trial import NOTHING, Advice, Trial

# Every mistake declared so far. The audit checks that some answer reaches each.
DECLARED: list["Mistake"] = []

MODEL_ERRORS = (
    ArithmeticError,
    AttributeError,
    LookupError,
    TypeError,
    ValueError,
    values.WrongFormError,
)


@dataclass(frozen=True)
class Sign:
    """A way to recognise a mistake.

    `explains` says whether the mistake accounts for a trial, or None if it has no opinion.
    """

    mistake: Advice
    explains: Callable[[Trial], bool | None]
    # Whether a few unexplained trials may be put down to a second, smaller mistake.
    tolerant: bool = False
    # Whether it is read from the values that came back. If so, not every fit is evidence.
    about_values: bool = field(default=True, kw_only=True)

    def has_evidence(self, trials: Sequence[Trial]) -> bool:
        """Say whether enough failures point to this mistake, and do not merely fit it."""
        fitting = (trial for trial in trials if trial.failure and self.opinion(trial))
        needed = min(2, len(trials))
        if len(list(itertools.islice(fitting, needed))) < needed:
            return False
        # Any broken code may give zeros, so the sign must foretell some other output as well.
        filled = (trial for trial in trials if not values.is_blank(trial.got))
        return not self.about_values or any(map(self.opinion, filled))

    def stands_out(self, trials: Sequence[Trial]) -> bool:
        """Say whether the mistake is certain, though it leaves some failures to another one."""
        failed = [trial for trial in trials if trial.failure]
        exact = [repr(trial.got) for trial in failed if self.tolerant and self.opinion(trial)]
        if len(set(exact)) < 4 or 3 * len(exact) < len(failed):
            return False
        # Code that made this mistake could not be right where the mistake gives a wrong result.
        return not any(self.opinion(trial) is False for trial in trials if not trial.failure)

    def opinion(self, trial: Trial) -> bool | None:
        # A model of wrong code may itself break on odd input.
        with contextlib.suppress(*MODEL_ERRORS):
            verdict = self.explains(trial)
            if verdict and self.about_values and trial.failure and _has_right_output(trial):
                return None  # It failed for something else, such as a changed argument.
            return None if verdict is None else bool(verdict)
        return None if self.tolerant else not trial.failure


def _has_right_output(trial: Trial) -> bool:
    return trial.expected is not NOTHING and values.same(trial.got, trial.expected, trial.tolerance)


@dataclass(frozen=True)
class Mistake(Advice):
    # The module whose code called Mistake(...), two frames above this function.
    declared_in: str = field(default_factory=lambda: sys._getframe(2).f_globals["__name__"])
    # For advice that names a library's setting: the audit wants an answer that has followed it.
    needs_pair: bool = False
    # For advice that speaks of something in the code: a pattern that finds it there. Code without
    # it is told `otherwise`, which is other advice under this name, or another mistake.
    speaks_of: str = ""
    # For advice that says what to write: a pattern that finds it in code which has it already.
    # That code is told `otherwise` too.
    unless: str = ""
    otherwise: "str | Mistake | None" = None

    def __post_init__(self) -> None:
        DECLARED.append(self)
        if isinstance(self.otherwise, str):
            in_other_words = Mistake(self.name, self.otherwise, self.declared_in)
            object.__setattr__(self, "otherwise", in_other_words)

    def for_code(self, code: str) -> "Mistake | None":
        """Return what may be said of an answer with this source."""
        if re.search(self.speaks_of, code) and not (self.unless and re.search(self.unless, code)):
            return self
        return self.otherwise.for_code(code) if isinstance(self.otherwise, Mistake) else None

    def acts_like(self, model: Callable[..., Any]) -> Sign:
        """The student's output is that of `model`, which takes the rule's inputs."""

        def explains(trial: Trial) -> bool | None:
            if not values.is_usable(trial.got):
                return None
            modelled = model(**trial.inputs)
            if not values.is_usable(modelled):
                return None
            return values.same(trial.got, modelled, trial.tolerance)

        return Sign(self, explains, tolerant=True)

    def looks_like(self, test: Callable[[Trial], Any], even_when_right: bool = False) -> Sign:
        """Every wrong output passes `test`, and with `even_when_right` every other one too."""

        def explains(trial: Trial) -> bool | None:
            counts = (even_when_right or trial.failure) and trial.got is not NOTHING
            return bool(test(trial)) if counts else None

        return Sign(self, explains)

    def shown_by(self, test: Callable[[Trial], Any]) -> Sign:
        """A wrong output that passes `test` is proof, so a second mistake cannot hide this one."""
        return _Proof(self, lambda trial: bool(test(trial)) if trial.failure else None)

    def raises(self, pattern: str) -> Sign:
        """The code raises an exception whose message, or the name that it misses, has `pattern`."""

        def explains(trial: Trial) -> bool | None:
            if not (fault := trial.failure and trial.failure.fault):
                return None
            return bool(re.search(pattern, "\n".join([fault.text, *fault.facts.get("name", [])])))

        return InException(self, explains, about_values=False)

    def only_when(self, condition: Callable[..., Any]) -> Sign:
        """The code is right, except on inputs that meet `condition`."""

        def explains(trial: Trial) -> bool | None:
            return bool(condition(**trial.inputs)) if trial.failure else None

        return Conditional(self, explains, condition=condition, about_values=False)


class InException(Sign):
    """An exercise knows more about its own exceptions than the general causes do."""


@dataclass(frozen=True)
class _Proof(Sign):
    def stands_out(self, trials: Sequence[Trial]) -> bool:
        return sum(bool(trial.failure and self.opinion(trial)) for trial in trials) >= 2


@dataclass(frozen=True)
class Conditional(Sign):
    condition: Callable[..., Any] = bool

    def tells_apart(self, trials: Sequence[Trial]) -> bool:
        """Failing only under a condition means something if other inputs were tried and passed."""
        met = [trial for trial in trials if self.condition(**trial.inputs)]
        failures = sum(trial.failure is not None for trial in met)
        return len(trials) - len(met) >= 3 and failures >= len(met) / 5

    def stands_out(self, trials: Sequence[Trial]) -> bool:
        """Every input that meets the condition fails, and few of the others do."""
        met = [trial.failure for trial in trials if self.condition(**trial.inputs)]
        others = [trial.failure for trial in trials if not self.condition(**trial.inputs)]
        return len(met) >= 3 and all(met) and 0 < 4 * sum(map(bool, others)) <= len(others)
