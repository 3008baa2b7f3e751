"""What Moodle's grading worksheet says of time: hand-ins, lateness and each student's deadline."""

import contextlib
import re
from collections.abc import Iterator
from dataclasses import replace
from datetime import datetime

from autograder.classroom.intake import times
from autograder.classroom.intake.decisions import LATE, Decision, Decisions
from autograder.classroom.intake.enrolment import enrol
from autograder.classroom.intake.people import Listed, Participant
from autograder.classroom.intake.roster import Roster
from autograder.core.errors import UserError
from autograder.core.file_listing import Upload
from autograder.course.policy import Policy

_EXTENSION = re.compile(r"Extension granted until: *(.+?)(?: - |$)", re.IGNORECASE)
_LATE = re.compile(r"(?:\d+ (?:year|day|hour|min|sec)s? )+late\b", re.IGNORECASE)
_MINUTES_IN = {"year": 365 * 24 * 60, "day": 24 * 60, "hour": 60, "min": 1}


def date_files(people: list[Participant], roster: Roster, policy: Policy) -> None:
    """Give a download's files the times that its worksheet has for them."""
    by_name = {person.named_as: person for person in people}
    enrolled = [one for one in enrol(list(map(replace, people)), roster) if one.entries]
    for one, upload in _uploads(enrolled, roster, policy):
        person = by_name[one.named_as]
        person.entries = [replace(entry, upload=upload) for entry in person.entries]


def own_deadlines(people: list[Participant], roster: Roster, policy: Policy) -> Decisions:
    """Return the deadlines that are a student's own."""
    # A group's members hand in together, but Moodle reckons each one's lateness apart.
    for person, upload in _uploads(people, roster, policy):
        if all(entry.upload.time == upload.time for entry in person.entries):
            person.entries = [replace(entry, upload=upload) for entry in person.entries]
    listed = {one: one.listed for one in people if one.listed and _needs_times(policy)}
    deadlines = {person: _own_deadline(one, policy.due) for person, one in listed.items()}
    return {person: {LATE: Decision(due)} for person, due in deadlines.items() if due}


def _uploads(
    people: list[Participant], roster: Roster, policy: Policy
) -> Iterator[tuple[Participant, Upload]]:
    # That a status does not say "late" means something only if Moodle has a due date.
    reckons = any(_LATE.search(one.status) for one in roster.people)
    for person in people:
        if person.platform == "Moodle" and (listed := person.listed):
            with contextlib.suppress(*([] if _needs_times(policy) else [UserError])):
                if time := _time(listed, listed.handed_in):
                    late = _minutes_late(listed.status) if reckons else None
                    yield person, times.upload_at(time)._replace(minutes_late=late)


def _needs_times(policy: Policy) -> bool:
    return bool(policy.due or policy.minds_lateness)


def _own_deadline(listed: Listed, due: datetime | None) -> datetime | None:
    extension = _EXTENSION.search(listed.status)
    # The column repeats the assignment's date for most. Without due, the status says enough.
    deadline = _time(listed, extension[1] if extension else listed.due if due else "")
    is_later = deadline and (
        not due or deadline.replace(tzinfo=deadline.tzinfo or due.tzinfo) > due
    )
    return deadline if is_later else None


def _minutes_late(status: str) -> int:
    if not (late := _LATE.search(status)):
        return 0
    amounts = re.findall(r"(\d+) (year|day|hour|min)", late[0].lower())
    minutes = sum(int(count) * _MINUTES_IN[unit] for count, unit in amounts)
    # It gives only its two largest units, so from a day on, the minutes are missing.
    return minutes + (minutes >= _MINUTES_IN["day"])


def _time(listed: Listed, text: str) -> datetime | None:
    try:
        return times.read_time(text) if text.strip("-") else None
    except UserError as error:
        raise UserError(f"The roster, line {listed.line}: {error}") from None
