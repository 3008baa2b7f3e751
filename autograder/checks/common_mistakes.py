"""Mistakes that can be made in any task."""

import re
from typing import Any

import numpy as np

from autograder.checks import values
from autograder.checks.mistakes import Mistake, Sign
from autograder.checks.trial import NOTHING, Trial
from autograder.worker.client import Fault
from autograder.worker.newest_libraries import RETIRED

NO_RETURN = Mistake(
    "no-return", "Nothing came back. Did you forget `return`, or print the result instead?"
)
INPUT_CHANGED = Mistake(
    "input-changed",
    "Your function changed the data that it was given. "
    "Make a copy first, with .copy(), and change that. "
    "A slice, a reshape or a second name is not a copy.",
)
SHARED_RESULT = Mistake(
    "shared-result",
    "Every call fills and returns the same object, so a new call changes the earlier result. "
    "Create the object inside the function. A global or a default argument is created only once.",
)
NO_CLONE = Mistake(
    "no-clone",
    "Make a new clone(model) for every fit, and fit that. "
    "The model that you are given must stay unchanged. "
    "Fitting one model twice loses its first fit, and copy.copy is not enough.",
)
NOT_BY_HAND = Mistake(
    "not-by-hand",
    "This task is to be done by hand, without sklearn.metrics, sklearn.model_selection or "
    "sklearn.multiclass. NumPy, SciPy, pandas, clone and model.score are all allowed.",
)
OFF_LIMITS = Mistake(
    "off-limits",
    "The solutions, the graders and the raw data files are off limits: "
    "your code may not read them. "
    "For data, use the loaders in autograder.data.",
)
PERCENT = Mistake("percent", "That is a percentage. Return a share from 0 to 1: drop the * 100.")
ROUNDED = Mistake(
    "rounded",
    "Your result is rounded. Return it without rounding, and round only when you print.",
)
WRONG_CONTAINER = Mistake(
    "wrong-container",
    "Your values are right, but they come in the wrong kind of container, or in the wrong shape. "
    "Return them in the same form as the expected result above.",
)
UNWANTED_DICT = Mistake(
    "wrong-container",
    "This is the wrong kind of container. Return the values without their names, in the order that "
    "the task gives.",
)
CHAINED_ASSIGNMENT = Mistake(
    "chained-assignment",
    "Since pandas 3, df[column].fillna(..., inplace=True) and df[column][rows] = ... change a "
    "temporary copy and do nothing. Write df[column] = df[column].fillna(...), or use df.loc.",
)

# What the error or the student's line says, and today's spelling.
_OLD_CODE = {
    r"unexpected keyword argument 'sparse'": "write OneHotEncoder(sparse_output=False)",
    r"The 'tol' parameter": "a negative tol is no longer allowed; write tol=None",
    r"has no attribute 'ix'": ".ix is gone; use .loc for labels or .iloc for positions",
    r"'numpy.ndarray' object has no attribute '(i?loc|values|to_numpy)'": (
        "the data here is a NumPy array, not a DataFrame, so index it directly, as in X[rows]"
    ),
    r"sklearn\.(cross_validation|grid_search)|name '(cross_validation|grid_search)' from 'skl": (
        "sklearn.cross_validation and sklearn.grid_search are now sklearn.model_selection"
    ),
    r"random_state has no effect since shuffle is False": (
        "add shuffle=True, or leave random_state out"
    ),
    r"module 'numpy' has no attribute '(int|float|object)'": (
        "np.int, np.float and np.object are now plain int, float and object"
    ),
    r"name 'Imputer'": "Imputer is now sklearn.impute.SimpleImputer",
    r"fetch_mldata": "fetch_mldata is gone; use a loader from autograder.data",
    r"(?s)(inhomogeneous|no attribute 'lower').*np\.(as)?array\(.*(mail|message)": (
        "np.array takes a parsed email for a sequence of headers; keep emails in a plain list"
    ),
}
OLD_CODE = {
    pattern: Mistake(
        "old-api",
        f"This is code for older libraries. To update it: {spelling}.",
        needs_pair="=" in spelling,
    )
    for pattern, spelling in _OLD_CODE.items()
}


RETIRED_NAME = Mistake(
    "old-api", "This is code for older libraries. Newer versions of NumPy no longer have that name."
)


def retired_name(fault: Fault) -> str | None:
    """Return the name that NumPy no longer has, if the exception is about one."""
    said = r"`np\.(\w+)` was removed|'numpy' has no attribute '(\w+)'|name '(\w+)' from 'numpy'"
    found = re.search(said, fault.text)
    name = found[found.lastindex or 0] if found else None
    return name if name in RETIRED else None


def behind(fault: Fault) -> Mistake | None:
    """Return the mistake that an exception gives away."""
    if fault.kind == "OffLimitsError":
        return OFF_LIMITS
    evidence = f"{fault.text}\n{fault.code}"
    return next((old for pattern, old in OLD_CODE.items() if re.search(pattern, evidence)), None)


def _never_returns(trial: Trial) -> bool | None:
    answer = trial.answers[0]
    return None if answer.reply.fault else answer.returned_none


def _is_percent(trial: Trial) -> bool:
    return values.same(trial.got, 100 * np.asarray(trial.expected), 100 * trial.tolerance)


def _is_rounded(trial: Trial) -> bool:
    exact = np.asarray(trial.expected, dtype=float)
    return any(values.same(trial.got, exact.round(digits), 1e-9) for digits in range(1, 6))


def _is_repackaged(trial: Trial) -> bool | None:
    if not trial.failure or trial.expected is NOTHING or trial.answers[0].returned is NOTHING:
        return None
    if values.same(trial.got, trial.expected, trial.tolerance):
        return False  # The value was accepted, and something else is wrong.
    wanted, returned = trial.expected, trial.answers[0].returned
    if isinstance(wanted, dict) and isinstance(returned, dict):
        returned = [returned[key] for key in wanted] if returned.keys() == wanted.keys() else []
    forms = [wanted, list(wanted.items())] if isinstance(wanted, dict) else [wanted]
    found = tuple(_contents(returned))
    is_same = any(values.same(found, tuple(_contents(form)), trial.tolerance) for form in forms)
    return is_same if found or not is_same else None


def _contents(value: Any) -> list[Any]:
    if hasattr(value, "shape"):
        return np.ravel(value).tolist()
    if isinstance(value, dict | list | tuple):
        parts = value.values() if isinstance(value, dict) else value
        return [item for part in parts for item in _contents(part)]
    return [value]


# Tried after a rule's own signs.
GENERAL_SIGNS = [
    Sign(NO_RETURN, _never_returns),
    PERCENT.looks_like(_is_percent),
    Sign(WRONG_CONTAINER, _is_repackaged),
    ROUNDED.looks_like(_is_rounded),
]
