"""An assignment as the record has it: who is in the class, their work, and what was decided."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import datetime

from autograder.classroom.intake.decisions import SLIP_DAYS, Decision, leaders, overlaid
from autograder.classroom.intake.name_lookup import Students
from autograder.classroom.intake.people import Participant
from autograder.classroom.intake.roster import Roster
from autograder.classroom.record.standing_decisions import Decided
from autograder.course.settings import Settings


@dataclass(frozen=True)
class Assignment:
    settings: Settings
    people: list[Participant]
    students: Students
    decided: Decided
    roster: Roster | None
    dues: Mapping[str, datetime]  # nbgrader's, by module.
    desk_id: str

    @property
    def memos(self) -> Mapping[Participant, list[str]]:
        return self.decided.memos

    @property
    def has_worksheet(self) -> bool:
        return bool(self.roster and self.roster.platform == "Moodle")

    def author_of(self, person: Participant) -> Participant:
        return leaders(person, self.decided.by_student)[-1]

    def decisions_for(self, person: Participant) -> dict[str, Decision]:
        """Return their own decisions, over those of whoever they are the same as."""
        own: dict[str, Decision] = {}
        for member in reversed(leaders(person, self.decided.by_student)):
            own.pop(SLIP_DAYS, None)  # A partner's are not theirs.
            own = overlaid(own, self.decided.by_student.get(member, {}))
        return own
