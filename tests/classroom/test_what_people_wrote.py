"""Nothing that a person wrote is ignored, however they saved it."""

import pytest

from autograder.core.errors import UserError
from tests.classroom import importers
from tests.classroom.samples import PERCENT, RIGHT, contents, write

TWO = {"aaa_1001_9001_metrics.py": RIGHT, "bbb_1002_9002_metrics.py": PERCENT}
HEADER = "student,item,value,comment\n"
ROSTER = "Student,ID,Section,hw (7)\nAaa,1001,A,{}\nBbb,1002,A,{}\nCcc,1003,A,{}"


def scores(rows):
    return [row["score"] for row in rows.values()]


def test_every_file_of_adjustments_is_read(grade, classroom):
    files = {"one.csv": f"{HEADER}1001,essay,2,", "two.csv": f"{HEADER}1002,essay,3,"}
    paths = [write(classroom.folder, files) / name for name in files]
    classroom.adjust("1002,accuracy,0.5,")
    assert scores(grade(TWO, "[manual]\nessay = 5", adjustments=paths)) == ["3", "3.5"]
    classroom.adjust("1002,essay,4,")
    with pytest.raises(UserError, match=r"two\.csv, line 2 gives 1002 another value"):
        grade(TWO, "[manual]\nessay = 5", adjustments=paths)


def test_comments_reach_the_student_and_other_columns_only_the_markers(grade, classroom):
    text = "Student,Item,Value,Marker,Comments\n1002,accuracy,0.5,Second marker,Nearly"
    write(classroom.out, {"adjustments.csv": text})
    grade(TWO)
    assert "Nearly" in classroom.text("students/bbb*/feedback.html")
    assert "Second marker" in classroom.work("bbb")["html"]
    assert "The column 'Marker'" in classroom.said
    assert not any(b"Second marker" in c for c in contents(classroom.out / "students").values())


def test_a_column_of_marks_is_refused(grade, classroom):
    write(classroom.out, {"adjustments.csv": "student,item,value,Essay\n1002,accuracy,0.5,4"})
    with pytest.raises(UserError, match="'Essay' would change no mark"):
        grade(TWO, "[manual]\nessay = 5")


def test_a_row_that_was_sorted_above_the_header_counts(grade, classroom):
    write(classroom.out, {"adjustments.csv": f"Week 2\n1002,accuracy,0.5,\n{HEADER}"})
    assert scores(grade(TWO)) == ["1", "0.5"]


def test_a_comment_alone_leaves_a_shared_mark(grade, classroom):
    classroom.adjust("1002,accuracy,1,", "1003,same_as,1002,", "1003,accuracy,,See me")
    assert scores(grade(TWO, roster=ROSTER.format("", "", ""))) == ["1", "1", "1"]
    assert "See me" in classroom.text("students/Ccc*/feedback.html")
    assert "See me" not in classroom.text("students/Bbb*/feedback.html")


def test_a_comment_alone_settles_no_doubt(grade, classroom):
    classroom.adjust("1003,accuracy,,Where is it?")
    assert "no answer was found" in grade(TWO | {"ccc_1003_9003_a.pdf": ""})["ccc"]["reason"]


@pytest.mark.parametrize("encoding", ["windows-1252", "utf-16", "utf-8"])
def test_rosters_decisions_and_essays_in_the_usual_encodings(grade, classroom, encoding):
    said = "Très “bien”"
    write(classroom.out, {"adjustments.csv": f"{HEADER}Zoë,extra,1,{said}".encode(encoding)})
    files = {"7/metrics.py": RIGHT, "7/essay.txt": "Naïve café".encode(encoding)}
    assert grade(files, roster="id\tname\r\n7\tZoë\r\n".encode(encoding))["Zoë"]["score"] == "2"
    assert said in classroom.text("students/*/feedback.html")
    assert "Naïve café" in classroom.work("Zoë")["html"]


def test_only_our_own_marks_in_the_gradebook_are_replaced(grade, classroom):
    def uploaded(*cells):
        grade(TWO, 'name = "hw"', ROSTER.format(*cells))
        marks = importers.canvas_grades(classroom.out / "upload/grades.csv", ["7"])
        return {user: mark for (user, _), mark in marks.items()}

    assert uploaded("0.75", "B+", "B+") == {}
    assert "the gradebook has B+" in classroom.said
    assert uploaded("1.00", "0.00", "") == {"1001": 1, "1002": 0, "1003": 0}
    classroom.adjust("1001,accuracy,0.5,", "1002,score,0.25,")
    assert (
        uploaded("1.00", "B+", "B+") == uploaded("1.00", "B+", "B+") == {"1001": 0.5, "1002": 0.25}
    )


def test_partial_credit_that_paid_nobody_is_remarked_on(grade, classroom):
    grade(TWO, "[partial]\npercent = 0.5\nrounded = 0.5")
    assert "nobody earned anything by rounded:" in classroom.said
