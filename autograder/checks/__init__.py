"""The vocabulary that graders are written in. See docs/adding-an-exercise.md."""

from autograder.checks.answer import Answer
from autograder.checks.mistakes import Mistake
from autograder.checks.rule import remembered, rule
from autograder.checks.student import Student
from autograder.checks.trial import Trial

__all__ = ["Answer", "Mistake", "Student", "Trial", "remembered", "rule"]
