"""A line of a student's code, in the form in which a result stores it."""

import re
from typing import NamedTuple

_STORED = re.compile(r"(.*\.py):(\d+)|(.*), line (\d+)(?:, in (\w+))?", re.DOTALL)


class Location(NamedTuple):
    source: str  # A file, or a notebook's cell.
    line: int
    function: str = ""

    def __str__(self) -> str:
        if self.source.endswith(".py"):
            return f"{self.source}:{self.line}"
        # Cells have no names, so a line is found by its function.
        within = f", in {self.function}" if self.function.isidentifier() else ""
        return f"{self.source}, line {self.line}{within}"

    @classmethod
    def read(cls, stored: str) -> "Location | None":
        if not (match := _STORED.fullmatch(stored)):
            return None
        return cls(match[1] or match[3], int(match[2] or match[4]), match[5] or "")
