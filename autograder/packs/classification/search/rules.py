"""The rules of `search`. A spy shows what was fitted, and scikit-learn gives the scores."""

import itertools
from typing import Any

import numpy as np
from hypothesis import strategies as st
from sklearn.model_selection import ParameterGrid
from sklearn.pipeline import Pipeline

from autograder.checks import Answer, Student, counted, rule, show, values
from autograder.probes.spy import TAG, Spy

from ..shared.folds import (
    Folds,
    fits_of,
    marked_data,
    require_fresh_clones,
    sklearn_accuracies,
    watching_folds,
)
from ..shared.seeds import require_seeding
from . import inputs, mistakes
from .oracles import Params, as_text, ranking

Array = np.ndarray


@rule(
    "grid_search",
    inputs=inputs.searches(),
    edge_cases=[*inputs.CASES, inputs.TIED, inputs.CLOSE],
    draws=4,
)
def ranks_every_combination(
    student: Student, grid: Params, X: Array, y: Array, folds: Folds
) -> None:
    """Every combination comes once, with its mean accuracy over the folds, best first."""
    answer = student.call(model=Spy(TAG), grid=grid, X=X, y=y, folds=folds)
    places, size = places_in(grid, answer), len(ParameterGrid(grid))
    if sorted(places) != list(range(size)):
        zipped = [dict(zip(grid, row, strict=True)) for row in zip(*grid.values(), strict=False)]
        tried = [params for params, _ in answer.read(ranking)]
        is_zipped = len(tried) == len(zipped) and all(params in tried for params in zipped)
        finding = f"gave results for {show(tried)}. The grid has {counted(size, 'combination')}."
        answer.fail(finding, mistakes.ZIP_INSTEAD_OF_PRODUCT if is_zipped else None)
    require_true_scores(answer, X, y, folds)


@rule("grid_search")
def searches_inside_a_pipeline(student: Student) -> None:
    """The model may be a pipeline, whose parameters have names such as step__depth."""
    require_steps_reached(student)


@rule(
    "random_search",
    inputs=st.builds(dict, inputs.searches(), n_iter=st.integers(1, 6), seed=st.integers(0, 99)),
    edge_cases=[
        inputs.CASES[case] | {"n_iter": n_iter, "seed": seed}
        for seed, (case, n_iter) in enumerate(
            [(0, 4), (1, 7), (2, 3), (3, 5), (0, 1), (2, 9), (1, 3)]
        )
    ]
    + [inputs.CLOSE | {"n_iter": 6, "seed": 0}, inputs.NEARLY_ALL],
    draws=4,
)
def ranks_n_distinct_combinations(student: Student, **case: Any) -> None:
    """n_iter distinct combinations, or all if there are fewer, are fitted and ranked best first."""
    answer, _ = draw_combinations(student, **case)
    require_true_scores(answer, case["X"], case["y"], case["folds"])


@rule("random_search")
def draws_inside_a_pipeline(student: Student) -> None:
    """The model may be a pipeline, whose parameters have names such as step__depth."""
    require_steps_reached(student, n_iter=2, seed=0)


@rule("random_search")
def draws_by_the_seed(student: Student) -> None:
    """Combinations are drawn from the whole grid: the same for one seed, others for another."""
    everything, n_iter = list(ParameterGrid(inputs.VALUES)), 6
    in_order = [
        dict(zip(inputs.VALUES, row, strict=True))
        for row in itertools.product(*inputs.VALUES.values())
    ]
    heads = [set(range(n_iter)), {everything.index(params) for params in in_order[:n_iter]}]

    draws: list[tuple[Answer, list[Params]]] = []

    def run(seed: int) -> tuple[Answer, frozenset]:
        data = marked_data([0, 1], k=2, extra=0, seed=0, trim=False)
        answer, places = draw_combinations(student, seed, n_iter, inputs.VALUES, **data)
        answer.require(
            set(places) not in heads,
            f"tried the first {counted(n_iter, 'combination')}.",
            mistakes.FIRST_N,
        )
        draws.append((answer, [everything[place] for place in places]))
        return answer, frozenset(places)

    require_seeding(run)
    # A fair draw keeps a parameter at one value about once in 400, and this needs four in a row.
    for name in inputs.VALUES:
        varies = any(len({params[name] for params in drawn}) > 1 for _, drawn in draws)
        finding = f"tried just one value of {name}, as it did with each other seed."
        draws[-1][0].require(varies, finding, mistakes.NEIGHBOURS_DRAWN)


def places_in(grid: Params, answer: Answer) -> list[int]:
    """Return which combination of the grid each result is."""
    combinations = list(ParameterGrid(grid))
    places = []
    for params, _ in answer.read(ranking):
        is_plain = all(value is None or np.isscalar(value) for value in params.values())
        finding = f"returned {show(params)}, which is not in the grid."
        if not (is_plain and params in combinations):
            is_converted = is_plain and as_text(params) in map(as_text, combinations)
            answer.fail(finding, mistakes.VALUES_CONVERTED if is_converted else None)
        places.append(combinations.index(params))
    is_shared = len(places) > 1 == len(set(places)) < len(settings_fitted(answer, grid))
    answer.require(not is_shared, f"returned {show(answer.returned)}.", mistakes.SHARED_DICT)
    return places


def settings_fitted(answer: Answer, grid: Params) -> set[tuple]:
    return {tuple(fit.settings[name] for name in grid) for fit in fits_of(answer)}


def require_true_scores(answer: Answer, X: Array, y: Array, folds: Folds) -> None:
    results = answer.read(ranking)
    fitted = [fit.settings for fit in fits_of(answer)]
    with watching_folds(answer, X, folds):
        for params, score in results:
            accuracies = sklearn_accuracies(Spy(TAG, **params), X, y, cv=folds)
            if values.same(score, accuracies.mean()):
                continue
            was_set = any(params.items() <= settings.items() for settings in fitted)
            answer.require(
                was_set or not fitted, f"never fitted {show(params)}.", mistakes.PARAMS_NOT_SET
            )
            pooled = np.average(accuracies, weights=[len(test) for _, test in folds])
            answer.fail(
                f"scored {show(params)} as {show(score)}; expected {show(accuracies.mean())}, "
                f"the mean of {show(accuracies)}.",
                mistakes.POOLED_MEAN if values.same(score, pooled) else None,
            )
    scores = [score for _, score in results]
    steps = np.diff(scores)
    if (steps > values.TOLERANCE).any():
        is_rising = (steps >= -values.TOLERANCE).all()
        answer.fail(
            f"ordered the scores {show(scores)}.",
            mistakes.WORST_FIRST if is_rising else mistakes.UNSORTED,
        )


def require_steps_reached(student: Student, **options: int) -> None:
    data = marked_data([0, 1], k=2, extra=3, seed=0, trim=False)
    model, grid = Pipeline([("step", Spy(TAG))]), {"step__depth": [2, 3]}
    answer = student.call(model=model, grid=grid, **data, **options)
    depths = sorted({fit.settings["depth"] for fit in fits_of(answer)}, key=str)
    finding = "did not fit the pipeline's step with depth 2 and with depth 3."
    answer.require(depths == [2, 3], finding, mistakes.STEPS_NOT_REACHED)
    require_fresh_clones(answer)


def draw_combinations(
    student: Student, seed: int, n_iter: int, grid: Params, **data: Any
) -> tuple[Answer, list[int]]:
    answer = student.call(model=Spy(TAG), grid=grid, n_iter=n_iter, **data, seed=seed)
    places, wanted = places_in(grid, answer), min(n_iter, len(ParameterGrid(grid)))
    distinct = len(set(places))
    answer.require(
        distinct == len(places),
        f"returned only {counted(distinct, 'distinct combination')} among {len(places)}.",
        mistakes.REPEATS,
    )
    answer.require(
        distinct == wanted, f"returned {counted(distinct, 'combination')}, not {wanted}."
    )
    fitted = len(settings_fitted(answer, grid))
    answer.require(
        fitted <= wanted,
        f"fitted {fitted} combinations to return {wanted}.",
        mistakes.FITS_TOO_MANY,
    )
    return answer, places
