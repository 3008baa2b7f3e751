"""Model-written and model-labelled answers to `multilabel`."""

import random

import numpy as np
import pandas as pd
from sklearn.base import BaseEstimator, clone
from sklearn.multioutput import ClassifierChain, MultiOutputClassifier
from sklearn.neighbors import KNeighborsClassifier, KNeighborsRegressor
from sklearn.pipeline import make_pipeline


def dice_along(A, B, axis):
    A, B = np.asarray(A, bool), np.asarray(B, bool)
    return 2 * (A & B).sum(axis) / np.maximum(A.sum(axis) + B.sum(axis), 1)


_f1, _noise = multilabel_f1, add_noise


# %% digit_labels | right | list of pairs
def digit_labels(y):
    return [(d in (7, 8, 9), d % 2 == 1) for d in y.tolist()]


# %% digit_labels | right | column_stack
def digit_labels(y):
    return np.column_stack([y >= 7, y % 2 == 1])


# %% digit_labels | right | DataFrame with named columns
def digit_labels(y):
    digits = pd.Series(y)
    return pd.DataFrame({"large": digits.ge(7), "odd": digits.isin([1, 3, 5, 7, 9])})


# %% digit_labels | right | generator of 0/1 tuples
def digit_labels(y):
    return ((int(d > 6), int(d) & 1) for d in y)


# %% digit_labels | right | list of tuples from a lookup table
def digit_labels(y):
    table = [(d in (7, 8, 9), bool(d & 1)) for d in range(10)]
    return [table[d] for d in y]


# %% digit_labels | seven-left-out | greater than seven
def digit_labels(y):
    return np.column_stack([y > 7, y % 2 == 1])


# %% digit_labels | stacked-as-rows | array of the two masks
def digit_labels(y):
    return np.array([y >= 7, y % 2 == 1])


# %% digit_labels | columns-swapped | columns exchanged
def digit_labels(y):
    return np.column_stack([y % 2 == 1, y >= 7])


# %% digit_labels | seven-left-out | 7 left out
def digit_labels(y):
    return np.c_[np.isin(y, (8, 9)), y % 2 != 0]


# %% digit_labels | unnamed | reshape instead of transpose
def digit_labels(y):
    return np.array([y >= 7, y % 2 == 1]).reshape(-1, 2)


# %% digit_labels | wrong-container | squeeze drops the row axis for one digit
def digit_labels(y):
    return np.dstack([y >= 7, y % 2 == 1]).squeeze()


# %% digit_labels | seven-left-out | searchsorted on the left side
def digit_labels(y):
    return np.c_[np.searchsorted([7], y), y & 1].astype(bool)


# %% digit_labels | stacked-as-rows | row-wise concatenation with r_
def digit_labels(y):
    return np.r_["0,2", y >= 7, y % 2 == 1]


# %% digit_labels | wrong-container | squeeze flattens a single digit
def digit_labels(y):
    return np.dstack([y >= 7, y % 2 == 1]).squeeze()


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


# %% multilabel_f1 | weights-from-predictions | arguments the other way round
def multilabel_f1(Y_true, Y_pred, average):
    return _f1(Y_pred, Y_true, average)


# %% multilabel_f1 | unnamed | counts in eight bits
def multilabel_f1(Y_true, Y_pred, average):
    hits = np.diag(Y_true.astype(np.int8).T @ Y_pred.astype(np.int8)).astype(float)
    support = Y_true.sum(axis=0)
    scores = 2 * hits / np.maximum(support + Y_pred.sum(axis=0), 1)
    return scores.mean() if average == "macro" else scores @ support / max(support.sum(), 1)


# %% build_multilabel | right | default neighbours
def build_multilabel():
    return KNeighborsClassifier()


# %% build_multilabel | right | one pipeline per column
from sklearn.multioutput import MultiOutputClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import Normalizer


def build_multilabel():
    return MultiOutputClassifier(make_pipeline(Normalizer(), KNeighborsClassifier(3, n_jobs=-1)))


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


# %% build_multilabel | one-label-only | a model that takes one column only
from sklearn.linear_model import SGDClassifier


def build_multilabel():
    return SGDClassifier(random_state=0)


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


# %% build_multilabel | regressor | a regressor whose averages are never thresholded
def build_multilabel():
    from sklearn.neighbors import KNeighborsRegressor

    return KNeighborsRegressor(3)


# %% build_multilabel | unnamed | one linear model per column falls short
def build_multilabel():
    from sklearn.linear_model import RidgeClassifier
    from sklearn.multioutput import MultiOutputClassifier

    return MultiOutputClassifier(RidgeClassifier())


# %% add_noise | right | legacy generator, row by row, as floats
def add_noise(images, seed):
    rng = np.random.RandomState(seed)
    return np.array([row.astype(float) + rng.randint(100, size=len(row)) for row in images])


# %% add_noise | right | default_rng
def add_noise(images, seed):
    rng = np.random.default_rng(seed)
    return images + rng.integers(0, 100, images.shape)


# %% add_noise | right | standard-library random, nested lists
def add_noise(images, seed):
    rng = random.Random(int(seed))
    return [[pixel + rng.randrange(100) for pixel in row] for row in images.tolist()]


# %% add_noise | right | legacy global seed, floored uniforms, column by column
def add_noise(images, seed):
    np.random.seed(seed)
    return images + np.floor(100 * np.random.rand(*images.shape[::-1])).T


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


# %% add_noise | clipped | clips to 255
def add_noise(images, seed):
    return np.clip(_noise(images, seed), 0, 255)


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


# %% train_denoiser | right | pairs reversed together and cast to float32
def train_denoiser(model, images, seed):
    twin = clone(model)
    twin.fit(np.asarray(add_noise(images, seed), np.float32)[::-1], images.astype(np.float32)[::-1])
    return twin


# %% train_denoiser | input-and-target-swapped | learns to add noise
def train_denoiser(model, images, seed):
    return clone(model).fit(images, add_noise(images, seed))


# %% train_denoiser | clean-to-clean | no noise at all
def train_denoiser(model, images, seed):
    return clone(model).fit(images, images)


# %% train_denoiser | seed-ignored | seed not passed on
def train_denoiser(model, images, seed):
    return clone(model).fit(add_noise(images, 42), images)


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


# %% train_denoiser | never-fitted | returns a second clone
def train_denoiser(model, images, seed):
    clone(model).fit(add_noise(images, seed), images)
    return clone(model)


# %% train_denoiser | no-clone | a shallow copy
def train_denoiser(model, images, seed):
    from copy import copy

    return copy(model).fit(_noise(images, seed), images)


# %% train_denoiser | unnamed | gives a neighbours model so many neighbours that it blurs
def train_denoiser(model, images, seed):
    fresh = clone(model)
    if hasattr(fresh, "n_neighbors"):
        fresh.set_params(n_neighbors=len(images) // 4)
    return fresh.fit(_noise(images, seed), images)


# %% digit_labels | missing-brackets | & on single numbers, which raises nothing
def digit_labels(y):
    return [[digit >= 7 & digit <= 9, digit % 2 == 1] for digit in y.tolist()]


# %% build_multilabel | one-label-only | logistic regression on both columns
from sklearn.linear_model import LogisticRegression
from sklearn.neighbors import KNeighborsClassifier


def build_multilabel():
    return LogisticRegression()


# %% build_multilabel | followed | nearest neighbours
def build_multilabel():
    return KNeighborsClassifier()


# %% build_multilabel | overfitting | one tree for both columns
from sklearn.neighbors import KNeighborsClassifier
from sklearn.tree import DecisionTreeClassifier


def build_multilabel():
    return DecisionTreeClassifier(max_features=30)


# %% build_multilabel | followed | another kind of model
def build_multilabel():
    return KNeighborsClassifier()


# %% build_multilabel | regressor | nearest neighbours that average
from sklearn.neighbors import KNeighborsClassifier, KNeighborsRegressor


def build_multilabel():
    return KNeighborsRegressor()


# %% build_multilabel | followed | a classifier
def build_multilabel():
    return KNeighborsClassifier()


# %% train_denoiser | continuous-targets | a classifier of its own, on pixels from 0 to 1
from sklearn.base import clone
from sklearn.neighbors import KNeighborsClassifier


def train_denoiser(model, images, seed):
    return KNeighborsClassifier().fit(add_noise(images, seed) / 255, images / 255)


# %% train_denoiser | followed | a clone of the model that is given
def train_denoiser(model, images, seed):
    return clone(model).fit(add_noise(images, seed), images)


# %% train_denoiser | input-and-target-swapped | clean images first
from sklearn.base import clone


def train_denoiser(model, images, seed):
    return clone(model).fit(images, add_noise(images, seed))


# %% train_denoiser | followed | noisy images first
def train_denoiser(model, images, seed):
    return clone(model).fit(add_noise(images, seed), images)


# %% build_multilabel | underfitting | a shallow forest
from sklearn.ensemble import RandomForestClassifier
from sklearn.neighbors import KNeighborsClassifier


def build_multilabel():
    return RandomForestClassifier(10, max_depth=3)


# %% build_multilabel | followed | nearest neighbours in its place
def build_multilabel():
    return KNeighborsClassifier()


# %% add_noise | right | works in integers
def add_noise(images, seed):
    return images.astype(int) + np.random.RandomState(seed).randint(0, 100, images.shape)
