"""What one declared task adds to the pack that is built from an exercise's file."""

from dataclasses import dataclass, field
from typing import Any


@dataclass(frozen=True)
class Prepared:
    # Lines of rules.py that bind this task's rules to names, in the order in which they run.
    rules: str
    # By their paths in the exercise's folder: data/NAME for students, private/NAME for marking.
    files: dict[str, bytes]
    keys: dict[str, Any] = field(default_factory=dict)  # Further ones for [tasks.NAME].
    explore: dict[str, Any] | None = None  # The exercise's [explore] table.
    statement: str = ""  # Lines to add to the task's statement.
    for_author: str = ""  # What was decided for them, and why.
