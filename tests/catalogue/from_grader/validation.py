"""Model-written and model-labelled answers, made with the grader in view."""

import numpy as np
from sklearn.base import clone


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


# %% holdout_errors | errors-swapped | hold-out error first
def holdout_errors(model, X, y, train, test):
    fitted = clone(model).fit(X[train], y[train])
    return [1 - fitted.score(X[rows], y[rows]) for rows in (test, train)]


# %% holdout_errors | unnamed | a separate fit for each error
def holdout_errors(model, X, y, train, test):
    return [
        1 - clone(model).fit(X[train], y[train]).score(X[rows], y[rows]) for rows in (train, test)
    ]


# %% kfold | not-by-hand | hands back scikit-learn's generator
from sklearn.model_selection import KFold


def kfold(n_samples, k):
    return KFold(k).split(np.zeros(n_samples))


# %% kfold | old-api | sklearn.cross_validation
def kfold(n_samples, k):
    from sklearn.cross_validation import KFold

    return list(KFold(n_samples, k))


# %% cross_val_score | train-and-test-swapped | unpacks test first
def cross_val_score(model, X, y, folds):
    return [clone(model).fit(X[train], y[train]).score(X[test], y[test]) for test, train in folds]


# %% cross_val_score | settings-lost | a new model of the same class
def cross_val_score(model, X, y, folds):
    return [type(model)().fit(X[train], y[train]).score(X[test], y[test]) for train, test in folds]


# %% cross_val_score | mean-only | returns the mean
def cross_val_score(model, X, y, folds):
    return np.mean([clone(model).fit(X[a], y[a]).score(X[b], y[b]) for a, b in folds])


# %% cross_val_score | old-api | iloc on an array
def cross_val_score(model, X, y, folds):
    return [clone(model).fit(X.iloc[a], y[a]).score(X.iloc[b], y[b]) for a, b in folds]


# %% cross_val_score | right | deep copies in a process pool
import copy
from concurrent.futures import ProcessPoolExecutor


def _one_fold(job):
    model, X, y, (train, test) = job
    return copy.deepcopy(model).fit(X[train], y[train]).score(X[test], y[test])


def cross_val_score(model, X, y, folds):
    with ProcessPoolExecutor(2) as pool:
        return list(pool.map(_one_fold, [(model, X, y, fold) for fold in folds]))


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


# %% cross_val_score | no-clone | a shallow copy
def cross_val_score(model, X, y, folds):
    from copy import copy

    return [np.mean(copy(model).fit(X[a], y[a]).predict(X[b]) == y[b]) for a, b in folds]
