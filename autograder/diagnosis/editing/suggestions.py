"""A suggestion such as "Did you mean" is an edit, so it is tried before it is made."""

import contextlib
from collections.abc import Callable
from dataclasses import replace

from autograder.checks import Failure, Student, Trial
from autograder.checks.rule import Rule
from autograder.diagnosis.causes.unknown_names import NEVER_SET
from autograder.diagnosis.editing.editor import Editor
from autograder.worker.host.client import Fault

# Code that runs for this long has got past the line. A model need not be fitted to its end.
ENOUGH_SECONDS = 1.0


def without_false_ones(
    trials: list[Trial], rule: Rule, code: Callable[[], Student]
) -> Callable[[Trial], Trial]:
    """Return a function that takes from a trial any suggestion that does not work."""
    works: dict[tuple[str, str], bool] = {}
    for trial in trials:
        if (fault := _suggesting(trial)) and _key(fault) not in works:
            editor = Editor(code().task, code, ["as_suggested"], fault.facts)
            works[_key(fault)] = _gets_past(fault, trial, rule, editor)

    def checked(trial: Trial) -> Trial:
        if not (trial.failure and (fault := _suggesting(trial))) or works.get(_key(fault)):
            return trial
        cause = NEVER_SET.key if fault.kind == "NameError" else ""
        plain = replace(fault, cause=cause, facts={"name": fault.facts["name"]})
        return replace(trial, failure=replace(trial.failure, fault=plain))

    return checked


def _suggesting(trial: Trial) -> Fault | None:
    fault = trial.failure and trial.failure.fault
    return (
        fault if fault and "name" in fault.facts and fault.facts.keys() & {"near", "line"} else None
    )


def _key(fault: Fault) -> tuple[str, str]:
    return fault.location, "".join(fault.facts["name"])


def _gets_past(fault: Fault, trial: Trial, rule: Rule, editor: Editor) -> bool:
    """A name that is not written in this task's own code cannot be tried, and stays suggested."""
    with contextlib.suppress(Failure):
        if candidates := editor.candidates():
            with editor.only_with(candidates) as student:
                student.watchdog.seconds = ENOUGH_SECONDS
                after = rule.attempt(student, trial.inputs)
            new = after.failure and after.failure.fault
            # One line may well hold two unknown names.
            is_another_name = _suggesting(after) and new and _key(new) != _key(fault)
            return bool(not new or new.location != fault.location or is_another_name)
    return True
