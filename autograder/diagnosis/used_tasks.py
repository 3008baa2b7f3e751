"""Pointing from a failure to a task that it builds on, where fixing that one could help."""

from collections.abc import Callable
from dataclasses import replace

from autograder.core.result import TaskResult

# These are seen in the model itself, so mending a step's other faults would leave them as they are.
ABOUT_THE_MODEL = ("just-short", "overfitting", "unscaled", "search-too-big", "model-too-slow")


def with_pointer(result: TaskResult, result_of: Callable[[str], TaskResult | None]) -> TaskResult:
    """Add a note about the first used task that fails too. It never changes a verdict."""
    if result.status not in ("failed", "error", "timeout") or result.mistake in ABOUT_THE_MODEL:
        return result
    for used in filter(None, map(result_of, result.uses)):
        if used.status in ("failed", "error", "timeout"):
            is_near = used.id.split(".")[0] == result.id.split(".")[0]
            note = (
                f"This uses your {used.id.split('.')[1] if is_near else used.id}, which fails too."
            )
            if _may_be_inherited(result, used):
                note += " Fix that first."
            return replace(result, notes=[*result.notes, note])
    return result


def _may_be_inherited(result: TaskResult, used: TaskResult) -> bool:
    if result.mistake:
        return result.mistake == used.mistake
    if result.status == "error":
        # A crash comes from the same line, or from being handed something of the wrong kind.
        return result.location == used.location or used.status == "failed"
    # A wrong value cannot come from a call that raised or never ended.
    return used.status == result.status
