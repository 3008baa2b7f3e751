"""Many inputs for `try`: a table, a mailbox or a folder."""

import mailbox

import pandas as pd
import pytest

from autograder.core.errors import UserError
from autograder.course import material
from autograder.explore import batches, inputs
from autograder.packs.classification import datasets
from solutions import spam
from tests.explore.conftest import subject_of
from tests.helpers import save, solution_with


def batch_of(module, *given):
    return batches.read_batch(subject_of(module), given, "")


@pytest.mark.parametrize(
    "saved",
    [
        lambda rows: rows.to_csv(index=False).replace("\n", "\n-,-,-\n", 1).encode(),
        lambda rows: rows.to_csv(sep=";", decimal=",", na_rep="NA").encode("utf-8-sig"),
        lambda rows: f"My list\n\n{rows.to_csv(sep=chr(9))}\n\n".encode("utf-16"),
        lambda rows: rows.iloc[:, ::-1].rename(columns=str.upper).to_csv().encode(),
        lambda rows: rows.assign(Survived=1, Sex=rows.Sex.str.title()).to_csv().encode(),
    ],
)
def test_a_table_reaches_the_model_as_pandas_reads_the_clean_one(tmp_path, saved):
    rows = datasets.titanic().passengers.head(14)
    (file := tmp_path / "mine.csv").write_bytes(saved(rows))
    for given in (str(file), rows):
        pd.testing.assert_frame_equal(batch_of("titanic", given).X, rows)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("", "none of your model's columns"),
        ("Sex,Age\n", "no rows"),
        ("Sex,Age\nmale,3\nmale,old\n", "column Age, line 3: 'old' is not a number"),
        ("Sex,Age\nmale,old\n", "line 2: 'old' must be a number"),
        ("Sex;Fare\nmale;1.234\n", "may mean 1.234 or 1234"),
        ("Sex,Age\nmale,3,5\n", "line 2: it has more cells"),
        ("Age,Age\n1,2\n", "two columns called Age"),
        ("Age\n" + "1\n" * 10_001, "more than 10,000 rows"),
    ],
    ids=lambda text: text[:20],
)
def test_a_bad_table_gets_a_plain_message(tmp_path, text, words):
    (file := tmp_path / "mine.csv").write_text(text)
    with pytest.raises(UserError, match=words):
        batch_of("titanic", str(file))


@pytest.mark.parametrize("kind", [mailbox.mbox, mailbox.Maildir])
def test_a_mailbox_gives_each_of_its_messages(tmp_path, kind):
    mails = [*datasets.spam().X_train[:9], b"Subject: Hi\n\nFrom 9:00 on\nNote: come\n"]
    box = kind(tmp_path / "box")
    for raw in mails:
        box.add(raw)
    box.close()

    def words(messages):
        return sorted(spam.email_to_text(raw).replace(">From", "From").split() for raw in messages)

    assert words(batch_of("spam", str(tmp_path / "box")).X) == words(mails)


def test_a_folder_names_what_is_left_out_and_keeps_to_the_limits(tmp_path, monkeypatch):
    for name, content in {"a.txt": b"Hi", "b.png": b"\0\1", "c": b"Go", ".hidden": b"x"}.items():
        (tmp_path / name).write_bytes(content)
    (tmp_path / "inner").mkdir()
    monkeypatch.chdir(tmp_path)
    batch = batch_of("spam", ".")
    assert batch.names == ["a.txt", "c"]
    assert [note.split()[2] for note in batch.notes] == ["inner.", "b.png."]
    assert batch_of("spam", "inner", "peace").X[0].endswith(b"inner peace\n")
    with pytest.raises(UserError, match="nothing to try"):
        batch_of("spam", "inner")
    for module, limit in ((inputs, "MAX_BYTES_IN_ALL"), (batches, "MOST_INPUTS")):
        monkeypatch.setattr(module, limit, 2)
        with pytest.raises(UserError, match="over the limit of 2"):
            batch_of("spam", ".")


STRICT = """
def build_model():
    from sklearn.compose import make_column_transformer
    from sklearn.preprocessing import OneHotEncoder
    return make_pipeline(make_column_transformer((OneHotEncoder(), ["Sex"])), SVC())
"""


def test_each_row_gets_a_line_and_a_crash_names_its_row(home, autograder):
    file = home / "mine.csv"
    file.write_text("Name,Sex,Pclass\n[red]A\x1b[2J,female,1\nB,male,3\nC,other,3\nD,male,3\n")
    save(home, "titanic", material.solution("titanic"))
    status, shown = autograder("try", "titanic", file)
    assert (status, shown.count("line ")) == (0, 4)
    assert shown.startswith("line 2 survived")
    assert "[red]A?[2J line 3 died" in shown
    assert "your model got them empty: PassengerId, Age" in shown
    save(home, "titanic", solution_with("titanic", STRICT))
    status, shown = autograder("try", "titanic", file)
    assert status == 2
    assert "stops at line 4, where the data never holds Sex = other." in shown
    file.write_text("Sex\nfemale\n")
    assert "Your model says: survived" in autograder("try", "titanic", file)[1]
