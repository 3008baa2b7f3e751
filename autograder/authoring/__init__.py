"""The names for an exercise in one file. See docs/writing-an-exercise.md."""

from autograder.authoring.declaring import model, task

__all__ = ["model", "task"]
