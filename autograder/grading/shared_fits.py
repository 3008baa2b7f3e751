"""Fitting a model once for all the students who hand it in.

A student's worker gives the model's recipe. A worker that holds no student's code follows it, and
the task's rules are tried there. Its replies are kept under that recipe, and stand in for the
student's own wherever a rule asks the very same thing.

So a false recipe earns only what writing that model would, and no other student ever meets it.
The rules still run for each student, and a failure is looked into in the student's own worker.
"""

import contextlib
import hashlib
import pickle
from collections import deque
from collections.abc import Callable
from dataclasses import asdict, dataclass, field, replace
from typing import Any

from autograder.checks import Failure, Student
from autograder.core.errors import MachineError
from autograder.course import stub_signatures, syllabus
from autograder.course.model import Task
from autograder.course.settings import Settings
from autograder.grading import fingerprints
from autograder.grading.cache import Cache
from autograder.grading.rule_runner import first_breach, rules_of
from autograder.grading.session import Session
from autograder.grading.submission import Files
from autograder.worker import wire
from autograder.worker.host.client import Reply
from autograder.worker.host.watchdog import OutOfTimeError

# A function that takes longer does more than build a model, and its time has to count.
BUILDING_SECONDS = 2
MAX_RECIPE_CHARACTERS = 100_000

STAND_IN = """
from autograder.probes.recipes import follow

def {name}():
    return follow({recipe!a})
"""

Ask = Callable[[], Reply]


@dataclass
class Replies:
    """What one model answered, in order: a call's hash, and its reply."""

    kept: deque[tuple[str, dict[str, Any]]] = field(default_factory=deque)
    can_be_shared: bool = True

    def record(self, student: Student, call: tuple, ask: Ask) -> Reply:
        self.can_be_shared &= _uses_only_the_model(probe=call[1])
        try:
            reply = ask()
        except OutOfTimeError:
            # The machine may have been busy, so each student's own worker gets its own time.
            self.can_be_shared = False
            raise
        # An exception has to be shown at the student's own line.
        self.can_be_shared &= not reply.fault
        self.kept.append((_hash(call), asdict(reply)))
        return reply

    def replay(self, student: Student, call: tuple, ask: Ask) -> Reply:
        if not self.kept or self.kept[0][0] != _hash(call):
            self.kept.clear()
            return ask()
        return Reply(**self.kept.popleft()[1])


def begin(
    session: Session, task: Task, settings: Settings, on_all_data: bool, cache: Cache | None
) -> Student:
    """Do as `session.begin`. If the task's model can be shared, its replies are known already."""
    student = session.begin(task, settings, on_all_data)
    if not (cache and settings.marking and _builds_a_model(task)):
        return student
    replies = Replies()
    if recipe := _recipe(student):
        asked = (task, on_all_data, settings.seed, settings.time_factor, settings.marking)
        tools = (fingerprints.grader_fingerprint(task.module), fingerprints.versions())
        key = (recipe, student.model, asked, tools)
        with cache.working_on(key):
            if (kept := cache.get(key)) is None:
                session.stop()  # A launcher runs one worker.
                kept = _encoded(_fitted_apart(recipe, student, settings, on_all_data))
                cache.put(key, kept)
        replies.kept += wire.decode(kept)
    student = session.begin(task, settings, on_all_data)
    student.relay = replies.replay if replies.kept else None
    return student


def _builds_a_model(task: Task) -> bool:
    takes = stub_signatures.parameters(syllabus.modules()[task.module]).get(task.name)
    return takes == [] and task.target is not None and not task.by_hand


def _recipe(student: Student) -> str | None:
    from autograder.probes.recipes import recipe_of

    student.watchdog = replace(student.watchdog, seconds=BUILDING_SECONDS)
    with contextlib.suppress(Failure):
        answer = student.probe(recipe_of, "when called")
        # What the function prints is shown with a failure, and a stand-in would not print it.
        if isinstance(answer.returned, str) and not answer.reply.printed:
            return answer.returned if len(answer.returned) <= MAX_RECIPE_CHARACTERS else None
    return None


def _fitted_apart(recipe: str, student: Student, settings: Settings, on_all_data: bool) -> Replies:
    task, replies = student.task, Replies()
    rules = [rule for rule in rules_of(task) if rule.full == on_all_data]
    source = STAND_IN.format(name=task.name, recipe=recipe).encode()
    with Session(Files(".", {f"{task.module}.py": source}), student.worker.launcher) as apart:
        try:
            stand_in = apart.begin(task, settings, on_all_data)
        except Failure as failure:
            raise MachineError(f"A shared model could not be loaded: {failure.finding}") from None
        stand_in.model, stand_in.relay = student.model, replies.record
        breach = first_breach(rules, stand_in, settings.seed)
    replies.can_be_shared &= not (breach and breach.status == "error")
    return replies


def _encoded(replies: Replies) -> bytes:
    with contextlib.suppress(wire.TooLargeError):
        return wire.encode(list(replies.kept) if replies.can_be_shared else [])
    return wire.encode([])


def _uses_only_the_model(probe: Callable[..., Any] | None) -> bool:
    from autograder.probes.models import Build

    return bool(probe) and list(probe.__annotations__.values())[:1] == [Build]


def _hash(call: tuple) -> str:
    """Large arrays are hashed where they lie."""
    digest = hashlib.sha256()
    rest = pickle.dumps(call, protocol=5, buffer_callback=lambda data: digest.update(data.raw()))
    digest.update(rest)
    return digest.hexdigest()
