"""Write a release into a folder, without losing what someone has edited there."""

import hashlib
import json
from dataclasses import dataclass, field
from pathlib import Path

from autograder.core.errors import UserError
from autograder.core.storage import Backups, write_atomically
from autograder.source import carrying_cell, notebooks

# What was last written, which is how an edit is told from an older release.
RECORD = ".released.json"


@dataclass
class ReleaseChanges:
    written: list[str] = field(default_factory=list)
    extended: list[str] = field(default_factory=list)
    kept: list[str] = field(default_factory=list)  # Edited, and so left alone.
    outdated: list[str] = field(default_factory=list)  # Kept, with an older exercise in them.
    copies: dict[str, Path] = field(default_factory=dict)  # Of what was replaced.


def write_release(
    folder: Path,
    files: dict[str, bytes],
    force: bool,
    backups: Path,
    remove_stale: tuple[str, ...] = (),
) -> ReleaseChanges:
    """Below `remove_stale`, unedited files of an earlier release go if this one lacks them.

    A notebook or an edited file that is replaced is first copied into `backups`.
    """
    if folder.exists() and not folder.is_dir():
        raise UserError(f"{folder} is a file. Name a folder to release into.")
    record, outcome = _read_record(folder / RECORD), ReleaseChanges()
    kept = Backups(backups)
    for name, content in files.items():
        path, wanted = folder / name, _fingerprint(name, content)
        found = _fingerprint(name, path.read_bytes()) if path.exists() else None
        is_edited = found not in (None, wanted, record.get(name))
        if is_edited and not force:
            outcome.kept.append(name)
            if name.endswith(".ipynb") and _carried(content) - _carried(path.read_bytes()):
                outcome.outdated.append(name)
            continue
        if is_edited or (found not in (None, wanted) and name.endswith(".ipynb")):
            outcome.copies[name] = kept.copy(path, name)
        if found != wanted or force:
            write_atomically(path, content)
            outcome.written.append(name)
        record[name] = wanted
    for name in [name for name in record if name.startswith(remove_stale) and name not in files]:
        path, released = folder / name, record.pop(name)
        is_inside = path.resolve().is_relative_to(folder.resolve())
        if is_inside and path.is_file() and _fingerprint(name, path.read_bytes()) == released:
            path.unlink()
    write_atomically(folder / RECORD, json.dumps(record, indent=1, sort_keys=True) + "\n")
    return outcome


def _read_record(path: Path) -> dict[str, str]:
    """Without a record, every file that differs counts as edited, which loses nothing."""
    try:
        return dict(json.loads(path.read_bytes()))
    except (FileNotFoundError, ValueError, TypeError):
        return {}


def _carried(notebook: bytes) -> set[str]:
    try:
        cells = notebooks.read(notebook).code
    except UserError:
        return set()
    return {packed for cell in cells for packed in carrying_cell.packed_in(_whole(cell))}


def _whole(cell: notebooks.SavedCell) -> str:
    return notebooks.joined(cell.stored.get("source"))


def _fingerprint(name: str, content: bytes) -> str:
    if name.endswith(".ipynb"):
        content = _without_outputs(content)
    return hashlib.sha256(content).hexdigest()


def _without_outputs(content: bytes) -> bytes:
    """Running a notebook and saving it is no edit, but choosing another kernel is."""
    try:
        saved, stored = notebooks.read(content)
        cells = [[c.kind, _whole(c), c.stored["metadata"].get("nbgrader")] for c in saved]
        kernel = stored["metadata"]["kernelspec"]["name"]
    except (UserError, LookupError, TypeError, AttributeError):
        return content
    # Jupyter saves 2.0 points as 2.
    return json.dumps(
        json.loads(json.dumps([kernel, cells], sort_keys=True), parse_int=float)
    ).encode()
