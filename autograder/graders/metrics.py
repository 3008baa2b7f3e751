"""The rules of `metrics`. The oracle is scikit-learn."""

from collections.abc import Callable
from typing import Any

import numpy as np
from hypothesis import strategies as st
from sklearn import metrics

from autograder.checks import Mistake, Student, Trial, remembered, rule

Labels = np.ndarray

TRANSPOSED = Mistake(
    "transposed", "Your matrix is transposed. Rows are actual labels and columns are predicted."
)
POSITIVES_FIRST = Mistake(
    "positives-first",
    "Your matrix starts with the positives, as some textbooks do. Here labels go in sorted "
    "order, so for 0 and 1 the true negatives are at the top left.",
)
LABELS_AS_INDICES = Mistake(
    "labels-as-indices",
    "This works only when the labels are 0, 1, 2 and so on. A label is not a position: look "
    "up its place in the sorted labels.",
)
UNSORTED_LABELS = Mistake(
    "unsorted-labels", "The counts are right but their order is not. Sort the labels."
)
PREDICTED_ONLY_CLASS = Mistake(
    "predicted-only-class",
    "This goes wrong when a class occurs only in y_pred. Take the labels from both arrays: "
    "such a class counts too, with a support of 0.",
)
ACTUAL_ONLY_CLASS = Mistake(
    "actual-only-class",
    "This goes wrong when a class is never predicted. Take the labels from both arrays.",
)
BINARY_ONLY = Mistake(
    "binary-only",
    "This works only for the labels 0 and 1, or for two classes. Labels may be any integers or "
    "strings, and there may be many.",
)
NO_TRUE_NEGATIVES = Mistake(
    "no-true-negatives",
    "You counted only the true positives. A negative predicted as negative is right too.",
)
ERROR_RATE = Mistake("error-rate", "That is the share of wrong labels. Count the equal ones.")
RECALL_INSTEAD = Mistake(
    "recall-instead",
    "This is recall: you divided by the actual positives. Precision asks how many of the "
    "predicted positives were right.",
)
PRECISION_INSTEAD = Mistake(
    "precision-instead",
    "This is precision: you divided by the predicted positives. Recall asks how many of the "
    "actual positives were found.",
)
SPECIFICITY_INSTEAD = Mistake(
    "specificity-instead",
    "This is specificity, the recall of the negatives. Look at the rows that really are positive.",
)
EMPTY_DENOMINATOR = Mistake(
    "empty-denominator",
    "The denominator is zero here. Check for that before you divide: the score is then 0.0, "
    "not NaN, an error or anything else.",
)
POSITIVE_IGNORED = Mistake(
    "positive-ignored",
    "The argument `positive` is ignored, at least in part. Compare with it everywhere, not with "
    "1, and pass it on to any function that you call.",
)
ARITHMETIC_MEAN = Mistake(
    "arithmetic-mean",
    "This is the arithmetic mean, (P + R) / 2. F1 is the harmonic mean, which stays near the "
    "smaller of the two.",
)
GEOMETRIC_MEAN = Mistake(
    "geometric-mean", "This is the geometric mean, the root of P * R. F1 is the harmonic mean."
)
NO_FACTOR_TWO = Mistake(
    "no-factor-two", "This is half of F1: the factor 2 is missing. If P and R are 1, so is F1."
)
F1_OF_AVERAGES = Mistake(
    "f1-of-averages",
    "You averaged precision and recall, and took the F1 of those. Take each label's F1 first, "
    "then average.",
)
WEIGHTS_FROM_PREDICTIONS = Mistake(
    "weights-from-predictions", "Your weights count the labels in y_pred. Count them in y_true."
)
AVERAGE_IGNORED = Mistake(
    "average-ignored", 'You return the same average for "macro" and for "weighted".'
)
SUPPORT_FROM_PREDICTIONS = Mistake(
    "support-from-predictions",
    "Your support counts the label in y_pred. Support is how often it really occurs, in y_true.",
)
SWAPPED_SCORES = Mistake(
    "precision-and-recall-swapped", "Precision and recall have changed places. Precision is first."
)
OVERFLOW = Mistake(
    "overflow",
    "These labels are stored as uint8, as MNIST's are, and that type stops at 255. Do your "
    "counting and arithmetic in plain integers, not in the labels' own type.",
)

# Inputs

ALPHABETS: list[list[Any]] = [
    [0, 1],
    [0, 1, 2],
    [1, 2],
    [-1, 1],
    [10, 3, 7, 1],
    ["ham", "spam", "eggs"],
]


def labels(y_true: Any, y_pred: Any, **more: Any) -> dict[str, Any]:
    return {"y_true": np.array(y_true), "y_pred": np.array(y_pred), **more}


@st.composite
def label_pairs(draw: st.DrawFn, with_positive: bool = False) -> dict[str, Any]:
    label = st.sampled_from(draw(st.sampled_from(ALPHABETS)))
    rows = draw(st.lists(st.tuples(label, label), min_size=1, max_size=12))
    return labels(*zip(*rows, strict=True), **({"positive": draw(label)} if with_positive else {}))


LONG = np.arange(700)
BINARY_CASES = [
    labels([1, 0], [1, 1]),
    labels([1, 1], [1, 0]),
    labels([0, 1], [0, 1]),
    labels([1, 0], [0, 1]),
    labels([0, 0], [0, 0]),
    labels([1, 0], [0, 0]),
    labels([0, 0], [1, 0]),
    labels([1, 1], [1, 1]),
    labels([1, 1, 1, 0, 0, 0, 0], [1, 0, 0, 1, 0, 0, 0]),
    labels([0, 1, 0, 1, 0, 1, 0, 0], [1, 1, 1, 1, 1, 0, 0, 0]),
    labels(LONG % 3 // 2, LONG % 7 // 5),  # Counts too large for a small integer type.
]
CASES = [
    *BINARY_CASES,
    labels([0, 1, 2, 2, 1, 1], [0, 2, 1, 2, 1, 0]),
    labels([2, 2, 1, 0, 0, 1, 2], [1, 2, 1, 1, 0, 1, 2]),
    labels([0, 1, 1], [0, 1, 2]),
    labels([1, 2, 2, 1], [0, 2, 1, 1]),
    labels([0, 1, 2], [0, 1, 1]),
    labels([2, 0, 1, 1], [1, 1, 1, 2]),
    labels([10, 3, 3, 1], [3, 3, 10, 1]),
    labels([2, 10, 10], [2, 2, 10]),
    labels([-1, 1, 1, -1], [1, 1, -1, -1]),
]
# Counts and label arithmetic that a byte cannot hold.
BYTE_CASES = [
    labels(np.uint8(LONG % 5 > 0), np.uint8(LONG % 7 > 0)),
    labels(np.uint8(LONG % 3 > 0), np.uint8(LONG % 11 > 0)),
    labels(np.uint8(LONG[:60] % 20), np.uint8(LONG[:60] % 21)),
]
TEXT_CASES = [
    labels(["ham", "ham"], ["hamster", "ham"]),
    labels(["hamster", "ham"], ["ham", "ham"]),
    labels(["spam", "ham", "ham"], ["spam", "spam", "ham"]),
    labels(["ham", "ham", "spam"], ["eggs", "ham", "spam"]),
    labels(["spam", "eggs", "spam", "ham", "spam"], ["spam", "spam", "ham", "eggs", "ham"]),
]
POSITIVE_CASES = [
    *CASES,
    *BYTE_CASES[:2],
    labels([0, 2], [0, 2]),
    labels([1, 2, 1], [1, 2, 2], positive=0),
    *(case | {"positive": 0} for case in CASES[7:13]),
    *(case | {"positive": 2} for case in CASES[11:14]),
    *(case | {"positive": "spam"} for case in TEXT_CASES),
]

# Oracles

sklearn_matrix = remembered(metrics.confusion_matrix)
sklearn_accuracy = remembered(metrics.accuracy_score)
sklearn_scores = remembered(metrics.precision_recall_fscore_support)


def binary_scores(y_true: Labels, y_pred: Labels, positive: Any = 1) -> tuple[float, ...]:
    """Return precision, recall and F1."""
    truth, alarms = y_true == positive, y_pred == positive
    return sklearn_scores(truth, alarms, average="binary", zero_division=0)[:3]


def scores_per_label(y_true: Labels, y_pred: Labels) -> np.ndarray:
    """Return rows of precisions, recalls, F1s and supports."""
    return np.array(sklearn_scores(y_true, y_pred, zero_division=0))


def report(y_true: Labels, y_pred: Labels, scores: np.ndarray) -> dict[Any, tuple]:
    rows = map(tuple, scores.T.tolist())
    return dict(zip(np.union1d(y_true, y_pred).tolist(), rows, strict=True))


# Models of wrong behaviour, and the inputs that bring mistakes out


def combining(formula: Callable[[float, float], float]) -> Callable[..., float]:
    return lambda **inputs: formula(*binary_scores(**inputs)[:2])


def on_0_and_1(model: Callable[[Labels, Labels], Any]) -> Callable[..., Any]:
    """Limit a model to the binary case: what such code does with other labels varies."""
    return lambda y_true, y_pred: model(y_true, y_pred) if {*y_true, *y_pred} == {0, 1} else np.nan


def specificity(y_true: Labels, y_pred: Labels, positive: Any = 1) -> float:
    return binary_scores(y_true != positive, y_pred != positive, True)[1]


def f1_of_averages(y_true: Labels, y_pred: Labels, average: str) -> float:
    p, r, *_ = sklearn_scores(y_true, y_pred, average=average, zero_division=0)
    return 2 * p * r / (p + r)


def averaging(average: str) -> Callable[..., float]:
    return lambda y_true, y_pred, **_: averaged(y_true, y_pred, average)


def averaged(y_true: Labels, y_pred: Labels, average: str) -> float:
    return sklearn_scores(y_true, y_pred, average=average, zero_division=0)[2]


def report_with_predicted_support(y_true: Labels, y_pred: Labels) -> dict[Any, tuple]:
    scores = scores_per_label(y_true, y_pred)
    scores[3] = scores_per_label(y_pred, y_true)[3]
    return report(y_true, y_pred, scores)


def has_same_counts(trial: Trial) -> bool:
    return sorted(trial.got.flat) == sorted(trial.expected.flat)


def has_other_labels(y_true: Labels, y_pred: Labels, **_: Any) -> bool:
    return not {*y_true, *y_pred} <= {0, 1}


def has_labels_that_are_no_indices(y_true: Labels, y_pred: Labels) -> bool:
    found = np.union1d(y_true, y_pred).tolist()
    return found != list(range(len(found)))


def has_a_zero_score(y_true: Labels, y_pred: Labels, **_: Any) -> bool:
    return not scores_per_label(y_true, y_pred)[2].all()


ONE_SIDED_CLASSES = [
    PREDICTED_ONLY_CLASS.only_when(lambda y_true, y_pred, **_: set(y_pred) - set(y_true)),
    ACTUAL_ONLY_CLASS.only_when(lambda y_true, y_pred, **_: set(y_true) - set(y_pred)),
]
ONLY_IN_BYTES = OVERFLOW.only_when(lambda y_true, **_: y_true.dtype == np.uint8)
LABEL_HANDLING = [
    ONLY_IN_BYTES,
    POSITIVE_IGNORED.only_when(lambda positive=1, **_: positive != 1),
    POSITIVE_IGNORED.only_when(lambda positive=1, **_: positive == 0),
    BINARY_ONLY.only_when(
        lambda y_true, y_pred, positive=1: not {*y_true, *y_pred} - {positive} <= {0, 1}
    ),
]

# Rules


@rule(
    "confusion_matrix",
    inputs=label_pairs(),
    edge_cases=CASES + BYTE_CASES + TEXT_CASES,
    mistakes=[
        TRANSPOSED.acts_like(lambda y_true, y_pred: sklearn_matrix(y_pred, y_true)),
        POSITIVES_FIRST.acts_like(on_0_and_1(lambda *pair: sklearn_matrix(*pair)[::-1, ::-1])),
        POSITIVES_FIRST.acts_like(on_0_and_1(lambda *pair: sklearn_matrix(*pair)[::-1, ::-1].T)),
        ONLY_IN_BYTES,
        *ONE_SIDED_CLASSES,
        UNSORTED_LABELS.looks_like(has_same_counts),
        LABELS_AS_INDICES.only_when(has_labels_that_are_no_indices),
        BINARY_ONLY.only_when(lambda y_true, y_pred: {*y_true, *y_pred} != {0, 1}),
    ],
)
def counts_each_pair_of_labels(student: Student, y_true: Labels, y_pred: Labels) -> None:
    """Rows are actual labels and columns predicted ones, over the sorted labels of both arrays."""
    student.call(y_true=y_true, y_pred=y_pred).expect(sklearn_matrix(y_true, y_pred))


@rule(
    "accuracy",
    inputs=label_pairs(),
    edge_cases=[*CASES, *BYTE_CASES, *TEXT_CASES, labels([200_000, 200_001], [200_001] * 2)],
    mistakes=[
        ERROR_RATE.acts_like(lambda **pair: 1 - sklearn_accuracy(**pair)),
        NO_TRUE_NEGATIVES.acts_like(on_0_and_1(lambda y_true, y_pred: np.mean(y_true & y_pred))),
        NO_TRUE_NEGATIVES.acts_like(on_0_and_1(metrics.jaccard_score)),
        ONLY_IN_BYTES,
        BINARY_ONLY.only_when(has_other_labels),
    ],
)
def is_the_share_of_equal_labels(student: Student, y_true: Labels, y_pred: Labels) -> None:
    """Accuracy is the share of rows, from 0 to 1, whose labels are equal."""
    student.call(y_true=y_true, y_pred=y_pred).expect(sklearn_accuracy(y_true, y_pred))


@rule(
    "precision",
    inputs=label_pairs(with_positive=True),
    edge_cases=POSITIVE_CASES,
    mistakes=[
        RECALL_INSTEAD.acts_like(combining(lambda p, r: r)),
        EMPTY_DENOMINATOR.only_when(lambda y_true, y_pred, positive=1: positive not in set(y_pred)),
        *LABEL_HANDLING,
    ],
)
def is_the_share_of_alarms_that_are_right(student: Student, **inputs: Any) -> None:
    """Precision is the share of predicted positives that are right, or 0.0 if there are none."""
    student.call(**inputs).expect(binary_scores(**inputs)[0])


@rule(
    "recall",
    inputs=label_pairs(with_positive=True),
    edge_cases=POSITIVE_CASES,
    mistakes=[
        PRECISION_INSTEAD.acts_like(combining(lambda p, r: p)),
        SPECIFICITY_INSTEAD.acts_like(specificity),
        EMPTY_DENOMINATOR.only_when(lambda y_true, y_pred, positive=1: positive not in set(y_true)),
        *LABEL_HANDLING,
    ],
)
def is_the_share_of_positives_found(student: Student, **inputs: Any) -> None:
    """Recall is the share of actual positives that are found, or 0.0 if there are none."""
    student.call(**inputs).expect(binary_scores(**inputs)[1])


@rule(
    "f1",
    inputs=label_pairs(with_positive=True),
    edge_cases=POSITIVE_CASES,
    mistakes=[
        ARITHMETIC_MEAN.acts_like(combining(lambda p, r: (p + r) / 2)),
        GEOMETRIC_MEAN.acts_like(combining(lambda p, r: (p * r) ** 0.5)),
        NO_FACTOR_TWO.acts_like(combining(lambda p, r: p * r / (p + r))),
        EMPTY_DENOMINATOR.only_when(lambda **inputs: binary_scores(**inputs)[2] == 0),
        *LABEL_HANDLING,
    ],
)
def is_the_harmonic_mean(student: Student, **inputs: Any) -> None:
    """F1 is the harmonic mean of precision and recall, or 0.0 if both are 0."""
    student.call(**inputs).expect(binary_scores(**inputs)[2])


AVERAGES = ["macro", "weighted"]


@rule(
    "averaged_f1",
    inputs=st.builds(dict, label_pairs(), average=st.sampled_from(AVERAGES)),
    edge_cases=[
        case | {"average": kind}
        for case in CASES[3:] + BYTE_CASES[1:] + TEXT_CASES
        for kind in AVERAGES
    ],
    draws=12,
    mistakes=[
        F1_OF_AVERAGES.acts_like(f1_of_averages),
        WEIGHTS_FROM_PREDICTIONS.acts_like(
            lambda y_true, y_pred, average: averaged(y_pred, y_true, average)
        ),
        AVERAGE_IGNORED.acts_like(averaging("macro")),
        AVERAGE_IGNORED.acts_like(averaging("weighted")),
        ONLY_IN_BYTES,
        *ONE_SIDED_CLASSES,
        EMPTY_DENOMINATOR.only_when(has_a_zero_score),
    ],
)
def averages_the_f1_of_each_label(student: Student, **inputs: Any) -> None:
    """The F1s of all labels in either array are averaged, plainly or by their counts in y_true."""
    student.call(**inputs).expect(averaged(**inputs))


@rule(
    "class_report",
    inputs=label_pairs(),
    edge_cases=CASES + BYTE_CASES + TEXT_CASES,
    mistakes=[
        SUPPORT_FROM_PREDICTIONS.acts_like(report_with_predicted_support),
        SWAPPED_SCORES.acts_like(
            lambda **pair: report(**pair, scores=scores_per_label(**pair)[[1, 0, 2, 3]])
        ),
        ONLY_IN_BYTES,
        *ONE_SIDED_CLASSES,
        EMPTY_DENOMINATOR.only_when(has_a_zero_score),
    ],
)
def lists_four_figures_per_label(student: Student, y_true: Labels, y_pred: Labels) -> None:
    """Each label in either array maps to its (precision, recall, f1, count in y_true)."""
    expected = report(y_true, y_pred, scores_per_label(y_true, y_pred))
    student.call(y_true=y_true, y_pred=y_pred).expect(expected)
