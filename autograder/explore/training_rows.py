"""A data set's training rows, and which of them each fit holds back. None is a test row."""

import functools
import hashlib
from collections.abc import Callable, Sequence
from typing import Any, TypeVar

import numpy as np

from autograder.course.model import About

FOLDS, ROUNDS = 5, 3

Split = tuple[np.ndarray, np.ndarray]  # The rows to fit on, and those held out.


def amount_in_words(amount: float) -> str:
    return f"{amount:,.0f}" if abs(amount) >= 1000 else f"{amount:.4g}"


class TrainingRows:
    """With `fitted_on`, models learn from that many first rows, and the rest are held out.

    Without it, every row is held out in turn.
    """

    costs: np.ndarray | None = None  # Of each answer, by actual and predicted class.

    def __init__(self, about: About, X: Any, y: Any, fitted_on: int | None = None) -> None:
        self.about, self.X, self.y, self.fitted_on = about, X, np.asarray(y), fitted_on
        self.classes = np.unique(self.y[:0] if about.is_regression else self.y)
        self.names = [about.classes.get(str(label), str(label)) for label in self.classes]
        self.held_back = np.arange(fitted_on or 0, len(self.y))
        self.actual = self.places_of(self.y[self.held_back])

    def trainer(self) -> Callable[..., Any] | None:
        """Return a probe `(task, X, y)` that gives a fitted model, unless `task().fit` does."""
        return None

    def rows(self, numbers: Sequence[int] | np.ndarray) -> Any:
        if hasattr(self.X, "iloc"):
            return self.X.iloc[numbers]
        return [self.X[n] for n in numbers] if isinstance(self.X, list) else self.X[numbers]

    def places_of(self, labels: Any) -> np.ndarray:
        """Return each label's place in `classes`, or -1. An amount stands for itself."""
        if self.about.is_regression:
            return np.asarray(labels, dtype=float)
        labels = np.asarray(labels).astype(object)
        places = np.full(len(labels), -1)
        for place, label in enumerate(self.classes.tolist()):
            places[labels == label] = place
        return places

    def name_of(self, answer: Any) -> str:
        return amount_in_words(answer) if self.about.is_regression else self.names[answer]

    @functools.cached_property
    def margin(self) -> float:
        """An answer that is further than this from the right one counts as a mistake."""
        return float(f"{self.y.std() / 2:.1g}") if self.about.is_regression else 0.0

    def is_wrong(self, predicted: np.ndarray) -> np.ndarray:
        return np.abs(predicted - self.actual) > self.margin

    @functools.cached_property
    def rounds(self) -> list[list[Split]]:
        """The splits of each round. A round holds each row of `held_back` back once."""
        if self.fitted_on:
            return [[(np.arange(self.fitted_on), self.held_back)]]
        from sklearn.model_selection import RepeatedKFold, RepeatedStratifiedKFold

        kind = RepeatedKFold if self.about.is_regression else RepeatedStratifiedKFold
        cutter = kind(n_splits=FOLDS, n_repeats=ROUNDS, random_state=0)
        splits = list(cutter.split(self.actual, self.actual))
        return [splits[start : start + FOLDS] for start in range(0, len(splits), FOLDS)]

    @functools.cached_property
    def folds(self) -> np.ndarray:
        """For each round and each held-out row, the split that holds it back."""
        folds = np.zeros((len(self.rounds), len(self.y)), dtype=int)
        for in_round, splits in zip(folds, self.rounds, strict=True):
            for fold, (_, held_back) in enumerate(splits):
                in_round[held_back] = fold
        return folds[:, self.held_back]

    @functools.cached_property
    def stamp(self) -> str:
        """Changes when answers that were kept earlier are no longer about these rows."""
        evidence = (self.y.tolist(), self.folds.tolist(), self.about.figure)
        return hashlib.sha256(ascii(evidence).encode()).hexdigest()[:16]


Rows = TypeVar("Rows", bound=TrainingRows)  # In practice, a pack's Subject.
