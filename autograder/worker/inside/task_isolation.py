"""Give each task the student's code as it was just after loading, without loading it again.

A task's turn runs in a fork of the loaded worker, which is then thrown away. Where forking is
missing or unsafe it runs in the worker itself, which is kept only if the turn left no trace.
"""

import contextlib
import gc
import os
import signal
import sys
import threading
from dataclasses import dataclass
from pathlib import Path
from typing import NoReturn

import psutil

from autograder.worker import processes
from autograder.worker.inside import leftovers, state


@dataclass
class _Turn:
    files: list[tuple[str, int, int, int]]
    done: int | None = None  # In a fork: the pipe on which it says that it ended as asked.
    before: leftovers.StateSummary | None = None


_turn = _Turn([])
_open_files = 0


def note_fresh_worker() -> None:
    global _open_files
    _open_files = _count("fd")


def begin() -> bool:
    """Start a task's turn. Return True in the fork, and False at once if there can be none.

    In the parent, wait for the fork, and return whether the worker can be used again.
    """
    global _turn
    _turn = _Turn(leftovers.files(state.writable))
    # A fork loses threads, hangs after OpenMP has used any, and shares its place in open files.
    is_alone = threading.active_count() == 1 and _count("task") <= 1
    if not (state.may_fork and is_alone and _count("fd") == _open_files):
        _turn.before = leftovers.summary()
        return False
    processes.adopt_orphans()
    gc.freeze()
    heard, said = os.pipe()
    if (fork := os.fork()) == 0:
        os.close(heard)
        _turn.done, state.pid = said, os.getpid()
        return True
    os.close(said)
    status = os.waitpid(fork, 0)[1]
    os.set_blocking(heard, False)
    with open(heard, "rb", buffering=0) as pipe:
        if not pipe.read(1):
            _die_likewise(os.waitstatus_to_exitcode(status))
    with contextlib.suppress(ChildProcessError):
        os.waitpid(-1, os.WNOHANG)
        return False  # The task left a process behind.
    return leftovers.files(state.writable) == _turn.files


def end() -> bool:
    """Say whether this worker is as it was before the turn."""
    if _turn.done is not None:
        os.write(_turn.done, b".")
        os._exit(0)
    return (
        leftovers.files(state.writable) == _turn.files
        and _turn.before is not None
        and leftovers.is_unchanged(_turn.before)
        and not processes.descendants(psutil.Process())
    )


def _count(kind: str) -> int:
    """Count this process's threads or open files. A sandbox may have no /proc to ask."""
    folder = Path("/proc/self", kind)
    return len(os.listdir(folder)) if sys.platform == "linux" and folder.exists() else 0


def _die_likewise(exit_code: int) -> NoReturn:
    if exit_code < 0:
        with contextlib.suppress(OSError):
            signal.signal(-exit_code, signal.SIG_DFL)
        os.kill(os.getpid(), -exit_code)
    os._exit(exit_code)
