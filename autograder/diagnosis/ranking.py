"""The one place that decides what a student is told."""

import contextlib
import importlib
import pkgutil
from collections.abc import Iterator
from dataclasses import replace

from autograder.checks import Failure
from autograder.core.errors import MachineError
from autograder.diagnosis import sources
from autograder.diagnosis.explanation import Evidence, Explanation, Inquiry
from autograder.diagnosis.steps import telling

SOURCES = sorted(
    (
        importlib.import_module(f"{sources.__name__}.{found.name}")
        for found in pkgutil.iter_modules(sources.__path__)
    ),
    key=lambda source: -source.AT_BEST,
)


def explain(inquiry: Inquiry, with_trace: bool) -> tuple[Explanation, str]:
    """Return the explanation with the strongest evidence, and any error of ours on the way."""
    found: list[Explanation] = []
    kit_faults = [inquiry.failure.fault.kit_fault if inquiry.failure.fault else ""]
    for source in SOURCES:
        if any(known.evidence >= source.AT_BEST for known in found):
            break
        with _closer_look(source.__name__, kit_faults):
            found += filter(None, [source.explain(inquiry)])
    told = max(found, key=lambda explanation: explanation.evidence)
    if not told.failure.mistake and told.evidence < Evidence.MISUSED_TASK:
        remarks = [one.advice for one in found if one.evidence == Evidence.REMARK]
        finding = "\n".join([told.failure.finding, *remarks])
        told = replace(told, failure=replace(told.failure, finding=finding))
    with _closer_look(telling.__name__, kit_faults):
        told = telling.with_steps(inquiry, told, with_trace)
    return told, kit_faults[-1]


@contextlib.contextmanager
def _closer_look(name: str, kit_faults: list[str]) -> Iterator[None]:
    """Code that fails under a closer look keeps the explanation that it has."""
    try:
        yield
    except (Failure, MachineError):
        pass
    except Exception as error:
        kit_faults.append(f"{name}: {type(error).__name__}: {error}")
