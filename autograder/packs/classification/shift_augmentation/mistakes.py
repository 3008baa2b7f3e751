"""The known mistakes in `shift_augmentation`, and how each shows."""

from collections.abc import Callable

import numpy as np
from scipy import ndimage

from autograder.checks import Mistake, Trial, values

from . import inputs
from .oracles import LETTER, moved

Array = np.ndarray


WRAPS_ROUND = Mistake(
    "wraps-round",
    "Pixels that leave one edge come back at the other, because np.roll does that. They should be "
    "lost, and zeros should move in.",
    speaks_of=r"\broll\b",
    otherwise="Pixels that leave one edge come back at the other. They should be lost, and zeros "
    "should move in.",
)
AXES_SWAPPED = Mistake(
    "axes-swapped",
    "dx moves your image down and dy moves it right. NumPy's first axis is the vertical one, so "
    "the order is (dy, dx).",
)
REVERSED = Mistake(
    "reversed", "The image moves the opposite way. Positive dx is right, and positive dy is down."
)
FLAT_SHIFT = Mistake(
    "flat-shift",
    "You shifted the flat list of pixels, so the end of one row runs into the next. Reshape to "
    "28 by 28 first.",
)
NOT_RESHAPED = Mistake(
    "not-reshaped",
    "The image comes as a flat list of 784 pixels. Give it rows and columns first, with "
    "image = image.reshape(28, 28). Make the result flat again at the end, with .ravel().",
    unless="reshape",
    needs_pair=True,
)
TOO_FEW_AXES = "equal to input rank|is 1-dimensional, but 2|for array of dimension 1"
ZERO_OR_NEGATIVE_OFFSET = Mistake(
    "zero-or-negative-offset",
    "This goes wrong for some offsets that are not positive. A slice such as [:-dx] is empty when "
    "dx is 0, and means something else when dx is negative.",
    speaks_of=r":-\w|\[-\w+:|, -\w+:",
    otherwise="This goes wrong for some offsets that are not positive. Follow your code by hand "
    "with a negative offset, and with an offset of 0.",
)
EDGE_NOT_ZERO = Mistake(
    "edge-not-zero", "The image moves correctly, but what moves in at the edge must be zeros."
)
WHOLE_FRAME = Mistake(
    "whole-frame", "An offset of 28 moves every pixel out, and leaves only zeros."
)
NOT_FLAT = Mistake("not-flat", "The image is right, but must be flattened to 784 pixels again.")
ORIGINALS_LOST = Mistake(
    "originals-lost", "The unshifted images are gone. Keep them beside the four moved copies."
)
LABELS_MISALIGNED = Mistake(
    "labels-misaligned",
    "Images and labels are in different orders. Put the labels in the order of your images: "
    "np.repeat gives a a b b, and np.tile gives a b a b.",
)
WHOLE_TABLE_SHIFTED = Mistake(
    "whole-table-shifted",
    "You shifted the whole table X, where each row is an image. "
    "That moves pixels into the wrong row or the wrong image. "
    "Shift each image separately, as 28 by 28.",
)
DIAGONALS = Mistake(
    "diagonals", "Some copies move diagonally. Each moves one pixel along one axis only."
)
NEVER_AUGMENTED = Mistake(
    "never-augmented",
    "Only the original images are used here. Each image must come five times: as it is, and "
    "moved by one pixel in each of the four directions.",
)
AUGMENTED_BEFORE_SPLIT = Mistake(
    "augmented-before-split",
    "The numbers in the folds refer to the original rows, and not to augmented ones. And "
    "training on a shifted copy of a test image is leakage. "
    "Select the training rows first, and then augment those. Give the result new names, so that "
    "X and y stay as they are for the next fold.",
)
TEST_ROWS_AUGMENTED = Mistake(
    "test-rows-augmented",
    "The test rows are augmented too. Score on the original test images only.",
)


def moving(wrongly: Callable[[int, int], tuple]) -> Callable[..., Array]:
    """Return a shift that gives `moved` other arguments than the right ones."""
    return lambda dx, dy, image=LETTER: moved(image, *wrongly(dx, dy))


def moving_flat(mode: str) -> Callable[..., Array]:
    return lambda dx, dy, image=LETTER: ndimage.shift(image, 28 * dy + dx, order=0, mode=mode)


def is_right_once_flat(trial: Trial) -> bool:
    is_right = values.same(trial.got.ravel(), trial.expected, inputs.PIXEL_TOLERANCE)
    return is_right and trial.got.ndim > 1


def keeps_what_stays_in_frame(trial: Trial) -> bool:
    stays = trial.expected != 0
    return values.same(trial.got[stays], trial.expected[stays], inputs.PIXEL_TOLERANCE)


def wraps_at_some_edge(trial: Trial) -> bool:
    wrapped = moving(lambda dx, dy: (dx, dy, "grid-wrap"))(**trial.inputs)
    is_right, is_wrapped = (
        values.matches(trial.got, image, inputs.PIXEL_TOLERANCE)
        for image in (trial.expected, wrapped)
    )
    return bool((is_right | is_wrapped).all() and not is_right.all())
