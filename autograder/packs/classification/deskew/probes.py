"""Finding the nearest-neighbours model inside whatever a student built round it."""

import contextlib
from typing import Any

import numpy as np
from sklearn.neighbors import KNeighborsClassifier

from autograder.probes import other_task
from autograder.probes.models import Build, fitted

from ..shared.probes import neighbours_in


def predict_with_neighbours(build: Build, X: Any, y: Any, X_test: Any) -> dict[str, Any]:
    model = fitted(build, X, y)
    return {} if neighbours_in(model) is None else {"predicted": model.predict(X_test)}


def what_is_straightened(build: Build, X: Any, y: Any, X_test: Any) -> dict[str, Any]:
    """Report whether raw images reach the neighbours, and the predictions for straight ones."""
    model = fitted(build, X, y)
    neighbours, seen = neighbours_in(model), {}
    if isinstance(neighbours, KNeighborsClassifier) and neighbours.n_features_in_ == X.shape[1]:
        # A raw image is at a distance of 0 from itself, give or take rounding.
        distances, _ = KNeighborsClassifier.kneighbors(neighbours, X[:20], n_neighbors=1)
        seen["trains_on_raw"] = bool(distances.max() < 10)
    with contextlib.suppress(Exception):  # Scaled pixels still rise and fall with the raw ones.
        reaching = model[:-1].transform(X[:200])
        seen["trains_on_raw"] = bool(np.corrcoef(np.ravel(reaching), X[:200].ravel())[0, 1] > 0.95)
    with contextlib.suppress(Exception):  # Their straighten has a verdict of its own.
        straight = [other_task("straighten")(image) for image in X_test]
        seen["on_straight"] = model.predict(np.array(straight))
    return seen
