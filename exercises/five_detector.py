"""Is it a five?

Read the lesson:  autograder lesson five_detector
Check your work:  autograder check five_detector

Replace each `raise NotImplementedError` with your code.
- X, labels and scores arrive as NumPy arrays. Leave every argument and every earlier
  result unchanged: a model that you are given to fit comes unfitted, and stays so.
- Results may be lists, tuples, arrays or Series, and counts may be floats. Do not round:
  numbers are compared to 6 decimals, and pixels to 3. Prints cost nothing.
- You may add helpers and imports, and call your other tasks.
"""

import numpy as np
from sklearn import metrics
from sklearn.base import BaseEstimator
from sklearn.linear_model import SGDClassifier
from sklearn.model_selection import cross_val_predict


def is_five(y: np.ndarray) -> np.ndarray:
    """Return one boolean per digit: true for a five.

    The digits come as integers, such as 5, or as strings, such as "5".

    Time limit: 10 seconds.
    """
    raise NotImplementedError


class NeverFive(BaseEstimator):
    """A baseline that says "not a five" to everything, whatever it was fitted on.

    It must work in scikit-learn's cross_val_score with scoring="accuracy". If you
    add ClassifierMixin, that needs fit to set self.classes_.

    Time limit: 10 seconds.
    """

    def fit(self, X: np.ndarray, y: np.ndarray) -> "NeverFive":
        """Return self. There is nothing to learn."""
        raise NotImplementedError

    def predict(self, X: np.ndarray) -> np.ndarray:
        """Return a flat (1-D) array with one False per row of X."""
        raise NotImplementedError


def build_detector() -> BaseEstimator:
    """Return an unfitted model that tells fives from other digits.

    It is fitted on 4,000 images with labels True and False, and must learn from
    the labels it is given. Its decision_function, one score per image, must reach
    a ROC AUC of at least 0.92 on 2,000 others. A linear model such as
    SGDClassifier is enough.

    Time limit: 120 seconds.
    """
    raise NotImplementedError


def out_of_fold_scores(
    model: BaseEstimator, X: np.ndarray, y: np.ndarray, folds: list
) -> np.ndarray:
    """Return a flat (1-D) array with each row's out-of-fold score, in row order.

    The score is the model's decision_function if it has one, and otherwise the
    column of predict_proba for True. y holds booleans. `folds` is a list of
    (train, test) row numbers, perhaps shuffled and uneven, to use as given; the
    tests cover every row once, and every train holds both classes. Each fit uses a
    fresh clone of `model`.

    Time limit: 10 seconds.
    """
    raise NotImplementedError


def compare_detectors(models: dict, X: np.ndarray, y: np.ndarray, folds: list) -> dict:
    """Turn {name: model} into {name: {measure: value}}.

    The measures are "accuracy", "precision", "recall" and "f1", from out-of-fold
    predictions, and "roc_auc", from out-of-fold scores. Compute each once, over
    all rows together, not per fold. An empty denominator gives 0.0. Scores, y,
    folds and cloning are as in out_of_fold_scores.

    Time limit: 10 seconds.
    """
    raise NotImplementedError
