"""All that a student gives to `try`, as rows that the model is asked about in one go."""

import itertools
import os
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from autograder.core.errors import UserError
from autograder.explore import inputs, own_table
from autograder.explore.inputs import Batch
from autograder.explore.subject import InputError, Subject

MOST_INPUTS = 10_000
MAIL_FOLDERS = ("cur", "new")  # Where a maildir keeps its messages.


def read_batch(subject: Subject, given: Sequence[Any], example: str) -> Batch:
    if subject.form == "fields" and any(map(own_table.is_table, given)):
        if len(given) > 1:
            raise InputError("Give one table, and nothing beside it.")
        return own_table.read(subject, given[0], MOST_INPUTS)
    notes: list[str] = []
    if given and subject.form != "fields" and all(map(_holds_several, given)):
        members = (member for one in given for member in _members(one, notes))
        found = inputs.each_alone(subject, _at_most(members))
    else:
        found = inputs.understood(subject, given, example)
    found = _at_most(part for name, one in found for part in _parts(subject, name, one))
    names, rows, cards = [], [], []
    for number, (name, one) in enumerate(found, start=1):
        name = name or (f"#{number}" if len(found) > 1 else "")
        try:
            row, card = subject.read(inputs.checked(subject, one, name or "That"))
        except UserError as error:
            if len(found) == 1:
                raise
            notes.append(f"Left out: {name}. {error}")
        else:
            names.append(name)
            rows.append(row)
            cards.append(card)
    if not rows:
        raise InputError("\n".join(["There is nothing to try in that.", *notes[:3]]))
    return Batch(_joined(rows), names, list(map(subject.title, rows)), cards[0], notes=notes)


def _holds_several(given: Any) -> bool:
    if isinstance(given, list | tuple | pd.Series):
        return all(isinstance(one, str | bytes | Path) for one in given)
    return isinstance(given, str | Path) and os.path.isdir(given)


def _members(given: Any, notes: list[str]) -> Iterator[Any]:
    """Yield what a list holds, or a folder's files."""
    if not isinstance(given, str | Path):
        yield from given
        return
    maildir = [Path(given, name) for name in MAIL_FOLDERS if Path(given, name).is_dir()]
    for folder in maildir or [Path(given)]:
        try:
            names = sorted(name for name in os.listdir(folder) if not name.startswith("."))
        except OSError as error:
            raise InputError(f"{folder}: {error.strerror}.") from None
        for path in (folder / name for name in names):
            if path.is_file():
                yield path
            else:
                notes.append(f"Left out: {path}. Only the files directly in {folder} are read.")


def _parts(subject: Subject, name: str, given: Any) -> Iterator[tuple[str, Any]]:
    parts = subject.split(given) if name else [given]
    for number, part in enumerate(parts, start=1):
        yield f"{name} #{number}" if len(parts) > 1 else name, part


def _at_most(items: Iterator[Any]) -> list[Any]:
    taken = list(itertools.islice(items, MOST_INPUTS + 1))
    if len(taken) > MOST_INPUTS:
        raise InputError(f"That is over the limit of {MOST_INPUTS:,} inputs. Try a part of it.")
    return taken


def _joined(rows: list[Any]) -> Any:
    if len(rows) == 1:
        return rows[0]
    if isinstance(rows[0], list):
        return [one for row in rows for one in row]
    return pd.concat(rows, ignore_index=True) if hasattr(rows[0], "iloc") else np.concatenate(rows)
