"""The guide's example works as written, and the audit notices what is wrong with it."""

import re
import shutil

import pytest

from tests.helpers import CHECKOUT, run

GUIDE = (CHECKOUT / "docs" / "adding-an-exercise.md").read_text(encoding="utf-8")


@pytest.fixture
def extended(tmp_path):
    for folder in ("autograder", "solutions"):
        shutil.copytree(CHECKOUT / folder, tmp_path / folder)
    files = re.findall(r"^`([\w/.]+)`\n\n```\w+\n(.*?)^```", GUIDE, re.MULTILINE | re.DOTALL)
    for name, content in files:
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(content, encoding="utf-8")
    assert run("autograder", "stubs", cwd=tmp_path).returncode == 0
    return tmp_path


def audit(checkout):
    return run("autograder", "audit", "rates", "--seeds=2", "--jobs=1", cwd=checkout)


def test_the_new_exercise_passes_the_audit_and_is_graded(extended):
    done = audit(extended)
    assert done.returncode == 0, done.stdout
    assert "verdicts as labelled: 4 of 4" in done.stdout
    assert "1 not started" in run("pytest", "autograder", "--exercise=rates", cwd=extended).stdout


def test_the_audit_reports_each_kind_of_fault(extended):
    (extended / "exercises/rates.py").write_text("drifted = True")
    (extended / "tests/catalogue/equivalent_mutants.toml").write_text("")
    answers = extended / "tests/catalogue/from_grader/rates.py"
    answers.write_text(answers.read_text().replace("y_pred[y_true == 1].mean()", "0.3"))
    done = audit(extended)
    assert done.returncode == 1
    for words in (
        "differs from its stub",
        "expected recall-instead, got unnamed",
        "No answer gets the diagnosis recall-instead",
        "A mutant survives",
    ):
        assert words in done.stdout
