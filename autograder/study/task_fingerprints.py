"""A hash of the code that one task depends on, so that an edit elsewhere leaves its tick alone.

A task depends on the definitions that it names, directly or through others, and on everything
that runs when its files are imported. Where that cannot be read off the code, it depends on all.
"""

import ast
import functools
import hashlib
from collections.abc import Iterator

from autograder.course.model import Task
from autograder.grading.submission import Files
from autograder.source import reach, statements
from autograder.source.statements import Statement


def fingerprint(work: Files, task: Task) -> str:
    """Return a hash that changes when an edit could change this task's verdict."""
    files = work.used_by(task.module)
    code = {path: _statements(text) for path, text in files.items() if path.endswith(".py")}
    on_import = {path: _run_at_once(found) for path, found in code.items()}
    roots = [(path, node) for path, nodes in on_import.items() for node in nodes]
    reached = reach.Program(code).from_name(task.module, task.name, roots)
    is_sound = all(one.node for found in code.values() for one in found)
    if not (reached.is_sure and is_sound):
        return work.fingerprint(task.module)

    # Progress and history store this hash, so a change to its form makes every tick stale.
    texts: dict[tuple[str, str], list[str]] = {}
    for path, found in code.items():
        for one in (one for one in found if one.is_definition and one in reached.statements):
            texts.setdefault((path, min(one.defines)), []).append(one.code)
    imported = {name for found in code.values() for one in found for name in _imported_by(one)}
    defined = {p: {min(s.defines) for s in found if s.is_definition} for p, found in code.items()}
    evidence = [
        sorted(texts.items()),
        # An import fails if what it names is gone, even if nothing calls that.
        [(p, list(map(ast.unparse, on_import[p])), sorted(imported & defined[p])) for p in code],
        [(p, hashlib.sha256(data).hexdigest()) for p, data in files.items() if p not in code],
    ]
    return hashlib.sha256(ascii(evidence).encode()).hexdigest()


def cells_fingerprint(cells: list[str], task: Task) -> str:
    """Return a hash of the task's code in a notebook, where a name's last definition counts."""
    texts = sorted((name, [one.code]) for name, one in reached_in_cells(cells, task).items())
    return hashlib.sha256(ascii(texts).encode()).hexdigest()[:16]


def reached_in_cells(cells: list[str], task: Task) -> dict[str, Statement]:
    """Return, by name, what a notebook defines and the task may use."""
    found = [one for cell in cells for one in statements.split(cell) if one.node]
    latest = {name: one for one in found for name in one.defines - {statements.ANY_NAME}}
    program = reach.Program({task.module: dict.fromkeys(latest.values())})
    reached = program.from_name(task.module, task.name)
    read = {dotted[0] for one in reached.statements for dotted in reach.names_read(*one.nodes)}
    return {
        name: one
        for one in reached.statements
        for name in sorted(one.defines)
        if latest.get(name) is one and (name in read or name == task.name or not reached.is_sure)
    }


@functools.lru_cache(maxsize=64)
def _statements(content: bytes) -> list[Statement]:
    return statements.run_on_import(statements.split(statements.decoded(content)))


def _imported_by(statement: Statement) -> list[str]:
    nodes = ast.walk(statement.node) if statement.node and "import" in statement.text else ()
    return [one.name for node in nodes if isinstance(node, ast.ImportFrom) for one in node.names]


def _run_at_once(found: list[Statement]) -> list[ast.AST]:
    """Return the code that runs when a file is imported."""
    whole: list[ast.AST] = []
    headers: dict[str, ast.AST] = {}
    for node in (one.node for one in found if one.node):
        # A decorator may put its function where any code finds it.
        if isinstance(node, ast.FunctionDef | ast.ClassDef) and not node.decorator_list:
            headers |= {ast.unparse(part): part for part in _run_by_defining(node)}
        elif not _is_idle(node):
            whole.append(node)
    # As a set, so that one more function with the usual annotations changes nothing.
    return whole + [headers[text] for text in sorted(headers)]


def _run_by_defining(node: ast.FunctionDef | ast.ClassDef) -> Iterator[ast.AST]:
    """Yield the parts of a definition that run at once, and so could change other names."""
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
    return False
