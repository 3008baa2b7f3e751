"""The one way to grade. Pytest, watch mode, notebooks and class grading all call `grade`."""

from dataclasses import replace

from autograder.checks.rule import Rule
from autograder.core.result import TaskResult
from autograder.course import syllabus
from autograder.course.model import Task
from autograder.course.settings import Settings
from autograder.grading.attempt import Attempt
from autograder.grading.rule_runner import rules_of
from autograder.grading.session import Session

QUICK_ONLY = "This was the quick check alone: nothing was tried on all the data."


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
        proof = Attempt(task, session, settings, shrink=False, on_all_data=True).run().result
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
    result = _kept(Attempt(task, session, settings, shrink, on_all_data=False))
    if result.passed and (to_come := _full_rules(task)):
        return replace(result, score=0.0, unproved=[task.fill(rule.text) for rule in to_come])
    if result.passed and task.full_seconds and not task.fixtures_decide:
        return replace(result, notes=[*result.notes, QUICK_ONLY])
    return result


def prove(provisional: TaskResult, session: Session, settings: Settings) -> TaskResult:
    """Take the second step of `grade`, in the session that took the first."""
    task = settings.with_targets(syllabus.tasks()[provisional.id])
    result = _kept(Attempt(task, session, settings, shrink=False, on_all_data=True))
    return replace(result, notes=list(dict.fromkeys(provisional.notes + result.notes)))


def _full_rules(task: Task) -> list[Rule]:
    return [rule for rule in rules_of(task) if rule.full and task.runs_full_rules]


def _kept(attempt: Attempt) -> TaskResult:
    verdict = attempt.session.verdicts[attempt.task.id] = attempt.run()
    return verdict.result
