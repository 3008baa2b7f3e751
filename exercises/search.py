"""Searching for settings

Read the lesson:  autograder lesson search
Check your work:  autograder check search

Replace each `raise NotImplementedError` with your code.
- X, labels and scores arrive as NumPy arrays. Leave every argument and every earlier
  result unchanged: a model that you are given to fit comes unfitted, and stays so.
- Results may be lists, tuples, arrays or Series, and counts may be floats. Do not round:
  numbers are compared to 6 decimals, and pixels to 3. Prints cost nothing.
- You may add helpers and imports, and call your other tasks.
"""

import itertools

import numpy as np
from sklearn.base import BaseEstimator, clone


def grid_search(
    model: BaseEstimator, grid: dict, X: np.ndarray, y: np.ndarray, folds: list
) -> list:
    """Try every combination in `grid` once. Return [(params, score), ...], best first.

    `grid` maps parameter names to lists of values (numbers, strings or None, perhaps
    mixed), and each params is a dict with one value per name. Its score is the plain
    mean of its test accuracies over `folds`, a list of (train, test) row numbers to
    use as given. Ties may come in any order. Each fit uses a fresh clone of `model`,
    which may be a pipeline, with names such as "step__depth".

    By hand: call nothing in sklearn.metrics, sklearn.model_selection or sklearn.multiclass.
    Time limit: 10 seconds.
    """
    raise NotImplementedError


def random_search(
    model: BaseEstimator,
    grid: dict,
    n_iter: int,
    X: np.ndarray,
    y: np.ndarray,
    folds: list,
    seed: int,
) -> list:
    """Like grid_search, for `n_iter` distinct combinations drawn at random.

    If the grid has fewer, try them all. Fit no combination that you do not return.
    The grid, scores, order and cloning are as in grid_search. The same seed draws the
    same combinations, other seeds draw others, and 0 is a seed like any other.

    By hand: call nothing in sklearn.metrics, sklearn.model_selection or sklearn.multiclass.
    Time limit: 10 seconds.
    """
    raise NotImplementedError
