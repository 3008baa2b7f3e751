"""Watch for calls that a by-hand task may not make.

Calls are watched, not source, so an alias is caught and an unused import is not.
"""

import contextlib
import sys
import threading
from collections.abc import Iterator
from types import FrameType

from autograder.worker.inside import faults, reachable_libraries, state

BANNED = ("sklearn.metrics", "sklearn.model_selection", "sklearn.multiclass")

# Decorators and helpers that only pass a call on.
GO_BETWEENS = ("sklearn.utils", "sklearn._config", "sklearn.externals", "sklearn.callback")


class _BannedModules(dict[object, bool]):
    def __missing__(self, name: object) -> bool:
        self[name] = str(name).startswith(BANNED)
        return self[name]


def needs_watching(target: object) -> bool:
    """A task's first call is always watched, and the others if they could make a banned call."""
    if state.harmless is None:
        state.harmless = reachable_libraries.is_harmless(target)
        return True
    return not state.harmless


@contextlib.contextmanager
def watch() -> Iterator[list[str]]:
    """Yield a list that gets the first banned call's name and place, if there is one."""
    caught: list[str] = []
    is_banned = _BannedModules()

    def on_call(frame: FrameType, event: str, argument: object) -> None:
        # This runs for every call. Reading frame.f_code would run the audit hook each time too.
        if is_banned[frame.f_globals.get("__name__")] and not caught:
            place = _student_behind(frame)
            if place is not None:
                library = ".".join(_module_of(frame).split(".")[:2])
                caught.extend([f"{library}.{frame.f_code.co_qualname.split('.')[0]}", place])

    threading.settrace(on_call)
    sys.settrace(on_call)
    try:
        yield caught
    finally:
        sys.settrace(None)
        threading.settrace(None)


def _module_of(frame: FrameType) -> str:
    return str(frame.f_globals.get("__name__"))


def _student_behind(frame: FrameType) -> str | None:
    """Return where the student made this call, or None if a model or an import made it."""
    caller: FrameType | None = frame
    while caller:
        module = _module_of(caller)
        if caller.f_code.co_filename in state.shown_names:
            return faults.place(caller.f_code.co_filename, caller.f_lineno)
        if module.startswith("importlib") or caller.f_code.co_name == "<module>":
            return None
        if module.startswith("sklearn") and not module.startswith(BANNED + GO_BETWEENS):
            return None
        if module == f"{__package__}.calling":
            break
        caller = caller.f_back
    return ""
