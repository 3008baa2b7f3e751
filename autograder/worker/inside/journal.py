"""Where a recording estimator writes down what was done to it.

It is a file, so that entries survive cloning, threads and child processes.
"""

import itertools
import json
import os
from pathlib import Path
from typing import Any

from autograder.worker.inside import state

_serial_numbers = itertools.count()


class ScratchError(BaseException):
    """A file of ours could not be written. The student's code must not catch this."""


def write_new(path: Path, content: bytes) -> None:
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content)
    except OSError as error:
        raise ScratchError(error.strerror) from None


def new_id() -> str:
    """Name a thing in the journal. The same code gets the same names in every worker."""
    process = 0 if os.getpid() == state.pid else os.getpid()
    return f"{process}.{next(_serial_numbers)}"


def record(**entry: Any) -> None:
    if not state.journal:
        return
    line = json.dumps(entry).encode() + b"\n"
    try:
        with open(state.journal, "ab", buffering=0) as file:
            while line:
                line = line[file.write(line) :]
    except OSError as error:
        raise ScratchError(error.strerror) from None


def take() -> str:
    """Return the entries since the last call, a line each."""
    if not (state.journal and os.access(state.journal, os.F_OK)):
        return ""
    entries = state.journal.read_bytes().decode()
    state.journal.unlink()
    return entries
