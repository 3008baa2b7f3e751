"""Honest estimates

Read the lesson:  autograder lesson validation
Check your work:  autograder check validation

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
from sklearn.base import BaseEstimator, clone


def holdout_split(n_samples: int, test_fraction: float, seed: int) -> tuple:
    """Shuffle the row numbers 0 to n_samples - 1, and return them in two parts: (train, test).

    `test_fraction` is the share of the rows that go into test.

    >>> train, test = holdout_split(10, 0.3, seed=0)
    >>> len(train), len(test)
    (7, 3)

    - Every row number is in exactly one of the two parts.
    - The size of test may differ from n_samples * test_fraction by at most one row. This
      is also true when that product is less than 1.
    - The same seed gives the same split, and a different seed gives a different split.
      The seed can be 0.

    By hand: do not use sklearn.metrics, sklearn.model_selection or sklearn.multiclass.
    Time limit: 10 seconds.
    """
    raise NotImplementedError


def holdout_errors(
    model: BaseEstimator, X: np.ndarray, y: np.ndarray, train: np.ndarray, test: np.ndarray
) -> tuple:
    """Fit a clone of `model` on the train rows. Return (resubstitution error, held-out error).

    `train` and `test` are row numbers. The first error is the share of wrong predictions
    on the train rows. The second is the share of wrong predictions on the test rows.

    For example, a model that is right on all train rows and on 3 of 4 test rows gives
    (0.0, 0.25).

    - Fit only once, and use that one fit for both errors.
    - Some rows of X may be in neither train nor test.
    - `model` itself must stay unfitted.

    By hand: do not use sklearn.metrics, sklearn.model_selection or sklearn.multiclass.
    Time limit: 10 seconds.
    """
    raise NotImplementedError


def kfold(n_samples: int, k: int) -> list:
    """Return a list of k folds. Each fold is a pair (train, test) of row numbers.

    Cut the row numbers 0 to n_samples - 1 into k blocks, without shuffling. Each block is
    the test of one fold. That fold's train holds all the other rows.

    >>> for train, test in kfold(5, 2):
    ...     print(train, test)
    [3 4] [0 1 2]
    [0 1 2] [3 4]

    - A block holds rows that follow each other, and every row is in exactly one block.
    - The sizes of the blocks differ by at most one.
    - k is at least 2 and at most n_samples.

    By hand: do not use sklearn.metrics, sklearn.model_selection or sklearn.multiclass.
    Time limit: 10 seconds.
    """
    raise NotImplementedError


def stratified_kfold(y: np.ndarray, k: int) -> list:
    """Return a list of k folds (train, test) whose tests have the same mix of classes.

    y holds the label of each row. Every row number is in exactly one test. Each train
    holds all the rows that are not in its test.

    >>> y = np.array(["a", "a", "a", "a", "b", "b"])
    >>> for train, test in stratified_kfold(y, 2):
    ...     print(y[test])
    ['a' 'a' 'b']
    ['a' 'a' 'b']

    - For each class, the number of its rows in any two tests differs by at most one.
    - The total sizes of the tests may differ by more. The rows can be in any order.
    - Labels can be any integers or strings, and y need not be sorted.
    - Every class has at least k rows.

    By hand: do not use sklearn.metrics, sklearn.model_selection or sklearn.multiclass.
    Time limit: 10 seconds.
    """
    raise NotImplementedError


def cross_val_score(model: BaseEstimator, X: np.ndarray, y: np.ndarray, folds: list) -> np.ndarray:
    """Return one accuracy for each fold, in the order of `folds`.

    `folds` is a list of (train, test) pairs of row numbers. For each fold, fit a new
    clone of `model` on the train rows, and measure its accuracy on the test rows.

    For example, three folds could give [0.9, 0.75, 0.8].

    - Use exactly the rows of train and test, in any order. They can be shuffled and have
      different sizes, and a train may leave out some of the other rows.
    - Every row is in exactly one test, and no train holds a row twice.

    By hand: do not use sklearn.metrics, sklearn.model_selection or sklearn.multiclass.
    Time limit: 10 seconds.
    """
    raise NotImplementedError


def cross_val_predict(
    model: BaseEstimator, X: np.ndarray, y: np.ndarray, folds: list, method: str = "predict"
) -> np.ndarray:
    """Return the out-of-fold output for every row, in the order of the rows of X.

    For each (train, test) in `folds`, fit a new clone of `model` on the train rows. Then
    call the clone's method with the name `method` on the test rows.

    For example, the test [2, 0] gets the predictions ["c", "a"], and the test [1] gets
    ["b"]. Then the result is ["a", "b", "c"].

    - `method` is "predict", "decision_function" or "predict_proba". The first gives
      labels, which can be integers or strings. The other two give floats, and can give
      several for each row.
    - Use exactly the rows of train and test, in any order. They can be shuffled and have
      different sizes.
    - Every row is in exactly one test, and every train holds every class.

    By hand: do not use sklearn.metrics, sklearn.model_selection or sklearn.multiclass.
    Time limit: 10 seconds.
    """
    raise NotImplementedError
