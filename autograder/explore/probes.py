"""Runs in the worker, where a student's fitted models are kept between questions."""

from collections.abc import Callable
from typing import Any

from sklearn.pipeline import Pipeline

from autograder.probes.models import Build, fitted
from autograder.worker.inside import model_parts

_models: dict[int, Any] = {}


def fit(task: Build, key: int, train: Callable[..., Any] | None, X: Any, y: Any) -> None:
    _models[key] = (train or fitted)(task, X, y)


def on_model(_: Build, key: int, probe: Callable[..., Any], arguments: dict[str, Any]) -> Any:
    return probe(_models[key], **arguments)


def opinions(model: Any, X: Any, with_scores: bool) -> dict[str, Any]:
    # The early steps are often the slow ones, so they run once for labels and scores alike.
    while type(model) is Pipeline:
        *first, model = (step for _, step in model.steps)
        for step in first:
            X = step.transform(X) if hasattr(step, "transform") else X
    found = {"predicted": model.predict(X), "classes": getattr(model, "classes_", None)}
    if with_scores and hasattr(model, "predict_proba"):
        return found | {"scores": model.predict_proba(X), "are_chances": True}
    if with_scores and hasattr(model, "decision_function"):
        return found | {"scores": model.decision_function(X)}
    return found


def outline(model: Any) -> tuple[list[str], dict[str, Any]]:
    """Return the names of a model's steps, and the plain settings of the last."""
    first, last = model_parts.unwrapped(model)
    parts = [part for step in (*first, last) for _, part in model_parts.parts_of(step)]
    settings = getattr(last, "__dict__", {}).items()
    plain = {name: value for name, value in settings if isinstance(value, str | int | float | None)}
    return [model_parts.name_of(part) for part in parts], plain


def importance(model: Any, X: Any, y: Any, amounts: bool) -> Any:
    """Return how far the accuracy, or the R2 of `amounts`, falls when each column is shuffled."""
    from sklearn.inspection import permutation_importance
    from sklearn.metrics import r2_score

    def accuracy(model: Any, X: Any, y: Any) -> float:
        return float((y == model.predict(X)).mean())

    def r2(model: Any, X: Any, y: Any) -> float:
        return float(r2_score(y, model.predict(X)))

    scoring = r2 if amounts else accuracy
    found = permutation_importance(model, X, y, scoring=scoring, n_repeats=1, random_state=0)
    return found.importances_mean
