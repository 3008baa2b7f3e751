"""The task's name no longer means the function that the student wrote."""

import ast
import contextlib
from dataclasses import replace
from typing import Any

from autograder.checks.common_mistakes import NOT_BY_HAND
from autograder.diagnosis.causes.python_lines import NAME_REUSED, parsed
from autograder.diagnosis.explanation import Evidence, Explanation, Inquiry
from autograder.source import syntax
from autograder.worker.inside import faults, state, student_objects

AT_BEST = Evidence.NOT_AS_WRITTEN


def explain(inquiry: Inquiry) -> Explanation | None:
    name, failure = inquiry.task.name, inquiry.failure
    if not inquiry.code or failure.status == "timeout":
        return None
    found = inquiry.code().probe(_replacement, "inspected", name=name).read(lambda facts: facts)
    if not found:
        return None
    finding = f"The name {name} no longer means your function: it was replaced by {found['by']}."
    mistake = NAME_REUSED
    if failure.mistake is NOT_BY_HAND:
        mistake = NOT_BY_HAND
        finding += " Import that under another name, with `as`, or remove the import."
    told = replace(failure, finding=finding, mistake=mistake, code="", drawings=[])
    return Explanation(Evidence.NOT_AS_WRITTEN, replace(told, location=str(found["location"])))


def _replacement(target: Any, name: str) -> dict[str, str] | None:
    """Say what has taken the name of a function that the student wrote. This is a probe."""
    if callable(target) and student_objects.functions_in(target):
        return None
    is_written, location = False, ""
    for file in (
        [state.namespace["__file__"]] if "__file__" in state.namespace else state.shown_names
    ):
        with contextlib.suppress(SyntaxError):
            for node in parsed(file).body:
                if getattr(node, "name", "") == name:
                    is_written = not syntax.is_stub(node)
                elif not hasattr(node, "name") and _binds(node, name) and file.endswith(".py"):
                    location = faults.place(file, node.lineno)
    if not callable(target):
        return {"by": f"a value of type {type(target).__name__}", "location": location}
    home = str(getattr(target, "__module__", "")).split("._")[0]
    return {"by": f"an import from {home}", "location": location} if is_written else None


def _binds(statement: ast.stmt, name: str) -> bool:
    return any(
        (isinstance(node, ast.Name) and node.id == name and isinstance(node.ctx, ast.Store))
        or (isinstance(node, ast.alias) and (node.asname or node.name) in (name, "*"))
        for node in ast.walk(statement)
    )
