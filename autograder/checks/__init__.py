"""The names that rules are written in. See docs/authoring-names.md."""

from autograder.checks import values
from autograder.checks.answer import Answer
from autograder.checks.common_mistakes import NO_CLONE, NO_RETURN
from autograder.checks.data_files import DataError, data_file
from autograder.checks.display import show
from autograder.checks.loaders import is_grading
from autograder.checks.mistakes import Mistake, Sign
from autograder.checks.rule import remembered, rule
from autograder.checks.student import Student
from autograder.checks.targets import Background
from autograder.checks.trial import Failure, Trial
from autograder.checks.workbench import Workbench
from autograder.core.result import Drawing
from autograder.core.wording import counted

__all__ = [
    "NO_CLONE",
    "NO_RETURN",
    "Answer",
    "Background",
    "DataError",
    "Drawing",
    "Failure",
    "Mistake",
    "Sign",
    "Student",
    "Trial",
    "Workbench",
    "counted",
    "data_file",
    "is_grading",
    "remembered",
    "rule",
    "show",
    "values",
]
