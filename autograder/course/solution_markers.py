"""The markers round an answer in a solution. Any doubt about one is an error."""

import ast
import difflib
import re
from pathlib import Path

from autograder.core.errors import PackError
from autograder.source import syntax

BEGIN, END = "### BEGIN SOLUTION", "### END SOLUTION"

SOLUTION_BLOCK = re.compile(rf"^\n?([ \t]*){BEGIN}\n.*?{END}\n", re.MULTILINE | re.DOTALL)


def check(tasks: list[str], text: str, path: Path) -> None:
    """Raise a PackError unless cutting the marked blocks leaves no answer and a sound stub."""
    if ast.get_docstring(parsed(text, path)) is None:
        raise PackError(f"{path}: start the file with a docstring. It is the lesson.")
    for node in unmarked(tasks, text, path):
        raise PackError(
            f"{path}:{node.lineno}: students would get the answer to {node.name}. "
            f"Put it between the lines `{BEGIN}` and `{END}`."
        )


def unmarked(tasks: list[str], text: str, path: Path) -> list[ast.FunctionDef | ast.ClassDef]:
    """Return the tasks that have no markers. Raise a PackError for any other fault."""
    tree, lines = parsed(text, path), text.split("\n")
    blocks = _blocks(lines, path)
    functions = [node for node in ast.walk(tree) if isinstance(node, ast.FunctionDef)]
    for first, last in blocks:
        if not any(_holds(function, lines, first, last) for function in functions):
            raise PackError(
                f"{path}:{first}: put both markers inside one function, under its docstring, "
                "and indent them like its code."
            )
    without = []
    for name in tasks:
        found = [node for node in tree.body if getattr(node, "name", "") == name]
        if len(found) != 1 or not isinstance(node := found[0], ast.FunctionDef | ast.ClassDef):
            raise PackError(f"{path}: define the task {name} once, with def or class.")
        opening = lines[node.body[0].lineno - 1].lstrip(" \trRuU")
        if ast.get_docstring(node) is None or not opening.startswith(('"""', "'''")):
            raise PackError(
                f"{path}:{node.lineno}: give {name} a docstring in triple quotes. "
                "It is the task's statement."
            )
        if not any(node.lineno < first <= (node.end_lineno or 0) for first, _ in blocks):
            without.append(node)
    return without


def parsed(text: str, path: Path) -> ast.Module:
    try:
        return syntax.parse(text)
    except SyntaxError as error:
        raise PackError(f"{path}:{error.lineno or 1}: {error.msg}.") from None


def _blocks(lines: list[str], path: Path) -> list[tuple[int, int]]:
    """Return the line numbers of each pair of markers."""
    numbers: list[int] = []
    for number, line in enumerate(lines, start=1):
        due = END if len(numbers) % 2 else BEGIN
        if line.lstrip(" \t") == due:
            numbers.append(number)
        elif _resembles_a_marker(line):
            raise PackError(
                f"{path}:{number}: {line.lstrip()!r} is not the marker that is due here. "
                f"Write exactly `{due}`, on a line of its own, with no space after it."
            )
    if len(numbers) % 2:
        raise PackError(f"{path}:{numbers[-1]}: this block never ends. Add `{END}`.")
    return list(zip(numbers[::2], numbers[1::2], strict=True))


def _resembles_a_marker(line: str) -> bool:
    comment = re.sub(r"[^A-Z]", "", line.partition("#")[2].upper())
    spellings = ["BEGINSOLUTION", "ENDSOLUTION", "STARTSOLUTION", "SOLUTIONBEGIN", "SOLUTIONEND"]
    return (
        any(marker[4:] in line for marker in (BEGIN, END))
        or comment.startswith(tuple(spellings[:2]))
        or bool(difflib.get_close_matches(comment, spellings, cutoff=0.85))
    )


def _holds(function: ast.FunctionDef, lines: list[str], first: int, last: int) -> bool:
    """Say whether the block lies in the function's body, below any docstring."""
    top = function.body[0].end_lineno if ast.get_docstring(function) else function.lineno
    indents = [len(line) - len(line.lstrip()) for line in (lines[first - 1], lines[last - 1])]
    after_the_end = lines[function.end_lineno : last - 1]
    return (
        (top or 0) < first < (function.end_lineno or 0)
        and indents[0] == indents[1] >= function.body[0].col_offset
        and all(not line.partition("#")[0].strip() for line in after_the_end)
    )
