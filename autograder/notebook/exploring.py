"""`explore` and `try_on` as a cell's output, and the history of a notebook's models."""

import ast
import atexit
import contextlib
import functools
import html
import io
import tempfile
import threading
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from rich.console import Console

from autograder.core import paths
from autograder.core.errors import UserError
from autograder.core.result import TaskResult
from autograder.course.model import Task
from autograder.course.settings import Settings
from autograder.explore import page, terminal, topics
from autograder.explore.explorer import Explorer, ModelSource
from autograder.explore.history import ModelHistory
from autograder.explore.keeping import ModelKeeper
from autograder.explore.server import serving
from autograder.explore.trying import try_inputs
from autograder.feedback.terminal import Screen
from autograder.grading.session import Session
from autograder.notebook import kernel
from autograder.notebook.definitions import definition_of, fingerprint_of
from autograder.study.task_fingerprints import reached_in_cells
from autograder.worker.host.launcher import make_launcher

FRAME_HEIGHT = 860

# What the latest page needs, until another takes its place or the kernel ends.
_live = contextlib.ExitStack()
atexit.register(_live.close)


def show_page(name: str) -> None:
    from IPython.display import display

    settings = kernel.course_settings(name)
    task, names = topics.find_task(name), kernel.namespace()
    definition = definition_of(task.name, names)
    work = ModelSource(definition, fingerprint_of(task.name, names) if task.name in names else "")
    output = display({"text/plain": "Reading the data ..."}, raw=True, display_id=True)

    def show(text: str, markup: str = "") -> None:
        output.update({"text/plain": text} | ({"text/html": markup} if markup else {}), raw=True)

    _live.close()
    with contextlib.ExitStack() as starting:
        # A launcher of its own, so that test cells can run while the page is open.
        launcher = starting.enter_context(make_launcher())
        explorer = Explorer(
            task, settings, launcher, lambda: work, _history(task), command=kernel.command
        )
        starting.callback(explorer.close)
        explorer.on_progress = lambda doing: show(f"{doing} ...")
        explorer.refresh()
        explorer.on_progress = lambda doing: None
        if not explorer.view:
            show("")
            raise UserError(terminal.plain(explorer.problem))
        answering = threading.Thread(target=explorer.run, daemon=True)
        answering.start()
        starting.callback(answering.join)
        starting.callback(explorer.stopped.set)
        address = starting.enter_context(serving(explorer))
        terminal.show_standing(_screen(text := io.StringIO()), explorer.view)
        show(text.getvalue(), _framed(page.copy_to_keep(explorer, address)))
        _live.push(starting.pop_all())


def show_answers(name: str, inputs: Sequence[Any]) -> None:
    from IPython.display import publish_display_data

    settings = kernel.course_settings(name)
    task = topics.find_task(name)
    with Session(definition_of(task.name, kernel.namespace()), kernel.launcher()) as session:
        answers = try_inputs(task, session, settings, inputs, kernel.command)
    terminal.show_answers(_screen(text := io.StringIO()), answers)
    publish_display_data({"text/html": page.answers_alone(answers), "text/plain": text.getvalue()})


def compared(result: TaskResult, task: Task, session: Session, settings: Settings) -> list[str]:
    """Keep a model that a test cell has graded, and return what there is to say about it."""
    names = kernel.namespace()
    if not topics.can_explore(task) or task.name not in names:
        return []
    code = {"notebook": _code_of(task)}
    keeper = ModelKeeper(
        task,
        settings,
        _history(task),
        fingerprint_of(task.name, names),
        code,
        session.submission,
        True,
    )
    keeper.keep(result)
    with contextlib.suppress(KeyboardInterrupt):
        keeper.measure(session)
    news = keeper.news()
    pointer = f"To see what it gets wrong, run: {kernel.command('explore', task.module)}"
    return [*([news, pointer] if news else []), *keeper.problems()]


def _code_of(task: Task) -> str:
    """Return the statements that the model uses, as they were last run: imports first."""
    pieces = reached_in_cells(kernel.history(), task).values()
    nodes = dict.fromkeys(node for piece in reversed(pieces) for node in piece.nodes)
    imports = [node for node in nodes if isinstance(node, ast.Import | ast.ImportFrom)]
    others = [ast.unparse(node) for node in nodes if node not in imports]
    return "\n\n\n".join(["\n".join(sorted(map(ast.unparse, imports))), *others]).strip() + "\n"


def _history(task: Task) -> ModelHistory:
    try:
        return ModelHistory.of(paths.find_workspace(), task.id)
    except UserError:
        return ModelHistory.of(Path(_scratch().name), task.id)


@functools.cache
def _scratch() -> tempfile.TemporaryDirectory[str]:
    """Outside a workspace, as on Colab, models are kept for as long as the kernel runs."""
    return tempfile.TemporaryDirectory(prefix="autograder-history-")


def _framed(whole_page: str) -> str:
    # Jupyter drops the frame from a saved notebook that it does not trust, and keeps the words.
    return (
        "<p>If there is no page below, run this cell again.</p>"
        f'<iframe title="Inside your model" '
        f'style="width: 100%; height: {FRAME_HEIGHT}px; border: 1px solid #8886" '
        f'srcdoc="{html.escape(whole_page)}"></iframe>'
    )


def _screen(file: io.StringIO) -> Screen:
    return Screen(Console(file=file, width=100, force_jupyter=False, color_system=None), "utf-8")
