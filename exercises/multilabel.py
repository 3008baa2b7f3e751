"""Several answers per row

Read the lesson:  autograder lesson multilabel
Check your work:  autograder check multilabel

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
from sklearn.base import BaseEstimator, clone
from sklearn.neighbors import KNeighborsClassifier


def digit_labels(y: np.ndarray) -> np.ndarray:
    """Return a table of True and False, with a row for each digit in y and two columns.

    The first column says whether the digit is 7 or more. The second says whether it is odd.

    >>> digit_labels(np.array([7, 8, 3])).tolist()
    [[True, True], [True, False], [False, True]]

    - The digits are integers.

    Time limit: 10 seconds.
    """
    raise NotImplementedError


def multilabel_f1(Y_true: np.ndarray, Y_pred: np.ndarray, average: str) -> float:
    """Compute one F1 for each column of the two tables, and return their average.

    If `average` is "macro", every column counts the same. If it is "weighted", a column's
    weight is its number of positives in Y_true.

    Here the first column has an F1 of 1, and the second has an F1 of 0:

    >>> Y_true = np.array([[1, 1], [1, 0], [1, 0]])
    >>> Y_pred = np.array([[1, 0], [1, 0], [1, 0]])
    >>> multilabel_f1(Y_true, Y_pred, "macro"), multilabel_f1(Y_true, Y_pred, "weighted")
    (0.5, 0.75)

    - The tables hold True and False, or 1 and 0.
    - If a column's F1 would divide by zero, that F1 is 0.0.
    - If all the weights are zero, the weighted average is 0.0.

    By hand: do not use sklearn.metrics, sklearn.model_selection or sklearn.multiclass.
    Time limit: 10 seconds.
    """
    raise NotImplementedError


def build_multilabel() -> BaseEstimator:
    """Return an unfitted model that can predict both columns of digit_labels at once.

    The grader fits it on 4,000 images, with a table of True and False in two columns as y.
    Its macro F1 on 2,000 other images must be at least 0.90. KNeighborsClassifier is enough.

    - The model must learn from the labels that it is given.

    Time limit: 120 seconds.
    """
    raise NotImplementedError


def add_noise(images: np.ndarray, seed: int) -> np.ndarray:
    """Return a copy of `images` with random noise added to every pixel.

    `images` has one row for each image. Every pixel of every image gets its own random
    integer from 0 to 99. All of these 100 values are equally likely.

    For example, the pixels [[0, 255, 10]] could become [[85, 318, 61]].

    - The pixels are whole numbers from 0 to 255, also when their type is a float.
    - Do not cut the result off at 255. A pixel can reach 354, even if `images` is uint8.
    - The same seed gives the same noise, and a different seed gives different noise. The
      seed can be 0.

    Time limit: 10 seconds.
    """
    raise NotImplementedError


def train_denoiser(model: BaseEstimator, images: np.ndarray, seed: int) -> BaseEstimator:
    """Return a clone of `model` that is fitted to turn noisy images into clean ones.

    `images` holds the clean images. Make one noisy copy of each, as add_noise does with
    this seed. Fit with the noisy images as the input and the clean images as the answer.

    For example, the grader passes a KNeighborsRegressor and 4,000 images. Then it gives
    your fitted model other noisy images. The mean absolute error per pixel must be at most
    22.

    - `model` itself must stay unfitted.

    Time limit: 120 seconds.
    """
    raise NotImplementedError
