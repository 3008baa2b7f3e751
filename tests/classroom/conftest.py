"""`autograder grade` in this process, with the verdicts supplied by the test or really earned."""

import functools
import json
import re
import shutil
from dataclasses import dataclass, field
from pathlib import Path

import pytest

from autograder.cli import grade as command
from autograder.core.result import TaskResult
from autograder.grading.jobs import Outcome, run_job
from tests.classroom.importers import rows_of
from tests.classroom.samples import read_grades, write, zipped


def by_content(job):
    """Pass every task, unless the answer gives a percentage."""
    wrong = b"100 *" in b"".join(getattr(job.submission, "files", {}).values())
    words = {"mistake": "percent", "sole_mistake": "percent", "location": f"{job.module}.py:2"}
    return Outcome(
        [
            TaskResult(task.id, "failed", 0, task.points, finding="Too large.", **words)
            if wrong
            else TaskResult(task.id, "passed", task.points, task.points)
            for task in job.settings.tasks
        ]
    )


@dataclass
class Classroom:
    folder: Path
    said: str = ""
    ran: list[str] = field(default_factory=list)  # The modules of the last run's jobs.
    verdict = staticmethod(by_content)
    week: str = "out"

    @property
    def out(self):
        return self.folder / self.week

    def adjust(self, *rows):
        write(self.out, {"adjustments.csv": "\n".join(["student,item,value,comment", *rows])})

    def text(self, pattern):
        (path,) = self.out.glob(pattern)
        return path.read_text(encoding="utf-8")

    def desk(self, marker="marker"):
        """Return a desk's data, by name."""
        found = re.findall(
            r'application/json" id="(.*?)">(.*?)</script>', self.text(f"desk/{marker}.html")
        )
        return {name: json.loads(text) for name, text in found}

    def work(self, label, marker="marker"):
        """Return what a desk shows of one hand-in."""
        desk = self.desk(marker)
        (code,) = (one["code"] for one in desk["index"]["handIns"] if one["label"] == label)
        return desk[f"work-{code}"]

    def save(self, marker, day, *rows, name=""):
        """Put rows of student, item, value and comment into decisions/, as a desk saves them."""
        lines = [f"{row},{marker},2027-02-{day:02}T10:00:00.000Z,," for row in rows]
        text = "\n".join(["student,item,value,comment,marker,decided,work,assignment", *lines])
        write(self.out, {f"decisions/{name or f'{marker}-{day}'}.csv": text})

    def changes(self):
        return [tuple(row) for row in rows_of(self.out / "changes.csv")[1:]]

    def runner(self, jobs):
        for job in jobs:
            self.ran.append(job.module)
            yield job, self.verdict(job)


@pytest.fixture
def classroom(tmp_path, monkeypatch):
    room = Classroom(tmp_path)
    monkeypatch.setattr(command, "_runner", lambda *_: room.runner)
    return room


@pytest.fixture
def grade(classroom, capsys):
    """Grade files as a zip, or a folder, and return the rows of grades.csv by student."""

    def grade(files, course="", roster=None, tasks='["metrics.accuracy"]', **options):
        folder = write(classroom.folder, {"course.toml": f"tasks = {tasks}\n{course}"})
        if not isinstance(files, Path):
            files = write(folder, {"class.zip": zipped(files)}) / "class.zip"
        if roster is not None:
            options["roster"] = write(folder, {"roster.csv": roster}) / "roster.csv"
        classroom.ran.clear()
        try:
            command.grade(files, classroom.out, course=folder / "course.toml", **options)
        finally:
            classroom.said = " ".join(capsys.readouterr().out.split())
        return read_grades(classroom.out)

    return grade


@pytest.fixture
def really_grade(classroom, grade):
    classroom.verdict = run_job
    return functools.partial(grade, no_sandbox=True)


@pytest.fixture(scope="module")
def browser():
    playwright = pytest.importorskip("playwright.sync_api")
    if not (chromium := shutil.which("chromium") or shutil.which("chromium-browser")):
        pytest.skip("needs Chromium")
    quiet = ["--disable-background-networking", "--disable-component-update"]
    with playwright.sync_playwright() as driver:
        yield driver.chromium.launch(executable_path=chromium, args=quiet)
