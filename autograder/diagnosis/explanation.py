"""What every source of an explanation is given, and what it gives back."""

import enum
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any

from autograder.checks import Failure, Sign, Student, Trial
from autograder.checks.rule import Rule
from autograder.course.model import Task


class Evidence(enum.IntEnum):
    """How surely an explanation is the right one, from the weakest up."""

    BROKEN_RULE = enum.auto()  # Only what came back, and what should have.
    DESCRIBED = enum.auto()  # More is known of the failure, but not its cause.
    MENDS_SOME = enum.auto()  # Undoing it puts some failures right, but not the one shown.
    MEASURED = enum.auto()  # It was measured on the student's model.
    BEHAVIOUR = enum.auto()  # A check saw it, or it explains the outputs.
    MENDS_EXAMPLE = enum.auto()  # Undoing it puts the failure that is shown right.
    NOT_AS_WRITTEN = enum.auto()  # What ran is not what the student wrote, or meant to run.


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
