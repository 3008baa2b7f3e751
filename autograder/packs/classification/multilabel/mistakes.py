"""The known mistakes in `multilabel`, and how each shows."""

from autograder.checks import Mistake

SEVEN_LEFT_OUT = Mistake("seven-left-out", "7 itself counts as large: use >= 7.")
STACKED_AS_ROWS = Mistake(
    "stacked-as-rows",
    "The two labels are stacked as rows. Make them columns, with one row per digit.",
)
COLUMNS_SWAPPED = Mistake("columns-swapped", '"At least 7" is the first column, "odd" the second.')
FLATTENED = Mistake(
    "flattened",
    "You computed one F1 for all the columns together, which is the micro average. "
    "Compute an F1 for each column, and then average those.",
)
AVERAGED_OVER_ROWS = Mistake(
    "averaged-over-rows", "You took an F1 per row. Take one per column: count along axis 0."
)
WEIGHTS_FROM_PREDICTIONS = Mistake(
    "weights-from-predictions", "Your weights count the positives of Y_pred. Count those of Y_true."
)
EMPTY_DENOMINATOR = Mistake(
    "empty-denominator",
    "This goes wrong when a column has no true positives. Its F1 is 0.0, and it still counts in "
    "the average. Check for 0 before you divide. If all the weights are 0, return 0.0.",
)
UINT8_WRAPS = Mistake(
    "uint8-wraps",
    "After 255, the type uint8 starts again from 0, so bright pixels turn dark. "
    "Convert the images first, as in images.astype(float), and then add the noise.",
)
CLIPPED = Mistake(
    "clipped",
    "Your pixels are cut off (clipped) at 255. Do not clip them: values above 255 are fine.",
)
SAME_NOISE_FOR_ALL = Mistake(
    "same-noise-for-all",
    "The same noise is used again and again. Every pixel of every image needs its own: "
    "draw an array with the same shape as the images.",
)
NOISE_RANGE = Mistake(
    "noise-range",
    "The noise must be whole numbers from 0 to 99, with both ends. Check whether your "
    "function for random numbers includes its upper bound: those of NumPy do not, and "
    "Python's own randint does.",
)
INPUT_AND_TARGET_SWAPPED = Mistake(
    "input-and-target-swapped",
    "This model learns to add noise. Noisy images are the input X, and clean ones the target y.",
)
CLEAN_TO_CLEAN = Mistake(
    "clean-to-clean",
    "The model never sees noise, so it cannot learn to remove it. Fit on noisy input.",
)
