"""Moodle: <name>_<participant or group id>_assignsubmission_<plugin>/<file>, or without folders."""

import re
from collections.abc import Collection

from autograder.classroom.platforms import AS_TEXT, Claim, Claims
from autograder.core.file_listing import Entry

# The default group has no id.
_NAME = re.compile(
    r"(?P<name>.+?)(?:_(?P<id>\d*))?_assignsubmission_(?P<plugin>[a-z\d]+)(?:_(?P<file>.*))?",
    re.IGNORECASE | re.DOTALL,
)


def claims(entries: list[Entry], known_ids: Collection[str]) -> Claims:
    found = {}
    for top in {entry.parts[0] for entry in entries}:
        if match := _NAME.fullmatch(top):
            remark = AS_TEXT if match["plugin"].lower() == "onlinetext" else ""
            found[top] = [
                Claim(match["name"], match["id"] or "", match["file"] or "", remark=remark)
            ]
    return found
