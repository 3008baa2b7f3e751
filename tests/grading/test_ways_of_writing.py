"""A right answer passes however it was written or saved, and an unstarted one is just that."""

import pytest

from autograder.checks.drawn_inputs import draw
from autograder.course import material, syllabus
from autograder.course.settings import PUBLIC_SEED
from autograder.grading.rule_runner import rules_of
from autograder.grading.submission import Files, read_folder
from solutions.metrics import accuracy
from tests.helpers import WRONG_PRECISION, solution_with

ACCURACY = "# café\ndef accuracy(y_true, y_pred):\n    return (y_true == y_pred).mean()\n"


@pytest.mark.parametrize(
    "content",
    [
        ACCURACY.encode("utf-8-sig"),
        ACCURACY.replace("\n", "\r\n").encode(),
        ACCURACY.replace("    ", "\t").rstrip().encode(),
        f"# -*- coding: latin-1 -*-\n{ACCURACY}".encode("latin-1"),
        f"{ACCURACY}\nif __name__ == '__main__':\n    input()\n".encode(),
        f"import warnings\nwarnings.warn('careful')\nbreakpoint()\n{ACCURACY}".encode(),
        f"from matplotlib.pyplot import *\nplot([1]); savefig('a'); show()\n{ACCURACY}".encode(),
        f"import sys\nsys.stdout.reconfigure(encoding='utf-8')\n{ACCURACY}".encode(),
    ],
    ids=["bom", "crlf", "tabs", "latin-1", "main guard", "warns", "plots", "reconfigures"],
)
def test_whatever_python_imports_passes(grade_source, content):
    assert grade_source(content, "metrics.accuracy").passed


@pytest.mark.parametrize(
    "line",
    [
        "from helper import accuracy",
        "from .helper import accuracy",
        "from exercises.helper import accuracy",
        "from . import helper\naccuracy = helper.accuracy",
        "from tools.deep import accuracy",
        "import importlib\naccuracy = importlib.import_module('helper').accuracy",
        "exec(open('snippet.txt', encoding='utf-8').read())",
    ],
)
def test_files_beside_the_answer_can_be_used(grade_source, line):
    files = {
        "helper.py": "from .tools.deep import accuracy",
        "tools/deep.py": ACCURACY,
        "snippet.txt": ACCURACY,
    }
    assert grade_source(line, "metrics.accuracy", files=files).passed


USES_METRICS = """
import metrics
def multilabel_f1(Y_true, Y_pred, average):
    scores = [metrics.f1(a, b) for a, b in zip(Y_true.T, Y_pred.T)]
    weights = Y_true.sum(axis=0) if average == "weighted" else [1] * len(scores)
    return sum(s * w for s, w in zip(scores, weights)) / max(sum(weights), 1)
"""


def test_earlier_work_can_be_reused(grade_source):
    files = {"metrics.py": material.solution("metrics")}
    assert grade_source(USES_METRICS, "multilabel.multilabel_f1", files=files).passed


def test_calling_an_unstarted_task_is_todo_and_names_it(grade_source):
    files = {"metrics.py": material.stub("metrics")}
    result = grade_source(USES_METRICS, "multilabel.multilabel_f1", files=files)
    assert result.status == "todo"
    assert "needs f1" in result.message


def test_a_misspelt_name_is_pointed_out(grade_source):
    result = grade_source(ACCURACY.replace("accuracy", "acuracy"), "metrics.accuracy")
    assert result.status == "todo"
    assert "acuracy" in result.message


def test_a_failure_shows_the_smallest_input_and_points_to_its_cause(grade_source):
    source = solution_with("metrics", WRONG_PRECISION)
    precision, f1 = grade_source(source, "metrics.precision", "metrics.f1")
    assert precision.mistake == "recall-instead"
    assert precision.finding.startswith("precision(y_true=[")
    assert precision.finding.split("]")[0].count(",") == 1
    assert "f1 called precision(" in f1.message


def test_an_unrecognised_failure_gives_input_expected_value_and_rule(grade_source):
    result = grade_source("def accuracy(y_true, y_pred): return 0.3", "metrics.accuracy")
    assert result.mistake is None
    assert "accuracy(y_true=[0], y_pred=[0]) returned 0.3; expected 1.0." in result.message
    assert "The rule: Accuracy is the share" in result.message


def test_a_private_seed_catches_a_table_of_the_public_inputs(grade_source):
    (rule,) = rules_of(syllabus.tasks()["metrics.accuracy"])
    table = {
        repr((case["y_true"].tolist(), case["y_pred"].tolist())): float(accuracy(**case))
        for case in [*rule.edge_cases, *draw(rule, PUBLIC_SEED)]
    }
    code = f"def accuracy(a, b): return {table}.get(repr((a.tolist(), b.tolist())), 0.3)"
    assert grade_source(code, "metrics.accuracy").passed
    assert grade_source(code, "metrics.accuracy", seed=7).status == "failed"


def test_what_fails_at_home_fails_in_the_same_words_on_any_seed(grade_source):
    at_home = grade_source(WRONG_PRECISION, "metrics.precision")
    assert grade_source(WRONG_PRECISION, "metrics.precision", seed=7) == at_home


def test_leakage_is_counted_in_rows(grade_source):
    code = """
def cross_val_score(model, X, y, folds):
    return [clone(model).fit(X, y).score(X[test], y[test]) for _, test in folds]
"""
    result = grade_source(solution_with("validation", code), "validation.cross_val_score")
    assert "fold 1 was fitted on 2 of its own 2 test rows" in result.message


def test_unseeded_randomness_gives_one_verdict(grade_source):
    code = """
import random, numpy
def accuracy(y_true, y_pred):
    return random.random() + random.Random().random() + numpy.random.default_rng().random()
"""
    first, second = (grade_source(code, "metrics.accuracy") for _ in range(2))
    assert first == second


def test_loaders_serve_spare_rows_while_grading(grade_source):
    from autograder.data import load_mnist

    at_home = load_mnist()
    code = """
from autograder.data import load_mnist
def accuracy(y_true, y_pred):
    raise SystemExit(print(data.X_test.shape, data.y_train[:9].tolist(), data.y_test[:9].tolist()))
data = load_mnist()
"""
    printed = grade_source(code, "metrics.accuracy").printed
    assert printed.startswith(f"(2000, 784) {at_home.y_train[:9].tolist()}")
    assert str(at_home.y_test[:9].tolist()) not in printed


def test_a_fingerprint_follows_imports_and_nothing_else():
    files = {
        "curves.py": b"import metrics\nfrom sklearn import spam",
        "metrics.py": b"from . import util",
        "util.py": b"",
        "spam.py": b"",
    }
    before = Files("", files).fingerprint("curves")
    assert Files("", files | {"util.py": b"x = 1"}).fingerprint("curves") != before
    assert Files("", files | {"spam.py": b"x = 1"}).fingerprint("curves") == before


def test_an_oversized_module_is_not_read(tmp_path):
    (tmp_path / "metrics.py").write_bytes(b"#" * 5_000_001)
    work = read_folder(tmp_path)
    assert not work.files and "over the limit" in work.left_out["metrics.py"]
