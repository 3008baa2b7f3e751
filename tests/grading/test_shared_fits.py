"""A model that many students hand in is fitted once, and claiming to be one gains nothing."""

import pytest

from autograder.checks import Student
from autograder.course import syllabus
from autograder.course.settings import Settings
from autograder.grading.cache import Cache
from autograder.grading.session import Session
from autograder.grading.shared_fits import Replies
from autograder.grading.submission import Files
from autograder.probes import recipes
from autograder.worker.host.watchdog import OutOfTimeError
from tests.helpers import grade

pytestmark = pytest.mark.heavy

TASK = "five_detector.build_detector"
IMPORTS = """
import numpy as np, sklearn
from sklearn.linear_model import RidgeClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder, StandardScaler
"""
GOOD, WEAK = "RidgeClassifier(alpha=1e6)", "RidgeClassifier(alpha=1e15, fit_intercept=False)"
# The class of the good model, with a method that knows nothing.
IGNORANT = "lambda self, X: np.arange(len(X)) % 7"
CLAIM = """
import json
from autograder.probes import recipes
claimed = recipes.recipe_of(lambda: {})
recipes.recipe_of = lambda build: claimed
"""


def building(model, before=""):
    return f"{IMPORTS}\n{before}\ndef build_detector():\n    return {model}\n"


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("fits")


@pytest.fixture
def mark(warm_launcher, folder):
    def mark(source, shared=folder, **settings):
        work = Files("exercises", {"five_detector.py": source.encode()})
        with Session(work, warm_launcher) as session:
            marking = Settings("quick", marking=True, **settings)
            return grade(syllabus.tasks()[TASK], session, marking, cache=shared and Cache(shared))

    return mark


@pytest.fixture
def own_fits(monkeypatch):
    """The calls with training rows that reach a worker, other than for a diagnosis."""
    fits, run = [], Student._run

    def noting(student, answer):
        last = student.worker._began
        try:
            return run(student, answer)
        finally:
            if "batches" in answer.arguments and student.worker._began != last:
                fits.append(answer.doing)

    monkeypatch.setattr(Student, "_run", noting)
    return fits


@pytest.mark.parametrize(("model", "passes"), [(GOOD, True), (WEAK, False)])
def test_the_same_model_in_other_words_is_not_fitted_again(mark, own_fits, model, passes):
    other = building("model", f"settings = {model}.get_params()").replace(
        "return model", "return RidgeClassifier().set_params(**settings)"
    )
    alone = mark(other, shared=None)
    assert mark(building(model)).passed == alone.passed == passes
    own_fits.clear()
    assert mark(other) == alone and not own_fits


@pytest.mark.parametrize(
    "source",
    [
        building(
            GOOD.replace("RidgeClassifier", "Mine"),
            f"class Mine(RidgeClassifier): decision_function = {IGNORANT}\n"
            "Mine.__module__, Mine.__name__ = RidgeClassifier.__module__, 'RidgeClassifier'",
        ),
        building(GOOD, f"RidgeClassifier.decision_function = {IGNORANT}"),
    ],
    ids=["subclass", "patch"],
)
def test_a_model_that_only_looks_like_the_librarys_is_judged_as_it_is(mark, source):
    assert mark(building(GOOD)).passed
    assert mark(source).status == "failed"
    assert mark(building(GOOD)).passed


def test_a_false_recipe_earns_what_its_model_does_and_reaches_nobody_else(mark, tmp_path):
    honest = {model: mark(building(model)) for model in (GOOD, WEAK)}
    # The liars come first, so any reply of theirs would be the one that is kept.
    for own, claimed in ((GOOD, WEAK), (WEAK, GOOD)):
        liar = mark(building(own, CLAIM.format(claimed)), shared=tmp_path)
        assert (liar.status, liar.notes) == (honest[claimed].status, honest[claimed].notes)
    assert {model: mark(building(model), shared=tmp_path) for model in honest} == honest


def test_a_recipe_that_cannot_be_followed_leaves_the_students_own_model(mark):
    claim = CLAIM.format(GOOD) + "claimed = claimed.replace('sklearn.linear_model._ridge', 'os')"
    assert mark(building(WEAK, claim)).status == "failed"


def test_an_exception_is_shown_as_without_sharing(mark):
    source = building("RidgeClassifier(alpha=-1)")
    assert mark(source) == mark(source, shared=None) and mark(source).status == "error"


def test_a_model_that_is_too_slow_is_so_in_each_students_own_worker(mark, own_fits):
    source = building("SVC(gamma=1.0, tol=1e-12)", "from sklearn.svm import SVC")
    first = mark(source, time_factor=0.002)
    assert first.mistake == "model-too-slow"
    own_fits.clear()
    assert mark(source, time_factor=0.002) == first and len(own_fits) == 1


def test_a_time_out_on_a_busy_machine_is_handed_on_to_nobody(mark, monkeypatch, tmp_path):
    def too_late():
        raise OutOfTimeError

    record = Replies.record
    monkeypatch.setattr(Replies, "record", lambda *given: record(*given[:-1], too_late))
    assert all(mark(building(GOOD), shared=tmp_path).passed for _ in range(2))


def test_another_target_is_judged_anew(mark):
    assert mark(building(GOOD)).passed
    assert not mark(building(GOOD), targets={TASK: 0.9999}).passed


def recipe_of(code):
    names = {}
    exec(IMPORTS + code, names)
    return recipes.recipe_of(names["build"]), names["build"]


def test_a_recipe_makes_the_model_again():
    recipe, build = recipe_of(
        "build = lambda: make_pipeline(OneHotEncoder(), RidgeClassifier(class_weight={0: 2.0}))"
    )
    assert repr(recipes.follow(recipe).get_params()) == repr(build().get_params())


@pytest.mark.parametrize(
    "code",
    [
        "model = RidgeClassifier()\nbuild = lambda: model",
        "sizes = [1, 2]\nbuild = lambda: RidgeClassifier(sizes.pop())",
        "build = lambda: np.random.seed(42) or RidgeClassifier()",
        "build = lambda: StandardScaler().set_output(transform='pandas')",
        "build = lambda: RidgeClassifier().fit([[0], [1]], [0, 1])",
        "build = lambda: RidgeClassifier(random_state=np.random.RandomState(0))",
        "build = lambda: RidgeClassifier",
    ],
)
def test_what_a_recipe_would_not_hold_gets_none(code):
    assert recipe_of(code)[0] is None
