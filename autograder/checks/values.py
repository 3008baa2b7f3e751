"""Reading what a student returned, in whatever style, and comparing it."""

import math
import sys
from collections.abc import Sequence
from typing import Any

import numpy as np

from autograder.checks.trial import NOTHING
from autograder.core.wording import counted

__all__ = [
    "TOLERANCE",
    "WrongFormError",
    "array",
    "conform",
    "indices",
    "mapping",
    "matches",
    "number",
    "numbers",
    "same",
    "sequence",
    "text",
]

TOLERANCE = 1e-6


class WrongFormError(Exception):
    """Its message says what was wanted, as in "one number"."""


class UnwantedDictError(WrongFormError):
    pass


def number(value: Any) -> float:
    if not isinstance(value, int | float | np.number | np.bool_):
        raise WrongFormError("one number")
    if isinstance(value, int) and abs(value) > sys.float_info.max:
        return math.inf if value > 0 else -math.inf
    return float(value)


def text(value: Any) -> str:
    if not isinstance(value, str):
        raise WrongFormError("a string")
    return value


def array(value: Any) -> np.ndarray:
    """Read numbers or strings in rows of equal length."""
    try:
        found = np.asarray(value)
        if found.dtype == object:
            found = np.array(found.tolist())
    except ValueError:
        raise WrongFormError("an array, with rows of equal length") from None
    if found.ndim == 0 or found.dtype.kind not in "biufU":
        raise WrongFormError("a list or an array")
    return found if found.dtype.kind == "U" else found.astype(float)


def numbers(value: Any, ndim: int | None = None) -> np.ndarray:
    found = array(value)
    if found.dtype.kind == "U" or ndim not in (None, found.ndim):
        raise WrongFormError("a flat list of numbers" if ndim == 1 else "an array of numbers")
    return found


def indices(value: Any) -> np.ndarray:
    found = numbers(value, ndim=1)
    is_mask = found.size and np.asarray(value).dtype == bool
    if is_mask or not (np.isfinite(found).all() and (found == found.round()).all()):
        raise WrongFormError("row numbers")
    return found.astype(int)


def sequence(value: Any, length: int | None = None) -> Sequence[Any]:
    """Read a list, tuple, array or Series as its items, and a frame as its columns."""
    if hasattr(value, "columns"):
        value = [column for _, column in value.items()]
    elif hasattr(value, "iloc"):
        value = value.tolist()
    if not isinstance(value, list | tuple | np.ndarray):
        wanted = "a list" if length is None else f"a tuple of {length} items"
        if isinstance(value, dict):
            raise UnwantedDictError(f"{wanted} in place of the dict")
        raise WrongFormError(wanted)
    if length not in (None, len(value)):
        raise WrongFormError(f"{counted(length, 'item')} in place of {len(value)}")
    return list(value)


def mapping(value: Any, keys: Any = ()) -> dict[Any, Any]:
    """Read a dict, a Series, or a frame with `keys` along either side."""
    if hasattr(value, "columns") and set(value.columns) != set(keys):
        value = value.T
    if not hasattr(value, "items"):
        raise WrongFormError("a dict")
    return dict(value.items())


def conform(value: Any, like: Any) -> Any:
    """Read `value` in the form of `like`."""
    if isinstance(like, dict):
        sample = next(iter(like.values()), 0)
        found = mapping(value, like)
        return {key: conform(item, like.get(key, sample)) for key, item in found.items()}
    if isinstance(like, tuple):
        return tuple(map(conform, sequence(value, len(like)), like))
    if isinstance(like, np.ndarray | list):
        return array(value)
    return text(value) if isinstance(like, str) else number(value)


def same(got: Any, expected: Any, tolerance: float = TOLERANCE) -> bool:
    """Compare without broadcasting. NaN equals only an expected NaN."""
    if isinstance(expected, dict):
        return (
            isinstance(got, dict)
            and got.keys() == expected.keys()
            and all(same(got[key], expected[key], tolerance) for key in expected)
        )
    if isinstance(expected, tuple):
        return (
            isinstance(got, tuple)
            and len(got) == len(expected)
            and all(same(a, b, tolerance) for a, b in zip(got, expected, strict=True))
        )
    if got is None or expected is None or got is NOTHING:
        return got is expected
    if isinstance(got, dict | tuple) or (type(got) is int and type(expected) is int):
        return bool(type(got) is int and got == expected)  # Exactly: a float has only 16 digits.
    return np.shape(got) == np.shape(expected) and bool(matches(got, expected, tolerance).all())


def matches(got: Any, expected: Any, tolerance: float) -> np.ndarray:
    """Compare two arrays of one shape, entry by entry."""
    got, expected = np.asarray(got), np.asarray(expected)
    if got.dtype.kind in "biuf" and expected.dtype.kind in "biuf":
        got, expected = got.astype(float), expected.astype(float)
        close = (np.abs(got - expected) <= tolerance) | (got == expected)
        return np.asarray(close | (np.isnan(got) & np.isnan(expected)))
    return np.asarray(got.astype(object) == expected.astype(object))


def is_usable(value: Any) -> bool:
    """Say whether a value can be evidence for a mistake: it exists, and holds no NaN."""
    if isinstance(value, dict):
        return all(map(is_usable, value.values()))
    if isinstance(value, tuple):
        return all(map(is_usable, value))
    if isinstance(value, float | np.ndarray) and np.asarray(value).dtype.kind == "f":
        return not np.isnan(value).any()
    return value is not NOTHING


def is_blank(value: Any) -> bool:
    """Say whether a value is empty, or holds nothing but zeros."""
    if isinstance(value, dict | list | tuple):
        return all(map(is_blank, value.values() if isinstance(value, dict) else value))
    if isinstance(value, np.ndarray | np.generic | int | float | str):
        return not np.count_nonzero(value)
    return False
