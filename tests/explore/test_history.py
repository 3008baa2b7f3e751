"""Keeping, comparing and restoring models."""

import json
import re

import pytest

from autograder.core.errors import UserError
from autograder.course import material
from autograder.explore import history as store
from autograder.explore.history import ModelHistory
from autograder.explore.restoring import CannotRestoreError, restored
from tests.explore.conftest import titanic_model
from tests.helpers import CHECKOUT, save, solution_with


def keep(history, name, score=0.5, standing="passed", code="pass"):
    with history.changing(name) as entry:
        entry.score, entry.standing, entry.files = score, standing, {"a.py": code}


def numbers(history):
    return [entry.number for entry in history.entries()]


def test_a_model_is_kept_once_and_the_latest_comes_last(tmp_path):
    history = ModelHistory(tmp_path)
    for name in "abca":
        keep(history, name)
    assert numbers(history) == [2, 3, 1]


@pytest.mark.parametrize(("limit", "value"), [("MAX_MODELS", 3), ("MAX_BYTES", 3900)])
def test_the_oldest_give_way_but_never_the_best(tmp_path, monkeypatch, limit, value):
    monkeypatch.setattr(store, limit, value)
    history = ModelHistory(tmp_path)
    for name, score in zip("abcdef", [0.5, 0.9, 0.6, 0.7, 0.6, 0.5], strict=True):
        keep(history, name, score, code="#" * 1000)
    assert numbers(history) == [2, 5, 6]


@pytest.mark.parametrize(
    "damage",
    [
        lambda text: text[:40],
        lambda text: "[]",
        lambda text: text.replace("pass", "fail"),
        lambda text: text + " " * store.MAX_MODEL_BYTES,
    ],
)
def test_damage_to_one_model_costs_no_other(tmp_path, damage):
    history = ModelHistory(tmp_path)
    keep(history, "a")
    keep(history, "b")
    (tmp_path / "2.json").write_text(damage((tmp_path / "2.json").read_text()))
    keep(history, "c")
    assert numbers(history) == [1, 3]
    assert "2.json is damaged" in history.problems[0]
    with pytest.raises(UserError, match="Model 2 is damaged"):
        history.entry(2)


def test_a_newer_kits_file_is_left_alone(tmp_path):
    (tmp_path / "1.json").write_text(newer := json.dumps({"format": store.FORMAT + 1}))
    keep(history := ModelHistory(tmp_path), "a")
    assert (numbers(history), (tmp_path / "1.json").read_text()) == ([2], newer)
    assert "newer kit" in history.problems[0]


def test_a_store_that_cannot_be_written_stops_nothing(tmp_path):
    (tmp_path / "in the way").write_text("")
    keep(history := ModelHistory(tmp_path / "in the way" / "task"), "a")
    assert numbers(history) == []
    assert "was not kept" in history.problems[0]


def test_the_first_format_still_opens():
    (entry,) = ModelHistory(CHECKOUT / "tests" / "formats" / "history-1").entries()
    assert (entry.standing, entry.score, entry.rounds) == ("passed", 0.75, [[0, 1, 1, 0]])
    assert "SVC()" in entry.files["titanic.py"]


OLD = """\
import math
DEPTH = 3

def helper():
    return DEPTH

def build():
    return helper()

def other():
    raise NotImplementedError
"""
NOW = """\
import statistics
DEPTH = 9
EXTRA = [1, 2]

def build():
    return -1

def new_helper():
    return statistics.mean(EXTRA)

def other():
    return new_helper()

def last():
    return "kept"
"""


@pytest.mark.parametrize("ending", ["\n", "\r\n"])
def test_restoring_a_model_keeps_later_work_on_other_tasks(ending):
    old, now = ({"a.py": text.replace("\n", ending)} for text in (OLD, NOW))
    (merged,) = restored("a", "build", ["other"], old, now).values()
    exec(merged, names := {})
    assert [names[name]() for name in ("build", "other", "last")] == [3, 1.5, "kept"]
    assert merged.count("\n") == merged.count(ending)
    assert restored("a", "build", ["other"], old, old) == {}


@pytest.mark.parametrize(
    ("now", "why"),
    [
        (NOW + "def broken(:\n", "syntax error"),
        (NOW.replace('"kept"', "DEPTH"), "DEPTH has changed"),
        (
            OLD.replace("return DEPTH", "return 1").replace(
                "raise NotImplementedError", "helper()"
            ),
            "helper has changed",
        ),
        (NOW.replace('"kept"', "globals()['DEP' + 'TH']"), "looks names up"),
        (OLD.replace("3", "4") + "tune(DEPTH)\n", "DEPTH has changed|other lines"),
    ],
    ids=range(5),
)
def test_restoring_is_refused_if_anything_else_might_change(now, why):
    with pytest.raises(CannotRestoreError, match=why):
        restored("a", "build", ["other"], {"a.py": OLD}, {"a.py": now})


def test_restoring_leaves_a_constant_that_only_another_task_uses():
    old = "LIMIT = 1\ndef build():\n    return 1\ndef other():\n    return LIMIT  # Mine.\n"
    now = old.replace("1", "2")
    after = restored("a", "build", ["other"], {"a.py": old}, {"a.py": now})
    assert after == {"a.py": now.replace("return 2", "return 1")}


def test_a_model_that_cannot_be_restored_is_printed(home, autograder):
    with ModelHistory.of(home, "titanic.build_model").changing("old") as entry:
        entry.files = {"titanic.py": "def build_model():\n    return 'the old one'\n"}
    save(home, "titanic", now := "def build_model():\n    return 2\ndef sex_baseline(:\n")
    said = autograder("history", "titanic", "--restore", 1)[1]
    assert "the old one" in said and "I changed nothing" in said
    assert (home / "exercises/titanic.py").read_text("utf-8") == now


def test_a_student_grades_compares_and_restores(home, autograder):
    file = home / "exercises" / "titanic.py"
    assert "No model of titanic.build_model" in autograder("history", "titanic")[1]
    assert "is model" not in autograder("check", "build_model")[1]
    save(home, "titanic", material.solution("titanic"))
    assert "This is model 1." in autograder("check", "build_model")[1]

    later_work = "def sex_baseline(passengers):\n    return 'later work'\n"
    changed = titanic_model("SVC(C=math.e)", "import math")
    save(home, "titanic", solution_with("titanic", changed + later_work))
    shown = autograder("check", "build_model")[1]
    assert re.search(r"model 2 is about as good as your last, model 1 \([+-]0.00\d\d\)", shown)
    assert len(re.findall(r"0\.8\d{3}", shown)) == 1
    assert "autograder explore titanic" in shown

    listed = autograder("history", "build_model")[1]
    assert re.search(
        r"1 \S+ \S+ 0.8249 ✓ passed .*2 \S+ \S+ 0.8\d+ ✓ passed .*in your file", listed
    )
    difference = autograder("history", "titanic", "--diff", 2, 1)[1]
    assert "-import math" in difference
    assert "about as good as model 2" in difference
    assert autograder("history", "titanic", "--restore", 7)[0] == 2

    before = file.read_bytes()
    assert "backups/1/titanic.py" in autograder("history", "titanic", "--restore", 1)[1]
    assert (home / "backups/1/titanic.py").read_bytes() == before
    assert "later work" in file.read_text("utf-8")
    assert "in your file) 2 " in autograder("history", "titanic")[1]

    progress = (home / ".autograder/progress.json").read_bytes()
    (home / ".autograder/history/titanic.build_model/1.json").write_text("{")
    assert "is damaged" in autograder("history", "titanic")[1]
    assert (home / ".autograder/progress.json").read_bytes() == progress


TRUSTS_THE_CHARSET = """
import email, email.policy
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import FunctionTransformer
from sklearn.svm import LinearSVC

def words(raw):
    part = email.message_from_bytes(raw, policy=email.policy.default).get_body(("plain", "html"))
    return part.get_content().lower() if part else ""

def build_classifier():
    texts = FunctionTransformer(lambda mails: [words(raw) for raw in mails])
    return make_pipeline(texts, TfidfVectorizer(), LinearSVC(class_weight="balanced"))
"""


@pytest.mark.heavy
def test_a_crash_while_a_model_is_scored_is_told(home, autograder):
    save(home, "spam", TRUSTS_THE_CHARSET)
    status, said = autograder("check", "spam.build_classifier", "--quick")
    assert status == 0
    assert "other training messages. That went wrong: exercises/spam.py:10" in said
    assert "LookupError" in said
