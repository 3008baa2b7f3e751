"""Brightspace: <user>-<assignment> - <name> - <Mon D, YYYY HMM AM>, as a folder or a prefix."""

import contextlib
import re
from collections.abc import Collection

from autograder.classroom.intake import times
from autograder.classroom.platforms import Claim, Claims
from autograder.core.errors import UserError
from autograder.core.file_listing import Entry, Upload

_NAME = re.compile(
    r"(?P<first>\d+)-(?P<second>\d+) - (?P<name>.+?) ?- "
    r"(?P<day>(?:\w+\.? \d\d?|\d\d? \w+\.?),? \d{4}) (?P<hour>\d\d?)[_:]?(?P<minute>\d\d)"
    r"(?:\s(?P<half>[AP]M))?(?: - (?P<file>.+))?",
    re.DOTALL | re.IGNORECASE,
)


def claims(entries: list[Entry], known_ids: Collection[str]) -> Claims:
    tops = {entry.parts[0] for entry in entries}
    matches = [match for top in tops if (match := _NAME.fullmatch(top))]
    # The assignment's number is the one that the whole class shares.
    counts = {place: len({match[place] for match in matches}) for place in ("first", "second")}
    user = "second" if counts["first"] == 1 < counts["second"] else "first"
    return {m[0]: [Claim(m["name"], m[user], m["file"] or "", _upload(m))] for m in matches}


def _upload(match: re.Match[str]) -> Upload:
    with contextlib.suppress(UserError):
        clock = f"{match['hour']}:{match['minute']} {match['half'] or ''}"
        return times.upload_at(times.read_time(f"{match['day']} {clock}"))
    return Upload()
