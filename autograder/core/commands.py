"""A command, written as a student types it: in a terminal, or in a notebook's cell."""

import json
import keyword
import re
from collections.abc import Callable

# Takes a command's name and its arguments, as in `command("hint", task.id)`.
Command = Callable[..., str]

NAMES_IN_CELLS = {"try": "try_on"}
NUMBER = re.compile(r"-?(0|[1-9]\d*)(\.\d+)?")


def in_terminal(name: str, *arguments: str) -> str:
    # Double quotes work in every shell, those of Windows too.
    words = (word if re.fullmatch(r"[\w.=/-]+", word) else _quoted(word) for word in arguments)
    return " ".join(["autograder", name, *words])


def in_cell(name: str, *arguments: str) -> str:
    # Python wants the keywords last.
    written = sorted(map(_as_python, arguments), key=lambda text: not text.startswith('"'))
    return f"{NAMES_IN_CELLS.get(name, name)}({', '.join(written)})"


def _as_python(argument: str) -> str:
    name, equals, value = argument.partition("=")
    if equals and name.isidentifier() and not keyword.iskeyword(name):
        return f"{name}={value if NUMBER.fullmatch(value) else _quoted(value)}"
    return _quoted(argument)


def _quoted(text: str) -> str:
    return json.dumps(text, ensure_ascii=False)
