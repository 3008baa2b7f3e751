"""What a desk needs to put any two answers of a ring of copies side by side."""

import ast
from collections import defaultdict
from collections.abc import Mapping
from typing import Any

from autograder.classroom.desk.shares import HandIn
from autograder.classroom.intake import module_code
from autograder.classroom.intake.module_code import Source
from autograder.classroom.intake.people import Participant
from autograder.classroom.similarity import fingerprints
from autograder.classroom.similarity.copies import Match
from autograder.course import material, solution_markers, syllabus
from autograder.source.reach import closure


def rings_in(
    matches: Mapping[Participant, list[Match]], hand_ins: Mapping[Participant, HandIn]
) -> dict[HandIn, dict[str, list[HandIn]]]:
    """Return, for each hand-in and module, all that a chain of matches joins it to."""
    links: dict[tuple[str, HandIn], list[tuple[str, HandIn]]] = defaultdict(list)
    for person, own in matches.items():
        for match in own:
            one, other = ((match.module, hand_ins[who]) for who in (person, match.other or person))
            links[one].append(other)
            links[other].append(one)
    rings: dict[HandIn, dict[str, list[HandIn]]] = defaultdict(dict)
    for module, start in links:
        if module not in rings[start]:
            found = closure([(module, start)], lambda last: [b for a in last for b in links[a]])
            ring = [hand_in for _, hand_in in found]
            for hand_in in ring:
                rings[hand_in][module] = ring
    return dict(rings)


def comparable(sources: list[Source], module: str) -> dict[str, Any]:
    """Return an answer as its definitions, each with its lines and the hashes that lie on them."""
    trees = module_code.parsed([source for source in sources if source.module == module])
    given = fingerprints.stub_hashes(syllabus.modules().get(module))
    runs: dict[tuple[int, int], list[list[int]]] = defaultdict(list)
    for run in fingerprints.runs_in([tree for _, tree in trees]):
        if run.hash not in given:
            runs[run.tree, run.statement].append([run.hash, *set(run.lines)])
    texts, definitions = [source.text.split("\n") for source, _ in trees], []
    for (place, number), own in runs.items():
        source, tree = trees[place]
        statement = tree.body[number]
        name, lines = getattr(statement, "name", ""), _lines_of(statement, texts[place])
        definitions.append({"name": name, "source": source.name, "lines": lines, "runs": own})
    return {"definitions": definitions}


def comparable_solution(module: str) -> dict[str, Any]:
    if module not in syllabus.modules() or not syllabus.modules()[module].solution:
        return {"definitions": [], "hashes": sorted(fingerprints.solution_hashes(module))}
    return comparable([Source(f"{module}.py", material.solution(module), module)], module)


def _lines_of(statement: ast.stmt, lines: list[str]) -> list[tuple[int, str]]:
    """Leave out what would push two copies apart: docstrings, blank lines and our markers."""
    skipped: set[int] = set()
    for node in ast.walk(statement):
        if isinstance(node, ast.FunctionDef | ast.ClassDef) and ast.get_docstring(node) is not None:
            skipped.update(
                range(max(node.body[0].lineno, node.lineno + 1), (node.body[0].end_lineno or 0) + 1)
            )
    first = min(part.lineno for part in [statement, *getattr(statement, "decorator_list", [])])
    numbered = enumerate(lines[first - 1 : statement.end_lineno], start=first)
    idle = ("", solution_markers.BEGIN, solution_markers.END)
    return [(n, line) for n, line in numbered if n not in skipped and line.strip() not in idle]
