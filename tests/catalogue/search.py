"""Model-written and model-labelled answers to `search`."""

import itertools
import math
import random
from collections import namedtuple

import numpy as np
import pandas as pd
from sklearn.base import BaseEstimator, clone


def _mean_accuracy(model, params, X, y, folds):
    hits = [
        clone(model).set_params(**params).fit(X[a], y[a]).predict(X[b]) == y[b] for a, b in folds
    ]
    return np.mean([h.mean() for h in hits])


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


_search = grid_search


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


# %% grid_search | unsorted | in the grid's order
def grid_search(model, grid, X, y, folds):
    return sorted(_search(model, grid, X, y, folds), key=lambda result: str(result[0]))


# %% grid_search | params-not-set | scores the base model every time
def grid_search(model, grid, X, y, folds):
    score = np.mean([clone(model).fit(X[a], y[a]).score(X[b], y[b]) for a, b in folds])
    return [(dict(zip(grid, row)), score) for row in itertools.product(*grid.values())]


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


# %% grid_search | worst-first | sorted with the default order
def grid_search(*given, right=grid_search, **named):
    return sorted(right(*given, **named), key=lambda pair: pair[1])


# %% grid_search | followed | reverse=True
def grid_search(*given, right=grid_search, **named):
    return sorted(right(*given, **named), key=lambda pair: pair[1], reverse=True)


# %% grid_search | unnamed | tie-break compares values; tied max_depth None and 50 raises
def grid_search(model, grid, X, y, folds):
    found = []
    for values in itertools.product(*grid.values()):
        params = dict(zip(grid, values))
        fits = [
            clone(model).set_params(**params).fit(X[a], y[a]).score(X[b], y[b]) for a, b in folds
        ]
        found.append((params, np.mean(fits)))
    return sorted(found, key=lambda r: (-r[1], list(r[0].values())))


# %% grid_search | unsorted | sorts by the score rounded to two places
def _combos(grid):
    return [dict(zip(grid, values)) for values in itertools.product(*grid.values())]


def _mean_accuracy(model, params, X, y, folds):
    return float(
        np.mean(
            [
                np.mean(clone(model).set_params(**params).fit(X[a], y[a]).predict(X[b]) == y[b])
                for a, b in folds
            ]
        )
    )


def _ranked(model, combos, X, y, folds):
    return sorted(
        ((p, _mean_accuracy(model, p, X, y, folds)) for p in combos), key=lambda pair: -pair[1]
    )


def grid_search(model, grid, X, y, folds):
    out = [(p, _mean_accuracy(model, p, X, y, folds)) for p in _combos(grid)]
    return sorted(out, key=lambda pair: -round(pair[1], 2))


# %% random_search | unnamed | gives up after 3 * n_iter draws
def _combos(grid):
    return [dict(zip(grid, values)) for values in itertools.product(*grid.values())]


def _mean_accuracy(model, params, X, y, folds):
    return float(
        np.mean(
            [
                np.mean(clone(model).set_params(**params).fit(X[a], y[a]).predict(X[b]) == y[b])
                for a, b in folds
            ]
        )
    )


def _ranked(model, combos, X, y, folds):
    return sorted(
        ((p, _mean_accuracy(model, p, X, y, folds)) for p in combos), key=lambda pair: -pair[1]
    )


def random_search(model, grid, n_iter, X, y, folds, seed):
    combos, rng, chosen = _combos(grid), random.Random(seed), set()
    for _ in range(3 * n_iter):
        if len(chosen) < n_iter:
            chosen.add(rng.randrange(len(combos)))
    return _ranked(model, [combos[i] for i in sorted(chosen)], X, y, folds)


# %% grid_search | right | leaves out repeated values, of which there are none
def grid_search(model, grid, X, y, folds, right=grid_search):
    return right(model, {name: list(dict.fromkeys(grid[name])) for name in grid}, X, y, folds)


# %% grid_search | no-return | the result of sort is returned
import itertools
import numpy as np
from sklearn.base import clone


def grid_search(model, grid, X, y, folds):
    results = []
    for values in itertools.product(*grid.values()):
        params = dict(zip(grid.keys(), values))
        scores = []
        for train, test in folds:
            m = clone(model).set_params(**params)
            m.fit(X[train], y[train])
            scores.append((m.predict(X[test]) == y[test]).mean())
        results.append((params, float(np.mean(scores))))
    return results.sort(key=lambda r: r[1], reverse=True)
