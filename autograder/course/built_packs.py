"""An exercise in one file is built into an ordinary pack, once for each content.

So nothing else in the kit knows that form. The build runs the author's code, in its own process.
"""

import hashlib
import importlib.metadata
import re
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from autograder.core import paths
from autograder.core.errors import PackError
from autograder.course import declarations
from autograder.source import notebooks

SUFFIXES = (".py", ".ipynb")
BUILDER = "autograder.authoring.build"
MAX_BUILD_SECONDS = 600
KEPT_SECONDS = 7 * 24 * 3600  # For an older build, which a long run may still be using.
# What an author may add beside the file, as in any pack.
BESIDE = ("rules.py", "probes.py", "pictures.py", "answers.py")


def pack_for(path: Path) -> Path:
    """Return the folder of the pack that a course file names by this path."""
    if path.suffix.lower() not in SUFFIXES or path.is_dir():
        return path
    if not path.is_file():
        raise PackError(
            f"{path} is missing. A path in `packs` starts from the course file's folder."
        )
    builds = paths.cache_folder() / "built" / _digest([bytes(path)])
    build = builds / _digest([file.read_bytes() for file in _sources(path)] + _versions())
    if not build.is_dir():
        _build(path, build)
        for old in builds.iterdir():
            if old.stat().st_mtime < time.time() - KEPT_SECONDS:
                shutil.rmtree(old, ignore_errors=True)
    return build / path.stem


def named_files(code: str, folder: Path) -> dict[str, Path]:
    """Return the files below `folder` whose paths stand in quotes in the code."""
    quoted = dict.fromkeys(re.findall(r"""(?=["']([^"'\n\0]{1,200}\.\w{1,8})["'])""", code))
    return {name: folder / name for name in quoted if (folder / name).is_file()}


def _sources(path: Path) -> list[Path]:
    if path.suffix.lower() == ".py":
        code = declarations.read_text(path)
    else:
        code = "\n".join(cell.source for cell in notebooks.read(path.read_bytes(), str(path)).code)
    found = [path, *named_files(code, path.parent).values()]
    if any(path.with_name(name).is_file() for name in BESIDE):
        found += sorted(path.parent.glob("*.py"))
        for folder in ("data", "private"):
            found += paths.files_below(path.parent / folder).values()
    return found + sorted((paths.PACKAGE / "authoring").glob("*.py"))


def _versions() -> list[bytes]:
    names = ("numpy", "pandas", "scikit-learn", "hypothesis")
    return [importlib.metadata.version(name).encode() for name in names]


def _digest(parts: list[bytes]) -> str:
    return hashlib.sha256(b"".join(hashlib.sha256(part).digest() for part in parts)).hexdigest()[
        :16
    ]


def _build(path: Path, build: Path) -> None:
    if not (paths.PACKAGE / "authoring" / "build.py").is_file():
        raise PackError(f"{path} needs a checkout or the installed kit, not a student's copy.")
    build.parent.mkdir(parents=True, exist_ok=True)
    # Only its owner can open a temporary folder, and it stays so when it is renamed.
    draft = Path(tempfile.mkdtemp(dir=build.parent))
    try:
        run_module(BUILDER, path, draft / path.stem)
        if not build.is_dir():  # Another command may have been quicker.
            draft.rename(build)
    finally:
        shutil.rmtree(draft, ignore_errors=True)


def run_module(module: str, path: Path, *arguments: Path) -> None:
    """Run a module of this very kit in a new process. It ends with its complaint, if it has one."""
    start = f"import sys; sys.path.insert(0, sys.argv.pop(1)); import {module} as m; m.main()"
    command = [sys.executable, "-P", "-X", "utf8", "-c", start, paths.PACKAGE.parent, path]
    try:
        ended = subprocess.run(
            [*map(str, command), *map(str, arguments)],
            stdin=subprocess.DEVNULL,
            capture_output=True,
            encoding="utf-8",
            errors="replace",
            timeout=MAX_BUILD_SECONDS,
        )
    except subprocess.TimeoutExpired:
        raise PackError(
            f"{path}: its code was still running after {MAX_BUILD_SECONDS} seconds. Look for a "
            "loop that never ends, or make the inputs smaller."
        ) from None
    if ended.returncode:
        raise PackError(ended.stderr.strip() or f"{path}: its code ended the Python process.")
