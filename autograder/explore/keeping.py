"""After grading: putting a model in its task's history, and saying how it compares."""

from collections.abc import Callable
from dataclasses import dataclass, field

from autograder.checks import Failure
from autograder.core.errors import UserError
from autograder.core.result import TaskResult
from autograder.course.model import Task
from autograder.course.settings import Settings
from autograder.explore import comparison, figures, topics
from autograder.explore.answers import in_words
from autograder.explore.findings import all_rounds, examine
from autograder.explore.history import ModelHistory, Standing
from autograder.grading.session import Session
from autograder.grading.submission import Submission

CRASHES = ("error", "timeout")


@dataclass
class ModelKeeper:
    """Follows one version of a task's code through its verdicts."""

    task: Task
    settings: Settings
    history: ModelHistory
    fingerprint: str
    files: dict[str, str]
    work: Submission
    in_notebook: bool = False
    is_news: bool = field(default=False, init=False)  # Another model was the last to be graded.
    _status: str = field(default="", init=False)  # That of the latest verdict.
    _crash: Failure | None = field(default=None, init=False)  # What stopped `measure`.

    def keep(self, result: TaskResult) -> None:
        """Store the code and the verdict. Code that crashed or is unfinished is no model."""
        self._status = result.status
        earlier = [entry.fingerprint for entry in self.history.entries()]
        # A model that was kept after the quick check may still crash on all the data.
        has_fallen = result.status in CRASHES and self.fingerprint in earlier
        if result.status not in ("passed", "failed") and not has_fallen:
            return
        self.is_news |= earlier[-1:] != [self.fingerprint]
        standing = self._standing(result)
        with self.history.changing(self.fingerprint) as entry:
            # A quick pass takes nothing from a verdict on all the data.
            if standing != "provisional" or not entry.files:
                entry.standing = standing
            entry.files, entry.in_notebook = self.files, self.in_notebook

    def measure(self, session: Session, progress: Callable[[str], None] = lambda _: None) -> None:
        """Keep the model's answers for the held-out rows, unless they are kept already."""
        known = next((e for e in self.history.entries() if e.fingerprint == self.fingerprint), None)
        try:
            if not known or comparison.is_measured(
                known, subject := topics.subject_of(self.task, self.work)
            ):
                return
            student = session.begin(self.task, self.settings)
            rounds = all_rounds(examine(student, subject, progress, False), progress)
        except Failure as failure:
            self._crash = failure
            return
        except UserError as error:
            self.history.problems.append(f"Models cannot be compared. {error}")
            return
        finally:
            session.end()
        with self.history.changing(self.fingerprint) as entry:
            entry.score = subject.about.sign * figures.score(subject, rounds)
            entry.rows = subject.stamp
            entry.rounds = rounds.tolist()
        self.is_news = True

    def news(self) -> str:
        """Return one line that compares a new model with the last and the best."""
        entries = self.history.entries() if self.is_news else []
        new = next((entry for entry in entries if entry.fingerprint == self.fingerprint), None)
        if not (new and new.rounds):
            return ""
        subject = topics.subject_of(self.task, self.work)
        rivals = comparison.rivals_of(self.fingerprint, entries, subject)
        return comparison.sentence(subject, new, rivals) if new.rows == subject.stamp else ""

    def problems(self) -> list[str]:
        """Return what went wrong while the model was kept and scored, unless its verdict did."""
        crash, problems = self._crash, self.history.problems
        if not crash or self._status not in ("passed", "failed") or crash.status == self._status:
            return problems
        rows = f"other training {topics.subject_of(self.task, self.work).about.unit}"
        opening = f"To compare your model with earlier ones, I gave it {rows}. That went wrong:"
        return [f"{opening}\n{in_words(crash)}", *problems]

    def _standing(self, result: TaskResult) -> Standing:
        if not result.passed:
            return "failed"
        needs_proof = self.task.full_seconds and not self.task.fixtures_decide
        is_quick = needs_proof and not self.settings.uses_all_data(self.task)
        return "provisional" if result.provisional or is_quick else "passed"
