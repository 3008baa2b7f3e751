"""More data for free

Read the lesson:  autograder lesson shift_augmentation
Check your work:  autograder check shift_augmentation

Replace each `raise NotImplementedError` with your code.
- X, labels and scores arrive as NumPy arrays. Leave every argument and every earlier
  result unchanged: a model that you are given to fit comes unfitted, and stays so.
- Results may be lists, tuples, arrays or Series, and counts may be floats. Do not round:
  numbers are compared to 6 decimals, and pixels to 3. Prints cost nothing.
- You may add helpers and imports, and call your other tasks.
"""

import numpy as np
from scipy import ndimage
from sklearn.base import BaseEstimator, clone


def shift_image(image: np.ndarray, dx: int, dy: int) -> np.ndarray:
    """Return a 28 by 28 image moved dx pixels to the right and dy pixels down.

    The image comes and goes flat, as 784 floats, not all of them whole. Negative offsets
    move left and up. Pixels that leave the frame are lost, and zeros move in. Offsets
    are any whole numbers from -28 to 28, including 0.

    Time limit: 10 seconds.
    """
    raise NotImplementedError


def augment(X: np.ndarray, y: np.ndarray) -> tuple:
    """Return (X, y) with five rows for each flat image in X, in any order.

    They are the original and its copies moved one pixel left, right, up and down,
    as by shift_image, each with the original's label. Pixels need not be whole.

    Time limit: 10 seconds.
    """
    raise NotImplementedError


def cross_val_augmented(
    model: BaseEstimator, X: np.ndarray, y: np.ndarray, folds: list
) -> np.ndarray:
    """Return one accuracy per fold, augmenting only that fold's training rows.

    `folds` is a list of (train, test) row numbers, perhaps shuffled and uneven, to
    use as given. For each, fit a fresh clone of `model` on the augmented train rows,
    and score it on the test rows as they are.

    Time limit: 20 seconds.
    """
    raise NotImplementedError


def train_augmented(model: BaseEstimator, X: np.ndarray, y: np.ndarray) -> BaseEstimator:
    """Return a clone of `model`, fitted on exactly the rows that augment gives.

    `model` stays unfitted. Given KNeighborsClassifier(n_neighbors=4,
    weights="distance"), accuracy must be at least 0.93 from 4,000 images, and with
    --full at least 0.975 from 60,000.

    Time limit: 180 seconds, or 1800 with --full.
    """
    raise NotImplementedError
