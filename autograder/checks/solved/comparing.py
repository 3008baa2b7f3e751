"""Reading a student's value in the form of any value that a solution may return."""

import datetime
import math
from collections.abc import Iterator
from typing import Any

import numpy as np

from autograder.checks import values
from autograder.checks.display import Items, Members, first_difference, show
from autograder.core.wording import counted
from autograder.worker import wire

LABELS = "(index)"
KINDS: list[tuple[Any, str]] = [
    (bool, "True or False"),
    (int | float, "one number"),
    (str, "a string"),
    (list, "a list"),
    (tuple, "a tuple"),
    (dict, "a dict"),
    (set | frozenset, "a set"),
    (np.ndarray, "an array"),
]


def expected_form(value: Any) -> Any:
    return read_like(wire.decode(wire.encode(value)), value)


def read_like(value: Any, like: Any) -> Any:
    """Return plain values that `values.same` can compare, whichever style `value` is in."""
    if hasattr(like, "columns"):
        return _table(value, like)
    if hasattr(like, "iloc"):
        return _series(value, like)
    if isinstance(like, dict):
        sample = next(iter(like.values()), value)
        found = values.mapping(value, like)
        return {_key(key): _item(item, like.get(key, sample)) for key, item in found.items()}
    if isinstance(like, set | frozenset):
        return Members(sorted(map(_as_it_is, values.sequence(value)), key=_order))
    if isinstance(like, tuple):
        return tuple(map(_item, values.sequence(value, len(like)), like))
    if isinstance(like, np.ndarray) and like.dtype.kind in "biuf":
        return values.array(value)
    if isinstance(like, list | np.ndarray):
        return _items(value, list(like))
    return _single(value, like)


def _single(value: Any, like: Any) -> Any:
    if like is None or isinstance(like, bytes):
        return _as_it_is(value)
    if isinstance(like, str | datetime.date):
        return values.text(value)
    values.number(value)
    return _as_it_is(value)


def _item(value: Any, like: Any) -> Any:
    """Inside a container, a part of the wrong kind is only one more difference."""
    try:
        return read_like(value, like)
    except values.WrongFormError:
        return _as_it_is(value)


def _items(value: Any, like: list[Any]) -> Items:
    found = values.sequence(value.to_numpy() if hasattr(value, "columns") else value)
    likes = [*like, *[like[-1] if like else None] * len(found)]
    return Items(map(_item, found, likes))


def _as_it_is(value: Any) -> Any:
    if hasattr(value, "columns") or isinstance(value, dict):
        return {_key(key): _as_it_is(item) for key, item in value.items()}
    if hasattr(value, "tolist"):
        value = value.tolist()
    if isinstance(value, list | tuple):
        return (Items if isinstance(value, list) else tuple)(map(_as_it_is, value))
    return value


def _key(key: Any) -> Any:
    return math.nan if key != key else key  # Only this very NaN can be looked up again.


def _order(member: Any) -> tuple[int, Any]:
    if isinstance(member, tuple):
        return 2, list(map(_order, member))
    return (0, member) if isinstance(member, int | float) else (1, str(member))


def is_labelled(index: Any) -> bool:
    """Row numbers may be kept or reset. Labels, such as a group's name, are part of the answer."""
    return any(name is not None for name in index.names) or index.dtype.kind not in "iu"


def _cells(column: Any) -> Items:
    """None and NaN both mean that a cell is empty."""
    cells = map(_as_it_is, values.sequence(column))
    return Items(math.nan if cell is None or cell == "NaT" else cell for cell in cells)


def _series(value: Any, like: Any) -> Any:
    if hasattr(value, "columns"):
        raise values.WrongFormError("a Series, and not a DataFrame")
    if not is_labelled(like.index):
        return _cells(value)
    if not hasattr(value, "items"):
        raise values.WrongFormError("a Series, with its labels as the index")
    labels, cells = zip(*value.items(), strict=True) if len(value) else ((), ())
    return {LABELS: _cells(labels), "values": _cells(cells)}


def _table(value: Any, like: Any) -> dict[Any, Any]:
    if not hasattr(value, "columns"):
        raise values.WrongFormError("a DataFrame")
    labels = {LABELS: _cells(list(value.index))} if is_labelled(like.index) else {}
    return labels | {name: _cells(column) for name, column in value.items()}


def kind_of(value: Any) -> str:
    if hasattr(value, "iloc"):
        return "a DataFrame" if hasattr(value, "columns") else "a Series"
    return next((words for kind, words in KINDS if isinstance(value, kind)), "this value")


def difference(got: Any, expected: Any, like: Any, tolerance: float) -> str:
    """Say where two values that `read_like` gave part. A table has its own words."""
    if not (hasattr(like, "iloc") and isinstance(expected, dict)):
        return first_difference(got, expected, tolerance)
    for name in (*expected, *got):
        if (name in got) != (name in expected):
            fault = "should not be there" if name in got else "is missing"
            return f"The column {show(name)} {fault}."
    name = next(n for n in expected if not values.same(got[n], expected[n], tolerance))
    ours, theirs = got[name], expected[name]
    if len(ours) != len(theirs):
        return f"It has {counted(len(ours), 'row')}, but should have {len(theirs)}."
    rows = [sorted(map(show, zip(*map(one.get, expected), strict=True))) for one in (got, expected)]
    if rows[0] == rows[1]:
        return "The rows are right, but their order is not."
    if name == LABELS:
        return f"Its index is {show(ours)}, but should be {show(theirs)}."
    row = next(n for n in range(len(ours)) if not values.same(ours[n], theirs[n], tolerance))
    place = f"for {show(expected[LABELS][row])}" if LABELS in expected else f"in row {row}"
    column = f" of {show(name)}" if hasattr(like, "columns") else ""
    return f"The value{column} {place} is {show(ours[row])}, but should be {show(theirs[row])}."


def tolerance_for(expected: Any) -> float:
    """Six decimal places, unless the numbers are all tiny, or so large that rounding shows."""
    sizes = [abs(n) for n in leaves(expected) if isinstance(n, float) and math.isfinite(n)]
    largest = max(sizes, default=0.0)
    if 0 < largest < 1e-3:
        return max(1e-3 * largest, 1e-12)
    return max(values.TOLERANCE, 1e-9 * largest)


def leaves(value: Any) -> Iterator[Any]:
    if isinstance(value, dict | tuple | np.ndarray):
        parts = value.tolist() if isinstance(value, np.ndarray) else value
        for part in parts.values() if isinstance(parts, dict) else parts:
            yield from leaves(tuple(part) if isinstance(part, list) else part)
    else:
        yield value
