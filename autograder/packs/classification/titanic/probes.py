"""Probes and stand-ins for the Titanic tasks."""

from typing import Any

import numpy as np
import pandas as pd
from sklearn.base import BaseEstimator, ClassifierMixin

from autograder.probes import other_task
from autograder.probes.models import Build, fitted


class FareRule(ClassifierMixin, BaseEstimator):
    """Stands for a fitted model that takes the raw frame."""

    classes_ = np.array([0, 1])

    def __repr__(self) -> str:
        return "<fitted model>"

    def fit(self, X: pd.DataFrame, y: Any) -> "FareRule":
        self.was_fitted_again_ = True
        return self

    def predict_proba(self, X: pd.DataFrame) -> np.ndarray:
        if "Fare" not in getattr(X, "columns", ()):
            raise ValueError("This model needs the passengers as a DataFrame, with all its columns")
        chance = np.where(X["Fare"] > 10, 0.8, 0.3)
        return np.column_stack([1 - chance, chance])

    def predict(self, X: pd.DataFrame) -> np.ndarray:
        return self.predict_proba(X).argmax(axis=1)


def transform_each(build: Build, X: pd.DataFrame, y: np.ndarray, batches: list) -> list[list]:
    """Return a list for each batch. It holds the output, or nothing if transform raised."""
    preprocessor = fitted(build, X, y)
    outcomes = [[preprocessor.transform(batches[0])]]
    for batch in batches[1:]:
        try:
            outcomes.append([preprocessor.transform(batch)])
        except Exception:
            outcomes.append([])
    return outcomes


def submit(build: Build, X: pd.DataFrame, y: np.ndarray, others: pd.DataFrame) -> Any:
    return other_task("kaggle_submission")(fitted(build, X, y), others)
