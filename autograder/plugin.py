"""The pytest front end: one item per task. All judging happens in `grading`."""

import contextlib
import functools
import gc
import sys
import tempfile
from collections.abc import Generator, Iterator
from pathlib import Path
from typing import Any

import pytest
from rich.console import Console

from autograder.core import patches, paths
from autograder.core.errors import UserError
from autograder.core.result import Report, TaskResult
from autograder.core.storage import write_atomically
from autograder.course import material, syllabus
from autograder.course.settings import chosen_tier, make_settings
from autograder.feedback.terminal import Screen, WaitReporter
from autograder.grading.at_home import HomeRun
from autograder.grading.session import Session
from autograder.grading.submission import read_folder
from autograder.study import debugging
from autograder.study.graded_models import GradedModels
from autograder.study.next_step import next_step
from autograder.study.remedies import show_remedies
from autograder.study.standings import Study, home_run
from autograder.worker.host.launcher import make_launcher

# How every test's id starts. --lf and --deselect go by those ids.
GRADERS = "autograder/graders"


def pytest_addoption(parser: pytest.Parser) -> None:
    add = parser.getgroup("autograder", "grading the exercises").addoption
    add("--solutions", action="store_true", help="grade solutions/ instead of exercises/")
    add("--submission", type=Path, metavar="DIR", help="grade the modules in DIR")
    add("--exercise", action="append", default=[], metavar="NAME", help="only this module")
    add("--quick", action="store_true", help="stop after the quick check")
    add("--full", action="store_true", help="run every full check too")
    add("--anew", action="store_true", help="use no earlier result")
    add("--seed", type=int, metavar="N", help="draw other inputs than the public default's")
    add("--course", type=Path, metavar="FILE", help="use this course file's settings")
    add("--report", type=Path, metavar="FILE", help="also write the result as JSON")


def pytest_collect_file(file_path: Path, parent: pytest.Collector) -> pytest.Collector | None:
    # Packs may lie anywhere, so this one file stands for all of their graders.
    if file_path.resolve() == Path(__file__).resolve():
        return Graders.from_parent(parent, path=file_path, nodeid=GRADERS)
    return None


def pytest_configure(config: pytest.Config) -> None:
    if config.option.help:
        return
    try:
        config.pluginmanager.register(PytestRun(config), "autograder-run")
    except UserError as error:
        raise pytest.UsageError(str(error)) from None


class Graders(pytest.File):
    def collect(self) -> Iterator[pytest.Item]:
        self.name = "graders"
        run = self.config.pluginmanager.get_plugin("autograder-run")
        assert isinstance(run, PytestRun)
        for task in run.settings.tasks:
            nodeid = f"{GRADERS}/{task.module}.py::{task.name}"
            yield TaskItem.from_parent(self, name=task.name, nodeid=nodeid, task=task, run=run)


class NotPassedError(Exception):
    pass


class TaskItem(pytest.Item):
    def __init__(self, *, task: syllabus.Task, run: "PytestRun", **options: Any) -> None:
        super().__init__(**options)
        self.task, self.run = task, run
        self.extra_keyword_matches.update([task.id, f"{task.module}.py"])

    def runtest(self) -> None:
        result = self.run.grade(self)
        if not result.passed:
            raise NotPassedError(result.message or "not started")

    def repr_failure(self, excinfo: pytest.ExceptionInfo[BaseException], style: Any = None) -> str:
        return str(excinfo.value)

    def reportinfo(self) -> tuple[Path, None, str]:
        return self.path, None, self.task.id


class PytestRun:
    """One pytest run's settings, worker and results."""

    def __init__(self, config: pytest.Config) -> None:
        self.config, options = config, config.option
        self.results: dict[str, TaskResult] = {}
        self.problems: list[str] = []
        self._coming: Generator[TaskResult, None, None] | None = None
        self.study: Study | None = None  # Only for the student's own exercises/.
        self.models: GradedModels | None = None
        self.stop_after_this_task = self.is_interrupted = False
        if getattr(options, "numprocesses", None):
            raise UserError("Leave out -n: one process must see every result to add them up.")
        if options.solutions and options.submission:
            raise UserError("Choose one of --solutions and --submission.")
        course = options.course
        if not (options.solutions or options.submission):
            self.study = Study(paths.find_workspace(config.rootpath), course)
            course = self.study.course
        tier = chosen_tier(options.quick, options.full)
        self.settings = make_settings(course, options.exercise, tier, options.seed)
        self.folder = self.study.folder if self.study else options.submission or self._solutions()
        self.work = read_folder(self.folder)
        self.launcher = make_launcher()
        self.launcher.warm_up()
        config.add_cleanup(self.launcher.close)

    def _solutions(self) -> Path:
        """Return a folder with each module's solution in it."""
        if not self.settings.packs:
            return paths.require_checkout("--solutions") / "solutions"
        scratch = tempfile.TemporaryDirectory(prefix="solutions-")
        self.config.add_cleanup(scratch.cleanup)
        for module in self.settings.modules:
            write_atomically(Path(scratch.name, f"{module}.py"), material.solution(module))
        return Path(scratch.name)

    @functools.cached_property
    def session(self) -> Session:
        return Session(self.work, self.launcher, WaitReporter(self.screen, new_line=True))

    @functools.cached_property
    def home(self) -> HomeRun:
        return home_run(self.session, self.settings, self.config.option.anew)

    @functools.cached_property
    def screen(self) -> Screen:
        writer = self.config.get_terminal_writer()
        colours = "standard" if writer.hasmarkup else None
        options: dict[str, Any] = {"color_system": colours, "force_terminal": writer.hasmarkup}
        return Screen(Console(width=writer.fullwidth, **options))

    @property
    def report(self) -> Report:
        graded = [self.results[task.id] for task in self.settings.tasks if task.id in self.results]
        return Report(self.settings.tier, graded)

    def grade(self, item: TaskItem) -> TaskResult:
        task = item.task
        with self._real_terminal():
            result = self._on_small_data(item)
            if result.provisional:
                # The other tasks come first, so that Ctrl-C during the proof loses nothing else.
                self.results |= {one.id: one for one in self._coming or ()}
                self.screen.say()
                (result,) = self.home.proofs([result], self.screen.proving)
                self.results[task.id] = result
            if self.config.option.usepdb and result.status in ("failed", "error", "timeout"):
                self.screen.say()
                self.screen.result(result, task.name)
                failure = self.home.verdict(task).failure
                if debugging.debug(task, self.folder, failure) == "quit":
                    self.stop_after_this_task = True
        return result

    def _on_small_data(self, item: TaskItem) -> TaskResult:
        if self._coming is None:
            tasks = [one.task for one in item.session.items if isinstance(one, TaskItem)]
            self._coming = self.home.on_small_data(tasks)
        while item.task.id not in self.results:
            result = next(self._coming)
            self.results[result.id] = result
        return self.results[item.task.id]

    @contextlib.contextmanager
    def _real_terminal(self) -> Iterator[None]:
        """Progress and the debugger need it, and student code prints only in its worker."""
        capture: Any = self.config.pluginmanager.get_plugin("capturemanager")
        if capture:
            capture.suspend_global_capture(in_=True)
        try:
            yield
        finally:
            sys.stdout.flush()
            if capture:
                capture.resume_global_capture()

    @pytest.hookimpl(tryfirst=True)
    def pytest_collection_modifyitems(self, items: list[pytest.Item]) -> None:
        order = {task_id: place for place, task_id in enumerate(syllabus.tasks())}
        items.sort(key=lambda item: order[item.task.id] if isinstance(item, TaskItem) else -1)
        if all(isinstance(item, TaskItem) for item in items):
            # Our summary replaces pytest's list of failures, and our debugger its post-mortem.
            self.config.option.tbstyle = "no"
            patches.quieten_pytest(self.config)

    @pytest.hookimpl(wrapper=True)
    def pytest_runtest_makereport(
        self, item: pytest.Item
    ) -> Generator[None, pytest.TestReport, pytest.TestReport]:
        report = yield
        if isinstance(item, TaskItem) and report.when == "call" and item.task.id in self.results:
            result = self.results[item.task.id]
            report.user_properties.append(("status", result.status))
            if result.is_unfinished:
                report.user_properties.append(("unfinished", True))
        if self.stop_after_this_task:
            item.session.shouldfail = "quit from the debugger"
        return report

    @pytest.hookimpl(tryfirst=True)
    def pytest_report_teststatus(self, report: pytest.TestReport) -> Any:
        if ("unfinished", True) in getattr(report, "user_properties", []):
            return "unfinished", "-", ("UNFINISHED", {"yellow": True})
        if ("status", "todo") in getattr(report, "user_properties", []):
            return "not started", "-", ("NOT STARTED", {"light": True})
        return None

    def pytest_keyboard_interrupt(self) -> None:
        self.is_interrupted = True
        self.launcher.close()

    def pytest_sessionfinish(self, session: pytest.Session) -> None:
        if self._coming:
            self._coming.close()
        if self.results and self.study:
            self.models = GradedModels(self.study, self.session, self.settings)
            self.models.keep(self.report.tasks)
            if session.exitstatus != pytest.ExitCode.INTERRUPTED:
                with contextlib.suppress(KeyboardInterrupt):
                    self.models.measure(self.screen)
        if self.results:
            gc.freeze()  # Or pytest ends by searching all of scikit-learn for garbage.
        if self.results and self.study:
            list(self.study.recorded(self.home, self.report.tasks))
            self.problems += dict.fromkeys(self.study.progress.problems)
        if path := self.config.option.report:
            try:
                write_atomically(path, self.report.to_json())
            except OSError as error:
                self.problems.append(f"The report was not written to {path}: {error.strerror}.")
                session.exitstatus = pytest.ExitCode.USAGE_ERROR

    def _search(self) -> None:
        """Changes to a model take longer than a test run should, and are left to `hint`."""
        if not self.is_interrupted:
            with contextlib.suppress(KeyboardInterrupt):
                failures = [result for result in self.report.tasks if result.to_search]
                show_remedies(self.study, self.screen, self.home, failures)

    def pytest_terminal_summary(self) -> None:
        if self.results:
            self.screen.say()
            self.screen.report(self.report)
            if self.study and self.models:
                self.models.show(self.screen)
                self.screen.say(next_step(self.study), "cyan", hang=2)
            self._search()
        for problem in self.problems:
            self.screen.say(problem, "yellow")
