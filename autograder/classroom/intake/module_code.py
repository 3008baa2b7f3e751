"""A student's code for one module: its text, which task uses which, and its hashes."""

import ast
from array import array
from dataclasses import dataclass, field
from typing import NamedTuple

from autograder.classroom.similarity import fingerprints
from autograder.course import syllabus
from autograder.grading.submission import Files, Notebook
from autograder.source import reach, statements
from autograder.source.statements import Statement

# An answer is a few hundred lines. Anything far longer is a library, and slow to analyse.
MAX_ANALYSED_CHARACTERS = 200_000


class Source(NamedTuple):
    name: str  # As a verdict's location calls it.
    text: str
    module: str  # The course's module that it is part of, or else the one that it helps.
    cell: int = 0  # Its place in a notebook, from 1.


@dataclass(frozen=True)
class Outline:
    uses: dict[str, list[str]] = field(default_factory=dict)  # By task id, the tasks it reaches.
    hashes: "array[int]" = field(default_factory=lambda: array("I"), repr=False)


def sources_of(submission: Files | Notebook | None, module: str) -> list[Source]:
    if isinstance(submission, Notebook):
        return [
            Source(f"{submission.name}, cell {cell.number}", cell.source, module, cell.number)
            for cell in submission.cells
        ]
    sources = []
    for path, content in submission.files.items() if submission else ():
        if path.endswith(".py"):
            top = reach.top_name(path)
            lines = content.decode("utf-8-sig", errors="replace").replace("\r\n", "\n")
            owner = top if top in syllabus.modules() else module
            sources.append(Source(path, lines.replace("\r", "\n"), owner))
    return sources


def split(sources: list[Source]) -> list[tuple[Source, list[Statement]]]:
    """Return the sources that are short enough to analyse, with their statements."""
    found, room = [], MAX_ANALYSED_CHARACTERS
    for source in sources:
        if len(source.text) <= room:
            room -= len(source.text)
            found.append((source, statements.split(source.text)))
    return found


def parsed(sources: list[Source]) -> list[tuple[Source, ast.Module]]:
    """Return those sources, with a tree of the statements that are sound Python."""
    return [(source, _tree_of(found)) for source, found in split(sources)]


def outline_of(sources: list[Source], module: str) -> Outline:
    code = split(sources)
    own = [_tree_of(found) for source, found in code if source.module == module]
    return Outline(_uses(code), array("I", sorted(fingerprints.hashes_of(own, module))))


def _tree_of(found: list[Statement]) -> ast.Module:
    return ast.Module([one.node for one in found if one.node], [])


def _uses(code: list[tuple[Source, list[Statement]]]) -> dict[str, list[str]]:
    files: dict[str, list[Statement]] = {}
    for source, found in code:
        if source.cell:
            files.setdefault(source.module, []).extend(found)
        else:
            files[source.name] = statements.run_on_import(found)
    program = reach.Program(files)
    owners = {one: source.module for source, found in code for one in found}
    tasks = [task for task in syllabus.tasks().values() if task.module in set(owners.values())]
    uses = {}
    for task in tasks:
        reached = program.from_name(task.module, task.name).statements
        ids = {f"{owners[one]}.{name}" for one in reached for name in one.defines}
        uses[task.id] = [other.id for other in tasks if other.id in ids and other != task]
    return {task_id: used for task_id, used in uses.items() if used}
