"""The known mistakes in `deskew`, and how each shows."""

import numpy as np

from autograder.checks import Mistake

from .inputs import Dots, image_of
from .oracles import centre_of, lean_of

AXES_SWAPPED = Mistake(
    "axes-swapped",
    "Rows and columns are swapped. The row comes first, and counts down from the top.",
)
INK_NOT_WEIGHED = Mistake(
    "ink-not-weighed",
    "Every pixel with ink counts the same in your result. Darker pixels must count more: give "
    "np.average the value of each of your pixels, as weights=.",
)
BLANK_IMAGE = Mistake(
    "blank-image",
    "A blank image has no ink, so you cannot divide by its total. Check for it first, and return "
    "what the task says.",
)
SLANT_SIGN = Mistake(
    "slant-sign",
    "The slant has the wrong sign. Rows count downwards, and the slant is positive when lower ink "
    "is further to the right.",
)
NOT_DIVIDED = Mistake(
    "covariance-returned", "That is the covariance. Divide it by the variance of the rows."
)
DIVIDED_BY_COLUMNS = Mistake(
    "axes-swapped",
    "You divided by the variance of the columns. Divide by the variance of the rows.",
)
NOT_FROM_CENTRE = Mistake(
    "not-from-centre",
    "Measure each pixel from the centre of the ink: subtract ink_centre's row and column first.",
)
ONE_ROW = Mistake(
    "one-row",
    "All the ink is in one row, so the variance is 0, or nearly 0. Return 0.0 when it is below "
    "0.000001.",
)


def _moment(dots: Dots, origin: tuple[float, float], first: int, second: int) -> float:
    """Return the mean product of two coordinates, measured from `origin`."""
    places, ink = np.array(dots)[:, :2] - origin, np.array(dots)[:, 2]
    return float(ink @ (places[:, first] * places[:, second]) / ink.sum())


def _from(origin: tuple[float, float], dots: Dots) -> float:
    return _moment(dots, origin, 0, 1) / _moment(dots, origin, 0, 0)


CENTRE_SIGNS = [
    AXES_SWAPPED.acts_like(lambda dots: centre_of(image_of(dots))[::-1]),
    INK_NOT_WEIGHED.acts_like(lambda dots: centre_of(image_of(dots) > 0)),
]
SLANT_SIGNS = [
    SLANT_SIGN.acts_like(lambda dots: -lean_of(image_of(dots))),
    DIVIDED_BY_COLUMNS.acts_like(lambda dots: lean_of(image_of([(c, r, i) for r, c, i in dots]))),
    NOT_DIVIDED.acts_like(lambda dots: _moment(dots, centre_of(image_of(dots)), 0, 1)),
    NOT_FROM_CENTRE.acts_like(lambda dots: _from((0, 0), dots)),
    NOT_FROM_CENTRE.acts_like(lambda dots: _from((13.5, 13.5), dots)),
    ONE_ROW.only_when(lambda dots: len({row for row, _, _ in dots}) == 1),
]

NOT_FLAT = Mistake("not-flat", "Make the 28 by 28 result flat again, with ravel.")
NOT_SHEARED = Mistake(
    "not-sheared",
    "The digit leans as much as before. Each row must slide sideways, by the slant times its "
    "distance from the middle row.",
)
SHEARED_WRONG_WAY = Mistake(
    "slant-sign",
    "The digit now leans twice as much, so the rows slide the wrong way. Change the sign in front "
    "of the slant.",
)
NOT_CENTRED = Mistake(
    "not-centred",
    "The ink has not moved to the middle. The new pixel in the middle must come from the old "
    "centre of the ink.",
)
MOVED_WRONG_WAY = Mistake(
    "moved-wrong-way",
    "The ink moved away from the middle. map_coordinates needs to know where each pixel comes "
    "from, so add the centre and subtract 13.5.",
    speaks_of=r"map_coordinates",
    otherwise="The ink moved away from the middle, not towards it. Change the sign of the move.",
)
SHEARED_FROM_THE_TOP = Mistake(
    "sheared-from-the-top",
    "The digit is upright, but it slid to one side. Multiply the slant by the row's distance from "
    "the middle, not by the row's number.",
)

NOT_KNN = Mistake(
    "not-knn",
    "This task is about nearest neighbours. End with a KNeighborsClassifier.",
    needs_pair=True,
)
ON_ALL_THE_IMAGES = (
    "Two steps are enough for 98% on all the images: your own deskew for every image, and then "
    "nearest neighbours with the settings that passed mnist_knn. Try those, with no other step."
)
NOT_STRAIGHTENED = Mistake(
    "not-straightened",
    "The neighbours are fitted on the images as they came. Put FunctionTransformer(straighten_all) "
    "in front of them, in a pipeline.",
    needs_pair=True,
)
ONLY_TRAINING_STRAIGHTENED = Mistake(
    "only-training-straightened",
    "Your model does much better on images that are already straight. So it straightens the "
    "training images, but not those that it predicts. A pipeline with a FunctionTransformer does "
    "both.",
    needs_pair=True,
)
