"""Fitting and inspecting what a student's code builds."""

import copy
import inspect
from collections.abc import Callable
from typing import Any

import numpy as np
from sklearn.base import BaseEstimator, is_classifier, is_regressor

from autograder.probes.spy import Keeper
from autograder.worker.inside import model_parts, student_objects
from autograder.worker.inside.calling import apply
from autograder.worker.inside.randomness import reseed
from autograder.worker.inside.snapshot import snapshot

__all__ = ["Build", "fit_and_predict", "fit_then", "fitted", "last_fitted", "train_then_predict"]

Build = Callable[[], Any]

_last_fit: list[Any] = []  # The model, what built it, X and y.


def fitted(build: Build, X: Any, y: Any) -> Any:
    _last_fit.clear()
    reseed()
    model = build()
    # A transformer of a student's own may have no use for labels.
    takes_labels = len(inspect.signature(model.fit).parameters) > 1
    model.fit(*((X, y) if takes_labels else (X,)))
    _last_fit.extend([model, build, X, y])
    return model


def last_fitted() -> Any:
    return _last_fit[0]


def fitted_again(build: Build, X: Any, y: Any) -> Any:
    """Like `fitted`, but take the model that was fitted last if its data was the same."""
    if _last_fit and _last_fit[1] is build and snapshot(_last_fit[2:]) == snapshot([X, y]):
        return _last_fit[0]
    return fitted(build, X, y)


def describe(build: Build) -> dict[str, Any] | None:
    model = build()
    if model is None:
        return None
    parts = [part for _, part in model_parts.parts_of(model)]
    return {
        "is_class": isinstance(model, type),
        "type": model.__name__ if isinstance(model, type) else type(model).__name__,
        "can_fit": hasattr(model, "fit"),
        "is_fitted": _is_fitted(model, depth=6),
        "is_classifier": _is(is_classifier, model),
        "is_regressor": _is(is_regressor, model),
        "steps": [
            model_parts.name_of(part) for part in parts if not model_parts.is_container(part)
        ],
        "has_own_code": bool(student_objects.functions_in(model, depth=10)),
        "search": next(filter(None, map(_search_size, parts)), None),
    }


def _is(kind: Callable[[Any], bool], model: Any) -> bool:
    try:
        return bool(kind(model))
    except Exception:  # A class of the student's own need not say what it is.
        return False


def _search_size(search: Any) -> dict[str, Any] | None:
    if not model_parts.is_a(search, "GridSearchCV", "RandomizedSearchCV"):
        return None
    from sklearn.model_selection import ParameterGrid, check_cv

    try:
        is_grid = hasattr(search, "param_grid")
        count = len(ParameterGrid(search.param_grid)) if is_grid else search.n_iter
        folds = check_cv(copy.deepcopy(search.cv)).get_n_splits()
    except (TypeError, ValueError):
        return None  # The fit will say what is wrong with it.
    return {
        "name": type(search).__name__,
        "combinations": count,
        "folds": folds,
        "fits": count * folds,
    }


def _is_fitted(part: Any, depth: int) -> bool:
    if isinstance(part, BaseEstimator):
        if vars(part).get("n_features_in_"):
            return True
        part = list(vars(part).values())
    is_container = depth > 0 and isinstance(part, list | tuple)
    return is_container and any(_is_fitted(item, depth - 1) for item in part)


def fit_then(build: Build, X: Any, y: Any, batches: list[Any], method: str = "predict") -> Any:
    """Return `method`'s output for each batch, or None if the fitted model lacks it."""
    model = fitted(build, X, y)
    if not hasattr(model, method):
        return None
    return [getattr(model, method)(batch) for batch in batches]


def predictions(build: Build, X: Any, y: Any, X_test: Any, as_scores: bool) -> Any:
    """Return the answers, or the scores for label 1, or None if the model cannot give them."""
    model = fitted_again(build, X, y)
    if not as_scores:
        return model.predict(X_test) if hasattr(model, "predict") else None
    if hasattr(model, "predict_proba"):
        return np.asarray(model.predict_proba(X_test)).reshape(len(X_test), -1)[:, -1]
    return model.decision_function(X_test) if hasattr(model, "decision_function") else None


def training_data(train: Callable[..., Any], **arguments: Any) -> dict[str, Any] | None:
    """Call a function that returns a fitted clone of a Keeper, and report what that kept."""
    model = apply(train, **arguments)
    if model is None:
        return None
    if not isinstance(model, Keeper):
        return {"type": type(model).__name__}
    return {"tag": model.tag, "X": getattr(model, "X_", None), "y": getattr(model, "y_", None)}


def train_then_predict(train: Callable[..., Any], X_test: np.ndarray, **arguments: Any) -> Any:
    model = apply(train, **arguments)
    return {"predicted": model.predict(X_test), "rows": getattr(model, "n_samples_fit_", None)}


def fit_and_predict(
    wrapper: Callable[..., Any], estimator: Any, X: Any, y: Any, X_new: Any, earlier: Any = None
) -> dict[str, Any]:
    """Use a student's class that wraps `estimator`, perhaps after a fit on `earlier` data."""
    model = wrapper(estimator)
    if earlier:
        model.fit(*earlier)
    return {"returns_self": model.fit(X, y) is model, "predicted": model.predict(X_new)}
