"""The grader's end of the channel. Everything that arrives on it is untrusted."""

import contextlib
import io
import json
import pickle
import sys
import time
import types
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any, TypeVar

from autograder.core.errors import PackError
from autograder.worker import wire
from autograder.worker.host.launcher import START_SECONDS, Launcher
from autograder.worker.host.watchdog import TICK_SECONDS, OutOfMemoryError, OutOfTimeError, Watchdog
from autograder.worker.wire import Message, Request

CHUNK_BYTES = 100_000
_MESSAGES = frozenset(Message)
T = TypeVar("T")

# Asked for a loader's name, arguments and options, it returns any complaint, and the data.
DataSource = Callable[[str, list[Any], dict[str, Any]], tuple[str, Any]]


class WorkerDiedError(Exception):
    def __init__(self, exit_code: int | None, meant_it: bool) -> None:
        super().__init__(f"it ended with code {exit_code}.")
        self.exit_code = exit_code
        self.meant_it = meant_it  # The student's code was about to end a process.


class GarbledReplyError(Exception):
    pass


LOSSES = (WorkerDiedError, GarbledReplyError, OutOfTimeError, OutOfMemoryError)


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
    journal: list[dict[str, Any]] = field(default_factory=list)


# A reply as it came, or the way in which the worker was lost instead.
RawReply = bytes | Exception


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
        self._unread = bytearray()
        generous = Watchdog(START_SECONDS, memory=2**40)
        self.request(generous, Request.PRELOAD, libraries)
        if fault := self.request(generous, Request.BEGIN, *setup).fault:
            self.stop()
            raise RuntimeError(f"the worker could not start: {fault.kind}: {fault.text}")

    def request(self, watchdog: Watchdog, operation: Request, *arguments: Any) -> Reply:
        """Run `operation` in the worker. If this raises, the worker has been stopped."""
        with self._watched(watchdog):
            self._send((operation.value, arguments))
            _, reply = self._await_reply()
        return self.parse(reply)

    def call_each(self, watchdog: Watchdog, calls: Sequence[bytes]) -> list[RawReply]:
        """Run calls from `small_call` in one trip. The replies end with the first that raises."""
        replies: list[RawReply] = []
        try:
            with self._watched(watchdog):
                self._send(list(calls))
                for _ in calls:
                    has_more, reply = self._await_reply()
                    replies.append(reply)
                    if not has_more:
                        break
        except LOSSES as loss:
            replies.append(loss)
        return replies

    def parse(self, reply: RawReply) -> Reply:
        """If this raises, the worker has been stopped."""
        if isinstance(reply, Exception):
            raise reply
        try:
            return _decoded(reply, _parse_reply)
        except GarbledReplyError:
            self.stop()
            raise

    def begin_turn(self, watchdog: Watchdog) -> None:
        """Start a task's turn, so that nothing which it does reaches the next."""
        self.is_forked = self.request(watchdog, Request.BEGIN_TURN).value is True

    def end_turn(self, watchdog: Watchdog) -> bool:
        """Say whether the worker is as it was before the turn, and may serve another."""
        try:
            return self.running and self.request(watchdog, Request.END_TURN).value is True
        except LOSSES:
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

    @contextlib.contextmanager
    def _watched(self, watchdog: Watchdog) -> Iterator[None]:
        self._watchdog, self._began, self._means_to_end = watchdog, time.monotonic(), False
        watchdog.start_call()
        try:
            yield
        except ConnectionError:
            raise WorkerDiedError(self.stop(dying=True), self._means_to_end) from None
        except BaseException:
            self.stop()
            raise
        watchdog.end_call()

    def _send(self, message: Any) -> None:
        _Sender(self, self.known_code).dump(message)

    def _await_reply(self) -> tuple[bool, bytes]:
        """Serve the code's needs until it has replied. Say too whether another reply follows."""
        self._means_to_end = False
        while True:
            kind, size = wire.HEADER.unpack(self._read(wire.HEADER.size))
            has_more = kind == Message.REPLY_AND_MORE
            limit = wire.MAX_SMALL_BYTES if has_more else wire.MAX_REPLY_BYTES
            if kind not in _MESSAGES or size > limit:
                raise GarbledReplyError
            content = self._read(size)
            if kind == Message.ENDING:
                self._means_to_end = True
            elif kind == Message.NEEDS_DATA:
                self._send(self.data(*_decoded(content, _parse_need)))
            else:
                return has_more, content

    def _read(self, size: int) -> bytes:
        while len(self._unread) < size:
            chunk = b""
            with contextlib.suppress(TimeoutError):
                chunk = self.channel.recv(CHUNK_BYTES)
                if not chunk:
                    raise ConnectionError
                self._unread += chunk
            self._keep_watch(is_silent=not chunk)
        content = bytes(self._unread[:size])
        del self._unread[:size]
        return content

    def _keep_watch(self, is_silent: bool = False) -> None:
        if self._watchdog.is_due():
            # A fork shares the worker's memory, which must not be counted twice.
            self._watchdog.check(self.launcher.family()[self.is_forked :], is_silent)
            self.on_wait(time.monotonic() - self._began)


def small_call(arguments: tuple, known_code: set[str]) -> bytes | None:
    """Return a call as a worker gets it, or None if it is too large to go with others."""
    pickled = _SmallBuffer()
    with contextlib.suppress(wire.TooLargeError):
        _Sender(pickled, known_code).dump((Request.CALL.value, arguments))
        return pickled.getvalue()
    return None


class _SmallBuffer(io.BytesIO):
    def write(self, data: Any) -> int:
        data = pickle.PickleBuffer(data).raw()
        if self.tell() + len(data) > wire.MAX_SMALL_BYTES:
            raise wire.TooLargeError
        return super().write(data)


class _Sender(pickle.Pickler):
    """Refuses what the worker could not import, which would look like the student's fault."""

    def __init__(self, file: Worker | io.BytesIO, known_code: set[str]) -> None:
        super().__init__(file, protocol=5)
        self.known_code = known_code

    def reducer_override(self, item: Any) -> Any:
        if isinstance(item, type | types.FunctionType):
            home = item.__module__
            if home.startswith(wire.PACKS) and home not in self.known_code:
                raise PackError(
                    f"{sys.modules[home].__file__} defines {item.__name__}, but the student's "
                    "process never gets that file. Move it to probes.py."
                )
        return NotImplemented


def _decoded(content: bytes, parse: Callable[[Any], T]) -> T:
    try:
        return parse(wire.decode(content))
    except wire.MALFORMED:
        raise GarbledReplyError from None


def _parse_need(message: Any) -> tuple[str, list[Any], dict[str, Any]]:
    name, arguments, options = message
    return str(name), list(arguments), dict(options)


def _parse_reply(message: dict[str, Any]) -> Reply:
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
        json.loads(f"[{','.join(message['journal'].splitlines())}]"),
    )
