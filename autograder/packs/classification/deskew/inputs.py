"""The inputs that the rules of `deskew` are tried on."""

import functools
from typing import Any

import numpy as np
from hypothesis import strategies as st
from scipy import ndimage

from .. import datasets
from .oracles import lean_of

Dots = list[tuple[int, int, float]]  # The row, the column and the ink of each pixel that has any.

DOTS = st.lists(
    st.tuples(st.integers(0, 27), st.integers(0, 27), st.sampled_from([40, 100, 255])),
    min_size=2,
    max_size=4,
    unique_by=lambda dot: dot[:2],
).map(lambda dots: {"dots": dots})
DOT_CASES: list[dict[str, Any]] = [
    {"dots": dots}
    for dots in (
        [(2, 20, 50), (10, 20, 150)],
        [(10, 15, 255), (14, 13, 255)],
        [(3, 4, 100), (9, 22, 40), (20, 11, 255)],
        [(0, 0, 40), (27, 9, 100), (12, 27, 255), (13, 2, 40)],
        [(5, 6, 1), (6, 9, 2)],
        [(8, 3, 255), (21, 8, 40), (22, 25, 100)],
        [(7, 4, 0.1), (7, 9, 0.7), (7, 20, 0.3)],
        [(19, 5, 33.3), (19, 6, 71.7), (19, 23, 12.1)],
        [(4, 17, 255)],
        [(0, 5, 100), (0, 9, 40)],
        [(3, 0, 100), (9, 0, 40)],
        [(12, 3, 0.5)],
        [(9, 9, 255), (10, 10, 0.0001)],
    )
]


def image_of(dots: Dots) -> np.ndarray:
    square = np.zeros((28, 28))
    for row, column, ink in dots:
        square[row, column] = ink
    return square.ravel()


# Whole images: a thick stroke that leans, one in a single row, and none at all.
IMAGE_CASES = [
    {"image": image_of(dots)}
    for dots in (
        [
            (row, 18 - row // 3 + side, 250 - 9.5 * row)
            for row in range(4, 24)
            for side in (0, 1, 2)
        ],
        [(9, column, 200.0) for column in range(5, 20)],
        [],
    )
]


def in_words(dots: Dots) -> str:
    places = [f"{ink} at row {row}, column {column}" for row, column, ink in dots]
    return f"given an image with the ink {'; '.join(places)}" if dots else "given a blank image"


@functools.cache
def _leaning_digits() -> list[tuple[np.ndarray, int]]:
    X, y, *_ = datasets.mnist()
    digits = zip(X[:400].astype(float), y[:400].tolist(), strict=True)
    return [(image, digit) for image, digit in digits if 0.3 < abs(lean_of(image)) < 0.7]


def leaning_digit(number: int, down: int, right: int) -> tuple[np.ndarray, int]:
    """Return a real digit with a clear slant, moved off the middle, and its label."""
    image, digit = _leaning_digits()[number]
    return ndimage.shift(image.reshape(28, 28), (down, right), order=0).ravel(), digit


OFFSETS = st.sampled_from([-3, -2, 2, 3])
DIGITS = st.fixed_dictionaries({"number": st.integers(0, 99), "down": OFFSETS, "right": OFFSETS})
DIGIT_CASES = [
    {"number": number, "down": down, "right": right}
    for number, (down, right) in enumerate([(2, -3), (-3, 2), (3, 3), (-2, -3), (-2, 3), (3, -2)])
]
