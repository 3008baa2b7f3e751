"""The wire format, the comparison of values and the naming of mistakes, each on its own."""

import io
import json
from collections import Counter
from decimal import Decimal

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import sparse

from autograder.checks import Failure, Mistake, Trial, values
from autograder.diagnosis.fitting_signs import sign_of
from autograder.source import syntax
from autograder.worker import wire


def sent(value):
    return wire.decode(wire.encode(value))


ATOMS = st.none() | st.booleans() | st.integers(-(2**62), 2**62) | st.text() | st.binary()
PLAIN = st.recursive(
    ATOMS | st.floats(allow_nan=False),
    lambda inner: st.lists(inner) | st.tuples(inner, inner) | st.dictionaries(ATOMS, inner),
    max_leaves=12,
)


@settings(derandomize=True, max_examples=80, database=None, deadline=None)
@given(PLAIN)
def test_plain_data_arrives_as_it_was_sent(value):
    assert sent(value) == value


@pytest.mark.parametrize(
    ("value", "arrives"),
    [
        ((n for n in range(2)), [0, 1]),
        (np.float32(0.5), 0.5),
        (Decimal("0.25"), 0.25),
        (Counter("aa"), {"a": 2}),
        ({"array": 0}, {"array": 0}),
        (np.array([1, "a"], dtype=object), [1, "a"]),
        (object(), wire.Opaque("object")),
    ],
)
def test_other_forms_arrive_as_plain_data(value, arrives):
    assert sent(value) == arrives


def test_arrays_and_frames_keep_their_types_and_labels():
    frame = pd.DataFrame({"a": np.array([1, 2], np.uint8), "b": [0.5, np.nan]}, index=[7, 3])
    pd.testing.assert_frame_equal(sent(frame), frame)
    assert sent(sparse.eye(2).tocsr()).tolist() == [[1, 0], [0, 1]]


def test_a_pickle_is_never_loaded():
    np.save(payload := io.BytesIO(), np.array([Counter()], dtype=object), allow_pickle=True)
    text = json.dumps({"array": 0}).encode()
    with pytest.raises(ValueError, match="pickle"):
        wire.decode(wire.LENGTH.pack(len(text)) + text + payload.getvalue())


@pytest.mark.parametrize("value", [iter(int, 1), sparse.csr_matrix((10**5, 10**5))])
def test_too_much_is_refused(value):
    with pytest.raises(wire.TooLargeError):
        wire.encode(value)


@pytest.mark.parametrize(
    ("got", "expected", "is_same"),
    [
        (0.5 + 9e-7, 0.5, True),
        (0.5 + 2e-6, 0.5, False),
        ([True, False], [1, 0], True),
        (pd.Series([1.0, 2.0], index=[5, 9]), np.array([1, 2]), True),
        ([[1], [2]], [1, 2], False),
        ([1], [1, 1], False),
        (np.nan, 0.0, False),
        ([np.nan, np.inf], [np.nan, np.inf], True),
        (["1"], [1], False),
        (np.array([0], np.uint8), np.array([256]), False),
        (pd.Series({"a": 1.0}), {"a": 1}, True),
        ({"a": 1, "b": 1}, {"a": 1}, False),
        ([1, [2, 3]], (1, np.array([2, 3])), True),
    ],
)
@np.errstate(invalid="ignore")
def test_values_are_compared_in_any_form_but_never_broadcast(got, expected, is_same):
    assert values.same(values.conform(got, expected), expected) == is_same


@pytest.mark.parametrize(("got", "like"), [([0.5], 0.5), (None, 0.5), (1, [1]), ([1], (1, 2))])
def test_a_value_of_another_form_is_not_read(got, like):
    with pytest.raises(values.WrongFormError):
        values.conform(got, like)


DOUBLED, SQUARED, ODD = (Mistake(name, "") for name in ("doubled", "squared", "odd"))
SIGNS = [
    DOUBLED.acts_like(lambda n: 2 * n),
    SQUARED.acts_like(lambda n: n * n),
    ODD.only_when(lambda n: n % 2),
]


def named(answer, inputs):
    """Return the mistake found in `answer`, where the right answer returns its input."""
    trials = [Trial({"n": n}, answer(n), n) for n in inputs]
    for trial in trials:
        trial.failure = Failure("") if trial.got != trial.expected else None
    sign = sign_of(trials, SIGNS)
    return sign and sign.mistake.name


@pytest.mark.parametrize(
    ("answer", "inputs", "name"),
    [
        (lambda n: 2 * n, range(8), "doubled"),
        (lambda n: n * n, range(8), "squared"),
        (lambda n: n + 2, range(8), None),
        (lambda n: n * n, [0, 1, 2], None),
        (lambda n: -1 if n % 2 else n, range(8), "odd"),
        (lambda n: -1, [1, 3, 5, 7], None),
    ],
    ids=["one", "another", "neither", "too few to tell", "conditional", "condition never varied"],
)
def test_a_mistake_is_named_only_if_it_explains_the_trials(answer, inputs, name):
    assert named(answer, inputs) == name


def failed(got, expected):
    return Trial({}, got, expected, failure=Failure(""))


@pytest.mark.parametrize(
    ("sign", "outputs", "is_named"),
    [
        (DOUBLED.looks_like(lambda t: t.got == 2 * t.expected), [(2, 1), (4, 2)], True),
        (DOUBLED.looks_like(lambda t: t.got == 2 * t.expected), [(0, 0), (0, 0)], False),
        (ODD.shown_by(lambda t: t.got % 2), [(1, 2), (3, 4)], True),
        (ODD.shown_by(lambda t: t.got % 2), [(1, 1), (3, 3)], False),
        (SQUARED.looks_like(lambda t: t.got < t.expected), [(0, 1), (0, 2)], False),
        (SQUARED.looks_like(lambda t: t.got < t.expected), [(0, 1), (1, 2)], True),
        (SQUARED.acts_like(lambda: []), [([], [1]), ([], [2])], False),
    ],
    ids=[
        "wrong",
        "right",
        "a proof",
        "a proof from right outputs",
        "only zeros",
        "not only zeros",
        "only empty lists",
    ],
)
def test_a_mistake_about_values_needs_wrong_outputs_that_point_to_it(sign, outputs, is_named):
    assert (sign_of([failed(*pair) for pair in outputs], [sign]) is sign) == is_named


@pytest.mark.parametrize(
    ("code", "names"),
    [
        ("import a.b as c, d  # e", ["a.b", "d"]),
        ("from . import (a,  # b, c\n d as e)", [".", ".a", ".d"]),
        ("def f(:\n  from ..a import b; import c", ["..a", "..a.b", "c"]),
        ("import_module('a')", ["a"]),
    ],
)
def test_imports_are_found_even_in_broken_code(code, names):
    assert syntax.imported_names(code) == names
