"""A name is missing, because the notebook cell that should have defined it ended in an error."""

import re
from dataclasses import replace

from autograder.diagnosis import causes
from autograder.diagnosis.explanation import Evidence, Explanation, Inquiry

AT_BEST = Evidence.NOT_AS_WRITTEN


def explain(inquiry: Inquiry) -> Explanation | None:
    fault = inquiry.failure.fault
    missing = fault and fault.kind == "NameError" and re.search(r"'(\w+)'", fault.text)
    if not missing:
        return None
    # A pattern, since the cell may well have a syntax error.
    binds = re.compile(rf"\b(import|def|class)\b.*\b{missing[1]}\b|\b{missing[1]} *=")
    for text, failure in reversed(inquiry.broken_cells):
        if binds.search(text):
            so = f"So {missing[1]} was never defined, and {inquiry.failure.finding}"
            cause = replace(causes.worded(failure), status=inquiry.failure.status)
            return Explanation(Evidence.NOT_AS_WRITTEN, cause, notes=[so])
    return None
