"""98% with straight digits

Read the lesson:  autograder lesson deskew
Check your work:  autograder check deskew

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
from sklearn.base import BaseEstimator
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import FunctionTransformer

MIDDLE = 13.5  # Halfway between the pixels 0 and 27.


def ink_centre(image: np.ndarray) -> tuple:
    """Return (row, column): the centre of mass of the ink in an image.

    `image` is a flat array of 784 floats: 28 rows of 28 pixels. No pixel is negative.

    Here the pixel in row 10 has three times as much ink as the pixel in row 2:

    >>> square = np.zeros((28, 28))
    >>> square[2, 20], square[10, 20] = 50, 150
    >>> ink_centre(square.ravel())
    (8.0, 20.0)

    - Rows and columns are numbered from 0. Do not round the result.
    - If the image is blank, with all pixels 0, return (13.5, 13.5).

    Time limit: 10 seconds.
    """
    raise NotImplementedError


def slant(image: np.ndarray) -> float:
    """Return how many columns the ink moves to the right for each row that you go down.

    This is the covariance of the rows and columns, divided by the variance of the rows. Both are
    weighted by the ink, and measured from its centre. `image` is as in ink_centre.

    Here the ink moves 2 columns to the left while it goes 4 rows down:

    >>> square = np.zeros((28, 28))
    >>> square[10, 15], square[14, 13] = 255, 255
    >>> slant(square.ravel())
    -0.5

    - If the image is blank, return 0.0.
    - If all the ink is in one row, return 0.0. The variance may then not be exactly 0, because
      of rounding. So treat a variance below 0.000001 as 0.

    Time limit: 10 seconds.
    """
    raise NotImplementedError


def straighten(image: np.ndarray) -> np.ndarray:
    """Return the image with its ink upright, and with the ink's centre in the middle.

    Slide the rows sideways until the slant is 0. Move the ink so that its centre is at
    (13.5, 13.5). `image` is as in ink_centre. Return a flat array of 784 pixels too.

    >>> square = np.zeros((28, 28))
    >>> square[4:8, 9:12], square[8:12, 7:10] = 255, 255
    >>> upright = straighten(square.ravel())
    >>> print(np.round(ink_centre(upright), 1), abs(slant(upright)) < 0.05)
    [13.5 13.5] True

    - Only slide and move the ink. Do not rotate it, resize it or make it lighter or darker.
    - You can use any kind of interpolation, or move by whole pixels. So your result need not be
      exact: it passes if the ink is within about one pixel of the right place.
    - Ink that leaves the image on the way may be lost.
    - A blank image stays blank.

    Time limit: 20 seconds.
    """
    raise NotImplementedError


def straighten_all(images: np.ndarray) -> np.ndarray:
    """Return a table with each flat image straightened. This one is done for you."""
    return np.array([straighten(image) for image in images])


def build_classifier() -> BaseEstimator:
    """Return an unfitted nearest-neighbours model that takes MNIST images as they are.

    The quick check fits it on 4,000 images, and wants an accuracy of at least 0.95 on
    other images. The full check fits it on all 60,000, and wants at least 0.98.

    For example, a pipeline that straightens the images, and ends with your settings from
    mnist_knn, is enough.

    - Use scikit-learn's KNeighborsClassifier. It can be the last step of a pipeline, inside a
      search, or inside a class of your own. If you already know its relative
      RadiusNeighborsClassifier, that passes too.
    - The model must learn from the labels that it is given.

    You earn the points when both checks pass: the quick and the full one.
    Time limit: 240 seconds, and 1800 for the full check.
    """
    raise NotImplementedError
