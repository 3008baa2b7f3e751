"""What a platform knows, and what it does to an upload, counts."""

import zipfile
from datetime import datetime

import pytest

from autograder.core.errors import UserError
from tests.classroom import importers
from tests.classroom.samples import PERCENT, RIGHT

DUE = "due = 2027-02-01T23:59:00+05:30\nlate_penalty = 0.25\n"
WEDNESDAY, FRIDAY = "Wednesday, 3 February 2027, 3:07 PM", "Friday, 5 February 2027, 11:59 PM"
BOTH = {f"Student {who}_assignsubmission_file/metrics.py": RIGHT for who in ("A_11", "B_12")}
CANVAS = """\
Student,ID,SIS User ID,SIS Login ID,Section,hw (7)
"Ash, Kim",501,s1,l1,A,
"Bay, Lee",502,s2,l2,A,
"Cox, Max",503,s3,l3,A,
"""
HW = 'name = "hw"\n'


def worksheet(*rows):
    """Each row is Student A's, then B's, as the cells that differ from the usual."""
    usual = {"Status": "", "Group": "", "Due date": "-", "Last modified (submission)": WEDNESDAY}
    usual |= {"Grade": "", "Maximum Grade": "1.00", "Last modified (grade)": "-"}
    lines = [["Identifier", "Full name", *usual]]
    for number, cells in enumerate(rows):
        own = usual | cells | {"Status": "Submitted for grading" + cells.get("Status", "")}
        lines.append([f"Participant {11 + number}", f"Student {'AB'[number]}", *own.values()])
    return "\n".join(",".join(f'"{cell}"' for cell in line) for line in lines)


def scores(rows):
    return [row["score"] for row in rows.values()]


@pytest.fixture
def sheet(classroom):
    return classroom.out / "upload" / "grades.csv"


@pytest.fixture
def canvas_marks(sheet):
    return lambda: {user: mark for (user, _), mark in importers.canvas_grades(sheet, ["7"]).items()}


@pytest.fixture
def returned(classroom):
    def returned():
        with zipfile.ZipFile(classroom.out / "upload" / "feedback.zip") as archive:
            (name,) = archive.namelist()
            return archive.read(name).decode()

    return returned


@pytest.mark.parametrize("course", [DUE, "late_penalty = 0.25"], ids=["due", "no due"])
@pytest.mark.parametrize(
    "own",
    [{"Status": f" - Extension granted until: {FRIDAY} - Graded"}, {"Due date": FRIDAY}, {}],
    ids=["extension", "column", "not called late"],
)
def test_moodles_deadlines_count(grade, course, own):
    assert scores(grade(BOTH, course, worksheet(own, {"Status": " - 1 day 15 hours late"}))) == [
        "1",
        "0.5",
    ]


def test_a_deadline_in_the_worksheet_counts_though_moodle_calls_nobody_late(grade, classroom):
    classroom.adjust("11,late,,Get well soon")
    roster = worksheet({"Due date": FRIDAY}, {"Due date": "Monday, 1 February 2027, 11:59 PM"})
    assert scores(grade(BOTH, DUE, roster)) == ["1", "0.5"]


@pytest.mark.parametrize(
    ("first", "second"), [("Lab 1 Team 2", "Lab 2 Team 1"), ("Red Blue", "Blue Red"), ("A+", "A-")]
)
def test_groups_with_the_same_words_are_two_groups(grade, first, second):
    roster = worksheet({"Group": first}, {"Group": second})
    rows = grade({f"{first}_31_assignsubmission_file/metrics.py": RIGHT}, "", roster)
    assert [row["status"] for row in rows.values()] == ["graded", "no answer"]


def test_nothing_personal_goes_to_a_moodle_group(grade, classroom, returned, sheet):
    classroom.adjust("11,score,0.25,Only for A", "11,accuracy,,For both", "12,accuracy,,For both")
    roster = worksheet({"Group": "Red"}, {"Group": "Red"})
    grade({"Red_31_assignsubmission_file/metrics.py": RIGHT}, "", roster)
    page = returned().partition("</style>")[2]
    assert "Feedback for Red" in page and "For both" in page
    assert not any(text in page for text in ("Only for A", "0.25", "Student A"))
    assert "Student A: Their own mark or comment is not in feedback.zip" in classroom.said
    assert importers.moodle_grades(sheet, 1) == {"11": 0.25, "12": 1}


@pytest.mark.parametrize("others", [[], ["502,same_as,501,", "502,score,1,"]])
def test_nothing_personal_goes_to_a_canvas_group(grade, classroom, returned, others):
    classroom.adjust("501,score,0.25,Only for Kim", *others)
    grade({"red_501_9001_metrics.py": RIGHT}, HW, CANVAS)
    assert "red: 1 of 1 points" in returned() and "Kim" not in returned()


def test_a_mark_over_the_maximum_reaches_moodle_as_the_maximum(grade, classroom, sheet):
    classroom.adjust("11,extra,1,")
    assert scores(grade(BOTH, "", worksheet({}, {}))) == ["2", "1"]
    assert importers.moodle_grades(sheet, 1) == {"11": 1, "12": 1}
    assert "the upload gives 1 to: Student A (2)" in classroom.said


def test_brightspaces_cap_is_named(grade, classroom):
    classroom.adjust("7,extra,1,")
    roster = "OrgDefinedId,hw Points Grade <Numeric MaxPoints:1>,End-of-Line Indicator\n#7,,#"
    grade({"7/metrics.py": RIGHT}, HW, roster)
    assert "Brightspace will give 1 to: 7 (2)" in classroom.said


def test_moodles_guard_keeps_a_colleagues_newer_mark(grade, classroom, sheet):
    roster = worksheet({"Last modified (grade)": FRIDAY}, {"Last modified (grade)": WEDNESDAY})
    grade(BOTH, "", roster)
    assert importers.moodle_grades(sheet, 1, last_changed=datetime(2027, 2, 4)) == {"11": 1}
    assert "download a fresh worksheet" in classroom.said


def test_a_worksheet_without_times_is_not_asked_for_again(grade, classroom, sheet):
    undated = {"Last modified (submission)": "-"}
    grade(dict([next(iter(BOTH.items()))]), "late_penalty = 0.2", worksheet(undated, undated))
    assert [row[2:] for row in importers.rows_of(sheet)[1:]] == [["-", "1"], ["-", "0"]]
    assert "changed no mark" not in classroom.said


def test_late_work_waits_until_moodle_is_known_not_to_charge_again(grade, classroom, sheet):
    roster = worksheet({}, {"Status": " - 1 day 15 hours late"})
    grade(BOTH, DUE, roster)
    assert importers.moodle_grades(sheet, 1) == {"11": 1}
    assert "moodle_late_policy = false" in classroom.said
    grade(BOTH, DUE + "moodle_late_policy = false", roster)
    assert importers.moodle_grades(sheet, 1) == {"11": 1, "12": 0.5}


def test_a_moodle_partner_gets_the_mark_and_the_feedback(grade, classroom, sheet):
    classroom.adjust("12,same_as,11,")
    grade(dict([next(iter(BOTH.items()))]), "", worksheet({}, {}))
    assert importers.moodle_grades(sheet, 1) == {"11": 1, "12": 1}
    assert set(importers.moodle_feedback(sheet.with_name("feedback.zip"))) == {"11", "12"}


def test_a_moodle_attempt_keeps_the_time_of_its_own_worksheet(grade):
    on_time = {"Last modified (submission)": "Monday, 1 February 2027, 3:07 PM"}
    first, second = (dict.fromkeys(BOTH, code) for code in (PERCENT, RIGHT))
    grade(first, DUE)
    assert scores(grade(first, DUE, worksheet(on_time, {}))) == ["0", "0"]
    rows = grade(second, DUE, worksheet(on_time, {}))
    assert all("Download the worksheet again" in row["reason"] for row in rows.values())
    rows = grade(second, DUE, worksheet({}, {"Last modified (submission)": FRIDAY}))
    assert scores(rows) == ["0.5", "0"] and not rows["Student A"]["reason"]


def test_an_attempt_with_no_time_is_not_taken_to_be_on_time(grade):
    grade(BOTH, DUE)
    rows = grade(dict.fromkeys(BOTH, f"{RIGHT}#"), DUE, worksheet({}, {}))
    assert "nothing says when it came in" in rows["Student A"]["reason"]


def test_a_zero_that_someone_else_gave_is_a_mark(grade, classroom, canvas_marks):
    grade({"ashkim_501_9001_metrics.py": RIGHT}, HW, CANVAS.replace("A,\n", "A,0.00\n"))
    assert canvas_marks() == {"502": 0, "503": 0}
    assert "Ash, Kim: The gradebook has 0.00, which no run here gave" in classroom.said


@pytest.mark.parametrize(
    "roster",
    [
        "ID,Vollständiger Name,Status,Bewertung,Bestwertung,Zuletzt geändert (Bewertung)\n"
        'Teilnehmer/in11,Student A,Zur Bewertung abgegeben,,"1,00",-',
        "Identifiant,Nom complet,Statut,Note,Dernière modification (note)\nParticipant 11,A,,,-",
    ],
)
def test_a_worksheet_in_another_language_is_refused_with_the_cure(grade, roster):
    with pytest.raises(UserError, match="set Moodle's language to English"):
        grade(BOTH, "", roster)


def test_no_row_sets_a_canvas_groups_mark_wrongly(grade, classroom, canvas_marks):
    files = {"ashbay_501_9001_metrics.py": RIGHT}
    grade(files, HW, CANVAS)
    assert canvas_marks() == {"501": 1}
    classroom.adjust("502,same_as,501,", "502,accuracy,0.5,", "503,score,0,")
    grade(files, HW, CANVAS)
    assert canvas_marks() == {} and "graded_individually = true" in classroom.said
    grade(files, HW + "graded_individually = true", CANVAS)
    assert canvas_marks() == {"501": 1, "502": 0.5, "503": 0}


def test_late_work_waits_until_canvas_is_known_not_to_charge_again(grade, classroom, canvas_marks):
    files = {"ashkim_501_9001_metrics.py": RIGHT, "baylee_LATE_502_9002_metrics.py": RIGHT}
    grade(files, HW + DUE + "canvas_late_policy = false", CANVAS)
    assert canvas_marks() == {"501": 1, "503": 0} and "Give days_late" in classroom.said
    classroom.adjust("502,days_late,1,")
    grade(files, HW + DUE, CANVAS)
    assert canvas_marks() == {"501": 1, "503": 0} and "canvas_late_policy = false" in classroom.said
    grade(files, HW + DUE + "canvas_late_policy = false", CANVAS)
    assert canvas_marks() == {"501": 1, "502": 0.75, "503": 0}


def test_the_test_student_is_nobody(grade, classroom):
    files = {"ashkim_501_9001_metrics.py": RIGHT, "studenttest_599_9002_metrics.py": RIGHT}
    assert len(grade(files, HW, CANVAS + '"Student, Test",599,,5f3a,A,')) == 3
    assert "name no student: studenttest_599" in classroom.said


@pytest.mark.parametrize(
    ("stamp", "offset", "score", "is_doubted"),
    [
        ("2027-02-01 22:00:00.000000 IST", "+05:30", "1", False),
        ("2027-02-01 22:00:00.000000 MSK", "+03:00", "1", False),
        ("2027-02-02 01:00:00.000000 CST", "-06:00", "0.75", False),
        ("2027-02-01 22:00:00.000000", "+05:30", "0.75", False),
        ("2027-02-02 03:00:00.000000 IST", "Z", "1", True),
        ("2027-02-01 03:00:00.000000 IST", "Z", "1", False),
    ],
)
def test_an_ambiguous_zone_is_that_of_due_or_a_doubt(grade, stamp, offset, score, is_doubted):
    files = {"a/hw/metrics.py": RIGHT, "a/hw/timestamp.txt": stamp}
    row = grade(files, DUE.replace("+05:30", offset))["a"]
    assert (row["score"], "several meanings" in row["reason"]) == (score, is_doubted)
