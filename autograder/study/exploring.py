"""`autograder explore` and `autograder try`, on the files of a workspace."""

import contextlib
import threading
import webbrowser
from collections.abc import Sequence

from rich.status import Status

from autograder.core.errors import UserError
from autograder.course.model import Task
from autograder.explore import terminal, topics
from autograder.explore.explorer import Explorer, ModelSource
from autograder.explore.history import ModelHistory
from autograder.explore.server import serving
from autograder.explore.trying import try_inputs
from autograder.feedback.terminal import Screen, WaitReporter
from autograder.grading.session import Session
from autograder.source import syntax
from autograder.study import task_fingerprints
from autograder.study.standings import Study
from autograder.worker.host.launcher import Launcher


def explore(study: Study, screen: Screen, launcher: Launcher, name: str, browser: bool) -> None:
    task = topics.find_task(name)
    if _is_in_notebook(study, task):
        raise UserError(f'Your model is in a notebook. Run this there: explore("{task.module}")')

    def read_work() -> ModelSource:
        work = study.read_work()
        return ModelSource(work, task_fingerprints.fingerprint(work, task))

    def show_progress(doing: str) -> None:
        if isinstance(spinner, Status):
            spinner.update(doing)

    def show_news() -> None:
        screen.say()
        if explorer.view:
            terminal.show_standing(screen, explorer.view)
        else:
            screen.say(terminal.plain(explorer.problem), "yellow")
        screen.say(f"Save exercises/{task.module}.py, and the page follows. Ctrl-C stops.", "dim")

    history = ModelHistory.of(study.root, task.id)
    with contextlib.ExitStack() as running, contextlib.suppress(KeyboardInterrupt):
        with screen.busy("Reading the data") as spinner:
            explorer = Explorer(task, study.settings, launcher, read_work, history, show_progress)
            running.callback(explorer.close)
            address = running.enter_context(serving(explorer))
            screen.console.print(f"Open {address}", markup=False, soft_wrap=True)
            if browser:
                # Some browsers do not come back until they are closed.
                threading.Thread(target=webbrowser.open, args=[address], daemon=True).start()
            is_ready = explorer.refresh()
        if is_ready:
            show_news()
        explorer.run(show_news)


def try_on(
    study: Study, screen: Screen, launcher: Launcher, name: str, inputs: Sequence[str]
) -> None:
    task = topics.find_task(name)
    if _is_in_notebook(study, task):
        raise UserError(
            f'Your model is in a notebook. Run this there: try_on("{task.module}", ...)'
        )
    with (
        Session(study.read_work(), launcher, WaitReporter(screen)) as session,
        screen.busy("Fitting your model"),
    ):
        answers = try_inputs(task, session, study.settings, inputs, screen.command)
    terminal.show_answers(screen, answers)


def _is_in_notebook(study: Study, task: Task) -> bool:
    """Say whether the task was last graded in a notebook, and its file is still untouched."""
    attempt = study.progress.attempts.get(task.id)
    if not (attempt and attempt.in_notebook):
        return False
    code = study.read_work().files.get(f"{task.module}.py", b"")
    with contextlib.suppress(*syntax.UNPARSABLE):
        own = [node for node in syntax.parse(code).body if getattr(node, "name", "") == task.name]
        return all(map(syntax.is_stub, own))
    return False
