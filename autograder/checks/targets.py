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
    "r2": "r2",
    "mae": "neg_mean_absolute_error",
    "rmse": "neg_root_mean_squared_error",
}


def is_regression(scoring: str | None) -> bool:
    return scoring in (SCORERS["r2"], SCORERS["mae"], SCORERS["rmse"])


@dataclass(frozen=True)
class Background:
    """What a rule knows about a figure. It only improves the words for a miss."""

    unit: str = "rows"  # What the rows are, as in "passengers".
    scoring: str | None = None  # The name of the scikit-learn scorer that gives the figure.
    labels: tuple[Any, Any] | None = None  # The true labels and the predicted ones.
    folds: Sequence[float] = ()  # The figure on each fold, if it is their mean.
    baseline: tuple[str, float] | None = None  # A simple method, in words, and its figure.
    other_models: Sequence[Any] = ()  # Those that the task allows as the last step.
    noise: float | None = None  # The figure's standard error, if the rule has measured it.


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
        named = (scorer for name, scorer in SCORERS.items() if name in self.figure.lower())
        scoring = self.background.scoring or next(named, None)
        is_share = not self.at_most and 0 <= self.value < self.target <= 1
        return scoring if is_share or is_regression(scoring) else None

    @property
    def sign(self) -> int:
        """A figure times this is a scorer's score, of which more is always better."""
        return -1 if self.at_most else 1

    @property
    def scale(self) -> float:
        """How far a perfect score is from a useless one. An error has the label's own unit."""
        baseline = self.background.baseline
        return (baseline[1] if baseline else self.target) if self.at_most else 1.0

    def is_within_noise(self, rows: int, y: np.ndarray) -> bool:
        """Say whether the gap is at most one standard error of a figure from this many rows."""
        if self.background.noise is not None or is_regression(self.scoring):
            return self.gap <= (self.background.noise or 0)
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
        side = "at most " if self.at_most else ""
        said = [f"Its {self.figure} is {self.value:.4f}, and the target is {side}{target}."]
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
        if self.scoring == "r2":
            return "always giving the mean", 0.0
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
