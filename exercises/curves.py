"""Thresholds and curves

Read the lesson:  autograder lesson curves
Check your work:  autograder check curves

Replace each `raise NotImplementedError` with your code.
- X, labels and scores arrive as NumPy arrays. Leave every argument and every earlier
  result unchanged: a model that you are given to fit comes unfitted, and stays so.
- Results may be lists, tuples, arrays or Series, and counts may be floats. Do not round:
  numbers are compared to 6 decimals, and pixels to 3. Prints cost nothing.
- You may add helpers and imports, and call your other tasks.
"""

import numpy as np


def predict_at(scores: np.ndarray, threshold: float) -> np.ndarray:
    """Return one boolean per score: true where it is at least `threshold`.

    By hand: call nothing in sklearn.metrics, sklearn.model_selection or sklearn.multiclass.
    Time limit: 10 seconds.
    """
    raise NotImplementedError


def precision_recall_curve(y_true: np.ndarray, scores: np.ndarray) -> tuple:
    """Return (precisions, recalls, thresholds), three sequences of equal length.

    There is one entry per distinct score, in any order, and no extra end point:
    the precision and recall of predicting 1 where score >= that threshold.
    y_true holds both 0 and 1. Scores are any finite floats, and may be tied.

    By hand: call nothing in sklearn.metrics, sklearn.model_selection or sklearn.multiclass.
    Time limit: 10 seconds.
    """
    raise NotImplementedError


def threshold_for_precision(y_true: np.ndarray, scores: np.ndarray, target: float) -> float | None:
    """Return the lowest score that, as a threshold, gives precision >= `target`.

    Return None if no score does. A row is predicted 1 where score >= threshold.
    y_true holds both 0 and 1. Scores are any finite floats, and may be tied.

    By hand: call nothing in sklearn.metrics, sklearn.model_selection or sklearn.multiclass.
    Time limit: 10 seconds.
    """
    raise NotImplementedError


def roc_curve(y_true: np.ndarray, scores: np.ndarray) -> tuple:
    """Return (fpr, tpr): the ROC curve's points, in order from (0, 0) to (1, 1).

    fpr is the false positive rate and tpr the true positive rate. The curve is
    judged as a line, so repeated points and points along a straight piece are free.
    y_true holds both 0 and 1. Scores are any finite floats, and may be tied.

    By hand: call nothing in sklearn.metrics, sklearn.model_selection or sklearn.multiclass.
    Time limit: 10 seconds.
    """
    raise NotImplementedError


def roc_auc(y_true: np.ndarray, scores: np.ndarray) -> float:
    """Return the area under the ROC curve.

    A positive and a negative with the same score count as half a correct ranking.
    y_true holds both 0 and 1. Scores are any finite floats.

    By hand: call nothing in sklearn.metrics, sklearn.model_selection or sklearn.multiclass.
    Time limit: 10 seconds.
    """
    raise NotImplementedError


def average_precision(y_true: np.ndarray, scores: np.ndarray) -> float:
    """Return the sum, over the distinct scores, of precision times the step in recall.

    Go from the highest threshold to the lowest, with recall starting at 0.
    y_true holds both 0 and 1. Scores are any finite floats, and may be tied.

    By hand: call nothing in sklearn.metrics, sklearn.model_selection or sklearn.multiclass.
    Time limit: 10 seconds.
    """
    raise NotImplementedError
