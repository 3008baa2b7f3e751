"""Auto-graded exercises in machine-learning classification."""

__version__ = "0.1.0"
