"""What the machine does to a worker is tried again, and is never the student's 0."""

import sys

import psutil
import pytest

from autograder.course import syllabus
from autograder.course.settings import Settings
from autograder.grading.session import Session
from autograder.grading.submission import Files
from autograder.worker.host import sandbox
from autograder.worker.host.launcher import SpawnLauncher, make_launcher
from tests.helpers import grade, solution_with

pytestmark = [
    pytest.mark.heavy,
    pytest.mark.skipif(sys.platform != "linux", reason="uses Linux's limits and signals"),
]

SLOW_BUT_RIGHT = """
import time
def accuracy(y_true, y_pred, calls=[]):
    calls.append(time.sleep(0 if calls else 1))
    return np.mean(y_true == y_pred)
"""


def kill_worker(launcher):
    launcher.family()[-1].kill()


def kill_everything(launcher):
    for process in [
        *psutil.Process(launcher.process.pid).children(recursive=True)[::-1],
        launcher.process,
    ]:
        process.kill()


@pytest.mark.parametrize(
    ("make", "kill", "times", "status"),
    [
        (make_launcher, kill_worker, 1, "passed"),
        (make_launcher, kill_worker, 2, "grader-error"),
        (SpawnLauncher, kill_worker, 1, "passed"),
        (sandbox.SandboxLauncher, kill_everything, 1, "passed"),
    ],
)
def test_a_worker_that_is_killed_from_outside(make, kill, times, status):
    if make is sandbox.SandboxLauncher and sandbox.why_unavailable():
        pytest.skip("there is no sandbox here")
    victims = []

    def on_wait(task, doing, seconds):
        if doing != "loading" and len(victims) < times and session._worker not in victims:
            victims.append(session._worker)
            kill(launcher)

    work = Files(".", {"metrics.py": solution_with("metrics", SLOW_BUT_RIGHT).encode()})
    with make() as launcher, Session(work, launcher, on_wait) as session:
        result = grade(syllabus.tasks()["metrics.accuracy"], session, Settings())
    assert (result.status, len(victims)) == (status, times)
    assert result.passed or "memory is short" in result.finding


@pytest.mark.parametrize(
    ("body", "status"), [("raise MemoryError", "grader-error"), ("return 1 / 0", "error")]
)
def test_an_inherited_limit_on_memory(grade_source, monkeypatch, body, status):
    monkeypatch.setattr("resource.getrlimit", lambda kind: (2**30, 2**30))
    result = grade_source(f"def accuracy(a, b): {body}", "metrics.accuracy")
    assert result.status == status
    assert ("ulimit -v" in result.message) == (status == "grader-error")


def test_a_full_disk_under_the_worker(grade_source):
    code = (
        "import os\n"
        "def holdout_errors(model, X, y, train, test):\n"
        "    os.symlink('/dev/full', '../journal')\n"
        "    try: model.fit(X, y)\n"
        "    finally: os.unlink('../journal')"
    )
    result = grade_source(code, "validation.holdout_errors")
    assert (result.status, "No space left" in result.finding) == ("grader-error", True)
