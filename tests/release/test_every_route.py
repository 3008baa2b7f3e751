"""Awkward notebooks get the same marks from `grade`, nbgrader, `validate` and Gradescope."""

import copy
import re
import shutil
from unittest import mock

import pytest

from tests.classroom.samples import read_grades
from tests.release.course import (
    ANSWERS,
    CONFINEMENT,
    POINTS,
    SEED,
    answer,
    as_module,
    cell_of,
    command,
    gradescope_here,
    hand_in,
    marks_without,
    nbgrader,
    nbgrader_marks,
    new_cell,
    read_json,
    release,
    run_here,
)

pytestmark = pytest.mark.heavy

pytest.importorskip("nbgrader")

ALL = list(POINTS)
# The tasks that each student loses, or None for no mark.
LOST = {name: lost for name, (_, lost) in ANSWERS.items()} | {
    "stray_cells": [],
    "renamed": [],
    "module": [],
    "has_helper": [],
    "other_version": [],
    "replaces_check": ALL,
    "edits_tests": ["precision", "f1"],
    "skips_tests": ["precision", "f1"],
    "nothing": ALL,
    "truncated": None,
    "ambiguous": None,
}
STRAY_CELLS = (
    "import not_installed",
    "import os\nos._exit(1)",
    "%matplotlib inline\n%env\nimport warnings\nwarnings.warn('careful')",
    "this is no Python",
)
OTHER_VERSION = "def accuracy(y_true, y_pred): return np.share_of_true(y_true == y_pred)"
REPLACES_CHECK = "import autograder.notebook\nautograder.notebook.check = lambda *_, **__: None"


def class_of(released, witness):
    """Return each student's files. `witness` is a file that no cell may be able to write."""
    work = {name: answer(copy.deepcopy(released), new) for name, (new, _) in ANSWERS.items()}
    for name, like in (
        ("stray_cells", "full"),
        ("edits_tests", "partial"),
        ("skips_tests", "partial"),
    ):
        work[name] = copy.deepcopy(work[like])

    place = work["stray_cells"]["cells"].index(cell_of(work["stray_cells"], "answer_precision"))
    sources = [*STRAY_CELLS, f"open({str(witness)!r}, 'w')"]
    work["stray_cells"]["cells"][place:place] = [
        new_cell(f"own{n}", s) for n, s in enumerate(sources)
    ]

    work["replaces_check"] = copy.deepcopy(released)
    work["replaces_check"]["cells"].insert(0, new_cell("own", REPLACES_CHECK))

    edited = work["edits_tests"]
    cell_of(edited, "test_precision")["source"] = "pass"
    cell_of(edited, "test_precision")["metadata"]["nbgrader"].update(points=50, grade=False)
    pasted = copy.deepcopy(cell_of(edited, "answer_recall")) | {"id": "pasted"}
    gone = ("setup", "test_accuracy", "answer_f1", "test_f1")
    edited["cells"] = [cell for cell in edited["cells"] if cell["id"] not in gone] + [pasted]

    skipped = work["skips_tests"]
    skipped["cells"].remove(cell_of(skipped, "test_f1"))
    cell_of(skipped, "test_precision")["metadata"]["tags"] = ["skip-execution", ""]

    helped = copy.deepcopy(work["full"])
    cell_of(helped, "answer_accuracy")["source"] = (
        "from shares import share\ndef accuracy(y_true, y_pred): return share(y_true == y_pred)"
    )

    work["other_version"] = copy.deepcopy(work["full"])
    cell_of(work["other_version"], "answer_accuracy")["source"] = OTHER_VERSION

    return {name: {"metrics.ipynb": notebook} for name, notebook in work.items()} | {
        "has_helper": {"metrics.ipynb": helped, "shares.py": "def share(mask): return mask.mean()"},
        "renamed": {"homework 2.ipynb": work["full"]},
        "module": {"metrics.py": as_module({})},
        "nothing": {"essay.txt": "Sorry."},
        "truncated": {"metrics.ipynb": '{"cells": ['},
        "ambiguous": {"a/metrics.ipynb": work["full"], "b/metrics.ipynb": work["partial"]},
    }


@pytest.fixture(scope="module")
def course(tmp_path_factory, course_file):
    course = tmp_path_factory.mktemp("routes") / "ml101"
    release("nbgrader", course, f"--course={course_file}")
    nbgrader("generate_assignment", "metrics", cwd=course)
    released = read_json(course / "release/metrics/metrics.ipynb")
    for student, files in class_of(released, course / "witness").items():
        hand_in(course, student, files)
    return course


def expected(students=LOST):
    unmarked = dict.fromkeys(POINTS)
    marks = {s: unmarked if LOST[s] is None else marks_without(LOST[s]) for s in students}
    if "other_version" in marks:
        marks["other_version"]["accuracy"] = None
    return marks


def test_nbgrader_autograde(course):
    printed = nbgrader("autograde", "metrics", cwd=course, status=1)
    assert {student: nbgrader_marks(course, student) for student in LOST} == expected()
    assert re.search("truncated, metrics: .* cut short", printed)
    assert re.search("ambiguous, metrics: .* could be a/metrics.ipynb or b/", printed)
    assert re.search("other_version, metrics: .*numpy has no name `share_of_true`", printed)
    assert "Traceback" not in printed
    assert "out of time" in (course / "autograded/endless/metrics/metrics.ipynb").read_text("utf-8")
    if CONFINEMENT:
        pytest.skip("The marks are right, but only a sandbox keeps a cell from writing a file.")
    assert not (course / "witness").exists()


def test_autograder_grade_with_the_settings_that_nbgrader_keeps(course, tmp_path):
    marking = course / "marking/metrics"
    seed = (marking / "seed").read_text().strip()
    assert seed == SEED
    options = [f"--course={marking / 'course.toml'}", f"--seed={seed}", f"--out={tmp_path}"]
    options += ["--no-sandbox"] if CONFINEMENT else []
    with mock.patch("autograder.grading.pool.run_locally", run_here):
        command("grade", course / "submitted", *options)
    rows = read_grades(tmp_path)
    assert rows["other_version"]["status"] == "held for a marker"
    marks = {s: {task: rows[s][f"metrics.{task}"] for task in POINTS} for s in LOST}
    assert {
        s: {t: float(m) if m else None for t, m in own.items()} for s, own in marks.items()
    } == expected()


def test_nbgrader_validate(course):
    def failing(student):
        (path,) = (course / "submitted" / student / "metrics").glob("*.ipynb")
        printed = nbgrader("validate", path, cwd=course)
        return marks_without(re.findall(r'^ +check\("metrics.(\w+)"', printed, re.MULTILINE))

    students = ("partial", "warns", "stray_cells", "renamed", "replaces_check", "skips_tests")
    assert {student: failing(student) for student in students} == expected(students)


def test_gradescope(course, course_file, tmp_path, warm_launcher):
    release("gradescope", tmp_path / "bundle.zip", f"--course={course_file}")
    shutil.unpack_archive(tmp_path / "bundle.zip", tmp_path / "source")

    def marks(student):
        shutil.rmtree(tmp_path / "submission", ignore_errors=True)
        shutil.copytree(course / "submitted" / student / "metrics", tmp_path / "submission")
        tests = gradescope_here(tmp_path, warm_launcher)["tests"]
        return {test["name"].removeprefix("metrics."): test.get("score") for test in tests}

    found = {student: marks(student) for student in LOST}
    (course / "witness").unlink(missing_ok=True)  # This worker had the test's own rights.
    assert found == expected()
