"""The rules of `multilabel`."""

from typing import Any

import numpy as np
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays
from scipy import stats
from sklearn import metrics
from sklearn.neighbors import KNeighborsRegressor

from autograder import splits
from autograder.checks import Answer, Mistake, Student, remembered, rule, values
from autograder.graders.shared.models import (
    checked,
    predict,
    require_learning,
    require_unfitted,
    training_data,
)
from autograder.graders.shared.seeds import require_seeding
from autograder.probes import models

Array = np.ndarray
PIXEL_TOLERANCE = 1e-3

SEVEN_LEFT_OUT = Mistake("seven-left-out", "7 itself counts as large: use >= 7.")
STACKED_AS_ROWS = Mistake(
    "stacked-as-rows",
    "The two labels are stacked as rows. Make them columns, with one row per digit.",
)
COLUMNS_SWAPPED = Mistake("columns-swapped", '"At least 7" is the first column, "odd" the second.')
FLATTENED = Mistake(
    "flattened",
    "You pooled all columns into one F1, the micro average. Take an F1 per column, then average.",
)
AVERAGED_OVER_ROWS = Mistake(
    "averaged-over-rows", "You took an F1 per row. Take one per column: count along axis 0."
)
WEIGHTS_FROM_PREDICTIONS = Mistake(
    "weights-from-predictions", "Your weights count the positives of Y_pred. Count those of Y_true."
)
EMPTY_DENOMINATOR = Mistake(
    "empty-denominator",
    "A denominator is zero here. Check before you divide: that column's F1, or a weighted "
    "average without any weight, is 0.0.",
)
UINT8_WRAPS = Mistake(
    "uint8-wraps",
    "uint8 stops at 255 and starts again from 0, so bright pixels turn dark. Convert to a wider "
    "type before you add.",
)
CLIPPED = Mistake("clipped", "The result is clipped at 255. Leave it unclipped.")
SAME_NOISE_FOR_ALL = Mistake(
    "same-noise-for-all",
    "One draw of noise is used again and again, so a model could simply learn to subtract it. "
    "Draw with the shape of the whole array.",
)
NOISE_RANGE = Mistake(
    "noise-range",
    "The noise must be whole numbers from 0 to 99. NumPy leaves the upper bound out, and "
    "Python's random.randint includes it.",
)
INPUT_AND_TARGET_SWAPPED = Mistake(
    "input-and-target-swapped",
    "This model learns to add noise. Noisy images are the input X, and clean ones the target y.",
)
CLEAN_TO_CLEAN = Mistake(
    "clean-to-clean",
    "The model never sees noise, so it cannot learn to remove it. Fit on noisy input.",
)


def both_labels(y: Array, large: tuple[int, ...] = (7, 8, 9)) -> Array:
    return np.transpose([np.isin(y, large), np.isin(y, (1, 3, 5, 7, 9))])


@rule(
    "digit_labels",
    inputs=st.lists(st.integers(0, 9), min_size=1, max_size=8).map(lambda y: {"y": np.array(y)}),
    edge_cases=[{"y": np.array(y)} for y in ([7], [8, 3], [6, 7, 8], range(10))],
    draws=8,
    mistakes=[
        SEVEN_LEFT_OUT.acts_like(lambda y: both_labels(y, large=(8, 9))),
        STACKED_AS_ROWS.acts_like(lambda y: both_labels(y).T),
        COLUMNS_SWAPPED.acts_like(lambda y: both_labels(y)[:, ::-1]),
    ],
)
def has_a_large_and_an_odd_column(student: Student, y: Array) -> None:
    """Each digit gets a row of two booleans: at least 7, and odd."""
    student.call(y=y).expect(both_labels(y))


@remembered
def sklearn_f1(Y_true: Array, Y_pred: Array, average: str) -> float:
    # One column alone would be read as a binary problem, so add a blank one and leave it out.
    true, predicted = (np.pad(table.astype(int), [(0, 0), (0, 1)]) for table in (Y_true, Y_pred))
    columns = range(Y_true.shape[1])
    return metrics.f1_score(true, predicted, labels=columns, average=average, zero_division=0)


def tables(pair: Any, kind: type, average: str) -> dict[str, Any]:
    Y_true, Y_pred = np.array(pair, dtype=kind)
    return {"Y_true": Y_true, "Y_pred": Y_pred, "average": average}


AVERAGES = ["macro", "weighted"]
# Its counts are too large for a small integer type.
LONG_PAIR = np.random.RandomState(0).uniform(size=(2, 700, 2)) < [0.8, 0.4]


@rule(
    "multilabel_f1",
    inputs=st.builds(
        tables,
        arrays(
            bool, st.tuples(st.just(2), st.integers(1, 7), st.integers(2, 4)), fill=st.nothing()
        ),
        st.sampled_from([bool, int]),
        st.sampled_from(AVERAGES),
    ),
    edge_cases=[
        tables(pair, kind, average)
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
            (LONG_PAIR, bool),
        ]
        for average in AVERAGES
    ],
    draws=15,
    mistakes=[
        FLATTENED.acts_like(lambda Y_true, Y_pred, average: sklearn_f1(Y_true, Y_pred, "micro")),
        AVERAGED_OVER_ROWS.acts_like(
            lambda Y_true, Y_pred, average: sklearn_f1(Y_true.T, Y_pred.T, average)
        ),
        AVERAGED_OVER_ROWS.acts_like(
            lambda Y_true, Y_pred, average: sklearn_f1(Y_true.T, Y_pred.T, "macro")
        ),
        WEIGHTS_FROM_PREDICTIONS.acts_like(
            lambda Y_true, Y_pred, average: sklearn_f1(Y_pred, Y_true, average)
        ),
        EMPTY_DENOMINATOR.only_when(lambda Y_true, Y_pred, average: not Y_true.any()),
        EMPTY_DENOMINATOR.only_when(
            lambda Y_true, Y_pred, average: not (Y_true & Y_pred).any(axis=0).all()
        ),
    ],
)
def averages_the_f1_of_each_column(student: Student, **case: Any) -> None:
    """The columns' F1s are averaged, plainly or by their actual positives. 0/0 is 0.0."""
    student.call(**case).expect(sklearn_f1(**case))


@rule("build_multilabel")
def predicts_both_columns(student: Student) -> None:
    """The model predicts both columns, with a macro F1 of at least 0.90."""
    require_unfitted(student)
    X, y, X_test, y_test = splits.mnist()
    Y = both_labels(y)
    require_learning(student, X[:1000], Y[:1000], ~Y[:1000])
    answer, predicted = predict(student, "fitted on 4,000 images", X, Y, X_test)
    answer.require(np.isin(predicted, [0, 1]).all(), "predicted values other than 0 and 1.")
    f1 = sklearn_f1(both_labels(y_test), predicted, "macro")
    answer.require(student.measured("macro F1", f1, 0.90), "missed the target.")


def planted_images(kind: type) -> Array:
    """Return 60 images that hold every pixel value, so that overflow must show."""
    return np.random.RandomState(0).randint(256, size=(60, 784)).astype(kind)


def require_noise(answer: Answer, noisy: Array, clean: Array) -> Array:
    """Check that `noisy` is `clean` plus independent integers from 0 to 99, and return those."""
    answer.require(noisy.shape == clean.shape, f"gave shape {noisy.shape}, not {clean.shape}.")
    answer.require(np.isfinite(noisy).all(), "gave NaN or infinity.")
    noise = np.rint(noisy - clean)
    pixel = np.unravel_index(noise.argmin(), noise.shape)
    if noise.min() < -100 and (noise % 256).max() <= 100:
        answer.fail(f"turned a pixel of {clean[pixel]:g} into {noisy[pixel]:g}.", UINT8_WRAPS)
    answer.require(noise.any(), "added no noise.")
    answer.require(abs(noisy.max() - 255) > PIXEL_TOLERANCE, "gave no pixel above 255.", CLIPPED)
    for axis, what in enumerate(["image", "pixel of an image"]):
        is_repeated = (np.diff(noise, axis=axis) == 0).mean() > 0.5
        answer.require(
            not is_repeated, f"added the same noise to every {what}.", SAME_NOISE_FOR_ALL
        )
    is_whole = np.abs(noisy - clean - noise).max() <= PIXEL_TOLERANCE
    answer.require(is_whole, "added noise that is not whole numbers.", NOISE_RANGE)
    # In 47,040 fair draws, both 0 and 99 come up hundreds of times.
    span = noise.min(), noise.max()
    answer.require(span == (0, 99), f"added noise from {span[0]:g} to {span[1]:g}.", NOISE_RANGE)
    is_even = stats.chisquare(np.bincount(noise.astype(int).ravel())).pvalue > 1e-9
    answer.require(is_even, "added noise in which some values are far likelier than others.")
    return noise


# A conversion to the type that an array already has makes no copy, so each usual type is tried.
PIXEL_TYPES = [{"kind": kind} for kind in (np.float32, np.uint8, np.float64, np.int64)]


@rule("add_noise", edge_cases=PIXEL_TYPES)
def adds_its_own_noise_to_each_pixel(student: Student, kind: type) -> None:
    """Every pixel gets its own integer from 0 to 99, unclipped, drawn by the seed."""
    images = planted_images(kind)

    def run(seed: int) -> tuple[Answer, bytes]:
        answer = student.call(images=images, seed=seed)
        return answer, require_noise(answer, answer.read(values.numbers), images).astype(
            int
        ).tobytes()

    require_seeding(run)


@rule("train_denoiser", edge_cases=PIXEL_TYPES)
def fits_from_noisy_to_clean(student: Student, kind: type) -> None:
    """A clone is fitted with noisy images as input and the clean images as target."""
    images = planted_images(kind)

    def is_clean(rows: Array) -> bool:
        return values.same(np.sort(rows, axis=0), np.sort(images, axis=0), PIXEL_TOLERANCE)

    def run(seed: int) -> tuple[Answer, bytes]:
        doing = f"given {len(images)} {images.dtype} images and seed={seed}"
        answer, X, y = training_data(student, doing, images=images, seed=seed)
        if is_clean(X):
            mistake = CLEAN_TO_CLEAN if is_clean(y) else INPUT_AND_TARGET_SWAPPED
            answer.fail("used the clean images as the model's input.", mistake)
        answer.require(is_clean(y), "did not use the clean images as the model's target.")
        return answer, require_noise(answer, X, y).astype(int).tobytes()

    require_seeding(run)


@rule("train_denoiser")
def removes_noise_from_real_digits(student: Student) -> None:
    """With a nearest-neighbours regressor, the mean absolute error per pixel is at most 22."""
    X, _, X_test, _ = splits.mnist()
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
    cleaned = checked(answer, answer.read(values.mapping)["predicted"], clean.shape)
    error = metrics.mean_absolute_error(clean, cleaned)
    answer.require(
        student.measured("mean absolute error", error, 22, at_most=True), "missed the target."
    )
