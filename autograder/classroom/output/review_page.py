"""A marker's view of one student: their code, what they wrote, and any match side by side."""

import functools
from collections import defaultdict
from collections.abc import Collection
from typing import NamedTuple

from autograder.classroom.intake import module_code
from autograder.classroom.intake.answers import attempts_among
from autograder.classroom.intake.module_code import Source
from autograder.classroom.marks.record import Record
from autograder.classroom.similarity import fingerprints
from autograder.classroom.similarity.copies import Match
from autograder.core.location import Location
from autograder.course import material, syllabus

MAX_SHOWN_LINES = 3000
MAX_COMPARED = 2  # For each module.


class Listing(NamedTuple):
    name: str
    lines: list[str]
    marked: Collection[int]  # Line numbers.
    notes: dict[int, list[str]]  # The ids of the tasks that fail at a line.

    @property
    def failing(self) -> list[str]:
        return [task_id for task_ids in self.notes.values() for task_id in task_ids]


class Comparison(NamedTuple):
    match: Match
    ours: list[Listing]
    theirs: list[Listing]  # Empty for a solution that is not at hand.


def graded_sources(record: Record, counted: Collection[str] | None) -> list[Source]:
    """Read the graded code again. Keeping a whole class's would take too much memory."""
    parts = {part.module: part for part in record.parts if part.work.state == "found"}
    found = attempts_among(record.author.entries, list(parts), counted) if parts else {}
    sources = [
        source
        for module, works in found.items()
        for work in works
        if work.upload == parts[module].work.upload
        for source in module_code.sources_of(work.submission, module)
    ]
    return list(dict.fromkeys(sources))


def plain_files(sources: list[Source]) -> dict[str, str]:
    """Return the code as one flat folder of Python files, with a notebook's cells in one."""
    files: dict[str, str] = defaultdict(str)
    for source in sources:
        if source.cell:
            files[f"{source.module}.py"] += f"# cell {source.cell}\n{source.text}\n\n"
        else:
            files[source.name.replace("/", ".")] = source.text
    return files


def listings(record: Record, sources: list[Source]) -> list[Listing]:
    notes: dict[str, dict[int, list[str]]] = defaultdict(lambda: defaultdict(list))
    for result in record.results.values():
        if result.status not in ("passed", "todo") and (place := Location.read(result.location)):
            notes[place.source][place.line].append(result.id)
    texts = {source.name: source.text for source in sources}
    return [Listing(name, _lines(text), notes[name], notes[name]) for name, text in texts.items()]


def compare(match: Match, ours: list[Source], theirs: list[Source] | None) -> Comparison:
    """`theirs` is None for the solution."""
    module = match.module
    if theirs is None:
        has_text = syllabus.modules()[module].solution
        theirs = [Source(f"{module}.py", material.solution(module), module)] if has_text else []
    sides = [_runs(tuple(s for s in side if s.module == module)) for side in (ours, theirs)]
    our_hashes, their_hashes = ({run.hash for run in runs} for _, runs in sides)
    shared = our_hashes & (their_hashes if theirs else fingerprints.solution_hashes(module))
    shared -= fingerprints.stub_hashes(syllabus.modules()[module])
    return Comparison(match, *(_matching(sources, runs, shared) for sources, runs in sides))


@functools.lru_cache(maxsize=64)
def _runs(sources: tuple[Source, ...]) -> tuple[list[Source], list[fingerprints.Run]]:
    trees = module_code.parsed(list(sources))
    return [source for source, _ in trees], list(fingerprints.runs_in([tree for _, tree in trees]))


def _matching(
    sources: list[Source], runs: list[fingerprints.Run], shared: set[int]
) -> list[Listing]:
    marked: dict[int, set[int]] = defaultdict(set)
    for run in runs:
        if run.hash in shared:
            marked[run.tree].update(run.lines)
    return [
        Listing(sources[n].name, _lines(sources[n].text), marked[n], {}) for n in sorted(marked)
    ]


def _lines(text: str) -> list[str]:
    lines = text.rstrip().split("\n")
    if len(lines) > MAX_SHOWN_LINES:
        lines[MAX_SHOWN_LINES:] = ["(The rest is not shown.)"]
    return lines
