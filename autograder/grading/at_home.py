"""Grading on a student's own machine, for pytest, `check`, `watch`, `show` and notebooks.

What was graded before comes from the cache, modules run side by side, and the proofs come last, so
that stopping one loses nothing else.
"""

import contextlib
import functools
import json
from collections.abc import Callable, Generator, Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING

from autograder.core.result import TaskResult
from autograder.course import syllabus
from autograder.course.model import FULL, QUICK, Task
from autograder.course.settings import Settings
from autograder.grading import fingerprints, pool
from autograder.grading.cache import Cache
from autograder.grading.jobs import Confinement, Job
from autograder.grading.session import Session
from autograder.grading.submission import Files, seems_started

if TYPE_CHECKING:
    from autograder.grading.explain import Verdict
    from autograder.grading.pipeline import Pipeline

# Any other ending may be different on another day.
LASTING = ("passed", "failed")
# Of CPU time, for all of one run's searches for a small change.
SEARCH_SECONDS = 1.2


@dataclass
class HomeRun:
    session: Session
    settings: Settings
    fingerprint: Callable[[Task], str]  # Of all the code that a task depends on.
    cache: Cache = field(default_factory=Cache.at_home)
    # By task id, for those that have a result on all the data. One from the cache has no evidence.
    _proofs: dict[str, "Verdict | None"] = field(default_factory=dict)
    _searching: float = 0.0  # The seconds spent so far.

    @functools.cached_property
    def pipeline(self) -> "Pipeline":
        from autograder.grading.pipeline import Pipeline

        return Pipeline(self.session, self.settings, self.cache)

    def on_small_data(self, tasks: Sequence[Task]) -> Generator[TaskResult, None, None]:
        """Yield each task's result, in order. One that has been proved before is that proof."""
        self.cache.trim()
        known = {task.id: self._recall(self._key(task)) for task in tasks}
        jobs = self._side_by_side([task for task in tasks if not known[task.id]])
        elsewhere = {task.id for job in jobs for task in job.settings.tasks}
        with contextlib.closing(pool.run_locally(iter(jobs), pool.usable_cores())) as finished:
            for task in tasks:
                while task.id in elsewhere and not known[task.id]:
                    for result in next(finished)[1].results:
                        known[result.id] = self._kept(result)
                result = known[task.id] or self._kept(self.pipeline.on_small_data(task))
                yield self._with_known_proof(result) if result.provisional else result

    def proofs(
        self, results: Sequence[TaskResult], announce: Callable[[str], None]
    ) -> Iterator[TaskResult]:
        """Yield the result on all the data for each of those that is provisional."""
        for result in results:
            if result.provisional:
                announce(result.id)
                proof = self.pipeline.on_all_data(syllabus.tasks()[result.id])
                self._proofs[result.id] = proof
                yield self._kept(proof.result)

    def tier_of(self, result: TaskResult) -> str:
        return FULL if result.id in self._proofs else QUICK

    def verdict(self, task: Task) -> "Verdict":
        """Return the evidence for a task's latest result. If this process lacks it, grade again."""
        if task.id not in self._proofs:
            return self.pipeline.verdict(task)
        return self._proofs[task.id] or self.pipeline.on_all_data(task)

    def with_remedies(self, result: TaskResult) -> TaskResult:
        """Return a result with what came of trying changes on its model, or on its code."""
        from autograder.grading.remedies import with_remedies

        task = self.settings.with_targets(syllabus.tasks()[result.id])
        if result.to_search:
            return self._kept(self._searched(result, task))
        case = self.verdict(task).case
        return self._kept(with_remedies(result, task, self.session, self.settings, case))

    def _searched(self, result: TaskResult, task: Task) -> TaskResult:
        """A search that had only what others left of the time is made again on the next run."""
        from autograder.grading.small_changes import search

        seconds = SEARCH_SECONDS * self.settings.time_factor - self._searching
        if seconds <= 0:
            return result
        try:
            found, taken = search(self.verdict(task), self.session, seconds)
        except Exception as error:
            return replace(result, to_search=False, kit_fault=f"{type(error).__name__}: {error}")
        is_cut_short = taken > seconds and self._searching > 0
        self._searching += taken
        return replace(result, small_change=found, to_search=is_cut_short and not found)

    def _side_by_side(self, tasks: list[Task]) -> list[Job]:
        """Return a job for each module, the longest first, if that is worth more processes."""
        work = self.session.submission
        if not isinstance(work, Files):
            return []
        modules = dict.fromkeys(task.module for task in tasks if _is_started(work, task.module))
        jobs = [self._job(work, [t for t in tasks if t.module == module]) for module in modules]
        jobs.sort(
            key=lambda job: -sum(task.seconds for task in job.settings.tasks if not task.by_hand)
        )
        return jobs if len(jobs) > 2 and pool.usable_cores() > 1 else []

    def _job(self, work: Files, tasks: list[Task]) -> Job:
        module = tasks[0].module
        settings = replace(self.settings, task_ids=tuple(task.id for task in tasks))
        grader = fingerprints.grader_fingerprint(module)
        own = replace(work, files=work.used_by(module))
        return Job(module, own, settings, Confinement(False), grader, home_cache=self.cache)

    def _key(self, task: Task) -> object:
        """A live notebook has none: what it has defined is more than its code."""
        work = self.session.submission
        if isinstance(work, Files) and _is_started(work, task.module):
            return (self._job(work, [task]).key, work.folder, work.omissions(task.module))
        return None

    def _proof_key(self, task: Task) -> object:
        """It outlasts an edit to the rest of the module."""
        task = self.settings.with_targets(task)
        rules = (task.id, task.target, task.targets, self.settings.seed, self.settings.time_factor)
        tools = (fingerprints.grader_fingerprint(task.module), fingerprints.versions())
        return (self.fingerprint(task), rules, tools)

    def _with_known_proof(self, provisional: TaskResult) -> TaskResult:
        if not (proof := self._recall(self._proof_key(syllabus.tasks()[provisional.id]))):
            return provisional
        self._proofs[provisional.id] = None
        points = provisional.max_score
        # The same code may have moved to another line or another file.
        return replace(
            proof, score=points * proof.passed, max_score=points, location=provisional.location
        )

    def _recall(self, key: object) -> TaskResult | None:
        """One that is damaged is as good as none."""
        with contextlib.suppress(ValueError, LookupError, TypeError, AttributeError):
            if key and (kept := self.cache.get(key)):
                return TaskResult.from_dict(json.loads(kept))
        return None

    def _kept(self, result: TaskResult) -> TaskResult:
        task = syllabus.tasks()[result.id]
        key = self._proof_key(task) if self.tier_of(result) == FULL else self._key(task)
        if key and result.status in LASTING and not result.kit_fault:
            self.cache.put(key, json.dumps(result.to_dict()).encode())
        return result


def _is_started(work: Files, module: str) -> bool:
    code = work.files.get(f"{module}.py")
    return code is not None and seems_started(module, code.decode(errors="replace"))
