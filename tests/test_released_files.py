"""What people made with the first release keeps working. `released/` holds its very files."""

import importlib
import json
import re
import shutil
import sys

import pytest

from autograder.grading.submission import read_folder
from tests.classroom.samples import PERCENT
from tests.helpers import CHECKOUT, WRONG_PRECISION, run, solution_with
from tests.release import course

pytestmark = pytest.mark.heavy

RELEASED = CHECKOUT / "tests" / "released" / "730f986"


def test_a_workspace_grades_through_pytest_with_k(tmp_path):
    shutil.copytree(RELEASED / "workspace", tmp_path, dirs_exist_ok=True)
    (tmp_path / "exercises/metrics.py").write_text(
        solution_with("metrics", WRONG_PRECISION), "utf-8"
    )
    done = run("pytest", "autograder", "-v", "-k", "metrics.precision or titanic", cwd=tmp_path)
    assert "autograder/graders/metrics.py::precision" in done.stdout
    assert re.search(r"1 failed, \d+ deselected, 5 not started", done.stdout)


def test_a_notebook_runs_in_a_kernel(tmp_path):
    nbformat, nbclient = map(pytest.importorskip, ["nbformat", "nbclient"])
    notebook = nbformat.read(RELEASED / "nbgrader/metrics.ipynb", as_version=4)
    cells = {cell.id: cell for cell in notebook.cells}
    cells["answer_precision"].source = WRONG_PRECISION
    cells[
        "answer_accuracy"
    ].source = "def accuracy(y_true, y_pred): return np.mean(y_true == y_pred)"
    wanted = ("setup", "imports", "answer_accuracy", "test_accuracy")
    notebook.cells = [cells[name] for name in (*wanted, "answer_precision", "test_precision")]
    nbclient.execute(notebook, cwd=str(tmp_path))
    assert "✓ accuracy" in json.dumps(notebook.cells[3].outputs, ensure_ascii=False)
    assert "recall" in json.dumps(notebook.cells[5].outputs)


@pytest.mark.parametrize(
    ("commit", "assignment", "marks"),
    [
        ("730f986", "metrics", {"accuracy": 0, "precision": 0, "recall": 1}),
        ("cfc6bad", "hw1", {"accuracy": 0.5, "precision": 0, "recall": 1}),
    ],
)
def test_an_nbgrader_course_is_marked_as_it_was_released(tmp_path, commit, assignment, marks):
    pytest.importorskip("nbgrader")
    shutil.copytree(RELEASED.with_name(commit) / "nbgrader", tmp_path, dirs_exist_ok=True)
    if (tmp_path / "metrics.ipynb").exists():
        (tmp_path / "source/metrics").mkdir(parents=True)
        (tmp_path / "metrics.ipynb").rename(tmp_path / "source/metrics/metrics.ipynb")
        course.nbgrader("generate_assignment", assignment, cwd=tmp_path)
    handed_out = course.read_json(tmp_path / "release" / assignment / "metrics.ipynb")
    work = course.answer(handed_out, {"accuracy": PERCENT, "precision": WRONG_PRECISION})
    course.hand_in(tmp_path, "new", {"metrics.ipynb": work}, assignment)
    tiers = set()

    def run_and_note_the_tier(jobs, size):
        for job, outcome in course.run_here(jobs, size):
            tiers.add(job.settings.tier)
            yield job, outcome

    course.nbgrader("autograde", assignment, cwd=tmp_path, runner=run_and_note_the_tier)
    assert marks.items() <= course.nbgrader_marks(tmp_path, "new", "metrics", assignment).items()
    assert tiers == {"quick"}
    course.nbgrader("generate_feedback", assignment, cwd=tmp_path)
    page = tmp_path / "feedback/new" / assignment / "metrics.html"
    assert "This is recall" in page.read_text(encoding="utf-8")


def test_marks_that_an_earlier_kit_gave_in_nbgrader_stand(tmp_path):
    pytest.importorskip("nbgrader")
    shutil.copytree(RELEASED.with_name("cfc6bad") / "nbgrader", tmp_path, dirs_exist_ok=True)
    assert "Skipping existing" in course.nbgrader("autograde", "hw1", cwd=tmp_path)
    course.nbgrader("export", cwd=tmp_path)
    assert (tmp_path / "grades.csv").read_text().splitlines()[1].endswith(",2.25,0.0,2.25,3.0")


def test_the_public_names_are_all_there():
    checks, data = map(importlib.import_module, ["autograder.checks", "autograder.data"])
    assert {"Answer", "Mistake", "Student", "Trial", "remembered", "rule"} <= set(checks.__all__)
    assert {"load_mnist", "load_spam", "load_titanic"} <= set(data.__all__)
    assert data.load_mnist(full=False).X_train.shape == (4000, 784)
    assert len(data.load_spam().X_test) == 200
    assert data.load_titanic().passengers.shape == (891, 11)
    assert "pixels" in data.load_mnist.__doc__


@pytest.mark.skipif(sys.platform == "win32", reason="making a link needs a privilege there")
def test_an_exercise_file_may_be_a_link(tmp_path):
    (tmp_path / "metrics.py").symlink_to(CHECKOUT / "solutions/metrics.py")
    assert b"def precision" in read_folder(tmp_path).files["metrics.py"]
