"""The one way to read and check a TOML file. Every fault names its key and what would be right."""

import math
import tomllib
from collections.abc import Callable, Collection, Mapping
from pathlib import Path
from typing import Any, NamedTuple

from autograder.core.errors import UserError, unknown_name
from autograder.core.storage import read_text

Table = dict[str, Any]


class Kind(NamedTuple):
    wanted: str  # Completes "... must be".
    fits: Callable[[Any], object]

    def checked(self, what: str, value: Any) -> Any:
        if not self.fits(value):
            given = f", not {value!r}" if type(value) in (str, int, float) else ""
            raise UserError(f"{what} must be {self.wanted}{given}.")
        return value


def list_of(kind: Kind, wanted: str) -> Kind:
    return Kind(wanted, lambda value: isinstance(value, list) and all(map(kind.fits, value)))


def table_of(kind: Kind, wanted: str) -> Kind:
    return Kind(wanted, lambda v: isinstance(v, dict) and all(map(kind.fits, v.values())))


def table_like(example: str) -> Kind:
    return Kind(f"a table, with lines such as {example}", lambda value: isinstance(value, dict))


def whole_up_to(most: int) -> Kind:
    return Kind(f"a whole number from 0 to {most:,}", lambda v: WHOLE.fits(v) and 0 <= v <= most)


def format_number(known: int) -> Kind:
    return Kind(f"{known} (a higher one needs a newer kit)", lambda value: value == known)


TEXT = Kind("text in quotes", lambda value: isinstance(value, str))
FLAG = Kind("true or false, without quotes", lambda value: isinstance(value, bool))
WHOLE = Kind("a whole number, without quotes", lambda value: type(value) is int)
NUMBER = Kind("a number", lambda value: type(value) in (int, float) and math.isfinite(value))
AMOUNT = Kind("a number, 0 or more", lambda value: NUMBER.fits(value) and value >= 0)
POSITIVE = Kind("a number above 0", lambda value: NUMBER.fits(value) and value > 0)
SHARE = Kind("a share from 0 to 1, such as 0.1 for 10%", lambda v: AMOUNT.fits(v) and v <= 1)
TEXTS = list_of(TEXT, "a list of texts in quotes")
TEXT_TABLE = table_of(TEXT, "a table of texts in quotes")


def read_toml(path: Path, limit: int) -> Table:
    """The errors do not name the file: the caller knows what to call it."""
    try:
        return tomllib.loads(read_text(path, limit))
    except tomllib.TOMLDecodeError as error:
        raise UserError(str(error)) from None


def checked(table: Table, kinds: Mapping[str, Kind], needed: Collection[str] = ()) -> Table:
    for key, value in table.items():
        if key not in kinds:
            raise unknown_name("key", key, kinds)
        kinds[key].checked(key, value)
    for key in needed:
        if key not in table:
            raise UserError(f"add {key}, as {kinds[key].wanted}.")
    return table


def flattened(table: Table) -> Table:
    """Return a table's lines. Without quotes, TOML reads module.task as a table in a table."""
    lines: Table = {}
    for name, value in table.items():
        if isinstance(value, dict):
            lines |= {f"{name}.{inner}": item for inner, item in flattened(value).items()}
        else:
            lines[name] = value
    return lines
