"""The output folder itself: one run at a time, and nothing of a person's lost in it."""

import contextlib
import errno
import hashlib
import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from autograder.classroom.run import ledger
from autograder.core.errors import UserError
from autograder.core.locking import locked
from autograder.core.storage import Backups, write_atomically

GRADES = "grades.csv"
CHANGES = "changes.csv"
SEED = "seed"
TERM = "term.csv"
CLASS_PAGE = "class.html"
STUDENTS, DESK, CODE, UPLOAD, EARLIER = "students", "desk", "code", "upload", "earlier"
UNFINISHED = "UNFINISHED.txt"
STATE, LOCK = ".state.json", ".lock"
STATE_FORMAT = 1

_UNFINISHED_TEXT = """\
A run of autograder grade has started here, and has not finished.
The marks and reports in this folder may be old, or come from two runs. Do not hand them out.
If it is not running now, run the same command again. This file goes when a run finishes.
"""


class NotStarted(UserError):
    """A run has stopped before it changed any verdict or mark."""


def check_output_folder(out: Path, download: Path) -> None:
    here, source = out.resolve(), download.resolve()
    written = (here / name for name in (STUDENTS, DESK, CODE))
    if here.is_relative_to(source) or any(map(source.is_relative_to, written)):
        raise UserError(f"--out {out} overlaps the submissions, which are never changed.")
    if out.exists() and not out.is_dir():
        raise UserError(f"--out {out} is a file. Name a folder.")
    ours = (GRADES, CHANGES, TERM, CLASS_PAGE, STUDENTS, DESK, CODE)
    taken = [name for name in ours if (out / name).exists()]
    if taken and not ((out / ledger.FOLDER).is_dir() or (out / STATE).is_file()):
        raise UserError(
            f"{out / taken[0]} exists, and {out} has no {ledger.FOLDER} folder from an earlier "
            "run. Move it away, or choose another --out."
        )


class Folder:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.was_finished = not (path / UNFINISHED).exists()
        self.state = self._read_state()
        self._earlier = Backups(path / EARLIER)

    def remembered(self, topic: str) -> dict[str, Any]:
        """Return a table that is kept from run to run, once `save_state` is called."""
        return self.state.setdefault(topic, {})

    def save_state(self) -> None:
        write_atomically(self.path / STATE, json.dumps(self.state))
        # It says which seed each mark was given on.
        (self.path / STATE).chmod(0o600)

    def write(self, name: str, content: str | bytes) -> int:
        """Write a file, unless it holds this already. Return its size."""
        path = self.path / name
        content = content.encode(errors="replace") if isinstance(content, str) else content
        if not (path.is_file() and path.read_bytes() == content):
            write_atomically(path, content)
        return len(content)

    def write_sheet(self, name: str, content: bytes | None) -> Path | None:
        """Write or remove a file that people open. If someone changed it, return their copy."""
        path, hashes, copy = self.path / name, self.remembered("sheets"), None
        found = path.read_bytes() if path.is_file() else content
        if found and found != content and hashlib.sha256(found).hexdigest() != hashes.get(name):
            copy = self.keep_copy(name)
        if content is None:
            path.unlink(missing_ok=True)
        else:
            self.write(name, content)
        hashes[name] = hashlib.sha256(content or b"").hexdigest()
        self.save_state()
        return copy

    def keep_copy(self, name: str) -> Path:
        return self._earlier.copy(self.path / name, name)

    def set_aside(self, name: str) -> None:
        self._earlier.move(self.path / name, name)

    def remove(self, name: str) -> None:
        (self.path / name).unlink(missing_ok=True)
        with contextlib.suppress(OSError):
            for above in Path(name).parents[:-1]:
                (self.path / above).rmdir()

    def _read_state(self) -> dict[str, Any]:
        """Without a state, every file is written again and every change counts as an edit."""
        with contextlib.suppress(FileNotFoundError, ValueError, LookupError, TypeError):
            state = json.loads((self.path / STATE).read_bytes())
            if state["format"] > STATE_FORMAT:
                raise UserError(f"{self.path} was written by a newer kit. Upgrade to use it.")
            return state
        return {"format": STATE_FORMAT}


@contextlib.contextmanager
def explaining_a_full_disk() -> Iterator[None]:
    try:
        yield
    except OSError as error:
        if error.errno not in (errno.ENOSPC, errno.EDQUOT):
            raise
        place = f", so {error.filename} could not be written" if error.filename else ""
        raise UserError(
            f"The disk is full{place}. What is graded so far is kept. Free some space, and run "
            "the same command again."
        ) from None


@contextlib.contextmanager
def one_run(out: Path) -> Iterator[Folder]:
    """Hold the folder, and mark it as unfinished until the block ends without an error."""
    out.mkdir(parents=True, exist_ok=True)
    with contextlib.ExitStack() as stack:
        try:
            stack.enter_context(locked(out / LOCK, seconds=0))
        except TimeoutError:
            raise UserError(
                f"Another run is grading into {out}. Wait for it, or choose another --out."
            ) from None
        folder = Folder(out)
        write_atomically(out / UNFINISHED, _UNFINISHED_TEXT)
        try:
            yield folder
        except NotStarted:
            if folder.was_finished:
                (out / UNFINISHED).unlink()
            raise
        folder.save_state()
        (out / UNFINISHED).unlink(missing_ok=True)
