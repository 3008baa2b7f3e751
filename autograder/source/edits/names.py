"""Edits to names: another variable, a like function, or the spelling that an error suggests."""

import ast
import functools
from collections.abc import Iterator

from autograder.source import syntax
from autograder.source.edits.table import (
    Described,
    Function,
    Site,
    changed,
    code,
    edit,
    name_of,
    parameters_of,
)

# Functions that are easily taken for one another.
ALIKE = [
    group.split()
    for group in (
        "min max argmin argmax idxmin idxmax",
        "minimum maximum",
        "sum mean median len cumsum",
        "any all",
        "std var",
        "floor ceil round int float",
        "zeros ones",
        "sort argsort",
        "append extend",
        "keys values items",
        "lower upper",
        "strip lstrip rstrip",
        "match search fullmatch findall",
        "hstack vstack column_stack concatenate",
        "repeat tile",
        "loc iloc",
        "size count",
        "fit_transform transform",
        "predict predict_proba decision_function",
    )
]


def _renamed(node: ast.Name | ast.Attribute, name: str) -> ast.AST:
    return changed(node, **{"id" if isinstance(node, ast.Name) else "attr": name})


@edit(ast.Name | ast.Attribute, mutant=True)
def opposite_name(node: ast.Name | ast.Attribute, site: Site) -> Iterator[ast.AST]:
    is_read = isinstance(node, ast.Attribute) or isinstance(node.ctx, ast.Load)
    if is_read and (other := site.scope.opposites.get(name_of(node))):
        yield _renamed(node, other)


@edit(ast.Name | ast.Attribute)
def like_function(node: ast.Name | ast.Attribute, site: Site) -> Iterator[ast.AST]:
    if site.field == "func" or isinstance(node, ast.Attribute):
        for group in ALIKE:
            if name_of(node) in group:
                yield from (_renamed(node, other) for other in group if other != name_of(node))


@edit(ast.Name | ast.Attribute, rank=2)
def other_variable(node: ast.Name | ast.Attribute, site: Site) -> Iterator[ast.AST]:
    if not site.function:
        return
    if isinstance(node, ast.Attribute):
        names = _attributes(site.function) if name_of(node.value) == "self" else []
    elif isinstance(node.ctx, ast.Load) or isinstance(site.parent, ast.AugAssign):
        names = [name for name, line in _variables(site.function).items() if line <= node.lineno]
    else:
        names = []
    if name_of(node) in [*names, site.scope.suggestion.get("name")]:
        yield from (_renamed(node, other) for other in names if other != name_of(node))


@edit(ast.Call, rank=2)
def other_length(node: ast.Call, site: Site) -> Iterator[ast.AST]:
    if name_of(node.func) == "len" and node.args:
        yield code("len(x[0])", x=node.args[0])


@functools.lru_cache(maxsize=8)
def _variables(function: Function) -> dict[str, int]:
    """Return each variable, with the first line that gives it a value."""
    lines = dict.fromkeys(parameters_of(function), 0)
    for part in ast.walk(function):
        name = part.arg if isinstance(part, ast.arg) else syntax.variable_bound_by(part)
        if name and part is not function and name not in ("self", "_"):
            line = getattr(part, "lineno", 0)
            lines[name] = min(line, lines.get(name, line))
    return lines


@functools.lru_cache(maxsize=8)
def _attributes(function: Function) -> list[str]:
    parts = (part for part in ast.walk(function) if isinstance(part, ast.Attribute))
    return list(dict.fromkeys(part.attr for part in parts if name_of(part.value) == "self"))


@edit(ast.Name | ast.Attribute | ast.keyword | ast.Constant | ast.FunctionDef, rank=0)
def as_suggested(node: ast.AST, site: Site) -> Iterator[ast.AST | Described]:
    name, near, line = map(site.scope.suggestion.get, ("name", "near", "line"))
    match node:
        case ast.FunctionDef() if line and any(name_of(part) == name for part in ast.walk(node)):
            yield Described(changed(node, body=[code(line), *node.body]), node, f"add `{line}`")
        case ast.Name(ctx=ast.Load()) if near and node.id == name:
            yield code(near)
        case ast.Attribute() if near and node.attr == name:
            yield changed(node, attr=near)
        case ast.keyword() if near and node.arg == name:
            yield changed(node, arg=near)
        case ast.Constant() if near and node.value == name:
            yield changed(node, value=near)
