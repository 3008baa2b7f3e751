"""The rules of `shift_augmentation`. The oracle is SciPy's affine transform."""

from collections import Counter

import numpy as np
from hypothesis import strategies as st
from scipy import ndimage
from sklearn.neighbors import KNeighborsClassifier

from autograder.checks import Answer, Failure, Student, counted, rule, show, values
from autograder.checks.estimators import checked, training_data
from autograder.probes import models
from autograder.probes.spy import TAG, Spy, marks

from .. import datasets
from ..shared.folds import FOLDS_IGNORED, Folds, fits_of, watching_folds
from . import inputs, mistakes
from .mistakes import moving
from .oracles import (
    LETTER,
    accuracies_with_shifts,
    accuracy_without_shifts,
    copies,
    images_and_labels,
    moved,
    side_by_side,
)
from .probes import watching_augment

Array = np.ndarray
MOVES = {
    (0, 0): "without a move",
    (-1, 0): "moved left",
    (1, 0): "moved right",
    (0, -1): "moved up",
    (0, 1): "moved down",
}


@rule(
    "shift_image",
    inputs=st.fixed_dictionaries({"dx": inputs.OFFSET, "dy": inputs.OFFSET}),
    edge_cases=[{"dx": dx, "dy": dy} for dx, dy in inputs.SMALL_OFFSETS + inputs.LARGE_OFFSETS],
    draws=12,
    mistakes=[
        mistakes.NOT_RESHAPED.raises(mistakes.TOO_FEW_AXES),
        mistakes.WRAPS_ROUND.acts_like(moving(lambda dx, dy: (dx, dy, "grid-wrap"))),
        mistakes.AXES_SWAPPED.acts_like(moving(lambda dx, dy: (dy, dx))),
        mistakes.REVERSED.acts_like(moving(lambda dx, dy: (-dx, -dy))),
        mistakes.REVERSED.acts_like(moving(lambda dx, dy: (dx, -dy))),
        mistakes.REVERSED.acts_like(moving(lambda dx, dy: (-dx, dy))),
        mistakes.FLAT_SHIFT.acts_like(mistakes.moving_flat("grid-constant")),
        mistakes.FLAT_SHIFT.acts_like(mistakes.moving_flat("grid-wrap")),
        mistakes.NOT_FLAT.looks_like(mistakes.is_right_once_flat),
        mistakes.ZERO_OR_NEGATIVE_OFFSET.only_when(lambda dx, dy, **_: min(dx, dy) <= 0),
        mistakes.WRAPS_ROUND.looks_like(mistakes.wraps_at_some_edge),
        mistakes.WHOLE_FRAME.only_when(lambda dx, dy, **_: max(abs(dx), abs(dy)) == 28),
        mistakes.EDGE_NOT_ZERO.looks_like(mistakes.keeps_what_stays_in_frame),
    ],
)
def moves_right_and_down(student: Student, dx: int, dy: int, image: Array = LETTER) -> None:
    """The flat image moves dx pixels right and dy pixels down, and zeros move in."""
    answer = student.call(image=image, dx=dx, dy=dy)
    answer.expect(moved(image, dx, dy), tolerance=inputs.PIXEL_TOLERANCE, draw=side_by_side)


@rule("augment", inputs=inputs.IMAGE_SETS, edge_cases=inputs.FIXED_IMAGE_SETS, draws=4)
def adds_four_shifts_of_each_image(student: Student, X: Array, y: Array) -> None:
    """Each image comes five times, with its label: as it is, and moved one pixel each way."""
    answer = student.call(X=X, y=y)
    X_new, y_new = answer.read(images_and_labels)
    require_augmented(answer, X, y, X_new, y_new)


@rule("augment")
def keeps_images_that_are_alike(student: Student) -> None:
    """Each image comes five times, even if it is blank or the same as another."""
    answer = student.call(X=np.array([LETTER, LETTER, 0 * LETTER]), y=np.array([4, 4, 1]))
    rows = [len(part) for part in answer.read(images_and_labels)]
    answer.require(
        rows == [15, 15],
        f"gave {counted(rows[0], 'image')} and {counted(rows[1], 'label')}, not 15 of each.",
    )


@rule("augment")
def keeps_fractions_of_a_pixel(student: Student) -> None:
    """The copies hold the pixels' own values, which need not be whole."""
    answer = student.call(X=np.array([LETTER]), y=np.array([4]))
    require_fractions_kept(answer, answer.read(images_and_labels)[0])


@rule(
    "cross_val_augmented",
    inputs=st.builds(inputs.image_folds, st.integers(2, 3), st.integers(0, 6), st.integers(0, 99)),
    edge_cases=[
        inputs.image_folds(3, 9, seed=0),
        inputs.image_folds(2, 11, seed=1),
        inputs.image_folds(3, 8, seed=3),
    ],
    draws=3,
)
def augments_only_training_rows(student: Student, X: Array, y: Array, folds: Folds) -> None:
    """Each fold fits a clone on its augmented training rows, and scores its plain test rows."""
    doing = f"given {len(X)} images and folds={show(folds)}"
    answer = student.probe(watching_augment, doing, model=Spy(TAG), X=X, y=y, folds=folds)
    with watching_folds(answer, X, folds):
        try:
            answer.expect(accuracies_with_shifts(X, y, folds))
        except Failure:
            explain_misused_copies(answer, X, folds)
            raise


@rule("train_augmented", inputs=inputs.IMAGE_SETS, edge_cases=inputs.FIXED_IMAGE_SETS, draws=2)
def fits_a_clone_on_all_five_copies(student: Student, X: Array, y: Array) -> None:
    """The clone is fitted on each image and its four one-pixel shifts, and on nothing else."""
    doing = f"given {counted(len(X), 'image')}"
    answer, X_fitted, y_fitted = training_data(student, doing, X=X, y=y)
    require_augmented(answer, X, y, X_fitted, y_fitted)


@rule("train_augmented")
def fits_on_fractions_of_a_pixel(student: Student) -> None:
    """The clone is fitted on the very rows that augment gives. A pixel need not be whole."""
    data = {"X": np.array([LETTER]), "y": np.array([4])}
    answer, X_fitted, _ = training_data(student, "given one image", **data)
    require_fractions_kept(answer, X_fitted)


@rule("train_augmented")
def improves_nearest_neighbours(student: Student) -> None:
    """From 4,000 images, four neighbours with distance weights are at least {target} accurate."""
    require_accuracy(student, full=False)


@rule("train_augmented", full=True)
def is_accurate_on_all_the_data(student: Student) -> None:
    """From all 60,000 images, the model is at least {target.full} accurate."""
    require_accuracy(student, full=True)


def require_fractions_kept(answer: Answer, copies_of_letter: Array) -> None:
    expected = [moved(LETTER, *offset) for offset in inputs.FIVE_OFFSETS]
    is_kept = values.same(
        np.sort(copies_of_letter, axis=None), np.sort(expected, axis=None), inputs.PIXEL_TOLERANCE
    )
    answer.require(is_kept, "changed the values of pixels that were not whole numbers.")


def require_augmented(answer: Answer, X: Array, y: Array, X_new: Array, y_new: Array) -> None:
    shape = (5 * len(X), 784)
    answer.require(
        X_new.shape[1:] == (784,) and X_new.size,
        f"gave images of shape {X_new.shape}, not {shape}.",
    )
    answer.require(
        np.abs(X_new - np.rint(X_new)).max() <= inputs.PIXEL_TOLERANCE,
        "changed the pixels' values.",
    )
    known = copies(X, inputs.SMALL_OFFSETS)
    sources = [known.get(mark) for mark in marks(X_new)]
    traced = [source for source in sources if source]
    if len(traced) < len(sources):
        slid = {
            mark
            for step in (1, -1)
            for mode in ("grid-constant", "grid-wrap")
            for mark in marks(ndimage.shift(X, (0, step), order=0, mode=mode))
        }
        answer.require(
            slid.isdisjoint(marks(X_new)),
            "gave rows that are not a shifted copy of any image.",
            mistakes.WHOLE_TABLE_SHIFTED,
        )
        rolled = {marks([moved(image, 1, 0, "grid-wrap")])[0] for image in X}
        finding = f"gave {counted(len(sources) - len(traced), 'row')} that no one-pixel move gives."
        answer.fail(finding, None if rolled.isdisjoint(marks(X_new)) else mistakes.WRAPS_ROUND)

    offsets = sorted({offset for _, offset in traced})
    finding = (
        f"gave {counted(len(traced), 'row')} for {counted(len(X), 'image')}, moved by (dx, dy) in "
        f"{offsets}."
    )
    answer.require(offsets != [(0, 0)], "gave no image that was moved.", mistakes.NEVER_AUGMENTED)
    answer.require(set(offsets) <= set(inputs.FIVE_OFFSETS), finding, mistakes.DIAGONALS)
    answer.require((0, 0) in offsets, finding, mistakes.ORIGINALS_LOST)
    for row in range(len(X)):
        require_each_move_once(answer, row, Counter(move for at, move in traced if at == row))

    wanted = y[[row for row, _ in traced]]
    answer.require(
        y_new.shape == wanted.shape, f"gave labels of shape {y_new.shape}, not {wanted.shape}."
    )
    wrong = np.sum(~values.matches(y_new, wanted, 0))
    answer.require(
        not wrong,
        f"gave {wrong} of {len(wanted)} rows another image's label.",
        mistakes.LABELS_MISALIGNED,
    )


def require_each_move_once(answer: Answer, row: int, moves: Counter[tuple[int, int]]) -> None:
    faults = [
        f"{counted(moves[move], 'row') if moves[move] else 'no row'} {words}"
        for move, words in MOVES.items()
        if moves[move] != 1
    ]
    answer.require(
        not faults,
        f"gave {' and '.join(faults)} for the image X[{row}]. It needs exactly one of each.",
    )


def explain_misused_copies(answer: Answer, X: Array, folds: Folds) -> None:
    known = copies(X, inputs.FIVE_OFFSETS)
    for number, (fit, (train, test)) in enumerate(
        zip(fits_of(answer), folds, strict=False), start=1
    ):
        fitted = [known[mark] for mark in fit.rows.elements() if mark in known]
        asked = [known[mark] for mark in fit.asked if mark in known]
        fold = f"went wrong: fold {number} was"
        leaked = {row for row, offset in fitted if offset != (0, 0)} & set(test.tolist())
        finding = (
            f"{fold} fitted on shifted copies of {len(leaked)} of its own {len(test)} test rows."
        )
        answer.require(not leaked, finding, mistakes.AUGMENTED_BEFORE_SPLIT)
        if len(fitted) == len(train):
            # The fold's row numbers, used on a table that was augmented whole, pick one copy each.
            is_plain = all(offset == (0, 0) for _, offset in fitted)
            is_plain &= {"augmented": len(X)} not in answer.journal
            finding = f"{fold} fitted on {counted(len(fitted), 'row')}, not {5 * len(train)}."
            answer.fail(
                finding, mistakes.NEVER_AUGMENTED if is_plain else mistakes.AUGMENTED_BEFORE_SPLIT
            )
        strays = {row for row, _ in fitted} - {*train.tolist(), *test.tolist()}
        answer.require(not strays, f"{fold} fitted on rows that are not in it.", FOLDS_IGNORED)
        is_augmented = len(asked) > len(test) and {row for row, _ in asked} == set(test.tolist())
        finding = (
            f"{fold} scored on {counted(len(asked), 'row')}, not on its {len(test)} test rows."
        )
        answer.require(not is_augmented, finding, mistakes.TEST_ROWS_AUGMENTED)


def require_accuracy(student: Student, full: bool) -> None:
    X, y, X_test, y_test = datasets.mnist(full)
    doing = f"given {len(y):,} images"
    answer = student.probe(
        models.train_then_predict,
        doing,
        X_test=X_test,
        model=KNeighborsClassifier(**inputs.TUNED),
        X=X,
        y=y,
    )
    outcome = answer.read(values.mapping)
    answer.require(
        outcome["rows"] == 5 * len(y), f"fitted on {outcome['rows']} rows, not {5 * len(y)}."
    )
    accuracy = np.mean(checked(answer, outcome["predicted"], y_test.shape) == y_test)
    reached = student.measured(
        f"accuracy from {len(y):,} images", accuracy, "full" if full else None
    )
    before = accuracy_without_shifts(full)
    student.note(f"without shifts: {before:.4f}, so the shifts add {accuracy - before:+.4f}")
    answer.require(reached, "missed the target.")
