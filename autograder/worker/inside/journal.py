"""Where a recording estimator writes down what was done to it.

It is a file, so that entries survive cloning, threads and child processes.
"""

import json
from pathlib import Path
from typing import Any

from autograder.worker.inside import state


class ScratchError(BaseException):
    """A file of ours could not be written. The student's code must not catch this."""


def append(path: Path, content: bytes) -> None:
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with path.open("ab") as file:
            file.write(content)
    except OSError as error:
        raise ScratchError(error.strerror) from None


def record(**entry: Any) -> None:
    if state.journal:
        append(state.journal, json.dumps(entry).encode() + b"\n")


def take() -> str:
    """Return the entries since the last call, a line each."""
    if not (state.journal and state.journal.exists()):
        return ""
    entries = state.journal.read_text(encoding="utf-8")
    state.journal.unlink()
    return entries
