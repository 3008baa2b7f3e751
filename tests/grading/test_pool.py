"""Job processes, forked from the one that planned or started one by one."""

import psutil
import pytest

from autograder.course.model import QUICK
from autograder.course.settings import Settings
from autograder.grading import fingerprints, pool
from autograder.grading.jobs import Confinement, Job
from autograder.grading.submission import Files

pytestmark = pytest.mark.heavy

RIGHT = "def accuracy(y_true, y_pred): return (y_true == y_pred).mean()"
WRONG = "def accuracy(y_true, y_pred): return (y_true != y_pred).mean()"
# It is right only in a process that has no rule, plan or job.
WARY = f"""
import sys
assert not [name for name in sys.modules if name.startswith("autograder.grading")]
assert "hypothesis" not in sys.modules
{RIGHT}
"""


def job_for(source):
    settings = Settings(QUICK, seed=7, marking=True, task_ids=("metrics.accuracy",))
    work, grader = Files(".", {"metrics.py": source.encode()}), fingerprints.grader_fingerprint
    return Job("metrics", work, settings, Confinement(False), grader("metrics"))


@pytest.fixture(autouse=True)
def two_cores(monkeypatch):
    monkeypatch.setattr(pool, "usable_cores", lambda: 2)
    monkeypatch.setattr(pool, "usable_memory", lambda: 2**40)


@pytest.mark.parametrize("launcher", ["fork", "spawn"])
def test_jobs_get_their_own_verdicts_and_no_process_is_left(monkeypatch, launcher):
    monkeypatch.setenv("AUTOGRADER_LAUNCHER", launcher)
    wanted = {RIGHT: "passed", WRONG: "failed", WARY: "passed"}
    before, found = set(psutil.Process().children(recursive=True)), {}
    for job, outcome in pool.run_locally(map(job_for, wanted), size=2):
        found[job.submission.files["metrics.py"].decode()] = outcome.results[0].status
        family = set(psutil.Process().children(recursive=True)) - before
    assert found == wanted
    assert not psutil.wait_procs(list(filter(is_at_work, family)), timeout=20)[1]


def is_at_work(process):
    try:
        return "resource_tracker" not in " ".join(process.cmdline())
    except psutil.Error:
        return False
