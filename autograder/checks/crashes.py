"""Plain words for code that raised, ran too long, or took its process down."""

import contextlib
import signal
from collections.abc import Callable, Iterator
from dataclasses import replace

from autograder.checks import common_mistakes
from autograder.checks.trial import Failure
from autograder.worker.host import machine_failures
from autograder.worker.host.client import Fault, GarbledReplyError, WorkerDiedError
from autograder.worker.host.watchdog import OutOfMemoryError, OutOfTimeError, Watchdog

OUT_OF_MEMORY = "ran out of memory. Look for a list that never stops growing, or a huge array."

# Exceptions after which no other input is worth trying.
ENDINGS = {
    "MemoryError": OUT_OF_MEMORY,
    "RecursionError": "called itself without end. "
    "A function that calls itself needs a case where it stops.",
    "SystemExit": "called exit(). Return a result instead of ending the program.",
    "WantsInput": "called input(), but nobody can type during grading. "
    "Use the function's arguments.",
    "TooLargeError": "returned far more data than any right answer holds.",
}


def from_fault(fault: Fault, task_name: str, call: str, wanted: str = "") -> Failure:
    if fault.kind == "NotImplementedError" and fault.raised_by_student:
        finding = (
            "It still reaches `raise NotImplementedError`. Delete that line, and return a result."
            if fault.function == task_name
            else f"It needs {fault.function}, which you have not written yet. Write that first."
        )
        return Failure(finding, "todo", location=fault.location, ends_task=True, has_code=True)
    failure = Failure("", "error", location=fault.location, code=fault.code, subject=call)
    if fault.kind in ENDINGS:
        return replace(failure, finding=f"{call} {ENDINGS[fault.kind]}", ends_task=True)
    if fault.kind == "OffLimitsError":
        finding = f"{call} tried to use {fault.text}."
        return replace(failure, finding=finding, mistake=common_mistakes.OFF_LIMITS)
    text = fault.text.rstrip(".")
    finding = f"{call} raised {fault.kind}{text and ': '}{text}{wanted}."
    return replace(failure, finding=finding, fault=fault)


@contextlib.contextmanager
def explained(call: Callable[[], str], watchdog: Watchdog) -> Iterator[None]:
    """Turn the loss of a worker into a failure of whatever `call` names."""
    try:
        yield
    except OutOfTimeError:
        machine_failures.check_limits(watchdog.memory)  # A library may wait for memory without end.
        finding = f"{call()} was still running at the time limit of {watchdog.seconds:g} seconds."
        raise Failure(finding, "timeout", ends_task=True) from None
    except OutOfMemoryError:
        raise Failure(f"{call()} {OUT_OF_MEMORY}", "error", ends_task=True) from None
    except WorkerDiedError as death:
        machine_failures.check_death(death, watchdog.memory)
        raise Failure(f"{call()} {_death(death.exit_code)}", "error", ends_task=True) from None
    except GarbledReplyError:
        finding = f"{call()} interfered with the grader's messages."
        raise Failure(finding, "error", ends_task=True) from None


def _death(exit_code: int | None) -> str:
    if exit_code is None:
        return "ended the Python process."
    if exit_code >= 0:
        return f"ended the Python process, with exit code {exit_code}, instead of returning."
    return f"crashed the Python process ({signal.strsignal(-exit_code)})."
