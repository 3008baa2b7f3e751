"""The rules of `multiclass`."""

import itertools
from collections import Counter
from fractions import Fraction

import numpy as np
from sklearn.ensemble import RandomForestClassifier
from sklearn.multiclass import OneVsOneClassifier, OneVsRestClassifier
from sklearn.preprocessing import normalize

from autograder.checks import Answer, Background, Mistake, Student, counted, rule, show, values
from autograder.checks.estimators import (
    FIT_RETURNS_NOTHING,
    outputs,
    predict,
    require_learning,
    require_unfitted,
)
from autograder.probes import models
from autograder.probes.spy import TAG, ScoringSpy, marks

from .. import datasets
from ..shared.folds import fits_of, require_fresh_clones
from . import inputs, mistakes, probes
from .oracles import problems_of, rates, rows_by_class, sklearn_scores

Array = np.ndarray


@rule("OneVsRest", inputs=inputs.TRAINING_SETS, edge_cases=inputs.FIXED_SETS, draws=5)
def takes_the_most_confident_detector(student: Student, X: Array, y: Array, again: bool) -> None:
    """One clone per class is fitted against the rest, and the highest decision_function wins."""
    answer, predicted, fits = use_wrapper(student, X, y, again)
    groups, everything = rows_by_class(X, y), frozenset(marks(X))
    wanted = {frozenset([group, everything - group]) for group in groups}
    # With two classes, one detector does the work of both.
    answer.require(
        len(wanted) <= len(fits) <= len(groups),
        f"made {counted(len(fits), 'fit')} for {len(groups)} classes.",
    )
    answer.require(set(problems_of(fits)) == wanted, "did not fit each class against all the rest.")
    methods = {method for fit in fits for method in fit.methods}
    answer.require(methods != {"predict"}, "never called decision_function.", mistakes.HARD_VOTES)
    scores = sklearn_scores(OneVsRestClassifier, X, y)
    by_votes = values.same(predicted, np.unique(y)[(scores > 0).argmax(axis=1)])
    require_winners(
        answer, predicted, y, scores, "scores", mistakes.HARD_VOTES if by_votes else None
    )


@rule("OneVsRest", edge_cases=[inputs.training_set([3, 7, 10], 5, seed=0)])
def compares_large_scores(student: Student, X: Array, y: Array, again: bool) -> None:
    """The highest decision_function wins, however large the scores are."""
    answer, predicted, _ = use_wrapper(student, X, y, again, probes.LoudSpy)
    scores = probes.LOUDNESS * sklearn_scores(OneVsRestClassifier, X, y)
    require_winners(answer, predicted, y, scores, "scores")


@rule("OneVsOne", inputs=inputs.TRAINING_SETS, edge_cases=inputs.FIXED_SETS, draws=5)
def takes_the_class_with_most_votes(student: Student, X: Array, y: Array, again: bool) -> None:
    """One clone per pair of classes is fitted on that pair's rows, and most votes wins."""
    answer, predicted, fits = use_wrapper(student, X, y, again)
    wanted = Counter(map(frozenset, itertools.combinations(rows_by_class(X, y), 2)))
    made = problems_of(fits)
    if made != wanted:
        finding = f"made {counted(len(fits), 'fit')} for {counted(len(wanted), 'pair')}"
        answer.require(
            made & (wanted + wanted) != wanted + wanted, f"{finding}.", mistakes.BOTH_ORDERS
        )
        saw_all = len(wanted) > 1 and any(fit.rows.total() == len(y) for fit in fits)
        answer.require(
            not saw_all, f"fitted a pair's model on all {len(y)} rows.", mistakes.ALL_ROWS
        )
        answer.fail(f"{finding}. Each pair needs one fit, on the rows of its two classes.")
    # scikit-learn adds less than a third of a vote, to break ties.
    require_winners(answer, predicted, y, sklearn_scores(OneVsOneClassifier, X, y).round(), "votes")


@rule("build_scaled_classifier")
def is_accurate_in_any_unit_and_batch(student: Student) -> None:
    """Accuracy is at least {target}, for any unit of the pixels and in any batch."""
    require_unfitted(student)
    X, y, X_test, y_test = datasets.mnist()
    few = X_test[::100]
    batches = [X_test, np.vstack([few, 100 * few[:1]]), *few[:, None]]
    answer = student.probe(models.fit_then, "fitted on 4,000 images", X=X, y=y, batches=batches)
    predicted, beside_outlier, *alone = outputs(answer, [(len(batch),) for batch in batches])
    accuracy = np.mean(predicted == y_test)
    reached = student.measured(
        "accuracy",
        accuracy,
        background=Background(
            "images", labels=(y_test, predicted), other_models=[RandomForestClassifier()]
        ),
    )

    for company, again in [
        ("alone", np.ravel(alone)),
        ("beside one very dark image", beside_outlier[:-1]),
    ]:
        # One change is forgiven: sums of floats can round differently in another batch.
        changed = np.sum(again != predicted[::100])
        finding = f"changed {changed} of {len(few)} predictions when each image came {company}."
        answer.require(changed <= 1, finding, mistakes.SCALER_REFITTED)

    require_same_in_unit(student, X, y, X_test, predicted, factor=1 / 1024)
    # The other direction needs only a small fit.
    _, from_few = predict(student, "fitted on 1,000 images", X[:1000], y[:1000], X_test)
    require_same_in_unit(student, X[:1000], y[:1000], X_test, from_few, factor=16)
    answer.require(reached, "missed the target.")
    require_learning(student, X[:1000], y[:1000], (y[:1000] + 1) % 10)


@rule(
    "error_rates",
    inputs=inputs.MATRICES,
    edge_cases=[
        *inputs.FIXED_MATRICES,
        {"confusion": np.zeros((2, 2), dtype=int)},
        *({"confusion": case["confusion"].T} for case in inputs.FIXED_MATRICES[:2]),
    ],
    draws=12,
    mistakes=[
        mistakes.WRONG_AXIS.acts_like(lambda confusion: rates(confusion.T).T),
        mistakes.WRONG_AXIS.acts_like(
            lambda confusion: inputs.off_diagonal(confusion / confusion.sum(axis=1))
        ),
        mistakes.WRONG_AXIS.acts_like(
            lambda confusion: inputs.off_diagonal(confusion / confusion.sum(axis=0)[:, None])
        ),
        mistakes.DIAGONAL_ZEROED_FIRST.acts_like(
            lambda confusion: rates(inputs.off_diagonal(confusion))
        ),
        mistakes.WROTE_TO_A_COPY.only_when(lambda confusion: confusion.flags.f_contiguous),
        mistakes.DIAGONAL_KEPT.acts_like(lambda confusion: normalize(confusion, norm="l1")),
        mistakes.EMPTY_ROW.only_when(mistakes.has_empty_row),
    ],
)
def divides_each_row_by_its_sum(student: Student, confusion: Array) -> None:
    """Each row is divided by its sum and the diagonal is then zeroed. An empty row stays zero."""
    student.call(confusion=confusion).expect(rates(confusion))


@rule(
    "most_confused",
    inputs=inputs.MATRICES.filter(lambda case: inputs.off_diagonal(case["confusion"]).any()),
    edge_cases=inputs.FIXED_MATRICES,
    draws=12,
    mistakes=[
        mistakes.SWAPPED.looks_like(
            mistakes.is_peak_of(lambda confusion: rates(confusion).T), even_when_right=True
        ),
        mistakes.RAW_COUNTS.looks_like(
            mistakes.is_peak_of(inputs.off_diagonal), even_when_right=True
        ),
        mistakes.DIAGONAL_KEPT.looks_like(
            mistakes.is_peak_of(lambda confusion: normalize(confusion, norm="l1")),
            even_when_right=True,
        ),
        mistakes.WRONG_AXIS.looks_like(
            mistakes.is_peak_of(lambda confusion: rates(confusion.T).T), even_when_right=True
        ),
        mistakes.EMPTY_ROW.only_when(mistakes.has_empty_row),
    ],
)
def finds_the_highest_error_rate(student: Student, confusion: Array) -> None:
    """The result is the (row, column) of the highest error rate."""
    answer = student.call(confusion=confusion)
    peaks = np.argwhere(rates(confusion) >= rates(confusion).max() - 1e-12).tolist()
    pair = answer.read(lambda value: values.indices(values.sequence(value, 2)), tuple(peaks[0]))
    finding = f"returned {show(answer.returned)}; expected {tuple(peaks[0])}."
    answer.require(pair.tolist() in peaks, finding)


def use_wrapper(
    student: Student, X: Array, y: Array, again: bool, spy: type[ScoringSpy] = ScoringSpy
) -> tuple[Answer, Array, list]:
    """Return the answer, its predictions for X_NEW, and the fits that were made on X."""
    doing = f"fitted {'a second time, ' * again}on y={show(y)}"
    answer = student.probe(
        models.fit_and_predict,
        doing,
        estimator=spy(TAG),
        X=X,
        y=y,
        X_new=inputs.X_NEW,
        earlier=inputs.EARLIER if again else None,
    )
    outcome = answer.read(values.mapping)
    answer.require(outcome["returns_self"], "did not return self from fit.", FIT_RETURNS_NOTHING)
    require_fresh_clones(answer)
    own_rows, fits = set(marks(X)), fits_of(answer)
    is_stale = any(fit.asked and not own_rows & set(fit.rows) for fit in fits)
    answer.require(not is_stale, "predicted with a model of the first fit.", mistakes.STALE_FIT)
    predicted = answer.read(lambda _: values.array(outcome["predicted"]))
    answer.require(
        predicted.shape == (len(inputs.X_NEW),),
        f"predicted shape {predicted.shape} for {len(inputs.X_NEW)} rows.",
    )
    return answer, predicted, [fit for fit in fits if own_rows & set(fit.rows)]


def require_winners(
    answer: Answer,
    predicted: Array,
    y: Array,
    scores: Array,
    unit: str,
    suspected: Mistake | None = None,
) -> None:
    classes = np.unique(y)
    winners = scores == scores.max(axis=1, keepdims=True)
    is_right = (values.matches(predicted[:, None], classes, 0) & winners).any(axis=1)
    if not is_right.all():
        row = int(is_right.argmin())
        is_position = (
            values.matches(predicted[:, None], np.arange(len(classes)), 0) & winners
        ).any(axis=1)
        table = dict(zip(classes, scores[row].round(2), strict=True))
        finding = f"predicted {show(predicted[row])} for a row whose {unit} are {show(table)}."
        answer.fail(finding, mistakes.INDEX_INSTEAD_OF_LABEL if is_position.all() else suspected)


def require_same_in_unit(
    student: Student, X: Array, y: Array, X_test: Array, before: Array, factor: float
) -> None:
    """`factor` is a power of two, so that nothing is lost to rounding."""
    doing = f"with every pixel multiplied by {Fraction(factor)}"
    answer, after = predict(student, doing, X * factor, y, X_test * factor)
    changed = np.mean(after != before)
    answer.require(
        changed <= 0.02,
        f"changed {changed:.1%} of its predictions. At most 2% may change.",
        mistakes.NO_SCALER,
    )
