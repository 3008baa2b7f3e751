"""The rules of `deskew`. A straightened digit is judged by its ink, never pixel by pixel."""

import numpy as np

from autograder.checks import Answer, Background, Mistake, Student, rule, show, values
from autograder.checks.estimators import checked, require_learning, require_unfitted
from autograder.probes import apply

from .. import datasets
from . import inputs, mistakes, probes
from .oracles import MIDDLE, centre_of, lean_of, smudge

Array = np.ndarray

# Loose enough for an answer that moves whole pixels.
PIXELS_OFF = 1.1
SLANT_LEFT = 0.12
INK_CHANGED = 0.15
SHAPE_CHANGED = 0.2


@rule("ink_centre", inputs=inputs.DOTS, edge_cases=inputs.DOT_CASES, mistakes=mistakes.CENTRE_SIGNS)
def finds_the_centre_of_mass(student: Student, dots: inputs.Dots) -> None:
    """Return the mean row and the mean column, both weighted by the ink."""
    call_on(student, dots).expect(centre_of(inputs.image_of(dots)))


@rule("ink_centre")
def puts_a_blank_image_in_the_middle(student: Student) -> None:
    """The centre of a blank image is (13.5, 13.5)."""
    require_for_blank(student, MIDDLE)


@rule("ink_centre", edge_cases=inputs.IMAGE_CASES)
def finds_the_centre_of_any_image(student: Student, image: Array) -> None:
    """Return the mean row and the mean column, both weighted by the ink."""
    student.call(image=image).expect(centre_of(image))


@rule("slant", inputs=inputs.DOTS, edge_cases=inputs.DOT_CASES, mistakes=mistakes.SLANT_SIGNS)
def measures_the_lean(student: Student, dots: inputs.Dots) -> None:
    """Return the covariance of the ink's rows and columns, divided by the variance of its rows.
    If that variance is below 0.000001, return 0.0.
    """
    call_on(student, dots).expect(lean_of(inputs.image_of(dots)))


@rule("slant")
def gives_a_blank_image_no_slant(student: Student) -> None:
    """The slant of a blank image is 0.0."""
    require_for_blank(student, 0.0)


@rule("slant", edge_cases=inputs.IMAGE_CASES)
def measures_the_lean_of_any_image(student: Student, image: Array) -> None:
    """Return the covariance of the ink's rows and columns, divided by the variance of its rows.
    If that variance is below 0.000001, return 0.0.
    """
    student.call(image=image).expect(lean_of(image))


@rule("straighten", inputs=inputs.DIGITS, edge_cases=inputs.DIGIT_CASES, draws=6)
def stands_the_digit_in_the_middle(student: Student, number: int, down: int, right: int) -> None:
    """The same ink comes back, with a slant of 0 and with its centre at (13.5, 13.5)."""
    image, digit = inputs.leaning_digit(number, down, right)
    lean, centre = lean_of(image), np.array(centre_of(image))
    doing = f"given a {digit} with the slant {lean:.2f} and the centre {show(centre.round(1))}"
    answer = student.probe(apply, doing, image=image)
    result = flat_image(answer)
    answer.require(result.any(), "returned a blank image.")

    left = lean_of(result)
    answer.require(
        abs(left) < SLANT_LEFT, f"returned ink with the slant {left:.2f}.", behind_lean(left / lean)
    )
    found = np.array(centre_of(result))
    answer.require(
        is_near(found, MIDDLE),
        f"returned ink with the centre {show(found.round(1))}.",
        behind_centre(found, centre, lean),
    )
    kept = result.sum() / image.sum()
    answer.require(abs(kept - 1) < INK_CHANGED, f"returned {kept:.1%} of the ink.")
    answer.require(
        np.abs(smudge(result) - smudge(image, lean)).sum() < SHAPE_CHANGED,
        "returned ink of another shape. It may be rotated, mirrored or resized.",
    )


@rule("straighten", edge_cases=[{"ink": 255}, {"ink": 100}, {"ink": 0.5}])
def moves_ink_that_is_upright_already(student: Student, ink: float) -> None:
    """Ink with no slant also moves to (13.5, 13.5), and becomes no lighter or darker."""
    image = inputs.image_of([(row, column, ink) for row in range(4, 14) for column in range(6, 10)])
    doing = f"given an upright bar of ink {ink}, with the centre [8.5, 7.5]"
    answer = student.probe(apply, doing, image=image)
    result = flat_image(answer)
    kept, found = result.sum() / image.sum(), np.array(centre_of(result))
    answer.require(abs(kept - 1) < INK_CHANGED, f"returned {kept:.1%} of the ink.")
    answer.require(is_near(found, MIDDLE), f"returned ink with the centre {show(found.round(1))}.")


@rule("straighten")
def leaves_a_blank_image_blank(student: Student) -> None:
    """A blank image stays blank."""
    require_for_blank(student, inputs.image_of([]))


@rule("build_classifier")
def is_an_accurate_nearest_neighbours_model(student: Student) -> None:
    """The model uses nearest neighbours, and is at least {target} accurate from 4,000 images."""
    require_unfitted(student)
    require_accuracy(student, full=False)
    X, y, *_ = datasets.mnist()
    require_learning(student, X[:500], y[:500], (y[:500] + 1) % 10)


@rule("build_classifier", full=True)
def is_accurate_on_all_the_data(student: Student) -> None:
    """Fitted on all 60,000 images, the model is at least {target.full} accurate."""
    require_accuracy(student, full=True)


def call_on(student: Student, dots: inputs.Dots) -> Answer:
    return student.probe(apply, inputs.in_words(dots), image=inputs.image_of(dots))


def require_for_blank(student: Student, expected: float | tuple | Array) -> None:
    answer = call_on(student, [])
    answer.require(not answer.raised, f"raised {answer.raised}.", mistakes.BLANK_IMAGE)
    got = answer.read(lambda value: values.conform(value, expected), expected)
    finding = f"returned {show(got)}; expected {show(expected)}."
    answer.require(values.same(got, expected), finding, mistakes.BLANK_IMAGE)


def flat_image(answer: Answer) -> Array:
    image = answer.read(values.numbers)
    answer.require(image.shape != (28, 28), "returned a 28 by 28 table.", mistakes.NOT_FLAT)
    answer.require(image.shape == (784,), f"returned the shape {image.shape}, not (784,).")
    answer.require(np.isfinite(image).all(), "returned NaN or infinity.")
    return image


def is_near(place: Array, other: Array | tuple[float, float]) -> bool:
    return bool(np.abs(place - other).max() < PIXELS_OFF)


def behind_lean(share_left: float) -> Mistake | None:
    if abs(share_left - 1) < 0.1:
        return mistakes.NOT_SHEARED
    return mistakes.SHEARED_WRONG_WAY if abs(share_left - 2) < 0.3 else None


def behind_centre(found: Array, centre: Array, lean: float) -> Mistake | None:
    """Name the mistake that leaves an upright digit at `found`, when it began at `centre`."""
    offset = centre - MIDDLE
    if abs(found[0] - centre[0]) < 0.3:
        return mistakes.NOT_CENTRED
    if abs(found[0] - centre[0] - offset[0]) < 0.7:
        return mistakes.MOVED_WRONG_WAY
    if is_near(found, (MIDDLE[0], MIDDLE[1] - lean * MIDDLE[0])):
        return mistakes.SHEARED_FROM_THE_TOP
    return None


def require_accuracy(student: Student, full: bool) -> None:
    X, y, X_test, y_test = datasets.mnist(full)
    doing = f"fitted on {len(y):,} images"
    answer = student.probe(probes.predict_with_neighbours, doing, X=X, y=y, X_test=X_test)
    found = answer.read(values.mapping)
    answer.require(found, "holds no nearest-neighbours classifier.", mistakes.NOT_KNN)
    accuracy = np.mean(checked(answer, found["predicted"], y_test.shape) == y_test)
    figure, target = f"accuracy from {len(y):,} images", "full" if full else None
    if not student.measured(figure, accuracy, target, background=Background("images")):
        if full:
            student.note(mistakes.ON_ALL_THE_IMAGES)
        answer.fail("missed the target.", None if full else behind_the_miss(student, accuracy))


def behind_the_miss(student: Student, accuracy: float) -> Mistake | None:
    X, y, X_test, y_test = datasets.mnist()
    look = student.probe(probes.what_is_straightened, "fitted again", X=X, y=y, X_test=X_test)
    seen = look.read(values.mapping)
    if seen.get("trains_on_raw"):
        return mistakes.NOT_STRAIGHTENED
    if np.mean(seen.get("on_straight") == y_test) > accuracy + 0.03:
        return mistakes.ONLY_TRAINING_STRAIGHTENED
    return None
