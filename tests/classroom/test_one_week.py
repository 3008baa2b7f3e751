"""The week in docs/instructors.md, with its own files and commands."""

import re
import shlex

import pytest
from typer.testing import CliRunner

from autograder.cli import app
from autograder.course import material
from autograder.grading.jobs import run_job
from tests.classroom import importers
from tests.classroom.samples import NO_SANDBOX, write, zipped
from tests.helpers import CHECKOUT, solution_with

pytestmark = pytest.mark.heavy

GUIDE = (CHECKOUT / "docs" / "instructors.md").read_text(encoding="utf-8")
WEEK = GUIDE[GUIDE.index("## One week") : GUIDE.index("## Several weeks")]

UNGUARDED = """
def precision(y_true, y_pred, positive=1):
    alarms = y_pred == positive
    return int(np.sum(y_true[alarms] == positive)) / int(np.sum(alarms))
"""
NEARLY = "def accuracy(y_true, y_pred):\n    return 100 * np.mean(y_true == y_pred)"
RIGHT = material.solution("metrics")
DOWNLOAD = {
    "student1_1001_9001_metrics.py": RIGHT,
    "student2_LATE_1002_9002_metrics.py": RIGHT,
    "student3_LATE_1003_9003_metrics.py": RIGHT,
    "student4_1004_9004_metrics.py": RIGHT.replace("\ndef recall", f"{UNGUARDED}\ndef recall"),
    "student5_1005_9005_metrics.py": solution_with("metrics", NEARLY),
}
ROSTER = "Student,ID,Section,hw2 (71)\nPoints Possible,,,13\n" + "".join(
    f"Student {number},100{number},A,\n" for number in range(1, 8)
)


def mark_the_essays(classroom):
    """Write what the desks would save. test_desk.py has them save it."""
    classroom.week = "marks"
    for marker in ("ta1", "ta2"):
        ids = [one["ids"][0] for one in classroom.desk(marker)["index"]["handIns"]]
        lines = {
            "1003": "[Names the imbalance] [Gives an example]",
            "1004": "[Names the imbalance]",
        }
        classroom.save(
            marker, 4, *(f"{i},essay,{lines.get(i, '[Gives an example]')}," for i in ids)
        )


def test_the_week_from_release_to_upload_and_an_appeal(tmp_path, monkeypatch, classroom):
    classroom.verdict = run_job
    monkeypatch.chdir(
        write(tmp_path, {"submissions.zip": zipped(DOWNLOAD), "gradebook.csv": ROSTER})
    )
    uploads, said = [], []
    for kind, text in re.findall(r"```(\w+)\n(.*?)```", WEEK, re.DOTALL):
        if kind == "toml":
            write(tmp_path, {"hw2.toml": text})
        elif kind == "csv":
            if len(uploads) == 1:
                mark_the_essays(classroom)
            with (tmp_path / "marks/adjustments.csv").open("a", encoding="utf-8") as file:
                file.write(text)
        else:
            _, *arguments = shlex.split(text)
            unconfined = ["--no-sandbox"] if NO_SANDBOX and "grade" in arguments else []
            done = CliRunner().invoke(app, arguments + unconfined, catch_exceptions=False)
            assert done.exit_code == 0, done.output
            said.append(done.output)
            if "marks" in arguments:
                marks = importers.canvas_grades(tmp_path / "marks/upload/grades.csv", ["71"])
                uploads.append({int(user): mark for (user, _), mark in marks.items()})

    assert (tmp_path / "handout/exercises/metrics.py").read_text() == material.stub("metrics")
    first, marked, appealed = uploads
    assert first == {1006: 0, 1007: 0}
    assert marked == {1001: 11, 1002: 9.9, 1003: 13, 1004: 8, 1005: 10, 1006: 11, 1007: 0}
    assert appealed == marked | {1005: 10.5}
    assert "Answers run: 0." in said[2] and "Answers run: 0." in said[-1]
