"""The explain stage: one ruling, and the other tasks' verdicts, put into words.

It may run the student's code again for a closer look. It never turns a failure into a pass.
"""

import contextlib
import warnings
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from autograder.checks import DataError, Failure, Student, Trial
from autograder.checks.display import printable
from autograder.core.errors import MachineError, PackError
from autograder.core.result import TaskResult
from autograder.course import syllabus
from autograder.diagnosis import causes, ranking
from autograder.diagnosis.cost_at_real_size import note_if_costly
from autograder.diagnosis.explanation import Evidence, Explanation, Inquiry, UsedTask
from autograder.grading.judge import Question, Ruling
from autograder.grading.rule_runner import rules_of
from autograder.grading.session import Session


@dataclass(frozen=True)
class Verdict:
    """A result, with what only this process can use."""

    result: TaskResult
    ruling: Ruling
    failure: Failure | None = None  # For the debugger.
    case: Any = None  # For trying changes on a model.
    # Finds out whether the named mistake explains every failure. That takes a while.
    is_sole: Callable[[], bool] = bool
    example: Trial | None = None  # The one that is shown, if a small change might cure it.


def without_words(ruling: Ruling) -> Verdict:
    question = ruling.question
    if ruling.error:
        return Verdict(grader_error(question, ruling.error), ruling)
    score = question.points if ruling.status == "passed" else 0.0
    result = TaskResult(question.task.id, ruling.status, score, question.points)
    if student := ruling.student:
        result = replace(result, location=student.location, notes=student.notes, uses=student.uses)
    return Verdict(result, ruling)


def explain(
    ruling: Ruling, session: Session, others: Mapping[str, Verdict], shrink: bool
) -> Verdict:
    """With `shrink`, search for a smaller failing input. The mistake is the same without."""
    question, student = ruling.question, ruling.student
    if ruling.status == "passed" and student and not question.settings.marking:
        for rule in ruling.rules:
            note_if_costly(rule, student)
    if ruling.status in ("passed", "grader-error"):
        return without_words(ruling)
    if ruling.not_loaded:
        inquiry = Inquiry(question.task, causes.worded(ruling.not_loaded))
    else:
        inquiry = _inquiry(ruling, session, others, shrink)
    told, kit_fault = ranking.explain(inquiry, with_trace=not question.settings.marking)
    decisive = (ruling.breach and ruling.breach.trials[-1].failure) or inquiry.failure
    failed = session.failed_statements(question.task)
    lacks = causes.lack_behind(decisive, [failure for _, failure in failed])
    result = replace(_result(ruling, told), kit_fault=printable(kit_fault), lacks=printable(lacks))
    example = _to_cure(ruling, inquiry, told)
    result = replace(result, to_search=bool(example))
    return Verdict(result, ruling, told.failure, told.case, told.is_sole, example)


def _to_cure(ruling: Ruling, inquiry: Inquiry, told: Explanation) -> Trial | None:
    """A cause that is proved needs no search, and none is made that would fit a model."""
    question, failure = ruling.question, told.failure
    if not ruling.breach or question.settings.marking or question.on_all_data:
        return None
    is_proved = told.evidence > Evidence.BEHAVIOUR or (failure.mistake and failure.fault)
    if is_proved or question.task.target is not None or inquiry.model or failure.status == "todo":
        return None
    if failure.answer and not failure.answer.arguments:
        return None  # For a question, the search would only be guessing its answer.
    trials = inquiry.failed or ruling.breach.trials[-1:] * (failure.status == "timeout")
    return next(iter(trials), None)


@contextlib.contextmanager
def quietly() -> Iterator[None]:
    with warnings.catch_warnings(action="ignore"), np.errstate(all="ignore"):
        yield


def grader_error(question: Question, error: Exception) -> TaskResult:
    pack = syllabus.modules()[question.task.module].pack
    if isinstance(error, DataError) and pack.is_built_in:
        finding, remedy = str(error), "Install the kit again."
    elif isinstance(error, MachineError | ConnectionError):
        finding, remedy = f"This could not be graded. {error}", "It has no mark yet."
    else:
        fault = error if isinstance(error, PackError) else syllabus.describe_fault(error, pack)
        finding = f"The grader broke: {fault}"
        remedy = "Please report it to your instructor or the kit's maintainers."
    advice = f"This is not your fault, and says nothing about your answer. {remedy}"
    return TaskResult(
        question.task.id, "grader-error", 0.0, question.points, "", printable(finding), None, advice
    )


def _inquiry(
    ruling: Ruling, session: Session, others: Mapping[str, Verdict], shrink: bool
) -> Inquiry:
    from autograder.diagnosis.examples import clearest_first

    breach, student, task = ruling.breach, ruling.student, ruling.question.task
    assert breach and student
    code = code_of(ruling, session)
    failed: list[Trial] = []
    sign, failure = None, breach.trials[-1].failure
    if not (failure and failure.ends_task):
        shrink_on = breach.seed if shrink else None
        sign, failed = clearest_first(breach.trials, breach.rule, code, shrink_on)
        # Only the sign says whether a mistake that one trial shows explains them all.
        failure = failed[0].failure and replace(failed[0].failure, mistake=None)
    assert failure
    return Inquiry(
        task,
        failure,
        code,
        student.model,
        None if failure.ends_task else breach.rule,
        sign,
        failed,
        ruling.rules,
        breach.to_come,
        session.failed_statements(task),
        {
            task_id: _used_task(others[task_id], session, task.module)
            for task_id in student.uses
            # Two tasks that use each other would send the student round in a circle.
            if task_id in others and task.id not in others[task_id].result.uses
        },
    )


def _used_task(verdict: Verdict, session: Session, from_module: str) -> UsedTask:
    task = verdict.ruling.question.task
    name = task.name if task.module == from_module else task.id
    code = code_of(verdict.ruling, session)
    return UsedTask(task, name, verdict.result, verdict.failure, rules_of(task), code)


def code_of(ruling: Ruling, session: Session) -> Callable[[], Student]:
    """Return a way to get a task's code for a further look, whatever has run in between."""
    question, in_use = ruling.question, ruling.student
    model = in_use.model if in_use else None

    def code() -> Student:
        nonlocal in_use
        if not (in_use and session.is_turn_of(in_use)):
            in_use = session.begin(question.task, question.settings, question.on_all_data)
            in_use.model = model
        return in_use.aside()

    return code


def _result(ruling: Ruling, told: Explanation) -> TaskResult:
    failure, student, task = told.failure, ruling.student, ruling.question.task
    is_in_steps = told.steps and failure.fault and failure.location == failure.fault.location
    line = f"\n    {failure.code}" if failure.code and not is_in_steps else ""
    printed = failure.answer.reply.printed if failure.answer else ""
    to_try = dict.fromkeys(told.case.to_try.values()) if told.case else {}
    return TaskResult(
        task.id,
        failure.status,
        score=0.0,
        max_score=ruling.question.points,
        location=printable(failure.location or (student.location if student else "")),
        finding=printable(failure.finding + line),
        mistake=failure.mistake.name if failure.mistake else None,
        advice=task.fill(failure.mistake.advice if failure.mistake else told.advice),
        notes=list(map(printable, [*(student.notes if student else []), *told.notes])),
        printed=printable(printed or told.printed),
        drawings=failure.drawings,
        while_loading=not student and failure.status != "todo",
        has_code=failure.status == "todo" and failure.has_code,
        uses=student.uses if student else [],
        to_try=list(map(printable, to_try)),
        caused_by=told.caused_by,
        steps=list(told.steps),
        trace=told.trace,
    )
