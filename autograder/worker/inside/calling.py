"""Calling the student's code, and noting what the call did besides returning."""

import contextlib
from collections.abc import Callable
from typing import Any

from autograder.worker import wire
from autograder.worker.inside import binding, by_hand, state
from autograder.worker.inside.snapshot import snapshot


def call(
    name: str, probe: Callable[..., Any] | None, arguments: dict[str, Any], watch_calls: bool
) -> dict[str, Any]:
    """Call the student's `name`, or hand it to a probe."""
    before = snapshot(arguments)
    is_watched = watch_calls and by_hand.needs_watching(state.namespace[name])
    watch: Any = by_hand.watch() if is_watched else contextlib.nullcontext([])
    with watch as banned:
        result = invoke(state.namespace[name], probe, arguments)
        # Encoding runs generators, so it too happens under watch.
        returned = wire.encode(result)
    changed = [key for key, value in arguments.items() if snapshot(value) != before[key]]
    earlier = state.earlier_result
    overwrote = earlier is not None and snapshot(earlier[0]) != earlier[1]
    state.earlier_result = (result, snapshot(result)) if probe in (None, apply) else None
    return {"returned": returned, "changed": changed, "overwrote": overwrote, "banned": banned}


def run(function: Callable[..., Any], *arguments: Any) -> Any:
    """Run a function of the kit's that belongs to no task."""
    return function(*arguments)


def invoke(target: Any, probe: Callable[..., Any] | None, arguments: dict[str, Any]) -> Any:
    return probe(target, **arguments) if probe else apply(target, **arguments)


def apply(function: Callable[..., Any], /, **arguments: Any) -> Any:
    """Call a function with arguments that have the stub's names, whatever it calls them."""
    stubs = (
        names for task, names in state.parameters.items() if state.namespace.get(task) is function
    )
    ordered, named = binding.bind(function, arguments, next(stubs, []))
    return function(*ordered, **named)
