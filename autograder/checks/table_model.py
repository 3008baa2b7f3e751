"""The rule of a `@model` task: a model for one table, judged on rows that it was not fitted on."""

import contextlib
import functools
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from autograder.checks import estimators, values
from autograder.checks.answer import Answer
from autograder.checks.data_files import data_file
from autograder.checks.display import show
from autograder.checks.figures import best_constant, figure_of
from autograder.checks.rule import Rule, rule
from autograder.checks.student import Student
from autograder.checks.targets import SCORERS, Background
from autograder.checks.trial import Failure
from autograder.course.model import REGRESSION_FIGURES, sign_of
from autograder.probes import models

NO_REGRESSOR = replace(
    estimators.NO_CLASSIFIER,
    advice="This only prepares the data. Return a pipeline that ends with a regressor.",
    needs_pair=False,
)
REGRESSOR = replace(
    estimators.REGRESSOR,
    advice="A regressor predicts amounts, but this task asks for labels. Use a classifier.",
    needs_pair=False,
)


def file_names(task: str) -> tuple[str, str]:
    """Return the names of a task's training rows, and of its test rows, public or private."""
    return f"{task}_training.csv", f"{task}_test.csv"


def read_rows(source: Any, label: str, text: Sequence[str]) -> tuple[pd.DataFrame, np.ndarray]:
    """`text` names the columns of words, which in a few rows might pass for numbers."""
    frame = pd.read_csv(source, dtype=dict.fromkeys(text, str))
    return frame.drop(columns=label), frame[label].to_numpy()


def rules_for(
    beside: str, task: str, label: str, figure: str, text: Sequence[str], noise: float, slack: float
) -> Rule:
    """`beside` is the `__file__` of rules.py. On private rows the target is `slack` easier."""
    training, test = file_names(task)

    def check(student: Student) -> None:
        table = _Table(label, figure, tuple(text), noise, data_file(beside, training))
        estimators.require_unfitted(student)
        table.judge(student, data_file(beside, test), student.target())
        held_out = student.held_out(test)
        if student.marking:
            table.judge(student, held_out, round(student.target() - sign_of(figure) * slack, 10))
        table.require_learning(student, data_file(beside, test))

    check.__doc__ = f"The model's {figure} on rows that it was not fitted on must reach the target."
    return rule(task)(check)


@dataclass(frozen=True)
class _Table:
    label: str
    figure: str
    text: tuple[str, ...]
    noise: float
    training: Path

    def judge(self, student: Student, test: Path, target: float) -> None:
        y, actual = self._rows(self.training)[1], self._rows(test)[1]
        answer = self._fit(student, f"fitted on {len(y):,} rows", y, test)
        # On words a regressor crashes, with a message that seems to blame a column.
        if student.model and student.model.get("is_regressor"):
            can_try = not isinstance(y[0], str) and self.figure != "AUC"
            answer.require(can_try, "is a regressor.", REGRESSOR)
        predicted = self._read(answer, y, len(actual))
        background = Background(
            scoring=SCORERS[self.figure.lower()],
            labels=(actual, predicted),
            baseline=("always giving the same answer", best_constant(self.figure, actual)[1]),
            other_models=_other_models(self.figure in REGRESSION_FIGURES),
            noise=self.noise,
        )
        value, at_most = figure_of(self.figure, actual, predicted), sign_of(self.figure) < 0
        is_met = student.measured(self.figure, value, target, at_most, background)
        answer.require(is_met, "misses the target.")

    def require_learning(self, student: Student, test: Path) -> None:
        """Fit on false labels. A model that is still right has the true ones from elsewhere."""
        y, actual = self._rows(self.training)[1], self._rows(test)[1]
        kinds, places = np.unique(y, return_inverse=True)
        false = kinds[::-1] if self.figure in REGRESSION_FIGURES else np.roll(kinds, 1)
        doing = "fitted on labels that were changed on purpose"
        answer, sign = self._fit(student, doing, false[places], test), sign_of(self.figure)
        value, constant = -sign * np.inf, best_constant(self.figure, actual)[1]
        with contextlib.suppress(Failure):  # It need not cope with false labels.
            value = figure_of(self.figure, actual, self._read(answer, y, len(actual)))
        # A course may have lowered the target to where a guess reaches it.
        is_right = (
            sign * value >= sign * student.target() and sign * (value - constant) > self.noise
        )
        finding = f"still has {self.figure} {value:.4f} on the true ones."
        answer.require(not is_right, finding, estimators.IGNORES_LABELS)

    def _rows(self, path: Path) -> tuple[pd.DataFrame, np.ndarray]:
        return _cached_rows(path, self.label, self.text)

    def _fit(self, student: Student, doing: str, y: np.ndarray, test: Path) -> Answer:
        X, X_test = self._rows(self.training)[0], self._rows(test)[0]
        as_scores = self.figure == "AUC"
        return student.probe(
            models.predictions, doing, X=X, y=y, X_test=X_test, as_scores=as_scores
        )

    def _read(self, answer: Answer, y: np.ndarray, rows: int) -> np.ndarray:
        is_regression = self.figure in REGRESSION_FIGURES
        if self.figure == "AUC":
            finding = "has neither predict_proba nor decision_function, and AUC needs one of them."
            answer.require(not answer.returned_none, finding)
        lacking = NO_REGRESSOR if is_regression else estimators.NO_CLASSIFIER
        answer.require(not answer.returned_none, "has no predict.", lacking)
        found = answer.read(values.array)
        found = found.ravel() if found.shape == (rows, 1) else found
        if is_regression or self.figure == "AUC":
            return estimators.checked(answer, found, (rows,))
        answer.require(
            found.shape == (rows,), f"gave shape {found.shape} from predict, not {(rows,)}."
        )
        labels = np.unique(y).tolist()
        strays = [one for one in found.tolist() if one not in labels]
        is_between = any(isinstance(one, float) and one % 1 > 0 for one in strays)
        finding = f"predicted {show(strays[:3])}, but the labels are {show(labels)}."
        answer.require(not strays, finding, estimators.REGRESSOR if is_between else None)
        return found.astype(y.dtype)


_cached_rows = functools.lru_cache(maxsize=32)(read_rows)


def _other_models(is_regression: bool) -> list[Any]:
    from sklearn.ensemble import RandomForestClassifier, RandomForestRegressor
    from sklearn.linear_model import LinearRegression, LogisticRegression

    if is_regression:
        return [LinearRegression(), RandomForestRegressor()]
    return [LogisticRegression(), RandomForestClassifier()]
