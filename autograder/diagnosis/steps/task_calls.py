"""Recording the calls that one task makes to the student's other tasks."""

import contextlib
import functools
import hashlib
import inspect
import sys
import traceback
import types
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from autograder.diagnosis.steps.brief import brief, with_kind
from autograder.worker import wire
from autograder.worker.inside import faults, importing, state, student_objects
from autograder.worker.inside.snapshot import snapshot

MAX_CALLS = 60
MAX_BYTES = 400_000  # Of one call's arguments, or of its result.


@dataclass
class Recorder:
    """It stands in for each task's name, from `install` until `remove`."""

    parameters: dict[str, list[str]]  # The stub's names, by the id of the task.
    corrections: dict[str, Any] = field(default_factory=dict)  # Right results, by a call's key.
    given: dict[str, Any] = field(default_factory=dict)  # The arguments of the outermost call.
    on_call: Callable[[str, str], None] = lambda call, outcome: None

    calls: dict[str, dict[str, Any]] = field(default_factory=dict)  # By key, as they ended.
    is_complete: bool = True
    watched: list[str] = field(default_factory=list)
    running: list[str] = field(default_factory=list)
    # The outermost call that an exception has just ended: the exception, and the facts.
    broken: tuple[BaseException, dict[str, Any]] | None = None
    _replaced: list[tuple[dict[str, Any], str, Any]] = field(default_factory=list)

    def install(self, target: Any) -> None:
        reached = student_objects.reached_from(target)[0]
        own = [m for name, m in sys.modules.items() if name.startswith(f"{importing.PACKAGE}.")]
        spaces = [*(function.__globals__ for function in reached), *map(vars, own)]
        for task_id in self.parameters:
            module, _, name = task_id.partition(".")
            home = sys.modules.get(f"{importing.PACKAGE}.{module}")
            function = (vars(home) if home else state.namespace).get(name)
            if not callable(function) or isinstance(function, type) or function is target:
                continue
            stand_in = self._stand_in(task_id, function)
            for space in spaces:
                for alias in [alias for alias, value in space.items() if value is function]:
                    self._replaced.append((space, alias, function))
                    space[alias] = stand_in
                    self.watched.append(task_id)

    def remove(self) -> None:
        while self._replaced:
            space, alias, function = self._replaced.pop()
            space[alias] = function

    def _stand_in(self, task_id: str, function: Callable[..., Any]) -> Callable[..., Any]:
        @functools.wraps(function)
        def recording(*ordered: Any, **named: Any) -> Any:
            if task_id in self.running:
                return function(*ordered, **named)  # Only the outermost call answers for a task.
            arguments = _by_stubs_names(function, ordered, named, self.parameters[task_id])
            is_wanted = self.is_complete or self.corrections or not self.running
            key = _key(task_id, arguments) if is_wanted else ""
            if key in self.corrections:
                return _copy(self.corrections[key])
            facts = {"task": task_id, "key": key, "arguments": self._packed(arguments, key)}
            text = _as_text(task_id, arguments, brief) if not self.running else ""
            self.running.append(task_id)
            try:
                result = function(*ordered, **named)
            except BaseException as error:
                facts |= {"raised": type(error).__name__, "from": _place_of_caller()}
                facts["text"] = _as_text(task_id, arguments, with_kind)
                self.broken = error, facts
                self._keep(facts)
                raise
            finally:
                self.running.pop()
            self._keep(facts | {"returned": _encoded(result) if self.is_complete else None})
            if text:
                self.on_call(text, f"returned {brief(result)}")
            return result

        return recording

    def _keep(self, facts: dict[str, Any]) -> None:
        if len(self.calls) < MAX_CALLS or ("raised" in facts and len(self.calls) < 2 * MAX_CALLS):
            self.calls.setdefault(facts["key"], facts)
        elif facts["key"] not in self.calls:
            self.is_complete = False

    def _packed(self, arguments: dict[str, Any] | None, key: str) -> dict[str, Any] | None:
        """Return each argument as bytes, or as the name under which the grader handed it in."""
        if arguments is None or not key or key in self.calls:
            return None
        packed = {}
        for name, value in arguments.items():
            handed_in = (own for own, given in self.given.items() if given is value)
            packed[name] = _encoded(value) or next(handed_in, None)
        return packed if all(packed.values()) else None


_correcting = Recorder({})


def correct(target: Any, parameters: dict[str, list[str]], corrections: dict[str, Any]) -> None:
    """From now on these calls return the right result. With none, all is as it was. A probe."""
    global _correcting
    _correcting.remove()
    _correcting = Recorder(parameters, corrections)
    if corrections:
        _correcting.install(target)


def _place_of_caller() -> str:
    for frame, line in traceback.walk_stack(sys._getframe()):
        code = frame.f_code
        if code.co_filename in state.shown_names:
            return faults.place(code.co_filename, line, code.co_qualname.split(".")[0])
    return ""


def _by_stubs_names(
    function: Callable[..., Any], ordered: tuple, named: dict[str, Any], stub: list[str]
) -> dict[str, Any] | None:
    """Return None for a call that does not fit the function, or that the stub does not allow."""
    try:
        signature = inspect.signature(function)
        given = signature.bind(*ordered, **named).arguments
    except (TypeError, ValueError):
        return None
    renamed = iter(name for name in stub if name not in signature.parameters)
    meanings = {own: own if own in stub else next(renamed, "") for own in signature.parameters}
    arguments = {meanings[own]: value for own, value in given.items()}
    return None if "" in arguments else arguments


def _key(task_id: str, arguments: dict[str, Any] | None) -> str:
    if arguments is None or not all(_is_plain(v) or hasattr(v, "fit") for v in arguments.values()):
        return task_id
    return hashlib.sha256(ascii((task_id, snapshot(arguments))).encode()).hexdigest()


def _as_text(task_id: str, arguments: dict[str, Any] | None, shown: Callable[[Any], str]) -> str:
    listed = (f"{name}={shown(value)}" for name, value in (arguments or {}).items())
    return f"{task_id.partition('.')[2]}({'...' if arguments is None else ', '.join(listed)})"


def _encoded(value: Any) -> bytes | None:
    with contextlib.suppress(wire.TooLargeError):
        return wire.encode(value, MAX_BYTES) if _is_plain(value) else None
    return None


def _is_plain(value: Any, depth: int = 4) -> bool:
    """Say whether a value is small data that can be read without using it up."""
    if isinstance(value, dict | list | tuple):
        items = value.values() if isinstance(value, dict) else value
        return depth > 0 and len(value) <= 5000 and all(_is_plain(i, depth - 1) for i in items)
    if isinstance(value, np.ndarray) or hasattr(value, "iloc"):
        return bool(value.size <= MAX_BYTES / 4)
    return isinstance(value, types.NoneType | int | float | str | bytes | np.generic)


def _copy(value: Any) -> Any:
    return value.copy() if hasattr(value, "copy") else value
