"""What a student's code did, step by step, and how that reads as text."""

import textwrap
from dataclasses import dataclass
from typing import Any

HEADING = "What your code did:"


@dataclass(frozen=True)
class Step:
    """A line that ran, a call of another task, a stage of a model, or a remark on a long loop."""

    code: str
    values: str = ""  # What came of it, as in "rows = [0, 0]".
    depth: int = 0  # How many loops, branches and calls it is inside.
    line: int = 0  # Only for a line of the student's.
    listing: int = 0  # For a line: which of the trace's listings holds it.


@dataclass(frozen=True)
class Listing:
    """The source of one function."""

    file: str
    first_line: int
    lines: list[str]


@dataclass(frozen=True)
class Trace:
    steps: list[Step]
    listings: list[Listing]

    @classmethod
    def from_dict(cls, stored: dict[str, Any]) -> "Trace":
        steps = [Step(**step) for step in stored["steps"]]
        return cls(steps, [Listing(**listing) for listing in stored["listings"]])


def as_lines(steps: list[Step], width: int) -> list[str]:
    """Put the values beside the code where they fit, and otherwise under it."""
    digits = max(len(str(step.line or "")) for step in steps)
    starts = [f"{step.line or '':>{digits}}  {'  ' * step.depth}" for step in steps]
    lefts = [start + step.code for start, step in zip(starts, steps, strict=True)]
    coded = [left for left, step in zip(lefts, steps, strict=True) if step.line]
    column = max((len(left) + 3 for left in coded if len(left) < 0.6 * width), default=0)
    lines = []
    for start, left, step in zip(starts, lefts, steps, strict=True):
        margin = " " * len(start)
        beside = f"{left}   ".ljust(column) + f"-> {step.values}"
        if not step.line:
            text = " -> ".join(filter(None, [step.code, step.values]))
            lines += _wrapped(text, width, margin, f"{margin}    ")
        elif step.values and len(beside) <= width:
            lines.append(beside)
        else:
            lines += _wrapped(step.code, width, start, f"{margin}    ")
            lines += _wrapped(step.values, width, f"{margin}  -> ", f"{margin}     ")
    return lines


def _wrapped(text: str, width: int, first: str, later: str) -> list[str]:
    width = max(width, len(later) + 20)
    return textwrap.wrap(text, width, initial_indent=first, subsequent_indent=later)
