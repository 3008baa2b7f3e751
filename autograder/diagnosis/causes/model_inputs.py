"""A step that is given what it cannot use. The recognisers are tried in this order."""

import re
from typing import Any

import numpy as np

from autograder.diagnosis.causes.cause import Cause, Seen, setting_to_change
from autograder.diagnosis.causes.model_crash import Crash, described, recogniser, runs_own_code
from autograder.worker.inside import model_parts
from autograder.worker.inside.model_parts import is_a, name_of

UNDECODED_BY_VECTORIZER = Cause(
    "undecoded-by-vectorizer",
    "Your {step} was given bytes, and read them as UTF-8. But these texts use many different "
    "charsets (encodings), and some are not valid UTF-8.",
    setting_to_change(
        "bytes-not-decoded",
        'Give the vectorizer encoding="latin-1", which can read any bytes. Or turn the bytes '
        "into text yourself, in an earlier step.",
    ),
)
UNDECODED = Cause(
    "undecoded",
    "Your {step} was given bytes, not text. They use many different charsets (encodings), "
    "and some are not valid UTF-8.",
    setting_to_change(
        "bytes-not-decoded",
        'Turn the bytes into text first. raw.decode("latin-1") can read any bytes.',
    ),
)


@recogniser
def _undecoded(crash: Crash) -> Seen | None:
    is_about_bytes = isinstance(crash.error, UnicodeDecodeError) or "bytes-like" in crash.text
    if not is_about_bytes or not isinstance(next(iter(crash.X), None), bytes):
        return None
    if not runs_own_code(crash.step):
        return UNDECODED_BY_VECTORIZER, {}
    # Code that fails on a piece which it has cut out of an item may well need its items as bytes.
    is_piece = isinstance(crash.error, UnicodeDecodeError) and crash.error.object not in crash.X
    return None if is_piece else (UNDECODED, {})


GAPS = Cause(
    "gaps",
    "Your {step} was given missing values (NaN). They come from {columns}, with no imputer "
    "on the way.[[ They are still missing after {route}.]]",
    setting_to_change(
        "nan-left",
        "Fill the gaps first: send those columns through a SimpleImputer, as in "
        "make_pipeline(SimpleImputer(), StandardScaler()). For a column of words, use "
        'SimpleImputer(strategy="most_frequent").',
    ),
)
GAPS_MADE = Cause(
    "gaps-made",
    "Your {step} was given missing values (NaN)[[ in {columns}]]. An earlier step of yours "
    "made them. That happens when .map meets a value that it does not know, when pd.cut "
    "meets one outside its bins, or when two frames with different indexes are joined.",
)
INFINITE = Cause(
    "infinite",
    "Your {step} was given infinite values[[ in {columns}]]. An earlier step of yours made "
    "them. Look for a division by 0, or for np.log of 0: np.log1p is safe there.",
)


@recogniser
def _missing_values(crash: Crash) -> Seen | None:
    if re.search(r"Input (X )?contains infinity", crash.text):
        return INFINITE, {"columns": crash.columns_where(lambda c: np.isinf(c.astype(float)).any())}
    if not re.search(r"Input (X )?contains NaN|NAType", crash.text):
        return None
    reached = map(model_parts.gaps_in, model_parts.columns_of(crash.X).values())
    gaps = [mask for mask in reached if mask.any()]
    sources = [
        str(name)
        for name, column in model_parts.columns_of(crash.raw).items()
        if any(np.array_equal(model_parts.gaps_in(column), mask) for mask in gaps)
    ]
    if not sources:
        return GAPS_MADE, {"columns": crash.columns_where(lambda c: model_parts.gaps_in(c).any())}
    route = [
        name
        for name in model_parts.route_of(crash.model, sources[0])
        if name != name_of(crash.step)
    ]
    return GAPS, {"columns": sources, "route": route}


TEXT_GIVEN = Cause(
    "text",
    "Your {step} needs numbers, but was given text[[ from {columns}]].",
    setting_to_change(
        "text-reaches-model",
        "Start your pipeline with a ColumnTransformer. Send columns with a few categories "
        'through OneHotEncoder(handle_unknown="ignore"), and only columns of numbers through '
        "an imputer and a scaler. Leave out free text, such as names. "
        'Note that remainder="passthrough" lets all other columns through.',
    ),
)
NOT_VECTORIZED = Cause(
    "not-vectorized",
    "Your {step} needs a table of numbers, but was given {given}.",
    setting_to_change(
        "not-vectorized",
        "Put a vectorizer before it in a pipeline, to turn each item into a row of numbers: "
        'CountVectorizer(encoding="latin-1") for texts, or DictVectorizer() for word counts.',
    ),
)
MEAN_OF_WORDS = Cause(
    "mean-of-words",
    "Your {step} was asked for the {strategy} of words[[, in {columns}]]. Only numbers have one.",
    setting_to_change(
        "mean-of-words",
        'Give the columns of words their own SimpleImputer(strategy="most_frequent"), followed '
        "by a OneHotEncoder. A ColumnTransformer sends each group of columns its own way.",
    ),
)


@recogniser
def _text(crash: Crash) -> Seen | None:
    if runs_own_code(crash.step):
        return None
    if strategy := re.search(r"Cannot use (\w+) strategy with non-numeric", crash.text):
        return MEAN_OF_WORDS, {
            "strategy": strategy[1],
            "columns": crash.columns_where(_holds_text),
        }
    if isinstance(crash.X, list) and isinstance(crash.X[0], str | bytes | dict):
        is_for_texts = is_a(crash.step, "_VectorizerMixin", "DictVectorizer")
        return None if is_for_texts else (NOT_VECTORIZED, {"given": described(crash.X)})
    if "could not convert string to float" in crash.text:
        return TEXT_GIVEN, {"columns": crash.columns_where(_holds_text)}
    return None


def _holds_text(column: Any) -> bool:
    return any(isinstance(cell, str | bytes) for cell in column)


FLAT_COLUMN = Cause(
    "flat-column",
    "Your {step} needs a table, but was given one flat column[[: {columns}]].",
    setting_to_change(
        "column-without-brackets",
        'Put the name of the column in a list, even if there is only one: ["name"], not "name".',
    ),
)


@recogniser
def _flat_column(crash: Crash) -> Seen | None:
    if re.search("2D array|2-dimensional|should be 2D", crash.text) and np.ndim(crash.X) == 1:
        return FLAT_COLUMN, {"columns": crash.columns_where(len)}
    return None


UNSEEN_ONE_HOT = Cause(
    "unseen-one-hot",
    "Your {step} met the value {value}[[ in {columns}]], which it did not see in fit.",
    setting_to_change(
        "unseen-category",
        'New data can hold a new category. Write OneHotEncoder(handle_unknown="ignore").',
    ),
)
UNSEEN_ORDINAL = Cause(
    "unseen-ordinal",
    "Your {step} met the value {value}[[ in {columns}]], which it did not see in fit.",
    setting_to_change(
        "unseen-category",
        "New data can hold a new category. Write "
        'OrdinalEncoder(handle_unknown="use_encoded_value", unknown_value=-1). If a '
        "OneHotEncoder comes after it, you can remove the OrdinalEncoder instead: "
        "OneHotEncoder reads words itself.",
    ),
)


@recogniser
def _unseen_category(crash: Crash) -> Seen | None:
    found = re.search(r"unknown categories \[(.*?)[,\]].* in column (\d+)", crash.text, re.DOTALL)
    if not found or not is_a(crash.step, "OneHotEncoder", "OrdinalEncoder"):
        return None
    suspect = list(model_parts.columns_of(crash.X).values())[int(found[2])]
    columns = crash.columns_where(lambda column: repr(column) == repr(suspect))
    value = re.sub(r"^np\.\w+\((.*)\)$", r"\1", found[1])
    cause = UNSEEN_ONE_HOT if is_a(crash.step, "OneHotEncoder") else UNSEEN_ORDINAL
    return cause, {"value": value, "columns": columns}


SPARSE_ONE_HOT = Cause(
    "sparse-one-hot",
    "Your {step} needs a normal (dense) array, but your OneHotEncoder made a sparse matrix.",
    setting_to_change("sparse-into-dense", "Give the OneHotEncoder sparse_output=False."),
)
SPARSE = Cause(
    "sparse",
    "Your {step} needs a normal (dense) array, but was given a sparse matrix.",
    setting_to_change(
        "sparse-into-dense",
        "Use a step that accepts sparse input, such as a linear model. Or put "
        "FunctionTransformer(lambda X: X.toarray()) just before this one, which takes more "
        "memory.",
    ),
)
SPARSE_CENTRED = Cause(
    "sparse-centred",
    "Your {step} was given a sparse matrix, and cannot subtract the mean from one.",
    setting_to_change("sparse-into-dense", "Write StandardScaler(with_mean=False)."),
)
NEGATIVE = Cause(
    "negative",
    "Your {step} works only on counts and other values from 0 up, but was given negative ones.",
    setting_to_change(
        "negative-values",
        "An earlier step makes negative values. Use MinMaxScaler(clip=True) as the "
        "last step before this one, or choose another model.",
    ),
)


@recogniser
def _unsuitable_numbers(crash: Crash) -> Seen | None:
    if "Negative values in data" in crash.text:
        return NEGATIVE, {}
    if not hasattr(crash.X, "toarray") or "sparse" not in crash.text.lower():
        return None
    if "with_mean=False" in crash.text:
        return SPARSE_CENTRED, {}
    parts = [part for _, part in model_parts.parts_of(crash.model)]
    has_texts = any(is_a(part, "_VectorizerMixin") for part in parts)
    is_one_hot = not has_texts and any(is_a(part, "OneHotEncoder") for part in parts)
    return (SPARSE_ONE_HOT if is_one_hot else SPARSE), {}


CONTINUOUS = Cause(
    "continuous",
    "Your {step} is a classifier, but the y that it was given holds amounts, not classes.",
    setting_to_change(
        "continuous-targets",
        "A classifier chooses among a few labels. To predict amounts, use a regressor, such as "
        "KNeighborsRegressor. If you are given a model, use a clone of that one.",
    ),
)
SEVERAL_LABELS = Cause(
    "several-labels",
    "Your {step} can learn only one column of labels, and y has {count}.",
    setting_to_change(
        "one-label-only",
        "Use a model that learns several columns at once, such as KNeighborsClassifier or "
        "RandomForestClassifier.",
    ),
)


@recogniser
def _unsuitable_labels(crash: Crash) -> Seen | None:
    if re.search(r"Unknown label type: (\(array|'?continuous)", crash.text):
        return CONTINUOUS, {}
    if np.ndim(crash.y) == 2 and "y should be a 1d array" in crash.text:
        return SEVERAL_LABELS, {"count": np.shape(crash.y)[1]}
    return None


OTHER_COLUMNS = Cause(
    "other-columns",
    "Your {step} was fitted on one set of columns, and was then given a different set.",
    setting_to_change(
        "dummies-per-batch",
        "An earlier step makes its columns again from each new batch. Learn the "
        'columns once, in fit. For categories, OneHotEncoder(handle_unknown="ignore") '
        "does that.",
    ),
)
ROWS_DROPPED = Cause(
    "rows-dropped",
    "Your {step} was given only {rows} of the {all} rows, so they no longer match the labels.",
    setting_to_change(
        "rows-dropped",
        "A step must keep every row. Do not use dropna: fill missing values with a SimpleImputer.",
    ),
)


@recogniser
def _changed_shape(crash: Crash) -> Seen | None:
    if re.search(r"feature names should match|X has \d+ features, but", crash.text):
        return (OTHER_COLUMNS, {}) if crash.X is not crash.raw else None
    if "inconsistent numbers of samples" in crash.text and crash.X.shape[0] < len(crash.raw):
        return ROWS_DROPPED, {"rows": crash.X.shape[0], "all": len(crash.raw)}
    return None


WHOLE_LIST = Cause(
    "whole-list",
    "FunctionTransformer gave your {name} all the items at once, as {given}.",
    setting_to_change(
        "whole-list",
        "If your function handles one item, write a second one that calls it for each: "
        "FunctionTransformer(lambda items: [function(item) for item in items]).",
    ),
)
NOT_TEXTS = Cause(
    "not-texts",
    "Your {step} reads texts, but was given {given}.",
    setting_to_change(
        "wrong-step-input",
        "Give it plain strings: it finds and counts the words itself. "
        "If you have counted them already, use a step that takes counts, such as "
        "DictVectorizer().",
    ),
)
OTHER_ITEMS = Cause(
    "other-items",
    "{error} Your {step} was given {given}, and its code expects something else.",
    setting_to_change(
        "wrong-step-input",
        "Each step gets what the step before it returns, and the first gets the raw data. "
        "Put a step before this one that turns each item into what it expects. "
        "FunctionTransformer makes a step from a function.",
    ),
)


@recogniser
def _wrong_items(crash: Crash) -> Seen | None:
    """Find a step that is given a list of things other than those that it reads."""
    is_list = isinstance(crash.X, list) and isinstance(crash.error, AttributeError | TypeError)
    facts = {"given": described(crash.X)}
    if is_a(crash.step, "FunctionTransformer") and (
        (is_list and re.search(r"'list'|not list", crash.text)) or _fits_one_row(crash)
    ):
        return WHOLE_LIST, facts | {"name": crash.step.func.__name__}
    if not is_list:
        return None
    if f"'{name_of(crash.X[0])}' object has no attribute" not in crash.text:
        return None
    return (NOT_TEXTS if is_a(crash.step, "_VectorizerMixin") else OTHER_ITEMS), facts


def _fits_one_row(crash: Crash) -> bool:
    """Say whether a whole table was to be given the shape of one of its rows."""
    found = re.search(r"cannot reshape array of size (\d+) into shape \(([\d,]+)\)", crash.text)
    if not found:
        return False
    wanted = np.prod([int(length) for length in found[2].split(",") if length])
    return bool(int(found[1]) == crash.X.size and wanted == crash.X.shape[1])
