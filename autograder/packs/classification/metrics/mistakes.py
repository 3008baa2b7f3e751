"""The known mistakes in `metrics`, and how each shows."""

from collections.abc import Callable
from typing import Any

import numpy as np

from autograder.checks import Mistake, Trial

from .oracles import Labels, averaged, binary_scores, report, scores_per_label, sklearn_scores

TRANSPOSED = Mistake(
    "transposed",
    "Your rows and columns are swapped (transposed). "
    "Rows are actual labels, and columns are predicted labels.",
)
POSITIVES_FIRST = Mistake(
    "positives-first",
    "Your matrix starts with the positives, as some textbooks do. Here labels go in sorted "
    "order, so for 0 and 1 the true negatives are at the top left.",
)
LABELS_AS_INDICES = Mistake(
    "labels-as-indices",
    "This works only when the labels are 0, 1, 2 and so on. "
    "Do not use a label as a row or column number. Look up its position in the sorted list of "
    "labels.",
)
UNSORTED_LABELS = Mistake(
    "unsorted-labels",
    "The counts are right but their order is not. Sort the labels as they are, not as text: 2 "
    "comes before 10. Then check that the rows are the actual labels, and the columns the "
    "predicted ones.",
)
PREDICTED_ONLY_CLASS = Mistake(
    "predicted-only-class",
    "This goes wrong when a class occurs only in y_pred. Take the labels from both arrays: "
    "such a class counts too, though no row really has it.",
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
ONE_LABEL = Mistake(
    "one-label-padded",
    "This goes wrong when there is only one label. Then the matrix has one row and one column. "
    "Do not pad it to 2 by 2: its size is the number of labels that you find.",
)
NO_TRUE_NEGATIVES = Mistake(
    "no-true-negatives",
    "You counted only the true positives. A negative row that is predicted as negative is correct "
    "too.",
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
    "The denominator is 0 here. Check for that before you divide, and use 0.0 as the score.",
)
LABEL_NEVER_RIGHT = Mistake(
    "empty-denominator",
    "This goes wrong when some label is never predicted rightly. That label still counts, with "
    "0.0 as its score. Keep it among the labels, and use 0.0 wherever a denominator is 0.",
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
    "geometric-mean",
    "This is the geometric mean, the square root of P * R. F1 is the harmonic mean.",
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
    "These labels have the type uint8, like those of MNIST, and that type cannot hold a number "
    "above 255. Count with plain integers, not in the type of the labels.",
)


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
