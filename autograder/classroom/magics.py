"""Turning a cell of IPython into plain Python, with every line keeping its number."""

import ast
import re
import textwrap
import warnings

# Cell magics that run their body as usual. The body of any other is not the notebook's Python.
TRANSPARENT = ("time", "capture", "prun")

_CELL_MAGIC = re.compile(r"\s*%%(\w+).*")
_MAGIC_LINE = re.compile(
    r"^([ \t]*)(?:%time[ \t]+(?P<timed>\S.*)"
    r"|(?P<target>[\w.,][\w., ]*=)[ \t]*(?:%time[ \t]+(?P<value>\S.*)|[%!].*)"
    r"|[%!?].*|[\w.]+\?\??[ \t]*|(?:pip|conda) install .*)$",
    re.MULTILINE,
)


def to_python(source: str) -> str:
    source = re.sub(r"\r\n?", "\n", source)
    if magic := _CELL_MAGIC.match(source):
        if magic[1] not in TRANSPARENT:
            return ""
        source = "\n" * magic[0].count("\n") + source[magic.end() :]
    if source.lstrip("\n").startswith((" ", "\t")):
        source = textwrap.dedent(source)
    if not _MAGIC_LINE.search(source):
        return source
    # Only a line that Python rejects is a magic: "% 2" may as well continue an expression.
    lines = source.split("\n")
    for _ in _MAGIC_LINE.findall(source):
        index = _first_rejected_line(lines)
        if index is None or not (magic := _MAGIC_LINE.match(lines[index])):
            break
        last = index
        while lines[last].endswith("\\") and last + 1 < len(lines):
            last += 1
        lines[index : last + 1] = [magic[1] + _stand_in(magic), *[""] * (last - index)]
    return "\n".join(lines)


def effort(source: str) -> int:
    """Return how many characters `to_python` may have to parse: the cell, once for each magic."""
    return len(source) * len(_MAGIC_LINE.findall(source.replace("\r", "\n")))


def parse(source: str | bytes) -> ast.Module:
    """Parse a student's code, without its warnings reaching our terminal."""
    with warnings.catch_warnings(action="ignore"):
        return ast.parse(source)


def _first_rejected_line(lines: list[str]) -> int | None:
    try:
        parse("\n".join(lines))
    except SyntaxError as error:
        return min(error.lineno or 1, len(lines)) - 1
    except (ValueError, RecursionError, MemoryError):
        pass
    return None


def _stand_in(magic: re.Match[str]) -> str:
    if magic["target"]:
        return f"{magic['target']} {magic['value'] or None}"
    return magic["timed"] or "pass"
