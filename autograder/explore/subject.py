"""A data set, as a pack presents it for exploring."""

import shlex
from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Literal

from autograder.core.errors import UserError
from autograder.explore.cards import Card, Reasons, Review
from autograder.explore.findings import Findings
from autograder.explore.model import Model
from autograder.explore.training_rows import TrainingRows

LOOK_AT_MISTAKES = "Open its surest mistakes, and look for something that they share."


class InputError(UserError):
    """What a student typed, pasted or drew cannot become a row. The message says what can."""


@dataclass(frozen=True)
class Field:
    name: str
    choices: Sequence[str] = ()
    hint: str = ""


class Subject(TrainingRows, ABC):
    form: Literal["drawing", "text", "fields"] = "text"  # How a student gives a row of their own.
    invitation = "Type or paste something, and see what your model says."
    example = '"some text"'  # What may follow `autograder try MODULE`.
    fields: Sequence[Field] = ()

    @property
    def example_words(self) -> list[str]:
        try:
            return shlex.split(self.example)
        except ValueError:  # It has a lone quote, as in: It's free
            return [self.example]

    @abstractmethod
    def card(self, row: Any) -> Card:
        """Show a row. Here and below, a row has the form of X, and a length of 1."""

    @abstractmethod
    def read(self, given: Any) -> tuple[Any, Card]:
        """Return a student's own input as a row, and a card of just what the model will get."""

    def split(self, content: bytes) -> Sequence[bytes]:
        """Return the inputs in a file, which may be a collection such as a mailbox."""
        return [content]

    def title(self, row: Any) -> str:
        """Name a row in a list of many."""
        return self.card(row).title

    def reasons(self, model: Model, row: Any) -> Reasons | None:
        """Measure why the model gives its answer for a row."""
        return None

    def review(self, findings: Findings) -> Review:
        return Review(LOOK_AT_MISTAKES)
