"""How late a hand-in is, and what that costs."""

import math
from datetime import UTC, datetime, timedelta
from typing import NamedTuple

from autograder.classroom.intake import times
from autograder.classroom.intake.adjustments import EXCUSED, Decision
from autograder.core.file_listing import Upload


class Lateness(NamedTuple):
    late: bool | None = None  # None where the download does not say.
    share: float = 0.0  # Of the earned score, which is lost.
    time: datetime | None = None
    days: int = 0
    doubt: str = ""


def lateness_of(
    upload: Upload, due: datetime | None, penalty: float, decision: Decision | None
) -> Lateness:
    value = decision.value if decision else None
    extension = value if isinstance(value, datetime) else None
    deadline, time = extension or due, upload.time
    rate = 0.0 if value == EXCUSED else penalty
    # The platform reckons from the student's own due date, which it may not have shown us.
    most = None if extension else upload.days_late
    if most is not None and not (time and deadline):
        return Lateness(most > 0, min(rate * most, 1.0), time, most)
    if not (time and deadline):
        doubt = ""
        if extension and upload.late and rate:
            doubt = (
                "The download says only that this was late, so the extension cannot be checked. "
                f"If it was met, write {EXCUSED} for the date."
            )
        return Lateness(upload.late, rate if upload.late else 0.0, time, doubt=doubt)
    zone = (due or deadline).tzinfo or time.tzinfo or UTC
    deadline = deadline.replace(tzinfo=deadline.tzinfo or zone)
    zones = (
        [time.tzinfo] if time.tzinfo else times.zones_meant(upload.zone, deadline.astimezone(zone))
    )
    readings = sorted(time.replace(tzinfo=one) for one in zones)
    days, worst = (_started_days(readings[place] - deadline) for place in (0, -1))
    doubt = ""
    if rate and days != worst:
        doubt = (
            f"The hand-in's zone, {upload.zone}, has several meanings, and they differ on how late "
            f"it is. Give due in the course file in that zone, or write {EXCUSED}."
        )
    days = days if most is None else min(days, most)
    return Lateness(days > 0, min(rate * days, 1.0), readings[0].astimezone(zone), days, doubt)


def _started_days(delay: timedelta) -> int:
    return max(math.ceil(delay / timedelta(days=1)), 0)
