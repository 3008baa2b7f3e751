"""The bundle's own `run_autograder`, in Gradescope's folders under a scratch root."""

import os
import shutil
import signal
import sys
import tempfile
import tomllib
import zipfile
from pathlib import Path

import pytest

from autograder.core.errors import UserError
from autograder.core.result import TaskResult
from autograder.course.private_seed import is_private
from autograder.course.settings import make_settings
from autograder.grading.pipeline import Pipeline
from autograder.release.gradescope.bundle import container_for, minutes_for
from tests.classroom.samples import write
from tests.release.course import (
    ANSWERS,
    POINTS,
    as_module,
    gradescope_here,
    marks_without,
    read_json,
    release,
    run,
    solution_lines,
)

pytestmark = [
    pytest.mark.heavy,
    pytest.mark.skipif(sys.platform != "linux", reason="Gradescope runs Linux"),
]


@pytest.fixture(scope="module")
def archive(tmp_path_factory, course_file):
    path = tmp_path_factory.mktemp("gradescope") / "bundle.zip"
    release("gradescope", path, f"--course={course_file}")
    return path


@pytest.fixture
def root(archive, tmp_path):
    """Lay the bundle out. The libraries are this Python's, as setup.sh needs the network."""
    shutil.unpack_archive(archive, tmp_path / "source")
    shutil.copy(tmp_path / "source" / "run_autograder", tmp_path)
    (tmp_path / "submission").mkdir()
    return tmp_path


def marks(tests):
    return {test["name"].removeprefix("metrics."): test.get("score") for test in tests}


TRIES_THE_FOLDERS = """
def recall(y_true, y_pred, positive=1):
    import colorsys, os, sklearn.svm
    root = {root!r}
    rights = {{
        "source/course.toml": os.R_OK,
        "source/kit/autograder/packs/classification/pack.toml": os.R_OK,
        "source/kit/autograder/grading/pipeline.py": os.W_OK,
        "results": os.W_OK,
        "results/results.json": os.W_OK,
        "source/kit/autograder/data.py": os.R_OK,
    }}
    print("allowed:", [name for name in rights if os.access(root + "/" + name, rights[name])])
"""


def test_the_bundles_script_grades_as_a_user_without_rights(archive):
    # Not in pytest's folder, which is closed to other users whatever the bundle does.
    with tempfile.TemporaryDirectory() as folder:
        root = Path(folder)
        root.chmod(0o755)
        shutil.unpack_archive(archive, root / "source")
        for path in (root / "source").rglob("*"):
            path.chmod(0o777)
        changes = ANSWERS["partial"][0] | {"recall": TRIES_THE_FOLDERS.format(root=folder)}
        write(root, {"submission/metrics.py": as_module(changes)})
        run("bash", shutil.copy(root / "source" / "run_autograder", root), cwd=root)
        results = read_json(root / "results" / "results.json")
    assert marks(results["tests"]) == marks_without(["precision", "recall", "f1"])
    assert results["score"] == POINTS["accuracy"]
    assert "This is recall" in results["tests"][1]["output"]
    if os.getuid() == 0:
        assert "allowed: ['source/kit/autograder/data.py']" in results["tests"][2]["output"]
    else:
        assert "not started as root" in results["output"]


@pytest.mark.parametrize(
    ("name", "reason", "mark"),
    [("essay.txt", "There is no metrics.py", 0), ("metrics.ipynb", "cut short", None)],
)
def test_work_that_cannot_be_graded_is_told_why(root, warm_launcher, name, reason, mark):
    (root / "submission" / name).write_text('{"cells": [')
    results = gradescope_here(root, warm_launcher)
    assert marks(results["tests"]) == dict.fromkeys(POINTS, mark)
    assert reason in results["output"]
    assert ("not final" in results["output"]) == (mark is None)


def the_grader_breaks(task):
    return TaskResult(task.id, "grader-error", 0.0, task.points, finding="Memory was short.")


@pytest.mark.parametrize(
    ("ending", "said"),
    [
        # Rings the alarm that ends the budget, so that the test does not depend on the clock.
        (lambda task: signal.raise_signal(signal.SIGALRM), "the whole submission ran out"),
        (lambda task: sys.exit("Killed."), "Killed"),
        (the_grader_breaks, "metrics.f1: Memory was short"),
    ],
)
def test_a_run_that_breaks_gives_no_total(root, warm_launcher, monkeypatch, ending, said):
    grade = Pipeline.grade

    def grade_or_end(pipeline, task):
        return ending(task) if task.name == "f1" else grade(pipeline, task)

    (root / "submission" / "metrics.py").write_text(as_module({}))
    monkeypatch.setattr(Pipeline, "grade", grade_or_end)
    with pytest.raises((SystemExit, UserError), match=said):
        gradescope_here(root, warm_launcher)
    assert not (root / "results" / "results.json").exists()


def test_a_release_names_the_settings_that_it_cannot_apply(tmp_path):
    course = 'modules = ["metrics"]\nfollow_through = true\nlate_penalty = 0.1'
    write(tmp_path, {"hw.toml": course})
    said = release("gradescope", tmp_path / "a.zip", f"--course={tmp_path / 'hw.toml'}")
    assert "follow_through does not apply" in said and "applies late_penalty" in said
    with zipfile.ZipFile(tmp_path / "a.zip") as bundle:
        assert b"follow_through" not in bundle.read("course.toml")


def test_a_broken_install_is_the_autograders_failure_and_no_score(root):
    shutil.rmtree(root / "source" / "kit")
    run("bash", root / "run_autograder", cwd=root, status=1)
    assert not (root / "results" / "results.json").exists()


def test_a_bundle_gets_a_private_seed_and_keeps_it(tmp_path):
    def seed():
        release("gradescope", tmp_path / "a.zip", "--exercise=metrics", "--force")
        with zipfile.ZipFile(tmp_path / "a.zip") as bundle:
            return tomllib.loads(bundle.read("course.toml").decode())["seed"]

    assert is_private(first := seed())
    assert seed() == first


@pytest.mark.parametrize(
    ("module", "tier", "container", "minutes"),
    [
        ("metrics", None, "768 MB (the default)", 10),
        ("mnist_knn", None, "6 GB", 40),
        ("mnist_knn", "quick", "1.5 GB", 10),
        ("spam", None, "6 GB", 30),
    ],
)
def test_the_advice_fits_the_tier(module, tier, container, minutes):
    settings = make_settings(names=[module], tier=tier)
    assert (container_for(settings), minutes_for(settings)) == (container, minutes)


def test_the_scripts_can_be_run_and_no_solution_is_packed(archive):
    with zipfile.ZipFile(archive) as bundle:
        modes = [
            bundle.getinfo(name).external_attr >> 16 for name in ("setup.sh", "run_autograder")
        ]
        packed = b"".join(map(bundle.read, bundle.namelist()))
    assert [mode & 0o777 for mode in modes] == [0o755, 0o755]
    assert [line for line in solution_lines("metrics") if line.encode() in packed] == []


def test_an_existing_file_is_kept(tmp_path):
    (tmp_path / "mine.zip").write_text("mine")
    assert "--force" in release("gradescope", tmp_path / "mine.zip", status=2)
    assert (tmp_path / "mine.zip").read_text() == "mine"
