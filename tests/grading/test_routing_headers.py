"""A spam filter that depends on the routing headers passes, and is told."""

import pytest

from autograder.course import syllabus
from autograder.course.settings import Settings
from autograder.grading.cache import Cache
from autograder.grading.pipeline import Pipeline
from autograder.grading.session import Session
from autograder.grading.shared_fits import Replies
from autograder.grading.submission import Files
from tests.helpers import solution_with

pytestmark = pytest.mark.heavy

FILTER = """
import os
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.svm import LinearSVC

def build_classifier():
    return make_pipeline(TfidfVectorizer(encoding="latin-1", {}), LinearSVC(C=5))
"""
# A model of scikit-learn's parts alone, whose fit is shared in marking.
RECEIVED = r'token_pattern=r"(?m)(?:^received: from|^delivered-to:|^to:|\tfor) (\S+)"'
HEAD = r'preprocessor=lambda text: text.split("\n\n")[0]'
DIES = 'preprocessor=lambda text: os._exit(1) if "\\nFrom:" not in text else text'


@pytest.mark.parametrize(
    ("code", "marking", "told"),
    [
        (FILTER.format(HEAD), False, "your F1 fell from"),
        (FILTER.format(RECEIVED), True, "to 0.00. So your filter depends on them"),
        (FILTER.format(DIES), False, "your filter could not answer"),
        (FILTER.format("sublinear_tf=True"), True, ""),
        ("", False, ""),  # The note advises our solution's steps.
    ],
    ids=["all headers", "a shared fit", "dies without them", "the whole message", "as advised"],
)
def test_only_a_filter_that_needs_them_is_told(
    warm_launcher, tmp_path, code, marking, told, monkeypatch
):
    asked, replay = [], Replies.replay

    def counting(replies, student, call, ask):
        return replay(replies, student, call, lambda: asked.append(call[1]) or ask())

    monkeypatch.setattr(Replies, "replay", counting)
    work = Files("exercises", {"spam.py": solution_with("spam", code).encode()})
    with Session(work, warm_launcher) as session:
        pipeline = Pipeline(session, Settings("quick", marking=marking), Cache(tmp_path))
        result = pipeline.on_small_data(syllabus.tasks()["spam.build_classifier"])
    assert result.passed, result.message
    assert asked == []  # A shared fit answers for the student's own worker.
    notes = [note for note in result.notes if "routing headers" in note]
    assert [told in note for note in notes] == ([True] if told else []), result.notes
