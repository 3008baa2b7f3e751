"""Model-written and model-labelled answers, made from the stubs and a list of mistakes."""

import numpy as np
import pandas as pd
from sklearn import metrics
from sklearn.base import BaseEstimator, ClassifierMixin, clone
from sklearn.linear_model import LogisticRegression, RidgeClassifier, SGDClassifier
from sklearn.model_selection import cross_val_predict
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


# %% is_five | right | list of 0 and 1
def is_five(y):
    return [int(digit in (5, "5")) for digit in y.tolist()]


# %% is_five | right | pandas to_numeric, a Series
def is_five(y):
    return pd.to_numeric(pd.Series(y)).eq(5)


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


# %% build_detector | no-decision-function | a random forest, which has no decision_function
from sklearn.ensemble import RandomForestClassifier


def build_detector():
    return RandomForestClassifier(n_estimators=30, random_state=42)


# %% build_detector | right | a module-level model
_DETECTOR = make_pipeline(MinMaxScaler(), LogisticRegression(C=0.1, max_iter=300))


def build_detector():
    return _DETECTOR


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
