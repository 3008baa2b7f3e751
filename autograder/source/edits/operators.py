"""Edits to operators: another one, the sides swapped, and brackets elsewhere."""

import ast
from collections.abc import Iterator

from autograder.source.edits.table import Described, Site, changed, code, edit

NEAR: dict[type, list[type]] = {
    ast.Add: [ast.Sub],
    ast.Sub: [ast.Add],
    ast.Mult: [ast.Div, ast.Add],
    ast.Div: [ast.Mult, ast.FloorDiv],
    ast.FloorDiv: [ast.Div],
    ast.Mod: [ast.FloorDiv],
    ast.Eq: [ast.NotEq, ast.GtE, ast.LtE],
    ast.Gt: [ast.GtE, ast.Lt],
    ast.GtE: [ast.Gt, ast.LtE],
    ast.Lt: [ast.LtE, ast.Gt],
    ast.LtE: [ast.Lt, ast.GtE],
    ast.And: [ast.Or],
    ast.Or: [ast.And],
}
FURTHER: dict[type, list[type]] = {
    ast.Add: [ast.Mult],
    ast.Mult: [ast.Pow, ast.MatMult],
    ast.Pow: [ast.Mult],
    ast.FloorDiv: [ast.Mod],
    ast.BitXor: [ast.Pow],
    ast.BitAnd: [ast.BitOr],
    ast.BitOr: [ast.BitAnd],
    ast.Eq: [ast.In],
    ast.NotEq: [ast.Eq, ast.Gt, ast.Lt],
    ast.Gt: [ast.LtE, ast.NotEq],
    ast.GtE: [ast.Lt, ast.Eq],
    ast.Lt: [ast.GtE, ast.NotEq],
    ast.LtE: [ast.Gt, ast.Eq],
    ast.Is: [ast.Eq, ast.IsNot],
    ast.IsNot: [ast.NotEq, ast.Is],
    ast.In: [ast.NotIn, ast.Eq],
    ast.NotIn: [ast.In],
}

Operation = ast.BinOp | ast.BoolOp | ast.AugAssign | ast.Compare


def _with_others(node: Operation, others: dict[type, list[type]]) -> Iterator[ast.AST]:
    if not isinstance(node, ast.Compare):
        yield from (changed(node, op=other()) for other in others.get(type(node.op), []))
        return
    for place, old in enumerate(node.ops):
        for other in others.get(type(old), []):
            yield changed(node, ops=[*node.ops[:place], other(), *node.ops[place + 1 :]])


def _is_chain(node: ast.AST) -> bool:
    return isinstance(node, ast.Compare) and len(node.ops) > 1


@edit(Operation, mutant=True, rank=0)
def near_operator(node: Operation, site: Site) -> Iterator[ast.AST]:
    return iter(()) if _is_chain(node) else _with_others(node, NEAR)


@edit(Operation)
def further_operator(node: Operation, site: Site) -> Iterator[ast.AST]:
    yield from _with_others(node, NEAR) if _is_chain(node) else ()
    yield from _with_others(node, FURTHER)


@edit(ast.BinOp, mutant=True)
def sides_swapped(node: ast.BinOp, site: Site) -> Iterator[ast.AST]:
    if not isinstance(node.op, ast.Add | ast.Mult | ast.BitOr):
        yield changed(node, left=node.right, right=node.left)


@edit(ast.UnaryOp, mutant=True)
def sign_dropped(node: ast.UnaryOp, site: Site) -> Iterator[ast.AST]:
    if isinstance(node.op, ast.Not | ast.USub):
        yield node.operand


@edit(ast.UnaryOp)
def inversion_dropped(node: ast.UnaryOp, site: Site) -> Iterator[ast.AST]:
    if isinstance(node.op, ast.Invert):
        yield node.operand


@edit(ast.IfExp, mutant=True)
def branches_swapped(node: ast.IfExp, site: Site) -> Iterator[ast.AST]:
    yield changed(node, body=node.orelse, orelse=node.body)


@edit(ast.BinOp, rank=0)
def brackets_moved(node: ast.BinOp, site: Site) -> Iterator[Described]:
    """Let an operator inside come last: `a / b + c` becomes `a / (b + c)`."""
    for side, other in (("left", "right"), ("right", "left")):
        above = [node]
        while isinstance(inner := getattr(above[-1], side), ast.BinOp):
            rest = getattr(inner, other)
            for outer in reversed(above):
                rest = changed(outer, **{side: rest})
            first, last = (inner.right, node) if side == "left" else (node, inner.left)
            span = changed(last, lineno=first.lineno, col_offset=first.col_offset)
            yield Described(changed(inner, **{other: rest}), span)
            above.append(inner)


@edit(ast.BinOp | ast.BoolOp)
def one_side_dropped(node: ast.BinOp | ast.BoolOp, site: Site) -> Iterator[ast.AST]:
    yield from [node.left, node.right] if isinstance(node, ast.BinOp) else node.values


@edit(ast.expr)
def condition_negated(node: ast.expr, site: Site) -> Iterator[ast.AST]:
    if site.field == "test" and not isinstance(node, ast.Compare | ast.UnaryOp):
        yield code("not x", x=node)
