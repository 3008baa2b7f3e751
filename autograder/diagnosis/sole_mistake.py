"""Whether one mistake explains every failure on all of a task's rules. Partial credit asks."""

from dataclasses import replace

from autograder.checks import Trial
from autograder.diagnosis import causes
from autograder.diagnosis.explanation import Inquiry
from autograder.diagnosis.general_signs import GENERAL_SIGNS


def explains_everything(name: str, inquiry: Inquiry, explains_misses: bool = False) -> bool:
    """With `explains_misses`, the mistake is why the model misses this rule's targets."""
    rule = inquiry.rule
    if not (rule and inquiry.code and inquiry.failed):
        return False
    student = inquiry.code()
    known = [*(sign for each in inquiry.rules for sign in each.mistakes), *GENERAL_SIGNS]
    signs = [sign for sign in known if sign.mistake.name == name]

    def is_explained(trial: Trial) -> bool:
        if not trial.failure or trial.failure.ends_task:
            return not trial.failure
        witnessed = causes.worded(trial.failure).mistake
        return bool(witnessed and witnessed.name == name) or any(s.opinion(trial) for s in signs)

    def is_all_that_is_wrong(trial: Trial) -> bool:
        if not trial.misses or not (explains_misses or is_explained(trial)):
            return is_explained(trial)
        # A missed target ends its rule, which may have had more to check.
        return not rule.attempt(replace(student, waives_targets=True), trial.inputs).failure

    return all(map(is_all_that_is_wrong, inquiry.failed)) and all(
        is_explained(each.attempt(student, inputs)) for each, inputs in inquiry.to_come()
    )
