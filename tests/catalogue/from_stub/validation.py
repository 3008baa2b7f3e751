"""Model-written and model-labelled answers, made from the stub alone."""

import random

import numpy as np
from sklearn.base import clone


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


# %% holdout_errors | right | one minus score
def holdout_errors(model, X, y, train, test):
    fitted = clone(model)
    fitted.fit(X[train], y[train])
    return [1 - fitted.score(X[rows], y[rows]) for rows in (train, test)]


# %% holdout_errors | no-clone | fits the model it was given
def holdout_errors(model, X, y, train, test):
    fitted = model.fit(X[train], y[train])
    wrong = fitted.predict(X) != y
    return wrong[train].mean(), wrong[test].mean()


# %% holdout_errors | right | predicts every row once
def holdout_errors(model, X, y, train, test):
    fitted = clone(model).fit(X[train], y[train])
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


# %% stratified_kfold | right | deals the rows sorted by label
def stratified_kfold(y, k):
    order = sorted(range(len(y)), key=lambda i: y[i])
    return [([row for j, row in enumerate(order) if j % k != i], order[i::k]) for i in range(k)]


# %% stratified_kfold | not-stratified | plain kfold
def stratified_kfold(y, k):
    return kfold(len(y), k)


# %% stratified_kfold | right | array_split within each class
def stratified_kfold(y, k):
    tests = [[] for _ in range(k)]
    for label in np.unique(y):
        rows = np.flatnonzero(y == label)
        for i, part in enumerate(np.array_split(rows, k)):
            tests[i].extend(part)
    return [(np.delete(np.arange(len(y)), test), np.array(test)) for test in tests]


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


# %% cross_val_predict | right | list filled row by row
def cross_val_predict(model, X, y, folds, method="predict"):
    out = [None] * len(X)
    for train, test in folds:
        fitted = clone(model).fit(X[train], y[train])
        for row, value in zip(test, getattr(fitted, method)(X[test])):
            out[row] = value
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


# %% cross_val_predict | right | concatenate and argsort
def cross_val_predict(model, X, y, folds, method="predict"):
    parts = [getattr(clone(model).fit(X[a], y[a]), method)(X[b]) for a, b in folds]
    rows = np.concatenate([b for _, b in folds])
    return np.concatenate(parts)[np.argsort(rows)]


# %% cross_val_predict | fold-order | only concatenates
def cross_val_predict(model, X, y, folds, method="predict"):
    parts = [getattr(clone(model).fit(X[a], y[a]), method)(X[b]) for a, b in folds]
    return np.concatenate(parts)


# %% cross_val_predict | fold-order | applies the permutation instead of its inverse
def cross_val_predict(model, X, y, folds, method="predict"):
    parts = [getattr(clone(model).fit(X[a], y[a]), method)(X[b]) for a, b in folds]
    rows = np.concatenate([b for _, b in folds])
    return np.concatenate(parts)[rows]
