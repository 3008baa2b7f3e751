"""The statement that should have defined the task raised, so the task was never called."""

from autograder.diagnosis.explanation import Evidence, Explanation, Inquiry

AT_BEST = Evidence.DESCRIBED

ABOUT_THE_FILE = (
    "SyntaxError",
    "IndentationError",
    "TabError",
    "ImportError",
    "ModuleNotFoundError",
)


def explain(inquiry: Inquiry) -> Explanation | None:
    failure = inquiry.failure
    if inquiry.code or not failure.subject:
        return None
    if failure.fault and (failure.fault.cause or failure.fault.kind in ABOUT_THE_FILE):
        return None
    advice = f"Because of this, {inquiry.task.name} was never defined. Put this right first."
    return Explanation(Evidence.DESCRIBED, failure, advice)
