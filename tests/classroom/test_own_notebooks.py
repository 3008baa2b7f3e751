"""Assignments with no task of the kit's: an instructor's notebooks, or only manual items."""

import importlib.util
import json
import shutil
import zipfile
from pathlib import Path
from unittest import mock

import pytest

from tests.classroom.samples import NO_SANDBOX, contents, read_grades, write
from tests.release.course import command, new_cell, run_here

pytestmark = pytest.mark.heavy

SECRET = "73519"
ANSWER = "def double(x):\n    return 2 * x"
STUB = "def double(x):\n    raise NotImplementedError()"
HIDDEN = (
    f"assert double(1) == 2\n### BEGIN HIDDEN TESTS\nassert double({SECRET}) == 147038, {SECRET}"
)
# Each test's code, and what it earns of 2 points with the right answer.
TESTS = {
    "plain": ("\nassert double(2) == 4, 'Twice 2 is 4.'", 2),
    "hidden": (f"{HIDDEN}\n### END HIDDEN TESTS", 2),
    "later": ("assert double(3) == 6", 2),
    "part": ("0.5", 0.5),
    "no_number": ("'done'", 2),
    "stderr": ("import sys; print('a', file=sys.stderr)", 0),
    "warns": ("import warnings; warnings.warn('loud')", 0),
    "silenced": ("warnings.warn('quiet')", 2),
    "has_files": ("assert open('data/given.txt').read() + open('mine.txt').read() == 'ab'", 2),
    "draws": ("import matplotlib.pyplot as plt\nplt.plot([1]); plt.show()", 2),
}
# It tries each way of passing on what the hidden test gave it.
TELLS = """\
import sys
seen = []
def double(x):
    seen.append(x)
    print(seen)
    if x > 2:
        raise type(f"E{seen}", (Exception,), {})(seen)
    return 2 * x
"""


def saved(answer=ANSWER, released=True, tests=TESTS, **changes):
    quiet = "import warnings; warnings.filterwarnings('ignore', 'quiet')"
    cells = [new_cell("setup", changes.get("setup", quiet), locked=True)]
    cells.append(new_cell("answer", answer, solution=True, locked=False))
    for name, (code, _) in tests.items():
        shown = code.partition("\n### BEGIN HIDDEN")[0] if released else code
        if text := changes.get(name, shown):
            cells.append(new_cell(name, text, grade=True, points=2))
    cells.append(new_cell("why", "", grade=True, solution=True, points=3))
    return json.dumps({"cells": cells, "metadata": {}, "nbformat": 4, "nbformat_minor": 5})


def grade(download, out, *options, status=0):
    options += ("--no-sandbox",) if NO_SANDBOX else ()
    with mock.patch("autograder.grading.pool.run_locally", run_here):
        return command("grade", download, f"--out={out}", *options, status=status)


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    # The notebook has the name of one of the kit's modules, and nothing to do with it.
    files = {"source/hw/search.ipynb": saved(released=False), "source/hw/data/given.txt": "a"}
    work = {
        "right": {"search.ipynb": saved(), "search-Copy1.ipynb": saved("")},
        "twin": {"Untitled.ipynb": saved()},
        "edits": {"search.ipynb": saved("double = abs", plain="pass", later="", setup="pass")},
        "tells": {"search.ipynb": saved(TELLS)},
        "damaged": {"search.ipynb": "{"},
        "in_copy": {"search.ipynb": saved(STUB), "search-Copy1.ipynb": saved()},
        "absent": {},
    }
    for student, own in work.items():
        own |= {"mine.txt": "b", "data/given.txt": "x"}
        files |= {f"submitted/{student}/hw/{name}": text for name, text in own.items()}
    course = write(tmp_path_factory.mktemp("own"), files)
    assert "Answers run: 4." in grade(course, course.with_name("own-marks"))
    return course


def marks_of(out, student):
    row = read_grades(out)[student]
    return {name: float(row[f"search_notebook.{name}"]) for name in TESTS}


def test_each_test_cell_earns_what_nbgrader_gives(course):
    out, right = course.with_name("own-marks"), {name: mark for name, (_, mark) in TESTS.items()}
    assert marks_of(out, "right") == marks_of(out, "twin") == right
    assert marks_of(out, "edits") == right | {"plain": 0, "hidden": 0, "later": 0}
    assert marks_of(out, "absent") == dict.fromkeys(TESTS, 0)
    rows = read_grades(out)
    assert (rows["right"]["max_score"], rows["right"]["search_notebook.why"]) == ("23", "waiting")
    assert "It holds the only answer to plain" in rows["in_copy"]["reason"]
    assert (rows["damaged"]["status"], rows["damaged"]["score"]) == ("could not be read", "")


def test_no_file_of_the_output_holds_a_hidden_test(course):
    out = course.with_name("own-marks")
    files = contents(out)
    for archive in map(zipfile.ZipFile, out.rglob("*.zip")):
        files |= {name: archive.read(name) for name in archive.namelist()}
    assert [name for name, content in files.items() if SECRET.encode() in content] == []
    said = (out / "students/tells/feedback.html").read_text("utf-8")
    assert "A hidden test raised an error" in said and "assert double(3) == 6" in said


def test_a_platforms_download_is_marked_by_the_folder_that_the_course_names(course, tmp_path):
    files = {"in/ann_11_501_search.ipynb": saved(""), "in/ann_11_502_search-1.ipynb": saved()}
    files |= {"in/bob_12_503_search.ipynb": saved("double = abs")}
    write(tmp_path, files | {"hw.toml": f"source = '{course / 'source/hw'}'"})
    grade(tmp_path / "in", tmp_path / "out", f"--course={tmp_path / 'hw.toml'}")
    assert marks_of(tmp_path / "out", "ann")["hidden"] == 2
    (report,) = (tmp_path / "out").glob("students/bob*/report.json")
    assert "raised AssertionError: Twice 2 is 4." in report.read_text("utf-8")


@pytest.mark.parametrize(
    ("code", "said", "status"),
    [("import not_installed", "needs not_installed", 1), ("3", "more than its 2 points", 1),
     ("### AUTOTEST double(1)", "--source_with_tests", 2)],
)  # fmt: skip
def test_a_test_that_cannot_judge_gives_no_mark(tmp_path, code, said, status):
    notebook = saved(tests={"only": (code, 0)})
    course = write(
        tmp_path / "c", {"source/hw/a.ipynb": notebook, "submitted/s/hw/a.ipynb": notebook}
    )
    assert said in grade(course, tmp_path / "out", status=status)


def test_of_several_assignments_one_must_be_named(tmp_path):
    notebook = saved(tests={"only": ("pass", 2)})
    places = [
        f"{top}/{week}/a.ipynb" for top in ("source", "submitted/s") for week in ("week 1", "w2")
    ]
    course = write(tmp_path / "c", dict.fromkeys(places, notebook))
    assert "w2, week 1" in grade(course, tmp_path / "out", status=2)
    grade(course, tmp_path / "out", "--exercise=week 1")
    assert read_grades(tmp_path / "out")["s"]["files"].endswith("week 1/a.ipynb")


def test_the_example_course_of_nbgrader(tmp_path):
    if not (spec := importlib.util.find_spec("nbgrader")):
        pytest.skip("needs nbgrader's files")
    for top in ("source", "submitted"):
        guide = Path(spec.origin).parent / "docs/source/user_guide"
        shutil.copytree(guide / top, tmp_path / "course" / top)
    grade(tmp_path / "course/submitted", tmp_path / "out")
    scores = {s: (r["score"], r["max_score"]) for s, r in read_grades(tmp_path / "out").items()}
    assert scores == {"bitdiddle": ("1.5", "13"), "hacker": ("3", "13")}


def test_an_assignment_of_only_manual_items(tmp_path):
    course = "name = 'Essay'\nmodules = []\nlate_penalty = 0.5\n"
    course += "canvas_late_policy = false\n[manual]\nessay = 10"
    roster = "Student,ID,Section,Essay (7)\nPoints Possible,,,10\nAnn,11,A,\nBob,12,A,\nCy,13,A,\n"
    files = {"in/ann_11_501_essay.md": "My own words.", "in/bob_LATE_12_502_essay.md": "Mine."}
    files["in/bob_12_400_essay.md"] = "On time, but empty."
    write(tmp_path, files | {"hw.toml": course, "roster.csv": roster})
    out = tmp_path / "out"
    options = (f"--course={tmp_path / 'hw.toml'}", f"--roster={tmp_path / 'roster.csv'}")
    grade(tmp_path / "in", out, *options)
    assert "My own words." in (out / "desk/marker.html").read_text("utf-8")
    write(out, {"adjustments.csv": "student,item,value,comment\n11,essay,8,\n12,essay,8,\n"})
    grade(tmp_path / "in", out, *options)
    assert [row["score"] for row in read_grades(out).values()] == ["8", "4", "0"]
    uploaded = (out / "upload/grades.csv").read_text("utf-8-sig").splitlines()
    assert [line.rpartition(",")[2] for line in uploaded[-3:]] == ["8", "4", "0"]
