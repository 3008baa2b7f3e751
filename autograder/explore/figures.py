"""A model's figure on the held-out rows, and whether two models differ by more than luck."""

from typing import Literal

import numpy as np

from autograder.explore.training_rows import TrainingRows

Outcome = Literal["better", "worse", "luck"]

# How often luck may give a gap that is called real: well under 1 in 20, since a model meets two
# others. Rows need the stricter limit: near copies among them go right or wrong together.
LIMIT_BY_FOLDS, LIMIT_BY_ROWS = 0.02, 0.005
SHUFFLES = 10_000


def confusion(actual: np.ndarray, predicted: np.ndarray, classes: int) -> np.ndarray:
    return np.bincount(actual * classes + predicted, minlength=classes**2).reshape(classes, -1)


def figure_of(counts: np.ndarray, figure: str) -> np.ndarray:
    """Return the figure of a confusion matrix, or of each one in a stack.

    scikit-learn's scorers take labels, and would need seconds for thousands of shuffles.
    """
    hits = np.diagonal(counts, axis1=-2, axis2=-1)
    real, said = counts.sum(axis=-1), counts.sum(axis=-2)
    recall, f1 = hits / np.maximum(real, 1), 2 * hits / np.maximum(real + said, 1)
    return {
        "accuracy": hits.sum(axis=-1) / real.sum(axis=-1),
        "balanced accuracy": recall.sum(axis=-1) / (real > 0).sum(axis=-1),
        "precision": (hits / np.maximum(said, 1))[..., -1],
        "recall": recall[..., -1],
        "F1": f1[..., -1],
        "macro F1": f1.sum(axis=-1) / (real + said > 0).sum(axis=-1),
    }[figure]


def by_fold(subject: TrainingRows, rounds: np.ndarray) -> np.ndarray:
    """Return the figure on each fold of each round of predictions."""
    classes = len(subject.classes)
    counts = [
        [
            confusion(subject.actual[folds == fold], predicted[folds == fold], classes)
            for fold in np.unique(folds)
        ]
        for predicted, folds in zip(rounds, subject.folds, strict=False)
    ]
    return figure_of(np.array(counts), subject.about.measure)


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
    return "better" if gap > 0 else "worse"


def _chance_by_rows(subject: TrainingRows, new: np.ndarray, old: np.ndarray) -> float:
    """A paired permutation test: if the models are alike, each row's answers can change hands."""
    classes, actual = len(subject.classes), subject.actual
    ours, theirs = confusion(actual, new, classes), confusion(actual, old, classes)
    kinds, rows = np.unique(np.stack([actual, new, old])[:, new != old], axis=1, return_counts=True)
    swapped = np.random.default_rng(0).binomial(rows, 0.5, (SHUFFLES, len(rows)))
    moved = np.zeros((SHUFFLES, classes, classes), dtype=int)
    for (real, said, said_before), count in zip(kinds.T, swapped.T, strict=True):
        moved[:, real, said] -= count
        moved[:, real, said_before] += count
    figure = subject.about.measure
    gap = figure_of(ours, figure) - figure_of(theirs, figure)
    gaps = figure_of(ours + moved, figure) - figure_of(theirs - moved, figure)
    return float(np.mean(np.abs(gaps) >= abs(gap) - 1e-12))


def _chance_by_folds(gaps: np.ndarray) -> float:
    """Nadeau and Bengio's t-test, which allows for the training rows that folds share."""
    from scipy.special import stdtr

    held_back_per_fitted = 1 / (gaps.shape[1] - 1)
    spread = np.sqrt(gaps.var(ddof=1) * (1 / gaps.size + held_back_per_fitted))
    return float(2 * stdtr(gaps.size - 1, -abs(gaps.mean()) / max(spread, 1e-12)))
