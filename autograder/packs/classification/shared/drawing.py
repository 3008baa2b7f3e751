"""Drawing helpers for the pictures of several exercises."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import LinearSegmentedColormap, ListedColormap

from autograder.pictures import BLUE, ORANGE

Array = np.ndarray

CLASS_COLOURS = [BLUE, ORANGE, "#2e8b57"]
SIGNED = LinearSegmentedColormap.from_list("signed", [BLUE, "white", ORANGE])


def scatter_classes(axes: Axes, X: Array, y: Array, names: Sequence[str], size: int = 14) -> None:
    """Draw two features, with a colour and a shape for each class."""
    for label, name in enumerate(names):
        colour, shape = CLASS_COLOURS[label], "o^s"[label]
        across, up = X[y == label].T
        axes.scatter(across, up, s=size, color=colour, marker=shape, label=name, linewidths=0)
    axes.spines[["top", "right"]].set_visible(False)


def grid_over(axes: Axes) -> tuple[Array, Array, Array]:
    """Return the x and y of a fine grid that fills the axes, and its points as rows."""
    across, up = np.meshgrid(np.linspace(*axes.get_xlim(), 160), np.linspace(*axes.get_ylim(), 160))
    return across, up, np.column_stack([across.ravel(), up.ravel()])


def shade_predictions(axes: Axes, model: Any) -> None:
    """Colour the background by the class that a fitted model predicts there."""
    across, _, points = grid_over(axes)
    axes.imshow(
        model.predict(points).reshape(across.shape),
        extent=(*axes.get_xlim(), *axes.get_ylim()),
        cmap=ListedColormap(CLASS_COLOURS),
        vmin=0, vmax=2, alpha=0.2, origin="lower", aspect="auto",
    )  # fmt: skip


def show_image(
    axes: Axes, image: Array, title: str, colour: str = "black", signed: bool = False
) -> None:
    """Draw a flat, square image: ink, or with `signed` numbers on both sides of zero."""
    side, top = int(len(image) ** 0.5), np.abs(image).max()
    low, colours = (-top, SIGNED) if signed else (0, "binary")
    axes.imshow(image.reshape(side, side), cmap=colours, vmin=low, vmax=top)
    axes.set_title(title, fontsize=10, color=colour)
    axes.set(xticks=[], yticks=[])
    axes.spines[:].set_color("lightgrey")
