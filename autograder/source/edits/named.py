"""Edits that each cure one well-known mistake, which diagnosis names if the cure works."""

import ast
import re
from collections.abc import Iterator

from autograder.source import syntax
from autograder.source.edits.table import Described, Function, Site, changed, code, edit, name_of

SMALL = 1e-3
RE_FLAGS = {"I", "IGNORECASE", "S", "DOTALL", "M", "MULTILINE", "X", "VERBOSE", "U", "UNICODE"}
# The place of `count` or `maxsplit` among each function's arguments.
COUNT_PLACES = {"sub": 3, "subn": 3, "split": 2}


@edit(ast.Call, rank=0)
def flag_by_name(node: ast.Call, site: Site) -> Iterator[Described]:
    if len(node.args) - 1 == COUNT_PLACES.get(name_of(node.func)):
        *others, last = node.args
        is_flag = any(name_of(part) in RE_FLAGS | {"flags"} for part in ast.walk(last))
        if is_flag or isinstance(site.scope.values.get(name_of(last)), re.RegexFlag):
            keywords = [*node.keywords, ast.keyword("flags", last)]
            yield Described(changed(node, args=others, keywords=keywords), last)


@edit(ast.Compare, rank=0)
def comparisons_in_brackets(node: ast.Compare, site: Site) -> Iterator[ast.AST]:
    if syntax.lacks_brackets(node):
        # `and` and `or` bind as the student took & and | to do.
        meant = code(ast.unparse(node).replace(" & ", " and ").replace(" | ", " or "))
        if isinstance(meant, ast.BoolOp):
            yield _bitwise(meant)


def _bitwise(node: ast.expr) -> ast.expr:
    if not isinstance(node, ast.BoolOp):
        return node
    joined, *rest = map(_bitwise, node.values)
    for part in rest:
        joined = code("a & b" if isinstance(node.op, ast.And) else "a | b", a=joined, b=part)
    return joined


@edit(ast.Name | ast.Constant | ast.BinOp, rank=0)
def no_small_constant(node: ast.expr, site: Site) -> Iterator[Described]:
    if not (site.function and isinstance(getattr(site.parent, "op", None), ast.Add)):
        return
    if _is_small(node, site.function, site) and site.parent in _in_denominators(site.function):
        # Far too small to show, but it still keeps 0 / 0 away.
        yield Described(ast.Constant(1e-30), node, "leave this out, and test for 0 with an `if`")


def _is_small(node: ast.expr, function: Function, site: Site) -> bool:
    parts = list(ast.walk(function))
    assigned = {name_of(n.targets[0]): n.value for n in parts if isinstance(n, ast.Assign)}
    for given in (n for n in parts if isinstance(n, ast.arguments)):
        last_first = (arg.arg for arg in reversed(given.args))
        assigned |= zip(last_first, reversed(given.defaults), strict=False)
    written = assigned.get(node.id, node) if isinstance(node, ast.Name) else node
    if re.fullmatch(r"10(\.0)? \*\* \(-([3-9]|\d\d)\)", ast.unparse(written)):
        return True
    known = site.scope.values.get(name_of(written))
    value = written.value if isinstance(written, ast.Constant) else known
    return isinstance(value, float) and 0 < value <= SMALL


def _in_denominators(function: Function) -> list[ast.AST]:
    """Return all that is divided by, and the statements that give those variables a value."""
    nodes, below = list(ast.walk(function)), []
    for node in nodes:
        match node:
            case ast.BinOp(_, ast.Div(), divisor) | ast.AugAssign(_, ast.Div(), divisor):
                below.append(divisor)
            case ast.Call(called, [_, divisor, *_]) if name_of(called) == "divide":
                below.append(divisor)
    variables = {name_of(part) for each in below for part in ast.walk(each)} - {""}
    statements = [
        node
        for node in nodes
        if isinstance(node, ast.Assign | ast.AugAssign)
        if name_of(node.target if isinstance(node, ast.AugAssign) else node.targets[0]) in variables
    ]
    return [part for each in [*below, *statements] for part in ast.walk(each)]


@edit(ast.UnaryOp, rank=0)
def no_minus_zero(node: ast.UnaryOp, site: Site) -> Iterator[Described]:
    is_bound = isinstance(site.parent, ast.Slice) and site.field != "step"
    if is_bound and isinstance(node.op, ast.USub) and not isinstance(node.operand, ast.Constant):
        the_end = 2**62 if site.field == "lower" else None
        words = "count from the start, since -0 is the same as 0"
        yield Described(code(f"x or {the_end}", x=node), node, words)


@edit(ast.Expr, rank=0)
def copy_changed_in_place(node: ast.Expr, site: Site) -> Iterator[Described]:
    match node:
        case ast.Expr(ast.Call(ast.Attribute(ast.Subscript() | ast.Attribute() as part))):
            if "inplace=True" in ast.unparse(node):
                yield _stored_back(node, part, "leave out inplace=True, and store the result")


@edit(ast.Assign | ast.AugAssign, rank=0)
def copy_stored_in(node: ast.stmt, site: Site) -> Iterator[Described]:
    match node:
        case ast.Assign([ast.Subscript(part)]) | ast.AugAssign(ast.Subscript(part)):
            part = part.value if isinstance(part, ast.Attribute) else part  # As in .loc[0].
            if isinstance(part, ast.Subscript):
                yield _stored_back(node, part, "use one pair of square brackets")


def _stored_back(statement: ast.stmt, part: ast.expr, words: str) -> Described:
    """Return a statement that changes `part` through a variable, and then stores that back."""
    text = ast.unparse(part)
    through = ast.unparse(statement).replace(text, "_part", 1)
    return Described(code(f"if True: _part = {text}; {through}; {text} = _part"), statement, words)
