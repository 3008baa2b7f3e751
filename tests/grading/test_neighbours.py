"""Models that differ only in k and weights share a search, and predict as they would alone."""

import itertools

import numpy as np
import pytest
from sklearn.model_selection import GridSearchCV
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import Normalizer

from autograder.grading.shared_fits import neighbour_family
from autograder.probes import neighbours
from autograder.probes.recipes import recipe_of

VOTES = list(itertools.product([1, 2, 3, 4, 9, 31], ["uniform", "distance"]))


def tied(values, columns, dtype=float, rows=300):
    """Points on a small grid, with labels by chance: equal distances and drawn votes abound."""
    rng = np.random.default_rng(0)
    X = rng.integers(values, size=(rows + 60, columns)).astype(dtype)
    return X[:rows], rng.integers(3, size=rows), X[rows:]


@pytest.fixture
def share(monkeypatch):
    """Return a way to start sharing, which gives the list of the searches from then on."""
    made, search = [], KNeighborsClassifier.kneighbors

    def counted(model, *arguments, **options):
        made.append(model.n_neighbors)
        return search(model, *arguments, **options)

    def share():
        for method in ("fit", "predict"):
            monkeypatch.setattr(KNeighborsClassifier, method, getattr(KNeighborsClassifier, method))
        monkeypatch.setattr(KNeighborsClassifier, "kneighbors", counted)
        monkeypatch.setattr(neighbours, "_searches", {})
        neighbours.use_searches(None, {})
        return made

    return share


@pytest.mark.parametrize("settings", [{}, {"algorithm": "brute"}, {"algorithm": "brute", "p": 1}])
@pytest.mark.parametrize("data", [(2, 2), (4, 4), (3, 20, np.float32), (12, 3)])
def test_a_vote_that_is_sure_is_the_models_own(data, settings):
    X, y, new = tied(*data)
    distances, places = KNeighborsClassifier(**settings).fit(X, y).kneighbors(new, neighbours.KEPT)
    sure = []
    for k, weights in VOTES:
        own = KNeighborsClassifier(k, weights=weights, **settings).fit(X, y).predict(new)
        winners, is_sure = neighbours.vote(distances, y[places], k, weights == "distance")
        assert np.array_equal(winners[is_sure], own[is_sure]), (k, weights)
        sure += list(is_sure)
    assert not all(sure) and (any(sure) or data == (2, 2))


@pytest.mark.parametrize("data", [(2, 2), (3, 20, np.float32), (10**6, 20), (9, 3, float, 40)])
def test_predictions_are_the_models_own(share, data):
    X, y, new = tied(*data)

    def predictions():
        return [
            KNeighborsClassifier(k, weights=weights, p=p).fit(rows, labels).predict(new).tolist()
            for k, weights in [*VOTES, (35, "uniform")]
            for rows, labels, p in [
                (X, y, 2),
                (X[::-1], np.array(["c", "a", "b"])[y], 2),
                (X, y, 1),
            ]
        ]

    own = predictions()
    share()
    assert predictions() == own


def test_one_search_serves_every_k_though_votes_are_drawn(share):
    X, y, new = tied(10**6, 20)
    searches = share()
    for k, weights in VOTES:
        KNeighborsClassifier(k, weights=weights).fit(X, y).predict(new)
    assert len(searches) == 1


def test_a_family_differs_only_in_the_vote():
    def family(step=None, **settings):
        def build():
            model = KNeighborsClassifier(**settings)
            return make_pipeline(step(), model) if step else model

        return neighbour_family(recipe_of(build))

    assert family() == family(n_neighbors=3, weights="distance", n_jobs=-1)
    assert family(Normalizer) == family(Normalizer, n_neighbors=3)
    assert len({None, family(), family(p=1), family(Normalizer), family(weights="other")}) == 5
    search = recipe_of(lambda: GridSearchCV(KNeighborsClassifier(), {"p": [1, 2]}))
    for other in (search, "", "[]", "3", '[["model", "", "Pipeline", ["dict", [1]]]]'):
        assert neighbour_family(other) is None
