"""Edits to whole lines: leaving one out, moving it, and keeping or returning its result."""

import ast
from collections.abc import Iterator
from typing import Any

from autograder.source import syntax
from autograder.source.edits.table import Described, Site, changed, code, edit, name_of

Loop = ast.For | ast.While
Compound = ast.For | ast.While | ast.If
FIRST_VALUES = ("[]", "0", "{}", "''")


@edit(ast.Expr | ast.Assign | ast.For | ast.If, mutant=True, rank=2)
def line_dropped(node: ast.stmt, site: Site) -> Iterator[Described]:
    # Without a plain assignment there would only be a NameError.
    match node:
        case ast.Expr(ast.Call()) | ast.Assign([ast.Subscript()]):
            yield Described(ast.Pass(), node, "delete this line")
        case ast.For() | ast.If():
            yield Described(ast.Pass(), node, "delete this line, and the lines that belong to it")


@edit(ast.If, mutant=True, rank=2)
def condition_dropped(node: ast.If, site: Site) -> Iterator[Described]:
    always = changed(node, test=ast.Constant(True))
    yield Described(always, node.test, "leave this test out, and always run the lines below it")


@edit(ast.Assign | ast.AugAssign | ast.Break | ast.Continue, rank=2)
def update_dropped(node: ast.stmt, site: Site) -> Iterator[Described]:
    if not (isinstance(node, ast.Assign) and isinstance(node.targets[0], ast.Subscript)):
        yield Described(ast.Pass(), node, "delete this line")


@edit(ast.Assign | ast.AugAssign | ast.Expr | ast.Break | ast.Continue)
def other_statement(node: ast.stmt, site: Site) -> Iterator[ast.AST]:
    match node:
        case ast.Assign([ast.Name() | ast.Subscript() | ast.Attribute() as target], value):
            yield ast.AugAssign(target, ast.Add(), value)
        case ast.AugAssign(target, _, value):
            yield ast.Assign([target], value, lineno=node.lineno)
        case ast.Expr(ast.Compare(ast.Name() | ast.Subscript() as target, [ast.Eq()], [value])):
            yield _stored(target, value)
        case ast.Break():
            yield ast.Continue()
        case ast.Continue():
            yield ast.Break()


def _stored(target: ast.expr, value: ast.expr) -> ast.stmt:
    return ast.Assign([changed(target, ctx=ast.Store())], value, lineno=target.lineno)


@edit(ast.Expr, rank=0)
def result_kept(node: ast.Expr, site: Site) -> Iterator[ast.AST]:
    match node.value:
        case ast.Call(called, arguments):
            owners = [getattr(called, "value", None), *arguments]
        case ast.BinOp(left):
            owners = [left]
        case _:
            return
    for owner in owners:
        if isinstance(owner, ast.Name | ast.Subscript) and name_of(owner) not in site.scope.values:
            yield _stored(owner, node.value)


@edit(ast.Assign, rank=0)
def result_not_kept(node: ast.Assign, site: Site) -> Iterator[ast.AST]:
    """A method such as `append` or `sort` changes its list, and returns None."""
    match node:
        case ast.Assign([ast.Name(name)], ast.Call(ast.Attribute(ast.Name(owner)))) if (
            name == owner
        ):
            yield ast.Expr(node.value)


@edit(ast.Expr, rank=0)
def result_returned(node: ast.Expr, site: Site) -> Iterator[ast.AST]:
    match node.value:
        case ast.Call(ast.Name("print"), [value]):
            yield ast.Return(value)
        case ast.Constant():
            pass
        case value:
            yield ast.Return(value)


@edit(ast.FunctionDef, rank=0)
def return_added(node: ast.FunctionDef, site: Site) -> Iterator[Described]:
    if not isinstance(last := node.body[-1], ast.Return | ast.Raise):
        bound = map(
            syntax.variable_bound_by, (p for s in node.body for p in syntax.in_own_scope(s))
        )
        first = [one.arg for one in node.args.args[:1]]
        for name in dict.fromkeys(filter(None, [*reversed(list(bound)), *first])):
            body = [*node.body, code(f"return {name}")]
            words = f"end the function with `return {name}`"
            yield Described(changed(node, body=body), last, words)


@edit(ast.FunctionDef, rank=0)
def first_value_given(node: ast.FunctionDef, site: Site) -> Iterator[Described]:
    name = site.scope.suggestion.get("name", "")
    uses = [part for part in ast.walk(node) if isinstance(part, ast.Name) and part.id == name]
    for value in FIRST_VALUES if uses else ():
        body = [code(f"{name} = {value}"), *node.body]
        words = f"start the function with `{name} = {value}`"
        first_use = min(uses, key=lambda use: use.lineno)
        yield Described(changed(node, body=body), first_use, words)


@edit(ast.FunctionDef | Compound)
def line_moved(node: ast.stmt, site: Site) -> Iterator[Described]:
    for field in ("body", "orelse"):
        block = getattr(node, field, [])
        for place, one in enumerate(block):
            for start, end, lines, moved, words in _moves(block, place, one):
                new = changed(node, **{field: [*block[:start], *lines, *block[end:]]})
                yield Described(new, moved, words)


def _moves(block: list[ast.stmt], at: int, one: Any) -> Iterator[tuple[int, int, list, Any, str]]:
    """Yield a part of the block, what to put there, the line that moves, and the words for it."""
    before, after = block[at - 1] if at else None, block[at + 1] if block[at + 1 :] else None
    if isinstance(one, Compound):
        what = "the loop" if isinstance(one, Loop) else "the `if`"
        part = "orelse" if one.orelse else "body"
        *rest, last = getattr(one, part)
        if rest or one.orelse:
            words = f"indent this line less, so that it runs after {what}"
            yield at, at + 1, [changed(one, **{part: rest}), last], last, words
        if after:
            words = f"indent this line more, so that it is inside {what}"
            yield at, at + 2, [changed(one, body=[*one.body, after])], after, words
    if isinstance(one, Loop):
        first, *rest = one.body
        if rest:
            yield at, at + 1, [first, changed(one, body=rest)], first, "move this above the loop"
        if isinstance(before, ast.Assign):
            words = "move this line into the loop, as its first line"
            yield at - 1, at + 1, [changed(one, body=[before, *one.body])], before, words
        match one.body[-1]:
            case ast.If(body=[_, *_, ast.Return() as last] as body, orelse=[]) as test:
                loop = changed(one, body=[*one.body[:-1], changed(test, body=body[:-1])])
                words = "indent this line less, so that it runs after the loop"
                yield at, at + 1, [loop, last], last, words
            case ast.If(orelse=[ast.Return() as last]) as test:
                loop = changed(one, body=[*one.body[:-1], changed(test, orelse=[])])
                words = "take the `else` away, and put this line after the loop"
                yield at, at + 1, [loop, last], last, words
    if isinstance(one, ast.If):
        match one.orelse, after:
            case [ast.If() as second], _:
                yield at, at + 1, [changed(one, orelse=[]), second], second, "write `if` for `elif`"
            case [], ast.Expr() | ast.Assign() | ast.AugAssign():
                yield at, at + 2, [changed(one, orelse=[after])], after, "put this under an `else`"
            case [], ast.If():
                yield at, at + 2, [changed(one, orelse=[after])], after, "write `elif` for `if`"
    if before and not _is_docstring(before) and not isinstance(one, ast.Return):
        yield at - 1, at + 1, [one, before], one, "swap this with the statement above it"


def _is_docstring(node: ast.stmt) -> bool:
    return isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)
