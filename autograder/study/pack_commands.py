"""Running a command that a pack declares, on a student's work."""

import contextlib
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from autograder.checks import Failure, Student
from autograder.core import commands
from autograder.core.errors import UserError
from autograder.core.storage import write_atomically
from autograder.course.model import Module, Task
from autograder.course.settings import Settings
from autograder.grading.pipeline import Pipeline
from autograder.grading.session import Session
from autograder.grading.submission import Submission
from autograder.study.standings import Study
from autograder.study.workspace import refuse_code_file
from autograder.worker.host.launcher import Launcher, make_launcher


@dataclass
class Bench:
    """What `checks.Workbench` promises."""

    folder: Path
    module: Module
    settings: Settings
    launcher: Launcher
    work_for: Callable[[Task], Submission]
    command: commands.Command = commands.in_terminal

    def __post_init__(self) -> None:
        self._in_hand = self.module.tasks[0]
        self._sessions = contextlib.ExitStack()

    def run(self, command: Callable[..., str], options: dict[str, Any]) -> str:
        with self._sessions:
            try:
                return command(self, **options)
            except Failure as failure:
                reason = failure.finding or f"{self._in_hand.name} is not started."
                raise UserError(f"{reason}\nSee: {self._check_it()}") from None

    def require_passing(self, task: str) -> None:
        session = self._session_for(task)
        if not Pipeline(session, self.settings, explains=False).on_small_data(self._in_hand).passed:
            raise UserError(f"Finish {task} first: {self._check_it()}")

    def code(self, task: str) -> Student:
        return self._session_for(task).begin(self._in_hand, self.settings)

    def write(self, path: Path, content: str | bytes) -> None:
        refuse_code_file(path)
        write_atomically(path, content)

    def _session_for(self, name: str) -> Session:
        self._sessions.close()  # A launcher runs one worker at a time.
        self._in_hand = {task.name: task for task in self.module.tasks}[name]
        return self._sessions.enter_context(Session(self.work_for(self._in_hand), self.launcher))

    def _check_it(self) -> str:
        return self.command("check", self._in_hand.id)


def run_command(module: Module, command: Callable[..., str], options: dict[str, Any]) -> str:
    study = Study()
    work = study.read_work()
    with make_launcher() as launcher:
        bench = Bench(study.root, module, study.settings, launcher, lambda task: work)
        return bench.run(command, options)
