"""Code that was written for older libraries, as learners find it in books and on the web."""

import re

from autograder.checks.mistakes import Mistake
from autograder.worker.host.client import Fault

# What took the place of names that NumPy 2 has dropped. This is advice, and decides no mark.
RETIRED = {
    "Inf": "np.inf", "Infinity": "np.inf", "infty": "np.inf", "NINF": "-np.inf", "PINF": "np.inf",
    "NaN": "np.nan", "NAN": "np.nan", "float_": "np.float64", "string_": "np.bytes_",
    "unicode_": "np.str_", "round_": "np.round", "product": "np.prod", "cumproduct": "np.cumprod",
    "alltrue": "np.all", "sometrue": "np.any", "in1d": "np.isin", "asfarray": "np.asarray",
    "mat": "np.asmatrix", "row_stack": "np.vstack",
    "trapz": "trapezoid, from scipy.integrate,",
}  # fmt: skip

# What no supported version accepts: what the error or the line says, and today's spelling.
_OLD_CODE = {
    r"unexpected keyword argument 'sparse'": "write OneHotEncoder(sparse_output=False)",
    r"The 'tol' parameter": "a negative tol is no longer allowed; write tol=None",
    r"has no attribute 'ix'": ".ix is gone; use .loc for labels or .iloc for positions",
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
        speaks_of=pattern,
    )
    for pattern, spelling in _OLD_CODE.items()
}


RETIRED_NAME = Mistake(
    "old-api", "This is code for older libraries. Newer versions of NumPy no longer have that name."
)


def retired_name(fault: Fault) -> str | None:
    """Say what to write instead, if the exception is about a name that NumPy no longer has."""
    said = r"`np\.(\w+)` was removed|'numpy' has no attribute '(\w+)'|name '(\w+)' from 'numpy'"
    found = re.search(said, fault.text)
    name = found[found.lastindex or 0] if found else None
    return f"uses np.{name}. Write {RETIRED[name]} in its place." if name in RETIRED else None


def mistake_behind(fault: Fault) -> Mistake | None:
    """Return the mistake that an exception gives away."""
    evidence = f"{fault.text}\n{fault.code}"
    return next((old for pattern, old in OLD_CODE.items() if re.search(pattern, evidence)), None)
