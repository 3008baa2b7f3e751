"""Honest estimates

Read the lesson:  autograder lesson validation
Check your work:  autograder check validation

Replace each `raise NotImplementedError` with your code.
- X, labels and scores arrive as NumPy arrays. Leave every argument and every earlier
  result unchanged: a model that you are given to fit comes unfitted, and stays so.
- Results may be lists, tuples, arrays or Series, and counts may be floats. Do not round:
  numbers are compared to 6 decimals, and pixels to 3. Prints cost nothing.
- You may add helpers and imports, and call your other tasks.
"""

import numpy as np
from sklearn.base import BaseEstimator, clone


def holdout_split(n_samples: int, test_fraction: float, seed: int) -> tuple:
    """Split the row numbers 0 to n_samples - 1 at random into (train, test).

    Every row number is on exactly one side, and the size of test is within one
    row of n_samples * test_fraction, even when that product is less than 1. The same
    seed gives the same split, other seeds give others, and 0 is a seed like any other.

    By hand: call nothing in sklearn.metrics, sklearn.model_selection or sklearn.multiclass.
    Time limit: 10 seconds.
    """
    raise NotImplementedError


def holdout_errors(
    model: BaseEstimator, X: np.ndarray, y: np.ndarray, train: np.ndarray, test: np.ndarray
) -> tuple:
    """Return (resubstitution error, hold-out error) of a single fit.

    Fit one clone of `model`, once, on the rows numbered in `train`. The errors
    are its shares of wrong predictions on the `train` rows and on the `test` rows.
    Some rows may be in neither. `model` itself stays unfitted.

    By hand: call nothing in sklearn.metrics, sklearn.model_selection or sklearn.multiclass.
    Time limit: 10 seconds.
    """
    raise NotImplementedError


def kfold(n_samples: int, k: int) -> list:
    """Return k (train, test) pairs of row numbers, for 2 <= k <= n_samples.

    The tests are blocks of consecutive rows that cover every row once, and their
    sizes differ by at most one. Each train holds all the rows outside its test.

    By hand: call nothing in sklearn.metrics, sklearn.model_selection or sklearn.multiclass.
    Time limit: 10 seconds.
    """
    raise NotImplementedError


def stratified_kfold(y: np.ndarray, k: int) -> list:
    """Return k (train, test) pairs of row numbers that share out each class evenly.

    The tests cover every row once, in any order, and each train holds all the rows
    outside its test. Each class's count differs by at most one between tests; the
    tests' total sizes are free. Labels are any integers or strings, in any order,
    and every class has at least k rows.

    By hand: call nothing in sklearn.metrics, sklearn.model_selection or sklearn.multiclass.
    Time limit: 10 seconds.
    """
    raise NotImplementedError


def cross_val_score(model: BaseEstimator, X: np.ndarray, y: np.ndarray, folds: list) -> np.ndarray:
    """Return one accuracy per fold, in the order of `folds`.

    `folds` is a list of (train, test) row numbers, perhaps shuffled and uneven.
    The tests cover every row once, and no train repeats a row. Use both sides as
    given: a train need not hold all the other rows. For each fold, fit a fresh
    clone of `model` on train and score it on test.

    By hand: call nothing in sklearn.metrics, sklearn.model_selection or sklearn.multiclass.
    Time limit: 10 seconds.
    """
    raise NotImplementedError


def cross_val_predict(
    model: BaseEstimator, X: np.ndarray, y: np.ndarray, folds: list, method: str = "predict"
) -> np.ndarray:
    """Return every row's out-of-fold output, in the order of the rows of X.

    For each (train, test) in `folds`, fit a fresh clone of `model` on train, and
    call its `method` on test: "predict" (labels, integers or strings),
    "decision_function" or "predict_proba" (numbers, perhaps several per row).
    Folds may be shuffled and uneven; use both sides as given. The tests cover
    every row once, and every train holds every class.

    By hand: call nothing in sklearn.metrics, sklearn.model_selection or sklearn.multiclass.
    Time limit: 10 seconds.
    """
    raise NotImplementedError
