"""What a second run of a failing call showed. All that a worker reports is read as plain data."""

from dataclasses import dataclass, field, replace
from typing import Any

from autograder.checks import Student
from autograder.checks.display import FEW_DIGITS, printable
from autograder.checks.trial import NOTHING, Call, Failure
from autograder.core.steps import Listing, Step
from autograder.course import stub_signatures, syllabus
from autograder.diagnosis.steps import folding, stages, tracer
from autograder.worker import wire
from autograder.worker.inside.snapshot import snapshot

# Code that ran out of time runs again for this long. A library's call cannot be stopped so gently.
STOP_AFTER_SECONDS = 1.0
GIVE_UP_AFTER_SECONDS = 3.0
MAX_LISTED_LINES = 200


@dataclass(frozen=True)
class TaskCall:
    """A call that the student's code made to another of their tasks."""

    task_id: str
    key: str  # The same for calls with the same arguments.
    arguments: dict[str, Any] | None  # By the stub's names. None if they could not be kept.
    returned: Any
    raised: str
    text: str  # If it raised: the call, as one would type it.
    caller: str  # If it raised: the place of the line that made it.


@dataclass(frozen=True)
class Replay:
    steps: list[Step] = field(default_factory=list)
    few: list[Step] = field(default_factory=list)
    crash: list[tuple[str, Step]] = field(default_factory=list)  # By place, the outermost first.
    listings: list[Listing] = field(default_factory=list)
    calls: list[TaskCall] = field(default_factory=list)  # In the order in which they ended.
    complete: list[str] = field(default_factory=list)  # The tasks of which no call is missing.
    broken: TaskCall | None = None  # The outermost call inside which the failing one ended.
    printed: str = ""


def can_repeat(failure: Failure) -> bool:
    """Code that took its process down would only do so again."""
    return bool(failure.answer) and (failure.status == "timeout" or not failure.ends_task)


def repeat(
    failure: Failure, student: Student, with_lines: bool, corrections: dict[str, Any] | None = None
) -> Replay:
    """Run the call again. If it does not end as it did, nothing that was seen can be trusted."""
    first, is_endless = failure.answer, failure.status == "timeout"
    assert first
    if is_endless:
        student.watchdog = replace(student.watchdog, seconds=GIVE_UP_AFTER_SECONDS)
    answer = student.probe(
        tracer.watch,
        "watched",
        probe=first.probe,
        arguments=first.arguments,
        parameters=stub_parameters(student.uses),
        corrections=corrections or {},
        with_lines=with_lines,
        digits=max(failure.digits, FEW_DIGITS),
        seconds=STOP_AFTER_SECONDS if is_endless else None,
    )
    seen = _outcome(answer)
    returned = NOTHING if seen["returned"] is None else wire.decode(seen["returned"])
    if is_endless:
        is_the_same = seen["raised"] == tracer.Stopped.__name__
    else:
        is_the_same = ends_alike(first, returned, str(seen["raised"]))
    if not is_the_same:
        return Replay()
    return Replay(
        _steps(seen["all"]),
        _steps(seen["few"]),
        [(printable(str(place)), _step(step)) for place, step in seen["crash"]],
        [_listing(listing) for listing in seen["listings"][: folding.MANY_STEPS]],
        [_call(call, first) for call in seen["calls"] if call["task"] in student.uses],
        list(map(str, seen["complete"])),
        seen["broken"] and _call(seen["broken"], first),
        answer.reply.printed,
    )


def stages_of(call: Call, student: Student) -> list[Step]:
    """Return the stages of the model that this call built and fitted."""
    X, y = call.arguments["X"], call.arguments.get("y")
    return _steps(_outcome(student.probe(stages.walk, "taken apart", X=X, y=y)))


def ends_alike(call: Call, returned: Any, raised: str) -> bool:
    if fault := call.received.fault:
        return fault.kind == raised
    return not raised and bool(snapshot(returned) == snapshot(call.returned))


def stub_parameters(task_ids: list[str]) -> dict[str, list[str]]:
    """Return the parameters of those tasks that are functions and have any."""
    tasks = [syllabus.tasks()[task_id] for task_id in task_ids]
    found = {
        task.id: stub_signatures.parameters(syllabus.modules()[task.module]).get(task.name, [])
        for task in tasks
    }
    return {task_id: names for task_id, names in found.items() if names}


def _outcome(answer: Call) -> Any:
    # The probes catch what the student's code raises, so anything else is ours.
    if fault := answer.reply.fault:
        raise RuntimeError(f"{fault.kind}: {fault.text}")
    return answer.returned


def _steps(reported: list[dict[str, Any]]) -> list[Step]:
    return list(map(_step, reported[: folding.MANY_STEPS]))


def _step(step: dict[str, Any]) -> Step:
    depth = min(int(step["depth"]), 12)
    return Step(
        _text(step["code"]), _text(step["values"]), depth, int(step["line"]), int(step["listing"])
    )


def _listing(listing: dict[str, Any]) -> Listing:
    lines = [_text(line) for line in listing["lines"][:MAX_LISTED_LINES]]
    return Listing(_text(listing["file"]), int(listing["first_line"]), lines)


def _text(text: Any) -> str:
    return printable(str(text))[:500].replace("\n", " ")


def _call(facts: dict[str, Any], outermost: Call) -> TaskCall:
    def unpack(packed: bytes | str) -> Any:
        return wire.decode(packed) if isinstance(packed, bytes) else outermost.arguments[packed]

    packed, returned = facts["arguments"], facts.get("returned")
    return TaskCall(
        str(facts["task"]),
        str(facts["key"]),
        packed and {str(name): unpack(value) for name, value in packed.items()},
        NOTHING if returned is None else wire.decode(returned),
        str(facts.get("raised", "")),
        _text(facts.get("text", "")),
        _text(facts.get("from", "")),
    )
