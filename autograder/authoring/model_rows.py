"""Which rows of a table are for training, for the check at home, and for marking.

It depends on the rows' content alone: not on their order, a library's version or the machine.
"""

import collections
import hashlib
from typing import NamedTuple

from autograder.authoring.data_table import Cells, DataTable

TEST_SHARE = 0.2  # For home, and again for marking.


class Parts(NamedTuple):
    training: list[Cells]
    home: list[Cells]
    private: list[Cells]


def split(table: DataTable, by_class: bool) -> Parts:
    """Copies of a row stay together, so that no model is tested on a row that it has seen."""
    copies, place = collections.Counter(table.rows), table.columns.index(table.label)
    groups = collections.defaultdict(list)
    # Two tasks on one table get the same order, so that one gives away few of the other's rows.
    for row in sorted(copies, key=_hash):
        groups[row[place] if by_class else ""].append(row)
    parts = Parts([], [], [])
    for rows in groups.values():
        size = round(TEST_SHARE * len(rows))
        first = len(rows) - 2 * size
        parts.training.extend(rows[:first])
        parts.home.extend(rows[first : first + size])
        parts.private.extend(rows[first + size :])
    while moved := _surprises(table, parts):
        parts.training.extend(moved)
        parts.private[:] = [row for row in parts.private if row not in moved]
    return Parts(
        *([r for r in sorted(part, key=_hash) for _ in range(copies[r])] for part in parts)
    )


def _hash(row: Cells) -> bytes:
    return hashlib.sha256("\0".join(row).encode()).digest()


def _surprises(table: DataTable, parts: Parts) -> set[Cells]:
    """Return private rows with a gap or a new word, in a column that shows none at home.

    A model that passes at home could crash on those.
    """
    for place, name in enumerate(table.columns):
        training, home = ({row[place] for row in part} for part in parts[:2])
        has_gaps = "" in training | home
        takes_any_value = name not in table.text or bool(home - training - {""})
        if found := {
            row
            for row in parts.private
            if not ((takes_any_value or row[place] in training) if row[place] else has_gaps)
        }:
            return found
    return set()
