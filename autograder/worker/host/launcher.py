"""Starting and stopping worker processes. A launcher runs one worker at a time."""

import contextlib
import json
import multiprocessing.connection
import os
import secrets
import shutil
import socket
import subprocess
import sys
import tempfile
from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Any, Self

import psutil

from autograder.core import paths
from autograder.worker import processes

START_SECONDS = 300
TEMP = ("TMPDIR", "TEMP", "TMP")

# Imports the very package that the grader runs, then takes its folder off the path again.
BOOT = (
    "import sys; sys.path.insert(0, {root!r}); import autograder; del sys.path[0]; "
    "from autograder.worker.inside.{entry} import main; main()"
)


class Launcher(ABC):
    def __init__(self, threads: int | None = None) -> None:
        self.threads = threads
        self.process: subprocess.Popen[bytes] | None = None
        self.scratch = ""

    @abstractmethod
    def start(self, libraries: list[str]) -> socket.socket:
        """Start a worker that will need `libraries`, and return the channel to it."""

    @abstractmethod
    def stop(self) -> int | None:
        """End the worker and all that it started. Return its exit code, if that is known."""

    @abstractmethod
    def family(self) -> list[psutil.Process]:
        """Return the worker and its descendants."""

    def warm_up(self, libraries: Sequence[str] = ()) -> None:  # noqa: B027
        """Begin, in the background, to get a worker with these libraries ready."""

    def let_go(self) -> None:  # noqa: B027
        """After a fork, leave what this has started to the other process."""

    def close(self) -> None:
        if self.process:
            with contextlib.suppress(psutil.Error):
                processes.kill_family(psutil.Process(self.process.pid))
            processes.kill_group(self.process.pid)
            self.process.wait()
            self.process = None
        if self.scratch:
            shutil.rmtree(self.scratch, ignore_errors=True)

    def __enter__(self) -> Self:
        self.warm_up()
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def environment(self) -> dict[str, str]:
        dropped = ("AUTOGRADER_", "PYTEST_", "PYTHONWARNINGS", "PYTHONOPTIMIZE", "PYTHONINSPECT")
        variables = {key: text for key, text in os.environ.items() if not key.startswith(dropped)}
        return variables | self.fixed_environment() | dict.fromkeys(TEMP, self.scratch)

    def fixed_environment(self) -> dict[str, str]:
        variables = {
            "MPLBACKEND": "Agg",
            "OMP_WAIT_POLICY": "PASSIVE",  # Spinning threads would be charged as work.
            "PYTHONBREAKPOINT": "0",
            "PYTHONHASHSEED": "0",
            "PYTHONUTF8": "1",
        }
        if self.threads:
            for library in ("OMP", "OPENBLAS", "MKL"):
                variables[f"{library}_NUM_THREADS"] = str(self.threads)
        return variables

    def command(self, entry: str, arguments: list[str]) -> list[str]:
        boot = BOOT.format(root=str(paths.PACKAGE.parent), entry=entry)
        return [sys.executable, "-P", "-c", boot, *arguments]

    def _run(self, entry: str, arguments: list[str], **options: Any) -> subprocess.Popen[bytes]:
        self.scratch = os.path.realpath(tempfile.mkdtemp(prefix="autograder-"))
        self.process = subprocess.Popen(
            self.command(entry, [*arguments, self.scratch]),
            env=self.environment(),
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            start_new_session=True,
            **options,
        )
        return self.process


class ForkLauncher(Launcher):
    def warm_up(self, libraries: Sequence[str] = ()) -> None:
        # An idle server's socket is readable only once it has ended. Only a parent could `poll`.
        if not self.process or multiprocessing.connection.wait([self.control], timeout=0):
            self._start_server()
        if libraries:
            self.control.send(json.dumps(libraries).encode())

    def let_go(self) -> None:
        self.control.close()

    def _start_server(self) -> None:
        self.close()
        self.control, theirs = socket.socketpair(type=socket.SOCK_SEQPACKET)
        with theirs:
            descriptor = theirs.fileno()
            self._run(
                "forkserver", [str(descriptor)], pass_fds=[descriptor], stdin=subprocess.DEVNULL
            )

    def start(self, libraries: list[str]) -> socket.socket:
        self.warm_up()
        ours, theirs = socket.socketpair()
        with theirs:
            socket.send_fds(self.control, [json.dumps(libraries).encode()], [theirs.fileno()])
        return ours

    def stop(self) -> int | None:
        try:
            self.control.settimeout(30)
            self.control.send(b".")
            exit_code, reusable = json.loads(self.control.recv(64))
        except (OSError, ValueError):
            exit_code, reusable = None, False
        if not reusable:
            self.close()
        return exit_code

    def family(self) -> list[psutil.Process]:
        return processes.descendants(psutil.Process(self.process.pid)) if self.process else []

    def close(self) -> None:
        was_running = self.process is not None
        super().close()
        if was_running:
            self.control.close()


class _Spawn(Launcher):
    """One new Python process, which serves as one worker."""

    def prepare(self, libraries: list[str]) -> Self:
        self.password = secrets.token_hex(16)
        self.listener = socket.create_server(("127.0.0.1", 0))
        arguments = [str(self.listener.getsockname()[1]), str(os.getpid())]
        process = self._run("spawned", arguments, stdin=subprocess.PIPE)
        assert process.stdin
        with process.stdin:
            process.stdin.write(json.dumps([self.password, libraries]).encode())
        return self

    def start(self, libraries: list[str]) -> socket.socket:
        with self.listener:
            self.listener.settimeout(START_SECONDS)
            channel, _ = self.listener.accept()
        channel.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        if channel.recv(len(self.password)) != self.password.encode():
            raise ConnectionError("another program connected in the worker's place")
        return channel

    def stop(self) -> int | None:
        process = self.process
        self.listener.close()
        self.close()
        return process.returncode if process else None

    def family(self) -> list[psutil.Process]:
        if not self.process or self.process.poll() is not None:
            return []
        worker = psutil.Process(self.process.pid)
        return [worker, *processes.descendants(worker)]


class SpawnLauncher(Launcher):
    """Keeps a spare process, which imports the libraries while another is at work."""

    def __init__(self, threads: int | None = None) -> None:
        super().__init__(threads)
        self._current: _Spawn | None = None
        self._spare: _Spawn | None = None
        self._libraries: list[str] = []

    def warm_up(self, libraries: Sequence[str] = ()) -> None:
        is_bare = bool(libraries) and not self._libraries
        self._libraries = list(dict.fromkeys([*self._libraries, *libraries]))
        if self._spare and (is_bare or not self._spare.family()):
            self._spare.stop()
            self._spare = None
        if not self._spare:
            self._spare = _Spawn(self.threads).prepare(self._libraries)

    def start(self, libraries: list[str]) -> socket.socket:
        self.warm_up(libraries)
        assert self._spare
        self._current, self._spare = self._spare, None
        self.warm_up()
        return self._current.start(libraries)

    def stop(self) -> int | None:
        current, self._current = self._current, None
        return current.stop() if current else None

    def family(self) -> list[psutil.Process]:
        return self._current.family() if self._current else []

    def close(self) -> None:
        self.stop()
        self._current, self._spare = self._spare, None
        self.stop()


def make_launcher(threads: int | None = None) -> Launcher:
    """Return the best launcher for this platform. `threads` caps the numerical libraries."""
    return (ForkLauncher if can_fork() else SpawnLauncher)(threads)


def can_fork() -> bool:
    return sys.platform == "linux" and os.environ.get("AUTOGRADER_LAUNCHER") != "spawn"
