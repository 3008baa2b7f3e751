"""Thresholds and curves

Read the lesson:  autograder lesson curves
Check your work:  autograder check curves

Replace each `raise NotImplementedError` with your code.
- X, labels and scores are NumPy arrays, unless the task says something else.
- Do not change your arguments, or a result that you returned earlier. If you are given a
  model to fit, fit a clone of it.
- You can return a list, a tuple, an array or a Series. A count can be 3 or 3.0.
- Do not round. Numbers are checked to 6 decimal places, and pixels to 3.
- You can use `print` while you work.
- You can add imports and helper functions, and you can call your other tasks.
- In an example, `>>>` marks code. The lines under it show its result.
"""

import numpy as np


def predict_at(scores: np.ndarray, threshold: float) -> np.ndarray:
    """Return one True or False for each score: True if the score is at least `threshold`.

    >>> print(predict_at(np.array([-2.0, 0.5, 3.0]), 0.5))
    [False  True  True]

    By hand: do not use sklearn.metrics, sklearn.model_selection or sklearn.multiclass.
    Time limit: 10 seconds.
    """
    raise NotImplementedError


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

    By hand: do not use sklearn.metrics, sklearn.model_selection or sklearn.multiclass.
    Time limit: 10 seconds.
    """
    raise NotImplementedError


def threshold_for_precision(y_true: np.ndarray, scores: np.ndarray, target: float) -> float | None:
    """Return the lowest threshold that gives a precision of at least `target`.

    The threshold must be one of the scores. A row is predicted 1 if score >= threshold.

    Here the thresholds 9, 7, 4 and 2 give the precisions 1, 0.5, 0.67 and 0.5:

    >>> threshold_for_precision(np.array([1, 0, 1, 0]), np.array([9.0, 7.0, 4.0, 2.0]), 0.6)
    4.0

    - If no threshold reaches the target, return None.
    - y_true holds 0 and 1, and always has both.
    - Scores can be any floats from minus ten million to ten million. Some can be equal.

    By hand: do not use sklearn.metrics, sklearn.model_selection or sklearn.multiclass.
    Time limit: 10 seconds.
    """
    raise NotImplementedError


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

    By hand: do not use sklearn.metrics, sklearn.model_selection or sklearn.multiclass.
    Time limit: 10 seconds.
    """
    raise NotImplementedError


def roc_auc(y_true: np.ndarray, scores: np.ndarray) -> float:
    """Return the area under the ROC curve.

    This is also the share of (positive, negative) pairs of rows in which the positive
    row has the higher score. A pair with equal scores counts as half.

    Here the positive row wins in three pairs, and the fourth pair is equal:

    >>> roc_auc(np.array([1, 0, 1, 0]), np.array([9.0, 4.0, 4.0, 1.0]))
    0.875

    - y_true holds 0 and 1, and always has both.
    - Scores can be any floats from minus ten million to ten million.

    By hand: do not use sklearn.metrics, sklearn.model_selection or sklearn.multiclass.
    Time limit: 10 seconds.
    """
    raise NotImplementedError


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

    By hand: do not use sklearn.metrics, sklearn.model_selection or sklearn.multiclass.
    Time limit: 10 seconds.
    """
    raise NotImplementedError
