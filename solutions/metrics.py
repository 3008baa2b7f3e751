"""# Measuring a classifier

A **classifier** looks at an example and predicts its class. Here a simple one has read
some small pictures of handwritten digits. It is often right, but not always.

![Twelve of scikit-learn's small digits, 8 by 8 pixels each. The wrong predictions are
orange.](some_predictions.png)

How good is it? One number cannot tell you, because there are different ways to be
wrong. In this module you write the usual measures yourself.

## Two kinds of mistake

Think of a spam filter. The class that it looks for, spam, is the **positive** class.
Every other message is negative. When the filter says "spam", it raises an alarm.

| | predicted negative | predicted positive |
|---|---|---|
| really negative | **true negative** (TN) | **false positive** (FP): a false alarm |
| really positive | **false negative** (FN): a miss | **true positive** (TP) |

A table of these counts is a **confusion matrix**. Each row is an actual class, and each
column is a predicted class. Both are in sorted order. Take ten messages, where 1 is spam:

```pycon
>>> import numpy as np
>>> from sklearn import metrics
>>> actual    = np.array([0, 0, 0, 0, 0, 0, 1, 1, 1, 1])
>>> predicted = np.array([0, 0, 0, 0, 0, 1, 1, 1, 0, 0])
>>> print(metrics.confusion_matrix(actual, predicted))
[[5 1]
 [2 2]]
```

That is 5 true negatives, 1 false positive, 2 false negatives and 2 true positives.

## Four scores

| score | the question that it answers | formula | here |
|---|---|---|---|
| **accuracy** | How many predictions are right? | right / all | 7/10 |
| **precision** | How many of the alarms are real? | TP / (TP + FP) | 2/3 |
| **recall** | How many real cases did we find? | TP / (TP + FN) | 2/4 |
| **F1** | Are precision and recall both good? | 2 * P * R / (P + R) | 4/7 |

In the last row, P is precision and R is recall. This formula is called the harmonic
mean. It stays near the smaller of the two, so F1 is high only when both are high.

## Counting with NumPy

The tasks get NumPy arrays, whose type is `np.ndarray`.
Comparing an array gives one True or False for each row. True counts as 1. So `np.sum`
counts the True values, and `np.mean` gives their share. `&` means "and", row by row.
Write each comparison inside `( )`.

```pycon
>>> weather = np.array(["sun", "rain", "sun", "fog"])
>>> forecast = np.array(["sun", "sun", "snow", "sun"])
>>> print(np.sum(weather == "sun"), np.mean(weather == "sun"))
2 0.5
>>> print(np.sum((weather == "sun") & (forecast == "snow")))
1
>>> print(weather[forecast == "sun"])  # Only the days with a sunny forecast.
['sun' 'rain' 'fog']
>>> print((forecast == "fog").any())  # Is at least one value True?
False
```

Labels can be words, or numbers such as 3 and 70. So a label is not a position in a
table. `np.union1d` gives the sorted labels of two arrays, each label once. `tolist`
makes a plain list, in which you can look up a position.

```pycon
>>> kinds = np.union1d(weather, forecast).tolist()
>>> kinds, kinds.index("snow")
(['fog', 'rain', 'snow', 'sun'], 2)
>>> tally = np.zeros((2, 3), dtype=int)  # 2 rows and 3 columns of whole numbers.
>>> tally[0, 2] += 1  # Row 0, column 2.
>>> print(tally)
[[0 0 1]
 [0 0 0]]
```

## More than two classes

Let each class take a turn as the positive class. All the others are then negative.
This gives one F1 for each class. There are two common ways to make one number of them:

- The **macro average** is the plain mean. Every class counts the same.
- The **weighted average** gives big classes more weight. A class's weight is its
  **support**: the number of rows that really belong to it.

In the ten messages, class 0 has support 6 and class 1 has support 4:

```pycon
>>> each_f1 = metrics.f1_score(actual, predicted, average=None)
>>> print(each_f1.round(2))
[0.77 0.57]
>>> print(np.average(each_f1).round(2), np.average(each_f1, weights=[6, 4]).round(2))
0.67 0.69
```

## The trap: accuracy when one class is rare

Classes are **skewed** when one is much rarer than another. Suppose that one message in
a hundred is spam. A filter that never raises an alarm is 99% accurate, and useless.
Recall shows the problem.

```pycon
>>> actual, predicted = [1] + [0] * 99, [0] * 100
>>> print(metrics.accuracy_score(actual, predicted), metrics.recall_score(actual, predicted))
0.99 0.0
```

This filter's precision is 0 divided by 0. We agree to call that 0.0.

The tasks here are "by hand": your answers may not call `sklearn.metrics`. You can
still use it in your own experiments, to compare results.

## Check yourself

**1.** A cheap test looks for a dangerous illness. Everyone with a positive result then
gets a second, exact test. Does the cheap test need high precision or high recall?

> **Answer.** High recall. A miss sends an ill person home. A false alarm costs only a
> second test.

**2.** A filter deletes spam, and nobody ever sees what it deleted. Which matters more?

> **Answer.** Precision. A false alarm destroys a real message. A miss only leaves one
> more spam in the inbox.

**3.** A model has a weighted F1 of 0.95 and a macro F1 of 0.60. What does that tell you?

> **Answer.** It does well on the big classes and badly on at least one small class. The
> weighted average hides small classes. The macro average does not.

## Read more in the user guide

- [Classification metrics](https://scikit-learn.org/stable/modules/model_evaluation.html#classification-metrics)
"""

import numpy as np


def confusion_matrix(y_true: np.ndarray, y_pred: np.ndarray) -> np.ndarray:
    """Return a table that counts how often each actual label was predicted as each label.

    y_true holds the actual labels and y_pred the predicted ones. The table has a row for
    each actual label and a column for each predicted label.

    >>> print(confusion_matrix(np.array([3, 3, 7]), np.array([3, 7, 7])))
    [[1 1]
     [0 1]]

    - Rows and columns use the same labels, in sorted order: every label that is in
      y_true or in y_pred.
    - Labels can be any integers or strings.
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
    """Return the share of predictions that are right, as a number from 0 to 1.

    >>> accuracy(np.array([3, 7, 7, 1]), np.array([3, 7, 1, 1]))
    0.75

    - Labels can be any integers or strings.
    - There is always at least one row.
    """
    ### BEGIN SOLUTION
    return float(np.mean(y_true == y_pred))
    ### END SOLUTION


def precision(y_true: np.ndarray, y_pred: np.ndarray, positive: int | str = 1) -> float:
    """Return the precision: of the rows predicted as `positive`, the share that really are.

    Here two rows are predicted as 1, and one of those two really is 1:

    >>> precision(np.array([1, 1, 1, 1, 0]), np.array([1, 0, 0, 0, 1]))
    0.5

    - Labels can be any integers or strings. Every label except `positive` is negative.
    - If no row is predicted as `positive`, return 0.0.
    """
    ### BEGIN SOLUTION
    alarms = y_pred == positive
    if not alarms.any():
        return 0.0
    return float(np.mean(y_true[alarms] == positive))
    ### END SOLUTION


def recall(y_true: np.ndarray, y_pred: np.ndarray, positive: int | str = 1) -> float:
    """Return the recall: of the rows that really are `positive`, the share predicted so.

    Here four rows really are 1, and one of those four is predicted as 1:

    >>> recall(np.array([1, 1, 1, 1, 0]), np.array([1, 0, 0, 0, 1]))
    0.25

    - Labels can be any integers or strings. Every label except `positive` is negative.
    - If no row really is `positive`, return 0.0.
    """
    ### BEGIN SOLUTION
    real_cases = y_true == positive
    if not real_cases.any():
        return 0.0
    return float(np.mean(y_pred[real_cases] == positive))
    ### END SOLUTION


def f1(y_true: np.ndarray, y_pred: np.ndarray, positive: int | str = 1) -> float:
    """Return the F1 of the label `positive`: the harmonic mean of its precision and recall.

    Here the precision is 1.0 and the recall is 0.25:

    >>> f1(np.array([1, 1, 1, 1, 0]), np.array([1, 0, 0, 0, 0]))
    0.4

    - Labels can be any integers or strings. Every label except `positive` is negative.
    - If precision and recall are both 0, return 0.0.
    """
    ### BEGIN SOLUTION
    p = precision(y_true, y_pred, positive)
    r = recall(y_true, y_pred, positive)
    return 2 * p * r / (p + r) if p + r else 0.0
    ### END SOLUTION


def averaged_f1(y_true: np.ndarray, y_pred: np.ndarray, average: str) -> float:
    """Compute one F1 for each label, and return their average.

    If `average` is "macro", every label counts the same. If it is "weighted", a label's
    weight is the number of times that it is in y_true.

    Here label 0 has an F1 of 0.75, and label 1 has an F1 of 0:

    >>> y_true, y_pred = np.array([0, 0, 0, 1, 1]), np.array([0, 0, 0, 0, 0])
    >>> print(f"{averaged_f1(y_true, y_pred, 'macro'):.3f}")
    0.375
    >>> print(f"{averaged_f1(y_true, y_pred, 'weighted'):.3f}")
    0.450

    - Use every label that is in y_true or in y_pred.
    - Labels can be any integers or strings.
    """
    ### BEGIN SOLUTION
    labels = np.union1d(y_true, y_pred)
    scores = [f1(y_true, y_pred, label) for label in labels]
    support = [np.sum(y_true == label) for label in labels]
    return float(np.average(scores, weights=support if average == "weighted" else None))
    ### END SOLUTION


def class_report(y_true: np.ndarray, y_pred: np.ndarray) -> dict:
    """Return a dict that gives each label its (precision, recall, f1, support).

    A label's support is the number of times that it is in y_true.

    >>> class_report(np.array(["a", "a", "a", "a"]), np.array(["a", "b", "b", "b"]))
    {'a': (1.0, 0.25, 0.4, 4), 'b': (0.0, 0.0, 0.0, 0)}

    - Use every label that is in y_true or in y_pred.
    - Labels can be any integers or strings.
    - If a score would divide by zero, it is 0.0.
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
