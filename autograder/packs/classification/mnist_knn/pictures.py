"""The picture of the `mnist_knn` lesson."""

from matplotlib.figure import Figure
from sklearn.neighbors import NearestNeighbors

from autograder.pictures import BLUE, ORANGE, illustration

from .. import datasets
from ..shared.drawing import show_image


@illustration(size=(6, 3.6))
def nearest_images(figure: Figure) -> None:
    X, y, others, digits = datasets.mnist(spare=True)
    nearest = NearestNeighbors().fit(X).kneighbors(others[:100], return_distance=False)
    votes = (y[nearest] == digits[:100, None]).sum(axis=1).tolist()
    for line, row in zip(figure.subplots(3, 6), map(votes.index, (5, 4, 3)), strict=True):
        show_image(line[0], others[row], f"a new {digits[row]}", BLUE)
        for axes, found in zip(line[1:], nearest[row], strict=True):
            colour = "black" if y[found] == digits[row] else ORANGE
            show_image(axes, X[found], f"votes {y[found]}", colour)
