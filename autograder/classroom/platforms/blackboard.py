"""Blackboard: <assignment>_<user name>_attempt_<time>_<file>, with a receipt for each attempt."""

import contextlib
import os
import re
from collections.abc import Collection
from datetime import datetime

from autograder.classroom.intake import times
from autograder.classroom.platforms import AS_TEXT, Claim, Claims
from autograder.core.errors import UserError
from autograder.core.file_listing import Entry
from autograder.core.storage import text_of

RECEIPT = "receipt.txt"
MAX_RECEIPT_BYTES = 1_000_000

_NAME = re.compile(
    r"(?P<head>.+?_.+?)_attempt_(?P<time>\d{4}(?:-\d\d){5})(?:_(?P<file>.+)|\.txt)", re.DOTALL
)
_WHO = re.compile(r"[^:\n]+: *(?P<name>.*) \((?P<user>[^()\n]+)\)\s*$", re.MULTILINE)
_ZONE = re.compile(r"\d:\d\d.* ([A-Z]{3,4})\s*$", re.MULTILINE)


def claims(entries: list[Entry], known_ids: Collection[str]) -> Claims:
    matches = {
        top: (match, time)
        for top in {entry.parts[0] for entry in entries}
        if (match := _NAME.fullmatch(top)) and (time := _time(match["time"]))
    }
    receipts = {e.name: _text(e) for e in entries if _is_receipt(e.name) and e.name in matches}
    people = {
        matches[top][0]["head"]: who
        for top, text in receipts.items()
        if (who := _WHO.match(text)) and matches[top][0]["head"].endswith(f"_{who['user']}")
    }
    heads = {match["head"] for match, _ in matches.values()}
    with_files = {match["head"] for match, _ in matches.values() if match["file"]}
    prefix = _assignment(heads, {head: who["user"] for head, who in people.items()}, known_ids)
    found = {}
    for top, (match, time) in matches.items():
        head, who = match["head"], people.get(match["head"])
        zone = _ZONE.search(receipts.get(f"{head}_attempt_{match['time']}.txt", ""))
        upload = times.in_zone(times.upload_at(time), zone[1] if zone else "")
        file, remark = match["file"] or RECEIPT, "" if head in with_files else AS_TEXT
        if who or (prefix and head.startswith(prefix)):
            user = who["user"] if who else head.removeprefix(prefix)
            claim = Claim((who and who["name"]) or user, user, file, upload, remark=remark)
        else:
            doubt = f"It is not clear where the user name starts in {head}. Give a --roster."
            claim = Claim(head, "", file, upload, doubt=doubt)
        found[top] = [claim]
    return found


def _assignment(heads: set[str], users: dict[str, str], known_ids: Collection[str]) -> str:
    """Return what stands before every user name. Both parts may hold underscores."""
    if users:
        return min(head.removesuffix(user) for head, user in users.items())
    shared = os.path.commonprefix(sorted(heads))  # noqa: RUF071
    options = [shared[: place + 1] for place, letter in enumerate(shared) if letter == "_"]
    for option in options:
        if any(head.removeprefix(option) in known_ids for head in heads):
            return option
    # One student alone shares all of their name with the class.
    return options[-1] if len(options) == 1 or (options and len(heads) > 1) else ""


def _is_receipt(name: str) -> bool:
    return bool((match := _NAME.fullmatch(name)) and not match["file"])


def _time(text: str) -> datetime | None:
    with contextlib.suppress(ValueError):
        return datetime.strptime(text, "%Y-%m-%d-%H-%M-%S")
    return None


def _text(receipt: Entry) -> str:
    with contextlib.suppress(UserError):
        return text_of(receipt.read(MAX_RECEIPT_BYTES))
    return ""
