"""What the tasks of `curves` should give, and how their results are read."""

from typing import Any

import numpy as np
from sklearn import metrics

from autograder.checks import counted, remembered, show, values

Array = np.ndarray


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


def entry_difference(got: tuple[Array, ...], expected: tuple[Array, ...]) -> str:
    """Say how a precision/recall curve, sorted by threshold, differs from the right one."""
    lengths = [len(part) for part in got]
    if len(set(lengths)) > 1:
        counts = map(counted, lengths, ("precision", "recall", "threshold"))
        return "You have {}, {} and {}.".format(*counts)
    if lengths[0] != len(expected[0]):
        scores = counted(len(expected[0]), "distinct score")
        return f"You have {counted(lengths[0], 'threshold')}, for {scores}."
    if not values.same(got[2], expected[2]):
        return "Your thresholds are not the distinct scores."
    for name, ours, theirs in zip(("precision", "recall"), got, expected, strict=False):
        for row in np.flatnonzero(~values.matches(ours, theirs, values.TOLERANCE)):
            return (
                f"At the threshold {show(got[2][row])}, your {name} is {show(ours[row])}, "
                f"but should be {show(theirs[row])}."
            )
    return ""


def curve_difference(got: tuple[Array, Array], expected: tuple[Array, Array]) -> str:
    """Say how the corners of a ROC curve differ from the right ones."""
    ours, theirs = (
        [f"({x:.4g}, {y:.4g})" for x, y in zip(*curve, strict=True)] for curve in (got, expected)
    )
    if len(ours) > 1 and ours[-1] != theirs[-1] and ours[-1] not in theirs:
        # A missing end invites appending it, but here the rates themselves are wrong.
        return f"Your curve ends at {ours[-1]}, which is not on the right curve. Check both rates."
    if lacking := [point for point in theirs if point not in ours]:
        what = "the point" if lacking[0] in (theirs[0], theirs[-1]) else "a corner at"
        return f"Your curve lacks {what} {lacking[0]}."
    if extra := [point for point in ours if point not in theirs]:
        return f"Your curve goes through the point {extra[0]}, and should not."
    return "Your points are in the wrong order." if ours != theirs else ""
