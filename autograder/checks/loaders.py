"""The grader's side of `autograder.data`."""

import contextvars
import os
from collections.abc import Callable
from typing import Any

from autograder.core import paths
from autograder.core.errors import PackError, UserError, unknown_name
from autograder.course import syllabus
from autograder.course.model import Pack

_for_a_worker = contextvars.ContextVar("for_a_worker", default=False)


def is_grading() -> bool:
    """Say whether a loader's caller is code being graded, which must get no test labels."""
    return _for_a_worker.get() or os.environ.get("NBGRADER_EXECUTION") == "autograde"


def declared() -> dict[str, Pack]:
    packs = [pack for pack in syllabus.packs() if (pack.folder / "loaders.py").is_file()]
    return {name: pack for pack in packs for name in pack.loaders}


def find(name: str) -> Callable[..., Any]:
    if name == "data_file":
        return _public_file
    pack = declared()[name]
    return getattr(syllabus.import_file(pack, pack.folder / "loaders.py"), name)


def serve(name: str, arguments: list[Any], options: dict[str, Any]) -> tuple[str, Any]:
    """Run a loader for a worker. Return what went wrong, if anything did, and the data."""
    token = _for_a_worker.set(True)
    try:
        return "", find(name)(*arguments, **options)
    except PackError:
        raise
    except (UserError, TypeError, ValueError, LookupError) as error:  # It was called wrongly.
        return str(error), None
    finally:
        _for_a_worker.reset(token)


def _public_file(module: str, name: str) -> bytes:
    # Looked up in a listing, so that no name can lead out of the folder.
    files = paths.files_below(syllabus.find_module(module).folder / "data")
    if name not in files:
        raise unknown_name(f"data file of {module} called", name, files)
    return files[name].read_bytes()
