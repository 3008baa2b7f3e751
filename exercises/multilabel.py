"""Several answers per row

Read the lesson:  autograder lesson multilabel
Check your work:  autograder check multilabel

Replace each `raise NotImplementedError` with your code.
- X, labels and scores arrive as NumPy arrays. Leave every argument and every earlier
  result unchanged: a model that you are given to fit comes unfitted, and stays so.
- Results may be lists, tuples, arrays or Series, and counts may be floats. Do not round:
  numbers are compared to 6 decimals, and pixels to 3. Prints cost nothing.
- You may add helpers and imports, and call your other tasks.
"""

import numpy as np
from sklearn.base import BaseEstimator, clone
from sklearn.neighbors import KNeighborsClassifier


def digit_labels(y: np.ndarray) -> np.ndarray:
    """Return booleans with a row per digit and two columns: at least 7, and odd.

    The digits are integers.

    Time limit: 10 seconds.
    """
    raise NotImplementedError


def multilabel_f1(Y_true: np.ndarray, Y_pred: np.ndarray, average: str) -> float:
    """Average the F1 of each column of two tables of booleans (or of 0 and 1).

    With average="macro" every column counts the same. With average="weighted" each
    counts by its number of positives in Y_true. Any empty denominator gives 0.0,
    both in a column's F1 and in the weighted average.

    By hand: call nothing in sklearn.metrics, sklearn.model_selection or sklearn.multiclass.
    Time limit: 10 seconds.
    """
    raise NotImplementedError


def build_multilabel() -> BaseEstimator:
    """Return an unfitted model that predicts both columns of digit_labels at once.

    It is fitted on 4,000 images with a two-column table of booleans, and must learn
    from the labels it is given. Its macro F1 on 2,000 others must be at least 0.90.
    KNeighborsClassifier is enough.

    Time limit: 120 seconds.
    """
    raise NotImplementedError


def add_noise(images: np.ndarray, seed: int) -> np.ndarray:
    """Return a copy of `images`, a row per image, with noise added to every pixel.

    Each pixel gets its own random integer from 0 to 99, all equally likely. Nothing
    is clipped, so pixels can reach 354, even when `images` is uint8. The same seed
    gives the same noise, other seeds give other noise, and 0 is a seed like any other.

    Time limit: 10 seconds.
    """
    raise NotImplementedError


def train_denoiser(model: BaseEstimator, images: np.ndarray, seed: int) -> BaseEstimator:
    """Return a clone of `model`, fitted to turn noisy images into the clean `images`.

    Its input is each image once, with noise as in add_noise for this seed. `model`
    stays unfitted. With a KNeighborsRegressor and 4,000 images, the mean absolute
    error per pixel on other noisy images must be at most 22.

    Time limit: 120 seconds.
    """
    raise NotImplementedError
