"""Copying a student's answers of an earlier week into this week's module or notebook."""

import builtins
import json
from pathlib import Path

from autograder.classroom.intake.file_names import read_name
from autograder.core.errors import UserError
from autograder.core.storage import write_atomically
from autograder.course import variants
from autograder.grading.submission import MAX_FILE_BYTES
from autograder.source import notebooks, reach, statements
from autograder.source.notebooks import MAX_NOTEBOOK_BYTES
from autograder.source.statements import Statement
from autograder.source.syntax import is_stub


def bring_answers(earlier: Path, into: Path) -> list[str]:
    """Fill the unstarted tasks of `into`, and return what to tell the student."""
    (old, skipped), (new, broken) = _statements(earlier), _statements(into)
    if broken:
        raise UserError(f"{broken[0]} Put that right first.")
    answers, present = _definitions(old), _definitions(new)
    stubs = {name: one for name, one in present.items() if is_stub(*one.nodes)}
    wanted = [name for name in answers if name in stubs and not is_stub(*answers[name].nodes)]
    if not wanted:
        return [*skipped, f"{earlier} answers no task that is still unstarted in {into}."]
    reached = reach.Program({"": old}).from_statements(answers[name] for name in wanted).statements
    needed = {name for one in reached for name in one.defines}
    texts: dict[str, str] = {}
    helpers: list[str] = []
    for one in old:
        if task := next((name for name in wanted if answers[name] is one), None):
            texts[task], helpers = "\n\n\n".join([*helpers, one.text]), []
        elif one in reached and _is_lacking(one, present):
            helpers.append(one.text)
    texts[list(texts)[-1]] += "".join(f"\n\n\n{text}" for text in helpers)
    _replace(into, [(new[stubs[name]], stubs[name], text) for name, text in texts.items()])
    differing = [
        name
        for name in sorted(needed & answers.keys() & present.keys() - stubs.keys())
        if not answers[name].is_import and answers[name].code != present[name].code
    ]
    kept = [
        f"They now use this week's {name}, which differs from the earlier." for name in differing
    ]
    codes = [variants.code_in("\n".join(one.text for one in found)) for found in (old, new)]
    if codes[0] and codes[0] != codes[1]:
        kept.append(f"To keep your data, put this line into {into}: {variants.line_for(codes[0])}")
    return [*skipped, f"Copied into {into}: {', '.join(texts)}.", *kept]


def _is_lacking(statement: Statement, present: dict[str, Statement]) -> bool:
    """Say whether it defines a name that this week lacks, or fills one in, as `x[0] = 1` does."""
    read = {dotted[0] for dotted in reach.names_read(*statement.nodes)} - set(dir(builtins))
    return bool((statement.defines or read) - present.keys())


def _definitions(found: dict[Statement, int]) -> dict[str, Statement]:
    return {name: one for one in found for name in sorted(one.defines)}


def _statements(path: Path) -> tuple[dict[Statement, int], list[str]]:
    """Return the sound statements, each with its cell's number, and a sentence for each other."""
    found, problems = {}, []
    for number, text in _cells(path).items():
        for one in statements.split(text):
            if one.node:
                found[one] = number
            else:
                place = f"{path}, cell {number}" if _is_notebook(path) else str(path)
                line = one.lines.start + 1
                problems.append(f"{place} cannot be read as Python, from line {line}.")
    return found, problems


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


def _replace(path: Path, changes: list[tuple[int, Statement, str]]) -> None:
    if not _is_notebook(path):
        write_atomically(path, _replaced(path.read_text(encoding="utf-8-sig"), changes))
        return
    notebook = notebooks.read(path.read_bytes(), str(path))
    for cell in notebook.cells:
        if own := [change for change in changes if change[0] == cell.number]:
            cell.stored["source"] = _replaced(cell.source, own)
    write_atomically(path, json.dumps(notebook.stored, indent=1) + "\n")


def _replaced(text: str, changes: list[tuple[int, Statement, str]]) -> str:
    lines = text.split("\n")
    # From the bottom up, so that the line numbers still to come stay true.
    for _, stub, answer in sorted(changes, key=lambda change: -change[1].lines.start):
        lines[stub.lines] = [answer]
    return "\n".join(lines)


def _is_notebook(path: Path) -> bool:
    return read_name(path.name).kind == "ipynb"
