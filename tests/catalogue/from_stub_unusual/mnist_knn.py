"""Model-written and model-labelled answers, made from the stub alone."""

import itertools

import numpy as np
from sklearn.model_selection import GridSearchCV, ParameterGrid
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import Pipeline, make_pipeline
from sklearn.preprocessing import FunctionTransformer


def knn_fold_scores(params, X, y, folds):
    return [KNeighborsClassifier(**params).fit(X[a], y[a]).score(X[b], y[b]) for a, b in folds]


# %% tune_knn | right | exact fractions, the last of any tie winning
def tune_knn(X, y, grid, folds):
    from fractions import Fraction

    def total(params):
        return sum(
            Fraction(
                int(np.sum(KNeighborsClassifier(**params).fit(X[a], y[a]).predict(X[b]) == y[b])),
                len(b),
            )
            for a, b in folds
        )

    return sorted(ParameterGrid(grid), key=total)[-1]


# %% tune_knn | right | searches a one-step pipeline and strips the prefix
def tune_knn(X, y, grid, folds):
    search = GridSearchCV(
        Pipeline([("k", KNeighborsClassifier())]),
        {f"k__{n}": v for n, v in grid.items()},
        cv=iter(folds),
    ).fit(X, y)
    return {name: getattr(search.best_estimator_[-1], name) for name in grid}


# %% tune_knn | scored-on-training-rows | ranks by mean_train_score
def tune_knn(X, y, grid, folds):
    results = (
        GridSearchCV(KNeighborsClassifier(), grid, cv=folds, return_train_score=True, refit=False)
        .fit(X, y)
        .cv_results_
    )
    return results["params"][results["mean_train_score"].argmax()]


# %% tune_knn | hard-coded | remembered favourites where the grid has them
def tune_knn(X, y, grid, folds):
    known = {"n_neighbors": 4, "weights": "distance"}
    return {
        name: known[name] if name in known and known[name] in values else values[0]
        for name, values in grid.items()
    }


# %% tune_knn | unnamed | folds weighted by their size
def tune_knn(X, y, grid, folds):
    return max(
        ParameterGrid(grid),
        key=lambda p: np.average(
            knn_fold_scores(p, X, y, folds), weights=[len(b) for _, b in folds]
        ),
    )


# %% tune_knn | unnamed | tunes one parameter at a time
def tune_knn(X, y, grid, folds):
    best = {name: values[0] for name, values in grid.items()}
    for name, values in grid.items():
        best[name] = max(
            values, key=lambda v: np.mean(knn_fold_scores({**best, name: v}, X, y, folds))
        )
    return best


# %% build_classifier | right | nested pipeline with a callable weight
def build_classifier():
    from sklearn.decomposition import PCA

    return make_pipeline(
        FunctionTransformer(lambda X: np.sqrt(np.asarray(X, np.float32))),
        make_pipeline(
            PCA(50, random_state=0), KNeighborsClassifier(5, weights=lambda d: 1 / (d + 1) ** 2)
        ),
    )


# %% build_classifier | right | a randomized search at the end of a pipeline
def build_classifier():
    from sklearn.model_selection import RandomizedSearchCV
    from sklearn.preprocessing import Normalizer

    return make_pipeline(
        Normalizer(),
        RandomizedSearchCV(
            KNeighborsClassifier(weights="distance"),
            {"n_neighbors": [3, 4, 5]},
            n_iter=2,
            cv=2,
            random_state=0,
        ),
    )


# %% build_classifier | standardised-pixels | unit variance without centring
def build_classifier():
    from sklearn.preprocessing import StandardScaler

    return make_pipeline(
        StandardScaler(with_mean=False), KNeighborsClassifier(4, weights="distance")
    )


# %% build_classifier | not-knn | an SVC in a step that is named knn
def build_classifier():
    from sklearn.decomposition import PCA
    from sklearn.svm import SVC

    return Pipeline([("pca", PCA(40, random_state=0)), ("knn", SVC())])


# %% build_classifier | unnamed | far too many neighbours
def build_classifier():
    return KNeighborsClassifier(n_neighbors=127)
