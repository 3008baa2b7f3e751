"""`autograder start`: giving a student their code, and the files that come from it."""

import contextlib
from pathlib import Path

from autograder.core import paths
from autograder.core.errors import UserError
from autograder.core.storage import write_atomically
from autograder.course import syllabus, variants
from autograder.course.model import Module
from autograder.source import notebooks


def varying_module(name: str) -> Module:
    module = syllabus.find_module(name)
    if not module.sample_code:
        raise UserError(f"{module.name} has the same data for everyone, so it needs no start.")
    return module


def start_in_workspace(root: Path, module: Module) -> str:
    """Only the empty quotes in the student's file are filled in. Its other bytes stay."""
    path = root / "exercises" / f"{module.name}.py"
    if not path.is_file():
        raise UserError(f"{path} is missing. To get it: autograder reset {module.name}")
    text, said = path.read_bytes().decode(errors="surrogateescape"), ""
    if not (code := variants.code_in(text)):
        code = code_of_notebook(root, module) or variants.new_code()
        if (filled := variants.with_code(text, code)) == text:
            raise UserError(
                f"Add this line to exercises/{path.name}, below the imports. Then run this "
                f"again.\n\n{variants.line_for(code)}"
            )
        write_atomically(path, filled.encode(errors="surrogateescape"))
        said = f"Your code is {code}. I wrote it into exercises/{path.name}. Never change it.\n"
    return said + write_files(root, module, code)


def write_files(folder: Path, module: Module, code: str) -> str:
    if not variants.is_code(code):
        raise UserError(variants.DAMAGED.format(code))
    lines = []
    for name, content in variants.files_for(module, code).items():
        if not (path := folder / name).exists():
            write_atomically(path, content)
        if path.read_bytes().replace(b"\r\n", b"\n") == content.replace(b"\r\n", b"\n"):
            lines.append(f"Your file: {name}")
        else:
            lines.append(
                f"{name} is here already, but it is not the file for your code. The checks use "
                "the true one. To get that, rename this one, and start again."
            )
    return "\n".join(lines)


def code_of_file(root: Path, module: Module) -> str:
    with contextlib.suppress(OSError):
        path = root / "exercises" / f"{module.name}.py"
        return variants.code_in(path.read_text(encoding="utf-8-sig", errors="replace"))
    return ""


def code_of_notebook(root: Path, module: Module) -> str:
    """Someone who works in both a file and a notebook should have one set of data."""
    with contextlib.suppress(OSError, UserError):
        saved = notebooks.read((root / paths.NOTEBOOKS / f"{module.name}.ipynb").read_bytes())
        return variants.code_in("\n".join(cell.source for cell in saved.code))
    return ""
