"""Putting an earlier model's code back, without undoing the work done on other tasks since."""

import ast
import re
from typing import NamedTuple

from autograder.source import reach, syntax


class _Statement(NamedTuple):
    node: ast.stmt
    names: set[str]
    lines: slice


def restored(task: str, old: dict[str, str], now: dict[str, str]) -> dict[str, str]:
    """Return the old files, with today's version of each definition that the model does not use."""
    statements = {path: _statements(text) for path, text in old.items()}
    outlines = {path: _outline(found) for path, found in statements.items()}
    used = reach.may_run(task, outlines)
    return {
        path: _merged(text, now.get(path, ""), {name for home, name in used if home == path})
        for path, text in old.items()
    }


def _merged(old: str, now: str, used: set[str]) -> str:
    earlier, later = _statements(old), _statements(now)
    definitions = {name: one for one in earlier if _is_definition(one) for name in one.names}
    taken = {name for one in earlier if not _is_definition(one) for name in one.names} | used
    carried = [one for one in later if _is_definition(one) and not one.names & taken]
    names = [name for one in carried for name in one.names]
    needed = set().union(*reach.used_by(names, [one.node for one in later]).values())
    # The imports and constants that those definitions need, and that the old file lacks.
    extras = [
        one
        for one in later
        if not _is_definition(one) and one.names & needed - taken - definitions.keys()
    ]
    lines, today = _lines(old), _lines(now)
    edits: dict[int, tuple[slice, str]] = {}  # By the old line at which each starts.
    waiting: list[str] = []  # What is new goes in before the next definition that is not.
    for one in (one for one in later if one in carried or one in extras):
        waiting.append("".join(today[one.lines]).rstrip("\r\n") + _line_end(old))
        if one in carried and (place := definitions.get(min(one.names))):
            before = edits.get(place.lines.start, (None, ""))[1]
            edits[place.lines.start] = place.lines, before + (2 * _line_end(old)).join(waiting)
            waiting = []
    for start in sorted(edits, reverse=True):
        lines[edits[start][0]] = [edits[start][1]]
    if waiting:
        lines += [2 * _line_end(old) + text for text in waiting]
    return "".join(lines)


def _outline(statements: list[_Statement]) -> reach.FileOutline:
    outline = reach.FileOutline()
    for one in statements:
        if _is_definition(one):
            outline.definitions.setdefault(min(one.names), reach.Piece()).add(one.node)
        elif isinstance(one.node, ast.ImportFrom):
            outline.imported |= {(a.asname or a.name, a.name) for a in one.node.names}
        else:
            outline.on_import.add(one.node)
    return outline


def _statements(text: str) -> list[_Statement]:
    try:
        nodes = syntax.parse(text.encode(errors="surrogateescape")).body
    except syntax.UNPARSABLE:
        return []
    found = []
    for node in nodes:
        first = min(part.lineno for part in [node, *getattr(node, "decorator_list", [])])
        found.append(
            _Statement(node, syntax.names_bound_by(node), slice(first - 1, node.end_lineno))
        )
    return found


def _is_definition(statement: _Statement) -> bool:
    return isinstance(statement.node, ast.FunctionDef | ast.ClassDef)


def _lines(text: str) -> list[str]:
    """Split where Python does. `splitlines` also splits at a form feed."""
    return re.findall(r"[^\r\n]*(?:\r\n|\r|\n)|[^\r\n]+", text)


def _line_end(text: str) -> str:
    return "\r\n" if "\r\n" in text else "\n"
