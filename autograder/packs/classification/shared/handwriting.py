"""Making a drawn or photographed digit look like MNIST's, or every model would seem broken."""

import numpy as np
from PIL import Image
from scipy import ndimage

from autograder.explore import InputError

SIDE, BOX, CENTRE = 28, 20, 14  # MNIST's ink fits a box of 20 pixels, with its mass at (14, 14).
STROKE = 2.4  # The usual width of a line in MNIST, in pixels.
ZOOM = 6  # Lines are thickened at this many times the final size.
LEAST_CONTRAST = 30
SPECK = 0.04  # Of the largest piece of ink.


def as_in_mnist(grey: np.ndarray) -> np.ndarray:
    """Return 28 by 28 pixels: light on dark, scaled and centred."""
    ink = _ink(grey)
    rows, columns = (np.flatnonzero((ink > 0.5).any(axis=axis)) for axis in (1, 0))
    ink = _fitted_into(ink[rows[0] : rows[-1] + 1, columns[0] : columns[-1] + 1], BOX * ZOOM)
    small = _fitted_into(_with_usual_stroke(ink), BOX)
    size = np.array(small.shape)
    top, left = np.clip(np.rint(CENTRE - np.array(ndimage.center_of_mass(small))), 0, SIDE - size)
    framed = np.zeros((SIDE, SIDE), dtype=np.float32)
    framed[int(top) : int(top) + size[0], int(left) : int(left) + size[1]] = small
    return np.rint(framed * 255 / framed.max())


def _ink(grey: np.ndarray) -> np.ndarray:
    """Return how much ink each pixel has, from 0 to 1, whatever the colour of the paper."""
    edge = np.concatenate([grey[0], grey[-1], grey[:, 0], grey[:, -1]])
    darkest, lightest = grey.min(), grey.max()
    # Ink is whatever stands out from its own surroundings, so a shadow on the paper is none.
    window = max(max(grey.shape) // 3, 9)
    is_paper_light = np.median(edge) - darkest > lightest - np.median(edge)
    ink = (ndimage.black_tophat if is_paper_light else ndimage.white_tophat)(grey, window)
    if ink.max() < LEAST_CONTRAST:
        raise InputError("I can see no ink there. Give one digit, clearly drawn on a plain ground.")
    ink = np.clip((ink / ink.max() - 0.15) / 0.6, 0, 1)
    pieces, _ = ndimage.label(ink > 0.25, np.ones((3, 3)))
    sizes = np.bincount(pieces.ravel(), ink.ravel())[1:]
    return ink * np.isin(pieces, 1 + np.flatnonzero(sizes >= SPECK * sizes.max()))


def _with_usual_stroke(ink: np.ndarray) -> np.ndarray:
    """Thicken the line of a fine pen, which would fade away once it is made small."""
    inked = np.pad(ink > 0.4 * ink.max(), 1)
    outline = np.count_nonzero(inked & ~ndimage.binary_erosion(inked))
    missing = round((STROKE * ZOOM - 2 * inked.sum() / outline) / 2)
    if missing < 2:
        return ink
    return (ndimage.distance_transform_edt(~np.pad(inked, missing - 1)) <= missing) * 1.0


def _fitted_into(ink: np.ndarray, box: int) -> np.ndarray:
    height, width = (max(round(side * box / max(ink.shape)), 1) for side in ink.shape)
    picture = Image.fromarray(ink.astype(np.float32))
    return np.asarray(picture.resize((width, height), Image.Resampling.LANCZOS)).clip(0, 1)
