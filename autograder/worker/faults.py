"""Describe an exception by the student's own line, with none of our frames."""

import linecache
import traceback
from typing import Any

from autograder.worker import state

MAX_TEXT = 600


def describe(error: BaseException) -> dict[str, Any]:
    frames = [(frame.f_code, line) for frame, line in traceback.walk_tb(error.__traceback__)]
    own = [(code, line) for code, line in frames if code.co_filename in state.shown_names]
    file, line, function, text = "", 0, "", _text_of(error)
    if isinstance(error, SyntaxError) and error.filename in state.shown_names:
        file, line, text = error.filename, error.lineno or 1, error.msg
    elif own:
        code, line = own[-1]
        file, function = code.co_filename, code.co_qualname.split(".")[0]
    return {
        "kind": "MemoryError" if isinstance(error, MemoryError) else type(error).__name__,
        "text": text[:MAX_TEXT],
        "location": place(file, line),
        "code": linecache.getline(file, line).strip()[:MAX_TEXT],
        "function": function,
        "raised_by_student": bool(own) and own[-1] == frames[-1],
    }


def place(file: str, line: int) -> str:
    """Return a line of a student's file as the student knows it, or "" for any other file."""
    shown = state.shown_names.get(file)
    if shown is None:
        return ""
    return f"{shown}:{line}" if shown.endswith(".py") else f"{shown}, line {line}"


def _text_of(error: BaseException) -> str:
    try:
        text = str(error).strip()
    except Exception:
        return ""
    # scikit-learn wraps a failed fit's whole traceback in its message. The cause comes last.
    if "Traceback (most recent call last)" in text:
        return text.splitlines()[-1]
    for file, shown in state.shown_names.items():
        text = text.replace(file, shown)
    return text
