"""The rules of `curves`. The oracle is scikit-learn."""

from typing import Any

import numpy as np
from hypothesis import strategies as st

from autograder.checks import Student, rule, values

from . import inputs, mistakes
from .oracles import (
    by_threshold,
    corners,
    curve_difference,
    entry_difference,
    good_thresholds,
    pr_curve,
    roc_corners,
    sklearn_auc,
    sklearn_average_precision,
    sklearn_pr_curve,
)

Array = np.ndarray

REAL_SIZE = (inputs.CHAPTER_ROWS, inputs.distinct_scores)


@rule(
    "predict_at",
    inputs=st.fixed_dictionaries(
        {
            "scores": st.lists(inputs.SCORE, min_size=1, max_size=6).map(np.array),
            "threshold": inputs.SCORE,
        }
    ),
    edge_cases=[
        {"scores": np.array(scores), "threshold": threshold}
        for scores in ([0.5], [-2.0, 0.0, 0.5, 3.0], [3.0, 0.4999999, 0.5000001, -2.0])
        for threshold in (0.5, 0.0, -2.0, 3.0, 7.0)
    ],
    mistakes=[
        mistakes.STRICT_COMPARISON.acts_like(lambda scores, threshold: scores > threshold),
        mistakes.INVERTED.acts_like(lambda scores, threshold: scores <= threshold),
        mistakes.INVERTED.acts_like(lambda scores, threshold: scores < threshold),
    ],
)
def is_true_from_the_threshold_up(student: Student, scores: Array, threshold: float) -> None:
    """There is one boolean per score, true where score >= threshold."""
    student.call(scores=scores, threshold=threshold).expect(np.greater_equal(scores, threshold))


@rule(
    "precision_recall_curve",
    inputs=inputs.scored_rows(),
    edge_cases=inputs.CASES,
    real_size=REAL_SIZE,
    mistakes=[
        mistakes.FIXED_GRID.looks_like(mistakes.uses_a_grid),
        mistakes.TIES_SPLIT.only_when(mistakes.has_ties),
        mistakes.EXTRA_END_POINT.looks_like(mistakes.has_extra_end_point),
        mistakes.STRICT_COMPARISON.looks_like(mistakes.strict_recalls),
        mistakes.SWAPPED_SCORES.looks_like(
            lambda trial: values.same(trial.got[1::-1], trial.expected[:2])
        ),
    ],
)
def has_a_point_per_distinct_score(student: Student, y_true: Array, scores: Array) -> None:
    """Each distinct score is one threshold, with the precision and recall of score >= it."""
    student.call(y_true=y_true, scores=scores).expect(
        pr_curve(y_true, scores), read=by_threshold, describe=entry_difference
    )


@rule("precision_recall_curve", edge_cases=[inputs.CROWDED])
def keeps_every_point_of_a_long_curve(student: Student, **rows: Array) -> None:
    """Each distinct score is one threshold, however many there are."""
    student.call(**rows).expect(pr_curve(**rows), read=by_threshold, describe=entry_difference)


@rule(
    "threshold_for_precision",
    inputs=st.builds(dict, inputs.scored_rows(), target=st.sampled_from(inputs.TARGETS)),
    edge_cases=[
        case | {"target": target} for case in inputs.CASES[:-1] for target in inputs.TARGETS[:3]
    ]
    + [case | {"target": target} for case in inputs.CASES[7:10] for target in inputs.TARGETS[3:]]
    # The best precision here is 2/3, which is 0.67 or 0.6667 only when rounded.
    + [inputs.scored([0, 1, 1], [3, 2, 1]) | {"target": target} for target in (0.67, 0.66667)]
    + [inputs.MANY_SCORES | {"target": target} for target in inputs.TARGETS[1:4]],
    real_size=(inputs.CHAPTER_ROWS, lambda rows: inputs.distinct_scores(rows) | {"target": 0.875}),
    draws=15,
    mistakes=[
        mistakes.HIGHEST_THRESHOLD.acts_like(
            lambda **case: max(good_thresholds(**case), default=None)
        ),
        mistakes.TARGET_EXCLUDED.acts_like(
            lambda target, **rows: min(good_thresholds(**rows, target=target + 1e-9), default=None)
        ),
        mistakes.STRICT_COMPARISON.acts_like(mistakes.strict_threshold),
        mistakes.ZERO_AS_NONE.only_when(
            lambda **case: min(good_thresholds(**case), default=None) == 0
        ),
        mistakes.OUT_OF_REACH.only_when(lambda **case: not good_thresholds(**case)),
        mistakes.ASSUMES_RISING.only_when(mistakes.precision_dips),
        mistakes.TIES_SPLIT.only_when(mistakes.has_ties),
        mistakes.ASSUMES_RISING.only_when(
            lambda **case: mistakes.precision_dips(**case) or not good_thresholds(**case)
        ),
        mistakes.NOT_A_SCORE.shown_by(mistakes.is_between_scores),
    ],
)
def is_the_lowest_score_that_reaches_the_target(student: Student, **case: Any) -> None:
    """The result is the lowest score whose precision is at least the target, or else None."""
    student.call(**case).expect(
        min(good_thresholds(**case), default=None),
        read=lambda value: None if value is None else values.number(value),
    )


@rule(
    "roc_curve",
    inputs=inputs.scored_rows(),
    edge_cases=inputs.CASES,
    real_size=REAL_SIZE,
    mistakes=[
        mistakes.GRID_OF_POINTS.shown_by(mistakes.has_far_more_points_than_rows),
        mistakes.LIST_OF_POINTS.shown_by(mistakes.is_a_list_of_points),
        mistakes.AXES_SWAPPED.acts_like(lambda **rows: roc_corners(**rows)[::-1]),
        mistakes.BACKWARDS.acts_like(
            lambda **rows: tuple(axis[::-1] for axis in roc_corners(**rows))
        ),
        mistakes.NO_ORIGIN.looks_like(mistakes.lacks_origin),
        mistakes.TIES_SPLIT.only_when(mistakes.has_ties),
        mistakes.STRICT_COMPARISON.looks_like(
            lambda trial: values.same(
                corners([np.append(axis, 1) for axis in trial.got]), trial.expected
            )
        ),
    ],
)
def runs_from_the_origin_to_one_one(student: Student, y_true: Array, scores: Array) -> None:
    """The line (fpr, tpr) runs from (0, 0) to (1, 1), through the point of each distinct score.
    Only its corners are shown here."""
    student.call(y_true=y_true, scores=scores).expect(
        roc_corners(y_true, scores), read=corners, describe=curve_difference
    )


@rule("roc_curve", edge_cases=[inputs.CROWDED])
def keeps_every_corner_of_a_long_curve(student: Student, **rows: Array) -> None:
    """The line passes through the point of each distinct score, however many there are."""
    student.call(**rows).expect(roc_corners(**rows), read=corners, describe=curve_difference)


@rule(
    "roc_auc",
    inputs=inputs.scored_rows(),
    edge_cases=[*inputs.CASES, inputs.MANY_SCORES],
    real_size=REAL_SIZE,
    mistakes=[
        mistakes.ONE_MINUS_AREA.acts_like(lambda **rows: 1 - sklearn_auc(*rows.values())),
        mistakes.NEVER_BELOW_HALF.acts_like(
            lambda **rows: 0.5 + abs(sklearn_auc(*rows.values()) - 0.5)
        ),
        mistakes.NEGATIVE_AREA.acts_like(lambda **rows: -sklearn_auc(*rows.values())),
        mistakes.TIES_NOT_HALF.only_when(mistakes.has_ties),
        mistakes.PR_AREA.acts_like(lambda **rows: sklearn_average_precision(*rows.values())),
        *(mistakes.PR_AREA.acts_like(model) for model in mistakes.PR_TRAPEZOIDS),
        *(mistakes.HARD_PREDICTIONS.acts_like(mistakes.auc_after(cut)) for cut in mistakes.CUTS),
    ],
)
def is_the_area_under_the_roc_curve(student: Student, y_true: Array, scores: Array) -> None:
    """ROC AUC is the chance that a positive scores higher than a negative. A tie counts half."""
    student.call(y_true=y_true, scores=scores).expect(sklearn_auc(y_true, scores))


@rule(
    "average_precision",
    inputs=inputs.scored_rows(),
    edge_cases=[*inputs.CASES, inputs.MANY_SCORES],
    real_size=REAL_SIZE,
    mistakes=[
        *(mistakes.TRAPEZOIDS.acts_like(model) for model in mistakes.PR_TRAPEZOIDS),
        mistakes.MEAN_OF_PRECISIONS.acts_like(
            lambda y_true, scores: pr_curve(y_true, mistakes.untied(scores))[0].mean()
        ),
        mistakes.MEAN_OF_PRECISIONS.acts_like(
            lambda y_true, scores: sklearn_pr_curve(y_true, mistakes.untied(scores))[0].mean()
        ),
        mistakes.MEAN_OF_PRECISIONS.acts_like(mistakes.mean_where_recall_rises),
        mistakes.FIRST_STEP_LOST.acts_like(mistakes.without_first_step),
        mistakes.TIES_SPLIT.only_when(mistakes.has_ties),
    ],
)
def sums_precision_times_the_step_in_recall(student: Student, y_true: Array, scores: Array) -> None:
    """For each distinct score, highest first, add its precision times the rise in recall."""
    student.call(y_true=y_true, scores=scores).expect(sklearn_average_precision(y_true, scores))
