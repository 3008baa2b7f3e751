"""Searching for settings

Read the lesson:  autograder lesson search
Check your work:  autograder check search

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

import itertools

import numpy as np
from sklearn.base import BaseEstimator, clone


def grid_search(
    model: BaseEstimator, grid: dict, X: np.ndarray, y: np.ndarray, folds: list
) -> list:
    """Try every combination in `grid` once. Return a list of (params, score), best first.

    `grid` gives each parameter's name a list of values. `params` is a dict with one value
    for each name. `folds` is a list of (train, test) pairs of row numbers. For each fold,
    fit a new clone of `model` with those params on train, and measure its accuracy on
    test. `score` is the plain mean of those accuracies.

    For example, the grid {"n_neighbors": [1, 3], "weights": ["distance"]} could give:

        [({"n_neighbors": 3, "weights": "distance"}, 0.95),
         ({"n_neighbors": 1, "weights": "distance"}, 0.91)]

    - Combinations with equal scores can be in any order.
    - Values can be numbers, strings or None, and one list can mix these. No two values in
      one list are equal.
    - Use train and test exactly as they are given.
    - `model` can be a pipeline, which is a chain of steps. Its parameters have names such
      as "step__depth". set_params understands these, so you need nothing special.

    By hand: do not use sklearn.metrics, sklearn.model_selection or sklearn.multiclass.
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
    """Try `n_iter` different combinations from `grid`, chosen at random.

    Return a list of (params, score), best first. The grid, the folds, the scores and the
    clones are the same as in grid_search.

    For example, a grid with 12 combinations and n_iter=5 gives a list of 5 pairs.

    - Never choose the same combination twice.
    - If the grid has fewer than `n_iter` combinations, try them all.
    - Fit only the combinations that you return.
    - The same seed chooses the same combinations, and a different seed chooses different
      ones. The seed can be 0.

    By hand: do not use sklearn.metrics, sklearn.model_selection or sklearn.multiclass.
    Time limit: 10 seconds.
    """
    raise NotImplementedError
