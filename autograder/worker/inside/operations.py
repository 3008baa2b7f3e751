"""What a worker can be asked to do: load the student's work, and look at a name in it."""

import contextlib
import difflib
import gc
import importlib
import inspect
import linecache
import pickle
import sys
import textwrap
import types
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from autograder.core import patches
from autograder.source import syntax
from autograder.worker import processes
from autograder.worker.inside import (
    compiling,
    faults,
    importing,
    journal,
    newest_libraries,
    randomness,
    state,
    student_objects,
    task_isolation,
)


def preload(libraries: list[str]) -> None:
    """Import libraries ahead of the student, so that their time is not charged."""
    gc.disable()  # Imports make almost no garbage, and looking for it takes a tenth of their time.
    for name in libraries:
        # A name is only a guess, and a module may refuse to load where it lacks a screen or a tool.
        with contextlib.suppress(ImportError, AttributeError, OSError, RuntimeError, ValueError):
            importlib.import_module(name)
    gc.enable()


def begin(off_limits: list[str], probes: dict[str, str], loaders: list[str], causes: str) -> None:
    state.loaders, state.causes = loaders, causes
    patches.run_joblib_in_turn()
    newest_libraries.imitate()
    importing.offer_probes(probes)
    importing.install(Path.cwd())
    importing.refuse_to_open(off_limits)


def add_files(files: dict[str, bytes], shown_folder: str) -> None:
    for name, content in files.items():
        path = Path.cwd() / name
        journal.write_new(path, content)
        state.shown_names[str(path)] = f"{shown_folder}/{name}".removeprefix("./")


def load_module(module: str, files: dict[str, bytes], shown_folder: str) -> None:
    add_files(files, shown_folder)
    with _loading():
        state.namespace = vars(importlib.import_module(f"{importing.PACKAGE}.{module}"))


@contextlib.contextmanager
def _loading() -> Iterator[None]:
    state.loading = True
    try:
        yield
    finally:
        state.loading = False


def run_cell(text: str, shown_name: str) -> None:
    if not state.namespace:
        state.namespace = _new_main()
    file = f"cell-{len(state.shown_names)}"
    _remember_source(file, text, shown_name)
    with _loading():
        compiling.run_cell(text, file, state.namespace)


def load_definition(pickled: bytes, sources: dict[str, str]) -> None:
    for file, text in sources.items():
        _remember_source(file, text, state.LIVE_CELL)
    answers, used_by_them = pickle.loads(pickled)
    state.namespace = _new_main()
    state.namespace.update(used_by_them | answers)


def _new_main() -> dict[str, Any]:
    """Return the names of an empty `__main__`, where pickle looks for a notebook's own code."""
    sys.modules["__main__"] = types.ModuleType("__main__")
    return vars(sys.modules["__main__"])


def _remember_source(file: str, text: str, shown_name: str) -> None:
    state.shown_names[file] = shown_name
    linecache.cache[file] = (len(text), None, text.splitlines(keepends=True), file)


def look_up(name: str, parameters: dict[str, list[str]]) -> dict[str, Any]:
    """Say whether `name` is defined, where, and whether it is still a bare stub."""
    state.parameters = parameters
    if name not in state.namespace:
        return {"missing": True, "similar": _misspellings(name)}
    target = state.namespace[name]
    function = getattr(target, "fit", None) if isinstance(target, type) else target
    code = getattr(inspect.unwrap(function), "__code__", None) if callable(function) else None
    _, reached = student_objects.reached_from(target)
    if code is None:
        return {"reached": reached}
    location = faults.place(code.co_filename, code.co_firstlineno)
    if _is_stub(code):
        return {"location": location, "stub": True, "similar": _misspellings(name)}
    return {"location": location, "reached": reached}


def _misspellings(name: str) -> list[str]:
    """Return the student's own function whose name is nearly `name`, and is no other task's."""
    others = {o.lower(): o for o in state.namespace if o not in (name, *state.parameters)}
    near = [others[other] for other in difflib.get_close_matches(name.lower(), others, 3, 0.8)]
    return [other for other in near if student_objects.functions_in(state.namespace[other])][:1]


def _is_stub(code: types.CodeType) -> bool:
    if code.co_names != ("NotImplementedError",):
        return False
    # inspect.getsource would look through every imported module for a cell's code.
    lines = inspect.getblock(linecache.getlines(code.co_filename)[code.co_firstlineno - 1 :])
    try:
        return syntax.is_stub(syntax.parse(textwrap.dedent("".join(lines))).body[0])
    except (IndexError, SyntaxError):
        return False


def begin_turn() -> bool:
    return task_isolation.begin()


def end_turn() -> bool:
    return task_isolation.end()


def start_task(memory: int) -> None:
    state.earlier_result = state.harmless = None
    processes.limit_memory(memory)
    randomness.reseed()
