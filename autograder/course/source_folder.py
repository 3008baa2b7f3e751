"""An assignment's folder of source notebooks, read without nbgrader."""

import ast
import contextlib
import math
import re
from collections.abc import Collection
from dataclasses import replace
from pathlib import Path
from typing import Any

from autograder.core.errors import UserError
from autograder.core.file_listing import list_download
from autograder.course.source_notebooks import CELL_SECONDS, SourceNotebook, source_notebook
from autograder.source import notebooks

MAX_BYTES_BESIDE = 200_000_000
CONFIG = "nbgrader_config.py"

# nbgrader turns these comments into tests when it generates an assignment.
_AUTOTEST = re.compile(r"^### (?:HASHED )?AUTOTEST", re.MULTILINE)


def read_source_folder(folder: Path, seconds: float | None = None) -> list[SourceNotebook]:
    """Return the notebooks that have graded cells. `seconds` overrules the course's config."""
    course = folder.parent.parent
    found = [_read(path) for path in sorted(folder.glob("*.ipynb"))]
    found = [one for one in found if any(cell.points is not None for cell in one.cells.values())]
    config = _plain_settings(course / CONFIG)
    limit = config.get("Execute.timeout", config.get("ExecutePreprocessor.timeout", CELL_SECONDS))
    kept = config.get("Autograde.exclude_overwriting", {}).get(folder.name, [])
    files = files_beside(folder, kept) if any(one.is_run for one in found) else {}
    return [
        replace(one, files=files, folder=folder, seconds=seconds or time_limit(limit))
        for one in found
    ]


def time_limit(timeout: float | None) -> float:
    """Return the seconds that nbgrader's `timeout` setting means."""
    return float(timeout) if timeout and timeout > 0 else math.inf


def files_beside(folder: Path, students_own: Collection[str]) -> dict[str, bytes]:
    """Return the files that take the place of a student's, which is all but `students_own`."""
    entries = {"/".join(e.parts): e for e in list_download(folder) if not e.is_folder}
    names = [n for n in entries if not n.endswith(".ipynb") and n not in students_own]
    # An instructor's own links are safe to follow, and often lead to a course's data.
    paths = {name: folder / name for name in names if (folder / name).is_file()}
    for link in (folder / name for name in names if (folder / name).is_dir()):
        inside = filter(Path.is_file, link.rglob("*"))
        paths |= {path.relative_to(folder).as_posix(): path for path in inside}
    if sum(path.stat().st_size for path in paths.values()) > MAX_BYTES_BESIDE:
        raise UserError(f"The files in {folder} hold more than {MAX_BYTES_BESIDE:,} bytes.")
    return {name: path.read_bytes() for name, path in paths.items()}


def _read(path: Path) -> SourceNotebook:
    saved = notebooks.read(path.read_bytes(), str(path))
    language = "python"
    with contextlib.suppress(LookupError, TypeError):
        language = str(saved.stored["metadata"]["kernelspec"]["language"])
    source = source_notebook(path.stem, saved.stored["cells"], language)
    if any(_AUTOTEST.search(cell.source) for cell in source.own_tests):
        written_out = (
            path.parent.parent.with_name("source_with_tests") / path.parent.name / path.name
        )
        if written_out.is_file() and written_out.stat().st_mtime > path.stat().st_mtime:
            return _read(written_out)
        raise UserError(
            f"{path} has AUTOTEST lines, which test nothing until nbgrader writes them out. First "
            f"run: nbgrader generate_assignment {path.parent.name} --source_with_tests --force"
        )
    return source


def _plain_settings(config: Path) -> dict[str, Any]:
    """Return what a config sets to a plain value, as in `c.Execute.timeout = 60`. It is not run."""
    found = {}
    try:
        statements = ast.parse(config.read_bytes()).body if config.is_file() else []
    except (SyntaxError, ValueError) as error:
        raise UserError(f"{config} cannot be read: {error}") from None
    for statement in statements:
        if isinstance(statement, ast.Assign):
            with contextlib.suppress(ValueError, TypeError):
                name = ast.unparse(statement.targets[0]).partition(".")[2]
                found[name] = ast.literal_eval(statement.value)
    return found
