"""Running a whole notebook in a worker, as a kernel would."""

import json
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from autograder.checks import crashes, loaders
from autograder.checks.trial import Failure
from autograder.course import syllabus
from autograder.course.source_notebooks import KIT, SourceCell, SourceNotebook
from autograder.grading import worker_setup
from autograder.grading.submission import WholeNotebook
from autograder.worker.host import machine_failures
from autograder.worker.host.client import Worker
from autograder.worker.host.launcher import START_SECONDS, Launcher
from autograder.worker.host.watchdog import Watchdog
from autograder.worker.inside import cell_shell
from autograder.worker.wire import Request

# Libraries that are slow to import, and safe to fork after.
PRELOADED = ("matplotlib", "numpy", "pandas", "scipy", "seaborn", "sklearn", "sympy", KIT)

Output = dict[str, Any]  # As a saved notebook holds it.


class NotebookStep(NamedTuple):
    number: int  # Its place in the student's notebook, or 0 if it was deleted there.
    source: str  # What is run.
    handed_in: str  # What the student's copy says.
    released: SourceCell | None


@dataclass
class Ran:
    step: NotebookStep
    outputs: list[Output] = field(default_factory=list)
    line: int = 0  # The cell's own line at which it raised, if it did.
    ending: Failure | None = None  # How it ended the worker, if it did.


def steps_of(work: WholeNotebook, source: SourceNotebook) -> list[NotebookStep]:
    """Return the code to run: the student's, with each locked cell as it is in the source."""
    missing, steps = dict(source.cells), []
    # Backwards, so that of several copies the last keeps its role, as in nbgrader.
    for number, cell in reversed(list(enumerate(work.cells, start=1))):
        released = missing.pop(cell.id, None)
        if (released or cell).kind == "code":
            text = released.source if released and released.is_locked else cell.source
            steps.append(NotebookStep(number, text, cell.source, released))
    # A deleted test comes last, where it sees all of the student's work.
    steps = steps[::-1] + [NotebookStep(0, c.source, "", c) for c in missing.values() if c.is_test]
    return [step for step in steps if not step.released or step.released.has_own_code]


def run_notebook(work: WholeNotebook, source: SourceNotebook, launcher: Launcher) -> list[Ran]:
    """Run every cell. One that ends the worker costs only itself."""
    machine_failures.check_limits(worker_setup.QUICK_MEMORY)
    cells = [Ran(step) for step in steps_of(work, source)]
    libraries = [cell_shell.__name__, *worker_setup.libraries_among(source.imports, PRELOADED)]
    setup = worker_setup.setup_for(next(iter(syllabus.modules().values())))
    while True:
        worker = Worker(launcher, libraries, setup, loaders.serve)
        try:
            _prepare(worker, work.files | source.files, source.stage)
            for cell in cells:
                if worker.running and not cell.ending:
                    _run_cell(worker, cell, source)
            if worker.running:
                return cells
        finally:
            worker.stop()


def _prepare(worker: Worker, files: dict[str, bytes], stage: str) -> None:
    variables = {"NBGRADER_EXECUTION": stage}
    variables |= {"NBGRADER_VALIDATING": "1"} if stage == "validate" else {}
    starting = Watchdog(START_SECONDS, worker_setup.FULL_MEMORY)
    worker.request(starting, Request.START_TASK, worker_setup.FULL_MEMORY)
    if fault := worker.request(starting, Request.RUN, cell_shell.prepare, files, variables).fault:
        raise RuntimeError(f"IPython could not start: {fault.text}")


def _run_cell(worker: Worker, cell: Ran, source: SourceNotebook) -> None:
    released = cell.step.released
    watchdog = Watchdog((released and released.seconds) or source.seconds, worker_setup.FULL_MEMORY)
    try:
        with crashes.explained(lambda: "This cell", watchdog):
            reply = worker.request(watchdog, Request.RUN, cell_shell.run, cell.step.source)
    except Failure as ending:
        cell.ending, cell.outputs = ending, [error_output(ending.finding)]
        return
    if reply.fault:
        cell.outputs = [error_output(f"{reply.fault.kind}: {reply.fault.text}")]
        return
    try:
        outputs, line = json.loads(reply.value)
        cell.outputs, cell.line = [dict(output) for output in outputs], int(line)
    except (ValueError, TypeError, OverflowError, RecursionError):
        cell.outputs = [error_output("This cell's output is not of a kind that a notebook holds.")]


def error_output(text: str, summary: str = "") -> Output:
    said = {"evalue": summary or text, "traceback": text.splitlines()}
    return {"output_type": "error", "ename": "CellError", **said}
