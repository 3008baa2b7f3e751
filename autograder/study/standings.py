"""A student's workspace in use: grading it, and knowing where they stand."""

import contextlib
import functools
from collections.abc import Generator, Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from autograder.core import paths
from autograder.core.errors import UserError
from autograder.core.result import TaskResult
from autograder.course import syllabus
from autograder.course.model import QUICK
from autograder.course.settings import Settings, make_settings, workspace_course
from autograder.course.syllabus import Task
from autograder.feedback.hints import hint_lines
from autograder.grading.submission import Files, read_folder
from autograder.source import notebooks
from autograder.study import task_fingerprints
from autograder.study.progress import Progress, of_files

if TYPE_CHECKING:
    from autograder.grading.at_home import HomeRun
    from autograder.grading.session import Session


@dataclass(frozen=True)
class Standing:
    task: Task
    result: TaskResult | None = None
    is_stale: bool = False  # The code has changed since the result.
    is_unproved: bool = False  # It passed, but not yet on all the data.
    in_notebook: bool = False  # The result is that of a notebook's test cell.
    has_moved: bool = False  # The code is the same, but its line numbers may not be.

    @property
    def is_done(self) -> bool:
        return bool(self.result and self.result.passed and not self.is_stale)

    @property
    def is_tried(self) -> bool:
        return bool(self.result and self.result.status != "todo")


class Study:
    def __init__(self, root: Path | None = None, course: Path | None = None) -> None:
        self.root = root or paths.find_workspace()
        self.folder = self.root / "exercises"
        self.course = course or workspace_course(self.root)
        self.settings = make_settings(self.course)
        self.progress = Progress.load(self.root)

    @property
    def tasks(self) -> list[Task]:
        """The tasks that the course names or, if it names none, all that there are."""
        if self.settings.task_ids is not None:
            return self.settings.tasks
        return list(map(self.settings.with_targets, syllabus.tasks().values()))

    def read_work(self) -> Files:
        return read_folder(self.folder, shown_as="exercises")

    def standings(self) -> list[Standing]:
        work, cells_of = self.read_work(), functools.cache(self.saved_cells)
        standings = []
        for task in self.tasks:
            if attempt := self.progress.attempts.get(task.id):
                if attempt.in_notebook:
                    is_stale = not attempt.is_of_notebook(cells_of(task.module))
                else:
                    is_stale = not attempt.is_of(work)
                is_unproved = self.settings.uses_all_data(task) and attempt.tier == QUICK
                is_unproved &= attempt.result.passed
                has_moved = not is_stale and attempt.has_moved(work)
                standings.append(
                    Standing(
                        task, attempt.result, is_stale, is_unproved, attempt.in_notebook, has_moved
                    )
                )
            else:
                standings.append(Standing(task))
        return standings

    def saved_cells(self, module: str) -> list[str]:
        """Return the code of the module's notebook, or nothing if that cannot be read."""
        with contextlib.suppress(OSError, UserError):
            content = (self.root / self.where(module, in_notebook=True)).read_bytes()
            return [cell.source for cell in notebooks.read(content).code]
        return []

    def has_file(self, module: str) -> bool:
        """An old workspace may lack some of the modules."""
        return (self.folder / f"{module}.py").exists()

    def where(self, module: str, in_notebook: bool | None = None) -> str:
        """Return the module's notebook or its file: by default, the one that the student uses."""
        notebook = f"{paths.NOTEBOOKS}/{module}.ipynb"
        if in_notebook is None:
            own = [a for name, a in self.progress.attempts.items() if name.startswith(f"{module}.")]
            uses_file = any(a.result.status != "todo" and not a.in_notebook for a in own)
            in_notebook = (self.root / notebook).is_file() and not uses_file
        return notebook if in_notebook else f"exercises/{module}.py"

    def shown_with(self, settings: Settings) -> list[Task]:
        """Return the tasks that count and, unless some were named, the optional ones in hand."""
        if settings.task_ids is not None:
            return settings.tasks
        counted = {task.id for task in settings.tasks}
        return [
            settings.with_targets(task)
            for task in syllabus.tasks().values()
            if task.id in counted or not self.is_left_out(task.module)
        ]

    def is_left_out(self, module: str) -> bool:
        """Say whether a module is skipped, or is an optional one that this workspace lacks."""
        is_optional = module not in self.settings.modules
        return module in self.progress.skipped or (is_optional and not self.has_file(module))

    def skip(self, module: str, undo: bool = False) -> None:
        with self.progress.changing():
            others = [name for name in self.progress.skipped if name != module]
            self.progress.skipped = others if undo else [*others, module]

    def next_up(self, among: tuple[Task, ...] | None = None) -> Standing | None:
        """Return the first task that went wrong, or else the first that has not passed.

        The module in hand comes first, then those after it, and then those before it.
        """
        wanted = among or [task for task in self.tasks if not self.is_left_out(task.module)]
        standings = [standing for standing in self.standings() if standing.task in wanted]
        in_hand = [s for s in standings if s.task.module == self.progress.last_module]
        modules = list(syllabus.modules())
        passed_by = modules[: modules.index(in_hand[0].task.module)] if in_hand else []
        standings.sort(key=lambda s: (not self.has_file(s.task.module), s.task.module in passed_by))
        for group in (in_hand, standings):
            if unfinished := [s for s in group if not (s.result and s.result.passed)]:
                return min(unfinished, key=lambda standing: not standing.is_tried)
        return None

    def take_hint(self, standing: Standing, level: int | None = None) -> list[str]:
        """Return the paragraphs up to hint `level`, or up to one more than last time."""
        task = standing.task
        with self.progress.changing():
            seen = self.progress.hints_seen
            seen[task.id] = min(level or seen.get(task.id, 0) + 1, len(task.hints))
        return hint_lines(task, standing.result, seen[task.id])

    def recorded(
        self, run: "HomeRun", results: Iterable[TaskResult]
    ) -> Generator[TaskResult, None, None]:
        """Pass the results on, and save them as progress at the end, or when the caller stops."""
        work, attempts = run.session.submission, []
        assert isinstance(work, Files)
        try:
            for result in results:
                attempts.append(of_files(result, run.tier_of(result), work))
                yield result
        finally:
            if attempts:
                self.progress.record(attempts)


def home_run(session: "Session", settings: Settings, anew: bool = False) -> "HomeRun":
    """Return the way to grade a folder of modules. With `anew`, nothing comes from the cache."""
    from autograder.grading.at_home import HomeRun
    from autograder.grading.cache import Cache

    work = session.submission
    assert isinstance(work, Files)
    fingerprint = functools.partial(task_fingerprints.fingerprint, work)
    return HomeRun(session, settings, fingerprint, Cache.at_home(is_ignored=anew))
