"""The failure starts in another of the student's tasks, which this one uses."""

import contextlib
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from autograder.checks import Student, Trial
from autograder.checks.trial import NOTHING, Advice
from autograder.diagnosis import causes, misses
from autograder.diagnosis.call_judging import Judgement, judge
from autograder.diagnosis.explanation import Evidence, Explanation, Inquiry, UsedTask
from autograder.diagnosis.sole_mistake import explains_everything
from autograder.diagnosis.sources import weak_model
from autograder.diagnosis.steps import replay, task_calls

AT_BEST = Evidence.STARTS_ELSEWHERE

# These are seen in the model itself, and would stay if a failing step were mended.
IN_THE_MODEL = (weak_model.JUST_SHORT, weak_model.OVERFITTING, weak_model.UNSCALED)
# Putting one call right may lead the code to make others.
MAX_ROUNDS = 3


def explain(inquiry: Inquiry) -> Explanation | None:
    if inquiry.failure.status == "todo":
        return None
    if not inquiry.failing_tasks:
        return _crash_in_a_task(inquiry)
    if misses.missed_target(inquiry):
        return _missed_through_a_step(inquiry)
    judged = _judged(inquiry, inquiry.replay.calls)
    if wrong := [one for one in judged.values() if one and one.trial.failure]:
        return _wrong_call(inquiry, wrong[0])
    unjudged = {call.task_id for call in inquiry.replay.calls if not judged.get(call.key)}
    doubtful = [
        used
        for task_id, used in inquiry.failing_tasks.items()
        if task_id in unjudged or task_id not in inquiry.replay.complete
    ]
    for used in doubtful:
        if _fails_alike(inquiry, used):
            return _same_failure(inquiry, used)
    if (crash := _crash_in_a_task(inquiry)) or not doubtful:
        return crash
    remark = (
        f"This uses your {doubtful[0].name}, which fails too. The fault may come from there, so "
        "fix that first."
    )
    return Explanation(Evidence.REMARK, inquiry.failure, remark)


def _judged(inquiry: Inquiry, calls: list[replay.TaskCall]) -> dict[str, Judgement | None]:
    """Judge the calls of failing tasks, by their keys. A task that passes is taken to be right."""
    judged: dict[str, Judgement | None] = {}
    for task_id, used in inquiry.failing_tasks.items():
        for call in calls:
            if call.task_id == task_id and call.arguments and call.key not in judged:
                judged[call.key] = judge(call, used.rules, used.code())
    # A call ends before the one that made it, so the first wrong one is where the fault starts.
    return {call.key: judged[call.key] for call in calls if call.key in judged}


def _wrong_call(inquiry: Inquiry, wrong: Judgement) -> Explanation:
    used = inquiry.failing_tasks[wrong.call.task_id]
    trial = causes.worded_trial(wrong.trial)
    assert trial.failure and trial.failure.answer
    call, finding = getattr(trial.failure.answer, "call", ""), trial.failure.finding
    if finding.startswith(call):
        finding = f"{call.rstrip(',')}, which{finding.removeprefix(call)}"
    mistake = _mistake_of(used) if _may_be_its_mistake(used, wrong, trial) else None
    told = replace(
        inquiry.failure,
        finding=f"{inquiry.task.name} called {finding}\nSo fix {used.name} first.",
        mistake=mistake,
        location=trial.failure.location or used.result.location,
        code=trial.failure.code,
        # Its own verdict draws an input that was made for that. This one may be mere noise.
        drawings=[],
    )
    has_rule = wrong.rule.text and trial.failure.status == "failed"
    return Explanation(
        Evidence.STARTS_ELSEWHERE,
        told,
        f"Its rule: {used.task.fill(wrong.rule.text)}" if has_rule else "",
        caused_by=used.task.id,
        is_sole=lambda: bool(used.result.sole_mistake) and _is_all_that_is_wrong(inquiry, used),
    )


def _may_be_its_mistake(used: UsedTask, wrong: Judgement, trial: Trial) -> bool:
    """The task may have a second fault, and this call may be wrong by that one."""
    name = used.result.mistake
    if trial.failure and trial.failure.mistake:
        return trial.failure.mistake.name == name
    opinions = [sign.opinion(trial) for sign in wrong.rule.mistakes if sign.mistake.name == name]
    is_ruled_out = False in opinions and True not in opinions
    return not (is_ruled_out or used.result.caused_by)


def _mistake_of(used: UsedTask) -> Advice | None:
    return Advice(used.result.mistake, used.result.advice) if used.result.mistake else None


def _fails_alike(inquiry: Inquiry, used: UsedTask) -> bool:
    failure, broken = inquiry.failure, inquiry.replay.broken
    if failure.status == "timeout":
        return used.result.status == "timeout" and bool(broken and broken.task_id == used.task.id)
    if (ours := failure.fault) and (theirs := used.failure and used.failure.fault):
        is_same_line = bool(ours.location) and ours.location == theirs.location
        if ours.kind == theirs.kind and (is_same_line or ours.text == theirs.text):
            return True
    mistake = inquiry.sign.mistake if inquiry.sign else failure.mistake
    return bool(mistake and mistake.name == used.result.mistake)


def _same_failure(inquiry: Inquiry, used: UsedTask) -> Explanation:
    finding = f"Your {used.name}, which this uses, fails in the same way. So fix that first."
    told = replace(
        inquiry.failure,
        finding=f"{inquiry.failure.finding}\n{finding}",
        mistake=_mistake_of(used),
        location=used.result.location,
        code="",
    )

    def is_sole() -> bool:
        name = used.result.sole_mistake
        return bool(name and explains_everything(name, inquiry))

    cause = used.result.caused_by or used.task.id
    return Explanation(Evidence.STARTS_ELSEWHERE, told, caused_by=cause, is_sole=is_sole)


def _crash_in_a_task(inquiry: Inquiry) -> Explanation | None:
    """A model's crash inside a task is that task's, whichever step called it."""
    failure, fault = inquiry.failure, inquiry.failure.fault
    if not (fault and inquiry.fits_model and inquiry.used_tasks):
        return None
    cause = causes.CAUSES.get(fault.cause)
    if cause and cause.mistake and "step" in fault.facts:
        return None  # The step was seen to get what it cannot take.
    call = inquiry.replay.broken
    if call and call.caller == fault.location:
        return None  # The call did not fit the function.
    by_name = {used.task.name: used for used in inquiry.used_tasks.values()}
    used = by_name.get(fault.function) or (call and inquiry.used_tasks.get(call.task_id))
    if not used:
        return None
    crashed = call.text if call and call.task_id == used.task.id else used.name
    finding = f"{inquiry.task.name} called {crashed}, which raised {fault.kind}: "
    told = replace(failure, finding=f"{finding}{fault.text.rstrip('.')}.", mistake=None)
    if used.task.id in inquiry.failing_tasks:
        advice = f"Your {used.name} fails its own checks too. So fix that first."
        return Explanation(Evidence.STARTS_ELSEWHERE, told, advice, caused_by=used.task.id)
    advice = (
        f"The error is inside your {used.name}. Check that it is given what its description asks "
        f"for. If it is, change {used.name} so that it works for this input too."
    )
    return Explanation(Evidence.DESCRIBED, told, advice)


def _missed_through_a_step(inquiry: Inquiry) -> Explanation | None:
    measured = None if inquiry.sign else weak_model.explain(inquiry)
    if measured and measured.failure.mistake in IN_THE_MODEL:
        return measured
    failing = list(inquiry.failing_tasks.values())
    roots = [used for used in failing if not used.result.caused_by] or failing
    names = " and ".join(used.name for used in roots)
    said = (
        f"It uses your {names}, which {'fail' if roots[1:] else 'fails'} too. Fix that before you "
        f"change the model.\n{roots[0].result.finding}"
    )
    failure = misses.with_distance(inquiry)
    told = replace(
        failure,
        finding=f"{failure.finding}\n{said}",
        mistake=_mistake_of(roots[0]),
        location=roots[0].result.location,
    )
    return Explanation(Evidence.STARTS_ELSEWHERE, told, caused_by=roots[0].task.id)


def _is_all_that_is_wrong(inquiry: Inquiry, used: UsedTask) -> bool:
    """Say whether every input passes once the wrong calls return what they should.

    Where a rule names no one right result, a wrong call is taken to explain its input.
    """
    assert inquiry.code
    if not inquiry.rule:
        return False
    waiting = [*((inquiry.rule, trial.inputs) for trial in inquiry.failed), *inquiry.to_come()]
    corrections: dict[str, Any] = {}
    for _ in range(MAX_ROUNDS):
        with _corrected(inquiry.code(), corrections) as student:
            tried = [(case, case[0].attempt(student, case[1]).failure) for case in waiting]
        failed = [(case, failure) for case, failure in tried if failure]
        if any(failure.ends_task or not failure.answer for _, failure in failed):
            return False
        seen = [replay.repeat(f, inquiry.code(), False, corrections) for _, f in failed]
        judged = _judged(inquiry, [call for one in seen for call in one.calls])
        waiting = []
        for (case, _), one in zip(failed, seen, strict=True):
            calls = filter(None, (judged.get(call.key) for call in one.calls))
            wrong = [c for c in calls if c.trial.failure and c.call.task_id == used.task.id]
            if not wrong:
                return False
            if used.task.id in one.complete and all(c.trial.expected is not NOTHING for c in wrong):
                corrections |= {c.call.key: c.trial.expected for c in wrong}
                waiting.append(case)
        if not waiting:
            return True
    return False


@contextlib.contextmanager
def _corrected(student: Student, corrections: dict[str, Any]) -> Iterator[Student]:
    parameters = replay.stub_parameters(student.uses)
    student.probe(task_calls.correct, "inspected", parameters=parameters, corrections=corrections)
    try:
        yield student
    finally:
        if student.worker.running:
            student.probe(task_calls.correct, "inspected", parameters={}, corrections={})
