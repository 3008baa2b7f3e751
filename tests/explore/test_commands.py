"""`autograder explore` and `autograder try`, for our course and for a pack with no code."""

import signal
import subprocess
import sys
import urllib.request

import psutil
import pytest

from autograder.authoring.starter import add_exercise
from autograder.core.errors import PackError
from autograder.course import syllabus
from tests.helpers import environment, wait_until

pytestmark = pytest.mark.heavy


@pytest.fixture
def churn(tmp_path, autograder):
    """A student's workspace for the pack that `autograder new` writes, with its solution."""
    add_exercise(pack := tmp_path / "pack", "churn")
    autograder("init", home := tmp_path / "home", "--course", pack / "course.toml")
    (home / "exercises/churn.py").write_bytes((pack / "churn/solution.py").read_bytes())
    return home


@pytest.mark.skipif(sys.platform == "win32", reason="sends SIGINT")
def test_a_plain_table_gets_the_page_and_ctrl_c_ends_it(churn):
    command = [sys.executable, "-m", "autograder", "explore", "churn", "--no-browser"]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "encoding": "utf-8"}
    direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    with subprocess.Popen(command, cwd=churn, env=environment(), **pipes) as process:
        try:
            address = process.stdout.readline().split()[1]

            def fetch(request, body=None):
                return direct.open(address + request, body).read().decode()

            assert any("Ctrl-C stops" in line for line in process.stdout)
            findings = fetch("findings")
            assert "accuracy on 400 held-out customers" in findings
            assert "baseline: always “stayed”" in findings
            assert "0.7800" in findings
            assert ">left</b>" in fetch("try", b"complaints=5&months=2")
            (churn / "exercises/churn.py").write_text("def build_model():\n    pass\n")
            wait_until(lambda: "returned None" in fetch("findings"))

            family = psutil.Process(process.pid).children(recursive=True)
            process.send_signal(signal.SIGINT)
            assert "Traceback" not in process.stdout.read()
            assert process.wait() == 0
            assert psutil.wait_procs(family, timeout=30)[1] == []
        finally:
            process.kill()


def test_try_answers_in_the_terminal(churn, autograder, monkeypatch):
    monkeypatch.chdir(churn)
    status, shown = autograder("try", "churn", "plan=monthly", "complaints=5", "months=2")
    assert status == 0
    assert shown.startswith("Your model says: left")
    assert "complaints = 5 for left" in shown
    assert "Filled in from similar customers: monthly_bill =" in shown


def test_what_cannot_be_tried_is_said_plainly(home, autograder):
    assert autograder("try", "titanic", "Sex=Female")[0] == 2
    assert "build_model is not started" in autograder("try", "titanic", "Sex=male")[1]
    assert "Choose from: mnist_knn" in autograder("explore", "metrics")[1]


@pytest.mark.parametrize(
    ("right", "wrong", "words"),
    [
        ('task = "build_model"', 'task = "build"', "no task 'build'"),
        ('label = "left"', "", "add label"),
        ('figure = "accuracy"', 'figure = "AUC"', "figure must be one of"),
    ],
)
def test_a_fault_in_the_declaration_is_named(tmp_path, right, wrong, words):
    add_exercise(tmp_path / "pack", "churn")
    file = tmp_path / "pack/churn/exercise.toml"
    file.write_text(file.read_text("utf-8").replace(right, wrong), "utf-8")
    with pytest.raises(PackError, match=words):
        syllabus.load([tmp_path / "pack"])
