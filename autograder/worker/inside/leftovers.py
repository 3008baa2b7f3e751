"""A summary of all that one task could leave behind for the next, in the same process.

Where a process cannot fork, it serves another task only if this summary has not changed.
"""

import decimal
import gc
import inspect
import locale
import operator
import os
import random
import signal
import sys
import threading
import types
import warnings
import zlib
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

from autograder.worker.inside import state

MAX_OBJECTS = 500_000


@dataclass
class StateSummary:
    own: list[Any]
    settings: str
    libraries: list[tuple[Any, dict[str, Any]]]  # Every module and class, with its names.


def summary() -> StateSummary:
    names = [(holder, dict(vars(holder))) for holder in _modules_and_classes()]
    return StateSummary(list(_own_objects()), repr(_settings()), names)


def is_unchanged(before: StateSummary) -> bool:
    return (
        before.own == list(_own_objects())
        and before.settings == repr(_settings())
        and not any(_is_patched(names, vars(holder)) for holder, names in before.libraries)
    )


def files(folders: list[Path]) -> list[tuple[str, int, int, int]]:
    """List what is in these folders, but not in other file systems mounted below them."""
    found, waiting = [], list(map(str, folders))
    for folder in waiting:
        for entry in os.scandir(folder):
            status = entry.stat(follow_symlinks=False)
            if not entry.is_dir(follow_symlinks=False):
                found.append((entry.path, status.st_mode, status.st_size, status.st_mtime_ns))
            elif not os.path.ismount(entry.path) and os.access(entry.path, os.W_OK):
                found.append((entry.path, status.st_mode, 0, 0))
                waiting.append(entry.path)
    return sorted(found)


def _own_objects() -> Iterator[Any]:
    """Yield the content of everything that the student's global names lead to."""
    own = [vars(m) for m in list(sys.modules.values()) if _file_of(m) in state.shown_names]
    waiting: list[Any] = [state.namespace, *own]
    names = {namespace.get("__name__") for namespace in waiting}
    seen: dict[int, Any] = {}  # Holding each object keeps its id from being used again.
    while waiting:
        item = waiting.pop()
        if isinstance(item, str | bytes | int | float | None):
            yield repr(item) if isinstance(item, float) else item
        elif id(item) not in seen and not _is_a_librarys(item, names):
            seen[id(item)] = item
            if len(seen) > MAX_OBJECTS:
                yield object()  # Too much to compare, so it counts as changed.
                return
            yield type(item).__name__, _hidden_content(item)
            waiting += _parts(item)


def _is_a_librarys(item: Any, own_names: set[Any]) -> bool:
    if isinstance(item, type | types.FunctionType):
        return item.__module__ not in own_names
    return isinstance(item, types.ModuleType | types.CodeType | types.BuiltinFunctionType)


def _parts(item: Any) -> list[Any]:
    if isinstance(item, dict | types.MappingProxyType):
        # Python keeps notes of its own under such names.
        kept = [pair for pair in item.items() if not str(pair[0]).startswith(("__", "_abc_"))]
        return [part for pair in kept for part in pair]
    if isinstance(item, types.FunctionType):
        return [item.__defaults__, item.__kwdefaults__, item.__closure__, vars(item)]
    if isinstance(item, type):
        return [dict(vars(item))]
    if isinstance(item, np.ndarray):
        return list(item.flat) if item.dtype == object else []
    getattr(item, "__dict__", None)  # Python makes this on first use, which is no change.
    return gc.get_referents(item)


def _hidden_content(item: Any) -> Any:
    """Return what an object holds outside Python objects, or a new object if that is unknown."""
    if isinstance(item, np.ndarray):
        return item.shape, item.dtype.hasobject or zlib.crc32(item.tobytes())
    if isinstance(item, np.random.BitGenerator):
        return repr(item.state)
    if isinstance(item, random.Random):
        return item.getstate()
    if isinstance(item, bytearray):
        return bytes(item)
    return object() if hasattr(type(item), "__next__") else None


def _file_of(module: Any) -> Any:
    return getattr(module, "__dict__", {}).get("__file__")


def _modules_and_classes() -> list[Any]:
    modules = [m for m in list(sys.modules.values()) if type(m) is types.ModuleType]
    classes: list[type] = [object]
    for known in classes:
        children: list[type] = type.__subclasses__(known)
        classes += [child for child in children if child.__base__ is known]
    # Each request gets warning filters of its own.
    return [*(module for module in modules if module not in (state, warnings)), *classes]


def _is_patched(before: Mapping[str, Any], now: Mapping[str, Any]) -> bool:
    if len(before) == len(now) and all(map(operator.is_, before.values(), now.values())):
        return False
    changed = [
        str(name) for name in {*before, *now} if before.get(name, ...) is not now.get(name, ...)
    ]
    # Libraries keep private caches, and load more of themselves as they go.
    return any(
        not (name.startswith("_") or name.endswith("_cache") or inspect.ismodule(now.get(name)))
        for name in changed
    )


def _settings() -> list[Any]:
    found: list[Any] = [
        (
            np.geterr(),
            np.get_printoptions(),
            decimal.getcontext().prec,
            decimal.getcontext().rounding,
        ),
        (dict(os.environ), os.getcwd(), sys.path, locale.setlocale(locale.LC_ALL)),
        (sys.getrecursionlimit(), gc.isenabled(), threading.active_count()),
        [signal.getsignal(number) for number in signal.valid_signals()],
    ]
    if sklearn := sys.modules.get("sklearn"):
        found.append(sklearn.get_config())
    if pandas := sys.modules.get("pandas"):
        found.append(_options(pandas.options))
    return found


def _options(group: Any) -> Any:
    if type(group) is not type(sys.modules["pandas"].options):
        return group
    return [_options(getattr(group, name)) for name in dir(group)]
