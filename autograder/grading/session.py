"""One student's work, loaded into a worker task by task."""

import contextlib
import functools
import re
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import Any, Self

from autograder.checks import Student, crashes, loaders, machine
from autograder.checks.trial import Failure
from autograder.core import source
from autograder.core.errors import MachineError, PackError
from autograder.core.result import TaskResult
from autograder.course import contents, syllabus
from autograder.course.declarations import read_text
from autograder.course.settings import Settings
from autograder.course.syllabus import Module, Task
from autograder.grading import stubs
from autograder.grading.submission import Definition, Files, Notebook, Submission
from autograder.worker import operations
from autograder.worker.client import Fault, Reply, Worker, WorkerDiedError
from autograder.worker.launcher import Launcher
from autograder.worker.watchdog import OutOfTimeError, Watchdog

LOAD_SECONDS = 30
QUICK_MEMORY = 2 * 2**30
FULL_MEMORY = 8 * 2**30

_STUDENTS_LIBRARIES = (
    "sklearn",
    "scipy",
    "pandas",
    "matplotlib",
    "snowballstemmer",
    "autograder.notebook",
)
_GRADERS_LIBRARIES = ("autograder.probes", "pandas", "sklearn.pipeline")


@dataclass
class Session:
    """Use it as a context manager, so that its last worker ends."""

    submission: Submission
    launcher: Launcher
    # Called now and then during a long call, with the task, what it is doing, and the seconds.
    on_wait: Callable[[Task, str, float], None] = lambda task, doing, seconds: None
    may_show_private: bool = False  # Only where the results are for the pack's author.
    location: str = ""  # Of the current task's definition.
    uses: list[str] = field(default_factory=list)  # The ids of the tasks that its code reaches.
    results: dict[str, TaskResult] = field(default_factory=dict)  # Those so far, by task id.
    failures: dict[str, Failure] = field(default_factory=dict)
    models: dict[str, Any] = field(default_factory=dict)  # An outline of each task's model.

    _worker: Worker | None = None
    _module: str = ""
    _cells_run: int = 0
    _turn: Watchdog | None = None  # While a task has its turn: the limits for ending it.
    _unforked_turns: int = 0
    _followed_another: bool = False
    _broken_modules: dict[str, Failure] = field(default_factory=dict)
    _broken_cells: dict[int, Failure] = field(default_factory=dict)
    _deadly_cells: set[int] = field(default_factory=set)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._stop()

    def begin(self, task: Task, settings: Settings, on_all_data: bool = False) -> Student:
        """Return the task's code, ready to call. Raise a Failure if it is missing or broken."""
        self.end()
        self.location, self.uses, self._followed_another = "", [], False
        if task.module in self._broken_modules:
            raise self._broken_modules[task.module]
        if task.module != self._module:
            self._stop()
        on_full = on_all_data and task.full_seconds
        memory = FULL_MEMORY if on_full else QUICK_MEMORY
        loading = Watchdog(LOAD_SECONDS * settings.time_factor, memory)
        worker = self._load(task, loading)
        self._find(task, worker, loading)
        self._begin_turn(task, worker, loading)

        watchdog = Watchdog((on_full or task.seconds) * settings.time_factor, memory)
        student = Student(task, worker, watchdog, marking=settings.marking)
        student.model = self.models.get(task.id) if on_all_data else None
        worker.on_wait = lambda seconds: self.on_wait(task, student.doing, seconds)
        return student

    def end(self) -> None:
        """End the task's turn. The worker stays only if it is again as it was after loading."""
        if self._worker and self._turn:
            if not self._worker.end_turn(self._turn):
                self._stop()
            self._turn = None
        if self._worker and not self._worker.running:
            self._stop()

    def start_afresh_if_in_doubt(self) -> bool:
        """Drop a worker in which an earlier task ran, unforked. Say whether there was one."""
        if in_doubt := self._followed_another:
            self._stop()
        return in_doubt

    def _stop(self) -> None:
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
                self._stop()
                worker = self._start(task, "\n".join(sources.values()), watchdog)
                load = (operations.load_definition, pickled, sources)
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
        load = (operations.load_module, task.module, files, work.folder)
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
            self._stop()
        while not self._worker or self._cells_run < len(cells):
            if not self._worker:
                self._start(task, "\n".join(cell.source for cell in notebook.cells), watchdog)
                continue
            cell, worker = cells[self._cells_run], self._worker
            self._cells_run += 1
            if cell.number in self._deadly_cells:
                continue
            name = f"{notebook.name}, cell {cell.number}"
            run = (operations.run_cell, cell.source, name)
            try:
                self._run(worker, task, replace(watchdog), f"Running {name}", *run)
            except Failure as failure:
                self._broken_cells[cell.number] = failure
                if not worker.running:
                    self._deadly_cells.add(cell.number)
                    self._stop()
        return self._worker

    def _start(self, task: Task, code: str, watchdog: Watchdog) -> Worker:
        module = syllabus.modules()[task.module]
        libraries = _libraries(code, _STUDENTS_LIBRARIES) + _graders_libraries(module)
        self.launcher.warm_up(libraries)
        if code.count("raise NotImplementedError") < len(module.tasks):
            # Some task is written, so load the rules while the worker loads its libraries.
            with contextlib.suppress(PackError):
                syllabus.import_file(module.pack, module.file("rules"))
        setup = (_off_limits(), contents.probe_sources(module), list(loaders.declared()))
        try:
            self._worker = Worker(self.launcher, libraries, setup, loaders.serve)
            self._worker.request(watchdog, operations.start_task, watchdog.memory)
        except (WorkerDiedError, OutOfTimeError, OSError) as error:
            machine.check_limits(watchdog.memory)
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
            machine.check_fault(reply.fault, watchdog.memory)
            raise _loading_failure(reply.fault, doing)
        return reply

    def _begin_turn(self, task: Task, worker: Worker, watchdog: Watchdog) -> None:
        doing = f"Loading {task.name}"
        # A definition is loaded anew for each task, so it has nothing to protect.
        if not isinstance(self.submission, Definition):
            with crashes.explained(lambda: doing, watchdog):
                worker.begin_turn(watchdog)
            self._turn = Watchdog(LOAD_SECONDS, watchdog.memory)
            self._followed_another = self._unforked_turns > 0
            self._unforked_turns += not worker.is_forked
        self._run(worker, task, watchdog, doing, operations.start_task, watchdog.memory)

    def _find(self, task: Task, worker: Worker, watchdog: Watchdog) -> None:
        doing = f"Loading {task.name}"
        parameters = stubs.parameters(syllabus.modules()[task.module])
        found = self._run(
            worker, task, watchdog, doing, operations.look_up, task.name, parameters
        ).value
        self.location = str(found.get("location", ""))
        reached = [f"{module or task.module}.{name}" for module, name in found.get("reached", [])]
        self.uses = [known for known in syllabus.tasks() if known in reached and known != task.id]
        if found.get("stub") or found.get("missing"):
            if broken := self._broken_definition(task):
                raise broken
            similar = "".join(
                f" Did you misspell it as {name}?" for name in found.get("similar", [])
            )
            finding = f"{task.name} is missing.{similar}"
            if found.get("stub"):
                finding = similar and f"{task.name} is still the empty stub.{similar}"
            raise Failure(finding, "todo", has_code=bool(similar))

    def cell_behind(self, failure: Failure) -> Failure | None:
        """Return the error of the cell that should have defined a name which is missing."""
        fault = failure.fault
        missing = fault and fault.kind == "NameError" and re.search(r"'(\w+)'", fault.text)
        if not missing or not isinstance(self.submission, Notebook):
            return None
        binds = re.compile(rf"\b(import|as|def|class)\b.*\b{missing[1]}\b|\b{missing[1]} *=")
        for cell in reversed(self.submission.cells):
            if cell.number in self._broken_cells and binds.search(cell.source):
                broken = self._broken_cells[cell.number]
                so = f"So {missing[1]} was never defined, and {failure.finding}"
                return replace(broken, finding=f"{broken.finding}\n{so}", answer=failure.answer)
        return None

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
        failure.finding = f"{doing} runs {fault.function}, which you have not written yet."
    is_about_the_file = (
        "SyntaxError",
        "IndentationError",
        "TabError",
        "ImportError",
        "ModuleNotFoundError",
    )
    if not failure.mistake and not fault.cause and fault.kind not in is_about_the_file:
        failure.rule = (
            "Code outside functions runs whenever the file is imported. Keep experiments "
            'under `if __name__ == "__main__":`.'
        )
    return failure


def _libraries(code: str, libraries: tuple[str, ...]) -> list[str]:
    """Guess which library modules `code` imports. This only saves time; it judges nothing."""
    # A capital letter marks a class, which is no module.
    names = [n for n in source.imported_names(code) if n.startswith(libraries) and n.islower()]
    return [name for name in names if ".experimental" not in name and "__" not in name][:200]


@functools.cache
def _graders_libraries(module: Module) -> list[str]:
    """Return what a worker needs to receive this module's probes and inputs."""
    rules = read_text(module.file("rules")).replace("checks.estimators", "probes.models")
    probes = contents.probe_sources(module).get(
        syllabus.import_name(module.pack, module.file("probes")), ""
    )
    return _libraries(rules, _GRADERS_LIBRARIES) + _libraries(
        probes, _GRADERS_LIBRARIES + _STUDENTS_LIBRARIES
    )


def _off_limits() -> list[str]:
    folders = [pack.data_folder for pack in syllabus.packs()]
    for module in syllabus.modules().values():
        held = filter(None, [module.solution, *module.answers])
        folders += [module.folder, *(file.parent for file in held)]
    return [str(folder) for folder in dict.fromkeys(folders)]
