"""The search for a small change, and suggestions that are tried before they are made."""

import ast
import textwrap

import pytest

from autograder.course import material, syllabus
from autograder.course.settings import Settings
from autograder.grading import at_home
from autograder.grading.at_home import HomeRun
from autograder.grading.session import Session
from autograder.grading.submission import Files
from autograder.source import edits

LOOP = """
def accuracy(y_true, y_pred):
    right = 0
    for i in range(len(y_true)):
        if y_true[i] == y_pred[i]:
            right += 1
    return right / len(y_true)
"""
F1 = """import numpy as np
def f1(y_true, y_pred, positive=1):
    hits = np.sum((y_true == positive) & (y_pred == positive))
    if hits == 0:
        return 0.0
    p = hits / np.sum(y_pred == positive)
    r = hits / np.sum(y_true == positive)
    return 2 * p * r / p + r
"""
NEVER_MADE = """
def accuracy(y_true, y_pred):
    for actual, predicted in zip(y_true, y_pred):
        sort.append(actual == predicted)
    return sum(sort) / len(sort)
"""
ENDLESS = """
def accuracy(y_true, y_pred):
    right = i = 0
    while i < len(y_true):
        if y_true[i] == y_pred[i]:
            right += 1
            i += 1
    return right / len(y_true)
"""
NOT_RAW = r"""import re
from html import unescape
LINK = re.compile("<a\b[^>]*>", re.IGNORECASE)
def html_to_text(html):
    html = re.sub(r"(?is)<!--.*?-->|<(head|script|style)\b.*?</\1\s*>", " ", html)
    return unescape(re.sub(r"<[^>]*>", " ", LINK.sub(" HYPERLINK ", html)))
"""
NOT_PASSED_ON = """
def f1(y_true, y_pred, positive=1):
    p, r = precision(y_true, y_pred, positive), recall(y_true, y_pred)
    return 2 * p * r / (p + r) if p + r else 0.0
"""


@pytest.fixture
def searched(warm_launcher, monkeypatch):
    monkeypatch.setattr(at_home, "SEARCH_SECONDS", 60)

    def grade_and_search(source, task_id, **settings):
        task = syllabus.tasks()[task_id]
        work = Files("exercises", {f"{task.module}.py": source.encode()})
        with Session(work, warm_launcher) as session:
            run = HomeRun(session, Settings("quick", **settings), lambda task: source)
            (verdict,) = run.on_small_data([task])
            return verdict, run.with_remedies(verdict) if verdict.to_search else verdict

    return grade_and_search


@pytest.mark.parametrize(
    ("source", "task", "marked", "change"),
    [
        (F1, "metrics.f1", "p + r", "`2 * p * r / (p + r)`"),
        (LOOP.replace("range(", "range(1, "), "metrics.accuracy", "1", "`range(0, len(y_true))`"),
        (LOOP.replace("    return", "        return"), "metrics.accuracy", "return", "indent"),
        (LOOP.replace("y_pred[i]", "y_true[i]"), "metrics.accuracy", "y_true", "`y_pred[i]`"),
        (LOOP.replace("right += 1", "right + 1"), "metrics.accuracy", "right", "right = right + 1"),
        (
            'def is_five(y):\n    return [digit == 5 or "5" for digit in y]',
            "five_detector.is_five",
            "digit == 5",
            "digit == '5'",
        ),
        (NEVER_MADE, "metrics.accuracy", "sort", "`sort = []`"),
        (NOT_RAW, "spam.html_to_text", '"<a', "put r before"),
        (
            'def sex_baseline(passengers):\n    return passengers["Sex"] == "Female"',
            "titanic.sex_baseline",
            '"Female"',
            "== 'female'`",
        ),
    ],
)
def test_the_faulty_expression_is_marked(searched, source, task, marked, change):
    verdict, result = searched(source, task)
    found = result.small_change
    assert found.cures_all and found.marked.startswith(marked) and change in found.change
    assert source.splitlines()[found.line - 1].strip() == found.code
    assert (result.status, result.score, result.message) == (verdict.status, 0, verdict.message)


def test_an_argument_is_passed_on_and_other_tasks_are_left_alone(searched):
    found = searched(material.solution("metrics") + NOT_PASSED_ON, "metrics.f1")[1].small_change
    assert found.marked == "recall(y_true, y_pred)" and "positive=positive" in found.change


def test_an_endless_loop_is_cured(searched):
    verdict, result = searched(ENDLESS, "metrics.accuracy", time_factor=0.1)
    assert verdict.status == "timeout"
    assert (result.small_change.code, result.small_change.cures_all) == ("i += 1", True)


def test_with_two_faults_no_more_is_claimed_than_was_seen(searched):
    source = F1.replace("return 0.0", "return float('nan') if len(y_true) > 6 else 0.0")
    found = searched(source, "metrics.f1")[1].small_change
    assert not found.cures_all and "still failed" in found.claim and found.line == 8


def test_no_search_follows_a_pass_a_model_or_marking(searched):
    assert not searched(LOOP, "metrics.accuracy")[0].to_search
    assert not searched(F1, "metrics.f1", marking=True)[0].to_search
    assert not searched("def build_model():\n    return 3", "titanic.build_model")[0].to_search


@pytest.mark.parametrize(
    ("source", "suggestion"),
    [
        (NEVER_MADE, None),
        (NEVER_MADE.replace("sort", "product"), None),
        (LOOP.replace("return right", "return rihgt"), "Did you mean `right`?"),
        (LOOP.replace("right / len(y_true)", "rihgt / len(y_ture)"), "Did you mean `right`?"),
        (LOOP.replace("len(y_true)", "np.size(y_true)"), "import numpy as np"),
    ],
)
def test_a_suggestion_is_made_only_if_it_gets_past_the_line(grade_source, source, suggestion):
    result = grade_source(source, "metrics.accuracy")
    assert (suggestion or "Nothing has given") in result.finding
    assert bool(result.mistake) == bool(suggestion)


def test_the_change_is_kept_for_the_hint(home, autograder, monkeypatch):
    monkeypatch.setattr(at_home, "SEARCH_SECONDS", 60)
    (home / "exercises" / "metrics.py").write_text(F1)
    _, shown = autograder("check", "metrics.f1")
    assert shown.index("Score:") < shown.index("Look at line 8.")
    assert "^^^^^" in shown and "(p + r)" not in shown
    assert "(p + r)" in autograder("hint", "metrics.f1")[1]


@pytest.mark.parametrize("module", ["metrics", "curves", "spam", "multiclass"])
def test_every_edit_changes_the_code_and_is_undone(module):
    source = textwrap.dedent(material.solution(module))
    for node in ast.parse(source).body:
        tree = ast.Module([node], [])
        before = ast.dump(tree)
        for edit in edits.edits_in(tree, edits.KINDS, edits.Scope(source))[::3]:
            with edits.applied([edit]):
                assert ast.dump(tree) != before, edit.kind
            assert edit.marked.lineno > 0
        assert ast.dump(tree) == before
