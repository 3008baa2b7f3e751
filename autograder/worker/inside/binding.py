"""Handing arguments to a function whose parameters the student may have renamed."""

import inspect
from collections.abc import Callable, Mapping, Sequence
from typing import Any

_IN_ORDER = (inspect.Parameter.POSITIONAL_ONLY, inspect.Parameter.POSITIONAL_OR_KEYWORD)


_last: list[Any] = [None, {}]


def _parameters(function: Callable[..., Any]) -> Mapping[str, inspect.Parameter]:
    """A task is called dozens of times in a row, and reading a signature is slow."""
    if _last[0] is not function:
        _last[:] = function, inspect.signature(function).parameters
    return _last[1]


def bind(
    function: Callable[..., Any], arguments: dict[str, Any], stub: Sequence[str]
) -> tuple[list[Any], dict[str, Any]]:
    """Return what to pass in order and what by name. `stub` has the stub's parameter names.

    A parameter that kept its name gets that argument. One that was renamed gets the argument
    which the stub has in its place.
    """
    stub = stub if set(arguments) <= set(stub) else list(arguments)
    in_stubs_order = [arguments[name] for name in stub if name in arguments]
    try:
        parameters = _parameters(function)
    except (TypeError, ValueError):
        return in_stubs_order, {}
    named = {
        name: value
        for name, value in arguments.items()
        if name in parameters and parameters[name].kind != inspect.Parameter.POSITIONAL_ONLY
    }
    if len(named) == len(arguments):
        return [], named

    own = [p for p in parameters.values() if p.kind in _IN_ORDER]
    renamed = iter(name for name in stub if name not in parameters)
    meanings = [p.name if p.name in stub else next(renamed, "") for p in own]
    if not set(arguments) <= {*meanings, *named}:
        return in_stubs_order, {}
    ordered = [arguments.get(name, p.default) for name, p in zip(meanings, own, strict=True)]
    if any(value is inspect.Parameter.empty for value in ordered):
        return in_stubs_order, {}
    return ordered, {name: value for name, value in named.items() if name not in meanings}
