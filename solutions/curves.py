"""# Thresholds and curves

Most classifiers do not just say yes or no. First they give each row a **score**: a
number that is higher when "yes" is more likely. Then they say yes if the score is at
least some **threshold**. You can choose that threshold.

![Scores from a detector of eights, on scikit-learn's small digits. Everything to the right of
the threshold raises an alarm.](scores_and_threshold.png)

Move the threshold to the left, and you find more eights but raise more false alarms.
Move it to the right, and the opposite happens.

## Trying every threshold

Here are six rows, from the highest score to the lowest. Three are really positive (label
1). We use each score in turn as the threshold. The **false positive rate** is the share
of the really negative rows that raise an alarm.

| score | label | alarms | precision | recall | false positive rate |
|---|---|---|---|---|---|
| 9 | 1 | 1 | 1/1 | 1/3 | 0/3 |
| 7 | 0 | 2 | 1/2 | 1/3 | 1/3 |
| 4 | 1 | 3 | 2/3 | 2/3 | 1/3 |
| 2 | 1 | 4 | 3/4 | 3/3 | 1/3 |
| -1 | 0 | 5 | 3/5 | 3/3 | 2/3 |
| -5 | 0 | 6 | 3/6 | 3/3 | 3/3 |

When the threshold goes down, recall never goes down. Precision usually does, but not
always: here it falls to 1/2 and then climbs back to 3/4.

## Two curves

![The six rows of the table as a PR curve and as a ROC curve. The shaded areas are the average
precision and the ROC AUC.](two_curves.png)

The **PR curve** draws precision against recall. **Average precision** is the area under
its steps. Go down the table. At each row, multiply the precision by the recall that this
row added. Then add it all up: 1 * 1/3 + 2/3 * 1/3 + 3/4 * 1/3 = 0.806.

The **ROC curve** draws recall against the false positive rate. Here recall has a second
name, the **true positive rate**. The curve starts at (0, 0): a threshold above every
score raises no alarm. It ends at (1, 1).

The area under the ROC curve is the **ROC AUC**. It is also the chance that a random
positive row has a higher score than a random negative row: 7 of the 9 pairs here. A
perfect model gets 1, and guessing gets about 0.5.

```pycon
>>> from sklearn.metrics import average_precision_score, roc_auc_score
>>> labels, scores = [1, 0, 1, 1, 0, 0], [9, 7, 4, 2, -1, -5]
>>> print(f"{average_precision_score(labels, scores):.3f} {roc_auc_score(labels, scores):.3f}")
0.806 0.778
```

## Which curve?

Use the PR curve when positives are rare. To see why, copy each negative row a hundred
times. Most alarms are now false. The ROC AUC does not change, but average precision does:

```pycon
>>> labels, scores = [1, 1, 1] + [0, 0, 0] * 100, [9, 4, 2] + [7, -1, -5] * 100
>>> print(f"{average_precision_score(labels, scores):.3f} {roc_auc_score(labels, scores):.3f}")
0.350 0.778
```

## NumPy for these tasks

`np.sort` sorts values. `np.unique` also removes the repeats, so each **distinct** value
is left once. `np.argsort` gives the positions that would sort an array. You can use those
to put a second array in the same order.

```pycon
>>> import numpy as np
>>> ages, names = np.array([30, 10, 30, 20]), np.array(["Ana", "Bo", "Cy", "Di"])
>>> print(np.sort(ages), np.unique(ages), np.unique(ages)[::-1])  # [::-1] reverses.
[10 20 30 30] [10 20 30] [30 20 10]
>>> print(names[np.argsort(ages)][:2])  # The two youngest.
['Bo' 'Di']
>>> print(ages[ages > 15].min(), ages[ages > 99].size)  # An empty array has size 0, and no min.
20 0
```

A loop over the thresholds is enough to pass. On big data, `np.searchsorted` is much
faster. For each limit, it counts how many values of a sorted array are below it.
`np.inf` is infinity, which is above every number.

```pycon
>>> print(np.searchsorted(np.sort(ages), [10, 30, np.inf]))
[0 2 4]
```

`np.diff` gives the step from each value to the next. The area under one straight piece of
a curve is its width times the mean of its two heights. That shape is a trapezoid.

```pycon
>>> hours = np.array([1, 3, 7])
>>> print(np.diff(hours), np.diff(hours, prepend=0))  # prepend=0 starts from 0.
[2 4] [1 2 4]
>>> print(hours[:-1], hours[1:])  # Where each piece starts, and where it ends.
[1 3] [3 7]
```

## The trap: equal scores

Two rows with the same score are a **tie**. No threshold can separate them: both raise an
alarm, or neither does. So make one point for each distinct score, not one for each row.

## Check yourself

**1.** Someone says: "My model has 99% precision." What should you ask?

> **Answer.** "At what recall?" A very high threshold often gives high precision, because
> the model then raises only a few safe alarms. It may miss almost everything.

**2.** One card payment in 10,000 is fraud. Two detectors both have a ROC AUC of 0.99.
Are they equally useful?

> **Answer.** You cannot tell yet. A false positive rate of only 1% means about 100 false
> alarms for each real fraud. Compare their PR curves.

## Read more in the user guide

- [Tuning the decision threshold](https://scikit-learn.org/stable/modules/classification_threshold.html)
- [The ROC curve](https://scikit-learn.org/stable/modules/model_evaluation.html#roc-metrics)
"""

import numpy as np


def predict_at(scores: np.ndarray, threshold: float) -> np.ndarray:
    """Return one True or False for each score: True if the score is at least `threshold`.

    >>> print(predict_at(np.array([-2.0, 0.5, 3.0]), 0.5))
    [False  True  True]
    """
    ### BEGIN SOLUTION
    return scores >= threshold
    ### END SOLUTION


def precision_recall_curve(y_true: np.ndarray, scores: np.ndarray) -> tuple:
    """Return (precisions, recalls, thresholds): three arrays of the same length.

    Use each distinct score as a threshold. Predict 1 where score >= threshold, and
    compute the precision and the recall of those predictions.

    >>> y_true, scores = np.array([1, 0, 1, 0]), np.array([9.0, 4.0, 4.0, 1.0])
    >>> for array in precision_recall_curve(y_true, scores):
    ...     print(array.round(2))
    [0.5  0.67 1.  ]
    [1.  1.  0.5]
    [1. 4. 9.]

    - The thresholds can be in any order, if the other two arrays follow that order.
    - scikit-learn adds an extra point at the end. Do not add it.
    - y_true holds 0 and 1, and always has both.
    - Scores can be any floats from minus ten million to ten million. Some can be equal.
    """
    ### BEGIN SOLUTION
    thresholds = np.unique(scores)
    positives = np.sort(scores[y_true == 1])
    # searchsorted counts the scores below each threshold. All the others raise an alarm.
    alarms = len(scores) - np.searchsorted(np.sort(scores), thresholds)
    hits = len(positives) - np.searchsorted(positives, thresholds)
    return hits / alarms, hits / len(positives), thresholds
    ### END SOLUTION


def threshold_for_precision(y_true: np.ndarray, scores: np.ndarray, target: float) -> float | None:
    """Return the lowest threshold that gives a precision of at least `target`.

    The threshold must be one of the scores. A row is predicted 1 if score >= threshold.

    Here the thresholds 9, 7, 4 and 2 give the precisions 1, 0.5, 0.67 and 0.5:

    >>> threshold_for_precision(np.array([1, 0, 1, 0]), np.array([9.0, 7.0, 4.0, 2.0]), 0.6)
    4.0

    - If no threshold reaches the target, return None.
    - y_true holds 0 and 1, and always has both.
    - Scores can be any floats from minus ten million to ten million. Some can be equal.
    """
    ### BEGIN SOLUTION
    precisions, _, thresholds = precision_recall_curve(y_true, scores)
    good_enough = thresholds[precisions >= target]
    return float(good_enough.min()) if good_enough.size else None
    ### END SOLUTION


def roc_curve(y_true: np.ndarray, scores: np.ndarray) -> tuple:
    """Return (fpr, tpr): the points of the ROC curve, in order from (0, 0) to (1, 1).

    fpr holds the false positive rates, and tpr holds the true positive rates.

    >>> fpr, tpr = roc_curve(np.array([1, 0, 1, 0]), np.array([9.0, 4.0, 4.0, 1.0]))
    >>> print(fpr, tpr)
    [0.  0.  0.5 1. ] [0.  0.5 1.  1. ]

    - Only the line through your points is checked. You may repeat a point. You may keep
      or leave out a point in the middle of a straight piece.
    - y_true holds 0 and 1, and always has both.
    - Scores can be any floats from minus ten million to ten million. Some can be equal.
    """
    ### BEGIN SOLUTION
    # No score reaches infinity, which gives the point (0, 0).
    thresholds = [np.inf, *np.unique(scores)[::-1]]
    negatives, positives = np.sort(scores[y_true == 0]), np.sort(scores[y_true == 1])
    # searchsorted counts the scores below each threshold. All the others raise an alarm.
    fpr = 1 - np.searchsorted(negatives, thresholds) / len(negatives)
    tpr = 1 - np.searchsorted(positives, thresholds) / len(positives)
    return fpr, tpr
    ### END SOLUTION


def roc_auc(y_true: np.ndarray, scores: np.ndarray) -> float:
    """Return the area under the ROC curve.

    This is also the share of (positive, negative) pairs of rows in which the positive
    row has the higher score. A pair with equal scores counts as half.

    Here the positive row wins in three pairs, and the fourth pair is equal:

    >>> roc_auc(np.array([1, 0, 1, 0]), np.array([9.0, 4.0, 4.0, 1.0]))
    0.875

    - y_true holds 0 and 1, and always has both.
    - Scores can be any floats from minus ten million to ten million.
    """
    ### BEGIN SOLUTION
    fpr, tpr = roc_curve(y_true, scores)
    mean_heights = (tpr[:-1] + tpr[1:]) / 2
    return float(np.sum(np.diff(fpr) * mean_heights))
    ### END SOLUTION


def average_precision(y_true: np.ndarray, scores: np.ndarray) -> float:
    """Return the average precision: the area under the steps of the PR curve.

    Go through the distinct scores from the highest to the lowest, and use each one as a
    threshold. Multiply its precision by the recall that it adds. Return the sum.

    Here the threshold 9 adds 1.0 * 0.5, and the threshold 2 adds 0.5 * 0.5:

    >>> average_precision(np.array([1, 0, 0, 1]), np.array([9.0, 7.0, 4.0, 2.0]))
    0.75

    - Before the first threshold, the recall is 0.
    - y_true holds 0 and 1, and always has both.
    - Scores can be any floats from minus ten million to ten million. Some can be equal.
    """
    ### BEGIN SOLUTION
    precisions, recalls, thresholds = precision_recall_curve(y_true, scores)
    highest_first = np.argsort(-thresholds)
    steps = np.diff(recalls[highest_first], prepend=0)
    return float(np.sum(precisions[highest_first] * steps))
    ### END SOLUTION
