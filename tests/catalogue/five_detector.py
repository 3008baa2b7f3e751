"""Model-written and model-labelled answers to `five_detector`."""

import numpy as np
import pandas as pd
from sklearn import metrics
from sklearn.base import BaseEstimator, ClassifierMixin, clone
from sklearn.linear_model import LogisticRegression, RidgeClassifier, SGDClassifier
from sklearn.model_selection import cross_val_predict, cross_validate
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import FunctionTransformer, MinMaxScaler, StandardScaler


def _measures(y, predicted, scores):
    return {
        "accuracy": metrics.accuracy_score(y, predicted),
        "precision": metrics.precision_score(y, predicted, zero_division=0),
        "recall": metrics.recall_score(y, predicted, zero_division=0),
        "f1": metrics.f1_score(y, predicted, zero_division=0),
        "roc_auc": metrics.roc_auc_score(y, scores),
    }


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


_scores, _compare = out_of_fold_scores, compare_detectors


# %% is_five | right | compares as text
def is_five(y):
    return [str(d) == "5" for d in y]


# %% is_five | right | casts to integers
def is_five(y):
    return y.astype(int) == 5


# %% is_five | right | list of 0 and 1
def is_five(y):
    return [int(digit in (5, "5")) for digit in y.tolist()]


# %% is_five | right | pandas to_numeric, a Series
def is_five(y):
    return pd.to_numeric(pd.Series(y)).eq(5)


# %% is_five | right | to_numeric on a Series
def is_five(y):
    return pd.to_numeric(pd.Series(y)).eq(5)


# %% is_five | right | membership in a set, as a tuple
def is_five(y):
    return tuple(map({5, "5"}.__contains__, y))


# %% is_five | string-labels | compares with the integer only
def is_five(y):
    return y == 5


# %% is_five | integer-labels | compares with the string only
def is_five(y):
    return y == "5"


# %% is_five | string-labels | "5" == 5: strings never match
def is_five(y):
    return np.array([digit == 5 for digit in y])


# %% is_five | string-labels | detects strings by dtype kind "U", missing the object arrays that fetch_openml gives
def is_five(y):
    return y == ("5" if y.dtype.kind == "U" else 5)


# %% is_five | input-changed | overwrites integer labels in place, since asarray makes no copy
def is_five(y):
    digits = np.asarray(y, dtype=int)
    digits[digits != 5] = 0
    return digits.astype(bool)


# %% is_five | string-labels | spots strings by dtype kind, missing object arrays
def is_five(y):
    return y == ("5" if y.dtype.kind == "U" else 5)


# %% is_five | integer-labels | picks the type with isinstance int, which NumPy integers fail
def is_five(y):
    return y == (5 if isinstance(y[0], int) else "5")


# %% is_five | unnamed | takes the sixth distinct label to be five
def is_five(y):
    return np.unique(y, return_inverse=True)[1] == 5


# %% NeverFive | right | zeros of bool
class NeverFive(BaseEstimator):
    def fit(self, X, y):
        return self

    def predict(self, X):
        return np.zeros(len(X), dtype=bool)


# %% NeverFive | right | a classifier with classes_
class NeverFive(ClassifierMixin, BaseEstimator):
    def fit(self, X, y=None):
        self.classes_ = np.array([False, True])
        return self

    def predict(self, X):
        return np.array([False for _ in X])


# %% NeverFive | right | ClassifierMixin with classes_, predicts integer zeros
class NeverFive(ClassifierMixin, BaseEstimator):
    def fit(self, X, y):
        self.classes_ = np.unique(y)
        return self

    def predict(self, X):
        return np.zeros(np.shape(X)[0], dtype=np.uint8)


# %% NeverFive | right | bare estimator with a parameter, predicts a plain list
class NeverFive(BaseEstimator):
    def __init__(self, answer=False):
        self.answer = answer

    def fit(self, X, y=None):
        return self

    def predict(self, X):
        return [self.answer for _ in X]


# %% NeverFive | right | read-only broadcast view, with fixed classes
class NeverFive(ClassifierMixin, BaseEstimator):
    classes_ = np.array([False, True])

    def fit(self, X, y=None):
        return self

    def predict(self, X):
        return np.broadcast_to(False, np.shape(X)[:1])


# %% NeverFive | column-output | one column
class NeverFive(BaseEstimator):
    def fit(self, X, y):
        return self

    def predict(self, X):
        return np.zeros((len(X), 1), dtype=bool)


# %% NeverFive | fit-returns-nothing | fit is pass
class NeverFive(BaseEstimator):
    def fit(self, X, y):
        pass

    def predict(self, X):
        return np.zeros(len(X), dtype=bool)


# %% NeverFive | unnamed | predicts the majority of the labels
class NeverFive(BaseEstimator):
    def fit(self, X, y):
        self.answer_ = np.mean(y) > 0.5
        return self

    def predict(self, X):
        return np.full(len(X), self.answer_)


# %% NeverFive | no-classes | mixin without classes_
class NeverFive(ClassifierMixin, BaseEstimator):
    def fit(self, X, y=None):
        return self

    def predict(self, X):
        return np.array([False for _ in X])


# %% NeverFive | column-output | a column, as in the book
class NeverFive(BaseEstimator):
    def fit(self, X, y=None):
        return self

    def predict(self, X):
        return np.zeros((len(X), 1), dtype=bool)


# %% NeverFive | unnamed | predicts the first class seen, which is True if all training rows are fives
class NeverFive(ClassifierMixin, BaseEstimator):
    def fit(self, X, y):
        self.classes_ = np.unique(y)
        return self

    def predict(self, X):
        return np.full(len(X), self.classes_[0])


# %% NeverFive | unnamed | slices an answer made at fit time, too short for a larger batch
class NeverFive(BaseEstimator):
    def fit(self, X, y):
        self.answers_ = np.zeros(len(y), dtype=bool)
        return self

    def predict(self, X):
        return self.answers_[: len(X)].copy()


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


# %% build_detector | right | bare SGD
def build_detector():
    return SGDClassifier(random_state=42)


# %% build_detector | right | scaled ridge
def build_detector():
    return make_pipeline(MinMaxScaler(), RidgeClassifier(alpha=30))


# %% build_detector | right | pipeline with a lambda, PCA and an RBF SVC
from sklearn.decomposition import PCA
from sklearn.svm import SVC


def build_detector():
    return make_pipeline(FunctionTransformer(lambda X: X / 255.0), PCA(30, random_state=0), SVC())


# %% build_detector | right | own class: ridge regression by the normal equations
class _RidgeDetector(ClassifierMixin, BaseEstimator):
    def __init__(self, shrink=1.0):
        self.shrink = shrink

    def fit(self, X, y):
        X = np.asarray(X, dtype=float)
        self.classes_, codes = np.unique(y, return_inverse=True)
        self.mean_, self.bias_ = X.mean(axis=0), codes.mean() - 0.5
        Z = X - self.mean_
        gram = Z.T @ Z
        gram += self.shrink * np.trace(gram) / len(gram) * np.eye(len(gram))
        self.coef_ = np.linalg.solve(gram, Z.T @ codes)
        return self

    def decision_function(self, X):
        return (X - self.mean_) @ self.coef_ + self.bias_

    def predict(self, X):
        return self.classes_[(self.decision_function(X) > 0).astype(int)]


def build_detector():
    return _RidgeDetector()


# %% build_detector | right | a module-level model
_DETECTOR = make_pipeline(MinMaxScaler(), LogisticRegression(C=0.1, max_iter=300))


def build_detector():
    return _DETECTOR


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


# %% build_detector | no-decision-function | a small forest
from sklearn.ensemble import RandomForestClassifier


def build_detector():
    return RandomForestClassifier(n_estimators=20, random_state=0)


# %% build_detector | underfitting | penalty so strong that nothing is learnt
def build_detector():
    return make_pipeline(MinMaxScaler(), SGDClassifier(penalty="l1", alpha=1, random_state=0))


# %% build_detector | no-decision-function | a random forest, which has no decision_function
from sklearn.ensemble import RandomForestClassifier


def build_detector():
    return RandomForestClassifier(n_estimators=30, random_state=42)


# %% build_detector | hard-predictions | decision_function gives the hard labels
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


# %% build_detector | class-returned | no brackets
def build_detector():
    return SGDClassifier


# %% build_detector | no-return | builds a model and drops it
def build_detector():
    model = SGDClassifier()


# %% build_detector | already-fitted | fitted on the loader's rows
def build_detector():
    from autograder.data import load_mnist

    X, y, *_ = load_mnist()
    return SGDClassifier().fit(X[:300], y[:300] == 5)


# %% build_detector | ignores-labels | fits on data that it loads itself
class Knows(SGDClassifier):
    def fit(self, X, y):
        from autograder.data import load_mnist

        X, y, *_ = load_mnist()
        return super().fit(X, y == 5)


def build_detector():
    return Knows()


# %% build_detector | old-api | a negative tol
def build_detector():
    return SGDClassifier(max_iter=5, tol=-1)


# %% build_detector | old-api | fetch_mldata
def build_detector():
    from sklearn.datasets import fetch_mldata

    return SGDClassifier()


# %% out_of_fold_scores | right | cross_val_predict
def out_of_fold_scores(model, X, y, folds):
    if hasattr(model, "decision_function"):
        return cross_val_predict(model, X, y, cv=folds, method="decision_function")
    return cross_val_predict(model, X, y, cv=folds, method="predict_proba")[:, 1]


# %% out_of_fold_scores | right | own loop with try and except
def out_of_fold_scores(model, X, y, folds):
    out = np.empty(len(y))
    for train, test in folds:
        fitted = clone(model).fit(X[train], y[train])
        try:
            out[test] = fitted.decision_function(X[test])
        except AttributeError:
            out[test] = fitted.predict_proba(X[test])[:, list(fitted.classes_).index(True)]
    return out


# %% out_of_fold_scores | right | scikit-learn's cross_val_predict, falling back on AttributeError
def out_of_fold_scores(model, X, y, folds):
    from sklearn.model_selection import cross_val_predict as predict

    try:
        return predict(model, X, y, cv=folds, method="decision_function")
    except AttributeError:
        return predict(model, X, y, cv=folds, method="predict_proba")[:, -1]


# %% out_of_fold_scores | right | own loop, asks the fitted clone, finds True in classes_, a Series
def out_of_fold_scores(model, X, y, folds):
    out = pd.Series(np.nan, index=range(len(y)))
    for train, test in folds:
        fitted = clone(model).fit(X[train], y[train])
        if hasattr(fitted, "decision_function"):
            out.iloc[test] = fitted.decision_function(X[test])
        else:
            classes = list(fitted.classes_)
            out.iloc[test] = (
                fitted.predict_proba(X[test])[:, classes.index(True)] if True in classes else 0.0
            )
    return out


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


# %% out_of_fold_scores | negative-column | first column of the probabilities
def out_of_fold_scores(model, X, y, folds):
    if hasattr(model, "decision_function"):
        return cross_val_predict(model, X, y, cv=folds, method="decision_function")
    return cross_val_predict(model, X, y, cv=folds, method="predict_proba")[:, 0]


# %% out_of_fold_scores | hard-predictions | default method
def out_of_fold_scores(model, X, y, folds):
    return cross_val_predict(model, X, y, cv=folds)


# %% out_of_fold_scores | probability-preferred | prefers probabilities when there are both
def out_of_fold_scores(model, X, y, folds):
    if hasattr(model, "predict_proba"):
        return cross_val_predict(model, X, y, cv=folds, method="predict_proba")[:, 1]
    return cross_val_predict(model, X, y, cv=folds, method="decision_function")


# %% out_of_fold_scores | trained-on-test-rows | every fold fitted on all rows
def out_of_fold_scores(model, X, y, folds):
    out = np.empty(len(y))
    for _, test in folds:
        fitted = clone(model).fit(X, y)
        try:
            out[test] = fitted.decision_function(X[test])
        except AttributeError:
            out[test] = fitted.predict_proba(X[test])[:, list(fitted.classes_).index(True)]
    return out


# %% out_of_fold_scores | negative-column | column 0
def out_of_fold_scores(model, X, y, folds):
    if hasattr(model, "decision_function"):
        return cross_val_predict(model, X, y, cv=folds, method="decision_function")
    return cross_val_predict(model, X, y, cv=folds, method="predict_proba")[:, 0]


# %% out_of_fold_scores | probability-preferred | prefers predict_proba when the model has both
def out_of_fold_scores(model, X, y, folds):
    if hasattr(model, "predict_proba"):
        return cross_val_predict(model, X, y, cv=folds, method="predict_proba")[:, 1]
    return cross_val_predict(model, X, y, cv=folds, method="decision_function")


# %% out_of_fold_scores | unnamed | looks for decision_function on the class, where every Pipeline has one
def out_of_fold_scores(model, X, y, folds):
    if hasattr(type(model), "decision_function"):
        return cross_val_predict(model, X, y, cv=folds, method="decision_function")
    return cross_val_predict(model, X, y, cv=folds, method="predict_proba")[:, 1]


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


# %% out_of_fold_scores | both-columns | all of predict_proba
def out_of_fold_scores(model, X, y, folds):
    method = "decision_function" if hasattr(model, "decision_function") else "predict_proba"
    return cross_val_predict(model, X, y, cv=folds, method=method)


# %% out_of_fold_scores | fold-order | joined fold by fold
def out_of_fold_scores(model, X, y, folds):
    return np.concatenate([_scores(model, X, y, folds)[test] for _, test in folds])


# %% compare_detectors | right | counts by hand
def compare_detectors(models, X, y, folds):
    def measure(model):
        pred = np.zeros(len(y), dtype=bool)
        for train, test in folds:
            pred[test] = clone(model).fit(X[train], y[train]).predict(X[test])
        s = np.asarray(out_of_fold_scores(model, X, y, folds))
        tp = np.sum(pred & y)
        return dict(
            accuracy=np.mean(pred == y),
            precision=tp / max(pred.sum(), 1),
            recall=tp / max(y.sum(), 1),
            f1=2 * tp / max(pred.sum() + y.sum(), 1),
            roc_auc=np.mean(np.sign(s[y][:, None] - s[~y]) + 1) / 2,
        )

    return {name: measure(model) for name, model in models.items()}


# %% compare_detectors | right | scikit-learn's metrics
def compare_detectors(models, X, y, folds):
    table = {}
    for name, model in models.items():
        pred = cross_val_predict(model, X, y, cv=folds)
        scores = out_of_fold_scores(model, X, y, folds)
        table[name] = {
            "accuracy": metrics.accuracy_score(y, pred),
            "precision": metrics.precision_score(y, pred, zero_division=0),
            "recall": metrics.recall_score(y, pred, zero_division=0),
            "f1": metrics.f1_score(y, pred, zero_division=0),
            "roc_auc": metrics.roc_auc_score(y, scores),
        }
    return table


# %% compare_detectors | right | one fit per fold for both outputs, all measures by hand
def compare_detectors(models, X, y, folds):
    table = {}
    for name, model in models.items():
        said, scores = np.zeros(len(y), bool), np.zeros(len(y))
        for train, test in folds:
            m = clone(model).fit(X[train], y[train])
            said[test] = m.predict(X[test])
            if hasattr(m, "decision_function"):
                scores[test] = m.decision_function(X[test])
            else:
                scores[test] = m.predict_proba(X[test]) @ np.asarray(m.classes_, dtype=float)
        tp, p, q = int((said & y).sum()), int(y.sum()), int(said.sum())
        table[name] = {
            "roc_auc": (pd.Series(scores).rank()[y].sum() - p * (p + 1) / 2) / (p * (len(y) - p)),
            "f1": 2 * tp / max(p + q, 1),
            "recall": tp / max(p, 1),
            "precision": tp / max(q, 1),
            "accuracy": np.mean(said == y),
        }
    return table


# %% compare_detectors | right | a DataFrame with a column per model, which reads as result[name][measure]
def compare_detectors(models, X, y, folds):
    return pd.DataFrame(
        {
            name: _measures(
                y, cross_val_predict(m, X, y, cv=folds), out_of_fold_scores(m, X, y, folds)
            )
            for name, m in models.items()
        }
    )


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


# %% compare_detectors | right | a frame with a row per model
def compare_detectors(models, X, y, folds):
    import pandas as pd

    return pd.DataFrame(_compare(models, X, y, folds)).T


# %% compare_detectors | auc-from-predictions | area from the labels
def compare_detectors(models, X, y, folds):
    table = {}
    for name, model in models.items():
        pred = cross_val_predict(model, X, y, cv=folds)
        table[name] = {
            "accuracy": metrics.accuracy_score(y, pred),
            "precision": metrics.precision_score(y, pred, zero_division=0),
            "recall": metrics.recall_score(y, pred, zero_division=0),
            "f1": metrics.f1_score(y, pred, zero_division=0),
            "roc_auc": metrics.roc_auc_score(y, pred),
        }
    return table


# %% compare_detectors | trained-on-test-rows | in-sample predictions
def compare_detectors(models, X, y, folds):
    table = {}
    for name, model in models.items():
        pred = clone(model).fit(X, y).predict(X)
        scores = out_of_fold_scores(model, X, y, folds)
        table[name] = {
            "accuracy": metrics.accuracy_score(y, pred),
            "precision": metrics.precision_score(y, pred, zero_division=0),
            "recall": metrics.recall_score(y, pred, zero_division=0),
            "f1": metrics.f1_score(y, pred, zero_division=0),
            "roc_auc": metrics.roc_auc_score(y, scores),
        }
    return table


# %% compare_detectors | unnamed | cuts every kind of score at zero
def compare_detectors(models, X, y, folds):
    table = {}
    for name, model in models.items():
        scores = out_of_fold_scores(model, X, y, folds)
        pred = np.asarray(scores) > 0
        table[name] = {
            "accuracy": metrics.accuracy_score(y, pred),
            "precision": metrics.precision_score(y, pred, zero_division=0),
            "recall": metrics.recall_score(y, pred, zero_division=0),
            "f1": metrics.f1_score(y, pred, zero_division=0),
            "roc_auc": metrics.roc_auc_score(y, scores),
        }
    return table


# %% compare_detectors | auc-from-predictions | AUC from predictions
def compare_detectors(models, X, y, folds):
    result = {}
    for name, model in models.items():
        predicted = cross_val_predict(model, X, y, cv=folds)
        result[name] = _measures(y, predicted, predicted)
    return result


# %% compare_detectors | unnamed | predictions from thresholding scores with >=, which differs from predict on exact ties
def compare_detectors(models, X, y, folds):
    result = {}
    for name, model in models.items():
        scores = np.asarray(out_of_fold_scores(model, X, y, folds))
        cut = 0.0 if hasattr(model, "decision_function") else 0.5
        result[name] = _measures(y, scores >= cut, scores)
    return result


# %% compare_detectors | unnamed | zero_division=1 silences the warning, so an empty denominator gives 1.0
def compare_detectors(models, X, y, folds):
    result = {}
    for name, model in models.items():
        predicted = cross_val_predict(model, X, y, cv=folds)
        result[name] = _measures(y, predicted, out_of_fold_scores(model, X, y, folds))
        result[name]["precision"] = metrics.precision_score(y, predicted, zero_division=1)
    return result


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


# %% compare_detectors | mean-over-folds | cross_validate
def compare_detectors(models, X, y, folds):
    names = ["accuracy", "precision", "recall", "f1", "roc_auc"]
    found = {
        name: cross_validate(model, X, y, cv=folds, scoring=names) for name, model in models.items()
    }
    return {name: {n: scores["test_" + n].mean() for n in names} for name, scores in found.items()}


# %% compare_detectors | precision-and-recall-swapped | predictions passed first
def compare_detectors(models, X, y, folds):
    table = _compare(models, X, y, folds)
    return {
        n: row | {"precision": row["recall"], "recall": row["precision"]}
        for n, row in table.items()
    }


# %% build_detector | underfitting | two components of the pixels
from sklearn.decomposition import PCA
from sklearn.linear_model import RidgeClassifier
from sklearn.pipeline import make_pipeline


def build_detector():
    return make_pipeline(PCA(2), RidgeClassifier())


# %% build_detector | followed | a higher n_components
def build_detector():
    return make_pipeline(PCA(40), RidgeClassifier())


# %% build_detector | no-decision-function | nearest neighbours
from sklearn.linear_model import RidgeClassifier
from sklearn.neighbors import KNeighborsClassifier


def build_detector():
    return KNeighborsClassifier()


# %% build_detector | followed | a linear model
def build_detector():
    return RidgeClassifier()


# %% build_detector | class-returned | the class of a ridge classifier
from sklearn.linear_model import RidgeClassifier


def build_detector():
    return RidgeClassifier


# %% build_detector | followed | with brackets
def build_detector():
    return RidgeClassifier()


# %% build_detector | already-fitted | fitted on two rows
from sklearn.linear_model import RidgeClassifier


def build_detector():
    return RidgeClassifier().fit([[0], [1]], [0, 1])


# %% build_detector | followed | not fitted
def build_detector():
    return RidgeClassifier()


# %% build_detector | old-api | tol below 0, to run every pass
from sklearn.linear_model import SGDClassifier


def build_detector():
    return SGDClassifier(max_iter=5, tol=-1)


# %% build_detector | followed | tol=None
def build_detector():
    return SGDClassifier(max_iter=5, tol=None)


# %% build_detector | ignores-labels | takes the rarer label for the fives
from sklearn.linear_model import RidgeClassifier


class Rare(RidgeClassifier):
    def fit(self, X, y):
        return super().fit(X, y == (y.mean() < 0.5))


def build_detector():
    return Rare()


# %% build_detector | followed | uses y as it is
class Rare(RidgeClassifier):
    def fit(self, X, y):
        return super().fit(X, y)


def build_detector():
    return Rare()


# %% compare_detectors | probability-preferred | ROC AUC prefers predict_proba
def compare_detectors(models, X, y, folds):
    out = {}
    for name, model in models.items():
        p = cross_val_predict(model, X, y, cv=folds)
        if hasattr(model, "predict_proba"):
            s = cross_val_predict(model, X, y, cv=folds, method="predict_proba")[:, 1]
        else:
            s = cross_val_predict(model, X, y, cv=folds, method="decision_function")
        out[name] = {
            "accuracy": metrics.accuracy_score(y, p),
            "precision": metrics.precision_score(y, p, zero_division=0),
            "recall": metrics.recall_score(y, p),
            "f1": metrics.f1_score(y, p),
            "roc_auc": metrics.roc_auc_score(y, s),
        }
    return out


# %% out_of_fold_scores | hard-predictions | scores stored in an array like y
import numpy as np
from sklearn.base import clone


def out_of_fold_scores(model, X, y, folds):
    result = np.zeros_like(y)
    for train, test in folds:
        m = clone(model).fit(X[train], y[train])
        if hasattr(m, "decision_function"):
            result[test] = m.decision_function(X[test])
        else:
            result[test] = m.predict_proba(X[test])[:, 0]
    return result


# %% build_detector | scores-reversed | the chance of not being a five
def build_detector():
    from sklearn.ensemble import RandomForestClassifier

    class Forest(RandomForestClassifier):
        def decision_function(self, X):
            return self.predict_proba(X)[:, 0]

    return Forest(20, random_state=0)


# %% build_detector | followed | column 1
def build_detector():
    from sklearn.ensemble import RandomForestClassifier

    class Forest(RandomForestClassifier):
        def decision_function(self, X):
            return self.predict_proba(X)[:, 1]

    return Forest(20, random_state=0)
