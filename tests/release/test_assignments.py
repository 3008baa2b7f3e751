"""Named assignments, earlier answers, and partial credit on the other routes."""

import json
import shutil

import pytest

from autograder.core.errors import UserError
from autograder.course import material
from autograder.course.settings import read_course
from autograder.release.earlier_answers import bring_answers
from autograder.release.gradescope.bundle import release_gradescope
from autograder.release.nbgrader.course_folder import release_course
from autograder.release.student_bundle import release_bundle
from tests.classroom.samples import PERCENT, contents, notebook, write
from tests.release.course import (
    answer,
    gradescope_here,
    hand_in,
    nbgrader,
    nbgrader_marks,
    read_json,
)

PARTIAL = """\
name = "Week 2"
tasks = ["metrics.accuracy", "metrics.recall"]
[points]
metrics.accuracy = 3
[partial]
percent = 0.5
"""
ANSWERS = {"accuracy": PERCENT, "recall": "def recall(y_true, y_pred, positive=1): return 7"}

EARLIER = """\
import statistics
import numpy as np

def share(flags):
    return statistics.fmean(flags)

def accuracy(y_true, y_pred):
    return share(y_true == y_pred)

def recall(y_true, y_pred, positive=1):
    return "earlier"

print("an experiment")
"""


def course(folder, text):
    return read_course(write(folder, {"course.toml": text}) / "course.toml")


def test_two_weeks_share_a_module(tmp_path):
    for week, task in (("hw1", "accuracy"), ("hw2", "f1")):
        settings = course(
            tmp_path, f'name = "{week}"\ntasks = ["metrics.{task}", "curves.roc_auc"]'
        )
        assert not release_course(tmp_path / "ml", settings, force=False).copies
    released = contents(tmp_path / "ml" / "source")
    assert sorted(path.as_posix() for path in released) == [
        f"{week}/{file}"
        for week in ("hw1", "hw2")
        for file in ("curves.ipynb", "metrics.ipynb", "requirements.txt")
    ]
    assert b"test_accuracy" in (tmp_path / "ml/source/hw1/metrics.ipynb").read_bytes()


def test_a_source_notebook_is_never_replaced_without_a_copy(tmp_path):
    source = tmp_path / "source/metrics/metrics.ipynb"
    release_course(tmp_path, course(tmp_path, 'tasks = ["metrics.accuracy"]'), force=False)
    source.write_bytes(edited := source.read_bytes().replace(b"Your tasks", b"Week 1"))
    outcome = release_course(tmp_path, course(tmp_path, 'tasks = ["metrics.f1"]'), force=True)
    assert [copy.read_bytes() for copy in outcome.copies.values()] == [edited]


def test_a_bundle_carries_its_name_and_is_not_replaced_by_another_weeks(tmp_path):
    release_bundle(tmp_path / "handout", course(tmp_path, PARTIAL), force=False)
    assert (tmp_path / "handout/README.md").read_text(encoding="utf-8").startswith("# Week 2\n")
    with pytest.raises(UserError, match="the bundle of Week 2"):
        release_bundle(tmp_path / "handout", course(tmp_path, PARTIAL.replace("2", "3")), False)


@pytest.mark.parametrize("old", ["metrics.py", "metrics.ipynb"])
@pytest.mark.parametrize("new", ["metrics.py", "metrics.ipynb"])
def test_earlier_answers_fill_only_unstarted_tasks_and_bring_their_helpers(tmp_path, old, new):
    def saved(name, text):
        return notebook(*text.split("\n\n\n")) if name.endswith("ipynb") else text

    started = material.stub("metrics") + "\n\ndef recall(y_true, y_pred):\n    return 'now'\n"
    write(tmp_path, {f"1/{old}": saved(old, EARLIER), f"2/{new}": saved(new, started)})
    earlier, into = tmp_path / "1" / old, tmp_path / "2" / new
    assert bring_answers(earlier, into) == [f"Copied into {into}: accuracy."]
    text = into.read_text(encoding="utf-8")
    if new.endswith("ipynb"):
        text = "\n".join("".join(cell["source"]) for cell in json.loads(text)["cells"])
    exec(text, names := {})
    labels = names["np"].array([1, 0])
    assert (names["accuracy"](labels, labels * 0), names["recall"](0, 0)) == (0.5, "now")
    assert "experiment" not in text and "answers no task" in bring_answers(earlier, into)[0]


def test_partial_credit_in_gradescope(tmp_path, warm_launcher):
    release_gradescope(tmp_path / "bundle.zip", course(tmp_path, PARTIAL), 10, force=False)
    shutil.unpack_archive(tmp_path / "bundle.zip", tmp_path / "source")
    write(tmp_path, {"submission/metrics.py": "\n".join(ANSWERS.values())})
    accuracy, recall = gradescope_here(tmp_path, warm_launcher)["tests"]
    assert (accuracy["score"], recall["score"]) == (1.5, 0)
    assert "earns 50% of its points" in accuracy["output"]


def test_partial_credit_in_a_named_nbgrader_assignment(tmp_path):
    pytest.importorskip("nbgrader")
    release_course(tmp_path, course(tmp_path, PARTIAL), force=False)
    nbgrader("generate_assignment", "Week-2", cwd=tmp_path)
    answered = answer(read_json(tmp_path / "release/Week-2/metrics.ipynb"), ANSWERS)
    hand_in(tmp_path, "one", {"metrics.ipynb": answered}, "Week-2")
    nbgrader("autograde", "Week-2", cwd=tmp_path)
    assert nbgrader_marks(tmp_path, "one", "metrics", "Week-2") == {"accuracy": 1.5, "recall": 0}
    # A new share counts, but points that have changed since the release must not be claimed.
    course(tmp_path, PARTIAL.replace("accuracy = 3", "accuracy = 30").replace("0.5", "0.25"))
    nbgrader("autograde", "Week-2", "--force", cwd=tmp_path, AUTOGRADER_COURSE="course.toml")
    assert nbgrader_marks(tmp_path, "one", "metrics", "Week-2") == {"accuracy": 0.75, "recall": 0}
