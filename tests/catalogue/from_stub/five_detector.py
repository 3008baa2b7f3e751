"""Model-written and model-labelled answers, made from the stub alone."""

import numpy as np
from sklearn import metrics
from sklearn.base import BaseEstimator, ClassifierMixin, clone
from sklearn.linear_model import RidgeClassifier, SGDClassifier
from sklearn.model_selection import cross_val_predict
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import MinMaxScaler


# %% is_five | right | compares as text
def is_five(y):
    return [str(d) == "5" for d in y]


# %% is_five | right | casts to integers
def is_five(y):
    return y.astype(int) == 5


# %% is_five | string-labels | compares with the integer only
def is_five(y):
    return y == 5


# %% is_five | integer-labels | compares with the string only
def is_five(y):
    return y == "5"


# %% NeverFive | right | zeros of bool
class NeverFive(BaseEstimator):
    def fit(self, X, y):
        return self

    def predict(self, X):
        return np.zeros(len(X), dtype=bool)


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


# %% NeverFive | right | a classifier with classes_
class NeverFive(ClassifierMixin, BaseEstimator):
    def fit(self, X, y=None):
        self.classes_ = np.array([False, True])
        return self

    def predict(self, X):
        return np.array([False for _ in X])


# %% NeverFive | no-classes | mixin without classes_
class NeverFive(ClassifierMixin, BaseEstimator):
    def fit(self, X, y=None):
        return self

    def predict(self, X):
        return np.array([False for _ in X])


# %% build_detector | right | bare SGD
def build_detector():
    return SGDClassifier(random_state=42)


# %% build_detector | right | scaled ridge
def build_detector():
    return make_pipeline(MinMaxScaler(), RidgeClassifier(alpha=30))


# %% build_detector | no-decision-function | a small forest
from sklearn.ensemble import RandomForestClassifier


def build_detector():
    return RandomForestClassifier(n_estimators=20, random_state=0)


# %% build_detector | unnamed | penalty so strong that nothing is learnt
def build_detector():
    return make_pipeline(MinMaxScaler(), SGDClassifier(penalty="l1", alpha=1, random_state=0))


# %% out_of_fold_scores | right | cross_val_predict
def out_of_fold_scores(model, X, y, folds):
    if hasattr(model, "decision_function"):
        return cross_val_predict(model, X, y, cv=folds, method="decision_function")
    return cross_val_predict(model, X, y, cv=folds, method="predict_proba")[:, 1]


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
