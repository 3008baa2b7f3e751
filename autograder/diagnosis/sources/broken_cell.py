"""A name is missing, because the statement that should have defined it ended in an error."""

from dataclasses import replace

from autograder.diagnosis import causes
from autograder.diagnosis.explanation import Evidence, Explanation, Inquiry
from autograder.diagnosis.sources.known_mistake import helpers_instead
from autograder.source import statements

AT_BEST = Evidence.NOT_AS_WRITTEN


def explain(inquiry: Inquiry) -> Explanation | None:
    fault = inquiry.failure.fault
    if not (missing := statements.undefined_name(fault.text) if fault else ""):
        return None
    for name, so in (
        (missing, f"So {missing} was never defined"),
        (statements.ANY_NAME, f"That line may have been meant to define {missing}"),
    ):
        for text, failure in reversed(inquiry.broken_cells):
            if name in statements.names_defined_in(text):
                cause = replace(causes.worded(failure), status=inquiry.failure.status)
                notes = [f"{so}, and {inquiry.failure.finding}"]
                if cause.fault and cause.fault.kind == "ModuleNotFoundError":
                    notes += helpers_instead(inquiry)
                return Explanation(Evidence.NOT_AS_WRITTEN, cause, notes=notes)
    return None
