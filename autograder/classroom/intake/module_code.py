"""A student's code for one module: its text, which task uses which, and its hashes."""

import ast
import contextlib
from array import array
from dataclasses import dataclass, field
from typing import NamedTuple

from autograder.classroom.similarity import fingerprints
from autograder.course import syllabus
from autograder.grading.submission import Files, Notebook
from autograder.source import reach
from autograder.source.syntax import UNPARSABLE, parse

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


def _uses(trees: list[tuple[Source, ast.Module]], module: str) -> dict[str, list[str]]:
    # The module's own definitions come last, and so win over another file's of the same name.
    ordered = sorted(trees, key=lambda pair: pair[0].module == module)
    owners = {source.module for source, _ in trees}
    tasks = [task for task in syllabus.tasks().values() if task.module in owners]
    statements = [statement for _, tree in ordered for statement in tree.body]
    reached = reach.used_by((task.name for task in tasks), statements)
    uses = {t.id: [o.id for o in tasks if o.name in reached[t.name] and o != t] for t in tasks}
    return {task_id: used for task_id, used in uses.items() if used}
