"""A student's code for one module: its text, which task uses which, and its hashes."""

import ast
import contextlib
from array import array
from collections import defaultdict
from dataclasses import dataclass, field
from typing import NamedTuple

from autograder.classroom.similarity import fingerprints
from autograder.core.source import UNPARSABLE, parse
from autograder.course import syllabus
from autograder.grading.submission import Files, Notebook

# An answer is a few hundred lines. Anything far longer is a library, and slow to analyse.
MAX_ANALYSED_CHARACTERS = 200_000


class Source(NamedTuple):
    name: str  # As a verdict's location calls it.
    text: str
    module: str  # The course's module that it is part of, or else the one that it helps.


@dataclass(frozen=True)
class Outline:
    uses: dict[str, list[str]] = field(default_factory=dict)  # By task id, the tasks it reaches.
    hashes: "array[int]" = field(default_factory=lambda: array("I"), repr=False)


def sources_of(submission: Files | Notebook | None, module: str) -> list[Source]:
    if isinstance(submission, Notebook):
        name = submission.name
        return [Source(f"{name}, cell {c.number}", c.source, module) for c in submission.cells]
    sources = []
    for path, content in submission.files.items() if submission else ():
        if path.endswith(".py"):
            top = path.partition("/")[0].removesuffix(".py")
            lines = content.decode("utf-8-sig", errors="replace").replace("\r\n", "\n")
            owner = top if top in syllabus.modules() else module
            sources.append(Source(path, lines.replace("\r", "\n"), owner))
    return sources


def parsed(sources: list[Source]) -> list[tuple[Source, ast.Module]]:
    """Return the sources that are sound Python, with their trees."""
    found, room = [], MAX_ANALYSED_CHARACTERS
    for source in sources:
        if len(source.text) <= room:
            room -= len(source.text)
            with contextlib.suppress(*UNPARSABLE):
                found.append((source, parse(source.text)))
    return found


def outline_of(sources: list[Source], module: str) -> Outline:
    trees = parsed(sources)
    own = [tree for source, tree in trees if source.module == module]
    return Outline(_uses(trees, module), array("I", sorted(fingerprints.hashes_of(own, module))))


def names_bound_by(statement: ast.stmt) -> set[str]:
    match statement:
        case ast.FunctionDef(name=name) | ast.ClassDef(name=name):
            return {name}
        case ast.Import(names=names) | ast.ImportFrom(names=names):
            return {alias.asname or alias.name.partition(".")[0] for alias in names}
    inner = [part for part in ast.iter_child_nodes(statement) if isinstance(part, ast.stmt)]
    if inner:
        return set().union(*map(names_bound_by, inner))
    stored = (node for node in ast.walk(statement) if isinstance(node, ast.Name))
    return {node.id for node in stored if isinstance(node.ctx, ast.Store)}


def reached_from(name: str, statements: list[ast.stmt]) -> set[str]:
    """Return the names that the definition of `name` mentions, directly or through others."""
    return _reached(name, _mentions(statements))


def _mentions(statements: list[ast.stmt]) -> dict[str, set[str]]:
    mentions: dict[str, set[str]] = defaultdict(set)
    for statement in statements:
        if isinstance(statement, ast.ImportFrom):
            for alias in statement.names:
                mentions[alias.asname or alias.name].add(alias.name)
            continue
        read, local = set(), set()
        for node in ast.walk(statement):
            match node:
                case ast.Name(id=name, ctx=ast.Store()) | ast.arg(arg=name):
                    local.add(name)
                case ast.Name(id=name) | ast.Attribute(attr=name):
                    read.add(name)
        is_function = isinstance(statement, ast.FunctionDef)
        for name in names_bound_by(statement):
            # A variable called precision is not the task of that name.
            mentions[name] = read - local if is_function else mentions[name] | read
    return mentions


def _reached(name: str, mentions: dict[str, set[str]]) -> set[str]:
    reached: set[str] = set()
    waiting = [name]
    while waiting:
        new = mentions.get(waiting.pop(), set()) - reached
        reached |= new
        waiting += new
    return reached


def _uses(trees: list[tuple[Source, ast.Module]], module: str) -> dict[str, list[str]]:
    # The module's own definitions come last, and so win over another file's of the same name.
    ordered = sorted(trees, key=lambda pair: pair[0].module == module)
    mentions = _mentions([statement for _, tree in ordered for statement in tree.body])
    owners = {source.module for source, _ in trees}
    tasks = [task for task in syllabus.tasks().values() if task.module in owners]
    reached = {task.id: _reached(task.name, mentions) for task in tasks}
    uses = {t.id: [o.id for o in tasks if o.name in reached[t.id] and o != t] for t in tasks}
    return {task_id: used for task_id, used in uses.items() if used}
