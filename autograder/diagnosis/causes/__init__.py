"""Why the student's code raised. `recognise` runs in the worker, and `worded` in the grader."""

import importlib
from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from autograder.checks.trial import Advice, Failure, Trial
from autograder.diagnosis.causes import model_crash, old_code, other_version, python_lines
from autograder.diagnosis.causes.cause import CAUSES

# In this order: a model that is wired wrongly also gets the wrong inputs, and a method of another
# kind of value may look like a misspelling.
for _name in ("model_wiring", "model_inputs", "wrong_kinds", "unknown_names"):
    importlib.import_module(f"{__name__}.{_name}")


def recognise(error: Exception) -> tuple[str, dict[str, Any]]:
    seen = python_lines.cause_of(error) or model_crash.cause_of(error)
    lack = other_version.facts_of(error)
    if lack and (not seen or seen[0] is model_crash.IN_A_STEP):
        seen = other_version.NOT_IN_THIS_VERSION, {}
    return (seen[0].key, seen[1] | lack) if seen else ("", {})


def lack_behind(failure: Failure, while_loading: Iterable[Failure] = ()) -> str:
    """Say what the libraries here lack, if the failure may not happen on other versions of them.

    A statement that failed `while_loading` may be why a name is undefined.
    """
    is_undefined = failure.fault and failure.fault.kind == "NameError"
    for fault in (one.fault for one in [failure, *(while_loading if is_undefined else ())]):
        if fault and "lacking" in fault.facts and not old_code.mistake_behind(fault):
            return " has no ".join("".join(fault.facts.get(k, ())) for k in ("owner", "lacking"))
    return ""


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
