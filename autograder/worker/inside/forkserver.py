"""A process that imports the libraries once, and forks a worker on request (Linux).

It holds no labels and no seed, and never runs a fit, so forking it is safe. It serves one
worker at a time, and exits, leaving nothing behind, when the grader's socket closes.
"""

import contextlib
import ctypes
import gc
import json
import os
import resource
import select
import shutil
import signal
import socket
import sys
from pathlib import Path
from typing import NoReturn

import psutil

from autograder.core import patches, paths
from autograder.worker import processes
from autograder.worker.inside import leftovers, operations, serve

PR_SET_DUMPABLE = 4
PR_SET_NO_NEW_PRIVS = 38
MAX_REQUEST_BYTES = 65_536

# For a worker that is not trusted. Threads count as processes.
MAX_PROCESSES = 64
MAX_OPEN_FILES = 256
OTHER_FOLDERS = (Path("/tmp"), Path("/dev/shm"))
MAX_WRITTEN_BYTES = 2**30


def main() -> None:
    control, scratch = socket.socket(fileno=int(sys.argv[1])), Path(sys.argv[2])
    # Then may come the user to become, and a word that says that this is a sandbox.
    guarded, sandboxed = len(sys.argv) > 3, len(sys.argv) > 4
    if guarded and not sandboxed:
        _prepare_to_leave_root(scratch, user=int(sys.argv[3]))
    if guarded:
        _guard_against_workers(user=int(sys.argv[3]))
    processes.adopt_orphans()
    patches.run_joblib_in_turn()
    with contextlib.suppress(ConnectionError):
        while True:
            request, descriptors, *_ = socket.recv_fds(control, MAX_REQUEST_BYTES, 1)
            if not request:
                break
            operations.preload(json.loads(request))
            if descriptors:
                _run_worker(control, descriptors[0], scratch, guarded, sandboxed)
    shutil.rmtree(scratch, ignore_errors=True)
    os._exit(0)


def _prepare_to_leave_root(scratch: Path, user: int) -> None:
    """Do what bubblewrap would have done."""
    os.chown(scratch, user, user)
    ctypes.CDLL(None).prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0)
    # Python or the kit may lie below a folder that only root can enter, such as root's home.
    for folder in (Path(os.__file__).parent, paths.PACKAGE):
        if not paths.is_open_to_all(folder):
            _import_through_a_handle(folder)


def _import_through_a_handle(folder: Path) -> None:
    handle = Path("/proc/self/fd", str(os.open(folder, os.O_PATH)))
    modules = [getattr(module, "__dict__", {}) for module in list(sys.modules.values())]
    searched = [sys.path, *(names.get("__path__") for names in modules)]
    for places in (places for places in searched if isinstance(places, list)):
        for number, place in enumerate(map(Path, places)):
            if place.is_relative_to(folder):
                places[number] = str(handle / place.relative_to(folder))


def _guard_against_workers(user: int) -> None:
    if os.getuid() != user:
        os.setgroups([])
        os.setgid(user)
        os.setuid(user)
    # No worker may then trace this process, or read its memory and descriptors.
    processes.prctl(PR_SET_DUMPABLE, 0)
    # A sandbox's first process gets only the signals that it has a handler for.
    signal.signal(signal.SIGINT, signal.SIG_DFL)


def _run_worker(
    control: socket.socket, channel: int, scratch: Path, guarded: bool, sandboxed: bool
) -> None:
    """Fork a worker. When the grader says stop, report its end, and whether all is as it was."""
    writable = [scratch, *OTHER_FOLDERS] if sandboxed else [scratch]
    # Python and its libraries may be mounted below /tmp.
    kept = {path for folder in writable for path in folder.iterdir()}
    inheritance = _inheritance(writable)
    # Keeps the worker's garbage collector from copying every page that it inherits.
    gc.freeze()
    pid = processes.fork_bound_to_parent()
    if pid == 0:
        control.close()
        _become_worker(socket.socket(fileno=channel), writable, guarded)
    os.close(channel)
    try:
        _wait_for_end_or_stop(pid, control, writable if sandboxed else [])
    finally:
        exit_code = _kill_all_children(pid, sandboxed)
    try:
        for folder in writable:
            _empty(folder, kept)
        reusable = _inheritance(writable) == inheritance
    except (OSError, RecursionError):
        reusable = False
    control.recv(1)
    control.send(json.dumps([exit_code, reusable]).encode())


def _inheritance(writable: list[Path]) -> list[object]:
    """Return what one worker could change, of all that the next one inherits."""
    return [
        [resource.getrlimit(kind) for kind in range(resource.RLIMIT_RTTIME + 1)],
        (os.getpriority(os.PRIO_PROCESS, 0), os.sched_getaffinity(0), os.sched_getscheduler(0)),
        [(folder.stat().st_mode, _attributes(folder)) for folder in writable],
        leftovers.files(writable),
    ]


def _attributes(folder: Path) -> list[str]:
    with contextlib.suppress(OSError):
        return os.listxattr(folder)
    return []


def _become_worker(channel: socket.socket, writable: list[Path], guarded: bool) -> NoReturn:
    try:
        os.setsid()
        if guarded:
            _cap_resources()
        serve.serve(channel, writable, may_fork=True)
    finally:
        os._exit(1)


def _cap_resources() -> None:
    processes.prctl(PR_SET_DUMPABLE, 1)
    # If the machine runs short of memory, the kernel should end this, and not the grader.
    with contextlib.suppress(OSError):
        Path("/proc/self/oom_score_adj").write_text("1000")
    resource.setrlimit(resource.RLIMIT_NPROC, (MAX_PROCESSES, MAX_PROCESSES))
    resource.setrlimit(resource.RLIMIT_NOFILE, (MAX_OPEN_FILES, MAX_OPEN_FILES))
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))


def _wait_for_end_or_stop(pid: int, control: socket.socket, in_memory: list[Path]) -> None:
    while not select.select([control], [], [], 0.1)[0]:
        # An old bubblewrap cannot cap these folders' size.
        if sum(shutil.disk_usage(folder).used for folder in in_memory) > MAX_WRITTEN_BYTES:
            return
        if os.waitid(os.P_PID, pid, os.WEXITED | os.WNOHANG | os.WNOWAIT):
            return


def _kill_all_children(worker: int, sandboxed: bool) -> int:
    """Return the worker's exit code, once no child is left."""
    os.kill(worker, signal.SIGKILL)
    processes.kill_group(worker)
    if sandboxed and os.getpid() == 1:
        # Every other process in this sandbox at once, so that none can fork out of the way.
        with contextlib.suppress(ProcessLookupError):
            os.kill(-1, signal.SIGKILL)
    exit_code = os.waitstatus_to_exitcode(os.waitpid(worker, 0)[1])
    with contextlib.suppress(ChildProcessError):
        while True:
            if os.waitpid(-1, os.WNOHANG)[0] == 0 and not sandboxed:
                for process in processes.descendants(psutil.Process()):
                    with contextlib.suppress(psutil.Error):
                        process.kill()
    return exit_code


def _empty(folder: Path, kept: set[Path]) -> None:
    for path in set(folder.iterdir()) - kept:
        if path.is_dir() and not path.is_symlink():
            shutil.rmtree(path)
        else:
            path.unlink()
