"""What Moodle's grading worksheet says of time: hand-ins, lateness and each student's deadline."""

import math
import re
from dataclasses import replace
from datetime import datetime

from autograder.classroom.intake import times
from autograder.classroom.intake.decisions import LATE, Decision, Decisions
from autograder.classroom.intake.people import Listed, Participant
from autograder.core.errors import UserError
from autograder.course.policy import Policy

_EXTENSION = re.compile(r"Extension granted until: *(.+?)(?: - |$)", re.IGNORECASE)
_LATE = re.compile(r"(?:\d+ (?:year|day|hour|min|sec)s? )+late\b", re.IGNORECASE)
_MINUTES_IN = {"year": 365 * 24 * 60, "day": 24 * 60, "hour": 60, "min": 1}


def apply_times(people: list[Participant], policy: Policy) -> Decisions:
    """Date everyone's files, and return the deadlines that are a student's own."""
    listed = {person: person.listed for person in people if person.listed}
    # That a status does not say "late" means something only if Moodle has a due date.
    reckons = any(_LATE.search(one.status) for one in listed.values())
    decisions = {}
    for person, one in listed.items():
        if person.platform == "Moodle" and (time := _time(one, one.handed_in)):
            days = _days_late(one.status, policy.grace_minutes) if reckons else None
            upload = times.upload_at(time)._replace(days_late=days)
            person.entries = [replace(entry, upload=upload) for entry in person.entries]
        if deadline := _own_deadline(one, policy.due):
            decisions[person] = {LATE: Decision(deadline)}
    return decisions


def _own_deadline(listed: Listed, due: datetime | None) -> datetime | None:
    extension = _EXTENSION.search(listed.status)
    # The column repeats the assignment's date for most. Without due, the status says enough.
    deadline = _time(listed, extension[1] if extension else listed.due if due else "")
    is_later = deadline and (
        not due or deadline.replace(tzinfo=deadline.tzinfo or due.tzinfo) > due
    )
    return deadline if is_later else None


def _days_late(status: str, grace_minutes: int) -> int:
    """Return the started days. Moodle rounds down, so "1 day late" is into the second."""
    if not (late := _LATE.search(status)):
        return 0
    amounts = re.findall(r"(\d+) (year|day|hour|min)", late[0].lower())
    minutes = sum(int(count) * _MINUTES_IN[unit] for count, unit in amounts)
    # It gives only its two largest units, so from a day on, the minutes are missing.
    if minutes >= _MINUTES_IN["day"]:
        minutes += 1
    return max(math.ceil((minutes - grace_minutes) / _MINUTES_IN["day"]), 0)


def _time(listed: Listed, text: str) -> datetime | None:
    try:
        return times.read_time(text) if text.strip("-") else None
    except UserError as error:
        raise UserError(f"The roster, line {listed.line}: {error}") from None
