"""Model-written and model-labelled answers, made from the stub alone."""

import itertools
from collections import Counter

import numpy as np
from sklearn.base import BaseEstimator, clone
from sklearn.linear_model import RidgeClassifier, SGDClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import FunctionTransformer, MinMaxScaler, Normalizer, minmax_scale


# %% OneVsRest | right | dict of detectors on 0 and 1
class OneVsRest(BaseEstimator):
    def __init__(self, estimator):
        self.estimator = estimator

    def fit(self, X, y):
        self.models = {}
        for label in set(y.tolist()):
            self.models[label] = clone(self.estimator).fit(X, (y == label).astype(int))
        return self

    def predict(self, X):
        scores = {label: m.decision_function(X) for label, m in self.models.items()}
        return [max(scores, key=lambda label: scores[label][i]) for i in range(len(X))]


# %% OneVsRest | stale-fit | detectors kept from an earlier fit
class OneVsRest(BaseEstimator):
    def __init__(self, estimator):
        self.estimator = estimator
        self.models = {}

    def fit(self, X, y):
        for label in set(y.tolist()):
            self.models[label] = clone(self.estimator).fit(X, (y == label).astype(int))
        return self

    def predict(self, X):
        scores = {label: m.decision_function(X) for label, m in self.models.items()}
        return [max(scores, key=lambda label: scores[label][i]) for i in range(len(X))]


# %% OneVsRest | right | argmax of stacked scores
class OneVsRest(BaseEstimator):
    def __init__(self, estimator):
        self.estimator = estimator

    def fit(self, X, y):
        self.classes_ = np.unique(y)
        self.models_ = [clone(self.estimator).fit(X, y == c) for c in self.classes_]
        return self

    def predict(self, X):
        scores = np.column_stack([m.decision_function(X) for m in self.models_])
        return self.classes_[scores.argmax(axis=1)]


# %% OneVsRest | no-clone | one model refitted for each class
class OneVsRest(BaseEstimator):
    def __init__(self, estimator):
        self.estimator = estimator

    def fit(self, X, y):
        self.classes_ = np.unique(y)
        self.models_ = [self.estimator.fit(X, y == c) for c in self.classes_]
        return self

    def predict(self, X):
        scores = np.column_stack([m.decision_function(X) for m in self.models_])
        return self.classes_[scores.argmax(axis=1)]


# %% OneVsRest | index-instead-of-label | returns the argmax
class OneVsRest(BaseEstimator):
    def __init__(self, estimator):
        self.estimator = estimator

    def fit(self, X, y):
        self.classes_ = np.unique(y)
        self.models_ = [clone(self.estimator).fit(X, y == c) for c in self.classes_]
        return self

    def predict(self, X):
        scores = np.column_stack([m.decision_function(X) for m in self.models_])
        return scores.argmax(axis=1)


# %% OneVsRest | hard-votes | stacks predictions
class OneVsRest(BaseEstimator):
    def __init__(self, estimator):
        self.estimator = estimator

    def fit(self, X, y):
        self.classes_ = np.unique(y)
        self.models_ = [clone(self.estimator).fit(X, y == c) for c in self.classes_]
        return self

    def predict(self, X):
        scores = np.column_stack([m.predict(X) for m in self.models_])
        return self.classes_[scores.argmax(axis=1)]


# %% OneVsOne | right | Counter over predicted labels
class OneVsOne(BaseEstimator):
    def __init__(self, estimator):
        self.estimator = estimator

    def fit(self, X, y):
        self.models_ = []
        for pair in itertools.combinations(np.unique(y), 2):
            rows = np.isin(y, pair)
            self.models_.append(clone(self.estimator).fit(X[rows], y[rows]))
        return self

    def predict(self, X):
        votes = zip(*(m.predict(X) for m in self.models_))
        return [Counter(row).most_common(1)[0][0] for row in votes]


# %% OneVsOne | both-orders | permutations of the classes
class OneVsOne(BaseEstimator):
    def __init__(self, estimator):
        self.estimator = estimator

    def fit(self, X, y):
        self.models_ = []
        for pair in itertools.permutations(np.unique(y), 2):
            rows = np.isin(y, pair)
            self.models_.append(clone(self.estimator).fit(X[rows], y[rows]))
        return self

    def predict(self, X):
        votes = zip(*(m.predict(X) for m in self.models_))
        return [Counter(row).most_common(1)[0][0] for row in votes]


# %% OneVsOne | unnamed | bincount needs small integer labels
class OneVsOne(BaseEstimator):
    def __init__(self, estimator):
        self.estimator = estimator

    def fit(self, X, y):
        self.models_ = []
        for pair in itertools.combinations(np.unique(y), 2):
            rows = np.isin(y, pair)
            self.models_.append(clone(self.estimator).fit(X[rows], y[rows]))
        return self

    def predict(self, X):
        votes = zip(*(m.predict(X) for m in self.models_))
        return [np.bincount(row).argmax() for row in votes]


# %% OneVsOne | right | vote table from boolean duels
class OneVsOne(BaseEstimator):
    def __init__(self, estimator):
        self.estimator = estimator

    def fit(self, X, y):
        self.classes_, codes = np.unique(y, return_inverse=True)
        self.duels_ = {}
        for i in range(len(self.classes_)):
            for j in range(i):
                rows = (codes == i) | (codes == j)
                self.duels_[i, j] = clone(self.estimator).fit(X[rows], codes[rows] == i)
        return self

    def predict(self, X):
        votes = np.zeros((len(X), len(self.classes_)))
        for (i, j), model in self.duels_.items():
            votes[np.arange(len(X)), np.where(model.predict(X), i, j)] += 1
        return self.classes_[votes.argmax(axis=1)]


# %% OneVsOne | all-rows | every duel sees all rows
class OneVsOne(BaseEstimator):
    def __init__(self, estimator):
        self.estimator = estimator

    def fit(self, X, y):
        self.classes_, codes = np.unique(y, return_inverse=True)
        self.duels_ = {}
        for i in range(len(self.classes_)):
            for j in range(i):
                self.duels_[i, j] = clone(self.estimator).fit(X, codes == i)
        return self

    def predict(self, X):
        votes = np.zeros((len(X), len(self.classes_)))
        for (i, j), model in self.duels_.items():
            votes[np.arange(len(X)), np.where(model.predict(X), i, j)] += 1
        return self.classes_[votes.argmax(axis=1)]


# %% build_scaled_classifier | right | unit-length rows and SGD
def build_scaled_classifier():
    return make_pipeline(
        Normalizer(), SGDClassifier(max_iter=15, tol=None, n_jobs=-1, random_state=0)
    )


# %% build_scaled_classifier | right | min-max and nearest neighbours
from sklearn.neighbors import KNeighborsClassifier


def build_scaled_classifier():
    return make_pipeline(MinMaxScaler(), KNeighborsClassifier(3))


# %% build_scaled_classifier | no-scaler | SGD on raw pixels
def build_scaled_classifier():
    return SGDClassifier(max_iter=15, tol=None, random_state=0)


# %% build_scaled_classifier | scaler-refitted | minmax_scale on every batch
def build_scaled_classifier():
    return make_pipeline(FunctionTransformer(minmax_scale), RidgeClassifier(alpha=30))


# %% build_scaled_classifier | no-scaler | divides by a fixed 255
def build_scaled_classifier():
    return make_pipeline(
        FunctionTransformer(lambda X: X / 255), SGDClassifier(max_iter=15, tol=None, random_state=0)
    )


# %% error_rates | right | nested comprehension
def error_rates(confusion):
    return [
        [0.0 if i == j or not sum(row) else n / sum(row) for j, n in enumerate(row)]
        for i, row in enumerate(confusion.tolist())
    ]


# %% error_rates | right | divide and fill_diagonal
def error_rates(confusion):
    rates = confusion.astype(float)
    sums = rates.sum(axis=1, keepdims=True)
    rates /= np.where(sums == 0, 1, sums)
    np.fill_diagonal(rates, 0)
    return rates


# %% error_rates | wrong-axis | keepdims forgotten
def error_rates(confusion):
    rates = confusion.astype(float)
    sums = rates.sum(axis=1)
    rates /= np.where(sums == 0, 1, sums)
    np.fill_diagonal(rates, 0)
    return rates


# %% error_rates | diagonal-zeroed-first | shares of the errors
def error_rates(confusion):
    rates = confusion.astype(float)
    np.fill_diagonal(rates, 0)
    sums = rates.sum(axis=1, keepdims=True)
    rates /= np.where(sums == 0, 1, sums)
    return rates


# %% error_rates | input-changed | asarray does not copy floats
def error_rates(confusion):
    rates = np.asarray(confusion, dtype=float)
    sums = rates.sum(axis=1, keepdims=True)
    rates /= np.where(sums == 0, 1, sums)
    np.fill_diagonal(rates, 0)
    return rates


# %% error_rates | empty-row | empty row becomes NaN
def error_rates(confusion):
    rates = confusion.astype(float)
    sums = rates.sum(axis=1, keepdims=True)
    rates /= sums
    np.fill_diagonal(rates, 0)
    return rates


# %% most_confused | right | max over index pairs
def most_confused(confusion):
    rates = error_rates(confusion)
    return max(itertools.permutations(range(len(rates)), 2), key=lambda p: rates[p[0]][p[1]])


# %% most_confused | right | unravel_index
def most_confused(confusion):
    rates = np.asarray(error_rates(confusion))
    return np.unravel_index(rates.argmax(), rates.shape)


# %% most_confused | raw-counts | largest count off the diagonal
def most_confused(confusion):
    errors = confusion.copy()
    np.fill_diagonal(errors, 0)
    return np.unravel_index(errors.argmax(), errors.shape)


# %% most_confused | swapped | column before row
def most_confused(confusion):
    rates = np.asarray(error_rates(confusion))
    predicted, actual = divmod(rates.argmax(), len(rates))
    return actual, predicted


# %% most_confused | unnamed | worst row first, then its worst column
def most_confused(confusion):
    rates = np.asarray(error_rates(confusion))
    actual = rates.sum(axis=1).argmax()
    return actual, rates[actual].argmax()
