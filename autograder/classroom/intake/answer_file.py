"""Which of a student's files is the answer to a module.

Dates on files never decide: downloading and unpacking rewrite them.
"""

import ast
import re
from collections.abc import Collection

from autograder.classroom.intake.file_names import is_set_aside, read_name
from autograder.classroom.intake.notebook_answer import read_notebook
from autograder.core.errors import UserError
from autograder.core.file_listing import Entry
from autograder.course import syllabus
from autograder.grading.submission import KIT_FOLDERS, MAX_FILE_BYTES
from autograder.source.notebooks import MAX_NOTEBOOK_BYTES
from autograder.source.syntax import UNPARSABLE, is_stub, parse

PACKAGE_FILE = "__init__.py"

# What a copy of the whole kit holds beside exercises/, under the same file names.

_DEFINED = re.compile(rb"(?:def|class) +(\w+)")


def without_the_kit(files: list[Entry]) -> list[Entry]:
    kits = {
        file.parts[: file.parts.index("exercises")] for file in files if "exercises" in file.parts
    }
    theirs = [(*kit, folder) for kit in kits for folder in KIT_FOLDERS]
    return [file for file in files if not any(file.parts[: len(top)] == top for top in theirs)]


def choose(files: list[Entry], module: str, tasks: set[str]) -> list[Entry]:
    """Return the answer, or every file that could be it, or nothing. `tasks` are those counted."""
    named, renamed = candidates(files, module)
    # A file under a wholly other name counts only for want of work under the right one.
    if renamed and not any(_is_started(file, module, tasks) for file in named):
        named += renamed
    found = [file for file in named if not is_set_aside(file.parts)] or named
    # The stub downloaded once more, or a script that only tries the answers out, is no attempt.
    if len(found) > 1:
        found = [file for file in found if _is_started(file, module, tasks)] or found[:1]
    found = as_released(found, [f"{module}.py", f"{module}.ipynb"])
    if found and all(file.upload.number for file in found):
        last = max(found, key=lambda file: file.upload.number).upload
        found = [file for file in found if file.upload.is_as_late_as(last)]
    # Canvas numbers each file of one hand-in, so a number cannot set a module above a notebook.
    found = [file for kind in ("py", "ipynb") for file in latest(_of_kind(found, kind))]
    return _distinct(found, module)


def content_of(file: Entry) -> bytes:
    return file.read(MAX_NOTEBOOK_BYTES if read_name(file.name).kind == "ipynb" else MAX_FILE_BYTES)


def candidates(files: list[Entry], module: str) -> tuple[list[Entry], list[Entry]]:
    """Return the files that are named for a module, and those that only hold its tasks."""
    tasks = {task.name.encode() for task in syllabus.modules()[module].tasks}
    named: list[Entry] = []
    renamed: list[Entry] = []
    packages = [file.parts[:-1] for file in files if _is_package(file, module)]
    for file in files:
        stem, kind, _ = read_name(file.name)
        if (kind and stem == module) or _is_package(file, module):
            named.append(file)
        elif kind and stem not in syllabus.modules() and file.parts[:-1] not in packages:
            try:
                defined = tasks.intersection(_DEFINED.findall(content_of(file)))
            except UserError:
                defined = set()
            if module in stem and (defined or kind == "ipynb"):
                (named if defined else renamed).append(file)
            elif 2 * len(defined) > len(tasks):
                renamed.append(file)
    return named, renamed


def _is_package(file: Entry, module: str) -> bool:
    return file.name == PACKAGE_FILE and file.parts[-2:-1] == (module,)


def _of_kind(files: list[Entry], kind: str) -> list[Entry]:
    return [file for file in files if read_name(file.name).kind == kind]


def as_released(found: list[Entry], names: Collection[str]) -> list[Entry]:
    """In one snapshot of a folder, a file with one of the released `names` hides the others."""
    settled = {(file.parts[:-1], file.upload) for file in found if file.name in names}
    return [f for f in found if f.name in names or (f.parts[:-1], f.upload) not in settled]


def latest(found: list[Entry]) -> list[Entry]:
    if found and all(file.upload.number for file in found):
        last = max(file.upload.number for file in found)
        found = [file for file in found if file.upload.number == last]
    return last_repeats(found)


def last_repeats(files: list[Entry]) -> list[Entry]:
    """Drop each file of which there is a repeat: the same path, with a higher number in it."""
    ranked = []
    last: dict[tuple[str, ...], tuple[int, ...]] = {}
    for file in files:
        stems, _, attempts = zip(*map(read_name, file.parts), strict=True)
        ranked.append((file, stems, attempts))
        last[stems] = max(last.get(stems, attempts), attempts)
    return [file for file, stems, attempts in ranked if attempts == last[stems]]


def _code(file: Entry, module: str) -> tuple[str | bytes, ...]:
    if read_name(file.name).kind == "py":
        return (content_of(file).replace(b"\r\n", b"\n"),)
    return tuple(cell.source for cell in read_notebook(content_of(file), "", module).cells)


def has_same_code(one: Entry, other: Entry, module: str) -> bool:
    try:
        return _code(one, module) == _code(other, module)
    except UserError:
        return False


def _distinct(files: list[Entry], module: str) -> list[Entry]:
    # Two packages can differ in their other files.
    if len(files) < 2 or any(file.name == PACKAGE_FILE for file in files):
        return files
    try:
        plainest_last = sorted(files, key=lambda file: -len(file.shown))
        by_code = {hash(_code(file, module)): file for file in plainest_last}
    except UserError:
        return files
    return sorted(by_code.values(), key=lambda file: file.shown)


def _is_started(file: Entry, module: str, tasks: set[str]) -> bool:
    """Whether a file holds work on any of `tasks`. A damaged one may."""
    try:
        return any(_works_on(code, module, tasks) for code in _code(file, module))
    except UserError:
        return True


def _works_on(code: str | bytes, module: str, tasks: set[str]) -> bool:
    try:
        tree = parse(code)
    except UNPARSABLE:
        text = code if isinstance(code, bytes) else code.encode(errors="replace")
        # Without its zero bytes, a file that was saved as UTF-16 shows its names too.
        defined = _DEFINED.findall(text.replace(b"\0", b""))
        return bool(tasks.intersection(name.decode() for name in defined))
    return any(tasks & _names_bound_by(node, module, tasks) for node in ast.walk(tree))


def _names_bound_by(node: ast.AST, module: str, tasks: set[str]) -> set[str]:
    match node:
        case ast.FunctionDef(name=name) | ast.ClassDef(name=name) if not is_stub(node):
            return {name}
        case ast.Name(id=name, ctx=ast.Store()):
            return {name}
        # An import from the module itself is a script's, and one from scikit-learn no work.
        case ast.ImportFrom(module=source, level=level, names=names) if level or not (
            {module, "sklearn", "numpy"} & set((source or "").split("."))
        ):
            bound = {alias.asname or alias.name for alias in names}
            return tasks if "*" in bound else bound
    return set()
