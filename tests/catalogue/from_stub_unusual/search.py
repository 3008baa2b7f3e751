"""Model-written and model-labelled answers, made from the stub alone."""

import itertools
import math
import random

import numpy as np
from sklearn.base import clone


def every_setting(grid):
    return [dict(zip(grid, values)) for values in itertools.product(*grid.values())]


def mean_test_accuracy(model, params, X, y, folds):
    return np.mean(
        [
            np.mean(clone(model).set_params(**params).fit(X[a], y[a]).predict(X[b]) == y[b])
            for a, b in folds
        ]
    )


def best_first_results(model, settings, X, y, folds):
    return sorted(
        ((p, mean_test_accuracy(model, p, X, y, folds)) for p in settings),
        key=lambda pair: -pair[1],
    )


# %% grid_search | right | folds in the outer loop, recursion for the grid, ties reversed
def grid_search(model, grid, X, y, folds):
    def expand(names):
        if not names:
            return [{}]
        return [{**rest, names[0]: v} for v in grid[names[0]] for rest in expand(names[1:])]

    settings = expand(list(grid))
    totals = np.zeros(len(settings))
    for a, b in folds:
        twins = [clone(model).set_params(**p).fit(X[a], y[a]) for p in settings]
        totals += [np.mean(m.predict(X[b]) == y[b]) / len(folds) for m in twins]
    return tuple([settings[i], totals[i]] for i in np.argsort(totals)[::-1])


# %% grid_search | zip-instead-of-product | zips the lists, cycling the shorter ones
def grid_search(model, grid, X, y, folds):
    longest = max(map(len, grid.values()))
    return best_first_results(
        model, [{k: v[i % len(v)] for k, v in grid.items()} for i in range(longest)], X, y, folds
    )


# %% grid_search | scored-on-training-rows | fits on train but scores on the whole table
def grid_search(model, grid, X, y, folds):
    return best_first_results(
        model, every_setting(grid), X, y, [(a, np.arange(len(y))) for a, _ in folds]
    )


# %% grid_search | worst-first | negated key and reverse together
def grid_search(model, grid, X, y, folds):
    return sorted(
        ((p, mean_test_accuracy(model, p, X, y, folds)) for p in every_setting(grid)),
        key=lambda r: -r[1],
        reverse=True,
    )


# %% grid_search | shared-dict | recursive generator yields the dict it keeps changing
def grid_search(model, grid, X, y, folds):
    def walk(names, chosen):
        if not names:
            yield chosen
            return
        for chosen[names[0]] in grid[names[0]]:
            yield from walk(names[1:], chosen)

    return best_first_results(model, walk(list(grid), {}), X, y, folds)


# %% grid_search | params-not-set | None values are reported but never set
def grid_search(model, grid, X, y, folds):
    out = [
        (p, mean_test_accuracy(model, {k: v for k, v in p.items() if v is not None}, X, y, folds))
        for p in every_setting(grid)
    ]
    return sorted(out, key=lambda r: -r[1])


# %% grid_search | settings-lost | rebuilds the model from its class, losing settings outside the grid
def grid_search(model, grid, X, y, folds):
    return best_first_results(type(model)(), every_setting(grid), X, y, folds)


# %% random_search | right | decodes sampled numbers and runs one-point grid searches
def random_search(model, grid, n_iter, X, y, folds, seed):
    total = math.prod(map(len, grid.values()))
    out = []
    for code in random.Random(f"draw {seed}").sample(range(total), min(total, n_iter)):
        point = {}
        for name in sorted(grid):
            code, i = divmod(code, len(grid[name]))
            point[name] = [grid[name][i]]
        out.extend(grid_search(model, point, X, y, folds))
    return sorted(out, key=lambda r: r[1])[::-1]


# %% random_search | repeats | Generator.choice with its default replacement
def random_search(model, grid, n_iter, X, y, folds, seed):
    settings = every_setting(grid)
    if n_iter < len(settings):
        settings = list(np.random.default_rng(seed).choice(settings, n_iter))
    return best_first_results(model, settings, X, y, folds)


# %% random_search | first-n | permutes n_iter rather than the grid size
def random_search(model, grid, n_iter, X, y, folds, seed):
    settings = every_setting(grid)
    picks = np.random.default_rng(seed).permutation(min(n_iter, len(settings)))
    return best_first_results(model, [settings[i] for i in picks], X, y, folds)


# %% random_search | fits-too-many | scores one more combination before checking the budget
def random_search(model, grid, n_iter, X, y, folds, seed):
    settings = every_setting(grid)
    random.Random(seed).shuffle(settings)
    out = []
    for p in settings:
        score = mean_test_accuracy(model, p, X, y, folds)
        if len(out) == n_iter:
            break
        out.append((p, score))
    return sorted(out, key=lambda r: -r[1])


# %% random_search | unnamed | drops duplicate draws without drawing again
def random_search(model, grid, n_iter, X, y, folds, seed):
    settings = every_setting(grid)
    if n_iter < len(settings):
        settings = [
            settings[i] for i in set(random.Random(seed).choices(range(len(settings)), k=n_iter))
        ]
    return best_first_results(model, settings, X, y, folds)


# %% random_search | unnamed | a random window of neighbouring combinations
def random_search(model, grid, n_iter, X, y, folds, seed):
    settings = every_setting(grid)
    start = random.Random(seed).randrange(len(settings)) if n_iter < len(settings) else 0
    return best_first_results(model, settings[start : start + n_iter], X, y, folds)
