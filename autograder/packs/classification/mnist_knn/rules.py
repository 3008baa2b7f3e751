"""The rules of `mnist_knn`."""

import functools
from typing import Any

import numpy as np
from hypothesis import strategies as st

from autograder.checks import Background, Student, rule, show, values
from autograder.checks.estimators import checked, require_learning, require_unfitted
from autograder.probes import apply

from .. import datasets
from ..shared.folds import FOLDS_IGNORED
from . import inputs, mistakes, probes
from .oracles import best, plain_params, search

# Making the full split takes longer than a vote among neighbours that are known.
_split = functools.cache(datasets.mnist)


@rule(
    "tune_knn",
    inputs=st.builds(inputs.noisy_classes, st.integers(0, 999), st.sampled_from(inputs.GRIDS)),
    edge_cases=[
        inputs.noisy_classes(seed, inputs.GRIDS[grid]) for seed, grid in inputs.TUNING_CASES
    ],
    draws=2,
    mistakes=[
        mistakes.LAST_CHOSEN.looks_like(mistakes.is_the_last_combination, even_when_right=True),
        mistakes.best_over(mistakes.SCORED_ON_TRAINING_ROWS, mistakes.on_all_rows),
        mistakes.best_over(
            mistakes.SCORED_ON_TRAINING_ROWS, lambda folds: [(train, train) for train, _ in folds]
        ),
        mistakes.HARD_CODED.looks_like(mistakes.is_the_books_answer, even_when_right=True),
        mistakes.best_over(mistakes.WORST_CHOSEN, lambda folds: folds, sign=-1),
        mistakes.best_over(FOLDS_IGNORED, lambda folds: 3),
        mistakes.best_over(FOLDS_IGNORED, lambda folds: 5),
        *map(mistakes.best_by, mistakes.OTHER_SCORINGS),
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


@rule("tune_knn", edge_cases=[inputs.noisy_classes(seed, inputs.WIDE_GRID) for seed in (3, 6, 10)])
def searches_a_wide_grid_whole(student: Student, **case: Any) -> None:
    """Every combination in the grid is tried, however many there are."""
    returns_the_best_combination.check(student, **case)


@rule("tune_knn", edge_cases=[inputs.noisy_classes(seed, inputs.OTHER_GRID) for seed in (1, 2)])
def searches_any_parameters(student: Student, **case: Any) -> None:
    """The grid may name any parameters of KNeighborsClassifier, with or without n_neighbors."""
    returns_the_best_combination.check(student, **case)


@rule("build_classifier")
def is_an_accurate_nearest_neighbours_model(student: Student) -> None:
    """The model ends in nearest neighbours, and is at least {target} accurate from 4,000 images."""
    require_unfitted(student)
    require_accuracy(student, full=False)
    X, y, *_ = datasets.mnist()
    require_learning(student, X[:1000], y[:1000], (y[:1000] + 1) % 10)


@rule("build_classifier", full=True)
def is_accurate_on_all_the_data(student: Student) -> None:
    """Fitted on all 60,000 images, the model is at least {target.full} accurate."""
    require_accuracy(student, full=True)


def require_accuracy(student: Student, full: bool) -> None:
    X, y, X_test, y_test = _split(full)
    answer = student.probe(
        probes.fit_and_inspect, f"fitted on {len(y):,} images", X=X, y=y, X_test=X_test
    )
    model = answer.read(values.mapping)
    answer.require(
        "other_kind" not in model, f"ends in a {model.get('other_kind')}.", mistakes.NOT_KNN
    )
    accuracy = np.mean(checked(answer, model["predicted"], y_test.shape) == y_test)
    figure, target = f"accuracy from {len(y):,} images", "full" if full else None
    if not student.measured(figure, accuracy, target, background=Background("images")):
        answer.require(
            not model["standardised"], "missed the target.", mistakes.STANDARDISED_PIXELS
        )
        if full and student.target("full") <= mistakes.WITHIN_REACH:
            student.note(mistakes.ON_ALL_THE_IMAGES)
        is_default = full and (model["neighbours"], model["weights"]) == (5, "uniform")
        answer.fail("missed the target.", mistakes.DEFAULTS if is_default else None)
