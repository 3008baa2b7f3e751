"""The output folder, with the jobs' verdicts supplied by the test."""

import codecs
import errno
import json
import os
import shutil
from pathlib import Path

import pytest
import typer

from autograder.classroom.run import class_run
from autograder.classroom.run.output_folder import LOCK, UNFINISHED
from autograder.cli import grade as command
from autograder.core.errors import UserError
from autograder.core.locking import locked
from autograder.core.result import Report, TaskResult
from autograder.course.settings import Settings, read_course
from autograder.grading import fingerprints
from autograder.grading.jobs import Outcome, fault
from tests.classroom.conftest import by_content
from tests.classroom.samples import PERCENT, RIGHT, contents, read_grades, write

TWO_TASKS = '["metrics.accuracy", "curves.predict_at"]'
BOTH = {"one/metrics.py": RIGHT, "one/curves.py": "", "two/metrics.py": PERCENT}
EVERY_JOB = ["curves", "metrics", "metrics"]


@pytest.fixture
def out(classroom):
    return classroom.out


@pytest.fixture
def jobs_run(grade, classroom):
    def jobs_run(files, course="", **options):
        grade(files, course, tasks=TWO_TASKS, **options)
        return sorted(classroom.ran)

    return jobs_run


def test_a_rerun_grades_nothing_and_changes_nothing(jobs_run, out):
    assert jobs_run(BOTH) == EVERY_JOB
    before = contents(out)
    assert jobs_run(BOTH) == []
    changed = [path.name for path, now in contents(out).items() if now != before[path]]
    assert changed == ["record.sqlite"] and not (out / UNFINISHED).exists()


def test_only_a_changed_file_is_regraded(jobs_run):
    files = BOTH | {"one/curves.py": "import helper", "one/helper.py": ""}
    jobs_run(files)
    assert jobs_run(files | {"one/notes.py": "x = 1"}) == []
    assert jobs_run(files | {"one/helper.py": "x = 1"}) == ["curves"]


@pytest.mark.parametrize("change", ["seed = 1", 'tier = "full"', "time_factor = 2"])
def test_a_changed_setting_regrades_everything(jobs_run, change):
    assert jobs_run(BOTH) == jobs_run(BOTH, change) == EVERY_JOB


def test_changed_points_run_no_code(jobs_run, out):
    jobs_run(BOTH)
    assert jobs_run(BOTH, "[points]\ncurves.predict_at = 2.5") == []
    assert read_grades(out)["one"]["curves.predict_at"] == "2.5"


def test_a_verdict_from_outside_the_sandbox_is_not_reused_inside(jobs_run):
    assert jobs_run(BOTH, no_sandbox=True) == jobs_run(BOTH) == EVERY_JOB


def test_a_verdict_from_inside_the_sandbox_is_reused_outside(jobs_run):
    assert jobs_run(BOTH) and not jobs_run(BOTH, no_sandbox=True)


def test_a_changed_grader_regrades_its_module(jobs_run, monkeypatch):
    jobs_run(BOTH)
    real = fingerprints.grader_fingerprint
    monkeypatch.setattr(
        fingerprints, "grader_fingerprint", lambda m: real(m) + "2" * (m == "curves")
    )
    assert jobs_run(BOTH) == ["curves"]


def test_work_can_be_graded_anew_and_the_new_verdict_lasts(jobs_run, grade, classroom, out):
    jobs_run(BOTH)
    classroom.verdict = lambda job: Outcome(
        [TaskResult(t.id, "passed", 1, 1) for t in job.settings.tasks]
    )
    assert jobs_run(BOTH, anew=True) == EVERY_JOB
    assert jobs_run(BOTH) == [] and read_grades(out)["two"]["score"] == "1"


def test_a_fault_is_no_zero_and_is_tried_again(jobs_run, classroom, out):
    classroom.verdict = lambda job: fault(job.settings, "It broke.")
    with pytest.raises(typer.Exit):
        jobs_run(BOTH)
    row = read_grades(out)["two"]
    assert (row["status"], row["score"], row["metrics.accuracy"]) == ("grader fault", "", "")
    assert "It broke." in row["reason"]
    report = json.loads(classroom.text("students/two/report.json"))
    assert report["score"] is None and report["tasks"][0]["score"] is None
    classroom.verdict = by_content
    assert jobs_run(BOTH) == EVERY_JOB
    assert read_grades(out)["two"]["status"] == "graded"


def test_a_fault_in_reading_costs_only_that_student(jobs_run, out, monkeypatch):
    read = class_run.attempts_of
    monkeypatch.setattr(
        class_run, "attempts_of", lambda who, *what: read(who, *what) if who.entries[1:] else 1 / 0
    )
    with pytest.raises(typer.Exit):
        jobs_run(BOTH)
    assert [row["status"] for row in read_grades(out).values()] == ["graded", "grader fault"]


def test_an_unreadable_module_leaves_the_others_marked(grade):
    row = grade(
        BOTH | {"one/curves.py": "", "three/curves.ipynb": "{", "three/metrics.py": RIGHT},
        tasks=TWO_TASKS,
    )["three"]
    assert (row["status"], row["score"], row["max_score"]) == ("could not be read", "1", "2")
    assert (row["metrics.accuracy"], row["curves.predict_at"]) == ("1", "")


def test_work_whose_owner_is_in_doubt_gets_no_mark(grade):
    rows = grade({"aaa_501_9001_metrics.py": PERCENT, "bbb_501_9002_metrics.py": RIGHT})
    assert [(row["status"], row["score"]) for row in rows.values()] == [("ambiguous", "")] * 2


def test_only_a_formula_is_escaped_in_the_spreadsheet(grade, out):
    formulas, plain = ["=1+1", "@SUM(A1)", "-A1", "+A1"], ['O\'Quote, "Jr"', "-7", "a=b", "名前"]
    rows = grade({f"{name}/metrics.py": RIGHT for name in formulas + plain})
    assert (out / "grades.csv").read_bytes().startswith(codecs.BOM_UTF8 + b"student,status,")
    assert set(rows) == {*plain, *(f"'{name}" for name in formulas)}


def test_the_lms_columns(grade):
    files = {"slow_LATE_7_1_metrics.py": RIGHT, "quick_8_2_metrics.py": RIGHT}
    rows = grade(files | {"quick_LATE_8_3_notes.txt": "", "typed_LATE_9_text.html": ""})
    assert [(row["user_id"], row["late"]) for row in rows.values()] == [
        ("8", "no"),
        ("7", "yes"),
        ("9", "yes"),
    ]
    assert "handed in as text" in rows["typed"]["reason"]


def test_every_student_gets_a_folder_of_their_own_on_any_system(grade, out):
    students = ["case", "CASE", "a:b", "a?b", "nul", "x" * 200]
    grade({f"{name}/metrics.py": RIGHT for name in students})
    reports = {path.parent.name.lower(): path for path in out.glob("students/*/report.json")}
    assert {json.loads(path.read_bytes())["student"] for path in reports.values()} == {*students}


def test_students_text_stays_text_and_the_class_page_names_who_erred(grade, classroom, out):
    words = {"finding": "<img>", "mistake": "percent", "advice": "Return a share."}
    classroom.verdict = lambda job: Outcome(
        [TaskResult("metrics.accuracy", "failed", 0, 1, **words)]
    )
    classroom.adjust("a#b,accuracy,1,<img>")
    files = {"<img src=x>/metrics.py": PERCENT, "a#b/metrics.py": f"{PERCENT}# <img>"}
    grade(files | {"a#b/essay.md": "<img>", "a#b/essay.html": "&lt;img&gt;"})
    pages = [path.read_text(encoding="utf-8") for path in out.rglob("*.html")]
    assert len(pages) == 4 and not any("<img" in page for page in pages)
    page = classroom.text("class.html")
    lesson = page[page.index("What to teach again") : page.index("Needs a look")]
    assert (
        "percent" in lesson
        and "&lt;img src=x&gt;" in lesson
        and "desk/marker.html#" in lesson
        and "students/a%23b/" in page
    )


def test_what_a_student_receives_does_not_depend_on_the_seed(jobs_run, out):
    jobs_run(BOTH)
    before = contents(out / "students")
    assert jobs_run(BOTH, "seed = 5")
    assert contents(out / "students") == before


@pytest.mark.parametrize(
    ("place", "cause"),
    [("class/marks", "overlaps"), ("class", "overlaps"), ("mine", "exists"), ("file", "a file")],
)
def test_the_output_never_lands_on_someones_files(tmp_path, classroom, place, cause):
    write(tmp_path, {"class/a/metrics.py": "", "mine/grades.csv": "by hand", "file": ""})
    with pytest.raises(UserError, match=cause):
        command.grade(tmp_path / "class", tmp_path / place)


def test_an_interrupted_regrade_says_so_and_mixes_nothing(jobs_run, classroom, out):
    def interrupted(job):
        if classroom.ran[1:]:
            raise KeyboardInterrupt
        return by_content(job)

    jobs_run(BOTH)
    before = [contents(out / "students"), read_grades(out)]
    classroom.verdict = interrupted
    with pytest.raises(typer.Exit):
        jobs_run(BOTH | {"one/metrics.py": PERCENT}, "seed = 2")
    assert [contents(out / "students"), read_grades(out)] == before
    assert "has not finished" in classroom.text(UNFINISHED)


def test_a_second_run_into_a_busy_folder_is_refused(jobs_run, out):
    out.mkdir()
    with locked(out / LOCK, 0), pytest.raises(UserError, match="Another run"):
        jobs_run(BOTH)
    assert jobs_run(BOTH) == EVERY_JOB


def test_reports_that_go_missing_even_during_a_run_are_written_again(jobs_run, classroom, out):
    def clearing(job):
        shutil.rmtree(out / "students")
        return by_content(job)

    jobs_run(BOTH)
    before = contents(out / "students" / "one")
    classroom.verdict = clearing
    jobs_run(BOTH | {"two/metrics.py": f"{RIGHT}# again"})
    assert contents(out / "students" / "one") == before


def test_grading_one_student_into_a_classs_folder_says_so_and_loses_nothing(grade, classroom, out):
    whole = grade(BOTH)
    assert grade({"submitted/one/metrics.py": RIGHT})["two"] == whole["two"]
    assert "lacks 1 student, whose work stays in the record and is marked: two" in classroom.said
    assert (out / "code/two/metrics.py").read_text() == PERCENT


def test_an_edited_grades_file_is_kept(grade, classroom, out):
    grade(BOTH)
    edited = (out / "grades.csv").read_bytes().replace(b"graded,0", b"graded,0.5")
    (out / "grades.csv").write_bytes(edited)
    assert grade(BOTH)["two"]["score"] == "0"
    assert (out / "earlier/1/grades.csv").read_bytes() == edited
    assert "was edited" in classroom.said and "add a row to" in classroom.said


def test_a_file_that_is_open_elsewhere_is_named_and_nothing_is_lost(
    grade, classroom, out, monkeypatch
):
    def in_use(draft, path, replace=os.replace):
        if path.name == "grades.csv":
            raise PermissionError(errno.EACCES, "Access is denied", str(draft))
        replace(draft, path)

    before, mended = grade(BOTH), BOTH | {"two/metrics.py": f"{RIGHT}# mended"}
    with monkeypatch.context() as patch, pytest.raises(OSError, match="Excel") as caught:
        patch.setattr(os, "replace", in_use)
        grade(mended)
    assert caught.value.filename == str(out / "grades.csv")
    assert read_grades(out) == before and (out / UNFINISHED).exists()
    assert grade(mended)["two"]["score"] == "1" and not classroom.ran


def test_a_folder_of_the_first_release_opens_and_keeps_its_columns(grade, classroom, out):
    stored = Path(__file__).parent.parent / "formats" / "class-results-1.json"
    before = read_grades(write(out, json.loads(stored.read_bytes())))
    old_report = json.loads(classroom.text("students/two_2/report.json"))
    rows = grade({"one_1_11_metrics.py": RIGHT, "two_LATE_2_12_metrics.py": PERCENT})
    for name, row in before.items():
        assert list(rows[name].items()) == [*row.items(), ("similar_to", "")]
    report = json.loads(classroom.text("students/two_2/report.json"))
    assert old_report.keys() <= report.keys()
    assert Report.from_dict(report).score == Report.from_dict(old_report).score
    assert read_grades(out / "earlier/1") == before


def test_an_empty_course_file_draws_a_warning(tmp_path, capsys):
    assert read_course(write(tmp_path, {"c.toml": "# later"}) / "c.toml") == Settings()
    assert "is empty" in capsys.readouterr().err


def test_one_huge_hand_in_costs_only_its_own_row(grade, monkeypatch):
    monkeypatch.setattr("autograder.classroom.intake.answers.MAX_UNPACKED_BYTES", 1000)
    rows = grade(BOTH | {f"huge/{n}.ipynb": " " * 600 for n in range(2)})
    assert [row["status"] for row in rows.values()] == ["could not be read", "graded", "graded"]
    assert "more than 1,000 bytes" in rows["huge"]["reason"]
