"""Model-written and model-labelled answers, made from the stub alone."""

import random

import numpy as np
from sklearn.base import BaseEstimator, clone
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline


def dice_along(A, B, axis):
    A, B = np.asarray(A, bool), np.asarray(B, bool)
    return 2 * (A & B).sum(axis) / np.maximum(A.sum(axis) + B.sum(axis), 1)


# %% digit_labels | right | list of tuples from a lookup table
def digit_labels(y):
    table = [(d in (7, 8, 9), bool(d & 1)) for d in range(10)]
    return [table[d] for d in y]


# %% digit_labels | seven-left-out | searchsorted on the left side
def digit_labels(y):
    return np.c_[np.searchsorted([7], y), y & 1].astype(bool)


# %% digit_labels | stacked-as-rows | row-wise concatenation with r_
def digit_labels(y):
    return np.r_["0,2", y >= 7, y % 2 == 1]


# %% digit_labels | unnamed | squeeze flattens a single digit
def digit_labels(y):
    return np.dstack([y >= 7, y % 2 == 1]).squeeze()


# %% multilabel_f1 | right | sets of row numbers per column
def multilabel_f1(Y_true, Y_pred, average):
    total = weight = 0
    for a, p in zip(Y_true.T, Y_pred.T):
        real, said = set(np.flatnonzero(a)), set(np.flatnonzero(p))
        w = {"macro": 1, "weighted": len(real)}[average]
        weight += w
        if real & said:
            total += w * (1 - len(real ^ said) / (len(real) + len(said)))
    return weight and total / weight


# %% multilabel_f1 | flattened | the macro case pools all cells
def multilabel_f1(Y_true, Y_pred, average):
    if average == "macro":
        return dice_along(Y_true, Y_pred, None)
    return dice_along(Y_true, Y_pred, 0) @ Y_true.sum(0) / max(Y_true.sum(), 1)


# %% multilabel_f1 | averaged-over-rows | sums along the last axis
def multilabel_f1(Y_true, Y_pred, average):
    scores = dice_along(Y_true, Y_pred, -1)
    return scores.mean() if average == "macro" else scores @ Y_true.sum(-1) / max(Y_true.sum(), 1)


# %% multilabel_f1 | unnamed | weights floored at one, so empty columns count
def multilabel_f1(Y_true, Y_pred, average):
    return np.average(
        dice_along(Y_true, Y_pred, 0),
        weights=Y_true.sum(0).clip(1) if average == "weighted" else None,
    )


# %% multilabel_f1 | unnamed | hits from a matrix product, which saturates on booleans
def multilabel_f1(Y_true, Y_pred, average):
    scores = 2 * np.diag(Y_true.T @ Y_pred) / np.maximum(Y_true.sum(0) + Y_pred.sum(0), 1)
    return scores.mean() if average == "macro" else scores @ Y_true.sum(0) / max(Y_true.sum(), 1)


# %% build_multilabel | right | label powerset around a small SVC
def build_multilabel():
    from sklearn.decomposition import PCA
    from sklearn.svm import SVC

    class Powerset(BaseEstimator):
        def fit(self, X, Y):
            self.rows_, codes = np.unique(Y, axis=0, return_inverse=True)
            self.inner_ = make_pipeline(PCA(40, random_state=0), SVC(C=5)).fit(X, codes.ravel())
            return self

        def predict(self, X):
            return self.rows_[self.inner_.predict(X)]

    return Powerset()


# %% build_multilabel | right | classifier chain, which predicts floats
def build_multilabel():
    from sklearn.multioutput import ClassifierChain

    return ClassifierChain(KNeighborsClassifier(3, weights="distance"), order=[1, 0])


# %% build_multilabel | regressor | a regressor whose averages are never thresholded
def build_multilabel():
    from sklearn.neighbors import KNeighborsRegressor

    return KNeighborsRegressor(3)


# %% build_multilabel | unnamed | one linear model per column falls short
def build_multilabel():
    from sklearn.linear_model import RidgeClassifier
    from sklearn.multioutput import MultiOutputClassifier

    return MultiOutputClassifier(RidgeClassifier())


# %% add_noise | right | floored uniform floats from Philox, as float32
def add_noise(images, seed):
    return (
        images + np.floor(np.random.Generator(np.random.Philox(seed)).random(images.shape) * 100)
    ).astype(np.float32)


# %% add_noise | right | a spawned generator per image, as a list of arrays
def add_noise(images, seed):
    return [
        row + rng.integers(99, size=row.shape, endpoint=True)
        for row, rng in zip(images, np.random.default_rng(seed).spawn(len(images)))
    ]


# %% add_noise | uint8-wraps | widens only after the addition
def add_noise(images, seed):
    return (
        images + np.random.default_rng(seed).integers(100, size=images.shape, dtype=np.uint8)
    ).astype(int)


# %% add_noise | same-noise-for-all | reseeds for every image
def add_noise(images, seed):
    return np.array(
        [row + np.random.RandomState(seed).randint(100, size=row.size) for row in images]
    )


# %% add_noise | unnamed | rounded uniform makes 0 and 99 half as likely
def add_noise(images, seed):
    return images + np.random.default_rng(seed).uniform(0, 99, images.shape).round().astype(int)


# %% add_noise | unnamed | random bytes modulo 100 favour the low values
def add_noise(images, seed):
    return (
        images.astype(int)
        + np.frombuffer(np.random.default_rng(seed).bytes(images.size), np.uint8).reshape(
            images.shape
        )
        % 100
    )


# %% train_denoiser | right | pairs reversed together and cast to float32
def train_denoiser(model, images, seed):
    twin = clone(model)
    twin.fit(np.asarray(add_noise(images, seed), np.float32)[::-1], images.astype(np.float32)[::-1])
    return twin


# %% train_denoiser | input-and-target-swapped | unpacks a clean-then-noisy pair into fit
def train_denoiser(model, images, seed):
    pair = images, np.asarray(add_noise(images, seed))
    return clone(model).fit(*pair)


# %% train_denoiser | clean-to-clean | expects add_noise to work in place
def train_denoiser(model, images, seed):
    noisy = images.astype(float)
    add_noise(noisy, seed)
    return clone(model).fit(noisy, images)


# %% train_denoiser | clipped | clips the noisy input to 255
def train_denoiser(model, images, seed):
    return clone(model).fit(np.clip(add_noise(images, seed), 0, 255), images)


# %% train_denoiser | seed-zero | seed 0 is replaced by a default
def train_denoiser(model, images, seed):
    return clone(model).fit(add_noise(images, seed or 42), images)
