"""What a verdict depends on besides the student's work: the kit's code, and the libraries."""

import functools
import hashlib
import importlib.metadata
import platform
from pathlib import Path

from autograder import __version__
from autograder.core import paths
from autograder.course import contents, syllabus
from autograder.course.model import Module

LIBRARIES = (
    "numpy", "scipy", "pandas", "scikit-learn", "hypothesis", "snowballstemmer", "matplotlib",
)  # fmt: skip

# The parts of the package that some verdict depends on, besides the packs.
ENGINE = ("checks", "core", "course", "diagnosis", "grading", "probes", "source", "worker")


@functools.cache
def versions() -> dict[str, str]:
    libraries = {name: importlib.metadata.version(name) for name in LIBRARIES}
    return {"classification-kit": __version__, "python": platform.python_version(), **libraries}


def grader_fingerprint(module: str) -> str:
    """Return a hash of the code and data that grade `module`. Other graders are no part of it."""
    declared = syllabus.modules().get(module)
    # An instructor's notebook travels with its job, and is part of that job's key.
    return _fingerprint(declared) if declared else engine_fingerprint()


@functools.cache
def _fingerprint(module: Module) -> str:
    files = contents.files_of(module, private=True)
    return _hash(
        [engine_fingerprint(), *(f"{name} {_of_file(path)}" for name, path in files.items())]
    )


@functools.cache
def engine_fingerprint() -> str:
    files = [item for top in ENGINE for item in paths.files_below(paths.PACKAGE / top).items()]
    return _hash([f"{name} {_of_file(path)}" for name, path in files])


def _of_file(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def _hash(lines: list[str]) -> str:
    return hashlib.sha256(ascii(lines).encode()).hexdigest()
