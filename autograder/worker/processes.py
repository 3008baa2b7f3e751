"""Ending a process's whole family."""

import contextlib
import os
import signal
import sys

import psutil


def descendants(root: psutil.Process) -> list[psutil.Process]:
    try:
        return root.children(recursive=True)
    except psutil.Error:
        return []


def kill_family(root: psutil.Process) -> None:
    """Kill `root`, which leads its own process group, and all that it started."""
    for process in [*descendants(root), root]:
        with contextlib.suppress(psutil.Error):
            process.kill()
    kill_group(root.pid)


def kill_group(leader: int) -> None:
    if sys.platform != "win32":
        with contextlib.suppress(ProcessLookupError, PermissionError):
            os.killpg(leader, signal.SIGKILL)
