"""`--pdb`: run the failing call again, in this process, under the debugger."""

import bdb
import importlib
import pdb
import sys
from pathlib import Path
from typing import Literal

from autograder.checks.trial import Failure
from autograder.course.syllabus import Task
from autograder.worker.inside import calling, importing


class _OwnCodeDebugger(pdb.Pdb):
    """Stops only in the student's files."""

    has_quit = False

    def is_skipped_module(self, module_name: str) -> bool:
        return not str(module_name).startswith(f"{importing.PACKAGE}.")

    def set_quit(self) -> None:
        self.has_quit = True
        super().set_quit()


def debug(task: Task, folder: Path, failure: Failure | None) -> Literal["quit", "continue"]:
    """Open the debugger where the code raised, or else at the start of the failing call."""
    debugger = _OwnCodeDebugger(skip=["*"], nosigint=True)
    answer = failure.answer if failure else None
    if failure is None or answer is None:
        return "continue"
    if importing.PACKAGE not in sys.modules:
        importing.install(folder.resolve())
    try:
        module = importlib.import_module(f"{importing.PACKAGE}.{task.module}")
        call = (getattr(module, task.name), answer.probe, answer.arguments)
        if answer.reply.fault and not failure.ends_task:
            calling.invoke(*call)
        else:
            print(
                "Entering the failing call. Type n for the next line, p NAME to print, c to go on."
            )
            debugger.runcall(calling.invoke, *call)
    except bdb.BdbQuit:
        return "quit"
    except (Exception, SystemExit) as error:
        _post_mortem(debugger, error)
    return "quit" if debugger.has_quit else "continue"


def _post_mortem(debugger: _OwnCodeDebugger, error: BaseException) -> None:
    """Cut the traceback down to the student's frames, and open the innermost."""
    own, step = [], error.__traceback__
    while step:
        if not debugger.is_skipped_module(step.tb_frame.f_globals.get("__name__", "")):
            own.append(step)
        step = step.tb_next
    if own:
        own[-1].tb_next = None
        debugger.reset()
        debugger.interaction(None, own[0])
