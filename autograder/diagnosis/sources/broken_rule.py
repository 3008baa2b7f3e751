"""With nothing better to say: the failure as the check saw it, and the rule that was broken."""

from dataclasses import replace

from autograder.diagnosis.explanation import Evidence, Explanation, Inquiry

AT_BEST = Evidence.BROKEN_RULE


def explain(inquiry: Inquiry) -> Explanation:
    failure = replace(inquiry.failure, mistake=None)
    return Explanation(Evidence.BROKEN_RULE, failure, inquiry.rule_as_advice)
