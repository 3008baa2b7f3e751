"""Model-written and model-labelled answers, made from the stubs and a list of mistakes."""

import copy
import random
from collections import defaultdict, namedtuple

import numpy as np
import pandas as pd
from sklearn.base import BaseEstimator, clone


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


# %% holdout_split | seed-ignored | seed ignored: a generator is made and the global one used
def holdout_split(n_samples, test_fraction, seed):
    np.random.default_rng(seed)
    rows = np.random.permutation(n_samples)
    size = round(n_samples * test_fraction)
    return rows[size:], rows[:size]


# %% holdout_split | unnamed | negative slice; a test size of 0 puts every row in test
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


# %% cross_val_score | no-clone | no clone
def cross_val_score(model, X, y, folds):
    return np.array(
        [model.fit(X[train], y[train]).score(X[test], y[test]) for train, test in folds]
    )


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
