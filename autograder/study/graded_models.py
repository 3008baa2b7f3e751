"""Keeping each model that is graded in a workspace, and comparing it with the earlier ones."""

import contextlib
from collections.abc import Iterable
from typing import TYPE_CHECKING

from autograder.core.result import TaskResult
from autograder.course import syllabus
from autograder.course.model import Task
from autograder.course.settings import Settings
from autograder.feedback.terminal import INDENT, Screen
from autograder.grading.session import Session
from autograder.grading.submission import Files
from autograder.study import task_fingerprints
from autograder.study.standings import Study

if TYPE_CHECKING:
    from autograder.explore.keeping import ModelKeeper


def code_of(work: Files, task: Task) -> dict[str, str]:
    files = work.used_by(task.module).items()
    return {p: code.decode(errors="surrogateescape") for p, code in files if p.endswith(".py")}


class GradedModels:
    """The models of one session."""

    def __init__(self, study: Study, session: Session, settings: Settings) -> None:
        self.study, self.session, self.settings = study, session, settings
        self.keepers: dict[str, ModelKeeper] = {}

    def keep(self, results: Iterable[TaskResult]) -> None:
        for result in results:
            task = syllabus.tasks()[result.id]
            about = syllabus.modules()[task.module].explore
            if about and about.task == task.name and result.status != "todo":
                self._keeper(task).keep(result)

    def measure(self, screen: Screen) -> None:
        for keeper in self.keepers.values():
            with screen.busy(f"Scoring {keeper.task.id} on held-out rows"):
                keeper.measure(self.session)

    def show(self, screen: Screen) -> None:
        for task_id, keeper in self.keepers.items():
            if news := keeper.news():
                screen.say(f"{task_id}: {news}", hang=INDENT // 2)
                pointer = screen.command("explore", keeper.task.module)
                screen.say(f"To see what it gets wrong: {pointer}", indent=INDENT // 2)
            for problem in keeper.problems():
                screen.say(f"{task_id}: {problem}", "yellow", hang=INDENT // 2)

    def _keeper(self, task: Task) -> "ModelKeeper":
        from autograder.explore.history import ModelHistory
        from autograder.explore.keeping import ModelKeeper

        work = self.session.submission
        assert isinstance(work, Files)
        if task.id not in self.keepers:
            history = ModelHistory.of(self.study.root, task.id)
            fingerprint = task_fingerprints.fingerprint(work, task)
            keeper = ModelKeeper(
                task, self.settings, history, fingerprint, code_of(work, task), work
            )
            self.keepers[task.id] = keeper
        return self.keepers[task.id]


def show_comparisons(
    study: Study, screen: Screen, session: Session, settings: Settings, results: list[TaskResult]
) -> None:
    """Ctrl-C stops only the comparison."""
    models = GradedModels(study, session, settings)
    models.keep(results)
    with contextlib.suppress(KeyboardInterrupt):
        models.measure(screen)
    models.show(screen)
