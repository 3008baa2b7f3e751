"""The rules of `multilabel`."""

from typing import Any

import numpy as np
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays
from scipy import stats
from sklearn import metrics
from sklearn.neighbors import KNeighborsClassifier, KNeighborsRegressor

from autograder.checks import Answer, Background, Student, counted, rule, values
from autograder.checks.estimators import (
    checked,
    predict,
    require_learning,
    require_unfitted,
    training_data,
)
from autograder.probes import models

from .. import datasets
from ..shared.seeds import require_seeding
from . import inputs, mistakes
from .oracles import both_labels, sklearn_f1

Array = np.ndarray


@rule(
    "digit_labels",
    inputs=st.lists(st.integers(0, 9), min_size=1, max_size=8).map(lambda y: {"y": np.array(y)}),
    edge_cases=[{"y": np.array(y)} for y in ([7], [8, 3], [6, 7, 8], range(10))],
    draws=8,
    mistakes=[
        mistakes.SEVEN_LEFT_OUT.acts_like(lambda y: both_labels(y, large=(8, 9))),
        mistakes.STACKED_AS_ROWS.acts_like(lambda y: both_labels(y).T),
        mistakes.COLUMNS_SWAPPED.acts_like(lambda y: both_labels(y)[:, ::-1]),
    ],
)
def has_a_large_and_an_odd_column(student: Student, y: Array) -> None:
    """Each digit gets a row of two booleans: at least 7, and odd."""
    student.call(y=y).expect(both_labels(y))


@rule(
    "multilabel_f1",
    inputs=st.builds(
        inputs.tables,
        arrays(
            bool, st.tuples(st.just(2), st.integers(1, 7), st.integers(2, 4)), fill=st.nothing()
        ),
        st.sampled_from([bool, int]),
        st.sampled_from(inputs.AVERAGES),
    ),
    edge_cases=[
        inputs.tables(pair, kind, average)
        for pair, kind in [
            ([[[1, 1], [1, 0], [0, 1], [0, 1]], [[1, 1], [0, 0], [0, 1], [1, 1]]], bool),
            (
                [
                    [[1, 0, 1], [1, 1, 0], [1, 0, 0], [0, 1, 0]],
                    [[1, 1, 1], [1, 1, 1], [0, 0, 1], [0, 1, 0]],
                ],
                int,
            ),
            ([[[1, 1], [1, 0], [1, 0]], [[1, 1], [1, 1], [1, 1]]], int),
            ([[[1, 0], [1, 0]], [[1, 0], [0, 0]]], bool),
            ([[[1, 1], [0, 1]], [[0, 1], [0, 1]]], int),
            ([[[0, 0]], [[1, 0]]], bool),
            ([[[0, 0], [0, 0]], [[0, 0], [0, 0]]], int),
            (inputs.LONG_PAIR, bool),
        ]
        for average in inputs.AVERAGES
    ],
    draws=15,
    mistakes=[
        mistakes.FLATTENED.acts_like(
            lambda Y_true, Y_pred, average: sklearn_f1(Y_true, Y_pred, "micro")
        ),
        mistakes.AVERAGED_OVER_ROWS.acts_like(
            lambda Y_true, Y_pred, average: sklearn_f1(Y_true.T, Y_pred.T, average)
        ),
        mistakes.AVERAGED_OVER_ROWS.acts_like(
            lambda Y_true, Y_pred, average: sklearn_f1(Y_true.T, Y_pred.T, "macro")
        ),
        mistakes.WEIGHTS_FROM_PREDICTIONS.acts_like(
            lambda Y_true, Y_pred, average: sklearn_f1(Y_pred, Y_true, average)
        ),
        mistakes.EMPTY_DENOMINATOR.only_when(lambda Y_true, Y_pred, average: not Y_true.any()),
        mistakes.EMPTY_DENOMINATOR.only_when(
            lambda Y_true, Y_pred, average: not (Y_true & Y_pred).any(axis=0).all()
        ),
    ],
)
def averages_the_f1_of_each_column(student: Student, **case: Any) -> None:
    """The columns' F1s are averaged, plainly or by their actual positives. 0/0 is 0.0."""
    student.call(**case).expect(sklearn_f1(**case))


@rule("build_multilabel")
def predicts_both_columns(student: Student) -> None:
    """The model predicts both columns, with a macro F1 of at least {target}."""
    require_unfitted(student)
    X, y, X_test, y_test = datasets.mnist()
    Y = both_labels(y)
    require_learning(student, X[:1000], Y[:1000], ~Y[:1000])
    answer, predicted = predict(student, "fitted on 4,000 images", X, Y, X_test)
    answer.require(np.isin(predicted, [0, 1]).all(), "predicted values other than 0 and 1.")
    f1 = sklearn_f1(both_labels(y_test), predicted, "macro")
    background = Background("images", other_models=[KNeighborsClassifier()])
    answer.require(student.measured("macro F1", f1, background=background), "missed the target.")


@rule("add_noise", edge_cases=inputs.PIXEL_TYPES)
def adds_its_own_noise_to_each_pixel(student: Student, kind: type) -> None:
    """Every pixel gets its own integer from 0 to 99, unclipped, drawn by the seed."""
    images = inputs.planted_images(kind)

    def run(seed: int) -> tuple[Answer, bytes]:
        answer = student.call(images=images, seed=seed)
        return answer, require_noise(answer, answer.read(values.numbers), images).astype(
            int
        ).tobytes()

    require_seeding(run)


@rule("train_denoiser", edge_cases=inputs.PIXEL_TYPES)
def fits_from_noisy_to_clean(student: Student, kind: type) -> None:
    """A clone is fitted with noisy images as input and the clean images as target."""
    images = inputs.planted_images(kind)

    def is_clean(rows: Array) -> bool:
        return values.same(np.sort(rows, axis=0), np.sort(images, axis=0), inputs.PIXEL_TOLERANCE)

    def run(seed: int) -> tuple[Answer, bytes]:
        doing = f"given {len(images)} {images.dtype} images and seed={seed}"
        answer, X, y = training_data(student, doing, images=images, seed=seed)
        if is_clean(X):
            mistake = mistakes.CLEAN_TO_CLEAN if is_clean(y) else mistakes.INPUT_AND_TARGET_SWAPPED
            answer.fail("used the clean images as the model's input.", mistake)
        answer.require(is_clean(y), "did not use the clean images as the model's target.")
        return answer, require_noise(answer, X, y).astype(int).tobytes()

    require_seeding(run)


@rule("train_denoiser")
def removes_noise_from_real_digits(student: Student) -> None:
    """With a nearest-neighbours regressor, the mean absolute pixel error is at most {target}."""
    X, _, X_test, _ = datasets.mnist()
    clean = X_test[::4]
    noisy = clean + np.random.RandomState(0).randint(100, size=clean.shape).astype(np.float32)
    answer = student.probe(
        models.train_then_predict,
        "given 4,000 images",
        X_test=noisy,
        model=KNeighborsRegressor(),
        images=X,
        seed=0,
    )
    outcome = answer.read(values.mapping)
    answer.require(
        outcome["rows"] == len(X), f"fitted on {counted(outcome['rows'], 'row')}, not {len(X)}."
    )
    cleaned = checked(answer, outcome["predicted"], clean.shape)
    error = metrics.mean_absolute_error(clean, cleaned)
    answer.require(
        student.measured("mean absolute error", error, at_most=True), "missed the target."
    )


def require_noise(answer: Answer, noisy: Array, clean: Array) -> Array:
    """Check that `noisy` is `clean` plus independent integers from 0 to 99, and return those."""
    answer.require(noisy.shape == clean.shape, f"gave shape {noisy.shape}, not {clean.shape}.")
    answer.require(np.isfinite(noisy).all(), "gave NaN or infinity.")
    noise = np.rint(noisy - clean)
    pixel = np.unravel_index(noise.argmin(), noise.shape)
    if noise.min() < -100 and (noise % 256).max() <= 100:
        answer.fail(
            f"turned a pixel of {clean[pixel]:g} into {noisy[pixel]:g}.", mistakes.UINT8_WRAPS
        )
    answer.require(noise.any(), "added no noise.")
    answer.require(
        abs(noisy.max() - 255) > inputs.PIXEL_TOLERANCE,
        "gave no pixel above 255.",
        mistakes.CLIPPED,
    )
    for axis, what in enumerate(["image", "pixel of an image"]):
        is_repeated = (np.diff(noise, axis=axis) == 0).mean() > 0.5
        answer.require(
            not is_repeated, f"added the same noise to every {what}.", mistakes.SAME_NOISE_FOR_ALL
        )
    answer.require(noise[clean == 0].any(), "added no noise to the pixels that were 0.")
    is_whole = np.abs(noisy - clean - noise).max() <= inputs.PIXEL_TOLERANCE
    answer.require(is_whole, "added noise that is not whole numbers.", mistakes.NOISE_RANGE)
    # In 47,040 fair draws, both 0 and 99 come up hundreds of times.
    span = noise.min(), noise.max()
    answer.require(
        span == (0, 99), f"added noise from {span[0]:g} to {span[1]:g}.", mistakes.NOISE_RANGE
    )
    is_even = stats.chisquare(np.bincount(noise.astype(int).ravel())).pvalue > 1e-9
    answer.require(is_even, "added noise in which some values are far likelier than others.")
    return noise
