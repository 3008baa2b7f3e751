"""Which tasks a piece of code, or of text, answers."""

import ast
import re
from collections.abc import Collection

from autograder.source.syntax import UNPARSABLE, is_stub, parse

_DEFINITION = re.compile(
    r"^[ \t`]*(?:def[ \t]+(\w+)[ \t]*\(|class[ \t]+(\w+)[ \t]*[(:])", re.MULTILINE
)
_FENCE = re.compile(r"^```.*", re.MULTILINE)


def answered_by(text: str, tasks: Collection[str]) -> set[str]:
    """Return the tasks that `text` defines as more than a stub. It need not be sound Python."""
    defined = {"".join(names) for names in _DEFINITION.findall(text)}.intersection(tasks)
    if not defined:
        return defined
    try:
        statements = parse(_FENCE.sub("", text)).body
    except UNPARSABLE:
        return defined
    return {name for node in statements if (name := _name(node)) in defined and not is_stub(node)}


def stubs_in(source: str) -> tuple[set[str], bool]:
    """Return the names that `source` defines only as stubs, and whether it holds nothing else."""
    try:
        statements = parse(source).body if "NotImplementedError" in source else []
    except UNPARSABLE:
        statements = []
    others = [node for node in statements if not is_stub(node)]
    stubs = set(map(_name, statements)) - set(map(_name, others))
    return stubs, bool(stubs) and not others


def _name(node: ast.stmt) -> str:
    return node.name if isinstance(node, ast.FunctionDef | ast.ClassDef) else ""
