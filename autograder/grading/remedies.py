"""Trying a remedy on the student's own model before offering it. A verdict never waits for this."""

from dataclasses import replace
from typing import NamedTuple

from autograder.checks.trial import Failure
from autograder.core.errors import MachineError
from autograder.core.result import TaskResult
from autograder.course.settings import Settings
from autograder.course.syllabus import Task
from autograder.diagnosis.sources.weak_model import Case
from autograder.grading.session import Session

# A smaller gain in cross-validation is as likely to be luck.
LEAST_GAIN = 0.01
# Cross-validation has fewer rows to learn from, so it scores a little lower, but not this much.
FAR_BELOW = 0.05


def with_remedies(
    result: TaskResult, task: Task, session: Session, settings: Settings, case: Case | None
) -> TaskResult:
    """Return a result with what came of its changes `to_try`."""
    if not result.to_try or not case or settings.marking:
        return result
    from autograder.diagnosis.models.cross_validation import try_changes

    try:
        answer = session.begin(task, settings).probe(
            try_changes,
            "trying small changes to your model",
            X=case.X,
            y=case.y,
            scoring=_scoring(case),
            wanted=list(case.to_try),
            unused=case.unused,
            others=case.miss.background.other_models,
        )
        outcome = answer.read(dict)
        return _described(
            result, case, float(outcome["before"]), [Tried(*trial) for trial in outcome["after"]]
        )
    except (Failure, MachineError) as error:
        return _not_tried(result, error.finding if isinstance(error, Failure) else str(error))
    finally:
        session.end()


def _not_tried(result: TaskResult, why: str) -> TaskResult:
    return replace(result, notes=[*result.notes, f"I could not try those changes for you. {why}"])


def _scoring(case: Case) -> str:
    # Precision is easily bought with recall, and the reverse, which would miss another target.
    scoring = case.miss.scoring or "accuracy"
    return "f1" if scoring in ("precision", "recall") else scoring


class Tried(NamedTuple):
    words: str
    exactly: str
    score: float
    is_other_model: bool


def _described(result: TaskResult, case: Case, before: float, after: list[Tried]) -> TaskResult:
    if not after:
        return _not_tried(result, "Each of them ended in an error.")
    opening = "I tried small changes to your model, and judged them on the training rows only."
    miss = case.miss
    ranked = sorted(
        (t for t in after if t.score >= before + LEAST_GAIN * miss.scale), key=lambda t: -t.score
    )
    if not ranked:
        advice = "Look at the data that reaches the last step, and read the task again."
        return replace(result, tried=f"{opening} None clearly helped. {advice}")
    # The best change to the student's own model comes first, then the best other model.
    best = (next((t for t in ranked if t.is_other_model == kind), None) for kind in (False, True))
    helped = list(filter(None, best))
    figure = case.miss.figure if _scoring(case) == case.miss.scoring else _scoring(case)
    figure = "F1" if figure == "f1" else figure
    # Only the gain is told: a score on these rows would not be the one that the check gave.
    lines = [f"{opening} This helped:"]
    for trial in helped:
        is_far = trial.score < miss.sign * miss.target - FAR_BELOW * miss.scale
        is_small = is_far or trial.score - before < case.miss.gap / 2
        caution = " (probably not enough on its own)" if is_small else ""
        gain = trial.score - before
        moved = f"down by {float(f'{gain:.2g}'):g}" if miss.at_most else f"up by {gain:.2f}"
        lines.append(f"- {trial.words}: {figure} {moved}{caution}")
    values = "; or ".join(trial.exactly for trial in helped)
    return replace(result, tried="\n".join(lines), tried_values=f"What helped, exactly: {values}.")
