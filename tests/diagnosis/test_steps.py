"""What a student is shown of the steps that their code took."""

import json

import pytest

from autograder.core.result import TaskResult
from autograder.diagnosis.steps import folding
from tests.helpers import answer, solution_with

ONE_ADDITION = """
def confusion_matrix(y_true, y_pred):
    labels = np.union1d(y_true, y_pred)
    counts = np.zeros((len(labels), len(labels)), dtype=int)
    rows = np.searchsorted(labels, y_true)
    cols = np.searchsorted(labels, y_pred)
    counts[rows, cols] += 1
    return counts
"""


@pytest.fixture
def accuracy(grade_source):
    """Grade a body for metrics.accuracy, whose first line is line 3."""

    def grade(body, **settings):
        source = f"import numpy as np\ndef accuracy(y_true, y_pred):\n{body}"
        result = grade_source(source, "metrics.accuracy", **settings)
        assert not result.kit_fault
        return result

    return grade


def said(steps):
    return [(step.code, step.values) for step in steps]


def test_an_unnamed_failure_shows_each_line_with_what_it_changed(grade_source):
    result = grade_source(f"import numpy as np{ONE_ADDITION}", "metrics.confusion_matrix")
    assert result.mistake is None
    assert [(step.line, step.values) for step in result.steps[2:]] == [
        (5, "rows = [0, 0]"),
        (6, "cols = [0, 0]"),
        (7, "counts = [[1]]"),
        (8, "returned [[1]]"),
    ]
    assert "counts[rows, cols] += 1" in result.message
    (listing,) = result.trace.listings
    assert listing.lines[7 - listing.first_line].strip() == "counts[rows, cols] += 1"
    assert TaskResult.from_dict(json.loads(json.dumps(result.to_dict()))) == result


def test_a_named_mistake_shows_its_steps_and_marking_keeps_no_trace(accuracy):
    body = "    return np.mean(y_true != y_pred)"
    at_home, marked = accuracy(body), accuracy(body, marking=True)
    assert (at_home.mistake, len(at_home.trace.steps)) == ("error-rate", 2)
    assert [step.line for step in at_home.steps] == [step.line for step in marked.steps] == [3]
    assert marked.trace is None


def test_a_pass_is_never_run_again(accuracy):
    result = accuracy("    return np.mean(y_true == y_pred)")
    assert (result.passed, result.steps, result.trace) == (True, [], None)


def test_branches_bare_calls_and_caught_exceptions_are_told(accuracy):
    result = accuracy(
        "    found = []\n"
        "    np.append(found, 1)\n"
        "    found.append(2)\n"
        "    if len(found) > 5:\n"
        "        return 1\n"
        "    try:\n"
        "        found[9]\n"
        "    except IndexError:\n"
        "        for item in found[1:]:\n"
        "            pass\n"
        "    return (\n"
        "        7  # Why not?\n"
        "    )"
    )
    assert said(result.steps) == [
        ("found = []", "found = []"),
        ("np.append(found, 1)", "this changed no variable"),
        ("found.append(2)", "found = [2]"),
        ("if len(found) > 5:", "False"),
        ("found[9]", "raised IndexError"),
        ("for item in found[1:]:", "nothing to loop over"),
        ("return 7", "returned 7"),
    ]


def test_a_choice_within_one_line_says_which_way_it_went(accuracy):
    result = accuracy(
        "    found, n = [], 2\n"
        "    if n > 5: return 1\n"
        "    if n < 5: found.append(n)\n"
        "    if n > 5: n = 0\n"
        "    elif n: n += 1\n"
        "    m = n if n > 5 else -n\n"
        "    for i in range(2):\n"
        "        if i == 0: continue\n"
        "        if i == 1: break\n"
        "    if m: return 7 if found else 8"
    )
    assert [step.values for step in result.steps[1:]] == [
        "False",
        "True, so found = [2]",
        "False",
        "True, so n = 3",
        "`n > 5` is False, so m = -3",
        "i = 0",
        "True",
        "i = 1",
        "False",
        "True",
        "True, and `found` is True, so returned 7",
    ]


def test_steps_show_enough_digits_to_see_the_difference(accuracy):
    result = accuracy(
        "    share = np.mean(y_true == y_pred)\n    return share + 0.00001 * (0 < share < 1)"
    )
    assert "returned 0.50001; expected 0.5." in result.finding
    assert result.steps[-1].values == "returned 0.50001"


@pytest.mark.parametrize("rounds", [40, 50_000])
def test_a_long_loop_is_folded_and_what_follows_it_is_kept(accuracy, rounds):
    result = accuracy(f"    n = 7\n    for i in range({rounds}):\n        n += 1\n    return n")
    shown = [step for step in result.steps if step.code == "n += 1"]
    assert ("", f"... {rounds - len(shown):,} more rounds") in said(result.steps)
    assert result.steps[-1].values == f"returned {7 + rounds}"
    assert len(result.steps) < len(result.trace.steps) <= folding.MANY_STEPS


def test_calls_that_take_turns_are_folded_once_each(accuracy):
    result = accuracy(
        "    return sum(map(left, map(right, range(30))))\n"
        "def left(n):\n    return n\n"
        "def right(n):\n    return n"
    )
    assert sum("more calls" in step.values for step in result.steps) == 2


def test_a_helper_is_followed_and_a_generator_is_not_used_up(accuracy):
    result = accuracy(
        "    items = twice(3)\n    return sum(items)\ndef twice(n):\n    yield n\n    yield n"
    )
    assert said(result.steps)[0] == ("items = twice(3)", "items = <generator>")
    assert said(result.steps).count(("yield n", "gave 3")) == 2
    assert result.steps[-1].values == "returned 6"


def test_a_crash_shows_the_values_on_its_line(accuracy):
    result = accuracy("    return [y_true[i + 5] for i in range(2)]")
    assert result.steps[-1].line == 3
    assert result.steps[-1].values == "raised IndexError, with y_true = array([0]), i = 0"


def test_a_time_out_shows_the_loop_that_was_running_and_what_it_printed(accuracy):
    result = accuracy(
        "    for row in range(3):\n"
        "        i = 0\n"
        "        while i < 5:\n"
        "            for j in range(2):\n"
        "                print('at', i)\n",
        time_factor=0.1,
    )
    assert result.status == "timeout"
    assert said(result.steps)[0] == ("while i < 5:", "True, with i = 0")
    assert said(result.steps)[-1] == ("", "... and so on, round after round")
    assert result.printed.startswith("at 0\nat 0\n")


def test_code_that_ends_otherwise_the_second_time_gets_no_steps(accuracy):
    result = accuracy("    accuracy.calls += 1\n    return accuracy.calls\naccuracy.calls = 5")
    assert (result.status, result.steps, result.trace) == ("failed", [], None)


def test_watching_runs_none_of_the_students_code(accuracy):
    result = accuracy(
        "    odd = Odd()\n    return 7\n"
        "class Odd:\n    def __repr__(self):\n        raise SystemExit"
    )
    assert said(result.steps) == [("odd = Odd()", "odd = <Odd>"), ("return 7", "returned 7")]


def test_the_steps_of_a_pipeline_are_its_stages(grade_source):
    result = grade_source(*answer("titanic", "ages are scaled but not filled"))
    stages = dict(said(result.trace.steps))
    assert "gaps in Age" in next(words for name, words in stages.items() if "takes Age" in name)
    assert "gaps" in stages["StandardScaler"]
    assert list(stages)[-1] == "SVC"


def test_a_vectorizer_that_fills_one_column_is_plain_to_see_and_the_model_is_let_alone(
    grade_source,
):
    code = """
class WordVectorizer(WordVectorizer):
    def transform(self, X):
        table = np.zeros((len(X), self.vocabulary_size + 1))
        table[:, 0] = [sum(counts.values()) for counts in X]
        return table
"""
    result = grade_source(solution_with("spam", code), "spam.build_classifier")
    assert (result.caused_by, result.to_try) == ("spam.WordVectorizer", [])
    assert "never vary: only column 0 does" in dict(said(result.steps))["WordVectorizer"]
    assert "penalty" not in result.message
