"""A comparable summary of an argument, to tell whether a call changed it."""

import zlib
from typing import Any

import numpy as np


def snapshot(value: Any) -> Any:
    if type(value) in (int, str, bytes):
        return value
    if type(value) in (float, bool, type(None)):
        return repr(value)  # NaN does not equal itself, and True equals 1.
    if isinstance(value, np.ndarray) and value.dtype != object:
        return value.shape, value.dtype, zlib.crc32(np.ascontiguousarray(value).data)
    if isinstance(value, np.ndarray | list | tuple):
        return [snapshot(item) for item in value]
    if isinstance(value, dict):
        return {key: snapshot(item) for key, item in value.items()}
    if hasattr(value, "columns"):
        columns = [(name, repr(column.tolist())) for name, column in value.items()]
        return value.index.tolist(), columns
    if hasattr(value, "iloc"):
        return value.index.tolist(), snapshot(value.to_numpy())
    if hasattr(value, "get_params"):
        return snapshot(vars(value))
    return repr(value)
