"""# Searching for settings

A model learns from data, but some things about it are chosen by you. These are its
settings, also called parameters or **hyperparameters**. For nearest neighbours, one setting
is `n_neighbors`: how many neighbours vote. Another is `weights`: with `"distance"`, a
closer neighbour gets a bigger vote.

No rule tells you the best values. You try several, and cross-validate each one on the
same folds.

## Grid search

A **grid** is a dict that lists the values to try for each setting. A **grid search** tries
every combination of them.

![A grid search for nearest neighbours on scikit-learn's small digits. Each cell is one
combination, with its mean accuracy over three folds.](grid_of_scores.png)

`itertools.product` makes all the combinations. The star in `*menu.values()` passes each
list as a separate argument. `zip` then joins the names to one combination's values.

```pycon
>>> import itertools
>>> menu = {"drink": ["tea", "milk"], "size": [1, 2, 3]}
>>> orders = list(itertools.product(*menu.values()))
>>> orders
[('tea', 1), ('tea', 2), ('tea', 3), ('milk', 1), ('milk', 2), ('milk', 3)]
>>> dict(zip(menu, orders[4]))
{'drink': 'milk', 'size': 2}
```

`set_params` changes the settings of a model. Use it on a clone. Two stars turn a dict into
named arguments, so `**{"n_neighbors": 3}` means `n_neighbors=3`.

```pycon
>>> from sklearn.base import clone
>>> from sklearn.neighbors import KNeighborsClassifier
>>> original = KNeighborsClassifier()
>>> choice = {"n_neighbors": 3, "weights": "distance"}
>>> clone(original).set_params(**choice)
KNeighborsClassifier(n_neighbors=3, weights='distance')
```

To put the best result first, tell `sorted` which part of each result to compare:

```pycon
>>> jumps = [("Ana", 4.1), ("Bo", 5.3), ("Cy", 4.8)]
>>> sorted(jumps, key=lambda jump: jump[1], reverse=True)
[('Bo', 5.3), ('Cy', 4.8), ('Ana', 4.1)]
```

## Random search

The cost of a grid grows fast. Three values times two values, on five folds, is 30 fits. Five
settings with ten values each make 100,000 combinations.

A **random search** tries only as many combinations as you have time for. That is often
enough. Suppose that one combination in twenty is good. Then 60 random tries have a 95%
chance to find a good one, however big the grid is.

```pycon
>>> round(1 - 0.95**60, 2)
0.95
```

Choose the combinations first, and fit only those. To choose without repeats, shuffle the
positions and keep the first few:

```pycon
>>> import numpy as np
>>> positions = np.random.default_rng(1).permutation(len(orders))
>>> [orders[position] for position in positions[:2]]
[('milk', 2), ('tea', 1)]
```

## The trap: the best score is too good

Every score is the model's true accuracy plus some luck. When you pick the highest score,
you also pick the best luck. Here are 50 imaginary models. Each is exactly 80% accurate, and
each is measured on 200 rows:

```pycon
>>> # For each of 50 candidates, binomial counts the right answers in 200 tries, at 80% each.
>>> measured = np.random.default_rng(0).binomial(200, 0.8, size=50) / 200
>>> print(f"mean {measured.mean():.2f}, best {measured.max():.2f}")
mean 0.79, best 0.85
```

The winner is not really better than the others. So keep some test rows away from the
search. Use the search to choose a model. Then measure that model once, on those test rows.

## Check yourself

**1.** You try 500 combinations. The best has a cross-validation accuracy of 0.91. Do you
expect 0.91 on new data?

> **Answer.** No, expect a little less. The winner of 500 probably had good luck on these
> folds. Only rows that the search never saw can give an honest number.

**2.** You try `n_neighbors` of 5, 10 and 15, and 15 is the best. What do you do next?

> **Answer.** Try larger values too. When the best value is at the edge of the grid, an even
> better one may lie outside it.

## Read more in the user guide

- [Tuning the hyper-parameters of an estimator](https://scikit-learn.org/stable/modules/grid_search.html)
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
    """Try `n_iter` different combinations from `grid`, chosen at random.

    Return a list of (params, score), best first. The grid, the folds, the scores and the
    clones are the same as in grid_search.

    For example, a grid with 12 combinations and n_iter=5 gives a list of 5 pairs.

    - Never choose the same combination twice.
    - If the grid has fewer than `n_iter` combinations, try them all.
    - Fit only the combinations that you return.
    - The same seed chooses the same combinations, and a different seed chooses different
      ones. The seed can be 0.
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
