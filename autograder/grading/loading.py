"""Getting one module's work into a worker, and keeping account of the statements that failed."""

import contextlib
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

from autograder.checks import crashes, loaders
from autograder.checks.trial import Failure
from autograder.core.errors import MachineError, PackError
from autograder.course import syllabus, variants
from autograder.course.syllabus import Task
from autograder.grading import worker_setup
from autograder.grading.submission import (
    Definition,
    Files,
    Notebook,
    Submission,
    data_code,
    seems_started,
)
from autograder.source import reach, statements
from autograder.worker import wire
from autograder.worker.host import machine_failures
from autograder.worker.host.client import Fault, GarbledReplyError, Reply, Worker, WorkerDiedError
from autograder.worker.host.launcher import Launcher
from autograder.worker.host.watchdog import OutOfTimeError, Watchdog
from autograder.worker.inside.compiling import FAILED, STARTING
from autograder.worker.wire import Request

# Loading is given up after this many statements have ended a worker, or after this many times the
# time that one statement may take.
MAX_FATAL = 10
MAX_FAILED = 5000  # No more than these are remembered.
MAX_TEXT = 20_000


class FailedStatement(NamedTuple):
    place: str
    text: str
    failure: Failure  # If it only lacked what an earlier one would have defined, that one's.
    cell: int  # The notebook's cell that was running, or 0.
    is_cause: bool


@dataclass
class Loader:
    """Loads the work for the tasks of one module, again whenever its worker has been lost."""

    work: Submission
    launcher: Launcher
    on_wait: Callable[[Task, str, float], None]
    worker: Worker | None = None
    failed: dict[str, FailedStatement] = field(default_factory=dict)  # By the worker's key.
    # By task id, those of the files that a task imported only when it was called.
    failed_in_turn: dict[str, dict[str, FailedStatement]] = field(default_factory=dict)

    _fatal: dict[str, Failure] = field(default_factory=dict)  # These ended a worker.
    _given_up: Failure | None = None
    _task_id: str = ""
    _cells_run: int = 0
    _cell: int = 0
    _doing: str = ""
    _running: tuple[str, str, str] | None = None  # A statement's key, place and text.
    _clock: Watchdog | None = None  # Only while statements are being loaded.
    _memory: int = 0
    _spent: float = 0.0

    def load(self, task: Task, limits: Watchdog) -> Worker:
        """Return a worker that holds the task's code. Raise a Failure if there can be none."""
        self._task_id, self._memory = task.id, limits.memory
        if self._given_up:
            raise self._given_up
        work = self.work
        if isinstance(work, Definition):
            return self._load_definition(work, task, limits)
        code, parts = _parts_of(work, task)
        if self._cells_run > len(parts):
            self.stop()
        while not self.worker or self._cells_run < len(parts):
            if not self.worker:
                self._start(task, code, limits)
                continue
            self._cell, self._doing, request = parts[self._cells_run]
            self._cells_run += 1
            self._run_statements(self.worker, task, replace(limits), request)
        return self.worker

    def stop(self) -> None:
        if self.worker:
            self.worker.stop()
        self.worker, self._cells_run = None, 0

    def failed_before(self, task: Task) -> dict[str, FailedStatement]:
        """Return the failed statements among those that are loaded for this task."""
        end = self.work.graded_at.get(task.name) if isinstance(self.work, Notebook) else None
        return {key: one for key, one in self.failed.items() if end is None or one.cell < end}

    def run(self, worker: Worker, task: Task, limits: Watchdog, doing: str, *request: Any) -> Reply:
        worker.on_wait = lambda seconds: self.on_wait(task, "loading", seconds)
        with crashes.explained(lambda: doing, limits):
            reply = worker.request(limits, *request)
        if reply.fault:
            raise self._failure_of(reply.fault, doing)
        return reply

    def _load_definition(self, work: Definition, task: Task, limits: Watchdog) -> Worker:
        if work.pickled is None:
            raise Failure(f"{task.name} is not defined. Run the cell that holds it.", "todo")
        self.stop()
        worker = self._start(task, "\n".join(work.sources.values()), limits)
        self._doing = f"Loading {task.name}"
        request = (Request.LOAD_DEFINITION, work.pickled, work.sources)
        self.run(worker, task, limits, self._doing, *request)
        return worker

    def _run_statements(self, worker: Worker, task: Task, clock: Watchdog, request: tuple) -> None:
        """If a statement ends the worker, note it, so that the next worker leaves it out."""
        self._clock, self._running = clock, None
        try:
            self.run(worker, task, clock, self._doing, *request)
        except Failure as failure:
            is_lost = not worker.running
            self.stop()
            key, place, text = self._running or ("", "", "")
            if is_lost:
                failure = replace(failure, location=place, code=text.partition("\n")[0])
            is_over = len(self._fatal) == MAX_FATAL or self._spent > MAX_FATAL * clock.seconds
            if not (is_lost and key) or key in self._fatal or is_over:
                self._given_up = failure
                raise failure from None
            self._fatal[key] = failure
        except BaseException:
            self.stop()
            raise
        finally:
            self._clock = None

    def _start(self, task: Task, code: str, limits: Watchdog) -> Worker:
        module = syllabus.modules()[task.module]
        libraries = worker_setup.libraries_for(module, code)
        self.launcher.warm_up(libraries)
        if seems_started(module.name, code):
            # Some task is written, so load the rules while the worker loads its libraries.
            with contextlib.suppress(PackError):
                syllabus.import_file(module.pack, module.file("rules"))
        setup = worker_setup.setup_for(module)
        work = self.work
        folder = work.folder if isinstance(work, Files) else "."
        files = work.used_by(task.module) if isinstance(work, Files) else work.files
        if variants.is_code(own_code := data_code(work, task.module)):
            # The true files, whether the student has edited theirs or has not handed them in.
            made = variants.files_for(module, own_code)
            files = {path: data for path, data in files.items() if path not in made}
            files |= {reach.ABOVE + name: content for name, content in made.items()}
        try:
            self.worker = Worker(self.launcher, libraries, setup, self._serve)
            self.worker.request(limits, Request.START_TASK, limits.memory)
            reply = self.worker.request(limits, Request.ADD_FILES, files, folder)
        except (WorkerDiedError, OutOfTimeError, OSError) as error:
            self.stop()
            machine_failures.check_limits(limits.memory)
            raise MachineError(f"The process that runs the code did not start: {error}") from None
        if reply.fault:
            self.stop()
            raise self._failure_of(reply.fault, "Copying the files")
        self._spent = 0.0
        return self.worker

    def _serve(self, name: str, arguments: list[Any], options: dict[str, Any]) -> tuple[str, Any]:
        """Take the worker's reports on statements, and pass its calls for data on."""
        if name not in (STARTING, FAILED):
            return loaders.serve(name, arguments, options)
        try:
            key, place, text = (str(part)[:MAX_TEXT] for part in arguments[:3])
            fault = _fault_from(arguments[3]) if name == FAILED and key not in self._fatal else None
        except wire.MALFORMED:
            raise GarbledReplyError from None
        if name == FAILED:
            self._note(key, place, text, fault)
        elif clock := self._clock:
            # Each statement has the whole time limit, so that a slow one costs the next nothing.
            self._running, self._spent = (key, place, text), self._spent + clock.charged
            if self._spent <= MAX_FATAL * clock.seconds:
                clock.charged = 0.0
        return "", key in self._fatal

    def _note(self, key: str, place: str, text: str, fault: Fault | None) -> None:
        failure = self._failure_of(fault, self._doing) if fault else self._fatal[key]
        known = self.failed if self._clock else self.failed_in_turn.setdefault(self._task_id, {})
        if key in known or len(known) == MAX_FAILED:
            return
        lacking = statements.undefined_name(fault.text) if fault else ""
        earlier = (self.failed | known).values() if lacking else ()
        causes = [
            one.failure for one in earlier if lacking in statements.names_defined_in(one.text)
        ]
        known[key] = FailedStatement(place, text, [failure, *causes][-1], self._cell, not causes)

    def _failure_of(self, fault: Fault, doing: str) -> Failure:
        machine_failures.check_fault(fault, self._memory)
        failure = crashes.from_fault(fault, "", doing)
        if failure.status == "todo":
            finding = f"{doing} runs {fault.function}, which you have not written yet."
            return replace(failure, finding=finding, subject=doing)
        return failure


def _parts_of(work: Files | Notebook, task: Task) -> tuple[str, list[tuple[int, str, tuple]]]:
    """Return all the code, and for each part to run: its cell, what that is called, the request."""
    if isinstance(work, Notebook):
        end, parts = work.graded_at.get(task.name), []
        for cell in (cell for cell in work.cells if end is None or cell.number < end):
            name = f"{work.name}, cell {cell.number}"
            parts.append((cell.number, f"Running {name}", (Request.RUN_CELL, cell.source, name)))
        return "\n".join(cell.source for cell in work.cells), parts
    file = f"{task.module}.py"
    if file in work.left_out:
        raise Failure(work.left_out[file], "error")
    if file not in work.files and f"{task.module}/__init__.py" not in work.files:
        in_workspace = work.folder == "exercises"
        remedy = f" To get its stub: autograder reset {task.module}" if in_workspace else ""
        raise Failure(f"There is no {file} in {work.folder}.{remedy}", "todo")
    code = b"\n".join(work.used_by(task.module).values()).decode(errors="replace")
    return code, [(0, f"Importing {file}", (Request.LOAD_MODULE, task.module))]


def _fault_from(described: dict[str, Any]) -> Fault:
    """The description is the worker's, so nothing in it is trusted to have its type."""
    facts = {str(name): list(map(str, items)) for name, items in described["facts"].items()}
    typed = {"facts": facts, "raised_by_student": bool(described["raised_by_student"])}
    fields: dict[str, Any] = {name: str(value) for name, value in described.items()} | typed
    return Fault(**fields)
