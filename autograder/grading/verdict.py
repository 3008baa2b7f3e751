"""The one way to grade. Pytest, watch mode, notebooks and class grading all call `grade`."""

import re
import warnings
from dataclasses import replace

import numpy as np

from autograder.checks import DataError, Student
from autograder.checks.display import listed
from autograder.checks.rule import Rule
from autograder.checks.trial import Failure
from autograder.core.errors import MachineError, PackError, unknown_name
from autograder.core.result import TaskResult
from autograder.course import syllabus
from autograder.course.settings import Settings
from autograder.course.syllabus import Task
from autograder.grading import stubs
from autograder.grading.follow_on import with_pointer
from autograder.grading.session import Session
from autograder.grading.submission import Files

WITHHELD = {
    "failed": "It did not pass on the held-out data, which only marking sees.",
    "error": "It raised an error on the held-out data, which only marking sees.",
    "timeout": "It ran out of time on the held-out data, which only marking sees.",
    "todo": "On the held-out data, it reached code that is not written yet.",
    "grader-error": "The grader broke on the held-out data. `autograder audit` shows where.",
}

QUICK_ONLY = "This was the quick check alone: nothing was tried on all the data."

_CONTROL_CHARACTERS = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff]")


def grade(task: Task, session: Session, settings: Settings, shrink: bool = True) -> TaskResult:
    """Grade one task. Whatever the student's code or the grader does, a result comes back.

    Without `shrink` the verdict and the mistake are the same, but the example may be larger.
    """
    result = grade_on_fixtures(task, session, settings, shrink)
    if result.provisional:
        return prove(result, session, settings)
    task = settings.with_targets(task)
    if result.sole_mistake and _full_rules(task):
        # A mistake is the only one if nothing else goes wrong on all the data either.
        proof = _grade_in_private(task, session, settings, shrink=False, full=True)
        session.results[task.id] = result
        if proof.status == "grader-error":
            return proof
        if not proof.passed and proof.sole_mistake != result.sole_mistake:
            return replace(result, sole_mistake=None)
    return result


def grade_on_fixtures(
    task: Task, session: Session, settings: Settings, shrink: bool = True
) -> TaskResult:
    """Take the first step of `grade`. A pass that has still to be proved earns nothing yet."""
    task = settings.with_targets(task)
    result = _grade_in_private(task, session, settings, shrink, full=False)
    if result.passed and (to_come := _full_rules(task)):
        return replace(result, score=0.0, unproved=[task.fill(rule.text) for rule in to_come])
    if result.passed and task.full_seconds and not task.fixtures_decide:
        return replace(result, notes=[*result.notes, QUICK_ONLY])
    return with_pointer(result, lambda used: _result_of(used, session, settings))


def prove(provisional: TaskResult, session: Session, settings: Settings) -> TaskResult:
    """Take the second step of `grade`, in the session that took the first."""
    task = settings.with_targets(syllabus.tasks()[provisional.id])
    result = _grade_in_private(task, session, settings, shrink=False, full=True)
    result = replace(result, notes=list(dict.fromkeys(provisional.notes + result.notes)))
    return with_pointer(result, lambda used: _result_of(used, session, settings))


def _full_rules(task: Task) -> list[Rule]:
    return [rule for rule in rules_of(task) if rule.full and task.runs_full_rules]


def _grade_in_private(
    task: Task, session: Session, settings: Settings, shrink: bool, full: bool
) -> TaskResult:
    """Grade, and withhold whatever could show a pack's private data."""
    result, saw_private = _grade(task, session, settings, shrink, full)
    # Should an earlier task have left a trace that was not seen, it would most likely show so.
    is_in_doubt = result.status == "error" and session.start_afresh_if_in_doubt()
    # A machine's failure is often over a moment later.
    if is_in_doubt or result.status == "grader-error":
        result, saw_private = _grade(task, session, settings, shrink, full)
    if not saw_private or result.passed or session.may_show_private:
        return result
    # Inputs, output and even an exception's text could show the private data.
    at_home, _ = _grade(task, session, replace(settings, marking=False), shrink, full)
    if at_home.passed or result.status == "grader-error":
        advice = result.advice if result.mistake or result.status == "grader-error" else ""
        return replace(
            result,
            finding=WITHHELD[result.status],
            location=at_home.location,
            advice=advice,
            printed="",
            drawings=[],
            to_try=[],
        )
    shown = f"{WITHHELD[result.status]} It fails on the public data too, where {at_home.finding}"
    return replace(
        at_home,
        status=result.status,
        finding=shown,
        notes=result.notes,
        sole_mistake=result.sole_mistake,
    )


def _grade(
    task: Task, session: Session, settings: Settings, shrink: bool, full: bool
) -> tuple[TaskResult, bool]:
    """Return the result, and whether a rule read private data on the way."""
    points = settings.points_for(task)
    student = None
    try:
        student = session.begin(task, settings, on_all_data=full)
        _apply_rules(student, settings, shrink, full)
        result = TaskResult(
            task.id, "passed", points, points, session.location, notes=student.notes
        )
    except Failure as raised:
        failure = session.cell_behind(raised) or raised
        session.failures[task.id] = failure
        notes = student.notes if student else []
        if isinstance(session.submission, Files) and failure.status != "todo":
            notes += [n for n in session.submission.omissions(task.module) if n != failure.finding]
        result = _failed(task, points, failure, session.location, notes)
        result = replace(result, while_loading=student is None and failure.status != "todo")
    except Exception as error:
        result = _grader_error(task, points, error)
    session.end()
    session.models[task.id] = student.model if student else None
    session.results[task.id] = result = replace(result, uses=session.uses)
    return result, bool(student and student.saw_private)


def rules_of(task: Task) -> list[Rule]:
    module = syllabus.modules()[task.module]
    file, names = module.file("rules"), [known.name for known in module.tasks]
    grader = syllabus.import_file(module.pack, file)
    declared = [item for item in vars(grader).values() if isinstance(item, Rule)]
    for rule in declared:
        if rule.task_name not in names and rule.check.__module__ == grader.__name__:
            raise PackError(f"{file}: {unknown_name('task', rule.task_name, names)}")
    rules = [rule for rule in declared if rule.task_name == task.name]
    if not rules:
        raise PackError(f'{file} has no rule for {task.name}. Add one with @rule("{task.name}").')
    return rules


def _apply_rules(student: Student, settings: Settings, shrink: bool, full: bool) -> None:
    # Hypothesis is imported only once there is something to grade.
    from autograder.grading.enforcing import enforce

    rules = [rule for rule in rules_of(student.task) if rule.full == full]
    with warnings.catch_warnings(action="ignore"), np.errstate(all="ignore"):
        enforce(rules, student, settings.seed, shrink)


def _result_of(task_id: str, session: Session, settings: Settings) -> TaskResult | None:
    """Return a used task's result, so that a note on it is the same in any order of grading."""
    used = syllabus.tasks()[task_id]
    if task_id not in session.results and isinstance(session.submission, Files):
        at_home = replace(settings, marking=False)
        _grade(settings.with_targets(used), session, at_home, shrink=False, full=False)
    return session.results.get(task_id)


def _failed(
    task: Task, points: float, failure: Failure, place: str, notes: list[str]
) -> TaskResult:
    advice = failure.mistake.advice if failure.mistake else _unnamed_advice(failure)
    return TaskResult(
        task.id,
        failure.status,
        score=0.0,
        max_score=points,
        location=_printable(failure.location or place),
        finding=_printable(failure.finding),
        mistake=failure.mistake.name if failure.mistake else None,
        advice=task.fill(advice),
        notes=notes + _helpers_instead(task, failure),
        printed=_printable(failure.answer.reply.printed) if failure.answer else "",
        drawings=failure.drawings,
        has_code=failure.status == "todo" and failure.has_code,
        to_try=list(map(_printable, failure.case.to_try)) if failure.case else [],
        sole_mistake=failure.mistake.name if failure.mistake and failure.is_sole else None,
    )


def _unnamed_advice(failure: Failure) -> str:
    if not failure.answer:
        return failure.rule
    # The rule that was being checked says nothing about why the code raised.
    return f"The rule: {failure.rule}" if failure.rule and failure.status == "failed" else ""


def _helpers_instead(task: Task, failure: Failure) -> list[str]:
    """A stub often provides the very thing for which a student reaches for another package."""
    helpers = stubs.helpers(syllabus.modules()[task.module])
    if not (helpers and failure.fault and failure.fault.cause == "no-package"):
        return []
    return [f"The exercise provides {listed(helpers)}, ready for you to use."]


def _grader_error(task: Task, points: float, error: Exception) -> TaskResult:
    pack = syllabus.modules()[task.module].pack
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
        task.id, "grader-error", 0.0, points, finding=_printable(finding), advice=advice
    )


def _printable(text: str) -> str:
    """Keep a student's text from steering a terminal or breaking a file."""
    return _CONTROL_CHARACTERS.sub("?", text.replace("\r\n", "\n"))[:4000]
