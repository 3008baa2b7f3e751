"""The facts in a result that marks are worked out from."""

import pytest

from autograder.core.result import TaskResult
from autograder.worker.inside.binding import bind
from tests.helpers import WRONG_PRECISION, paying, solution_with

pytestmark = pytest.mark.heavy

NO_GUARD = """
def precision(y_true, y_pred, positive=1):
    said = [real for real, guess in zip(y_true, y_pred) if guess == positive]
    return said.count(positive) / len(said)
"""


def test_only_a_pass_with_rules_left_is_provisional():
    assert TaskResult("m.t", "passed", 1, 1, unproved=["97%"]).provisional
    assert not TaskResult("m.t", "passed", 1, 1).provisional
    assert not TaskResult("m.t", "failed", 0, 1, unproved=["97%"]).provisional


@pytest.mark.parametrize(
    ("code", "name"), [(WRONG_PRECISION, "recall-instead"), (NO_GUARD, "empty-denominator")]
)
def test_a_sole_mistake_is_named_only_where_it_pays(grade_source, code, name):
    assert grade_source(code, "metrics.precision", **paying(name), seed=7).sole_mistake == name
    assert grade_source(code, "metrics.precision", **paying("percent")).sole_mistake is None


def test_a_mistake_is_not_sole_beside_a_failure_that_it_does_not_explain(grade_source):
    code = WRONG_PRECISION.replace("else 0.0", "else 1 / 0")
    result = grade_source(code, "metrics.precision", **paying("recall-instead"))
    assert (result.mistake, result.sole_mistake) == ("recall-instead", None)


def test_a_mistake_is_not_sole_if_a_later_rule_fails_for_another_reason(grade_source):
    code = """
def html_to_text(html, right=html_to_text):
    return right(html).replace(" HYPERLINK ", "HYPERLINK") if len(html) < 400 else ""
"""
    result = grade_source(solution_with("spam", code), "spam.html_to_text", **paying("link-fused"))
    assert (result.mistake, result.sole_mistake) == ("link-fused", None)


@pytest.mark.parametrize(
    ("code", "used"),
    [
        ("def helper(*a): return recall(*a)\ndef f1(*a): return helper(*a)", ["metrics.recall"]),
        ("scores = [precision]\ndef f1(*a): return scores[0](*a)", ["metrics.precision"]),
        ("import curves\ndef f1(*a): return curves.roc_auc(*a)", ["curves.roc_auc"]),
        ("from curves import roc_auc as g\ndef f1(*a): return g(*a)", ["curves.roc_auc"]),
        ("def f1(*a):\n    from curves import roc_auc\n    return 0", ["curves.roc_auc"]),
        ("def f1(y, p, positive=1):\n    recall = y.precision\n    return recall", []),
    ],
)
def test_uses_lists_the_tasks_that_the_code_reaches(grade_source, code, used):
    others = "def precision(*a): return 0\ndef recall(*a): return 0\n"
    files = {"curves.py": "def roc_auc(*a): return 0"}
    assert grade_source(others + code, "metrics.f1", files=files).uses == used


@pytest.mark.parametrize(
    "function",
    [
        lambda text, lower=True, stem=True: (text, lower, stem),
        lambda body, lower=True, stem=True: (body, lower, stem),
        lambda body, low=True, cut=True: (body, low, cut),
        lambda body, /, lower=True, *, stem=True: (body, lower, stem),
        lambda body, stem=True, lower=True: (body, lower, stem),
        lambda body, lower=True, cut=True, extra=0: (body, lower, cut),
    ],
)
def test_arguments_are_bound_by_the_stubs_signature(function):
    ordered, named = bind(function, {"stem": False, "text": "a"}, ["text", "lower", "stem"])
    assert function(*ordered, **named) == ("a", True, False)
