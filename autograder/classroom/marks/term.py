"""A class through a term: who is who from week to week, their slip days, and their totals.

Every run goes through the term again from its first week, so a regrade there carries forward.
"""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from autograder.classroom.intake.decisions import SLIP_DAYS
from autograder.classroom.intake.people import Participant, as_lasting, either_way_round
from autograder.classroom.intake.roster import Roster
from autograder.classroom.record.assignment import Assignment
from autograder.core.wording import some_of

MAX_NAMED = 20

Identity = tuple[str, str, list[str]]  # A name, the id to show, and the ids that last.


@dataclass(frozen=True)
class Row:
    """One student's week."""

    name: str
    user_id: str
    ids: list[str]  # Those that last for the term.
    # The score and the slip days used, for someone who has 0, 1, ... left. The last is for more.
    outcomes: list[list[Any]]
    slip_days: int = 0  # How many the term had left them when this was marked.
    is_final: bool = True
    granted: int | None = None  # How many a decision gave them instead.

    def outcome(self, slip_days: int) -> tuple[float | None, int]:
        score, used = self.outcomes[min(slip_days, len(self.outcomes) - 1)]
        return score, used


@dataclass(frozen=True)
class WeekMarks:
    name: str
    rows: list[Row]
    slip_days: int  # The term's allowance, as its course file had it.


@dataclass(eq=False)
class TermStudent:
    name: str
    user_id: str
    ids: set[str] = field(default_factory=set)
    scores: dict[str, float | None] = field(default_factory=dict)  # By week.
    slip_days_used: int = 0
    extra_slip_days: int = 0  # What decisions have added to the allowance, or taken from it.
    not_final: list[str] = field(default_factory=list)  # Weeks.

    @property
    def label(self) -> str:
        return f"{self.name} ({self.user_id})" if self.user_id else self.name

    def left_of(self, allowance: int) -> int:
        return max(allowance + self.extra_slip_days - self.slip_days_used, 0)


class Term:
    def __init__(self, earlier: Sequence[WeekMarks], assignment: Assignment, name: str) -> None:
        self.name, self.slip_days = name, assignment.settings.policy.slip_days
        self.weeks: list[str] = []
        self.students: list[TermStudent] = []
        # By week: those for whom a regrade of a week before it has changed its outcome.
        self._outdated: dict[str, list[TermStudent]] = defaultdict(list)
        for week in earlier:
            self._add_week(week)
        self.ids = {one: lasting_ids(one, assignment.roster) for one in assignment.people}
        students = self._join([(one.name, one.user_id, ids) for one, ids in self.ids.items()])
        self._current = dict(zip(self.ids, students, strict=True))
        present = set(students)
        self._left_over = [s for s in self.students if s not in present and s.slip_days_used]

    def slip_days_of(self, person: Participant) -> int:
        return self._current[person].left_of(self.slip_days)

    def doubt_about(self, person: Participant) -> str:
        """Say so if slip days that were spent under another id, or none, may have been theirs."""
        student = self._current[person]
        if not self.gaps_of(student):
            return ""
        alike = [
            other.label
            for other in self._left_over
            if not other.scores.keys() & student.scores.keys()
            if not (other.ids and student.ids)
            or either_way_round(other.name) == either_way_round(student.name)
        ]
        if not alike:
            return ""
        return (
            f"Their slip days are unsure: they may be {some_of(alike, 3, ' or ')}, who used some. "
            f"Give every week a roster with a lasting id, or give them {SLIP_DAYS}."
        )

    def close(self, rows: dict[Participant, Row], later: Sequence[WeekMarks]) -> None:
        """Add this assignment's marks, and those of the weeks after it."""
        for person, row in rows.items():
            self._add(self._current[person], row, self.name, self.slip_days)
        self.weeks.append(self.name)
        for week in later:
            self._add_week(week)

    def gaps_of(self, student: TermStudent) -> list[str]:
        return [week for week in self.weeks if week not in student.scores]

    def notices(self) -> list[str]:
        notices = [
            f"After a regrade of an earlier week, slip days change {week} for {_names(students)}. "
            f"term.csv counts that already. Grade {week} again, for its feedback and its upload."
            for week, students in self._outdated.items()
        ]
        apart = [student for student in self.students if self.gaps_of(student)]
        if nameless := [student for student in apart if not student.ids]:
            notices.append(
                "These have no id that lasts, and cannot be joined to other weeks: "
                f"{_names(nameless)}. Moodle's own id holds for one assignment. Grade each week "
                "with a --roster that has email addresses or id numbers."
            )
        if missing := [student for student in apart if student.ids]:
            notices.append(
                f"These are not found in every week, as term.csv shows: {_names(missing)}."
            )
        return notices

    def _add_week(self, week: WeekMarks) -> None:
        students = self._join([(row.name, row.user_id, row.ids) for row in week.rows])
        for student, row in zip(students, week.rows, strict=True):
            self._add(student, row, week.name, week.slip_days)
        self.weeks.append(week.name)

    def _add(self, student: TermStudent, row: Row, week: str, allowance: int) -> None:
        if row.granted is not None:
            student.extra_slip_days = row.granted + student.slip_days_used - allowance
        score, used = row.outcome(student.left_of(allowance))
        if (score, used) != row.outcome(row.slip_days):
            self._outdated[week].append(student)
        student.scores[week] = score
        student.slip_days_used += used
        if not row.is_final:
            student.not_final.append(week)

    def _join(self, people: list[Identity]) -> list[TermStudent]:
        """Return who each of one week's people is. Without one sure match, they are someone new."""
        holders = Counter(one for _, _, ids in people for one in ids)
        known = defaultdict(set)
        for student in self.students:
            for one in student.ids:
                known[one].add(student)
        own_ids = [{one for one in ids if holders[one] == 1} for _, _, ids in people]
        matches = [set().union(*(known[one] for one in ids)) for ids in own_ids]
        claims = Counter(student for found in matches for student in found)
        joined = []
        for (name, user_id, _), ids, found in zip(people, own_ids, matches, strict=True):
            if len(found) == 1 and all(claims[one] == 1 for one in found):
                (student,) = found
            else:
                self.students.append(student := TermStudent(name, user_id))
            student.name, student.user_id = name, user_id
            student.ids |= ids
            joined.append(student)
        return joined


def lasting_ids(person: Participant, roster: Roster | None) -> list[str]:
    """Return the ids that another assignment would know this person by."""
    name, user_id = person.named_as
    found: list[str] = []
    if listed := person.listed:
        # Moodle's worksheet starts with an id that is made for one assignment.
        is_moodles = roster and roster.platform == "Moodle"
        found += listed.ids[1:] if is_moodles else listed.ids or [listed.name]
    elif not person.doubt:
        found += person.aliases
    if person.doubt or (listed and person.team):
        return as_lasting(found)
    if person.platform == "Brightspace":
        found.append(f"Brightspace {user_id}")
    elif not person.platform:
        found.append(user_id or name)  # A folder's name, which the instructor or nbgrader gave it.
    elif person.platform != "Moodle" and name != f"anon_{user_id}":
        found.append(user_id)
    return as_lasting(found)


def _names(students: list[TermStudent]) -> str:
    return some_of(list(dict.fromkeys(student.name for student in students)), MAX_NAMED, "; ")
