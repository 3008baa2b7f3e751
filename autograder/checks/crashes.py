"""Plain words for code that raised, ran too long, or took its process down."""

import contextlib
import signal
from collections.abc import Callable, Iterator
from typing import Any

from autograder.checks import causes, common_mistakes, machine
from autograder.checks.trial import Diagnosis, Failure
from autograder.worker.client import Fault, GarbledReplyError, WorkerDiedError
from autograder.worker.newest_libraries import RETIRED
from autograder.worker.watchdog import OutOfMemoryError, OutOfTimeError, Watchdog

OUT_OF_MEMORY = "ran out of memory. Look for a list that never stops growing, or a huge array."
ENDLESS = "Look for a loop that never ends, or for work that is done again and again."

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

SEARCH_TOO_BIG = Diagnosis(
    "search-too-big",
    "Make the search smaller: try fewer values, and fewer folds, such as cv=3. Or run the search "
    "once in your own script, and return a model with the best settings that it found.",
)
MODEL_TOO_SLOW = Diagnosis(
    "model-too-slow",
    "This model needs more time than the task allows. Choose a faster kind of model, or give this "
    "one less work, such as fewer trees, iterations or features.",
)


def from_fault(fault: Fault, task_name: str, call: str, wanted: str = "") -> Failure:
    line = f"\n    {fault.code}" if fault.code else ""
    if fault.kind == "NotImplementedError" and fault.raised_by_student:
        finding = (
            "It still reaches `raise NotImplementedError`. Delete that line, and return a result."
            if fault.function == task_name
            else f"It needs {fault.function}, which you have not written yet. Write that first."
        )
        return Failure(finding, "todo", location=fault.location, ends_task=True, has_code=True)
    if fault.kind in ENDINGS:
        finding = f"{call} {ENDINGS[fault.kind]}{line}"
        return Failure(finding, "error", location=fault.location, ends_task=True)
    mistake, text = common_mistakes.behind(fault), fault.text.rstrip(".")
    if fault.kind == "OffLimitsError":
        finding = f"{call} tried to use {fault.text}."
    elif name := common_mistakes.retired_name(fault):
        finding = f"{call} uses np.{name}. Write {RETIRED[name]} in its place."
        mistake = common_mistakes.RETIRED_NAME
    elif not mistake and (cause := causes.explained(fault, text and f"{text}.")):
        finding, mistake = f"{call} raised {fault.kind}. {cause.sentence}", cause.mistake
    else:
        finding = f"{call} raised {fault.kind}{text and ': '}{text}{wanted}."
    return Failure(finding + line, "error", mistake, fault.location, fault=fault)


@contextlib.contextmanager
def explained(
    call: Callable[[], str], watchdog: Watchdog, model: dict[str, Any] | None = None
) -> Iterator[None]:
    """Turn the loss of a worker into a failure of whatever `call` names.

    `model` describes the model that is being fitted, if one is.
    """
    try:
        yield
    except OutOfTimeError:
        machine.check_limits(watchdog.memory)  # A library may wait for memory without end.
        finding = f"{call()} was still running at the time limit of {watchdog.seconds:g} seconds. "
        why, advice = _slowness(model)
        raise Failure(finding + why, "timeout", advice, ends_task=True) from None
    except OutOfMemoryError:
        raise Failure(f"{call()} {OUT_OF_MEMORY}", "error", ends_task=True) from None
    except WorkerDiedError as death:
        machine.check_death(death, watchdog.memory)
        raise Failure(f"{call()} {_death(death.exit_code)}", "error", ends_task=True) from None
    except GarbledReplyError:
        finding = f"{call()} interfered with the grader's messages."
        raise Failure(finding, "error", ends_task=True) from None


def _slowness(model: dict[str, Any] | None) -> tuple[str, Diagnosis | None]:
    if not model:
        return ENDLESS, None
    if search := model.get("search"):
        return (
            f"Your {search['name']} asks for {search['fits']} fits: {search['combinations']} "
            f"combinations of settings, on {search['folds']} folds each."
        ), SEARCH_TOO_BIG
    running = f"It was fitting or using your model: {', then '.join(map(str, model['steps']))}."
    if model["has_own_code"]:
        running += f" Some steps run your own code. {ENDLESS}"
    return running, None if model["has_own_code"] else MODEL_TOO_SLOW


def _death(exit_code: int | None) -> str:
    if exit_code is None:
        return "ended the Python process."
    if exit_code >= 0:
        return f"ended the Python process, with exit code {exit_code}, instead of returning."
    return f"crashed the Python process ({signal.strsignal(-exit_code)})."
