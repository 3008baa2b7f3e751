"""The one cache, for verdicts, proofs and fits. Losing any of it only costs time.

At home it lies in the user's own cache folder, and never in a folder of work. Marking has a new one
for each run, so nothing that a student's machine has stored can reach a mark.
"""

import contextlib
import hashlib
import os
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from autograder.core import paths
from autograder.core.locking import locked
from autograder.core.storage import write_atomically

MAX_BYTES = 200_000_000
WITHOUT_END = -1


@dataclass(frozen=True)
class Cache:
    """A key is any plain value that holds all that the content depends on."""

    folder: Path
    is_ignored: bool = False  # Nothing is read. What is worked out anew is still kept.

    @classmethod
    def at_home(cls, is_ignored: bool = False) -> "Cache":
        return cls(paths.cache_folder() / "kept", is_ignored)

    def get(self, key: object) -> bytes | None:
        with contextlib.suppress(OSError):
            return None if self.is_ignored else self._path(key).read_bytes()
        return None

    def put(self, key: object, content: bytes) -> None:
        with contextlib.suppress(OSError):
            write_atomically(self._path(key), content)

    @contextlib.contextmanager
    def working_on(self, key: object) -> Iterator[None]:
        """Have other processes wait, so that only one works this out."""
        with contextlib.ExitStack() as stack:
            with contextlib.suppress(OSError):
                stack.enter_context(locked(self._path(key).with_suffix(".lock"), WITHOUT_END))
            yield

    def trim(self) -> None:
        """Drop the oldest entries, until the rest fit in MAX_BYTES."""
        with contextlib.suppress(OSError):
            found = [(entry.stat(), entry.path) for entry in os.scandir(self.folder)]
            room = MAX_BYTES
            for status, path in sorted(found, key=lambda pair: -pair[0].st_mtime):
                room -= max(status.st_size, 20_000)  # So that there are never very many.
                if room < 0:
                    os.unlink(path)

    def _path(self, key: object) -> Path:
        return self.folder / hashlib.sha256(ascii(key).encode()).hexdigest()
