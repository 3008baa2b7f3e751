"""Finding the nearest-neighbours model inside whatever a student built round it."""

from typing import Any
from unittest import mock

import numpy as np
from sklearn.base import clone
from sklearn.neighbors import KNeighborsClassifier, RadiusNeighborsClassifier

NEIGHBOURS = (KNeighborsClassifier, RadiusNeighborsClassifier)
MOST_VOTERS = 10


def neighbours_in(part: Any, depth: int = 6) -> Any:
    if isinstance(part, NEIGHBOURS) and hasattr(part, "classes_"):
        return part
    if hasattr(part, "fit"):
        part = list(vars(part).values())
    inner = part if depth and isinstance(part, list | tuple) else []
    found = (neighbours_in(item, depth - 1) for item in inner)
    return next((model for model in found if model is not None), None)


def voters(model: Any, image: np.ndarray) -> dict[str, Any]:
    """Report what reaches the neighbours model when `model` predicts, and who votes on it."""
    neighbours = neighbours_in(model)
    if not isinstance(neighbours, KNeighborsClassifier):
        return {}
    with mock.patch.object(neighbours, "predict", wraps=neighbours.predict) as predict:
        model.predict(image)
    if not (predict.called and predict.call_args.args):
        return {}
    seen = predict.call_args.args[0]
    (distances,), (rows,) = neighbours.kneighbors(seen)
    nearest = rows[:MOST_VOTERS]
    return {
        "seen": seen,
        "count": len(rows),
        "rows": nearest,
        "distances": distances[:MOST_VOTERS],
        # scikit-learn has no public name for what it was fitted on.
        "fitted_on": neighbours._fit_X[nearest],
        "labels": neighbours.classes_[neighbours._y[nearest]],
        "weights": neighbours.weights if isinstance(neighbours.weights, str) else "custom",
    }


def on_raw_pixels(model: Any, X: np.ndarray, y: np.ndarray, others: np.ndarray) -> Any:
    """Predict with the model's neighbours step alone, fitted on the images as they are."""
    neighbours = neighbours_in(model)
    if not isinstance(neighbours, KNeighborsClassifier):
        return None
    return clone(neighbours).fit(X, y).predict(others)
