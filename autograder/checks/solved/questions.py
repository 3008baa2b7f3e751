"""The one answer to a question is its solution, so students get only digests of it."""

import hashlib
import math
from typing import Any

from autograder.checks.solved import comparing

Sealed = dict[str, Any]


def sealed(expected: Any) -> Sealed:
    """A number is kept with its neighbours, so that rounding cannot fail a right answer."""
    form = comparing.expected_form(expected)
    step = 10.0 ** math.ceil(math.log10(comparing.tolerance_for(form)))
    digests = [[_digest(part, step, near) for near in (-1, 0, 1)] for part in _parts(form)]
    return {"step": step, "digests": digests}


def is_answer(got: Any, answer: Sealed) -> bool:
    parts, digests = _parts(got), answer["digests"]
    pairs = zip(parts, digests, strict=False)
    return len(parts) == len(digests) and all(_digest(p, answer["step"]) in d for p, d in pairs)


def blanked(value: Any) -> Any:
    """Return a value of the same form, which gives no part of the answer away."""
    if hasattr(value, "iloc"):
        return type(value)([0], index=[""] if comparing.is_labelled(value.index) else None)
    if hasattr(value, "shape"):
        return value.ravel()[:0]
    if isinstance(value, dict):
        return {"": blanked(next(iter(value.values()), None))}
    if isinstance(value, tuple):
        return tuple(map(blanked, value))
    if isinstance(value, list | set | frozenset):
        return type(value)(map(blanked, list(value)[:1]))
    return 0 if isinstance(value, int | float) else ""


def _parts(form: Any) -> list[Any]:
    if isinstance(form, dict):
        return [part for key in sorted(form, key=str) for part in (key, *_parts(form[key]))]
    if isinstance(form, tuple) or hasattr(form, "shape"):
        return [str(len(form)), *(part for item in form for part in _parts(_plain(item)))]
    return [form]


def _plain(item: Any) -> Any:
    return item.item() if getattr(item, "shape", None) == () else item


def _digest(part: Any, step: float, near: int = 0) -> str:
    if isinstance(part, int | float) and abs(part) < 2**53:
        part = math.floor(part / step) + near
    return hashlib.sha256(repr(part).encode()).hexdigest()[:16]
