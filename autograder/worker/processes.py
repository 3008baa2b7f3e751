"""Limiting a process, and ending its whole family."""

import contextlib
import ctypes
import functools
import glob
import os
import signal
import sys
from pathlib import Path

import psutil

PR_SET_PDEATHSIG = 1
PR_SET_CHILD_SUBREAPER = 36


def descendants(root: psutil.Process) -> list[psutil.Process]:
    if _lists_children():
        return _listed_descendants(root.pid)
    try:
        return root.children(recursive=True)
    except psutil.Error:
        return []


@functools.cache
def _lists_children() -> bool:
    """Linux may list a thread's children. psutil reads about every process on the machine."""
    return os.path.exists("/proc/thread-self/children")


def _listed_descendants(root: int) -> list[psutil.Process]:
    found, waiting = [], [root]
    for parent in waiting:
        for listing in glob.glob(f"/proc/{parent}/task/*/children"):
            with contextlib.suppress(OSError):
                waiting += map(int, Path(listing).read_bytes().split())
    for pid in waiting[1:]:
        with contextlib.suppress(psutil.Error):
            found.append(psutil.Process(pid))
    return found


def kill_family(root: psutil.Process) -> None:
    """Kill `root`, which leads its own process group, and all that it started."""
    for process in [*descendants(root), root]:
        with contextlib.suppress(psutil.Error):
            process.kill()
    kill_group(root.pid)


def prctl(option: int, value: int) -> None:
    """Change one of this process's settings in Linux."""
    _libc().prctl(option, value)


@functools.cache
def _libc() -> ctypes.CDLL:
    return ctypes.CDLL(None)


def adopt_orphans() -> None:
    """Become the parent of what the student's code leaves running, so that it can be found."""
    prctl(PR_SET_CHILD_SUBREAPER, 1)


def fork_bound_to_parent() -> int:
    """Do as `os.fork`, but have Linux kill the child when the parent ends."""
    parent = os.getpid()
    if (child := os.fork()) == 0:
        prctl(PR_SET_PDEATHSIG, signal.SIGKILL)
        if os.getppid() != parent:
            os._exit(1)
    return child


def kill_group(leader: int) -> None:
    if sys.platform != "win32":
        with contextlib.suppress(ProcessLookupError, PermissionError):
            os.killpg(leader, signal.SIGKILL)


def limit_memory(allowance: int) -> None:
    """Make a huge allocation fail at once. The watchdog enforces the exact limit."""
    if sys.platform == "linux":
        import resource

        sizes, in_use = Path("/proc/self/statm"), 2**30  # A generous guess, for want of /proc.
        if sizes.exists():
            in_use = int(sizes.read_text().split()[5]) * resource.getpagesize()
        # Numerical libraries reserve buffers for every core, and touch few of them.
        wanted = in_use + allowance + (os.cpu_count() or 1) * 200_000_000
        _, hard = resource.getrlimit(resource.RLIMIT_DATA)
        soft = wanted if hard == resource.RLIM_INFINITY else min(wanted, hard)
        resource.setrlimit(resource.RLIMIT_DATA, (soft, hard))
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
