"""A student's latest result and hint level for each task, kept in their workspace."""

import contextlib
import json
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

from autograder.core.errors import UserError
from autograder.core.locking import locked
from autograder.core.result import TaskResult
from autograder.core.storage import Backups, write_atomically
from autograder.course import syllabus
from autograder.course.model import FULL, QUICK
from autograder.grading.submission import Files
from autograder.study import task_fingerprints

FORMAT = 1
MAX_BYTES = 10_000_000
LOCK_SECONDS = 10

# Starts the fingerprint of a notebook's verdict. Those of the code that ran, and of the notebook as
# it was saved at that time, follow it.
IN_NOTEBOOK = "notebook"


@dataclass(frozen=True)
class LastCheck:
    result: TaskResult
    tier: str  # FULL for a verdict on all the data, and else QUICK.
    fingerprint: str  # Of the code that was graded.
    layout: str = ""  # Of its files, comments and all. Line numbers depend on that.

    @property
    def in_notebook(self) -> bool:
        return self.fingerprint.startswith(IN_NOTEBOOK)

    def is_of(self, work: Files) -> bool:
        """Say whether this verdict still holds for the files as they are now."""
        task = syllabus.tasks()[self.result.id]
        # Older progress files have one fingerprint for a whole module.
        return self.fingerprint in (
            task_fingerprints.fingerprint(work, task),
            work.fingerprint(task.module),
        )

    def has_moved(self, work: Files) -> bool:
        """Say whether this failure may name lines that are elsewhere now."""
        names_lines = not (self.in_notebook or self.result.passed or _is_untouched(self.result))
        now = work.fingerprint(syllabus.tasks()[self.result.id].module)
        return names_lines and now not in (self.layout, self.fingerprint)

    def is_of_notebook(self, cells: list[str]) -> bool:
        """Say whether this verdict still holds for the notebook as it is saved now."""
        _, *known = self.fingerprint.split()
        task = syllabus.tasks()[self.result.id]
        return not known or task_fingerprints.cells_fingerprint(cells, task) in known


@dataclass
class Progress:
    path: Path
    attempts: dict[str, LastCheck] = field(default_factory=dict)
    hints_seen: dict[str, int] = field(default_factory=dict)
    last_module: str = ""  # The one that the student is working in.
    skipped: list[str] = field(default_factory=list)  # Modules that are not to be suggested.
    # What the student should be told about this file. Losing it never stops any work.
    problems: list[str] = field(default_factory=list)
    _keep_file: bool = False

    @classmethod
    def load(cls, workspace: Path) -> "Progress":
        progress = cls(workspace / ".autograder" / "progress.json")
        progress.reload()
        return progress

    def reload(self) -> None:
        """Take up what other terminals and notebooks have recorded."""
        try:
            self._read()
        except FileNotFoundError:
            pass
        except (OSError, UserError) as error:
            self._keep_file = True
            self.problems.append(f"Your progress in {self.path} is not used: {error}")
        except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
            self._set_aside()

    @contextlib.contextmanager
    def changing(self) -> Iterator[None]:
        """The only way to write: lock the file, read it, let the block change it, and save it."""
        with contextlib.ExitStack() as held:
            try:
                held.enter_context(locked(self.path.with_suffix(".lock"), LOCK_SECONDS))
            except OSError as error:
                self._note_unsaved(error)
                yield
            else:
                self.reload()
                yield
                self._save()

    def record(self, attempts: list[LastCheck]) -> None:
        with self.changing():
            self.last_module = self._module_in_hand(attempts)
            for attempt in attempts:
                earlier = self.attempts.get(attempt.result.id)
                if not (earlier and _outranks(earlier, attempt)):
                    self.attempts[attempt.result.id] = attempt

    def _module_in_hand(self, attempts: list[LastCheck]) -> str:
        """Return the module that was checked on its own, or else one whose code is new."""
        modules = {_module_of(attempt) for attempt in attempts}
        if len(modules) == 1:
            return modules.pop()
        known = {task_id: attempt.fingerprint for task_id, attempt in self.attempts.items()}
        edited = [
            _module_of(attempt)
            for attempt in attempts
            if not _is_untouched(attempt.result)
            and known.get(attempt.result.id) != attempt.fingerprint
        ]
        unfinished = {_module_of(attempt) for attempt in attempts if not attempt.result.passed}
        edited.sort(key=lambda module: (module not in unfinished, module != self.last_module))
        return edited[0] if edited else self.last_module

    def _save(self) -> None:
        if self._keep_file:
            return
        attempts = {
            task_id: vars(attempt) | {"result": attempt.result.to_dict()}
            for task_id, attempt in self.attempts.items()
        }
        stored = {
            "format": FORMAT,
            "attempts": attempts,
            "hints_seen": self.hints_seen,
            "last_module": self.last_module,
            "skipped": self.skipped,
        }
        try:
            write_atomically(self.path, json.dumps(stored, indent=1))
        except OSError as error:
            self._note_unsaved(error)

    def _note_unsaved(self, error: OSError) -> None:
        why = error.strerror or "another command is holding it"
        self.problems.append(f"Progress was not saved in {self.path.parent}: {why}.")

    def _read(self) -> None:
        if self.path.stat().st_size > MAX_BYTES:
            raise ValueError
        stored = json.loads(self.path.read_bytes())
        if stored["format"] > FORMAT:
            raise UserError("a newer kit wrote it. Upgrade to see it.")
        attempts = {
            task_id: LastCheck(**entry | {"result": TaskResult.from_dict(entry["result"])})
            for task_id, entry in stored["attempts"].items()
        }
        self.hints_seen = {task_id: int(level) for task_id, level in stored["hints_seen"].items()}
        self.skipped = [str(module) for module in stored.get("skipped", [])]
        self.attempts = {name: one for name, one in attempts.items() if not _says_nothing(one)}
        self.last_module = str(stored["last_module"])

    def _set_aside(self) -> None:
        try:
            kept = f" It was moved to {Backups(self.path.with_name('damaged')).move(self.path)}."
        except OSError:
            kept = ""
        self.problems.append(
            f"The progress file was damaged.{kept} Your code is safe: "
            "`autograder check` rebuilds your progress."
        )


def of_files(result: TaskResult, tier: str, work: Files) -> LastCheck:
    task = syllabus.tasks()[result.id]
    fingerprint = task_fingerprints.fingerprint(work, task)
    return LastCheck(result, tier, fingerprint, work.fingerprint(task.module))


def of_notebook(result: TaskResult, tier: str, ran: list[str], saved: list[str]) -> LastCheck:
    """`ran` has the cells that the kernel has run, and `saved` those of the notebook's file."""
    task = syllabus.tasks()[result.id]
    fingerprints = [task_fingerprints.cells_fingerprint(cells, task) for cells in (ran, saved)]
    return LastCheck(result, tier, " ".join([IN_NOTEBOOK, *fingerprints]))


def _module_of(attempt: LastCheck) -> str:
    return attempt.result.id.split(".")[0]


def _is_untouched(result: TaskResult) -> bool:
    return result.status == "todo" and not result.has_code


def _says_nothing(attempt: LastCheck) -> bool:
    """A notebook's stub may have been run by someone whose answer is in exercises/."""
    return attempt.in_notebook and _is_untouched(attempt.result)


def _outranks(earlier: LastCheck, later: LastCheck) -> bool:
    if _says_nothing(later) or (earlier.in_notebook and _is_untouched(later.result)):
        return True
    # A quick pass of the same code takes nothing from a verdict on all the data.
    is_same_code = earlier.fingerprint.split()[:2] == later.fingerprint.split()[:2]
    return is_same_code and later.result.passed and (earlier.tier, later.tier) == (FULL, QUICK)
