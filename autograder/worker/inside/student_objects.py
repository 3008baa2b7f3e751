"""Which of the student's own functions and classes a task's code reaches, without running it."""

import contextlib
import dis
import functools
import inspect
import types
from collections.abc import Iterator
from typing import Any

from autograder.worker.inside import importing, state

# A module's short name, or "" in a notebook, and a name in it.
Place = tuple[str, str]


def reached_from(target: Any) -> tuple[list[types.FunctionType], list[Place]]:
    """Return the student's functions that `target` may run, and the names that lead to them."""
    functions: list[types.FunctionType] = []
    places: list[Place] = []
    waiting = functions_in(target)
    while waiting:
        function = waiting.pop(0)
        if function in functions:
            continue
        functions.append(function)
        places += _imported_inside(function.__code__)
        # An odd object must cost no more than a gap in this list.
        with contextlib.suppress(AttributeError, RecursionError, TypeError):
            for place, value in _references(function):
                if found := functions_in(value):
                    waiting += found
                    places += [place, *map(_place_of, found)]
    return functions, list(dict.fromkeys(places))


def codes_in(code: types.CodeType) -> Iterator[types.CodeType]:
    yield code
    for constant in code.co_consts:
        if isinstance(constant, types.CodeType):
            yield from codes_in(constant)


def functions_in(value: Any, depth: int = 4) -> list[types.FunctionType]:
    """Return the student's functions that a value is, wraps or holds."""
    if isinstance(value, types.FunctionType) and value.__code__.co_filename in state.shown_names:
        return [value]
    if value is None or isinstance(value, types.ModuleType | str | int):
        return []
    if isinstance(value, type):
        parts = [part for base in value.__mro__ for part in vars(base).values()]
        parts = [getattr(part, "__func__", part) for part in parts if not isinstance(part, type)]
    elif isinstance(value, functools.partial):
        parts = [value.func, *value.args, *value.keywords.values()]
    elif isinstance(value, dict | list | tuple):
        parts = list(value.values() if isinstance(value, dict) else value)[:50]
    elif inspect.getattr_static(value, "get_params", None):
        parts = [type(value), *getattr(value, "__dict__", {}).values()]
    else:
        parts = [inspect.getattr_static(value, "__wrapped__", None)]
    inner = [part for part in parts if part is not None] if depth else []
    return [function for part in inner for function in functions_in(part, depth - 1)]


def _references(function: types.FunctionType) -> Iterator[tuple[Place, Any]]:
    names, home = function.__globals__, _short(function.__module__)
    for code in codes_in(function.__code__):
        # Reading the instructions is slow, and most code names nothing of the student's.
        own = [
            n for n in code.co_names if _is_own_module(names.get(n)) or functions_in(names.get(n))
        ]
        for step in dis.get_instructions(code) if own else ():
            if step.opname in ("LOAD_GLOBAL", "LOAD_NAME") and step.argval in own:
                yield (home, step.argval), names[step.argval]
                yield from _attributes(names[step.argval], code.co_names)
    enclosed = [cell.cell_contents for cell in function.__closure__ or () if _is_filled(cell)]
    for value in [*enclosed, *(function.__defaults__ or ())]:
        yield (home, ""), value


def _attributes(module: Any, names: tuple[str, ...]) -> Iterator[tuple[Place, Any]]:
    """Follow `module.task` and `exercises.module.task`, but no attribute of a library."""
    if _is_own_module(module):
        for name in names:
            if name in vars(module):
                yield (_short(module.__name__), name), vars(module)[name]
                if module.__name__ == importing.PACKAGE:
                    yield from _attributes(vars(module)[name], names)


def _is_own_module(value: Any) -> bool:
    return isinstance(value, types.ModuleType) and value.__name__.startswith(importing.PACKAGE)


def _imported_inside(code: types.CodeType) -> list[Place]:
    """An import inside a function has not run yet, so only its names can be followed."""
    return [
        (_short(step.argval), name)
        for inner in codes_in(code)
        if dis.opmap["IMPORT_NAME"] in inner.co_code[::2]
        for step in dis.get_instructions(inner)
        if step.opname == "IMPORT_NAME" and step.argval
        for name in inner.co_names
    ]


def _is_filled(cell: types.CellType) -> bool:
    return cell != types.CellType()


def _place_of(function: types.FunctionType) -> Place:
    return _short(function.__module__), function.__code__.co_qualname.split(".")[0]


def _short(module: Any) -> str:
    return "" if module == "__main__" else str(module).removeprefix(f"{importing.PACKAGE}.")
