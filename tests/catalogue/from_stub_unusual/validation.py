"""Model-written and model-labelled answers, made from the stub alone."""

import copy
import math
import random

import numpy as np
import pandas as pd
from sklearn.base import clone


def with_complements(n, tests):
    return [(np.setdiff1d(np.arange(n), test), np.asarray(test, dtype=int)) for test in tests]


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


# %% holdout_split | unnamed | negative slice breaks when the test size rounds to zero
def holdout_split(n_samples, test_fraction, seed):
    rows = np.random.default_rng(seed).permutation(n_samples)
    size = int(n_samples * test_fraction)
    return rows[:-size], rows[-size:]


# %% holdout_split | unnamed | fraction truncated to a whole percentage
def holdout_split(n_samples, test_fraction, seed):
    rows = np.random.default_rng(seed).permutation(n_samples)
    size = round(n_samples * int(test_fraction * 100) / 100)
    return rows[size:], rows[:size]


# %% holdout_errors | right | predicts every row once, then picks the two sides
def holdout_errors(model, X, y, train, test):
    twin = type(model)(**copy.deepcopy(model.get_params(deep=False)))
    twin.fit(X.take(train, axis=0), y.take(train))
    wrong = twin.predict(X) != y
    return np.array([wrong[rows].mean() for rows in (train, test)])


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


# %% stratified_kfold | right | unseeded shuffle, then a running count per class
def stratified_kfold(y, k):
    shuffled = pd.Series(y).sample(frac=1)
    fold = shuffled.groupby(shuffled).cumcount() % k
    return [
        (fold.index[fold != i].to_series(), fold.index[fold == i].to_series()) for i in range(k)
    ]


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


# %% cross_val_score | right | threads, returning a Series numbered from 1
def cross_val_score(model, X, y, folds):
    from concurrent.futures import ThreadPoolExecutor

    def one(fold):
        train, test = map(list, fold)
        return np.mean(clone(model).fit(X[train], y[train]).predict(X[test]) == y[test])

    with ThreadPoolExecutor(2) as pool:
        return pd.Series(list(pool.map(one, folds)), index=range(1, len(folds) + 1))


# %% cross_val_score | scored-on-training-rows | scores on train and test together
def cross_val_score(model, X, y, folds):
    return [np.mean((clone(model).fit(X[a], y[a]).predict(X) == y)[np.r_[a, b]]) for a, b in folds]


# %% cross_val_score | no-clone | one clone repeated in a list
def cross_val_score(model, X, y, folds):
    twins = [clone(model)] * len(folds)
    return [np.mean(m.fit(X[a], y[a]).predict(X[b]) == y[b]) for m, (a, b) in zip(twins, folds)]


# %% cross_val_score | right | deepcopy of the unfitted model
def cross_val_score(model, X, y, folds):
    return [np.mean(copy.deepcopy(model).fit(X[a], y[a]).predict(X[b]) == y[b]) for a, b in folds]


# %% cross_val_score | unnamed | result array takes the dtype of X
def cross_val_score(model, X, y, folds):
    out = np.zeros(len(folds), dtype=X.dtype)
    for i, (a, b) in enumerate(folds):
        out[i] = np.mean(clone(model).fit(X[a], y[a]).predict(X[b]) == y[b])
    return out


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
