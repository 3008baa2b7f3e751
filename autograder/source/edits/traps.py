"""Edits for code that reads as if it were right, but means something else to Python."""

import ast
from collections.abc import Iterator

from autograder.source.edits.table import Site, changed, code, edit, name_of, parameters_of


@edit(ast.BinOp, rank=0)
def rows_of_their_own(node: ast.BinOp, site: Site) -> Iterator[ast.AST]:
    """`[row] * n` holds one row n times."""
    match node:
        case ast.BinOp(ast.List([ast.BinOp() | ast.List() as row]), ast.Mult(), count):
            yield code("[row for _ in range(count)]", row=row, count=count)


@edit(ast.AugAssign, rank=0)
def repeats_added(node: ast.AugAssign, site: Site) -> Iterator[ast.AST]:
    """`counts[places] += 1` adds only once for a place that is repeated."""
    match node:
        case ast.AugAssign(ast.Subscript(table, places), ast.Add(), amount):
            yield ast.Expr(code("np.add.at(t, p, a)", t=table, p=places, a=amount))


@edit(ast.BoolOp, rank=0)
def comparison_repeated(node: ast.BoolOp, site: Site) -> Iterator[ast.AST]:
    """`x == 5 or 6` is always true."""
    match node.values:
        case [ast.Compare() as first, ast.Constant() | ast.Name() as second]:
            yield changed(node, values=[first, changed(first, comparators=[second])])


@edit(ast.Compare, rank=0)
def other_comparison(node: ast.Compare, site: Site) -> Iterator[ast.AST]:
    match node:
        case ast.Compare(value, [ast.Eq() | ast.Is()], [other]) if name_of(other) == "nan":
            yield code("np.isnan(x)", x=value)
        case ast.Compare(value, [ast.Eq()], [ast.Constant(0)]):
            # Every label but the positive one is negative, and not only 0.
            yield from (code(f"x != {name}", x=value) for name in parameters_of(site.function))


@edit(ast.Call, rank=0)
def largest_by_value(node: ast.Call, site: Site) -> Iterator[ast.AST]:
    """`max` compares a dict's keys, and the first items of pairs."""
    if isinstance(node.func, ast.Name) and node.func.id in ("min", "max") and len(node.args) == 1:
        keys = [code("x.get", x=node.args[0]), code("lambda pair: pair[1]")]
        yield from (changed(node, keywords=[ast.keyword("key", key)]) for key in keys)


@edit(ast.Constant, rank=0)
def quotes_dropped(node: ast.Constant, site: Site) -> Iterator[ast.AST]:
    if node.value in parameters_of(site.function):
        yield code(str(node.value))


@edit(ast.Call)
def transposed(node: ast.Call, site: Site) -> Iterator[ast.AST]:
    if isinstance(node.func, ast.Attribute) and node.func.attr == "reshape":
        yield code("x.T", x=node.func.value)


@edit(ast.Constant | ast.Attribute | ast.Name, rank=3)
def size_of_an_argument(node: ast.expr, site: Site) -> Iterator[ast.AST]:
    """A size that is fixed, or is that of something else."""
    called = name_of(site.parent.func) if isinstance(site.parent, ast.Call) else ""
    is_size = site.field == "args" and called in ("range", "zeros", "ones", "full", "zeros_like")
    if is_size or (isinstance(site.parent, ast.BinOp) and isinstance(site.parent.left, ast.List)):
        for name in parameters_of(site.function):
            yield from (code(f"len({name})"), code(f"len({name}[0])"))
