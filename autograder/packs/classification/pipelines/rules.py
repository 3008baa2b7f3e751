"""The rules of `pipelines`. Only what comes out of the steps is judged, never their names."""

from typing import Any

import numpy as np

from autograder.checks import NO_RETURN, Answer, Student, counted, rule, show, values
from autograder.checks.estimators import FIT_RETURNS_NOTHING
from autograder.probes import apply

from . import inputs, mistakes, oracles, probes

Array = np.ndarray


@rule(
    "RangeClipper",
    inputs=inputs.SEEDS.map(inputs.ranges),
    edge_cases=[*map(inputs.ranges, range(4)), inputs.CONSTANT_COLUMN],
    mistakes=mistakes.CLIPPER_SIGNS,
    draws=6,
)
def clips_to_the_training_range(student: Student, X: Array, X_new: Array) -> None:
    """transform clips each column to the lowest and highest value that it had in fit."""
    doing = f"fitted on {show(X)} and asked to transform {show(X_new)}"
    answer = student.probe(probes.fit_and_transform, doing, X=X, X_new=X_new)
    answer.expect(oracles.limited(X_new, *np.percentile(X, [0, 100], axis=0)))


@rule("RangeClipper", edge_cases=[inputs.ranges(0)])
def behaves_like_a_scikit_learn_step(student: Student, X: Array, X_new: Array) -> None:
    """fit returns self, forgets any earlier fit, and stores names that end with _."""
    answer = student.probe(probes.habits, "fitted twice", X=X, X_new=X_new)
    seen = answer.read(values.mapping)
    answer.require(seen["returns_self"], "did not return self from fit.", FIT_RETURNS_NOTHING)
    answer.require(seen["looks_fitted"], "still looks unfitted.", mistakes.NO_UNDERSCORE)
    expected = oracles.limited(X_new, *np.percentile(X, [0, 100], axis=0))
    answer.require(
        values.same(answer.read(lambda _: values.numbers(seen["output"])), expected),
        "did not use the range of the second fit.",
        mistakes.EARLIER_FIT_KEPT,
    )


@rule("RangeClipper", edge_cases=[{"X": inputs.ranges(0)["X"]}])
def gives_a_new_table(student: Student, X: Array) -> None:
    """transform returns a new table, even if no value has to be clipped."""
    answer = student.probe(probes.gives_back_its_input, "given its own training rows", X=X)
    answer.require(not answer.read(bool), "returned X itself from transform, and not a copy.")


@rule(
    "chain_steps",
    inputs=inputs.SEEDS.map(inputs.gaps),
    edge_cases=[inputs.gaps(seed) for seed in range(3)],
    mistakes=mistakes.CHAIN_SIGNS,
    draws=3,
)
def fills_then_scales(student: Student, X: Array, X_new: Array) -> None:
    """`model` gets the rows filled with the training medians, and then scaled as in training."""
    doing = f"fitted on {show(X)}"
    answer = student.probe(probes.what_reaches_the_model, doing, X=X, X_new=X_new)
    if isinstance(answer.returned, str):
        answer.fail(f"is {answer.returned}.", mistakes.NOT_A_PIPELINE)
    got = answer.read(values.numbers)
    expected = oracles.standardised(oracles.filled(np.vstack([X, X_new]), len(X)), len(X))
    answer.require(got.ndim == 2, "did not use `model` to predict.", mistakes.NOT_A_PIPELINE)
    answer.require(not np.isnan(got).any(), "gave NaN to `model`.", mistakes.GAPS_LEFT)
    for rows, what in ((slice(len(X)), "those rows"), (slice(len(X), None), show(X_new))):
        answer.require(
            values.same(got[rows], expected[rows]),
            f"turned {what} into {show(got[rows].round(3))}; "
            f"expected {show(expected[rows].round(3))}.",
        )


@rule("chain_steps", edge_cases=[inputs.gaps(0)])
def makes_new_steps_each_time(student: Student, X: Array, X_new: Array) -> None:
    """Each call makes a new, unfitted pipeline. So create its steps inside the function."""
    answer = student.probe(probes.around_another_fit, "called twice", X=X, X_new=X_new)
    before, after = answer.read(lambda both: [values.numbers(table) for table in both])
    finding = "gave two pipelines that share a step: fitting the second changed the first."
    answer.require(values.same(after, before), finding)


@rule(
    "route_columns",
    inputs=inputs.SEEDS.map(inputs.mixed_columns),
    edge_cases=[*map(inputs.mixed_columns, range(3)), inputs.MANY_CATEGORIES],
    draws=3,
)
def gives_each_column_its_step(student: Student, **case: Any) -> None:
    """Number columns are scaled, categories become columns of 0 and 1, and the rest is dropped."""
    doing = f"given {case['number_columns']} and {case['category_columns']}"
    require_columns(student.probe(probes.routed_rows, doing, **case), case)


@rule("route_columns", edge_cases=[inputs.with_unseen(inputs.mixed_columns(n)) for n in range(3)])
def ignores_an_unseen_category(student: Student, **case: Any) -> None:
    """A category that fit never saw becomes all zeros."""
    doing = f"given a {case['category_columns'][0]} value that fit never saw"
    answer = student.probe(probes.routed_rows, doing, **case)
    answer.require(not answer.raised, f"raised {answer.raised}.", mistakes.UNSEEN_CATEGORY)
    require_columns(answer, case)


@rule(
    "leaky_score",
    inputs=inputs.SEEDS.map(inputs.pure_noise),
    edge_cases=inputs.NOISE_CASES,
    mistakes=mistakes.LEAKY_SIGNS,
    draws=2,
)
def selects_on_all_rows(student: Student, **case: Any) -> None:
    """Select k columns on all the rows. Return the mean of the test accuracies over the folds."""
    on_noise(student, case).expect(oracles.selected_on_all_rows(**case))


@rule(
    "honest_score",
    inputs=inputs.SEEDS.map(inputs.pure_noise),
    edge_cases=inputs.NOISE_CASES,
    mistakes=mistakes.HONEST_SIGNS,
    draws=2,
)
def selects_inside_each_fold(student: Student, **case: Any) -> None:
    """Select k columns on each fold's train rows. Return the mean of the test accuracies."""
    on_noise(student, case).expect(oracles.selected_in_each_fold(**case))


@rule("leaky_score")
def shows_the_lie(student: Student) -> None:
    """The score can be computed on 2,000 columns of pure noise."""
    score = on_noise(student, inputs.pure_noise(1, n_columns=2000)).read(values.number)
    student.note(f"On pure noise, this method claims an accuracy of {score:.2f}. The truth is 0.5.")


def on_noise(student: Student, case: dict[str, Any]) -> Answer:
    constant = " (one is the same in every row)" if np.ptp(case["X"][:, -1]) == 0 else ""
    doing = (
        f"given {case['X'].shape[1]:,} columns of noise{constant}, {len(set(case['y']))} classes, "
        f"k={case['k']} and 3 folds"
    )
    return student.probe(apply, doing, **case)


def require_columns(answer: Answer, case: dict[str, Any]) -> None:
    """The result has the expected columns, in any order."""
    answer.require(not answer.returned_none, "returned None.", NO_RETURN)
    train, new = answer.read(lambda both: [values.numbers(table, ndim=2) for table in both])
    answer.require(
        train.shape[1] == new.shape[1],
        f"made {counted(train.shape[1], 'column')} for the training rows, but "
        f"{new.shape[1]} for new rows.",
    )
    got, expected = np.vstack([train, new]).T, oracles.routed(**case)

    def holds(column: Any) -> bool:
        return any(values.same(found[: len(column)], np.asarray(column, float)) for found in got)

    answer.require(
        not holds(case["train"]["id"]), "kept the column 'id'.", mistakes.OTHER_COLUMNS_KEPT
    )
    for name in case["number_columns"]:
        answer.require(
            not holds(case["train"][name]), f"left {name} as it was.", mistakes.NOT_SCALED
        )
    for description, column in expected.items():
        is_unencoded = set(column) <= {0, 1} and len(got) < len(expected)
        answer.require(
            holds(column),
            f"gave no column with the right values for {description}: {show(column.round(3))}.",
            mistakes.NOT_ONE_HOT if is_unencoded else None,
        )
    answer.require(
        len(got) == len(expected), f"made {counted(len(got), 'column')}, not {len(expected)}."
    )
