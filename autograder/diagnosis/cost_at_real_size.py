"""A note for a right answer that would not cope with data of real size. It costs no marks.

Its work and its memory are counted in the worker, and nothing is timed.
"""

import contextlib
import sys
import tracemalloc
from collections.abc import Iterator
from types import FrameType
from typing import Any

import numpy as np

from autograder.checks import Failure, Student
from autograder.checks.rule import Rule
from autograder.worker.inside import state
from autograder.worker.inside.calling import apply

MAX_STEPS = 400_000
SIZES = (100, 200, 400)
# About a minute of plain Python.
MANY_STEPS = 6e8
MUCH_MEMORY = 1e9

_steps = 0


def note_if_costly(rule: Rule, student: Student) -> None:
    if rule.real_size is None:
        return
    rows, inputs_of_size = rule.real_size
    with contextlib.suppress(Failure):
        cases = [inputs_of_size(size) for size in SIZES]
        counts = student.aside().probe(measure, "measured", cases=cases).read(dict)
        opening = f"This is right, and keeps all its points. But on {rows:,} rows it would"
        memory = _extrapolated(counts["bytes"], rows)
        if memory >= MUCH_MEMORY:
            student.note(
                f"{opening} need about {memory / 1e9:.0f} GB of memory, because it builds a table "
                "with an entry for every pair of rows. Sorting the rows once often avoids that."
            )
        elif (
            max(counts["steps"]) >= MAX_STEPS or _extrapolated(counts["steps"], rows) >= MANY_STEPS
        ):
            student.note(
                f"{opening} take minutes or more, because for each row it goes through all the "
                "rows again. Sorting the rows once often avoids that."
            )


def _extrapolated(counts: list[int], rows: int) -> float:
    """Return the part of a count that grows with the square of the size, at `rows` rows."""
    (a, b, c), (at_a, at_b, at_c) = SIZES, counts
    return ((at_c - at_b) / (c - b) - (at_b - at_a) / (b - a)) / (c - a) * rows**2


class _Enough(BaseException):
    pass


class _Counted(np.ndarray):
    """Counts the items that Python's own sum, max or list go through, which run no line."""

    def __iter__(self) -> Iterator[Any]:
        global _steps
        _steps += len(self)
        return iter(self.view(np.ndarray))


def measure(function: Any, cases: list[dict[str, Any]]) -> dict[str, list[int]]:
    """Return the steps of Python that each case takes, and its peak of memory in bytes. A probe."""
    steps = [_steps_taken(function, case) for case in cases]
    if max(steps) >= MAX_STEPS:
        return {"steps": steps, "bytes": [0] * len(cases)}
    return {"steps": steps, "bytes": [_peak_memory(function, case) for case in cases]}


def _steps_taken(function: Any, case: dict[str, Any]) -> int:
    global _steps
    _steps, watcher = 0, sys.gettrace()
    counted = {k: v.view(_Counted) if isinstance(v, np.ndarray) else v for k, v in case.items()}
    sys.settrace(_count)
    try:
        apply(function, **counted)
    except _Enough:
        return MAX_STEPS
    finally:
        sys.settrace(watcher)
    return _steps


def _count(frame: FrameType, event: str, argument: object) -> Any:
    global _steps
    if frame.f_code.co_filename not in state.shown_names:
        return None
    _steps += event == "line"
    if _steps >= MAX_STEPS:
        raise _Enough
    return _count


def _peak_memory(function: Any, case: dict[str, Any]) -> int:
    tracemalloc.start()
    try:
        apply(function, **case)
        return tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
