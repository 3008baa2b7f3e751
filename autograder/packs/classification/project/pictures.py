"""The picture in the lesson of `project`."""

import pandas as pd
from matplotlib.figure import Figure

from autograder.checks import data_file
from autograder.pictures import BLUE, ORANGE, illustration


@illustration(size=(6.8, 2.8))
def two_troubles(figure: Figure) -> None:
    bikes = pd.read_csv(data_file(__file__, "bikes.csv"))
    left, right = figure.subplots(1, 2)
    left.hist(bikes["tyre_pressure"], bins=50, color=BLUE)
    left.set(xlabel="tyre_pressure", ylabel="rows")
    for label, name, colour in ((0, "did not break down", BLUE), (1, "broke down", ORANGE)):
        minutes = bikes.loc[bikes["broke_down"] == label, "repair_minutes"]
        right.hist(minutes, bins=range(0, 95, 5), color=colour, label=name, alpha=0.85)
    right.set(xlabel="repair_minutes")
    right.legend(frameon=False)
    for axes in (left, right):
        axes.spines[["top", "right"]].set_visible(False)
