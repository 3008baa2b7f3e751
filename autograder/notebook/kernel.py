"""Living in a student's kernel: its names, its output, and its one launcher."""

import atexit
import contextlib
import functools
import io
import logging
import os
import re
import sys
import warnings
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any, NamedTuple

from autograder.core import commands
from autograder.core.errors import UserError
from autograder.source import carrying_cell

if TYPE_CHECKING:
    from autograder.course.settings import Settings
    from autograder.worker.host.launcher import Launcher

DEFINITION = re.compile(r"^[ \t]?(?:def|class)\s+(\w+)", re.MULTILINE)


class BrokenCell(NamedTuple):
    error: str
    earlier_value: Any  # What the name meant before the cell ran.


_before_this_cell: dict[str, Any] = {}
_about_to_define: dict[str, Any] = {}
_broken_cells: dict[str, BrokenCell] = {}


class CellError(Exception):
    """Fails a cell. Jupyter shows `shown`, not a traceback."""

    def __init__(self, summary: str, shown: str) -> None:
        super().__init__(summary)
        self.shown = shown

    def _render_traceback_(self) -> list[str]:
        return self.shown.splitlines()


def join() -> None:
    if shell := "IPython" in sys.modules and sys.modules["IPython"].get_ipython():
        shell.events.register("pre_run_cell", _note_the_name_check)
        shell.events.register("pre_run_cell", _note_definitions)
        shell.events.register("post_run_cell", _note_errors)


def course_settings(
    wanted: str | None = None, tier: str | None = None, time_factor: float = 1.0
) -> "Settings":
    """Load this notebook's course, which must have the module or task that is `wanted`."""
    from autograder.course.settings import Settings, handed_out_course, require_known

    course = handed_out_course()
    if isinstance(wanted, str):
        require_known(wanted)
    return Settings(
        tier or course.tier, time_factor=time_factor, packs=course.packs, targets=course.targets
    )


def namespace() -> dict[str, Any]:
    return vars(sys.modules["__main__"])


def history() -> list[str]:
    """Return the student's code in the cells that have been run."""
    return [carrying_cell.own_code(cell) for cell in namespace().get("_ih", [])]


def command(name: str, *arguments: str) -> str:
    """Write a command for a cell, after its import if this notebook lacks that."""
    call = commands.in_cell(name, *arguments)
    function = call.partition("(")[0]
    if getattr(namespace().get(function), "__module__", "") == __package__:
        return call
    return f"from {__package__} import {function}; {call}"


def run_by_nbgrader() -> bool:
    return "NBGRADER_EXECUTION" in os.environ


def _note_the_name_check(_: object) -> None:
    names = namespace()
    _before_this_cell.clear()
    _before_this_cell.update({"check": names["check"]} if "check" in names else {})


def _note_definitions(cell: Any) -> None:
    names = DEFINITION.findall(cell.raw_cell or "")
    _about_to_define.clear()
    _about_to_define.update({name: namespace().get(name) for name in names})


def _note_errors(outcome: Any) -> None:
    error = outcome and (outcome.error_before_exec or outcome.error_in_exec)
    for name, before in _about_to_define.items():
        _broken_cells.pop(name, None)
        if error and not isinstance(error, CellError):
            _broken_cells[name] = BrokenCell(type(error).__name__, before)


def broken_cell(name: str) -> BrokenCell | None:
    """Say how the last cell that tried to define `name` ended, if that was in an error."""
    return _broken_cells.get(name)


def give_back_the_name_check() -> None:
    """A test cell imports `check` afresh. A student's own helper of that name must survive it."""
    namespace().update(_before_this_cell)


@functools.cache
def launcher() -> "Launcher":
    from autograder.worker.host.launcher import make_launcher

    started = make_launcher()
    started.warm_up()
    atexit.register(started.close)
    return started


@contextlib.contextmanager
def quiet() -> Iterator[None]:
    """Keep the libraries' warnings and our tracebacks out of the cell's output."""
    disabled = logging.root.manager.disable
    logging.disable()
    try:
        with contextlib.redirect_stderr(io.StringIO()), warnings.catch_warnings(action="ignore"):
            yield
    except UserError as error:
        raise CellError(str(error), str(error)) from None
    except KeyboardInterrupt:
        raise CellError("interrupted", "Interrupted before it had finished.") from None
    finally:
        logging.disable(disabled)
