"""The rules of `five_detector`."""

from typing import Any

import numpy as np
from hypothesis import strategies as st
from sklearn import metrics
from sklearn.pipeline import make_pipeline

from autograder import splits
from autograder.checks import Mistake, Student, Trial, remembered, rule, values
from autograder.checks.display import show
from autograder.graders.shared.folds import (
    FIT_RETURNS_NOTHING,
    TAG,
    Folds,
    fixed_datasets,
    leave_one_out,
    marked_data,
    marked_datasets,
    sklearn_out_of_fold,
    watching_folds,
)
from autograder.graders.shared.models import IGNORES_LABELS, outputs, require_unfitted
from autograder.probes import five_detector as probes
from autograder.probes import models
from autograder.probes.spy import ProbabilitySpy, ScoringSpy, Spy, VersatileSpy, VotingSpy

Array = np.ndarray

STRING_LABELS = Mistake(
    "string-labels", 'The text "5" is not equal to the number 5. Convert the digits to one type.'
)
INTEGER_LABELS = Mistake(
    "integer-labels", 'The number 5 is not equal to the text "5". Convert the digits to one type.'
)
COLUMN_OUTPUT = Mistake(
    "column-output",
    "That is a column, of shape (n, 1). Compared with flat labels it broadcasts to n by n and "
    "gives nonsense. Return shape (n,).",
)
NO_CLASSES = Mistake(
    "no-classes",
    "A ClassifierMixin must set self.classes_ in fit, as in np.unique(y). Do that, or inherit "
    "from BaseEstimator alone.",
)
NO_DECISION_FUNCTION = Mistake(
    "no-decision-function",
    "Forests, neighbours and naive Bayes have only predict_proba. Choose a linear model.",
)
NEGATIVE_COLUMN = Mistake(
    "negative-column",
    "You took column 0 of predict_proba, the chance of not being a five. True is column 1.",
)
BOTH_COLUMNS = Mistake(
    "both-columns", "predict_proba gives a column per class. Keep only column 1, for True."
)
HARD_PREDICTIONS = Mistake(
    "hard-predictions",
    "Those are yes-or-no predictions. A score says how sure the model is: use decision_function "
    "or predict_proba, and store the result as floats.",
)
PROBABILITY_PREFERRED = Mistake(
    "probability-preferred", "When a model has both methods, decision_function comes first."
)
FOLD_ORDER = Mistake(
    "fold-order", "The scores are right but not in row order. Put each back at its own row."
)
AUC_FROM_PREDICTIONS = Mistake(
    "auc-from-predictions",
    "Your ROC AUC is computed from yes-or-no predictions, which leaves a curve of one point. "
    "Give it the out-of-fold scores.",
)
MEAN_OVER_FOLDS = Mistake(
    "mean-over-folds",
    "You measured each fold and averaged. Pool all the out-of-fold output, and measure once.",
)
SWAPPED_SCORES = Mistake(
    "precision-and-recall-swapped",
    "Precision and recall have changed places. scikit-learn's metrics take the truth first.",
)

KINDS = [np.int64, np.uint8, str, object]


def digits_as(digits: list[int], kind: Any) -> dict[str, Array]:
    """Strings come both as a NumPy string array and as Python objects."""
    return {"y": np.array(list(map(str, digits)) if kind is object else digits).astype(kind)}


@rule(
    "is_five",
    inputs=st.builds(
        digits_as, st.lists(st.integers(0, 9), min_size=1, max_size=8), st.sampled_from(KINDS)
    ),
    edge_cases=[
        digits_as(digits, kind) for digits in ([5], [3, 5], list(range(10))) for kind in KINDS
    ],
    draws=8,
    mistakes=[
        STRING_LABELS.only_when(lambda y: isinstance(y[0], str)),
        INTEGER_LABELS.only_when(lambda y: not isinstance(y[0], str)),
    ],
)
def marks_the_fives(student: Student, y: Array) -> None:
    """There is one boolean per digit, true for a five, whether digits are integers or strings."""
    student.call(y=y).expect(np.isin(y.astype(str), ["5"]))


@rule(
    "NeverFive",
    edge_cases=[{"fives": 2, "rows": 3}, {"fives": 6, "rows": 1}, {"fives": 8, "rows": 11}],
)
def always_says_no(student: Student, fives: int, rows: int) -> None:
    """fit returns self, and predict returns a flat array with one False per row."""
    X, y = np.ones((8, 4)), np.arange(8) < fives
    doing = f"fitted on 8 rows of which {fives} are fives, then asked about {rows}"
    answer = student.probe(probes.use_directly, doing, X=X, y=y, X_new=np.ones((rows, 4)))
    outcome = answer.read(values.mapping)
    answer.require(outcome["returns_self"], "did not return self from fit.", FIT_RETURNS_NOTHING)
    finding = f"predicted {show(outcome['predicted'])}; expected {[False] * rows}."
    predicted = answer.read(lambda _: values.numbers(outcome["predicted"]))
    answer.require(predicted.shape != (rows, 1), finding, COLUMN_OUTPUT)
    answer.require(values.same(predicted, np.zeros(rows)), finding)


@rule("NeverFive")
def works_in_cross_val_score(student: Student) -> None:
    """It works in scikit-learn's cross_val_score, which needs a model that can be cloned."""
    X, y = np.ones((8, 4)), np.array([True, False, False, False] * 2)
    answer = student.probe(probes.cross_validate, "in cross_val_score", X=X, y=y)
    outcome = answer.read(values.mapping)
    answer.require("scores" in outcome, "failed for want of classes_.", NO_CLASSES)
    finding = f"scored {show(outcome['scores'])}; expected [0.75, 0.75]."
    answer.require(values.same(outcome["scores"], [0.75, 0.75]), finding)


@rule("build_detector")
def ranks_fives_above_other_digits(student: Student) -> None:
    """The model has a decision_function, whose ROC AUC on unseen images is at least 0.92."""
    require_unfitted(student)
    X, y, X_test, y_test = splits.mnist()

    def auc_after_fit(doing: str, X: Array, labels: Array) -> tuple[Any, float]:
        arguments = {"X": X, "y": labels, "batches": [X_test], "method": "decision_function"}
        answer = student.probe(models.fit_then, doing, **arguments)
        answer.require(not answer.returned_none, "has no decision_function.", NO_DECISION_FUNCTION)
        (scores,) = outputs(answer, [y_test.shape], "decision_function")
        return answer, metrics.roc_auc_score(y_test == 5, scores)

    answer, auc = auc_after_fit("fitted on 4,000 images", X, y == 5)
    answer.require(student.measured("ROC AUC", auc, 0.92), "missed the target.")
    answer, auc = auc_after_fit("fitted on deliberately inverted labels", X[:1000], y[:1000] != 5)
    answer.require(auc < 0.5, "still ranked the fives highest.", IGNORES_LABELS)


SPIES = [ScoringSpy(TAG), ProbabilitySpy(TAG), VersatileSpy(TAG)]
# Only an instance of Pipeline can tell which methods its last step has.
PIPELINES = [make_pipeline(spy) for spy in SPIES[:2]]
BOOLEANS = [False, True]


def out_of_fold(model: Spy, X: Array, y: Array, folds: Folds, method: str = "predict") -> Array:
    output = sklearn_out_of_fold(model, X, y, cv=folds, method=method)
    return output[:, 1] if method == "predict_proba" else output


def scores_of(model: Spy, **data: Any) -> Array:
    method = "decision_function" if hasattr(model, "decision_function") else "predict_proba"
    return out_of_fold(model, **data, method=method)


@rule(
    "out_of_fold_scores",
    inputs=st.builds(
        lambda model, data: {"model": model} | data,
        st.sampled_from(SPIES),
        marked_datasets(BOOLEANS),
    ),
    edge_cases=[{"model": model} | data for model in SPIES for data in fixed_datasets(BOOLEANS)[:3]]
    + [{"model": model} | leave_one_out(BOOLEANS) for model in PIPELINES],
    draws=5,
    mistakes=[
        NEGATIVE_COLUMN.looks_like(lambda trial: values.same(trial.got, 1 - trial.expected)),
        BOTH_COLUMNS.looks_like(lambda trial: trial.got.shape == (len(trial.expected), 2)),
        HARD_PREDICTIONS.looks_like(lambda trial: np.isin(trial.got, [0, 1]).all()),
        PROBABILITY_PREFERRED.only_when(lambda model, **_: isinstance(model, VersatileSpy)),
        FOLD_ORDER.looks_like(
            lambda trial: values.same(np.sort(trial.got), np.sort(trial.expected))
        ),
    ],
)
def gives_each_row_its_out_of_fold_score(student: Student, model: Spy, **data: Any) -> None:
    """Each row gets its out-of-fold decision_function, or else its probability of True."""
    answer = student.call(model=model, **data)
    with watching_folds(answer, data["X"], data["folds"]):
        answer.expect(scores_of(model, **data))


@remembered
def measures(y: Array, predicted: Array, scores: Array) -> dict[str, float]:
    counted = metrics.precision_recall_fscore_support(
        y, predicted, average="binary", zero_division=0
    )
    return {
        "accuracy": metrics.accuracy_score(y_true=y, y_pred=predicted),
        **dict(zip(("precision", "recall", "f1"), counted[:3], strict=True)),
        "roc_auc": metrics.roc_auc_score(y, scores),
    }


DETECTORS: dict[str, Spy] = {"linear": ScoringSpy(TAG), "forest": VotingSpy(TAG)}


def table(data: dict[str, Any], auc_from: Any = scores_of) -> dict[str, dict[str, float]]:
    return {
        name: measures(data["y"], out_of_fold(model, **data), auc_from(model, **data))
        for name, model in DETECTORS.items()
    }


def is_mean_over_folds(trial: Trial) -> bool:
    y, folds = trial.inputs["y"], trial.inputs["folds"]
    predicted = out_of_fold(DETECTORS["linear"], **trial.inputs)
    per_fold = [measures(y[test], predicted[test], predicted[test]) for _, test in folds]
    return all(
        values.same(trial.got["linear"][name], np.mean([fold[name] for fold in per_fold]))
        for name in ("precision", "f1")
    )


def some_auc_is_from_predictions(trial: Trial) -> bool:
    wrong = [name for name in DETECTORS if not values.same(trial.got[name], trial.expected[name])]
    from_predictions = table(trial.inputs, auc_from=out_of_fold)
    return bool(wrong) and all(
        values.same(trial.got[name], from_predictions[name]) for name in wrong
    )


def forest_auc_is_inverted(trial: Trial) -> bool:
    return values.same(trial.got["forest"]["roc_auc"], 1 - trial.expected["forest"]["roc_auc"])


# So small that a detector raises no alarm at all, which empties precision's denominator.
NO_ALARMS = marked_data(BOOLEANS, k=2, extra=0, seed=0, trim=False)


@rule(
    "compare_detectors",
    inputs=marked_datasets(BOOLEANS),
    edge_cases=[*fixed_datasets(BOOLEANS), NO_ALARMS],
    draws=3,
    mistakes=[
        AUC_FROM_PREDICTIONS.looks_like(some_auc_is_from_predictions),
        NEGATIVE_COLUMN.looks_like(forest_auc_is_inverted),
        SWAPPED_SCORES.looks_like(
            lambda trial: all(
                values.same(trial.got[name]["precision"], trial.expected[name]["recall"])
                for name in DETECTORS
            )
        ),
        MEAN_OVER_FOLDS.looks_like(is_mean_over_folds),
    ],
)
def measures_pooled_out_of_fold_output(student: Student, **data: Any) -> None:
    """Each measure is computed once, over all rows' out-of-fold predictions or scores."""
    answer = student.call(models=DETECTORS, **data)
    with watching_folds(answer, data["X"], data["folds"]):
        answer.expect(table(data))
