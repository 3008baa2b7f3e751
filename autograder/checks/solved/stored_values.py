"""Arguments and results as JSON, which keeps their types and opens on any version of a library."""

import datetime
import sys
from collections import Counter
from collections.abc import Iterable, Mapping
from typing import Any

import numpy as np

from autograder.core.errors import PackError

COLLECTIONS: dict[str, Any] = {"tuple": tuple, "set": set, "frozenset": frozenset}


def stored(value: Any) -> Any:
    """A NumPy number becomes a Python one, and a generator a list."""
    pd = sys.modules.get("pandas")
    if pd and value is pd.NA:
        return float("nan")
    if isinstance(value, np.datetime64) or (
        pd and (value is pd.NaT or type(value) is pd.Timestamp)
    ):
        return {"timestamp": str(value)}
    if isinstance(value, np.generic):
        return stored(value.item())
    if value is None or isinstance(value, bool | int | float | str):
        return value
    if isinstance(value, bytes):
        return {"bytes": value.hex()}
    if isinstance(value, datetime.date):
        return {type(value).__name__: value.isoformat()}
    if isinstance(value, np.ndarray):
        return {"array": [str(value.dtype), list(value.shape), _each(value.ravel())]}
    if pd and isinstance(value, pd.Series):
        return {"series": [_column(value), _index(value.index), stored(value.name)]}
    if pd and isinstance(value, pd.DataFrame):
        columns = [_column(column) for _, column in value.items()]
        return {"frame": [columns, _index(value.index), _each(value.columns)]}
    return _collection(value)


def _collection(value: Any) -> Any:
    if isinstance(value, Mapping):
        kind = "counter" if isinstance(value, Counter) else "dict"
        return {kind: [_each(value), _each(value.values())]}
    for kind, known in COLLECTIONS.items():
        if isinstance(value, known):
            return {kind: _each(value) if known is tuple else sorted(_each(value), key=repr)}
    if isinstance(value, Iterable) and not hasattr(value, "fit"):
        return _each(value)
    raise PackError(
        f"a {type(value).__name__} cannot be an argument or a result here. Use numbers, text, "
        "dates, lists, tuples, sets, dicts, arrays, Series and DataFrames, or write a rules.py."
    )


def _each(items: Iterable[Any]) -> list[Any]:
    return [stored(item) for item in items]


def _column(column: Any) -> list[Any]:
    if str(column.dtype) == "category":
        return [[_each(column.cat.categories), bool(column.cat.ordered)], _each(column)]
    # The type for text differs between versions of pandas, so each picks its own.
    is_text = column.dtype.kind == "O" and len(column) > 0
    return [None if is_text else str(column.dtype).replace("str", "object"), _each(column)]


def _index(index: Any) -> list[Any]:
    return [_each(index), _each(index.names)]


def revived(data: Any) -> Any:
    if isinstance(data, list):
        return [revived(item) for item in data]
    if not isinstance(data, dict):
        return data
    ((kind, content),) = data.items()
    content = revived(content)
    match kind:
        case "dict" | "counter":
            pairs = dict(zip(*content, strict=True))
            return Counter(pairs) if kind == "counter" else pairs
        case "bytes":
            return bytes.fromhex(content)
        case "date" | "datetime":
            return getattr(datetime, kind).fromisoformat(content)
        case "array":
            return np.array(content[2], dtype=content[0]).reshape(content[1])
    return COLLECTIONS[kind](content) if kind in COLLECTIONS else _revived_pandas(kind, content)


def _revived_pandas(kind: str, content: Any) -> Any:
    import pandas as pd

    if kind == "timestamp":
        return pd.Timestamp(content)
    columns, (labels, levels), names = content
    index = pd.Index(labels).set_names(levels) if labels else pd.RangeIndex(0)
    if labels == list(range(len(labels))) and levels == [None]:
        index = pd.RangeIndex(len(labels))

    def series(dtype: Any, items: list[Any]) -> Any:
        return pd.Series(items, dtype=pd.CategoricalDtype(*dtype) if type(dtype) is list else dtype)

    if kind == "series":
        return series(*columns).set_axis(index).rename(names)
    table = pd.DataFrame({place: series(*one) for place, one in enumerate(columns)})
    return table.reindex(range(len(labels))).set_axis(index).set_axis(names, axis=1)
