"""What a pack says about rows and models. The page and the terminal each show it their way."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

MOST_PUSHES = 8


@dataclass(frozen=True, eq=False)
class Card:
    """One row, as a person would know it. All of it is shown as plain text."""

    title: str = ""
    text: str = ""  # Shown once the row is opened.
    picture: np.ndarray | None = None  # Rows of pixels, from 0 for black to 255 for white.
    source: str = ""  # The row exactly as it is, if `text` has made it easier to read.


@dataclass(frozen=True)
class Push:
    """How far one part of a row moved the model: towards its answer, or away if negative."""

    what: str
    amount: float
    detail: str = ""


@dataclass(frozen=True)
class Reasons:
    title: str
    method: str  # How they were measured, in words for a student.
    pushes: Sequence[Push] = ()
    cards: Sequence[Card] = ()

    @property
    def strongest(self) -> list[Push]:
        moving = [push for push in self.pushes if abs(push.amount) > 1e-9]
        return sorted(moving, key=lambda push: -abs(push.amount))[:MOST_PUSHES]


@dataclass(frozen=True, eq=False)
class Rival:
    """Another model's labels for the held-out rows, to show what was mended and broken."""

    name: str  # As in "the same model without shifts".
    predicted: Any


@dataclass(frozen=True)
class Review:
    next_step: str  # One thing to try, which fits this model's mistakes.
    leans_on: Reasons | None = None  # What matters to it over all the rows.
    rival: Rival | None = None
    focus: tuple[str, np.ndarray] | None = None  # A name and a mask for the rows of `next_step`.
