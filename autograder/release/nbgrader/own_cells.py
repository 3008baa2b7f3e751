"""Running a notebook in a worker, for the sake of the cells that an instructor has added."""

import json
import math
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any

import nbformat

from autograder.checks import crashes, loaders
from autograder.checks.trial import Failure
from autograder.course import syllabus
from autograder.grading import worker_setup
from autograder.grading.jobs import Confinement
from autograder.grading.session import FULL_MEMORY, QUICK_MEMORY
from autograder.release.nbgrader import cell_shell
from autograder.release.nbgrader.cell_marks import failure
from autograder.release.nbgrader.released_cells import KitTest, is_graded_code
from autograder.source.notebooks import grade_id
from autograder.worker.host import machine_failures
from autograder.worker.host.client import Worker
from autograder.worker.host.launcher import START_SECONDS, Launcher, make_launcher
from autograder.worker.host.sandbox import SandboxLauncher
from autograder.worker.host.watchdog import Watchdog
from autograder.worker.wire import Request

LIBRARIES = [cell_shell.__name__, "autograder.notebook"]


def own_cells(cells: Iterable[Any], tests: Mapping[str, KitTest]) -> list[Any]:
    """Return the cells that hold more than a call of `check`."""
    only_the_kits = {name for name, test in tests.items() if not test.has_own_code}
    return [c for c in cells if c.cell_type == "code" and grade_id(c) not in only_the_kits]


def needs_running(cells: Iterable[Any], tests: Mapping[str, KitTest]) -> bool:
    """Whether a test of the instructor's, or a marker, depends on the notebook's output."""
    return any(map(is_graded_code, own_cells(cells, tests)))


def new_launcher(confinement: Confinement) -> Launcher:
    return SandboxLauncher(1, confinement.hidden) if confinement.sandboxed else make_launcher(1)


@dataclass
class NotebookRun:
    launcher: Launcher
    execute: Any  # nbgrader's step that this replaces, with the instructor's time limits.
    files: dict[str, bytes]  # What lies beside the notebook.
    variables: dict[str, str]

    def run(self, cells: list[Any]) -> None:
        """Give each cell its outputs. One that ends the worker costs only itself."""
        machine_failures.check_limits(QUICK_MEMORY)
        while deadly := self._run_until_the_end(cells):
            cells = [cell for cell in cells if cell is not deadly]

    def _run_until_the_end(self, cells: list[Any]) -> Any:
        setup = worker_setup.setup_for(next(iter(syllabus.modules().values())))
        worker = Worker(self.launcher, LIBRARIES, setup, loaders.serve)
        try:
            starting = Watchdog(START_SECONDS, FULL_MEMORY)
            worker.request(starting, Request.START_TASK, FULL_MEMORY)
            reply = worker.request(
                starting, Request.RUN, cell_shell.prepare, self.files, self.variables
            )
            if reply.fault:
                raise RuntimeError(f"IPython could not start: {reply.fault.text}")
            for number, cell in enumerate(cells, start=1):
                cell.outputs, cell.execution_count = self._outputs(worker, cell), number
                if not worker.running:
                    return cell
        finally:
            worker.stop()
        return None

    def _outputs(self, worker: Worker, cell: Any) -> list[Any]:
        limit = self.execute.timeout_func
        seconds = limit(cell) if limit else self.execute.timeout
        watchdog = Watchdog(seconds if seconds and seconds > 0 else math.inf, FULL_MEMORY)
        try:
            with crashes.explained(lambda: "This cell", watchdog):
                reply = worker.request(watchdog, Request.RUN, cell_shell.run, cell.source)
        except Failure as ending:
            return [failure(ending.finding)]
        if reply.fault:
            return [failure(f"{reply.fault.kind}: {reply.fault.text}")]
        try:
            outputs = nbformat.from_dict(json.loads(reply.value))
            return nbformat.v4.new_code_cell(outputs=outputs).outputs
        except (ValueError, TypeError, nbformat.ValidationError):
            return [failure("This cell's output is not of a kind that a notebook can hold.")]
