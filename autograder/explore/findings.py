"""What a student's model makes of training rows that it was not fitted on."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Generic

import numpy as np

from autograder.checks import Student
from autograder.explore import figures
from autograder.explore.model import Model, Opinions
from autograder.explore.training_rows import Rows, Split, TrainingRows

WHOLE, SPARE = -1, -2  # The keys of the model for new rows, and of those that are not kept.

Progress = Callable[[str], None]


@dataclass(frozen=True, eq=False)
class Findings(Generic[Rows]):
    """Rows are counted among the held-out ones, and classes by their place in `classes`."""

    subject: Rows
    models: list[Model]  # One for each split of the first round.
    opinions: Opinions

    @property
    def X(self) -> Any:
        return self.subject.rows(self.subject.held_back)

    @property
    def actual(self) -> np.ndarray:
        return self.subject.actual

    @property
    def predicted(self) -> np.ndarray:
        return self.opinions.predicted

    @property
    def is_wrong(self) -> np.ndarray:
        return self.subject.is_wrong(self.predicted)

    @property
    def score(self) -> float:
        return self.score_of(self.predicted)

    def score_of(self, predicted: np.ndarray) -> float:
        return figures.score(self.subject, predicted[None].astype(self.actual.dtype))

    def row(self, number: int) -> Any:
        return self.subject.rows(self.subject.held_back[[number]])

    def model_for(self, number: int) -> Model:
        """Return the model that answered for a row, and that has never seen it."""
        return self.models[self.subject.folds[0, number]]


def examine(
    student: Student, subject: TrainingRows, progress: Progress, with_scores: bool = True
) -> Findings:
    splits = subject.rounds[0]
    models, parts = [], []
    for key, (train, held_back) in enumerate(splits):
        fold = f": fold {key + 1} of {len(splits)}" if len(splits) > 1 else ""
        progress(f"Fitting your model on {len(train):,} {subject.about.unit}{fold}")
        models.append(Model.fit(student, subject, train, key))
        progress(f"Asking it about {len(held_back):,} others{fold}")
        parts.append(models[-1].ask(subject.rows(held_back), with_scores))
    return Findings(subject, models, _in_row_order(parts, splits))


def all_rounds(findings: Findings, progress: Progress) -> np.ndarray:
    """Return the predictions of each round, which a comparison with another model needs."""
    subject, student, rounds = findings.subject, findings.models[0].student, [findings.predicted]
    for splits in subject.rounds[1:]:
        progress(f"Trying other folds: round {len(rounds) + 1} of {len(subject.rounds)}")
        parts = [
            Model.fit(student, subject, train, SPARE).ask(subject.rows(held_back), False)
            for train, held_back in splits
        ]
        rounds.append(_in_row_order(parts, splits).predicted)
    return np.array(rounds)


def fit_for_new_rows(student: Student, subject: TrainingRows) -> Model:
    return Model.fit(student, subject, np.arange(subject.fitted_on or len(subject.y)), WHOLE)


def _in_row_order(parts: list[Opinions], splits: list[Split]) -> Opinions:
    return Opinions.joined(parts, np.concatenate([rows for _, rows in splits]).argsort())
