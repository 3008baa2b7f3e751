"""Better, worse or within luck. benchmarks/comparisons.py measures the same on more models."""

import itertools

import numpy as np
import pytest
from scipy import stats
from sklearn import metrics
from sklearn.ensemble import RandomForestClassifier
from sklearn.neighbors import KNeighborsClassifier

from autograder.course import syllabus
from autograder.course.declarations import FIGURES
from autograder.course.model import MEAN_COST, REGRESSION_FIGURES
from autograder.explore import comparison, figures
from autograder.explore.history import PastModel
from benchmarks import calibration, comparisons
from solutions import titanic
from tests.explore.conftest import subject_of
from tests.helpers import CHECKOUT

pytestmark = pytest.mark.heavy

SCORERS = {
    "accuracy": metrics.accuracy_score,
    "balanced accuracy": metrics.balanced_accuracy_score,
    "precision": metrics.precision_score,
    "recall": metrics.recall_score,
    "F1": metrics.f1_score,
    "macro F1": lambda *labels: metrics.f1_score(*labels, average="macro"),
}


def entry(number, subject, rounds, standing="passed"):
    score, rows = figures.score(subject, rounds), subject.stamp
    return PastModel(number, str(number), {}, False, standing, number, score, rows, rounds.tolist())


def line(subject, *entries):
    rivals = comparison.rivals_of(entries[-1].fingerprint, list(entries), subject)
    return comparison.sentence(subject, entries[-1], rivals)


def wrong_on(subject, rows):
    predicted = subject.actual.copy()
    predicted[rows] = (predicted[rows] + 1) % len(subject.classes)
    return predicted[None]


@pytest.mark.parametrize(
    "figure", [one for one in FIGURES if one not in (*REGRESSION_FIGURES, MEAN_COST)]
)
def test_each_figure_is_scikit_learns(figure):
    actual, predicted = np.random.default_rng(0).random((2, 60)) < [[0.3], [0.4]]
    counts = figures.confusion(actual * 1, predicted * 1, 2)
    assert figures.of_counts(counts, figure) == pytest.approx(SCORERS[figure](actual, predicted))


@pytest.mark.parametrize(("mended", "broken"), [(20, 10), (35, 12), (30, 14), (11, 0), (7, 0)])
def test_for_accuracy_on_one_split_the_outcome_is_mcnemars(mended, broken):
    subject = subject_of("mnist_knn")
    new, old = wrong_on(subject, slice(broken)), wrong_on(subject, slice(100, 100 + mended))
    is_real = stats.binomtest(mended, mended + broken).pvalue < figures.LIMIT_BY_ROWS
    outcomes = figures.compare(subject, new, old), figures.compare(subject, old, new)
    assert outcomes == (("better", "worse") if is_real else ("luck", "luck"))


def test_overlapping_folds_count_for_less_than_separate_ones_would():
    gaps = np.tile([0.0, 0.01, 0.02, 0.0, 0.02], (3, 1))
    assert stats.ttest_1samp(gaps.ravel(), 0).pvalue < 0.001
    t = 0.01 / np.sqrt(0.0012 / 14 * (1 / 15 + 1 / 4))
    assert figures._chance_by_folds(gaps) == pytest.approx(2 * stats.t.sf(t, 14))


def test_one_forest_under_two_seeds_is_seldom_called_different():
    subject = subject_of("titanic")
    numbers = titanic.build_preprocessor().fit_transform(subject.X)

    def forest(seed):
        rounds = np.zeros((3, 891), dtype=int)
        for predicted, splits in zip(rounds, subject.rounds, strict=True):
            for rows, others in splits:
                model = RandomForestClassifier(5, random_state=seed)
                predicted[others] = model.fit(numbers[rows], subject.y[rows]).predict(
                    numbers[others]
                )
        return rounds

    pairs = itertools.combinations(map(forest, range(7)), 2)
    assert sum(figures.compare(subject, *pair) != "luck" for pair in pairs) <= 1  # Of 21.


def test_a_scaled_svc_is_better_than_an_unscaled_one():
    scaled, unscaled = comparisons.svc(scaled=True), comparisons.svc(scaled=False)
    assert figures.compare(subject_of("titanic"), scaled, unscaled) == "better"


def test_one_neighbour_never_reads_as_better():
    subject = subject_of("mnist_knn")
    four = entry(1, subject, comparisons.answers("mnist_knn", calibration.KNN))
    one = entry(2, subject, comparisons.answers("mnist_knn", KNeighborsClassifier(1)), "failed")
    said = line(subject, four, one)
    assert "about as good as your last, model 1" in said
    assert said.endswith("Model 1 passes the check, and this one does not.")


def test_the_small_data_cannot_overrule_the_check():
    subject = subject_of("mnist_knn")
    passed = entry(1, subject, wrong_on(subject, slice(150)))
    failed = entry(2, subject, wrong_on(subject, slice(50)), "failed")
    assert "no better than your last" in line(subject, passed, failed)
    assert "no worse than your last" in line(subject, failed, passed)
    newest = entry(3, subject, wrong_on(subject, slice(100)), "provisional")
    said = line(subject, passed, failed, newest)
    assert "worse than your last, model 2 (-0.0250), and better than your best, model 1" in said
    assert "not had the full check" in said


def test_answers_for_other_rows_are_not_compared():
    subject = subject_of("mnist_knn")
    old, new = (entry(n, subject, wrong_on(subject, slice(n))) for n in (1, 2))
    old.rows = "from before the data changed"
    assert line(subject, old, new) == "This is model 2. Your next one will be compared with it."


@pytest.mark.filterwarnings("ignore:.*zero standard deviation")
@pytest.mark.parametrize(
    "module", [m.name for m in syllabus.modules().values() if m.explore and not m.sample_code]
)
def test_the_pages_figures_are_the_calibrations(module):
    about = syllabus.modules()[module].explore
    stated = [about.baseline_score, about.solution_score]
    # One row may go either way with another version of the libraries.
    assert calibration.page_figures(module) == pytest.approx(stated, abs=0.002)
    row = f"| `{module}` | {stated[0]:.4f} | {stated[1]:.4f} |"
    assert row in (CHECKOUT / "docs" / "targets.md").read_text(encoding="utf-8")
