"""Every distinct model of a task that was graded: its code, its verdict and its answers.

Each model has a file of its own, so damage to one costs no other. Nothing else needs this store.
"""

import contextlib
import hashlib
import json
import math
import time
from collections.abc import Iterator
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Literal, get_args

from autograder.core.errors import UserError
from autograder.core.locking import locked
from autograder.core.storage import write_atomically

FORMAT = 1
MAX_MODELS = 200  # For each task, as are the bytes.
MAX_BYTES = 10_000_000
MAX_MODEL_BYTES = 1_000_000
LOCK_SECONDS = 10

Standing = Literal["failed", "provisional", "passed"]  # From worst to best.


@dataclass
class PastModel:
    number: int
    fingerprint: str
    files: dict[str, str]  # The code by path, with any byte that is no UTF-8 as a surrogate.
    in_notebook: bool = False
    standing: Standing = "failed"
    graded_at: float = 0.0  # The latest time, in seconds since 1970.
    score: float | None = None  # On the held-out rows. An error is negative, so more is better.
    rows: str = ""  # The stamp of those rows.
    rounds: list[list[float]] = field(default_factory=list)  # Its answers for them.

    @property
    def merit(self) -> tuple[int, float, int]:
        """A pass outranks any score, which comes from the small data alone."""
        score = -math.inf if self.score is None else self.score
        return get_args(Standing).index(self.standing), score, -self.number


@dataclass
class ModelHistory:
    folder: Path
    problems: list[str] = field(default_factory=list)  # For the student. None stops any work.

    @classmethod
    def of(cls, workspace: Path, task_id: str) -> "ModelHistory":
        return cls(workspace / ".autograder" / "history" / task_id)

    def entries(self) -> list[PastModel]:
        """Return the models that can be read, with the one that was graded last at the end."""
        found = filter(None, map(self._read, self._files().values()))
        return sorted(found, key=lambda entry: (entry.graded_at, entry.number))

    def entry(self, number: int) -> PastModel:
        entries = {entry.number: entry for entry in self.entries()}
        if number not in entries:
            why = "is damaged" if number in self._files() else "does not exist"
            raise UserError(
                f"Model {number} {why}. To list them: autograder history {self.task_id}"
            )
        return entries[number]

    def stamp(self) -> object:
        """Return something that is cheap to get, and that changes when a model is graded."""
        with contextlib.suppress(OSError):
            stats = {number: path.stat() for number, path in self._files().items()}
            return {number: (stat.st_mtime_ns, stat.st_size) for number, stat in stats.items()}
        return None

    @property
    def task_id(self) -> str:
        return self.folder.name

    @contextlib.contextmanager
    def changing(self, fingerprint: str) -> Iterator[PastModel]:
        """The only way to write: yield this model's entry, new or not, and then save it."""
        with contextlib.ExitStack() as held:
            try:
                self.folder.mkdir(parents=True, exist_ok=True)
                held.enter_context(locked(self.folder / "lock", LOCK_SECONDS))
            except OSError as error:
                self._note_unsaved(error)
                yield PastModel(0, fingerprint, {})
                return
            entries = self.entries()
            entry = next((one for one in entries if one.fingerprint == fingerprint), None)
            entry = entry or PastModel(max(self._files(), default=0) + 1, fingerprint, {})
            yield entry
            # A clock that was put back must not change which model is the last.
            entry.graded_at = max([time.time(), *(one.graded_at + 1e-3 for one in entries)])
            try:
                self._save(entry)
                self._make_room(entry, entries)
            except OSError as error:
                self._note_unsaved(error)

    def _files(self) -> dict[int, Path]:
        with contextlib.suppress(OSError):
            paths = [path for path in self.folder.glob("*.json") if path.stem.isdecimal()]
            return {int(path.stem): path for path in paths}
        return {}

    def _read(self, path: Path) -> PastModel | None:
        try:
            if path.stat().st_size > MAX_MODEL_BYTES:
                raise ValueError
            stored = json.loads(path.read_bytes())
            if stored["format"] > FORMAT:
                self._note(
                    f"Some models of {self.task_id} are from a newer kit. Upgrade to see them."
                )
                return None
            if stored["checksum"] != _checksum(stored["model"]):
                raise ValueError
            return PastModel(**stored["model"] | {"number": int(path.stem)})
        except (OSError, ValueError, LookupError, TypeError, RecursionError):
            self._note(
                f"{path} is damaged, so that model is left out of the history. You can delete the "
                "file. Your code and your progress are safe."
            )
            return None

    def _save(self, entry: PastModel) -> None:
        model = asdict(entry)
        stored = {"format": FORMAT, "checksum": _checksum(model), "model": model}
        text = json.dumps(stored, separators=(",", ":"))
        if len(text) > MAX_MODEL_BYTES:
            self._note(f"This model is not kept: its code is over {MAX_MODEL_BYTES:,} bytes.")
        else:
            write_atomically(self.folder / f"{entry.number}.json", text)

    def _make_room(self, latest: PastModel, earlier: list[PastModel]) -> None:
        """The oldest models give way, but never the best."""
        files = self._files()
        sizes = {number: path.stat().st_size for number, path in files.items()}
        best = max([latest, *earlier], key=lambda entry: entry.merit)
        for entry in earlier:
            if len(sizes) <= MAX_MODELS and sum(sizes.values()) <= MAX_BYTES:
                break
            if entry.number not in (best.number, latest.number):
                files[entry.number].unlink()
                del sizes[entry.number]

    def _note_unsaved(self, error: OSError) -> None:
        why = error.strerror or "another command is holding it"
        self._note(f"This model was not kept in {self.folder}: {why}.")

    def _note(self, problem: str) -> None:
        if problem not in self.problems:
            self.problems.append(problem)


def _checksum(model: object) -> str:
    return hashlib.sha256(json.dumps(model, sort_keys=True).encode()).hexdigest()[:16]
