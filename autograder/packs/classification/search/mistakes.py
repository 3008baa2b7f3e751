"""The known mistakes in `search`, and how each shows."""

from autograder.checks import Mistake

ZIP_INSTEAD_OF_PRODUCT = Mistake(
    "zip-instead-of-product",
    "zip pairs the first values, then the second, and so on. A grid needs every combination: "
    "use itertools.product.",
    speaks_of=r"\bzip\b",
    otherwise="You pair the first values, then the second, and so on. A grid needs every "
    "combination: use itertools.product.",
)
SHARED_DICT = Mistake(
    "shared-dict",
    "Every result holds the same dict, which ends up with the last values. Make a new dict for "
    "each combination.",
)
WORST_FIRST = Mistake(
    "worst-first",
    "The list starts with the worst. Sort with reverse=True.",
    needs_pair=True,
)
UNSORTED = Mistake("unsorted", "The list is not sorted by score. Put the best first.")
PARAMS_NOT_SET = Mistake(
    "params-not-set",
    "The model is fitted without the combination's values. "
    "Call set_params(**params) on each clone.",
)
STEPS_NOT_REACHED = Mistake(
    "steps-not-reached",
    "A name such as step__depth belongs to a step inside a pipeline, and your code "
    "does not reach that step. Use clone(model).set_params(**params), which does.",
)
VALUES_CONVERTED = Mistake(
    "values-converted",
    "Your numbers became strings, because they went through a NumPy array, which "
    "holds only one type. Keep the values in their lists, and pick them by position.",
)
POOLED_MEAN = Mistake(
    "pooled-mean",
    "Larger folds count for more in your score. Take each fold's accuracy, then their plain mean.",
)
REPEATS = Mistake(
    "repeats",
    "A combination was drawn twice, which wastes a try. Draw whole combinations, without "
    "replacement.",
)
FIRST_N = Mistake(
    "first-n",
    "These are just the first combinations of the grid, so later values are never tried. Shuffle "
    "with the seed before you cut.",
)
NEIGHBOURS_DRAWN = Mistake(
    "neighbours-drawn",
    "These combinations are next to each other in the grid, so one parameter hardly changes. "
    "List all the combinations first, and draw from the whole list.",
)
FITS_TOO_MANY = Mistake(
    "fits-too-many",
    "The point of a random search is to fit fewer models. "
    "Draw the combinations first, and fit only those.",
)
