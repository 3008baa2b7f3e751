"""Model-written and model-labelled answers, made from the stubs and a list of mistakes."""

import random

import numpy as np
import pandas as pd
from sklearn.base import BaseEstimator, clone
from sklearn.multioutput import ClassifierChain, MultiOutputClassifier
from sklearn.neighbors import KNeighborsClassifier, KNeighborsRegressor


# %% digit_labels | right | DataFrame with named columns
def digit_labels(y):
    digits = pd.Series(y)
    return pd.DataFrame({"large": digits.ge(7), "odd": digits.isin([1, 3, 5, 7, 9])})


# %% digit_labels | right | generator of 0/1 tuples
def digit_labels(y):
    return ((int(d > 6), int(d) & 1) for d in y)


# %% digit_labels | seven-left-out | 7 left out
def digit_labels(y):
    return np.c_[np.isin(y, (8, 9)), y % 2 != 0]


# %% digit_labels | unnamed | reshape instead of transpose
def digit_labels(y):
    return np.array([y >= 7, y % 2 == 1]).reshape(-1, 2)


# %% digit_labels | unnamed | squeeze drops the row axis for one digit
def digit_labels(y):
    return np.dstack([y >= 7, y % 2 == 1]).squeeze()


# %% multilabel_f1 | right | sets of row numbers and exact fractions
from fractions import Fraction


def multilabel_f1(Y_true, Y_pred, average):
    top = bottom = 0
    for t, p in zip(zip(*Y_true), zip(*Y_pred)):
        t, p = ({i for i, v in enumerate(col) if v} for col in (t, p))
        weight = len(t) if average == "weighted" else 1
        top += weight * (Fraction(2 * len(t & p), len(t) + len(p)) if t | p else 0)
        bottom += weight
    return float(top / bottom) if bottom else 0


# %% multilabel_f1 | right | pandas with NaN filled, float32 scalar out
def multilabel_f1(Y_true, Y_pred, average):
    t, p = pd.DataFrame(Y_true).astype(int), pd.DataFrame(Y_pred).astype(int)
    scores = (2 * (t * p).sum() / (t.sum() + p.sum())).fillna(0)
    shares = (t.sum() / t.sum().sum()).fillna(0)
    return np.float32(scores.mean() if average == "macro" else scores.dot(shares))


# %% multilabel_f1 | averaged-over-rows | averaged over rows
def multilabel_f1(Y_true, Y_pred, average):
    scores, weights = [], []
    for t, p in zip(Y_true, Y_pred):
        size = t.sum() + p.sum()
        scores.append(2 * np.logical_and(t, p).sum() / size if size else 0.0)
        weights.append(t.sum() if average == "weighted" else 1)
    return np.average(scores, weights=weights) if sum(weights) else 0.0


# %% multilabel_f1 | unnamed | macro mean skips empty columns (nanmean)
def multilabel_f1(Y_true, Y_pred, average):
    support = Y_true.sum(axis=0)
    if not support.sum():
        return 0.0
    scores = 2 * np.logical_and(Y_true, Y_pred).sum(axis=0) / (support + Y_pred.sum(axis=0))
    return np.nanmean(scores) if average == "macro" else np.nansum(scores * support) / support.sum()


# %% multilabel_f1 | unnamed | true positives by a dot product, which is only True or False on booleans
def multilabel_f1(Y_true, Y_pred, average):
    scores = np.array([2 * (t @ p) / max(t.sum() + p.sum(), 1) for t, p in zip(Y_true.T, Y_pred.T)])
    support = Y_true.sum(axis=0)
    return scores.mean() if average == "macro" else scores @ support / max(support.sum(), 1)


# %% build_multilabel | right | classifier chain in reverse order, which predicts 0.0 and 1.0
def build_multilabel():
    return ClassifierChain(KNeighborsClassifier(3), order=[1, 0])


# %% build_multilabel | right | own label-powerset estimator with a DataFrame out
class Powerset(BaseEstimator):
    def fit(self, X, Y):
        self.rows_, codes = np.unique(Y, axis=0, return_inverse=True)
        self.knn_ = KNeighborsClassifier(4, weights="distance").fit(X, codes.ravel())
        return self

    def predict(self, X):
        return pd.DataFrame(self.rows_[self.knn_.predict(X)], columns=["large", "odd"])


def build_multilabel():
    return Powerset()


# %% build_multilabel | regressor | regressor instead of classifier
def build_multilabel():
    return KNeighborsRegressor(n_neighbors=5)


# %% build_multilabel | unnamed | powerset decoded with the columns swapped
class TwoBits(BaseEstimator):
    def fit(self, X, Y):
        self.knn_ = KNeighborsClassifier(3).fit(X, 2 * Y[:, 0] + Y[:, 1])
        return self

    def predict(self, X):
        code = self.knn_.predict(X)
        return np.c_[code % 2, code // 2].astype(bool)


def build_multilabel():
    return TwoBits()


# %% add_noise | right | standard-library random, nested lists
def add_noise(images, seed):
    rng = random.Random(int(seed))
    return [[pixel + rng.randrange(100) for pixel in row] for row in images.tolist()]


# %% add_noise | right | legacy global seed, floored uniforms, column by column
def add_noise(images, seed):
    np.random.seed(seed)
    return images + np.floor(100 * np.random.rand(*images.shape[::-1])).T


# %% add_noise | uint8-wraps | uint8 wraps (cast back to the input's dtype)
def add_noise(images, seed):
    return (images + np.random.default_rng(seed).integers(100, size=images.shape)).astype(
        images.dtype
    )


# %% add_noise | unnamed | rounds a uniform number, so 0 and 99 are half as likely
def add_noise(images, seed):
    return images + np.random.default_rng(seed).uniform(0, 99, images.shape).round()


# %% add_noise | input-changed | adds in place after asarray, which does not copy float64
def add_noise(images, seed):
    noisy = np.asarray(images, dtype=float)
    noisy += np.random.default_rng(seed).integers(0, 100, noisy.shape)
    return noisy


# %% train_denoiser | right | shuffles the noisy and clean rows together
def train_denoiser(model, images, seed):
    noisy = np.asarray(add_noise(images, seed))
    order = np.random.default_rng(seed).permutation(len(images))
    return clone(model).fit(noisy[order], images[order])


# %% train_denoiser | right | deepcopy, float32 tables, keyword call to add_noise
import copy


def train_denoiser(model, images, seed):
    fresh = copy.deepcopy(model)
    fresh.fit(
        np.array(add_noise(images=images, seed=seed), dtype="float32"), images.astype("float32")
    )
    return fresh


# %% train_denoiser | input-and-target-swapped | input and target swapped
def train_denoiser(model, images, seed):
    X_train, y_train = images, add_noise(images, seed)
    return clone(model).fit(X_train, y_train)


# %% train_denoiser | clipped | clips the noisy input to valid pixels
def train_denoiser(model, images, seed):
    return clone(model).fit(np.clip(add_noise(images, seed), 0, 255), images)


# %% train_denoiser | seed-zero | `seed or 42` treats 0 as no seed
def train_denoiser(model, images, seed=None):
    return clone(model).fit(add_noise(images, seed or 42), images)
