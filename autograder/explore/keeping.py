"""After grading: putting a model in its task's history, and saying how it compares."""

from collections.abc import Callable
from dataclasses import dataclass, field

from autograder.checks import Failure
from autograder.core.errors import MachineError, PackError
from autograder.core.result import TaskResult
from autograder.course.model import Task
from autograder.course.settings import Settings
from autograder.explore import comparison, figures, topics
from autograder.explore.findings import all_rounds, examine
from autograder.explore.history import ModelHistory, Standing
from autograder.grading.session import Session


@dataclass
class ModelKeeper:
    """Follows one version of a task's code through its verdicts."""

    task: Task
    settings: Settings
    history: ModelHistory
    fingerprint: str
    files: dict[str, str]
    in_notebook: bool = False
    is_news: bool = field(default=False, init=False)  # Another model was the last to be graded.

    def keep(self, result: TaskResult) -> None:
        """Store the code and the verdict. Code that crashed or is unfinished is no model."""
        if result.status not in ("passed", "failed"):
            return
        earlier = [entry.fingerprint for entry in self.history.entries()]
        self.is_news |= earlier[-1:] != [self.fingerprint]
        standing = self._standing(result)
        with self.history.changing(self.fingerprint) as entry:
            # A quick pass takes nothing from a verdict on all the data.
            if standing != "provisional" or not entry.files:
                entry.standing = standing
            entry.files, entry.in_notebook = self.files, self.in_notebook

    def measure(self, session: Session, progress: Callable[[str], None] = lambda _: None) -> None:
        """Keep the model's answers for the held-back rows, unless they are kept already."""
        known = next((e for e in self.history.entries() if e.fingerprint == self.fingerprint), None)
        try:
            if not known or comparison.is_measured(known, subject := topics.subject_of(self.task)):
                return
            student = session.begin(self.task, self.settings)
            rounds = all_rounds(examine(student, subject, progress, False), progress)
        except (Failure, MachineError):
            return  # A model that cannot answer has no score, and its verdict has said why.
        except PackError as error:
            self.history.problems.append(f"Models cannot be compared. {error}")
            return
        finally:
            session.end()
        with self.history.changing(self.fingerprint) as entry:
            entry.score, entry.rows = figures.score(subject, rounds), subject.stamp
            entry.rounds = rounds.tolist()
        self.is_news = True

    def news(self) -> str:
        """Return one line that compares a new model with the last and the best."""
        entries = self.history.entries() if self.is_news else []
        new = next((entry for entry in entries if entry.fingerprint == self.fingerprint), None)
        if not (new and new.rounds):
            return ""
        subject = topics.subject_of(self.task)
        rivals = comparison.rivals_of(self.fingerprint, entries, subject)
        return comparison.sentence(subject, new, rivals) if new.rows == subject.stamp else ""

    def _standing(self, result: TaskResult) -> Standing:
        if not result.passed:
            return "failed"
        needs_proof = self.task.full_seconds and not self.task.fixtures_decide
        is_quick = needs_proof and not self.settings.uses_all_data(self.task)
        return "provisional" if result.provisional or is_quick else "passed"
