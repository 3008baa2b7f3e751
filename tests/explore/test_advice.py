"""The one thing to try next is a claim, so each is followed here, and must help."""

import re

import pytest

from autograder.course import material
from tests.explore.conftest import UNSCALED, exploring, titanic_model

TREE = "from sklearn.tree import DecisionTreeClassifier"
KNN = """
from sklearn.decomposition import PCA
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
def build_classifier():
    return {}
"""
TUNED = 'KNeighborsClassifier(4, weights="distance")'
FILTER = """
from sklearn.model_selection import FixedThresholdClassifier
def build_classifier():
    steps = FunctionTransformer(to_counters), WordVectorizer(), TfidfTransformer()
    model = make_pipeline(*steps, LogisticRegression())
    return {}
"""
CASES = [
    ("titanic", UNSCALED, "use Sex", ""),
    (
        "titanic",
        titanic_model("DecisionTreeClassifier()", TREE),
        "max_depth, such as 5",
        titanic_model("DecisionTreeClassifier(max_depth=5)", TREE),
    ),
    ("mnist_knn", KNN.format(f"make_pipeline(StandardScaler(), {TUNED})"), "Scaler out", ""),
    ("mnist_knn", KNN.format('KNeighborsClassifier(40, weights="distance")'), "such as 4", ""),
    ("mnist_knn", KNN.format("KNeighborsClassifier(4)"), 'weights="distance"', ""),
    ("mnist_knn", "", "Straighten the digits", material.solution("deskew")),
]

pytestmark = pytest.mark.slow


@pytest.mark.parametrize(("module", "code", "words", "followed"), CASES, ids=[c[2] for c in CASES])
def test_following_the_advice_helps(warm_launcher, module, code, words, followed):
    with exploring(module, warm_launcher, code) as running:
        before = running.explorer.view
        assert words in before.review.next_step
        after = running.edit(followed)
        assert after.findings.score > before.findings.score + 0.005
        assert words not in after.review.next_step


def test_the_suggested_threshold_gives_the_promised_score(warm_launcher):
    with exploring("spam", warm_launcher, FILTER.format("model")) as running:
        advice = running.explorer.view.review.next_step
        promised, code = re.search(r"would be ([\d.]+):.*`(Fixed.*?)`", advice).groups()
        assert f"{running.edit(FILTER.format(code)).findings.score:.2f}" == promised


@pytest.mark.parametrize("module", ["shift_augmentation", "deskew"])
def test_shifts_and_straightening_show_what_they_mended_and_broke(warm_launcher, module):
    with exploring(module, warm_launcher) as running:
        view = running.explorer.view
        (change,), about = view.changes, view.findings.subject.about
        scores = [change.other_score, view.findings.score]
        assert scores == pytest.approx([about.baseline_score, about.solution_score], abs=0.002)
        assert change.mended.sum() > change.broken.sum() > 0
        cards = running.explorer.explain(change.mended.argmax()).reasons.cards
        assert len(cards) == (5 if module == "deskew" else 4)
        assert all(card.picture.shape == (28, 28) for card in cards)


def test_reasons_are_found_for_any_model_of_digits(warm_launcher):
    reduced = KNN.format(f"make_pipeline(PCA(20), {TUNED})")
    with exploring("mnist_knn", warm_launcher, reduced) as running:
        cards = running.explorer.explain(0).reasons.cards
        assert [card.picture.shape for card in cards] == [(28, 28)] * 4
        running.edit("from sklearn.linear_model import RidgeClassifier as build_classifier")
        assert running.explorer.explain(0).reasons.title == "The ink that mattered"
