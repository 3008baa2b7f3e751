"""The one analysis of what reaches what in someone's code.

| to know | ask | in doubt, it says |
|---|---|---|
| which definitions a function uses | `used_by` | no: a local variable is not the task of its name |
| which an edit must leave alone | `may_run` | yes: a string or an attribute may name one |
| which files a module needs | `files_reached` | yes |
"""

import ast
import functools
import os
import re
from collections import defaultdict
from collections.abc import Callable, Collection, Hashable, Iterable, Mapping
from dataclasses import dataclass, field
from typing import TypeVar

from autograder.source.syntax import imported_names, names_bound_by

T = TypeVar("T", bound=Hashable)

# Code with a call like these may reach a file by a name that it computes.
_OPENS_FILES = re.compile(
    rb"(?:open|read_\w+|load|loadtxt|fromtxt|fromfile|glob|dir|walk|Path|exists"
    rb"|import_module|__import__|run_path|from_file_location)\("
)


@dataclass
class Piece:
    """Some code, and all that it mentions."""

    nodes: list[ast.AST] = field(default_factory=list)
    names: set[str] = field(default_factory=set)  # The plain names that it reads.
    attributes: set[str] = field(default_factory=set)
    strings: set[str] = field(default_factory=set)
    assigned: set[str] = field(default_factory=set)
    parameters: set[str] = field(default_factory=set)

    def add(self, node: ast.AST) -> "Piece":
        self.nodes.append(node)
        for part in ast.walk(node):
            if isinstance(part, ast.Name):
                (self.assigned if isinstance(part.ctx, ast.Store) else self.names).add(part.id)
            elif isinstance(part, ast.Attribute):
                self.attributes.add(part.attr)
            elif isinstance(part, ast.arg):
                self.parameters.add(part.arg)
            elif isinstance(part, ast.Constant) and isinstance(part.value, str):
                self.strings.add(part.value)
        return self

    @property
    def mentioned(self) -> set[str]:
        return self.names | self.assigned | self.attributes | self.strings

    @functools.cached_property
    def text(self) -> list[str]:
        """The code without its comments and layout."""
        return list(map(ast.unparse, self.nodes))


@dataclass
class FileOutline:
    on_import: Piece = field(default_factory=Piece)
    definitions: dict[str, Piece] = field(default_factory=dict)
    imported: set[tuple[str, str]] = field(default_factory=set)  # (Its name here, its own name.)


def closure(start: Iterable[T], step: Callable[[list[T]], Iterable[T]]) -> list[T]:
    """Return `start` and all that it leads to. `step` says where the latest finds lead."""
    reached: dict[T, None] = {}
    found = list(dict.fromkeys(start))
    while found:
        reached |= dict.fromkeys(found)
        found = [one for one in dict.fromkeys(step(found)) if one not in reached]
    return list(reached)


def used_by(names: Iterable[str], statements: Iterable[ast.stmt]) -> dict[str, set[str]]:
    """Return the names that each of `names` mentions, directly or through other definitions."""
    mentions: dict[str, set[str]] = defaultdict(set)
    for statement in statements:
        if isinstance(statement, ast.ImportFrom):
            for alias in statement.names:
                mentions[alias.asname or alias.name].add(alias.name)
            continue
        piece = Piece().add(statement)
        read = piece.names | piece.attributes
        for name in names_bound_by(statement):
            if isinstance(statement, ast.FunctionDef):
                mentions[name] = read - piece.assigned - piece.parameters
            else:
                mentions[name] |= read

    def step(found: list[str]) -> list[str]:
        return [other for name in found for other in mentions.get(name, ())]

    return {name: set(closure(step([name]), step)) for name in names}


def may_run(name: str, outlines: Mapping[str, FileOutline]) -> dict[tuple[str, str], Piece]:
    """Return, by file and name, the definitions that importing and calling `name` may run."""
    renamed = {pair for outline in outlines.values() for pair in outline.imported}

    def named_by(home: str, piece: Piece) -> Iterable[tuple[str, str]]:
        here = piece.names | piece.assigned
        here |= {own for alias, own in renamed if alias in here}
        for path, outline in outlines.items():
            wanted = here if path == home else here | piece.attributes | piece.strings
            yield from ((path, found) for found in wanted & outline.definitions.keys())

    def step(found: list[tuple[str, str]]) -> list[tuple[str, str]]:
        return [
            key for path, own in found for key in named_by(path, outlines[path].definitions[own])
        ]

    roots = [("", Piece(names={name})), *((p, one.on_import) for p, one in outlines.items())]
    reached = closure((key for root in roots for key in named_by(*root)), step)
    return {(path, own): outlines[path].definitions[own] for path, own in reached}


def files_reached(module: str, files: Mapping[str, bytes], answers: Collection[str]) -> list[str]:
    """Return the paths that `module` may import or open. `answers` are only ever imported."""
    paths = sorted(files)

    def step(found: list[str]) -> list[str]:
        code = b"\n".join(files[path] for path in found if path.endswith(".py"))
        imported, opens_files = _needs_of(code)
        return [
            path
            for path in paths
            if imported.intersection(path.removesuffix(".py").split("/"))
            or os.fsencode(path.rpartition("/")[2]) in code
            or (opens_files and path.removesuffix(".py") not in answers)
        ]

    return closure((path for path in paths if top_name(path) == module), step)


def top_name(path: str) -> str:
    """Return the module or package that a file is, or lies in."""
    return path.partition("/")[0].removesuffix(".py")


@functools.lru_cache(maxsize=32)
def _needs_of(code: bytes) -> tuple[frozenset[str], bool]:
    """Return the top-level names that `code` imports, and whether it opens files."""
    names = (name.lstrip(".").removeprefix("exercises.") for name in imported_names(code))
    return frozenset(name.partition(".")[0] for name in names), bool(_OPENS_FILES.search(code))
