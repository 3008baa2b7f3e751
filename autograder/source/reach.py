"""The one analysis of what reaches what in someone's code. In doubt, everything is reached.

`Program` follows names from statement to statement, and `files_reached` from file to file.
"""

import ast
import functools
import os
import re
from collections import defaultdict
from collections.abc import Callable, Collection, Hashable, Iterable, Iterator, Mapping
from typing import NamedTuple, TypeVar

from autograder.source import syntax
from autograder.source.statements import ANY_NAME, Statement

T = TypeVar("T", bound=Hashable)
Dotted = tuple[str, ...]  # `a.b.c` is ("a", "b", "c").

# Starts the path of a data file that lies in the workspace, outside the code's own folder.
ABOVE = "../"

# Through these, code can reach a definition without naming it.
_LOOKING_UP = {"globals", "vars", "eval", "exec", "__import__"}
_LOOKING_INSIDE = {"__dict__", "__globals__", "__subclasses__", "f_globals", "modules"}
_LOADING = {"import_module", "run_path", "run_module", "spec_from_file_location", "__main__"}
_MAX_DOTS = 20

# Code with a call like these may reach a file by a name that it computes.
_OPENS_FILES = re.compile(
    rb"(?:open|read_\w+|load|loadtxt|fromtxt|fromfile|glob|dir|walk|Path|exists"
    rb"|import_module|__import__|run_path|from_file_location)\("
)
_QUOTED_NAME = re.compile(r"""(?<=["'/\\])[^"'/\\\n.][^"'/\\\n]*(?=["'/\\])""")


class Reach(NamedTuple):
    statements: dict[Statement, str]  # Each with its file, the nearest first.
    is_sure: bool  # If not, `statements` has every one.


class Program:
    """The statements of some files, by path. A notebook's cells together are one file."""

    def __init__(self, files: Mapping[str, Iterable[Statement]]) -> None:
        self.homes = {one: path for path, statements in files.items() for one in statements}
        self._own = {part for path in files for part in path.removesuffix(".py").split("/")}
        self._modules: dict[str, list[str]] = defaultdict(list)
        self._imports: dict[tuple[str, str], list[Dotted]] = defaultdict(list)
        self._shapers: dict[tuple[str, str], list[Statement]] = defaultdict(list)
        for path in files:
            name = path.removesuffix(".py").removesuffix("/__init__").rpartition("/")[2]
            self._modules[name].append(path)
        for one, path in self.homes.items():
            for name, origin in _imports_in(one):
                self._imports[path, name].append(origin)
        for one, path in self.homes.items():
            changed = {name for name in _changed_by(one) if (path, name) not in self._imports}
            for name in one.defines | changed:
                self._shapers[path, name].append(one)

    def from_name(self, module: str, name: str, also: Iterable[tuple[str, ast.AST]] = ()) -> Reach:
        """Return what a module's name may run or read, and what the code in `also` may."""
        wanted: list[tuple[str, Dotted]] = [(p, (name,)) for p in self._modules.get(module, [])]
        return self._follow(wanted + [(p, read) for p, node in also for read in names_read(node)])

    def from_statements(self, statements: Iterable[Statement]) -> Reach:
        """Return what these may run or read."""
        return self._follow([use for one in statements for use in self._uses_of(one)])

    def _follow(self, start: list[tuple[str, Dotted]]) -> Reach:
        reached: dict[Statement, str] = {}

        def step(found: list[tuple[str, Dotted]]) -> Iterator[tuple[str, Dotted]]:
            for path, dotted in (use for use in found if not _is_open_ended(use[1])):
                for one in self._shapers.get((path, dotted[0]), []):
                    if one not in reached:
                        reached[one] = path
                        yield from self._uses_of(one)
                for origin in self._imports.get((path, dotted[0]), []):
                    yield from self._imported(path, origin + dotted[1:])
                for origin in self._imports.get((path, ANY_NAME), []):
                    yield from self._imported(path, origin[:-1] + dotted)
                # `import *`, `exec` and `%run` may have defined any name.
                for one in self._shapers.get((path, ANY_NAME), []):
                    reached[one] = path
                    if not one.is_import and (path, dotted[0]) not in self._shapers:
                        yield path, ()

        if any(_is_open_ended(dotted) for _, dotted in closure(start, step)):
            return Reach(reached | self.homes, False)
        return Reach(reached, True)

    def _uses_of(self, statement: Statement) -> list[tuple[str, Dotted]]:
        words = [(word,) for word in re.findall(r"\w+", "" if statement.node else statement.text)]
        read = names_read(statement.node) if statement.node else words
        return [(self.homes[statement], dotted) for dotted in read]

    def _imported(self, home: str, dotted: Dotted) -> Iterator[tuple[str, Dotted]]:
        """Yield where an import leads. A module that is handed on whole gives an empty name."""
        if _is_open_ended(dotted):
            yield home, ()
        elif dotted[0] in self._own or dotted[0] in ("", "exercises"):
            for place, part in enumerate(dotted, start=1):
                yield from ((path, dotted[place:]) for path in self._modules.get(part, []))
            if dotted[:-1] == ("",):  # `from . import name`, of a name in __init__.py.
                yield f"{home.rpartition('/')[0]}/__init__.py", dotted[1:]
            elif dotted == ("exercises",):
                yield home, ()


def _is_open_ended(dotted: Dotted) -> bool:
    if not 0 < len(dotted) <= _MAX_DOTS or dotted[0] in _LOOKING_UP:
        return True
    return bool(_LOOKING_INSIDE.intersection(dotted[1:]) or _LOADING.intersection(dotted))


def names_read(code: ast.AST) -> list[Dotted]:
    """Return the global and imported names that code reads. A local variable is none of them."""
    found: list[Dotted] = []
    waiting: list[tuple[ast.AST, frozenset[str]]] = [(code, frozenset())]
    while waiting:
        node, local = waiting.pop()
        parts = list(ast.iter_child_nodes(node))
        inner: list[ast.AST] = []
        own: set[str] = set()
        match node:
            case ast.Name(ctx=ast.Store()):
                continue
            case ast.Name() | ast.Attribute():
                root, attributes = _root_of(node)
                is_name = isinstance(root, ast.Name)
                # What is no global can still lead to one, through an attribute like __globals__.
                name = root.id if isinstance(root, ast.Name) and root.id not in local else ""
                found.append((name, *attributes))
                parts = [] if is_name else [root]
            case ast.AugAssign(target=ast.Name(id=name)) if name not in local:
                found.append((name,))
            case ast.FunctionDef() | ast.AsyncFunctionDef() | ast.Lambda():
                inner = [*node.body] if isinstance(node.body, list) else [node.body]
                own = {part.arg for part in ast.walk(node.args) if isinstance(part, ast.arg)}
                own |= _local_variables(inner)
            case ast.ListComp() | ast.SetComp() | ast.DictComp() | ast.GeneratorExp():
                inner, parts = parts, [node.generators[0].iter]
                own = _local_variables([loop.target for loop in node.generators])
        waiting += [(part, local) for part in parts if part not in inner]
        waiting += [(part, local | own) for part in inner]
    return [dotted for dotted in dict.fromkeys(found) if dotted[0] or _is_open_ended(dotted)]


def _root_of(node: ast.AST) -> tuple[ast.AST, Dotted]:
    attributes: Dotted = ()
    while isinstance(node, ast.Attribute):
        attributes = (node.attr, *attributes)
        node = node.value
    return node, attributes


def _local_variables(body: Iterable[ast.AST]) -> set[str]:
    """What a function imports is left out, so that it is followed like any other import."""
    parts = [part for node in body for part in syntax.in_own_scope(node)]
    shared = {name for part in parts if isinstance(part, ast.Global) for name in part.names}
    return {syntax.variable_bound_by(part) for part in parts} - shared


def _imports_in(statement: Statement) -> Iterator[tuple[str, Dotted]]:
    """Yield each name that is imported at any depth, with where it comes from."""
    for node in ast.walk(statement.node) if statement.node and "import" in statement.text else ():
        if isinstance(node, ast.Import):
            for alias in node.names:
                origin = tuple(alias.name.split("."))
                yield (alias.asname, origin) if alias.asname else (origin[0], origin[:1])
        elif isinstance(node, ast.ImportFrom):
            package = [""] * bool(node.level) + (node.module.split(".") if node.module else [])
            yield from ((one.asname or one.name, (*package, one.name)) for one in node.names)


def _changed_by(statement: Statement) -> Iterator[str]:
    """Yield `x` for `x[0] = 1`, `x.a = 1` and `x.append(1)`, and for a function's `global x`."""
    for node in statement.nodes:
        if "global" in statement.text:
            yield from (n for p in ast.walk(node) if isinstance(p, ast.Global) for n in p.names)
        for part in syntax.in_own_scope(node):
            match part:
                case (
                    ast.Expr(value=ast.Call(func=ast.Attribute(value=target)))
                    | ast.Attribute(value=target, ctx=ast.Store() | ast.Del())
                    | ast.Subscript(value=target, ctx=ast.Store() | ast.Del())
                ):
                    while isinstance(target, ast.Attribute | ast.Subscript):
                        target = target.value
                    if isinstance(target, ast.Name):
                        yield target.id


def closure(start: Iterable[T], step: Callable[[list[T]], Iterable[T]]) -> list[T]:
    """Return `start` and all that it leads to. `step` says where the latest finds lead."""
    reached: dict[T, None] = {}
    found = list(dict.fromkeys(start))
    while found:
        reached |= dict.fromkeys(found)
        found = [one for one in dict.fromkeys(step(found)) if one not in reached]
    return list(reached)


def files_reached(module: str, files: Mapping[str, bytes], answers: Collection[str]) -> list[str]:
    """Return the paths that `module` may import or open. `answers` are only ever imported."""
    paths = sorted(path for path in files if not path.startswith(ABOVE))
    above = sorted(files.keys() - paths)

    def code_of(found: list[str]) -> bytes:
        return b"\n".join(files[path] for path in found if path.endswith(".py"))

    def step(found: list[str]) -> list[str]:
        imported, opens_files = _needs_of(code := code_of(found))
        return [
            path
            for path in paths
            if imported.intersection(path.removesuffix(".py").split("/"))
            or os.fsencode(path.rpartition("/")[2]) in code
            or (opens_files and path.removesuffix(".py") not in answers)
        ]

    reached = closure((path for path in paths if top_name(path) == module), step)
    quoted = quoted_names(code_of(reached)) if above else set()
    return reached + [path for path in above if path.split("/")[1] in quoted]


def quoted_names(code: str | bytes) -> set[str]:
    """Return what may name a file or a folder in the code's strings, unless that is hidden."""
    text = code if isinstance(code, str) else code.decode(errors="replace")
    return set(_QUOTED_NAME.findall(text))


def top_name(path: str) -> str:
    """Return the module or package that a file is, or lies in."""
    return path.partition("/")[0].removesuffix(".py")


@functools.lru_cache(maxsize=32)
def _needs_of(code: bytes) -> tuple[frozenset[str], bool]:
    """Return the top-level names that `code` imports, and whether it opens files."""
    names = (name.lstrip(".").removeprefix("exercises.") for name in syntax.imported_names(code))
    return frozenset(name.partition(".")[0] for name in names), bool(_OPENS_FILES.search(code))
