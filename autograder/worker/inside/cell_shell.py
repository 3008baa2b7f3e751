"""Inside a worker: IPython, running cells as a kernel would, and returning their outputs."""

import base64
import contextlib
import functools
import io
import json
import os
import sys
import traceback
import warnings
from pathlib import Path
from typing import Any

from IPython.core.compilerop import CachingCompiler
from IPython.core.displayhook import DisplayHook
from IPython.core.displaypub import DisplayPublisher
from IPython.core.interactiveshell import InteractiveShell
from traitlets.config import Config

from autograder.worker.inside import state

MAX_PRINTED_CHARACTERS = 200_000

_outputs: list[dict[str, Any]] = []
# A worker resets the warning filters for each request, but a kernel keeps them from cell to cell.
_filters: list[Any] = []
_warned: set[tuple[str, str, int]] = set()


class _Stream(io.TextIOBase):
    encoding = "utf-8"

    def __init__(self, name: str) -> None:
        self.name, self.room = name, MAX_PRINTED_CHARACTERS

    def write(self, text: str) -> int:
        if kept := text[: self.room]:
            if not (_outputs and _outputs[-1].get("name") == self.name):
                _outputs.append({"output_type": "stream", "name": self.name, "text": ""})
            _outputs[-1]["text"] += kept
            self.room -= len(kept)
        return len(text)


class _Values(DisplayHook):
    def write_output_prompt(self) -> None:
        pass

    def write_format_data(self, format_dict: Any, md_dict: Any = None) -> None:
        value = {"data": format_dict, "metadata": md_dict or {}, "execution_count": None}
        _outputs.append({"output_type": "execute_result", **value})


class _Displays(DisplayPublisher):
    def publish(self, data: Any, metadata: Any = None, *_: Any, **__: Any) -> None:
        _outputs.append({"output_type": "display_data", "data": data, "metadata": metadata or {}})


class _Compiler(CachingCompiler):
    def get_code_name(self, raw_code: str, transformed_code: str, number: int) -> str:
        name = super().get_code_name(raw_code, transformed_code, number)
        state.shown_names[name] = "your cell"  # So that what it does counts as the student's doing.
        return name


class _Shell(InteractiveShell):
    def enable_gui(self, gui: str | None = None) -> None:
        """There is no window to keep alive."""

    def ask_exit(self) -> None:
        """The cells after `exit()` still run."""

    def _showtraceback(self, etype: type, evalue: BaseException, stb: list[str]) -> None:
        error = {"ename": etype.__name__, "evalue": str(evalue), "traceback": stb}
        _outputs.append({"output_type": "error", **error})


@functools.cache
def _shell() -> Any:
    settings = Config({"HistoryManager": {"enabled": False}})
    return _Shell.instance(
        config=settings,
        displayhook_class=_Values,
        display_pub_class=_Displays,
        compiler_class=_Compiler,
    )


def prepare(files: dict[str, bytes], variables: dict[str, str]) -> None:
    for name, content in files.items():
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        Path(name).write_bytes(content)
    os.environ.update(variables, MPLBACKEND="module://matplotlib_inline.backend_inline")
    os.environ["IPYTHONDIR"] = str(Path.cwd().parent)
    warnings.resetwarnings()
    for category in (DeprecationWarning, PendingDeprecationWarning, ImportWarning, ResourceWarning):
        warnings.simplefilter("ignore", category)
    warnings.filterwarnings("default", category=DeprecationWarning, module="__main__")
    _shell()
    _filters[:] = warnings.filters
    if matplotlib := sys.modules.get("matplotlib"):
        # It was imported before this worker was forked, with a backend that shows nothing.
        matplotlib.rcParams["backend"] = os.environ["MPLBACKEND"]


def run(source: str) -> str:
    """Return, as JSON, the cell's outputs and the line at which it raised, or 0."""
    _outputs.clear()
    with (
        contextlib.redirect_stdout(_Stream("stdout")),
        contextlib.redirect_stderr(_Stream("stderr")),
    ):
        warnings.showwarning = _show_warning
        warnings.resetwarnings()
        warnings.filters = list(_filters)
        outcome = _shell().run_cell(source, store_history=True)
        _filters[:] = warnings.filters
    error = outcome.error_before_exec or outcome.error_in_exec
    # Code can switch tracebacks off, and nbgrader gives full marks for a cell that shows none.
    if error and not any(output["output_type"] == "error" for output in _outputs):
        _shell()._showtraceback(type(error), error, [repr(error)])
    frames = traceback.walk_tb(error and error.__traceback__)
    line = next((n for frame, n in frames if frame.f_code.co_filename in state.shown_names), 0)
    # IPython drops the blank lines at the top of a cell.
    above = source[: len(source) - len(source.lstrip())].count("\n")
    return json.dumps([_outputs, line and line + above], default=_as_text)


def _show_warning(
    message: Any, category: type, filename: str, lineno: int, *_: Any, **__: Any
) -> None:
    if (str(message), filename, lineno) not in _warned:
        _warned.add((str(message), filename, lineno))
        _Stream("stderr").write(f"{category.__name__}: {message}\n")


def _as_text(value: Any) -> str:
    return base64.b64encode(value).decode() if isinstance(value, bytes) else repr(value)
