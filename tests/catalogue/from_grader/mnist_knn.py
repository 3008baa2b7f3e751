"""Model-written and model-labelled answers, made with the grader in view."""

import numpy as np
from sklearn.base import BaseEstimator, TransformerMixin
from sklearn.model_selection import GridSearchCV, StratifiedKFold
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline


# %% tune_knn | worst-chosen | argmin
def tune_knn(X, y, grid, folds):
    found = GridSearchCV(KNeighborsClassifier(), grid, cv=folds).fit(X, y).cv_results_
    return found["params"][np.argmin(found["mean_test_score"])]


# %% tune_knn | old-api | a seed without shuffle
def tune_knn(X, y, grid, folds):
    cv = StratifiedKFold(n_splits=3, random_state=42)
    return GridSearchCV(KNeighborsClassifier(), grid, cv=cv).fit(X, y).best_params_


# %% build_classifier | defaults --full | nothing tuned
def build_classifier():
    return KNeighborsClassifier()


# %% build_classifier | right | n_jobs=-1 round a class of its own
class Shrink(TransformerMixin, BaseEstimator):
    def fit(self, X, y=None):
        return self

    def transform(self, X):
        return X.reshape(-1, 14, 2, 14, 2).mean(axis=(2, 4)).reshape(len(X), -1)


def build_classifier():
    steps = make_pipeline(Shrink(), KNeighborsClassifier(weights="distance"))
    return GridSearchCV(steps, {"kneighborsclassifier__n_neighbors": [3, 4]}, cv=2, n_jobs=-1)


# %% tune_knn | unnamed | a randomised search
def tune_knn(X, y, grid, folds):
    from sklearn.model_selection import RandomizedSearchCV

    search = RandomizedSearchCV(KNeighborsClassifier(), grid, cv=folds, random_state=0)
    return search.fit(X, y).best_params_
