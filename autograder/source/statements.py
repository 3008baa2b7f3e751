"""A module or a cell as a list of top-level statements, of which some may not be sound Python."""

import ast
import copy
import functools
import importlib.util
import re
from collections.abc import Iterator
from dataclasses import dataclass

from autograder.source import syntax

# Stands among the names that a statement defines, if it could define any.
ANY_NAME = "*"

_TEXT_OR_COMMENT = re.compile(
    r"""^[!%].*|#.*|("{3}|'{3})(?:\\[\s\S]|[^\\])*?(?:\1|\Z)|(["'])(?:\\[\s\S]|[^\\\n])*?(?:\2|$)""",
    re.MULTILINE,
)
_GOES_ON = re.compile(r"[\s)\]}]|$|(?:else|elif|except|finally)\b")
_SURELY_NEW = re.compile(r"(?:async|def|class|import)\s|from\s+\S+\s+import\b|@\w")
_DEFINITION = re.compile(r"@|(?:async|def|class)\b")
_DEFINED = re.compile(r"^([ \t]*)(?:async +)?(?:def|class)\s+(\w+)", re.MULTILINE | re.IGNORECASE)
_ASSIGNED = re.compile(r"^(\w[\w, ]*)(?::[^=\n]+)?=(?!=)|^(?:from .*)?import (.*)", re.MULTILINE)
_DEFINES_ANYTHING = re.compile(r"\bexec\(|run_line_magic\(.run\b|^%run\b")


@dataclass(frozen=True, eq=False)
class Statement:
    lines: slice  # Of the source's lines, from 0.
    text: str
    node: ast.stmt | None  # None if it has a syntax error.

    @property
    def nodes(self) -> list[ast.stmt]:
        return [self.node] if self.node else []

    @property
    def is_definition(self) -> bool:
        return isinstance(self.node, ast.FunctionDef | ast.ClassDef)

    @property
    def is_import(self) -> bool:
        return isinstance(self.node, ast.Import | ast.ImportFrom)

    @functools.cached_property
    def code(self) -> str:
        """The statement without its comments and layout."""
        try:
            return ast.unparse(self.node) if self.node else self.text
        except RecursionError:
            return self.text

    @functools.cached_property
    def defines(self) -> set[str]:
        """The names that it binds, or would have bound."""
        names = syntax.names_bound_by(self.node) if self.node else _meant_to_define(self.text)
        is_open = not _DEFINITION.match(self.text) and _DEFINES_ANYTHING.search(self.text)
        return names | {ANY_NAME} if is_open else names


def decoded(content: bytes) -> str:
    """Return a file's text as Python reads it. Bytes that it cannot read are replaced."""
    try:
        return importlib.util.decode_source(content)
    except (SyntaxError, ValueError, LookupError):
        return re.sub(r"\r\n?", "\n", content.decode("utf-8-sig", errors="replace"))


def split(source: str) -> list[Statement]:
    """Return the statements in order. A syntax error spoils only the one that it is in."""
    lines = re.split(r"\r\n?|\n", source)
    found = _parsed(lines, 0, len(lines))
    if found is None:
        starts = list(_starts("\n".join(lines)))
        found = []
        for start, stop in zip(starts, [*starts[1:], len(lines)], strict=True):
            sound = _parsed(lines, start, stop)
            found += [_broken(lines, start, stop)] if sound is None else sound
    return _with_stray_returns(found, lines)


def one_name_each(statement: Statement) -> list[Statement]:
    """Part an import of several names into one import for each."""
    node = statement.node
    if not isinstance(node, ast.Import | ast.ImportFrom) or len(node.names) == 1:
        return [statement]
    singles = [copy.copy(node) for _ in node.names]
    for single, alias in zip(singles, node.names, strict=True):
        single.names = [alias]
    return [Statement(statement.lines, ast.unparse(single), single) for single in singles]


def run_on_import(found: list[Statement]) -> list[Statement]:
    """Leave out what stands under `if __name__ == "__main__":`."""
    return [
        one
        for one in found
        if not (isinstance(node := one.node, ast.If) and not node.orelse)
        or ast.unparse(node.test) != "__name__ == '__main__'"
    ]


@functools.lru_cache(maxsize=1024)
def names_defined_in(source: str) -> set[str]:
    return {name for one in split(source) for name in one.defines}


def undefined_name(error: str) -> str:
    """Return the name that the text of a NameError speaks of, or "" for any other text."""
    match = re.search(r"name '(\w+)' is not defined", error)
    return match[1] if match else ""


def _parsed(lines: list[str], start: int, stop: int) -> list[Statement] | None:
    try:
        tree = syntax.parse("\n".join(lines[start:stop]) + "\n")
    except syntax.UNPARSABLE:
        return None
    found = []
    for node in (ast.increment_lineno(tree, start) if start else tree).body:
        span = slice(syntax.first_line_of(node) - 1, node.end_lineno)
        found.append(Statement(span, "\n".join(lines[span]), node))
    return found


def _broken(lines: list[str], start: int, stop: int) -> Statement:
    while start < stop - 1 and lines[start].lstrip()[:1] in ("", "#"):
        start += 1
    return Statement(slice(start, stop), "\n".join(lines[start:stop]), None)


def _starts(source: str) -> Iterator[int]:
    """Yield the lines at which a statement starts, going by indentation and brackets alone."""

    def blanked(match: re.Match[str]) -> str:
        return "" if match[0].startswith("#") else "_" + "\n _" * match[0].count("\n")

    yield 0
    depth, is_continued, is_decorated = 0, False, False
    for number, line in enumerate(_TEXT_OR_COMMENT.sub(blanked, source).split("\n")):
        if _SURELY_NEW.match(line) or not (depth or is_continued or _GOES_ON.match(line)):
            if number and not is_decorated:
                yield number
            depth, is_decorated = 0, line.startswith("@")
        depth = max(0, depth + sum(map(line.count, "([{")) - sum(map(line.count, ")]}")))
        is_continued = line.endswith("\\")


def _with_stray_returns(found: list[Statement], lines: list[str]) -> list[Statement]:
    """A `return` outside any function ends the one above it, whose lines lack their indent."""
    joined: list[Statement] = []
    unfinished = None  # The place in `joined` of the last definition, unless it ends in a return.
    for one in found:
        if _DEFINITION.match(one.text):
            is_whole = isinstance(getattr(one.node, "body", [None])[-1], ast.Return)
            unfinished = None if is_whole else len(joined)
        elif unfinished is not None and _has_stray_return(one):
            one = _broken(lines, joined[unfinished].lines.start, one.lines.stop)
            del joined[unfinished:]
            unfinished = None
        joined.append(one)
    return joined


def _has_stray_return(statement: Statement) -> bool:
    if statement.node:
        return any(isinstance(part, ast.Return) for part in syntax.in_own_scope(statement.node))
    has_return = re.search(r"^[ \t]*return\b", statement.text, re.MULTILINE)
    return bool(has_return) and not _DEFINED.search(statement.text)


def _meant_to_define(text: str) -> set[str]:
    # What is indented below a definition is that definition's own.
    is_own = bool(_DEFINITION.match(text))
    names = {name for indent, name in _DEFINED.findall(text) if not (indent and is_own)}
    for targets, imported in _ASSIGNED.findall(text.lstrip()):
        parts = (re.findall(r"\w+|\*", part) for part in (targets or imported).split(","))
        names |= {words[-1] for words in parts if words and (imported or len(words) == 1)}
    # `accuracy(a, b):`, which lacks its `def`.
    return names | set(re.findall(r"\A(\w+)\(.*\).*:[ \t]*\n", text))
