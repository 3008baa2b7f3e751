"""The rules of `overfitting`. scikit-learn and SciPy give the expected values."""

from typing import Any

import numpy as np
from scipy import stats

from autograder.checks import Answer, Student, counted, rule, show, values
from autograder.probes import apply
from autograder.probes.spy import TAG, Spy

from ..shared.folds import (
    Folds,
    fixed_datasets,
    marked_datasets,
    require_fresh_clones,
    sklearn_accuracies,
    watching_folds,
)
from . import inputs, mistakes
from .oracles import by_depth, by_size

Array = np.ndarray


@rule(
    "depth_curve",
    inputs=inputs.SEEDS.map(inputs.noisy_stripes),
    edge_cases=[*map(inputs.noisy_stripes, range(4)), inputs.DEEPEST_FIRST],
    mistakes=mistakes.DEPTH_SIGNS,
    draws=3,
)
def scores_each_depth_twice(student: Student, **case: Any) -> None:
    """For each depth, fit a clone on the train rows. Score it on train, and on test."""
    call_with(student, "depths", case).expect(by_depth(**case))


@rule(
    "depth_curve",
    edge_cases=[inputs.RANDOM_TREE],
    # The rule above has passed, so only the tree's own choices can differ.
    mistakes=[mistakes.SEED_REPLACED.looks_like(lambda trial: True)],
)
def keeps_the_seed_of_the_tree(student: Student, **case: Any) -> None:
    """Every setting of `tree` but max_depth stays as it is, and so does its random_state."""
    call_with(student, "depths", case).expect(by_depth(**case))


@rule(
    "best_depth",
    inputs=inputs.SEEDS.map(inputs.noisy_stripes),
    edge_cases=[*map(inputs.noisy_stripes, range(9)), inputs.CLOSE_RACE],
    mistakes=mistakes.BEST_DEPTH_SIGNS,
    draws=3,
)
def chooses_by_held_out_score(student: Student, **case: Any) -> None:
    """Return the value in `depths` that has the highest score on the test rows."""
    answer, (_, held_out) = call_with(student, "depths", case), by_depth(**case)
    winners = np.array(case["depths"])[held_out == held_out.max()].tolist()
    answer.require(
        answer.read(values.number) in winners,
        f"returned {show(answer.returned)}; expected {winners[0]}. "
        f"The held-out scores are {show(held_out)}.",
    )


@rule(
    "size_curve",
    inputs=inputs.SEEDS.map(inputs.growing_sizes),
    edge_cases=[inputs.growing_sizes(seed) for seed in range(4)],
    mistakes=mistakes.SIZE_SIGNS,
    draws=3,
)
def scores_each_size_twice(student: Student, **case: Any) -> None:
    """For each size n, fit a new clone on train[:n]. Score it on those rows, and on all of test."""
    answer = call_with(student, "sizes", case)
    require_fresh_clones(answer)
    answer.expect(by_size(**case))


@rule(
    "score_table",
    inputs=marked_datasets([0, 1]),
    edge_cases=fixed_datasets([0, 1], [3, 7, 10]),
    mistakes=[
        mistakes.TABLE_TRANSPOSED.looks_like(
            lambda trial: values.same(trial.got.T, trial.expected)
        ),
        mistakes.FOLDS_AVERAGED.looks_like(
            lambda trial: values.same(trial.got, trial.expected.mean(axis=1))
        ),
    ],
    draws=3,
)
def scores_each_model_on_each_fold(student: Student, X: Array, y: Array, folds: Folds) -> None:
    """The table has a row for each model, with its test accuracy on each fold."""
    models = [Spy(TAG, depth=depth) for depth in range(1 if len(folds) == 4 else 2 + len(y) % 2)]
    doing = f"given {counted(len(models), 'model')} and {len(folds)} folds"
    answer = student.probe(apply, doing, models=models, X=X, y=y, folds=folds)
    with watching_folds(answer, X, folds):
        answer.expect(np.vstack([sklearn_accuracies(model, X, y, cv=folds) for model in models]))


@rule(
    "mean_and_error",
    inputs=inputs.SEEDS.map(inputs.fold_scores),
    edge_cases=[*map(inputs.fold_scores, range(8)), inputs.NO_SPREAD],
    mistakes=mistakes.SPREAD_SIGNS,
    draws=8,
)
def summarises_each_row(student: Student, scores: Array) -> None:
    """Return each row's mean, and its std with ddof=1 divided by the root of the fold count."""
    errors = stats.sem(scores, axis=1).round(12)  # So that no spread is shown as 0.
    student.call(scores=scores).expect((stats.tmean(scores, axis=1), errors))


@rule(
    "simplest_good_model",
    inputs=inputs.SEEDS.map(inputs.fold_scores).filter(inputs.is_clear_cut),
    edge_cases=inputs.CHOICES,
    mistakes=mistakes.CHOICE_SIGNS,
    draws=8,
)
def follows_the_one_standard_error_rule(student: Student, scores: Array) -> None:
    """Return the first row whose mean is at least the best mean minus the best model's error."""
    good_enough = mistakes.within(scores, stats.sem(mistakes.best_row(scores)))
    student.call(scores=scores).expect(int(good_enough[0]))


def call_with(student: Student, varied: str, case: dict[str, Any]) -> Answer:
    rows = f"{len(case['train'])} train rows and {len(case['test'])} test rows"
    return student.probe(apply, f"given {varied}={case[varied]}, {rows}", **case)
