"""A mistake that a check saw happen, that an exception gives away, or that fits the outputs."""

from dataclasses import replace

from autograder.checks import Mistake
from autograder.checks.display import listed
from autograder.course import stub_signatures, syllabus
from autograder.diagnosis import code_that_ran, misses
from autograder.diagnosis.causes.python_lines import NO_PACKAGE
from autograder.diagnosis.explanation import Evidence, Explanation, Inquiry
from autograder.diagnosis.sole_mistake import explains_everything

AT_BEST = Evidence.BEHAVIOUR


def explain(inquiry: Inquiry) -> Explanation | None:
    found = inquiry.sign.mistake if inquiry.sign else inquiry.failure.mistake
    mistake = found
    if isinstance(found, Mistake) and (found.speaks_of or found.unless):
        mistake = found.for_code(_code_of(inquiry))
    if not (found and mistake):
        return None
    return Explanation(
        Evidence.BEHAVIOUR,
        replace(misses.with_distance(inquiry), mistake=mistake),
        notes=helpers_instead(inquiry) if mistake is NO_PACKAGE.mistake else (),
        is_sole=lambda: explains_everything(found.name, inquiry),
    )


def _code_of(inquiry: Inquiry) -> str:
    """An exception shows what ran too, such as an import at the top of the file."""
    fault = inquiry.failure.fault
    pieces = [fault.text, fault.code] if fault else []
    if inquiry.code:
        pieces.append(inquiry.code().probe(code_that_ran.as_text, "inspected").read(str))
    return "\n".join(pieces)


def helpers_instead(inquiry: Inquiry) -> list[str]:
    """A stub often provides the very thing for which a student reaches for another package."""
    helpers = stub_signatures.helpers(syllabus.modules()[inquiry.task.module])
    return [f"The exercise provides {listed(helpers)}, ready for you to use."] if helpers else []
