"""The changes that are offered for a model work, without a warning, on the versions here."""

import warnings

import numpy as np
import pytest
from sklearn.base import clone
from sklearn.linear_model import LogisticRegression

from autograder.diagnosis.models import changes


@pytest.mark.parametrize("settings", [{}, {"C": 0.001}])
def test_a_logistic_regression_can_be_given_more_freedom(settings):
    X, y = np.arange(8.0).reshape(-1, 1), np.arange(8) > 3
    model = changes.as_pipeline(LogisticRegression(**settings))
    with warnings.catch_warnings(action="ignore"):
        before = clone(model).fit(X, y)[-1].coef_[0, 0]
    freer = [one for one in changes.changes_to(model, X, [], []) if changes.FREER in one.aims]
    assert freer
    with warnings.catch_warnings(action="error"):
        for change in freer:
            assert change.made(clone(model)).fit(X, y)[-1].coef_[0, 0] > before, change.exactly
