"""Listing folders and archives alike. Nothing is unpacked to disk, and no link is followed."""

import bz2
import contextlib
import functools
import gzip
import io
import lzma
import os
import re
import stat
import tarfile
import unicodedata
import zipfile
import zlib
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field, replace
from datetime import datetime
from pathlib import Path
from typing import Any, NamedTuple

from autograder.core.errors import UserError

MAX_FOLDER_DEPTH = 30
MAX_ARCHIVE_DEPTH = 3
MAX_ZIP_INDEX = 2_000_000
# When a listing has too many files, it goes on without a folder that holds more than this.
CROWDED_FILES = 10_000

CLUTTER = ("__macosx", "__pycache__", "site-packages", "node_modules", "thumbs.db", "desktop.ini")
ENVIRONMENT_SIGNS = ("pyvenv.cfg", "conda-meta")
ENVIRONMENT_PARTS = (
    *ENVIRONMENT_SIGNS, "bin", "etc", "include", "lib", "lib64", "library", "scripts", "share",
)  # fmt: skip

TAR_OPENERS: dict[str, Callable[..., Any]] = {
    ".tar": contextlib.nullcontext,
    ".tar.gz": gzip.open,
    ".tgz": gzip.open,
    ".tar.bz2": bz2.open,
    ".tar.xz": lzma.open,
}
ARCHIVES = (".zip", *TAR_OPENERS, ".rar", ".7z", ".tar.zst")

Parts = tuple[str, ...]

_LINK = "is a link, which is never followed"
_DAMAGE = (
    zipfile.BadZipFile, tarfile.TarError, zlib.error, lzma.LZMAError,
    EOFError, OSError, ValueError, RuntimeError,
)  # fmt: skip


class Refused(UserError):
    """A file or an archive that is not read."""

    def __init__(self, name: str, why: str) -> None:
        super().__init__(f"{name} {why}.")
        self.why = why  # Completes a sentence that starts with its name.


@dataclass(frozen=True)
class Limits:
    archive_bytes: int
    files: int


CLASS_LIMITS = Limits(archive_bytes=8 * 10**9, files=500_000)
STUDENT_LIMITS = Limits(archive_bytes=200 * 10**6, files=20_000)
MAX_UNPACKED_BYTES = 10**9  # Of one student's archives, together.


class Upload(NamedTuple):
    """What a platform says about the hand-in that a file came in."""

    number: int = 0  # Later is higher. 0 if unknown.
    late: bool | None = None
    time: datetime | None = None  # Without a zone, if the platform names none.
    zone: str = ""  # The abbreviation that came with the time, if it is not of one sure zone.
    minutes_late: int | None = None  # By the platform's own reckoning.

    def is_as_late_as(self, other: "Upload") -> bool:
        return (self.late, self.time) == (other.late, other.time)


@dataclass(frozen=True, slots=True)
class Entry:
    """A file, a folder (which has no `load`), or something refused."""

    parts: Parts  # Its path, from the top of whatever is being looked at.
    shown: str  # Its path as it was handed in.
    size: int = 0
    load: Callable[[], bytes] | None = None
    refusal: str = ""  # Completes a sentence that starts with its path.
    upload: Upload = field(default=Upload())

    @property
    def name(self) -> str:
        return self.parts[-1]

    @property
    def is_folder(self) -> bool:
        return not (self.load or self.refusal)

    @property
    def archive_suffix(self) -> str:
        name = "" if self.is_folder else self.name.lower()
        return next(filter(name.endswith, ARCHIVES)) if name.endswith(ARCHIVES) else ""

    @property
    def unpacked_name(self) -> str:
        return self.name[: len(self.name) - len(self.archive_suffix)]

    def read(self, limit: int) -> bytes:
        if not self.load:
            raise Refused(self.shown, self.refusal)
        if self.size > limit:
            raise Refused(self.shown, f"is over the limit of {limit:,} bytes")
        try:
            return self.load()
        except _DAMAGE as error:
            raise Refused(self.shown, f"cannot be read: {_cause(error)}") from None


def list_download(path: Path, limits: Limits = CLASS_LIMITS) -> list[Entry]:
    """List a folder or a zip. The archives inside it stay closed."""
    if path.is_dir():
        crowded: set[Parts] = set()
        return _within(limits, _walk(str(path), (), crowded), str(path), crowded)
    if not path.is_file():
        raise UserError(f"There is no folder or zip at {path}.")
    if path.stat().st_size > limits.archive_bytes:
        raise UserError(f"{path} is over the limit of {limits.archive_bytes:,} bytes.")
    return _list_zip(path, str(path), limits)


def open_archive(archive: Entry, limits: Limits = STUDENT_LIMITS) -> list[Entry]:
    """List an archive as if it were a folder of the same name, less the suffix."""
    suffix = archive.archive_suffix
    if suffix != ".zip" and suffix not in TAR_OPENERS:
        raise Refused(archive.shown, f"is a {suffix} archive, not a zip or a tar")
    content = io.BytesIO(archive.read(limits.archive_bytes))
    if suffix == ".zip":
        inside = _list_zip(content, archive.shown, limits)
    else:
        inside = _list_tar(TAR_OPENERS[suffix](content), archive.shown, limits)
    folder = (*archive.parts[:-1], archive.unpacked_name)
    return [
        replace(
            entry,
            parts=folder + entry.parts,
            shown=f"{archive.shown}/{entry.shown}",
            upload=archive.upload,
        )
        for entry in inside
    ]


def open_all_archives(entries: list[Entry]) -> list[Entry]:
    """Return one student's files. An archive that cannot be opened stays, with its refusal."""
    files = _within(STUDENT_LIMITS, _unpacked(entries), "The submission", set())
    return sorted(files, key=lambda entry: entry.shown)


def _unpacked(entries: list[Entry]) -> Iterator[Entry]:
    waiting = [(entry, 0) for entry in entries]
    count = unpacked = 0
    while waiting:
        if count > CLASS_LIMITS.files:
            raise UserError(f"The submission holds more than {STUDENT_LIMITS.files:,} files.")
        if unpacked > MAX_UNPACKED_BYTES:
            raise UserError(f"The submission unpacks to more than {MAX_UNPACKED_BYTES:,} bytes.")
        entry, depth = waiting.pop()
        if entry.is_folder:
            continue
        if not entry.archive_suffix:
            yield entry
        elif depth == MAX_ARCHIVE_DEPTH:
            yield _refused(entry, f"is an archive inside {MAX_ARCHIVE_DEPTH} others")
        else:
            try:
                inside = open_archive(entry)
            except Refused as error:
                yield _refused(entry, error.why)
                continue
            waiting += [(item, depth + 1) for item in inside]
            count += len(inside)
            unpacked += sum(item.size for item in inside)


def _refused(entry: Entry, refusal: str) -> Entry:
    return replace(entry, load=None, refusal=refusal)


def _is_clutter(name: str, in_environment: bool) -> bool:
    hidden = name.startswith(".") and name != ".."
    return hidden or name.lower() in (CLUTTER + ENVIRONMENT_PARTS if in_environment else CLUTTER)


def _within(
    limits: Limits, entries: Iterable[Entry], name: str, crowded: set[Parts]
) -> list[Entry]:
    """List up to the limit. One huge folder is refused by itself, and added to `crowded`."""
    listed: list[Entry] = []
    for entry in entries:
        if _is_below(entry.parts, crowded):
            continue
        listed.append(entry)
        if len(listed) > limits.files:
            counts = Counter(e.parts[:depth] for e in listed for depth in range(1, len(e.parts)))
            large = [folder for folder, count in counts.items() if count > CROWDED_FILES]
            if not large:
                raise Refused(name, f"holds more than {limits.files:,} files")
            folder = max(large, key=len)
            crowded.add(folder)
            member = next(e for e in listed if e.parts[: len(folder)] == folder)
            shown = member.shown.rsplit("/", len(member.parts) - len(folder))[0]
            listed = [e for e in listed if e.parts[: len(folder)] != folder]
            refusal = f"holds more than {CROWDED_FILES:,} files"
            listed.append(Entry(folder, shown, refusal=refusal, upload=member.upload))
    return listed


def _is_below(parts: Parts, folders: set[Parts]) -> bool:
    return bool(folders) and any(parts[:depth] in folders for depth in range(1, len(parts) + 1))


def _walk(folder: str, above: Parts, crowded: set[Parts]) -> Iterator[Entry]:
    with os.scandir(folder) as listing:
        items = sorted(listing, key=lambda item: item.name)
    in_environment = any(item.name in ENVIRONMENT_SIGNS for item in items)
    for item in items:
        if _is_below(above, crowded):
            return
        if _is_clutter(item.name, in_environment):
            continue
        parts = (*above, _composed(item.name))
        entry = Entry(parts, "/".join(parts))
        try:
            status = item.stat(follow_symlinks=False)
            if item.is_symlink() or _is_junction(status):
                yield _refused(entry, _LINK)
            elif stat.S_ISREG(status.st_mode):
                yield Entry(parts, entry.shown, status.st_size, functools.partial(_load, item.path))
            elif not stat.S_ISDIR(status.st_mode):
                yield _refused(entry, "is neither a file nor a folder")
            elif len(parts) > MAX_FOLDER_DEPTH:
                yield _refused(entry, f"lies more than {MAX_FOLDER_DEPTH} folders deep")
            else:
                yield entry
                yield from _walk(item.path, parts, crowded)
        except OSError as error:
            yield _refused(entry, f"cannot be read: {_cause(error)}")


def _composed(name: str) -> str:
    """macOS spells an accented letter as two characters."""
    return unicodedata.normalize("NFC", name)


def _is_junction(status: os.stat_result) -> bool:
    return getattr(status, "st_reparse_tag", 0) == getattr(stat, "IO_REPARSE_TAG_MOUNT_POINT", -1)


def _load(path: str) -> bytes:
    with open(path, "rb") as file:
        return file.read()


class _Member(NamedTuple):
    path: str  # A folder's ends in a slash.
    size: int
    load: Callable[[], bytes]
    refusal: str


def _list_zip(file: Path | io.BytesIO, name: str, limits: Limits) -> list[Entry]:
    if _declared_files(file) > min(MAX_ZIP_INDEX, 25 * limits.files):
        raise Refused(name, f"holds more than {limits.files:,} files")
    try:
        archive = zipfile.ZipFile(file)
    except _DAMAGE:
        raise Refused(name, "is not a zip, or is damaged or cut short") from None
    members = [_zip_member(archive, info) for info in archive.infolist()]
    return _within(limits, _entries_of(members), name, set())


def _list_tar(opened: Any, name: str, limits: Limits) -> list[Entry]:
    # A tar has no index, so all of it is unpacked, into memory.
    limit = STUDENT_LIMITS.archive_bytes
    try:
        with opened as stream:
            content = stream.read(limit + 1)
        if len(content) > limit:
            raise Refused(name, f"unpacks to more than {limit:,} bytes")
        with tarfile.open(fileobj=io.BytesIO(content), mode="r:") as archive:
            members = [_tar_member(content, info) for info in archive]
    except _DAMAGE:
        raise Refused(name, "is not a tar, or is damaged or cut short") from None
    return _within(limits, _entries_of(members), name, set())


def _declared_files(file: Path | io.BytesIO) -> int:
    """Read the count at the end of a very large zip, whose index would take long to load."""
    with file.open("rb") if isinstance(file, Path) else contextlib.nullcontext(file) as stream:
        stream.seek(max(stream.seek(0, os.SEEK_END) - 2**17, 0))
        end = re.search(rb"PK\x06\x06.{28}(.{8}).{16}PK\x06\x07", stream.read(), re.DOTALL)
    return int.from_bytes(end[1], "little") if end else 0


def _zip_member(archive: zipfile.ZipFile, info: zipfile.ZipInfo) -> _Member:
    path, refusal = info.filename, ""
    if not info.flag_bits & 0x800:
        # macOS and Linux write UTF-8 names without setting the zip's flag for them.
        with contextlib.suppress(UnicodeError):
            path = path.encode("cp437").decode()
    if stat.S_ISLNK(info.external_attr >> 16):
        refusal = _LINK
    elif info.flag_bits & 1:
        refusal = "is locked with a password"
    # The other methods cannot be stopped at the size that the zip declares.
    elif info.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        refusal = "is compressed by another method than Deflate"
    load = functools.partial(_inflate, archive, info)
    return _Member(path.replace("\\", "/"), info.file_size, load, refusal)


def _tar_member(content: bytes, info: tarfile.TarInfo) -> _Member:
    refusal = "" if info.isfile() and not info.issparse() else "is neither a file nor a folder"
    return _Member(
        f"{info.name}/" if info.isdir() else info.name,
        info.size,
        lambda: content[info.offset_data : info.offset_data + info.size],
        _LINK if info.issym() or info.islnk() else refusal,
    )


def _entries_of(members: list[_Member]) -> Iterator[Entry]:
    paths = [
        tuple(part for part in _composed(member.path).split("/") if part not in ("", "."))
        for member in members
    ]
    environments = {
        parts[: parts.index(sign)] for parts in paths for sign in ENVIRONMENT_SIGNS if sign in parts
    }
    emptied: set[Parts] = set()
    for member, parts in zip(members, paths, strict=True):
        entry = Entry(parts, "/".join(parts))
        clutter = [
            parts[:depth]
            for depth, part in enumerate(parts[: MAX_FOLDER_DEPTH + 1])
            if _is_clutter(part, parts[:depth] in environments)
        ]
        if clutter or not parts:
            # The folder above may be all that shows that someone handed in.
            if parts and clutter[0] and clutter[0] not in emptied and ".." not in parts:
                emptied.add(clutter[0])
                yield Entry(clutter[0], "/".join(clutter[0]))
        elif parts[0] == ".." or re.match(r"/|[A-Za-z]:/", member.path):
            yield Entry((member.path,), member.path, refusal="points outside its archive")
        elif ".." in parts:
            yield _refused(entry, "points outside its folder")
        elif len(parts) > MAX_FOLDER_DEPTH:
            too_deep = f"lies more than {MAX_FOLDER_DEPTH} folders deep"
            yield Entry(parts[: MAX_FOLDER_DEPTH + 1], entry.shown, refusal=too_deep)
        elif member.path.endswith("/"):
            yield entry
        elif member.refusal:
            yield _refused(entry, member.refusal)
        else:
            yield Entry(parts, entry.shown, member.size, member.load)


def _inflate(archive: zipfile.ZipFile, info: zipfile.ZipInfo) -> bytes:
    with archive.open(info) as file:
        return file.read(info.file_size + 1)


def _cause(error: Exception) -> str:
    return error.strerror if isinstance(error, OSError) and error.strerror else "it is damaged"
