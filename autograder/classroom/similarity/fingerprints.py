"""Code reduced to what a disguise leaves: hashes of short runs of its syntax tree.

The wheel's build runs this file, so it uses the standard library alone.
"""

import ast
import functools
import json
import zlib
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from autograder.course import material, syllabus
from autograder.source.syntax import parse

RUN_LENGTH = 7
FORMAT = 1
SOLUTION_HASHES = "solution_hashes.json"  # Beside a module, in a wheel, which has no solutions.

_OWN_NAME = "$"
_IGNORED = (ast.Import, ast.ImportFrom, ast.Pass, ast.expr_context, ast.arguments, ast.Assert)
_IGNORED_FIELDS = ("annotation", "returns", "type_params")


class TokenRun(NamedTuple):
    hash: int
    tree: int  # Which of the trees it is in.
    statement: int  # And which statement of that.
    lines: list[int]


def runs_in(trees: list[ast.Module]) -> Iterator[TokenRun]:
    names = _names(trees)
    for index, tree in enumerate(trees):
        # Each definition by itself, so that their order does not matter.
        for number, statement in enumerate(tree.body):
            tokens = list(_tokens(statement, names))
            texts, lines = [text for text, _ in tokens], [line for _, line in tokens]
            for start in range(len(tokens) - RUN_LENGTH + 1):
                text = " ".join(texts[start : start + RUN_LENGTH]).encode(errors="replace")
                yield TokenRun(zlib.crc32(text), index, number, lines[start : start + RUN_LENGTH])


def hashes_of(trees: list[ast.Module], module: str) -> set[int]:
    """Return the hashes of an answer to `module`, without those of what the stub gives."""
    return {run.hash for run in runs_in(trees)} - stub_hashes(syllabus.modules().get(module))


@functools.cache
def stub_hashes(module: syllabus.Module | None) -> set[int]:
    if not module:
        return set()
    return {run.hash for run in runs_in([parse(material.stub_template(module))])}


def solution_hashes(name: str) -> set[int]:
    if not (module := syllabus.modules().get(name)):
        return set()
    if module.solution:
        return hashes_of([parse(material.solution(name))], name)
    path = module.folder / SOLUTION_HASHES
    stored = json.loads(path.read_bytes()) if path.is_file() else {}
    return set(stored["hashes"]) if stored.get("format") == FORMAT else set()


def stored_solution_hashes(name: str) -> bytes:
    return json.dumps({"format": FORMAT, "hashes": sorted(solution_hashes(name))}).encode()


def _names(trees: Iterable[ast.Module]) -> dict[str, str]:
    """Return what stands for each name that the author was free to choose."""
    names, imported = {}, {}
    for node in (node for tree in trees for node in ast.walk(tree)):
        match node:
            case ast.Name(id=name, ctx=ast.Store()) | ast.arg(arg=name):
                names[name] = _OWN_NAME
            case ast.FunctionDef(name=name) | ast.ClassDef(name=name):
                names[name] = _OWN_NAME
            case ast.Attribute(attr=name, ctx=ast.Store()):
                names[f".{name}"] = f".{_OWN_NAME}"
            case ast.alias(name=name, asname=alias):
                imported[alias or name] = name
    return imported | names


def _tokens(statement: ast.stmt, names: dict[str, str]) -> Iterator[tuple[str, int]]:
    waiting: list[tuple[ast.AST, int]] = [(statement, statement.lineno)]
    while waiting:
        node, line = waiting.pop()
        if isinstance(node, _IGNORED) or (isinstance(node, ast.Expr) and _is_idle(node.value)):
            continue
        line = getattr(node, "lineno", line)
        yield _token(node, names), line
        for field in reversed(node._fields):
            value = None if field in _IGNORED_FIELDS else getattr(node, field, None)
            children = reversed(value) if isinstance(value, list) else [value]
            waiting += [(child, line) for child in children if isinstance(child, ast.AST)]


def _is_idle(value: ast.expr) -> bool:
    """Whether this is a docstring or a print, which can be added and removed at will."""
    is_print = isinstance(value, ast.Call) and getattr(value.func, "id", "") == "print"
    return is_print or isinstance(value, ast.Constant)


def _token(node: ast.AST, names: dict[str, str]) -> str:
    match node:
        case ast.Name(id=name):
            return names.get(name, name)
        case ast.Attribute(attr=name):
            return names.get(f".{name}", f".{name}")
        case ast.Constant(value=int() | float() as value) if abs(value) < 1e300:
            return f"{value:g}"
        case ast.Constant(value=str(text)):
            return text[:100]
        case ast.AnnAssign():
            return "Assign"
    return type(node).__name__
