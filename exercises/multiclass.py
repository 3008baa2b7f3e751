"""Ten classes from two

Read the lesson:  autograder lesson multiclass
Check your work:  autograder check multiclass

Replace each `raise NotImplementedError` with your code.
- X, labels and scores arrive as NumPy arrays. Leave every argument and every earlier
  result unchanged: a model that you are given to fit comes unfitted, and stays so.
- Results may be lists, tuples, arrays or Series, and counts may be floats. Do not round:
  numbers are compared to 6 decimals, and pixels to 3. Prints cost nothing.
- You may add helpers and imports, and call your other tasks.
"""

import itertools

import numpy as np
from sklearn.base import BaseEstimator, clone
from sklearn.linear_model import SGDClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import MinMaxScaler


class OneVsRest(BaseEstimator):
    """Classify among any labels, integers or strings, with one detector per class.

    `estimator` is a binary classifier with a decision_function. It stays unfitted.

    By hand: call nothing in sklearn.metrics, sklearn.model_selection or sklearn.multiclass.
    Time limit: 10 seconds.
    """

    def __init__(self, estimator: BaseEstimator) -> None:
        self.estimator = estimator

    def fit(self, X: np.ndarray, y: np.ndarray) -> "OneVsRest":
        """Fit one clone per class on all rows, that class against the rest. Return self.

        Fitting again forgets the earlier fit.
        """
        raise NotImplementedError

    def predict(self, X: np.ndarray) -> np.ndarray:
        """Return, per row, the label whose clone has the highest decision_function."""
        raise NotImplementedError


class OneVsOne(BaseEstimator):
    """Classify among any labels, integers or strings, by a vote of all pairs.

    `estimator` is a classifier for any two labels, with predict and decision_function.
    It stays unfitted.

    By hand: call nothing in sklearn.metrics, sklearn.model_selection or sklearn.multiclass.
    Time limit: 10 seconds.
    """

    def __init__(self, estimator: BaseEstimator) -> None:
        self.estimator = estimator

    def fit(self, X: np.ndarray, y: np.ndarray) -> "OneVsOne":
        """Fit one clone per pair of classes, on that pair's rows alone. Return self.

        (a, b) and (b, a) are the same pair. Fitting again forgets the earlier fit.
        """
        raise NotImplementedError

    def predict(self, X: np.ndarray) -> np.ndarray:
        """Return, per row, the label with the most votes. Break ties any way you like."""
        raise NotImplementedError


def build_scaled_classifier() -> BaseEstimator:
    """Return an unfitted ten-digit classifier that does not care about the pixels' unit.

    It is fitted on 4,000 images, must learn from the labels it is given, and must
    be at least 0.83 accurate on 2,000 others. Multiplying every training and test
    pixel by one constant may change at most 2% of its predictions, and an image's
    prediction may not depend on which others are predicted with it. A scaler and
    then SGDClassifier is enough.

    Time limit: 240 seconds.
    """
    raise NotImplementedError


def error_rates(confusion: np.ndarray) -> np.ndarray:
    """Return a new matrix: each row divided by its sum, then the diagonal set to zero.

    Rows are actual classes. A row that sums to zero stays zero. The counts are
    whole numbers, stored as integers or as floats.

    Time limit: 10 seconds.
    """
    raise NotImplementedError


def most_confused(confusion: np.ndarray) -> tuple:
    """Return (actual, predicted): the row and column of the highest error rate.

    Rates are as in error_rates. There is at least one error; break ties any way.

    Time limit: 10 seconds.
    """
    raise NotImplementedError
