"""Evidence about a model that missed its target. All of it comes from the training rows."""

import contextlib
from collections.abc import Sequence
from typing import Any

import numpy as np
from sklearn.base import ClassifierMixin
from sklearn.ensemble import RandomForestClassifier, RandomForestRegressor
from sklearn.metrics import get_scorer
from sklearn.model_selection import KFold, cross_val_score
from sklearn.preprocessing import scale

from autograder.checks.targets import is_regression
from autograder.diagnosis.models import changes
from autograder.probes.models import Build, fitted_again
from autograder.worker.inside import model_parts
from autograder.worker.inside.student_objects import functions_in

SAMPLE_ROWS = 1000
MAX_CATEGORIES = 12
# A column matters if it takes this share off the squared error of a small forest.
MATTERS = 0.03
# A column dominates if its spread is this many times that of the typical column.
DOMINATES = 8
SCALING_GAIN = 0.02
FEELS_SCALE = (
    *("KNeighborsClassifier", "RadiusNeighborsClassifier", "NearestCentroid"),
    *("SVC", "NuSVC", "BaseSGDClassifier", "MLPClassifier"),
    *("KNeighborsRegressor", "SVR", "NuSVR", "BaseSGDRegressor", "MLPRegressor"),
)


def examine(
    build: Build, X: Any, y: Any, scoring: str | None, others: Sequence[Any], with_folds: bool
) -> dict:
    model = fitted_again(build, X, y)
    steps, last = model_parts.unwrapped(model)
    sample = some_rows(len(y), SAMPLE_ROWS)
    X, y = rows_of(X, sample), np.asarray(y)[sample]
    is_narrow = np.ndim(y) == 1 and 1 < len(model_parts.columns_of(X)) <= changes.WIDE
    # A library's model, on its own, gets every column and learns nothing from a batch.
    is_bare = len(list(model_parts.parts_of(model))) == 1 and not functions_in(model, depth=10)
    may_drop = is_narrow and hasattr(X, "columns") and not is_bare
    unused = unused_columns(model, X, y, is_regression(scoring)) if may_drop else {}
    offered: list[changes.ModelChange] = []
    with contextlib.suppress(Exception):  # A class of the student's own may refuse to be cloned.
        offered = changes.changes_to(changes.as_pipeline(model), X, list(unused), others)
    return {
        "last": model_parts.name_of(last),
        "is_own": model_parts.is_own(last),
        "is_classifier": isinstance(last, ClassifierMixin),
        "in_folds": _in_folds(model, X, y, scoring) if with_folds else None,
        "unused": unused,
        "changed_by_batch": 0.0 if is_bare else _changed_by_batch(model, X, len(y)),
        "dominant": _dominant_column(last, _features(steps, X), X, y)
        if is_narrow and model_parts.is_a(last, *FEELS_SCALE)
        else None,
        "on_training_rows": _training_score(model, last, X, y, scoring) if scoring else None,
        "changes": [(change.aims, change.kind, change.words) for change in offered],
    }


def _in_folds(model: Any, X: Any, y: np.ndarray, scoring: str | None) -> float | None:
    folds = KFold(4, shuffle=True, random_state=0)
    with contextlib.suppress(Exception):
        scores = cross_val_score(changes.as_pipeline(model), X, y, scoring=scoring, cv=folds)
        return float(scores.mean()) if np.isfinite(scores).all() else None
    return None


def _changed_by_batch(model: Any, X: Any, n_rows: int) -> float:
    """Return the share of some rows whose prediction changes when they come without the rest."""
    few = np.arange(0, n_rows, 5)
    with contextlib.suppress(Exception):
        alone, again = (np.asarray(model.predict(rows_of(X, few))) for _ in range(2))
        if np.array_equal(alone, again):  # A model that answers at random shows nothing here.
            together = np.asarray(model.predict(X))[few]
            is_same = np.isclose(alone, together) if alone.dtype.kind == "f" else alone == together
            return float(np.mean(~is_same))
    return 0.0


def unused_columns(model: Any, X: Any, y: np.ndarray, amounts: bool = False) -> dict[str, float]:
    """Return the columns that matter but never reach the model, with how much each would add."""
    steps, _ = model_parts.unwrapped(model)

    def seen_from(table: Any) -> np.ndarray:
        return _features(steps, table) if steps else np.asarray(model.predict(table))[:, None]

    seen = seen_from(X)
    if not steps and (seen == seen[0]).all():
        return {}
    reversed_one = {name: X.assign(**{name: X[name].iloc[::-1].set_axis(X.index)}) for name in X}
    usable = {name: codes for name in X if (codes := _as_numbers(X[name])) is not None}
    unused = [n for n in usable if np.array_equal(seen_from(reversed_one[n]), seen, equal_nan=True)]
    if not steps:
        seen = np.column_stack([seen, *(usable[name] for name in usable if name not in unused)])
    if not unused or seen.shape[1] > 5 * changes.WIDE:
        return {}
    error = _forest_error(seen, y, amounts)
    gains = {
        n: 1 - _forest_error(np.column_stack([seen, usable[n]]), y, amounts) / error
        for n in unused[:10]
    }
    best = sorted(gains, key=gains.__getitem__, reverse=True)[:2]
    if gains[best[0]] < MATTERS:
        return {}
    return {name: gains[name] for name in best if gains[name] >= MATTERS / 2}


def _features(steps: list[Any], X: Any) -> np.ndarray:
    for step in steps:
        X = step.transform(X)
    return np.asarray(X.toarray() if hasattr(X, "toarray") else X, dtype=float)


def _as_numbers(column: Any) -> np.ndarray | None:
    """Return None for a serial number or free text, which no beginner should be told to add."""
    if column.dtype.kind in "biuf":
        is_serial = column.dtype.kind in "iu" and column.is_unique
        return None if is_serial else column.to_numpy(float)
    return column.factorize()[0] if column.nunique() <= MAX_CATEGORIES else None


def _forest_error(X: np.ndarray, y: np.ndarray, amounts: bool) -> float:
    forest = (RandomForestRegressor if amounts else RandomForestClassifier)(
        60, min_samples_leaf=5, max_features=0.5, oob_score=True, random_state=0
    )
    forest.fit(np.where(np.isfinite(X), X, -1), y)
    if amounts:
        return float(np.mean((forest.oob_prediction_ - y) ** 2))
    return float(np.mean((forest.oob_decision_function_ - (y[:, None] == forest.classes_)) ** 2))


def _dominant_column(
    last: Any, features: np.ndarray, X: Any, y: np.ndarray
) -> dict[str, Any] | None:
    spreads = np.nanstd(features, axis=0)
    widest = int(spreads.argmax())
    others = np.delete(spreads, widest)
    # Below the median, since a second column may be wide as well.
    typical = np.quantile(others[others > 0], 0.4, method="lower") if others.any() else np.inf
    if spreads[widest] < max(DOMINATES * typical, 3) or not _scaling_helps(last, features, y):
        return None
    column = features[:, widest]
    name = model_parts.origin_of(column, X) or f"Column {widest}"
    return {"name": name, "spread": spreads[widest], "typical": typical}


def _scaling_helps(last: Any, features: np.ndarray, y: np.ndarray) -> bool:
    """A wide column is not the cause if the model does as badly on scaled ones."""
    folds = KFold(3, shuffle=True, random_state=0)
    raw, scaled = (
        cross_val_score(last, columns, y, cv=folds).mean()
        for columns in (features, scale(features))
    )
    return bool(scaled >= raw + SCALING_GAIN)


def _training_score(model: Any, last: Any, X: Any, y: np.ndarray, scoring: str) -> float:
    # With distance weights a training row outvotes all its neighbours, which shows nothing.
    weights = getattr(last, "weights", None) if hasattr(last, "kneighbors") else None
    if weights:
        last.weights = "uniform"
    try:
        return score_of(model, X, y, scoring)
    finally:
        if weights:
            last.weights = weights


def score_of(model: Any, X: Any, y: np.ndarray, scoring: str) -> float:
    return float(get_scorer(scoring)(model, X, y))


def some_rows(rows: int, most: int) -> np.ndarray:
    """Draw at random, since every n-th row of a file may come from one source."""
    return np.sort(np.random.RandomState(0).permutation(rows)[:most])


def rows_of(X: Any, rows: np.ndarray) -> Any:
    if hasattr(X, "iloc"):
        return X.iloc[rows]
    return [X[row] for row in rows] if isinstance(X, list | tuple) else X[rows]
