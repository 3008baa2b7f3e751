"""# Honest estimates

You want to know how a model will do on rows that it has never seen. Its error on
its own training rows, the **resubstitution error**, cannot tell you. Here the labels
are coin flips, so there is nothing to learn, and yet the model looks perfect:

```pycon
>>> import numpy as np
>>> from sklearn.base import clone
>>> from sklearn.neighbors import KNeighborsClassifier
>>> rng = np.random.RandomState(0)
>>> X, y = rng.rand(3000, 2), rng.randint(2, size=3000)
>>> model = KNeighborsClassifier(n_neighbors=1)
>>> fitted = clone(model).fit(X[:2000], y[:2000])
>>> print(fitted.score(X[:2000], y[:2000]))
1.0
>>> print(f"{fitted.score(X[2000:], y[2000:]):.1f}")
0.5
```

The second figure comes from a **hold-out** set: rows kept back from the fit.
Shuffle before you cut, because files are often sorted, and shuffle with a seeded
generator such as `np.random.default_rng(seed)`, so that the cut can be repeated.

## Cross-validation

One hold-out set is one noisy measurement. **k-fold** cross-validation cuts the rows
into k blocks, and tests on each block with a model fitted on the others. Ten rows in
three folds make tests of 4, 3 and 3 rows. Every row is tested once, so you can keep a
score per fold, or an **out-of-fold** prediction per row.

A rare class can miss a block altogether. **Stratified** folds share each class out
evenly: 7 fives over three folds go 3, 2 and 2.

`clone(model)` makes an unfitted copy with the same settings. Use a new one for each
fit: some models carry on from their last fit, and the caller's model is not yours
to change.

## The trap: leakage

Leakage is anything about the test rows reaching the fit, and it always flatters.
The plain form is a row on both sides. The quiet forms are a scaler fitted on all
rows, features chosen on all rows, or copies of a test row among the training rows.
Split first. Then do everything that learns on the training side alone.
"""

import numpy as np
from sklearn.base import BaseEstimator, clone


def holdout_split(n_samples: int, test_fraction: float, seed: int) -> tuple:
    """Split the row numbers 0 to n_samples - 1 at random into (train, test).

    Every row number is on exactly one side, and the size of test is within one
    row of n_samples * test_fraction, even when that product is less than 1. The same
    seed gives the same split, other seeds give others, and 0 is a seed like any other.
    """
    ### BEGIN SOLUTION
    rows = np.random.default_rng(seed).permutation(n_samples)
    n_test = round(n_samples * test_fraction)
    return rows[n_test:], rows[:n_test]
    ### END SOLUTION


def holdout_errors(
    model: BaseEstimator, X: np.ndarray, y: np.ndarray, train: np.ndarray, test: np.ndarray
) -> tuple:
    """Return (resubstitution error, hold-out error) of a single fit.

    Fit one clone of `model`, once, on the rows numbered in `train`. The errors
    are its shares of wrong predictions on the `train` rows and on the `test` rows.
    Some rows may be in neither. `model` itself stays unfitted.
    """
    ### BEGIN SOLUTION
    fitted = clone(model).fit(X[train], y[train])
    return 1 - fitted.score(X[train], y[train]), 1 - fitted.score(X[test], y[test])
    ### END SOLUTION


def kfold(n_samples: int, k: int) -> list:
    """Return k (train, test) pairs of row numbers, for 2 <= k <= n_samples.

    The tests are blocks of consecutive rows that cover every row once, and their
    sizes differ by at most one. Each train holds all the rows outside its test.
    """
    ### BEGIN SOLUTION
    rows = np.arange(n_samples)
    return [(np.setdiff1d(rows, test), test) for test in np.array_split(rows, k)]
    ### END SOLUTION


def stratified_kfold(y: np.ndarray, k: int) -> list:
    """Return k (train, test) pairs of row numbers that share out each class evenly.

    The tests cover every row once, in any order, and each train holds all the rows
    outside its test. Each class's count differs by at most one between tests; the
    tests' total sizes are free. Labels are any integers or strings, in any order,
    and every class has at least k rows.
    """
    ### BEGIN SOLUTION
    # Sort the rows by class, then deal them out like cards.
    by_class = np.argsort(y)
    tests = [by_class[fold::k] for fold in range(k)]
    return [(np.setdiff1d(by_class, test), test) for test in tests]
    ### END SOLUTION


def cross_val_score(model: BaseEstimator, X: np.ndarray, y: np.ndarray, folds: list) -> np.ndarray:
    """Return one accuracy per fold, in the order of `folds`.

    `folds` is a list of (train, test) row numbers, perhaps shuffled and uneven.
    The tests cover every row once, and no train repeats a row. Use both sides as
    given: a train need not hold all the other rows. For each fold, fit a fresh
    clone of `model` on train and score it on test.
    """
    ### BEGIN SOLUTION
    return np.array(
        [clone(model).fit(X[train], y[train]).score(X[test], y[test]) for train, test in folds]
    )
    ### END SOLUTION


def cross_val_predict(
    model: BaseEstimator, X: np.ndarray, y: np.ndarray, folds: list, method: str = "predict"
) -> np.ndarray:
    """Return every row's out-of-fold output, in the order of the rows of X.

    For each (train, test) in `folds`, fit a fresh clone of `model` on train, and
    call its `method` on test: "predict" (labels, integers or strings),
    "decision_function" or "predict_proba" (numbers, perhaps several per row).
    Folds may be shuffled and uneven; use both sides as given. The tests cover
    every row once, and every train holds every class.
    """
    ### BEGIN SOLUTION
    outputs = []
    for train, test in folds:
        fitted = clone(model).fit(X[train], y[train])
        outputs.append(getattr(fitted, method)(X[test]))
    tested_rows = np.concatenate([test for _, test in folds])
    return np.concatenate(outputs)[np.argsort(tested_rows)]
    ### END SOLUTION
