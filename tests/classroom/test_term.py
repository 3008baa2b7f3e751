"""Grace, slip days, and term.csv."""

import shutil

import pytest

from autograder.cli.record import remove
from autograder.core.errors import UserError
from tests.classroom.samples import PERCENT, RIGHT, write
from tests.helpers import CHECKOUT

DUE = "due = 2027-02-01T23:59:00Z\nlate_penalty = 0.1\n"
SLIP = f"{DUE}slip_days = 3\n"


def handed_in(**times):
    files = {f"{name}/metrics.py": RIGHT for name in times}
    return files | {f"{name}/timestamp.txt": f"2027-02-{time} UTC" for name, time in times.items()}


def scores(rows):
    return [row["score"] for row in rows.values()]


@pytest.fixture
def week(grade, classroom):
    def week(number, files, course=SLIP, roster=None):
        classroom.week, earlier = f"hw{number}", [f"hw{n}" for n in range(1, number)]
        return grade(files, f'name = "hw{number}"\nearlier = {earlier}\n{course}', roster)

    return week


def term(classroom):
    return (classroom.out / "term.csv").read_text(encoding="utf-8-sig").splitlines()


def test_the_deadlines_minute_and_the_grace_are_free(grade):
    files = handed_in(
        a="01 23:59:59", b="02 00:00:00", c="02 00:09:59", d="02 00:10:00", e="03 00:10:00"
    )
    assert scores(grade(files, DUE)) == ["1", "0.9", "0.9", "0.9", "0.8"]
    assert scores(grade(files, f"{DUE}grace_minutes = 10")) == ["1", "1", "1", "0.9", "0.8"]


def test_grace_holds_for_moodles_own_reckoning(grade):
    statuses = ["40 secs", "9 mins 5 secs", "2 hours 1 min"]
    sheet = (
        "Identifier,Full name,Status,Last modified (submission),Last modified (grade)\n"
        + "".join(
            f"Participant {n},S{n},Submitted - {late} late,2027-02-02 00:08,-\n"
            for n, late in enumerate(statuses)
        )
    )
    files = {f"S{n}_{n}_assignsubmission_file/metrics.py": RIGHT for n in range(3)}
    assert scores(grade(files, "late_penalty = 0.1", sheet)) == ["1", "0.9", "0.9"]
    assert scores(grade(files, "late_penalty = 0.1\ngrace_minutes = 10", sheet)) == [
        "1",
        "1",
        "0.9",
    ]


def test_slip_days_are_spent_first_and_a_regrade_carries_forward(week, classroom):
    first, second = handed_in(a="03 10:00", b="01 10:00"), handed_in(a="04 10:00", b="02 10:00")
    assert scores(week(1, first)) == ["1", "1"]
    assert "You have 1 slip day left." in classroom.text("students/a/feedback.html")
    assert scores(week(2, second)) == ["0.8", "1"]
    page = classroom.text("students/a/feedback.html")
    assert (
        "That uses 1 slip day. The rest costs 20%" in page and "You have 0 slip days left" in page
    )
    assert "<th>Subtotal</th><td>1</td>" in page and "<th>Late penalty</th><td>-0.2</td>" in page
    assert term(classroom) == [
        "student,user_id,hw1,hw2,total,slip_days_used,note",
        "a,,1,0.8,1.8,3,",
        "b,,1,1,2,1,",
    ]

    write(
        classroom.folder,
        {"hw1/adjustments.csv": "student,item,value\na,late,excused\nb,accuracy,0.5"},
    )
    week(1, first)
    assert scores(week(3, handed_in(a="02 10:00", b="01 10:00"))) == ["0.9", "1"]
    assert term(classroom)[1:] == ["a,,1,1,0.9,2.9,3,", "b,,0.5,1,1,2.5,1,"]
    assert "slip days change hw2 for a." in classroom.said
    assert scores(week(2, second)) == ["1", "1"] and not classroom.ran
    assert ("a", "score", "0.8", "1", "an earlier week") in classroom.changes()


def test_a_late_attempt_spends_days_only_if_it_earns_more(grade):
    def attempts(name, first):
        start = f"hw_{name}_attempt_2027-02"
        return {
            f"{start}-01-10-00-00_metrics.py": first,
            f"{start}-03-10-00-00_metrics.py": f"{RIGHT}#",
        }

    rows = grade(attempts("a", RIGHT) | attempts("b", PERCENT), SLIP)
    assert [(row["score"], row["slip_days_used"]) for row in rows.values()] == [
        ("1", ""),
        ("1", "2"),
    ]


@pytest.mark.parametrize(
    ("course", "score"), [("slip_days = 3", "0.9"), ("grace_minutes = 5", "0.6")]
)
def test_days_that_the_download_lacks_come_from_a_decision(grade, classroom, course, score):
    files, course = {"aaa_LATE_1001_9001_metrics.py": RIGHT}, DUE + course
    assert "not by how much" in grade(files, course)["aaa"]["reason"]
    assert "days_late, marker: 1 waiting" in classroom.said
    assert not (classroom.out / "upload/feedback.zip").exists()
    classroom.adjust("1001,days_late,4,")
    row = grade(files, course)["aaa"]
    assert (row["score"], row["reason"]) == (score, "")


def test_moodles_students_are_joined_by_what_lasts(week, classroom):
    def moodle(*people):
        files = {f"Kim Lee_{n}_assignsubmission_file/metrics.py": code for n, _, code in people}
        rows = "".join(f"Participant {n},Kim Lee,{mail},,-\n" for n, mail, _ in people)
        return files, "", f"Identifier,Full name,Email address,Grade,Last modified (grade)\n{rows}"

    week(1, *moodle((1, "k1@x", RIGHT), (2, "k2@x", PERCENT), (3, "", RIGHT)))
    week(2, *moodle((2, "K1@x", RIGHT), (1, "k2@x", PERCENT), (3, "", RIGHT)))
    assert sorted(term(classroom)[1:]) == [
        "Kim Lee,1,0,0,0,0,",
        "Kim Lee,2,1,1,2,0,",
        'Kim Lee,3,,1,1,0,"No lasting id, so not joined to hw1."',
        'Kim Lee,3,1,,1,0,"No lasting id, so not joined to hw2."',
    ]
    assert "cannot be joined to other weeks: Kim Lee" in classroom.said


def test_slip_days_that_may_be_spent_under_another_id_hold_the_mark(week, classroom):
    week(1, handed_in(**{"Lee, Kim": "03 10:00", "b": "01 10:00"}))
    files = handed_in(**{"Kim Lee": "03 10:00", "new": "03 10:00"})
    rows = week(2, files)
    assert "slip days are unsure" in rows["Kim Lee"]["reason"] and not rows["new"]["reason"]
    assert "not found in every week" in classroom.said
    classroom.adjust("Kim Lee,slip_days,1,")
    row = week(2, files)["Kim Lee"]
    assert (row["score"], row["reason"]) == ("0.9", "")


def test_a_folder_that_is_unfinished_or_missing_is_refused(week, grade, classroom):
    files = handed_in(a="01 10:00", b="01 10:00")
    week(1, files), week(2, files)
    classroom.week = "hw3"
    for folder, words in {"hw9": "no class was graded", "hw3": "own --out"}.items():
        with pytest.raises(UserError, match=words):
            grade(files, f'earlier = ["{folder}"]')
    with pytest.raises(UserError, match="Two assignments of the term are called hw2"):
        grade(files, 'name = "hw2"\nearlier = ["hw2"]')
    classroom.verdict = lambda job: 1 / 0
    with pytest.raises(ZeroDivisionError):
        week(1, files | {"a/metrics.py": PERCENT})
    with pytest.raises(UserError, match="hw1 has not finished"):
        week(3, files)


def test_granted_slip_days_last_for_the_term(week, classroom):
    write(classroom.folder, {"hw1/adjustments.csv": "student,item,value\na,slip_days,6"})
    week(1, handed_in(a="03 10:00"))
    assert scores(week(2, handed_in(a="04 10:00"))) == ["1"]
    assert "You have 1 slip day left." in classroom.text("students/a/feedback.html")


def test_a_week_cannot_be_left_off_the_list(week, grade, classroom):
    week(1, handed_in(a="01 10:00")), week(2, handed_in(a="04 10:00"))
    classroom.week = "hw3"
    assert scores(grade(handed_in(a="02 10:00"), f'name = "hw3"\nearlier = ["hw1"]\n{SLIP}')) == [
        "0.9"
    ]
    assert term(classroom)[1] == "a,,1,1,0.9,2.9,3,"


def test_a_week_that_was_graded_alone_joins_its_term_whole(week, grade, classroom):
    week(1, handed_in(a="04 10:00"))
    classroom.week = "hw2"
    classroom.save("marker", 1, "a,accuracy,0.5,")
    assert scores(grade(handed_in(a="02 10:00"), f'name = "hw2"\n{SLIP}')) == ["0.5"]
    assert "This starts a term" in classroom.said
    shutil.rmtree(classroom.out / "decisions")
    assert scores(week(2, handed_in(a="02 10:00"))) == ["0.45"] and not classroom.ran
    assert not (classroom.out / "record.sqlite").exists()


def test_a_week_can_be_taken_out_and_put_back(week, classroom):
    week(1, handed_in(a="01 10:00")), week(2, handed_in(a="04 10:00"))
    remove(classroom.folder / "hw1", week_named="hw2")
    assert scores(week(3, handed_in(a="02 10:00"))) == ["1"]
    remove(classroom.folder / "hw2", week=True, undo=True)
    assert scores(week(3, handed_in(a="02 10:00"))) == ["0.9"]


def test_a_released_kits_folder_counts_in_a_term(grade, classroom):
    shutil.copytree(CHECKOUT / "tests/released/cfc6bad/class/marks", classroom.folder / "one/marks")
    course = 'name = "hw"\nout_of = 10\nearlier = ["one/marks"]\n'
    grade({"tardy_1005_9105_metrics.py": RIGHT}, course)
    assert term(classroom)[0] == "student,user_id,one/marks,hw,total,slip_days_used,note"
    assert "tardy,1005,1.8,10,11.8,0," in term(classroom)
