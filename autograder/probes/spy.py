"""Estimators that write down what they are fitted on and asked about.

A spy's answers are arbitrary but repeatable. They depend on exactly which rows it was fitted
on, with which labels and settings, so one stray row changes them. They do not depend on the
order of the rows, or on how the labels are spelled.
"""

import numbers
import zlib
from typing import Any, Self

import numpy as np
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.exceptions import NotFittedError

from autograder.worker.inside import journal

__all__ = [
    "TAG",
    "Keeper",
    "ProbabilitySpy",
    "ScoringSpy",
    "Spy",
    "VersatileSpy",
    "VotingSpy",
    "marks",
]

# Passed to every spy. A model rebuilt from its class alone has lost it.
TAG = "the caller's setting"


def marks(X: Any) -> list[int]:
    """Return a number per row that identifies it, whatever its container or number type."""
    rows = np.asarray(X, dtype=float)
    if rows.ndim != 2 or not rows.size:
        raise ValueError(f"The model needs X as a table with a row per sample, not {rows.shape}")
    return [zlib.crc32(row.tobytes()) for row in np.rint(rows).astype(np.int64)]


def _scramble(marked: list[int], keys: list[int]) -> np.ndarray:
    """Return a number from 0 to 1, with a row for each mark and a column for each key."""
    mixed = np.array(marked, np.uint64)[:, None] + np.array([k % 2**63 for k in keys], np.uint64)
    for _ in range(2):
        mixed = (mixed ^ (mixed >> np.uint64(29))) * np.uint64(0xBF58476D1CE4E5B9)
    return (mixed >> np.uint64(40)) / 2**24


def _plain(setting: Any) -> Any:
    if setting is None:
        return None
    # Asking numbers.Real is slow, so the common kinds come first.
    is_number = type(setting) is not str and isinstance(setting, int | float | numbers.Real)
    return float(setting) if is_number else str(setting)


class Spy(ClassifierMixin, BaseEstimator):
    """A classifier that can only `predict`. Graders pass `tag`, to see that it is kept."""

    def __init__(self, tag: Any = None, depth: Any = 1, rate: Any = 1.0, kind: Any = "a") -> None:
        self.tag, self.depth, self.rate, self.kind = tag, depth, rate, kind
        self._steps: list[str] = []  # Like a pipeline's, they are shared by a shallow copy.

    def __repr__(self) -> str:
        return "<recording model>"

    def get_params(self, deep: bool = True) -> dict[str, Any]:
        """scikit-learn reads the signature of __init__ each time, which is most of a clone."""
        if type(self).__init__ is not Spy.__init__:
            return dict(super().get_params(deep))
        return {"depth": self.depth, "kind": self.kind, "rate": self.rate, "tag": self.tag}

    def fit(self, X: Any, y: Any) -> Self:
        rows, labels = marks(X), np.asarray(y)
        if labels.shape not in ((len(rows),), (len(rows), 1)):
            raise ValueError(f"The model got {len(rows)} rows, but labels of shape {labels.shape}")
        refit = bool(self._steps)
        self._steps.append("fitted")
        self.classes_ = np.unique(labels)
        self.members_: list[list[int]] = [[] for _ in self.classes_]
        for row, code in zip(
            rows, self.classes_.searchsorted(labels.ravel()).tolist(), strict=True
        ):
            self.members_[code].append(row)
        settings = {name: _plain(getattr(self, name)) for name in ("tag", "depth", "rate", "kind")}
        self.key_ = zlib.crc32(repr(settings).encode()) + 7 * sum(rows)
        self.id_ = journal.new_id()
        journal.record(fit=self.id_, classes=self.members_, settings=settings, refit=refit)
        return self

    def predict(self, X: Any) -> np.ndarray:
        best = self._affinities(X, "predict").argmax(axis=1)
        return self.classes_[best]

    def score(self, X: Any, y: Any, sample_weight: None = None) -> float:
        predicted = self.predict(X)
        if len(predicted) != len(y):
            raise ValueError(f"The model got {len(predicted)} rows to score, but {len(y)} labels")
        return int(np.count_nonzero(predicted == np.ravel(y))) / len(predicted)

    def _affinities(self, X: Any, method: str) -> np.ndarray:
        if not hasattr(self, "classes_"):
            raise NotFittedError("This model has not been fitted. A clone starts unfitted")
        rows = marks(X)
        journal.record(use=self.id_, method=method, rows=rows)
        keys = [self.key_ + 1009 * sum(members) for members in self.members_]
        # Like a real model, it does better on rows that it has seen.
        seen = [[row in members for members in self.members_] for row in rows]
        return np.asarray(_scramble(rows, keys) + 0.5 * np.array(seen))


class ScoringSpy(Spy):
    def decision_function(self, X: Any) -> np.ndarray:
        scores = 4 * self._affinities(X, "decision_function")
        return scores[:, 1] - scores[:, 0] if scores.shape[1] == 2 else scores


class ProbabilitySpy(Spy):
    def predict_proba(self, X: Any) -> np.ndarray:
        odds = np.exp(4 * self._affinities(X, "predict_proba"))
        return odds / odds.sum(axis=1, keepdims=True)


class VotingSpy(ProbabilitySpy):
    """Like a small forest, it gives few distinct probabilities, and often exactly one half."""

    def _affinities(self, X: Any, method: str) -> np.ndarray:
        return np.round(3 * super()._affinities(X, method)) / 3


class VersatileSpy(ScoringSpy, ProbabilitySpy):
    pass


class Keeper(BaseEstimator):
    """Keeps what it was fitted on."""

    def __init__(self, tag: Any = None) -> None:
        self.tag = tag
        self._steps: list[str] = []  # Fitting a shallow copy shows as a change to the original.

    def __repr__(self) -> str:
        return "<recording model>"

    def fit(self, X: Any, y: Any) -> Self:
        self._steps.append("fitted")
        self.X_, self.y_ = np.array(X), np.array(y)
        return self

    def predict(self, X: Any) -> np.ndarray:
        return np.array([self.y_[0]] * len(X))

    def score(self, X: Any, y: Any) -> float:
        return float(np.mean(self.predict(X) == y))
