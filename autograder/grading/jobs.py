"""The unit of grading in bulk: one answer to one module. A job carries all that it needs."""

import functools
import hashlib
import threading
from dataclasses import dataclass, field
from pathlib import Path

from autograder.core.result import TaskResult
from autograder.course import syllabus
from autograder.course.settings import Settings
from autograder.grading import fingerprints
from autograder.grading.submission import Files, Notebook
from autograder.worker.host.launcher import Launcher, make_launcher
from autograder.worker.host.sandbox import SandboxLauncher

# A launcher runs one worker, and grading changes a process's warning filters.
_one_at_a_time = threading.Lock()


@dataclass(frozen=True)
class Confinement:
    sandboxed: bool
    hidden: tuple[Path, ...] = ()


@dataclass(frozen=True)
class Job:
    module: str
    submission: Files | Notebook
    settings: Settings  # Its tasks are this module's.
    confinement: Confinement
    grader: str  # The fingerprint of the grader that is meant.
    for_author: bool = False  # Whether a result may show a pack's private data.
    explains: bool = True  # Whether anyone will read why a task fails.

    @functools.cached_property
    def key(self) -> str:
        """A hash of all that the verdict depends on. It is for no student: the seed is in it."""
        tools = (self.work_key, self.grader, fingerprints.versions(), self.confinement.sandboxed)
        return hashlib.sha256(ascii(tools).encode()).hexdigest()

    @functools.cached_property
    def work_key(self) -> str:
        """The part of `key` that is the same on any machine: the work, and what is asked of it."""
        settings, work = self.settings, self.submission
        content = sorted(work.files.items()) if isinstance(work, Files) else work
        points = [(t.id, settings.points_for(t), t.target, t.targets) for t in settings.tasks]
        rules = (settings.tier, settings.seed, settings.time_factor, settings.marking, points)
        return hashlib.sha256(ascii((content, rules, self.explains)).encode()).hexdigest()


@dataclass(frozen=True)
class Outcome:
    results: list[TaskResult]
    versions: dict[str, str] = field(default_factory=dict)  # On the machine that graded.

    @property
    def has_fault(self) -> bool:
        return any(result.status == "grader-error" for result in self.results)


def run_job(job: Job, shared_fits: Path | None = None) -> Outcome:
    """Grade in this process, which keeps its launcher, inputs and oracles for the next job.

    Marking jobs that are given the same folder in `shared_fits` fit each library model once.
    """
    from autograder.grading.session import Session
    from autograder.grading.verdict import grade

    with _one_at_a_time:
        syllabus.ensure(job.settings.packs)
        if fingerprints.grader_fingerprint(job.module) != job.grader:
            return fault(job.settings, "The kit that ran this differs from the one that sent it.")
        session = Session(
            job.submission,
            launcher_for(job.confinement),
            may_show_private=job.for_author,
            explains=job.explains,
            shared_fits=shared_fits if job.settings.marking else None,
        )
        with session:
            # Shrinking would take a third of the time, for the same verdict with a shorter example.
            results = [grade(t, session, job.settings, shrink=False) for t in job.settings.tasks]
    return Outcome(results, fingerprints.versions())


@functools.cache
def launcher_for(confinement: Confinement) -> Launcher:
    if confinement.sandboxed:
        return SandboxLauncher(threads=1, hidden=confinement.hidden)
    return make_launcher(threads=1)


def fault(settings: Settings, reason: str) -> Outcome:
    advice = "This is not your fault, and says nothing about your answer."
    results = [
        TaskResult(
            task.id, "grader-error", 0.0, settings.points_for(task), "", reason, None, advice
        )
        for task in settings.tasks
    ]
    return Outcome(results)
