"""A pass on the fixtures goes on to all the data. Here a small pack stands in for MNIST."""

import json
import os
import signal
import subprocess
import sys
from dataclasses import replace
from types import SimpleNamespace

import numpy as np
import pytest

from autograder.authoring.starter import add_exercise
from autograder.checks.targets import Background, Miss
from autograder.course import material, syllabus
from autograder.course.settings import Settings, read_course
from autograder.diagnosis.sources import weak_model
from autograder.grading import pool
from autograder.grading.fingerprints import grader_fingerprint
from autograder.grading.jobs import Confinement, Job, run_job
from autograder.grading.submission import Files
from autograder.notebook.definitions import fingerprint_of
from autograder.study import workspace
from tests.helpers import CHECKOUT, environment, save, wait_until

pytestmark = pytest.mark.heavy

FULL_RULE = '''

@rule("miss_rate", full=True)
def copes_with_all_the_data(student: Student) -> None:
    """It is right on 1,000 rows."""
    student.call(**labels([(1, 0)] * 1000)).expect(1)
'''


@pytest.fixture
def churn(tmp_path, monkeypatch):
    """A workspace whose answer notes each proof in a file, and then runs the code that is given."""
    add_exercise(tmp_path / "pack", "churn")
    rules, declared = tmp_path / "pack/churn/rules.py", tmp_path / "pack/churn/exercise.toml"
    rules.write_text(rules.read_text() + FULL_RULE)
    declared.write_text(
        declared.read_text().replace("seconds = 10", "seconds = 10\nfull_seconds = 600")
    )
    home, log = tmp_path / "home", tmp_path / "proofs.txt"
    settings = read_course(tmp_path / "pack/course.toml")
    workspace.init(home, settings)
    monkeypatch.chdir(home)
    log.touch()
    solution = material.solution("churn")

    def answer(on_all_data="pass"):
        source = (
            f"{solution}\n"
            "def miss_rate(y_true, y_pred, right=miss_rate):\n"
            "    if len(y_true) >= 1000:\n"
            f"        with open({str(log)!r}, 'a') as log: log.write('.')\n"
            f"        {on_all_data}\n"
            "    return right(y_true, y_pred)\n"
        )
        save(home, "churn", source)
        return source

    return SimpleNamespace(
        home=home, answer=answer, proofs=lambda: len(log.read_text()), settings=settings
    )


def test_only_the_proof_earns_the_points_and_is_paid_for_once(churn, autograder):
    churn.answer("return 7")
    assert (autograder("check", "miss_rate", "--quick")[0], churn.proofs()) == (0, 0)
    assert "~ passes the quick check only" in autograder("list")[1]
    status, said = autograder("check", "miss_rate")
    assert (status, "Score: 0 of" in said, churn.proofs()) == (1, True, 1)

    for code, wanted, proofs in (("pass", 0, 2), ("return 7", 1, 2), ("pass  # Again.", 0, 2)):
        churn.answer(code)
        assert (autograder("check", "miss_rate")[0], churn.proofs()) == (wanted, proofs)
    autograder("check", "miss_rate", "--quick")
    assert "quick check only" not in autograder("list")[1]

    marking = replace(churn.settings, task_ids=("churn.miss_rate",), marking=True)
    work = Files(".", {"churn.py": churn.answer().encode()})
    syllabus.ensure(marking.packs)  # The instructor's pack, and not the workspace's copy.
    job = Job("churn", work, marking, Confinement(False), grader_fingerprint("churn"))
    (result,) = run_job(job).results
    assert (result.passed, churn.proofs()) == (True, 3), result.message


@pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals")
@pytest.mark.parametrize("command", [["autograder", "check"], ["pytest", "autograder"]])
def test_ctrl_c_loses_only_the_proof(churn, command):
    churn.answer("while True: pass")
    grader = subprocess.Popen(
        [sys.executable, "-m", *command],
        env=environment(PYTHONPATH=str(CHECKOUT)),
        stdout=subprocess.PIPE,
        text=True,
    )
    wait_until(churn.proofs)
    grader.send_signal(signal.SIGINT)
    said = grader.communicate()[0]
    assert grader.returncode != 0
    assert "Next: the full check of churn.miss_rate" in said
    attempts = json.loads((churn.home / ".autograder/progress.json").read_text())["attempts"]
    results = {name: attempt["result"] for name, attempt in attempts.items()}
    assert [result["status"] for result in results.values()] == ["passed", "passed"]
    assert results["churn.miss_rate"]["score"] == 0


@pytest.mark.skipif(sys.platform == "win32", reason="needs a pseudo-terminal")
def test_watch_gives_the_small_verdict_first_and_stays_responsive(churn):
    save(
        churn.home,
        "churn",
        churn.answer("while True: pass") + "\ndef build_model(): raise NotImplementedError",
    )
    log = churn.home / "log.txt"
    keyboard, terminal = os.openpty()
    with log.open("w") as output:
        watcher = subprocess.Popen(
            [sys.executable, "-m", "autograder", "watch"],
            stdin=terminal,
            stdout=output,
            env=environment(PYTHONPATH=str(CHECKOUT)),
        )
    try:
        wait_until(churn.proofs)
        assert "~ miss_rate   it passes the quick check only" in log.read_text(encoding="utf-8")
        os.write(keyboard, b"\n")
        wait_until(lambda: "Hint 1" in log.read_text(encoding="utf-8"))
        churn.answer("return 7")
        wait_until(lambda: "expected 1." in log.read_text(encoding="utf-8"))
    finally:
        watcher.kill()
        watcher.wait()
        os.close(keyboard)
        os.close(terminal)


def test_the_stub_states_the_figure_that_counts():
    def stub(module, tier):
        return material.stub(module, Settings(tier).tasks)

    assert "both checks pass" in stub("mnist_knn", "standard")
    assert "Only the quick check counts, so your target is 0.90." in stub("mnist_knn", "quick")
    assert "so your target is 0.93." in stub("shift_augmentation", "standard")
    assert "both checks pass" in stub("shift_augmentation", "full")


def test_the_tasks_that_are_proved_by_default():
    proved = {task.module for task in syllabus.tasks().values() if Settings().uses_all_data(task)}
    assert proved == {"mnist_knn", "spam", "deskew"}


def test_a_notebooks_model_keeps_its_fingerprint_from_run_to_run():
    def fingerprint(source, cell):
        names = {"__name__": "__main__"}
        exec(compile(source, cell, "exec"), names)
        return fingerprint_of("build", names)

    source = "K = 4\nclass Step:\n    def fit(self): return K\ndef build(): return Step(), build"
    first = fingerprint(source, "cell-1")
    assert fingerprint(f"# Moved down.\n{source}", "cell-7") == first
    assert fingerprint(source.replace("4", "5"), "cell-1") != first
    assert fingerprint(source.replace("return K", "return -K"), "cell-1") != first


def test_a_sample_is_not_asked_to_explain_a_fine_miss_on_all_the_data():
    miss = Miss("accuracy", 0.966, 0.97, False, Background())
    facts = {
        "last": "KNN",
        "on_training_rows": 0.968,
        "changed_by_batch": 0,
        "in_folds": None,
        "is_own": False,
    }
    facts |= {"dominant": None, "unused": {}}
    named = [
        weak_model._diagnosis(facts, miss, False, np.arange(rows) % 10, None)[0]
        for rows in (4000, 60_000)
    ]
    assert named == [weak_model.UNDERFITTING, None]


@pytest.mark.parametrize(
    ("tier", "cores", "at_once"), [("quick", 8, 4), ("standard", 8, 1), ("quick", 2, 2)]
)
def test_no_more_jobs_run_at_once_than_memory_and_cores_serve(monkeypatch, tier, cores, at_once):
    started = []

    def start(self, count):
        methods = {"send": started.append, "recv": staticmethod(list)}
        return [type("Pipe", (), methods)() for _ in range(count)]

    monkeypatch.setattr(pool._Processes, "start", start)
    monkeypatch.setattr(pool, "usable_cores", lambda: cores)
    monkeypatch.setattr(pool, "usable_memory", lambda: 4.5 * 2**30)
    monkeypatch.setattr(pool.multiprocessing.connection, "wait", list)
    job = Job("mnist_knn", Files(".", {}), Settings(tier), Confinement(False), "")
    finished = pool.run_locally(iter([job] * 9), size=8)
    next(finished)
    assert (started.count(job), len(list(finished))) == (at_once, 8)
