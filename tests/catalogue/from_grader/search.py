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
