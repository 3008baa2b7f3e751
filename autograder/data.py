"""The three data sets, for your own experiments.

While your code is being graded these still work, but hand out spare training rows
in place of the test split.
"""

import os
from typing import Any

from autograder import splits
from autograder.splits import Split, Titanic
from autograder.worker import state

__all__ = ["load_mnist", "load_spam", "load_titanic"]


def load_mnist(full: bool = False) -> Split:
    """Return (X_train, y_train, X_test, y_test): 4,000 and 2,000 digits, or all 70,000.

    Each image is a float32 row of 784 pixels from 0 to 255, and each label an integer.
    """
    return _load("mnist", full)


def load_spam(full: bool = False) -> Split:
    """Return (X_train, y_train, X_test, y_test): 800 and 200 messages, or all 3,000.

    Messages are lists of raw bytes, and the label of spam is 1.
    """
    return _load("spam", full)


def load_titanic() -> Titanic:
    """Return (passengers, survived, kaggle_passengers): 891 with labels, and 418 without."""
    return _load("titanic", False)


def _load(name: str, full: bool) -> Any:
    if state.ask_for_data:
        return state.ask_for_data(name, bool(full))
    return splits.load(name, full, spare=os.environ.get("NBGRADER_EXECUTION") == "autograde")
