"""Trying one-step changes on clones of a model, by cross-validation on its training rows."""

import contextlib
from collections.abc import Sequence
from typing import Any

import numpy as np
from sklearn.base import clone
from sklearn.model_selection import RepeatedKFold, RepeatedStratifiedKFold

from autograder.checks.targets import is_regression
from autograder.diagnosis.models import changes
from autograder.diagnosis.models.facts import rows_of, score_of, some_rows
from autograder.probes.models import Build, fitted
from autograder.worker.inside.randomness import reseed

# The budget is counted in fits and rows, not in seconds, so the outcome is the same anywhere.
MAX_CHANGES = 8
MAX_ROWS = 2000
SMALL_TABLE = 50_000  # Cells.


def try_changes(
    build: Build,
    X: Any,
    y: Any,
    scoring: str,
    wanted: Sequence[str],
    unused: Sequence[str],
    others: Sequence[Any],
) -> dict[str, Any]:
    """Return the model's score, and its score after each change whose kind is `wanted`."""
    sample = some_rows(len(y), MAX_ROWS)
    X, y = rows_of(X, sample), np.asarray(y)[sample]
    model = changes.as_pipeline(fitted(build, X, y))
    offered = changes.changes_to(model, X, unused, others)
    by_kind = [[change for change in offered if change.kind == kind] for kind in wanted]
    # Each kind of change gets one try before any gets a second.
    chosen = [group[turn] for turn in range(2) for group in by_kind if turn < len(group)]
    scores: dict[changes.ModelChange, list[float]] = {change: [] for change in chosen[:MAX_CHANGES]}
    before = []
    for train, test in _folds(X, y, scoring):
        raw = rows_of(X, train), rows_of(X, test)
        reseed()
        first = clone(model)[:-1]
        # Most changes leave the features as they are, and making those is often the slow part.
        made = (first.fit_transform(raw[0], y[train]), _apply(first, raw[1])) if len(first) else raw
        before.append(_score(clone(model[-1]), made, y[train], y[test], scoring))
        for change, found in scores.items():
            with contextlib.suppress(Exception):  # A change that breaks the model is no remedy.
                changed = change.made(clone(model))
                trial = (changed[-1], made) if change.keeps_features else (changed, raw)
                found.append(_score(*trial, y[train], y[test], scoring))
    after = [
        (change.words, change.exactly, np.mean(found), changes.OTHER_MODEL in change.aims)
        for change, found in scores.items()
        if len(found) == len(before)
    ]
    return {"before": np.mean(before), "after": after}


def _folds(X: Any, y: np.ndarray, scoring: str) -> Any:
    cells = np.prod(X.shape) if hasattr(X, "shape") else None
    # Texts are slow to read and wide tables slow to fit. A small table is quick, but noisy.
    folds, repeats = (3, 1) if cells is None else (4, 2) if cells <= SMALL_TABLE else (2, 1)
    kind = RepeatedStratifiedKFold if y.ndim == 1 and not is_regression(scoring) else RepeatedKFold
    return kind(n_splits=folds, n_repeats=repeats, random_state=0).split(y, y)


def _apply(steps: Any, X: Any) -> Any:
    for step in steps:
        X = step.transform(X)
    return X


def _score(model: Any, tables: Any, y_train: Any, y_test: Any, scoring: str) -> float:
    reseed()
    model.fit(tables[0], y_train)
    return score_of(model, tables[1], y_test, scoring)
