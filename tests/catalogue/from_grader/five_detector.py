"""Model-written and model-labelled answers, made with the grader in view."""

import numpy as np
from sklearn import metrics
from sklearn.base import BaseEstimator, clone
from sklearn.linear_model import SGDClassifier
from sklearn.model_selection import cross_val_predict, cross_validate

_scores, _compare = out_of_fold_scores, compare_detectors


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


# %% out_of_fold_scores | both-columns | all of predict_proba
def out_of_fold_scores(model, X, y, folds):
    method = "decision_function" if hasattr(model, "decision_function") else "predict_proba"
    return cross_val_predict(model, X, y, cv=folds, method=method)


# %% out_of_fold_scores | fold-order | joined fold by fold
def out_of_fold_scores(model, X, y, folds):
    return np.concatenate([_scores(model, X, y, folds)[test] for _, test in folds])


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


# %% compare_detectors | right | a frame with a row per model
def compare_detectors(models, X, y, folds):
    import pandas as pd

    return pd.DataFrame(_compare(models, X, y, folds)).T
