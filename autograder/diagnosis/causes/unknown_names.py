"""A name that does not exist: misspelt, not imported, or without its `self.`."""

import ast
import contextlib
import difflib
import functools
import importlib.util
import inspect
import re
from collections.abc import Iterable
from pathlib import Path

from autograder.checks.mistakes import Mistake
from autograder.checks.trial import Advice
from autograder.diagnosis.causes.cause import Cause, Seen
from autograder.diagnosis.causes.python_lines import Spot, recogniser
from autograder.worker.inside import faults, state

NEARLY = 0.8
UNKNOWN_KEYWORD = re.compile(r"(\w+)(?:\.__init__)?\(\) got an unexpected keyword argument '(\w+)'")
USUAL_IMPORTS = {
    "np": "import numpy as np",
    "pd": "import pandas as pd",
    "ndimage": "from scipy import ndimage",
    "sparse": "from scipy import sparse",
    "csr_matrix": "from scipy.sparse import csr_matrix",
    "Counter": "from collections import Counter",
    "defaultdict": "from collections import defaultdict",
    "product": "from itertools import product",
    "combinations": "from itertools import combinations",
    "unescape": "from html import unescape",
    "clone": "from sklearn.base import clone",
    "BaseEstimator": "from sklearn.base import BaseEstimator",
    "ClassifierMixin": "from sklearn.base import ClassifierMixin",
    "TransformerMixin": "from sklearn.base import TransformerMixin",
} | {name: f"import {name}" for name in ("numpy", "re", "math", "itertools", "email", "random")}

MISSPELT = Cause(
    "misspelt-name",
    "There is no `{name}` here. Did you mean `{near}`?",
    Mistake(
        "misspelt-name",
        "A name must be spelled in exactly the same way each time. Capital letters and "
        "underscores matter.",
    ),
)
NOT_IMPORTED = Cause(
    "not-imported",
    "`{name}` has not been imported. This line does that: `{line}`",
    Mistake(
        "not-imported",
        "Add that line to the other imports, at the top. In a notebook, run its cell afterwards.",
    ),
)
WITHOUT_SELF = Cause(
    "without-self",
    "There is no variable `{name}` in this method, but there is `self.{name}`.",
    Mistake("without-self", "Write self. before a name that belongs to the object."),
)
NEVER_SET = Cause("never-set", "Nothing has given `{name}` a value before this line.")
NEVER_RUN = Cause(
    "cell-not-run",
    "`{name}` is not defined in this notebook, as it is running now.",
    Advice(
        "cell-not-run",
        "If a cell defines that name, run that cell, and then check again. After a restart, every "
        "cell must be run again. If no cell defines it, give it a value before you use it.",
    ),
)


@recogniser
def _unknown_variable(error: BaseException, spot: Spot) -> Seen | None:
    if type(error) is not NameError or not (name := error.name):
        return None
    frame = spot.frame
    if hasattr(frame.f_locals.get("self", None), name):
        return WITHOUT_SELF, {"name": name, "near": f"self.{name}"}
    if line := USUAL_IMPORTS.get(name) or _import_from_sklearn(name):
        return NOT_IMPORTED, {"name": name, "line": line}
    known = [*spot.names, *frame.f_code.co_varnames, *frame.f_builtins]
    if near := nearest(name, known):
        return MISSPELT, {"name": name, "near": near}
    is_live = state.shown_names[frame.f_code.co_filename] == state.LIVE_CELL
    return NEVER_RUN if is_live else NEVER_SET, {"name": name}


@recogniser
def _unknown_attribute(error: BaseException, spot: Spot) -> Seen | None:
    if not isinstance(error, AttributeError) or error.obj is None or not (name := error.name):
        return None
    is_written = any(isinstance(node, ast.Attribute) and node.attr == name for node in spot.nodes)
    is_ours = faults.without_our_names(type(error.obj).__name__) != type(error.obj).__name__
    if not is_written or is_ours or name in dir(error.obj):
        return None
    near = nearest(name, dir(error.obj))
    return (MISSPELT, {"name": name, "near": near}) if near else None


@recogniser
def _unknown_keyword(error: BaseException, spot: Spot) -> Seen | None:
    found = isinstance(error, TypeError) and UNKNOWN_KEYWORD.match(str(error))
    if not (found and callable(called := spot.names.get(found[1]))):
        return None
    with contextlib.suppress(ValueError):
        if near := nearest(found[2], inspect.signature(called).parameters):
            return MISSPELT, {"name": found[2], "near": near}
    return None


def nearest(name: str, known: Iterable[str]) -> str | None:
    """Return the known name that this one is a typing error for."""
    plain = {_plain(other): other for other in sorted(known, reverse=True) if other != name}
    if (wanted := _plain(name)) in plain:
        return plain[wanted]
    # X_test beside y_test, or tp beside fp, is another variable and no misspelling.
    for near in difflib.get_close_matches(wanted, plain, 3, NEARLY if len(wanted) > 3 else 1):
        if near[0] == wanted[0] and re.findall(r"\d", near) == re.findall(r"\d", wanted):
            return plain[near]
    return None


def _plain(name: str) -> str:
    return name.lower().replace("_", "")


@functools.cache
def _import_from_sklearn(name: str) -> str | None:
    """Read what its packages offer. Importing them all would take seconds."""
    spec = importlib.util.find_spec("sklearn")
    if not (spec and spec.origin) or (name.islower() and "_" not in name):
        return None
    folder = Path(spec.origin).parent
    for file in sorted(folder.glob("[a-z]*/__init__.py"), key=lambda f: f.parent.name == "utils"):
        if f'"{name}"' in file.read_text(encoding="utf-8").partition("__all__")[2]:
            return f"from sklearn.{file.parent.name} import {name}"
    for module in ("pipeline", "naive_bayes", "dummy", "multiclass", "feature_extraction/text"):
        text = (folder / f"{module}.py").read_text(encoding="utf-8")
        if re.search(rf"^(class|def) {name}\(", text, re.MULTILINE):
            return f"from sklearn.{module.replace('/', '.')} import {name}"
    return None
