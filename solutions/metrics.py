"""# Measuring a classifier

A classifier can be wrong in two ways: it raises a false alarm, or it misses
what it was looking for. One number hides the difference, so start by counting.

## The confusion matrix

Each row is an **actual** class and each column a **predicted** class, both in
sorted order. Take ten messages, where 1 means spam:

```pycon
>>> from sklearn import metrics
>>> actual    = [0, 0, 0, 0, 0, 0, 1, 1, 1, 1]
>>> predicted = [0, 0, 0, 0, 0, 1, 1, 1, 0, 0]
>>> metrics.confusion_matrix(actual, predicted).tolist()
[[5, 1], [2, 2]]
```

That is 5 true negatives (TN), 1 false positive (FP), 2 false negatives (FN) and
2 true positives (TP). Every other score is a ratio of these counts.

| score | question | ratio | here |
|---|---|---|---|
| accuracy | How many labels are right? | right / all | 7/10 |
| precision | How many alarms are real? | TP / (TP + FP) | 2/3 |
| recall | How many real cases are found? | TP / (TP + FN) | 2/4 |
| F1 | Are both good? | 2PR / (P + R) | 4/7 |

F1 is the harmonic mean of precision P and recall R. It stays near the smaller
of the two, so a model cannot buy it by giving one of them up.

## More than two classes

Let each class in turn be the positive one, with all others negative. That gives
one F1 per class. The **macro** average counts each class once. The **weighted**
average counts it by its **support**, the number of rows that really belong to it.

```pycon
>>> metrics.f1_score(actual, predicted, average=None).round(3).tolist()
[0.769, 0.571]
>>> round((0.769 + 0.571) / 2, 2), round(0.6 * 0.769 + 0.4 * 0.571, 2)
(0.67, 0.69)
```

## The trap: accuracy on skewed classes

When one message in a hundred is spam, a filter that does nothing is 99% accurate.
Recall gives it away.

```pycon
>>> actual, predicted = [1] + [0] * 99, [0] * 100
>>> float(metrics.accuracy_score(actual, predicted))
0.99
>>> float(metrics.recall_score(actual, predicted))
0.0
```

This filter raises no alarm, so its precision is 0/0. By convention that is 0.0.
"""

import numpy as np


def confusion_matrix(y_true: np.ndarray, y_pred: np.ndarray) -> np.ndarray:
    """Count how often each actual label was predicted as each label.

    Rows are actual labels and columns are predicted labels. Both run over the
    sorted labels found in either array, which may be any integers or strings.
    For y_true [3, 3, 7] and y_pred [3, 7, 7] the result is [[1, 1], [0, 1]].
    """
    ### BEGIN SOLUTION
    labels = np.union1d(y_true, y_pred)
    position = {label: index for index, label in enumerate(labels)}
    counts = np.zeros((len(labels), len(labels)), dtype=int)
    for actual, predicted in zip(y_true, y_pred, strict=True):
        counts[position[actual], position[predicted]] += 1
    return counts
    ### END SOLUTION


def accuracy(y_true: np.ndarray, y_pred: np.ndarray) -> float:
    """Return the share of rows, from 0 to 1, whose two labels are equal.

    Labels may be any integers or strings, and there is at least one row.
    """
    ### BEGIN SOLUTION
    return float(np.mean(y_true == y_pred))
    ### END SOLUTION


def precision(y_true: np.ndarray, y_pred: np.ndarray, positive: int | str = 1) -> float:
    """Return the share of the rows predicted as `positive` that really are.

    Labels may be any integers or strings, and every label but `positive` is
    negative. If no row is predicted as positive, return 0.0.
    """
    ### BEGIN SOLUTION
    alarms = y_pred == positive
    if not alarms.any():
        return 0.0
    return float(np.mean(y_true[alarms] == positive))
    ### END SOLUTION


def recall(y_true: np.ndarray, y_pred: np.ndarray, positive: int | str = 1) -> float:
    """Return the share of the really `positive` rows that were predicted so.

    Labels may be any integers or strings, and every label but `positive` is
    negative. If no row is really positive, return 0.0.
    """
    ### BEGIN SOLUTION
    real_cases = y_true == positive
    if not real_cases.any():
        return 0.0
    return float(np.mean(y_pred[real_cases] == positive))
    ### END SOLUTION


def f1(y_true: np.ndarray, y_pred: np.ndarray, positive: int | str = 1) -> float:
    """Return the harmonic mean of precision and recall for the label `positive`.

    Labels may be any integers or strings, and every label but `positive` is
    negative. If precision and recall are both 0, return 0.0.
    """
    ### BEGIN SOLUTION
    p = precision(y_true, y_pred, positive)
    r = recall(y_true, y_pred, positive)
    return 2 * p * r / (p + r) if p + r else 0.0
    ### END SOLUTION


def averaged_f1(y_true: np.ndarray, y_pred: np.ndarray, average: str) -> float:
    """Average the F1 of each label found in either array (integers or strings).

    With average="macro" every label counts the same. With average="weighted"
    each counts as often as it occurs in y_true.
    """
    ### BEGIN SOLUTION
    labels = np.union1d(y_true, y_pred)
    scores = [f1(y_true, y_pred, label) for label in labels]
    support = [np.sum(y_true == label) for label in labels]
    return float(np.average(scores, weights=support if average == "weighted" else None))
    ### END SOLUTION


def class_report(y_true: np.ndarray, y_pred: np.ndarray) -> dict:
    """Return {label: (precision, recall, f1, support)}.

    There is one entry for each label found in either array (integers or
    strings). Support is how often the label occurs in y_true. A score with an
    empty denominator is 0.0.
    """
    ### BEGIN SOLUTION
    return {
        label: (
            precision(y_true, y_pred, label),
            recall(y_true, y_pred, label),
            f1(y_true, y_pred, label),
            int(np.sum(y_true == label)),
        )
        for label in np.union1d(y_true, y_pred).tolist()
    }
    ### END SOLUTION
