"""The known mistakes in `validation`, and how each shows."""

import numpy as np

from autograder.checks import Mistake, Trial, values

OVERLAP = Mistake(
    "overlap",
    "A row must not be in both train and test: that is leakage. "
    "Put the rows in one order, and cut that list so that each row is on one side only.",
)
REPEATED_ROWS = Mistake(
    "repeated-rows",
    "A row can be drawn more than once here. Shuffle the rows with a permutation, so that each "
    "comes exactly once.",
)
ROWS_LOST = Mistake(
    "rows-lost",
    "Some rows are left out. Every row must be used: one that is not in test belongs in train.",
)
CLASS_LEFT_OUT = Mistake(
    "binary-only",
    "A whole class is left out. The labels are not always 0 and 1, or 0, 1, 2 and so on: they can "
    "be any integers or strings. Loop over np.unique(y).",
    unless=r"unique\(|\bset\(|groupby|Counter",
)
SIDES_SWAPPED = Mistake("train-and-test-swapped", "The sides are swapped. Train comes first.")
NO_SHUFFLE = Mistake(
    "no-shuffle",
    "The rows are not shuffled. With sorted data, a whole class could end up on one side. "
    "Note that permutation returns a new array, but shuffle changes its argument and returns None.",
    speaks_of=r"permutation|shuffle\(",
    otherwise="The rows are not shuffled. With sorted data, a whole class could end up on one "
    "side. Use a permutation of the row numbers, made from `seed`.",
)
REMAINDER_LOST = Mistake(
    "remainder-lost",
    "Rounding the blocks down leaves a remainder that is never tested. Start from n_samples // k "
    "rows each, and give one more to each of the first n_samples % k blocks.",
)
REMAINDER_PILED = Mistake(
    "remainder-piled",
    "One fold gets all the extra or missing rows. Spread the remainder: "
    "give one extra row each to several folds.",
)
NOT_CONSECUTIVE = Mistake(
    "not-consecutive",
    "Each test must be one block of rows that follow each other, such as 3, 4, 5. "
    "Do not shuffle the rows, or take every k-th one.",
)
NOT_STRATIFIED = Mistake(
    "not-stratified",
    "The folds do not get equal shares of each class. "
    "Split the rows of each class separately, and then join the pieces. "
    "In the end, a fold must hold row numbers of the whole of y.",
)
ACCURACY_INSTEAD = Mistake(
    "accuracy-instead", "Those are accuracies. An error is one minus the accuracy."
)
ERRORS_SWAPPED = Mistake(
    "errors-swapped", "The resubstitution error, on the training rows, comes first."
)
MEAN_ONLY = Mistake("mean-only", "That is the mean. Return the accuracy of each fold.")
FOLD_ORDER = Mistake(
    "fold-order",
    "The values are right but not in row order: folds can be shuffled. Put each output back at "
    "the row that it belongs to.",
)
CUT_TO_INTEGERS = Mistake(
    "cut-to-integers",
    "The scores were cut to whole numbers. An array made with zeros_like(y) or empty_like(y) has "
    "the type of y, and drops the decimals of what you store in it.",
    speaks_of=r"(zeros|empty)_like",
    otherwise="The scores were cut to whole numbers. Store them in an array of floats.",
)
METHOD_IGNORED = Mistake(
    "method-ignored", "The argument `method` is ignored. Look it up with getattr(fitted, method)."
)
TEXT_LABELS = Mistake(
    "text-labels",
    "Labels can be strings of any length. An array of numbers cannot hold them, and an array of "
    "short strings cuts longer ones. Collect the outputs first, and join them with np.concatenate.",
)
ONE_COLUMN_ASSUMED = Mistake(
    "one-column-assumed",
    "Some methods give several numbers for each row. "
    "Take the shape of your result from the model's output.",
)
FLAT_FLOAT_BUFFER = Mistake(
    "flat-float-buffer",
    "This works only when each row gets one number. A flat array of numbers cannot "
    "hold string labels, or several scores for a row. Collect the outputs in a list, "
    "join them with np.concatenate, and then put them in row order.",
)


def gives_text(y: np.ndarray, method: str = "predict", **_: object) -> bool:
    return y.dtype.kind == "U" and method == "predict"


def gives_several_columns(y: np.ndarray, method: str = "predict", **_: object) -> bool:
    return method == "predict_proba" or (method != "predict" and len(set(y)) > 2)


def is_reordered(trial: Trial) -> bool:
    return values.same(np.sort(trial.got, axis=0), np.sort(trial.expected, axis=0))


def is_truncated(trial: Trial) -> bool:
    """Labels of the wrong type aside, the numbers have lost their fractions."""
    if trial.got.dtype.kind == "U":
        return trial.expected.dtype.kind == "f"
    return values.same(trial.got, np.trunc(trial.expected))
