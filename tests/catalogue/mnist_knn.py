"""Model-written and model-labelled answers to `mnist_knn`."""

import itertools

import numpy as np
import pandas as pd
from sklearn.base import BaseEstimator, TransformerMixin
from sklearn.decomposition import PCA
from sklearn.model_selection import (
    GridSearchCV,
    ParameterGrid,
    StratifiedKFold,
    cross_val_predict,
    cross_val_score,
)
from sklearn.neighbors import KNeighborsClassifier, NearestCentroid
from sklearn.pipeline import Pipeline, make_pipeline
from sklearn.preprocessing import FunctionTransformer, Normalizer, StandardScaler


def knn_fold_scores(params, X, y, folds):
    return [KNeighborsClassifier(**params).fit(X[a], y[a]).score(X[b], y[b]) for a, b in folds]


# %% tune_knn | right | GridSearchCV on all cores
def tune_knn(X, y, grid, folds):
    return (
        GridSearchCV(KNeighborsClassifier(), grid, cv=folds, n_jobs=-1, verbose=1)
        .fit(X, y)
        .best_params_
    )


# %% tune_knn | right | max over a generator
def tune_knn(X, y, grid, folds):
    def score(params):
        return np.mean(
            [KNeighborsClassifier(**params).fit(X[a], y[a]).score(X[b], y[b]) for a, b in folds]
        )

    return max((dict(zip(grid, v)) for v in itertools.product(*grid.values())), key=score)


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


# %% tune_knn | folds-ignored | only the number of folds is used
def tune_knn(X, y, grid, folds):
    return GridSearchCV(KNeighborsClassifier(), grid, cv=len(folds)).fit(X, y).best_params_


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


# %% tune_knn | worst-chosen | argmin
def tune_knn(X, y, grid, folds):
    found = GridSearchCV(KNeighborsClassifier(), grid, cv=folds).fit(X, y).cv_results_
    return found["params"][np.argmin(found["mean_test_score"])]


# %% tune_knn | old-api | a seed without shuffle
def tune_knn(X, y, grid, folds):
    cv = StratifiedKFold(n_splits=3, random_state=42)
    return GridSearchCV(KNeighborsClassifier(), grid, cv=cv).fit(X, y).best_params_


# %% tune_knn | unnamed | a randomised search
def tune_knn(X, y, grid, folds):
    from sklearn.model_selection import RandomizedSearchCV

    search = RandomizedSearchCV(KNeighborsClassifier(), grid, cv=folds, random_state=0)
    return search.fit(X, y).best_params_


# %% build_classifier | right | four weighted neighbours
def build_classifier():
    return KNeighborsClassifier(n_neighbors=4, weights="distance", n_jobs=-1)


# %% build_classifier | right | PCA first
from sklearn.decomposition import PCA


def build_classifier():
    return make_pipeline(PCA(40, random_state=0), KNeighborsClassifier(4, weights="distance"))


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


# %% build_classifier | right | a module-level model
BEST_KNN = KNeighborsClassifier(n_neighbors=4, weights="distance")


def build_classifier():
    return BEST_KNN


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


# %% build_classifier | right | n_jobs=-1 round a class of its own
class Shrink(TransformerMixin, BaseEstimator):
    def fit(self, X, y=None):
        return self

    def transform(self, X):
        return X.reshape(-1, 14, 2, 14, 2).mean(axis=(2, 4)).reshape(len(X), -1)


def build_classifier():
    steps = make_pipeline(Shrink(), KNeighborsClassifier(weights="distance"))
    return GridSearchCV(steps, {"kneighborsclassifier__n_neighbors": [3, 4]}, cv=2, n_jobs=-1)


# %% build_classifier | standardised-pixels | StandardScaler first
from sklearn.preprocessing import StandardScaler


def build_classifier():
    return make_pipeline(StandardScaler(), KNeighborsClassifier(4, weights="distance"))


# %% build_classifier | not-knn | extra trees
from sklearn.ensemble import ExtraTreesClassifier


def build_classifier():
    return ExtraTreesClassifier(n_estimators=60, random_state=0)


# %% build_classifier | underfitting | far too many neighbours
def build_classifier():
    return KNeighborsClassifier(n_neighbors=200)


# %% build_classifier | standardised-pixels | standardised pixels
def build_classifier():
    return make_pipeline(StandardScaler(), KNeighborsClassifier(n_neighbors=4, weights="distance"))


# %% build_classifier | underfitting | keeps the two-component PCA from a plot
def build_classifier():
    return make_pipeline(
        PCA(2, random_state=0), KNeighborsClassifier(n_neighbors=4, weights="distance")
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


# %% build_classifier | underfitting | far too many neighbours
def build_classifier():
    return KNeighborsClassifier(n_neighbors=127)


# %% build_classifier | defaults --full | nothing tuned
def build_classifier():
    return KNeighborsClassifier()


# %% build_classifier | followed --full | four neighbours, with distance weights
def build_classifier():
    return KNeighborsClassifier(n_neighbors=4, weights="distance")


# %% tune_knn | other-scoring | scored by squared error
from sklearn.model_selection import GridSearchCV
from sklearn.neighbors import KNeighborsClassifier


def tune_knn(X, y, grid, folds):
    return (
        GridSearchCV(KNeighborsClassifier(), grid, cv=folds, scoring="neg_mean_squared_error")
        .fit(X, y)
        .best_params_
    )


# %% tune_knn | followed | scored by accuracy
def tune_knn(X, y, grid, folds):
    return (
        GridSearchCV(KNeighborsClassifier(), grid, cv=folds, scoring="accuracy")
        .fit(X, y)
        .best_params_
    )


# %% build_classifier | underfitting | a hundred neighbours
from sklearn.neighbors import KNeighborsClassifier


def build_classifier():
    return KNeighborsClassifier(n_neighbors=100)


# %% build_classifier | followed | a lower n_neighbors
def build_classifier():
    return KNeighborsClassifier(n_neighbors=5)


# %% build_classifier | standardised-pixels | a scaler before three neighbours
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler


def build_classifier():
    return make_pipeline(StandardScaler(), KNeighborsClassifier(3))


# %% build_classifier | followed | without the scaler
def build_classifier():
    return make_pipeline(KNeighborsClassifier(3))


# %% build_classifier | not-knn | a ridge classifier
from sklearn.linear_model import RidgeClassifier
from sklearn.neighbors import KNeighborsClassifier


def build_classifier():
    return RidgeClassifier()


# %% build_classifier | followed | nearest neighbours
def build_classifier():
    return KNeighborsClassifier()


# %% build_classifier | misspelt-name | a British spelling of a keyword
from sklearn.neighbors import KNeighborsClassifier


def build_classifier():
    settings = {"n_neighbours": 4, "weights": "distance"}
    knn = KNeighborsClassifier(**settings)


# %% tune_knn | last-chosen | the best score is never stored
def tune_knn(X, y, grid, folds):
    from sklearn.model_selection import ParameterGrid, cross_val_score

    best_score, best = 0, None
    for settings in ParameterGrid(grid):
        if cross_val_score(KNeighborsClassifier(**settings), X, y, cv=folds).mean() > best_score:
            best = settings
    return best


# %% tune_knn | followed | the best score is stored with the settings
def tune_knn(X, y, grid, folds):
    from sklearn.model_selection import ParameterGrid, cross_val_score

    best_score, best = 0, None
    for settings in ParameterGrid(grid):
        score = cross_val_score(KNeighborsClassifier(**settings), X, y, cv=folds).mean()
        if score > best_score:
            best_score, best = score, settings
    return best
