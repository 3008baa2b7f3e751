"""The grader's end of the channel. Everything that arrives on it is untrusted."""

import contextlib
import json
import pickle
import sys
import time
import types
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from autograder.core.errors import PackError
from autograder.worker import wire
from autograder.worker.host.launcher import START_SECONDS, Launcher
from autograder.worker.host.watchdog import TICK_SECONDS, OutOfMemoryError, OutOfTimeError, Watchdog
from autograder.worker.wire import Request

# Asked for a loader's name, arguments and options, it returns any complaint, and the data.
DataSource = Callable[[str, list[Any], dict[str, Any]], tuple[str, Any]]


class WorkerDiedError(Exception):
    def __init__(self, exit_code: int | None, meant_it: bool) -> None:
        super().__init__(f"it ended with code {exit_code}.")
        self.exit_code = exit_code
        self.meant_it = meant_it  # The student's code was about to end a process.


class GarbledReplyError(Exception):
    pass


@dataclass(frozen=True)
class Fault:
    """An exception in the student's code."""

    kind: str
    text: str
    location: str
    code: str
    function: str
    raised_by_student: bool
    cause: str = ""  # What the worker recognised behind it: the key of a Cause in diagnosis/causes.
    facts: dict[str, list[str]] = field(default_factory=dict)
    kit_fault: str = ""  # An error of ours, if the search for the cause ended in one.


@dataclass(frozen=True)
class Reply:
    value: Any = None
    fault: Fault | None = None
    printed: str = ""
    warnings: list[str] = field(default_factory=list)
    journal: list[dict[str, Any]] = field(default_factory=list)


class Worker:
    def __init__(
        self, launcher: Launcher, libraries: list[str], setup: tuple, data: DataSource
    ) -> None:
        """`setup` holds the arguments of `operations.begin`."""
        self.launcher, self.data, self.known_code = launcher, data, set(setup[1])
        self.channel = launcher.start(libraries)
        self.channel.settimeout(TICK_SECONDS)
        self.running = True
        self.is_forked = False  # Whether a fork of the worker is answering in its place.
        # Called with the seconds that a request has taken so far. It may raise to give up.
        self.on_wait: Callable[[float], None] = lambda seconds: None
        generous = Watchdog(START_SECONDS, memory=2**40)
        self.request(generous, Request.PRELOAD, libraries)
        if fault := self.request(generous, Request.BEGIN, *setup).fault:
            self.stop()
            raise RuntimeError(f"the worker could not start: {fault.kind}: {fault.text}")

    def request(self, watchdog: Watchdog, operation: Request, *arguments: Any) -> Reply:
        """Run `operation` in the worker. If this raises, the worker has been stopped."""
        self._watchdog, self._began = watchdog, time.monotonic()
        watchdog.start_call()
        meant_it = False
        try:
            self._send((operation.value, arguments))
            while not isinstance(reply := self._receive(), Reply):
                if reply is None:
                    meant_it = True
                else:
                    self._send(self.data(*reply))
        except ConnectionError:
            raise WorkerDiedError(self.stop(dying=True), meant_it) from None
        except BaseException:
            self.stop()
            raise
        watchdog.end_call()
        return reply

    def begin_turn(self, watchdog: Watchdog) -> None:
        """Start a task's turn, so that nothing which it does reaches the next."""
        self.is_forked = self.request(watchdog, Request.BEGIN_TURN).value is True

    def end_turn(self, watchdog: Watchdog) -> bool:
        """Say whether the worker is as it was before the turn, and may serve another."""
        try:
            return self.running and self.request(watchdog, Request.END_TURN).value is True
        except (WorkerDiedError, GarbledReplyError, OutOfTimeError, OutOfMemoryError):
            return False
        finally:
            self.is_forked = False

    def stop(self, dying: bool = False) -> int | None:
        if not self.running:
            return None
        self.running = False
        if dying:
            # Its channel closes a moment before its exit code is settled.
            time.sleep(0.02)
        try:
            return self.launcher.stop()
        finally:
            self.channel.close()

    def write(self, data: Any) -> None:
        """Take pickle's output, so that large arrays are sent without being copied."""
        unsent = pickle.PickleBuffer(data).raw()
        while unsent:
            with contextlib.suppress(TimeoutError):
                unsent = unsent[self.channel.send(unsent) :]
            self._keep_watch()

    def _send(self, message: Any) -> None:
        _Sender(self).dump(message)

    def _receive(self) -> Reply | tuple[str, list, dict] | None:
        """Return the reply, a call of a loader, or None if the code is about to end a process."""
        (size,) = wire.LENGTH.unpack(self._read(wire.LENGTH.size))
        if size > wire.MAX_REPLY_BYTES:
            raise GarbledReplyError
        content = self._read(size)
        try:
            return _parse(wire.decode(content))
        except Exception:
            raise GarbledReplyError from None

    def _read(self, size: int) -> bytes:
        received = bytearray()
        while len(received) < size:
            chunk = b""
            with contextlib.suppress(TimeoutError):
                chunk = self.channel.recv(min(size - len(received), 1 << 20))
                if not chunk:
                    raise ConnectionError
                received += chunk
            self._keep_watch(is_silent=not chunk)
        return bytes(received)

    def _keep_watch(self, is_silent: bool = False) -> None:
        if self._watchdog.is_due():
            # A fork shares the worker's memory, which must not be counted twice.
            self._watchdog.check(self.launcher.family()[self.is_forked :], is_silent)
            self.on_wait(time.monotonic() - self._began)


class _Sender(pickle.Pickler):
    """Refuses what the worker could not import, which would look like the student's fault."""

    def __init__(self, worker: Worker) -> None:
        super().__init__(worker, protocol=5)
        self.known_code = worker.known_code

    def reducer_override(self, item: Any) -> Any:
        if isinstance(item, type | types.FunctionType):
            home = item.__module__
            if home.startswith(wire.PACKS) and home not in self.known_code:
                raise PackError(
                    f"{sys.modules[home].__file__} defines {item.__name__}, but the student's "
                    "process never gets that file. Move it to probes.py."
                )
        return NotImplemented


def _parse(message: dict[str, Any]) -> Reply | tuple[str, list, dict] | None:
    if "ending" in message:
        return None
    if "needs" in message:
        name, arguments, options = message["needs"]
        return str(name), list(arguments), dict(options)
    fault = None
    if "fault" in message:
        *texts, raised_by_student, cause, facts, kit_fault = message["fault"].values()
        kind, text, location, code, function = map(str, texts)
        facts = {str(name): [str(item) for item in items] for name, items in facts.items()}
        fault = Fault(
            kind,
            text,
            location,
            code,
            function,
            bool(raised_by_student),
            str(cause),
            facts,
            str(kit_fault),
        )
    return Reply(
        message.get("value"),
        fault,
        str(message["printed"]),
        [str(name) for name in message["warnings"]],
        [json.loads(line) for line in message["journal"].splitlines()],
    )
