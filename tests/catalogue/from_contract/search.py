"""Model-written and model-labelled answers, made from the stubs and a list of mistakes."""

import itertools
import math
import random
from collections import namedtuple

import numpy as np
import pandas as pd
from sklearn.base import BaseEstimator, clone


def _mean(model, params, X, y, folds):
    return float(
        np.mean(
            [clone(model).set_params(**params).fit(X[a], y[a]).score(X[b], y[b]) for a, b in folds]
        )
    )


def _all(grid):
    return [dict(zip(grid, values)) for values in itertools.product(*grid.values())]


def _rank(model, combinations, X, y, folds):
    return sorted(((p, _mean(model, p, X, y, folds)) for p in combinations), key=lambda r: -r[1])


# %% grid_search | right | folds in the outer loop, named tuples, ties in reverse order
_Trial = namedtuple("_Trial", "params score")


def grid_search(model, grid, X, y, folds):
    combos = [{}]
    for name in sorted(grid, reverse=True):
        combos = [{**c, name: value} for c in combos for value in grid[name]]
    table = np.zeros((len(folds), len(combos)))
    for i, (train, test) in enumerate(folds):
        for j, params in enumerate(combos):
            fitted = clone(model).set_params(**params).fit(X[train], y[train])
            table[i, j] = np.mean(fitted.predict(X[test]) == y[test])
    means = table.mean(axis=0)
    return [_Trial(combos[j], means[j]) for j in np.argsort(means)[::-1]]


# %% grid_search | right | pandas ranking, ties to the steadier model, an iterator of lists
def grid_search(model, grid, X, y, folds):
    rows = []
    for params in _all(grid):
        template = clone(model).set_params(**params)
        scores = [clone(template).fit(X[a], y[a]).score(X[b], y[b]) for a, b in folds]
        rows.append({"params": params, "score": np.mean(scores), "spread": np.std(scores)})
    frame = pd.DataFrame(rows).sort_values(["score", "spread"], ascending=[False, True])
    return ([row.params, row.score] for row in frame.itertuples())


# %% grid_search | shared-dict | one shared dict
def grid_search(model, grid, X, y, folds):
    results, params = [], {}
    for values in itertools.product(*grid.values()):
        params.update(zip(grid, values))
        results.append((params, _mean(model, params, X, y, folds)))
    return sorted(results, key=lambda r: r[1], reverse=True)


# %% grid_search | params-not-set | None is read as "leave alone" and never set on the clone
def grid_search(model, grid, X, y, folds):
    results = []
    for params in _all(grid):
        given = {name: value for name, value in params.items() if value is not None}
        results.append((params, _mean(model, given, X, y, folds)))
    return sorted(results, key=lambda r: -r[1])


# %% grid_search | steps-not-reached | sets parameters with setattr, which silently misses a pipeline's step__name
def grid_search(model, grid, X, y, folds):
    results = []
    for params in _all(grid):
        scores = []
        for train, test in folds:
            fresh = clone(model)
            for name, value in params.items():
                setattr(fresh, name, value)
            scores.append(fresh.fit(X[train], y[train]).score(X[test], y[test]))
        results.append((params, np.mean(scores)))
    return sorted(results, key=lambda r: -r[1])


# %% grid_search | unnamed | results kept in a dict keyed by score, so tied combinations vanish
def grid_search(model, grid, X, y, folds):
    by_score = {_mean(model, p, X, y, folds): p for p in _all(grid)}
    return [(by_score[s], s) for s in sorted(by_score, reverse=True)]


# %% random_search | right | samples numbers, decodes them, and calls grid_search on one-point grids
def random_search(model, grid, n_iter, X, y, folds, seed):
    total = math.prod(map(len, grid.values()))
    results = []
    for code in random.Random(int(seed)).sample(range(total), min(n_iter, total)):
        point = {}
        for name, values in grid.items():
            code, i = divmod(code, len(values))
            point[name] = [values[i]]
        results.extend(grid_search(model, point, X, y, folds))
    return tuple(sorted(results, key=lambda r: r[1])[::-1])


# %% random_search | right | rejection sampling from the seeded global generator
def random_search(model, grid, n_iter, X, y, folds, seed):
    np.random.seed(seed)
    wanted, seen = min(n_iter, math.prod(map(len, grid.values()))), set()
    while len(seen) < wanted:
        seen.add(tuple(int(np.random.randint(len(v))) for v in grid.values()))
    chosen = [{name: grid[name][i] for name, i in zip(grid, pick)} for pick in sorted(seen)]
    return _rank(model, chosen, X, y, folds)


# %% random_search | repeats | repeats: choice with replacement
def random_search(model, grid, n_iter, X, y, folds, seed):
    combos = _all(grid)
    picks = np.random.default_rng(seed).choice(len(combos), min(n_iter, len(combos)))
    return _rank(model, [combos[i] for i in picks], X, y, folds)


# %% random_search | neighbours-drawn | shuffles each list and takes the head of the product, so the first parameter barely varies
def random_search(model, grid, n_iter, X, y, folds, seed):
    rng = random.Random(int(seed))
    shuffled = {name: rng.sample(values, len(values)) for name, values in grid.items()}
    return _rank(model, _all(shuffled)[:n_iter], X, y, folds)


# %% random_search | values-converted | rng.choice on each list of values turns mixed lists into strings or floats
def random_search(model, grid, n_iter, X, y, folds, seed):
    rng = np.random.default_rng(seed)
    wanted, chosen = min(n_iter, math.prod(map(len, grid.values()))), []
    while len(chosen) < wanted:
        params = {name: rng.choice(values) for name, values in grid.items()}
        if params not in chosen:
            chosen.append(params)
    return _rank(model, chosen, X, y, folds)
