"""Everything that a run reads before it grades: who is in the class, and what was decided."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime
from pathlib import Path

from autograder.classroom.intake.adjustments import read_adjustments
from autograder.classroom.intake.decision_files import DeskRow
from autograder.classroom.intake.decisions import SLIP_DAYS, Decision, Decisions, leaders, overlaid
from autograder.classroom.intake.download import read_download
from autograder.classroom.intake.enrolment import enrol
from autograder.classroom.intake.name_lookup import Students
from autograder.classroom.intake.people import Participant
from autograder.classroom.intake.roster import IN_ENGLISH, Roster, read_roster
from autograder.classroom.platforms import moodle_worksheet, nbgrader_gradebook
from autograder.classroom.run import follow_through
from autograder.core.errors import UserError
from autograder.course.settings import Settings


@dataclass(frozen=True)
class Assignment:
    settings: Settings
    people: list[Participant]
    students: Students
    strays: list[str]
    adjustments_file: Path
    decisions: Decisions
    roster: Roster | None = None
    dues: Mapping[str, datetime] = field(default_factory=dict)  # nbgrader's, by module.
    memos: Mapping[Participant, list[str]] = field(default_factory=dict)  # For markers only.
    notices: Sequence[str] = ()
    desk_rows: Mapping[str, list[DeskRow]] = field(default_factory=dict)
    desk_id: str = ""

    def decisions_for(self, person: Participant) -> dict[str, Decision]:
        """Return their own decisions, over those of whoever they are the same as."""
        own: dict[str, Decision] = {}
        for member in reversed(leaders(person, self.decisions)):
            own.pop(SLIP_DAYS, None)  # A partner's are not theirs.
            own = overlaid(own, self.decisions.get(member, {}))
        return own


def read_assignment(
    path: Path,
    settings: Settings,
    adjustments_files: Sequence[Path],
    roster_file: Path | None = None,
    decisions_folder: Path | None = None,
) -> Assignment:
    """People are told to add their decisions to the first of `adjustments_files`."""
    policy = settings.policy
    if policy.follow_through:
        follow_through.require_solutions(settings.modules)
    roster = read_roster(roster_file) if roster_file else None
    ids, names = (roster.ids, [one.name for one in roster.people]) if roster else (set(), [])
    download = read_download(path, ids, policy.folder_name, names)
    people, book = download.people, nbgrader_gradebook.read_gradebook(path, settings)
    if roster and roster.is_foreign_worksheet and any(p.platform == "Moodle" for p in people):
        raise UserError(f"The headers of {roster_file} are not in English. {IN_ENGLISH}")
    if book:
        settings = replace(settings, policy=replace(policy, manual=book.manual | policy.manual))
        roster = roster or (book.roster if book.roster.people else None)
    decisions: Decisions = {}
    if roster:
        people = enrol(people, roster)
        if roster.platform == "Moodle" and (policy.due or policy.minds_lateness):
            decisions = moodle_worksheet.apply_times(people, policy)
    students = Students(people)
    written = read_adjustments(adjustments_files, decisions_folder, students, settings)
    for person in people:
        in_book = book.decisions.get(person.named_as[0] or person.name, {}) if book else {}
        own = decisions.get(person, {}) | in_book
        decisions[person] = overlaid(own, written.decisions.get(person, {}))
    notices = list(written.notices)
    if download.sections:
        notices.append(f"Read as sections, with students inside: {', '.join(download.sections)}.")
    dues = book.dues if book else {}
    return Assignment(
        settings, people, students, download.strays, adjustments_files[0], decisions, roster, dues,
        written.memos, notices, written.desk_rows,
    )  # fmt: skip
