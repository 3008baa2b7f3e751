"""Plain data as bytes: JSON, with arrays as `.npy`. Nothing from a worker is ever unpickled."""

import datetime
import enum
import functools
import io
import itertools
import json
import math
import numbers
import struct
import sys
import tokenize
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from decimal import Decimal
from typing import Any

import numpy as np

MAX_VALUE_BYTES = 64_000_000
MAX_REPLY_BYTES = 2 * MAX_VALUE_BYTES  # A value, and the journal that came with it.
MAX_ITEMS = 2_000_000
PLAIN_KINDS = "biufU"
LENGTH = struct.Struct("!Q")
# Before each message of a worker: its kind, and its length.
HEADER = struct.Struct("!BQ")
# Calls are sent together only while they, and their replies, are no larger than this.
MAX_SMALL_BYTES = 500_000

_PLAIN_TYPES = frozenset([type(None), bool, float, str])
_to_json = json.JSONEncoder(check_circular=False).encode

# What reading bytes that are no message, or a message of another form, can end in. NumPy parses an
# array's header as Python.
MALFORMED = (
    ArithmeticError, AttributeError, LookupError, MemoryError, RuntimeError, SyntaxError, TypeError,
    ValueError, struct.error, tokenize.TokenError,
)  # fmt: skip

# Of the code under this name, a worker gets only the probes.
PACKS = "autograder.packs"


class Request(enum.StrEnum):
    """What a worker can be asked. Each names a function in inside/operations.py or calling.py."""

    PRELOAD = enum.auto()
    BEGIN = enum.auto()
    ADD_FILES = enum.auto()
    LOAD_MODULE = enum.auto()
    RUN_CELL = enum.auto()
    LOAD_DEFINITION = enum.auto()
    LOOK_UP = enum.auto()
    BEGIN_TURN = enum.auto()
    START_TASK = enum.auto()
    CALL = enum.auto()
    END_TURN = enum.auto()
    RUN = enum.auto()


class Message(enum.IntEnum):
    """What a worker can send."""

    REPLY = enum.auto()
    REPLY_AND_MORE = enum.auto()  # It goes on to the next of the calls that came together.
    NEEDS_DATA = enum.auto()  # The student's code has called a loader.
    ENDING = enum.auto()  # The student's code is about to end a process.


class TooLargeError(Exception):
    pass


@dataclass(frozen=True)
class Opaque:
    """Stands for an object that is not plain data. It equals no expected value."""

    type_name: str


def encode(value: Any, limit: int = MAX_VALUE_BYTES) -> bytes:
    encoder = _Encoder()
    text = _to_json(encoder.plain(value)).encode()
    message = LENGTH.pack(len(text)) + text + encoder.arrays.getvalue()
    if len(message) > limit:
        raise TooLargeError
    return message


def decode(message: bytes) -> Any:
    end = LENGTH.size + LENGTH.unpack_from(message)[0]
    arrays = io.BytesIO(message[end:])

    def revive(tagged: dict[str, Any]) -> Any:
        ((kind, content),) = tagged.items()
        match kind:
            case "array":
                return _read_array(message, end + content)
            case "dict":
                return {_hashable(key): item for key, item in zip(*content, strict=True)}
            case "integer":
                return int(content, 16)
            case "tuple":
                return tuple(content)
            case "bytes":
                arrays.seek(content[0])
                return arrays.read(content[1])
            case "series" | "frame":
                return _revive_pandas(kind, *content)
        return Opaque(str(content))

    return json.loads(message[LENGTH.size : end], object_hook=revive)


def _read_array(message: bytes, start: int) -> np.ndarray:
    """Read a `.npy` of plain values. NumPy's own reader spends most of its time on the header."""
    header = start + len(np.lib.format.magic(1, 0))
    data = header + 2 + int.from_bytes(message[header : header + 2], "little")
    shape, dtype = _parse_header(message[header:data])
    return np.frombuffer(message, dtype, math.prod(shape), data).reshape(shape).copy()


@functools.lru_cache(maxsize=1024)
def _parse_header(header: bytes) -> tuple[tuple[int, ...], np.dtype]:
    shape, is_by_column, dtype = np.lib.format.read_array_header_1_0(io.BytesIO(header))
    if is_by_column or dtype.kind not in PLAIN_KINDS or min(shape, default=0) < 0:
        raise ValueError("only plain arrays are read, and no pickle")
    return shape, dtype


@functools.lru_cache(maxsize=1024)
def _header(shape: tuple[int, ...], dtype: np.dtype) -> bytes:
    text = repr({"descr": dtype.str, "fortran_order": False, "shape": shape}).encode() + b"\n"
    return np.lib.format.magic(1, 0) + len(text).to_bytes(2, "little") + text


def _is_stand_in(value: Any) -> bool:
    """A student has never heard of the classes of the models that graders hand out."""
    return hasattr(value, "fit") and type(value).__module__.startswith("autograder.")


def _hashable(key: Any) -> Any:
    return tuple(map(_hashable, key)) if isinstance(key, list | tuple) else key


def _revive_pandas(kind: str, index: list, values: Any, names: list | None = None) -> Any:
    import pandas as pd

    if kind == "series":
        return pd.Series(values, index=index)
    return pd.DataFrame(dict(enumerate(values)), index=index).set_axis(names, axis=1)


def _date_as_text(date: Any) -> str:
    """A date, a datetime and a Timestamp at midnight all read alike."""
    if date != date:
        return "NaT"
    text = date.isoformat() if isinstance(date, datetime.date) else str(date.astype("M8[us]"))
    return text.removesuffix(".000000").removesuffix("T00:00:00").replace("T", " ")


def _has_gaps(array: np.ndarray) -> bool:
    return type(array) is not np.ndarray and np.ma.is_masked(array)


class _Encoder:
    def __init__(self) -> None:
        self.arrays = io.BytesIO()
        self.items_left = MAX_ITEMS

    def plain(self, value: Any) -> Any:
        # The common kinds come first, since asking `numbers` and `collections.abc` is slow.
        kind = type(value)
        if kind in _PLAIN_TYPES:
            return value
        if kind is list:
            return self.each(value)
        if kind is tuple:
            return {"tuple": self.each(value)}
        if kind is dict:
            return self.mapping(value)
        if isinstance(value, np.ndarray):
            return self.array(value)
        if isinstance(value, bytes):
            return {"bytes": [self.arrays.tell(), self.arrays.write(value)]}
        if isinstance(value, float):
            return float(value)
        if isinstance(value, np.bool_):
            return bool(value)
        if isinstance(value, (int, np.integer, numbers.Integral)):
            return int(value) if abs(int(value)) < 2**63 else {"integer": hex(int(value))}
        if isinstance(value, numbers.Real | Decimal):
            return float(value)
        if isinstance(value, str):
            return str.__str__(value)
        return self.container(value)

    def container(self, value: Any) -> Any:
        # A library that was never imported cannot have made this value.
        pd, sparse = sys.modules.get("pandas"), sys.modules.get("scipy.sparse")
        if pd and value is pd.NA:
            return float("nan")
        if isinstance(value, datetime.date | np.datetime64):
            return _date_as_text(value)
        if pd and isinstance(value, pd.Series):
            return {"series": [self.each(value.index), self.array(value.to_numpy())]}
        if pd and isinstance(value, pd.DataFrame):
            columns = [self.array(column.to_numpy()) for _, column in value.items()]
            return {"frame": [self.each(value.index), columns, self.each(value.columns)]}
        if sparse and sparse.issparse(value):
            self.make_room(np.prod(value.shape, dtype=float) * value.dtype.itemsize)
            return self.array(value.toarray())
        if isinstance(value, Mapping):
            return self.mapping(value)
        if isinstance(value, tuple):
            return {"tuple": self.each(value)}
        # Pipelines and messages can be iterated too, but are not data.
        if isinstance(value, Iterable) and not hasattr(value, "fit") and not hasattr(value, "walk"):
            return self.each(value)
        return {"opaque": "model" if _is_stand_in(value) else type(value).__name__}

    def mapping(self, value: Mapping[Any, Any]) -> Any:
        return {"dict": [self.each(value.keys()), self.each(value.values())]}

    def each(self, values: Iterable[Any]) -> list[Any]:
        items = list(itertools.islice(values, self.items_left + 1))
        self.items_left -= len(items)
        if self.items_left < 0:
            raise TooLargeError
        return [item if type(item) in _PLAIN_TYPES else self.plain(item) for item in items]

    def array(self, array: np.ndarray) -> Any:
        if array.dtype.kind == "M" and array.ndim:
            return self.each(array)
        if array.ndim == 0 or array.dtype.kind not in PLAIN_KINDS or _has_gaps(array):
            return self.plain(array.tolist())
        self.make_room(array.nbytes)
        start = self.arrays.tell()
        self.arrays.write(_header(array.shape, array.dtype) + np.asarray(array).tobytes())
        return {"array": start}

    def make_room(self, size: float) -> None:
        if self.arrays.tell() + size > MAX_VALUE_BYTES:
            raise TooLargeError
