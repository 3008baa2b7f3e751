"""Declaring a kind of edit, finding every edit in a tree, and making one for a while."""

import ast
import contextlib
import copy
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

Function = ast.FunctionDef | ast.Lambda


@dataclass(frozen=True)
class Scope:
    """What is known of the code, beyond its tree. An edit that needs more is not offered."""

    source: str = ""
    values: Mapping[str, Any] = field(default_factory=dict)  # Of its global names.
    opposites: Mapping[str, str] = field(default_factory=dict)  # Such as min and max.
    untouched: Sequence[str] = ()  # Keyword arguments to leave alone.
    # What an exception has given away: a `name` that does not exist, and perhaps a `near` one or
    # the `line` that imports it.
    suggestion: Mapping[str, str] = field(default_factory=dict)


class Site(NamedTuple):
    """Where a node stands."""

    parent: ast.AST
    field: str
    place: int | None  # In the parent's list, if it is in one.
    function: Function | None  # The outermost around it.
    scope: Scope

    def put(self, node: ast.AST) -> None:
        if self.place is None:
            setattr(self.parent, self.field, node)
        else:
            getattr(self.parent, self.field)[self.place] = node


class Described(NamedTuple):
    """A new node whose code alone would not show the change."""

    node: ast.AST
    marked: ast.AST  # The code to point at.
    words: str = ""  # What to do to it, as in "move this line up".


Finder = Callable[[Any, Site], Iterable[ast.AST | Described]]


class Kind(NamedTuple):
    find: Finder
    nodes: Any  # The types that it applies to.
    makes_mutants: bool
    rank: int | None  # As a cure, a lower one is tried sooner, and None never.


KINDS: dict[str, Kind] = {}


def edit(nodes: Any, mutant: bool = False, rank: int | None = 1) -> Callable[[Finder], Finder]:
    """Declare a function that yields what could stand in the place of one node."""

    def declare(find: Finder) -> Finder:
        KINDS[find.__name__] = Kind(find, nodes, mutant, rank)
        return find

    return declare


@dataclass(frozen=True, eq=False)
class Edit:
    kind: str
    site: Site
    old: ast.AST
    new: ast.AST
    marked: Any  # A node that has a position.
    words: str


def edits_in(tree: ast.AST, kinds: Iterable[str], scope: Scope) -> list[Edit]:
    """Return the edits below `tree`, in the order of the code."""
    chosen = {name: KINDS[name] for name in kinds}
    found = []
    for node, site in _sites(tree, tree if isinstance(tree, Function) else None, scope):
        for name, kind in chosen.items():
            for new in kind.find(node, site) if isinstance(node, kind.nodes) else ():
                told = new if isinstance(new, Described) else Described(new, node)
                found.append(Edit(name, site, node, *told))
    return found


@contextlib.contextmanager
def applied(edits: Sequence[Edit]) -> Iterator[None]:
    try:
        for one in edits:
            one.site.put(one.new)
        yield
    finally:
        for one in edits:
            one.site.put(one.old)


def _sites(
    parent: ast.AST, function: Function | None, scope: Scope
) -> Iterator[tuple[ast.AST, Site]]:
    """Signatures, decorators and annotations are left out."""
    if isinstance(parent, ast.keyword) and parent.arg in scope.untouched:
        return
    for name, value in ast.iter_fields(parent):
        if isinstance(parent, ast.FunctionDef | ast.ClassDef) and name != "body":
            continue
        for place, child in enumerate(value) if isinstance(value, list) else [(None, value)]:
            if isinstance(child, ast.AST):
                around = function or (child if isinstance(child, Function) else None)
                yield child, Site(parent, name, place, around, scope)
                yield from _sites(child, around, scope)


def changed(node: ast.AST, **fields: Any) -> Any:
    """Return a copy that shares all its other parts with `node`."""
    new = copy.copy(node)
    vars(new).update(fields)
    return new


def code(template: str, **parts: ast.AST) -> Any:
    """Return the expression or statement in `template`, with these nodes in place of its names."""

    class Fill(ast.NodeTransformer):
        def visit_Name(self, node: ast.Name) -> ast.AST:
            return parts.get(node.id, node)

    tree = ast.parse(template)
    for node in ast.walk(tree):
        vars(node).update(lineno=0, end_lineno=0)  # It has no place of its own.
    (statement,) = Fill().visit(tree).body
    return statement.value if isinstance(statement, ast.Expr) else statement


def name_of(node: ast.AST) -> str:
    """Return `b` for both `b` and `a.b`, and else nothing."""
    return getattr(node, "attr", None) or getattr(node, "id", "")


def parameters_of(function: Function | None) -> list[str]:
    given = [*function.args.args, *function.args.kwonlyargs] if function else []
    return [one.arg for one in given if one.arg != "self"]


def neighbours_swapped(items: list[Any]) -> Iterator[list[Any]]:
    for place in range(len(items) - 1):
        if ast.dump(items[place]) != ast.dump(items[place + 1]):
            yield [*items[:place], items[place + 1], items[place], *items[place + 2 :]]
