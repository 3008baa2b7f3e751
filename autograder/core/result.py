"""The one result record. The terminal, JSON, HTML, CSV and Gradescope all render it."""

import json
from dataclasses import asdict, dataclass, field, fields
from typing import Any, Literal

from autograder.core.errors import UserError
from autograder.core.location import Location
from autograder.core.steps import HEADING, Step, Trace, as_lines

FORMAT = 1
MESSAGE_WIDTH = 100

# Every stored result has these. Any other field is stored only when it says something.
ALWAYS = (
    "id", "status", "score", "max_score", "location", "finding", "mistake", "advice", "notes",
    "printed", "drawings",
)  # fmt: skip
UNPROVED = "Still to come in the full check:"
KIT_FAULT = (
    "The grader broke while it looked for the cause, so it may have missed one. The verdict "
    "stands. Please report this: {}"
)

Status = Literal["passed", "failed", "todo", "error", "timeout", "grader-error"]


@dataclass(frozen=True)
class Drawing:
    """A small picture, as lines of block characters."""

    caption: str
    lines: list[str]


@dataclass(frozen=True)
class SmallChange:
    """An edit that was tried on the student's code, and that worked."""

    location: str
    before: str  # The line, in three parts.
    marked: str
    after: str
    change: str  # In words. It is kept for the hints.
    cures_all: bool = True  # If not, it cures the example and breaks nothing that passed.

    @property
    def code(self) -> str:
        return self.before + self.marked + self.after

    @property
    def line(self) -> int:
        place = Location.read(self.location)
        return place.line if place else 0

    @property
    def where(self) -> str:
        place = Location.read(self.location)
        return f"line {self.line}" + (f", in {place.function}" if place and place.function else "")

    @property
    def claim(self) -> str:
        outcome = (
            "every check passed."
            if self.cures_all
            else "this example was right, and nothing broke. Some other checks still failed."
        )
        return f"Look at {self.where}. I tried one small change there, and then {outcome}"


@dataclass(frozen=True)
class TaskResult:
    id: str
    status: Status
    score: float
    max_score: float
    location: str = ""  # The student's file and line.
    finding: str = ""  # The input, what came back and what was expected.
    mistake: str | None = None
    advice: str = ""  # The named mistake explained, or else the rule that was broken.
    notes: list[str] = field(default_factory=list)  # Measured figures, for passes too.
    printed: str = ""  # What the failing call printed.
    drawings: list[Drawing] = field(default_factory=list)
    while_loading: bool = False  # It went wrong before the task could be called.
    unproved: list[str] = field(default_factory=list)  # The full rules that are still to come.
    has_code: bool = False  # For a `todo`: the student has written something for it.
    uses: list[str] = field(default_factory=list)  # The ids of the other tasks that its code calls.
    # Only when marking: the mistake's name, if it explains every failure on all of the rules.
    sole_mistake: str | None = None
    # Changes that the student's model offers, such as "a lower max_depth". None has been tried.
    to_try: list[str] = field(default_factory=list)
    tried: str = ""  # What came of trying them.
    tried_values: str = ""  # The values that helped, which are kept for a later hint.
    to_search: bool = False  # Only at home: a search for a small change is still to come.
    small_change: SmallChange | None = None
    kit_fault: str = ""  # An error of ours while the failure was explained. The verdict stands.
    caused_by: str = ""  # The id of the task in which this failure starts, if that is another.
    # What the libraries here lack, if other versions may have it. Marking leaves this to a person.
    lacks: str = ""
    steps: list[Step] = field(default_factory=list)  # The few that led to the failure.
    trace: Trace | None = None  # All of them. Marking keeps none.

    @property
    def passed(self) -> bool:
        return self.status == "passed"

    @property
    def provisional(self) -> bool:
        """Whether this passes on the fixtures, and has still to be proved on all the data."""
        return self.passed and bool(self.unproved)

    @property
    def has_no_mark(self) -> bool:
        """Whether the score may say nothing about the student's work."""
        return self.status == "grader-error" or bool(self.lacks)

    @property
    def is_unfinished(self) -> bool:
        """Whether a `todo` has code behind it, which is misnamed or needs an unwritten part."""
        return self.status == "todo" and self.has_code

    @property
    def awaits_remedies(self) -> bool:
        """Whether changes to the student's model or code are still to be tried."""
        return self.to_search or bool(self.to_try and not self.tried)

    @property
    def remedies(self) -> str:
        """What helped the student's model or, if nothing was tried, what it offers to change."""
        untried = f"Changes that you can try, one at a time: {'; '.join(self.to_try)}."
        return self.tried or (untried if self.to_try else "")

    @property
    def message(self) -> str:
        """The whole verdict as plain text."""
        place = f"{self.location}: " if self.location and self.finding else ""
        steps = [HEADING, *as_lines(self.steps, MESSAGE_WIDTH)] if self.steps else []
        return "\n".join(filter(None, [place + self.finding, *steps, self.advice, *self.remarks()]))

    def remarks(self) -> list[str]:
        """Return remedies, notes, and each rule that is still to be tried."""
        lines = [self.remedies, *self.notes, *(f"{UNPROVED} {rule}" for rule in self.unproved)]
        if self.kit_fault:
            lines.append(KIT_FAULT.format(self.kit_fault))
        return list(filter(None, lines))

    def to_dict(self) -> dict[str, Any]:
        kept = {name: value for name, value in asdict(self).items() if value or name in ALWAYS}
        return kept | {"message": self.message}

    @classmethod
    def from_dict(cls, stored: dict[str, Any]) -> "TaskResult":
        known = {item.name: stored[item.name] for item in fields(cls) if item.name in stored}
        known["drawings"] = [Drawing(**drawing) for drawing in stored.get("drawings", [])]
        known["steps"] = [Step(**step) for step in stored.get("steps", [])]
        known["trace"] = Trace.from_dict(stored["trace"]) if stored.get("trace") else None
        if change := stored.get("small_change"):
            known["small_change"] = SmallChange(**change)
        return cls(**known)


@dataclass(frozen=True)
class Report:
    tier: str
    tasks: list[TaskResult]

    @property
    def score(self) -> float:
        return float(sum(task.score for task in self.tasks))

    @property
    def max_score(self) -> float:
        return float(sum(task.max_score for task in self.tasks))

    @property
    def passed(self) -> bool:
        return all(task.passed for task in self.tasks)

    def to_dict(self) -> dict[str, Any]:
        return {
            "format": FORMAT,
            "tier": self.tier,
            "score": self.score,
            "max_score": self.max_score,
            "tasks": [task.to_dict() for task in self.tasks],
        }

    def to_json(self) -> str:
        return json.dumps(self.to_dict(), indent=2) + "\n"

    @classmethod
    def from_dict(cls, stored: dict[str, Any]) -> "Report":
        if stored["format"] > FORMAT:
            raise UserError("This report was written by a newer kit. Upgrade to read it.")
        return cls(stored["tier"], [TaskResult.from_dict(task) for task in stored["tasks"]])
