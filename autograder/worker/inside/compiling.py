"""Run a student's module or cell, one statement at a time.

A statement that fails costs only the names that it would have defined. Annotations are never
evaluated. IPython's own lines do nothing, unless they run Python or write a file.
"""

import __future__

import ast
import builtins
import contextlib
import functools
import importlib
import inspect
import linecache
import os
import re
import shlex
import sys
import types
from pathlib import Path
from typing import Any

from autograder.source import statements
from autograder.source.statements import ANY_NAME, Statement
from autograder.worker.inside import faults, state

# Magics that run their Python as usual. That of any other is not the notebook's own.
TRANSPARENT_MAGICS = ("time", "capture", "prun")

# In a namespace: by each name that a failed statement would have defined, that statement's key.
LOST = "__lost__"

# The two reports to the grader. They go the way of a call for data, and no loader has such a name.
STARTING, FAILED = "statement starting", "statement failed"

_FLAGS = __future__.annotations.compiler_flag | ast.PyCF_ALLOW_TOP_LEVEL_AWAIT
_UNREADABLE = "\N{REPLACEMENT CHARACTER}"

# Packages that leave their submodules to be imported one by one.
_DOTTED = re.compile(r"\b(email|html|urllib|xml|concurrent|importlib|matplotlib)\.([a-z]\w+)")

# The key, place and text of each statement that is running. An import runs one inside another.
_running: list[tuple[str, str, str]] = []


def run_file(file: str, namespace: dict[str, Any]) -> None:
    content = Path(file).read_bytes()
    text = statements.decoded(content)
    if "\0" in text or text.count(_UNREADABLE) > content.count(_UNREADABLE.encode()):
        # In another encoding, no statement can be trusted to mean what was written.
        compile(content, file, "exec", _FLAGS, dont_inherit=True)
    run(text, file, namespace)


def run(text: str, file: str, namespace: dict[str, Any]) -> None:
    _import_submodules_in_use(text)
    lines = [f"{line}\n" for line in re.split(r"\r\n?|\n", text.removesuffix("\n"))]
    linecache.cache[file] = (len(text), None, lines, file)
    found = [one for whole in statements.split(text) for one in statements.one_name_each(whole)]
    compiled = {one: _compiled(one, file) for one in found if not _is_left_out(one, found[0])}
    # Diagnosis parses these lines, so they must be sound Python.
    for one, code in compiled.items():
        if isinstance(code, dict):
            lines[one.lines] = ["\n"] * len(lines[one.lines])
    name = state.shown_names.get(file) or (_running[-1][0] if _running else file)
    for number, (one, code) in enumerate(compiled.items()):
        key, place = f"{name} {number}", faults.place(file, one.lines.start + 1)
        _running.append((key, place or (_running[-1][1] if _running else ""), one.text))
        try:
            _run_statement(one, code, namespace)
        finally:
            _running.pop()
    if _running and state.loading:
        _report(STARTING)


def _is_left_out(statement: Statement, first: Statement) -> bool:
    match statement.node:
        case ast.ImportFrom(module="__future__"):
            return True  # Jupyter allows these anywhere, and the only one that matters is on.
        case ast.ImportFrom(names=[ast.alias(name="get_ipython")]):
            return True  # IPython's would return None here.
        case ast.Expr(value=ast.Constant()):
            return statement is not first  # By itself, it would become the docstring.
    return False


def _compiled(statement: Statement, file: str) -> types.CodeType | dict[str, Any]:
    """Return the statement's code, or a description of its syntax error."""
    try:
        if statement.node:
            tree = ast.Module([statement.node], [])
            return compile(tree, file, "exec", _FLAGS, dont_inherit=True)
        text = "\n" * statement.lines.start + statement.text + "\n"
        return compile(text, file, "exec", _FLAGS, dont_inherit=True)
    except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
        return faults.describe(error)


def _run_statement(
    statement: Statement, code: types.CodeType | dict[str, Any], namespace: dict[str, Any]
) -> None:
    fault = code if isinstance(code, dict) else None
    has_ended_a_worker = state.loading and _report(STARTING)
    if isinstance(code, types.CodeType) and not has_ended_a_worker:
        try:
            if inspect.iscoroutine(outcome := eval(code, namespace)):
                importlib.import_module("asyncio").run(outcome)
            return _after_star_import(statement, namespace)
        except BaseException as error:
            if isinstance(error, KeyboardInterrupt) and not state.ask_for_data:
                raise
            fault = faults.describe(error)
    _report(FAILED, fault)
    _lose(dict.fromkeys(_lost_with(statement, namespace), _running[-1][0]), namespace)


def _report(event: str, *details: Any) -> Any:
    if state.ask_for_data and state.reports_statements and os.getpid() == state.pid:
        return state.ask_for_data(event, (*_running[-1], *details), {})
    return None


def _lost_with(statement: Statement, namespace: dict[str, Any]) -> set[str]:
    match statement.node:
        case ast.Import(names=[ast.alias(name=name, asname=None)]):
            # `import a.b` still gives `a`, if only `b` is missing.
            if (package := name.partition(".")[0]) in sys.modules:
                namespace[package] = sys.modules[package]
                return set()
        case ast.stmt() as block if not (statement.is_import or statement.is_definition):
            # An import inside a block is whole, wherever the block then failed.
            imports = [one for one in ast.walk(block) if isinstance(one, ast.alias)]
            imported = {one.asname or one.name.partition(".")[0] for one in imports}
            return statement.defines - (imported & namespace.keys())
    return statement.defines


def _lose(lost: dict[str, str], namespace: dict[str, Any]) -> None:
    """Remove the names, so that no earlier definition takes the place of one that failed."""
    for name in lost:
        namespace.pop(name, None)
    if lost:
        namespace.setdefault(LOST, {}).update(lost)
        namespace.setdefault("__getattr__", functools.partial(_refuse, namespace[LOST]))


def _refuse(lost: dict[str, str], name: str) -> None:
    """Another file that asks for a lost name gets the same error as this file's own code."""
    if name in lost:
        raise NameError(f"name {name!r} is not defined")
    raise AttributeError(f"this module has no attribute {name!r}")


def _after_star_import(statement: Statement, namespace: dict[str, Any]) -> None:
    if isinstance(node := statement.node, ast.ImportFrom) and ANY_NAME in statement.defines:
        module = builtins.__import__(node.module or "", namespace, None, ["*"], node.level)
        _lose(_still_lost(vars(module)), namespace)


def _still_lost(namespace: dict[str, Any]) -> dict[str, str]:
    return {name: key for name, key in namespace.get(LOST, {}).items() if name not in namespace}


def add_builtins() -> None:
    vars(builtins).update(display=_display, get_ipython=_PlainShell)


def _import_submodules_in_use(text: str) -> None:
    """After `import email`, email.policy works only if something else happened to load it."""
    for name, attribute in set(_DOTTED.findall(text)):
        with contextlib.suppress(ImportError):
            if not hasattr(importlib.import_module(name), attribute):
                importlib.import_module(f"{name}.{attribute}")


def _display(*shown: Any, **_: Any) -> None:
    print(*shown)


def _run_script(line: str, namespace: dict[str, Any]) -> None:
    """Do as `%run` does: the file has names of its own, which are then copied, unless with -i."""
    words = shlex.split(line)
    name = next((word for word in words if not word.startswith("-")), "")
    file = os.path.abspath(f"{name.removesuffix('.py')}.py")
    if not os.path.isfile(file):
        raise FileNotFoundError(f"%run found no Python file called {name}")
    if "-i" in words:
        return run_file(file, namespace)
    own = {"__name__": Path(file).stem if "-n" in words else "__main__", "__file__": file}
    run_file(file, own)
    namespace.update({name: value for name, value in own.items() if not name.startswith("__")})
    _lose(_still_lost(own), namespace)


class _PlainShell:
    """What get_ipython() gives."""

    def run_line_magic(self, magic: str, line: str, *_: Any) -> Any:
        caller = sys._getframe(1)
        if magic == "run":
            return _run_script(line, caller.f_globals)
        if magic not in TRANSPARENT_MAGICS:
            return None
        try:
            code = compile(line, "<magic>", "eval")
        except SyntaxError:
            code = compile(line, "<magic>", "exec")
        return eval(code, caller.f_globals, caller.f_locals)

    def run_cell_magic(self, magic: str, line: str, cell: str) -> None:
        if magic in TRANSPARENT_MAGICS:
            run(cell, "<magic>", sys._getframe(1).f_globals)
        elif magic == "writefile":
            # A later cell may import the file, or read it.
            *options, name = shlex.split(line)
            with open(name, "a" if options else "w", encoding="utf-8") as file:
                file.write(cell)
            state.shown_names[os.path.abspath(name)] = name
            importlib.invalidate_caches()

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_"):
            raise AttributeError(name)
        return lambda *arguments, **options: []
