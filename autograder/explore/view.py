"""All that the page shows of one version of a model. It is worked out once, and never changes."""

from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np

from autograder.checks.figures import best_constant, confusion
from autograder.course.model import Task
from autograder.explore import comparison
from autograder.explore.cards import Review
from autograder.explore.findings import Findings, Progress, all_rounds
from autograder.explore.history import PastModel, Standing

VERDICTS = {
    "passed": "This model passes its check.",
    "provisional": "This model passes the quick check. It has not had the full check.",
    "failed": "This model fails its check, whatever it scores here.",
    None: "This model has not passed its check yet.",
}


@dataclass(frozen=True, eq=False)
class Disagreement:
    """The held-out rows on which this model and another part ways."""

    name: str
    other: np.ndarray  # The other's predictions.
    other_score: float
    mended: np.ndarray
    broken: np.ndarray


@dataclass(frozen=True, eq=False)
class View:
    task: Task
    findings: Findings
    review: Review
    changes: list[Disagreement] = field(default_factory=list)
    compared: str = ""  # With the last model and the best, if there are any.
    standing: Standing | None = None  # None unless the history has this model.
    rounds: list[list[float]] = field(default_factory=list)  # Once a comparison has needed them.

    @property
    def verdict(self) -> str:
        return VERDICTS[self.standing]

    @property
    def standings(self) -> list[tuple[str, str, float]]:
        """Return the kind, the words and the figure of each mark on the scale, worst first."""
        about, actual = self.findings.subject.about, self.findings.actual
        marks = [("yours", "your model", self.findings.score)]
        if about.baseline and about.baseline_score is not None:
            marks.append(("baseline", f"baseline: {about.baseline}", about.baseline_score))
        elif about.is_regression:
            amount = best_constant(about.figure, actual)[0]
            words = f"baseline: always {self.findings.subject.name_of(amount)}"
            marks.append(("baseline", words, self.findings.score_of(np.full_like(actual, amount))))
        else:
            names = self.findings.subject.names
            scores = [self.findings.score_of(np.full_like(actual, n)) for n in range(len(names))]
            best = int(np.argmax(about.sign * np.array(scores)))
            marks.append(("baseline", f"baseline: always “{names[best]}”", scores[best]))
        if about.figure and self.task.target is not None:
            is_quick = self.task.full_seconds
            marks.append(
                ("target", "quick check's target" if is_quick else "target", self.task.target)
            )
        if about.solution_score is not None:
            marks.append(("solution", "our solution", about.solution_score))
        return sorted(marks, key=lambda mark: round(about.sign * mark[2], 4))

    @property
    def method(self) -> str:
        subject = self.findings.subject
        unit, rows = subject.about.unit, len(subject.held_back)
        if subject.fitted_on:
            return (
                f"Your model was fitted on {subject.fitted_on:,} training {unit}, and then asked "
                f"about {rows:,} others, drawn at random. These are the held-out {unit}. The "
                "check uses the test rows instead, so its figure is a little different."
            )
        return (
            f"The {rows:,} {unit} were cut into {len(subject.rounds[0])} folds. Each fold was held "
            "out in turn, and judged by your model after a fit on the other folds."
        )

    @property
    def has_threshold(self) -> bool:
        return len(self.findings.subject.classes) == 2 and self.findings.opinions.scores is not None

    def counts(self) -> np.ndarray:
        found = self.findings
        if found.subject.about.is_regression:
            return np.zeros((0, 0), dtype=int)
        return confusion(found.actual, found.predicted, len(found.subject.classes))

    def predicted_at(self, threshold: float | None) -> np.ndarray:
        if threshold is None:
            return self.findings.predicted
        return (self.findings.opinions.towards(1) >= threshold).astype(int)

    def surest_first(self, chosen: np.ndarray, predicted: np.ndarray) -> list[int]:
        """Return the numbers of the rows that a mask chooses. Of amounts, the worst is first."""
        opinions, (rows,) = self.findings.opinions, chosen.nonzero()
        if self.findings.subject.about.is_regression:
            errors = np.abs(predicted - self.findings.actual)
            return rows[np.argsort(-errors[rows], kind="stable")].tolist()
        evidence = np.array([opinions.evidence(n) for n in range(len(self.findings.subject.names))])
        return rows[np.argsort(-evidence[predicted[rows], rows], kind="stable")].tolist()


def with_history(
    view: View, fingerprint: str, entries: list[PastModel], progress: Progress
) -> View:
    """Return the view with its model's verdict, and its comparison with the others."""
    findings, subject, rival = view.findings, view.findings.subject, view.review.rival
    others: dict[str, Any] = {rival.name: subject.places_of(rival.predicted)} if rival else {}
    own = next((entry for entry in entries if entry.fingerprint == fingerprint), None)
    standing, compared, rounds = own.standing if own else None, "", view.rounds
    if rivals := comparison.rivals_of(fingerprint, entries, subject):
        if not (own and comparison.is_measured(own, subject)):
            rounds = rounds or all_rounds(findings, progress).tolist()
            own = PastModel(
                0, fingerprint, {}, score=subject.about.sign * findings.score, rounds=rounds
            )
        compared = comparison.sentence(subject, own, rivals)
        others |= {f"{name}, model {old.number}": old.rounds[0] for name, old in rivals.items()}
    changes = [_change(findings, name, np.array(other)) for name, other in others.items()]
    return replace(view, changes=changes, compared=compared, standing=standing, rounds=rounds)


def _change(findings: Findings, name: str, other: np.ndarray) -> Disagreement:
    was_wrong, is_wrong = findings.subject.is_wrong(other), findings.is_wrong
    return Disagreement(
        name, other, findings.score_of(other), was_wrong & ~is_wrong, is_wrong & ~was_wrong
    )
