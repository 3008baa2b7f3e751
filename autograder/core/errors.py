"""The error for problems that the person at the keyboard can put right."""

import difflib
from collections.abc import Iterable


class UserError(Exception):
    """Shown as its message alone, without a traceback."""


class PackError(UserError):
    """A fault in a pack, and never the student's. Its message names the file and the cure."""


class MachineError(UserError):
    """The computer failed, which says nothing about the answer that it was running."""


def unknown_name(kind: str, name: str, known: Iterable[str]) -> UserError:
    """Build the error for a mistyped name, with the nearest known ones."""
    names = list(known)
    by_spelling = {candidate.lower(): candidate for candidate in names}
    close = [by_spelling[match] for match in difflib.get_close_matches(name.lower(), by_spelling)]
    if close:
        return UserError(f"There is no {kind} {name!r}. Did you mean {' or '.join(close[:2])}?")
    return UserError(f"There is no {kind} {name!r}. Choose from: {', '.join(names)}.")
