"""Each kind of user's commands, once through. It starts few workers, so it suits Wine too."""

import csv
import json
import shutil
import subprocess
import sys

import psutil
import pytest

from autograder.course import material
from tests.helpers import WRONG_PRECISION, environment, run, solution_with

pytestmark = pytest.mark.heavy

MISBEHAVING = """
import ctypes, os, sys, time
def confusion_matrix(y_true, y_pred):
    while True: pass
def accuracy(y_true, y_pred): time.sleep(10**6)
def precision(y_true, y_pred, positive=1): os._exit(3)
def recall(y_true, y_pred, positive=1): ctypes.string_at(0)
def f1(y_true, y_pred, positive=1): input("é?")
def averaged_f1(y_true, y_pred, average):
    global kept
    kept = open("notes é.txt", "w", encoding="utf-8")
    sys.exit()
def class_report(y_true, y_pred):
    from statistics import fmean
    report = {}
    for label in {*y_true.tolist(), *y_pred.tolist()}:
        hits = int(np.sum((y_true == label) & (y_pred == label)))
        real, said = int(np.sum(y_true == label)), int(np.sum(y_pred == label))
        report[label] = (hits / max(said, 1), hits / max(real, 1), hits / fmean([real, said]), real)
    return report
"""


def succeeds(*arguments, cwd):
    done = run("autograder", *arguments, cwd=cwd)
    assert done.returncode == 0, done.stdout
    return done.stdout


def test_a_student_works_through_a_task(tmp_path):
    succeeds("init", home := tmp_path / "my course é", cwd=tmp_path)
    (home / "exercises/metrics.py").write_text(solution_with("metrics", WRONG_PRECISION), "utf-8")
    assert "recall" in run("autograder", "check", "precision", cwd=home).stdout
    assert "recall" in succeeds("hint", "precision", cwd=home)
    assert "metrics.precision" in succeeds("list", cwd=home)
    assert "precision" in succeeds("lesson", "metrics", cwd=home)
    succeeds("show", "metrics", cwd=home)
    assert "data:image/png" in (home / "results.html").read_text("utf-8")

    command = [sys.executable, "-u", "-m", "autograder", "watch", "metrics"]
    pipes = {"stdout": subprocess.PIPE, "stdin": subprocess.DEVNULL, "encoding": "utf-8"}
    with psutil.Popen(command, cwd=home, env=environment(), **pipes) as watcher:
        try:
            assert any("Watching" in line for line in watcher.stdout)
            (home / "exercises/metrics.py").write_text(material.solution("metrics"), "utf-8")
            assert any("7 of 7" in line for line in watcher.stdout)
        finally:
            watcher.kill()
    assert "backups" in succeeds("reset", "metrics", cwd=home)


def test_an_instructor_releases_and_marks_misbehaving_answers(tmp_path):
    succeeds("new", "my pack", "churn", cwd=tmp_path)
    (tmp_path / "course.toml").write_text(
        'packs = ["my pack"]\nmodules = ["metrics", "churn"]\ntime_factor = 0.2'
    )
    for kind, where in [("student", "handout"), ("gradescope", "a.zip")]:
        succeeds("release", kind, where, "--course=course.toml", cwd=tmp_path)
    succeeds("release", "nbgrader", "nb", "--course=my pack/course.toml", cwd=tmp_path)
    assert "0 of 9 tasks" in succeeds("list", cwd=tmp_path / "handout")

    (work := tmp_path / "in/José").mkdir(parents=True)
    (work / "metrics.py").write_text(solution_with("metrics", MISBEHAVING), "utf-8")
    shutil.copy(tmp_path / "my pack/churn/solution.py", work / "churn.py")
    options = ["--out=marks", "--course=course.toml", "--no-sandbox", "--jobs=1"]
    succeeds("grade", "in", *options, cwd=tmp_path)
    (row,) = csv.DictReader((tmp_path / "marks/grades.csv").read_text("utf-8-sig").splitlines())
    assert (row["student"], row["churn.build_model"]) == ("José", "2")
    report = json.loads((tmp_path / "marks/students/José/report.json").read_bytes())
    statuses = [task["status"] for task in report["tasks"]]
    assert statuses == ["timeout"] * 2 + ["error"] * 4 + ["passed"] * 3
