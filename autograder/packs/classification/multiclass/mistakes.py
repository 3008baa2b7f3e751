"""The known mistakes in `multiclass`, and how each shows."""

from typing import Any

import numpy as np

from autograder.checks import Mistake, Trial

Array = np.ndarray


INDEX_INSTEAD_OF_LABEL = Mistake(
    "index-instead-of-label",
    "You return the position of the winning class, not its label. Labels are not always 0, 1, 2. "
    "Use the position to look up the label in the sorted labels.",
)
HARD_VOTES = Mistake(
    "hard-votes",
    "Yes-or-no answers cannot pick a winner when no detector says yes, or when several do. "
    "Compare the detectors' decision_function scores.",
)
ALL_ROWS = Mistake(
    "all-rows",
    "The model for a pair must see only the rows of its two classes. "
    "Select those rows with a mask.",
)
BOTH_ORDERS = Mistake(
    "both-orders",
    "(a, b) and (b, a) are one pair, so that is twice the work. Use itertools.combinations.",
)
STALE_FIT = Mistake(
    "stale-fit",
    "Models from the earlier fit are still there. Start a new, empty list or dict inside fit.",
)
NO_SCALER = Mistake(
    "no-scaler",
    "The model's answers change with the unit of the pixels. "
    "Put a scaler that learns in fit before it, such as StandardScaler or MinMaxScaler. "
    "Remove any step with a fixed number in it, such as a division by 255.",
    needs_pair=True,
)
SCALER_REFITTED = Mistake(
    "scaler-refitted",
    "The scaling is worked out again from the rows being predicted. It must be "
    "learned in fit, and only applied afterwards. Make a StandardScaler or a "
    "MinMaxScaler a step of your pipeline. A plain function cannot remember what it "
    "learned.",
    needs_pair=True,
)
WRONG_AXIS = Mistake(
    "wrong-axis",
    "You divided along the wrong axis. Each row is divided by its own sum, so keep the row sums as "
    "a column, with keepdims=True. For a pandas frame, use .div(row_sums, axis=0).",
    needs_pair=True,
)
DIAGONAL_ZEROED_FIRST = Mistake(
    "diagonal-zeroed-first",
    "You set the diagonal to zero before you summed the rows. "
    "Divide first, because a row's sum must include its correct answers. "
    "Then set the diagonal to zero.",
)
DIAGONAL_KEPT = Mistake(
    "diagonal-kept",
    "The diagonal counts correct answers, not errors. Set it to zero.",
)
EMPTY_ROW = Mistake(
    "empty-row", "A row that sums to zero gives 0/0, which is NaN. Leave such a row at zero."
)
WROTE_TO_A_COPY = Mistake(
    "wrote-to-a-copy",
    "This matrix is stored column by column, as one from a transpose or a DataFrame is. There, "
    "ravel and reshape give a copy, and writing to it does nothing. Use np.fill_diagonal.",
    speaks_of=r"ravel|reshape",
)
RAW_COUNTS = Mistake(
    "raw-counts",
    "That is the largest count, which favours the common classes. Compare error rates.",
)
SWAPPED = Mistake(
    "swapped", "The two are swapped. The actual class, which is the row, comes first."
)


def has_empty_row(confusion: Array) -> bool:
    return not confusion.sum(axis=1).all()


def is_peak_of(score: Any) -> Any:
    def test(trial: Trial) -> bool:
        matrix = np.nan_to_num(score(trial.inputs["confusion"]))
        return matrix[tuple(trial.got)] >= matrix.max() - 1e-12

    return test
