"""The known mistakes in `overfitting`, and how each shows."""

from collections.abc import Callable
from typing import Any

import numpy as np
from scipy import stats
from sklearn.tree import DecisionTreeClassifier

from autograder.checks import Mistake, Sign, Trial, values
from autograder.checks.estimators import SETTINGS_LOST

from ..shared.folds import TRAINED_ON_TEST_ROWS
from .oracles import by_depth, by_size, by_split

Array = np.ndarray

CURVES_SWAPPED = Mistake(
    "curves-swapped", "Return the training scores first, and the held-out scores second."
)
ERRORS_RETURNED = Mistake(
    "errors-instead", "Those are the shares of wrong predictions. Return the accuracies."
)
DEPTH_NOT_SET = Mistake(
    "depth-not-set",
    "Every tree has the same depth. Call set_params(max_depth=...) on each clone, before fit.",
)
SEED_REPLACED = Mistake(
    "seed-replaced",
    "This tree makes random choices, and yours made other ones. Use clone(tree), and set only "
    "max_depth. Leave its random_state and its other settings as they are.",
    needs_pair=True,
)
TEST_ROWS_CHANGE = Mistake(
    "test-rows-change",
    "Your test rows change with the size, so the scores cannot be compared. Score every model on "
    "all the rows in `test`.",
)
UNSEEN_ROWS_IN_TRAINING_SCORE = Mistake(
    "unseen-rows-in-training-score",
    "Your training score uses all of `train`, but the model saw only the first n of those rows. "
    "Score it on the same rows that you fitted it on.",
)
FIRST_ROWS_OF_X = Mistake(
    "first-rows-of-x",
    "You fitted on the first n rows of X, and some of those are test rows. Take the first n row "
    "numbers from `train`.",
)
SIZE_IGNORED = Mistake(
    "size-ignored", "Every model is fitted on all of `train`. Use only its first n row numbers."
)

BOTH_CURVES = [
    CURVES_SWAPPED.looks_like(lambda trial: values.same(trial.got[::-1], trial.expected)),
    ERRORS_RETURNED.looks_like(
        lambda trial: values.same(1 - np.array(trial.got), np.array(trial.expected))
    ),
]


def depths_with(mistake: Mistake, changes: Callable[[dict[str, Any]], dict[str, Any]]) -> Sign:
    """Recognise a curve that would be right for other arguments."""
    return mistake.acts_like(lambda **case: by_depth(**case | changes(case)))


def sizes_with(mistake: Mistake, split: Callable[[int, Array, Array], tuple]) -> Sign:
    """Recognise a curve that uses `split(n, train, test)` as the rows for the size n."""
    return mistake.acts_like(
        lambda model, sizes, X, y, train, test: by_split(
            model, X, y, [split(n, train, test) for n in sizes]
        )
    )


def _fitted_on_everything(**case: Any) -> tuple[Array, ...]:
    everything = {"train": np.arange(len(case["y"]))}
    sides = (case["train"], case["test"])
    return tuple(by_depth(**case | everything | {"test": rows})[1] for rows in sides)


def _scored_on_all_of_train(**case: Any) -> tuple[Array, Array]:
    return by_size(**case | {"test": case["train"]})[1], by_size(**case)[1]


DEPTH_SIGNS = [
    *BOTH_CURVES,
    depths_with(DEPTH_NOT_SET, lambda case: {"depths": [None] * len(case["depths"])}),
    depths_with(SETTINGS_LOST, lambda case: {"tree": DecisionTreeClassifier()}),
    TRAINED_ON_TEST_ROWS.acts_like(_fitted_on_everything),
]
SIZE_SIGNS = [
    *BOTH_CURVES,
    sizes_with(TEST_ROWS_CHANGE, lambda n, train, test: (train[:n], test[:n])),
    sizes_with(FIRST_ROWS_OF_X, lambda n, train, test: (np.arange(n), test)),
    sizes_with(SIZE_IGNORED, lambda n, train, test: (train, test)),
    UNSEEN_ROWS_IN_TRAINING_SCORE.acts_like(_scored_on_all_of_train),
]

BEST_BY_TRAINING_SCORE = Mistake(
    "best-by-training-score",
    "Your result is always a depth with the best training score, such as the largest one. A deep "
    "tree memorises, so that says little. Compare the held-out scores, and only those.",
    unless=r"max\((list\()?zip\(depths",
    otherwise="Your result is always the largest depth. max compares pairs by their first item, "
    "and yours is the depth. Make it compare the held-out scores.",
)
POSITION_RETURNED = Mistake(
    "position-returned",
    "That is the position of the best score. Return the value of `depths` at that position.",
)
SCORE_RETURNED = Mistake(
    "score-returned", "That is the best score. Return the depth that gave this score."
)


def _is_best_in_training(trial: Trial) -> bool:
    training, _ = by_depth(**trial.inputs)
    return trial.got in np.array(trial.inputs["depths"])[training == training.max()]


BEST_DEPTH_SIGNS = [
    BEST_BY_TRAINING_SCORE.looks_like(_is_best_in_training, even_when_right=True),
    POSITION_RETURNED.acts_like(lambda **case: by_depth(**case)[1].argmax()),
    SCORE_RETURNED.acts_like(lambda **case: by_depth(**case)[1].max()),
]

TABLE_TRANSPOSED = Mistake(
    "transposed",
    "Your table has a row for each fold. It needs a row for each model instead.",
)
FOLDS_AVERAGED = Mistake(
    "folds-averaged", "You returned each model's mean. Keep the score of every fold."
)

WRONG_AXIS = Mistake(
    "wrong-axis",
    "You worked down the columns, which compares different models. A model's scores are in one "
    "row, so use axis=1.",
)
DEVIATION_AS_ERROR = Mistake(
    "deviation-as-error",
    "You used the standard deviation. For the standard error, divide it by the square root of the "
    "number of folds.",
)
NO_DDOF = Mistake("no-ddof", "Pass ddof=1 to std, so that it divides by n - 1 and not by n.")
WRONG_DIVISOR = Mistake(
    "wrong-divisor",
    "Divide the standard deviation by the square root of the number of folds. That number is "
    "scores.shape[1]. len(scores) is the number of models.",
)


def errors_of(mistake: Mistake, errors: Callable[[Array], Array]) -> Sign:
    """Recognise right means beside these standard errors."""
    return mistake.acts_like(lambda scores: (scores.mean(axis=1), errors(scores)))


SPREAD_SIGNS = [
    WRONG_AXIS.acts_like(lambda scores: (scores.mean(axis=0), stats.sem(scores, axis=0))),
    WRONG_AXIS.acts_like(lambda scores: (scores.mean(axis=0), stats.tstd(scores) / _root(scores))),
    errors_of(WRONG_AXIS, stats.sem),
    errors_of(WRONG_AXIS, lambda scores: stats.tstd(scores) / _root(scores)),
    errors_of(DEVIATION_AS_ERROR, lambda scores: stats.tstd(scores.T)),
    errors_of(DEVIATION_AS_ERROR, lambda scores: scores.std(axis=1)),
    errors_of(NO_DDOF, lambda scores: stats.sem(scores.T, ddof=0)),
    errors_of(WRONG_DIVISOR, lambda scores: stats.tstd(scores.T) / _root(scores.T)),
    errors_of(WRONG_DIVISOR, lambda scores: stats.tstd(scores.T) / scores.shape[1]),
]


def _root(scores: Array) -> float:
    return scores.shape[1] ** 0.5


BEST_MEAN_CHOSEN = Mistake(
    "best-mean-chosen",
    "That is the model with the highest mean. A simpler one is within one standard error of it, "
    "so choose that one.",
)
OWN_ERROR_USED = Mistake(
    "own-error-used",
    "You used each model's own standard error. Use only that of the model with the highest mean.",
)
MOST_COMPLEX_CHOSEN = Mistake(
    "most-complex-chosen", "That is the last row that is good enough. The simplest is the first."
)
LIMIT_LEFT_OUT = Mistake(
    "limit-left-out", "A mean that is equal to the limit is good enough. Compare with >=, not >."
)


def within(scores: Array, margin: Any) -> Array:
    """Return the rows whose mean is no further than `margin` below the highest."""
    means = scores.mean(axis=1)
    return np.flatnonzero(means.max() - means <= margin)


def best_row(scores: Array) -> Array:
    return scores[scores.sum(axis=1).argmax()]


def _has_a_mean_on_the_limit(scores: Array) -> bool:
    best = best_row(scores)
    return bool(np.isclose(scores.mean(axis=1), best.mean() - stats.sem(best)).any())


CHOICE_SIGNS = [
    BEST_MEAN_CHOSEN.acts_like(lambda scores: within(scores, 0)[0]),
    OWN_ERROR_USED.acts_like(lambda scores: within(scores, stats.sem(scores.T))[0]),
    DEVIATION_AS_ERROR.acts_like(lambda scores: within(scores, best_row(scores).std(ddof=1))[0]),
    NO_DDOF.acts_like(lambda scores: within(scores, stats.sem(best_row(scores), ddof=0))[0]),
    MOST_COMPLEX_CHOSEN.acts_like(lambda scores: within(scores, stats.sem(best_row(scores)))[-1]),
    LIMIT_LEFT_OUT.only_when(_has_a_mean_on_the_limit),
]
