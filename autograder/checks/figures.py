"""The figures by which a model is judged. scikit-learn's would need seconds for a bootstrap."""

import numpy as np

from autograder.course.model import REGRESSION_FIGURES


def confusion(actual: np.ndarray, predicted: np.ndarray, classes: int) -> np.ndarray:
    return np.bincount(actual * classes + predicted, minlength=classes**2).reshape(classes, -1)


def of_counts(counts: np.ndarray, figure: str) -> np.ndarray:
    """Return the figure of a confusion matrix, or of each one in a stack."""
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


def figure_of(figure: str, actual: np.ndarray, predicted: np.ndarray) -> float:
    """Where one class is the positive one, it is 1. For AUC, `predicted` holds its scores."""
    if figure in REGRESSION_FIGURES:
        loss = losses(figure, actual, predicted).mean()
        if figure == "R2":
            return float(1 - loss / spread if (spread := actual.var()) else loss == 0)
        return float(loss if figure == "MAE" else np.sqrt(loss))
    if figure == "AUC":
        others, ones = np.sort(predicted[actual != 1]), predicted[actual == 1]
        beaten = np.searchsorted(others, ones, "left") + np.searchsorted(others, ones, "right")
        return float(beaten.sum() / (2 * pairs)) if (pairs := len(ones) * len(others)) else 0.5
    if figure in ("precision", "recall", "F1"):
        return float(of_counts(confusion((actual == 1) * 1, (predicted == 1) * 1, 2), figure))
    classes, places = np.unique(np.concatenate([actual, predicted]), return_inverse=True)
    counts = confusion(places[: len(actual)], places[len(actual) :], len(classes))
    return float(of_counts(counts, figure))


def losses(figure: str, actual: np.ndarray, predicted: np.ndarray) -> np.ndarray:
    """Return what each row adds to the error of a regression."""
    errors = np.abs(np.asarray(predicted, dtype=float) - actual)
    return errors if figure == "MAE" else errors**2


def best_constant(figure: str, actual: np.ndarray) -> tuple[object, float]:
    """Return the one answer that does best on all these rows, and its figure."""
    if figure in REGRESSION_FIGURES:
        answers = [np.median(actual) if figure == "MAE" else actual.mean()]
    else:
        answers = list(np.unique(actual))
    scored = [(one, figure_of(figure, actual, np.full(len(actual), one))) for one in answers]
    return max(scored, key=lambda pair: pair[1])
