"""Making older libraries treat a student's code as the newest do, so that a verdict is the same.

A student who works on Colab, and is marked on newer versions, then learns of a fault at home.
"""

import os
import sys
import types
import warnings
from typing import Any

import numpy as np

from autograder.worker.inside import state

# Names that NumPy 2 has dropped, with what took their place.
RETIRED = {
    "Inf": "np.inf", "Infinity": "np.inf", "infty": "np.inf", "NINF": "-np.inf", "PINF": "np.inf",
    "NaN": "np.nan", "NAN": "np.nan", "float_": "np.float64", "string_": "np.bytes_",
    "unicode_": "np.str_", "round_": "np.round", "product": "np.prod", "cumproduct": "np.cumprod",
    "alltrue": "np.all", "sometrue": "np.any", "in1d": "np.isin", "asfarray": "np.asarray",
    "mat": "np.asmatrix", "trapz": "trapezoid, from scipy.integrate,",
}  # fmt: skip
# Names that NumPy 2 has added for what NumPy 1 has too.
ADDED = {"trapezoid": "trapz", "concat": "concatenate", "bool": "bool_", "pow": "power"}


def _retired(name: str) -> property:
    """Libraries of an older NumPy's age still need the name, so only the student loses it."""

    def look_up(module: types.ModuleType) -> Any:
        caller = sys._getframe(1).f_code
        # `from numpy import *` asks for it too, without naming it.
        if caller.co_filename in state.shown_names and name in caller.co_names:
            raise AttributeError(name)
        return vars(module)[name]

    return property(look_up)


def imitate() -> None:
    if still_there := RETIRED.keys() & vars(np).keys():
        vars(np).update({new: vars(np)[old] for new, old in ADDED.items() if new not in vars(np)})
        np.__class__ = type("module", (types.ModuleType,), {n: _retired(n) for n in still_there})
    os.environ["PANDAS_COPY_ON_WRITE"] = "1"  # Read by pandas 2, when it is imported.
    if (pandas := sys.modules.get("pandas")) and pandas.__version__.startswith("2."):
        pandas.set_option("mode.copy_on_write", True)


def raise_what_is_now_an_error() -> None:
    """Add to the warning filters of one request."""
    warnings.filterwarnings("error", "This Pipeline instance is not fitted yet", FutureWarning)
