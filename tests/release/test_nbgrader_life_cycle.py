"""The real nbgrader, from `generate_assignment` to `export`, with its file exchange."""

import csv
import html
import json
import os
import re
import shutil
import sys
from dataclasses import replace
from types import SimpleNamespace
from unittest import mock

import pytest

from autograder.course import syllabus
from autograder.grading.jobs import Confinement, fault
from tests.release.course import (
    ANSWERS,
    CONFINEMENT,
    POINTS,
    RECALL_AS_PRECISION,
    SEED,
    answer,
    hand_in,
    marks_without,
    nbgrader,
    nbgrader_marks,
    read_json,
    release,
    run,
    run_here,
    solution_lines,
)

pytest.importorskip("nbgrader")
pytestmark = [
    pytest.mark.heavy,
    pytest.mark.skipif(sys.platform == "win32", reason="nbgrader has no exchange there"),
]

LOST = {"partial": ANSWERS["partial"][1], "renamed": [], "untouched": list(POINTS)}
NO_MARKS = dict.fromkeys(POINTS)

# As the Formgrader and instructors' own scripts do it. It has no guard against being imported.
THROUGH_THE_API = """\
from nbgrader.apps import NbGrader, NbGraderAPI
print("script started")
app = NbGrader()
app.load_config_file()
print(NbGraderAPI(config=app.config).autograde("metrics", "partial")["success"])
"""


@pytest.fixture(scope="module")
def term(tmp_path_factory, course_file):
    root = tmp_path_factory.mktemp("term")
    course, home, exchange = root / "ml101", root / "home", root / "exchange"
    home.mkdir()
    exchange.mkdir()
    exchange.chmod(0o777)
    shared = (f"--Exchange.root={exchange}", "--CourseDirectory.course_id=ml101")

    release("nbgrader", course, f"--course={course_file}")
    nbgrader("generate_assignment", "metrics", cwd=course)
    nbgrader("release_assignment", "metrics", *shared, cwd=course)
    nbgrader("fetch_assignment", "metrics", *shared, cwd=home)
    shutil.copy(course / "nbgrader_config.py", home)
    path = home / "metrics" / "metrics.ipynb"
    fetched = path.read_text(encoding="utf-8")
    path.write_text(json.dumps(answer(json.loads(fetched), ANSWERS["partial"][0])))
    validated = nbgrader("validate", path, cwd=home, AUTOGRADER_SEED="must not be read")

    nbgrader("submit", "metrics", "--student=partial", *shared, cwd=home)
    nbgrader("collect", "metrics", *shared, cwd=course)
    timestamp = (course / "submitted/partial/metrics/timestamp.txt").read_text()
    others = {
        "renamed": {"my work.ipynb": answer(json.loads(fetched), {})},
        "untouched": {"metrics.ipynb": fetched},
    }
    for student, files in others.items():
        receipts = {"timestamp.txt": timestamp, "submission_secret.txt": student}
        hand_in(course, student, files | receipts)

    # Releasing again must leave what has been handed in gradable.
    release("nbgrader", course, f"--course={course_file}", "--force")
    nbgrader("generate_assignment", "metrics", "--force", cwd=course)
    (root / "script.py").write_text(THROUGH_THE_API)
    scripted = run(sys.executable, root / "script.py", cwd=course, **CONFINEMENT)
    nbgrader(
        "autograde", "metrics", cwd=course, AUTOGRADER_COURSE=os.path.relpath(course_file, course)
    )
    nbgrader("generate_feedback", "metrics", cwd=course)
    nbgrader("release_feedback", "metrics", *shared, cwd=course)
    return SimpleNamespace(
        course=course, exchange=exchange, fetched=fetched, validated=validated, scripted=scripted
    )


@pytest.fixture
def course(term, tmp_path):
    return shutil.copytree(term.course, tmp_path / "ml101")


def exported(course):
    nbgrader("export", cwd=course)
    with (course / "grades.csv").open() as file:
        return {row["student_id"]: row["score"] for row in csv.DictReader(file)}


def mark_by_hand(course, student, **scores):
    from nbgrader.api import Gradebook

    with Gradebook(f"sqlite:///{course / 'gradebook.db'}") as book:
        for task, score in scores.items():
            book.find_grade(f"test_{task}", "metrics", "metrics", student).manual_score = score
        book.db.commit()


def feedback_text(term, student):
    page = term.course / "feedback" / student / "metrics" / "metrics.html"
    return html.unescape(re.sub(r"<[^>]*>", "", page.read_text(encoding="utf-8")))


@pytest.mark.parametrize("student", LOST)
def test_each_student_gets_the_true_mark_for_each_task(term, student):
    assert nbgrader_marks(term.course, student) == marks_without(LOST[student])


def test_the_export_holds_the_totals_and_a_markers_grade_outlives_a_regrade(course):
    totals = {name: str(sum(marks_without(lost).values())) for name, lost in LOST.items()}
    assert exported(course) == totals
    mark_by_hand(course, "partial", f1=1.25)
    nbgrader("autograde", "metrics", "--force", cwd=course)
    assert exported(course) == totals | {"partial": "4.25"}


def test_a_script_that_uses_nbgraders_api_runs_once(term):
    assert term.scripted.count("script started") == 1
    assert term.scripted.split()[-1] == "True"


def test_validate_reports_the_failing_cells_with_their_diagnosis(term):
    assert "VALIDATION FAILED ON 2 CELL(S)" in term.validated
    assert "This is recall" in term.validated
    assert "Traceback" not in term.validated


def test_validate_tells_the_student_when_another_file_would_be_marked(term, tmp_path):
    solved = json.dumps(answer(json.loads(term.fetched), {}))
    for name in ("metrics.ipynb", "metrics-Copy1.ipynb"):
        (tmp_path / name).write_text(solved.replace("import numpy", f"'{name}'; import numpy"))
    assert "Success!" in nbgrader("validate", tmp_path / "metrics.ipynb", cwd=term.course)
    said = nbgrader("validate", tmp_path / "metrics-Copy1.ipynb", cwd=term.course)
    assert "FAILED ON 1 CELL" in said and "metrics.ipynb would be marked" in said


def test_follow_through_applies_as_it_does_in_grade(course, course_file):
    own = course / "own.toml"
    own.write_text(f"follow_through = true\n{course_file.read_text()}")
    release("nbgrader", course, f"--course={own}")
    nbgrader("autograde", "metrics", "--force", "--student=partial", cwd=course)
    assert nbgrader_marks(course, "partial") == marks_without(["precision"])


def test_feedback_names_the_file_that_was_marked(term):
    assert "marked from my work.ipynb" in feedback_text(term, "renamed")


def test_feedback_shows_the_diagnosis(term):
    assert RECALL_AS_PRECISION.splitlines()[1] in feedback_text(term, "partial")
    assert "This is recall" in feedback_text(term, "partial")
    assert "✓ accuracy" in feedback_text(term, "renamed")


def test_feedback_is_released_under_the_name_that_the_student_will_ask_for(term):
    from nbgrader.utils import notebook_hash

    page = notebook_hash(secret="renamed", notebook_id="my work") + ".html"
    assert list(term.exchange.rglob(page))


def test_nothing_that_students_get_holds_a_solution(term):
    handed_out = term.fetched + feedback_text(term, "untouched")
    assert solution_lines("metrics")
    assert [line for line in solution_lines("metrics") if line in handed_out] == []


def test_nothing_that_students_get_holds_the_seed(term):
    files = [path for path in term.exchange.rglob("*") if path.is_file()]
    assert sum(path.suffix == ".html" for path in files) >= len(LOST)
    assert [path for path in files if SEED.encode() in path.read_bytes()] == []


def test_a_bad_course_file_stops_autograde_instead_of_giving_zeros(course):
    arguments = ("autograde", "metrics", "--force")
    printed = nbgrader(*arguments, cwd=course, status=1, AUTOGRADER_COURSE="mistyped.toml")
    assert "mistyped.toml: No such file" in printed and "Traceback" not in printed
    assert "--no-execute" in nbgrader(*arguments, "--no-execute", cwd=course, status=1)
    assert nbgrader_marks(course, "renamed") == POINTS


def test_with_no_sandbox_it_stops_and_says_how_to_go_on(course, monkeypatch):
    def run_confined_as_asked(jobs, size):
        for job in jobs:
            assert not job.confinement.sandboxed
            # The same job with a sandbox has been run already.
            known = replace(job, confinement=Confinement(not CONFINEMENT))
            yield job, next(run_here([known], size))[1]

    monkeypatch.setattr("autograder.worker.host.sandbox.why_unavailable", lambda *_: "it is broken")
    arguments = ("autograde", "metrics", "--force", "--student=renamed")
    printed = nbgrader(*arguments, cwd=course, status=1, AUTOGRADER_NO_SANDBOX="")
    assert "it is broken" in printed and "AUTOGRADER_NO_SANDBOX=1" in printed
    assert (course / "autograded/renamed/metrics/metrics.ipynb").exists()
    nbgrader(*arguments, cwd=course, runner=run_confined_as_asked, AUTOGRADER_NO_SANDBOX="1")
    assert nbgrader_marks(course, "renamed") == POINTS


def test_a_fault_is_no_mark_and_the_next_run_tries_again(course):
    def broken(jobs, size):
        return ((job, fault(job.settings, "The machine failed.")) for job in jobs)

    arguments = ("autograde", "metrics", "--force", "--student=renamed")
    printed = nbgrader(*arguments, cwd=course, status=1, runner=broken)
    assert "renamed, metrics: The machine failed." in printed
    assert nbgrader_marks(course, "renamed") == NO_MARKS
    assert exported(course)["renamed"] == ""
    assert nbgrader("autograde", "metrics", cwd=course).count("Skipping existing") == 2
    assert nbgrader_marks(course, "renamed") == POINTS


def test_a_damaged_file_waits_for_a_marker(course):
    hand_in(course, "damaged", {"metrics.ipynb": '{"cells": ['})
    for _ in range(2):
        assert "cut short" in nbgrader("autograde", "metrics", cwd=course, status=1)
    mark_by_hand(course, "damaged", **dict.fromkeys(POINTS, 1))
    nbgrader("autograde", "metrics", cwd=course)
    assert exported(course)["damaged"] == "4.0"


def test_what_a_killed_run_leaves_is_marked_by_the_next(course):
    class Killed(BaseException):
        pass

    arguments = ("autograde", "metrics", "--force", "--student=renamed")
    with (
        mock.patch("autograder.release.nbgrader.handed_in.HandedIn.mark", side_effect=Killed),
        pytest.raises(Killed),
    ):
        nbgrader(*arguments, cwd=course)
    assert (course / "autograded/renamed/metrics/timestamp.txt").exists()
    assert nbgrader_marks(course, "renamed") == NO_MARKS
    nbgrader("autograde", "metrics", cwd=course)
    assert nbgrader_marks(course, "renamed") == POINTS


@pytest.mark.slow
@pytest.mark.parametrize("module", syllabus.modules())
def test_a_source_notebook_earns_full_marks_and_its_released_form_none(module, tmp_path):
    release("nbgrader", tmp_path, f"--exercise={module}", "--quick")
    nbgrader("generate_assignment", module, cwd=tmp_path)
    for stage in ("source", "release"):
        shutil.copytree(tmp_path / stage / module, tmp_path / "submitted" / stage / module)
    nbgrader("autograde", module, cwd=tmp_path, AUTOGRADER_SEED=SEED)

    points = {task.name: task.points for task in syllabus.modules()[module].tasks}
    assert nbgrader_marks(tmp_path, "source", module) == points
    assert nbgrader_marks(tmp_path, "release", module) == dict.fromkeys(points, 0)
    marked = read_json(tmp_path / "autograded" / "release" / module / f"{module}.ipynb")
    errors = [out["evalue"] for cell in marked["cells"] for out in cell.get("outputs", [])]
    assert errors == [f"{module}.{name}: todo" for name in points]
    code = "".join("".join(cell["source"]) for cell in marked["cells"])
    assert [line for line in solution_lines(module) if line in code] == []
