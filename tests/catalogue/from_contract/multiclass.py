"""Model-written and model-labelled answers, made from the stubs and a list of mistakes."""

import itertools
from collections import Counter

import numpy as np
import pandas as pd
from sklearn.base import BaseEstimator, ClassifierMixin, TransformerMixin, clone
from sklearn.decomposition import PCA
from sklearn.linear_model import LogisticRegression, SGDClassifier
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import Binarizer, FunctionTransformer, MinMaxScaler, StandardScaler


# %% OneVsRest | right | dict of detectors in order of appearance, -1/+1 targets, pandas idxmax
class OneVsRest(BaseEstimator):
    def __init__(self, estimator):
        self.estimator = estimator

    def fit(self, X, y):
        self.detectors = {
            c: clone(self.estimator).fit(X, np.where(y == c, 1, -1)) for c in pd.unique(y)
        }
        return self

    def predict(self, X):
        return pd.DataFrame({c: m.decision_function(X) for c, m in self.detectors.items()}).idxmax(
            axis=1
        )


# %% OneVsRest | right | plain Python, deepcopy of the unfitted model, one row at a time, list out
import copy


class OneVsRest(BaseEstimator):
    def __init__(self, estimator):
        self.estimator = estimator

    def fit(self, X, y):
        self._pairs = []
        for label in sorted(set(y.tolist()), reverse=True):
            model = copy.deepcopy(self.estimator)
            model.fit(X, [int(v == label) for v in y])
            self._pairs.append((label, model))
        return self

    def predict(self, X):
        return [
            max(self._pairs, key=lambda p: p[1].decision_function(row.reshape(1, -1))[0])[0]
            for row in X
        ]


# %% OneVsRest | index-instead-of-label | index instead of label
class OneVsRest(BaseEstimator):
    def __init__(self, estimator):
        self.estimator = estimator

    def fit(self, X, y):
        self.models_ = [clone(self.estimator).fit(X, y == c) for c in np.unique(y)]
        return self

    def predict(self, X):
        return np.argmax([m.decision_function(X) for m in self.models_], axis=0)


# %% OneVsRest | unnamed | running best score starts at zero
class OneVsRest(BaseEstimator):
    def __init__(self, estimator):
        self.estimator = estimator

    def fit(self, X, y):
        self.classes_ = np.unique(y)
        self.models_ = [clone(self.estimator).fit(X, y == c) for c in self.classes_]
        return self

    def predict(self, X):
        best, winner = np.zeros(len(X)), np.zeros(len(X), dtype=int)
        for i, model in enumerate(self.models_):
            score = model.decision_function(X)
            winner[score > best] = i
            best = np.maximum(best, score)
        return self.classes_[winner]


# %% OneVsRest | stale-fit | dict of detectors made in __init__, so classes of an earlier fit survive
class OneVsRest(BaseEstimator):
    def __init__(self, estimator):
        self.estimator = estimator
        self.models = {}

    def fit(self, X, y):
        for c in np.unique(y):
            self.models[c] = clone(self.estimator).fit(X, y == c)
        return self

    def predict(self, X):
        labels = list(self.models)
        scores = np.column_stack([self.models[c].decision_function(X) for c in labels])
        return [labels[i] for i in scores.argmax(axis=1)]


# %% OneVsOne | right | boolean targets, votes from the sign of the score, ties by summed confidence
class OneVsOne(BaseEstimator):
    def __init__(self, estimator):
        self.estimator = estimator

    def fit(self, X, y):
        self.classes_, codes = np.unique(y, return_inverse=True)
        self.duels_ = {}
        for i in range(len(self.classes_)):
            for j in range(i):
                rows = np.r_[np.flatnonzero(codes == i), np.flatnonzero(codes == j)]
                self.duels_[i, j] = clone(self.estimator).fit(X[rows], codes[rows] == i)
        return self

    def predict(self, X):
        votes = np.zeros((len(X), len(self.classes_)))
        margin = np.zeros_like(votes)
        for (i, j), model in self.duels_.items():
            s = model.decision_function(X)
            votes[:, i] += s > 0
            votes[:, j] += s <= 0
            margin[:, i] += s
            margin[:, j] -= s
        return self.classes_[(votes + margin / (3 * (np.abs(margin) + 1))).argmax(axis=1)]


# %% OneVsOne | right | Counter of ballots, random tie-break, tuple out
import random


class OneVsOne(BaseEstimator):
    def __init__(self, estimator):
        self.estimator = estimator

    def fit(self, X, y):
        self.voters = []
        for pair in itertools.combinations(set(y), 2):
            rows = [i for i, v in enumerate(y) if v in pair]
            self.voters.append(clone(self.estimator).fit(X[rows], y[rows]))
        return self

    def predict(self, X):
        rng, out = random.Random(0), []
        for ballots in zip(*(m.predict(X) for m in self.voters)):
            tally = Counter(ballots)
            out.append(rng.choice([c for c, n in tally.items() if n == max(tally.values())]))
        return tuple(out)


# %% OneVsOne | both-orders | both orders of a pair
class OneVsOne(BaseEstimator):
    def __init__(self, estimator):
        self.estimator = estimator

    def fit(self, X, y):
        self.models_ = []
        for a in np.unique(y):
            for b in np.unique(y):
                if a != b:
                    keep = (y == a) | (y == b)
                    self.models_.append(clone(self.estimator).fit(X[keep], y[keep]))
        return self

    def predict(self, X):
        return [Counter(v).most_common(1)[0][0] for v in zip(*(m.predict(X) for m in self.models_))]


# %% OneVsOne | unnamed | sums the decision scores instead of counting votes
class OneVsOne(BaseEstimator):
    def __init__(self, estimator):
        self.estimator = estimator

    def fit(self, X, y):
        self.classes_ = np.unique(y)
        self.models_ = {}
        for i, j in itertools.combinations(range(len(self.classes_)), 2):
            keep = np.isin(y, self.classes_[[i, j]])
            self.models_[i, j] = clone(self.estimator).fit(X[keep], y[keep])
        return self

    def predict(self, X):
        votes = np.zeros((len(X), len(self.classes_)))
        for (i, j), model in self.models_.items():
            s = model.decision_function(X)
            votes[:, j] += s
            votes[:, i] -= s
        return self.classes_[votes.argmax(axis=1)]


# %% OneVsOne | unnamed | counts votes with bincount, so labels must be non-negative integers
class OneVsOne(BaseEstimator):
    def __init__(self, estimator):
        self.estimator = estimator

    def fit(self, X, y):
        masks = [np.isin(y, p) for p in itertools.combinations(np.unique(y), 2)]
        self.models_ = [clone(self.estimator).fit(X[m], y[m]) for m in masks]
        return self

    def predict(self, X):
        ballots = np.column_stack([m.predict(X) for m in self.models_])
        return np.array([np.bincount(row).argmax() for row in ballots])


# %% build_scaled_classifier | right | no scaler: cosine nearest neighbours
def build_scaled_classifier():
    return KNeighborsClassifier(3, metric="cosine", weights="distance")


# %% build_scaled_classifier | right | own estimator class that learns one global unit in fit
class UnitFree(ClassifierMixin, BaseEstimator):
    def fit(self, X, y):
        self.unit_ = float(np.abs(X).max())
        self.inner_ = LogisticRegression(C=0.1, max_iter=200).fit(X / self.unit_, y)
        self.classes_ = self.inner_.classes_
        return self

    def predict(self, X):
        return self.inner_.predict(X / self.unit_).tolist()


def build_scaled_classifier():
    return UnitFree()


# %% build_scaled_classifier | scaler-refitted | scaler refitted when predicting
def restandardise(X):
    return StandardScaler().fit_transform(X)


def build_scaled_classifier():
    return make_pipeline(
        FunctionTransformer(restandardise), LogisticRegression(C=0.05, max_iter=200)
    )


# %% build_scaled_classifier | no-scaler | thresholds at the fixed grey level 127
def build_scaled_classifier():
    return make_pipeline(Binarizer(threshold=127), LogisticRegression(C=0.1, max_iter=200))


# %% build_scaled_classifier | no-scaler | guesses the unit: divides by 255 only if the training maximum is above 1
class GuessUnit(TransformerMixin, BaseEstimator):
    def fit(self, X, y=None):
        self.divisor_ = 255.0 if X.max() > 1 else 1.0
        return self

    def transform(self, X):
        return X / self.divisor_


def build_scaled_classifier():
    return make_pipeline(GuessUnit(), LogisticRegression(C=0.1, max_iter=200))


# %% error_rates | right | plain Python, list of tuples
def error_rates(confusion):
    return [
        tuple(0 if i == j or not sum(row) else v / sum(row) for j, v in enumerate(row))
        for i, row in enumerate(confusion.tolist())
    ]


# %% error_rates | right | DataFrame out
def error_rates(confusion):
    table = pd.DataFrame(confusion)
    return table.div(table.sum(axis=1), axis=0).fillna(0).mask(np.eye(len(table), dtype=bool), 0.0)


# %% error_rates | input-changed | input changed (asarray does not copy floats)
def error_rates(confusion):
    rates = np.asarray(confusion, dtype=float)
    rates /= np.maximum(rates.sum(axis=1, keepdims=True), 1)
    np.fill_diagonal(rates, 0)
    return rates


# %% error_rates | unnamed | result buffer keeps the integer dtype
def error_rates(confusion):
    rates = np.zeros_like(confusion)
    for i, row in enumerate(confusion):
        if row.sum():
            rates[i] = row / row.sum()
        rates[i, i] = 0
    return rates


# %% error_rates | unnamed | skips rows whose diagonal is zero, taking them for empty
def error_rates(confusion):
    rates = np.zeros(confusion.shape)
    present = np.diag(confusion) > 0
    rates[present] = confusion[present] / confusion[present].sum(axis=1, keepdims=True)
    np.fill_diagonal(rates, 0)
    return rates


# %% most_confused | right | reuses error_rates, last of the ties, array out
def most_confused(confusion):
    rates = np.asarray(error_rates(confusion))
    return np.argwhere(rates == rates.max())[-1]


# %% most_confused | right | exact fractions, named tuple out
from collections import namedtuple
from fractions import Fraction

Mixup = namedtuple("Mixup", "actual predicted")


def most_confused(confusion):
    cells = [
        Mixup(i, j) for i, j in itertools.permutations(range(len(confusion)), 2) if confusion[i][j]
    ]
    return max(cells, key=lambda c: Fraction(int(confusion[c]), int(sum(confusion[c.actual]))))


# %% most_confused | raw-counts | raw counts
def most_confused(confusion):
    errors = confusion - np.diag(np.diag(confusion))
    return divmod(int(errors.argmax()), len(errors))


# %% most_confused | unnamed | picks the worst class first, then its worst column
def most_confused(confusion):
    rates = np.asarray(error_rates(confusion))
    actual = rates.sum(axis=1).argmax()
    return actual, rates[actual].argmax()


# %% most_confused | unnamed | takes row and column from separate argmaxes, which disagree on ties
def most_confused(confusion):
    rates = np.asarray(error_rates(confusion))
    return rates.max(axis=1).argmax(), rates.max(axis=0).argmax()
