"""Gradescope's export: submission_<id>/ folders, and a file that says whose each is."""

import contextlib
import re
from collections.abc import Collection
from typing import Any

from autograder.classroom.intake import times
from autograder.classroom.platforms import Claim, Claims
from autograder.core.errors import UserError
from autograder.core.file_listing import Entry, Upload

METADATA = "submission_metadata.yml"
MAX_METADATA_BYTES = 200_000_000


def claims(entries: list[Entry], known_ids: Collection[str]) -> Claims:
    metadata = next((entry for entry in entries if entry.parts == (METADATA,)), None)
    if metadata is None:
        return {}
    found: Claims = {METADATA: []}
    submissions = _read(metadata)
    for top in {entry.parts[0] for entry in entries} - {METADATA}:
        match submissions.get(top):
            case {":submitters": [_, *_] as people} as about:
                team = top if len(people) > 1 else ""
                found[top] = [_claim(top, dict(one), _upload(about), team) for one in people]
            case _ if top.startswith("submission_"):
                found[top] = [Claim(top, "", doubt=f"{METADATA} does not say whose {top} is.")]
    return found


def _read(metadata: Entry) -> dict[str, Any]:
    import yaml

    # An export may end a YAML document after each submission.
    text = re.sub(rb"(?m)^(?:\.\.\.|---)[ \t\r]*$", b"", metadata.read(MAX_METADATA_BYTES))
    try:
        # This loader builds only text, lists and tables, so an id keeps its leading zeros.
        return dict(yaml.load(text, getattr(yaml, "CBaseLoader", yaml.BaseLoader)) or {})
    except (yaml.YAMLError, ValueError, TypeError, RecursionError) as error:
        mark = getattr(error, "problem_mark", None)
        place = f" at line {mark.line + 1}" if mark else ""
        raise UserError(f"{metadata.shown} is damaged{place}. Export it again.") from None


def _claim(folder: str, person: dict[str, Any], upload: Upload, team: str) -> Claim:
    texts = (str(person.get(key, "")).strip() for key in (":name", ":sid", ":email"))
    name, sid, email = ("" if text in ("~", "null") else text for text in texts)
    aliases = (email,) if email else ()
    return Claim(name or email or folder, sid or email, "", upload, aliases, team)


def _upload(about: Any) -> Upload:
    with contextlib.suppress(UserError):
        return times.upload_at(times.read_time(str(about.get(":created_at", ""))))
    return Upload()
