"""The rules of `validation`: invariants for the splits, and a spy for what is fitted."""

from typing import Any

import numpy as np
from hypothesis import strategies as st

from autograder.checks import Answer, Mistake, Student, counted, rule, show, values
from autograder.probes.spy import TAG, Spy, VersatileSpy

from ..shared.folds import (
    Folds,
    fits_of,
    fixed_datasets,
    leave_one_out,
    marked_datasets,
    sklearn_accuracies,
    sklearn_out_of_fold,
    watching_folds,
)
from ..shared.seeds import require_seeding
from . import inputs, mistakes
from .oracles import errors, is_one_block, split, splits

Array = np.ndarray


@rule(
    "holdout_split",
    inputs=inputs.holdout_cases(),
    edge_cases=[
        {"n_samples": n_samples, "test_fraction": fraction, "seed": 1}
        for n_samples, fraction in [
            (10, 0.2),
            (7, 0.5),
            (4, 0.1),
            (13, 0.75),
            (20, 0.98),
            (101, 0.25),
            (1000, 0.333),
        ]
    ],
    draws=12,
)
def is_a_partition_of_the_right_sizes(student: Student, **case: Any) -> None:
    """Every row is on exactly one side, and test is within one row of its fraction."""
    answer = student.call(**case)
    train, test = answer.read(split)
    require_partition(answer, train, test, case["n_samples"], "the split")
    wanted = case["n_samples"] * case["test_fraction"]
    if abs(len(test) - wanted) > 1 + values.TOLERANCE:
        is_swapped = len(train) > 0 and abs(len(train) - wanted) <= 1
        finding = f"put {counted(len(test), 'row')} in test; expected about {wanted:g}."
        answer.fail(finding, mistakes.SIDES_SWAPPED if is_swapped else None)


@rule("holdout_split")
def is_shuffled_by_the_seed(student: Student) -> None:
    """The rows are shuffled. The same seed gives the same split, and other seeds give others."""

    def run(seed: int) -> tuple[Answer, frozenset]:
        answer = student.call(n_samples=60, test_fraction=0.3, seed=seed)
        train, test = answer.read(split)
        require_partition(answer, train, test, 60, "the split")
        # One block, or every third row, has next to no variety in its gaps.
        is_regular = np.count_nonzero(np.diff(np.sort(test), n=2)) <= 2
        answer.require(not is_regular, f"gave test={show(np.sort(test))}.", mistakes.NO_SHUFFLE)
        return answer, frozenset(test.tolist())

    require_seeding(run)


@rule(
    "kfold",
    inputs=st.integers(2, 7).flatmap(
        lambda k: st.fixed_dictionaries({"n_samples": st.integers(k, 30), "k": st.just(k)})
    ),
    edge_cases=[
        {"n_samples": n_samples, "k": k}
        for n_samples, k in [
            (2, 2),
            (6, 3),
            (5, 5),
            (7, 2),
            (5, 3),
            (7, 3),
            (11, 4),
            (9, 4),
            (103, 10),
            (15, 11),
            (61, 7),
            (8, 6),
            (10, 7),
        ]
    ],
    draws=12,
)
def tests_are_even_consecutive_blocks(student: Student, n_samples: int, k: int) -> None:
    """The k tests are consecutive blocks that cover every row once, with sizes within one."""
    answer = student.call(n_samples=n_samples, k=k)
    tests = require_k_folds(answer, n_samples, k, mistakes.REMAINDER_LOST)
    sizes = [len(test) for test in tests]
    answer.require(np.ptp(sizes) <= 1, f"gave tests of sizes {sizes}.", mistakes.REMAINDER_PILED)
    answer.require(
        all(map(is_one_block, tests)), f"gave the tests {show(tests)}.", mistakes.NOT_CONSECUTIVE
    )


@rule(
    "stratified_kfold",
    inputs=inputs.skewed_labels(),
    edge_cases=[
        {"y": np.array(y), "k": k}
        for y, k in [
            ([0, 0, 1, 1], 2),
            ([0, 1, 0, 1], 2),
            ([1, 0, 0, 1, 0], 2),
            ([0] * 5 + [1] * 3, 3),
            ([7, 3, 3] * 4 + [3] * 3, 4),
            (["spam", "ham", "eggs"] * 3 + ["ham"] * 4, 3),
            (np.arange(97) ** 2 % 7, 5),
            ([1, -1, 0] * 3 + [-1], 3),
            (np.arange(100) % 12, 7),
        ]
    ],
    draws=12,
)
def shares_each_class_out_evenly(student: Student, y: Array, k: int) -> None:
    """The k tests cover every row once, and each class's count differs by at most one."""
    answer = student.call(y=y, k=k)
    tested = {row for _, test in answer.read(splits) for row in test.tolist()}
    for label in np.unique(y):
        finding = f"put no row of class {show(label)} in any test."
        is_tested = not tested.isdisjoint(np.flatnonzero(y == label).tolist())
        answer.require(is_tested, finding, mistakes.CLASS_LEFT_OUT)
    tests = require_k_folds(answer, len(y), k, mistakes.ROWS_LOST)
    counts = {label: [int(np.sum(y[test] == label)) for test in tests] for label in np.unique(y)}
    # Each class split on its own, but with its remainder in one test.
    is_piled = all(sum(n != sum(row) // k for n in row) <= 1 for row in counts.values())
    for label, row in counts.items():
        finding = f"put these numbers of rows of class {show(label)} in the tests: {row}."
        if np.ptp(row) > 1:
            answer.fail(
                finding,
                mistakes.REMAINDER_PILED if is_piled and min(row) else mistakes.NOT_STRATIFIED,
            )


@rule(
    "holdout_errors",
    inputs=marked_datasets(*inputs.ALPHABETS).map(inputs.one_split),
    edge_cases=[inputs.one_split(data) for data in fixed_datasets(*inputs.ALPHABETS)],
    draws=6,
    mistakes=[
        mistakes.ACCURACY_INSTEAD.acts_like(
            lambda **case: tuple(1 - error for error in errors(**case))
        ),
        mistakes.ERRORS_SWAPPED.acts_like(lambda **case: errors(**case)[::-1]),
    ],
)
def measures_one_fit_twice(student: Student, X: Array, y: Array, train: Array, test: Array) -> None:
    """One clone is fitted on train. Its shares of wrong predictions on train and test come back."""
    answer = student.call(model=Spy(TAG), X=X, y=y, train=train, test=test)
    with watching_folds(answer, X, [(train, test)], scores_train=True):
        answer.expect(errors(X, y, train, test))
    fits = len(fits_of(answer))
    answer.require(fits == 1, f"made {fits} fits, not one.")


@rule(
    "cross_val_score",
    inputs=marked_datasets(*inputs.ALPHABETS),
    edge_cases=[*fixed_datasets(*inputs.ALPHABETS), leave_one_out([0, 1])],
    draws=6,
)
def scores_a_fresh_clone_per_fold(student: Student, X: Array, y: Array, folds: Folds) -> None:
    """Each fold gives the accuracy, on its test rows, of a clone fitted on its training rows."""
    answer = student.call(model=Spy(TAG), X=X, y=y, folds=folds)
    expected = sklearn_accuracies(Spy(TAG), X, y, cv=folds)
    is_mean = isinstance(answer.returned, float) and values.same(answer.returned, expected.mean())
    answer.require(
        not is_mean, f"returned one number; expected {show(expected)}.", mistakes.MEAN_ONLY
    )
    with watching_folds(answer, X, folds):
        answer.expect(expected)


@rule(
    "cross_val_predict",
    inputs=st.builds(
        dict.__or__, marked_datasets(*inputs.ALPHABETS), st.sampled_from(inputs.METHODS)
    ),
    edge_cases=[
        data | method
        for data in [*fixed_datasets(*inputs.ALPHABETS), leave_one_out([0, 1])]
        for method in inputs.METHODS
    ]
    # In one of these, the first fold predicts only the shorter label.
    + [leave_one_out(classes) for classes in (["ham", "spam"], ["spam", "ham"])],
    draws=6,
    mistakes=[
        mistakes.FOLD_ORDER.looks_like(mistakes.is_reordered),
        mistakes.CUT_TO_INTEGERS.looks_like(mistakes.is_truncated),
        mistakes.TEXT_LABELS.only_when(mistakes.gives_text),
        mistakes.ONE_COLUMN_ASSUMED.only_when(mistakes.gives_several_columns),
        mistakes.FLAT_FLOAT_BUFFER.only_when(
            lambda **case: mistakes.gives_text(**case) or mistakes.gives_several_columns(**case)
        ),
    ],
)
def gives_out_of_fold_output_in_row_order(
    student: Student, X: Array, y: Array, folds: Folds, **method: str
) -> None:
    """Each row gets that method's output from the clone that was fitted for the row's fold."""
    answer = student.call(model=VersatileSpy(TAG), X=X, y=y, folds=folds, **method)
    wanted = method.get("method", "predict")
    used = {name for fit in fits_of(answer) for name in fit.methods}
    answer.require(not used or wanted in used, f"never called {wanted}.", mistakes.METHOD_IGNORED)
    with watching_folds(answer, X, folds):
        answer.expect(sklearn_out_of_fold(VersatileSpy(TAG), X, y, cv=folds, method=wanted))


def require_partition(answer: Answer, train: Array, test: Array, n_samples: int, name: str) -> None:
    rows = np.concatenate([train, test])
    if np.array_equal(np.sort(rows), np.arange(n_samples)):
        return
    gave = f"gave {name} as train={show(train)}, test={show(test)}:"
    if (outside := rows[(rows < 0) | (rows >= n_samples)]).size:
        answer.fail(f"{gave} there is no row {outside[0]}.")
    if (both := np.intersect1d(train, test)).size:
        answer.fail(f"{gave} row {both[0]} is on both sides.", mistakes.OVERLAP)
    answer.require(
        len(set(rows)) == len(rows), f"{gave} a row comes twice.", mistakes.REPEATED_ROWS
    )
    if (lost := np.setdiff1d(np.arange(n_samples), rows)).size:
        answer.fail(f"{gave} row {lost[0]} is on neither side.", mistakes.ROWS_LOST)


def require_k_folds(answer: Answer, n_samples: int, k: int, when_lost: Mistake) -> list[Array]:
    """Check that k tests cover every row once, each with the rest as train. Return the tests."""
    folds = answer.read(splits)
    answer.require(len(folds) == k, f"returned {counted(len(folds), 'fold')}, not {k}.")
    trains, tests = map(list, zip(*folds, strict=True))
    tested = np.concatenate(tests)
    gave = f"gave the tests {show(tests)}:"
    if sorted(tested) != list(range(n_samples)):
        is_swapped = sorted(np.concatenate(trains)) == list(range(n_samples))
        answer.require(
            not is_swapped, f"{gave} those are the training rows.", mistakes.SIDES_SWAPPED
        )
        answer.require(len(set(tested)) == len(tested), f"{gave} a row is tested twice.")
        if len(tested) < n_samples:
            lost = np.setdiff1d(np.arange(n_samples), tested)[0]
            answer.fail(f"{gave} row {lost} is never tested.", when_lost)
    for number, (train, test) in enumerate(folds, start=1):
        require_partition(answer, train, test, n_samples, f"fold {number}")
    return tests
