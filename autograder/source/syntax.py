"""Reading Python source without running it."""

import ast
import re
import types
import warnings

# A pattern, not a parser: a student's file may well have a syntax error.
_IMPORT = re.compile(
    r"\bfrom[ \t]+(?P<package>[\w.]+)[ \t]+import\b[ \t]*"
    r"(?P<names>\([^()]*\)|(?:\\\r?\n|[^\r\n;#])*)"
    r"|\bimport[ \t]+(?P<modules>(?:\\\r?\n|[^\r\n;#])*)"
    r"|\b(?:import_module|__import__)\(\s*[\"'](?P<quoted>[\w.]+)"
)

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


def names_bound_by(statement: ast.stmt) -> set[str]:
    match statement:
        case ast.FunctionDef(name=name) | ast.ClassDef(name=name):
            return {name}
        case ast.Import(names=names) | ast.ImportFrom(names=names):
            return {alias.asname or alias.name.partition(".")[0] for alias in names}
    inner = [part for part in ast.iter_child_nodes(statement) if isinstance(part, ast.stmt)]
    if inner:
        return set().union(*map(names_bound_by, inner))
    stored = (node for node in ast.walk(statement) if isinstance(node, ast.Name))
    return {node.id for node in stored if isinstance(node.ctx, ast.Store)}


def first_line_of(function: ast.FunctionDef | ast.Lambda) -> int:
    """Return the line by which its compiled code knows it, which may be a decorator's."""
    return min(part.lineno for part in (function, *getattr(function, "decorator_list", ())))
