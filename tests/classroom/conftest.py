"""`autograder grade` in this process, with the verdicts supplied by the test or really earned."""

import functools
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

    @property
    def out(self):
        return self.folder / "out"

    def adjust(self, *rows):
        write(self.out, {"adjustments.csv": "\n".join(["student,item,value,comment", *rows])})

    def text(self, pattern):
        (path,) = self.out.glob(pattern)
        return path.read_text(encoding="utf-8")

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
