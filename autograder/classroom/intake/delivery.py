"""What one run is given: a download, and perhaps a roster and nbgrader's gradebook."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from datetime import datetime
from pathlib import Path

from autograder.classroom.intake.decisions import Own
from autograder.classroom.intake.download import read_download
from autograder.classroom.intake.people import Participant
from autograder.classroom.intake.roster import IN_ENGLISH, Roster, read_roster
from autograder.classroom.platforms import moodle_worksheet, nbgrader_gradebook
from autograder.core.errors import UserError
from autograder.course.settings import Settings


@dataclass(frozen=True)
class Delivery:
    path: Path
    settings: Settings
    people: list[Participant]  # As the download names them.
    strays: list[str]
    sections: list[str]
    roster_file: Path | None
    roster: Roster | None
    dues: Mapping[str, datetime]  # nbgrader's, by module.
    decisions: Mapping[str, Own] | None  # nbgrader's, by its id for the student.


def read_delivery(path: Path, settings: Settings, roster_file: Path | None = None) -> Delivery:
    policy = settings.policy
    roster = read_roster(roster_file) if roster_file else None
    ids, names = (roster.ids, [one.name for one in roster.people]) if roster else (set(), [])
    download = read_download(path, ids, policy.folder_name, names)
    people, book = download.people, nbgrader_gradebook.read_gradebook(path, settings)
    if roster and roster.is_foreign_worksheet and any(p.platform == "Moodle" for p in people):
        raise UserError(f"The headers of {roster_file} are not in English. {IN_ENGLISH}")
    if roster and roster.platform == "Moodle":
        moodle_worksheet.date_files(people, roster, policy)
    if book:
        settings = replace(settings, policy=replace(policy, manual=book.manual | policy.manual))
        roster = roster or (book.roster if book.roster.people else None)
    dues, decisions = (book.dues, book.decisions) if book else ({}, None)
    found = (people, download.strays, download.sections)
    return Delivery(path, settings, *found, roster_file, roster, dues, decisions)
