"""More data for free

Read the lesson:  autograder lesson shift_augmentation
Check your work:  autograder check shift_augmentation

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
from scipy import ndimage
from sklearn.base import BaseEstimator, clone


def shift_image(image: np.ndarray, dx: int, dy: int) -> np.ndarray:
    """Return the image moved dx pixels to the right and dy pixels down.

    `image` is a flat array of 784 floats: 28 rows of 28 pixels. Return a flat array too.

    Here one pixel of ink moves from row 0, column 0 to row 1, column 2:

    >>> image = np.zeros(784)
    >>> image[0] = 255
    >>> print(shift_image(image, dx=2, dy=1).reshape(28, 28)[1, 2])
    255.0

    - A negative dx moves to the left, and a negative dy moves up.
    - dx and dy can be any whole numbers from -28 to 28. They can be 0.
    - Pixels that leave the image are lost, and zeros come in.
    - A pixel can have a value such as 12.5. Do not round it.

    Time limit: 10 seconds.
    """
    raise NotImplementedError


def augment(X: np.ndarray, y: np.ndarray) -> tuple:
    """Return a bigger (X, y), with five rows for each flat image in X.

    The five rows are the image itself, and copies moved one pixel left, right, up and down,
    as shift_image moves them. All five have the label of the original.

    >>> more_X, more_y = augment(np.zeros((2, 784)), np.array([7, 2]))
    >>> more_X.shape, more_y.shape
    ((10, 784), (10,))

    - The labels are integers.
    - The rows can be in any order, if the labels follow that order.
    - A pixel can have a value such as 12.5. Do not round it.

    Time limit: 10 seconds.
    """
    raise NotImplementedError


def cross_val_augmented(
    model: BaseEstimator, X: np.ndarray, y: np.ndarray, folds: list
) -> np.ndarray:
    """Return one accuracy for each fold. Augment only the training rows of that fold.

    `folds` is a list of (train, test) pairs of row numbers. For each fold, fit a new clone
    of `model` on the augmented train rows. Measure its accuracy on the unchanged test rows.

    For example, a fold with 80 train rows and 20 test rows fits on 400 rows and tests on 20.

    - Use train and test exactly as they are given. They can be shuffled and have different
      sizes.

    Time limit: 20 seconds.
    """
    raise NotImplementedError


def train_augmented(model: BaseEstimator, X: np.ndarray, y: np.ndarray) -> BaseEstimator:
    """Return a clone of `model` that is fitted on exactly the rows that augment gives.

    For example, the grader passes KNeighborsClassifier(n_neighbors=4, weights="distance")
    and 4,000 images, so you fit on 20,000 rows. The accuracy on other images must be at
    least 0.93. That is the quick check. The full check, with --full, passes 60,000
    images, and wants at least 0.975.

    - `model` itself must stay unfitted.

    Only the quick check counts, so your target is 0.93.
    Time limit: 180 seconds, and 1800 for the full check.
    """
    raise NotImplementedError
