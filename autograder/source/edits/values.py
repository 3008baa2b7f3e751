"""Edits to values: one more or less, a letter's case, a raw string, and the order in a tuple."""

import ast
import contextlib
import re
from collections.abc import Iterator
from typing import Any

from autograder.source.edits.table import (
    Described,
    Site,
    changed,
    code,
    edit,
    name_of,
    neighbours_swapped,
    parameters_of,
)

COUNTS = range(10)
# In a string, what is easily written for what was meant.
IN_TEXT = {".*": ".*?", ".+": ".+?", "+": "*", "*": "+", ".": r"\."}


@edit(ast.Constant, mutant=True, rank=0)
def next_constant(node: ast.Constant, site: Site) -> Iterator[ast.AST]:
    if isinstance(node.value, bool):
        yield changed(node, value=not node.value)
    elif node.value in COUNTS:
        yield from _neighbours(node.value)


# 99 for 100 is a mistake, but never a cure, even if no check can tell.
@edit(ast.Constant, mutant=True, rank=None)
def next_amount(node: ast.Constant, site: Site) -> Iterator[ast.AST]:
    if isinstance(node.value, int | float) and node.value not in COUNTS:
        yield from _neighbours(node.value)


def _neighbours(number: Any) -> list[ast.AST]:
    return [code(str(number + step)) for step in (1, -1)]


@edit(ast.Constant)
def other_constant(node: ast.Constant, site: Site) -> Iterator[ast.AST]:
    if isinstance(node.value, int | float):
        yield from map(code, parameters_of(site.function))
    if type(node.value) in (int, float) and node.value == 1:
        yield code("-1")
    elif node.value is None and isinstance(site.parent, ast.Return):
        yield code("0.0")


@edit(ast.Slice, mutant=True, rank=0)
def next_bound(node: ast.Slice, site: Site) -> Iterator[ast.AST]:
    for side in ("lower", "upper", "step"):
        if (bound := getattr(node, side)) and not isinstance(bound, ast.Constant | ast.UnaryOp):
            yield from (changed(node, **{side: new}) for new in _one_more_or_less(bound))


@edit(ast.Slice)
def other_part(node: ast.Slice, site: Site) -> Iterator[ast.AST]:
    if node.lower or node.upper:
        yield changed(node, lower=node.upper, upper=node.lower)


@edit(ast.Name | ast.Call | ast.BinOp | ast.Subscript | ast.Constant, rank=2)
def one_more_or_less(node: ast.expr, site: Site) -> Iterator[ast.AST]:
    called = name_of(site.parent.func) if isinstance(site.parent, ast.Call) else ""
    is_bound = site.field == "args" and called in ("range", "arange", "integers", "randint")
    if isinstance(node, ast.Constant):
        yield from _neighbours(node.value) if is_bound and type(node.value) is int else ()
        return
    is_count = isinstance(node, ast.Call) and name_of(node.func) == "len"
    is_side = isinstance(site.parent, ast.Compare) or site.field == "slice"
    if is_bound or is_count or is_side:
        yield from _one_more_or_less(node)


def _one_more_or_less(node: ast.expr) -> list[ast.AST]:
    return [code("x + 1", x=node), code("x - 1", x=node)]


@edit(ast.Tuple, mutant=True)
def items_swapped(node: ast.Tuple, site: Site) -> Iterator[ast.AST]:
    if isinstance(node.ctx, ast.Load):
        yield from (changed(node, elts=swapped) for swapped in neighbours_swapped(node.elts))


@edit(ast.Tuple | ast.List)
def unpacking_swapped(node: ast.Tuple | ast.List, site: Site) -> Iterator[ast.AST]:
    if (isinstance(node, ast.List) or isinstance(node.ctx, ast.Store)) and len(node.elts) <= 4:
        yield from (changed(node, elts=swapped) for swapped in neighbours_swapped(node.elts))


@edit(ast.Constant, rank=0)
def raw_string(node: ast.Constant, site: Site) -> Iterator[Described]:
    if isinstance(node.value, str) and not node.value.isprintable():
        written = ast.get_source_segment(site.scope.source, node)
        with contextlib.suppress(SyntaxError, ValueError):
            if (raw := ast.literal_eval(f"r{written}")) != node.value:
                words = "put r before the opening quote, so that each backslash stays as it is"
                yield Described(changed(node, value=raw), node, words)


@edit(ast.Constant)
def other_text(node: ast.Constant, site: Site) -> Iterator[ast.AST]:
    if not isinstance(text := node.value, str) or isinstance(site.parent, ast.Expr | ast.JoinedStr):
        return
    others = [text.lower(), text.capitalize(), text.upper()] if text.strip().isalpha() else []
    others += [text.strip(), f" {text} " if text else " "]
    for old, new in IN_TEXT.items():
        for found in re.finditer(f"{re.escape(old)}(?![?])", text):
            others.append(text[: found.start()] + new + text[found.end() :])
    yield from (changed(node, value=other) for other in dict.fromkeys(others) if other != text)
