"""One student's work, in which each task in turn is found and made ready to call."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Self

from autograder.checks import Student, crashes
from autograder.checks.display import printable
from autograder.checks.trial import Failure
from autograder.core import commands
from autograder.course import stub_signatures, syllabus, variants
from autograder.course.settings import Settings
from autograder.course.syllabus import Task
from autograder.diagnosis import causes
from autograder.grading.loading import Loader
from autograder.grading.submission import Definition, Files, Submission, data_code
from autograder.grading.worker_setup import FULL_MEMORY, QUICK_MEMORY
from autograder.worker.host.client import Worker
from autograder.worker.host.launcher import Launcher
from autograder.worker.host.watchdog import Watchdog
from autograder.worker.wire import Request

LOAD_SECONDS = 30  # For each statement.
MAX_REMARKS = 5
MAX_SHOWN_CODE = 80
SAMPLE_CODE = (
    f"This {variants.NAME} belongs to the published solution. It earns nothing when your work is "
    "marked. Empty its quotes, and start again to get your own."
)


@dataclass
class Session:
    """Use it as a context manager, so that its last worker ends."""

    submission: Submission
    launcher: Launcher
    # Called now and then during a long call, with the task, what it is doing, and the seconds.
    on_wait: Callable[[Task, str, float], None] = lambda task, doing, seconds: None

    _in_turn: Student | None = None
    _module: str = ""
    _turn: Watchdog | None = None  # While a task has its turn: the limits for ending it.
    _unforked_turns: int = 0
    _loaders: dict[str, Loader] = field(default_factory=dict)  # By module.
    _told: dict[str, Failure] = field(default_factory=dict)  # By task id: why it is not defined.

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.stop()

    def begin(self, task: Task, settings: Settings, on_all_data: bool = False) -> Student:
        """Return the task's code, ready to call. Raise a Failure if it is missing or broken."""
        self.end()
        if task.module != self._module:
            self.stop()
        self._module = task.module
        if task.module not in self._loaders:
            self._loaders[task.module] = Loader(self.submission, self.launcher, self._waiting)
        on_full = on_all_data and task.full_seconds
        memory = FULL_MEMORY if on_full else QUICK_MEMORY
        loading = Watchdog(LOAD_SECONDS * settings.time_factor, memory)
        before, worker = self._worker, self._loader.load(task, loading)
        if worker is not before:
            self._unforked_turns = 0
        location, uses = self._find(task, worker, loading)
        variant = self._variant(task, settings)
        follows_another = self._unforked_turns > 0
        self._begin_turn(task, worker, loading)

        watchdog = Watchdog((on_full or task.seconds) * settings.time_factor, memory)
        student = Student(task, worker, watchdog, location, uses, follows_another)
        student.marking, student.variant = settings.marking, variant
        if variant and variant == syllabus.modules()[task.module].sample_code:
            student.note(SAMPLE_CODE)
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

    def failed_statements(self, task: Task) -> list[tuple[str, Failure]]:
        """Return the text and the error of each statement that failed to load for this task."""
        if not (loader := self._loaders.get(task.module)):
            return []
        failed = loader.failed_before(task) | loader.failed_in_turn.get(task.id, {})
        return [(one.text, one.failure) for one in failed.values()]

    def remarks(self, task: Task, told_of: str = "") -> list[str]:
        """Point out the statements that failed, and the files that the work does not get.

        The error at the place `told_of`, or that kept the task from being defined, is not repeated.
        """
        loader, work = self._loaders.get(task.module), self.submission
        remarks = []
        for one in loader.failed_before(task).values() if loader else ():
            is_told = (
                one.failure is self._told.get(task.id) or one.failure.location == told_of != ""
            )
            if one.is_cause and not is_told:
                code = one.text.strip().partition("\n")[0][:MAX_SHOWN_CODE]
                why = causes.worded(one.failure).finding
                remarks.append(
                    f"{one.place} did not work, so I went on without it: `{code}`. {why}"
                )
        if more := len(remarks[MAX_REMARKS:]):
            remarks[MAX_REMARKS:] = [f"{more:,} more did not work either."]
        if isinstance(work, Files) and f"{task.module}.py" not in work.left_out:
            remarks += work.omissions(task.module)
        return list(map(printable, remarks))

    def stop(self) -> None:
        if self._module:
            self._loader.stop()
        self._turn = None

    @property
    def _loader(self) -> Loader:
        return self._loaders[self._module]

    @property
    def _worker(self) -> Worker | None:
        return self._loader.worker if self._module else None

    def _waiting(self, task: Task, doing: str, seconds: float) -> None:
        self.on_wait(task, doing, seconds)

    def _variant(self, task: Task, settings: Settings) -> str:
        """Return the code of the student's own data. Raise a Failure if it cannot be used."""
        sample = syllabus.modules()[task.module].sample_code
        if not sample:
            return ""
        if not (code := data_code(self.submission, task.module)):
            command = (
                commands.in_terminal if isinstance(self.submission, Files) else commands.in_cell
            )
            cure = f"To get yours, run: {command('start', task.module)}"
            raise Failure(f"Your work has no {variants.NAME}, so it has no data. {cure}", "error")
        if not variants.is_code(code):
            raise Failure(variants.DAMAGED.format(code), "error")
        if code == sample and settings.marking:
            raise Failure(SAMPLE_CODE)
        return code

    def _begin_turn(self, task: Task, worker: Worker, watchdog: Watchdog) -> None:
        doing = f"Loading {task.name}"
        # A definition is loaded anew for each task, so it has nothing to protect.
        if not isinstance(self.submission, Definition):
            with crashes.explained(lambda: doing, watchdog):
                worker.begin_turn(watchdog)
            self._turn = Watchdog(LOAD_SECONDS, watchdog.memory)
            self._unforked_turns += not worker.is_forked
        self._loader.run(worker, task, watchdog, doing, Request.START_TASK, watchdog.memory)

    def _find(self, task: Task, worker: Worker, watchdog: Watchdog) -> tuple[str, list[str]]:
        """Return where the task is defined, and the ids of the tasks that its code reaches."""
        doing = f"Loading {task.name}"
        parameters = stub_signatures.parameters(syllabus.modules()[task.module])
        found = self._loader.run(
            worker, task, watchdog, doing, Request.LOOK_UP, task.name, parameters
        ).value
        location = str(found.get("location", ""))
        reached = [f"{module or task.module}.{name}" for module, name in found.get("reached", [])]
        if found.get("stub") or found.get("missing"):
            if failed := self._loader.failed.get(str(found.get("lost"))):
                self._told[task.id] = failed.failure
                raise failed.failure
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
