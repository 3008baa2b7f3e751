"""The known mistakes in `pipelines`, and how each shows."""

from collections.abc import Callable
from typing import Any

import numpy as np
from sklearn.model_selection import StratifiedKFold

from autograder.checks import Mistake, Sign

from ..shared.folds import FOLDS_IGNORED
from .oracles import filled, limited, selected_in_each_fold, selected_on_all_rows, standardised

Array = np.ndarray

LEARNS_IN_TRANSFORM = Mistake(
    "learns-in-transform",
    "Nothing was clipped. That happens when transform takes the range from the rows that it is "
    "given. Learn the range in fit, and return np.clip's result with that range in transform.",
)
ONE_RANGE_FOR_ALL = Mistake(
    "one-range-for-all",
    "You used one range for the whole table. Each column needs its own: give min and max axis=0.",
)
ONE_SIDE_CLIPPED = Mistake(
    "one-side-clipped", "Only one side is clipped. Use both the lowest and the highest value."
)
NO_UNDERSCORE = Mistake(
    "no-trailing-underscore",
    "scikit-learn thinks that a step is unfitted until it has a name that ends with _. So write "
    "self.something_ for what fit learns.",
)
EARLIER_FIT_KEPT = Mistake(
    "earlier-fit-kept", "A second fit must replace everything that the first fit learned."
)
CLIPPER_SIGNS = [
    LEARNS_IN_TRANSFORM.acts_like(lambda X, X_new: X_new),
    ONE_RANGE_FOR_ALL.acts_like(lambda X, X_new: limited(X_new, X.min(), X.max())),
    ONE_SIDE_CLIPPED.acts_like(lambda X, X_new: np.maximum(X_new, X.min(axis=0))),
    ONE_SIDE_CLIPPED.acts_like(lambda X, X_new: np.minimum(X_new, X.max(axis=0))),
]

NOT_A_PIPELINE = Mistake(
    "not-a-pipeline", "Join the steps with make_pipeline, and make `model` the last step."
)
GAPS_LEFT = Mistake(
    "gaps-left", "The missing values are not filled. Start the pipeline with a SimpleImputer."
)
FILLED_WITH_MEAN = Mistake(
    "filled-with-mean",
    'You filled the missing values with the mean. Give SimpleImputer strategy="median".',
    needs_pair=True,
)
STEPS_IN_WRONG_ORDER = Mistake(
    "steps-in-wrong-order", "You scale first and fill afterwards. Put the imputer first."
)
NOT_SCALED = Mistake(
    "not-scaled", "The numbers are not scaled. Send them through a StandardScaler."
)


def prepared_by(mistake: Mistake, steps: Callable[[Array, int], Array]) -> Sign:
    """Recognise `steps(all rows, the number of training rows)`."""
    return mistake.acts_like(lambda X, X_new: steps(np.vstack([X, X_new]), len(X)))


CHAIN_SIGNS = [
    prepared_by(FILLED_WITH_MEAN, lambda X, n: standardised(filled(X, n, np.nanmean), n)),
    prepared_by(STEPS_IN_WRONG_ORDER, lambda X, n: filled(standardised(X, n), n)),
    prepared_by(NOT_SCALED, filled),
]

OTHER_COLUMNS_KEPT = Mistake(
    "other-columns-kept",
    "A column that is in neither list is still there. Use only the columns in the two "
    "lists: a ColumnTransformer drops the others, unless you give it a remainder.",
    needs_pair=True,
)
NOT_ONE_HOT = Mistake(
    "not-one-hot",
    "Each value of a category needs its own column of 0 and 1. Use a OneHotEncoder, and do not let "
    "it drop a column.",
)
UNSEEN_CATEGORY = Mistake(
    "unseen-category",
    'A new category must become all zeros. Give OneHotEncoder handle_unknown="ignore".',
    needs_pair=True,
)

SELECTED_BEFORE_SPLIT = Mistake(
    "selected-before-split",
    "You selected the columns on all the rows, so the test labels helped to choose them. That is "
    "leakage. Put SelectKBest and the model in one pipeline, and cross-validate that.",
)
TOO_HONEST = Mistake(
    "selected-inside-folds",
    "That is the honest score, which is the next task. Here, make the mistake on purpose: call "
    "fit_transform on all the rows first, and then cross-validate.",
)
NOTHING_SELECTED = Mistake(
    "nothing-selected",
    "The model got all the columns. It must get only the `k` columns that SelectKBest keeps.",
)
K_IGNORED = Mistake("k-ignored", "SelectKBest kept its default of 10 columns. Pass it k=k.")


def selection_signs(right: Callable[..., float]) -> list[Sign]:
    """Recognise scores that `right` gives for other arguments."""

    def with_default_folds(**case: Any) -> float:
        return right(**case | {"folds": list(StratifiedKFold().split(case["X"], case["y"]))})

    return [
        NOTHING_SELECTED.acts_like(lambda **case: right(**case | {"k": case["X"].shape[1]})),
        K_IGNORED.acts_like(lambda **case: right(**case | {"k": 10})),
        FOLDS_IGNORED.acts_like(with_default_folds),
    ]


LEAKY_SIGNS = [TOO_HONEST.acts_like(selected_in_each_fold), *selection_signs(selected_on_all_rows)]
HONEST_SIGNS = [
    SELECTED_BEFORE_SPLIT.acts_like(selected_on_all_rows),
    *selection_signs(selected_in_each_fold),
]
