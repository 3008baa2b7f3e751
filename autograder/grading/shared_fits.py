"""Fitting a model once for all the students who hand it in, and for all of one's own runs.

A student's worker gives the model's recipe. A worker that holds no student's code follows it, and
the task's rules are tried there. Its replies are kept under that recipe, and stand in for the
student's own wherever a rule asks the very same thing.

So a false recipe earns only what writing that model would, and no other student ever meets it.
The rules still run for each student, and a failure is looked into in the student's own worker.

Nearest-neighbours models that differ only in k and weights also share their search for neighbours.
A worker is never sent the test labels, so nothing that is kept can hold them.
"""

import contextlib
import hashlib
import json
import pickle
from collections import deque
from collections.abc import Callable, Iterator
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
    too_slow: str = ""  # The hash of the call that ran out of time.

    def record(self, student: Student, call: tuple, ask: Ask) -> Reply:
        if not _uses_only_the_model(probe=call[1]):
            self.can_be_shared = False
            raise Failure("The rule needs more than the model.", "error", ends_task=True)
        try:
            reply = ask()
        except OutOfTimeError:
            # The machine may have been busy, so this is handed on to nobody.
            self.can_be_shared, self.too_slow = False, _hash(call)
            raise
        # An exception has to be shown at the student's own line.
        self.can_be_shared &= not reply.fault
        self.kept.append((_hash(call), asdict(reply)))
        return reply

    def replay(self, student: Student, call: tuple, ask: Ask) -> Reply:
        asked = _hash(call) if self.kept or self.too_slow else None
        if self.kept and self.kept[0][0] == asked:
            return Reply(**self.kept.popleft()[1])
        self.kept.clear()
        if asked == self.too_slow:
            raise OutOfTimeError
        return ask()


def share(
    student: Student, session: Session, settings: Settings, on_all_data: bool, cache: Cache | None
) -> Student:
    """Return the task's code in a new turn. If its model can be shared, its replies are known."""
    task, model = student.task, student.model
    # At home, a second worker would cost more than a fit on the fixtures is likely to save.
    if not (cache and (settings.marking or on_all_data) and _builds_a_model(task)):
        return student
    replies = Replies()
    if recipe := _recipe(student):
        replies = _Fit(recipe, student, session, settings, on_all_data, cache).replies()
    student = session.begin(task, settings, on_all_data)
    student.model = model
    student.relay = replies.replay if replies.kept or replies.too_slow else None
    return student


@dataclass(frozen=True)
class _Fit:
    """One recipe, tried on one task's rules."""

    recipe: str
    student: Student
    session: Session
    settings: Settings
    on_all_data: bool
    cache: Cache

    def replies(self) -> Replies:
        key = ("replies", self.recipe, self.student.model, self._circumstances)
        with self.cache.working_on(key):
            if (kept := _load(self.cache, key)) is not None:
                return Replies(deque(kept))
            fresh = self._fitted_apart()
            kept = list(fresh.kept) if fresh.can_be_shared else []
            _store(self.cache, key, kept)
        # At home, nobody should wait out the time limit twice.
        return Replies(deque(kept), too_slow="" if self.settings.marking else fresh.too_slow)

    @property
    def _circumstances(self) -> tuple:
        task, settings = self.student.task, self.settings
        asked = (task, self.on_all_data, settings.seed, settings.time_factor, settings.marking)
        return asked, fingerprints.grader_fingerprint(task.module), fingerprints.versions()

    def _fitted_apart(self) -> Replies:
        task, replies = self.student.task, Replies()
        rules = [rule for rule in rules_of(task) if rule.full == self.on_all_data]
        source = STAND_IN.format(name=task.name, recipe=self.recipe).encode()
        self.session.stop()  # A launcher runs one worker.
        work = Files(".", {f"{task.module}.py": source})
        with Session(work, self.session.launcher, on_wait=self.session.on_wait) as apart:
            try:
                stand_in = apart.begin(task, self.settings, self.on_all_data)
            except Failure as failure:
                reason = f"A shared model could not be loaded: {failure.finding}"
                raise MachineError(reason) from None
            with self._shared_neighbours(stand_in):
                stand_in.model, stand_in.relay = self.student.model, replies.record
                breach = first_breach(rules, stand_in, self.settings.seed)
        replies.can_be_shared &= not (breach and breach.status == "error")
        return replies

    @contextlib.contextmanager
    def _shared_neighbours(self, stand_in: Student) -> Iterator[None]:
        """Give the stand-in the searches of its family of models, and keep any new ones."""
        if not (family := neighbour_family(self.recipe)):
            yield
            return
        from autograder.probes import neighbours

        key = ("neighbours", family, self._circumstances)
        with contextlib.ExitStack() as lock:
            lock.enter_context(self.cache.working_on(key))
            if (known := _load(self.cache, key)) is not None:
                lock.close()  # The others need not wait for a vote.
            with contextlib.suppress(Failure):
                stand_in.aside().probe(neighbours.use_searches, "starting", known=known or {})
            yield
            if not known and stand_in.worker.running:
                with contextlib.suppress(Failure):
                    if found := stand_in.aside().probe(neighbours.searches, "ending").returned:
                        _store(self.cache, key, found)


def neighbour_family(recipe: str) -> str | None:
    """Return what a recipe has in common with those that have the same neighbours.

    Only plain values are left out, so a false recipe reaches no family but its own.
    """
    try:
        whole = json.loads(recipe)
        return json.dumps(whole) if _forget_the_vote(whole[0]) else None
    except (ValueError, LookupError, TypeError, RecursionError):
        return None


def _forget_the_vote(model: Any) -> bool:
    """Take k and weights out of a model's last step. Return False if that is no KNN."""
    match model:
        case ["model", _, "Pipeline", ["dict", settings]]:
            steps = dict(pair for _, pair in settings)["steps"]
            _, (_, last) = steps[1][-1]
            return _forget_the_vote(last)
        case ["model", _, "KNeighborsClassifier", ["dict", settings]]:
            for _, pair in settings:
                match pair:
                    case ["n_neighbors" | "n_jobs", int() | None]:
                        pair.pop()
                    case ["weights", "uniform" | "distance"]:
                        pair.pop()
            return True
    return False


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


def _store(cache: Cache, key: object, value: Any) -> None:
    with contextlib.suppress(wire.TooLargeError):
        content = wire.encode(value)
        cache.put(key, hashlib.sha256(content).digest() + content)


def _load(cache: Cache, key: object) -> Any:
    """Return None if nothing is kept, or if it is damaged."""
    entry, size = cache.get(key) or b"", hashlib.sha256().digest_size
    checksum, content = entry[:size], entry[size:]
    return wire.decode(content) if hashlib.sha256(content).digest() == checksum else None


def _uses_only_the_model(probe: Callable[..., Any] | None) -> bool:
    from autograder.probes.models import Build

    return bool(probe) and list(probe.__annotations__.values())[:1] == [Build]


def _hash(call: tuple) -> str:
    """Large arrays are hashed where they lie."""
    digest = hashlib.sha256()
    rest = pickle.dumps(call, protocol=5, buffer_callback=lambda data: digest.update(data.raw()))
    digest.update(rest)
    return digest.hexdigest()
