"""The cell in which a notebook carries its exercise: its code, and how a reader leaves it out.

A kernel sees no metadata, and front ends drop what they do not know, so the carrier is the source.
"""

import re

TITLE = "Run this cell first"

# Colab shows this line in place of the code.
_HEADING = f"# @title {TITLE}. It holds the exercise, so do not change it."
_IMPORT = """\
try:
    from autograder.notebook import open_exercise
except ImportError:
    raise ImportError(
        "The kit is missing or too old. Put your course's .whl file beside this "
        "notebook (on Colab, upload it). Run this in a new cell: "
        "%pip install classification_kit-*.whl  Then restart, and run this cell again."
    ) from None"""
# A formatter may move the argument to a line of its own, and a bad copy may cut it short.
_CALL = re.compile(
    r'^open_exercise\(\s*"""(?:([^"]*+)"""[\s,]*\)(?=[ \t\r]*$)|[^"\n]*+\s*\Z)', re.MULTILINE
)
_PREAMBLE = re.compile(
    "|".join([f"^{re.escape(_HEADING)}.*", r"\r?\n".join(map(re.escape, _IMPORT.split("\n")))]),
    re.MULTILINE,
)


def code_for(packed: str) -> str:
    # One long line takes one row in a front end that cannot collapse the cell.
    return f'{_HEADING}\n{_IMPORT}\nopen_exercise("""{packed}""")'


def packed_in(source: str) -> list[str]:
    return _CALL.findall(source)


def own_code(source: str) -> str:
    """Return a cell without what it carries. Code that a student added keeps its line numbers."""
    if "open_exercise" not in source:
        return source
    for ours in (_CALL, _PREAMBLE):
        source = ours.sub(lambda found: "\n" * found[0].count("\n"), source)
    return source if source.strip() else ""
