"""# Honest estimates

You want to know how well a model will do on rows that it has never seen. Its score on
its own training rows cannot tell you that.

Here is an example. The labels below are coin flips, so there is nothing to learn. The
model copies the label of the nearest training row. `fit` trains it, and `score` gives its
accuracy.

```pycon
>>> import numpy as np
>>> from sklearn.base import clone
>>> from sklearn.neighbors import KNeighborsClassifier
>>> rng = np.random.default_rng(0)
>>> points, coins = rng.random((3000, 2)), rng.integers(2, size=3000)
>>> nearest = KNeighborsClassifier(n_neighbors=1)
>>> trained = clone(nearest).fit(points[:2000], coins[:2000])
>>> print(trained.score(points[:2000], coins[:2000]))
1.0
>>> print(f"{trained.score(points[2000:], coins[2000:]):.1f}")
0.5
```

It looks perfect on the rows that it has seen. On new rows it only guesses.

An **error** is the share of wrong predictions: 1 minus the accuracy. The error on the
training rows is the **resubstitution error**, here 0. The rows that we kept away from
`fit` are a **held-out set**. The error on those is the held-out error, here about 0.5.

`clone` makes a new, unfitted copy of a model with the same settings. Make a new clone for
every fit. Then no fit can affect another, and the model that you were given stays as it was.
In the tasks, the type `BaseEstimator` means "any scikit-learn model".

## Splitting by row numbers

A split is two arrays of row numbers, `train` and `test`. Files are often sorted, so
shuffle the rows before you cut. A **seed** is a number that fixes the random choices: the
same seed always gives the same shuffle.

```pycon
>>> order = np.random.default_rng(7).permutation(5)  # 0 to 4, shuffled with the seed 7.
>>> print(order)
[2 0 4 1 3]
>>> letters = np.array(["a", "b", "c", "d", "e"])
>>> print(letters[order[:2]])  # An array of row numbers picks those rows.
['c' 'a']
```

## Cross-validation

One held-out set gives one measurement, and it may be lucky. **Cross-validation** measures
several times. In **k-fold** cross-validation you cut the rows into k blocks. Each block
takes one turn as the test rows, while a new model is fitted on all the other blocks. One
such (train, test) pair is a **fold**.

![Five folds of the 150 iris flowers, which are sorted by species. Test rows have their
species' colour, and training rows are grey.](five_folds.png)

The flowers are sorted by species, so most plain folds test only one species.
That is not a fair sample.
**Stratified** folds give each test the same mix of classes. Seven rows of one
class go into three tests as 3, 2 and 2.

```pycon
>>> week = np.arange(7)  # The numbers 0 to 6.
>>> np.array_split(week, 3)  # Blocks whose sizes differ by at most one.
[array([0, 1, 2]), array([3, 4]), array([5, 6])]
>>> print(week[0::3], week[1::3], week[2::3])  # Every third one, like dealing cards.
[0 3 6] [1 4] [2 5]
>>> print(np.setdiff1d(week, [3, 4]))  # Everything except 3 and 4.
[0 1 2 5 6]
>>> print(np.flatnonzero(letters > "c"))  # The row numbers where this is True.
[3 4]
```

## One prediction for every row

Each row is tested exactly once. So each row can get an **out-of-fold** prediction, made by
a model that never saw that row.

A model can answer in more than one way. `predict` gives a label. `predict_proba` gives a
probability for each class, one column for each. Some models have `decision_function`, which
gives a score. `getattr` finds a method by its name:

```pycon
>>> print(trained.predict(points[:2]))
[0 1]
>>> print(getattr(trained, "predict_proba")(points[:2]))
[[1. 0.]
 [0. 1.]]
```

The predictions arrive fold by fold, not in row order. `np.concatenate` joins arrays, and
`np.argsort` can put things back in order:

```pycon
>>> pages = np.concatenate([[2, 0], [1]])
>>> texts = np.concatenate([["end", "start"], ["middle"]])
>>> print(texts[np.argsort(pages)])
['start' 'middle' 'end']
```

## The trap: leakage

**Leakage** means that the model gets information in training that it will not have in real
use. Most often, something about the test rows reaches `fit`. The score then looks better
than it should. The simplest case is a row that is in both `train` and `test`. So split
first. Then do everything that learns on the training rows alone.

## Check yourself

**1.** Your model has an error of 0% on its training rows and 30% on a held-out set. Which
number do you report?

> **Answer.** 30%. Only the held-out rows are new to the model, as real rows will be.

**2.** You have 1,000 X-ray pictures from 100 patients, ten from each. You shuffle the
pictures and split them. Is the score honest?

> **Answer.** No. Most patients are now on both sides, so the model can recognise the
> patient instead of the illness. That is leakage. Split the patients, not the pictures.

**3.** Only 10 of your 500 rows are positive. Do you use plain or stratified folds?

> **Answer.** Stratified. A plain fold could have no positive test row at all, and then you
> cannot measure recall on it.

## Read more in the user guide

- [Cross-validation](https://scikit-learn.org/stable/modules/cross_validation.html)
- [Data leakage](https://scikit-learn.org/stable/common_pitfalls.html#data-leakage)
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
    """
    ### BEGIN SOLUTION
    rows = np.random.default_rng(seed).permutation(n_samples)
    n_test = round(n_samples * test_fraction)
    return rows[n_test:], rows[:n_test]
    ### END SOLUTION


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
    """
    ### BEGIN SOLUTION
    fitted = clone(model).fit(X[train], y[train])
    return 1 - fitted.score(X[train], y[train]), 1 - fitted.score(X[test], y[test])
    ### END SOLUTION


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
    """
    ### BEGIN SOLUTION
    rows = np.arange(n_samples)
    return [(np.setdiff1d(rows, test), test) for test in np.array_split(rows, k)]
    ### END SOLUTION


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
    """
    ### BEGIN SOLUTION
    # Sort the rows by class, then deal them out like cards.
    by_class = np.argsort(y)
    tests = [by_class[fold::k] for fold in range(k)]
    return [(np.setdiff1d(by_class, test), test) for test in tests]
    ### END SOLUTION


def cross_val_score(model: BaseEstimator, X: np.ndarray, y: np.ndarray, folds: list) -> np.ndarray:
    """Return one accuracy for each fold, in the order of `folds`.

    `folds` is a list of (train, test) pairs of row numbers. For each fold, fit a new
    clone of `model` on the train rows, and measure its accuracy on the test rows.

    For example, three folds could give [0.9, 0.75, 0.8].

    - Use exactly the rows of train and test, in any order. They can be shuffled and have
      different sizes, and a train may leave out some of the other rows.
    - Every row is in exactly one test, and no train holds a row twice.
    """
    ### BEGIN SOLUTION
    return np.array(
        [clone(model).fit(X[train], y[train]).score(X[test], y[test]) for train, test in folds]
    )
    ### END SOLUTION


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
    """
    ### BEGIN SOLUTION
    outputs = []
    for train, test in folds:
        fitted = clone(model).fit(X[train], y[train])
        outputs.append(getattr(fitted, method)(X[test]))
    tested_rows = np.concatenate([test for _, test in folds])
    return np.concatenate(outputs)[np.argsort(tested_rows)]
    ### END SOLUTION
