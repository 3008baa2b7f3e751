"""The unit of grading in bulk: one answer to one module. A job carries all that it needs."""

import functools
import hashlib
import threading
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from autograder.core.result import TaskResult
from autograder.course import syllabus
from autograder.course.settings import Settings
from autograder.course.source_notebooks import digest_of
from autograder.grading import fingerprints
from autograder.grading.cache import Cache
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
    home_cache: Cache | None = None  # Only for a student's own run, whose proofs come later.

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
        asked: tuple[object, ...] = (content, rules, self.explains)
        if work.whole:
            source = settings.notebooks[self.module]
            asked += (source.digest, digest_of(work.whole.cells, work.whole.files))
        return hashlib.sha256(ascii(asked).encode()).hexdigest()


@dataclass(frozen=True)
class Outcome:
    results: list[TaskResult]
    versions: dict[str, str] = field(default_factory=dict)  # On the machine that graded.
    # Each cell that ran, with its outputs, if the job asks for them. They may show hidden tests.
    cells: list[tuple[str, list[dict[str, Any]]]] = field(default_factory=list, repr=False)

    @property
    def has_fault(self) -> bool:
        return any(result.status == "grader-error" for result in self.results)


def run_job(job: Job, shared_fits: Path | None = None, launcher: Launcher | None = None) -> Outcome:
    """Grade in this process, which keeps its launcher, inputs and oracles for the next job.

    Marking jobs that are given the same folder in `shared_fits` fit each library model once.
    """
    with _one_at_a_time:
        syllabus.ensure(job.settings.packs)
        if fingerprints.grader_fingerprint(job.module) != job.grader:
            return fault(job.settings, "The kit that ran this differs from the one that sent it.")
        launcher = launcher or launcher_for(job.confinement)
        outcome = Outcome(_kit_results(job, launcher, shared_fits), fingerprints.versions())
        return _with_own_tests(outcome, job, launcher)


def _kit_results(job: Job, launcher: Launcher, shared_fits: Path | None) -> list[TaskResult]:
    if not (tasks := [task for task in job.settings.tasks if task.id in syllabus.tasks()]):
        return []
    from autograder.grading.pipeline import Pipeline
    from autograder.grading.session import Session

    with Session(job.submission, launcher) as session:
        if job.home_cache:
            return list(map(Pipeline(session, job.settings, job.home_cache).on_small_data, tasks))
        pipeline = Pipeline(
            session,
            job.settings,
            Cache(shared_fits) if shared_fits and job.settings.marking else None,
            # Shrinking would take a third of the time, for the same verdict.
            shrink=False,
            explains=job.explains,
            may_show_private=job.for_author,
        )
        return list(map(pipeline.grade, tasks))


def _with_own_tests(kits: Outcome, job: Job, launcher: Launcher) -> Outcome:
    if not job.submission.whole:
        return kits
    from autograder.grading.own_tests import grade_own_tests, with_own_test

    source = job.settings.notebooks[job.module]
    own, ran = grade_own_tests(job.submission.whole, source, launcher)
    results = own | {
        result.id: with_own_test(result, own.get(result.id)) for result in kits.results
    }
    cells = [(cell.step.source, cell.outputs) for cell in ran if source.shows_output]
    return Outcome([results[task.id] for task in job.settings.tasks], kits.versions, cells)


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
