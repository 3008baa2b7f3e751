"""What an instructor adds to a kit assignment, and the assignments that are not the kit's."""

import json
import shutil
from unittest import mock

import pytest

from autograder.core.errors import MachineError, UserError
from autograder.course.source_notebooks import Check, kit_tests
from autograder.grading.jobs import run_job
from tests.classroom.samples import read_grades
from tests.release.course import (
    ANSWERS,
    CONFINEMENT,
    answer,
    cell_of,
    command,
    hand_in,
    nbgrader,
    nbgrader_marks,
    new_cell,
    read_json,
    release,
    run_here,
)

nbformat = pytest.importorskip("nbformat")
pytest.importorskip("nbgrader")

pytestmark = pytest.mark.heavy

SOLVED = "### BEGIN SOLUTION\nvalue = 42\n### END SOLUTION"
DRAWS = "import matplotlib.pyplot as plt\nplt.plot([1, 2]);"
ADDED_TESTS = {
    "sees_answers": "assert accuracy(np.array([1, 0]), np.array([1, 1])) == 0.5",
    "fails": "assert accuracy(np.array([1]), np.array([1])) == 7",
    "partly": "0.25",
    "has_data": "from autograder import data\nassert len(data.load_titanic().survived) == 891",
    "has_files": "assert open('given.txt').read() + open('mine.txt').read() == 'ab'",
    "slow": "while True: pass",
    "afterwards": "assert accuracy",
}


def other_notebook(test="assert value == 42"):
    cells = [
        new_cell("answer", SOLVED, solution=True, locked=False),
        new_cell("test_value", test, grade=True, points=2),
    ]
    kernel = {"display_name": "Python 3", "language": "python", "name": "python3"}
    return {"cells": cells, "metadata": {"kernelspec": kernel}, "nbformat": 4, "nbformat_minor": 5}


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    course = tmp_path_factory.mktemp("own") / "ml101"
    release("nbgrader", course, "--exercise=metrics.accuracy", "--exercise=metrics.precision")
    source = read_json(course / "source/metrics/metrics.ipynb")
    for task, added in (("accuracy", "assert False"), ("precision", "1.0")):
        cell_of(source, f"test_{task}")["source"].append(f"\n{added}")
    source["cells"].append(
        new_cell("drawing", SOLVED, grade=True, solution=True, locked=False, points=1)
    )
    source["cells"] += [new_cell(n, code, grade=True, points=1) for n, code in ADDED_TESTS.items()]
    (course / "source/other").mkdir()
    for name, content in {
        "metrics/metrics.ipynb": json.dumps(source),
        "metrics/extra.ipynb": json.dumps(other_notebook()),
        "metrics/given.txt": "a",
        "other/other.ipynb": json.dumps(
            other_notebook("assert value == 42 and get_ipython().kernel")
        ),
    }.items():
        (course / "source" / name).write_text(content)
    with (course / "nbgrader_config.py").open("a") as config:
        config.write(
            "c.Execute.timeout_func = lambda cell: 0.3 if 'while' in cell.source else 60\n"
        )
    for assignment in ("metrics", "other"):
        nbgrader("generate_assignment", assignment, cwd=course)

    def solved(path):
        notebook = read_json(course / "release" / path)
        cell_of(notebook, "answer")["source"] = (
            f"value = 42\nopen({str(course / notebook_name(path))!r}, 'w')"
        )
        return notebook

    def notebook_name(path):
        return path.partition("/")[0] + "-wrote-this"

    work = answer(read_json(course / "release/metrics/metrics.ipynb"), ANSWERS["partial"][0])
    cell_of(work, "drawing")["source"] = DRAWS
    work["cells"].insert(0, new_cell("ends", "import os\nos._exit(1)"))
    extra = solved("metrics/extra.ipynb")
    files = {"metrics.ipynb": work, "extra (1).ipynb": extra, "given.txt": "x", "mine.txt": "b"}
    hand_in(course, "one", files)
    hand_in(course, "one", {"other.ipynb": solved("other/other.ipynb")}, "other")
    hand_in(course, "absent", {"essay.txt": "Sorry."})
    nbgrader("autograde", "*", cwd=course)
    return course


def test_an_instructors_tests_run_beside_the_kits_and_a_cell_needs_both(course):
    marks = dict.fromkeys(ADDED_TESTS, 1) | {"fails": 0, "partly": 0.25, "slow": 0}
    marks |= {"accuracy": 0, "precision": 0, "drawing": None}
    assert nbgrader_marks(course, "one") == marks
    assert nbgrader_marks(course, "absent") == dict.fromkeys(marks, 0)


def test_autograder_grade_gives_the_same_marks(course, tmp_path):
    (tmp_path / "hw.toml").write_text('name = "metrics"\ncell_seconds = 3')
    options = [f"--course={tmp_path / 'hw.toml'}", *(["--no-sandbox"] if CONFINEMENT else [])]
    with mock.patch("autograder.grading.pool.run_locally", run_here):
        command("grade", course, f"--out={tmp_path / 'out'}", *options)
    row, theirs = read_grades(tmp_path / "out")["one"], nbgrader_marks(course, "one")
    assert (theirs.pop("drawing"), row["metrics.drawing"]) == (None, "waiting")
    assert {name: float(row[f"metrics.{name}"]) for name in theirs} == theirs
    assert (row["extra.test_value"], row["max_score"]) == ("2", "12")


def test_a_marker_sees_what_a_cell_draws(course):
    marked = nbformat.read(course / "autograded/one/metrics/metrics.ipynb", 4)
    (drawing,) = (cell for cell in marked.cells if cell.source == DRAWS)
    assert "image/png" in drawing.outputs[0].data


def test_another_notebook_of_the_assignment_is_found_and_runs_in_the_sandbox(course):
    assert nbgrader_marks(course, "one", "extra", "metrics") == {"value": 2}
    assert nbgrader_marks(course, "absent", "extra", "metrics") == {"value": 0}
    if CONFINEMENT:
        pytest.skip("The marks are right, but only a sandbox keeps a cell from writing a file.")
    assert not (course / "metrics-wrote-this").exists()


def test_another_assignment_runs_in_nbgraders_own_kernel(course):
    assert nbgrader_marks(course, "one", "other") == {"value": 2}
    assert (course / "other-wrote-this").exists()


def test_the_machines_failure_leaves_an_instructors_tests_without_a_mark(course, tmp_path):
    course = shutil.copytree(course, tmp_path / "ml101")
    arguments = ("autograde", "metrics", "--force", "--student=one")
    failure = MachineError("Memory was short.")
    with mock.patch("autograder.grading.own_tests.run_notebook", side_effect=failure):
        printed = nbgrader(
            *arguments, cwd=course, status=1, runner=lambda jobs, _: ((j, run_job(j)) for j in jobs)
        )
    assert "one, extra: Memory was short." in printed
    assert set(nbgrader_marks(course, "one").values()) == {None}


def kit_tests_in(source):
    cells = {"setup": new_cell("setup", "from autograder.notebook import check", locked=True)}
    cells["test"] = new_cell("test", source, grade=True, points=1)
    return kit_tests(cells.values())


def test_a_test_cell_is_read_however_it_is_written():
    found = kit_tests_in("# Mine\ncheck('metrics.f1', True)\ncheck(task='recall', quick=True)")
    assert found == {"test": ((Check("metrics.f1", full=True), Check("recall", quick=True)), False)}
    assert kit_tests_in("assert 1 + 1 == 2") == {}
    with pytest.raises(UserError, match="Write each call out"):
        kit_tests_in("for name in names:\n    check(name)")
