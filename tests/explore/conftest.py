import contextlib
import threading
from dataclasses import dataclass
from pathlib import Path

import pytest

from autograder.course import material
from autograder.course.settings import Settings
from autograder.explore import topics
from autograder.explore.explorer import Explorer, ModelSource
from autograder.explore.history import ModelHistory
from autograder.explore.server import serving
from autograder.grading.submission import Files
from autograder.worker.host import launcher
from tests.helpers import wait_until


@dataclass
class Running:
    """An explorer with its server, on code that a test can change."""

    module: str
    code: str
    explorer: Explorer = None
    address: str = ""

    def work(self):
        return ModelSource(Files("exercises", {f"{self.module}.py": self.code.encode()}), self.code)

    def edit(self, more_code):
        self.code = f"{material.solution(self.module)}\n{more_code}"
        # The version alone will not do: a change to the history moves it too.
        wait_until(lambda: self.explorer._shown == self.code and not self.explorer.doing)
        return self.explorer.view


@contextlib.contextmanager
def exploring(module, launcher, more_code="", history=None):
    running = Running(module, f"{material.solution(module)}\n{more_code}")
    history = history or ModelHistory(Path("no history"))
    explorer = Explorer(topics.find_task(module), Settings(), launcher, running.work, history)
    explorer.refresh()
    thread = threading.Thread(target=explorer.run)
    thread.start()
    try:
        with serving(explorer) as running.address:
            running.explorer = explorer
            yield running
    finally:
        explorer.stopped.set()
        thread.join()


def subject_of(module):
    return topics.subject_of(topics.find_task(module))


def titanic_model(last_step, imports=""):
    model = f"make_pipeline(build_preprocessor(), {last_step})"
    return f"{imports}\ndef build_model():\n    return {model}\n"


UNSCALED = """
def build_model():
    unscaled = build_preprocessor().set_params(numbers__standardscaler="passthrough")
    return make_pipeline(unscaled, SVC())
"""


@pytest.fixture
def autograder(autograder, warm_launcher, monkeypatch):
    """As elsewhere, but without importing the libraries anew for each command."""
    monkeypatch.setattr(launcher, "make_launcher", lambda: contextlib.nullcontext(warm_launcher))
    return autograder
