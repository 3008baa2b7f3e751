"""A value that is used as another kind: a frame as an array, a pair as two arguments, or None."""

import ast
import re
import types
from typing import Any

import numpy as np

from autograder.checks.mistakes import Mistake
from autograder.core.wording import counted
from autograder.diagnosis.causes.cause import Cause, Seen
from autograder.diagnosis.causes.python_lines import Spot, parsed, recogniser
from autograder.worker.inside import state

FRAME_AS_ARRAY = Cause(
    "frame-as-array",
    "`{name}` is a pandas {kind}, but `{use}` is for NumPy arrays.",
    Mistake(
        "frame-as-array",
        'In a DataFrame, square brackets take the name of a column, as in X["name"]. '
        "Use X.iloc[...] to choose rows or columns by position. Or turn it into an array first, "
        "with X.to_numpy().",
        needs_pair=True,
    ),
)
ARRAY_AS_FRAME = Cause(
    "array-as-frame",
    "`{name}` is a NumPy array, but `{use}` is for pandas.",
    Mistake(
        "array-as-frame",
        "An array has no column names and no index. Choose by position: write X[rows] for rows, "
        "and X[:, 0] for the first column. Note that most steps of a pipeline give an array to the "
        "next one, even if they were given a DataFrame.",
        needs_pair=True,
    ),
)
LIST_AS_ARRAY = Cause(
    "list-as-array",
    "`{name}` is a Python list, but `{use}` is for NumPy arrays.",
    Mistake(
        "list-as-array", "Turn the list into an array first, with np.array(...).", needs_pair=True
    ),
)
PAIR_AS_ONE = Cause(
    "pair-as-one-argument",
    "`{pair}` is a pair of two values, but `{function}` gets it as one argument. So `{missing}` is "
    "missing.",
    Mistake(
        "pair-as-one-argument",
        "Unpack the pair first, as in first, second = pair. Then pass those as two arguments.",
        needs_pair=True,
    ),
)
VALUE_AS_POSITION = Cause(
    "value-as-position",
    "In `{use}`, the square brackets hold a value from `{name}`. They need a position, such as 0.",
)
IS_NONE = Cause("is-none", "`{name}` is None here, so `{use}` cannot work.")
TOO_FLAT = Cause(
    "too-flat",
    "`{name}` is flat: it has one axis, with {size}. But `{use}` needs more than one axis.",
)


@recogniser
def _missing_method(error: BaseException, spot: Spot) -> Seen | None:
    if not isinstance(error, AttributeError) or not (name := error.name):
        return None
    uses = [node for node in spot.nodes if isinstance(node, ast.Attribute) and node.attr == name]
    if len({ast.unparse(use) for use in uses}) != 1:
        return None
    owner = error.obj
    facts = {"name": ast.unparse(uses[0].value), "use": f".{name}", "kind": type(owner).__name__}
    if owner is None:
        return IS_NONE, facts
    if isinstance(owner, np.ndarray):
        import pandas as pd

        is_for_pandas = hasattr(pd.DataFrame, name) or hasattr(pd.Series, name)
        # These are as much a list's.
        return (ARRAY_AS_FRAME, facts) if is_for_pandas and not hasattr(list, name) else None
    if hasattr(np.ndarray, name) and isinstance(owner, list):
        return LIST_AS_ARRAY, facts
    return (FRAME_AS_ARRAY, facts) if hasattr(np.ndarray, name) and _is_pandas(owner) else None


@recogniser
def _wrong_index(error: BaseException, spot: Spot) -> Seen | None:
    is_lookup = isinstance(error, LookupError | TypeError)
    if not is_lookup and type(error).__name__ != "InvalidIndexError":
        return None
    for node in spot.nodes:
        if not (isinstance(node, ast.Subscript) and isinstance(node.value, ast.Name)):
            continue
        table, index = spot.names.get(node.value.id), _value_of(node.slice, spot)
        facts = {"name": node.value.id, "use": ast.unparse(node), "kind": type(table).__name__}
        is_by_position = isinstance(index, tuple) or np.asarray(index).dtype.kind in "iu"
        if hasattr(table, "columns") and is_by_position and not isinstance(error, IndexError):
            return FRAME_AS_ARRAY, facts
        if isinstance(table, np.ndarray) and isinstance(error, IndexError) and _is_names(index):
            is_own_value = isinstance(index, str) and index in table.ravel().tolist()
            return (VALUE_AS_POSITION if is_own_value else ARRAY_AS_FRAME), facts
        is_many = isinstance(index, tuple | list) or np.ndim(index) > 0
        if isinstance(table, list) and isinstance(error, TypeError) and is_many:
            return LIST_AS_ARRAY, facts
    return None


@recogniser
def _too_flat(error: BaseException, spot: Spot) -> Seen | None:
    if not re.search(r"equal to input rank|is 1-dimensional, but|of dimension 1\b", str(error)):
        return None
    for node in spot.nodes:
        match node:
            case (
                ast.Subscript(ast.Name(name))
                | ast.Call(args=[ast.Name(name), *_])
                | ast.Call(ast.Attribute(ast.Name(name)))
            ) if (node.end_lineno, node.end_col_offset) == spot.ends_at:
                if isinstance(array := spot.names.get(name), np.ndarray) and array.ndim == 1:
                    size = counted(array.size, "value")
                    return TOO_FLAT, {"name": name, "size": size, "use": ast.unparse(node)}
    return None


@recogniser
def _pair_as_one_argument(error: BaseException, spot: Spot) -> Seen | None:
    short = re.search(r"(\w+)\(\) missing 1 required positional argument: '(\w+)'", str(error))
    for call in spot.nodes if short and isinstance(error, TypeError) else ():
        if short and isinstance(call, ast.Call) and ast.unparse(call.func).endswith(short[1]):
            for pair in filter(lambda argument: _is_pair(argument, spot), call.args):
                facts = {"pair": ast.unparse(pair), "function": short[1], "missing": short[2]}
                return PAIR_AS_ONE, facts
    return None


def _value_of(index: ast.expr, spot: Spot) -> Any:
    """Return an index without running anything. Of one with a comma, only the kind is known."""
    match index:
        case ast.Tuple():
            return ()
        case ast.Constant(value):
            return value
        case ast.List(items) if all(isinstance(item, ast.Constant) for item in items):
            return ast.literal_eval(index)
        case ast.Name(name):
            value = spot.names.get(name)
            is_flat = isinstance(value, list) and all(map(np.isscalar, value))
            return value if is_flat or isinstance(value, np.ndarray | int | str) else None
    return None


def _is_names(index: Any) -> bool:
    return np.asarray(index).dtype.kind == "U"


def _is_pandas(value: Any) -> bool:
    return type(value).__module__.startswith("pandas") and hasattr(value, "iloc")


def _is_pair(argument: ast.expr, spot: Spot) -> bool:
    match argument:
        case ast.Tuple([_, _]):
            return True
        case ast.Name(name):
            return isinstance(value := spot.names.get(name), tuple) and len(value) == 2
        case ast.Call(ast.Name(name)):
            return _returns_a_pair(spot.names.get(name))
    return False


def _returns_a_pair(function: Any) -> bool:
    function = getattr(function, "__wrapped__", function)
    if not isinstance(function, types.FunctionType):
        return False
    code = function.__code__
    tree = parsed(code.co_filename) if code.co_filename in state.shown_names else ast.Module([], [])
    results = [
        inner.value
        for node in ast.walk(tree)
        if isinstance(node, ast.FunctionDef) and node.lineno == code.co_firstlineno
        for inner in ast.walk(node)
        if isinstance(inner, ast.Return)
    ]
    return any(isinstance(result, ast.Tuple) and len(result.elts) == 2 for result in results)
