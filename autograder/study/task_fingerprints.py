"""A hash of the code that one task depends on, so that an edit elsewhere leaves its tick alone.

A task depends on the definitions that it names, directly or through others, and on everything
that runs when its files are imported. Where that cannot be read off the code, it depends on all.
"""

import ast
import contextlib
import functools
import hashlib
import warnings
from collections.abc import Iterator

from autograder.course.model import Task
from autograder.grading.submission import Files
from autograder.source import syntax
from autograder.source.reach import FileOutline, Piece, may_run

# Through these, code can reach a definition without naming it.
BACK_DOORS = {"globals", "vars", "eval", "exec", "__dict__", "__globals__", "modules", "__import__"}


def fingerprint(work: Files, task: Task) -> str:
    """Return a hash that changes when an edit could change this task's verdict."""
    files = work.used_by(task.module)
    try:
        outlines = {path: _outline(code) for path, code in files.items() if path.endswith(".py")}
    except (SyntaxError, ValueError, RecursionError):
        return work.fingerprint(task.module)
    reached = may_run(task.name, outlines)
    pieces = [*reached.values(), *(outline.on_import for outline in outlines.values())]
    if any(BACK_DOORS & piece.mentioned for piece in pieces):
        return work.fingerprint(task.module)

    imported = {own for outline in outlines.values() for _, own in outline.imported}
    evidence = [
        sorted((key, piece.text) for key, piece in reached.items()),
        # An import fails if what it names is gone, even if nothing calls that.
        [(p, o.on_import.text, sorted(imported & set(o.definitions))) for p, o in outlines.items()],
        [(p, hashlib.sha256(data).hexdigest()) for p, data in files.items() if p not in outlines],
    ]
    return hashlib.sha256(ascii(evidence).encode()).hexdigest()


def cells_fingerprint(cells: list[str], task: Task) -> str:
    """Return a hash of the task's code in a notebook, where a name's last definition counts."""
    texts = sorted((name, piece.text) for name, piece in reached_in_cells(cells, task).items())
    return hashlib.sha256(ascii(texts).encode()).hexdigest()[:16]


def reached_in_cells(cells: list[str], task: Task) -> dict[str, Piece]:
    """Return, by name, what a notebook defines and the task may use."""
    outline = FileOutline()
    for cell in cells:
        with contextlib.suppress(*syntax.UNPARSABLE):
            for statement in syntax.parse(cell).body:
                for name in syntax.names_bound_by(statement):
                    outline.definitions[name] = Piece().add(statement)
    return {name: piece for (_, name), piece in may_run(task.name, {"": outline}).items()}


@functools.lru_cache(maxsize=64)
def _outline(code: bytes) -> FileOutline:
    tree, outline = syntax.parse(code), FileOutline()
    headers: dict[str, ast.AST] = {}
    # Some errors, such as a stray `break`, show only when the code is compiled.
    with warnings.catch_warnings(action="ignore"):
        compile(tree, "", "exec")
    for node in ast.walk(tree):
        if isinstance(node, ast.ImportFrom):
            outline.imported |= {(alias.asname or alias.name, alias.name) for alias in node.names}
    for node in tree.body:
        if isinstance(node, ast.FunctionDef | ast.ClassDef):
            outline.definitions.setdefault(node.name, Piece()).add(node)
            headers |= {ast.unparse(part): part for part in _run_by_defining(node)}
        elif not _is_idle(node):
            outline.on_import.add(node)
    # As a set, so that one more function with the usual annotations changes nothing.
    for text in sorted(headers):
        outline.on_import.add(headers[text])
    return outline


def _run_by_defining(node: ast.FunctionDef | ast.ClassDef) -> Iterator[ast.AST]:
    """Yield the parts of a definition that run at once, and so could break the import."""
    parts: list[ast.AST | None] = [*node.decorator_list]
    if isinstance(node, ast.ClassDef):
        parts += [*node.bases, *node.keywords]
        for step in node.body:
            parts += _run_by_defining(step) if isinstance(step, ast.FunctionDef) else [step]
    else:
        arguments = [part for part in ast.walk(node.args) if isinstance(part, ast.arg)]
        parts += [*node.args.defaults, *node.args.kw_defaults, node.returns]
        parts += [argument.annotation for argument in arguments]
    yield from (part for part in parts if part and not _is_idle(part))


def _is_idle(node: ast.AST) -> bool:
    """Say whether running this on import can neither fail nor change anything."""
    match node:
        case ast.Constant() | ast.Pass() | ast.Expr(value=ast.Constant()):
            return True
        case ast.Name(id=name):
            return name in ("int", "float", "str", "bytes", "bool", "list", "tuple", "dict", "set")
        case ast.If(test=test, orelse=[]):
            return ast.unparse(test) == "__name__ == '__main__'"
    return False
