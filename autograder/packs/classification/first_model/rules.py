"""The rules of `first_model`. pandas and scikit-learn give the expected values."""

from typing import Any

import numpy as np
import pandas as pd
from hypothesis import strategies as st

from autograder.checks import Answer, Background, Student, counted, rule, show
from autograder.checks import values as read
from autograder.checks.estimators import predict, require_learning, require_unfitted
from autograder.probes import apply
from autograder.probes.spy import TAG, Spy, marks

from ..shared.folds import fits_of, require_fresh_clones
from . import inputs, mistakes, probes

Array = np.ndarray


@rule(
    "count_between",
    inputs=inputs.RANGES,
    edge_cases=inputs.RANGE_CASES,
    mistakes=mistakes.COUNT_SIGNS,
)
def counts_the_values_in_range(student: Student, values: Array, low: float, high: float) -> None:
    """Count the values that are at least `low` and at most `high`."""
    answer = student.call(values=values, low=low, high=high)
    refuse_a_mask(answer)
    answer.expect(int(pd.Series(values).between(low, high).sum()))


@rule(
    "rows_of_class",
    inputs=inputs.SEEDS.map(inputs.labelled_rows),
    edge_cases=[inputs.labelled_rows(seed) for seed in range(9)]
    + [inputs.alike_labels(labels) for labels in ([1, 10, 21], ["cat", "wildcat", "cattle"])],
    mistakes=mistakes.ROW_SIGNS,
    draws=8,
)
def picks_the_rows(student: Student, X: Array, y: Array, label: int | str) -> None:
    """Return the rows of X whose label in y is equal to `label`, in their order."""
    answer = student.call(X=X, y=y, label=label)
    refuse_a_mask(answer)
    answer.expect(pd.DataFrame(X).groupby(y).get_group(label).to_numpy())


@rule(
    "features_and_labels",
    inputs=inputs.SEEDS.map(inputs.table_with_label),
    edge_cases=[inputs.table_with_label(seed) for seed in range(6)],
    draws=4,
)
def separates_the_label(student: Student, table: pd.DataFrame, label_column: str) -> None:
    """y is the label column, and X is all the other columns, in their order."""
    doing = f"given the columns {list(table)} and label_column={label_column!r}"
    answer = student.probe(apply, doing, table=table, label_column=label_column)
    X, y = answer.read(lambda pair: [np.asarray(part, object) for part in read.sequence(pair, 2)])
    features = table.copy()
    labels = features.pop(label_column).tolist()

    answer.require((X.ndim, y.ndim) != (1, 2), "returned (y, X).", mistakes.X_AND_Y_SWAPPED)
    answer.require(
        X.shape != table.shape,
        f"returned an X with all {table.shape[1]} columns.",
        mistakes.LABEL_AMONG_FEATURES,
    )
    answer.require(
        y.shape != (len(table), 1), f"returned a y of shape {y.shape}.", mistakes.LABELS_NOT_FLAT
    )
    is_last = y.tolist() == table.iloc[:, -1].tolist()
    answer.require(
        y.tolist() == labels,
        f"returned y={show(y.tolist())}; expected {show(labels)}.",
        mistakes.LAST_COLUMN_ASSUMED if is_last else None,
    )
    rows = features.to_numpy().tolist()
    answer.require(X.tolist() == rows, f"returned X={show(X.tolist())}; expected {show(rows)}.")


@rule(
    "majority_accuracy",
    inputs=inputs.SEEDS.map(inputs.planted_majority),
    edge_cases=[*map(inputs.planted_majority, range(12)), *inputs.UNEVEN_LABELS],
    mistakes=mistakes.BASELINE_SIGNS,
    draws=8,
)
def scores_the_commonest_label(student: Student, y_train: Array, y_test: Array) -> None:
    """Guess the most common label of y_train. Return the share of y_test that has this label."""
    student.call(y_train=y_train, y_test=y_test).expect(mistakes.baseline(y_train, y_test))


@rule(
    "split_fit_score",
    inputs=st.fixed_dictionaries({"n_rows": st.sampled_from([24, 40, 60]), "seed": inputs.SEEDS}),
    edge_cases=[{"n_rows": 40, "seed": 1}, {"n_rows": 100, "seed": 0}, {"n_rows": 60, "seed": 5}],
    draws=3,
)
def scores_on_unseen_rows(student: Student, n_rows: int, seed: int) -> None:
    """Fit one clone on three quarters of the rows. Return its accuracy on the other quarter."""
    data = inputs.sorted_rows(n_rows)
    answer, is_train = split_of(student, data, seed)
    n_train, wanted = int(is_train.sum()), 3 * n_rows // 4
    answer.require(n_train < n_rows, "fitted on all the rows.", mistakes.FITTED_ON_ALL_ROWS)
    answer.require(
        n_train == wanted,
        f"fitted on {counted(n_train, 'row')}, not {wanted}.",
        mistakes.WRONG_TEST_SIZE,
    )

    X, y = data["X"], data["y"]
    model = Spy(TAG).fit(X[is_train], y[is_train])
    on_train, on_test = (model.score(X[rows], y[rows]) for rows in (is_train, ~is_train))
    got = answer.read(read.number)
    if not read.same(got, on_test) and read.same(got, on_train):
        finding = f"returned {show(got)}; the accuracy on the test rows is {show(on_test)}."
        answer.fail(finding, mistakes.SCORED_ON_TRAINING_ROWS)
    answer.expect(on_test)


@rule("split_fit_score")
def follows_the_seed(student: Student) -> None:
    """The same seed gives the same split, and a different seed gives a different split."""
    data, seen = inputs.sorted_rows(40), set()
    for seed in (1, 0, 2):
        (answer, first), (_, again) = (split_of(student, data, seed) for _ in range(2))
        finding = "split the rows differently when it was called again."
        answer.require(np.array_equal(first, again), finding, mistakes.SEED_UNUSED)
        finding = "made the same split as with another seed."
        answer.require(first.tobytes() not in seen, finding, mistakes.SEED_UNUSED)
        seen.add(first.tobytes())


@rule("build_first_model")
def beats_the_majority_class(student: Student) -> None:
    """The model is unfitted. After fitting, its accuracy on the test rows is at least {target}."""
    require_unfitted(student)
    X, X_test, y, y_test = inputs.tumours()
    answer, predicted = predict(student, f"fitted on {len(y)} tumours", X, y, X_test)
    background = Background(
        "tumours", baseline=("the majority class", mistakes.baseline(y, y_test))
    )
    reached = student.measured("accuracy", np.mean(predicted == y_test), background=background)
    answer.require(reached, "missed the target.")
    require_learning(student, X, y, 1 - y)


def refuse_a_mask(answer: Answer) -> None:
    returned = answer.read(lambda value: value)
    is_mask = isinstance(returned, np.ndarray | pd.Series) and returned.dtype == bool
    answer.require(not is_mask, f"returned {show(returned)}.", mistakes.MASK_RETURNED)


def split_of(student: Student, data: dict[str, Any], seed: int) -> tuple[Answer, Array]:
    """Call the task. Return its answer, and a mask of the rows that it fitted on."""
    n_rows = len(data["y"])
    doing = f"given {n_rows} rows and seed={seed}"
    answer = student.probe(apply, doing, model=probes.FirstSpy(TAG), **data, seed=seed)
    shapes = [tuple(entry.get("shape_of_labels", ())) for entry in answer.journal]
    is_mixed_up = (n_rows // 4, data["X"].shape[1]) in shapes
    finding = "gave fit the test rows of X in place of the labels."
    answer.require(not is_mixed_up, finding, mistakes.SPLIT_ORDER)

    answer.read(read.number)
    require_fresh_clones(answer)
    fits = fits_of(answer)
    answer.require(len(fits) == 1, f"fitted a clone of `model` {len(fits)} times, not once.")
    return answer, np.isin(marks(data["X"]), list(fits[0].rows))
