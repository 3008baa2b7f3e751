"""An everyday slip, named only if undoing it puts failed trials right."""

import contextlib
from collections.abc import Iterator
from dataclasses import replace

from autograder.checks import Student
from autograder.diagnosis import slips
from autograder.diagnosis.explanation import Evidence, Explanation, Inquiry

AT_BEST = Evidence.MENDS_EXAMPLE
MAX_RETRIES = 40


def explain(inquiry: Inquiry) -> Explanation | None:
    if not (inquiry.code and inquiry.failed):
        return None
    suspects = inquiry.code().probe(slips.suspects, "inspected").read(dict)
    found = [_tried(inquiry, kind, *place) for kind, place in suspects.items()]
    return max(filter(None, found), key=lambda one: one.evidence, default=None)


def _tried(inquiry: Inquiry, kind: str, location: str, line: str) -> Explanation | None:
    assert inquiry.code and inquiry.rule
    student, slip = inquiry.code(), slips.SLIPS[kind]
    with _undone(kind, student):
        mended = [
            trial
            for trial in inquiry.failed[:MAX_RETRIES]
            if student.worker.running and not inquiry.rule.attempt(student, trial.inputs).failure
        ]
    if not mended or not (example := mended[0].failure):
        return None
    is_sure = mended[0] is inquiry.failed[0] and not slip.gives_way
    return Explanation(
        Evidence.MENDS_EXAMPLE if is_sure else Evidence.MENDS_SOME,
        replace(example, location=str(location), code=str(line), mistake=slip.mistake),
        is_sole=lambda: _mends_everything(inquiry, kind),
    )


def _mends_everything(inquiry: Inquiry, kind: str) -> bool:
    assert inquiry.code and inquiry.rule
    cases = [*((inquiry.rule, trial.inputs) for trial in inquiry.failed), *inquiry.to_come()]
    with _undone(kind, student := inquiry.code()):
        return not any(rule.attempt(student, inputs).failure for rule, inputs in cases)


@contextlib.contextmanager
def _undone(kind: str, student: Student) -> Iterator[None]:
    """Within the block, the student's code runs without this kind of slip."""
    try:
        student.probe(slips.undo, "inspected", kind=kind)
        yield
    finally:
        if student.worker.running:
            student.probe(slips.undo, "inspected", kind=None)
