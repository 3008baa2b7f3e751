"""One table of small edits to Python code.

The audit makes wrong answers of a solution with them, and diagnosis tries them on a wrong answer.
Importing the files below fills the table.
"""

from autograder.source.edits.table import KINDS, Edit, Scope, applied, edits_in

# isort: off
from autograder.source.edits import named, traps, operators, statements, calls, names, values  # noqa

__all__ = ["KINDS", "Edit", "Scope", "applied", "edits_in"]
