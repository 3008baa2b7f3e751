"""Edits to calls: their arguments, and one call more or less."""

import ast
import contextlib
import inspect
from collections.abc import Iterator
from typing import Any

from autograder.source.edits.table import (
    Site,
    changed,
    code,
    edit,
    name_of,
    neighbours_swapped,
    parameters_of,
)

REDUCTIONS = "sum mean median std var min max argmin argmax any all cumsum sort argsort concatenate"
# Settings that are easily forgotten, and the functions that take each.
SETTINGS = {
    "axis=0": REDUCTIONS,
    "axis=1": REDUCTIONS,
    "keepdims=True": "sum mean min max",
    "reverse=True": "sorted sort",
    "ascending=False": "sort_values",
    "ddof=0": "std var",
    "flags=re.IGNORECASE": "sub compile findall search match",
    "flags=re.DOTALL": "sub compile findall search match",
    "dtype=float": "zeros zeros_like empty_like full array asarray",
    "replace=False": "choice",
}
# What is easily forgotten around a value that is stored or returned.
AROUND = (
    "x.copy()",
    "x.astype(float)",
    "2 * x",
    "abs(x)",
    "x[::-1]",
    "x.T",
    "sorted(x)",
    "x.lower()",
    "-x",
    "1 - x",
)


@edit(ast.Call, mutant=True)
def arguments_changed(node: ast.Call, site: Site) -> Iterator[ast.AST]:
    if isinstance(node.func, ast.Name) and node.func.id == "clone" and len(node.args) == 1:
        yield node.args[0]
        return
    yield from (changed(node, args=swapped) for swapped in neighbours_swapped(node.args))
    for dropped in node.keywords:
        if dropped.arg not in site.scope.untouched:
            yield changed(node, keywords=[kept for kept in node.keywords if kept is not dropped])


@edit(ast.Call, rank=0)
def argument_passed_on(node: ast.Call, site: Site) -> Iterator[ast.AST]:
    given = {name_of(part) for part in [*node.args, *(word.value for word in node.keywords)]}
    for name in _still_open(node, site.scope.values):
        for own in parameters_of(site.function):
            if own not in given and (own == name or {own, name} == {"seed", "random_state"}):
                yield _with_setting(node, f"{name}={own}")
    if not (node.args or node.keywords) and isinstance(node.func, ast.Attribute):
        for own in parameters_of(site.function):
            yield changed(node, args=[code(own)])


def _still_open(call: ast.Call, values: Any) -> list[str]:
    """Return the parameters of a global function for which the call gives nothing."""
    first, *rest = ast.unparse(call.func).split(".")
    called = values.get(first)
    with contextlib.suppress(AttributeError, TypeError, ValueError):
        for name in rest:
            called = inspect.getattr_static(called, name)
        names = list(inspect.signature(called).parameters)[len(call.args) :]
        return [name for name in names if name not in {word.arg for word in call.keywords}]
    return []


@edit(ast.Call)
def setting_added(node: ast.Call, site: Site) -> Iterator[ast.AST]:
    for setting, functions in SETTINGS.items():
        if name_of(node.func) in functions.split() and setting not in map(
            ast.unparse, node.keywords
        ):
            yield _with_setting(node, setting)


def _with_setting(call: ast.Call, setting: str) -> ast.AST:
    (new,) = code(f"f({setting})").keywords
    return changed(call, keywords=[*(old for old in call.keywords if old.arg != new.arg), new])


@edit(ast.Call, rank=2)
def call_dropped(node: ast.Call, site: Site) -> Iterator[ast.AST]:
    if isinstance(site.parent, ast.Expr):
        return
    yield from node.args[:1]
    if isinstance(node.func, ast.Attribute) and name_of(node.func.value) not in site.scope.values:
        yield node.func.value
        if not (node.args or node.keywords):
            yield node.func


@edit(ast.Attribute | ast.Subscript, rank=2)
def access_changed(node: ast.Attribute | ast.Subscript, site: Site) -> Iterator[ast.AST]:
    if site.field == "func" or not isinstance(node.ctx, ast.Load):
        return
    if name_of(node.value) not in site.scope.values and name_of(node.value) != "self":
        yield node.value
        if isinstance(node, ast.Attribute):
            yield code("x()", x=node)


@edit(ast.expr, rank=3)
def call_added(node: ast.expr, site: Site) -> Iterator[ast.AST]:
    if isinstance(node, ast.Name) and site.field == "value" and "clone" in site.scope.values:
        yield code("clone(x)", x=node)
    is_result = isinstance(site.parent, ast.Assign | ast.Return) and site.field == "value"
    if is_result and not isinstance(node, ast.Constant | ast.List | ast.Dict | ast.Tuple):
        yield from (code(around, x=node) for around in AROUND)
