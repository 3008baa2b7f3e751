"""# Thresholds and curves

Most classifiers compute a **score** and say yes when it reaches a **threshold**.
The threshold is yours to choose, and each choice is a different classifier.

## The precision/recall trade-off

Six rows, from the highest score down. Use each score in turn as the threshold:

| score | label | alarms so far | precision | recall | false positive rate |
|---|---|---|---|---|---|
| 9 | 1 | 1 | 1/1 | 1/3 | 0/3 |
| 7 | 0 | 2 | 1/2 | 1/3 | 1/3 |
| 4 | 1 | 3 | 2/3 | 2/3 | 1/3 |
| 2 | 1 | 4 | 3/4 | 3/3 | 1/3 |
| -1 | 0 | 5 | 3/5 | 3/3 | 2/3 |
| -5 | 0 | 6 | 3/6 | 3/3 | 3/3 |

A lower threshold never loses recall, and tends to cost precision. Only tends:
here precision falls to 1/2 and then climbs back to 3/4.

## Two curves, two areas

The **PR curve** plots precision against recall. **Average precision** adds up
each precision times the recall gained at that step: (1 + 2/3 + 3/4) / 3.

The **ROC curve** plots recall (the true positive rate) against the false positive
rate, FP / all actual negatives. It starts at (0, 0), with a threshold above every
score. The area under it, **ROC AUC**, is the chance that a random positive outscores
a random negative: 7 of the 9 pairs here. Guessing gives 0.5.

```pycon
>>> from sklearn.metrics import average_precision_score, roc_auc_score
>>> labels, scores = [1, 0, 1, 1, 0, 0], [9, 7, 4, 2, -1, -5]
>>> print(f"{average_precision_score(labels, scores):.3f}")
0.806
>>> print(f"{roc_auc_score(labels, scores):.3f}")
0.778
```

## Which curve?

Prefer the PR curve when positives are rare, or when false alarms are what hurts.
Copy every negative a hundred times: ROC does not move, since it uses rates, but the
alarms are now mostly false, and only the PR curve says so.

```pycon
>>> labels, scores = [1, 1, 1] + [0, 0, 0] * 100, [9, 4, 2] + [7, -1, -5] * 100
>>> print(f"{roc_auc_score(labels, scores):.3f}")
0.778
>>> print(f"{average_precision_score(labels, scores):.3f}")
0.350
```

## The trap: ties

No threshold can part two rows with the same score. They enter together and make
one point, so walk over the **distinct** scores, not over the rows.
"""

import numpy as np


def predict_at(scores: np.ndarray, threshold: float) -> np.ndarray:
    """Return one boolean per score: true where it is at least `threshold`."""
    ### BEGIN SOLUTION
    return scores >= threshold
    ### END SOLUTION


def precision_recall_curve(y_true: np.ndarray, scores: np.ndarray) -> tuple:
    """Return (precisions, recalls, thresholds), three sequences of equal length.

    There is one entry per distinct score, in any order, and no extra end point:
    the precision and recall of predicting 1 where score >= that threshold.
    y_true holds both 0 and 1. Scores are any finite floats, and may be tied.
    """
    ### BEGIN SOLUTION
    thresholds = np.unique(scores)
    alarms = [predict_at(scores, threshold) for threshold in thresholds]
    hits = np.array([y_true[alarm].sum() for alarm in alarms])
    return hits / np.sum(alarms, axis=1), hits / y_true.sum(), thresholds
    ### END SOLUTION


def threshold_for_precision(y_true: np.ndarray, scores: np.ndarray, target: float) -> float | None:
    """Return the lowest score that, as a threshold, gives precision >= `target`.

    Return None if no score does. A row is predicted 1 where score >= threshold.
    y_true holds both 0 and 1. Scores are any finite floats, and may be tied.
    """
    ### BEGIN SOLUTION
    precisions, _, thresholds = precision_recall_curve(y_true, scores)
    good_enough = thresholds[precisions >= target]
    return float(good_enough.min()) if good_enough.size else None
    ### END SOLUTION


def roc_curve(y_true: np.ndarray, scores: np.ndarray) -> tuple:
    """Return (fpr, tpr): the ROC curve's points, in order from (0, 0) to (1, 1).

    fpr is the false positive rate and tpr the true positive rate. The curve is
    judged as a line, so repeated points and points along a straight piece are free.
    y_true holds both 0 and 1. Scores are any finite floats, and may be tied.
    """
    ### BEGIN SOLUTION
    # No score reaches infinity, which gives the point (0, 0).
    thresholds = [np.inf, *np.unique(scores)[::-1]]
    fpr = [predict_at(scores[y_true == 0], threshold).mean() for threshold in thresholds]
    tpr = [predict_at(scores[y_true == 1], threshold).mean() for threshold in thresholds]
    return np.array(fpr), np.array(tpr)
    ### END SOLUTION


def roc_auc(y_true: np.ndarray, scores: np.ndarray) -> float:
    """Return the area under the ROC curve.

    A positive and a negative with the same score count as half a correct ranking.
    y_true holds both 0 and 1. Scores are any finite floats.
    """
    ### BEGIN SOLUTION
    fpr, tpr = roc_curve(y_true, scores)
    mean_heights = (tpr[:-1] + tpr[1:]) / 2
    return float(np.sum(np.diff(fpr) * mean_heights))
    ### END SOLUTION


def average_precision(y_true: np.ndarray, scores: np.ndarray) -> float:
    """Return the sum, over the distinct scores, of precision times the step in recall.

    Go from the highest threshold to the lowest, with recall starting at 0.
    y_true holds both 0 and 1. Scores are any finite floats, and may be tied.
    """
    ### BEGIN SOLUTION
    precisions, recalls, thresholds = precision_recall_curve(y_true, scores)
    highest_first = np.argsort(-thresholds)
    steps = np.diff(recalls[highest_first], prepend=0)
    return float(np.sum(precisions[highest_first] * steps))
    ### END SOLUTION
