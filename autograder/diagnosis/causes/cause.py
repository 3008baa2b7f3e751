"""A cause of an exception: its words, and the facts that fill them in.

A recogniser runs in the worker, and only a key and facts come back. They go into the finding,
which marking can withhold. The advice is fixed, and so can never show private data.
"""

import difflib
import re
from dataclasses import dataclass
from typing import Any

from autograder.checks.display import listed
from autograder.checks.mistakes import Mistake
from autograder.checks.trial import Advice

CAUSES: dict[str, "Cause"] = {}


@dataclass(frozen=True)
class Cause:
    key: str
    sentence: str  # A part in [[ ]] is left out unless all of its facts are known.
    mistake: Advice | None = None

    def __post_init__(self) -> None:
        CAUSES[self.key] = self

    def filled(self, facts: dict[str, list[str]]) -> str:
        known = {name: listed(items) for name, items in facts.items()}

        def keep_if_known(part: re.Match[str]) -> str:
            return part[1] if all(map(known.get, re.findall(r"{(\w+)}", part[1]))) else ""

        sentence = re.sub(r"\[\[(.*?)]]", keep_if_known, self.sentence)
        return re.sub(r"{(\w+)}", lambda name: known.get(name[1], "?"), sentence).strip()


Seen = tuple[Cause, dict[str, Any]]


def setting_to_change(name: str, advice: str, speaks_of: str = "") -> Mistake:
    """Return a mistake whose advice names a library's setting, and so must be tested."""
    return Mistake(name, advice, needs_pair=True, declared_in=__name__, speaks_of=speaks_of)


WRONG_COLUMN = setting_to_change(
    "wrong-column-name",
    "Use only the columns that exist, spelled exactly as they are there. Capital letters matter. "
    "The labels are not a column: they come separately, as y.",
)
MISSPELT_COLUMN = Cause(
    "misspelt-column", 'There is no column "{name}". Did you mean "{near}"?', WRONG_COLUMN
)
NO_COLUMN = Cause(
    "no-column", 'There is no column "{name}". The columns here are {columns}.', WRONG_COLUMN
)


def no_such_column(name: str, columns: Any) -> Seen:
    known = {str(column).lower(): str(column) for column in columns}
    near = difflib.get_close_matches(name.lower(), known, 1, 0.75)
    facts = {"name": name, "columns": list(known.values())[:20]}
    return (MISSPELT_COLUMN, facts | {"near": known[near[0]]}) if near else (NO_COLUMN, facts)
