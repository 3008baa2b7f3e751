"""Model-written and model-labelled answers to `validation`."""

import copy
import math
import random
from collections import defaultdict, namedtuple

import numpy as np
import pandas as pd
from sklearn.base import BaseEstimator, clone


def with_complements(n, tests):
    return [(np.setdiff1d(np.arange(n), test), np.asarray(test, dtype=int)) for test in tests]


# %% holdout_split | right | random.sample and sorted lists
def holdout_split(n_samples, test_fraction, seed):
    test = random.Random(seed).sample(range(n_samples), round(n_samples * test_fraction))
    return sorted(set(range(n_samples)) - set(test)), sorted(test)


# %% holdout_split | right | cut a permutation
def holdout_split(n_samples, test_fraction, seed):
    rng = np.random.default_rng(seed)
    rows = rng.permutation(n_samples)
    n_test = int(n_samples * test_fraction)
    return rows[n_test:], rows[:n_test]


# %% holdout_split | right | random.Random.sample, both sides sorted lists, size rounded up
def holdout_split(n_samples, test_fraction, seed):
    size = int(np.ceil(n_samples * test_fraction))
    test = set(random.Random(int(seed)).sample(range(n_samples), size))
    return [i for i in range(n_samples) if i not in test], sorted(test)


# %% holdout_split | right | pandas sample and drop, two Series
def holdout_split(n_samples, test_fraction, seed):
    rows = pd.Series(range(n_samples))
    test = rows.sample(frac=test_fraction, random_state=seed)
    return rows.drop(test.index), test


# %% holdout_split | right | rows ranked by a salted hash, both sides sorted
def holdout_split(n_samples, test_fraction, seed):
    import hashlib

    rows = sorted(range(n_samples), key=lambda i: hashlib.sha256(f"{seed}:{i}".encode()).digest())
    cut = math.ceil(n_samples * test_fraction)
    return tuple(sorted(rows[cut:])), tuple(sorted(rows[:cut]))


# %% holdout_split | right | Series.sample and drop
def holdout_split(n_samples, test_fraction, seed):
    rows = pd.Series(range(n_samples), dtype="uint32")
    test = rows.sample(frac=test_fraction, random_state=seed)
    return rows.drop(test.index), test


# %% holdout_split | overlap | draws each side separately
def holdout_split(n_samples, test_fraction, seed):
    rng = np.random.default_rng(seed)
    n_test = int(n_samples * test_fraction)
    return rng.choice(n_samples, n_samples - n_test, replace=False), rng.choice(
        n_samples, n_test, replace=False
    )


# %% holdout_split | no-shuffle | permutation thrown away
def holdout_split(n_samples, test_fraction, seed):
    rng = np.random.default_rng(seed)
    rows = np.arange(n_samples)
    rng.permutation(rows)
    n_test = int(n_samples * test_fraction)
    return rows[n_test:], rows[:n_test]


# %% holdout_split | seed-ignored | always seed 42
def holdout_split(n_samples, test_fraction, seed):
    rng = np.random.default_rng(42)
    rows = rng.permutation(n_samples)
    n_test = int(n_samples * test_fraction)
    return rows[n_test:], rows[:n_test]


# %% holdout_split | seed-zero | seed zero means no seed
def holdout_split(n_samples, test_fraction, seed):
    rng = np.random.default_rng(seed or None)
    rows = rng.permutation(n_samples)
    n_test = int(n_samples * test_fraction)
    return rows[n_test:], rows[:n_test]


# %% holdout_split | seed-ignored | seed ignored: a generator is made and the global one used
def holdout_split(n_samples, test_fraction, seed):
    np.random.default_rng(seed)
    rows = np.random.permutation(n_samples)
    size = round(n_samples * test_fraction)
    return rows[size:], rows[:size]


# %% holdout_split | slice-at-minus-zero | negative slice; a test size of 0 puts every row in test
def holdout_split(n_samples, test_fraction, seed):
    rows = np.random.default_rng(seed).permutation(n_samples)
    size = int(n_samples * test_fraction)
    return rows[:-size], rows[-size:]


# %% holdout_split | unnamed | the fraction is cut to a whole percentage
def holdout_split(n_samples, test_fraction, seed):
    percent = round(test_fraction * 100)
    size = n_samples * percent // 100
    rows = np.random.default_rng(seed).permutation(n_samples)
    return rows[size:], rows[:size]


# %% holdout_split | overlap | inclusive label slices share the boundary row
def holdout_split(n_samples, test_fraction, seed):
    rows = pd.Series(np.random.default_rng(seed).permutation(n_samples))
    cut = n_samples - round(n_samples * test_fraction)
    return rows.loc[:cut].to_numpy(), rows.loc[cut:].to_numpy()


# %% holdout_split | no-shuffle | shuffles each side only after the cut
def holdout_split(n_samples, test_fraction, seed):
    rng = np.random.default_rng(seed)
    cut = round(n_samples * test_fraction)
    return rng.permutation(np.arange(cut, n_samples)), rng.permutation(cut)


# %% holdout_split | seed-ignored | seeds the legacy generator but draws from a new one
def holdout_split(n_samples, test_fraction, seed):
    np.random.seed(seed)
    test, train = np.split(
        np.random.default_rng().permutation(n_samples), [round(n_samples * test_fraction)]
    )
    return train, test


# %% holdout_split | slice-at-minus-zero | negative slice breaks when the test size rounds to zero
def holdout_split(n_samples, test_fraction, seed):
    rows = np.random.default_rng(seed).permutation(n_samples)
    size = int(n_samples * test_fraction)
    return rows[:-size], rows[-size:]


# %% holdout_split | unnamed | fraction truncated to a whole percentage
def holdout_split(n_samples, test_fraction, seed):
    rows = np.random.default_rng(seed).permutation(n_samples)
    size = round(n_samples * int(test_fraction * 100) / 100)
    return rows[size:], rows[:size]


# %% holdout_split | repeated-rows | draws the test rows with replacement
def holdout_split(n_samples, test_fraction, seed):
    test = np.random.default_rng(seed).choice(n_samples, round(n_samples * test_fraction))
    return np.setdiff1d(np.arange(n_samples), test), test


# %% holdout_split | train-and-test-swapped | test first
def holdout_split(n_samples, test_fraction, seed):
    return np.split(
        np.random.default_rng(seed).permutation(n_samples), [round(n_samples * test_fraction)]
    )


# %% holdout_split | seed-ignored | an unseeded generator
def holdout_split(n_samples, test_fraction, seed):
    return np.split(
        np.random.default_rng().permutation(n_samples), [round(n_samples * (1 - test_fraction))]
    )


# %% holdout_errors | right | one minus score
def holdout_errors(model, X, y, train, test):
    fitted = clone(model)
    fitted.fit(X[train], y[train])
    return [1 - fitted.score(X[rows], y[rows]) for rows in (train, test)]


# %% holdout_errors | right | predicts every row once
def holdout_errors(model, X, y, train, test):
    fitted = clone(model).fit(X[train], y[train])
    wrong = fitted.predict(X) != y
    return wrong[train].mean(), wrong[test].mean()


# %% holdout_errors | right | predicts all rows once, then indexes; named tuple
_Errors = namedtuple("_Errors", "resubstitution holdout")


def holdout_errors(model, X, y, train, test):
    wrong = clone(model).fit(X[train], y[train]).predict(X) != y
    return _Errors(wrong[train].mean(), wrong[test].mean())


# %% holdout_errors | right | rebuilds the model from its parameters and uses score; array result
def holdout_errors(model, X, y, train, test):
    fresh = type(model)(**copy.deepcopy(model.get_params(deep=False)))
    fresh.fit(X[train], y[train])
    return 1 - np.array([fresh.score(X[rows], y[rows]) for rows in (train, test)])


# %% holdout_errors | right | predicts every row once, then picks the two sides
def holdout_errors(model, X, y, train, test):
    twin = type(model)(**copy.deepcopy(model.get_params(deep=False)))
    twin.fit(X.take(train, axis=0), y.take(train))
    wrong = twin.predict(X) != y
    return np.array([wrong[rows].mean() for rows in (train, test)])


# %% holdout_errors | no-clone | fits the model it was given
def holdout_errors(model, X, y, train, test):
    fitted = model.fit(X[train], y[train])
    wrong = fitted.predict(X) != y
    return wrong[train].mean(), wrong[test].mean()


# %% holdout_errors | trained-on-test-rows | fits on all of X
def holdout_errors(model, X, y, train, test):
    fitted = clone(model).fit(X, y)
    wrong = fitted.predict(X) != y
    return wrong[train].mean(), wrong[test].mean()


# %% holdout_errors | accuracy-instead | shares of right predictions
def holdout_errors(model, X, y, train, test):
    fitted = clone(model).fit(X[train], y[train])
    hits = fitted.predict(X) == y
    return hits[train].mean(), hits[test].mean()


# %% holdout_errors | trained-on-test-rows | fitted on all rows
def holdout_errors(model, X, y, train, test):
    fitted = clone(model).fit(X, y)
    return 1 - fitted.score(X[train], y[train]), 1 - fitted.score(X[test], y[test])


# %% holdout_errors | unnamed | error as the mean absolute difference of label codes
def holdout_errors(model, X, y, train, test):
    labels = np.unique(y)
    fitted = clone(model).fit(X[train], y[train])

    def error(rows):
        return np.abs(
            np.searchsorted(labels, fitted.predict(X[rows])) - np.searchsorted(labels, y[rows])
        ).mean()

    return error(train), error(test)


# %% holdout_errors | no-clone | shallow copy, so the steps of a given pipeline get fitted
def holdout_errors(model, X, y, train, test):
    fitted = copy.copy(model).fit(X[train], y[train])
    return np.mean(fitted.predict(X[train]) != y[train]), np.mean(
        fitted.predict(X[test]) != y[test]
    )


# %% holdout_errors | trained-on-test-rows | fits on the union of both sides
def holdout_errors(model, X, y, train, test):
    used = np.union1d(train, test)
    twin = clone(model).fit(X[used], y[used])
    return tuple(np.mean(twin.predict(X[r]) != y[r]) for r in (train, test))


# %% holdout_errors | accuracy-instead | subtracts the error from one
def holdout_errors(model, X, y, train, test):
    twin = clone(model).fit(X[train], y[train])
    return tuple(1 - np.count_nonzero(twin.predict(X[r]) != y[r]) / len(r) for r in (train, test))


# %% holdout_errors | unnamed | hold-out error over everything outside train
def holdout_errors(model, X, y, train, test):
    wrong = clone(model).fit(X[train], y[train]).predict(X) != y
    return wrong[train].mean(), np.delete(wrong, train).mean()


# %% holdout_errors | unnamed | absolute difference of labels, right only for 0 and 1
def holdout_errors(model, X, y, train, test):
    twin = clone(model).fit(X[train], y[train])
    return tuple(np.abs(twin.predict(X[r]) - y[r]).mean() for r in (train, test))


# %% holdout_errors | errors-swapped | hold-out error first
def holdout_errors(model, X, y, train, test):
    fitted = clone(model).fit(X[train], y[train])
    return [1 - fitted.score(X[rows], y[rows]) for rows in (test, train)]


# %% holdout_errors | unnamed | a separate fit for each error
def holdout_errors(model, X, y, train, test):
    return [
        1 - clone(model).fit(X[train], y[train]).score(X[rows], y[rows]) for rows in (train, test)
    ]


# %% kfold | right | array_split
def kfold(n_samples, k):
    rows = np.arange(n_samples)
    return [(np.setdiff1d(rows, test), test) for test in np.array_split(rows, k)]


# %% kfold | right | integer boundaries and lists
def kfold(n_samples, k):
    rows = list(range(n_samples))
    folds = []
    for i in range(k):
        start, stop = i * n_samples // k, (i + 1) * n_samples // k
        folds.append((rows[:start] + rows[stop:], rows[start:stop]))
    return folds


# %% kfold | right | generator with range tests; the larger blocks are spread out
def kfold(n_samples, k):
    for i in range(k):
        start, stop = i * n_samples // k, (i + 1) * n_samples // k
        yield [*range(start), *range(stop, n_samples)], range(start, stop)


# %% kfold | right | blocks from last to first, train rotated to start after the block
def kfold(n_samples, k):
    rows = np.arange(n_samples)
    return [
        [np.roll(rows, -(block[-1] + 1))[: n_samples - len(block)], block]
        for block in np.array_split(rows, k)[::-1]
    ]


# %% kfold | right | last block first, with the train wrapping round
def kfold(n_samples, k):
    edges = [i * n_samples // k for i in range(k + 1)]
    return [
        [[*range(b, n_samples), *range(a)], list(range(a, b))] for a, b in zip(edges, edges[1:])
    ][::-1]


# %% kfold | right | recursion with tests as range objects
def kfold(n_samples, k):
    def blocks(start, left):
        if left:
            stop = start + (n_samples - start) // left
            yield range(start, stop)
            yield from blocks(stop, left - 1)

    return [([i for i in range(n_samples) if i not in test], test) for test in blocks(0, k)]


# %% kfold | remainder-lost | equal blocks only
def kfold(n_samples, k):
    rows = list(range(n_samples))
    folds = []
    for i in range(k):
        size = n_samples // k
        start, stop = i * size, (i + 1) * size
        folds.append((rows[:start] + rows[stop:], rows[start:stop]))
    return folds


# %% kfold | remainder-piled | last block takes the rest
def kfold(n_samples, k):
    rows = list(range(n_samples))
    folds = []
    for i in range(k):
        size = n_samples // k
        start = i * size
        stop = n_samples if i == k - 1 else start + size
        folds.append((rows[:start] + rows[stop:], rows[start:stop]))
    return folds


# %% kfold | not-consecutive | deals rows out in turn
def kfold(n_samples, k):
    rows = np.arange(n_samples)
    return [(rows[rows % k != i], rows[rows % k == i]) for i in range(k)]


# %% kfold | remainder-piled | remainder piled on the last fold
def kfold(n_samples, k):
    size, rows, folds = n_samples // k, np.arange(n_samples), []
    for i in range(k):
        test = rows[i * size :] if i == k - 1 else rows[i * size : (i + 1) * size]
        folds.append((np.setdiff1d(rows, test), test))
    return folds


# %% kfold | remainder-lost | float block size truncated, so rounding loses the last row for a few (n, k)
def kfold(n_samples, k):
    size, rows, folds = n_samples / k, np.arange(n_samples), []
    for i in range(k):
        test = rows[int(i * size) : int((i + 1) * size)]
        folds.append((np.setdiff1d(rows, test), test))
    return folds


# %% kfold | unnamed | stacks the blocks in one array, which fails when their sizes differ
def kfold(n_samples, k):
    blocks = np.array(np.array_split(np.arange(n_samples), k))
    return [(np.delete(blocks, i, axis=0).ravel(), blocks[i]) for i in range(k)]


# %% kfold | remainder-lost | leftover rows are only ever trained on
def kfold(n_samples, k):
    return with_complements(n_samples, np.arange(n_samples % k, n_samples).reshape(k, -1))


# %% kfold | remainder-piled | the first block takes every leftover row
def kfold(n_samples, k):
    size, extra = divmod(n_samples, k)
    return with_complements(
        n_samples, np.split(np.arange(n_samples), [extra + size * i for i in range(1, k)])
    )


# %% kfold | remainder-lost | float edges can fall just short of the last row
def kfold(n_samples, k):
    step = n_samples / k
    return with_complements(
        n_samples, [np.arange(int(i * step), int((i + 1) * step)) for i in range(k)]
    )


# %% kfold | not-by-hand | hands back scikit-learn's generator
from sklearn.model_selection import KFold


def kfold(n_samples, k):
    return KFold(k).split(np.zeros(n_samples))


# %% kfold | old-api | sklearn.cross_validation
def kfold(n_samples, k):
    from sklearn.cross_validation import KFold

    return list(KFold(n_samples, k))


# %% stratified_kfold | right | deals the rows sorted by label
def stratified_kfold(y, k):
    order = sorted(range(len(y)), key=lambda i: y[i])
    return [([row for j, row in enumerate(order) if j % k != i], order[i::k]) for i in range(k)]


# %% stratified_kfold | right | array_split within each class
def stratified_kfold(y, k):
    tests = [[] for _ in range(k)]
    for label in np.unique(y):
        rows = np.flatnonzero(y == label)
        for i, part in enumerate(np.array_split(rows, k)):
            tests[i].extend(part)
    return [(np.delete(np.arange(len(y)), test), np.array(test)) for test in tests]


# %% stratified_kfold | right | pandas cumcount modulo k, Index objects
def stratified_kfold(y, k):
    fold = pd.DataFrame({"y": y}).groupby("y").cumcount() % k
    return [(fold.index[fold != i], fold.index[fold == i]) for i in range(k)]


# %% stratified_kfold | right | unseeded shuffle inside each class, dealt out like cards
def stratified_kfold(y, k):
    by_class = defaultdict(list)
    for row, label in enumerate(y.tolist()):
        by_class[label].append(row)
    deck = []
    for rows in by_class.values():
        random.Random().shuffle(rows)
        deck += rows
    return tuple(
        (tuple(r for j, r in enumerate(deck) if j % k != i), tuple(deck[i::k])) for i in range(k)
    )


# %% stratified_kfold | right | unseeded shuffle, then a running count per class
def stratified_kfold(y, k):
    shuffled = pd.Series(y).sample(frac=1)
    fold = shuffled.groupby(shuffled).cumcount() % k
    return [
        (fold.index[fold != i].to_series(), fold.index[fold == i].to_series()) for i in range(k)
    ]


# %% stratified_kfold | not-stratified | plain kfold
def stratified_kfold(y, k):
    return kfold(len(y), k)


# %% stratified_kfold | rows-lost | each class's remainder dropped
def stratified_kfold(y, k):
    tests = [[] for _ in range(k)]
    for label in np.unique(y):
        rows = np.flatnonzero(y == label)
        size = len(rows) // k
        for i in range(k):
            tests[i].extend(rows[i * size : (i + 1) * size])
    return [(np.delete(np.arange(len(y)), test), np.array(test)) for test in tests]


# %% stratified_kfold | remainder-piled | each class's remainder in the last test
def stratified_kfold(y, k):
    tests = [[] for _ in range(k)]
    for label in np.unique(y):
        rows = np.flatnonzero(y == label)
        for i, part in enumerate(np.split(rows, len(rows) // k * np.arange(1, k))):
            tests[i].extend(part)
    return [(np.delete(np.arange(len(y)), test), np.array(test)) for test in tests]


# %% stratified_kfold | rows-lost | rows lost to rounding
def stratified_kfold(y, k):
    folds = []
    for i in range(k):
        test = []
        for label in np.unique(y):
            rows = np.flatnonzero(y == label)
            size = len(rows) // k
            test.extend(rows[i * size : (i + 1) * size])
        folds.append((np.setdiff1d(np.arange(len(y)), test), np.array(test)))
    return folds


# %% stratified_kfold | not-stratified | returns positions in the sorted labels, never mapped back to rows
def stratified_kfold(y, k):
    ordered = np.sort(y)
    rows = np.arange(len(ordered))
    tests = [np.concatenate([rows[ordered == c][i::k] for c in np.unique(y)]) for i in range(k)]
    return [(np.setdiff1d(rows, test), test) for test in tests]


# %% stratified_kfold | not-stratified | leftover rows go to folds drawn with replacement, so one fold can get two
def stratified_kfold(y, k):
    rng = np.random.default_rng(0)
    fold = np.empty(len(y), dtype=int)
    for label in np.unique(y):
        rows = np.flatnonzero(y == label)
        each, left = divmod(len(rows), k)
        fold[rows] = np.r_[np.repeat(np.arange(k), each), rng.choice(k, left)]
    return [(np.flatnonzero(fold != i), np.flatnonzero(fold == i)) for i in range(k)]


# %% stratified_kfold | not-stratified | strides through the rows in their given order
def stratified_kfold(y, k):
    order = np.arange(len(y))
    sorted(order, key=y.__getitem__)
    return with_complements(len(y), [order[i::k] for i in range(k)])


# %% stratified_kfold | rows-lost | zip drops each class's unfinished round
def stratified_kfold(y, k):
    rounds = [chunk for c in np.unique(y) for chunk in zip(*[iter(np.flatnonzero(y == c))] * k)]
    return with_complements(len(y), list(zip(*rounds)))


# %% stratified_kfold | not-stratified | each class's leftover rows are drawn into folds with replacement
def stratified_kfold(y, k):
    rng = np.random.default_rng(0)
    fold = np.empty(len(y), int)
    for c in np.unique(y):
        size, extra = divmod(int(np.sum(y == c)), k)
        fold[y == c] = np.r_[np.repeat(np.arange(k), size), rng.choice(k, extra)]
    return with_complements(len(y), [np.flatnonzero(fold == i) for i in range(k)])


# %% cross_val_score | right | through holdout_errors
def cross_val_score(model, X, y, folds):
    return [1 - holdout_errors(model, X, y, np.array(a), np.array(b))[1] for a, b in folds]


# %% cross_val_score | right | loop with a clone per fold
def cross_val_score(model, X, y, folds):
    scores = []
    for train, test in folds:
        fitted = clone(model).fit(X[train], y[train])
        scores.append(np.mean(fitted.predict(X[test]) == y[test]))
    return np.array(scores)


# %% cross_val_score | right | lazy generator over holdout_errors
def cross_val_score(model, X, y, folds):
    return (1 - tuple(holdout_errors(model, X, y, train, test))[1] for train, test in folds)


# %% cross_val_score | right | folds run in joblib threads; Series with fold names
from joblib import Parallel, delayed


def cross_val_score(model, X, y, folds):
    def run(train, test):
        return np.mean(clone(model).fit(X[train], y[train]).predict(X[test]) == y[test])

    scores = Parallel(n_jobs=2, backend="threading")(delayed(run)(*fold) for fold in folds)
    return pd.Series(scores, index=[f"fold {i + 1}" for i in range(len(scores))])


# %% cross_val_score | right | pools the predictions, then scores each fold
def cross_val_score(model, X, y, folds):
    predicted = np.empty_like(y)
    for train, test in folds:
        predicted[test] = clone(model).fit(X[train], y[train]).predict(X[test])
    return np.array([np.mean(predicted[test] == y[test]) for _, test in folds])


# %% cross_val_score | right | picks the train rows by a mask
def cross_val_score(model, X, y, folds):
    scores = []
    for train, test in folds:
        mask = np.isin(np.arange(len(y)), train)
        scores.append(clone(model).fit(X[mask], y[mask]).score(X[test], y[test]))
    return np.array(scores)


# %% cross_val_score | right | threads, returning a Series numbered from 1
def cross_val_score(model, X, y, folds):
    from concurrent.futures import ThreadPoolExecutor

    def one(fold):
        train, test = map(list, fold)
        return np.mean(clone(model).fit(X[train], y[train]).predict(X[test]) == y[test])

    with ThreadPoolExecutor(2) as pool:
        return pd.Series(list(pool.map(one, folds)), index=range(1, len(folds) + 1))


# %% cross_val_score | right | deepcopy of the unfitted model
def cross_val_score(model, X, y, folds):
    return [np.mean(copy.deepcopy(model).fit(X[a], y[a]).predict(X[b]) == y[b]) for a, b in folds]


# %% cross_val_score | right | deep copies in a process pool
import copy
from concurrent.futures import ProcessPoolExecutor


def _one_fold(job):
    model, X, y, (train, test) = job
    return copy.deepcopy(model).fit(X[train], y[train]).score(X[test], y[test])


def cross_val_score(model, X, y, folds):
    with ProcessPoolExecutor(2) as pool:
        return list(pool.map(_one_fold, [(model, X, y, fold) for fold in folds]))


# %% cross_val_score | scored-on-training-rows | scores the train side
def cross_val_score(model, X, y, folds):
    scores = []
    for train, test in folds:
        fitted = clone(model).fit(X[train], y[train])
        scores.append(np.mean(fitted.predict(X[train]) == y[train]))
    return np.array(scores)


# %% cross_val_score | no-clone | refits the given model
def cross_val_score(model, X, y, folds):
    scores = []
    for train, test in folds:
        fitted = model.fit(X[train], y[train])
        scores.append(np.mean(fitted.predict(X[test]) == y[test]))
    return np.array(scores)


# %% cross_val_score | folds-ignored | rebuilds train from test
def cross_val_score(model, X, y, folds):
    scores = []
    for _, test in folds:
        train = np.setdiff1d(np.arange(len(y)), test)
        fitted = clone(model).fit(X[train], y[train])
        scores.append(np.mean(fitted.predict(X[test]) == y[test]))
    return np.array(scores)


# %% cross_val_score | no-clone | no clone
def cross_val_score(model, X, y, folds):
    return np.array(
        [model.fit(X[train], y[train]).score(X[test], y[test]) for train, test in folds]
    )


# %% cross_val_score | scored-on-training-rows | scores on train and test together
def cross_val_score(model, X, y, folds):
    return [np.mean((clone(model).fit(X[a], y[a]).predict(X) == y)[np.r_[a, b]]) for a, b in folds]


# %% cross_val_score | no-clone | one clone repeated in a list
def cross_val_score(model, X, y, folds):
    twins = [clone(model)] * len(folds)
    return [np.mean(m.fit(X[a], y[a]).predict(X[b]) == y[b]) for m, (a, b) in zip(twins, folds)]


# %% cross_val_score | unnamed | result array takes the dtype of X
def cross_val_score(model, X, y, folds):
    out = np.zeros(len(folds), dtype=X.dtype)
    for i, (a, b) in enumerate(folds):
        out[i] = np.mean(clone(model).fit(X[a], y[a]).predict(X[b]) == y[b])
    return out


# %% cross_val_score | train-and-test-swapped | unpacks test first
def cross_val_score(model, X, y, folds):
    return [clone(model).fit(X[train], y[train]).score(X[test], y[test]) for test, train in folds]


# %% cross_val_score | settings-lost | a new model of the same class
def cross_val_score(model, X, y, folds):
    return [type(model)().fit(X[train], y[train]).score(X[test], y[test]) for train, test in folds]


# %% cross_val_score | mean-only | returns the mean
def cross_val_score(model, X, y, folds):
    return np.mean([clone(model).fit(X[a], y[a]).score(X[b], y[b]) for a, b in folds])


# %% cross_val_score | array-as-frame | iloc on an array
def cross_val_score(model, X, y, folds):
    return [clone(model).fit(X.iloc[a], y[a]).score(X.iloc[b], y[b]) for a, b in folds]


# %% cross_val_score | no-clone | a shallow copy
def cross_val_score(model, X, y, folds):
    from copy import copy

    return [np.mean(copy(model).fit(X[a], y[a]).predict(X[b]) == y[b]) for a, b in folds]


# %% cross_val_predict | right | list filled row by row
def cross_val_predict(model, X, y, folds, method="predict"):
    out = [None] * len(X)
    for train, test in folds:
        fitted = clone(model).fit(X[train], y[train])
        for row, value in zip(test, getattr(fitted, method)(X[test])):
            out[row] = value
    return out


# %% cross_val_predict | right | concatenate and argsort
def cross_val_predict(model, X, y, folds, method="predict"):
    parts = [getattr(clone(model).fit(X[a], y[a]), method)(X[b]) for a, b in folds]
    rows = np.concatenate([b for _, b in folds])
    return np.concatenate(parts)[np.argsort(rows)]


# %% cross_val_predict | right | dict by row number, plain list result
def cross_val_predict(model, X, y, folds, method="predict"):
    out = {}
    for train, test in folds:
        fitted = clone(model).fit(X[train], y[train])
        out.update(zip(map(int, test), np.asarray(getattr(fitted, method)(X[test])).tolist()))
    return [out[i] for i in range(len(X))]


# %% cross_val_predict | right | pandas concat and sort_index, a Series or a DataFrame
def cross_val_predict(model, X, y, folds, method="predict"):
    parts = []
    for train, test in reversed(folds):
        output = getattr(clone(model).fit(X[train], y[train]), method)(X[test])
        parts.append((pd.Series if np.ndim(output) == 1 else pd.DataFrame)(output, index=test))
    return pd.concat(parts).sort_index()


# %% cross_val_predict | right | dict of rows, returned as plain lists
def cross_val_predict(model, X, y, folds, method="predict"):
    from operator import methodcaller

    rows = {}
    for train, test in reversed(folds):
        rows.update(
            zip(
                test,
                np.asarray(
                    methodcaller(method, X[test])(clone(model).fit(X[train], y[train]))
                ).tolist(),
            )
        )
    return [rows[i] for i in range(len(X))]


# %% cross_val_predict | right | array of dtype object
def cross_val_predict(model, X, y, folds, method="predict"):
    out = None
    for train, test in folds:
        part = np.asarray(getattr(clone(model).fit(X[train], y[train]), method)(X[test]))
        if out is None:
            out = np.empty((len(X), *part.shape[1:]), dtype=object)
        out[test] = part
    return out


# %% cross_val_predict | cut-to-integers | buffer takes the dtype of y
def cross_val_predict(model, X, y, folds, method="predict"):
    out = None
    for train, test in folds:
        values = getattr(clone(model).fit(X[train], y[train]), method)(X[test])
        if out is None:
            out = np.zeros((len(y), *values.shape[1:]), dtype=y.dtype)
        out[test] = values
    return out


# %% cross_val_predict | method-ignored | always predict
def cross_val_predict(model, X, y, folds, method="predict"):
    out = [None] * len(X)
    for train, test in folds:
        fitted = clone(model).fit(X[train], y[train])
        for row, value in zip(test, fitted.predict(X[test])):
            out[row] = value
    return out


# %% cross_val_predict | fold-order | only concatenates
def cross_val_predict(model, X, y, folds, method="predict"):
    parts = [getattr(clone(model).fit(X[a], y[a]), method)(X[b]) for a, b in folds]
    return np.concatenate(parts)


# %% cross_val_predict | fold-order | applies the permutation instead of its inverse
def cross_val_predict(model, X, y, folds, method="predict"):
    parts = [getattr(clone(model).fit(X[a], y[a]), method)(X[b]) for a, b in folds]
    rows = np.concatenate([b for _, b in folds])
    return np.concatenate(parts)[rows]


# %% cross_val_predict | fold-order | fold order: indexes by the test rows instead of their inverse
def cross_val_predict(model, X, y, folds, method="predict"):
    parts = [getattr(clone(model).fit(X[a], y[a]), method)(X[b]) for a, b in folds]
    return np.concatenate(parts)[np.concatenate([b for _, b in folds])]


# %% cross_val_predict | unnamed | output dtype from the first predicted label, which cuts longer strings short
def cross_val_predict(model, X, y, folds, method="predict"):
    out = None
    for train, test in folds:
        part = getattr(clone(model).fit(X[train], y[train]), method)(X[test])
        if out is None:
            out = np.array([part[0]] * len(X))
        out[test] = part
    return out


# %% cross_val_predict | unnamed | squeezes each fold's output, which breaks on a test of one row
def cross_val_predict(model, X, y, folds, method="predict"):
    parts = [np.squeeze(getattr(clone(model).fit(X[a], y[a]), method)(X[b])) for a, b in folds]
    return np.concatenate(parts)[np.argsort(np.concatenate([b for _, b in folds]))]


# %% cross_val_predict | fold-order | applies the permutation instead of its inverse
def cross_val_predict(model, X, y, folds, method="predict"):
    parts = [getattr(clone(model).fit(X[a], y[a]), method)(X[b]) for a, b in folds]
    return np.concatenate(parts)[np.concatenate([b for _, b in folds])]


# %% cross_val_predict | cut-to-integers | flat outputs reuse the dtype of integer labels
def cross_val_predict(model, X, y, folds, method="predict"):
    parts = np.concatenate([getattr(clone(model).fit(X[a], y[a]), method)(X[b]) for a, b in folds])
    out = np.empty_like(y) if parts.ndim == 1 and y.dtype.kind in "iu" else np.empty_like(parts)
    out[np.concatenate([b for _, b in folds])] = parts
    return out


# %% cross_val_predict | method-ignored | any method but predict gives probabilities where they exist
def cross_val_predict(model, X, y, folds, method="predict"):
    if method != "predict":
        method = "predict_proba" if hasattr(model, "predict_proba") else "decision_function"
    parts = [getattr(clone(model).fit(X[a], y[a]), method)(X[b]) for a, b in folds]
    return np.concatenate(parts)[np.argsort(np.concatenate([b for _, b in folds]))]


# %% cross_val_predict | unnamed | squeeze breaks on a one-row test
def cross_val_predict(model, X, y, folds, method="predict"):
    parts = [np.squeeze(getattr(clone(model).fit(X[a], y[a]), method)(X[b])) for a, b in folds]
    return np.concatenate(parts)[np.argsort(np.concatenate([b for _, b in folds]))]


# %% cross_val_predict | one-column-assumed | assumes decision_function gives one number per row
def cross_val_predict(model, X, y, folds, method="predict"):
    out = {
        "predict": np.empty_like(y),
        "decision_function": np.zeros(len(y)),
        "predict_proba": np.zeros((len(y), len(set(y)))),
    }[method]
    for a, b in folds:
        out[b] = getattr(clone(model).fit(X[a], y[a]), method)(X[b])
    return out


# %% cross_val_predict | text-labels | a buffer of floats
def cross_val_predict(model, X, y, folds, method="predict"):
    out = None
    for train, test in folds:
        values = getattr(clone(model).fit(X[train], y[train]), method)(X[test])
        out = np.zeros((len(y), *values.shape[1:])) if out is None else out
        out[test] = values
    return out


# %% cross_val_predict | one-column-assumed | a flat buffer
def cross_val_predict(model, X, y, folds, method="predict"):
    out = np.empty(len(y), dtype=y.dtype if method == "predict" else float)
    for train, test in folds:
        out[test] = getattr(clone(model).fit(X[train], y[train]), method)(X[test])
    return out


# %% cross_val_predict | flat-float-buffer | one flat array of floats
import numpy as np
from sklearn.base import clone


def cross_val_predict(model, X, y, folds, method="predict"):
    answers = np.zeros(len(y))
    for seen, unseen in folds:
        fitted = clone(model).fit(X[seen], y[seen])
        answers[unseen] = getattr(fitted, method)(X[unseen])
    return answers


# %% cross_val_predict | name-as-attribute | calls .method
from sklearn.base import clone


def cross_val_predict(model, X, y, folds, method="predict"):
    found = {}
    for train, test in folds:
        found.update(zip(test, clone(model).fit(X[train], y[train]).method(X[test])))
    return [found[row] for row in range(len(y))]


# %% cross_val_predict | followed | getattr
def cross_val_predict(model, X, y, folds, method="predict"):
    found = {}
    for train, test in folds:
        found.update(zip(test, getattr(clone(model).fit(X[train], y[train]), method)(X[test])))
    return [found[row] for row in range(len(y))]


# %% stratified_kfold | binary-only | loops over 0 and 1
import numpy as np


def stratified_kfold(y, k):
    home = np.full(len(y), -1)
    for label in (0, 1):
        home[y == label] = np.arange((y == label).sum()) % k
    return [(np.flatnonzero(home != i), np.flatnonzero(home == i)) for i in range(k)]


# %% holdout_split | slice-at-minus-zero | cuts from the end
def holdout_split(n_samples, test_fraction, seed):
    rows, k = np.random.default_rng(seed).permutation(n_samples), int(n_samples * test_fraction)
    return rows[:-k], rows[-k:]


# %% cross_val_score | right | takes the rows in sorted order
def cross_val_score(model, X, y, folds):
    folds = [(np.sort(train), np.sort(test)) for train, test in folds]
    return [clone(model).fit(X[a], y[a]).score(X[b], y[b]) for a, b in folds]


# %% cross_val_predict | right | takes the rows by a mask
def cross_val_predict(model, X, y, folds, method="predict"):
    rows, found = np.arange(len(y)), {}
    for train, test in folds:
        a, b = np.isin(rows, train), np.isin(rows, test)
        found.update(zip(rows[b], getattr(clone(model).fit(X[a], y[a]), method)(X[b])))
    return np.array([found[row] for row in rows])


# %% holdout_split | no-shuffle | cuts the rows as they stand
def holdout_split(n_samples, test_fraction, seed):
    cut = round(n_samples * test_fraction)
    return list(range(cut, n_samples)), list(range(cut))


# %% stratified_kfold | unnamed | positions within a class taken for rows
import numpy as np


def kfold(n_samples, k):
    rows = np.arange(n_samples)
    return [(np.setdiff1d(rows, block), block) for block in np.array_split(rows, k)]


def stratified_kfold(y, k):
    tests = [[] for _ in range(k)]
    for label in np.unique(y):
        rows = np.where(y == label)[0]
        for i, (_, part) in enumerate(kfold(len(rows), k)):
            tests[i].extend(part)
    return [(np.setdiff1d(np.arange(len(y)), t), np.array(t)) for t in tests]
