"""Whether a task's code keeps to libraries through which it cannot come to scikit-learn's answers.

This only saves time: watching calls halves Python's speed. In any doubt, the answer is no.
"""

import dis
import gc
import types
from typing import Any

import numpy as np

from autograder.worker.inside import state, student_objects

HARMLESS = (
    "abc", "bisect", "collections", "copy", "dataclasses", "decimal", "fractions", "functools",
    "heapq", "itertools", "math", "numbers", "numpy", "operator", "pandas", "random", "scipy",
    "sklearn.base", "statistics", "typing", "warnings",
)  # fmt: skip
# Code with one of these names may fetch what no object of its own leads to.
FAR_REACHING = frozenset([
    "__builtins__", "__globals__", "__import__", "eval", "exec", "get_ipython", "globals",
    "import_module", "metrics", "model_selection", "modules", "multiclass",
])  # fmt: skip
MAX_OBJECTS = 2000


def is_harmless(target: Any) -> bool:
    waiting, seen = [target], {}
    while waiting:
        item = waiting.pop()
        if (
            isinstance(item, str | int | float | bytes | None)
            and type(item).__module__ == "builtins"
        ):
            continue
        if id(item) not in seen:
            seen[id(item)] = item  # Holding it keeps its id from being used again.
            parts = _parts(item)
            if parts is None or len(seen) > MAX_OBJECTS:
                return False
            waiting += parts
    return True


def _parts(item: Any) -> list[Any] | None:
    """Return what code can get at through this object, or None if that may be anything."""
    if isinstance(item, types.ModuleType):
        return [] if _is_harmless_module(item.__name__) else None
    if isinstance(item, types.FunctionType):
        held = [item.__closure__, item.__defaults__, item.__kwdefaults__, vars(item)]
        if item.__code__.co_filename in state.shown_names:
            named = _named_by(item)
            return None if named is None else held + named
        return held if _is_harmless_module(item.__globals__.get("__name__")) else None
    if isinstance(item, types.BuiltinFunctionType) and item.__module__:
        is_known = item.__module__ == "builtins" or _is_harmless_module(item.__module__.lstrip("_"))
        return [] if is_known and item.__name__ not in FAR_REACHING else None
    if isinstance(item, type):
        if item.__module__ == "builtins" or _is_harmless_module(item.__module__.lstrip("_")):
            return []
        return [*item.__bases__, *vars(item).values()]
    if isinstance(item, np.ndarray) and item.dtype.hasobject:
        return None
    return [type(item), *gc.get_referents(item)]


def _named_by(function: types.FunctionType) -> list[Any] | None:
    codes = list(student_objects.codes_in(function.__code__))
    names = {name for code in codes for name in code.co_names}
    importing = [code for code in codes if dis.opmap["IMPORT_NAME"] in code.co_code[::2]]
    steps = (step for code in importing for step in dis.get_instructions(code))
    imported = [step.argval for step in steps if step.opname == "IMPORT_NAME"]
    if names & FAR_REACHING or not all(map(_is_harmless_module, imported)):
        return None
    return [function.__globals__.get(name) for name in names]


def _is_harmless_module(name: Any) -> bool:
    return name in HARMLESS or str(name).partition(".")[0] in HARMLESS
