"""The pictures of `deskew`: for its lesson, and of the student's own work."""

import numpy as np
from matplotlib.figure import Figure

from autograder.checks import values
from autograder.pictures import ORANGE, Code, digit_rows, illustration, picture

from .. import datasets
from ..shared.drawing import show_image
from .oracles import centre_of, lean_of


@illustration(size=(6.4, 1.7))
def leaning_ones(figure: Figure) -> None:
    X, y, *_ = datasets.mnist()
    ones = sorted(X[y == 1][:200], key=lean_of)
    for axes, place in zip(figure.subplots(1, 5), (5, 60, 120, 175, 199), strict=True):
        (row, column), lean = centre_of(ones[place]), lean_of(ones[place])
        show_image(axes, ones[place], f"slant {lean:.2f}")
        down = np.array([-11, 0, 11])
        axes.plot(column + lean * down, row + down, "o-", color=ORANGE, markevery=[1])


@picture("Straightened digits", "straighten", size=(5.2, 1.9))
def straightened(figure: Figure, code: Code) -> str:
    images = np.array([image for image in datasets.mnist().X_train[:60] if lean_of(image) < -0.3])
    student = code("straighten")
    straight = [student.call(image=image).read(values.numbers) for image in images[:10]]
    digit_rows(figure, {"as written": images[:10], "straightened": np.array(straight)})
    return f"Your straighten, on {len(straight)} of MNIST's training images that lean."
