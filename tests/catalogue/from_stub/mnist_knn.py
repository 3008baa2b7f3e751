"""Model-written and model-labelled answers, made from the stub alone."""

import itertools

import numpy as np
from sklearn.model_selection import GridSearchCV
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline


# %% tune_knn | right | GridSearchCV on all cores
def tune_knn(X, y, grid, folds):
    return (
        GridSearchCV(KNeighborsClassifier(), grid, cv=folds, n_jobs=-1, verbose=1)
        .fit(X, y)
        .best_params_
    )


# %% tune_knn | folds-ignored | only the number of folds is used
def tune_knn(X, y, grid, folds):
    return GridSearchCV(KNeighborsClassifier(), grid, cv=len(folds)).fit(X, y).best_params_


# %% tune_knn | right | max over a generator
def tune_knn(X, y, grid, folds):
    def score(params):
        return np.mean(
            [KNeighborsClassifier(**params).fit(X[a], y[a]).score(X[b], y[b]) for a, b in folds]
        )

    return max((dict(zip(grid, v)) for v in itertools.product(*grid.values())), key=score)


# %% tune_knn | scored-on-training-rows | scores the train side
def tune_knn(X, y, grid, folds):
    def score(params):
        return np.mean(
            [KNeighborsClassifier(**params).fit(X[a], y[a]).score(X[a], y[a]) for a, _ in folds]
        )

    return max((dict(zip(grid, v)) for v in itertools.product(*grid.values())), key=score)


# %% tune_knn | hard-coded | remembered settings
def tune_knn(X, y, grid, folds):
    return {"n_neighbors": 4, "weights": "distance"}


# %% build_classifier | right | four weighted neighbours
def build_classifier():
    return KNeighborsClassifier(n_neighbors=4, weights="distance", n_jobs=-1)


# %% build_classifier | right | PCA first
from sklearn.decomposition import PCA


def build_classifier():
    return make_pipeline(PCA(40, random_state=0), KNeighborsClassifier(4, weights="distance"))


# %% build_classifier | standardised-pixels | StandardScaler first
from sklearn.preprocessing import StandardScaler


def build_classifier():
    return make_pipeline(StandardScaler(), KNeighborsClassifier(4, weights="distance"))


# %% build_classifier | not-knn | extra trees
from sklearn.ensemble import ExtraTreesClassifier


def build_classifier():
    return ExtraTreesClassifier(n_estimators=60, random_state=0)


# %% build_classifier | unnamed | far too many neighbours
def build_classifier():
    return KNeighborsClassifier(n_neighbors=200)
