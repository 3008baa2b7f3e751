"""A worker that is a new Python process, for platforms where forking is missing or unsafe."""

import json
import socket
import sys
import threading
import time
from pathlib import Path

import psutil

from autograder.worker import processes
from autograder.worker.inside import operations, serve


def main() -> None:
    port, grader_pid, scratch = int(sys.argv[1]), int(sys.argv[2]), Path(sys.argv[3])
    password, libraries = json.loads(sys.stdin.buffer.read())
    channel = socket.create_connection(("127.0.0.1", port))
    channel.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    channel.sendall(password.encode())
    threading.Thread(target=_die_with, args=[psutil.Process(grader_pid)], daemon=True).start()
    # A spare does this while it waits to be needed.
    operations.preload(libraries)
    serve.serve(channel, [scratch], may_fork=False)


def _die_with(grader: psutil.Process) -> None:
    while grader.is_running():
        time.sleep(0.5)
    processes.kill_family(psutil.Process())
