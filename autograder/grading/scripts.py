"""What a rule asked of earlier students, and which of their replies it accepted.

On one seed, most rules make one call for each input, and it is the same call for everyone. Once
these calls are known they go to a worker together, and a reply that has passed is not judged again.

No student's process can add to what passes: a reply is accepted only after the rule itself has
passed these very bytes for this very call. Nor can it change what another is asked: where a rule
leaves its script, the task starts again and goes one call at a time.
"""

import functools
import hashlib
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from autograder.checks import Student, Trial
from autograder.checks.rule import Rule
from autograder.worker.host.client import Exchange, OutOfStepError

MAX_SCRIPTS = 1000
MAX_ACCEPTED = 50  # Of each call. Right answers differ in their types, and in their last digits.

Inputs = dict[str, Any]


@dataclass
class Script:
    calls: list[bytes] = field(default_factory=list)  # One for each input, once all are known.
    accepted: list[set[bytes]] = field(default_factory=list)  # For each: its replies' hashes.
    is_given_up: bool = False


@dataclass
class Round:
    """One rule, tried on one seed's inputs."""

    is_broken: bool = False
    # A trial that passed unread is put together only if a diagnosis wants it.
    _trials: list[Trial | Callable[[], Trial]] = field(default_factory=list)

    def trials(self) -> list[Trial]:
        return [one if isinstance(one, Trial) else one() for one in self._trials]

    def add(self, trial: Trial | Callable[[], Trial]) -> bool:
        """Say whether a further input is worth trying."""
        self._trials.append(trial)
        failure = trial.failure if isinstance(trial, Trial) else None
        self.is_broken |= bool(failure)
        return not (failure and failure.ends_task)


def try_rule(rule: Rule, seed: int, cases: list[Inputs], student: Student) -> Round:
    """Try every case, or until one ends the task. After an OutOfStepError, start the task again."""
    script = _script(rule, seed, repr(student.task), student.marking)
    if not (script.calls and _is_untouched(student)):
        return _one_at_a_time(rule, cases, student, script)
    try:
        return _together(rule, cases, student, script)
    except OutOfStepError:
        script.calls, script.is_given_up = [], True
        raise
    finally:
        student.worker.ahead.clear()


def forget() -> None:
    _script.cache_clear()


@functools.lru_cache(maxsize=MAX_SCRIPTS)
def _script(rule: Rule, seed: int, task: str, marking: bool) -> Script:
    """The arguments are all that a rule can know, besides the replies."""
    return Script()


def _one_at_a_time(rule: Rule, cases: list[Inputs], student: Student, script: Script) -> Round:
    tried, exchanges = Round(), []
    for inputs in cases:
        trial = rule.attempt(student, inputs)
        exchanges.append(_passed(trial, student))
        if not tried.add(trial):
            break
    if all(exchanges) and not script.is_given_up:
        script.calls = [one.request for one in filter(None, exchanges)]
        script.accepted = [{_hash(one)} for one in filter(None, exchanges)]
    return tried


def _together(rule: Rule, cases: list[Inputs], student: Student, script: Script) -> Round:
    tried, ahead = Round(), student.worker.ahead
    student.doing = ""
    student.worker.run_ahead(student.watchdog, script.calls)
    for inputs, call, accepted in zip(cases, script.calls, script.accepted, strict=True):
        if ahead and _is_untouched(student) and _hash(ahead[0]) in accepted:
            tried.add(functools.partial(_replay, rule, inputs, student, ahead.popleft()))
            continue
        trial = rule.attempt(student, inputs)
        exchange = _passed(trial, student)
        if exchange and exchange.request == call and len(accepted) < MAX_ACCEPTED:
            accepted.add(_hash(exchange))
        if not tried.add(trial):
            return tried
    if ahead:
        raise OutOfStepError
    return tried


def _replay(rule: Rule, inputs: Inputs, student: Student, exchange: Exchange) -> Trial:
    student.worker.ahead.append(exchange)
    return rule.attempt(student.aside(), inputs)


def _passed(trial: Trial, student: Student) -> Exchange | None:
    """Return the trial's exchange, if it had just one, and passing was all that came of it."""
    is_plain = not trial.failure and len(trial.answers) == 1 and _is_untouched(student)
    return student.worker.last if is_plain else None


def _is_untouched(student: Student) -> bool:
    """A rule that notes a figure, outlines a model or reads held-out data has to be run."""
    return not (student.notes or student.model or student.saw_private or student.relay)


def _hash(exchange: Exchange) -> bytes:
    if isinstance(exchange.reply, Exception):
        return b""
    digest = hashlib.sha256(exchange.request)
    digest.update(exchange.reply)
    return digest.digest()
