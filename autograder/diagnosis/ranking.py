"""The one place that decides what a student is told."""

import contextlib
import importlib
import pkgutil

from autograder.checks import Failure
from autograder.core.errors import MachineError
from autograder.diagnosis import sources
from autograder.diagnosis.explanation import Explanation, Inquiry

SOURCES = sorted(
    (
        importlib.import_module(f"{sources.__name__}.{found.name}")
        for found in pkgutil.iter_modules(sources.__path__)
    ),
    key=lambda source: -source.AT_BEST,
)


def explain(inquiry: Inquiry) -> tuple[Explanation, str]:
    """Return the explanation with the strongest evidence, and any error of ours on the way."""
    found: list[Explanation] = []
    kit_fault = inquiry.failure.fault.kit_fault if inquiry.failure.fault else ""
    for source in SOURCES:
        if any(known.evidence >= source.AT_BEST for known in found):
            break
        try:
            # Code that fails under a closer look is still explained by the other sources.
            with contextlib.suppress(Failure, MachineError):
                found += filter(None, [source.explain(inquiry)])
        except Exception as error:
            kit_fault = f"{source.__name__}: {type(error).__name__}: {error}"
    return max(found, key=lambda explanation: explanation.evidence), kit_fault
