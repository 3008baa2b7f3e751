"""A value in a few words. Nothing here runs the student's code, or uses up an iterator."""

import email.message
import itertools
import re
import zlib
from collections.abc import Iterable
from contextvars import ContextVar
from typing import Any

import numpy as np

from autograder.checks.display import FEW_DIGITS
from autograder.core.wording import counted
from autograder.worker.inside import faults

MAX_ITEMS = 12
FEW_COLUMNS = 4
MAX_CHARACTERS = 110
MAX_DEPTH = 3
MAX_SUMMARISED = 1_000_000  # Values in an array.

digits_shown = ContextVar("digits_shown", default=FEW_DIGITS)


def brief(value: Any) -> str:
    return shortened(_brief(value, MAX_DEPTH))


def with_kind(value: Any) -> str:
    """Tell a small array from a list, since that is often why a line raises."""
    text = brief(value)
    return f"array({text})" if isinstance(value, np.ndarray) and text[0] == "[" else text


def shortened(text: str, limit: int = MAX_CHARACTERS) -> str:
    return text if len(text) <= limit else f"{text[: limit - 25]} ... {text[-20:]}"


def outward_state(value: Any) -> Any:
    """Return something that differs once a value has been changed in place, or None if unsure."""
    if isinstance(value, np.ndarray) and value.dtype != object and value.size <= MAX_SUMMARISED:
        return value.shape, zlib.crc32(value.tobytes())
    if _is_pandas(value):
        return brief(value), int(np.sum(value.isna().to_numpy())), repr(value.head(30).to_numpy())
    if isinstance(value, list | dict | set):
        return len(value), _brief(value, MAX_DEPTH)
    return brief(value) if isinstance(value, str | bytes | int | float | tuple) else None


def _brief(value: Any, depth: int) -> str:
    if isinstance(value, np.generic | np.ndarray) and value.ndim == 0:
        value = value.item()
    if isinstance(value, float):
        rounded = float(f"{value:.{digits_shown.get()}g}")
        is_large = abs(value) >= 10 ** (digits_shown.get() - 1)
        return repr(round(value, 2) if is_large else rounded)
    if isinstance(value, int) and abs(value) > 10**30:
        return "<a huge number>"
    if isinstance(value, str | bytes):
        return repr(value) if len(value) < 500 else repr(value[:200]) + repr(value[-50:])
    if value is None or type(value) in (bool, int, complex, range, slice):
        return repr(value)
    if isinstance(value, np.ndarray):
        return _array(value, depth)
    if isinstance(value, dict):
        pairs = (f"{_brief(k, depth - 1)}: {_brief(v, depth - 1)}" for k, v in dict.items(value))
        return _within("{}", pairs, len(value), depth)
    if isinstance(value, list | tuple | set | frozenset):
        items: Iterable[str] = (_brief(item, depth - 1) for item in value)
        if isinstance(value, set | frozenset):
            # A set of strings has another order in each process.
            return _within("{}", sorted(itertools.islice(items, 1000)), len(value), depth)
        if isinstance(value, tuple) and len(value) == 1 and depth > 0:
            return f"({next(iter(items))},)"
        return _within("[]" if isinstance(value, list) else "()", items, len(value), depth)
    return _object(value, depth)


def _within(brackets: str, items: Iterable[str], count: int, depth: int) -> str:
    shown: list[str] = []
    for item in itertools.islice(items, MAX_ITEMS if depth > 0 else 0):
        if shown and sum(map(len, shown)) + len(item) > 0.7 * MAX_CHARACTERS:
            break
        shown.append(item)
    if len(shown) < count:
        shown.append(f"... {count:,} in all")
    return brackets[0] + ", ".join(shown) + brackets[1]


def _array(array: np.ndarray, depth: int) -> str:
    is_numbers = array.dtype.kind in "biuf"
    if array.size <= 2 * MAX_ITEMS and (array.size or array.ndim == 1):
        return _brief(array.tolist(), depth)
    if array.ndim == 1 and (len(array) < 100 or not is_numbers):
        return _within("[]", (_brief(item, depth - 1) for item in array), len(array), depth)
    facts = f"array of shape {array.shape}"
    if is_numbers and 0 < array.size <= MAX_SUMMARISED:
        known = np.asarray(array)[array == array]
        if known.size:
            low, high = _brief(known.min(), 0), _brief(known.max(), 0)
            facts += f", all {low}" if low == high else f", from {low} to {high}"
        if known.size < array.size:
            facts += f", with {array.size - known.size:,} NaN"
    return f"<{facts}>"


def _object(value: Any, depth: int) -> str:
    if _is_pandas(value) and value.ndim == 2:
        columns = _within("[]", map(repr, value.columns[:FEW_COLUMNS]), value.shape[1], 1)
        return f"<DataFrame of {counted(len(value), 'row')}, with the columns {columns}>"
    if _is_pandas(value):
        values, index = _array(value.to_numpy(), depth), value.index.tolist()
        if values.startswith("<array"):
            return values.replace("array", "Series", 1)
        where = "" if index == list(range(len(index))) else f" with the index {_brief(index, 1)}"
        return f"<Series {values}{where}>"
    if type(value).__module__.startswith("scipy.sparse"):
        return f"<sparse matrix of shape {value.shape}>"
    if isinstance(value, email.message.Message):
        return f"<{value.get_content_type()} message>"
    if isinstance(value, re.Match):
        return f"<match {_brief(value[0], 0)}>"
    if isinstance(value, type):
        return f"<the class {value.__name__}>"
    return f"<{faults.without_our_names(type(value).__name__)}>"


def _is_pandas(value: Any) -> bool:
    return type(value).__module__.startswith("pandas") and hasattr(value, "iloc")
