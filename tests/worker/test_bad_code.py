"""Code that misbehaves costs its own task, with a plain message, and nothing else."""

import sys
import textwrap

import psutil
import pytest

from autograder.core import paths
from autograder.packs.classification import datasets
from autograder.worker.host.launcher import SpawnLauncher
from tests.helpers import CHECKOUT, solution_with, wait_until

pytestmark = pytest.mark.heavy

TASKS = ("metrics.accuracy", "metrics.recall")
IMPATIENT = {"time_factor": 0.05}


def accuracy_that_does(body):
    code = "import ctypes, os, subprocess, sys, time\ndef accuracy(y_true, y_pred):\n"
    return solution_with("metrics", code + textwrap.indent(body, "    "))


SWALLOWING_LOOP = "while True:\n try:\n  while True: pass\n except BaseException: pass"


@pytest.mark.parametrize(
    ("body", "status", "words"),
    [
        ("while True: pass", "timeout", "time limit of 0.5 seconds"),
        (SWALLOWING_LOOP, "timeout", "time limit"),
        ("time.sleep(10**6)", "timeout", "time limit"),
        ("while True: print('x' * 1000)", "timeout", "time limit"),
        ("os.kill(os.getpid(), 9)", "error", "the Python process"),
        ("sys.exit(0)", "error", "called exit()"),
        ("os._exit(0)", "error", "exit code 0"),
        ("ctypes.string_at(0)", "error", "crashed" if sys.platform != "win32" else "OSError"),
        ("return accuracy(y_true, y_pred)", "error", "called itself without end"),
        ("while True:\n try: input()\n except Exception: pass", "error", "called input()"),
        ("raise KeyboardInterrupt", "error", "KeyboardInterrupt"),
        ("import pytest; pytest.skip('not today')", "error", "Skipped"),
        ("raise ValueError('\\x1b[2J')", "error", "ValueError: ?[2J"),
    ],
)
def test_costs_that_task_alone(grade_source, body, status, words):
    settings = IMPATIENT if status == "timeout" else {}
    bad, good = grade_source(accuracy_that_does(body), *TASKS, **settings)
    assert (bad.status, bad.score) == (status, 0)
    assert words in bad.message
    assert "exercises/metrics.py:" in bad.message
    assert "Traceback" not in bad.message
    assert good.passed


@pytest.mark.parametrize(
    "body",
    ["hoard = []\nwhile True: hoard.append(b'x' * 10**7)", "import numpy; numpy.ones(10**11)"],
)
def test_runaway_memory_is_stopped(grade_source, monkeypatch, body):
    monkeypatch.setattr("autograder.grading.session.QUICK_MEMORY", 600 * 2**20)
    bad, good = grade_source(accuracy_that_does(body), *TASKS)
    assert (bad.status, good.status) == ("error", "passed")
    assert "ran out of memory" in bad.message


def test_an_endless_result_is_refused(grade_source):
    result = grade_source(accuracy_that_does("return iter(int, 1)"), TASKS[0])
    assert "far more data" in result.message


def test_output_by_any_route_costs_nothing(grade_source):
    body = (
        "print('é' * 10**5); os.write(1, b'x' * 10**6); os.write(2, b'x' * 10**6)\n"
        "sys.stdout.buffer.write(b'\\xff'); sys.__stdout__.write('x' * 10**5)\n"
        "return (y_true == y_pred).mean()"
    )
    assert grade_source(accuracy_that_does(body), TASKS[0]).passed


def test_a_failing_call_shows_the_start_of_what_it_printed(grade_source):
    result = grade_source(accuracy_that_does("print('here', 'x' * 10**6); return 2"), TASKS[0])
    assert result.printed.startswith("here")
    assert len(result.printed) <= 2000


def test_writing_on_the_graders_channel_earns_nothing(grade_source):
    body = (
        "import gc, socket; gc.unfreeze()\n"
        "for channel in [o for o in gc.get_objects() if isinstance(o, socket.socket)]:\n"
        "    if channel.fileno() >= 0: channel.sendall(bytes(7) + b'\\x04junk')\n"
        "return 1.0"
    )
    bad, good = grade_source(accuracy_that_does(body), *TASKS)
    assert (bad.status, good.status) == ("error", "passed")


@pytest.mark.parametrize("ending", ["os._exit(1)", "raise SystemExit"])
def test_no_process_is_left_behind(grade_source, tmp_path, ending):
    pid_file = tmp_path / "pid"
    body = (
        "command = [sys.executable, '-c', 'import time; time.sleep(300)']\n"
        "child = subprocess.Popen(command, start_new_session=sys.platform == 'linux')\n"
        f"open({str(pid_file)!r}, 'w').write(str(child.pid))\n{ending}"
    )
    grade_source(accuracy_that_does(body), TASKS[0])
    wait_until(lambda: not psutil.pid_exists(int(pid_file.read_text())))


@pytest.mark.parametrize(
    ("source", "words"),
    [
        (
            "x = 1\n\nfrom no_such_library import *\n",
            "metrics.py:3: Importing metrics.py raised Module",
        ),
        ("from sklearn.grid_search import *", "now sklearn.model_selection"),
        ("from solutions.metrics import *", "off limits"),
        (f"exec(open({str(CHECKOUT / 'solutions/metrics.py')!r}).read())", "off limits"),
        (
            f"accuracy = recall = open({str(CHECKOUT / 'fixtures/mnist.npz')!r}, 'rb')",
            "off limits",
        ),
        ("accuracy = recall = input()", "called input()"),
    ],
)
def test_a_broken_import_costs_what_it_would_have_defined_and_names_the_line(
    grade_source, source, words
):
    for result in grade_source(source, *TASKS):
        assert result.status == "error"
        assert words in result.message


def test_a_loop_at_import_times_out(grade_source):
    results = grade_source("while True: accuracy = recall = 0", *TASKS, time_factor=0.02)
    assert [result.status for result in results] == ["timeout", "timeout"]


def test_a_spawned_worker_gives_the_same_verdicts(grade_source):
    """macOS and Windows cannot fork, so they take this route."""
    source = (
        accuracy_that_does("os._exit(3)")
        + f"\ndef f1(*a):\n{textwrap.indent(SWALLOWING_LOOP, ' ')}"
    )
    tasks = [f"metrics.{name}" for name in ("accuracy", "precision", "recall", "f1")]
    with SpawnLauncher() as launcher:
        results = grade_source(source, *tasks, launcher=launcher, time_factor=0.1)
    assert [result.status for result in results] == ["error", "passed", "passed", "timeout"]
    assert "exit code 3" in results[0].message


def test_a_kept_worker_does_not_pass_on_a_global_model_that_grading_fitted(grade_source):
    shared = "PREPARE = build_preprocessor()\ndef build_preprocessor(): return PREPARE"
    tasks = ("titanic.build_preprocessor", "titanic.build_model")
    with SpawnLauncher() as launcher:
        results = grade_source(solution_with("titanic", shared), *tasks, launcher=launcher)
    assert [result.status for result in results] == ["passed", "passed"]


def test_a_fault_in_a_grader_is_not_the_students(grade_source, monkeypatch):
    monkeypatch.setattr("autograder.grading.judge.rules_of", lambda task: 1 / 0)
    result = grade_source(solution_with("metrics", ""), TASKS[0])
    assert result.status == "grader-error"
    assert "not your fault" in result.message


def test_a_damaged_fixture_is_not_the_students_fault(grade_source, monkeypatch, tmp_path):
    (tmp_path / "SHA256SUMS").write_bytes(
        ((paths.PACKAGE.parent / "fixtures") / "SHA256SUMS").read_bytes()
    )
    (tmp_path / "mnist.npz").write_bytes(b"cut short")
    monkeypatch.setattr(datasets, "data_file", lambda _, name: tmp_path / name)
    datasets._digits.cache_clear()
    result = grade_source(solution_with("mnist_knn", ""), "mnist_knn.build_classifier")
    assert result.status == "grader-error"
    assert "mnist.npz is damaged" in result.message
