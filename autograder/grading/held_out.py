"""What may be told of a failure on a pack's private data."""

from dataclasses import replace

from autograder.core.result import TaskResult

WITHHELD = {
    "failed": "It did not pass on the private data, which only marking sees.",
    "error": "It raised an error on the private data, which only marking sees.",
    "timeout": "It ran out of time on the private data, which only marking sees.",
    "todo": "On the private data, it reached code that is not written yet.",
    "grader-error": "The grader broke on the private data. `autograder audit` shows where.",
}


def withheld(result: TaskResult, at_home: TaskResult) -> TaskResult:
    """Inputs, output and even an exception's text could show the data. `at_home` shows none."""
    if at_home.passed or result.status == "grader-error":
        advice = result.advice if result.mistake or result.status == "grader-error" else ""
        return replace(
            result,
            finding=WITHHELD[result.status],
            location=at_home.location,
            advice=advice,
            printed="",
            drawings=[],
            to_try=[],
            steps=[],
            trace=None,
            kit_fault="",
            lacks=result.lacks and "A library lacks a name or a setting that the code uses",
        )
    shown = f"{WITHHELD[result.status]} It fails on the public data too, where {at_home.finding}"
    return replace(
        at_home,
        status=result.status,
        finding=shown,
        notes=result.notes,
        sole_mistake=result.sole_mistake,
        trace=None,
    )
