"""Model-written and model-labelled answers, made from the stub alone."""

import numpy as np
from sklearn.base import BaseEstimator, clone
from sklearn.neighbors import KNeighborsClassifier


# %% digit_labels | right | list of pairs
def digit_labels(y):
    return [(d in (7, 8, 9), d % 2 == 1) for d in y.tolist()]


# %% digit_labels | right | column_stack
def digit_labels(y):
    return np.column_stack([y >= 7, y % 2 == 1])


# %% digit_labels | seven-left-out | greater than seven
def digit_labels(y):
    return np.column_stack([y > 7, y % 2 == 1])


# %% digit_labels | stacked-as-rows | array of the two masks
def digit_labels(y):
    return np.array([y >= 7, y % 2 == 1])


# %% digit_labels | columns-swapped | columns exchanged
def digit_labels(y):
    return np.column_stack([y % 2 == 1, y >= 7])


# %% multilabel_f1 | right | plain loop over columns
def multilabel_f1(Y_true, Y_pred, average):
    total = weights = 0
    for actual, predicted in zip(Y_true.T.tolist(), Y_pred.T.tolist()):
        tp = sum(1 for a, p in zip(actual, predicted) if a and p)
        weight = 1 if average == "macro" else sum(actual)
        if tp:
            total += weight * 2 * tp / (sum(actual) + sum(predicted))
        weights += weight
    return total / weights if weights else 0.0


# %% multilabel_f1 | right | column sums
def multilabel_f1(Y_true, Y_pred, average):
    A, P = Y_true.astype(bool), Y_pred.astype(bool)
    support = A.sum(axis=0)
    scores = 2 * (A & P).sum(axis=0) / np.maximum(support + P.sum(axis=0), 1)
    if average == "macro":
        return scores.mean()
    return scores @ support / max(support.sum(), 1)


# %% multilabel_f1 | flattened | one F1 over all cells
def multilabel_f1(Y_true, Y_pred, average):
    A, P = Y_true.ravel() == 1, Y_pred.ravel() == 1
    return 2 * (A & P).sum() / max(A.sum() + P.sum(), 1)


# %% multilabel_f1 | averaged-over-rows | sums along the rows
def multilabel_f1(Y_true, Y_pred, average):
    A, P = Y_true.astype(bool), Y_pred.astype(bool)
    support = A.sum(axis=1)
    scores = 2 * (A & P).sum(axis=1) / np.maximum(support + P.sum(axis=1), 1)
    if average == "macro":
        return scores.mean()
    return scores @ support / max(support.sum(), 1)


# %% multilabel_f1 | empty-denominator | weights that sum to zero
def multilabel_f1(Y_true, Y_pred, average):
    A, P = Y_true.astype(bool), Y_pred.astype(bool)
    support = A.sum(axis=0)
    scores = 2 * (A & P).sum(axis=0) / np.maximum(support + P.sum(axis=0), 1)
    if average == "macro":
        return scores.mean()
    return np.average(scores, weights=support)


# %% build_multilabel | right | default neighbours
def build_multilabel():
    return KNeighborsClassifier()


# %% build_multilabel | right | one pipeline per column
from sklearn.multioutput import MultiOutputClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import Normalizer


def build_multilabel():
    return MultiOutputClassifier(make_pipeline(Normalizer(), KNeighborsClassifier(3, n_jobs=-1)))


# %% build_multilabel | ignores-labels | a fixed rule on the amount of ink
class InkRule(BaseEstimator):
    def fit(self, X, Y):
        self.ink_ = X.mean()
        return self

    def predict(self, X):
        ink = X.mean(axis=1)
        return np.column_stack([ink > self.ink_, ink < self.ink_])


def build_multilabel():
    return InkRule()


# %% build_multilabel | unnamed | a model that takes one column only
from sklearn.linear_model import SGDClassifier


def build_multilabel():
    return SGDClassifier(random_state=0)


# %% add_noise | right | legacy generator, row by row, as floats
def add_noise(images, seed):
    rng = np.random.RandomState(seed)
    return np.array([row.astype(float) + rng.randint(100, size=len(row)) for row in images])


# %% add_noise | right | default_rng
def add_noise(images, seed):
    rng = np.random.default_rng(seed)
    return images + rng.integers(0, 100, images.shape)


# %% add_noise | uint8-wraps | noise cast to the images' dtype
def add_noise(images, seed):
    rng = np.random.default_rng(seed)
    return images + rng.integers(0, 100, images.shape).astype(images.dtype)


# %% add_noise | same-noise-for-all | one row of noise broadcast
def add_noise(images, seed):
    rng = np.random.default_rng(seed)
    return images + rng.integers(0, 100, images.shape[1])


# %% add_noise | noise-range | noise never reaches 99
def add_noise(images, seed):
    rng = np.random.default_rng(seed)
    return images + rng.integers(0, 99, images.shape)


# %% train_denoiser | right | step by step on floats
def train_denoiser(model, images, seed):
    denoiser = clone(model)
    noisy = np.asarray(add_noise(images, seed), dtype=np.float32)
    print("fitting on", noisy.shape)
    denoiser.fit(X=noisy, y=images.astype(np.float32))
    return denoiser


# %% train_denoiser | right | one line
def train_denoiser(model, images, seed):
    return clone(model).fit(add_noise(images, seed), images)


# %% train_denoiser | input-and-target-swapped | learns to add noise
def train_denoiser(model, images, seed):
    return clone(model).fit(images, add_noise(images, seed))


# %% train_denoiser | clean-to-clean | no noise at all
def train_denoiser(model, images, seed):
    return clone(model).fit(images, images)


# %% train_denoiser | seed-ignored | seed not passed on
def train_denoiser(model, images, seed):
    return clone(model).fit(add_noise(images, 42), images)
