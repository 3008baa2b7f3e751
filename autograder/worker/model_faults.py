"""Why a model raised: which step, what reached it, and from which column.

The traceback still holds each step and its input, so nothing has to be fitted again.
"""

import contextlib
import difflib
import re
import traceback
import types
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np

from autograder.worker import anatomy
from autograder.worker.anatomy import is_a, name_of

# A key of checks.causes.CAUSES, and what fills in its sentence.
Cause = tuple[str, dict[str, Any]]


@dataclass
class Entry:
    """A step that was running, with what it had been given."""

    step: Any
    X: Any
    y: Any


@dataclass
class Crash:
    error: BaseException
    text: str
    model: Any
    raw: Any  # What the whole model was given.
    step: Any
    X: Any  # What reached the step that raised.
    y: Any

    def columns_where(self, test: Callable[[np.ndarray], Any]) -> list[str]:
        """Name the columns that reached the step and pass the test, as far as they have names."""
        found = [pair for pair in anatomy.columns_of(self.X).items() if test(pair[1])]
        names = [
            name if isinstance(name, str) else anatomy.origin_of(column, self.raw)
            for name, column in found[:20]
        ]
        return list(dict.fromkeys(filter(None, names)))


def cause_of(error: BaseException) -> Cause | None:
    entries = _entries(error)
    if not entries:
        return None
    if is_a(entries[-1].step, "BaseSearchCV") and (hidden := _hidden_by_search(entries[-1])):
        error, entries = hidden, entries + _entries(hidden)
    # A library's model may use others inside, which the student has never heard of.
    chosen = [
        inner
        for outer, inner in zip([None, *entries], entries, strict=False)
        if not outer or anatomy.is_container(outer.step) or _runs_own_code(outer.step)
    ]
    first, last = entries[0], chosen[-1]
    text = f"{error}\n{error.__cause__ or ''}"
    crash = Crash(error, text, first.step, first.X, last.step, last.X, last.y)
    for recognise in _RECOGNISERS:
        # Each looks for its own kind of input, and may trip over another kind.
        with contextlib.suppress(AttributeError, LookupError, TypeError, ValueError):
            if found := recognise(crash):
                return found[0], {"step": name_of(last.step)} | found[1]
    if anatomy.is_container(last.step) or last.X is None:
        return None
    return "step", {"step": name_of(last.step), "given": _described(last.X)}


def _entries(error: BaseException) -> list[Entry]:
    entries: list[Entry] = []
    frames = [frame for frame, _ in traceback.walk_tb(error.__traceback__)]
    if error.__cause__:
        frames += [frame for frame, _ in traceback.walk_tb(error.__cause__.__traceback__)]
    for frame in frames:
        known, parameters = frame.f_locals, frame.f_code.co_varnames[: frame.f_code.co_argcount]
        if parameters[:1] not in (("self",), ("transformer",), ("estimator",)):
            continue
        step = known.get(parameters[0])
        given = [*map(known.get, parameters[1:3]), *known.get("args", ()), None, None]
        if type(step).__module__.startswith(("autograder.", "sklearn.utils")):
            continue
        if hasattr(type(step), "fit") and not any(step is entry.step for entry in entries):
            is_data = hasattr(given[0], "shape") or isinstance(given[0], list | tuple)
            entries.append(Entry(step, given[0] if is_data else None, given[1]))
    return entries


def _hidden_by_search(search: Entry) -> BaseException | None:
    """A search reports only that its fits failed. One plain fit shows why."""
    from sklearn.base import clone

    try:
        clone(search.step.estimator).fit(search.X, search.y)
    except Exception as error:
        return error
    return None


def _runs_own_code(step: Any) -> bool:
    return anatomy.is_own(step) or is_a(step, "FunctionTransformer")


def _described(X: Any) -> str:
    if len(getattr(X, "shape", ())) == 2:
        rows, columns = X.shape
        kind = "DataFrame" if hasattr(X, "columns") else "array"
        kind = "sparse matrix" if hasattr(X, "toarray") else kind
        return f"{'an' if kind == 'array' else 'a'} {kind} with {rows} rows and {columns} columns"
    if hasattr(X, "__len__") and len(X):
        return f"a list of {len(X)} {name_of(next(iter(X)))} objects"
    return f"an object of type {name_of(X)}"


def _holds_text(column: Any) -> bool:
    return any(isinstance(cell, str | bytes) for cell in column)


def _class_as_step(crash: Crash) -> Cause | None:
    classes = [part for _, part in anatomy.parts_of(crash.model) if isinstance(part, type)]
    return ("class-as-step", {"step": name_of(classes[0])}) if classes else None


def _wiring(crash: Crash) -> Cause | None:
    """Find a pipeline that is put together wrongly, whatever data it gets."""
    for _, part in anatomy.parts_of(crash.model):
        steps = part.steps if is_a(part, "Pipeline") else []
        if not all(isinstance(entry, tuple | list) and len(entry) == 2 for entry in steps):
            return "unnamed-steps", {}
        for place, (_, step) in enumerate(steps, start=1):
            if isinstance(step, types.FunctionType):
                takes_data = bool(step.__code__.co_argcount)
                return ("function-as-step" if takes_data else "uncalled"), {"name": step.__name__}
            if place < len(steps) and hasattr(step, "predict") and not hasattr(step, "transform"):
                return "model-not-last", {"step": name_of(step)}
    return None


def _unknown_setting(crash: Crash) -> Cause | None:
    if not (found := re.match(r"Invalid parameter '(\w+)' for estimator", crash.text)):
        return None
    searches = [part for _, part in anatomy.parts_of(crash.model) if is_a(part, "BaseSearchCV")]
    known = list(searches[0].estimator.get_params())
    ends_alike = [name for name in known if name.endswith(f"__{found[1]}")]
    near = ends_alike[-1:] or difflib.get_close_matches(found[1], known, 1)
    offered = [name for name in known if name.count("__") == 1][-20:] or known
    return "no-setting", {"name": found[1], "near": near, "known": [] if near else offered}


def _changed_shape(crash: Crash) -> Cause | None:
    if re.search(r"feature names should match|X has \d+ features, but", crash.text):
        return ("other-columns", {}) if crash.X is not crash.raw else None
    if "inconsistent numbers of samples" in crash.text and crash.X.shape[0] < len(crash.raw):
        return "rows-dropped", {"rows": crash.X.shape[0], "all": len(crash.raw)}
    return None


def _wrong_items(crash: Crash) -> Cause | None:
    """Find a step that is given a list of things other than those that it reads."""
    is_list = isinstance(crash.X, list) and isinstance(crash.error, AttributeError | TypeError)
    facts = {"given": _described(crash.X)}
    if is_a(crash.step, "FunctionTransformer") and (
        (is_list and re.search(r"'list'|not list", crash.text)) or _fits_one_row(crash)
    ):
        return "whole-list", facts | {"name": crash.step.func.__name__}
    if not is_list:
        return None
    if f"'{name_of(crash.X[0])}' object has no attribute" not in crash.text:
        return None
    return ("not-texts" if is_a(crash.step, "_VectorizerMixin") else "other-items"), facts


def _fits_one_row(crash: Crash) -> bool:
    """Say whether a whole table was to be given the shape of one of its rows."""
    found = re.search(r"cannot reshape array of size (\d+) into shape \(([\d,]+)\)", crash.text)
    if not found:
        return False
    wanted = np.prod([int(length) for length in found[2].split(",") if length])
    return bool(int(found[1]) == crash.X.size and wanted == crash.X.shape[1])


def _label_encoder(crash: Crash) -> Cause | None:
    if is_a(crash.step, "LabelEncoder", "LabelBinarizer"):
        return "label-encoder", {"columns": crash.columns_where(len)}
    return None


def _own_step(crash: Crash) -> Cause | None:
    own = [part for _, part in anatomy.parts_of(crash.model) if anatomy.is_own(part)]
    last = anatomy.unwrapped(crash.step)[1]
    if (
        "Pipeline" in crash.text
        and "is not fitted" in crash.text
        and is_a(crash.step, "Pipeline")
        and anatomy.is_own(last)
    ):
        return "looks-unfitted", {"step": name_of(last)}
    if crash.step in own and "'NoneType' object has no attribute 'transform'" in crash.text:
        return "fit-returns-nothing", {}
    if own and (short := re.search(r"(\w+)\.fit\w*\(\) takes 2 positional", crash.text)):
        return "fit-without-y", {"step": short[1]}
    return None


def _column_choice(crash: Crash) -> Cause | None:
    if not is_a(crash.step, "ColumnTransformer"):
        return None
    choices = [entry[1:] for entry in crash.step.transformers if not callable(entry[2])]
    names = [str(n) for _, chosen in choices for n in np.ravel(chosen) if isinstance(n, str)]
    if names and crash.X is not None and not hasattr(crash.X, "columns"):
        return "names-lost", {"given": _described(crash.X)}
    if absent := [name for name in names if name not in crash.X.columns]:
        return no_such_column(absent[0], crash.X.columns)
    for branch, chosen in choices:
        if is_a(branch, "_VectorizerMixin") and isinstance(chosen, list):
            return "text-in-brackets", {"step": name_of(branch), "columns": chosen}
    return None


def no_such_column(name: str, columns: Any) -> Cause:
    known = {str(column).lower(): str(column) for column in columns}
    near = difflib.get_close_matches(name.lower(), known, 1, 0.75)
    facts = {"name": name, "columns": list(known.values())[:20]}
    return ("misspelt-column", facts | {"near": known[near[0]]}) if near else ("no-column", facts)


def _undecoded(crash: Crash) -> Cause | None:
    is_about_bytes = isinstance(crash.error, UnicodeDecodeError) or "bytes-like" in crash.text
    if not is_about_bytes or not isinstance(next(iter(crash.X), None), bytes):
        return None
    return ("undecoded" if _runs_own_code(crash.step) else "undecoded-by-vectorizer"), {}


def _missing_values(crash: Crash) -> Cause | None:
    if re.search(r"Input (X )?contains infinity", crash.text):
        return "infinite", {
            "columns": crash.columns_where(lambda c: np.isinf(c.astype(float)).any())
        }
    if not re.search(r"Input (X )?contains NaN|NAType", crash.text):
        return None
    reached = map(anatomy.gaps_in, anatomy.columns_of(crash.X).values())
    gaps = [mask for mask in reached if mask.any()]
    sources = [
        str(name)
        for name, column in anatomy.columns_of(crash.raw).items()
        if any(np.array_equal(anatomy.gaps_in(column), mask) for mask in gaps)
    ]
    if not sources:
        return "gaps-made", {"columns": crash.columns_where(lambda c: anatomy.gaps_in(c).any())}
    route = [
        name for name in anatomy.route_of(crash.model, sources[0]) if name != name_of(crash.step)
    ]
    return "gaps", {"columns": sources, "route": route}


def _text(crash: Crash) -> Cause | None:
    if _runs_own_code(crash.step):
        return None
    if strategy := re.search(r"Cannot use (\w+) strategy with non-numeric", crash.text):
        return "mean-of-words", {
            "strategy": strategy[1],
            "columns": crash.columns_where(_holds_text),
        }
    if isinstance(crash.X, list) and isinstance(crash.X[0], str | bytes | dict):
        is_for_texts = is_a(crash.step, "_VectorizerMixin", "DictVectorizer")
        return None if is_for_texts else ("not-vectorized", {"given": _described(crash.X)})
    if "could not convert string to float" in crash.text:
        return "text", {"columns": crash.columns_where(_holds_text)}
    return None


def _flat_column(crash: Crash) -> Cause | None:
    if re.search("2D array|2-dimensional|should be 2D", crash.text) and np.ndim(crash.X) == 1:
        return "flat-column", {"columns": crash.columns_where(len)}
    return None


def _unseen_category(crash: Crash) -> Cause | None:
    found = re.search(r"unknown categories \[(.*?)[,\]].* in column (\d+)", crash.text, re.DOTALL)
    if not found or not is_a(crash.step, "OneHotEncoder", "OrdinalEncoder"):
        return None
    suspect = list(anatomy.columns_of(crash.X).values())[int(found[2])]
    columns = crash.columns_where(lambda column: repr(column) == repr(suspect))
    value = re.sub(r"^np\.\w+\((.*)\)$", r"\1", found[1])
    cause = "unseen-one-hot" if is_a(crash.step, "OneHotEncoder") else "unseen-ordinal"
    return cause, {"value": value, "columns": columns}


def _unsuitable_numbers(crash: Crash) -> Cause | None:
    if "Negative values in data" in crash.text:
        return "negative", {}
    if not hasattr(crash.X, "toarray") or "sparse" not in crash.text.lower():
        return None
    if "with_mean=False" in crash.text:
        return "sparse-centred", {}
    parts = [part for _, part in anatomy.parts_of(crash.model)]
    has_texts = any(is_a(part, "_VectorizerMixin") for part in parts)
    is_one_hot = not has_texts and any(is_a(part, "OneHotEncoder") for part in parts)
    return ("sparse-one-hot" if is_one_hot else "sparse"), {}


def _unsuitable_labels(crash: Crash) -> Cause | None:
    if re.search(r"Unknown label type: (\(array|'?continuous)", crash.text):
        return "continuous", {}
    if np.ndim(crash.y) == 2 and "y should be a 1d array" in crash.text:
        return "several-labels", {"count": np.shape(crash.y)[1]}
    return None


_RECOGNISERS = [
    _class_as_step,
    _wiring,
    _unknown_setting,
    _label_encoder,
    _own_step,
    _column_choice,
    _undecoded,
    _missing_values,
    _text,
    _flat_column,
    _unseen_category,
    _unsuitable_numbers,
    _unsuitable_labels,
    _changed_shape,
    _wrong_items,
]
