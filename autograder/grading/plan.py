"""What a rule will ask, worked out from the grader and the seed before any student is asked.

A rule is rehearsed on each input with nobody to answer. That shows its first call, and whether a
right reply leads to another. It also runs the oracles, whose `remembered` answers stay cached.
"""

import contextlib
import functools
import warnings
from dataclasses import dataclass, field
from typing import Any, NoReturn, cast

import numpy as np

from autograder.checks import Answer, Student
from autograder.checks.rule import Rule
from autograder.course import contents, syllabus
from autograder.course.model import Module, Task
from autograder.course.settings import PUBLIC_SEED
from autograder.worker.host import client

MAX_PLANS = 1000

Inputs = dict[str, Any]


@dataclass(frozen=True)
class PlannedCase:
    inputs: Inputs
    call: bytes | None = None  # The first, as a worker gets it. None if it is large or unknown.
    doing: str = ""  # What that call does, in words.
    is_fixed: bool = False  # Whether the rule only compares the reply with an expected value.


@dataclass(frozen=True)
class RulePlan:
    """One rule on one seed's inputs. Its fields are all that the rule can know beforehand."""

    rule: Rule
    seed: int
    marking: bool
    task: Task = field(compare=False)
    task_as_text: str = field(repr=False)  # A task holds dictionaries, so it has no hash.

    @property
    def cases(self) -> list[PlannedCase]:
        return _rehearsed(self)


def plans_for(rules: list[Rule], task: Task, seed: int, marking: bool) -> list[RulePlan]:
    """The public inputs come first, whatever the seed.

    So what fails at home fails in the same words when it is marked, and a private seed can only
    find more.
    """
    seeds, as_text = dict.fromkeys([PUBLIC_SEED, seed]), repr(task)
    return [RulePlan(rule, one, marking, task, as_text) for one in seeds for rule in rules]


def prepare(rules: list[Rule], task: Task, seed: int, marking: bool) -> None:
    """Work the plans out now, so that this process's forks need not."""
    for plan in plans_for(rules, task, seed, marking):
        _rehearsed(plan)


def inputs_of(rule: Rule, seed: int) -> list[Inputs]:
    # Hypothesis is imported only once there is something to grade.
    from autograder.checks import drawn_inputs

    return drawn_inputs.cases(rule, seed)


@functools.lru_cache(maxsize=MAX_PLANS)
def _rehearsed(plan: RulePlan) -> list[PlannedCase]:
    every = inputs_of(plan.rule, plan.seed)
    cases: list[PlannedCase] = []
    # A rule with no inputs or with large ones is slow to rehearse, and its calls go singly anyway.
    for inputs in every:
        if not inputs or not (case := _rehearse(plan, inputs)).call:
            break
        cases.append(case)
    return cases + [PlannedCase(inputs) for inputs in every[len(cases) :]]


def _rehearse(plan: RulePlan, inputs: Inputs) -> PlannedCase:
    nobody = _Nobody(plan.task, cast(Any, None), cast(Any, None), marking=plan.marking)
    is_fixed = False
    # An error in the rule comes again when a student is asked, and is reported then.
    with (
        contextlib.suppress(_NeedsReply, Exception),
        warnings.catch_warnings(action="ignore"),
        np.errstate(all="ignore"),
    ):
        plan.rule.check(nobody, **inputs)
        is_fixed = True
    return PlannedCase(inputs, nobody.first_call, nobody.doing, is_fixed)


class _NeedsReply(BaseException):
    """The rule cannot go on without a student. It must not catch this."""


class _NoReply:
    def expect(self, *_: Any, **__: Any) -> None:
        """Take the reply to be right."""

    def __getattr__(self, name: str) -> NoReturn:
        raise _NeedsReply


class _Nobody(Student):
    first_call: bytes | None = None

    def _run(self, answer: Answer) -> Answer:
        if self.first_call:
            raise _NeedsReply
        probes = _probe_names(syllabus.modules()[self.task.module])
        self.first_call = client.small_call(self.request_for(answer), probes)
        self.doing = answer.doing
        if not self.first_call:
            raise _NeedsReply
        return cast(Answer, _NoReply())


@functools.cache
def _probe_names(module: Module) -> set[str]:
    return set(contents.probe_sources(module))
