"""97% with nearest neighbours

Read the lesson:  autograder lesson mnist_knn
Check your work:  autograder check mnist_knn

Replace each `raise NotImplementedError` with your code.
- X, labels and scores are NumPy arrays, unless the task says something else.
- Do not change your arguments, or a result that you returned earlier. If you are given a
  model to fit, fit a clone of it.
- You can return a list, a tuple, an array or a Series. A count can be 3 or 3.0.
- Do not round. Numbers are checked to 6 decimal places, and pixels to 3.
- You can use `print` while you work.
- You can add imports and helper functions, and you can call your other tasks.
- In an example, `>>>` marks code. The lines under it show its result.
"""

import numpy as np
from sklearn.base import BaseEstimator
from sklearn.model_selection import GridSearchCV
from sklearn.neighbors import KNeighborsClassifier


def tune_knn(X: np.ndarray, y: np.ndarray, grid: dict, folds: list) -> dict:
    """Return the best parameters in `grid` for KNeighborsClassifier, as a dict.

    `grid` gives each parameter's name a list of values. Your dict has the same names, with
    one value for each. `folds` is a list of (train, test) pairs of row numbers. The best
    combination has the highest plain mean of the test accuracies over those folds.

    For example, the grid {"n_neighbors": [1, 9], "weights": ["uniform", "distance"]} could
    give {"n_neighbors": 9, "weights": "uniform"}.

    - Use train and test exactly as they are given.
    - If several combinations are equally good, any of them passes.

    Time limit: 30 seconds.
    """
    raise NotImplementedError


def build_classifier() -> BaseEstimator:
    """Return an unfitted nearest-neighbours classifier for the ten digits.

    The quick check fits it on 4,000 images, and wants an accuracy of at least 0.90 on
    other images. The full check fits it on all 60,000, and wants at least 0.97.

    - Use scikit-learn's KNeighborsClassifier. It can be alone, the last step of a
      pipeline, or inside a search such as GridSearchCV. If you already know its relative
      RadiusNeighborsClassifier, that passes too.
    - The model must learn from the labels that it is given.

    You earn the points when both checks pass: the quick and the full one.
    Time limit: 180 seconds, and 1800 for the full check.
    """
    raise NotImplementedError
