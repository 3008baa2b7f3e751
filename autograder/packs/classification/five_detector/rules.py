"""The rules of `five_detector`."""

from typing import Any

import numpy as np
from hypothesis import strategies as st
from sklearn import metrics
from sklearn.linear_model import SGDClassifier

from autograder.checks import Background, Student, rule, show, values
from autograder.checks.estimators import (
    FIT_RETURNS_NOTHING,
    IGNORES_LABELS,
    outputs,
    require_unfitted,
)
from autograder.probes import models
from autograder.probes.spy import TAG, Spy, VersatileSpy

from .. import datasets
from ..shared.folds import (
    fixed_datasets,
    leave_one_out,
    marked_datasets,
    watching_folds,
)
from . import inputs, mistakes, probes
from .oracles import DETECTORS, scores_of, table

Array = np.ndarray


@rule(
    "is_five",
    inputs=st.builds(
        inputs.digits_as,
        st.lists(st.integers(0, 9), min_size=1, max_size=8),
        st.sampled_from(inputs.KINDS),
    ),
    edge_cases=[
        inputs.digits_as(digits, kind)
        for digits in ([5], [3, 5], list(range(10)))
        for kind in inputs.KINDS
    ],
    draws=8,
    mistakes=[
        mistakes.STRING_LABELS.only_when(lambda y: isinstance(y[0], str)),
        mistakes.INTEGER_LABELS.only_when(lambda y: not isinstance(y[0], str)),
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
    answer.require(predicted.shape != (rows, 1), finding, mistakes.COLUMN_OUTPUT)
    answer.require(values.same(predicted, np.zeros(rows)), finding)


@rule("NeverFive")
def works_in_cross_val_score(student: Student) -> None:
    """It works in scikit-learn's cross_val_score, which needs a model that can be cloned."""
    X, y = np.ones((8, 4)), np.array([True, False, False, False] * 2)
    answer = student.probe(probes.cross_validate, "in cross_val_score", X=X, y=y)
    outcome = answer.read(values.mapping)
    answer.require(
        "scores" in outcome, "failed, because it has no attribute classes_.", mistakes.NO_CLASSES
    )
    finding = f"scored {show(outcome['scores'])}; expected [0.75, 0.75]."
    answer.require(values.same(outcome["scores"], [0.75, 0.75]), finding)


@rule("build_detector")
def ranks_fives_above_other_digits(student: Student) -> None:
    """The model has a decision_function, whose ROC AUC on unseen images is at least {target}."""
    require_unfitted(student)
    X, y, X_test, y_test = datasets.mnist()

    def auc_after_fit(doing: str, X: Array, labels: Array) -> tuple[Any, Array, float]:
        arguments = {"X": X, "y": labels, "batches": [X_test], "method": "decision_function"}
        answer = student.probe(models.fit_then, doing, **arguments)
        answer.require(
            not answer.returned_none, "has no decision_function.", mistakes.NO_DECISION_FUNCTION
        )
        (scores,) = outputs(answer, [y_test.shape], "decision_function")
        return answer, scores, metrics.roc_auc_score(y_test == 5, scores)

    answer, scores, auc = auc_after_fit("fitted on 4,000 images", X, y == 5)
    reached = student.measured(
        "ROC AUC", auc, background=Background("images", other_models=[SGDClassifier()])
    )
    answer.require(auc > 0.2, "ranked the fives lowest.", mistakes.SCORES_REVERSED)
    is_yes_or_no = len(set(scores)) == 2
    answer.require(
        reached, "missed the target.", mistakes.HARD_PREDICTIONS if is_yes_or_no else None
    )
    answer, _, auc = auc_after_fit(
        "fitted with True and False swapped on purpose", X[:1000], y[:1000] != 5
    )
    answer.require(auc < 0.5, "still ranked the fives highest.", IGNORES_LABELS)


@rule(
    "out_of_fold_scores",
    inputs=st.builds(
        lambda model, data: {"model": model} | data,
        st.sampled_from(inputs.SPIES),
        marked_datasets(inputs.BOOLEANS),
    ),
    edge_cases=[
        {"model": model} | data
        for model in inputs.SPIES
        for data in fixed_datasets(inputs.BOOLEANS)[:3]
    ]
    + [{"model": model} | leave_one_out(inputs.BOOLEANS) for model in inputs.PIPELINES],
    draws=5,
    mistakes=[
        mistakes.NEGATIVE_COLUMN.looks_like(
            lambda trial: values.same(trial.got, 1 - trial.expected)
        ),
        mistakes.BOTH_COLUMNS.looks_like(lambda trial: trial.got.shape == (len(trial.expected), 2)),
        mistakes.HARD_PREDICTIONS.looks_like(lambda trial: np.isin(trial.got, [0, 1]).all()),
        mistakes.PROBABILITY_PREFERRED.only_when(
            lambda model, **_: isinstance(model, VersatileSpy)
        ),
        mistakes.FOLD_ORDER.looks_like(
            lambda trial: values.same(np.sort(trial.got), np.sort(trial.expected))
        ),
    ],
)
def gives_each_row_its_out_of_fold_score(student: Student, model: Spy, **data: Any) -> None:
    """Each row gets its out-of-fold decision_function, or else its probability of True."""
    answer = student.call(model=model, **data)
    with watching_folds(answer, data["X"], data["folds"]):
        answer.expect(scores_of(model, **data))


@rule(
    "compare_detectors",
    inputs=marked_datasets(inputs.BOOLEANS),
    edge_cases=[*fixed_datasets(inputs.BOOLEANS), inputs.NO_ALARMS],
    draws=3,
    mistakes=[
        mistakes.AUC_FROM_PREDICTIONS.looks_like(mistakes.some_auc_is_from_predictions),
        mistakes.NEGATIVE_COLUMN.looks_like(mistakes.forest_auc_is_inverted),
        mistakes.SWAPPED_SCORES.looks_like(
            lambda trial: all(
                values.same(trial.got[name]["precision"], trial.expected[name]["recall"])
                for name in DETECTORS
            )
        ),
        mistakes.MEAN_OVER_FOLDS.looks_like(mistakes.is_mean_over_folds),
    ],
)
def measures_pooled_out_of_fold_output(student: Student, **data: Any) -> None:
    """Each measure is computed once, over all rows' out-of-fold predictions or scores."""
    answer = student.call(models=DETECTORS, **data)
    with watching_folds(answer, data["X"], data["folds"]):
        answer.expect(table(data))


@rule(
    "compare_detectors",
    edge_cases=fixed_datasets(inputs.BOOLEANS)[:1],
    mistakes=[mistakes.PROBABILITY_PREFERRED.looks_like(mistakes.only_the_auc_differs)],
)
def prefers_the_decision_function(student: Student, **data: Any) -> None:
    """If a model has both methods, ROC AUC comes from decision_function."""
    detectors: dict[str, Spy] = {"both methods": probes.SureSpy(TAG)}
    student.call(models=detectors, **data).expect(table(data, detectors=detectors))
