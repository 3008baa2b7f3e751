"""Why a model missed its target."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from autograder.checks import Answer, Mistake
from autograder.checks.display import listed
from autograder.checks.targets import Miss, is_regression
from autograder.checks.trial import Advice, Failure
from autograder.diagnosis import misses
from autograder.diagnosis.explanation import Evidence, Explanation, Inquiry
from autograder.diagnosis.sole_mistake import explains_everything

AT_BEST = Evidence.MEASURED

# A training score this far above the held-out one is memorising.
OVERFITTING_GAP = 0.08
# A column that would add this much comes before any other advice.
VITAL_COLUMN = 0.10
CHANGED_BY_BATCH = 0.03
RARE_CLASS = 0.35
MAX_TO_TRY = 3
# The examination and the remedies use a sample. With many more rows than that, a gap this small is
# beyond them: what wins on the sample may well lose on all the data.
MANY_ROWS, FINE_GAP = 10_000, 0.01

LEARNS_FROM_EACH_BATCH = Mistake(
    "learns-from-each-batch",
    "A step learns again from every batch of rows, so its columns mean one thing in "
    "fit and another in predict. Do not fit anything inside a function that "
    "transforms. Make the transformer itself a step of the pipeline, so that it "
    "learns only in fit.",
    needs_pair=True,
)
UNSCALED = Mistake(
    "unscaled",
    "This kind of model is led by the columns with the biggest numbers, and hardly notices the "
    "others. Send the columns of numbers through a StandardScaler, after any imputer.",
    needs_pair=True,
)
COLUMN_UNUSED = Mistake(
    "column-unused",
    "A model cannot learn from a column that it never gets. Add what is missing to your "
    "preprocessing: numbers with an imputer and a scaler, and words with a OneHotEncoder.",
    needs_pair=True,
)
ACCURACY_CHASED = Mistake(
    "accuracy-chased",
    "The classes are skewed: label 1 is rare. So a model can have a high accuracy and still miss "
    "many of the 1s, which gives a low recall. It must say 1 more often. A model that is too "
    "simple, or that has too strong a penalty, also falls back on the common label.",
    needs_pair=True,
)
OVERFITTING = Mistake(
    "overfitting",
    "The model has memorised its training rows, and does much worse on new ones. This is "
    "overfitting. Make the model simpler or, if the task allows it, choose another kind.",
    needs_pair=True,
)
UNDERFITTING = Mistake(
    "underfitting",
    "The model misses the target even on the rows that it was trained on. This is "
    "underfitting: the model is too simple, its penalty is too strong, or an earlier step throws "
    "away too much.",
    needs_pair=True,
)
JUST_SHORT = Mistake(
    "just-short",
    "Your method is sound, and it is very near: a gap this small can come from the choice of "
    "test rows alone. You still need to reach the target, so try one change at a time.",
    needs_pair=True,
)
# Our course has no regression, so this is tested with the tasks on an author's table.
CLASSIFIER_FOR_AMOUNTS = Advice(
    "continuous-targets",  # As where fractions make the classifier raise an error.
    "A classifier takes each amount for a class of its own, and cannot tell near from far. Use a "
    "regressor, such as Ridge or RandomForestRegressor.",
)
# The kinds of change, from models/changes.py, that suit each diagnosis.
AIMS: dict[Advice, list[str]] = {
    UNSCALED: ["scale", "freer"],
    COLUMN_UNUSED: ["columns"],
    ACCURACY_CHASED: ["skew", "freer", "any"],
    OVERFITTING: ["simpler", "any"],
    UNDERFITTING: ["freer", "any"],
}
ANY_AIM = ["any", "freer", "simpler"]


@dataclass(frozen=True)
class Case:
    """All that is needed to try remedies later."""

    X: Any
    y: np.ndarray
    miss: Miss
    unused: list[str]
    to_try: dict[str, str]  # The words for each kind of change.


def explain(inquiry: Inquiry) -> Explanation | None:
    if not inquiry.code or not (missed := misses.missed_target(inquiry)):
        return None
    from autograder.diagnosis.models.facts import examine

    answer, X, y, miss, rows = missed
    failure, advice = misses.with_distance(inquiry), inquiry.rule_as_advice
    given: dict[str, Any] = {
        "X": X,
        "y": y,
        "scoring": miss.scoring,
        "others": miss.background.other_models,
    }
    # On a few test rows, or with amounts, a gap below the training score is often chance.
    given["with_folds"] = miss.background.noise is not None or is_regression(miss.scoring)
    try:
        facts = inquiry.code().probe(examine, "examined", **given).read(dict)
    except Failure as stopped:
        # Only the kind of error is told: its text could show private data.
        why = f"raised {stopped.fault.kind}" if stopped.fault else "did not finish"
        note = f"I cannot say why it misses the target: my closer look at the model {why}."
        return Explanation(Evidence.DESCRIBED, failure, advice, notes=[note])
    is_near = all(each.is_within_noise(rows, y) for each in answer.trial.misses)
    mistake, said = _diagnosis(facts, miss, is_near, y, _predictions(answer))
    to_try = {} if _is_too_fine(miss, y) else _to_try(facts["changes"], mistake)
    finding = "\n".join(filter(None, [failure.finding, said]))
    return Explanation(
        Evidence.MEASURED if mistake else Evidence.DESCRIBED,
        replace(failure, finding=finding, mistake=mistake),
        advice,
        case=Case(X, y, miss, list(facts["unused"]), to_try),
        is_sole=lambda: bool(mistake and explains_everything(mistake.name, inquiry, True)),
    )


def _diagnosis(
    facts: dict[str, Any], miss: Miss, is_near: bool, y: np.ndarray, predicted: np.ndarray | None
) -> tuple[Advice | None, str]:
    """Return the mistake that the evidence shows, and that evidence in words."""
    model, unit, trained = f"your {facts['last']}", miss.background.unit, facts["on_training_rows"]
    if is_regression(miss.scoring) and facts["is_classifier"]:
        return CLASSIFIER_FOR_AMOUNTS, (
            f"Your {facts['last']} is a classifier, but the label is an amount, not a class."
        )
    if facts["changed_by_batch"] > CHANGED_BY_BATCH:
        return LEARNS_FROM_EACH_BATCH, (
            f"It gives another answer for {facts['changed_by_batch']:.0%} of the same {unit} when "
            "they come in a smaller batch."
        )
    if wide := facts["dominant"]:
        return UNSCALED, (
            f"{wide['name']} reaches {model} unscaled. Its spread (standard deviation) is "
            f"{wide['spread']:.0f}, and that of most other columns is about {wide['typical']:.1g}."
        )
    value, target = miss.sign * miss.value, miss.sign * miss.target
    unseen = max(value, facts["in_folds"] if facts["in_folds"] is not None else value)
    gap = OVERFITTING_GAP * miss.scale * (2 if is_regression(miss.scoring) else 1)
    is_memorised = trained is not None and trained >= max(unseen + gap, target)
    unused = facts["unused"]
    # More columns only give a model that memorises more to memorise.
    if unused and (max(unused.values()) >= VITAL_COLUMN or not is_memorised):
        names = listed(list(unused))
        return COLUMN_UNUSED, (
            f"Changing {' or '.join(unused)} has no effect on its predictions. "
            f"But in the training rows, "
            f"{names} {'say' if len(unused) > 1 else 'says'} something about the label that your "
            "other columns do not."
        )
    if _leans_to_the_common_class(miss, y, predicted):
        share = np.mean(predicted == 1)
        return ACCURACY_CHASED, (
            f"Of the training {unit}, {y.mean():.0%} have label 1, but {model} gives that label "
            f"to {f'only {share:.1%}' if share else 'none'} of the new ones."
        )
    if trained is None:
        return None, ""
    said = (
        f"It scores {miss.sign * trained:.4f} on the {unit} that it was trained on, and "
        f"{miss.value:.4f} on new ones."
    )
    if is_memorised:
        return OVERFITTING, said
    baseline = miss.baseline(y)
    if is_near and (not baseline or value > miss.sign * baseline[1] + 1e-3 * miss.scale):
        return JUST_SHORT, said
    # In a classifier of the student's own, a low score may as well be a bug.
    is_too_simple = trained < target and not facts["is_own"] and not _is_too_fine(miss, y)
    return (UNDERFITTING if is_too_simple else None), said


def _is_too_fine(miss: Miss, y: np.ndarray) -> bool:
    return len(y) > MANY_ROWS and miss.gap < FINE_GAP * miss.scale


def _leans_to_the_common_class(miss: Miss, y: np.ndarray, predicted: np.ndarray | None) -> bool:
    if predicted is None or miss.scoring not in ("f1", "recall", "precision", "balanced_accuracy"):
        return False
    if y.ndim > 1 or not np.isin(y, [0, 1]).all() or y.mean() > RARE_CLASS:
        return False
    truth = miss.background.labels[0] if miss.background.labels else y
    return bool(np.mean(predicted == 1) < 0.9 * min(np.mean(truth), y.mean()))


def _predictions(answer: Answer) -> np.ndarray | None:
    if labels := answer.trial.misses[0].background.labels:
        return np.asarray(labels[1])
    is_predict = "batches" in answer.arguments and "method" not in answer.arguments
    return np.asarray(answer.returned[0]) if is_predict else None


def _to_try(changes: list[tuple[list[str], str, str]], mistake: Advice | None) -> dict[str, str]:
    """Return the kinds of change that suit the diagnosis, and then the other kinds of model."""

    def suiting(aims: list[str]) -> list[tuple[str, str]]:
        found = {kind: words for aim in aims for suits, kind, words in changes if aim in suits}
        return list(found.items())

    if mistake in (LEARNS_FROM_EACH_BATCH, CLASSIFIER_FOR_AMOUNTS):
        return {}
    own = suiting(AIMS.get(mistake, ANY_AIM) if mistake else ANY_AIM)[:MAX_TO_TRY]
    return dict(own if mistake in (UNSCALED, COLUMN_UNUSED) else own + suiting(["other model"]))
