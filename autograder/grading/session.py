"""One student's work, loaded into a worker task by task."""

import contextlib
import re
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, Self

from autograder.checks import Student, crashes, loaders
from autograder.checks.trial import Failure
from autograder.core.errors import MachineError, PackError
from autograder.core.result import TaskResult
from autograder.course import stub_signatures, syllabus
from autograder.course.settings import Settings
from autograder.course.syllabus import Task
from autograder.grading import worker_setup
from autograder.grading.submission import Definition, Files, Notebook, Submission
from autograder.grading.worker_setup import FULL_MEMORY, QUICK_MEMORY
from autograder.worker.host import machine_failures
from autograder.worker.host.client import Fault, Reply, Worker, WorkerDiedError
from autograder.worker.host.launcher import Launcher
from autograder.worker.host.watchdog import OutOfTimeError, Watchdog
from autograder.worker.wire import Request

LOAD_SECONDS = 30


@dataclass(frozen=True)
class Verdict:
    """A result, with what only this process can use."""

    result: TaskResult
    failure: Failure | None = None  # For the debugger.
    case: Any = None  # For trying changes on a model.
    model: dict[str, Any] | None = None  # An outline of the model that the task builds.
    saw_private: bool = False
    follows_another: bool = False


@dataclass
class Session:
    """Use it as a context manager, so that its last worker ends."""

    submission: Submission
    launcher: Launcher
    # Called now and then during a long call, with the task, what it is doing, and the seconds.
    on_wait: Callable[[Task, str, float], None] = lambda task, doing, seconds: None
    may_show_private: bool = False  # Only where the results are for the pack's author.
    explains: bool = True  # Without this, a broken rule gives a status and no words.
    shared_fits: Path | None = None  # A folder for the fits that a class's students share.
    verdicts: dict[str, Verdict] = field(default_factory=dict)  # The latest, by task id.

    _worker: Worker | None = None
    _in_turn: Student | None = None
    _module: str = ""
    _cells_run: int = 0
    _turn: Watchdog | None = None  # While a task has its turn: the limits for ending it.
    _unforked_turns: int = 0
    _broken_modules: dict[str, Failure] = field(default_factory=dict)
    _broken_cells: dict[int, Failure] = field(default_factory=dict)
    _deadly_cells: set[int] = field(default_factory=set)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.stop()

    def begin(self, task: Task, settings: Settings, on_all_data: bool = False) -> Student:
        """Return the task's code, ready to call. Raise a Failure if it is missing or broken."""
        self.end()
        if task.module in self._broken_modules:
            raise self._broken_modules[task.module]
        if task.module != self._module:
            self.stop()
        on_full = on_all_data and task.full_seconds
        memory = FULL_MEMORY if on_full else QUICK_MEMORY
        loading = Watchdog(LOAD_SECONDS * settings.time_factor, memory)
        worker = self._load(task, loading)
        location, uses = self._find(task, worker, loading)
        follows_another = self._unforked_turns > 0
        self._begin_turn(task, worker, loading)

        watchdog = Watchdog((on_full or task.seconds) * settings.time_factor, memory)
        student = Student(task, worker, watchdog, location, uses, follows_another)
        student.marking = settings.marking
        if on_all_data and task.id in self.verdicts:
            student.model = self.verdicts[task.id].model
        self._in_turn = student
        worker.on_wait = lambda seconds: self.on_wait(task, student.doing, seconds)
        return student

    def end(self) -> None:
        """End the task's turn. The worker stays only if it is again as it was after loading."""
        self._in_turn = None
        if self._worker and self._turn:
            if not self._worker.end_turn(self._turn):
                self.stop()
            self._turn = None
        if self._worker and not self._worker.running:
            self.stop()

    def is_turn_of(self, student: Student) -> bool:
        return student is self._in_turn and student.worker.running

    @property
    def broken_cells(self) -> list[tuple[str, Failure]]:
        """The cells of a notebook that have ended in an error, each with its source."""
        cells = self.submission.cells if isinstance(self.submission, Notebook) else ()
        return [
            (c.source, self._broken_cells[c.number])
            for c in cells
            if c.number in self._broken_cells
        ]

    def omissions(self, task: Task) -> list[str]:
        """Say which other files the task's module may need, but does not get."""
        work = self.submission
        if not isinstance(work, Files) or f"{task.module}.py" in work.left_out:
            return []
        return work.omissions(task.module)

    def stop(self) -> None:
        if self._worker:
            self._worker.stop()
        self._worker, self._turn, self._cells_run, self._unforked_turns = None, None, 0, 0

    def _load(self, task: Task, watchdog: Watchdog) -> Worker:
        match self.submission:
            case Notebook():
                return self._run_cells(self.submission, task, watchdog)
            case Definition(pickled, sources):
                if pickled is None:
                    raise Failure(
                        f"{task.name} is not defined. Run the cell that holds it.", "todo"
                    )
                self.stop()
                worker = self._start(task, "\n".join(sources.values()), watchdog)
                load = (Request.LOAD_DEFINITION, pickled, sources)
                self._run(worker, task, watchdog, f"Loading {task.name}", *load)
                return worker
            case Files():
                return self._worker or self._import(self.submission, task, watchdog)

    def _import(self, work: Files, task: Task, watchdog: Watchdog) -> Worker:
        file = f"{task.module}.py"
        if file in work.left_out:
            raise Failure(work.left_out[file], "error")
        if file not in work.files and f"{task.module}/__init__.py" not in work.files:
            in_workspace = work.folder == "exercises"
            remedy = f" To get its stub: autograder reset {task.module}" if in_workspace else ""
            raise Failure(f"There is no {file} in {work.folder}.{remedy}", "todo")
        files = work.used_by(task.module)
        worker = self._start(task, b"\n".join(files.values()).decode(errors="replace"), watchdog)
        load = (Request.LOAD_MODULE, task.module, files, work.folder)
        try:
            self._run(worker, task, watchdog, f"Importing {file}", *load)
        except Failure as failure:
            self._broken_modules[task.module] = failure
            raise
        return worker

    def _run_cells(self, notebook: Notebook, task: Task, watchdog: Watchdog) -> Worker:
        end = notebook.graded_at.get(task.name)
        cells = [cell for cell in notebook.cells if end is None or cell.number < end]
        if self._cells_run > len(cells):
            self.stop()
        while not self._worker or self._cells_run < len(cells):
            if not self._worker:
                self._start(task, "\n".join(cell.source for cell in notebook.cells), watchdog)
                continue
            cell, worker = cells[self._cells_run], self._worker
            self._cells_run += 1
            if cell.number in self._deadly_cells:
                continue
            name = f"{notebook.name}, cell {cell.number}"
            run = (Request.RUN_CELL, cell.source, name)
            try:
                self._run(worker, task, replace(watchdog), f"Running {name}", *run)
            except Failure as failure:
                self._broken_cells[cell.number] = failure
                if not worker.running:
                    self._deadly_cells.add(cell.number)
                    self.stop()
        return self._worker

    def _start(self, task: Task, code: str, watchdog: Watchdog) -> Worker:
        module = syllabus.modules()[task.module]
        libraries = worker_setup.libraries_for(module, code)
        self.launcher.warm_up(libraries)
        if code.count("raise NotImplementedError") < len(module.tasks):
            # Some task is written, so load the rules while the worker loads its libraries.
            with contextlib.suppress(PackError):
                syllabus.import_file(module.pack, module.file("rules"))
        setup = worker_setup.setup_for(module)
        try:
            self._worker = Worker(self.launcher, libraries, setup, loaders.serve)
            self._worker.request(watchdog, Request.START_TASK, watchdog.memory)
            if not isinstance(self.submission, Files) and self.submission.files:
                self._worker.request(watchdog, Request.ADD_FILES, self.submission.files, ".")
        except (WorkerDiedError, OutOfTimeError, OSError) as error:
            machine_failures.check_limits(watchdog.memory)
            raise MachineError(f"The process that runs the code did not start: {error}") from None
        self._module = task.module
        return self._worker

    def _run(
        self, worker: Worker, task: Task, watchdog: Watchdog, doing: str, *request: Any
    ) -> Reply:
        worker.on_wait = lambda seconds: self.on_wait(task, "loading", seconds)
        with crashes.explained(lambda: doing, watchdog):
            reply = worker.request(watchdog, *request)
        if reply.fault:
            machine_failures.check_fault(reply.fault, watchdog.memory)
            raise _loading_failure(reply.fault, doing)
        return reply

    def _begin_turn(self, task: Task, worker: Worker, watchdog: Watchdog) -> None:
        doing = f"Loading {task.name}"
        # A definition is loaded anew for each task, so it has nothing to protect.
        if not isinstance(self.submission, Definition):
            with crashes.explained(lambda: doing, watchdog):
                worker.begin_turn(watchdog)
            self._turn = Watchdog(LOAD_SECONDS, watchdog.memory)
            self._unforked_turns += not worker.is_forked
        self._run(worker, task, watchdog, doing, Request.START_TASK, watchdog.memory)

    def _find(self, task: Task, worker: Worker, watchdog: Watchdog) -> tuple[str, list[str]]:
        """Return where the task is defined, and the ids of the tasks that its code reaches."""
        doing = f"Loading {task.name}"
        parameters = stub_signatures.parameters(syllabus.modules()[task.module])
        found = self._run(
            worker, task, watchdog, doing, Request.LOOK_UP, task.name, parameters
        ).value
        location = str(found.get("location", ""))
        reached = [f"{module or task.module}.{name}" for module, name in found.get("reached", [])]
        if found.get("stub") or found.get("missing"):
            if broken := self._broken_definition(task):
                raise broken
            similar = "".join(
                f" Did you misspell it as {name}?" for name in found.get("similar", [])
            )
            finding = f"{task.name} is missing.{similar}"
            if found.get("stub"):
                finding = similar and f"{task.name} is still the empty stub.{similar}"
            raise Failure(finding, "todo", location=location, has_code=bool(similar))
        return location, [
            other for other in syllabus.tasks() if other in reached and other != task.id
        ]

    def _broken_definition(self, task: Task) -> Failure | None:
        """Return why the notebook cell that should have defined this task did not."""
        cells = self.submission.cells if isinstance(self.submission, Notebook) else ()
        definition = re.compile(rf"^[ \t]*(def|class)\s+{task.name}\b", re.MULTILINE)
        defining = [cell.number for cell in cells if definition.search(cell.source)]
        failure = self._broken_cells.get(defining[-1]) if defining else None
        return failure if failure and failure.status != "todo" else None


def _loading_failure(fault: Fault, doing: str) -> Failure:
    failure = crashes.from_fault(fault, "", doing)
    if failure.status == "todo":
        finding = f"{doing} runs {fault.function}, which you have not written yet."
        return replace(failure, finding=finding, subject=doing)
    return failure
