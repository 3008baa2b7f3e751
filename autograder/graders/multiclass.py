"""The rules of `multiclass`."""

import itertools
from collections import Counter
from fractions import Fraction
from typing import Any

import numpy as np
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays
from sklearn.multiclass import OneVsOneClassifier, OneVsRestClassifier
from sklearn.preprocessing import normalize

from autograder import splits
from autograder.checks import Answer, Mistake, Student, Trial, remembered, rule, values
from autograder.checks.display import show
from autograder.graders.shared.folds import (
    FIT_RETURNS_NOTHING,
    TAG,
    fits_of,
    marked_data,
    require_fresh_clones,
)
from autograder.graders.shared.models import outputs, predict, require_learning, require_unfitted
from autograder.probes import models
from autograder.probes.spy import ScoringSpy, marks

Array = np.ndarray

INDEX_INSTEAD_OF_LABEL = Mistake(
    "index-instead-of-label",
    "You return the winner's position among the classes. Labels need not be 0, 1, 2: look the "
    "position up in the sorted labels.",
)
HARD_VOTES = Mistake(
    "hard-votes",
    "Yes-or-no answers tie whenever no detector says yes, or several do. Compare the detectors' "
    "decision_function scores.",
)
ALL_ROWS = Mistake(
    "all-rows", "A pair's model must see only the rows of its two classes. Mask out the others."
)
BOTH_ORDERS = Mistake(
    "both-orders",
    "(a, b) and (b, a) are one pair, so that is twice the work. Use itertools.combinations.",
)
STALE_FIT = Mistake(
    "stale-fit", "Models from the earlier fit are still there. Start a new list inside fit."
)
NO_SCALER = Mistake(
    "no-scaler",
    "The model depends on the pixels' unit. Put a scaler before it in a pipeline: dividing by a "
    "fixed 255 is not enough, since the scale must be learned in fit.",
)
SCALER_REFITTED = Mistake(
    "scaler-refitted",
    "The scaling is worked out again from the rows being predicted. Learn it in fit, and only "
    "apply it afterwards: transform, not fit_transform.",
)
WRONG_AXIS = Mistake(
    "wrong-axis",
    "You divided along the wrong axis. Each row is divided by its own sum, so keep the row sums "
    "as a column, with keepdims=True.",
)
DIAGONAL_ZEROED_FIRST = Mistake(
    "diagonal-zeroed-first",
    "The diagonal was zeroed before the rows were summed, so these are shares of the errors. "
    "Divide first: the right answers belong in the total.",
)
DIAGONAL_KEPT = Mistake("diagonal-kept", "The diagonal holds right answers, not errors. Zero it.")
EMPTY_ROW = Mistake(
    "empty-row", "A row that sums to zero gives 0/0, which is NaN. Leave such a row at zero."
)
WROTE_TO_A_COPY = Mistake(
    "wrote-to-a-copy",
    "This matrix is stored column by column, as one from a transpose or a DataFrame is. There, "
    "ravel and reshape give a copy, and writing to it does nothing. Use np.fill_diagonal.",
)
RAW_COUNTS = Mistake(
    "raw-counts",
    "That is the largest count, which favours the common classes. Compare error rates.",
)
SWAPPED = Mistake(
    "swapped", "The two are swapped. The actual class, which is the row, comes first."
)

# Wrappers round a binary model

ALPHABETS: list[list[Any]] = [
    [0, 1, 2],
    [3, 7, 10],
    ["cat", "ant", "dog", "bee"],
    [1, 2, 3, 4, 5],
    [4, 9],
]
X_NEW = np.column_stack([np.arange(100.0, 112.0), np.ones(12)])


def training_set(classes: list[Any], extra: int, seed: int, again: bool = False) -> dict[str, Any]:
    data = marked_data(classes, k=2, extra=extra, seed=seed, trim=False)
    return {"X": data["X"], "y": data["y"], "again": again}


TRAINING_SETS = st.builds(
    training_set, st.sampled_from(ALPHABETS), st.integers(0, 6), st.integers(0, 99)
)
FIXED_SETS = [
    *(training_set(classes, 5, seed) for seed, classes in enumerate(ALPHABETS)),
    training_set([3, 7, 10], 2, seed=7, again=True),
    training_set([1, 2, 3, 4, 5], 2, seed=8, again=True),
]
EARLIER = (np.column_stack([np.arange(50.0, 56.0), np.ones(6)]), np.array([20, 21, 22] * 2))


@remembered
def sklearn_scores(wrapper: type, X: Array, y: Array) -> Array:
    """Return a column of scores per class, for the rows of X_NEW."""
    scores = wrapper(ScoringSpy(TAG)).fit(X, y).decision_function(X_NEW)
    return scores if scores.ndim == 2 else np.column_stack([scores <= 0, scores > 0]).astype(float)


def use_wrapper(student: Student, X: Array, y: Array, again: bool) -> tuple[Answer, Array, list]:
    """Return the answer, its predictions for X_NEW, and the fits that were made on X."""
    doing = f"fitted {'a second time, ' * again}on y={show(y)}"
    answer = student.probe(
        models.fit_and_predict,
        doing,
        estimator=ScoringSpy(TAG),
        X=X,
        y=y,
        X_new=X_NEW,
        earlier=EARLIER if again else None,
    )
    outcome = answer.read(values.mapping)
    answer.require(outcome["returns_self"], "did not return self from fit.", FIT_RETURNS_NOTHING)
    require_fresh_clones(answer)
    own_rows, fits = set(marks(X)), fits_of(answer)
    is_stale = any(fit.asked and not own_rows & set(fit.rows) for fit in fits)
    answer.require(not is_stale, "predicted with a model of the first fit.", STALE_FIT)
    predicted = answer.read(lambda _: values.array(outcome["predicted"]))
    answer.require(
        predicted.shape == (len(X_NEW),),
        f"predicted shape {predicted.shape} for {len(X_NEW)} rows.",
    )
    return answer, predicted, [fit for fit in fits if own_rows & set(fit.rows)]


def require_winners(
    answer: Answer,
    predicted: Array,
    y: Array,
    scores: Array,
    unit: str,
    suspected: Mistake | None = None,
) -> None:
    classes = np.unique(y)
    winners = scores == scores.max(axis=1, keepdims=True)
    is_right = (values.matches(predicted[:, None], classes, 0) & winners).any(axis=1)
    if not is_right.all():
        row = int(is_right.argmin())
        is_position = (
            values.matches(predicted[:, None], np.arange(len(classes)), 0) & winners
        ).any(axis=1)
        table = dict(zip(classes, scores[row].round(2), strict=True))
        finding = f"predicted {show(predicted[row])} for a row whose {unit} are {show(table)}."
        answer.fail(finding, INDEX_INSTEAD_OF_LABEL if is_position.all() else suspected)


def rows_by_class(X: Array, y: Array) -> list[frozenset[int]]:
    return [frozenset(marks(X[y == label])) for label in np.unique(y)]


def problems_of(fits: list) -> Counter[frozenset]:
    """A problem is the groups of rows that a model is asked to tell apart."""
    return Counter(frozenset(map(frozenset, fit.classes)) for fit in fits)


@rule("OneVsRest", inputs=TRAINING_SETS, edge_cases=FIXED_SETS, draws=5)
def takes_the_most_confident_detector(student: Student, X: Array, y: Array, again: bool) -> None:
    """One clone per class is fitted against the rest, and the highest decision_function wins."""
    answer, predicted, fits = use_wrapper(student, X, y, again)
    groups, everything = rows_by_class(X, y), frozenset(marks(X))
    wanted = {frozenset([group, everything - group]) for group in groups}
    # With two classes, one detector does the work of both.
    answer.require(
        len(wanted) <= len(fits) <= len(groups), f"made {len(fits)} fits for {len(groups)} classes."
    )
    answer.require(set(problems_of(fits)) == wanted, "did not fit each class against all the rest.")
    methods = {method for fit in fits for method in fit.methods}
    answer.require(methods != {"predict"}, "never called decision_function.", HARD_VOTES)
    scores = sklearn_scores(OneVsRestClassifier, X, y)
    by_votes = values.same(predicted, np.unique(y)[(scores > 0).argmax(axis=1)])
    require_winners(answer, predicted, y, scores, "scores", HARD_VOTES if by_votes else None)


@rule("OneVsOne", inputs=TRAINING_SETS, edge_cases=FIXED_SETS, draws=5)
def takes_the_class_with_most_votes(student: Student, X: Array, y: Array, again: bool) -> None:
    """One clone per pair of classes is fitted on that pair's rows, and most votes wins."""
    answer, predicted, fits = use_wrapper(student, X, y, again)
    wanted = Counter(map(frozenset, itertools.combinations(rows_by_class(X, y), 2)))
    made = problems_of(fits)
    if made != wanted:
        finding = f"made {len(fits)} fits for {len(wanted)} pairs"
        answer.require(made & (wanted + wanted) != wanted + wanted, f"{finding}.", BOTH_ORDERS)
        saw_all = len(wanted) > 1 and any(fit.rows.total() == len(y) for fit in fits)
        answer.require(not saw_all, f"fitted a pair's model on all {len(y)} rows.", ALL_ROWS)
        answer.fail(f"{finding}, and not one on each pair's own rows.")
    # scikit-learn adds less than a third of a vote, to break ties.
    require_winners(answer, predicted, y, sklearn_scores(OneVsOneClassifier, X, y).round(), "votes")


def require_same_in_unit(
    student: Student, X: Array, y: Array, X_test: Array, before: Array, factor: float
) -> None:
    """`factor` is a power of two, so that nothing is lost to rounding."""
    doing = f"with every pixel multiplied by {Fraction(factor)}"
    answer, after = predict(student, doing, X * factor, y, X_test * factor)
    changed = np.mean(after != before)
    answer.require(changed <= 0.02, f"changed {changed:.1%} of its predictions; 2% may.", NO_SCALER)


@rule("build_scaled_classifier")
def is_accurate_in_any_unit_and_batch(student: Student) -> None:
    """Accuracy is at least 0.83, whatever the pixels' unit and whatever else is in the batch."""
    require_unfitted(student)
    X, y, X_test, y_test = splits.mnist()
    few = X_test[::100]
    batches = [X_test, np.vstack([few, 100 * few[:1]]), *few[:, None]]
    answer = student.probe(models.fit_then, "fitted on 4,000 images", X=X, y=y, batches=batches)
    predicted, beside_outlier, *alone = outputs(answer, [(len(batch),) for batch in batches])
    reached = student.measured("accuracy", np.mean(predicted == y_test), 0.83)

    for company, again in [
        ("alone", np.ravel(alone)),
        ("beside one very dark image", beside_outlier[:-1]),
    ]:
        # One change is forgiven: sums of floats can round differently in another batch.
        changed = np.sum(again != predicted[::100])
        finding = f"changed {changed} of {len(few)} predictions when each image came {company}."
        answer.require(changed <= 1, finding, SCALER_REFITTED)

    require_same_in_unit(student, X, y, X_test, predicted, factor=1 / 1024)
    # The other direction needs only a small fit.
    _, from_few = predict(student, "fitted on 1,000 images", X[:1000], y[:1000], X_test)
    require_same_in_unit(student, X[:1000], y[:1000], X_test, from_few, factor=16)
    answer.require(reached, "missed the target.")
    require_learning(student, X[:1000], y[:1000], (y[:1000] + 1) % 10)


# Reading a confusion matrix

MATRICES = st.builds(
    lambda counts, kind: {"confusion": counts.astype(kind)},
    st.integers(2, 4).flatmap(lambda n: arrays(int, (n, n), elements=st.integers(0, 20))),
    st.sampled_from([int, float]),
)
FIXED_MATRICES = [
    {"confusion": np.array(counts, dtype=kind)}
    for kind in (int, float)
    for counts in (
        [[3, 1], [2, 2]],
        [[90, 10], [4, 6]],
        [[1, 1], [0, 0]],
        [[0, 1], [2, 3]],
        [[0, 0, 0], [1, 8, 3], [2, 0, 9]],
        [[90, 10, 0], [5, 95, 0], [4, 0, 6]],
        [[50, 1, 0], [6, 9, 5], [3, 9, 40]],
        [[5, 0, 2], [30, 70, 20], [1, 0, 200]],
        [[2, 1, 1], [0, 3, 0], [0, 0, 1]],
        [[89_990, 10_010], [1002, 8998]],
        [[8998, 1002], [10_010, 89_990]],
    )
]


def off_diagonal(matrix: Array) -> Array:
    return matrix * (1 - np.eye(len(matrix)))


def rates(confusion: Array) -> Array:
    return off_diagonal(normalize(confusion, norm="l1"))


def has_empty_row(confusion: Array) -> bool:
    return not confusion.sum(axis=1).all()


@rule(
    "error_rates",
    inputs=MATRICES,
    edge_cases=[
        *FIXED_MATRICES,
        {"confusion": np.zeros((2, 2), dtype=int)},
        *({"confusion": case["confusion"].T} for case in FIXED_MATRICES[:2]),
    ],
    draws=12,
    mistakes=[
        WRONG_AXIS.acts_like(lambda confusion: rates(confusion.T).T),
        WRONG_AXIS.acts_like(lambda confusion: off_diagonal(confusion / confusion.sum(axis=1))),
        WRONG_AXIS.acts_like(
            lambda confusion: off_diagonal(confusion / confusion.sum(axis=0)[:, None])
        ),
        DIAGONAL_ZEROED_FIRST.acts_like(lambda confusion: rates(off_diagonal(confusion))),
        WROTE_TO_A_COPY.only_when(lambda confusion: confusion.flags.f_contiguous),
        DIAGONAL_KEPT.acts_like(lambda confusion: normalize(confusion, norm="l1")),
        EMPTY_ROW.only_when(has_empty_row),
    ],
)
def divides_each_row_by_its_sum(student: Student, confusion: Array) -> None:
    """Each row is divided by its sum and the diagonal is then zeroed. An empty row stays zero."""
    student.call(confusion=confusion).expect(rates(confusion))


def is_peak_of(score: Any) -> Any:
    def test(trial: Trial) -> bool:
        matrix = np.nan_to_num(score(trial.inputs["confusion"]))
        return matrix[tuple(trial.got)] >= matrix.max() - 1e-12

    return test


@rule(
    "most_confused",
    inputs=MATRICES.filter(lambda case: off_diagonal(case["confusion"]).any()),
    edge_cases=FIXED_MATRICES,
    draws=12,
    mistakes=[
        SWAPPED.looks_like(is_peak_of(lambda confusion: rates(confusion).T), even_when_right=True),
        RAW_COUNTS.looks_like(is_peak_of(off_diagonal), even_when_right=True),
        DIAGONAL_KEPT.looks_like(
            is_peak_of(lambda confusion: normalize(confusion, norm="l1")), even_when_right=True
        ),
        WRONG_AXIS.looks_like(
            is_peak_of(lambda confusion: rates(confusion.T).T), even_when_right=True
        ),
        EMPTY_ROW.only_when(has_empty_row),
    ],
)
def finds_the_highest_error_rate(student: Student, confusion: Array) -> None:
    """The result is the (row, column) of the highest error rate."""
    answer = student.call(confusion=confusion)
    peaks = np.argwhere(rates(confusion) >= rates(confusion).max() - 1e-12).tolist()
    pair = answer.read(lambda value: values.indices(values.sequence(value, 2)), tuple(peaks[0]))
    finding = f"returned {show(answer.returned)}; expected {tuple(peaks[0])}."
    answer.require(pair.tolist() in peaks, finding)
