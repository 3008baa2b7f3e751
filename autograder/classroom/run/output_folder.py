"""The output folder itself. All that a run writes there is a view of the record."""

import contextlib
import errno
import hashlib
import unicodedata
from collections.abc import Collection, Iterator
from pathlib import Path

from autograder.classroom.record.database import Week
from autograder.classroom.record.tables import Finishes, Sheets
from autograder.core.errors import UserError
from autograder.core.storage import Backups, write_atomically

GRADES = "grades.csv"
CHANGES = "changes.csv"
SEED = "seed"
TERM = "term.csv"
CLASS_PAGE = "class.html"
STUDENTS, DESK, CODE, UPLOAD, EARLIER = "students", "desk", "code", "upload", "earlier"
UNFINISHED = "UNFINISHED.txt"
LOCK = ".lock"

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


def written_in(out: Path) -> Path | None:
    """Return something in the folder that a run would replace."""
    ours = (GRADES, CHANGES, TERM, CLASS_PAGE, STUDENTS, DESK, CODE)
    return next((out / name for name in ours if (out / name).exists()), None)


class Folder:
    def __init__(self, path: Path, week: Week) -> None:
        self.path, self.week = path, week
        self._earlier = Backups(path / EARLIER)

    def write(self, name: str, content: str | bytes) -> None:
        """Write a file, unless it holds this already."""
        path = self.path / name
        content = content.encode(errors="replace") if isinstance(content, str) else content
        if not (path.is_file() and path.read_bytes() == content):
            write_atomically(path, content)

    def write_sheet(self, name: str, content: bytes | None) -> Path | None:
        """Write or remove a file that people open. If someone changed it, return their copy."""
        path, copy = self.path / name, None
        ours = {row.sha256 for row in self.week.rows(Sheets, name=name)}
        found = path.read_bytes() if path.is_file() else content
        if found and found != content and _sha256(found) not in ours:
            copy = self._earlier.copy(path, name)
        if content is None:
            path.unlink(missing_ok=True)
            return copy
        if _sha256(content) not in ours:
            self.week.add([Sheets(name, _sha256(content))])
        self.write(name, content)
        return copy

    def set_aside_all_but(self, folder: str, current: Collection[str]) -> None:
        """Move whatever else is in one of the run's folders to earlier/."""
        # Compared as a file system may compare them, so that no new file is taken for an old one.
        names, place = set(map(as_compared, current)), self.path / folder
        for old in sorted(place.iterdir()) if place.is_dir() else ():
            if as_compared(old.name) not in names and not old.name.startswith("."):
                self._earlier.move(old, f"{folder}/{old.name}")


def as_compared(name: str) -> str:
    return unicodedata.normalize("NFC", name).casefold()


def _sha256(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()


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
def one_run(out: Path, week: Week) -> Iterator[Folder]:
    """Mark the folder as unfinished until the block ends without an error."""
    was_finished = not (out / UNFINISHED).exists()
    write_atomically(out / UNFINISHED, _UNFINISHED_TEXT)
    try:
        yield Folder(out, week)
    except NotStarted:
        if was_finished:
            (out / UNFINISHED).unlink()
        raise
    week.add([Finishes()])
    (out / UNFINISHED).unlink(missing_ok=True)
