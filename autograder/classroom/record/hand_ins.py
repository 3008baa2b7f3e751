"""Adding a download to the record, and reading from it all that each student ever handed in."""

import functools
import hashlib
import itertools
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime
from typing import Any, NamedTuple

from autograder.classroom.intake.people import Participant, in_order
from autograder.classroom.intake.times import with_timestamps
from autograder.classroom.record.database import Database, Week
from autograder.classroom.record.tables import Attempts, Removals
from autograder.core.file_listing import MAX_UNPACKED_BYTES, STUDENT_LIMITS, Entry, Refused, Upload

PARTIAL = "partial"
ABOUT = ("platform", "team", "doubt", "remark")
RENAMED = "a later download, which has these files under another name"
STALE_WORKSHEET = (
    "Their files have changed, but not the worksheet's time for them. Download the worksheet again."
)


class StoredFile(NamedTuple):
    parts: list[str]
    shown: str
    size: int
    sha256: str  # Empty for a folder, and for a file that was not read.
    refusal: str
    upload: list[Any]

    def entry(self, database: Database) -> Entry:
        number, late, time, *rest = self.upload
        upload = Upload(number, late, time and datetime.fromisoformat(time), *rest)
        load = functools.partial(database.file, self.sha256) if self.sha256 else None
        return Entry(tuple(self.parts), self.shown, self.size, load, self.refusal, upload)


@dataclass(frozen=True)
class Attempt:
    row: Attempts

    @functools.cached_property
    def files(self) -> list[StoredFile]:
        return [StoredFile(*file) for file in self.row.files]

    @property
    def owner(self) -> tuple[str, str]:
        """A student stays the same under a new name, if the platform gives a sure id."""
        row = self.row
        return ("" if row.user_id and not row.about["doubt"] else row.name, row.user_id)

    @functools.cached_property
    def id(self) -> str:
        """The same in every download that holds this attempt, even once it is no longer late."""
        files = sorted((f.parts, f.sha256, f.upload[0]) for f in self.files if f.size or f.refusal)
        return hashlib.sha256(ascii((self.owner, files)).encode()).hexdigest()[:8]

    @property
    def time(self) -> str:
        return max((file.upload[2] or "" for file in self.files), default="")

    @property
    def order(self) -> int:
        """Later is higher, and 0 is unknown. Canvas numbers each file, so its first one counts."""
        numbers = [file.upload[0] for file in self.files if file.upload[0]]
        return (max if self.time else min)(numbers, default=0)

    def prints(self, by_content_alone: bool) -> set[object]:
        """Return what shows each file to be the same one, in a download that names it otherwise."""
        return {
            (f.sha256, None if by_content_alone else (not self.time and f.upload[0]) or f.shown)
            for f in self.files
            if f.sha256
        }


def stored_attempt(database: Database, person: Participant, source: str) -> Attempt:
    """Keep a student's files. The attempt does not count until it is given to `add`."""
    files: list[list[Any]] = []
    hashes, room, kept = [], STUDENT_LIMITS.archive_bytes, 0
    for entry in sorted(with_timestamps(person.entries), key=lambda entry: entry.size):
        sha256, refusal = "", entry.refusal
        try:
            if entry.load and kept + entry.size > MAX_UNPACKED_BYTES:
                refusal = f"is past the limit of {MAX_UNPACKED_BYTES:,} bytes in all"
            elif entry.load:
                sha256 = database.keep_file(entry.read(STUDENT_LIMITS.archive_bytes))
                kept += entry.size
        except Refused as error:
            refusal = error.why
        if not entry.is_folder:
            # A desk's rows name this digest. Past some room, only a file's size counts in it.
            fits = bool(sha256) and entry.size <= room
            room -= entry.size * fits
            hashes.append(sha256 if fits else hashlib.sha256(str(entry.size).encode()).hexdigest())
        time = entry.upload.time
        upload = list(entry.upload._replace(time=time and time.isoformat()))  # type: ignore[arg-type]
        files.append([list(entry.parts), entry.shown, entry.size, sha256, refusal, upload])
    about = {name: getattr(person, name) for name in ABOUT}
    about["aliases"] = list(person.aliases)
    digest = hashlib.sha256(bytes.fromhex("".join(sorted(hashes)))).hexdigest()
    files.sort(key=lambda file: file[1])
    return Attempt(Attempts(*person.named_as, about, digest, files, source))


def add(week: Week, download: list[Attempt]) -> None:
    """Add what is new in a download. Whoever is not in it keeps what they have."""
    last = {attempt.owner: attempt for attempt in recorded(week)}
    new = [
        one for one in download if one.owner not in last or last[one.owner].row[:5] != one.row[:5]
    ]
    week.add(one.row for one in new)
    # A roster can settle whose files are, and Canvas can take the masks off an anonymous class.
    reasons = {row.attempt: row.who for row in week.rows(Removals)}
    present, removed = {one.owner for one in download}, removed_ids(week)
    returned = [one for one in download if one.id in removed and reasons[one.id] == RENAMED]
    week.add(Removals(one.id, False, RENAMED) for one in returned)
    seen = {is_unsure: set[object]() for is_unsure in (False, True)}
    for one, is_unsure in itertools.product(new + returned, seen):
        seen[is_unsure] |= one.prints(is_unsure)
    for one in last.values():
        prints = one.prints(is_unsure := bool(one.row.about["doubt"]))
        if (
            one.owner not in present
            and one.id not in removed
            and prints
            and prints <= seen[is_unsure]
        ):
            week.add([Removals(one.id, True, RENAMED)])


def recorded(week: Week) -> list[Attempt]:
    """An attempt of which the record has only some files gives way to the whole of it."""
    attempts = [Attempt(row) for row in week.rows(Attempts)]
    whole = {(one.owner, one.row.digest) for one in attempts if PARTIAL not in one.row.about}
    return [
        one
        for one in attempts
        if PARTIAL not in one.row.about or (one.owner, one.row.digest) not in whole
    ]


def removed_ids(week: Week) -> set[str]:
    states = {row.attempt: row.is_removed for row in week.rows(Removals)}
    return {attempt for attempt, is_removed in states.items() if is_removed}


def by_owner(attempts: Iterable[Attempt]) -> list[list[Attempt]]:
    """Return each student's different attempts, in the order in which they were handed in."""
    found = defaultdict(list)
    for attempt in attempts:
        found[attempt.owner].append(attempt)
    return [_in_order(own) for own in found.values()]


def people(week: Week) -> list[Participant]:
    removed = removed_ids(week)
    counting = [attempt for attempt in recorded(week) if attempt.id not in removed]
    return participants(week, by_owner(counting))


def participants(week: Week, attempts: list[list[Attempt]]) -> list[Participant]:
    return in_order([_participant(week.database, own) for own in attempts])


def _in_order(attempts: list[Attempt]) -> list[Attempt]:
    attempts = [one for one in attempts if one.files] or attempts
    attempts = [one for one in attempts if not _is_misdated(one, attempts)]
    # Of two sightings of one attempt, the later knows more.
    distinct = list({one.id: one for one in reversed(attempts)})[::-1]
    latest = {one.id: one for one in attempts}
    # An attempt with no time comes after all that the record had before it.
    orders = itertools.accumulate((latest[one].order for one in distinct), max)
    places = {
        one: latest[one].order or so_far for one, so_far in zip(distinct, orders, strict=True)
    }
    return [latest[one] for one in sorted(distinct, key=places.__getitem__)]


def _is_misdated(attempt: Attempt, attempts: list[Attempt]) -> bool:
    """Whether the same files were seen again with a time, where these had none or another's."""
    twins = [one for one in attempts if one.row.digest == attempt.row.digest and one.order]
    if not any(one.order != attempt.order for one in twins):
        return False
    return not attempt.order or _has_anothers_time(attempt, attempts)


def _has_anothers_time(attempt: Attempt, attempts: list[Attempt]) -> bool:
    """Moodle's times come in a worksheet, which may be older than the download."""
    first = next(one for one in attempts if one.time == attempt.time)
    is_new_work = not attempt.prints(True) <= first.prints(True)
    return attempt.row.about["platform"] == "Moodle" and bool(attempt.time) and is_new_work


def _participant(database: Database, attempts: list[Attempt]) -> Participant:
    *earlier, last = attempts
    row = last.row
    person = Participant(row.name, row.user_id, **{name: row.about[name] for name in ABOUT})
    person.aliases = tuple(row.about["aliases"])
    person.named_as, person.digest = (row.name, row.user_id), row.digest
    person.entries = [file.entry(database) for file in last.files]
    person.earlier = [
        [file.entry(database) for file in one.files]
        for one in earlier
        if not one.row.about["doubt"]
    ]
    person.late_doubt = STALE_WORKSHEET if _has_anothers_time(last, attempts) else ""
    return person
