"""The rules of `curves`. The oracle is scikit-learn."""

from collections.abc import Callable
from typing import Any

import numpy as np
from hypothesis import strategies as st
from sklearn import metrics

from autograder.checks import Mistake, Student, Trial, remembered, rule, values

Array = np.ndarray

STRICT_COMPARISON = Mistake(
    "strict-comparison", "A score equal to the threshold counts as positive: use >=, not >."
)
INVERTED = Mistake("inverted", "True is for the high scores, and you gave it to the low ones.")
FIXED_GRID = Mistake(
    "fixed-grid",
    "Your thresholds are a fixed grid. Scores need not lie between 0 and 1, and a grid misses "
    "steps: use the distinct scores themselves.",
)
TIES_SPLIT = Mistake(
    "ties-split",
    "This is right except for tied scores. No threshold can part them, so do not go row by "
    "row: they enter together, as one step per distinct score.",
)
TIES_NOT_HALF = Mistake(
    "ties-split",
    "This is right except for tied scores. A positive tied with a negative counts half, which "
    "on the curve is one diagonal step per distinct score.",
)
EXTRA_END_POINT = Mistake(
    "extra-end-point",
    "There is an extra end point, as scikit-learn adds. Give one entry per distinct score.",
)
SWAPPED_SCORES = Mistake(
    "precision-and-recall-swapped", "Precisions and recalls have changed places."
)
ASSUMES_RISING = Mistake(
    "assumes-rising-precision",
    "You assume that precision only rises with the threshold. It can dip and recover, so "
    "stopping at the first miss, or bisecting, overlooks lower thresholds. Check them all.",
)
OUT_OF_REACH = Mistake(
    "target-out-of-reach",
    "No threshold reaches this target, so the answer is None. Beware that min of nothing "
    "raises, and that argmax of all False is 0.",
)
HIGHEST_THRESHOLD = Mistake(
    "highest-threshold", "That is the highest threshold that works. The lowest keeps most recall."
)
ZERO_AS_NONE = Mistake(
    "zero-as-none",
    "A threshold of 0 is a real answer, but `if` and `or` treat it as false. Test with `is None`.",
)
TARGET_EXCLUDED = Mistake(
    "strict-comparison", "A precision equal to the target is good enough: use >=, not >."
)
AXES_SWAPPED = Mistake(
    "axes-swapped", "The axes are swapped. Return the false positive rates first, then the true."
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
    "You cut the scores at one threshold first, which leaves a curve of one point. AUC is "
    "about the ranking, so it needs every threshold.",
)
ONE_MINUS_AREA = Mistake(
    "one-minus-area",
    "That is one minus the area. Either the axes are swapped, or the scores are ranked the "
    "wrong way: higher means more positive.",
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
    "That is the plain mean of the precisions. Weight each by its step in recall, so that a "
    "threshold which finds no new positive counts for nothing.",
)
FIRST_STEP_LOST = Mistake(
    "first-step-lost", "The first step is missing. Recall starts at 0, before the highest score."
)

# Inputs


def scored(y_true: Any, scores: Any) -> dict[str, Any]:
    return {"y_true": np.array(y_true), "scores": np.array(scores, dtype=float)}


SCORE = st.integers(-8, 8).map(lambda quarters: quarters / 4)


@st.composite
def scored_rows(draw: st.DrawFn) -> dict[str, Any]:
    rows = [(0, draw(SCORE)), (1, draw(SCORE))]
    rows += draw(st.lists(st.tuples(st.integers(0, 1), SCORE), max_size=8))
    return scored(*zip(*draw(st.permutations(rows)), strict=True))


LONG = np.arange(300)
CASES = [
    scored([0, 1], [0.25, 0.75]),
    scored([1, 0], [0.25, 0.75]),
    scored([1, 0], [1, 1]),
    scored([0, 1], [1, 1]),
    scored([0, 1, 1], [-1, 0, 2]),
    scored([1, 0, 1, 0], [3, 2, 2, 1]),
    scored([0, 1, 0, 1, 1], [1, 1, 1, 0.5, 2]),
    scored([1, 0, 1, 1, 0, 0], [9, 7, 4, 2, -1, -5]),
    scored([0, 1, 1, 1, 0], [0.9, 0.8, 0.6, 0.3, 0.1]),
    scored([1, 1, 0, 1, 1, 1, 0, 0], [8, 7, 6, 5, 4, 3, 2, 1]),
    scored([0, 1, 0, 0, 1], [-40, -10, -20, -5, -30]),
    scored([1, 0, 0, 1, 0], [25000.5, -9000, 3.25, 1.5, 41000]),
    scored([0, 1, 0, 1], [0.5001, 0.5002, 0.5003, 0.5004]),
    scored([1, 0, 1, 0], [1e-9, 2e-9, 3e-9, 0]),
    scored([0, 1, 1, 0], [1e6, 1e6 + 1, 1e6 + 3, 1e6 + 2]),
    scored([1, 1, 0, 1], [2, 2, 1, 0]),
    scored([1, 0, 1, 1, 0], [3, 2, 1, 1, 1]),
    scored([1, 1, 1, 0, 1], [5, 5, 5, 4, 3]),
    scored(LONG % 3 // 2, LONG % 7 + LONG % 3 - 4),
]
# Enough distinct scores to show a curve that is thinned out, and few enough for plain loops.
CROWD = np.arange(1030)
CROWDED = scored(CROWD**2 % 7 // 4, CROWD * 37 % 1031 / 100)
# Fractions of a power of two are exact, so that "equal to the target" has one meaning.
TARGETS = [0.5, 0.75, 1.0, 0.625, 0.25, 0.0, 0.875]

# Oracles

sklearn_pr_curve = remembered(metrics.precision_recall_curve)
sklearn_roc_curve = remembered(metrics.roc_curve)
sklearn_auc = remembered(metrics.roc_auc_score)
sklearn_average_precision = remembered(metrics.average_precision_score)


def pr_curve(y_true: Array, scores: Array) -> tuple[Array, Array, Array]:
    """Return precisions, recalls and thresholds, lowest threshold first."""
    precisions, recalls, thresholds = sklearn_pr_curve(y_true, scores)
    return precisions[:-1], recalls[:-1], thresholds


def good_thresholds(y_true: Array, scores: Array, target: float) -> list[float]:
    precisions, _, thresholds = pr_curve(y_true, scores)
    return thresholds[precisions >= target].tolist()


def roc_corners(y_true: Array, scores: Array) -> tuple[Array, Array]:
    return corners(sklearn_roc_curve(y_true, scores)[:2])


# Reading answers


def by_threshold(curve: Any) -> tuple[Array, ...]:
    parts = tuple(values.numbers(part, ndim=1) for part in values.sequence(curve, 3))
    if len({len(part) for part in parts}) > 1:
        return parts
    return tuple(part[np.argsort(parts[2], kind="stable")] for part in parts)


def corners(curve: Any) -> tuple[Array, Array]:
    """Keep only the points of a line at which it starts, turns or ends."""
    x, y = (values.numbers(part, ndim=1) for part in values.sequence(curve, 2))
    if len(x) != len(y):
        raise values.WrongFormError("two lists of equal length")
    kept: list[complex] = []
    for point in x + 1j * y:
        if kept and abs(point - kept[-1]) <= 2 * values.TOLERANCE:
            continue
        if len(kept) > 1 and abs(np.angle((point - kept[-1]) / (kept[-1] - kept[-2]))) < 1e-3:
            kept.pop()
        kept.append(point)
    return np.real(kept), np.imag(kept)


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


# Rules


@rule(
    "predict_at",
    inputs=st.fixed_dictionaries(
        {"scores": st.lists(SCORE, min_size=1, max_size=6).map(np.array), "threshold": SCORE}
    ),
    edge_cases=[
        {"scores": np.array(scores), "threshold": threshold}
        for scores in ([0.5], [-2.0, 0.0, 0.5, 3.0], [3.0, 0.4999999, 0.5000001, -2.0])
        for threshold in (0.5, 0.0, -2.0, 3.0, 7.0)
    ],
    mistakes=[
        STRICT_COMPARISON.acts_like(lambda scores, threshold: scores > threshold),
        INVERTED.acts_like(lambda scores, threshold: scores <= threshold),
        INVERTED.acts_like(lambda scores, threshold: scores < threshold),
    ],
)
def is_true_from_the_threshold_up(student: Student, scores: Array, threshold: float) -> None:
    """There is one boolean per score, true where score >= threshold."""
    student.call(scores=scores, threshold=threshold).expect(np.greater_equal(scores, threshold))


@rule(
    "precision_recall_curve",
    inputs=scored_rows(),
    edge_cases=CASES,
    mistakes=[
        FIXED_GRID.looks_like(uses_a_grid),
        TIES_SPLIT.only_when(has_ties),
        EXTRA_END_POINT.looks_like(has_extra_end_point),
        STRICT_COMPARISON.looks_like(strict_recalls),
        SWAPPED_SCORES.looks_like(lambda trial: values.same(trial.got[1::-1], trial.expected[:2])),
    ],
)
def has_a_point_per_distinct_score(student: Student, y_true: Array, scores: Array) -> None:
    """Each distinct score is one threshold, with the precision and recall of score >= it."""
    student.call(y_true=y_true, scores=scores).expect(pr_curve(y_true, scores), read=by_threshold)


@rule("precision_recall_curve", edge_cases=[CROWDED])
def keeps_every_point_of_a_long_curve(student: Student, **rows: Array) -> None:
    """Each distinct score is one threshold, however many there are."""
    student.call(**rows).expect(pr_curve(**rows), read=by_threshold)


@rule(
    "threshold_for_precision",
    inputs=st.builds(dict, scored_rows(), target=st.sampled_from(TARGETS)),
    edge_cases=[case | {"target": target} for case in CASES[:-1] for target in TARGETS[:3]]
    + [case | {"target": target} for case in CASES[7:10] for target in TARGETS[3:]],
    draws=15,
    mistakes=[
        HIGHEST_THRESHOLD.acts_like(lambda **case: max(good_thresholds(**case), default=None)),
        TARGET_EXCLUDED.acts_like(
            lambda target, **rows: min(good_thresholds(**rows, target=target + 1e-9), default=None)
        ),
        STRICT_COMPARISON.acts_like(strict_threshold),
        ZERO_AS_NONE.only_when(lambda **case: min(good_thresholds(**case), default=None) == 0),
        OUT_OF_REACH.only_when(lambda **case: not good_thresholds(**case)),
        ASSUMES_RISING.only_when(precision_dips),
        TIES_SPLIT.only_when(has_ties),
        ASSUMES_RISING.only_when(
            lambda **case: precision_dips(**case) or not good_thresholds(**case)
        ),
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
    inputs=scored_rows(),
    edge_cases=CASES,
    mistakes=[
        AXES_SWAPPED.acts_like(lambda **rows: roc_corners(**rows)[::-1]),
        BACKWARDS.acts_like(lambda **rows: tuple(axis[::-1] for axis in roc_corners(**rows))),
        NO_ORIGIN.looks_like(lacks_origin),
        TIES_SPLIT.only_when(has_ties),
        STRICT_COMPARISON.looks_like(
            lambda trial: values.same(
                corners([np.append(axis, 1) for axis in trial.got]), trial.expected
            )
        ),
    ],
)
def runs_from_the_origin_to_one_one(student: Student, y_true: Array, scores: Array) -> None:
    """The line (fpr, tpr) runs from (0, 0) to (1, 1), through the point of each distinct score.
    Only its corners are shown here."""
    student.call(y_true=y_true, scores=scores).expect(roc_corners(y_true, scores), read=corners)


@rule("roc_curve", edge_cases=[CROWDED])
def keeps_every_corner_of_a_long_curve(student: Student, **rows: Array) -> None:
    """The line passes through the point of each distinct score, however many there are."""
    student.call(**rows).expect(roc_corners(**rows), read=corners)


@rule(
    "roc_auc",
    inputs=scored_rows(),
    edge_cases=CASES,
    mistakes=[
        ONE_MINUS_AREA.acts_like(lambda **rows: 1 - sklearn_auc(*rows.values())),
        NEGATIVE_AREA.acts_like(lambda **rows: -sklearn_auc(*rows.values())),
        TIES_NOT_HALF.only_when(has_ties),
        PR_AREA.acts_like(lambda **rows: sklearn_average_precision(*rows.values())),
        *(PR_AREA.acts_like(model) for model in PR_TRAPEZOIDS),
        *(HARD_PREDICTIONS.acts_like(auc_after(cut)) for cut in CUTS),
    ],
)
def is_the_area_under_the_roc_curve(student: Student, y_true: Array, scores: Array) -> None:
    """ROC AUC is the chance that a positive outscores a negative, where a tie counts half."""
    student.call(y_true=y_true, scores=scores).expect(sklearn_auc(y_true, scores))


@rule(
    "average_precision",
    inputs=scored_rows(),
    edge_cases=CASES,
    mistakes=[
        *(TRAPEZOIDS.acts_like(model) for model in PR_TRAPEZOIDS),
        MEAN_OF_PRECISIONS.acts_like(
            lambda y_true, scores: pr_curve(y_true, untied(scores))[0].mean()
        ),
        MEAN_OF_PRECISIONS.acts_like(
            lambda y_true, scores: sklearn_pr_curve(y_true, untied(scores))[0].mean()
        ),
        MEAN_OF_PRECISIONS.acts_like(mean_where_recall_rises),
        FIRST_STEP_LOST.acts_like(without_first_step),
        TIES_SPLIT.only_when(has_ties),
    ],
)
def sums_precision_times_the_step_in_recall(student: Student, y_true: Array, scores: Array) -> None:
    """From the highest distinct score down, each precision counts by the recall gained there."""
    student.call(y_true=y_true, scores=scores).expect(sklearn_average_precision(y_true, scores))
