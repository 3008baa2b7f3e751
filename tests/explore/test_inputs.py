"""What a student types, pastes, draws or photographs, on its way to a row."""

import codecs
import email
import io

import numpy as np
import pandas as pd
import pytest
from PIL import Image, ImageDraw, ImageOps
from scipy import ndimage

from autograder.explore import InputError
from autograder.explore.batches import read_batch
from autograder.packs.classification import datasets
from autograder.packs.classification.spam.wording import Wording
from solutions import mnist_knn, spam
from tests.explore.conftest import subject_of
from tests.explore.strokes import drawn


def row_from(module, *given):
    subject = subject_of(module)
    return read_batch(subject, given, subject.example).X


def picture(digit, hand=0, pen=18, side=280):
    image = Image.new("L", (side, side), 255)
    for points in drawn(digit, hand):
        ImageDraw.Draw(image).line((points * side / 100).ravel().tolist(), 0, pen, joint="curve")
    return image


def saved(image, kind="PNG", **options):
    image.save(file := io.BytesIO(), kind, **options)
    return file.getvalue()


@pytest.fixture(scope="module")
def reader():
    return mnist_knn.build_classifier().fit(*datasets.mnist()[:2])


@pytest.mark.parametrize("pen", [18, 3], ids=["the page's pen", "a fine pen"])
def test_our_solution_reads_each_drawn_digit_eight_times_in_ten(reader, pen):
    rows = [row_from("mnist_knn", picture(d, hand, pen)) for d in range(10) for hand in range(10)]
    is_right = reader.predict(np.vstack(rows)).reshape(10, 10) == np.arange(10)[:, None]
    assert is_right.sum(axis=1).min() >= 8, is_right.sum(axis=1)


def test_a_drawing_is_prepared_as_mnists_were():
    square = row_from("mnist_knn", picture(3)).reshape(28, 28)
    assert (square.dtype, square.min(), square.max(), square[0, 0]) == (np.float32, 0, 255, 0)
    assert max(square.any(axis=0).sum(), square.any(axis=1).sum()) == 20
    assert ndimage.center_of_mass(square) == pytest.approx((14, 14), abs=0.5)


def test_a_picture_gives_the_same_digit_however_it_was_saved():
    plain = picture(2)
    ink, grey = ImageOps.invert(plain), np.asarray(plain)
    black, white = (Image.new("L", plain.size, shade) for shade in (0, 255))
    shadowed = (0.35 + 0.65 * grey / 255) * np.linspace(120, 230, 280)
    shadowed[10:12, 270:272] = 30  # A speck of dirt.
    (turned := Image.Exif())[0x0112] = 6
    forms = {
        "light on dark": saved(ink),
        "black on nothing": saved(Image.merge("LA", [black, ink])),
        "white on nothing": saved(Image.merge("LA", [white, ink])),
        "16 bits": saved(Image.fromarray(grey.astype(np.uint16) * 257)),
        "palette": saved(plain.convert("P"), "GIF"),
        "in shadow": saved(Image.fromarray(shadowed.astype(np.uint8)), "JPEG"),
        "held sideways": saved(plain.rotate(90), "JPEG", exif=turned),
        "large": saved(plain.resize((1500, 1500)), "JPEG"),
        "from 0 to 1": grey / 255,
    }
    clean = row_from("mnist_knn", saved(plain))[0]
    likeness = {n: np.corrcoef(row_from("mnist_knn", f)[0], clean)[0, 1] for n, f in forms.items()}
    assert {name: value for name, value in likeness.items() if value < 0.95} == {}


def test_a_flat_image_reaches_the_model_unchanged():
    moved = np.roll(datasets.mnist().X_train[0], 3)
    assert np.array_equal(row_from("mnist_knn", moved), [moved])


@pytest.mark.parametrize(
    ("module", "given", "words"),
    [
        ("mnist_knn", [__file__], "is not a picture"),
        ("mnist_knn", [saved(picture(1))[:200]], "is not a picture"),
        ("mnist_knn", ["seven.png"], "There is no file seven.png"),
        ("mnist_knn", [saved(Image.new("L", (50, 50), 255))], "no ink"),
        ("mnist_knn", [saved(Image.new("1", (9000, 9000)))], "over 60,000,000 pixels"),
        ("mnist_knn", [[1, 2, 3]], "784 pixels"),
        ("mnist_knn", [], "as in:\nseven.png"),
        ("spam", ["my-mail.eml"], "There is no file my-mail.eml"),
        ("spam", [saved(picture(1))], "not text"),
        ("spam", ["  "], "empty"),
        ("spam", ["x" * 2_000_001], "over the limit"),
        ("spam", [7], "Give some text"),
        ("titanic", ["Sex=Female"], "never holds Sex = Female. It holds: female, male. Did you"),
        ("titanic", ["Pclass=4"], "It holds: 1, 2, 3"),
        ("titanic", ["Age=-3"], "from 0.42 to 80"),
        ("titanic", ["Age=29,5"], "after a dot"),
        ("titanic", ["Age=inf"], "must be a number"),
        ("titanic", ["Pclass=1.5"], "whole number"),
        ("titanic", ["Sex=missing"], "never missing"),
        ("titanic", ["Class=1"], "Did you mean Pclass"),
        ("titanic", ["Survived=1"], "what the model predicts"),
        ("titanic", ["Age=3", "age=4"], "given twice"),
        ("titanic", ["Age=3", "Age=4"], "given twice"),
        ("titanic", ["Sex", "=", "male"], "as in:\nPclass=3 Sex=male"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_bad_input_gets_a_plain_message(module, given, words):
    with pytest.raises(InputError, match=words):
        row_from(module, *given)


def test_a_passenger_is_completed_with_values_that_go_together():
    passengers = datasets.titanic().passengers
    row = row_from("titanic", "Sex=female", "Age=29", "Pclass=3")
    assert row.dtypes.equals(passengers.dtypes)
    assert row.loc[0, ["Sex", "Age", "Pclass"]].tolist() == ["female", 29, 3]
    assert row.Fare[0] < 10 < 25 < row_from("titanic", "Pclass=1").Fare[0]
    for other in (["pclass=3.0, Age=29, Sex=female"], [{"Sex": "female", "Age": 29, "Pclass": 3}]):
        assert row_from("titanic", *other).equals(row)
    pd.testing.assert_frame_equal(
        row_from("titanic", passengers.iloc[[5]]), passengers.iloc[[5]].reset_index(drop=True)
    )


@pytest.mark.parametrize(
    "encode",
    [
        str.encode,
        lambda text: codecs.BOM_UTF8 + text.replace("\n", "\r\n").encode(),
        lambda text: text.encode("utf-16"),
        lambda text: text.encode("cp1252"),
    ],
)
@pytest.mark.parametrize(
    "head", ["", "Subject: Hi\n", "From: a\nSubject: Hi\n\n", "Content-Type: text/plain\n\n"]
)
def test_a_mails_file_reads_as_its_text_does(tmp_path, encode, head):
    body = "Note: the café is open\nto all"
    (file := tmp_path / "mail.txt").write_bytes(encode(head + body))
    for given in (head + body, str(file)):
        assert spam.email_to_text(row_from("spam", given)[0]).split() == body.split()


def test_a_real_mail_reaches_the_model_byte_for_byte():
    mails = list(datasets.corpus().values())
    assert row_from("spam", mails) == mails
    assert row_from("spam", mails[0]) == mails[:1]


def test_a_word_is_taken_out_of_real_mail_and_nothing_else_changes():
    subject = subject_of("spam")
    awkward = [raw for raw in subject.X if b"base64" in raw or b"quoted-printable" in raw]
    for raw in awkward[:60] + subject.X[:20]:
        wording, before = Wording(raw), spam.email_to_text(raw).lower().split()
        assert spam.email_to_text(wording.without(())).lower().split() == before
        assert "the" not in spam.email_to_text(wording.without({"the"})).lower().split()
        assert (
            email.message_from_bytes(wording.without(())).keys()
            == email.message_from_bytes(raw).keys()
        )


def test_no_row_that_is_explored_is_a_test_row():
    digits, test_images = subject_of("mnist_knn"), datasets._digits()["x_test"].reshape(-1, 784)
    rows = {row.tobytes() for row in digits.X.astype(np.uint8)}
    assert len(rows) == 6000
    assert rows.isdisjoint(row.tobytes() for row in test_images)
    assert sorted(subject_of("spam").X) == sorted(datasets.spam(full=True).X_train)
    assert subject_of("spam").X[:800] == datasets.spam().X_train


@pytest.mark.parametrize("travel_class", [1, 2, 3])
def test_a_filled_in_name_fits_the_age(travel_class):
    def name(sex, age):
        return row_from("titanic", f"Sex={sex} Age={age} Pclass={travel_class}").Name[0]

    assert "Master." in name("male", 4)
    assert "Miss." in name("female", 4)
    assert "Master." not in name("male", 45)
