"""Looking inside a student's model: its mistakes, its reasons, and whether it has improved.

These are the names that a pack's explore.py is written in. See docs/authoring-names.md.
"""

from autograder.course.model import About
from autograder.explore.cards import Card, Push, Reasons, Review, Rival
from autograder.explore.findings import Findings
from autograder.explore.model import Model, Opinions
from autograder.explore.subject import Field, InputError, Subject
from autograder.explore.table import TableSubject

__all__ = [
    "About",
    "Card",
    "Field",
    "Findings",
    "InputError",
    "Model",
    "Opinions",
    "Push",
    "Reasons",
    "Review",
    "Rival",
    "Subject",
    "TableSubject",
]
