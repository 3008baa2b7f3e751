"""A task that passes raised when this one called it, so what it was handed is to blame."""

from dataclasses import replace

from autograder.diagnosis.explanation import Evidence, Explanation, Inquiry

AT_BEST = Evidence.MISUSED_TASK


def explain(inquiry: Inquiry) -> Explanation | None:
    failure = inquiry.failure
    if not (failure.fault and inquiry.used_tasks) or inquiry.fits_model:
        return None
    call = inquiry.replay.broken
    used = call and call.caller and inquiry.used_tasks.get(call.task_id)
    # If the call did not fit the function, the exception is on the caller's line already.
    if not (call and used and used.result.passed) or call.caller == failure.location:
        return None
    finding = (
        f"{inquiry.task.name} called {call.text}, which raised {failure.fault.kind}: "
        f"{failure.fault.text.rstrip('.')}."
    )
    advice = (
        f"Your {used.name} passes its own checks. So look at what this line gives to it, and "
        f"compare that with what the description of {used.name} asks for."
    )
    told = replace(failure, finding=finding, mistake=None, location=call.caller, code="")
    return Explanation(Evidence.MISUSED_TASK, told, advice)
