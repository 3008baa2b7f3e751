"""Keeps a student's model fitted and up to date, and puts the page's questions to it in turn."""

import contextlib
import queue
import threading
import time
from collections.abc import Callable
from concurrent.futures import Future
from dataclasses import dataclass, replace
from typing import Any

from autograder.core import commands
from autograder.core.errors import UserError
from autograder.course.model import Task
from autograder.course.settings import Settings
from autograder.explore import topics
from autograder.explore.answers import Reading, diagnosed, plain_errors, reading_of
from autograder.explore.findings import Progress, examine, fit_for_new_rows
from autograder.explore.history import ModelHistory
from autograder.explore.model import Model
from autograder.explore.view import View, with_history
from autograder.grading.session import Session
from autograder.grading.submission import Submission
from autograder.worker.host.launcher import Launcher

LOOK_SECONDS = 0.4  # Between two looks at the student's files.
BUSY = "Your model is being fitted. Its answer will come as soon as that is done."


@dataclass(frozen=True)
class ModelSource:
    submission: Submission
    fingerprint: str  # Of all that the model depends on.


class Superseded(BaseException):
    """Abandons a fit whose code is out of date. It must not be taken for a fault."""


class Explorer:
    """One thread at a time owns the worker, through `refresh` and `run`. Any may ask questions."""

    def __init__(
        self,
        task: Task,
        settings: Settings,
        launcher: Launcher,
        read_work: Callable[[], ModelSource],
        history: ModelHistory,
        on_progress: Progress = lambda doing: None,
        command: commands.Command = commands.in_terminal,
    ) -> None:
        self.task, self.settings = settings.with_targets(task), settings
        self.launcher, self.read_work, self.history = launcher, read_work, history
        self.on_progress, self.command = on_progress, command
        warm_up(launcher)
        self._work, self._looked_at = read_work(), time.monotonic()
        self.subject = topics.subject_of(task, self._work.submission)
        # The view, or else why there is none. `version` counts how often these have changed.
        self.view: View | None = None
        self.problem, self.version = "", 0
        self.doing = "Starting"
        self.stopped = threading.Event()
        self._questions: queue.SimpleQueue[tuple[Callable[[], Reading], Future]] = (
            queue.SimpleQueue()
        )
        self._shown: str | None = None  # The fingerprint of the code that the view is of.
        self._history_stamp: object = None  # As it was when the view was made.
        self._session: Session | None = None
        self._model: Model | None = None

    def explain(self, number: int, threshold: float | None = None) -> Reading:
        """Return the answer and its reasons for a held-out row."""

        def question() -> Reading:
            assert self.view
            row = self.view.findings.row(number)
            model = replace(self.view.findings.model_for(number), threshold=threshold)
            return reading_of(model, row, self.subject.card(row))

        return self._ask(question)

    def try_on(self, given: Any, threshold: float | None = None) -> Reading:
        with plain_errors(self.task):
            row, card = self.subject.read(given)

        def question() -> Reading:
            assert self._model
            return reading_of(replace(self._model, threshold=threshold), row, card)

        return self._ask(question)

    def run(self, on_change: Callable[[], None] = lambda: None) -> None:
        """Answer questions and follow edits, until `stopped` is set."""
        try:
            while not self.stopped.is_set():
                if self.refresh():
                    on_change()
                with contextlib.suppress(queue.Empty):
                    self._answer(*self._questions.get(timeout=LOOK_SECONDS))
        finally:
            self.close()

    def refresh(self) -> bool:
        """Follow the code, the checks and a worker that has ended. Say whether there is news."""
        self._look()
        is_news = self._work.fingerprint != self._shown
        try:
            if is_news or (self._model and not self._model.student.worker.running):
                self._fit(self._work)
            elif self.view and self.history.stamp() != self._history_stamp:
                is_news = self._follow_history(self.view)
        except Superseded:
            self._shown = None
            return False
        self.version += is_news
        self.doing = ""
        return is_news

    def close(self) -> None:
        self.stopped.set()
        if self._session:
            self._session.stop()

    def _fit(self, work: ModelSource) -> None:
        self._report("Loading your code")
        if self._session:
            self._session.stop()
        self._session = session = Session(work.submission, self.launcher, self._on_wait)
        self._model, self._shown = None, work.fingerprint
        try:
            with diagnosed(self.task, session, self.settings):
                student = session.begin(self.task, self.settings)
                self.subject = topics.subject_of(self.task, work.submission)
                findings = examine(student, self.subject, self._report)
                self._report("Looking at its mistakes")
                view = self._with_history(View(self.task, findings, self.subject.review(findings)))
                model = findings.models[0]
                if not self.subject.fitted_on:
                    model = fit_for_new_rows(student, self.subject)
            self.view, self.problem, self._model = view, "", model
        except UserError as error:
            self.view, self.problem = None, str(error)

    def _with_history(self, view: View) -> View:
        self._history_stamp = self.history.stamp()
        return with_history(view, self._shown or "", self.history.entries(), self._report)

    def _follow_history(self, before: View) -> bool:
        try:
            with plain_errors(self.task):
                self.view = view = self._with_history(before)
        except UserError as error:
            self.view, self.problem = None, str(error)
            return True
        return (view.standing, view.compared) != (before.standing, before.compared)

    def _report(self, doing: str) -> None:
        self.doing = doing
        self.on_progress(doing)

    def _look(self) -> None:
        if time.monotonic() - self._looked_at >= LOOK_SECONDS:
            # An editor may be in the middle of a save. The next look will do.
            with contextlib.suppress(UserError, OSError):
                self._work = self.read_work()
            self._looked_at = time.monotonic()

    def _on_wait(self, *_: object) -> None:
        self._look()
        if self._work.fingerprint != self._shown or self.stopped.is_set():
            raise Superseded

    def _ask(self, question: Callable[[], Reading]) -> Reading:
        reply: Future[Reading] = Future()
        self._questions.put((question, reply))
        while not self.stopped.is_set():
            with contextlib.suppress(TimeoutError):
                return reply.result(LOOK_SECONDS)
        raise UserError("The explorer has stopped.")

    def _answer(self, question: Callable[[], Reading], reply: Future) -> None:
        try:
            if not self._model:
                raise UserError(self.problem or BUSY)
            with plain_errors(self.task):
                reply.set_result(question())
        except UserError as error:
            reply.set_exception(error)
        except Superseded:
            self._shown = None
            reply.set_exception(UserError(BUSY))


def warm_up(launcher: Launcher) -> None:
    """Let the worker import its libraries while this process reads the data."""
    launcher.warm_up([f"{__package__}.probes"])
