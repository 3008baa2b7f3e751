"""Reading dates and times, as platforms write them and people type them."""

import contextlib
import re
import warnings
from dataclasses import replace
from datetime import UTC, datetime, timedelta, timezone, tzinfo

from autograder.core.errors import UserError
from autograder.core.file_listing import Entry, Upload
from autograder.core.storage import text_of

# Hours from UTC.
ZONES = {
    "UTC": 0, "GMT": 0, "Z": 0, "WET": 0, "WEST": 1, "CET": 1, "CEST": 2, "EET": 2, "EEST": 3,
    "EST": -5, "EDT": -4, "CDT": -5, "MST": -7, "MDT": -6, "PST": -8, "PDT": -7, "AKST": -9,
    "AKDT": -8, "HST": -10, "AWST": 8, "AEST": 10, "AEDT": 11, "NZST": 12, "NZDT": 13,
    "JST": 9, "KST": 9, "SGT": 8, "HKT": 8, "SAST": 2,
}  # fmt: skip
# Abbreviations with several meanings.
AMBIGUOUS_ZONES = {"AST": (-4, 3), "BST": (1, 6), "CST": (-6, 8), "IST": (1, 2, 5.5)}
ANY_ZONE = (-12, 14)

TIMESTAMP_FILE = "timestamp.txt"


def read_time(text: str) -> datetime:
    """Return a time, with its zone if it names one. A date alone means the end of that day."""
    if ":" in text:
        with contextlib.suppress(ValueError):
            return datetime.fromisoformat(text.strip().replace(" UTC", "Z"))
    return _read_any_spelling(text)


def _read_any_spelling(text: str) -> datetime:
    from dateutil import parser

    def read(day_first: bool, missing: datetime) -> datetime:
        with warnings.catch_warnings(action="ignore"):
            return parser.parse(text, default=missing, dayfirst=day_first, tzinfos=_zone)

    remedy = "Write it as 2027-02-04 23:59."
    year_first, dotted = re.match(r"\s*\d{4}", text), re.match(r"\s*\d\d?\.", text)
    orders = [False] if year_first else [True] if dotted else [False, True]
    try:
        # Whatever differs between the two defaults is missing from the text.
        first, second = (read(orders[0], datetime(n, n, n, n)) for n in (1, 3))
        if first.date() != second.date():
            raise ValueError
        if first.date() != read(orders[-1], datetime.min).date():
            raise UserError(f"In {text!r}, the day and the month could be either way. {remedy}")
    except (ValueError, OverflowError):
        raise UserError(f"{text!r} is not a date. {remedy}") from None
    return first if first == second else first.replace(hour=23, minute=59, second=59)


def zone_named(name: str) -> timezone | None:
    return timezone(timedelta(hours=ZONES[name])) if name in ZONES else None


def in_zone(upload: Upload, name: str) -> Upload:
    """Give a time that has no zone the one that was written beside it."""
    if upload.time and (zone := zone_named(name)):
        return upload._replace(time=upload.time.replace(tzinfo=zone))
    return upload._replace(zone=name)


def zones_meant(name: str, due: datetime) -> list[tzinfo]:
    """Return what an unclear abbreviation may mean: the zone of `due`, if that can be it."""
    hours = (due.utcoffset() or timedelta()) / timedelta(hours=1)
    # No abbreviation that we lack is UTC's, so a due date in UTC tells nothing of the place.
    fits = hours in AMBIGUOUS_ZONES[name] if name in AMBIGUOUS_ZONES else hours or not name
    meanings = [hours] if fits else AMBIGUOUS_ZONES.get(name, ANY_ZONE)
    return [timezone(timedelta(hours=one)) for one in meanings]


def _zone(name: str | None, offset: int | None) -> timezone | None:
    return zone_named(name or "") if offset is None else timezone(timedelta(seconds=offset))


def upload_at(time: datetime) -> Upload:
    return Upload(max(int(time.replace(tzinfo=time.tzinfo or UTC).timestamp()), 1), None, time)


def with_timestamps(files: list[Entry]) -> list[Entry]:
    """Date the files beside and below nbgrader's timestamp, unless a platform has dated them."""
    uploads = {}
    for file in files:
        if file.name == TIMESTAMP_FILE and not file.upload.number:
            with contextlib.suppress(UserError):
                text = text_of(file.read(limit=200)).strip()
                time, zone = read_time(text), re.search(r" ([A-Z]{3,5})$", text)
                # nbgrader means UTC where it names no zone.
                named = "" if time.tzinfo else zone[1] if zone else "UTC"
                uploads[file.parts[:-1]] = in_zone(upload_at(time), named)
    if not uploads:
        return files

    def dated(file: Entry) -> Entry:
        # The outermost: a student may have an older one among their own files.
        above = (file.parts[:depth] for depth in range(len(file.parts)))
        return replace(file, upload=next((uploads[a] for a in above if a in uploads), file.upload))

    return [dated(file) for file in files]
