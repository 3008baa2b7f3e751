"""The known mistakes in `curves`, and how each shows."""

from collections.abc import Callable
from typing import Any

import numpy as np
from sklearn import metrics

from autograder.checks import Mistake, Trial, values

from .oracles import (
    corners,
    good_thresholds,
    pr_curve,
    sklearn_auc,
    sklearn_average_precision,
    sklearn_pr_curve,
)

Array = np.ndarray


STRICT_COMPARISON = Mistake(
    "strict-comparison", "A score equal to the threshold counts as positive: use >=, not >."
)
INVERTED = Mistake(
    "inverted",
    "Your result is the wrong way round. High scores get True, and low scores get False.",
)
FIXED_GRID = Mistake(
    "fixed-grid",
    "Your thresholds are a fixed grid. Scores can be outside 0 to 1, and a grid misses some of "
    "them. Use the distinct scores as the thresholds.",
)
GRID_OF_POINTS = Mistake(
    "fixed-grid",
    "Your curve has far more points than there are scores, so its thresholds come from a fixed "
    "grid. Scores can be any numbers, and a grid misses some. Start at (0, 0), and then use each "
    "distinct score as a threshold, from the highest to the lowest.",
)
LIST_OF_POINTS = Mistake(
    "wrong-container",
    "Your points are right, but you return a list of pairs. Return two lists: "
    "first all the false positive rates, and then all the true positive rates.",
)
NOT_A_SCORE = Mistake(
    "not-a-score",
    "Your result is not one of the scores. Try each distinct score as the threshold, not a grid "
    "of other values, and return that score itself, not its position or its precision.",
)
TIES_SPLIT = Mistake(
    "ties-split",
    "This goes wrong when several rows have the same score. "
    "A threshold takes all of those rows or none of them. "
    "So each distinct score needs one step, which counts every row with that score.",
)
TIES_NOT_HALF = Mistake(
    "ties-split",
    "This goes wrong when several rows have the same score. "
    "A positive and a negative with the same score count as half a correct pair. "
    "On the curve, each distinct score makes one step. A step with both kinds of row is a slope, "
    "so the area under it is a trapezoid and not a rectangle.",
)
EXTRA_END_POINT = Mistake(
    "extra-end-point",
    "There is an extra end point, as scikit-learn adds. Give one entry per distinct score.",
)
SWAPPED_SCORES = Mistake(
    "precision-and-recall-swapped",
    "Precisions and recalls are swapped. Return the precisions first.",
)
ASSUMES_RISING = Mistake(
    "assumes-rising-precision",
    "Precision does not always rise with the threshold: it can fall and then rise again. "
    "If you stop at the first threshold that fails, or use a binary search, you can miss a lower "
    "one that works. Check them all.",
)
OUT_OF_REACH = Mistake(
    "target-out-of-reach",
    "No threshold reaches this target, so return None. Check for that case first: "
    "min of an empty list raises an error, and argmax gives 0 when everything is False.",
)
HIGHEST_THRESHOLD = Mistake(
    "highest-threshold",
    "That is the highest threshold that works. Return the lowest, which has the best recall.",
)
ZERO_AS_NONE = Mistake(
    "zero-as-none",
    "This goes wrong when the right threshold is 0. That is a real answer, but Python counts 0 as "
    "false. To ask whether you found a threshold, use `is None` for one value, and `len` for a "
    "list or an array.",
)
TARGET_EXCLUDED = Mistake(
    "strict-comparison", "A precision equal to the target is good enough: use >=, not >."
)
AXES_SWAPPED = Mistake(
    "axes-swapped",
    "The axes are swapped. Return the false positive rates first, then the true positive rates.",
)
NO_ORIGIN = Mistake(
    "no-origin",
    "The curve does not start at (0, 0). Add the point for a threshold above every score.",
)
BACKWARDS = Mistake(
    "backwards", "The curve runs from (1, 1) to (0, 0). Take the thresholds from high to low."
)
PR_AREA = Mistake(
    "pr-area",
    "That is the area under the precision/recall curve. ROC plots the true positive rate "
    "against the false positive rate.",
)
HARD_PREDICTIONS = Mistake(
    "hard-predictions",
    "You turned the scores into yes or no with one threshold, so your curve has only one point. "
    "AUC needs the scores themselves, with every threshold.",
)
ONE_MINUS_AREA = Mistake(
    "one-minus-area",
    "That is one minus the area. Either the axes are swapped, or the scores are ranked the "
    "wrong way: higher means more positive.",
)
NEVER_BELOW_HALF = Mistake(
    "never-below-half",
    "When the area is below 0.5, you return one minus the area. Return it as it is: "
    "a low area says that the scores rank the rows the wrong way round.",
)
NEGATIVE_AREA = Mistake(
    "negative-area", "The area is negative because the points run backwards. Start from (0, 0)."
)
TRAPEZOIDS = Mistake(
    "trapezoids",
    "You joined the points with trapezoids. Average precision uses rectangles: each precision "
    "times the step in recall that it comes with.",
)
MEAN_OF_PRECISIONS = Mistake(
    "mean-of-precisions",
    "That is the plain mean of the precisions. Multiply each precision by how much the recall "
    "rises at its threshold, and add those up.",
)
FIRST_STEP_LOST = Mistake(
    "first-step-lost", "The first step is missing. Recall starts at 0, before the highest score."
)


# Models of wrong behaviour, and the inputs that bring mistakes out


def has_ties(scores: Array, **_: Any) -> bool:
    return len(set(scores)) < len(scores)


def strict_recalls(trial: Trial) -> bool:
    return values.same(trial.got[1], np.append(trial.expected[1][1:], 0))


def has_extra_end_point(trial: Trial) -> bool:
    return len(trial.got[0]) == len(trial.expected[0]) + 1


def uses_a_grid(trial: Trial) -> bool:
    thresholds = trial.got[2]
    steps = np.diff(thresholds)
    is_own = np.isin(thresholds, trial.inputs["scores"]).all()
    is_even = np.allclose(steps, steps[:1], rtol=1e-3)
    return not is_own and is_even and (len(thresholds) > 4 or thresholds[0] == 0)


def has_far_more_points_than_rows(trial: Trial) -> bool:
    # A curve that is drawn as a staircase has two points for each row.
    return len(trial.answers[0].returned[0]) > 2 * len(trial.inputs["scores"]) + 4


def is_a_list_of_points(trial: Trial) -> bool:
    points = trial.answers[0].returned
    return values.same(corners(list(zip(*points, strict=True))), trial.expected)


def is_between_scores(trial: Trial) -> bool:
    return trial.got is not None and not np.isclose(trial.inputs["scores"], trial.got).any()


def precision_dips(y_true: Array, scores: Array, target: float) -> bool:
    """Say whether some threshold above the lowest good one misses the target."""
    good = good_thresholds(y_true, scores, target)
    return bool(good) and len(good) < len(set(scores[scores >= min(good)]))


def strict_threshold(y_true: Array, scores: Array, target: float) -> float | None:
    """Rows above a threshold are those at or above the next one."""
    precisions, _, thresholds = pr_curve(y_true, scores)
    return min(thresholds[:-1][precisions[1:] >= target], default=np.nan)


def lacks_origin(trial: Trial) -> bool:
    return values.same(corners([np.append(0, axis) for axis in trial.got]), trial.expected)


def pr_area(y_true: Array, scores: Array, end_point: bool) -> float:
    precisions, recalls, _ = (sklearn_pr_curve if end_point else pr_curve)(y_true, scores)
    return metrics.auc(recalls, precisions) if len(recalls) > 1 else 0.0


def pr_area_level_start(y_true: Array, scores: Array) -> float:
    precisions, recalls, _ = pr_curve(y_true, scores)
    return pr_area(y_true, scores, end_point=False) + precisions[-1] * recalls[-1]


def without_first_step(y_true: Array, scores: Array) -> float:
    precisions, recalls, _ = pr_curve(y_true, scores)
    return sklearn_average_precision(y_true, scores) - precisions[-1] * recalls[-1]


def mean_where_recall_rises(y_true: Array, scores: Array) -> float:
    precisions, _, thresholds = pr_curve(y_true, scores)
    return precisions[np.isin(thresholds, scores[y_true == 1])].mean()


def untied(scores: Array) -> Array:
    """Leave a model with no opinion on tied scores: what such code does with them varies."""
    if has_ties(scores):
        raise ValueError
    return scores


PR_TRAPEZOIDS: list[Callable[..., float]] = [
    lambda **rows: pr_area(**rows, end_point=True),
    lambda **rows: pr_area(**rows, end_point=False),
    pr_area_level_start,
]
CUTS = [
    lambda scores: scores >= 0.5,
    lambda scores: scores > 0.5,
    lambda scores: scores >= 0,
    lambda scores: scores > 0,
    lambda scores: scores >= scores.mean(),
    lambda scores: scores > scores.mean(),
    lambda scores: scores >= np.median(scores),
    lambda scores: scores > np.median(scores),
]


def auc_after(cut: Any) -> Any:
    return lambda y_true, scores: sklearn_auc(y_true, cut(scores))
