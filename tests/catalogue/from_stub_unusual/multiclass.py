"""Model-written and model-labelled answers, made from the stub alone."""

import itertools
from collections import Counter

import numpy as np
import pandas as pd
from sklearn.base import BaseEstimator, ClassifierMixin, clone
from sklearn.linear_model import RidgeClassifier, SGDClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import FunctionTransformer, MinMaxScaler


class WrapsEstimator(BaseEstimator):
    def __init__(self, estimator):
        self.estimator = estimator


def majority_per_row(ballots):
    return np.array([Counter(row).most_common(1)[0][0] for row in zip(*ballots)])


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


# %% most_confused | right | last of the tied cells, as an array
def most_confused(confusion):
    rates = np.asarray(error_rates(confusion))
    return np.argwhere(rates == rates.max())[-1]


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
