"""Why the student's code raised. `recognise` runs in the worker, and `worded` in the grader."""

import importlib
from dataclasses import replace
from typing import Any

from autograder.checks.trial import Advice, Failure, Trial
from autograder.diagnosis.causes import model_crash, old_code, python_lines
from autograder.diagnosis.causes.cause import CAUSES

# In this order: a model that is wired wrongly also gets the wrong inputs, and a method of another
# kind of value may look like a misspelling.
for _name in ("model_wiring", "model_inputs", "wrong_kinds", "unknown_names"):
    importlib.import_module(f"{__name__}.{_name}")


def recognise(error: Exception) -> tuple[str, dict[str, Any]]:
    seen = python_lines.cause_of(error) or model_crash.cause_of(error)
    return (seen[0].key, seen[1]) if seen else ("", {})


def worded(failure: Failure) -> Failure:
    """Return the failure with the cause of its exception, if it has one and that is known."""
    if not (fault := failure.fault):
        return failure
    finding = failure.finding
    mistake: Advice | None = old_code.mistake_behind(fault)
    if retired := old_code.retired_name(fault):
        finding, mistake = f"{failure.subject} {retired}", old_code.RETIRED_NAME
    elif not mistake and (cause := CAUSES.get(fault.cause)):
        text = fault.text.rstrip(".")
        sentence = cause.filled(fault.facts | {"error": [text and f"{text}."]})
        finding, mistake = f"{failure.subject} raised {fault.kind}. {sentence}", cause.mistake
    return replace(failure, finding=finding, mistake=failure.mistake or mistake)


def worded_trial(trial: Trial) -> Trial:
    return replace(trial, failure=trial.failure and worded(trial.failure))
