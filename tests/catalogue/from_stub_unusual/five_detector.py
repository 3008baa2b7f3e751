"""Model-written and model-labelled answers, made from the stub alone."""

import numpy as np
import pandas as pd
from sklearn import metrics
from sklearn.base import BaseEstimator, ClassifierMixin, clone
from sklearn.pipeline import make_pipeline


def raw_score_of(fitted, X):
    return (
        fitted.decision_function(X)
        if hasattr(fitted, "decision_function")
        else fitted.predict_proba(X)[:, 1]
    )


def gather_by_fold(model, X, y, folds, output):
    out = np.zeros(len(y))
    for a, b in folds:
        out[b] = output(clone(model).fit(X[a], y[a]), X[b])
    return out


def five_measures(y, said, scores):
    return {
        "accuracy": np.mean(y == said),
        "precision": metrics.precision_score(y, said, zero_division=0),
        "recall": metrics.recall_score(y, said, zero_division=0),
        "f1": metrics.f1_score(y, said, zero_division=0),
        "roc_auc": metrics.roc_auc_score(y, scores),
    }


def fold_predictions(model, X, y, folds):
    return gather_by_fold(model, X, y, folds, lambda m, rows: m.predict(rows)).astype(bool)


# %% is_five | right | to_numeric on a Series
def is_five(y):
    return pd.to_numeric(pd.Series(y)).eq(5)


# %% is_five | right | membership in a set, as a tuple
def is_five(y):
    return tuple(map({5, "5"}.__contains__, y))


# %% is_five | string-labels | spots strings by dtype kind, missing object arrays
def is_five(y):
    return y == ("5" if y.dtype.kind == "U" else 5)


# %% is_five | integer-labels | picks the type with isinstance int, which NumPy integers fail
def is_five(y):
    return y == (5 if isinstance(y[0], int) else "5")


# %% is_five | unnamed | takes the sixth distinct label to be five
def is_five(y):
    return np.unique(y, return_inverse=True)[1] == 5


# %% NeverFive | right | read-only broadcast view, with fixed classes
class NeverFive(ClassifierMixin, BaseEstimator):
    classes_ = np.array([False, True])

    def fit(self, X, y=None):
        return self

    def predict(self, X):
        return np.broadcast_to(False, np.shape(X)[:1])


# %% NeverFive | column-output | keeps a one-column slice of X
class NeverFive(BaseEstimator):
    def fit(self, X, y):
        return self

    def predict(self, X):
        return np.zeros_like(np.asarray(X)[:, :1], dtype=bool)


# %% NeverFive | fit-returns-nothing | records the classes and stops
class NeverFive(ClassifierMixin, BaseEstimator):
    def fit(self, X, y):
        self.classes_ = np.unique(y)

    def predict(self, X):
        return np.full(len(X), False)


# %% NeverFive | no-classes | attribute lacks its trailing underscore
class NeverFive(ClassifierMixin, BaseEstimator):
    def fit(self, X, y):
        self.classes = np.unique(y)
        return self

    def predict(self, X):
        return np.full(len(X), False)


# %% NeverFive | unnamed | predicts the first class seen, which is True when fitted on fives only
class NeverFive(ClassifierMixin, BaseEstimator):
    def fit(self, X, y):
        self.classes_ = np.unique(y)
        return self

    def predict(self, X):
        return np.repeat(self.classes_[0], len(X))


# %% build_detector | right | own ridge regression without sklearn bases
def build_detector():
    class RidgeDetector:
        def get_params(self, deep=True):
            return {}

        def fit(self, X, y):
            A = np.c_[np.asarray(X) / 255, np.ones(len(X))]
            self.w = np.linalg.solve(
                A.T @ A + 30 * np.eye(A.shape[1]), A.T @ np.where(y, 1.0, -1.0)
            )
            return self

        def decision_function(self, X):
            return np.asarray(X) / 255 @ self.w[:-1] + self.w[-1]

        def predict(self, X):
            return self.decision_function(X) > 0

    return RidgeDetector()


# %% build_detector | right | quadratic discriminant on principal components
def build_detector():
    from sklearn.decomposition import PCA
    from sklearn.discriminant_analysis import QuadraticDiscriminantAnalysis

    return make_pipeline(PCA(35, random_state=0), QuadraticDiscriminantAnalysis(reg_param=0.01))


# %% build_detector | unnamed | decision_function gives the hard labels
def build_detector():
    from sklearn.linear_model import SGDClassifier

    class Detector(ClassifierMixin, BaseEstimator):
        def fit(self, X, y):
            self.inner_ = SGDClassifier(random_state=0).fit(X, y)
            self.classes_ = self.inner_.classes_
            return self

        def predict(self, X):
            return self.inner_.predict(X)

        def decision_function(self, X):
            return self.predict(X).astype(float)

    return Detector()


# %% build_detector | no-decision-function | a good ranker that has only predict_proba
def build_detector():
    from sklearn.ensemble import ExtraTreesClassifier

    return ExtraTreesClassifier(30, random_state=0)


# %% out_of_fold_scores | right | tries decision_function and falls back, gathering Series
def out_of_fold_scores(model, X, y, folds):
    parts = []
    for a, b in folds:
        fitted = clone(model).fit(X[a], y[a])
        try:
            values = fitted.decision_function(X[b])
        except AttributeError:
            values = fitted.predict_proba(X[b]) @ np.asarray(fitted.classes_, float)
        parts.append(pd.Series(values, index=b))
    return pd.concat(parts).sort_index()


# %% out_of_fold_scores | negative-column | unpacks the columns as yes then no
def out_of_fold_scores(model, X, y, folds):
    def output(m, rows):
        if hasattr(m, "decision_function"):
            return m.decision_function(rows)
        yes, no = m.predict_proba(rows).T
        return yes

    return gather_by_fold(model, X, y, folds, output)


# %% out_of_fold_scores | hard-predictions | argmax of the probabilities
def out_of_fold_scores(model, X, y, folds):
    return gather_by_fold(
        model,
        X,
        y,
        folds,
        lambda m, r: (
            m.decision_function(r)
            if hasattr(m, "decision_function")
            else m.predict_proba(r).argmax(1)
        ),
    )


# %% out_of_fold_scores | scored-on-training-rows | each fold overwrites every row
def out_of_fold_scores(model, X, y, folds):
    out = np.zeros(len(y))
    for a, b in folds:
        rows = np.r_[a, b]
        out[rows] = raw_score_of(clone(model).fit(X[a], y[a]), X[rows])
    return out


# %% out_of_fold_scores | unnamed | looks for the method on the class, which misleads for pipelines
def out_of_fold_scores(model, X, y, folds):
    has = "decision_function" in dir(type(model))
    return gather_by_fold(
        model, X, y, folds, lambda m, r: m.decision_function(r) if has else m.predict_proba(r)[:, 1]
    )


# %% out_of_fold_scores | fold-order | boolean masks misplace the scores of a shuffled test
def out_of_fold_scores(model, X, y, folds):
    out = np.zeros(len(y))
    for a, b in folds:
        out[np.isin(np.arange(len(y)), b)] = raw_score_of(clone(model).fit(X[a], y[a]), X[b])
    return out


# %% compare_detectors | right | one fit per fold and measures by hand, through a DataFrame
def compare_detectors(models, X, y, folds):
    table = {}
    for name in sorted(models, reverse=True):
        said, scores = np.zeros(len(y), bool), np.zeros(len(y))
        for a, b in folds:
            fitted = clone(models[name]).fit(X[a], y[a])
            said[b], scores[b] = fitted.predict(X[b]), raw_score_of(fitted, X[b])
        tp = np.sum(said & y)
        table[name] = {
            "roc_auc": (np.sign(scores[y, None] - scores[~y]).mean() + 1) / 2,
            "f1": 2 * tp / max(said.sum() + y.sum(), 1),
            "recall": tp / max(y.sum(), 1),
            "precision": tp / max(said.sum(), 1),
            "accuracy": np.mean(said == y),
        }
    return pd.DataFrame(table).to_dict()


# %% compare_detectors | auc-from-predictions | only models without decision_function fall back to labels
def compare_detectors(models, X, y, folds):
    out = {}
    for name, m in models.items():
        said = fold_predictions(m, X, y, folds)
        out[name] = five_measures(
            y, said, out_of_fold_scores(m, X, y, folds) if hasattr(m, "decision_function") else said
        )
    return out


# %% compare_detectors | trained-on-test-rows | honest scores but in-sample predictions
def compare_detectors(models, X, y, folds):
    return {
        n: five_measures(y, clone(m).fit(X, y).predict(X), out_of_fold_scores(m, X, y, folds))
        for n, m in models.items()
    }


# %% compare_detectors | unnamed | predictions rebuilt from scores, a probability of a half counting as True
def compare_detectors(models, X, y, folds):
    out = {}
    for name, m in models.items():
        scores = np.asarray(out_of_fold_scores(m, X, y, folds))
        out[name] = five_measures(
            y, scores >= (0 if hasattr(m, "decision_function") else 0.5), scores
        )
    return out


# %% compare_detectors | unnamed | only the AUC is averaged per fold
def compare_detectors(models, X, y, folds):
    out = {}
    for name, m in models.items():
        scores = np.asarray(out_of_fold_scores(m, X, y, folds))
        out[name] = five_measures(y, fold_predictions(m, X, y, folds), scores)
        out[name]["roc_auc"] = np.mean([metrics.roc_auc_score(y[b], scores[b]) for _, b in folds])
    return out
