"""What a person can decide about a student's mark, and how two decisions combine."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from datetime import datetime

from autograder.classroom.intake.people import Participant
from autograder.core.errors import UserError
from autograder.course.rubric import Lines
from autograder.course.settings import Settings

LATE, DAYS_LATE, SLIP_DAYS = "late", "days_late", "slip_days"
SAME_AS, SCORE, EXTRA = "same_as", "score", "extra"
EXCUSED = "excused"
MAX_DAYS = 365

Value = float | Lines | datetime | str | Participant | None  # None for a comment alone.


@dataclass(frozen=True)
class Decision:
    value: Value
    comment: str = ""
    by: str = field(default="", compare=False)  # The marker, or else the file.
    work: str = field(default="", compare=False)  # From a desk: a hash of the work that it showed.
    overrules: bool = field(default=False, compare=False)  # Whether it wins over the desks.

    @property
    def number(self) -> float | None:
        return self.value if isinstance(self.value, float) else None


Own = Mapping[str, Decision]  # One student's decisions, by item.
Decisions = dict[Participant, dict[str, Decision]]

UNDECIDED = Decision(None)


def overlaid(lower: Own, upper: Own) -> dict[str, Decision]:
    """Return both sets of decisions. A value in `upper` wins, and a comment alone only adds."""
    merged = {**lower, **upper}
    for item in lower.keys() & upper.keys():
        below, above = lower[item], upper[item]
        if below.value is None or above.value is None:
            merged[item] = joined(below, above)
    return merged


def joined(first: Decision, second: Decision) -> Decision:
    valued = first if second.value is None and first is not UNDECIDED else second
    return replace(valued, comment=joined_comments(first.comment, second.comment))


def joined_comments(*comments: str) -> str:
    return " ".join(filter(None, dict.fromkeys(comments)))


def decided(own: Own) -> dict[str, Decision]:
    """Return the decisions that are more than a comment."""
    return {item: decision for item, decision in own.items() if decision.value is not None}


def maximums(settings: Settings) -> dict[str, float]:
    """Return the points of each task and manual item."""
    return {task.id: settings.points_for(task) for task in settings.tasks} | settings.policy.manual


def leaders(person: Participant, decisions: Decisions) -> list[Participant]:
    """Return the person, whom they are the same as, and so on. The last one's work is graded."""
    chain = [person]
    while isinstance(
        leader := decisions.get(chain[-1], {}).get(SAME_AS, UNDECIDED).value, Participant
    ):
        if leader in chain:
            raise UserError(
                f"same_as goes round in a circle, through {leader.label}. Name only the one who "
                "handed in."
            )
        chain.append(leader)
    return chain
