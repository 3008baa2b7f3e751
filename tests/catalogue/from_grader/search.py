"""Model-written and model-labelled answers, made with the grader in view."""

import numpy as np
from sklearn.base import clone

_search = grid_search


# %% grid_search | unsorted | in the grid's order
def grid_search(model, grid, X, y, folds):
    return sorted(_search(model, grid, X, y, folds), key=lambda result: str(result[0]))


# %% grid_search | params-not-set | scores the base model every time
def grid_search(model, grid, X, y, folds):
    score = np.mean([clone(model).fit(X[a], y[a]).score(X[b], y[b]) for a, b in folds])
    return [(dict(zip(grid, row)), score) for row in itertools.product(*grid.values())]


# %% random_search | steps-not-reached | sets parameters with setattr
def random_search(model, grid, n_iter, X, y, folds, seed):
    rows, results = list(itertools.product(*grid.values())), []
    for index in np.random.default_rng(seed).permutation(len(rows))[:n_iter]:
        params, scores = dict(zip(grid, rows[index])), []
        for train, test in folds:
            fresh = clone(model)
            for name, value in params.items():
                setattr(fresh, name, value)
            scores.append(fresh.fit(X[train], y[train]).score(X[test], y[test]))
        results.append((params, np.mean(scores)))
    return sorted(results, key=lambda result: -result[1])
