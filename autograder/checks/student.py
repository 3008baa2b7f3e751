"""The student's code for one task, as a grader sees it."""

import functools
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from autograder.checks import common_mistakes, crashes
from autograder.checks.answer import Answer
from autograder.checks.data_files import DataError
from autograder.checks.targets import Background, Miss
from autograder.checks.trial import Failure, Trial
from autograder.core.errors import PackError
from autograder.course import contents, syllabus
from autograder.course.syllabus import Task
from autograder.worker import wire
from autograder.worker.host import machine_failures
from autograder.worker.host.client import GarbledReplyError, Reply, Worker
from autograder.worker.host.watchdog import Watchdog

ON_PUBLIC_DATA = "This was checked on public data. Marking uses other, private data."
ON_PRIVATE_DATA = "This was marked on private data."


@dataclass
class Student:
    task: Task
    worker: Worker
    watchdog: Watchdog
    location: str = ""  # Of the task's definition.
    uses: list[str] = field(default_factory=list)  # The ids of the tasks that its code reaches.
    follows_another: bool = False  # An earlier task ran in this very process.
    notes: list[str] = field(default_factory=list)
    trial: Trial = field(default_factory=lambda: Trial({}))
    doing: str = ""
    marking: bool = False
    variant: str = ""  # The code of this student's own data, if the exercise has such data.
    saw_private: bool = False  # From then on, no input or output may be shown.
    model: dict[str, Any] | None = None  # An outline of the model that the task builds.
    waives_targets: bool = False  # To see whether anything but a target stands in the way.
    # Given a call and the way to ask the worker, it returns the reply, which it may have already.
    relay: Callable[["Student", tuple, Callable[[], Reply]], Reply] | None = None

    def call(self, **arguments: Any) -> Answer:
        """Call the task's function in the worker."""
        return self._run(Answer(self.task.name, arguments, trial=self.trial))

    def probe(self, probe: Callable[..., Any], doing: str, /, **arguments: Any) -> Answer:
        """Run `probe(the task's function or class, **arguments)` in the worker.

        `doing` says what it does, as in "fitted on 4,000 images".
        """
        return self._run(Answer(self.task.name, arguments, probe, doing, trial=self.trial))

    def held_out(self, name: str) -> Path:
        """Return the exercise's private/NAME when marking, and its data/NAME at home."""
        folder = syllabus.modules()[self.task.module].folder
        path = folder / (contents.PRIVATE if self.marking else "data") / name
        if not path.is_file():
            raise DataError(
                f"{path} is missing. A held-out file needs two versions of one name: "
                f"private/{name} for marking, and data/{name}, with other rows, for students."
            )
        self.saw_private |= self.marking
        self.note(ON_PRIVATE_DATA if self.marking else ON_PUBLIC_DATA)
        return path

    def note(self, text: str) -> None:
        """Show a line under the verdict, pass or fail."""
        if text not in self.notes:
            self.notes.append(text)

    def target(self, name: str | None = None) -> float:
        """Return the task's target, or a further one by its name, as the course has set it."""
        if (target := self.task.target_named(name)) is None:
            line = f"targets = {{ {name} = 0.8 }}" if name else "target = 0.8"
            raise PackError(
                f"{self.task.id} has no such target. In its exercise.toml, under "
                f"[tasks.{self.task.name}], add a line such as: {line}"
            )
        return target

    def measured(
        self,
        figure: str,
        value: float,
        target: float | str | None = None,
        at_most: bool = False,
        background: Background | None = None,
    ) -> bool:
        """Show a figure beside its target, pass or fail, and say whether it reaches it.

        `target` is the name of one of the task's further targets, or else a number. If a model
        misses it and the rule then fails, the student is told by how much, and why.
        """
        if target is None or isinstance(target, str):
            target = self.target(target)
        side = "at most" if at_most else "at least"
        where = " on the private data" if self.saw_private else ""
        self.notes.append(f"{figure}{where}: {value:.4f} (target: {side} {target:g})")
        # A figure exactly on its target must not miss by a rounding error.
        if self.waives_targets or (value <= target + 1e-12 if at_most else value >= target - 1e-12):
            return True
        self.trial.misses.append(Miss(figure, value, target, at_most, background or Background()))
        return False

    def aside(self, same_fit: bool = False) -> "Student":
        """Return the same code for a further look, whose notes and time count for nothing.

        Set `same_fit` to ask the model that this rule has fitted, since that fit may be shared.
        """
        return replace(
            self,
            notes=[],
            trial=Trial({}),
            watchdog=replace(self.watchdog, charged=0.0),
            relay=self.relay if same_fit else None,
        )

    def request_for(self, answer: Answer) -> tuple:
        """Return the arguments of the worker's `call`."""
        return self.task.name, answer.probe, answer.arguments, self.task.by_hand

    def _run(self, answer: Answer) -> Answer:
        self.trial.answers.append(answer)
        self.doing = answer.doing
        request = self.request_for(answer)
        ask = functools.partial(self.worker.request, self.watchdog, wire.Request.CALL, *request)
        try:
            with crashes.explained(lambda: answer.call, self.watchdog):
                answer.received = self.relay(self, request, ask) if self.relay else ask()
                if fault := answer.received.fault:
                    machine_failures.check_fault(fault, self.watchdog.memory)
                else:
                    _unpack(answer)
        except Failure as failure:
            failure.answer = answer
            raise
        return answer


def _unpack(answer: Answer) -> None:
    try:
        outcome = answer.received.value
        answer.returned = wire.decode(outcome["returned"])
        answer.changed = [str(name) for name in outcome["changed"]]
        answer.overwrote = bool(outcome["overwrote"])
        banned, location = map(str, outcome["banned"] or ("", ""))
    except wire.MALFORMED:
        raise GarbledReplyError from None
    if banned:
        finding = f"{answer.name} called {banned}."
        raise Failure(finding, "failed", common_mistakes.NOT_BY_HAND, location, ends_task=True)
