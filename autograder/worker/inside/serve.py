"""A worker's main loop: take a request, run it, and send back plain data."""

import functools
import os
import pickle
import signal
import socket
import sys
import threading
import traceback
import warnings
from collections.abc import Callable
from pathlib import Path
from typing import Any, NoReturn

from autograder.worker import wire
from autograder.worker.inside import (
    calling,
    faults,
    journal,
    newest_libraries,
    operations,
    randomness,
    state,
    streams,
    task_isolation,
)


def serve(channel: socket.socket, writable: list[Path], may_fork: bool) -> NoReturn:
    """The first of the `writable` folders is the one to work in."""
    requests = channel.makefile("rb")
    state.pid, state.writable, state.may_fork = os.getpid(), writable, may_fork
    one_at_a_time = threading.Lock()

    def send(kind: wire.Message, content: bytes = b"") -> None:
        # A process that the student's code forked must not answer in the worker's place.
        if os.getpid() != state.pid:
            os._exit(0)
        channel.sendall(wire.HEADER.pack(kind, len(content)) + content)

    def receive() -> Any:
        if not requests.peek(1):
            os._exit(0)
        return pickle.load(requests)

    def ask_for_data(name: str, arguments: tuple, options: dict[str, Any]) -> Any:
        with one_at_a_time:
            send(wire.Message.NEEDS_DATA, wire.encode([name, arguments, options]))
            complaint, data = receive()
        if complaint:
            raise ValueError(complaint)
        return data

    state.ask_for_data = ask_for_data
    _announce_endings(lambda: send(wire.Message.ENDING))
    _move_in(writable[0])
    printed = streams.capture()
    task_isolation.note_fresh_worker()
    randomness.seed_the_unseeded()
    randomness.reseed()
    while True:
        request = receive()
        if isinstance(request, list):
            _answer_each(request, printed, send)
        else:
            operation, arguments = request
            send(wire.Message.REPLY, _answer(operation, arguments, printed)[0])


def _announce_endings(announce: Callable[[], None]) -> None:
    """Tell the grader before the student's code ends a process, or it would blame the machine."""

    def announcing(end: Callable[..., Any]) -> Callable[..., Any]:
        @functools.wraps(end)
        def announce_then_end(*arguments: Any) -> Any:
            callers = (frame.f_code.co_filename for frame, _ in traceback.walk_stack(None))
            if os.getpid() == state.pid and any(file in state.shown_names for file in callers):
                announce()
            return end(*arguments)

        return announce_then_end

    ways = {
        os: ("_exit", "kill", "killpg", "system"),
        signal: ("raise_signal", "pthread_kill", "alarm"),
    }
    for module, names in ways.items():
        for name in names:
            if hasattr(module, name):
                setattr(module, name, announcing(getattr(module, name)))


def _move_in(scratch: Path) -> None:
    home = scratch / "exercises"
    home.mkdir(parents=True, exist_ok=True)
    os.chdir(home)
    state.journal = scratch / "journal"
    sys.dont_write_bytecode = True
    sys.argv = ["exercise"]


def _answer_each(
    requests: list[bytes],
    printed: streams.CappedOutput,
    send: Callable[[wire.Message, bytes], None],
) -> None:
    """Answer calls that came together, until one goes wrong.

    Each reply leaves at once, so that the grader knows which call hangs or ends the process.
    """
    for number, request in enumerate(requests, start=1):
        operation, arguments = pickle.loads(request)
        reply, outcome = _answer(operation, arguments, printed)
        went_wrong = "fault" in outcome or outcome["value"]["banned"]
        if went_wrong or len(reply) > wire.MAX_SMALL_BYTES or number == len(requests):
            send(wire.Message.REPLY, reply)
            return
        send(wire.Message.REPLY_AND_MORE, reply)


def _answer(
    operation: str, arguments: tuple, printed: streams.CappedOutput
) -> tuple[bytes, dict[str, Any]]:
    with warnings.catch_warnings():
        streams.hide_warnings()
        newest_libraries.raise_what_is_now_an_error()
        try:
            outcome = {
                "value": (getattr(calling, operation, None) or getattr(operations, operation))(
                    *arguments
                )
            }
        except BaseException as error:
            outcome = {"fault": faults.describe(error)}
    extras = {"printed": printed.take(), "journal": journal.take()}
    return wire.encode(outcome | extras, wire.MAX_REPLY_BYTES), outcome
