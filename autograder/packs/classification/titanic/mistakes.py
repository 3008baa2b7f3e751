"""The known mistakes in `titanic`, and how each shows."""

import numpy as np

from autograder.checks import Mistake, Trial, values

from .inputs import some_passengers

INVERTED = Mistake("inverted", "That predicts that the men survived. Women get 1.")
INDEX_ASSUMED = Mistake(
    "index-assumed",
    "This works only when the index is 0, 1, 2 and so on. After a split or a shuffle it is not, "
    "and pandas finds and aligns rows by index. Work on whole columns, or on .to_numpy().",
)
ROWS_DROPPED = Mistake(
    "rows-dropped", "Passengers were dropped. Keep every row, even one with a missing value."
)
AGE_FILLED = Mistake("age-filled", "A missing age got a bucket. Leave it missing.")
BUCKET_NUMBER = Mistake(
    "bucket-number", "That is the bucket's number. Multiply by 15 to get its lowest age."
)
BUCKET_EDGE = Mistake(
    "bucket-edge",
    "An age of exactly 15 or 30 starts a new bucket, but you put it in the bucket below. "
    "With pd.cut, pass right=False.",
    speaks_of=r"\bcut\b",
    otherwise="An age of exactly 15 or 30 starts a new bucket, but you put it in the bucket below.",
    needs_pair=True,
)
NAN_LEFT = Mistake(
    "nan-left",
    "Your output has a missing value (NaN), and most models refuse those. "
    "Each column needs a SimpleImputer, even one that has no gaps in the training rows. For words, "
    'give it strategy="most_frequent". Join it to the next step with make_pipeline: two entries of '
    "a ColumnTransformer work side by side, and not one after the other. "
    "If a step of yours makes NaN, as .map does for an unknown value, put the imputer after it.",
    needs_pair=True,
)
TEXT_LEFT = Mistake(
    "text-left",
    "A model needs numbers only. Send Sex and Embarked through a OneHotEncoder, and leave out "
    'Name, Ticket and Cabin. Note that remainder="passthrough" lets all other columns through.',
    needs_pair=True,
)
REFITTED_IN_TRANSFORM = Mistake(
    "refitted-in-transform",
    "Something is worked out again from each batch, such as a mean, a scale, a fill value or the "
    "number that stands for a category. "
    "Learn it once in fit, and only apply it in transform. SimpleImputer, StandardScaler and "
    "OneHotEncoder do that, as steps in a ColumnTransformer. A plain function cannot.",
    needs_pair=True,
)
DUMMIES_PER_BATCH = Mistake(
    "dummies-per-batch",
    "The categories are taken from each batch, so the columns change with the passengers. "
    " Use a OneHotEncoder, which remembers them from fit.",
    needs_pair=True,
)
USES_PASSENGER_ID = Mistake(
    "uses-passenger-id",
    "PassengerId is only a serial number, and says nothing about a person. Leave it out. "
    'Check for remainder="passthrough", or a selection of all numeric columns: both include it.',
    needs_pair=True,
)
ANSWERS_MEMORISED = Mistake(
    "answers-memorised",
    "The model gives the true outcomes even when it is trained on other labels, so it must be "
    "looking them up. It must learn from the y that fit is given.",
    needs_pair=True,
)
PROBABILITIES = Mistake(
    "probabilities", "Those are probabilities. Kaggle wants 0 or 1, so use predict."
)
INDEX_AS_ID = Mistake(
    "index-as-id",
    "The index is not the id. Take the ids from the PassengerId column, and keep them as a column.",
)
NOT_INTEGERS = Mistake(
    "not-integers", "Kaggle reads 1.0 and True as wrong answers. Convert Survived to int."
)
FEATURE_NEVER_ADDED = Mistake(
    "feature-never-added",
    "The raw passengers have no AgeBucket and no Relatives. Your add_features makes those columns, "
    "so it must run first. Make it a step before the one that uses them, as in "
    "make_pipeline(FunctionTransformer(add_features), ColumnTransformer(...)).",
    needs_pair=True,
)
ON_RAW_PASSENGERS = [FEATURE_NEVER_ADDED.raises(r"(?m)^'?(AgeBucket|Relatives)'?$")]
ONLY_WITH_OTHER_INDEXES = INDEX_ASSUMED.only_when(lambda rows, index: index != "plain")


def closes_buckets_on_the_right(trial: Trial) -> bool:
    ages = some_passengers(**trial.inputs)["Age"].to_numpy()
    on_edge = ages % 15 == 0
    buckets = trial.expected["AgeBucket"] - 15 * on_edge
    return on_edge.any() and values.same(trial.got["AgeBucket"], buckets)


def fills_missing_ages(trial: Trial) -> bool:
    return not np.isnan(trial.got["AgeBucket"][np.isnan(trial.expected["AgeBucket"])]).all()
