"""Policy and people's decisions, applied to verdicts."""

import json
from datetime import datetime, timedelta

import pytest

from autograder.core.errors import UserError
from autograder.course import material
from autograder.grading.jobs import run_job
from tests.classroom.samples import PERCENT, RIGHT, contents, notebook, write

TWO = {"aaa_1001_9001_metrics.py": RIGHT, "bbb_LATE_1002_9002_metrics.py": PERCENT}
LATE = "due = 2027-02-01T23:59:00-05:00\nlate_penalty = 0.1\n"
ONCE = "late_penalty = 0.1\n"  # With no due, a bare "late" is charged once.
HALF = "[partial]\npercent = 0.5\n"

OWN = """\
import numpy as np

def precision(y_true, y_pred, positive=1):
    alarms = y_pred == positive
    return int(np.sum(y_true[alarms] == positive)) / int(np.sum(alarms))

def recall(y_true, y_pred, positive=1):
    real = y_true == positive
    return np.mean(y_pred[real] == positive) if real.any() else 0.0

SCORERS = [precision, recall]

def f1(y_true, y_pred, positive=1):
    p, r = (score(y_true, y_pred, positive) for score in SCORERS)
    return 2 * p * r / (p + r) if p + r else 0.0
"""
THREE_TASKS = '["metrics.precision", "metrics.recall", "metrics.f1"]'


def scores(rows):
    return [row["score"] for row in rows.values()]


def attempt(user, time):
    return f"hw_{user}_attempt_{time}_metrics.py"


def test_a_newly_paid_mistake_runs_only_the_answers_that_show_it(really_grade, classroom):
    assert scores(really_grade(TWO)) == ["1", "0"]
    assert scores(really_grade(TWO, HALF)) == ["1", "0.5"] and len(classroom.ran) == 1
    assert scores(really_grade(TWO)) == ["1", "0"] and not classroom.ran
    assert {change[-1] for change in classroom.changes()} == {"policy"}


def test_a_policy_or_an_override_changes_marks_and_runs_no_code(grade, classroom):
    assert scores(grade(TWO, HALF.replace("0.5", "0.25"))) == ["1", "0.25"]
    assert scores(grade(TWO, HALF)) == ["1", "0.5"] and not classroom.ran
    assert scores(grade(TWO, ONCE + HALF)) == ["1", "0.45"] and not classroom.ran
    classroom.adjust("1002,metrics.accuracy,0.8,Nearly", "bbb,late,excused,")
    assert scores(grade(TWO, ONCE + HALF)) == ["1", "0.8"] and not classroom.ran
    page = classroom.text("students/bbb*/feedback.html")
    assert "A marker gave this 0.8 points. The automatic mark was 0.5." in page and "Nearly" in page
    assert json.loads(classroom.text("students/bbb*/report.json"))["score"] == 0.8


def test_each_started_day_costs_its_share_in_the_zone_of_due(grade, classroom):
    times = {
        "a": "02-01-23-59-59",
        "b": "02-02-00-00-00",
        "c": "02-03-00-00-00",
        "d": "03-01-00-00-00",
    }
    files = {attempt(user, f"2027-{time}"): RIGHT for user, time in times.items()}
    rows = grade(files, LATE)
    assert scores(rows) == ["1", "0.9", "0.8", "0"]
    assert [row["late"] for row in rows.values()] == ["no", "yes", "yes", "yes"]
    classroom.adjust("c,late,2027-02-02 23:59,Extension", "d,late,2027-03-01,")
    assert scores(grade(files, LATE)) == ["1", "0.9", "0.9", "1"]


@pytest.mark.parametrize(
    ("on_time", "late", "score", "which"),
    [(RIGHT, RIGHT + "#", "1", "on-time"), (PERCENT, RIGHT, "0.9", "late")],
)
def test_the_better_attempt_after_the_penalty_counts(grade, classroom, on_time, late, score, which):
    files = {"aaa_1_11_metrics.py": on_time, "aaa_LATE_1_12_metrics-1.py": late}
    assert grade(files)["aaa"]["files"] == "aaa_LATE_1_12_metrics-1.py"
    row = grade(files, ONCE)["aaa"]
    assert (row["score"], row["late"] == "yes", classroom.ran) == (score, which == "late", [])
    assert f"The {which} attempt counts" in classroom.text("students/*/feedback.html")
    assert classroom.text("code/*/metrics.py") == (late if which == "late" else on_time)


def test_manual_marks_count_in_the_choice_of_an_attempt(grade, classroom):
    files = {"aaa_1_11_metrics.py": PERCENT, "aaa_LATE_1_12_metrics-1.py": RIGHT}
    classroom.adjust("1,essay,20,")
    assert scores(grade(files, ONCE + "[manual]\nessay = 20")) == ["20"]


def test_an_extension_that_cannot_be_checked_is_a_doubt(grade, classroom):
    classroom.adjust("1002,late,2027-02-04 23:59,")
    assert "extension cannot be checked" in grade(TWO, LATE)["bbb"]["reason"]


def test_a_penalty_that_cannot_apply_is_remarked_on(grade, classroom):
    grade({"one/metrics.py": RIGHT, "two/metrics.py": RIGHT}, LATE)
    assert "late_penalty changed no mark" in classroom.said


def test_an_unmarked_item_waits_and_is_no_zero(grade, classroom):
    classroom.adjust('1001,essay,"3,5",Good, but short', "1002,essay,,")
    rows = grade(TWO, "[manual]\nessay = 5")
    assert [(r["essay"], r["score"], r["max_score"]) for r in rows.values()] == [
        ("3.5", "4.5", "6"),
        ("waiting", "0", "6"),
    ]
    assert "Good, but short" in classroom.text("students/aaa*/feedback.html")
    assert "waiting for a marker" in classroom.text("students/bbb*/feedback.html")


def test_same_as_gives_the_partners_marks(grade, classroom):
    classroom.adjust("1002,same_as,1001,Worked as a pair", "1001,essay,4,")
    assert scores(grade(TWO, LATE + "[manual]\nessay = 5")) == ["5", "5"]
    assert "Worked as a pair" in classroom.text("students/bbb*/feedback.html")


def test_an_override_is_flagged_once_its_work_changes_until_it_is_looked_at(grade, classroom):
    classroom.adjust("1002,accuracy,0.5,")
    grade(TWO)
    changed = TWO | {"bbb_LATE_1002_9002_metrics.py": PERCENT + "# again"}
    for _ in range(2):
        assert "has changed since" in grade(changed)["bbb"]["reason"]
    classroom.adjust("1002,accuracy,0.5,Checked again")
    assert grade(changed)["bbb"]["reason"] == ""


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ("1009,accuracy,1,", "no student '1009'"),
        ("1001,acuracy,1,", "Did you mean metrics.accuracy"),
        ("1001,accuracy,1.5,", "over the maximum"),
        ("1001,accuracy,half,", "must be a number"),
        ("1001,accuracy,0,5", "could be a mark"),
        ("bbb,accuracy,0.25,", "line 2 gives bbb another value"),
        ("1001,late,2/4/2027 23:59,", "either way"),
        ("1001,same_as,aaa,", "circle"),
        ('1001,accuracy,1,"Unclosed\n1002,late,excused,', "quotes"),
    ],
)
def test_a_bad_adjustment_gives_its_line_before_anything_runs(grade, classroom, row, cause):
    classroom.adjust("1002,accuracy,0.5,", row)
    with pytest.raises(UserError, match=f"line 3: .*{cause}"):
        grade(TWO)
    assert not classroom.ran


@pytest.mark.parametrize(
    "text",
    [
        "\ufeffstudent,item,value,comment\r\n1002,accuracy,0.5,\r\n",
        "Week 2;;;\n;;;\nStudent;Item;Value;Comment\n\n1002.0;Metrics.Accuracy;0,5;\n;;;\n",
        "sep=\t\nVALUE\tSTUDENT\tITEM\n 0.5 \tBBB\taccuracy",
    ],
)
def test_adjustments_as_spreadsheets_save_them_are_read_and_never_rewritten(grade, classroom, text):
    path = write(classroom.folder, {"mine.csv": text}) / "mine.csv"
    assert scores(grade(TWO, adjustments=[path])) == ["1", "0.5"]
    assert path.read_bytes() == text.encode()


@pytest.mark.parametrize(
    ("course", "cause"),
    [
        ("late_penalty = 10", "share from 0 to 1"),
        ("due = 2027-02-01T23:59:00", "with its zone"),
        ('follow_through = "yes"', "true or false"),
        ("[partial]\nempty-denominater = 0.5", "Did you mean empty-denominator"),
        ("[partial]\naccuracy = 0.5", "no mistake 'accuracy'"),
        ("[partial]\njust-short = 0.5", "never pay"),
        ("[partial]\nwraps-round = 0.5", "never pay"),
        ("late_penalty = 0.1\ncanvas_late_policy = true", "charged twice"),
        ("[manual]\nlate = 2", "a name that the kit uses"),
        ("[manual]\nessay = 5\nlate_penalty = 0.1", "above the"),
    ],
)
def test_a_bad_policy_is_refused(grade, course, cause):
    with pytest.raises(UserError, match=cause):
        grade(TWO, course)


def test_follow_through_charges_a_slip_once_and_shows_no_solution(really_grade, classroom):
    peeks = "import sys; print([vars(m) for m in sys.modules.values() if 'precision' in str(m)])"
    circle = "def precision(a, b, c=1): return recall(b, a, c)\n"
    circle += "def recall(a, b, c=1): return precision(b, a, c)"
    files = {
        "circle/metrics.py": circle,
        "module/metrics.py": OWN,
        "notebook/metrics.ipynb": notebook(*OWN.split("\n\n")),
        "two-slips/metrics.py": OWN.replace("return 2 * p", f"{peeks}\n    return 3 * p"),
    }
    assert scores(really_grade(files, tasks=THREE_TASKS)) == ["0", "1", "1", "1"]
    follow = "follow_through = true"
    assert scores(really_grade(files, follow, tasks=THREE_TASKS)) == ["0", "2", "2", "1"]
    assert len(classroom.ran) == 3
    assert "only through your precision" in classroom.text("students/module/feedback.html")
    line = "if not alarms.any()"
    assert line in material.solution("metrics")
    for name, content in contents(classroom.out).items():
        assert b"_metrics_precision" not in content, name
        # A marker's desk may hold the solution, to compare similar work with.
        assert line.encode() not in content or name.parts[0] == "desk", name
    really_grade(files, follow, tasks=THREE_TASKS)
    assert not classroom.ran


def test_follow_through_pays_nothing_for_a_stub_that_was_never_started(really_grade):
    stub = "def precision(y_true, y_pred, positive=1):\n    raise NotImplementedError\n"
    files = {"a/metrics.py": f"{OWN}\n{stub}", "b/": ""}
    assert scores(really_grade(files, "follow_through = true", tasks=THREE_TASKS))[0] == "1"


def test_a_retry_holds_only_the_solution_that_is_put_right(really_grade, classroom):
    sent = []
    classroom.verdict = lambda job: sent.append(job) or run_job(job)
    really_grade({"a/metrics.py": OWN, "b/": ""}, "follow_through = true", tasks=THREE_TASKS)
    added = sent[-1].submission.files["metrics.py"].decode()
    assert [added.count(f"def {name}") for name in ("precision", "recall", "f1")] == [2, 1, 1]


@pytest.mark.filterwarnings("ignore:Object of type")
def test_an_nbgrader_course_gives_its_roster_dates_and_markers_work(grade, classroom):
    api = pytest.importorskip("nbgrader.api")
    files = {"submitted/hasty/hw1/metrics.py": PERCENT}
    for student in ("hasty", "slow", "excused"):
        files[f"submitted/{student}/hw2/metrics.py"] = RIGHT
        files[f"submitted/{student}/hw2/timestamp.txt"] = "2027-02-02 12:00:00.000000 UTC"
    course = write(classroom.folder / "course", files)
    with api.Gradebook(f"sqlite:///{course / 'gradebook.db'}") as book:
        for week in ("hw1", "hw2"):
            book.add_assignment(week, duedate=datetime(2027, 2, 1, 23, 59))
            book.add_notebook("metrics", week)
        for cell, points in (("test_accuracy", 1), ("essay", 4)):
            book.add_grade_cell(cell, "metrics", "hw2", max_score=points, cell_type="code")
        book.add_solution_cell("essay", "metrics", "hw2")
        for student in ("hasty", "slow", "excused", "absent"):
            book.add_student(student)
            book.add_submission("hw2", student)
        book.find_submission("hw2", "excused").extension = timedelta(days=1)
        book.find_grade("test_accuracy", "metrics", "hw2", "hasty").manual_score = 0.5
        book.find_grade("essay", "metrics", "hw2", "excused").manual_score = 3
        book.find_comment("essay", "metrics", "hw2", "excused").manual_comment = "Clear"
        book.db.commit()
    before = contents(course)
    with pytest.raises(UserError, match="hw1 and hw2 both hold metrics"):
        grade(course)
    rows = grade(course, 'name = "hw2"\nlate_penalty = 0.1')
    assert {name: (row["score"], row["metrics.essay"]) for name, row in rows.items()} == {
        "absent": ("0", ""),
        "excused": ("4", "3"),
        "hasty": ("0.45", "waiting"),
        "slow": ("0.9", "waiting"),
    }
    assert "Clear" in classroom.text("students/excused/feedback.html")
    classroom.adjust("excused,late,,Get well", "excused,essay,,And short")
    assert grade(course, 'name = "hw2"\nlate_penalty = 0.1') == rows
    assert "Clear And short" in classroom.text("students/excused/feedback.html")
    assert contents(course) == before


def test_another_weeks_work_is_never_graded_in_place_of_the_named_one(grade):
    files = {f"{who}/hw1/{name}": RIGHT for who in "ab" for name in ("metrics.py", "timestamp.txt")}
    with pytest.raises(UserError, match="only for hw1"):
        grade(files, 'name = "hw2"')
    files |= {"b/hw2/metrics.py": PERCENT, "b/hw2/timestamp.txt": ""}
    rows = grade(files, 'name = "hw2"')
    assert [row["files"] for row in rows.values()] == ["", "b/hw2/metrics.py"]
