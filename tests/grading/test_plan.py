"""Calls that go together, and replies that are judged once, change no verdict."""

import pytest

from autograder.checks import Student, rule
from autograder.checks.rule import Rule
from autograder.grading import attempt, scripts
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
def no_scripts():
    scripts.forget()


def counting(monkeypatch, owner, name):
    calls, method = [], getattr(owner, name)
    monkeypatch.setattr(owner, name, lambda *given: calls.append(given) or method(*given))
    return calls


def test_the_same_replies_take_one_trip_and_no_judging(grade_source, monkeypatch):
    first = grade_source(RIGHT, TASK)
    trips, judged = (
        counting(monkeypatch, Worker, "run_ahead"),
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

    monkeypatch.setattr(attempt, "rules_of", lambda task: [asks_again_after_none])
    in_order = """
seen = []
def accuracy(y_true, y_pred):
    seen.append((y_true, y_pred))
    return y_true if seen == [(1, 0), (1, 1), (2, 0), (2, 1)][: 2 * y_true] else None
"""
    assert grade_source("def accuracy(y_true, y_pred): return y_true", TASK).passed
    assert grade_source(in_order, TASK).passed
