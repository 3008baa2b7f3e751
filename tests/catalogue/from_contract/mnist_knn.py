"""Model-written and model-labelled answers, made from the stubs and a list of mistakes."""

import itertools

import numpy as np
import pandas as pd
from sklearn.decomposition import PCA
from sklearn.model_selection import GridSearchCV, ParameterGrid, cross_val_predict, cross_val_score
from sklearn.neighbors import KNeighborsClassifier, NearestCentroid
from sklearn.pipeline import Pipeline, make_pipeline
from sklearn.preprocessing import Normalizer, StandardScaler

# %% tune_knn | right | plain loops, exact fractions, last of the ties, OrderedDict out
from collections import OrderedDict
from fractions import Fraction


def tune_knn(X, y, grid, folds):
    best, best_total = None, -1
    for values in itertools.product(*grid.values()):
        params = OrderedDict(zip(grid, values))
        total = sum(
            Fraction(
                int((KNeighborsClassifier(**params).fit(X[a], y[a]).predict(X[b]) == y[b]).sum()),
                len(b),
            )
            for a, b in folds
        )
        if total >= best_total:
            best, best_total = params, total
    return best


# %% tune_knn | right | search over a pipeline without refit, read through pandas, prefixes stripped
def tune_knn(X, y, grid, folds):
    search = GridSearchCV(
        Pipeline([("knn", KNeighborsClassifier())]),
        {f"knn__{k}": v for k, v in grid.items()},
        cv=folds,
        refit=False,
        verbose=1,
    ).fit(X, y)
    winner = pd.DataFrame(search.cv_results_).sort_values("mean_test_score").iloc[-1]["params"]
    return {k.removeprefix("knn__"): v for k, v in winner.items()}


# %% tune_knn | scored-on-training-rows | chosen on training accuracy
def tune_knn(X, y, grid, folds):
    results = (
        GridSearchCV(KNeighborsClassifier(), grid, cv=folds, return_train_score=True)
        .fit(X, y)
        .cv_results_
    )
    return results["params"][results["mean_train_score"].argmax()]


# %% tune_knn | unnamed | pools the hits over folds instead of a plain mean
def tune_knn(X, y, grid, folds):
    def hits(params):
        return sum(
            (KNeighborsClassifier(**params).fit(X[a], y[a]).predict(X[b]) == y[b]).sum()
            for a, b in folds
        )

    return max(ParameterGrid(grid), key=hits)


# %% tune_knn | unnamed | tunes one parameter at a time
def tune_knn(X, y, grid, folds):
    best = {name: values[0] for name, values in grid.items()}
    for name, values in grid.items():
        best[name] = max(
            values,
            key=lambda v: cross_val_score(
                KNeighborsClassifier(**{**best, name: v}), X, y, cv=folds
            ).mean(),
        )
    return best


# %% build_classifier | right | PCA and KNN in a nested pipeline
def build_classifier():
    return Pipeline(
        [
            ("reduce", PCA(50, random_state=0)),
            ("rest", make_pipeline(KNeighborsClassifier(4, weights="distance"))),
        ]
    )


# %% build_classifier | right | search at the end of a pipeline, over a callable weighting
def inverse_square(distances):
    return 1 / (distances**2 + 1e-12)


def build_classifier():
    return make_pipeline(
        Normalizer(),
        GridSearchCV(KNeighborsClassifier(weights=inverse_square), {"n_neighbors": [3, 4]}, cv=2),
    )


# %% build_classifier | standardised-pixels | standardised pixels
def build_classifier():
    return make_pipeline(StandardScaler(), KNeighborsClassifier(n_neighbors=4, weights="distance"))


# %% build_classifier | unnamed | keeps the two-component PCA from a plot
def build_classifier():
    return make_pipeline(
        PCA(2, random_state=0), KNeighborsClassifier(n_neighbors=4, weights="distance")
    )


# %% build_classifier | right | a module-level model
BEST_KNN = KNeighborsClassifier(n_neighbors=4, weights="distance")


def build_classifier():
    return BEST_KNN
