"""Describe an exception by the student's own line, with none of our frames."""

import functools
import importlib
import linecache
import re
import sys
import traceback
from typing import Any

from autograder.core.location import Location
from autograder.worker.inside import state

MAX_TEXT = 600
MAX_FACT = 80


def describe(error: BaseException) -> dict[str, Any]:
    frames = [(frame.f_code, line) for frame, line in traceback.walk_tb(error.__traceback__)]
    own = [(code, line) for code, line in frames if code.co_filename in state.shown_names]
    file, line, function, text = "", 0, "", _text_of(error)
    if isinstance(error, SyntaxError) and error.filename in state.shown_names:
        file, line, text = error.filename, error.lineno or 1, error.msg
    elif own:
        code, line = own[-1]
        file, function = code.co_filename, code.co_qualname.split(".")[0]
    cause, facts, kit_fault = _cause_of(error)
    return {
        "kind": "MemoryError" if isinstance(error, MemoryError) else type(error).__name__,
        "text": text[:MAX_TEXT],
        "location": place(file, line, function),
        "code": linecache.getline(file, line).strip()[:MAX_TEXT],
        "function": function,
        "raised_by_student": bool(own) and own[-1] == frames[-1],
        "cause": cause,
        "facts": {name: _as_texts(fact) for name, fact in facts.items()},
        "kit_fault": kit_fault,
    }


def _cause_of(error: BaseException) -> tuple[str, dict[str, Any], str]:
    """Return the key of the cause and its facts, or else any error that the search ended in."""
    if not (state.causes and isinstance(error, Exception)):
        return "", {}, ""
    try:
        key, facts = importlib.import_module(state.causes).recognise(error)
        return key, facts, ""
    except Exception as ours:
        return "", {}, f"{type(ours).__name__}: {ours}"[:MAX_TEXT]


def _as_texts(fact: Any) -> list[str]:
    return [str(item)[:MAX_FACT] for item in (fact if isinstance(fact, list) else [fact])]


def place(file: str, line: int, function: str = "") -> str:
    """Return a line of a student's file as the student knows it, or "" for any other file."""
    shown = state.shown_names.get(file)
    return "" if shown is None else str(Location(shown, line, function))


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
    text = text.replace("__main__.", "")  # Python's name for a notebook.
    text = re.sub(r" at 0x[0-9a-fA-F]+", "", text)  # An address differs from run to run.
    return re.sub(r"\b[A-Z]\w+", lambda word: without_our_names(word[0]), text[:MAX_TEXT])


def without_our_names(name: str) -> str:
    """Call a stand-in of ours just "model": the student has never heard of its class."""
    homes = _probe_modules(len(sys.modules))
    kinds = [vars(sys.modules[home]).get(name) for home in homes]
    is_ours = any(hasattr(kind, "fit") and kind.__module__ in homes for kind in kinds)
    return "model" if is_ours else name


@functools.lru_cache(maxsize=1)
def _probe_modules(loaded: int) -> list[str]:
    """The answer holds until the number of `loaded` modules changes."""
    return [m for m in list(sys.modules) if m.startswith("autograder.") and ".probes" in m]
