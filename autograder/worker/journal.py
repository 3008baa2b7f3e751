"""Where a recording estimator writes down what was done to it.

It is a file, so that entries survive cloning, threads and child processes.
"""

import json
from typing import Any

from autograder.worker import state


def record(**entry: Any) -> None:
    if state.journal:
        with state.journal.open("ab", buffering=0) as file:
            file.write(json.dumps(entry).encode() + b"\n")


def take() -> str:
    """Return the entries since the last call, a line each."""
    if not (state.journal and state.journal.exists()):
        return ""
    entries = state.journal.read_text(encoding="utf-8")
    state.journal.unlink()
    return entries
