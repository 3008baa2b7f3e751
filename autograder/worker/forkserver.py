"""A process that imports the libraries once, and forks a worker on request (Linux).

It holds no labels and no seed, and never runs a fit, so forking it is safe. It serves one
worker at a time, and exits, leaving nothing behind, when the grader's socket closes.
"""

import contextlib
import ctypes
import gc
import json
import os
import select
import shutil
import signal
import socket
import sys
from pathlib import Path
from typing import NoReturn

import psutil

from autograder.worker import operations, processes, serve, surroundings

PR_SET_PDEATHSIG = 1
PR_SET_CHILD_SUBREAPER = 36
MAX_REQUEST_BYTES = 65_536

_prctl = ctypes.CDLL(None).prctl


def main() -> None:
    control, scratch = socket.socket(fileno=int(sys.argv[1])), Path(sys.argv[2])
    # Orphans of the student's code become our children, so that we can find them.
    _prctl(PR_SET_CHILD_SUBREAPER, 1)
    surroundings.keep_jobs_in_this_process()
    with contextlib.suppress(ConnectionError):
        while True:
            request, descriptors, *_ = socket.recv_fds(control, MAX_REQUEST_BYTES, 1)
            if not descriptors:
                break
            operations.preload(json.loads(request))
            _run_worker(control, descriptors[0], scratch)
    shutil.rmtree(scratch, ignore_errors=True)
    os._exit(0)


def _run_worker(control: socket.socket, channel: int, scratch: Path) -> None:
    """Fork a worker, and when the grader says stop, report how it ended."""
    # Keeps the worker's garbage collector from copying every page that it inherits.
    gc.freeze()
    pid = os.fork()
    if pid == 0:
        control.close()
        _become_worker(socket.socket(fileno=channel), scratch)
    os.close(channel)
    try:
        _wait_for_end_or_stop(pid, control)
    finally:
        exit_code = _kill_all_children(pid)
    _empty(scratch)
    control.recv(1)
    control.send(str(exit_code).encode())


def _become_worker(channel: socket.socket, scratch: Path) -> NoReturn:
    try:
        os.setsid()
        _prctl(PR_SET_PDEATHSIG, signal.SIGKILL)
        serve.serve(channel, scratch)
    finally:
        os._exit(1)


def _wait_for_end_or_stop(pid: int, control: socket.socket) -> None:
    while not select.select([control], [], [], 0.1)[0]:
        if os.waitid(os.P_PID, pid, os.WEXITED | os.WNOHANG | os.WNOWAIT):
            return


def _kill_all_children(worker: int) -> int:
    """Return the worker's exit code, once no child is left."""
    os.kill(worker, signal.SIGKILL)
    processes.kill_group(worker)
    exit_code = os.waitstatus_to_exitcode(os.waitpid(worker, 0)[1])
    with contextlib.suppress(ChildProcessError):
        while True:
            if os.waitpid(-1, os.WNOHANG)[0] == 0:
                for process in processes.descendants(psutil.Process()):
                    with contextlib.suppress(psutil.Error):
                        process.kill()
    return exit_code


def _empty(folder: Path) -> None:
    folder.mkdir(exist_ok=True)
    for path in folder.iterdir():
        if path.is_dir() and not path.is_symlink():
            shutil.rmtree(path, ignore_errors=True)
        else:
            path.unlink()
