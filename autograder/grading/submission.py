"""The forms that a student's work takes on its way to a worker."""

import ast
import contextlib
import hashlib
import re
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import NamedTuple

from autograder.core.errors import UserError
from autograder.core.file_listing import STUDENT_LIMITS, Entry, list_download
from autograder.course import syllabus, variants
from autograder.source import reach, statements, syntax

MAX_FILE_BYTES = 5_000_000
MAX_TOTAL_BYTES = 20_000_000
MAX_FILES = 2000
MAX_DEPTH = 3
MAX_NAMED_FILES = 5
DATA_SUFFIXES = (".txt", ".csv", ".json")

# Code in one of these folders of a workspace also gets the data that it names in the workspace.
CODE_FOLDERS = ("exercises", "notebooks")
KIT_FOLDERS = ("autograder", "solutions", "tests", "fixtures", "benchmarks", "docs")

_RUN_MAGIC = re.compile(r"run_line_magic\(.run., .(.*).\)")


class WholeCell(NamedTuple):
    id: str  # nbgrader's, if it has one.
    kind: str
    source: str


@dataclass(frozen=True)
class WholeNotebook:
    """Every cell as it was saved, and the files beside them, for an instructor's own tests."""

    cells: tuple[WholeCell, ...]
    files: dict[str, bytes]


@dataclass(frozen=True)
class Files:
    """A snapshot of a folder of modules, by relative path with forward slashes."""

    folder: str  # As shown to the student.
    files: dict[str, bytes]
    left_out: dict[str, str] = field(default_factory=dict)  # A sentence that says why, by path.
    whole: WholeNotebook | None = field(default=None, repr=False)

    def used_by(self, module: str) -> dict[str, bytes]:
        """Return the module's own code, and every file that it may import or open."""
        return {path: self.files[path] for path in self._reached(module) if path in self.files}

    def omitted(self, module: str) -> list[str]:
        """Return the paths that the module may need, but does not get."""
        paths = self._reached(module) if self.left_out else []
        return [path for path in paths if path in self.left_out]

    def omissions(self, module: str) -> list[str]:
        """Say why it does not get them."""
        why = [self.left_out[path] for path in self.omitted(module)]
        if more := len(why[MAX_NAMED_FILES:]):
            return [*why[:MAX_NAMED_FILES], f"{more:,} more files are left out."]
        return why

    def _reached(self, module: str) -> list[str]:
        every = dict.fromkeys(self.left_out, b"") | self.files
        return reach.files_reached(module, every, syllabus.modules())

    def beside_notebook(self, code: str) -> dict[str, bytes]:
        """Return the files that a notebook's code imports or names, and all that those need."""
        imports = [f"import {name}" for name in syntax.imported_names(code)]
        quoted = reach.quoted_names(code)
        run = {f"{word}.py" for line in _RUN_MAGIC.findall(code) for word in line.split()}
        named = [
            f"'{path}'"
            for path in self.files
            if path.rpartition("/")[2] in code
            or path in run
            or (not path.endswith(".py") and quoted.intersection(path.split("/")))
        ]
        wanting = {"notebook-code.py": "\n".join([*imports, *named]).encode(errors="replace")}
        used = Files(self.folder, self.files | wanting).used_by("notebook-code")
        return {path: content for path, content in used.items() if path not in wanting}

    def fingerprint(self, module: str) -> str:
        """Return a hash that changes when the module, or anything that it uses, does."""
        digest = hashlib.sha256()
        for path, content in sorted(self.used_by(module).items()):
            digest.update(f"{path!a} {len(content)}\n".encode() + content)
        return digest.hexdigest()


@dataclass(frozen=True)
class Cell:
    number: int  # Its place in the notebook, from 1.
    source: str  # Plain Python.


@dataclass(frozen=True)
class Notebook:
    """A saved notebook's code, which answers one module."""

    name: str
    cells: tuple[Cell, ...]
    # By task name: only cells numbered below this are run for it. The default is all of them.
    graded_at: dict[str, int] = field(default_factory=dict)
    files: dict[str, bytes] = field(default_factory=dict)  # Those beside it that it uses.
    whole: WholeNotebook | None = field(default=None, repr=False)


@dataclass(frozen=True)
class Definition:
    """One object from a running notebook, with the text of the cells that define it."""

    pickled: bytes | None  # None if the name is not defined.
    sources: dict[str, str]  # By the file name that the kernel gave each cell.
    files: dict[str, bytes] = field(default_factory=dict)  # Those beside the notebook that it uses.


Submission = Files | Notebook | Definition


def data_code(work: Submission, module: str) -> str:
    """Return the code that the work's own data is made from, or "" if it has or needs none."""
    if not syllabus.modules()[module].sample_code:
        return ""
    if isinstance(work, Files):
        return variants.code_in(statements.decoded(work.files.get(f"{module}.py", b"")))
    if isinstance(work, Notebook):
        return variants.code_in("\n".join(cell.source for cell in work.cells))
    return variants.code_in("\n".join(work.sources.values()))


def seems_started(module: str, code: str) -> bool:
    """Guess whether some task is written. It only saves time: stubs need no library loaded."""
    return code.count("raise NotImplementedError") < len(syllabus.modules()[module].tasks)


def corrected(work: Submission, task_name: str) -> tuple[Submission, str] | None:
    """If a notebook answers the task again below its test cell, return the work that is graded
    by that answer, and a sentence that says so."""
    if not isinstance(work, Notebook) or task_name not in work.graded_at:
        return None
    later = [
        (cell.number, one)
        for cell in work.cells
        if cell.number >= work.graded_at[task_name] and task_name in cell.source
        for one in statements.split(cell.source)
        if task_name in one.defines
    ]
    if not (answered := [number for number, one in later if _is_an_answer(one)]):
        return None
    # A stub or a variable of that name, further down still, must not replace the correction.
    ends = [number for number, _ in later if number > answered[-1]]
    end = min(ends, default=work.cells[-1].number + 1)
    sentence = (
        f"Your {task_name} above its test cell does not pass, so I graded the one that you wrote "
        f"below it, in cell {answered[-1]}. Move that one above the test cell."
    )
    return replace(work, graded_at=work.graded_at | {task_name: end}), sentence


def _is_an_answer(statement: statements.Statement) -> bool:
    match statement.node:
        case None | ast.ImportFrom() | ast.Assign(value=ast.Lambda() | ast.Name()):
            return True
        case node:
            return statement.is_definition and not syntax.is_stub(node)


def read_folder(folder: Path, shown_as: str | None = None, cells: str = "") -> Files:
    """Snapshot the Python files and small data files in and below `folder`.

    Data elsewhere in the workspace is taken too, if those files or a notebook's `cells` name it.
    """
    if not folder.is_dir():
        raise UserError(f"{folder} is not a folder.")
    entries, shown = _entries_in(folder), _as_shown(folder) if shown_as is None else shown_as
    work, here = collect(entries, shown), folder.resolve()
    above: dict[str, Entry] = {}
    if here.name in CODE_FOLDERS:
        code = [content for path, content in work.files.items() if path.endswith(".py")]
        names = reach.quoted_names(b"\n".join([*code, cells.encode(errors="replace")]))
        with contextlib.suppress(OSError, UserError):
            for path in (path for path in here.parent.iterdir() if path.name in names):
                if path.is_file():
                    size = path.stat().st_size
                    above[path.name] = Entry((path.name,), path.name, size, path.read_bytes)
                elif path != here and path.name not in KIT_FOLDERS:
                    above |= {f"{path.name}/{n}": one for n, one in _entries_in(path).items()}
    return collect(entries | data_above(above), shown) if above else work


def data_above(entries: Mapping[str, Entry]) -> dict[str, Entry]:
    """Return the data among a workspace's files, by its path from the folder of the code."""
    return {
        reach.ABOVE + path: entry
        for path, entry in entries.items()
        if path.lower().endswith(DATA_SUFFIXES) and reach.top_name(path) not in KIT_FOLDERS
    }


def _entries_in(folder: Path) -> dict[str, Entry]:
    entries = {entry.shown: entry for entry in list_download(folder, STUDENT_LIMITS)}
    # A link in a download could lead to the marker's own files. One's own links are safe.
    for name, entry in entries.items():
        if entry.refusal and (path := folder / name).is_symlink() and path.is_file():
            entries[name] = Entry(entry.parts, name, path.stat().st_size, path.read_bytes)
    return entries


def collect(entries: Mapping[str, Entry], folder: str) -> Files:
    """Read the code and data among `entries`, by path. Home and marking both come this way."""
    wanted = [
        (path, entry)
        for path, entry in entries.items()
        if (path.lower().endswith((".py", *DATA_SUFFIXES)) and not entry.is_folder)
        or (entry.refusal and "." not in entry.name)
    ]
    files: dict[str, bytes] = {}
    left_out, total = {}, 0
    for path, entry in sorted(wanted, key=lambda pair: _precedence(*pair)):
        try:
            if path.removeprefix(reach.ABOVE).count("/") > MAX_DEPTH:
                raise UserError(f"{entry.shown} lies more than {MAX_DEPTH} folders deep.")
            if len(files) == MAX_FILES:
                raise UserError(f"{entry.shown} is past the limit of {MAX_FILES:,} files.")
            if entry.size <= MAX_FILE_BYTES and total + entry.size > MAX_TOTAL_BYTES:
                raise UserError(
                    f"{entry.shown} is past the limit of {MAX_TOTAL_BYTES:,} bytes in all."
                )
            files[path] = entry.read(MAX_FILE_BYTES)
            total += entry.size
        except UserError as error:
            left_out[path] = f"{error} It is left out."
    return Files(folder, files, left_out)


def _precedence(path: str, entry: Entry) -> tuple[bool, bool, bool, int, int, str]:
    """Answers, then other code, then data, so that nothing crowds out what matters more."""
    is_code = path.endswith(".py")
    is_answer = is_code and reach.top_name(path) in syllabus.modules()
    return (
        not is_answer,
        not is_code,
        path.startswith(reach.ABOVE),
        path.count("/"),
        entry.size,
        path,
    )


def _as_shown(folder: Path) -> str:
    here, folder = Path.cwd().resolve(), folder.resolve()
    return (folder.relative_to(here) if folder.is_relative_to(here) else folder).as_posix()
