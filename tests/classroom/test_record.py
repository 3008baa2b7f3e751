"""The course's record: what it keeps between runs, and what it refuses."""

import contextlib
import json
import re
import shutil
import sqlite3
import sys

import pytest

from autograder.classroom.run.no_sandbox import NoSandbox
from autograder.cli import grade as command
from autograder.core.errors import UserError
from tests.classroom.samples import PERCENT, RIGHT, contents, read_grades, write
from tests.helpers import CHECKOUT

TWO = {"a/metrics.py": RIGHT, "b/metrics.py": PERCENT}
DUE = "due = 2027-02-01T23:59:00Z\nlate_penalty = 0.2\n"
ESSAY = "[manual]\nessay = 20\n"
DESK = "student,item,value,comment,marker,decided,work,assignment"
ROW = "a,essay,14.5,,ta,2027-02-04T10:00:00.000Z,,"


def at(day, code=RIGHT, name="a"):
    return {f"{name}/metrics.py": code, f"{name}/timestamp.txt": f"2027-02-0{day} 20:00:00 UTC"}


def scores(rows):
    return {name: row["score"] for name, row in rows.items()}


@pytest.mark.parametrize("order", [(1, 5), (5, 1)])
def test_an_attempt_counts_after_the_platform_has_replaced_it(grade, classroom, order):
    for day in order:
        rows = grade(at(day, f"{RIGHT}# {day}"), DUE)
    assert scores(rows) == {"a": "1"} and classroom.text("code/a/metrics.py").endswith("# 1")


def test_an_older_download_does_not_replace_a_newer_attempt(grade):
    grade({"aaa_1001_9002_metrics-1.py": RIGHT})
    assert scores(grade({"aaa_1001_9001_metrics.py": PERCENT})) == {"aaa": "1"}


def test_handing_in_only_an_essay_keeps_the_code_and_the_other_way_round(grade, classroom):
    grade({"aaa_1001_9001_metrics.py": RIGHT}, ESSAY)
    assert scores(grade({"aaa_1001_9002_essay.txt": "My words"}, ESSAY)) == {"aaa": "1"}
    grade({"aaa_1001_9003_metrics-1.py": RIGHT}, ESSAY)
    assert "My words" in classroom.work("aaa")["html"]


def test_a_name_inside_another_is_another_student(grade, classroom):
    grade({"ann/metrics.py": RIGHT, "jann/metrics.py": RIGHT})
    assert scores(grade({"ann/metrics.py": RIGHT})) == {"ann": "1", "jann": "1"}
    assert "is marked: jann" in classroom.said


def test_work_that_loses_its_mask_is_one_students(grade):
    grade({"anon_aB3dE_9001_metrics.py": RIGHT})
    assert scores(grade({"aaa_1001_9001_metrics.py": RIGHT})) == {"aaa": "1"}


def test_a_marked_student_can_be_removed_and_put_back(grade, classroom, autograder):
    classroom.save("ta", 1, "b,essay,3,")
    classroom.adjust("b,extra,1,")
    before = scores(grade(TWO, ESSAY))
    assert autograder("remove", classroom.out, "b")[0] == 0
    assert (
        list(grade(TWO, ESSAY)) == ["a"] and "was removed, and does not count: b" in classroom.said
    )
    assert (classroom.out / "earlier/1/students/b/report.json").exists()
    autograder("remove", classroom.out, "b", "--undo")
    assert scores(grade(TWO, ESSAY)) == before == {"a": "1", "b": "4"}


def test_an_attempt_or_a_whole_download_can_be_removed(grade, classroom, autograder):
    grade(at(1)), grade(at(2, PERCENT)), grade(at(3, PERCENT) | at(3, name="c"))
    autograder("remove", classroom.out, "--run", 3)
    _, said = autograder("record", classroom.out, "a")
    attempt = re.search(r"(\w{8}) 2027-02-02T20", said)[1]
    assert scores(grade(at(1))) == {"a": "0"}
    assert autograder("remove", classroom.out, "--attempt", attempt)[0] == 0
    assert scores(grade(at(1))) == {"a": "1"}
    assert f"Removed: attempt {attempt} of a" in autograder("record", classroom.out)[1]


def test_a_typed_row_goes_with_its_line_but_not_with_its_file(grade, classroom):
    classroom.adjust("a,extra,1,", "b,extra,1,")
    other = write(classroom.folder, {"more.csv": "student,item,value\nb,accuracy,0.5"}) / "more.csv"
    assert scores(grade(TWO, adjustments=[other])) == {"a": "2", "b": "1.5"}
    (classroom.out / "adjustments.csv").unlink()
    assert scores(grade(TWO)) == scores(grade(TWO)) == {"a": "2", "b": "1.5"}
    classroom.adjust("b,extra,1,")
    assert scores(grade(TWO))["a"] == "1" and "taken back: extra of a" in classroom.said


def test_a_row_that_is_edited_in_a_spreadsheet_counts(grade, classroom):
    for value in ("14.5", "12", "14.5"):
        write(classroom.out, {"decisions/ta.csv": f"{DESK}\n{ROW.replace('14.5', value)}\n"})
        assert grade(TWO, ESSAY)["a"]["essay"] == value


def test_a_mark_that_no_longer_fits_its_item_is_held(grade, classroom):
    classroom.save("ta", 1, "a,essay,14.5,")
    grade(TWO, ESSAY)
    assert "over the maximum" in grade(TWO, "[manual]\nessay = 5")["a"]["reason"]


def test_two_who_were_marked_and_then_paired_share_one_mark(grade, classroom):
    classroom.save("ta", 1, "a,essay,4,", "b,essay,2,")
    grade(TWO, ESSAY)
    classroom.adjust("b,same_as,a,")
    rows = grade(TWO, ESSAY)
    assert scores(rows) == {"a": "5", "b": "5"} and not rows["b"]["reason"]
    assert "no longer count" in classroom.said


def test_a_desks_file_that_is_cut_anywhere_is_an_error(grade, classroom):
    grade(TWO, ESSAY)
    own = f",a{classroom.desk()['index']['id']}"
    whole = f"{DESK},assignment_id\n{ROW}{own}\n(end of file 2),,,,,,,,\n"
    for text in (whole[: whole.index("4.5")], whole[: whole.index("(end")], f"{DESK}\na,essay,1"):
        write(classroom.out, {"decisions/ta.csv": text})
        with pytest.raises(UserError, match="cut short"):
            grade(TWO, ESSAY)
    write(classroom.out, {"decisions/ta.csv": whole.replace(own, ",a123")})
    with pytest.raises(UserError, match="another assignment"):
        grade(TWO, ESSAY)
    write(classroom.out, {"decisions/ta.csv": whole})
    assert grade(TWO, ESSAY)["a"]["essay"] == "14.5"


def test_a_typed_file_that_stops_inside_a_row_is_an_error(grade, classroom):
    classroom.adjust("a,essay,14.5")
    grade(TWO, ESSAY)
    classroom.adjust("a,essay,1")
    with pytest.raises(UserError, match="cut short"):
        grade(TWO, ESSAY)
    classroom.adjust("a,essay,1\n")
    assert grade(TWO, ESSAY)["a"]["essay"] == "1"


@pytest.mark.parametrize(
    ("first", "second", "tasks"),
    [('name = "hw2"', 'name = "hw3"', "metrics.accuracy"), ("", "", "metrics.recall")],
)
def test_another_assignment_never_gets_this_ones_decisions(grade, classroom, first, second, tasks):
    classroom.adjust("b,same_as,a,")
    grade(TWO, first)
    before = contents(classroom.out)
    with pytest.raises(UserError, match="seems to hold another assignment"):
        grade({name: f"{code}#" for name, code in TWO.items()}, second, tasks=[tasks])
    assert contents(classroom.out) == before
    assert grade(TWO, second, same_assignment=True)["b"]["score"] == "1"
    assert grade(TWO, second)["b"]["score"] == "1"


def test_a_new_folder_in_an_old_place_has_a_desk_of_its_own(grade, classroom):
    grade(TWO)
    last_weeks = classroom.desk()["index"]["id"]
    classroom.out.rename(classroom.folder / "old")
    grade(TWO)
    assert classroom.desk()["index"]["id"] != last_weeks


@pytest.mark.parametrize("kept", [None, 0, 0.5, 0.999], ids=["missing", "empty", "half", "nearly"])
def test_a_damaged_record_is_an_error_and_changes_nothing(grade, classroom, kept):
    grade(TWO)
    path = classroom.out / "record.sqlite"
    content = path.read_bytes()
    path.unlink() if kept is None else path.write_bytes(content[: int(kept * len(content))])
    before = contents(classroom.out)
    with pytest.raises(UserError, match="Restore it from a backup"):
        grade(TWO)
    assert contents(classroom.out) == before


@pytest.mark.parametrize("damage", [lambda p: p.unlink(), lambda p: p.write_text("123")])
def test_a_lost_seed_is_an_error_with_a_cure_that_works(grade, classroom, autograder, damage):
    grade(TWO)
    damage(classroom.out / "seed")
    with pytest.raises(UserError, match="--restore-seed"):
        grade(TWO)
    autograder("record", classroom.out, "--restore-seed")
    assert grade(TWO) and not classroom.ran


def test_the_record_is_private_has_a_version_and_only_grows(grade, classroom):
    grade(TWO)
    path = classroom.out / "record.sqlite"
    assert sys.platform == "win32" or not any(
        (classroom.out / name).stat().st_mode & 0o077 for name in (path.name, "seed")
    )
    assert [one.name for one in classroom.out.glob(".*")] in ([], [".lock"])
    with contextlib.closing(sqlite3.connect(path)) as record:
        for statement in ("DELETE FROM attempts", "UPDATE marks SET score = 0"):
            with pytest.raises(sqlite3.IntegrityError, match="only grows"):
                record.execute(statement)
        record.rollback()
        record.execute("PRAGMA user_version = 2")
    with pytest.raises(UserError, match="newer kit"):
        grade(TWO)


@pytest.fixture
def released(classroom):
    shutil.copytree(CHECKOUT / "tests/released/12cb125/term", classroom.folder, dirs_exist_ok=True)

    def grade_week(name):
        classroom.week, folder = f"{name}/marks", classroom.folder / name
        command.grade(folder / "in", classroom.out, course=folder / "course.toml")
        return read_grades(classroom.out)

    return grade_week


def test_a_term_of_release_12cb125_opens_whole(released, classroom):
    old = {name: contents(classroom.folder / name / "marks") for name in ("hw1", "hw2")}
    for name, files in reversed(old.items()):
        desk = re.search(
            rb'"id":"(\w+)"', next(c for p, c in files.items() if p.name == "ta1.html")
        )
        released(name)
        for path, content in files.items():
            if path.name in ("grades.csv", "changes.csv", "seed", "adjustments.csv", "metrics.py"):
                assert (classroom.out / path).read_bytes() == content
        assert classroom.desk("ta1")["index"]["id"] == desk[1].decode()
        assert {one.name for one in classroom.out.glob(".*")} <= {".lock"}
        assert "granted,,10,10,20,2," in classroom.text("term.csv")
    assert "You have 4 slip days left" in (
        classroom.folder / "hw2/marks/students/granted/feedback.html"
    ).read_text("utf-8")


def test_what_release_12cb125_graded_outlasts_the_next_download(released, classroom):
    shutil.rmtree(classroom.folder / "hw1/in/appeal")
    write(classroom.folder / "hw1/in", at(9, PERCENT, "early"))
    rows = released("hw1")
    assert scores(rows) == {"appeal": "1.5", "early": "2", "granted": "2", "slow": "2"}
    assert not rows["appeal"]["reason"]


def test_the_verdicts_of_release_12cb125_serve_without_a_sandbox(released, monkeypatch):
    def no_sandbox(*_):
        raise NoSandbox("the sandbox needs Linux")

    monkeypatch.setattr(command, "_runner", no_sandbox)
    assert scores(released("hw1"))["appeal"] == "1.5"


def test_a_released_state_that_is_cut_short_is_an_error_and_loses_nothing(released, classroom):
    path = classroom.folder / "hw1/marks/.state.json"
    whole = path.read_text()
    path.write_text(whole[:-40])
    with pytest.raises(UserError, match="cut short"):
        released("hw1")
    path.write_text(json.dumps(json.loads(whole)))
    assert scores(released("hw1"))["appeal"] == "1.5"
