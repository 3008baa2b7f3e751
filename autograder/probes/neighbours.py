"""Searching for neighbours once, for all the models that differ only in k and weights.

This runs only in a worker that holds no student's code. See grading/shared_fits.py.
"""

import hashlib
from typing import Any

import numpy as np
from sklearn.neighbors import KNeighborsClassifier

from autograder.probes.models import Build

NOT_OF_THE_SEARCH = ("n_neighbors", "weights", "n_jobs")
KEPT = 32  # Neighbours of each row. A model with this k, or a larger one, searches for itself.
# Distances or votes that are this close, as a share of their size, may differ only by rounding.
ROUNDING = 1e-10

# By a hash of the search: each row's distances to its neighbours, and their places in the data.
Searches = dict[str, tuple[np.ndarray, np.ndarray]]

_searches: Searches = {}


def use_searches(build: Build, known: Searches) -> None:
    """From now on in this process, predict from these searches, and add new ones. A probe."""
    _searches.update(known)
    own_fit, own_predict = KNeighborsClassifier.fit, KNeighborsClassifier.predict

    def fit(model: Any, X: Any, y: Any) -> Any:
        own_fit(model, X, y)
        # With fewer rows, k decides which algorithm scikit-learn uses.
        is_plain = _is_numbers(X) and len(X) > 2 * KEPT + 1 and not model.outputs_2d_
        model._training = (_hash(X), np.ravel(y).copy()) if is_plain else None
        return model

    def predict(model: Any, X: Any) -> Any:
        predicted = _from_search(model, X)
        # Which of two equally near rows scikit-learn takes depends on the size of the batch. So
        # if one row is in doubt, the model gets the whole batch.
        return own_predict(model, X) if predicted is None else predicted

    KNeighborsClassifier.fit, KNeighborsClassifier.predict = fit, predict


def searches(build: Build) -> Searches:
    """Return the searches that are known by now. A probe."""
    return _searches


def _from_search(model: Any, X: Any) -> np.ndarray | None:
    training = getattr(model, "_training", None)
    if not training or not _is_numbers(X):
        return None
    if model.n_neighbors >= KEPT or model.weights not in ("uniform", "distance"):
        return None
    rows, y = training
    settings = [pair for pair in model.get_params().items() if pair[0] not in NOT_OF_THE_SEARCH]
    if (key := f"{rows} {_hash(X)} {settings}") not in _searches:
        _searches[key] = model.kneighbors(X, KEPT)
    distances, places = _searches[key]
    labels = np.searchsorted(model.classes_, y)[places]
    winners, is_sure = vote(distances, labels, model.n_neighbors, model.weights == "distance")
    return model.classes_[winners] if is_sure.all() else None


def vote(
    distances: np.ndarray, labels: np.ndarray, k: int, by_distance: bool
) -> tuple[np.ndarray, np.ndarray]:
    """Return each row's winning label, and whether it wins however ties and rounding fall.

    A row has more than k neighbours, nearest first. Labels are numbered from 0.
    """
    rounding = max(ROUNDING, KEPT * float(np.finfo(distances.dtype).eps))
    weights = np.ones((len(labels), k))
    if by_distance:
        with np.errstate(divide="ignore"):
            weights = 1 / distances[:, :k].astype(float)
        # As in scikit-learn, neighbours at distance 0 have the only votes.
        is_at_zero = np.isinf(weights)
        weights = np.where(is_at_zero.any(axis=1, keepdims=True), is_at_zero, weights)
    votes = np.zeros((len(labels), labels.max() + 2))
    np.add.at(votes, (np.arange(len(labels))[:, None], labels[:, :k]), weights)
    second, first = np.sort(votes, axis=1)[:, -2:].T

    # Any of the neighbours that are as far as the k-th could have been the ones to vote.
    is_level = np.isclose(distances, distances[:, [k - 1]], rtol=ROUNDING, atol=0)
    may_differ = (is_level & (labels != labels[:, [k - 1]])).any(axis=1) | is_level[:, -1]
    in_doubt = (weights * is_level[:, :k]).sum(axis=1) * (is_level[:, k] & may_differ)
    is_sure = first - second > 2 * in_doubt + rounding * first
    # Equal weights are counted exactly, and a draw goes to the lowest label.
    return votes.argmax(axis=1), is_sure if by_distance else is_sure | (in_doubt == 0)


def _is_numbers(rows: Any) -> bool:
    return (
        type(rows) is np.ndarray and rows.ndim == 2 and rows.size > 0 and rows.dtype.kind in "iuf"
    )


def _hash(rows: np.ndarray) -> str:
    content = np.ascontiguousarray(rows).data
    return f"{rows.dtype} {rows.shape} {hashlib.sha256(content).hexdigest()}"
