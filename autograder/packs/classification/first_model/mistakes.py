"""The known mistakes in `first_model`, and how each shows."""

import numpy as np
from sklearn.dummy import DummyClassifier

from autograder.checks import Mistake

Array = np.ndarray

ENDS_LEFT_OUT = Mistake(
    "ends-left-out", "A value that is equal to `low` or `high` counts too. Use >= and <=."
)
WHOLE_MASK_COUNTED = Mistake(
    "whole-mask-counted",
    "You counted all the values. Join the two comparisons with &, not with |. Then count the "
    "True values with sum, because len counts the False ones too.",
    speaks_of=r"\|| or ",
    otherwise="You counted all the values. Count the True values with sum, because len counts "
    "the False ones too.",
)
MASK_RETURNED = Mistake(
    "mask-returned",
    "That is the mask, with one True or False for each row. One step is missing: "
    "mask.sum() counts the rows, and X[mask] picks them.",
)
SHARE_INSTEAD_OF_COUNT = Mistake(
    "share-instead-of-count", "That is the share of the values. To count them, use sum, not mean."
)
VALUES_ADDED = Mistake(
    "values-added", "You added up the values themselves. To count them, call sum on the mask."
)
COUNT_SIGNS = [
    ENDS_LEFT_OUT.acts_like(lambda values, low, high: np.sum((values > low) & (values < high))),
    ENDS_LEFT_OUT.acts_like(lambda values, low, high: np.sum((values > low) & (values <= high))),
    ENDS_LEFT_OUT.acts_like(lambda values, low, high: np.sum((values >= low) & (values < high))),
    WHOLE_MASK_COUNTED.acts_like(lambda values, low, high: len(values)),
    SHARE_INSTEAD_OF_COUNT.looks_like(
        lambda trial: np.isclose(trial.got * len(trial.inputs["values"]), trial.expected)
    ),
    VALUES_ADDED.acts_like(
        lambda values, low, high: values[values.clip(low, high) == values].sum()
    ),
]

LABELS_RETURNED = Mistake(
    "labels-returned", "Those are the labels. Make the mask from y, but use it on X."
)
ROW_NUMBERS_RETURNED = Mistake(
    "row-numbers-returned", "Those are the numbers of the rows. Use them to pick the rows from X."
)
OTHER_ROWS_RETURNED = Mistake(
    "other-rows-returned", "Those are the rows of all the other classes. Compare with ==, not !=."
)
ROW_SIGNS = [
    LABELS_RETURNED.acts_like(lambda X, y, label: y[y == label]),
    ROW_NUMBERS_RETURNED.acts_like(lambda X, y, label: np.flatnonzero(y == label)),
    OTHER_ROWS_RETURNED.acts_like(lambda X, y, label: X[y != label]),
]

LABEL_AMONG_FEATURES = Mistake(
    "label-among-features",
    "The label column is still in X, so a model could just copy the answer. drop returns a new "
    "table without that column: use that new table as X.",
    speaks_of=r"\bdrop\b",
    otherwise="The label column is still in X, so a model could just copy the answer. Make X "
    "from the other columns only.",
)
LAST_COLUMN_ASSUMED = Mistake(
    "last-column-assumed",
    "You took the last column as the label, but it can be anywhere. Use `label_column`.",
)
X_AND_Y_SWAPPED = Mistake("x-and-y-swapped", "Return the features first, and the labels second.")
LABELS_NOT_FLAT = Mistake(
    "labels-not-flat",
    "y is a table with one column. For a flat y, use one pair of square brackets, not two.",
)

MAJORITY_OF_TEST = Mistake(
    "majority-of-test",
    "You chose the guess by looking at y_test. A model may not see the test labels. Find the most "
    "common label in y_train.",
)
MEASURED_ON_TRAINING_LABELS = Mistake(
    "scored-on-training-rows", "You measured the guess on y_train. Compare it with y_test."
)
COUNT_INSTEAD_OF_SHARE = Mistake(
    "count-instead-of-share",
    "That is the number of right guesses. Divide it by the number of test labels.",
)
POSITION_AS_LABEL = Mistake(
    "position-as-label",
    "argmax gives a position, not a label. Use that position to look up the label itself.",
    speaks_of=r"argmax",
    otherwise="You use a position as if it were a label. Use that position to look up the label "
    "itself.",
)


def baseline(y_train: Array, y_test: Array) -> float:
    guesser = DummyClassifier(strategy="most_frequent").fit(y_train[:, None], y_train)
    return float(guesser.score(y_test[:, None], y_test))


def position_as_label(y_train: Array, y_test: Array) -> float:
    position = np.unique(y_train, return_counts=True)[1].argmax()
    return y_test.tolist().count(position) / len(y_test)


BASELINE_SIGNS = [
    MAJORITY_OF_TEST.acts_like(lambda y_train, y_test: baseline(y_test, y_test)),
    MEASURED_ON_TRAINING_LABELS.acts_like(lambda y_train, y_test: baseline(y_train, y_train)),
    COUNT_INSTEAD_OF_SHARE.acts_like(
        lambda y_train, y_test: baseline(y_train, y_test) * len(y_test)
    ),
    POSITION_AS_LABEL.acts_like(position_as_label),
]

SPLIT_ORDER = Mistake(
    "split-order",
    "train_test_split gives both parts of X first, and then both parts of y. The order is: "
    "X_train, X_test, y_train, y_test.",
)
FITTED_ON_ALL_ROWS = Mistake(
    "trained-on-test-rows",
    "The model has already seen the test rows, so its score is too good. Fit it on the training "
    "rows only.",
)
SCORED_ON_TRAINING_ROWS = Mistake(
    "scored-on-training-rows",
    "A score on the rows that the model learned from would be this high. Score it on the test "
    "rows, against their true labels.",
)
WRONG_TEST_SIZE = Mistake(
    "wrong-test-size",
    "Test on a quarter of the rows, and fit on the other three quarters: test_size=0.25.",
)
SEED_UNUSED = Mistake(
    "seed-ignored",
    "The split must be random, and `seed` must decide it. Pass random_state=seed to "
    "train_test_split, and let it shuffle.",
)
