"""# Searching for settings

A model learns its weights from data, but settings such as the number of neighbours
are chosen by you. To choose them, try candidates and cross-validate each on the
same folds.

A **grid search** tries every combination of the values that you list. The cost
multiplies: 3 values times 2 values, over 5 folds, is 30 fits.

```pycon
>>> from itertools import product
>>> list(product([3, 4, 5], ["uniform", "distance"]))[:3]
[(3, 'uniform'), (3, 'distance'), (4, 'uniform')]
```

Five settings with ten values each make 100,000 combinations. A **random search**
fits only as many as you can afford. If one combination in twenty is good enough,
60 draws find one with a chance of 95%, however big the grid:

```pycon
>>> round(1 - 0.95**60, 2)
0.95
```

Draw first and fit afterwards, or nothing is saved. `set_params` applies a
combination to a copy of the model:

```pycon
>>> from sklearn.base import clone
>>> from sklearn.neighbors import KNeighborsClassifier
>>> clone(KNeighborsClassifier()).set_params(**{"n_neighbors": 3})
KNeighborsClassifier(n_neighbors=3)
```

## The trap: the best score is optimistic

Each score is the candidate's true accuracy plus luck, and taking the highest picks
out the luck as well. Here are 50 candidates that are all exactly 80% accurate, each
measured on 200 rows:

```pycon
>>> import numpy as np
>>> scores = np.random.RandomState(0).binomial(200, 0.8, size=50) / 200
>>> print(f"mean {scores.mean():.2f}, best {scores.max():.2f}")
mean 0.80, best 0.89
```

The winner is no better than the rest. Use the search to choose, then measure the
chosen model once, on a test set that the search never saw.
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
    """
    ### BEGIN SOLUTION
    results = []
    for values in itertools.product(*grid.values()):
        params = dict(zip(grid, values, strict=True))
        accuracies = [
            clone(model).set_params(**params).fit(X[train], y[train]).score(X[test], y[test])
            for train, test in folds
        ]
        results.append((params, float(np.mean(accuracies))))
    return sorted(results, key=lambda result: result[1], reverse=True)
    ### END SOLUTION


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
    """
    ### BEGIN SOLUTION
    combinations = list(itertools.product(*grid.values()))
    drawn = np.random.default_rng(seed).permutation(len(combinations))[:n_iter]
    results = []
    for index in drawn:
        only_this = {name: [value] for name, value in zip(grid, combinations[index], strict=True)}
        results += grid_search(model, only_this, X, y, folds)
    return sorted(results, key=lambda result: result[1], reverse=True)
    ### END SOLUTION
