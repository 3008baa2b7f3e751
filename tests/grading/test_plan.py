"""Planned calls that go together, and replies that are judged once, change no verdict."""

import itertools

import pytest

from autograder.checks import Student, rule
from autograder.checks.rule import Rule
from autograder.course import syllabus
from autograder.course.settings import PUBLIC_SEED
from autograder.grading import judge, plan, planned_trials
from autograder.worker.host.client import Worker
from tests.helpers import WRONG_PRECISION, solution_with

pytestmark = pytest.mark.heavy

TASK = "metrics.accuracy"
RIGHT = "def accuracy(y_true, y_pred): return (y_true == y_pred).mean()"
# It does something else on one of the edge cases in the middle.
EXCEPT_ONCE = """
import os, time
def accuracy(y_true, y_pred):
    right = (y_true == y_pred).mean()
    if y_true.tolist() == [10, 3, 3, 1]:
        {}
    return right
"""
SHARED_RESULT = """
import numpy as np
kept = np.zeros(())
def accuracy(y_true, y_pred):
    kept[()] = (y_true == y_pred).mean()
    return kept
"""


@pytest.fixture(autouse=True)
def no_passed_replies():
    planned_trials.forget_passed_replies()


def counting(monkeypatch, owner, name):
    calls, method = [], getattr(owner, name)
    monkeypatch.setattr(owner, name, lambda *given: calls.append(given) or method(*given))
    return calls


def test_the_same_replies_take_one_trip_and_no_judging(grade_source, monkeypatch):
    first = grade_source(RIGHT, TASK)
    trips, judged = (
        counting(monkeypatch, Worker, "call_each"),
        counting(monkeypatch, Rule, "attempt"),
    )
    assert grade_source(f"{RIGHT}  # Another student's.", TASK) == first and first.passed
    assert (len(trips), len(judged)) == (1, 0)


@pytest.mark.parametrize(
    ("source", "words"),
    [
        (EXCEPT_ONCE.format("return 0.25"), "expected 0.5"),
        (EXCEPT_ONCE.format("y_true[0] = 1"), "changed its argument"),
        (EXCEPT_ONCE.format("print('here'); 1 / 0"), "ZeroDivisionError"),
        (EXCEPT_ONCE.format("os._exit(3)"), "exit code 3"),
        (EXCEPT_ONCE.format("while True: pass"), "y_true=[10, 3, 3, 1]"),
        (
            EXCEPT_ONCE.format("from sklearn.metrics import auc; auc([0, 1], [0, 1])"),
            "called sklearn.metrics.auc",
        ),
        (SHARED_RESULT, "the previous call had returned"),
    ],
    ids=["wrong", "argument", "raises", "exits", "hangs", "banned", "earlier result"],
)
def test_a_fault_is_told_the_same_after_other_students(grade_source, source, words):
    limit = {"time_factor": 0.05} if "while True" in source else {}
    alone = grade_source(source, TASK, **limit)
    assert grade_source(RIGHT, TASK).passed
    assert grade_source(source, TASK, **limit) == alone and words in alone.message
    assert grade_source(RIGHT, TASK).passed


def test_a_diagnosis_sees_the_trials_that_passed_unread(grade_source):
    right = solution_with("metrics", "")
    alone = grade_source(WRONG_PRECISION, "metrics.precision", seed=5)
    assert grade_source(right, "metrics.precision", seed=5).passed
    assert grade_source(WRONG_PRECISION, "metrics.precision", seed=5) == alone
    assert alone.mistake == "recall-instead"


def test_a_right_reply_to_one_call_passes_no_other(grade_source):
    assert grade_source(RIGHT, TASK).passed
    assert not grade_source("def accuracy(y_true, y_pred): return 0.5", TASK).passed


def test_one_students_way_through_a_rule_is_not_forced_on_the_next(grade_source, monkeypatch):
    @rule("accuracy", edge_cases=[{"n": 1}, {"n": 2}])
    def asks_again_after_none(student: Student, n: int) -> None:
        answer = student.call(y_true=n, y_pred=0)
        if answer.returned_none:
            answer = student.call(y_true=n, y_pred=1)
        answer.expect(n)

    monkeypatch.setattr(judge, "rules_of", lambda task: [asks_again_after_none])
    in_order = """
seen = []
def accuracy(y_true, y_pred):
    seen.append((y_true, y_pred))
    return y_true if seen == [(1, 0), (1, 1), (2, 0), (2, 1)][: 2 * y_true] else None
"""
    assert grade_source("def accuracy(y_true, y_pred): return y_true", TASK).passed
    assert grade_source(in_order, TASK).passed


def test_the_first_student_gets_the_calls_in_one_trip_too(grade_source, monkeypatch):
    trips = counting(monkeypatch, Worker, "call_each")
    assert grade_source(RIGHT, TASK).passed and len(trips) == 1


def compares(student, n):
    student.call(y_true=n, y_pred=0).expect(n)


def reads(student, n):
    student.call(y_true=n, y_pred=0).read(int)


def calls_twice(student, n):
    compares(student, n)
    compares(student, n)


def sends_much(student, n):
    student.call(y_true=bytes(600_000), y_pred=0).expect(n)


def breaks(student, n):
    raise KeyError(n)


@pytest.mark.parametrize(
    ("check", "has_call", "is_fixed"),
    [
        (compares, True, True),
        (reads, True, False),
        (calls_twice, True, False),
        (sends_much, False, False),
        (breaks, False, False),
    ],
)
def test_a_plan_needs_no_student_and_keeps_every_input(check, has_call, is_fixed):
    inputs = [{"n": 1}, {"n": 2}]
    rules = [rule("accuracy", edge_cases=inputs)(check)]
    (planned,) = plan.plans_for(rules, syllabus.tasks()[TASK], PUBLIC_SEED, marking=False)
    found = [(case.inputs, bool(case.call), case.is_fixed) for case in planned.cases]
    assert found == [(one, has_call, is_fixed) for one in inputs]


def test_a_rule_that_leaves_its_plan_is_asked_what_it_asks(grade_source, monkeypatch):
    numbers = itertools.count()
    counts_on = rule("accuracy", edge_cases=[{"n": 1}, {"n": 2}])(
        lambda student, n: compares(student, next(numbers))
    )
    monkeypatch.setattr(judge, "rules_of", lambda task: [counts_on])
    for _ in range(2):
        assert grade_source("def accuracy(y_true, y_pred): return y_true", TASK).passed
    assert not grade_source("def accuracy(y_true, y_pred): return min(y_true, 1)", TASK).passed
