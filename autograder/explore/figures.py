"""A model's figure on the held-out rows, and whether two models differ by more than luck."""

import math
from typing import Literal

import numpy as np

from autograder.checks.figures import confusion, figure_of, losses, of_counts
from autograder.course.model import MEAN_COST
from autograder.explore.training_rows import TrainingRows

Outcome = Literal["better", "worse", "luck"]

# How often luck may give a gap that is called real: well under 1 in 20, since a model meets two
# others. Rows need the stricter limit: near copies among them go right or wrong together.
LIMIT_BY_FOLDS, LIMIT_BY_ROWS = 0.02, 0.005
SHUFFLES = 10_000


def by_fold(subject: TrainingRows, rounds: np.ndarray) -> np.ndarray:
    """Return the figure on each fold of each round of predictions."""

    def on(rows: np.ndarray, predicted: np.ndarray) -> float:
        actual, figure = subject.actual[rows], subject.about.measure
        if subject.about.is_regression:
            return figure_of(figure, actual, predicted[rows])
        return float(_of_counts(subject, confusion(actual, predicted[rows], len(subject.classes))))

    return np.array(
        [
            [on(folds == fold, predicted) for fold in np.unique(folds)]
            for predicted, folds in zip(rounds, subject.folds, strict=False)
        ]
    )


def score(subject: TrainingRows, rounds: np.ndarray) -> float:
    """The figure that is shown is that of the first round, whose rows the page shows too."""
    return float(by_fold(subject, rounds[:1]).mean())


def compare(subject: TrainingRows, new: np.ndarray, old: np.ndarray) -> Outcome:
    """Judge the rounds of predictions that two models made for the same rows."""
    shown_gap = score(subject, new) - score(subject, old)
    if subject.fitted_on:
        gap, is_real = shown_gap, _chance_by_rows(subject, new[0], old[0]) <= LIMIT_BY_ROWS
    else:
        gaps = by_fold(subject, new) - by_fold(subject, old)
        gap, is_real = gaps.mean(), _chance_by_folds(gaps) <= LIMIT_BY_FOLDS
    if not is_real or gap * shown_gap <= 0:
        return "luck"
    return "better" if gap * subject.about.sign > 0 else "worse"


def _of_counts(subject: TrainingRows, counts: np.ndarray) -> np.ndarray:
    if subject.about.figure != MEAN_COST:
        return of_counts(counts, subject.about.measure)
    costs = 1 - np.eye(len(subject.classes)) if subject.costs is None else subject.costs
    return (counts * costs).sum(axis=(-2, -1)) / counts.sum(axis=(-2, -1))


def _chance_by_rows(subject: TrainingRows, new: np.ndarray, old: np.ndarray) -> float:
    """A paired permutation test: if the models are alike, each row's answers can change hands."""
    classes, actual = len(subject.classes), subject.actual
    if subject.about.is_regression:
        changes = np.subtract(*(losses(subject.about.figure, actual, one) for one in (new, old)))
        # With so many rows, the sum after random swaps is normal.
        return math.erfc(abs(changes.sum()) / max(np.sqrt(2 * np.sum(changes**2)), 1e-300))
    ours, theirs = confusion(actual, new, classes), confusion(actual, old, classes)
    kinds, rows = np.unique(np.stack([actual, new, old])[:, new != old], axis=1, return_counts=True)
    swapped = np.random.default_rng(0).binomial(rows, 0.5, (SHUFFLES, len(rows)))
    moved = np.zeros((SHUFFLES, classes, classes), dtype=int)
    for (real, said, said_before), count in zip(kinds.T, swapped.T, strict=True):
        moved[:, real, said] -= count
        moved[:, real, said_before] += count
    gap = _of_counts(subject, ours) - _of_counts(subject, theirs)
    gaps = _of_counts(subject, ours + moved) - _of_counts(subject, theirs - moved)
    return float(np.mean(np.abs(gaps) >= abs(gap) - 1e-12))


def _chance_by_folds(gaps: np.ndarray) -> float:
    """Nadeau and Bengio's t-test, which allows for the training rows that folds share."""
    from scipy.special import stdtr

    held_back_per_fitted = 1 / (gaps.shape[1] - 1)
    spread = np.sqrt(gaps.var(ddof=1) * (1 / gaps.size + held_back_per_fitted))
    return float(2 * stdtr(gaps.size - 1, -abs(gaps.mean()) / max(spread, 1e-12)))
