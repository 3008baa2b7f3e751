import io

import numpy as np
import pandas as pd
import pytest
from sklearn import metrics

from autograder.authoring.data_table import read_data
from autograder.authoring.model_rows import split
from autograder.authoring.model_starter import exercise_text
from autograder.checks.figures import figure_of
from autograder.core.errors import PackError
from tests.model_tasks.tables import customers, exercise, prepared


def table_from(folder, content, label="left"):
    (folder / "t.csv").write_bytes(content if isinstance(content, bytes) else content.encode())
    return read_data(folder / "t.csv", label)


SAVED = {
    "bom and crlf": lambda f: f.to_csv(index=False, lineterminator="\r\n").encode("utf-8-sig"),
    "decimal commas": lambda f: f.to_csv(index=False, sep=";", decimal=","),
    "tabs in UTF-16": lambda f: f.to_csv(index=False, sep="\t").encode("utf-16"),
    "title": lambda f: "Our customers,,\n\n" + f.to_csv(index=False).replace("\n", "\n,,,\n", 5),
    "unnamed index": lambda f: f.to_csv(),
    "marked gaps": lambda f: f.to_csv(index=False, na_rep="#N/A"),
    "money": lambda f: f.assign(income=f.income.map("${:,.2f}".format)).to_csv(index=False),
    "no label": lambda f: f.to_csv(index=False) + "999,pro,30,1.5,,2.5,\n",
    "Yes and yes": lambda f: f.to_csv(index=False).replace(",yes", ",Yes", 1),
    "another order": lambda f: f[::-1].to_csv(index=False),
}


@pytest.mark.parametrize("how", SAVED)
def test_however_a_table_is_saved_it_gives_the_same_parts(tmp_path, how):
    clean = table_from(tmp_path, customers().to_csv(index=False))
    saved = table_from(tmp_path, SAVED[how](customers()), "LEFT")
    assert (saved.label, saved.text) == ("left", ["plan", "remark", "left"])
    assert split(saved, by_class=True) == split(clean, by_class=True)


@pytest.mark.parametrize(
    ("content", "said"),
    [
        ("x,lft\n" + "1,a\n" * 60, "Did you mean .?lft"),
        ("", "is empty"),
        ("x,left\n" + "1,a\n" * 9, "has 9 rows"),
        ("x,left\n" + "1,a\n" * 60 + "old,b\n", "column x, line 62: 'old' is not a number"),
        ("x;left\n" + "1.234;a\n" * 60, "line 2: 1.234 may mean 1.234 or 1234"),
        ("x,left\n" + "1,5,a\n" * 60, "line 2: it has more cells"),
        ("x,x,left\n" + "1,5,a\n" * 60, "two columns called x"),
    ],
)
def test_a_table_that_cannot_be_trusted_is_refused(tmp_path, content, said):
    with pytest.raises(PackError, match=said):
        table_from(tmp_path, content)


def test_the_split_is_fixed_stratified_and_keeps_copies_together(tmp_path):
    rows = [f"{n},{'a' if n % 5 else 'b'}\n" for n in range(100)]
    parts = split(table_from(tmp_path, "x,left\n" + "".join(rows * 2)), by_class=True)
    assert [len(part) for part in parts] == [120, 40, 40]
    assert [sum(row[1] == "b" for row in part) for part in parts] == [24, 8, 8]
    assert sum(len(set(part)) for part in parts) == 100
    # A change here would mark a released exercise on rows that its students hold.
    assert [int(row[0]) for row in parts.private[:8:2]] == [90, 54, 50, 6]


@pytest.mark.parametrize("odd", ["", "rare"])
def test_marking_holds_no_gap_or_word_that_home_gives_no_warning_of(tmp_path, odd):
    for place in range(25):
        rows = [f"{n},{odd if n == place else 'usual'},a\n" for n in range(50)]
        parts = split(table_from(tmp_path, "x,word,left\n" + "".join(rows)), by_class=True)
        assert {row[1] for row in parts.private} == {"usual"}


@pytest.mark.parametrize(
    ("figure", "oracle"),
    {
        "accuracy": metrics.accuracy_score,
        "balanced accuracy": metrics.balanced_accuracy_score,
        "F1": metrics.f1_score,
        "macro F1": lambda *both: metrics.f1_score(*both, average="macro"),
        "AUC": metrics.roc_auc_score,
        "R2": metrics.r2_score,
        "MAE": metrics.mean_absolute_error,
        "RMSE": lambda *both: metrics.mean_squared_error(*both) ** 0.5,
    }.items(),
)
def test_figures_are_those_of_scikit_learn(figure, oracle):
    rng = np.random.default_rng(0)
    actual = rng.integers(2 if figure in ("F1", "AUC") else 4, size=80)
    predicted = rng.integers(2 if figure == "F1" else 4, size=80)
    assert figure_of(figure, actual, predicted) == pytest.approx(oracle(actual, predicted))


@pytest.mark.parametrize(
    ("solution", "arguments", "said"),
    [
        ("on(Ridge())", {"label": "spend", "target": 0.99}, "solution misses target=0.99"),
        ("on(SVC())", {"label": "left", "target": 0.5}, "A guess reaches target=0.5"),
        ("DummyRegressor()", {"label": "spend"}, "no target could tell a model from a guess"),
        ("Ridge()", {"label": "spend"}, "(?s)raised ValueError.*words in `plan`"),
        ("SVC()", {"label": "spend"}, "must return a regressor"),
        ("Ridge", {"label": "spend"}, "must return an unfitted model"),
        ("SVC()", {"label": "left", "figure": "mae"}, "MAE needs numbers"),
        ("SVC()", {"label": "spend", "figure": "accuracy"}, 'use figure="R2"'),
        ("SVC()", {"label": "left", "figure": "acuracy"}, "Did you mean .?accuracy"),
        ("SVC()", {"label": "plan", "figure": "f1"}, 'positive="basic"'),
        ("SVC()", {"label": "left", "positive": "gone"}, "gone"),
    ],
)
def test_a_task_that_would_mark_wrongly_is_refused(tmp_path, solution, arguments, said):
    customers().to_csv(tmp_path / "t.csv", index=False)
    with pytest.raises(PackError, match=said):
        prepared(exercise(f"return {solution}", data="t.csv", **arguments), tmp_path)


@pytest.mark.parametrize(("label", "figure"), [("spend", "R2"), ("left", "accuracy")])
def test_the_starter_works_on_a_table_with_words_text_and_gaps(tmp_path, label, figure):
    customers().to_csv(tmp_path / "My table.csv", index=False, sep=";", decimal=",")
    text, files = exercise_text("own", tmp_path / "My table.csv", label.upper())
    (tmp_path / "own.csv").write_bytes(files["own.csv"])
    task = prepared(text, tmp_path)
    assert f"The target is {figure} at least" in task.for_author
    assert '"id"' not in text
    assert sum(len(pd.read_csv(io.BytesIO(part))) for part in task.files.values()) == 300
