"""The rules of `mnist_knn`."""

from collections.abc import Callable
from typing import Any

import numpy as np
from hypothesis import strategies as st
from sklearn.model_selection import GridSearchCV
from sklearn.neighbors import KNeighborsClassifier

from autograder import splits
from autograder.checks import Mistake, Student, Trial, remembered, rule, values
from autograder.checks.display import show
from autograder.checks.mistakes import Sign
from autograder.graders.shared.folds import FOLDS_IGNORED, Folds, marked_data
from autograder.graders.shared.models import checked, require_learning, require_unfitted
from autograder.probes import mnist_knn as probes
from autograder.worker.operations import apply

Array = np.ndarray
Params = dict[str, Any]

SCORED_ON_TRAINING_ROWS = Mistake(
    "scored-on-training-rows",
    "You chose by training accuracy. Each training row is its own nearest neighbour, so that "
    "always favours k=1 or distance weights. Score on each fold's test rows.",
)
HARD_CODED = Mistake(
    "hard-coded",
    "The answer is the same whatever the data. The book's k=4 with distance weights is best "
    "for MNIST only: search the grid that you are given.",
)
WORST_CHOSEN = Mistake("worst-chosen", "That is the worst combination. Higher accuracy is better.")
DEFAULTS = Mistake(
    "defaults",
    "These are the default settings, five neighbours with equal votes, and they fall just short. "
    "Search over n_neighbors and weights.",
)
STANDARDISED_PIXELS = Mistake(
    "standardised-pixels",
    "Standardising hurts here. Pixels already share a unit, and dividing a nearly blank one by "
    "its tiny spread makes noise dominate the distances. Drop the scaler.",
)
NOT_KNN = Mistake(
    "not-knn", "This task is about nearest neighbours. End with a KNeighborsClassifier."
)

GRIDS: list[Params] = [
    {"n_neighbors": [1, 4, 7], "weights": ["uniform", "distance"]},
    {"n_neighbors": [9, 1, 3, 6]},
    {"p": [1, 2], "n_neighbors": [2, 5]},
]
# Twice what a randomised search tries by default.
WIDE_GRID = {"n_neighbors": list(range(1, 11)), "p": [1, 2]}
# (seed, grid), chosen so that other folds, one fold alone or a pooled mean pick another winner.
TUNING_CASES = [(2, 0), (7, 0), (3, 0), (8, 0), (1, 1), (8, 1), (6, 2), (8, 2)]


def noisy_classes(seed: int, grid: Params) -> dict[str, Any]:
    """Return overlapping classes, on which the best setting changes from draw to draw."""
    data = marked_data([0, 1, 2], k=3, extra=36, seed=seed, trim=True)
    X = np.random.RandomState(seed).normal(data["y"][:, None], 1.2, size=(len(data["y"]), 2))
    return {"X": X, "y": data["y"], "grid": grid, "folds": data["folds"]}


@remembered
def search(X: Array, y: Array, grid: Params, folds: Any) -> list[tuple[Params, float]]:
    found = GridSearchCV(KNeighborsClassifier(), grid, cv=folds, refit=False).fit(X, y).cv_results_
    return list(zip(found["params"], found["mean_test_score"], strict=True))


def best(results: list[tuple[Params, float]], sign: int = 1) -> list[Params]:
    top = max(sign * score for _, score in results)
    return [params for params, score in results if sign * score >= top - 1e-9]


def best_over(mistake: Mistake, other_folds: Callable[[Folds], Any], sign: int = 1) -> Sign:
    """Recognise a search that is right, but over other folds or for the lowest score."""

    def test(trial: Trial) -> bool:
        case = trial.inputs | {"folds": other_folds(trial.inputs["folds"])}
        return trial.got in best(search(**case), sign)

    return mistake.looks_like(test, even_when_right=True)


def on_all_rows(folds: Folds) -> Folds:
    rows = np.concatenate([test for _, test in folds])
    return [(rows, rows)]


def plain_params(value: Any) -> Params:
    params = values.mapping(value)
    if not all(map(np.isscalar, params.values())):
        raise values.WrongFormError("a dict with one value per name")
    return params


def is_the_books_answer(trial: Trial) -> bool:
    is_on_offer = "weights" in trial.inputs["grid"]
    return not is_on_offer or trial.got == {"n_neighbors": 4, "weights": "distance"}


@rule(
    "tune_knn",
    inputs=st.builds(noisy_classes, st.integers(0, 999), st.sampled_from(GRIDS)),
    edge_cases=[noisy_classes(seed, GRIDS[grid]) for seed, grid in TUNING_CASES],
    draws=2,
    mistakes=[
        best_over(SCORED_ON_TRAINING_ROWS, on_all_rows),
        best_over(SCORED_ON_TRAINING_ROWS, lambda folds: [(train, train) for train, _ in folds]),
        HARD_CODED.looks_like(is_the_books_answer, even_when_right=True),
        best_over(WORST_CHOSEN, lambda folds: folds, sign=-1),
        best_over(FOLDS_IGNORED, lambda folds: 3),
        best_over(FOLDS_IGNORED, lambda folds: 5),
    ],
)
def returns_the_best_combination(student: Student, **case: Any) -> None:
    """The result is the combination in the grid with the best mean accuracy over the folds."""
    results = search(**case)
    answer = student.probe(
        apply, f"given {len(case['y'])} rows, 3 folds and grid={case['grid']}", **case
    )
    chosen = answer.read(plain_params, best(results)[0])
    score = next(
        (f"scores {score:.3f}" for params, score in results if params == chosen),
        "is not in the grid",
    )
    top = max(score for _, score in results)
    finding = f"returned {show(chosen)}, which {score}; {show(best(results)[0])} scores {top:.3f}."
    answer.require(chosen in best(results), finding)


@rule("tune_knn", edge_cases=[noisy_classes(seed, WIDE_GRID) for seed in (3, 6, 10)])
def searches_a_wide_grid_whole(student: Student, **case: Any) -> None:
    """Every combination in the grid is tried, however many there are."""
    returns_the_best_combination.check(student, **case)


def require_accuracy(student: Student, target: float, full: bool) -> None:
    X, y, X_test, y_test = splits.mnist(full)
    answer = student.probe(
        probes.fit_and_inspect, f"fitted on {len(y):,} images", X=X, y=y, X_test=X_test
    )
    model = answer.read(values.mapping)
    answer.require("other_kind" not in model, f"ends in a {model.get('other_kind')}.", NOT_KNN)
    accuracy = np.mean(checked(answer, model["predicted"], y_test.shape) == y_test)
    if not student.measured(f"accuracy from {len(y):,} images", accuracy, target):
        answer.require(not model["standardised"], "missed the target.", STANDARDISED_PIXELS)
        is_default = full and (model["neighbours"], model["weights"]) == (5, "uniform")
        answer.fail("missed the target.", DEFAULTS if is_default else None)


@rule("build_classifier")
def is_an_accurate_nearest_neighbours_model(student: Student) -> None:
    """The model ends in nearest neighbours, and is at least 0.90 accurate from 4,000 images."""
    require_unfitted(student)
    require_accuracy(student, 0.90, full=False)
    X, y, *_ = splits.mnist()
    require_learning(student, X[:1000], y[:1000], (y[:1000] + 1) % 10)


@rule("build_classifier", full=True)
def reaches_97_percent(student: Student) -> None:
    """Fitted on all 60,000 images, the model is at least 97% accurate."""
    require_accuracy(student, 0.97, full=True)
