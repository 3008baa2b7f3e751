"""Model-written and model-labelled answers to `multiclass`."""

import itertools
from collections import Counter

import numpy as np
import pandas as pd
from sklearn.base import BaseEstimator, ClassifierMixin, TransformerMixin, clone
from sklearn.decomposition import PCA
from sklearn.linear_model import LogisticRegression, RidgeClassifier, SGDClassifier
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import (
    Binarizer,
    FunctionTransformer,
    MinMaxScaler,
    Normalizer,
    StandardScaler,
    minmax_scale,
)


class WrapsEstimator(BaseEstimator):
    def __init__(self, estimator):
        self.estimator = estimator


def majority_per_row(ballots):
    return np.array([Counter(row).most_common(1)[0][0] for row in zip(*ballots)])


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


# %% OneVsRest | right | targets of -1 and 1, and idxmax over a DataFrame
class OneVsRest(WrapsEstimator):
    def fit(self, X, y):
        self._detectors = {
            c: clone(self.estimator).fit(X, np.where(y == c, 1, -1)) for c in pd.unique(y)
        }
        return self

    def predict(self, X):
        return pd.DataFrame({c: m.decision_function(X) for c, m in self._detectors.items()}).idxmax(
            axis=1
        )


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


# %% OneVsRest | no-clone | a single clone is refitted and appended each time
class OneVsRest(WrapsEstimator):
    def fit(self, X, y):
        self.classes_ = np.unique(y)
        self.models_ = dict.fromkeys(self.classes_, clone(self.estimator))
        for c, m in self.models_.items():
            m.fit(X, y == c)
        return self

    def predict(self, X):
        return self.classes_[
            np.argmax([m.decision_function(X) for m in self.models_.values()], axis=0)
        ]


# %% OneVsRest | index-instead-of-label | factorizes the labels and never maps back
class OneVsRest(WrapsEstimator):
    def fit(self, X, y):
        codes, self.classes_ = pd.factorize(y, sort=True)
        self.models_ = {
            c: clone(self.estimator).fit(X, codes == c) for c in range(len(self.classes_))
        }
        return self

    def predict(self, X):
        return (
            pd.DataFrame({c: m.decision_function(X) for c, m in self.models_.items()})
            .idxmax(axis=1)
            .to_numpy()
        )


# %% OneVsRest | hard-votes | keeps only the sign of each score
class OneVsRest(WrapsEstimator):
    def fit(self, X, y):
        self.classes_ = np.unique(y)
        self.models_ = [clone(self.estimator).fit(X, y == c) for c in self.classes_]
        return self

    def predict(self, X):
        return self.classes_[np.sign([m.decision_function(X) for m in self.models_]).argmax(0)]


# %% OneVsRest | unnamed | running best starts at zero, so all-negative rows get the first class
class OneVsRest(WrapsEstimator):
    def fit(self, X, y):
        self.classes_ = np.unique(y)
        self.models_ = [clone(self.estimator).fit(X, y == c) for c in self.classes_]
        return self

    def predict(self, X):
        best, winner = np.zeros(len(X)), np.zeros(len(X), int)
        for i, m in enumerate(self.models_):
            scores = m.decision_function(X)
            winner[scores > best] = i
            best = np.maximum(best, scores)
        return self.classes_[winner]


# %% OneVsRest | stale-fit | a refit overwrites shared labels but keeps vanished ones
class OneVsRest(WrapsEstimator):
    def fit(self, X, y):
        self.models_ = getattr(self, "models_", {}) | {
            c: clone(self.estimator).fit(X, y == c) for c in np.unique(y)
        }
        return self

    def predict(self, X):
        return np.array(list(self.models_))[
            np.argmax([m.decision_function(X) for m in self.models_.values()], axis=0)
        ]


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


# %% OneVsOne | right | boolean targets on regrouped rows, ties broken at random
class OneVsOne(WrapsEstimator):
    def fit(self, X, y):
        self.labels_ = pd.unique(y)
        self.duels_ = {}
        for i, j in itertools.combinations(range(len(self.labels_)), 2):
            A, B = X[y == self.labels_[i]], X[y == self.labels_[j]]
            self.duels_[i, j] = clone(self.estimator).fit(
                np.vstack([A, B]), np.arange(len(A) + len(B)) < len(A)
            )
        return self

    def predict(self, X):
        votes = np.random.default_rng(0).random((len(X), len(self.labels_))) / 2
        for (i, j), m in self.duels_.items():
            votes[np.arange(len(X)), np.where(m.predict(X), i, j)] += 1
        return self.labels_[votes.argmax(1)].tolist()


# %% OneVsOne | right | votes by decision_function
class OneVsOne(WrapsEstimator):
    def fit(self, X, y):
        self.models_ = {
            p: clone(self.estimator).fit(X[np.isin(y, p)], y[np.isin(y, p)])
            for p in itertools.combinations(np.unique(y), 2)
        }
        return self

    def predict(self, X):
        return majority_per_row(
            np.where(m.decision_function(X) > 0, b, a) for (a, b), m in self.models_.items()
        )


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


# %% OneVsOne | all-rows | masks the labels but keeps every row
class OneVsOne(WrapsEstimator):
    def fit(self, X, y):
        self.models_ = [
            clone(self.estimator).fit(X, np.where(y == b, b, a))
            for a, b in itertools.combinations(np.unique(y), 2)
        ]
        return self

    def predict(self, X):
        return majority_per_row(m.predict(X) for m in self.models_)


# %% OneVsOne | both-orders | fits both orders, keeping one under a frozenset key
class OneVsOne(WrapsEstimator):
    def fit(self, X, y):
        self.models_ = {
            frozenset(p): clone(self.estimator).fit(X[np.isin(y, p)], y[np.isin(y, p)])
            for p in itertools.permutations(np.unique(y), 2)
        }
        return self

    def predict(self, X):
        return majority_per_row(m.predict(X) for m in self.models_.values())


# %% OneVsOne | unnamed | knock-out tournament instead of a vote
class OneVsOne(WrapsEstimator):
    def fit(self, X, y):
        self.classes_ = np.unique(y)
        self.models_ = {
            p: clone(self.estimator).fit(X[np.isin(y, p)], y[np.isin(y, p)])
            for p in itertools.combinations(self.classes_, 2)
        }
        return self

    def predict(self, X):
        said = {p: m.predict(X) for p, m in self.models_.items()}
        out = []
        for row in range(len(X)):
            champion = self.classes_[0]
            for rival in self.classes_[1:]:
                champion = said[champion, rival][row]
            out.append(champion)
        return np.array(out)


# %% build_scaled_classifier | right | unit-length rows and SGD
def build_scaled_classifier():
    return make_pipeline(
        Normalizer(), SGDClassifier(max_iter=15, tol=None, n_jobs=-1, random_state=0)
    )


# %% build_scaled_classifier | right | min-max and nearest neighbours
from sklearn.neighbors import KNeighborsClassifier


def build_scaled_classifier():
    return make_pipeline(MinMaxScaler(), KNeighborsClassifier(3))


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


# %% build_scaled_classifier | right | cosine neighbours need no scaler
def build_scaled_classifier():
    from sklearn.neighbors import KNeighborsClassifier

    return KNeighborsClassifier(3, metric="cosine", weights="distance")


# %% build_scaled_classifier | right | ink or no ink, then a forest
def build_scaled_classifier():
    from sklearn.ensemble import ExtraTreesClassifier

    return make_pipeline(
        FunctionTransformer(lambda X: X > X.max(axis=1, keepdims=True) / 3),
        ExtraTreesClassifier(60, random_state=0),
    )


# %% build_scaled_classifier | right | no scaler, and needs none
def build_scaled_classifier():
    from sklearn.neighbors import KNeighborsClassifier

    return KNeighborsClassifier()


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


# %% build_scaled_classifier | no-scaler | a fixed division by 255
def build_scaled_classifier():
    return make_pipeline(FunctionTransformer(lambda X: X / 255), SGDClassifier(random_state=0))


# %% build_scaled_classifier | scaler-refitted | min-max function applied to each batch
def build_scaled_classifier():
    from sklearn.preprocessing import minmax_scale

    return make_pipeline(FunctionTransformer(minmax_scale), SGDClassifier(random_state=0))


# %% build_scaled_classifier | no-scaler | divides by 255 only when the pixels look large
def build_scaled_classifier():
    class GuessUnit(BaseEstimator):
        def fit(self, X, y=None):
            self.unit_ = 255.0 if X.max() > 1.5 else 1.0
            return self

        def transform(self, X):
            return X / self.unit_

    return make_pipeline(GuessUnit(), SGDClassifier(random_state=0))


# %% build_scaled_classifier | no-scaler | scaler clips to 0..255 first, which flattens enlarged pixels
def build_scaled_classifier():
    return make_pipeline(
        FunctionTransformer(lambda X: np.clip(X, 0, 255)),
        MinMaxScaler(),
        SGDClassifier(random_state=0),
    )


# %% build_scaled_classifier | scaler-refitted | divides by each batch's maximum
def build_scaled_classifier():
    from sklearn.linear_model import RidgeClassifier
    from sklearn.preprocessing import FunctionTransformer
    from sklearn.neighbors import KNeighborsClassifier

    return make_pipeline(FunctionTransformer(lambda X: X / X.max()), KNeighborsClassifier())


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


# %% error_rates | right | L1 normalisation minus its own diagonal
def error_rates(confusion):
    from sklearn.preprocessing import normalize

    rates = normalize(confusion, norm="l1")
    return rates - np.diagflat(rates.diagonal())


# %% error_rates | right | tuples with a short-circuit for zeros
def error_rates(confusion):
    return tuple(
        tuple(i - j and v and v / sum(row) for j, v in enumerate(row))
        for i, row in enumerate(confusion.tolist())
    )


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


# %% error_rates | wrong-axis | row sums broadcast along the columns
def error_rates(confusion):
    return confusion / confusion.sum(axis=1).clip(1) * (1 - np.eye(len(confusion)))


# %% error_rates | diagonal-zeroed-first | normalises the two triangles
def error_rates(confusion):
    errors = np.triu(confusion, 1) + np.tril(confusion, -1)
    return errors / errors.sum(axis=1, keepdims=True).clip(1)


# %% error_rates | input-changed | asarray copies integers but not floats
def error_rates(confusion):
    rates = np.asarray(confusion, dtype=float)
    rates /= rates.sum(axis=1, keepdims=True).clip(1)
    np.fill_diagonal(rates, 0)
    return rates


# %% error_rates | unnamed | skips rows with no correct prediction as though empty
def error_rates(confusion):
    rates = np.zeros(confusion.shape)
    for i, row in enumerate(confusion):
        if row[i]:
            rates[i] = row / row.sum()
            rates[i, i] = 0
    return rates


# %% error_rates | diagonal-kept | only divides
def error_rates(confusion):
    return confusion / np.maximum(confusion.sum(axis=1, keepdims=True), 1)


# %% error_rates | wrote-to-a-copy | zeroes the diagonal through ravel
def error_rates(confusion):
    rates = confusion / np.maximum(confusion.sum(axis=1, keepdims=True), 1)
    rates.ravel()[:: len(rates) + 1] = 0
    return rates


# %% most_confused | right | max over index pairs
def most_confused(confusion):
    rates = error_rates(confusion)
    return max(itertools.permutations(range(len(rates)), 2), key=lambda p: rates[p[0]][p[1]])


# %% most_confused | right | unravel_index
def most_confused(confusion):
    rates = np.asarray(error_rates(confusion))
    return np.unravel_index(rates.argmax(), rates.shape)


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


# %% most_confused | right | last of the tied cells, as an array
def most_confused(confusion):
    rates = np.asarray(error_rates(confusion))
    return np.argwhere(rates == rates.max())[-1]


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


# %% most_confused | raw-counts | divides by the grand total
def most_confused(confusion):
    shares = confusion / confusion.sum() * (1 - np.eye(len(confusion)))
    return divmod(int(shares.argmax()), len(confusion))


# %% most_confused | swapped | unstack puts the column first
def most_confused(confusion):
    return pd.DataFrame(error_rates(confusion)).unstack().idxmax()


# %% most_confused | unnamed | worst class overall, then its commonest error
def most_confused(confusion):
    rates = np.asarray(error_rates(confusion))
    row = rates.sum(axis=1).argmax()
    return row, rates[row].argmax()


# %% most_confused | unnamed | row and column maxima found apart, which mismatch on ties
def most_confused(confusion):
    rates = np.asarray(error_rates(confusion))
    return rates.max(axis=1).argmax(), rates.max(axis=0).argmax()


# %% most_confused | unnamed | rounds the rates first
def most_confused(confusion):
    return np.unravel_index(np.round(error_rates(confusion), 3).argmax(), confusion.shape)


# %% error_rates | wrong-axis | flat row sums
def error_rates(confusion):
    return confusion / np.maximum(confusion.sum(axis=1), 1) * (1 - np.eye(len(confusion)))


# %% error_rates | followed | keepdims=True
def error_rates(confusion):
    return (
        confusion
        / np.maximum(confusion.sum(axis=1, keepdims=True), 1)
        * (1 - np.eye(len(confusion)))
    )


# %% build_scaled_classifier | no-scaler | a ridge classifier with a fixed penalty
from sklearn.linear_model import RidgeClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import MinMaxScaler


def build_scaled_classifier():
    return make_pipeline(RidgeClassifier(alpha=1e5))


# %% build_scaled_classifier | followed | a scaler first
def build_scaled_classifier():
    return make_pipeline(MinMaxScaler(), RidgeClassifier(alpha=1e5))


# %% build_scaled_classifier | scaler-refitted | a scaling function before a ridge classifier
from sklearn.linear_model import RidgeClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import FunctionTransformer, MinMaxScaler, minmax_scale


def build_scaled_classifier():
    return make_pipeline(FunctionTransformer(minmax_scale), RidgeClassifier(alpha=100))


# %% build_scaled_classifier | followed | a scaler that learns in fit
def build_scaled_classifier():
    return make_pipeline(MinMaxScaler(), RidgeClassifier(alpha=100))


# %% build_scaled_classifier | overfitting | one deep tree
from sklearn.ensemble import RandomForestClassifier
from sklearn.tree import DecisionTreeClassifier


def build_scaled_classifier():
    return DecisionTreeClassifier(max_features=30)


# %% build_scaled_classifier | followed | another kind of model
def build_scaled_classifier():
    return RandomForestClassifier(20)


# %% build_scaled_classifier | underfitting | a forest of stumps
from sklearn.ensemble import RandomForestClassifier


def build_scaled_classifier():
    return RandomForestClassifier(20, max_depth=1)


# %% build_scaled_classifier | followed | a higher max_depth
def build_scaled_classifier():
    return RandomForestClassifier(20, max_depth=12)


# %% OneVsRest | unnamed | a sigmoid before argmax saturates into ties
class OneVsRest(BaseEstimator):
    def __init__(self, estimator):
        self.estimator = estimator

    def fit(self, X, y):
        self.classes_ = np.unique(y)
        self.models_ = [clone(self.estimator).fit(X, y == c) for c in self.classes_]
        return self

    def predict(self, X):
        s = np.column_stack([m.decision_function(X) for m in self.models_])
        return self.classes_[(1 / (1 + np.exp(-s))).argmax(axis=1)]


# %% error_rates | wrong-axis | a frame divided by its row sums
def error_rates(confusion):
    import pandas as pd

    frame = pd.DataFrame(confusion, dtype=float)
    rates = np.array(frame / frame.sum(axis=1).replace(0, 1))
    np.fill_diagonal(rates, 0)
    return rates


# %% error_rates | followed | div along the rows
def error_rates(confusion):
    import pandas as pd

    frame = pd.DataFrame(confusion, dtype=float)
    rates = np.array(frame.div(frame.sum(axis=1).replace(0, 1), axis=0))
    np.fill_diagonal(rates, 0)
    return rates
