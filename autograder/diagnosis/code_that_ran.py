"""The text of the code that a task reaches, in which advice can look for what it speaks of."""

import ast
import contextlib
import re
from collections.abc import Iterator
from typing import Any

from autograder.diagnosis.causes.python_lines import parsed
from autograder.source import syntax
from autograder.worker.inside import student_objects


def as_text(target: Any) -> str:
    """Return it without comments and docstrings, and with the globals that it names. A probe."""
    pieces: list[str] = []
    for function in student_objects.reached_from(target)[0]:
        code = function.__code__
        with contextlib.suppress(SyntaxError):
            pieces += _source_at(parsed(code.co_filename), code.co_firstlineno)
        for name in syntax.names_in(code):
            pieces += [name, *_words_for(function.__globals__.get(name))]
    return "\n".join(pieces)


def _source_at(tree: ast.Module, line: int) -> Iterator[str]:
    for node in ast.walk(tree):
        if isinstance(node, ast.FunctionDef | ast.Lambda) and syntax.first_line_of(node) == line:
            if isinstance(node, ast.FunctionDef) and ast.get_docstring(node):
                node.body[0] = ast.Pass()
            yield ast.unparse(node)


def _words_for(value: Any, depth: int = 2) -> Iterator[str]:
    """A pattern may be kept in a global, and a function imported under another name."""
    if isinstance(value, str):
        yield value
    elif isinstance(value, re.Pattern):
        yield f"re.compile({value.pattern!s})"
    elif isinstance(value, list | tuple | dict) and depth:
        for item in list(value)[:50]:
            yield from _words_for(item, depth - 1)
    elif callable(value):
        yield f"{getattr(value, '__module__', '')}.{getattr(value, '__name__', '')}"
