"""The rules of `metrics`. The oracle is scikit-learn."""

from typing import Any

import numpy as np
from hypothesis import strategies as st
from sklearn import metrics

from autograder.checks import Student, rule

from . import inputs, mistakes
from .oracles import (
    Labels,
    averaged,
    binary_scores,
    report,
    scores_per_label,
    sklearn_accuracy,
    sklearn_matrix,
)


@rule(
    "confusion_matrix",
    inputs=inputs.label_pairs(),
    edge_cases=inputs.CASES + inputs.BYTE_CASES + inputs.TEXT_CASES + inputs.ORDER_CASES,
    mistakes=[
        mistakes.TRANSPOSED.acts_like(lambda y_true, y_pred: sklearn_matrix(y_pred, y_true)),
        mistakes.POSITIVES_FIRST.acts_like(
            mistakes.on_0_and_1(lambda *pair: sklearn_matrix(*pair)[::-1, ::-1])
        ),
        mistakes.POSITIVES_FIRST.acts_like(
            mistakes.on_0_and_1(lambda *pair: sklearn_matrix(*pair)[::-1, ::-1].T)
        ),
        mistakes.ONE_LABEL.only_when(lambda y_true, y_pred: len({*y_true, *y_pred}) == 1),
        mistakes.ONLY_IN_BYTES,
        *mistakes.ONE_SIDED_CLASSES,
        mistakes.UNSORTED_LABELS.looks_like(mistakes.has_same_counts),
        mistakes.LABELS_AS_INDICES.only_when(mistakes.has_labels_that_are_no_indices),
        mistakes.BINARY_ONLY.only_when(lambda y_true, y_pred: {*y_true, *y_pred} != {0, 1}),
    ],
)
def counts_each_pair_of_labels(student: Student, y_true: Labels, y_pred: Labels) -> None:
    """Rows are actual labels and columns predicted ones, over the sorted labels of both arrays."""
    student.call(y_true=y_true, y_pred=y_pred).expect(sklearn_matrix(y_true, y_pred))


@rule(
    "accuracy",
    inputs=inputs.label_pairs(),
    edge_cases=[
        *inputs.CASES,
        *inputs.BYTE_CASES,
        *inputs.TEXT_CASES,
        *inputs.ORDER_CASES,
        inputs.labels([200_000, 200_001], [200_001] * 2),
    ],
    mistakes=[
        mistakes.ERROR_RATE.acts_like(lambda **pair: 1 - sklearn_accuracy(**pair)),
        mistakes.NO_TRUE_NEGATIVES.acts_like(
            mistakes.on_0_and_1(lambda y_true, y_pred: np.mean(y_true & y_pred))
        ),
        mistakes.NO_TRUE_NEGATIVES.acts_like(mistakes.on_0_and_1(metrics.jaccard_score)),
        mistakes.ONLY_IN_BYTES,
        mistakes.BINARY_ONLY.only_when(mistakes.has_other_labels),
    ],
)
def is_the_share_of_equal_labels(student: Student, y_true: Labels, y_pred: Labels) -> None:
    """Accuracy is the share of rows, from 0 to 1, whose labels are equal."""
    student.call(y_true=y_true, y_pred=y_pred).expect(sklearn_accuracy(y_true, y_pred))


@rule(
    "precision",
    inputs=inputs.label_pairs(with_positive=True),
    edge_cases=inputs.POSITIVE_CASES,
    mistakes=[
        mistakes.RECALL_INSTEAD.acts_like(mistakes.combining(lambda p, r: r)),
        mistakes.EMPTY_DENOMINATOR.only_when(
            lambda y_true, y_pred, positive=1: positive not in set(y_pred)
        ),
        *mistakes.LABEL_HANDLING,
    ],
)
def is_the_share_of_alarms_that_are_right(student: Student, **case: Any) -> None:
    """Precision is the share of predicted positives that are right, or 0.0 if there are none."""
    student.call(**case).expect(binary_scores(**case)[0])


@rule(
    "recall",
    inputs=inputs.label_pairs(with_positive=True),
    edge_cases=inputs.POSITIVE_CASES,
    mistakes=[
        mistakes.PRECISION_INSTEAD.acts_like(mistakes.combining(lambda p, r: p)),
        mistakes.SPECIFICITY_INSTEAD.acts_like(mistakes.specificity),
        mistakes.EMPTY_DENOMINATOR.only_when(
            lambda y_true, y_pred, positive=1: positive not in set(y_true)
        ),
        *mistakes.LABEL_HANDLING,
    ],
)
def is_the_share_of_positives_found(student: Student, **case: Any) -> None:
    """Recall is the share of actual positives that are found, or 0.0 if there are none."""
    student.call(**case).expect(binary_scores(**case)[1])


@rule(
    "f1",
    inputs=inputs.label_pairs(with_positive=True),
    edge_cases=inputs.POSITIVE_CASES,
    mistakes=[
        mistakes.ARITHMETIC_MEAN.acts_like(mistakes.combining(lambda p, r: (p + r) / 2)),
        mistakes.GEOMETRIC_MEAN.acts_like(mistakes.combining(lambda p, r: (p * r) ** 0.5)),
        mistakes.NO_FACTOR_TWO.acts_like(mistakes.combining(lambda p, r: p * r / (p + r))),
        mistakes.EMPTY_DENOMINATOR.only_when(lambda **case: binary_scores(**case)[2] == 0),
        *mistakes.LABEL_HANDLING,
    ],
)
def is_the_harmonic_mean(student: Student, **case: Any) -> None:
    """F1 is the harmonic mean of precision and recall, or 0.0 if both are 0."""
    student.call(**case).expect(binary_scores(**case)[2])


@rule(
    "averaged_f1",
    inputs=st.builds(dict, inputs.label_pairs(), average=st.sampled_from(inputs.AVERAGES)),
    edge_cases=[
        case | {"average": kind}
        for case in inputs.CASES[3:]
        + inputs.BYTE_CASES[1:]
        + inputs.TEXT_CASES
        + inputs.ORDER_CASES
        for kind in inputs.AVERAGES
    ],
    draws=12,
    mistakes=[
        mistakes.F1_OF_AVERAGES.acts_like(mistakes.f1_of_averages),
        mistakes.WEIGHTS_FROM_PREDICTIONS.acts_like(
            lambda y_true, y_pred, average: averaged(y_pred, y_true, average)
        ),
        mistakes.AVERAGE_IGNORED.acts_like(mistakes.averaging("macro")),
        mistakes.AVERAGE_IGNORED.acts_like(mistakes.averaging("weighted")),
        mistakes.ONLY_IN_BYTES,
        *mistakes.ONE_SIDED_CLASSES,
        mistakes.LABEL_NEVER_RIGHT.only_when(mistakes.has_a_zero_score),
    ],
)
def averages_the_f1_of_each_label(student: Student, **case: Any) -> None:
    """The F1s of all labels in either array are averaged, plainly or by their counts in y_true."""
    student.call(**case).expect(averaged(**case))


@rule(
    "class_report",
    inputs=inputs.label_pairs(),
    edge_cases=inputs.CASES + inputs.BYTE_CASES + inputs.TEXT_CASES + inputs.ORDER_CASES,
    mistakes=[
        mistakes.SUPPORT_FROM_PREDICTIONS.acts_like(mistakes.report_with_predicted_support),
        mistakes.SWAPPED_SCORES.acts_like(
            lambda **pair: report(**pair, scores=scores_per_label(**pair)[[1, 0, 2, 3]])
        ),
        mistakes.ONLY_IN_BYTES,
        *mistakes.ONE_SIDED_CLASSES,
        mistakes.LABEL_NEVER_RIGHT.only_when(mistakes.has_a_zero_score),
    ],
)
def lists_four_figures_per_label(student: Student, y_true: Labels, y_pred: Labels) -> None:
    """Each label in either array maps to its (precision, recall, f1, count in y_true)."""
    expected = report(y_true, y_pred, scores_per_label(y_true, y_pred))
    student.call(y_true=y_true, y_pred=y_pred).expect(expected)
