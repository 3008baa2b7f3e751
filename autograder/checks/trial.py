"""The records of one run of one rule on one input: its calls, and how it failed."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from autograder.checks.targets import Miss
from autograder.core.result import Drawing, Status
from autograder.worker.host.client import Fault, Reply

# Stands where the student's code raised, or returned something of the wrong form.
NOTHING: Any = object()


@dataclass(frozen=True)
class Advice:
    """What a student is told. `Mistake` adds the ways to recognise it."""

    name: str
    advice: str


@dataclass
class Call:
    """One call of the student's code. `Answer` adds the ways to judge it."""

    name: str
    arguments: dict[str, Any]
    probe: Callable[..., Any] | None = None
    doing: str = ""  # What a probe does, in words.
    received: Reply = field(default_factory=Reply)
    returned: Any = NOTHING
    changed: list[str] = field(default_factory=list)
    overwrote: bool = False  # Whether it changed what the call before had returned.
    is_read: bool = False  # Whether the rule has looked to see if it raised.

    @property
    def reply(self) -> Reply:
        self.is_read = True
        return self.received

    @property
    def raised(self) -> str:
        """The name of the exception that the call raised, or "". Asking takes it as expected."""
        return self.reply.fault.kind if self.reply.fault else ""

    @property
    def returned_none(self) -> bool:
        return self.returned is None

    @property
    def journal(self) -> list[dict[str, Any]]:
        """What probes and spies recorded during the call."""
        return self.received.journal


@dataclass(eq=False)
class Failure(Exception):
    finding: str
    status: Status = "failed"
    mistake: Advice | None = None
    location: str = ""
    code: str = ""  # The student's line at that place.
    drawings: list[Drawing] = field(default_factory=list)
    answer: Call | None = None
    ends_task: bool = False  # No further input is worth trying.
    has_code: bool = False  # For a `todo`: the student has written something for it.
    fault: Fault | None = None  # The exception behind it.
    subject: str = ""  # What raised it, in words: the call, or the loading of a file.
    digits: int = 0  # How many it takes to see that a number is wrong, if one is.


@dataclass
class Trial:
    inputs: dict[str, Any]
    got: Any = NOTHING
    expected: Any = NOTHING
    tolerance: float = 0.0
    answers: list[Call] = field(default_factory=list)
    failure: Failure | None = None
    misses: list[Miss] = field(default_factory=list)  # The targets that it measured and missed.
