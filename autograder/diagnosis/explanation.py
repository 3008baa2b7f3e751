"""What every source of an explanation is given, and what it gives back."""

import enum
import functools
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from autograder.checks import Failure, Sign, Student, Trial
from autograder.checks.rule import Rule
from autograder.core.result import TaskResult
from autograder.core.steps import Step, Trace
from autograder.course.model import Task
from autograder.diagnosis.steps.replay import Replay, can_repeat, repeat


class Evidence(enum.IntEnum):
    """How surely an explanation is the right one, from the weakest up."""

    REMARK = enum.auto()  # No explanation: its advice joins a finding that names no mistake.
    BROKEN_RULE = enum.auto()  # Only what came back, and what should have.
    DESCRIBED = enum.auto()  # More is known of the failure, but not its cause.
    MENDS_SOME = enum.auto()  # Undoing it puts some failures right, but not the one shown.
    MEASURED = enum.auto()  # It was measured on the student's model.
    BEHAVIOUR = enum.auto()  # A check saw it, or it explains the outputs.
    IN_THE_SOURCE = enum.auto()  # The source shows it, and the exception is about it.
    MISUSED_TASK = enum.auto()  # It raised inside another task, which passes.
    MENDS_EXAMPLE = enum.auto()  # Undoing it puts the failure that is shown right.
    STARTS_ELSEWHERE = enum.auto()  # Another task, which this one uses, went wrong first.
    NOT_AS_WRITTEN = enum.auto()  # What ran is not what the student wrote, or meant to run.


@dataclass(frozen=True)
class UsedTask:
    """Another task of the student's, which the failing one may call."""

    task: Task
    name: str  # With its module, if that is another.
    result: TaskResult
    failure: Failure | None
    rules: list[Rule]
    code: Callable[[], Student]


@dataclass(frozen=True)
class Inquiry:
    task: Task
    failure: Failure  # The clearest example.
    # Gives the student's code for a further look. None if that could not even be loaded.
    code: Callable[[], Student] | None = None
    model: dict[str, Any] | None = None  # An outline of the model that the task builds.
    rule: Rule | None = None  # The one that was broken.
    sign: Sign | None = None  # Of the known mistake that fits all its trials, if one does.
    failed: Sequence[Trial] = ()  # Its failed trials, the clearest first.
    rules: Sequence[Rule] = ()  # All of the task's.
    to_come: Callable[[], Iterable[tuple[Rule, dict[str, Any]]]] = tuple  # The cases not yet tried.
    broken_cells: Sequence[tuple[str, Failure]] = ()  # A notebook's, each with its source.
    # The other tasks that its code reaches, by id, each with its verdict.
    used_tasks: Mapping[str, UsedTask] = field(default_factory=dict)

    @functools.cached_property
    def failing_tasks(self) -> dict[str, UsedTask]:
        wrong = ("failed", "error", "timeout")
        return {name: used for name, used in self.used_tasks.items() if used.result.status in wrong}

    @property
    def fits_model(self) -> bool:
        """Whether the failing call built the student's model, and fitted it."""
        return bool(self.model and self.failure.answer and "X" in self.failure.answer.arguments)

    @functools.cached_property
    def replay(self) -> Replay:
        """What the failing call does when it is watched."""
        is_too_long = self.rule and self.rule.full  # A run on all the data is paid for once.
        if is_too_long or not (self.code and can_repeat(self.failure)):
            return Replay()
        with_lines = True
        if self.fits_model and self.model:
            # Its steps are its stages. Only an exception or a loop of the student's needs a run.
            with_lines = self.failure.status == "timeout"
            if not self.model["has_own_code"] or self.failure.status == "failed":
                return Replay()
        try:
            return repeat(self.failure, self.code(), with_lines)
        except Failure:
            return Replay()

    @property
    def rule_as_advice(self) -> str:
        # The rule that was being checked says nothing about why the code raised.
        is_to_the_point = self.rule and self.rule.text and self.failure.status == "failed"
        return f"The rule: {self.rule.text}" if self.rule and is_to_the_point else ""


@dataclass(frozen=True)
class Explanation:
    evidence: Evidence
    failure: Failure  # As it is told: its finding, its place, and its mistake if it has one.
    advice: str = ""  # For a failure without a mistake.
    notes: Sequence[str] = ()
    case: Any = None  # For a model: what is needed to try changes on it later.
    # Says whether this explains every failure, on all of the task's rules. That takes a while.
    is_sole: Callable[[], bool] = field(default=bool, compare=False)
    caused_by: str = ""  # The id of the other task in which the failure starts.
    steps: Sequence[Step] = ()
    trace: Trace | None = None
    printed: str = ""  # By a second run, for a first that never came back.
