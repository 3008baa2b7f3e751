"""A missed target, and how far away it is in rows that a student can picture."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

# The scikit-learn scorer that a figure's name stands for, unless its Background says otherwise.
SCORERS = {
    "balanced accuracy": "balanced_accuracy",
    "average precision": "average_precision",
    "macro f1": "f1_macro",
    "weighted f1": "f1_weighted",
    "auc": "roc_auc",
    "f1": "f1",
    "precision": "precision",
    "recall": "recall",
    "accuracy": "accuracy",
}


@dataclass(frozen=True)
class Background:
    """What a rule knows about a figure. It only improves the words for a miss."""

    unit: str = "rows"  # What the rows are, as in "passengers".
    scoring: str | None = None  # The name of the scikit-learn scorer that gives the figure.
    labels: tuple[Any, Any] | None = None  # The true labels and the predicted ones.
    folds: Sequence[float] = ()  # The figure on each fold, if it is their mean.
    baseline: tuple[str, float] | None = None  # A simple method, in words, and its figure.
    other_models: Sequence[Any] = ()  # Classifiers that the task allows as the last step.


@dataclass(frozen=True)
class Miss:
    figure: str
    value: float
    target: float
    at_most: bool
    background: Background

    @property
    def gap(self) -> float:
        return abs(self.target - self.value)

    @property
    def scoring(self) -> str | None:
        if self.at_most or not 0 <= self.value < self.target <= 1:
            return None
        named = (scorer for name, scorer in SCORERS.items() if name in self.figure.lower())
        return self.background.scoring or next(named, None)

    def is_within_noise(self, rows: int, y: np.ndarray) -> bool:
        """Say whether the gap is at most one standard error of a figure from this many rows."""
        counted = float(rows)
        if self.scoring != "accuracy" and y.ndim == 1:
            # The other figures rest mostly on the rare class.
            counted *= min(2 * np.unique(y, return_counts=True)[1].min() / len(y), 1)
        return bool(self.scoring and rows) and self.gap <= math.sqrt(
            self.target * (1 - self.target) / counted
        )

    def distance(self, rows: int, y: np.ndarray) -> list[str]:
        """Say by how much the target is missed. `y` holds the training labels."""
        unit, folds = self.background.unit, self.background.folds
        target = (
            f"{self.target:.2f}" if round(self.target, 2) == self.target else f"{self.target:g}"
        )
        said = [f"Its {self.figure} is {self.value:.4f}, and the target is {target}."]
        if self.scoring == "accuracy" and rows:
            short = math.ceil(self.gap * rows - 1e-9)
            said.append(f"It must get {short:,} more of the {rows:,} {unit} right.")
        elif self.scoring in ("f1", "precision", "recall") and self.background.labels:
            said.append(self._in_counts(*self.background.labels))
        if baseline := self.baseline(y):
            said.append(f"For comparison, {baseline[0]} scores {baseline[1]:.4f}.")
        if len(folds):
            said.append(f"Your {len(folds)} folds range from {min(folds):.3f} to {max(folds):.3f}.")
        return said

    def baseline(self, y: np.ndarray) -> tuple[str, float] | None:
        if self.background.baseline or y.ndim > 1:
            return self.background.baseline
        if self.scoring == "accuracy":
            share = np.unique(y, return_counts=True)[1].max() / len(y)
            return "always giving the most common label", share
        if self.scoring == "f1" and np.isin(y, [0, 1]).all():
            return "always answering 1", 2 * y.mean() / (1 + y.mean())
        return ("guessing at random", 0.5) if self.scoring == "roc_auc" else None

    def _in_counts(self, truth: Any, predicted: Any) -> str:
        real, flagged = np.asarray(truth) == 1, np.asarray(predicted) == 1
        found, alarms, positives = (real & flagged).sum(), (~real & flagged).sum(), real.sum()
        # The figure after putting right any number of misses (rows) and false alarms (columns).
        hits, wrong = np.ogrid[found : positives + 1, alarms:-1:-1]
        below = {"f1": (hits + wrong + positives) / 2, "precision": hits + wrong}
        figures = hits / np.maximum(below.get(str(self.scoring), positives + 0 * wrong), 0.5)
        short = np.argwhere(figures >= self.target - 1e-12).sum(axis=1).min()
        unit = self.background.unit
        return (
            f"Of the {positives} {unit} that have label 1, it finds {found or 'none'}. Of the "
            f"{len(real) - positives:,} others, it wrongly takes {alarms or 'none'} for label 1. "
            f"It must get at least {short} more of the {len(real):,} {unit} right."
        )
