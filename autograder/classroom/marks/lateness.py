"""How late a hand-in is, and what that costs."""

import math
from datetime import UTC, datetime, timedelta
from typing import NamedTuple

from autograder.classroom.intake import times
from autograder.classroom.intake.decisions import DAYS_LATE, EXCUSED, Value
from autograder.core.file_listing import Upload
from autograder.course.policy import Policy


class Lateness(NamedTuple):
    late: bool | None = None  # None where the download does not say.
    time: datetime | None = None
    days: int = 0  # Started days. 0 too where the download says only that it was late.
    doubt: str = ""
    share: float = 0.0  # Of the earned score, which is lost.
    slip_days: int = 0  # Those that it spends.
    is_uncounted: bool = False  # What it costs waits for a person to give the days.


def reckoned(upload: Upload, due: datetime | None, grace_minutes: int, decided: Value) -> Lateness:
    """Return what the download and an extension, if one is `decided`, say of a hand-in."""
    extension = decided if isinstance(decided, datetime) else None
    deadline, time = extension or due, upload.time
    # The platform reckons from the student's own due date, which it may not have shown us.
    most = None
    if upload.minutes_late is not None and not extension:
        most = _days_in(timedelta(minutes=upload.minutes_late - grace_minutes))
    if not (time and deadline):
        if most is not None:
            return Lateness(most > 0, time, most)
        doubt = ""
        if extension and upload.late:
            doubt = (
                "The download says only that this was late, so the extension cannot be checked. "
                f"If it was met, write {EXCUSED} for the date. If not, give {DAYS_LATE}."
            )
        return Lateness(upload.late, time, doubt=doubt)
    zone = (due or deadline).tzinfo or time.tzinfo or UTC
    deadline = deadline.replace(tzinfo=deadline.tzinfo or zone)
    zones = (
        [time.tzinfo] if time.tzinfo else times.zones_meant(upload.zone, deadline.astimezone(zone))
    )
    readings = sorted(time.replace(tzinfo=one) for one in zones)
    days, worst = (_started_days(readings[place], deadline, grace_minutes) for place in (0, -1))
    doubt = ""
    if days != worst:
        doubt = (
            f"The hand-in's zone, {upload.zone}, has several meanings, and they differ on how late "
            f"it is. Give due in the course file in that zone, or write {EXCUSED}."
        )
    days = days if most is None else min(days, most)
    return Lateness(days > 0, readings[0].astimezone(zone), days, doubt)


def charged(lateness: Lateness, policy: Policy, slip_days: int, is_excused: bool) -> Lateness:
    """Add the cost. The `slip_days` that the student has are spent before any penalty."""
    if is_excused or not policy.minds_lateness:
        return lateness._replace(doubt="")
    if lateness.late and not lateness.days:
        if not (policy.due or policy.slip_days or policy.grace_minutes):
            return lateness._replace(share=policy.late_penalty)
        doubt = f"The download says that this was late, but not by how much. Give {DAYS_LATE}."
        return lateness._replace(doubt=lateness.doubt or doubt, is_uncounted=True)
    spent = min(lateness.days, slip_days)
    share = min(policy.late_penalty * (lateness.days - spent), 1.0)
    return lateness._replace(share=share, slip_days=spent)


def _started_days(time: datetime, deadline: datetime, grace_minutes: int) -> int:
    """Seconds never count, so a deadline of 23:59 includes that whole minute."""
    time, deadline = (one.replace(second=0, microsecond=0) for one in (time, deadline))
    return _days_in(time - deadline - timedelta(minutes=grace_minutes))


def _days_in(delay: timedelta) -> int:
    return max(math.ceil(delay / timedelta(days=1)), 0)
