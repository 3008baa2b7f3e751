"""From a platform's export to what its import takes."""

import ast
import io
import json
import tarfile
import zipfile

import pytest

from autograder.classroom.intake.roster import read_roster
from autograder.core.errors import UserError
from tests.classroom import importers
from tests.classroom.samples import PERCENT, RIGHT, notebook, tarred, write, zipped

COURSE = 'name = "hw2"\n[partial]\npercent = 0.5\n'

CANVAS = """\
Student,ID,SIS User ID,SIS Login ID,Section,hw1 (70),HW 2 (71),hw20 (72),Current Score
,,,,,,Manual Posting,,
    Points Possible,,,,,5.00,1.00,9.00,(read only)
"Aaa, Student",1001,007,s1,A,4.00,,,80
"Bbb, Student",1002,008,s2,A,3.00,,,60
"Ccc, Student",1003,009,s3,B,,,,0
"Ddd, Student",1004,010,s4,B,,EX,,0
"""
FROM_CANVAS = {"aaastudent_1001_9001_metrics.py": RIGHT, "bbbstudent_1002_9002_metrics.py": PERCENT}

MOODLE = """\
Identifier,"Full name",Status,Group,Grade,"Maximum grade","Grade can be changed",\
"Last modified (submission)","Last modified (grade)","Feedback comments"
"Participant 21","Student Aaa",Submitted,"Team 1",,1.00,Yes,"Monday, 1 February 2027, 3:07 PM",-,Old
"Participant 22","Student Bbb",Submitted,"Team 1",,1.00,Yes,"Tuesday, 2 February 2027, 3:07 PM",-,
"Participant 23","Student Ccc","No submission","Team 2",,1.00,Yes,-,-,
"""


@pytest.fixture
def sheet(classroom):
    return classroom.out / "upload" / "grades.csv"


@pytest.fixture
def canvas_marks(sheet):
    def read():
        changes = importers.canvas_grades(sheet, ["70", "71", "72"])
        assert {column for _, column in changes} <= {"71"}
        return {user: mark for (user, _), mark in changes.items()}

    return read


def test_canvas(grade, classroom, canvas_marks):
    rows = grade(FROM_CANVAS | {"gone_1009_9003_metrics.py": RIGHT}, COURSE, CANVAS)
    absent = rows["Ccc, Student"]
    assert (absent["user_id"], absent["status"], absent["score"]) == ("1003", "no answer", "0")
    assert rows["gone"]["reason"] == "Not on the roster."
    assert canvas_marks() == {"1001": 1, "1002": 0.5, "1003": 0}
    assert "Ddd, Student: The gradebook says EX. gone: Not on the roster." in classroom.said


def test_a_mark_in_doubt_or_waiting_is_left_out_until_a_person_decides(
    grade, classroom, canvas_marks
):
    files = {"aaastudent_1001_9001_metrics.py": RIGHT, "bbbstudent_1002_9002_metrics.ipynb": "{"}
    course = "out_of = 1\n" + COURSE + "[manual]\nessay = 3"
    grade(files, course, CANVAS)
    assert canvas_marks() == {"1003": 0}
    assert "Aaa, Student: Waiting for a marker: essay. Bbb, Student: Could not be" in classroom.said
    classroom.adjust("007,essay,2,", "s2,score,1,Marked from a printout")
    grade(files, course, CANVAS)
    assert canvas_marks() == {"1001": 0.75, "1002": 0.25, "1003": 0}


def test_a_link_is_not_uploaded_as_a_zero(grade, canvas_marks):
    grade(FROM_CANVAS | {"cccstudent_1003_link.html": ""}, COURSE, CANVAS)
    assert "1003" not in canvas_marks()


def test_a_groups_other_members_are_not_uploaded_as_zeros(grade, classroom, canvas_marks):
    files = {"team_1_1001_9001_metrics.py": RIGHT}
    grade(files, COURSE, CANVAS)
    assert canvas_marks() == {"1001": 1}
    classroom.adjust("1002,same_as,1001,")
    grade(files, COURSE, CANVAS)
    assert canvas_marks() == {"1001": 1, "1002": 1}


@pytest.mark.parametrize(
    ("course", "cause"),
    [('name = "hw3"', "No columns of the roster are called 'hw3'"), ('name = "hw1"', "out of 5")],
)
def test_marks_never_go_to_a_column_that_does_not_fit(grade, classroom, sheet, course, cause):
    grade(FROM_CANVAS, COURSE, CANVAS)
    grade(FROM_CANVAS, course, CANVAS, same_assignment=True)
    assert cause in classroom.said and not sheet.exists()


@pytest.mark.parametrize(
    "saved",
    [
        "\ufeff" + CANVAS.replace("\n", "\r\n"),
        CANVAS.replace(",", ";").replace("; ", ", ").replace(".00", ",00"),
        "Autumn term\n\n" + CANVAS + ",,,\n\n",
        CANVAS.replace(
            "Student,ID,SIS User ID,SIS Login ID,Section",
            "STUDENT,id,sis user id,sis login id,section",
        ),
        CANVAS.replace("Student,ID", "LastName,FirstName,ID")
        .replace('"', "")
        .replace("\n,", "\n,,")
        .replace("Possible", "Possible,"),
    ],
    ids=["bom", "semicolons", "title", "case", "two names"],
)
def test_a_roster_as_spreadsheets_save_it(grade, canvas_marks, saved):
    grade(FROM_CANVAS, COURSE, saved)
    assert canvas_marks() == {"1001": 1, "1002": 0.5, "1003": 0}


def test_canvas_returns_feedback_that_opens_as_the_students_own_kind_of_file(grade, classroom):
    handed_in = {
        ("1001", "91"): ("metrics.py", PERCENT),
        ("1002", "92"): ("metrics.ipynb", notebook(RIGHT)),
        ("1003", "93"): ("work.zip", zipped({"metrics.py": RIGHT})),
        ("1004", "94"): ("work.tar.gz", tarred({"metrics.py": RIGHT})),
    }
    files = {
        f"team_7_LATE_{u}_{f}_{name}": content for (u, f), (name, content) in handed_in.items()
    }
    grade(files)
    names = {ids: name for ids, (name, _) in handed_in.items()}
    returned = importers.canvas_comments(classroom.out / "upload" / "feedback.zip", names)
    module, saved, archive, tar = (returned[user][1] for user, _ in handed_in)
    assert not ast.parse(module).body and b"Too large." in module
    assert "1 of 1 points" in "".join(json.loads(saved)["cells"][0]["source"])
    assert zipfile.ZipFile(io.BytesIO(archive)).namelist() == ["feedback.html"]
    with tarfile.open(fileobj=io.BytesIO(tar), mode="r:gz") as opened:
        assert opened.getnames() == ["feedback.html"]


@pytest.mark.parametrize("decimal_mark", ".,")
def test_moodle(grade, classroom, sheet, decimal_mark):
    files = {
        f"Student {name}_assignsubmission_file/metrics.py": RIGHT for name in ("Aaa_21", "Bbb_22")
    }
    late = "due = 2027-02-01T23:59:00+01:00\nlate_penalty = 0.25\nmoodle_late_policy = false"
    grade(files, late, MOODLE.replace("1.00", f'"1{decimal_mark}00"'))
    assert importers.moodle_grades(sheet, 1, decimal_mark) == {"21": 1, "22": 0.75, "23": 0}
    returned = importers.moodle_feedback(classroom.out / "upload" / "feedback.zip")
    assert returned == {"21": "feedback.html", "22": "feedback.html"}


def test_a_moodle_groups_id_is_not_taken_for_a_participants(grade, sheet):
    grade({"Team 1_23_assignsubmission_file/metrics.py": RIGHT}, "", MOODLE)
    assert importers.moodle_grades(sheet, 1) == {"21": 1, "22": 1, "23": 0}


def test_another_assignments_worksheet_gives_nobody_a_mark(grade, sheet):
    grade({"Student Bbb_21_assignsubmission_file/metrics.py": RIGHT}, "", MOODLE)
    assert importers.moodle_grades(sheet, 1) == {}


def test_blackboard(grade, sheet):
    roster = '"Last Name","First Name","Username","Student ID","hw1 [Total Pts: 5 Score] |70",'
    roster += (
        '"hw2 [Total Pts: 1 Score] |71"\nAaa,Student,s_a,007,4,Needs Grading\nBbb,Student,s_b,8,,'
    )
    grade({"hw_2_s_a_attempt_2027-02-01-10-00-00_metrics.py": PERCENT}, COURSE, roster)
    assert importers.blackboard_grades(sheet) == {("s_a", "71"): 0.5, ("s_b", "71"): 0}


def test_brightspace(grade, sheet):
    roster = "OrgDefinedId,Last Name,First Name,hw1 Points Grade <Numeric MaxPoints:5>,"
    roster += "hw2 Points Grade <Numeric MaxPoints:1 Weight:10>,End-of-Line Indicator\n"
    roster += "#007,Aaa,Student,4,,#\n#55,Bbb,Student,3,,#"
    grade({"55-900 - Student Aaa - Feb 1, 2027 307 PM/metrics.py": RIGHT}, COURSE, roster)
    assert importers.brightspace_grades(sheet) == {("007", "hw2"): 1, ("55", "hw2"): 0}


@pytest.mark.parametrize("roster", ["007\n008\n", "id\n007\n008", "Name;ID\n007;007\n008;008"])
def test_a_plain_list_keeps_leading_zeros(grade, sheet, roster):
    rows = grade({"007/metrics.py": RIGHT, "x/metrics.py": RIGHT}, "", roster)
    assert {name: row["score"] for name, row in rows.items()} == {"007": "1", "008": "0", "x": "1"}
    assert "may be what was handed in as x" in rows["008"]["reason"] and not sheet.exists()


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("id,name\n1,Aaa\n1,Bbb", "lines 2 and 3: two people have the id 1"),
        ("id,name\n1.23E+11,Aaa", "line 2: a spreadsheet has rounded"),
        ("name,id\nAaa, Student,1", "line 2 has more cells"),
        ("1,Aaa\n2,Bbb", "no row names them"),
        ("id\n", "lists 0 students"),
        (zipped({"xl/workbook.xml": ""}), "save it as CSV"),
        ("id\n" + "1" * 20_000_000, "over the limit"),
    ],
    ids=range(7),
)
def test_a_roster_that_cannot_be_trusted_names_the_cause(tmp_path, content, cause):
    with pytest.raises(UserError, match=cause):
        read_roster(write(tmp_path, {"roster.csv": content}) / "roster.csv")


def test_gradescopes_export_goes_into_canvas_unless_an_id_is_anothers(grade, canvas_marks):
    files = {"submission_metadata.yml": ""}
    for number, name in ((7, "Student Aaa"), (8, "Someone Else")):
        files["submission_metadata.yml"] += (
            f"submission_{number}:\n  :submitters:\n  - :name: {name}\n    :sid: '00{number}'\n"
        )
        files[f"submission_{number}/metrics.py"] = RIGHT
    grade(files, COURSE, CANVAS)
    assert canvas_marks() == {"1001": 1, "1003": 0}
