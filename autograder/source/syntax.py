"""Reading Python source without running it."""

import ast
import re
import types
import warnings
from collections.abc import Iterator

# A pattern, not a parser: a student's file may well have a syntax error.
_IMPORT = re.compile(
    r"\bfrom[ \t]+(?P<package>[\w.]+)[ \t]+import\b[ \t]*"
    r"(?P<names>\([^()]*\)|(?:\\\r?\n|[^\r\n;#])*)"
    r"|\bimport[ \t]+(?P<modules>(?:\\\r?\n|[^\r\n;#])*)"
    r"|\b(?:import_module|__import__)\(\s*[\"'](?P<quoted>[\w.]+)"
)

_SCOPES = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef, ast.Lambda)

UNPARSABLE = (SyntaxError, ValueError, RecursionError, MemoryError)


def imported_names(source: str | bytes) -> list[str]:
    """Return each dotted name that `source` may import: `from .a import b` gives .a and .a.b."""
    text = source if isinstance(source, str) else source.decode(errors="replace")
    names = []
    for match in _IMPORT.finditer(text):
        listed = re.sub(r"#.*", "", match["names"] or match["modules"] or match["quoted"] or "")
        parts = re.findall(r"(?:^|[,(])[\s\\]*([\w.]+)", listed)
        if package := match["package"]:
            prefix = package if package.endswith(".") else f"{package}."
            parts = [package, *(prefix + part for part in parts)]
        names += parts
    return list(dict.fromkeys(names))


def parse(source: str | bytes) -> ast.Module:
    """Parse someone's code, without its warnings reaching our terminal."""
    with warnings.catch_warnings(action="ignore"):
        return ast.parse(source)


def is_stub(node: ast.AST) -> bool:
    """Say whether a definition does nothing but raise NotImplementedError."""
    if isinstance(node, ast.ClassDef):
        methods = [part for part in node.body if getattr(part, "name", "__init__") != "__init__"]
        return bool(methods) and all(map(is_stub, methods))
    if not isinstance(node, ast.FunctionDef):
        return False
    steps = [step for step in node.body if not _does_nothing(step)]
    match steps:
        case [ast.Raise(exc=ast.Name(id=name) | ast.Call(func=ast.Name(id=name)))]:
            return name == "NotImplementedError"
    return False


def names_in(code: types.CodeType) -> list[str]:
    """Return the global and attribute names that compiled code uses, at any depth."""
    inner = [constant for constant in code.co_consts if isinstance(constant, types.CodeType)]
    return [*code.co_names, *(name for nested in inner for name in names_in(nested))]


def _does_nothing(step: ast.stmt) -> bool:
    is_text = isinstance(step, ast.Expr) and isinstance(step.value, ast.Constant)
    return is_text or isinstance(step, ast.Pass)


def in_own_scope(node: ast.AST) -> Iterator[ast.AST]:
    """Yield a node and its parts, less the insides of definitions and comprehensions' variables."""
    waiting = [node]
    while waiting:
        yield (part := waiting.pop())
        if isinstance(part, ast.comprehension):
            waiting += [part.iter, *part.ifs]
        elif not isinstance(part, _SCOPES):
            waiting += ast.iter_child_nodes(part)


def variable_bound_by(node: ast.AST) -> str:
    """Return the name that this very node binds other than by an import, or ""."""
    if isinstance(node, ast.Name):
        return node.id if isinstance(node.ctx, ast.Store) else ""
    is_binding = isinstance(node, (*_SCOPES, ast.ExceptHandler, ast.MatchAs, ast.MatchStar))
    return (is_binding and getattr(node, "name", "")) or ""


def names_bound_by(statement: ast.stmt) -> set[str]:
    parts = list(in_own_scope(statement))
    aliases = (part for part in parts if isinstance(part, ast.alias))
    imported = {alias.asname or alias.name.partition(".")[0] for alias in aliases}
    return imported | set(filter(None, map(variable_bound_by, parts)))


def lacks_brackets(node: ast.AST) -> bool:
    """In `a == b & c == d`, Python works out `b & c` first."""
    sides = [node.left, *node.comparators] if isinstance(node, ast.Compare) else []
    return any(isinstance(s, ast.BinOp) and isinstance(s.op, ast.BitAnd | ast.BitOr) for s in sides)


def first_line_of(node: ast.stmt | ast.Lambda) -> int:
    """Return the line by which its compiled code knows it, which may be a decorator's."""
    return min(part.lineno for part in (node, *getattr(node, "decorator_list", ())))
