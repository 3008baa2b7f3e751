"""The statements of a student's file, and the variables that each of them names."""

import ast
import builtins
import linecache
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from autograder.diagnosis.steps import branches
from autograder.diagnosis.steps.brief import shortened
from autograder.source import syntax

MAX_CODE = 300
LOOPS = (ast.For, ast.While)
DEFINITIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)
MISSING: Any = object()


@dataclass(frozen=True, eq=False)
class TracedStatement:
    node: ast.stmt
    code: str  # On one line, and without the block that it opens.
    depth: int  # How many blocks of its function it is inside.
    function: ast.FunctionDef
    stored: dict[str, ast.expr]  # The variables that it gives a value, by their text.
    named: dict[str, ast.expr]  # Those that it reads.
    choices: Sequence[branches.Choice] = ()  # Those that are made within it.

    def encloses(self, other: "TracedStatement | None") -> bool:
        """Say whether `other` is in the block that this opens. An `else` is no part of it."""
        body: Any = getattr(self.node, "body", None)
        if not (body and other) or other is self:
            return False
        return body[0].lineno <= other.node.lineno <= body[-1].end_lineno

    @property
    def has_block_below(self) -> bool:
        return hasattr(self.node, "body") and not _block_beside(self.node)

    @property
    def action(self) -> ast.stmt:
        """The statement itself or, of a one-line `if`, what follows the colon."""
        beside = _block_beside(self.node) if isinstance(self.node, ast.If) else []
        return beside[-1] if beside else self.node


def statements_of(file: str) -> dict[int, TracedStatement]:
    """Return, for each line inside a function, the statement that it is part of."""
    lines = linecache.getlines(file)
    found: dict[int, TracedStatement] = {}

    def visit(node: ast.AST, function: ast.FunctionDef | None, depth: int) -> None:
        if isinstance(node, ast.stmt) and function:
            statement = _statement(node, lines, depth, function)
            for line in range(node.lineno, _last_line_of_head(node) + 1):
                found.setdefault(line, statement)
        if isinstance(node, ast.FunctionDef):
            function, depth = node, -1
        for child in ast.iter_child_nodes(node):
            is_elif = isinstance(child, ast.If) and child.col_offset == getattr(
                node, "col_offset", None
            )
            is_level = is_elif or isinstance(child, ast.ExceptHandler | ast.match_case)
            visit(child, function, depth if is_level else depth + 1)

    try:
        visit(syntax.parse("".join(lines)), None, 0)
    except SyntaxError:
        return {}  # A live notebook's cell may hold IPython's own lines.
    return found


def value_of(variable: ast.expr, names: Mapping[str, Any]) -> Any:
    """Return what a variable holds, or MISSING. No property or method of the student's runs."""
    match variable:
        case ast.Name(name):
            return names.get(name, MISSING)
        case ast.Attribute(owner, name):
            return getattr(value_of(owner, names), "__dict__", {}).get(name, MISSING)
        case ast.Subscript(owner, ast.Constant(key)):
            table = value_of(owner, names)
            if isinstance(table, dict):
                return dict.get(table, key, MISSING)
            if type(table).__name__ == "DataFrame" and key in table.columns:
                return table[key]
    return MISSING


def _statement(
    node: ast.stmt, lines: list[str], depth: int, function: ast.FunctionDef
) -> TracedStatement:
    beside = _block_beside(node)
    heads = (p for p in ast.iter_child_nodes(node) if isinstance(p, ast.expr | ast.withitem))
    parts: list[ast.AST] = [*heads, *beside]
    choices: list[branches.Choice] = [node] if beside and isinstance(node, ast.If) else []
    if not (beside and isinstance(node, LOOPS)):
        choices += [choice for part in parts for choice in branches.choices_in(part)]
    stored: dict[str, ast.expr] = {}
    named: dict[str, ast.expr] = {}
    for variable, is_stored in (found for part in parts for found in _variables(part)):
        (stored if is_stored else named)[ast.unparse(variable)] = variable
    if isinstance(node, ast.AugAssign):
        named = stored | named
    return TracedStatement(
        node, shortened(_code(node, lines), MAX_CODE), depth, function, stored, named, choices
    )


def _block_beside(node: ast.stmt) -> list[ast.stmt]:
    """Return the statements after the colon of a line such as `if done: break`."""
    return [inner for inner in getattr(node, "body", []) if inner.lineno == node.lineno]


def _variables(node: ast.AST, is_stored: bool = False) -> Iterator[tuple[ast.expr, bool]]:
    """Yield each `name`, `self.name` and `table["name"]`, and whether it is given a value."""
    is_stored |= isinstance(getattr(node, "ctx", None), ast.Store | ast.Del)
    match node:
        case ast.Name(name):
            if is_stored or not hasattr(builtins, name):
                yield node, is_stored
        case ast.Attribute(ast.Name("self")):
            yield node, is_stored
        case ast.Subscript(ast.Name() as table, ast.Constant(str())):
            yield node, is_stored
            yield table, False
        case ast.Subscript(whole, index):
            yield from _variables(whole, is_stored)
            yield from _variables(whole)
            yield from _variables(index)
        case ast.Attribute(owner):
            yield from _variables(owner, is_stored)
        case ast.comprehension():
            parts = (found for part in ast.iter_child_nodes(node) for found in _variables(part))
            yield from ((variable, False) for variable, _ in parts)
        case _:
            for part in ast.iter_child_nodes(node):
                yield from _variables(part)


def _last_line_of_head(node: ast.stmt) -> int:
    if not hasattr(node, "body") and not isinstance(node, ast.Match):
        return node.end_lineno or node.lineno
    heads = [part for part in ast.iter_child_nodes(node) if isinstance(part, ast.expr)]
    return max([node.lineno, *(part.end_lineno or 0 for part in heads)])


def _code(node: ast.stmt, lines: list[str]) -> str:
    if _last_line_of_head(node) > node.lineno:
        return ast.unparse(node).partition("\n")[0]
    # Columns count bytes.
    line = lines[node.lineno - 1].encode()
    end = node.end_col_offset if node.end_lineno == node.lineno else None
    return line[node.col_offset : end].decode().strip()
