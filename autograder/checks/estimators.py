"""Checks for every task that builds or trains a model."""

import contextlib
from collections.abc import Iterator
from typing import Any

import numpy as np

from autograder.checks import values
from autograder.checks.answer import Answer
from autograder.checks.common_mistakes import FIT_RETURNS_NOTHING, NO_RETURN
from autograder.checks.display import show
from autograder.checks.mistakes import Mistake
from autograder.checks.student import Student
from autograder.checks.trial import Failure
from autograder.probes import models
from autograder.probes.spy import TAG, Keeper

__all__ = [
    "FIT_RETURNS_NOTHING",
    "IGNORES_LABELS",
    "SETTINGS_LOST",
    "checked",
    "ordinary_fit_first",
    "outputs",
    "predict",
    "require_learning",
    "require_unfitted",
    "training_data",
]

SETTINGS_LOST = Mistake(
    "settings-lost",
    "You made a new model of the same class, and that has only the default settings. "
    "Use clone(model), which keeps the settings.",
)
CLASS_RETURNED = Mistake(
    "class-returned",
    "That is the class, not a model. Add brackets () after its name to make a model.",
    needs_pair=True,
)
ALREADY_FITTED = Mistake(
    "already-fitted",
    "Return the model without calling fit on it. The grader fits it, on its own data.",
    needs_pair=True,
)
NEVER_FITTED = Mistake(
    "never-fitted", "Return the clone that you fitted, not the original or another clone."
)
REGRESSOR = Mistake(
    "regressor",
    "predict must give labels, but these numbers lie between the labels. That is what "
    "a regressor does. Use a classifier.",
    needs_pair=True,
)
NO_CLASSIFIER = Mistake(
    "no-classifier",
    "This only prepares the data. Return a pipeline that ends with a classifier.",
    needs_pair=True,
)
IGNORES_LABELS = Mistake(
    "ignores-labels",
    "The model does not learn from the y that fit is given. "
    "Its answers must come from those labels, not from a fixed rule or from data that it loads "
    "itself.",
    needs_pair=True,
)


def require_unfitted(student: Student) -> None:
    try:
        answer = student.probe(models.describe, "when called")
    except Failure as failure:
        if failure.status == "timeout":
            failure.finding += " It should only build the model: do not fit or search inside it."
        raise
    answer.require(not answer.returned_none, "returned None.", NO_RETURN)
    model = answer.read(values.mapping)
    answer.require(not model["is_class"], f"returned {model['type']}.", CLASS_RETURNED)
    answer.require(model["can_fit"], f"returned a {model['type']}, which has no fit method.")
    answer.require(not model["is_fitted"], "returned a fitted model.", ALREADY_FITTED)
    student.model = model


def outputs(
    answer: Answer, shapes: list[tuple[int, ...]], method: str = "predict", amounts: bool = False
) -> list[np.ndarray]:
    """Read the result of `models.fit_then`: an array of each shape, of labels or `amounts`."""
    gives_labels = method == "predict" and not amounts
    lacking = NO_CLASSIFIER if gives_labels else None
    answer.require(not answer.returned_none, f"has no {method}.", lacking)
    batches = answer.read(values.sequence)
    found = [checked(answer, *pair, method) for pair in zip(batches, shapes, strict=True)]
    for batch in found if gives_labels else []:
        fractions = batch[~values.matches(batch, np.rint(batch), values.TOLERANCE)]
        answer.require(not fractions.size, f"predicted {show(fractions[:3])}.", REGRESSOR)
    return found


def checked(
    answer: Answer, output: Any, shape: tuple[int, ...], method: str = "predict"
) -> np.ndarray:
    try:
        found = values.numbers(output)
    except values.WrongFormError as form:
        answer.fail(f"did not return {form} from {method}.")
    answer.require(found.shape == shape, f"gave shape {found.shape} from {method}, not {shape}.")
    answer.require(np.isfinite(found).all(), f"gave NaN or infinity from {method}.")
    return found


def predict(
    student: Student, doing: str, X: Any, y: np.ndarray, X_test: Any
) -> tuple[Answer, np.ndarray]:
    if student.model is None:
        student.model = student.probe(models.describe, doing).read(lambda outline: outline)
    answer = student.probe(models.fit_then, doing, X=X, y=y, batches=[X_test])
    shape = (len(X_test), *y.shape[1:])
    if not isinstance(np.ravel(y)[0], str):
        amounts = bool(np.any(np.asarray(y, dtype=float) % 1))
        return answer, outputs(answer, [shape], amounts=amounts)[0]
    answer.require(not answer.returned_none, "has no predict.")
    words = answer.read(lambda batches: values.array(batches[0]))
    answer.require(words.shape == shape, f"gave shape {words.shape} from predict, not {shape}.")
    finding = (
        f"predicted {show(words[:3])}, but the labels are words, such as {show(np.ravel(y)[0])}."
    )
    answer.require(words.dtype.kind == "U", finding)
    return answer, words.astype(object)


@contextlib.contextmanager
def ordinary_fit_first(
    student: Student, X: Any, y: np.ndarray, unit: str = "rows", X_new: Any = None
) -> Iterator[None]:
    """If a trick with the labels fails in the block, report first what a plain fit gets wrong."""
    try:
        yield
    except Failure as failure:
        if not failure.ends_task:
            predict(student, f"fitted on {len(y):,} {unit}", X, y, X if X_new is None else X_new)
        raise


def require_learning(student: Student, X: Any, y: np.ndarray, altered: np.ndarray) -> None:
    """Fit on altered labels. A model that learns follows them, and not the true ones."""
    with ordinary_fit_first(student, X, y):
        answer, predicted = predict(
            student, "fitted on labels that were changed on purpose", X, altered, X
        )
    followed, true = np.mean(predicted == altered), np.mean(predicted == y)
    finding = (
        f"agreed with the changed labels on {followed:.0%} of the rows, and with the true "
        f"labels on {true:.0%}."
    )
    answer.require(followed > true, finding, IGNORES_LABELS)


def training_data(student: Student, doing: str, **arguments: Any) -> tuple[Answer, Any, Any]:
    """Return the X and y on which a `train_*` function fitted its clone."""
    answer = student.probe(models.training_data, doing, model=Keeper(TAG), **arguments)
    answer.require(not answer.returned_none, "returned None.", NO_RETURN)
    kept = answer.read(values.mapping)
    answer.require("type" not in kept, f"returned a {kept.get('type')}, not a clone of `model`.")
    answer.require(kept["tag"] == TAG, "returned a model without its settings.", SETTINGS_LOST)
    answer.require(kept["X"] is not None, "returned an unfitted model.", NEVER_FITTED)
    return (
        answer,
        answer.read(lambda _: values.numbers(kept["X"])),
        answer.read(lambda _: values.array(kept["y"])),
    )
