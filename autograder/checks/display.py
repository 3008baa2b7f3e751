"""Values as a student would type them, short but never so short that a difference is lost."""

import re
from typing import Any

import numpy as np

from autograder.checks import values
from autograder.core.wording import counted
from autograder.worker.wire import Opaque

MAX_ITEMS = 40
MAX_CHARACTERS = 600
ORDINALS = ("first", "second", "third", "fourth", "fifth")
_CONTROL_CHARACTERS = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff]")


def show(value: Any) -> str:
    shown = _show(value)
    return shown if len(shown) <= MAX_CHARACTERS else f"{shown[:MAX_CHARACTERS]} ..."


def listed(items: list[str]) -> str:
    """Return "a", "a and b" or "a, b and c"."""
    return " and ".join(filter(None, [", ".join(items[:-1]), *items[-1:]]))


def printable(text: str) -> str:
    """Keep a student's text from steering a terminal or breaking a file."""
    return _CONTROL_CHARACTERS.sub("?", text.replace("\r\n", "\n"))[:4000]


def show_call(name: str, arguments: dict[str, Any]) -> str:
    return f"{name}({', '.join(f'{key}={show(value)}' for key, value in arguments.items())})"


def _show(value: Any) -> str:
    if type(value) in (int, str, bool):
        return repr(value)
    if isinstance(value, Opaque):
        return f"an object of type {value.type_name}"
    if hasattr(value, "columns"):
        return f"<frame: {counted(len(value), 'row')}, index {_show(value.index.tolist()[:6])}>"
    if hasattr(value, "iloc"):
        value = value.to_numpy()
    if isinstance(value, np.ndarray) and value.size > MAX_ITEMS:
        return f"<{value.dtype} array of shape {value.shape}>"
    if isinstance(value, np.ndarray | np.generic):
        value = value.tolist()
    if isinstance(value, float):
        return repr(float(f"{value:.7g}"))
    if isinstance(value, dict):
        return "{" + _joined([f"{_show(k)}: {_show(v)}" for k, v in value.items()]) + "}"
    if isinstance(value, list | tuple):
        items = _joined([_show(item) for item in value[: MAX_ITEMS + 1]])
        return f"[{items}]" if isinstance(value, list) else f"({items})"
    return repr(value)


def _joined(items: list[str]) -> str:
    return ", ".join(items if len(items) <= MAX_ITEMS else [*items[:MAX_ITEMS], "..."])


def first_difference(got: Any, expected: Any, tolerance: float, place: str = "") -> str:
    """Say where two values part, or nothing if that is plain to see.

    `place` names the part that is being compared, as in "the second item".
    """
    within = f" of {place}" if place else ""
    if isinstance(got, dict) and isinstance(expected, dict):
        if missing := [key for key in expected if key not in got]:
            return f"{show(missing[0])} is missing from {place or 'your result'}."
        if extra := [key for key in got if key not in expected]:
            return f"{show(extra[0])} should not be in {place or 'your result'}."
        parts = [(f"the value for {show(key)}", got[key], expected[key]) for key in expected]
    elif isinstance(got, tuple) and isinstance(expected, tuple) and len(got) == len(expected):
        parts = [(f"the {_ordinal(n)} item", got[n], expected[n]) for n in range(len(got))]
    elif isinstance(got, np.ndarray) and isinstance(expected, np.ndarray):
        if got.shape != expected.shape:
            sizes = f"has {_size(got.shape)}, but should have {_size(expected.shape)}."
            return f"{_opening(place or 'your result')} {sizes}"
        if not place and got.size <= 6:
            return ""
        at = tuple(np.argwhere(~values.matches(got, expected, tolerance))[0].tolist())
        where = (
            f"row {at[0]}, column {at[1]}"
            if len(at) == 2
            else f"index {_joined(list(map(str, at)))}"
        )
        parts = [(f"the value at {where}", got[at], expected[at])]
    else:
        if isinstance(expected, int | np.integer) and isinstance(got, float) and got.is_integer():
            got = int(got)
        return f"{_opening(place)} is {show(got)}, but should be {show(expected)}." if place else ""
    name, ours, theirs = next(part for part in parts if not values.same(*part[1:], tolerance))
    return first_difference(ours, theirs, tolerance, name + within)


def _ordinal(index: int) -> str:
    return ORDINALS[index] if index < len(ORDINALS) else f"number {index + 1}"


def _opening(words: str) -> str:
    return words[0].upper() + words[1:]


def _size(shape: tuple[int, ...]) -> str:
    if len(shape) > 2:
        return f"the shape {shape}"
    nouns = ["row", "column"] if len(shape) == 2 else ["value"]
    return " and ".join(counted(n, noun) for n, noun in zip(shape, nouns, strict=True))
