"""The known mistakes in `mnist_knn`, and how each shows."""

from collections.abc import Callable
from typing import Any

import numpy as np

from autograder.checks import Mistake, Sign, Trial

from ..shared.folds import Folds
from .oracles import best, search

SCORED_ON_TRAINING_ROWS = Mistake(
    "scored-on-training-rows",
    "Your choice fits scores on rows that the model was fitted on. "
    "Each of those is its own nearest neighbour, so one neighbour or distance weights always win. "
    "In each fold, fit on only its training rows, and score on only its test rows.",
)
HARD_CODED = Mistake(
    "hard-coded",
    "You return the same answer for any data. Four neighbours with distance weights are best for "
    "MNIST, but not for all data. Search the grid that you are given.",
)
LAST_CHOSEN = Mistake(
    "last-chosen",
    "You always return the last combination in the grid, so each one replaces the one before. "
    "Check that you store the best score whenever you store the best settings, and that you "
    "score on each fold's test rows.",
)
WORST_CHOSEN = Mistake("worst-chosen", "That is the worst combination. Higher accuracy is better.")
OTHER_SCORING = Mistake(
    "other-scoring",
    "Your choice is the best by another score, such as squared error or F1, but not by accuracy. "
    'Squared error is for regression. In a search, write scoring="accuracy".',
    needs_pair=True,
)
OTHER_SCORINGS = [
    "neg_mean_squared_error",
    "neg_root_mean_squared_error",
    "neg_mean_absolute_error",
    "r2",
    "f1_macro",
    "f1_weighted",
    "balanced_accuracy",
]
DEFAULTS = Mistake(
    "defaults",
    "These are the default settings, five neighbours with equal votes, and they fall just short. "
    "Change n_neighbors and weights.",
    needs_pair=True,
)
# Three neighbours with distance weights score 0.9717 on all the images, and four score this.
WITHIN_REACH = 0.9714
ON_ALL_THE_IMAGES = (
    "A search on 4,000 images can choose the wrong settings for 60,000. On all the images, one or "
    "two neighbours are too few, and five are too many. Let the closer neighbours count more. "
    "Leave the pixels, and all other settings, as they are."
)
STANDARDISED_PIXELS = Mistake(
    "standardised-pixels",
    "Standardising hurts here. All pixels already have the same unit. "
    "The scaler makes pixels that are nearly always blank count as much as the useful ones. "
    "Remove the scaler.",
    needs_pair=True,
)
NOT_KNN = Mistake(
    "not-knn",
    "This task is about nearest neighbours. End with a KNeighborsClassifier.",
    needs_pair=True,
)


def best_over(mistake: Mistake, other_folds: Callable[[Folds], Any], sign: int = 1) -> Sign:
    """Recognise a search that is right, but over other folds or for the lowest score."""

    def test(trial: Trial) -> bool:
        case = trial.inputs | {"folds": other_folds(trial.inputs["folds"])}
        return trial.got in best(search(**case), sign)

    return mistake.looks_like(test, even_when_right=True)


def best_by(scoring: str) -> Sign:
    return OTHER_SCORING.looks_like(
        lambda trial: trial.got in best(search(**trial.inputs, scoring=scoring)),
        even_when_right=True,
    )


def on_all_rows(folds: Folds) -> Folds:
    rows = np.concatenate([test for _, test in folds])
    return [(rows, rows)]


def is_the_last_combination(trial: Trial) -> bool:
    return trial.got == {name: choices[-1] for name, choices in trial.inputs["grid"].items()}


def is_the_books_answer(trial: Trial) -> bool:
    is_on_offer = "weights" in trial.inputs["grid"]
    return not is_on_offer or trial.got == {"n_neighbors": 4, "weights": "distance"}
