"""Which failures may be a matter of versions, and what marking does with them."""

import sys
import tomllib
from unittest import mock

import pytest
import sklearn
from packaging.requirements import Requirement

from autograder.worker.host.launcher import make_launcher
from autograder.worker.inside.newest_libraries import STRICT
from tests.classroom.samples import read_grades
from tests.release.course import CONFINEMENT, as_module, command, release, run_here

IMPORTS = """\
import itertools
import numpy as np
import pandas as pd
from sklearn.base import BaseEstimator
from sklearn.metrics import accuracy_score
from sklearn.model_selection import GridSearchCV
from sklearn.svm import SVC
class Own(BaseEstimator):
    def run(self): return self._from_another_version()
def own(a): return a
"""
FIT = ".fit([[0], [1], [2], [3]], [0, 1, 0, 1])"


@pytest.mark.parametrize(
    ("line", "lacks"),
    [
        ("np.hit_rate(y_true)", "numpy has no name `hit_rate`"),
        ("itertools.in_threes(y_true)", "itertools has no name `in_threes`"),
        ("from sklearn.svm import Newest", "sklearn.svm has no name `Newest`"),
        ("import sklearn.newest", "sklearn has no name `newest`"),
        ("pd.Series(y_true).newest()", "Series has no name `newest`"),
        ("y_true.newest()", "ndarray has no name `newest`"),
        ("Own().run()", "BaseEstimator has no name `_from_another_version`"),
        ("SVC(newest=1)", "SVC has no setting `newest`"),
        ("accuracy_score(y_true, y_pred, newest=1)", "accuracy_score has no setting `newest`"),
        ("SVC().set_params(newest=1)", "SVC has no setting `newest`"),
        (f"GridSearchCV(SVC(), {{'newest': [1]}}, cv=2){FIT}", "SVC has no setting `newest`"),
        (f"SVC(kernel='newest'){FIT}", "SVC's kernel has no choice `newest`"),
        # No version accepts these.
        ("np.maen(y_true)", ""),
        ("SVC(kernal='rbf')", ""),
        (f"SVC(kernel='linaer'){FIT}", ""),
        (f"SVC(C=-1){FIT}", ""),
        ("from sklearn.svm import LinearSvc", ""),
        ("import sklearn.cross_validation", ""),
        ("y_true.iloc[0]", ""),
        ("list(y_true).shape", ""),
        ("SVC().support_", ""),
        ("Own().newest()", ""),
        ("own(newest=1)", ""),
        ("sorted(y_true, newest=1)", ""),
    ],
)
def test_only_what_another_version_may_have_is_lacking(grade_source, line, lacks):
    source = f"{IMPORTS}def accuracy(y_true, y_pred):\n    {line}"
    result = grade_source(source, "metrics.accuracy")
    assert (result.status, result.lacks, result.kit_fault) == ("error", lacks, "")


@pytest.mark.parametrize("line", ["from numpy import hit_rate", "from numpy import *"])
def test_a_name_that_an_import_should_have_given_is_lacking(grade_source, line):
    source = f"{line}\ndef accuracy(y_true, y_pred):\n    return hit_rate(y_true == y_pred)"
    assert grade_source(source, "metrics.accuracy").lacks == "numpy has no name `hit_rate`"


def test_a_name_that_was_dropped_is_no_misspelling_and_has_its_cure(grade_source):
    source = f"{IMPORTS}def accuracy(y_true, y_pred):\n    return np.NaN"
    result = grade_source(source, "metrics.accuracy")
    if result.status == "failed":
        pytest.skip("This NumPy still has the name.")
    assert result.lacks == "numpy has no name `NaN`"
    assert "Write np.nan in its place" in result.finding


@pytest.mark.parametrize("line", ["y_true.ptp()", "y_true.itemset(0, 1)", "np.bool(1)"])
def test_what_a_supported_version_has_is_never_a_plain_error(grade_source, line):
    result = grade_source(f"{IMPORTS}def accuracy(y_true, y_pred):\n    {line}", "metrics.accuracy")
    assert result.status == "failed" or result.lacks, result.message


@pytest.mark.heavy
def test_a_held_task_waits_until_a_marker_decides(tmp_path):
    work = as_module({"": "def accuracy(y_true, y_pred): return np.hit_rate(y_true == y_pred)"})
    (tmp_path / "class/ada").mkdir(parents=True)
    (tmp_path / "class/ada/metrics.py").write_text(work, encoding="utf-8")
    (tmp_path / "course.toml").write_text('tasks = ["metrics.accuracy", "metrics.recall"]')
    options = [f"--course={tmp_path / 'course.toml'}", f"--out={tmp_path / 'out'}"]
    options += ["--no-sandbox"] if CONFINEMENT else []

    def grade():
        with mock.patch("autograder.grading.pool.run_locally", run_here):
            return command("grade", tmp_path / "class", *options), read_grades(tmp_path / "out")

    printed, rows = grade()
    assert (rows["ada"]["status"], rows["ada"]["metrics.accuracy"]) == ("held for a marker", "")
    assert "numpy has no name `hit_rate` in the versions used for marking" in printed
    assert "fault" not in printed
    (tmp_path / "out/adjustments.csv").write_text("student,item,value\nada,metrics.accuracy,1\n")
    printed, rows = grade()
    assert (rows["ada"]["status"], float(rows["ada"]["metrics.accuracy"])) == ("graded", 1)
    assert "Answers run: 0" in printed


@pytest.mark.heavy
def test_handouts_pin_these_versions_but_let_another_python_install(tmp_path):
    release("student", tmp_path / "bundle", "--exercise=metrics")
    release("nbgrader", tmp_path / "course", "--exercise=metrics")
    bundle = tomllib.loads((tmp_path / "bundle/pyproject.toml").read_text())["project"]
    _, *listed = (tmp_path / "course/source/metrics/requirements.txt").read_text().splitlines()

    def pinned(lines, python):
        wanted = [one for one in map(Requirement, lines) if one.marker]
        on = {"python_version": python}
        return {one.name: str(one.specifier) for one in wanted if one.marker.evaluate(on)}

    for lines in (bundle["dependencies"], listed):
        here = pinned(lines, "{}.{}".format(*sys.version_info))
        assert here["scikit-learn"] == f"=={sklearn.__version__}"
        assert not pinned(lines, "3.99")


@pytest.mark.heavy
def test_ci_can_make_a_warning_fail_a_solution(grade_source, monkeypatch):
    monkeypatch.setenv(STRICT, "1")
    source = "import warnings\ndef accuracy(y_true, y_pred): warnings.warn('old', FutureWarning)"
    with make_launcher() as launcher:
        result = grade_source(source, "metrics.accuracy", launcher=launcher)
    assert "raised FutureWarning" in result.finding
