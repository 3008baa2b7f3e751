"""Which of the steps a student is shown with an explanation."""

from dataclasses import replace

from autograder.core.steps import Step, Trace
from autograder.diagnosis.explanation import Explanation, Inquiry
from autograder.diagnosis.steps import replay

MAX_LINES_THAT_RAISED = 3


def with_steps(inquiry: Inquiry, told: Explanation, with_trace: bool) -> Explanation:
    """Add the few steps that help with this explanation and, if asked, the whole trace."""
    failure = told.failure
    # The steps of a failure that starts in another task are in that task's verdict.
    needs_few = not told.caused_by or inquiry.fits_model
    if not (inquiry.code and (needs_few or with_trace)):
        return told
    if failure.answer is not inquiry.failure.answer:
        inquiry = replace(inquiry, failure=failure)  # The explanation has chosen another example.
    seen, stages = inquiry.replay, []
    if inquiry.fits_model and not failure.ends_task:
        assert inquiry.code and failure.answer
        stages = replay.stages_of(failure.answer, inquiry.code())
    crash = _up_to(failure.location, seen.crash)
    few = [*(stages or seen.few), *crash] if needs_few else []
    steps = [*(stages or seen.steps), *crash]
    trace = Trace(steps, seen.listings) if with_trace and steps else None
    return replace(told, steps=few, trace=trace, printed=seen.printed)


def _up_to(location: str, crash: list[tuple[str, Step]]) -> list[Step]:
    """Leave out what happened inside a call for which the line at `location` is to blame."""
    places = [place for place, _ in crash]
    end = len(places) - places[::-1].index(location) if location in places else len(places)
    return [step for _, step in crash[:end]][-MAX_LINES_THAT_RAISED:]
