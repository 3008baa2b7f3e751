"""A run that changes a mark says so, and why."""

import shutil
from dataclasses import replace

import pytest
import typer

from autograder.cli import grade as command
from autograder.course.private_seed import is_private
from autograder.grading import fingerprints
from autograder.grading.jobs import fault
from autograder.grading.submission import Files
from tests.classroom import importers
from tests.classroom.conftest import by_content
from tests.classroom.samples import PERCENT, RIGHT, read_grades
from tests.helpers import CHECKOUT

TWO = {"aaa_1001_9001_metrics.py": RIGHT, "bbb_LATE_1002_9002_metrics.py": PERCENT}
MENDED = TWO | {"bbb_LATE_1002_9002_metrics.py": RIGHT}
TASK = "metrics.accuracy"


def failed(job):
    return by_content(replace(job, submission=Files(".", {"metrics.py": PERCENT.encode()})))


def both(student, before, after, cause):
    return [(student, item, before, after, cause) for item in (TASK, "score")]


@pytest.fixture
def new_grader(monkeypatch):
    return lambda: monkeypatch.setattr(fingerprints, "grader_fingerprint", lambda module: "new")


def test_each_change_is_told_with_its_cause_and_kept(grade, classroom):
    grade(TWO)
    assert classroom.changes() == [] and "Changed" not in classroom.said
    grade(TWO, "[partial]\npercent = 0.5")
    grade(MENDED)
    grade(MENDED, "late_penalty = 0.1")
    classroom.adjust("1002,late,excused,", "1001,accuracy,0.25,")
    grade(MENDED, "late_penalty = 0.1")
    assert "aaa: score from 1 to 0.25 (a decision)" in classroom.said
    assert "1 → <strong>0.25" in classroom.text("class.html")
    grade(MENDED, "late_penalty = 0.1")
    assert "Changed" not in classroom.said
    assert classroom.changes() == [
        *both("bbb", "0", "0.5", "policy"),
        *both("bbb", "0.5", "1", "new work"),
        ("bbb", "score", "1", "0.9", "policy"),
        *both("aaa", "1", "0.25", "a decision"),
        ("bbb", "score", "0.9", "1", "a decision"),
    ]


@pytest.mark.parametrize(
    ("seed", "has_new_grader", "fails_on", "cause"),
    [
        (2, False, {2}, "the seed"),
        (1, True, {1}, "a grader"),
        (2, True, {2}, "the seed or a grader"),
    ],
)
def test_the_seed_is_told_from_a_grader(
    grade, classroom, new_grader, seed, has_new_grader, fails_on, cause
):
    grade(TWO, seed=1)
    if has_new_grader:
        new_grader()
    classroom.verdict = lambda job: (failed if job.settings.seed in fails_on else by_content)(job)
    grade(TWO, seed=seed)
    assert classroom.changes() == both("aaa", "1", "0", cause) and len(classroom.ran) == 2


def test_a_roster_changes_no_mark_and_loses_no_history(grade, classroom):
    grade(TWO)
    grade(MENDED, roster="id,name\n1001,Student Aaa\n1002,Student Bbb")
    grade(TWO)
    assert classroom.changes() == [
        *both("Student Bbb", "0", "1", "new work"),
        *both("Student Bbb", "1", "0", "new work"),
    ]


def test_a_mark_that_a_fault_takes_away_is_a_change(grade, classroom, new_grader):
    grade(TWO)
    new_grader()
    classroom.verdict = lambda job: fault(job.settings, "It broke.")
    with pytest.raises(typer.Exit):
        grade(TWO)
    assert classroom.changes()[:2] == both("aaa", "1", "", "a grader")


@pytest.mark.parametrize("item", [TASK, "score"])
def test_an_appeal_that_policy_has_overtaken_is_flagged_until_looked_at(grade, classroom, item):
    classroom.adjust(f"1002,{item},0.5,Appeal")
    for policy in ("", "[partial]\npercent = 0.25", "[partial]\npercent = 0.5"):
        assert grade(TWO, policy)["bbb"]["reason"] == ""
    generous = "[partial]\npercent = 0.75"
    for _ in range(2):
        assert (
            "to 0.5 in place of 0. It would now be 0.75." in grade(TWO, generous)["bbb"]["reason"]
        )
    classroom.adjust(f"1002,{item},0.5,Checked")
    assert grade(TWO, generous)["bbb"]["reason"] == ""


def test_a_folder_of_release_cfc6bad_opens_whole_and_gets_true_changes(classroom):
    def verdict(job):
        """The table passes on the public inputs alone."""
        is_table = b"# table" in b"".join(getattr(job.submission, "files", {}).values())
        return failed(job) if is_table and is_private(job.settings.seed) else by_content(job)

    classroom.verdict, here = verdict, classroom.folder
    shutil.copytree(CHECKOUT / "tests/released/cfc6bad/class", here, dirs_exist_ok=True)
    (here / "marks").rename(classroom.out)
    before, decisions = read_grades(classroom.out), classroom.text("adjustments.csv")
    (here / "in/again_1007_9007_metrics.py").write_text(RIGHT)
    course = here / "course.toml"
    course.write_text(f"canvas_late_policy = false\n{course.read_text()}[partial]\npercent = 0.75")
    command.grade(here / "in", classroom.out, course=course, roster=here / "roster.csv")

    # That release kept neither its seed nor a list of what was handed in.
    work, verdict = "new work or a grader", "the seed or a grader or policy"
    assert classroom.changes() == [
        ("Again", TASK, "0", "1", work),
        ("Again", "score", "1", "2", work),
        ("Below", TASK, "0", "1", "a grader or policy"),
        ("Below", "score", "1", "2", "a grader or policy"),
        ("Table", TASK, "1", "0.75", verdict),
        ("Table", "score", "2", "1.75", verdict),
    ]
    after = read_grades(classroom.out)
    assert all(after[name] == before[name] for name in ("Steady", "Partner", "Tardy"))
    assert "to 0.5 in place of 0. It would now be 0.75." in after["Appeal"]["reason"]
    assert "The work has changed since a marker set essay" in after["Again"]["reason"]
    assert "Worked as a pair" in classroom.text("students/Partner*/feedback.html")
    assert classroom.text("adjustments.csv") == decisions
    assert not (classroom.out / "earlier").exists() and not (classroom.out / "review").exists()
    assert len(importers.canvas_grades(classroom.out / "upload/grades.csv", ["71"])) == 5
