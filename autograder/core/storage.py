"""Reading and writing files, so that neither a crash nor a command of ours loses anyone's work."""

import functools
import io
import itertools
import os
import stat
import uuid
import zipfile
from collections.abc import Collection, Iterator
from pathlib import Path

from autograder.core.errors import UserError


def read_text(path: Path, limit: int) -> str:
    """The errors do not name the file: the caller knows what to call it."""
    try:
        if path.stat().st_size > limit:
            raise UserError(f"it is over the limit of {limit:,} bytes.")
        return path.read_text(encoding="utf-8-sig")
    except UnicodeDecodeError:
        raise UserError("save it as UTF-8.") from None
    except OSError as error:
        raise UserError(f"{error.strerror}.") from None


def text_of(content: bytes) -> str:
    """Return the text of a file that a person saved, in whichever encoding."""
    from bs4 import UnicodeDammit

    return UnicodeDammit(content, user_encodings=["utf-8", "windows-1252"]).unicode_markup or ""


def write_atomically(
    path: Path, content: str | bytes | Iterator[bytes], is_private: bool = False
) -> None:
    """A crash leaves the old content or the new, never half of either."""
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{uuid.uuid4().hex}.tmp")
    if isinstance(content, str):
        content = content.encode(errors="replace")
    try:
        if is_private:
            draft.touch(0o600)
        with draft.open("wb") as file:
            file.writelines([content] if isinstance(content, bytes) else content)
        os.replace(draft, path)
    except OSError as error:
        # The error would name the draft, which means nothing to anyone.
        cause = f"{error.strerror}. It is left as it was"
        if isinstance(error, PermissionError):
            cause += ". If a program such as Excel has it open, close it there and try again"
        raise OSError(error.errno, cause, str(path)) from None
    finally:
        draft.unlink(missing_ok=True)


class Backups:
    """The one way to set files aside. All that one command keeps goes into a new `folder/<n>/`."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder

    @property
    def is_used(self) -> bool:
        return "_place" in vars(self)

    def copy(self, path: Path, name: str = "") -> Path:
        """Keep a file as it was when first asked, and return where."""
        if not (kept := self._place / (name or path.name)).exists():
            write_atomically(kept, path.read_bytes())
        return kept

    def move(self, path: Path, name: str = "") -> Path:
        kept = self._place / (name or path.name)
        kept.parent.mkdir(parents=True, exist_ok=True)
        return path.rename(kept)

    @functools.cached_property
    def _place(self) -> Path:
        places = (self.folder / str(number) for number in itertools.count(1))
        return next(place for place in places if not place.exists())


def zipped(files: dict[str, bytes], executable: Collection[str] = ()) -> bytes:
    """Return a zip that is the same whenever it is made."""
    with zipfile.ZipFile(packed := io.BytesIO(), "w") as archive:
        for name, content in files.items():
            entry = zipfile.ZipInfo(name)
            entry.create_system = 3  # Unix, so that the modes count when made on Windows too.
            entry.external_attr = (stat.S_IFREG | (0o755 if name in executable else 0o644)) << 16
            archive.writestr(entry, content, zipfile.ZIP_DEFLATED)
    return packed.getvalue()
