"""A student's fitted model, which stays in its worker and answers questions from there."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Any, Generic

import numpy as np

from autograder.checks import Answer, Student, show, values
from autograder.explore.training_rows import Rows, amount_in_words

TINY = 1e-300  # Stands in for a chance of 0, which has no logarithm.


@dataclass(frozen=True, eq=False)
class Opinions:
    """What a model says about some rows. A class is known by its place in `Subject.classes`."""

    predicted: np.ndarray
    scores: np.ndarray | None = None  # A column for each class, if the model has scores.
    are_chances: bool = False

    def towards(self, label: int) -> np.ndarray:
        """Return for each row a number that rises as the model leans towards this class."""
        return (self.predicted == label) * 1.0 if self.scores is None else self.scores[:, label]

    def evidence(self, label: int) -> np.ndarray:
        """Like `towards`, but it still tells rows apart where a chance rounds to 0 or 1."""
        if self.scores is None or not self.are_chances:
            return self.towards(label)
        others = np.delete(self.scores, label, axis=1).sum(axis=1)
        return np.log(self.scores[:, label].clip(TINY)) - np.log(others.clip(TINY))

    def in_words(self, amount: float) -> str:
        """Return a number from `towards` as a student reads it."""
        if self.scores is not None and not self.are_chances:
            return f"score {amount:+.2f}"
        if 0.999 < amount < 1:
            return "over 99.9%"
        if 0 < amount < 0.001:
            return "under 0.1%"
        # Near the ends, a small step is a large change in how sure the model is.
        return f"{amount:.0%}" if 0.05 < amount < 0.95 else f"{round(100 * amount, 1):g}%"

    def sureness(self, row: int) -> str:
        if self.scores is None:
            return ""
        return self.in_words(self.scores[row, self.predicted[row]])

    @classmethod
    def joined(cls, parts: Sequence["Opinions"], order: np.ndarray) -> "Opinions":
        predicted = np.concatenate([part.predicted for part in parts])[order]
        scores = [part.scores for part in parts if part.scores is not None]
        # A search may choose another kind of model on each fold.
        if len(scores) < len(parts) or len({part.are_chances for part in parts}) > 1:
            return cls(predicted)
        return cls(predicted, np.concatenate(scores)[order], parts[0].are_chances)


class Amounts(Opinions):
    """What a regressor says. It leans one way only: towards a higher amount."""

    def towards(self, label: int) -> np.ndarray:
        return self.predicted

    def in_words(self, amount: float) -> str:
        return amount_in_words(amount)


@dataclass(frozen=True, eq=False)
class Model(Generic[Rows]):
    student: Student
    subject: Rows
    key: int  # By which the worker knows it. A later fit with this key takes its place.
    fitted_on: np.ndarray  # The numbers of its training rows.
    doing: str = "asked for its answers"
    threshold: float | None = None  # In place of its own, if it has scores for two classes.

    @classmethod
    def fit(cls, student: Student, subject: Rows, rows: np.ndarray, key: int) -> "Model":
        from autograder.explore import probes

        doing = f"fitted on {len(rows):,} {subject.about.unit}"
        data = {"X": subject.rows(rows), "y": subject.y[rows]}
        answer = student.aside().probe(probes.fit, doing, key=key, train=subject.trainer(), **data)
        answer.read(lambda nothing: nothing)
        return cls(student, subject, key, rows)

    def ask(self, X: Any, with_scores: bool = True) -> Opinions:
        """Return its answers for rows that have the form of the subject's X."""
        from autograder.explore import probes

        answer = self._run(probes.opinions, X=X, with_scores=with_scores)
        found = answer.read(values.mapping)
        labels = answer.read(lambda _: values.array(found["predicted"]))
        if self.subject.about.is_regression:
            from autograder.checks.estimators import checked

            return Amounts(checked(answer, labels.ravel(), (len(X),)))
        finding = f"gave shape {labels.shape} from predict, not {(len(X),)}."
        answer.require(labels.shape == (len(X),), finding)
        predicted = self.subject.places_of(labels)
        strays = labels[predicted < 0]
        answer.require(not len(strays), f"predicted {show(strays[:3])}, but those are no labels.")
        scores = self._by_class(found, len(X))
        if self.threshold is not None and scores is not None:
            predicted = (scores[:, 1] >= self.threshold).astype(int)
        return Opinions(predicted, scores, scores is not None and "are_chances" in found)

    def probe(self, probe: Callable[..., Any], /, **arguments: Any) -> Any:
        """Return what `probe(the fitted model, **arguments)` gives in the worker."""
        return self._run(probe, **arguments).read(lambda value: value)

    def outline(self) -> tuple[list[str], dict[str, Any]]:
        """Return the class names of its steps, and the plain settings of the last."""
        from autograder.explore import probes

        return self.probe(probes.outline)

    def given(self, doing: str) -> "Model":
        return replace(self, doing=doing)

    def _run(self, probe: Callable[..., Any], /, **arguments: Any) -> Answer:
        from autograder.explore import probes

        request = {"key": self.key, "probe": probe, "arguments": arguments}
        # Each question has the task's whole time limit, however long the page stays open.
        return self.student.aside().probe(probes.on_model, self.doing, **request)

    def _by_class(self, found: dict[str, Any], rows: int) -> np.ndarray | None:
        """Scores that cannot be read are as good as none: the tasks ask only for labels."""
        try:
            scores = values.numbers(found.get("scores"))
        except values.WrongFormError:
            return None
        classes = self.subject.classes
        if scores.ndim == 1:
            scores = np.column_stack([1 - scores if "are_chances" in found else -scores, scores])
        if scores.shape != (rows, len(classes)) or not np.isfinite(scores).all():
            return None
        own = self.subject.places_of(np.ravel(found["classes"]))
        return scores[:, own.argsort()] if sorted(own) == list(range(len(classes))) else scores
