"""The rules of `validation`: invariants for the splits, and a spy for what is fitted."""

from typing import Any

import numpy as np
from hypothesis import strategies as st

from autograder.checks import Answer, Mistake, Student, Trial, rule, values
from autograder.checks.display import show
from autograder.graders.shared.folds import (
    TAG,
    Folds,
    fits_of,
    fixed_datasets,
    leave_one_out,
    marked_datasets,
    sklearn_accuracies,
    sklearn_out_of_fold,
    watching_folds,
)
from autograder.graders.shared.seeds import require_seeding
from autograder.probes.spy import Spy, VersatileSpy

Array = np.ndarray

OVERLAP = Mistake(
    "overlap",
    "A row that is trained on and tested on is leakage. Make one ordering of the rows, and cut "
    "it so that each lands on one side.",
)
REPEATED_ROWS = Mistake(
    "repeated-rows", "Rows are drawn with replacement. Permute them, so that each comes once."
)
ROWS_LOST = Mistake(
    "rows-lost",
    "Some rows are left out, usually by rounding a size down. Hand out the rest as well.",
)
SIDES_SWAPPED = Mistake("train-and-test-swapped", "The sides are swapped. Train comes first.")
NO_SHUFFLE = Mistake(
    "no-shuffle",
    "The rows are not shuffled, so a sorted file would put whole classes on one side. Note "
    "that permutation returns the new order, while shuffle works in place.",
)
REMAINDER_LOST = Mistake(
    "remainder-lost",
    "Rounding the blocks down leaves a remainder that is never tested. Start from n_samples // k "
    "rows each, and give one more to each of the first n_samples % k blocks.",
)
REMAINDER_PILED = Mistake(
    "remainder-piled",
    "One fold takes up all the unevenness. Spread the remainder, one row per fold.",
)
NOT_CONSECUTIVE = Mistake(
    "not-consecutive", "Each test is one block of neighbouring rows. Do not shuffle or deal them."
)
NOT_STRATIFIED = Mistake(
    "not-stratified",
    "The folds do not share each class out evenly. Split each class's rows on their own, then "
    "join the pieces.",
)
ACCURACY_INSTEAD = Mistake(
    "accuracy-instead", "Those are accuracies. An error is one minus the accuracy."
)
ERRORS_SWAPPED = Mistake(
    "errors-swapped", "The resubstitution error, on the training rows, comes first."
)
MEAN_ONLY = Mistake("mean-only", "That is the mean. Return the accuracy of each fold.")
FOLD_ORDER = Mistake(
    "fold-order",
    "The values are right but not in row order: folds can be shuffled. Put each output back at "
    "the row that it belongs to.",
)
CUT_TO_INTEGERS = Mistake(
    "cut-to-integers",
    "The scores were cut to whole numbers. An array made like y has y's type, and silently "
    "truncates what you store in it.",
)
METHOD_IGNORED = Mistake(
    "method-ignored", "The argument `method` is ignored. Look it up with getattr(fitted, method)."
)
TEXT_LABELS = Mistake(
    "text-labels",
    "Labels may be strings, which an array of numbers cannot hold. Let the model's output "
    "decide the type.",
)
ONE_COLUMN_ASSUMED = Mistake(
    "one-column-assumed",
    "Some methods give several numbers per row. Let the model's output decide the shape.",
)

ALPHABETS: list[list[Any]] = [[0, 1], [3, 7, 10], ["ham", "spam"]]

# Splits


def split(value: Any) -> tuple[Array, Array]:
    train, test = map(values.indices, values.sequence(value, 2))
    return train, test


def splits(value: Any) -> Folds:
    return [split(pair) for pair in values.sequence(value)]


def require_partition(answer: Answer, train: Array, test: Array, n_samples: int, name: str) -> None:
    rows = np.concatenate([train, test])
    gave = f"gave {name} as train={show(train)}, test={show(test)}:"
    if (outside := rows[(rows < 0) | (rows >= n_samples)]).size:
        answer.fail(f"{gave} there is no row {outside[0]}.")
    if (both := np.intersect1d(train, test)).size:
        answer.fail(f"{gave} row {both[0]} is on both sides.", OVERLAP)
    answer.require(len(set(rows)) == len(rows), f"{gave} a row comes twice.", REPEATED_ROWS)
    if (lost := np.setdiff1d(np.arange(n_samples), rows)).size:
        answer.fail(f"{gave} row {lost[0]} is on neither side.", ROWS_LOST)


def require_k_folds(answer: Answer, n_samples: int, k: int, when_lost: Mistake) -> list[Array]:
    """Check that k tests cover every row once, each with the rest as train. Return the tests."""
    folds = answer.read(splits)
    answer.require(len(folds) == k, f"returned {len(folds)} folds, not {k}.")
    trains, tests = map(list, zip(*folds, strict=True))
    tested = np.concatenate(tests)
    gave = f"gave the tests {show(tests)}:"
    if sorted(tested) != list(range(n_samples)):
        is_swapped = sorted(np.concatenate(trains)) == list(range(n_samples))
        answer.require(not is_swapped, f"{gave} those are the trains.", SIDES_SWAPPED)
        answer.require(len(set(tested)) == len(tested), f"{gave} a row is tested twice.")
        if len(tested) < n_samples:
            lost = np.setdiff1d(np.arange(n_samples), tested)[0]
            answer.fail(f"{gave} row {lost} is never tested.", when_lost)
    for number, (train, test) in enumerate(folds, start=1):
        require_partition(answer, train, test, n_samples, f"fold {number}")
    return tests


def is_one_block(rows: Array) -> bool:
    return np.ptp(rows) == len(rows) - 1


@st.composite
def holdout_cases(draw: st.DrawFn) -> dict[str, Any]:
    fraction = draw(st.sampled_from([0.5, 0.25, 0.2, 0.1, 0.3, 0.75, 0.9]))
    fewest = round(1 / min(fraction, 1 - fraction)) + 1
    n_samples = draw(st.integers(fewest, 40))
    return {"n_samples": n_samples, "test_fraction": fraction, "seed": draw(st.integers(0, 99))}


@rule(
    "holdout_split",
    inputs=holdout_cases(),
    edge_cases=[
        {"n_samples": n_samples, "test_fraction": fraction, "seed": 1}
        for n_samples, fraction in [
            (10, 0.2),
            (7, 0.5),
            (4, 0.1),
            (13, 0.75),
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
        finding = f"put {len(test)} rows in test; expected about {wanted:g}."
        answer.fail(finding, SIDES_SWAPPED if is_swapped else None)


@rule("holdout_split")
def is_shuffled_by_the_seed(student: Student) -> None:
    """The rows are shuffled. The same seed gives the same split, and other seeds give others."""

    def run(seed: int) -> tuple[Answer, frozenset]:
        answer = student.call(n_samples=60, test_fraction=0.3, seed=seed)
        train, test = answer.read(split)
        require_partition(answer, train, test, 60, "the split")
        # One block, or every third row, has next to no variety in its gaps.
        is_regular = np.count_nonzero(np.diff(np.sort(test), n=2)) <= 2
        answer.require(not is_regular, f"gave test={show(np.sort(test))}.", NO_SHUFFLE)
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
    tests = require_k_folds(answer, n_samples, k, REMAINDER_LOST)
    sizes = [len(test) for test in tests]
    answer.require(np.ptp(sizes) <= 1, f"gave tests of sizes {sizes}.", REMAINDER_PILED)
    answer.require(all(map(is_one_block, tests)), f"gave the tests {show(tests)}.", NOT_CONSECUTIVE)


@st.composite
def skewed_labels(draw: st.DrawFn) -> dict[str, Any]:
    k, classes = draw(st.integers(2, 4)), draw(st.sampled_from(ALPHABETS))
    y = [label for label in classes for _ in range(k + draw(st.integers(0, 6)))]
    return {"y": np.array(draw(st.permutations(y))), "k": k}


@rule(
    "stratified_kfold",
    inputs=skewed_labels(),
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
        ]
    ],
    draws=12,
)
def shares_each_class_out_evenly(student: Student, y: Array, k: int) -> None:
    """The k tests cover every row once, and each class's count differs by at most one."""
    answer = student.call(y=y, k=k)
    tests = require_k_folds(answer, len(y), k, ROWS_LOST)
    counts = {label: [int(np.sum(y[test] == label)) for test in tests] for label in np.unique(y)}
    # Each class split on its own, but with its remainder in one test.
    is_piled = all(sum(n != sum(row) // k for n in row) <= 1 for row in counts.values())
    for label, row in counts.items():
        finding = f"shared class {show(label)} out over the tests as {row}."
        if np.ptp(row) > 1:
            answer.fail(finding, REMAINDER_PILED if is_piled and min(row) else NOT_STRATIFIED)


# Fitting


def one_split(data: dict[str, Any]) -> dict[str, Any]:
    train, test = data["folds"][0]
    return {"X": data["X"], "y": data["y"], "train": train, "test": test}


def errors(X: Array, y: Array, train: Array, test: Array) -> tuple[float, ...]:
    return tuple(1 - sklearn_accuracies(Spy(TAG), X, y, cv=[(train, train), (train, test)]))


@rule(
    "holdout_errors",
    inputs=marked_datasets(*ALPHABETS).map(one_split),
    edge_cases=[one_split(data) for data in fixed_datasets(*ALPHABETS)],
    draws=6,
    mistakes=[
        ACCURACY_INSTEAD.acts_like(lambda **case: tuple(1 - error for error in errors(**case))),
        ERRORS_SWAPPED.acts_like(lambda **case: errors(**case)[::-1]),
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
    inputs=marked_datasets(*ALPHABETS),
    edge_cases=[*fixed_datasets(*ALPHABETS), leave_one_out([0, 1])],
    draws=6,
)
def scores_a_fresh_clone_per_fold(student: Student, X: Array, y: Array, folds: Folds) -> None:
    """Each fold gives the accuracy, on its test rows, of a clone fitted on its training rows."""
    answer = student.call(model=Spy(TAG), X=X, y=y, folds=folds)
    expected = sklearn_accuracies(Spy(TAG), X, y, cv=folds)
    is_mean = isinstance(answer.returned, float) and values.same(answer.returned, expected.mean())
    answer.require(not is_mean, f"returned one number; expected {show(expected)}.", MEAN_ONLY)
    with watching_folds(answer, X, folds):
        answer.expect(expected)


METHODS = [{}, *({"method": name} for name in ("predict", "decision_function", "predict_proba"))]


def is_reordered(trial: Trial) -> bool:
    return values.same(np.sort(trial.got, axis=0), np.sort(trial.expected, axis=0))


def is_truncated(trial: Trial) -> bool:
    """Labels of the wrong type aside, the numbers have lost their fractions."""
    if trial.got.dtype.kind == "U":
        return trial.expected.dtype.kind == "f"
    return values.same(trial.got, np.trunc(trial.expected))


@rule(
    "cross_val_predict",
    inputs=st.builds(dict.__or__, marked_datasets(*ALPHABETS), st.sampled_from(METHODS)),
    edge_cases=[
        data | method
        for data in [*fixed_datasets(*ALPHABETS), leave_one_out([0, 1])]
        for method in METHODS
    ]
    # In one of these, the first fold predicts only the shorter label.
    + [leave_one_out(classes) for classes in (["ham", "spam"], ["spam", "ham"])],
    draws=6,
    mistakes=[
        FOLD_ORDER.looks_like(is_reordered),
        CUT_TO_INTEGERS.looks_like(is_truncated),
        TEXT_LABELS.only_when(
            lambda y, method="predict", **_: y.dtype.kind == "U" and method == "predict"
        ),
        ONE_COLUMN_ASSUMED.only_when(
            lambda y, method="predict", **_: (
                method == "predict_proba" or (method != "predict" and len(set(y)) > 2)
            )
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
    answer.require(not used or wanted in used, f"never called {wanted}.", METHOD_IGNORED)
    with watching_folds(answer, X, folds):
        answer.expect(sklearn_out_of_fold(VersatileSpy(TAG), X, y, cv=folds, method=wanted))
