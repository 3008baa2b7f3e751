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
from autograder.source import reach, statements, syntax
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
    """Write the student's files. From now on, the grader hears of each statement that loads."""
    state.reports_statements = True
    here = Path.cwd()
    own = {name: content for name, content in files.items() if not name.startswith(reach.ABOVE)}
    for name, content in own.items():
        journal.write_new(here / name, content)
        state.shown_names[str(here / name)] = f"{shown_folder}/{name}".removeprefix("./")
    # Python may have been started in the workspace or in this folder, so both paths lead to data.
    data = {name: content for name, content in files.items() if not name.endswith(".py")}
    code = b"\n".join(files[name] for name in files.keys() - data.keys()) if data else b""
    names_folder = importing.PACKAGE in reach.quoted_names(code)
    for name, content in data.items():
        if name in own:
            paths = [here / importing.PACKAGE / name] if names_folder else []
        else:
            paths = [folder / name.removeprefix(reach.ABOVE) for folder in (here, here.parent)]
        for path in paths:
            if not path.exists() and state.journal not in path.parents:
                journal.write_new(path, content)


def load_module(module: str) -> None:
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
    state.shown_names[file] = shown_name
    with _loading():
        compiling.run(text, file, state.namespace)


def load_definition(pickled: bytes, sources: dict[str, str]) -> None:
    for file, text in sources.items():
        state.shown_names[file] = state.LIVE_CELL
        linecache.cache[file] = (len(text), None, text.splitlines(keepends=True), file)
    answers, used_by_them = pickle.loads(pickled)
    state.namespace = _new_main()
    state.namespace.update(used_by_them | answers)


def _new_main() -> dict[str, Any]:
    """Return the names of an empty `__main__`, where pickle looks for a notebook's own code."""
    sys.modules["__main__"] = types.ModuleType("__main__")
    return vars(sys.modules["__main__"])


def look_up(name: str, parameters: dict[str, list[str]]) -> dict[str, Any]:
    """Say whether `name` is defined, where, and whether it is still a bare stub.

    For one that is missing or a stub, `lost` is the key of any statement that failed to define it.
    """
    state.parameters = parameters
    lost = state.namespace.get(compiling.LOST, {})
    if name not in state.namespace:
        key = lost.get(name) or lost.get(statements.ANY_NAME)
        return {"missing": True, "lost": key, "similar": _misspellings(name)}
    target = state.namespace[name]
    function = getattr(target, "fit", None) if isinstance(target, type) else target
    code = getattr(inspect.unwrap(function), "__code__", None) if callable(function) else None
    _, reached = student_objects.reached_from(target)
    if code is None:
        return {"reached": reached}
    location = faults.place(code.co_filename, code.co_firstlineno)
    if _is_stub(code):
        similar = _misspellings(name)
        return {"location": location, "stub": True, "lost": lost.get(name), "similar": similar}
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
