"""Values as a student would type them, short but never so short that a difference is lost."""

import itertools
import re
from collections.abc import Iterator
from typing import Any

import numpy as np

from autograder.checks import values
from autograder.core.wording import counted
from autograder.worker.wire import Opaque

DIGITS = 7
FEW_DIGITS = 4  # For steps, which show many numbers.
ALL_DIGITS = 17
MAX_ITEMS = 40
MAX_CHARACTERS = 600
ORDINALS = ("first", "second", "third", "fourth", "fifth")
_NUMBERS = (int, np.integer, np.bool_, list, np.ndarray)
_CONTROL_CHARACTERS = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff]")


class Items(tuple[Any, ...]):
    """A list of values of any kinds. It is compared item by item, as a tuple is."""


class Members(tuple[Any, ...]):
    """A set, in a fixed order."""


def show(value: Any, digits: int = DIGITS) -> str:
    shown = _show(value, max(digits, DIGITS))
    return shown if len(shown) <= MAX_CHARACTERS else f"{shown[:MAX_CHARACTERS]} ..."


def listed(items: list[str]) -> str:
    """Return "a", "a and b" or "a, b and c"."""
    return " and ".join(filter(None, [", ".join(items[:-1]), *items[-1:]]))


def printable(text: str) -> str:
    """Keep a student's text from steering a terminal or breaking a file."""
    return _CONTROL_CHARACTERS.sub("?", text.replace("\r\n", "\n"))[:4000]


def show_call(name: str, arguments: dict[str, Any]) -> str:
    return f"{name}({', '.join(f'{key}={show(value)}' for key, value in arguments.items())})"


def _show(value: Any, digits: int = DIGITS) -> str:
    if type(value) is int and value.bit_length() > 4 * MAX_CHARACTERS:
        return "a very large number"
    if type(value) in (int, str, bool):
        return repr(value)
    if isinstance(value, Opaque):
        return f"an object of type {value.type_name}"
    if hasattr(value, "iloc") and (text := _small_table(value, digits)):
        return text
    if isinstance(value, set | frozenset | Members):
        members = value if isinstance(value, Members) else sorted(value, key=repr)
        return "{" + _joined([_show(item, digits) for item in members]) + "}" if value else "set()"
    if hasattr(value, "columns"):
        return f"<frame: {counted(len(value), 'row')}, index {_show(value.index.tolist()[:6])}>"
    if hasattr(value, "iloc"):
        value = value.to_numpy()
    if isinstance(value, np.ndarray) and value.size > MAX_ITEMS:
        return f"<{value.dtype} array of shape {value.shape}>"
    if isinstance(value, np.ndarray | np.generic):
        value = value.tolist()
    if isinstance(value, float):
        return repr(float(f"{value:.{digits}g}"))
    if isinstance(value, dict):
        pairs = [f"{_show(k, digits)}: {_show(v, digits)}" for k, v in value.items()]
        return "{" + _joined(pairs) + "}"
    if isinstance(value, list | tuple):
        items = _joined([_show(item, digits) for item in value[: MAX_ITEMS + 1]])
        return f"[{items}]" if isinstance(value, list | Items) else f"({items})"
    return repr(value)


def _small_table(table: Any, digits: int) -> str:
    """Return a frame or a labelled Series as code, or "" if it is too large or has no labels."""
    labels = table.index.tolist()
    index = "" if labels == list(range(len(labels))) else f", index={_show(labels)}"
    if table.size > MAX_ITEMS or not (hasattr(table, "columns") or index):
        return ""
    if hasattr(table, "columns"):
        columns = {name: column.tolist() for name, column in table.items()}
        return f"DataFrame({_show(columns, digits)}{index})"
    return f"Series({_show(table.tolist(), digits)}{index})"


def _joined(items: list[str]) -> str:
    return ", ".join(items if len(items) <= MAX_ITEMS else [*items[:MAX_ITEMS], "..."])


def digits_to_tell_apart(got: Any, expected: Any, tolerance: float) -> int:
    """Return how many digits it takes for each wrong number to look unlike the right one."""
    pairs = list(itertools.islice(_wrong_numbers(got, expected, tolerance), MAX_ITEMS))
    for digits in (FEW_DIGITS, *range(DIGITS, ALL_DIGITS)):
        if all(f"{ours:.{digits}g}" != f"{theirs:.{digits}g}" for ours, theirs in pairs):
            return digits
    return ALL_DIGITS


def _wrong_numbers(got: Any, expected: Any, tolerance: float) -> Iterator[tuple[float, float]]:
    if isinstance(got, dict) and isinstance(expected, dict):
        for key in filter(got.__contains__, expected):
            yield from _wrong_numbers(got[key], expected[key], tolerance)
    elif isinstance(got, tuple) and isinstance(expected, tuple):
        for pair in zip(got, expected, strict=False):
            yield from _wrong_numbers(pair[0], pair[1], tolerance)
    elif isinstance(got, float | np.floating | np.ndarray):
        ours, theirs = np.asarray(got), np.asarray(expected)
        if ours.shape == theirs.shape and {ours.dtype.kind, theirs.dtype.kind} <= set("iuf"):
            is_wrong = ~values.matches(ours, theirs, tolerance)
            yield from zip(ours[is_wrong], theirs[is_wrong], strict=True)


def in_kind_of(value: Any, like: Any) -> Any:
    """Return `value` with True, 1 or 1.0 written as `like` has them. All three are accepted."""
    if isinstance(value, dict) and isinstance(like, dict):
        sample = next(iter(like.values()), None)
        return {key: in_kind_of(item, like.get(key, sample)) for key, item in value.items()}
    if isinstance(value, tuple) and isinstance(like, tuple) and len(value) == len(like):
        return type(value)(map(in_kind_of, value, like))
    if isinstance(value, float | np.ndarray) and isinstance(like, _NUMBERS):
        found, kind = np.asarray(value), np.asarray(like).dtype.kind
        if found.dtype.kind == "f" and kind in "biu" and (np.abs(found) < 2**53).all():
            cast = found.astype(bool if kind == "b" else np.int64)
            return cast[()] if (cast == found).all() else value
    return value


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
    elif isinstance(got, Members) and isinstance(expected, Members):
        shown, wanted = set(map(show, got)), set(map(show, expected))
        if shown == wanted:
            return "A set holds each value only once."
        name = min(wanted - shown or shown - wanted)
        return f"{name} {'is missing from' if name in wanted else 'should not be in'} the set."
    elif isinstance(got, Items) and isinstance(expected, Items):
        if len(got) != len(expected):
            sizes = f"has {counted(len(got), 'item')}, but should have {len(expected)}."
            return f"{_opening(place or 'your result')} {sizes}"
        parts = [(f"the item at index {n}", got[n], expected[n]) for n in range(len(got))]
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
        got = in_kind_of(got, expected)
        digits = digits_to_tell_apart(got, expected, tolerance)
        contrast = f"is {show(got, digits)}, but should be {show(expected, digits)}."
        return f"{_opening(place)} {contrast}" if place else ""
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
