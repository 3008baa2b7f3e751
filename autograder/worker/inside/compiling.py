"""Compile a student's code so that what ran in their notebook or on their machine runs here.

Annotations are never evaluated, whatever the version of Python. An import that fails costs only
the code that uses it. IPython's own lines do nothing, unless they wrap Python or write a file.
"""

import __future__

import ast
import builtins
import contextlib
import copy
import importlib
import inspect
import os
import re
import shlex
import sys
import types
from typing import Any, NoReturn

from autograder.worker.inside import state

# Magics that run their Python as usual. That of any other is not the notebook's own.
TRANSPARENT_MAGICS = ("time", "capture", "prun")

# Packages that leave their submodules to be imported one by one.
_DOTTED = re.compile(r"\b(email|html|urllib|xml|concurrent|importlib|matplotlib)\.([a-z]\w+)")

_FORGIVING = """
try:
    pass
except ImportError as __error:
    __stand_in__(__error, globals(), {name!r}, {module!r})
"""


def compile_file(text: str | bytes, file: str, flags: int = 0) -> types.CodeType:
    flags |= __future__.annotations.compiler_flag
    tree = compile(text, file, "exec", flags | ast.PyCF_ONLY_AST, dont_inherit=True)
    assert isinstance(tree, ast.Module)
    _import_submodules_in_use(text if isinstance(text, str) else text.decode(errors="replace"))
    tree.body = [new for statement in tree.body for new in _forgiving(statement)]
    return compile(tree, file, "exec", flags, dont_inherit=True)


def run_cell(text: str, file: str, namespace: dict[str, Any]) -> None:
    outcome = eval(compile_file(text, file, ast.PyCF_ALLOW_TOP_LEVEL_AWAIT), namespace)
    if inspect.iscoroutine(outcome):
        import asyncio

        asyncio.run(outcome)


def add_builtins() -> None:
    vars(builtins).update(display=_display, get_ipython=_Shell, __stand_in__=_stand_in)


def _forgiving(statement: ast.stmt) -> list[ast.stmt]:
    """Give each name that a top-level import binds a `try` of its own."""
    if not isinstance(statement, ast.Import | ast.ImportFrom):
        return [statement]
    if getattr(statement, "module", "") == "__future__":
        return []  # Jupyter allows these anywhere, and the only one that matters is always on.
    statements: list[ast.stmt] = []
    for alias in statement.names:
        single = copy.copy(statement)
        single.names = [alias]
        if alias.name == "*":
            statements.append(single)
        elif alias.name != "get_ipython":  # IPython's would return None here.
            top = alias.name.partition(".")[0]
            package = top if top != alias.name and not alias.asname else ""
            guard = ast.parse(_FORGIVING.format(name=alias.asname or top, module=package)).body[0]
            for node in ast.walk(guard):
                ast.copy_location(node, statement)
            assert isinstance(guard, ast.Try)
            guard.body = [single]
            statements.append(guard)
    return statements


def _import_submodules_in_use(text: str) -> None:
    """After `import email`, email.policy works only if something else happened to load it."""
    for name, attribute in set(_DOTTED.findall(text)):
        with contextlib.suppress(ImportError):
            if not hasattr(importlib.import_module(name), attribute):
                importlib.import_module(f"{name}.{attribute}")


def _stand_in(error: ImportError, namespace: dict[str, Any], name: str, package: str) -> None:
    if type(error) not in (ImportError, ModuleNotFoundError):
        raise error
    namespace[name] = sys.modules.get(package) or _Missing(error)


class _Missing:
    """What could not be imported. It raises the import's error once an answer needs it."""

    def __init__(self, error: ImportError) -> None:
        self.__error = error

    def __refuse(self, *_: Any) -> NoReturn:
        raise self.__error.with_traceback(None)

    def __call__(self, *_: Any, **__: Any) -> Any:
        # A line such as drive.mount(...) may run while the file loads.
        return self if state.loading else self.__refuse()

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_"):
            raise AttributeError(name)
        return self()

    __bool__ = __contains__ = __getitem__ = __iter__ = __mro_entries__ = __refuse
    __add__ = __radd__ = __sub__ = __rsub__ = __mul__ = __rmul__ = __eq__ = __refuse
    __truediv__ = __rtruediv__ = __float__ = __index__ = __array__ = __refuse
    __hash__ = object.__hash__


def _display(*shown: Any, **_: Any) -> None:
    print(*shown)


class _Shell:
    """What get_ipython() gives."""

    def run_line_magic(self, magic: str, line: str, *_: Any) -> Any:
        if magic not in TRANSPARENT_MAGICS:
            return None
        caller = sys._getframe(1)
        try:
            code = compile(line, "<magic>", "eval")
        except SyntaxError:
            code = compile(line, "<magic>", "exec")
        return eval(code, caller.f_globals, caller.f_locals)

    def run_cell_magic(self, magic: str, line: str, cell: str) -> None:
        if magic in TRANSPARENT_MAGICS:
            run_cell(cell, "<magic>", sys._getframe(1).f_globals)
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
