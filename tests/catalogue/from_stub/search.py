"""Model-written and model-labelled answers, made from the stub alone."""

import itertools
import random

import numpy as np
from sklearn.base import clone


def _mean_accuracy(model, params, X, y, folds):
    hits = [
        clone(model).set_params(**params).fit(X[a], y[a]).predict(X[b]) == y[b] for a, b in folds
    ]
    return np.mean([h.mean() for h in hits])


# %% grid_search | right | combinations grown name by name
def grid_search(model, grid, X, y, folds):
    combos = [{}]
    for name, values in grid.items():
        combos = [{**c, name: v} for c in combos for v in values]
    scores = [_mean_accuracy(model, c, X, y, folds) for c in combos]
    return [(combos[i], scores[i]) for i in np.argsort(scores)[::-1]]


# %% grid_search | right | itertools.product and nested loops
def grid_search(model, grid, X, y, folds):
    results = []
    for values in itertools.product(*grid.values()):
        params = dict(zip(grid, values))
        scores = []
        for train, test in folds:
            fitted = clone(model).set_params(**params).fit(X[train], y[train])
            scores.append(np.mean(fitted.predict(X[test]) == y[test]))
        results.append((params, sum(scores) / len(scores)))
    return sorted(results, key=lambda r: r[1], reverse=True)


# %% grid_search | zip-instead-of-product | zips the value lists
def grid_search(model, grid, X, y, folds):
    results = []
    for values in zip(*grid.values()):
        params = dict(zip(grid, values))
        scores = []
        for train, test in folds:
            fitted = clone(model).set_params(**params).fit(X[train], y[train])
            scores.append(np.mean(fitted.predict(X[test]) == y[test]))
        results.append((params, sum(scores) / len(scores)))
    return sorted(results, key=lambda r: r[1], reverse=True)


# %% grid_search | scored-on-training-rows | scores the train side
def grid_search(model, grid, X, y, folds):
    results = []
    for values in itertools.product(*grid.values()):
        params = dict(zip(grid, values))
        scores = []
        for train, test in folds:
            fitted = clone(model).set_params(**params).fit(X[train], y[train])
            scores.append(np.mean(fitted.predict(X[train]) == y[train]))
        results.append((params, sum(scores) / len(scores)))
    return sorted(results, key=lambda r: r[1], reverse=True)


# %% grid_search | worst-first | rising sort
def grid_search(model, grid, X, y, folds):
    results = []
    for values in itertools.product(*grid.values()):
        params = dict(zip(grid, values))
        scores = []
        for train, test in folds:
            fitted = clone(model).set_params(**params).fit(X[train], y[train])
            scores.append(np.mean(fitted.predict(X[test]) == y[test]))
        results.append((params, sum(scores) / len(scores)))
    return sorted(results, key=lambda r: r[1])


# %% grid_search | shared-dict | updates one dict
def grid_search(model, grid, X, y, folds):
    results = []
    params = {}
    for values in itertools.product(*grid.values()):
        params.update(zip(grid, values))
        scores = []
        for train, test in folds:
            fitted = clone(model).set_params(**params).fit(X[train], y[train])
            scores.append(np.mean(fitted.predict(X[test]) == y[test]))
        results.append((params, sum(scores) / len(scores)))
    return sorted(results, key=lambda r: r[1], reverse=True)


# %% grid_search | pooled-mean | folds weighted by their size
def grid_search(model, grid, X, y, folds):
    results = []
    for values in itertools.product(*grid.values()):
        params = dict(zip(grid, values))
        scores = []
        for train, test in folds:
            fitted = clone(model).set_params(**params).fit(X[train], y[train])
            scores.extend(fitted.predict(X[test]) == y[test])
        results.append((params, sum(scores) / len(scores)))
    return sorted(results, key=lambda r: r[1], reverse=True)


# %% random_search | right | rejection sampling, then one-point grids
def random_search(model, grid, n_iter, X, y, folds, seed):
    rng = np.random.default_rng(seed)
    sizes = [len(v) for v in grid.values()]
    seen = set()
    while len(seen) < min(n_iter, np.prod(sizes)):
        seen.add(tuple(int(rng.integers(n)) for n in sizes))
    results = []
    for picks in sorted(seen):
        results += grid_search(model, {k: [grid[k][i]] for k, i in zip(grid, picks)}, X, y, folds)
    return sorted(results, key=lambda r: -r[1])


# %% random_search | right | random.sample of all combinations
def random_search(model, grid, n_iter, X, y, folds, seed):
    combos = [dict(zip(grid, v)) for v in itertools.product(*grid.values())]
    chosen = random.Random(seed).sample(combos, min(n_iter, len(combos)))
    results = [(p, _mean_accuracy(model, p, X, y, folds)) for p in chosen]
    return sorted(results, key=lambda r: -r[1])


# %% random_search | repeats | draws with replacement
def random_search(model, grid, n_iter, X, y, folds, seed):
    combos = [dict(zip(grid, v)) for v in itertools.product(*grid.values())]
    chosen = random.Random(seed).choices(combos, k=min(n_iter, len(combos)))
    results = [(p, _mean_accuracy(model, p, X, y, folds)) for p in chosen]
    return sorted(results, key=lambda r: -r[1])


# %% random_search | first-n | takes the head of the grid
def random_search(model, grid, n_iter, X, y, folds, seed):
    combos = [dict(zip(grid, v)) for v in itertools.product(*grid.values())]
    chosen = combos[:n_iter]
    results = [(p, _mean_accuracy(model, p, X, y, folds)) for p in chosen]
    return sorted(results, key=lambda r: -r[1])


# %% random_search | fits-too-many | samples from a full search
def random_search(model, grid, n_iter, X, y, folds, seed):
    results = grid_search(model, grid, X, y, folds)
    chosen = random.Random(seed).sample(results, min(n_iter, len(results)))
    return sorted(chosen, key=lambda r: -r[1])


# %% random_search | unnamed | no cap for a small grid
def random_search(model, grid, n_iter, X, y, folds, seed):
    combos = [dict(zip(grid, v)) for v in itertools.product(*grid.values())]
    chosen = random.Random(seed).sample(combos, n_iter)
    results = [(p, _mean_accuracy(model, p, X, y, folds)) for p in chosen]
    return sorted(results, key=lambda r: -r[1])
