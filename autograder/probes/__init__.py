"""The names that probes are written in. See docs/authoring-names.md.

A probe is a small function that runs beside the student's code, and reports plain data.
"""

from typing import Any

from autograder.worker.inside import state
from autograder.worker.inside.calling import apply
from autograder.worker.inside.journal import record
from autograder.worker.inside.randomness import reseed

__all__ = ["apply", "other_task", "record", "reseed"]


def arguments_after(function: Any, /, **arguments: Any) -> dict[str, Any]:
    """The probe for a function that works in place."""
    apply(function, **arguments)
    return arguments


def other_task(name: str) -> Any:
    """Return the student's function or class for another task of the same module."""
    return state.namespace[name]
