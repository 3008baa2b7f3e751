"""Leaving students' code, which runs as another user, only what it needs of the container."""

import stat
from pathlib import Path

PRIVATE = ("results", "submission", "submission_metadata.json")
# Others may pass through these. Of all that is in them, they may read only the next two.
PASSAGES = ("source", "source/kit")
LIBRARIES = ("source/venv", "source/python")
ENGINE = "source/kit/autograder"
GRADERS = ("packs", "graders")


def close_to_others(root: Path) -> None:
    shown = {root / name for name in (*PASSAGES, *LIBRARIES, ENGINE)}
    private = {root / name for name in PRIVATE}
    for folder in (root / name for name in PASSAGES):
        _set_rights(folder, 0o711)
        private |= set(folder.iterdir()) - shown
    for path in private:
        _set_rights(path, 0o700)
    # Root runs this code too, so nobody else may change it, whatever modes it was unpacked with.
    engine = root / ENGINE
    for path in (engine, *engine.rglob("*")):
        is_private = path.parent == engine and path.name in GRADERS
        _set_rights(path, 0o700 if is_private else 0o755 if path.is_dir() else 0o644)


def _set_rights(path: Path, mode: int) -> None:
    if path.exists() and not path.is_symlink() and stat.S_IMODE(path.stat().st_mode) != mode:
        path.chmod(mode)
