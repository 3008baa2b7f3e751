"""How far the markers are: what waits for whom, and each one's mean."""

import statistics
from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, field

from autograder.classroom.desk.shares import HandIn
from autograder.classroom.intake.decisions import DAYS_LATE, UNDECIDED
from autograder.classroom.intake.people import Participant
from autograder.classroom.marks.student_report import StudentReport
from autograder.core.wording import counted
from autograder.course.policy import Policy
from autograder.course.rubric import Rubric


@dataclass
class Tally:
    """One marker's work on one item."""

    scores: list[float] = field(default_factory=list)
    waiting: list[StudentReport] = field(default_factory=list)

    @property
    def mean(self) -> float | None:
        return statistics.fmean(self.scores) if self.scores else None


def tallies(
    hand_in_of: Mapping[Participant, HandIn], policy: Policy
) -> dict[str, dict[str, Tally]]:
    """Return them by item and by marker. A mark counts for whoever gave it, once for a group."""
    found: dict[str, dict[str, Tally]] = {
        item: defaultdict(Tally, {marker: Tally() for marker in policy.markers})
        for item in policy.manual
    }
    for hand_in in dict.fromkeys(hand_in_of.values()):
        for item, mark in hand_in.record.manual.items():
            if mark.score is not None:
                found[item][hand_in.record.decisions[item].by or "nbgrader"].scores.append(
                    mark.score
                )
        for record in hand_in.members:
            for item in [*record.waiting, *record.to_look_at_again]:
                found.setdefault(item, defaultdict(Tally))[hand_in.marker].waiting.append(record)
            if record.days_uncounted and not record.is_settled:
                found.setdefault(DAYS_LATE, defaultdict(Tally))[hand_in.marker].waiting.append(
                    record
                )
    return found


def rubric_notices(records: list[StudentReport], policy: Policy) -> list[str]:
    """Say which decisions have lost a line of theirs, and which items cannot reach full marks."""
    lost: dict[tuple[str, str], int] = defaultdict(int)
    for record in records:
        for item in record.waiting:
            if isinstance(lines := record.decisions.get(item, UNDECIDED).value, tuple):
                for line in policy.rubrics.get(item, Rubric()).read(lines).unknown:
                    lost[item, line] += 1
    notices = [
        f'[rubric.{item}] no longer has "{line}", so {item} waits for a marker again for '
        f"{counted(count, 'student')}. No decision is lost. If you reworded the line, add "
        f'"{line}" = "THE NEW WORDS" there. If it is to count for nothing, add "{line}" = false.'
        for (item, line), count in lost.items()
    ]
    for item, rubric in policy.rubrics.items():
        best = rubric.total(line for line, points in rubric.lines.items() if points > 0)
        if best < rubric.points:
            notices.append(
                f"The lines of [rubric.{item}] give {best:g} at most, and {item} is out of "
                f"{rubric.points:g}."
            )
    return notices
