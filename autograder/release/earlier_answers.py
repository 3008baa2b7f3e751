"""Copying a student's answers of an earlier week into this week's module or notebook."""

import ast
import json
from pathlib import Path
from typing import NamedTuple

from autograder.classroom.intake.file_names import read_name
from autograder.core.errors import UserError
from autograder.core.storage import write_atomically
from autograder.grading.submission import MAX_FILE_BYTES
from autograder.source import notebooks, reach
from autograder.source.notebooks import MAX_NOTEBOOK_BYTES
from autograder.source.syntax import UNPARSABLE, is_stub, names_bound_by, parse


class _Statement(NamedTuple):
    node: ast.stmt
    text: str
    cell: int  # Its place in the notebook, from 1. A module is one cell.
    lines: slice


def bring_answers(earlier: Path, into: Path) -> list[str]:
    """Fill the unstarted tasks of `into`, and return what to tell the student."""
    (old, skipped), (new, broken) = _statements(earlier), _statements(into)
    if broken:
        raise UserError(f"{broken[0]} Put that right first.")
    answers, present = _definitions(old), _definitions(new)
    stubs = {name: one for name, one in present.items() if is_stub(one.node)}
    wanted = [name for name in answers if name in stubs and not is_stub(answers[name].node)]
    if not wanted:
        return [*skipped, f"{earlier} answers no task that is still unstarted in {into}."]
    needed = {"*"}.union(*reach.used_by(wanted, [one.node for one in old]).values())
    texts: dict[str, str] = {}
    helpers: list[str] = []
    for one in old:
        names = names_bound_by(one.node)
        if task := next((name for name in wanted if answers[name] is one), None):
            texts[task], helpers = "\n\n\n".join([*helpers, one.text]), []
        elif names & needed - present.keys():
            helpers.append(one.text)
    texts[list(texts)[-1]] += "".join(f"\n\n\n{text}" for text in helpers)
    _replace(into, [(stubs[name], text) for name, text in texts.items()])
    differing = [
        name
        for name in sorted(needed & answers.keys() & present.keys() - stubs.keys())
        if not isinstance(answers[name].node, ast.Import | ast.ImportFrom)
        and ast.dump(answers[name].node) != ast.dump(present[name].node)
    ]
    kept = [
        f"They now use this week's {name}, which differs from the earlier." for name in differing
    ]
    return [*skipped, f"Copied into {into}: {', '.join(texts)}.", *kept]


def _definitions(statements: list[_Statement]) -> dict[str, _Statement]:
    return {name: one for one in statements for name in names_bound_by(one.node)}


def _statements(path: Path) -> tuple[list[_Statement], list[str]]:
    """Return the top-level statements, and a sentence for each cell that is not Python."""
    statements, problems = [], []
    for number, text in _cells(path).items():
        try:
            nodes, lines = parse(text).body, text.split("\n")
        except UNPARSABLE as error:
            place = f"{path}, cell {number}" if _is_notebook(path) else str(path)
            problems.append(f"{place} cannot be read as Python: {error}.")
            continue
        for node in nodes:
            first = min(part.lineno for part in [node, *getattr(node, "decorator_list", [])])
            span = slice(first - 1, node.end_lineno)
            statements.append(_Statement(node, "\n".join(lines[span]), number, span))
    return statements, problems


def _cells(path: Path) -> dict[int, str]:
    if not (path.is_file() and read_name(path.name).kind):
        raise UserError(f"There is no module or notebook at {path}. Name a .py or an .ipynb file.")
    limit = MAX_NOTEBOOK_BYTES if _is_notebook(path) else MAX_FILE_BYTES
    if path.stat().st_size > limit:
        raise UserError(f"{path} is over the limit of {limit:,} bytes.")
    if _is_notebook(path):
        cells = notebooks.python_cells(path.read_bytes(), str(path))
        return {cell.number: cell.source for cell in cells}
    try:
        return {1: path.read_text(encoding="utf-8-sig")}
    except UnicodeDecodeError:
        raise UserError(f"Save {path} as UTF-8, and try again.") from None


def _replace(path: Path, changes: list[tuple[_Statement, str]]) -> None:
    if not _is_notebook(path):
        write_atomically(path, _replaced(path.read_text(encoding="utf-8-sig"), changes))
        return
    notebook = notebooks.read(path.read_bytes(), str(path))
    for cell in notebook.cells:
        if own := [change for change in changes if change[0].cell == cell.number]:
            cell.stored["source"] = _replaced(cell.source, own)
    write_atomically(path, json.dumps(notebook.stored, indent=1) + "\n")


def _replaced(text: str, changes: list[tuple[_Statement, str]]) -> str:
    lines = text.split("\n")
    # From the bottom up, so that the line numbers still to come stay true.
    for stub, answer in sorted(changes, key=lambda change: -change[0].lines.start):
        lines[stub.lines] = [answer]
    return "\n".join(lines)


def _is_notebook(path: Path) -> bool:
    return read_name(path.name).kind == "ipynb"
