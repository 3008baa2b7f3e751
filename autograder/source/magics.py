"""Turning a cell of IPython into plain Python, with every line keeping its number."""

import contextlib
import functools
import re
import tokenize
import warnings
from typing import Any

# These run their code as usual, so it is kept as code, where a failing line can be named.
_WRAPPING_CELL_MAGIC = re.compile(r"\A(\s*)%%(?:time|capture|prun)\b.*")
_TIMED_LINE = re.compile(r"^([ \t]*(?:[\w.,][\w., ]*=[ \t]*)?)%time[ \t]+(?=\S)", re.MULTILINE)
_MAY_BE_MAGIC = re.compile(r"[\r\n=][ \t]*[%!]|[\r\n][ \t]*[?/;,]|\?[ \t]*[\r\n]")
_GIVING_UP = (
    SyntaxError,
    tokenize.TokenError,
    RuntimeError,
    ValueError,
    LookupError,
    StopIteration,
)


def to_python(source: str) -> str:
    """Return what IPython would run. Magics become calls of `get_ipython()`."""
    source = re.sub(r"\r\n?", "\n", source)
    # Nearly every cell needs nothing, and IPython is slow to load and to run.
    is_pasted = ">>>" in source or "In [" in source or source.lstrip("\n").startswith((" ", "\t"))
    if not (is_pasted or effort(source)):
        return source
    source = _TIMED_LINE.sub(r"\1", _WRAPPING_CELL_MAGIC.sub(r"\1", source))
    blank_lines = source[: len(source) - len(source.lstrip())].count("\n")
    # What IPython gives up on is left for the worker, which names the syntax error.
    with contextlib.suppress(*_GIVING_UP), warnings.catch_warnings(action="ignore"):
        return "\n" * blank_lines + _transformer().transform_cell(source)
    return source


def effort(source: str) -> int:
    """Return how many characters `to_python` may have to read: the cell, once for each magic."""
    return len(source) * len(_MAY_BE_MAGIC.findall(f"\n{source}\n"))


@functools.cache
def _transformer() -> Any:
    from IPython.core.inputtransformer2 import TransformerManager

    class KeepingLineNumbers(TransformerManager):
        def do_one_token_transform(self, lines: list[str]) -> tuple[bool, list[str]]:
            changed, new = super().do_one_token_transform(lines)
            # A magic that is continued with backslashes comes back as one line.
            if joined := len(lines) - len(new):
                after = 1 + next(n for n, line in enumerate(new) if line != lines[n])
                new[after:after] = ["\n"] * joined
            return changed, new

    return KeepingLineNumbers()
