"""97% with nearest neighbours

Read the lesson:  autograder lesson mnist_knn
Check your work:  autograder check mnist_knn

Replace each `raise NotImplementedError` with your code.
- X, labels and scores arrive as NumPy arrays. Leave every argument and every earlier
  result unchanged: a model that you are given to fit comes unfitted, and stays so.
- Results may be lists, tuples, arrays or Series, and counts may be floats. Do not round:
  numbers are compared to 6 decimals, and pixels to 3. Prints cost nothing.
- You may add helpers and imports, and call your other tasks.
"""

import numpy as np
from sklearn.base import BaseEstimator
from sklearn.model_selection import GridSearchCV
from sklearn.neighbors import KNeighborsClassifier


def tune_knn(X: np.ndarray, y: np.ndarray, grid: dict, folds: list) -> dict:
    """Return the best KNeighborsClassifier parameters in `grid`, as a dict over its keys.

    `grid` maps parameter names to lists of values. The best combination has the
    highest plain mean of test accuracies over `folds`, a list of (train, test) row
    numbers to use as given. Break ties any way you like.

    Time limit: 30 seconds.
    """
    raise NotImplementedError


def build_classifier() -> BaseEstimator:
    """Return an unfitted nearest-neighbours classifier for the ten digits.

    It is scikit-learn's KNeighborsClassifier (or RadiusNeighborsClassifier), bare or
    at the end of a pipeline or a search, and learns from the labels it is given.
    Accuracy must be at least 0.90 when fitted on 4,000 images, and with --full at
    least 0.97 when fitted on 60,000.

    Time limit: 180 seconds, or 1800 with --full.
    """
    raise NotImplementedError
