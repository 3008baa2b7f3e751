"""A file or a cell that raised while it was loaded, before any task was called."""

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
    advice = (
        "Code outside functions runs whenever the file is imported. Keep experiments under "
        '`if __name__ == "__main__":`.'
    )
    return Explanation(Evidence.DESCRIBED, failure, advice)
