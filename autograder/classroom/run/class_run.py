"""From students to verdicts. Only the code of the few being graded is held in memory."""

import contextlib
import functools
from collections.abc import Callable, Generator, Iterable, Iterator, Mapping
from dataclasses import replace
from typing import Protocol

from autograder.classroom.intake.answers import Work
from autograder.classroom.intake.attempts import attempts_of
from autograder.classroom.intake.module_code import Outline, sources_of
from autograder.classroom.intake.people import Participant
from autograder.classroom.marks.student_report import Attempts, ModuleAttempt
from autograder.classroom.run import follow_through, job_order
from autograder.core.result import TaskResult
from autograder.course.policy import Policy
from autograder.course.settings import Settings
from autograder.grading import fingerprints
from autograder.grading.jobs import Confinement, Job, Outcome, fault
from autograder.grading.submission import Files, Notebook

Runner = Callable[[Iterator[Job]], Generator[tuple[Job, Outcome], None, None]]
OnOutcome = Callable[[Outcome], None]


class VerdictStore(Protocol):
    """Where a run looks for finished jobs, and keeps new ones."""

    def find(self, job: Job) -> Outcome | None: ...
    def keep(self, job: Job, outcome: Outcome) -> None: ...
    def outline(self, job: Job) -> Outline: ...


class ClassRun:
    def __init__(
        self,
        settings: Settings,
        confinement: Confinement,
        verdicts: VerdictStore,
        runner: Runner,
        limits: Mapping[str, tuple[str, float]] | None = None,
    ) -> None:
        """`limits` has the tier and the time factor of any module that has its own."""
        sources = dict.fromkeys(one.folder for one in settings.notebooks.values() if one.folder)
        self.confinement = replace(confinement, hidden=(*confinement.hidden, *sources))
        self.settings, self.verdicts, self.runner = settings, verdicts, runner
        # Points and policy are applied afterwards. A job only needs to know which mistakes pay.
        plain = replace(settings, points={}, policy=Policy(partial=settings.policy.partial))
        self.modules: dict[str, Settings] = {}
        for module in settings.modules:
            tier, time_factor = (limits or {}).get(module, (plain.tier, plain.time_factor))
            self.modules[module] = replace(
                plain,
                tier=tier,
                time_factor=time_factor,
                task_ids=tuple(task.id for task in plain.tasks if task.module == module),
                notebooks={name: one for name, one in plain.notebooks.items() if name == module},
            )
        self.graded = self.reused = 0
        self.attempts: dict[Participant, Attempts] = {}
        self.finished: list[Participant] = []  # Those whose first verdicts are all in.
        # By job key. Identical answers wait for one job.
        self._waiting: dict[str, list[OnOutcome]] = {}

    def grade(self, people: Iterable[Participant], on_student: Callable[[], None]) -> None:
        def finish(person: Participant) -> None:
            self.finished.append(person)
            on_student()

        jobs = (
            job for one in people for job in self._jobs_for(one, functools.partial(finish, one))
        )
        if any(map(job_order.is_long, self.modules.values())):
            self._run(job_order.long_first(jobs, lambda key: key in self._waiting))
        else:
            self._run(jobs)

    def follow_through(self) -> None:
        """Try again each task that may fail only through another."""
        retries = (job for person in self.attempts for job in self._retries_for(person))
        self._run(retries, follow_through.without_words)

    def _run(self, jobs: Iterator[Job], kept: Callable[[Outcome], Outcome] = lambda o: o) -> None:
        with contextlib.closing(self.runner(jobs)) as finished:
            for job, whole in finished:
                self.verdicts.keep(job, outcome := kept(whole))
                self.graded += 1
                for on_outcome in self._waiting.pop(job.key):
                    on_outcome(outcome)

    def _unless_known(self, job: Job, on_outcome: OnOutcome) -> Iterator[Job]:
        if job.key in self._waiting:
            self.reused += 1
            self._waiting[job.key].append(on_outcome)
        elif outcome := self.verdicts.find(job):
            self.reused += 1
            on_outcome(outcome)
        else:
            self._waiting[job.key] = [on_outcome]
            yield job

    def _job(self, module: str, work: Files | Notebook, settings: Settings) -> Job:
        grader = fingerprints.grader_fingerprint(module)
        return Job(module, work, settings, self.confinement, grader)

    def _read(self, person: Participant) -> dict[str, list[Work]]:
        if person.doubt:
            return {module: [Work("ambiguous", problem=person.doubt)] for module in self.modules}
        return attempts_of(
            person, list(self.modules), self.settings.task_ids, self.settings.notebooks
        )

    def _jobs_for(self, person: Participant, on_student: Callable[[], None]) -> Iterator[Job]:
        attempts = self.attempts[person] = {module: [] for module in self.modules}
        try:
            works = self._read(person)
        except Exception as error:
            reason = f"The grader broke while reading the files: {error!r}"[:300]
            for module, settings in self.modules.items():
                attempts[module].append(
                    ModuleAttempt(module, Work("unreadable"), fault(settings, reason))
                )
            on_student()
            return
        jobs = []
        for module, settings in self.modules.items():
            # With no task to choose an attempt by, the one that a marker reads counts: the last.
            for work in works[module] if settings.tasks else works[module][-1:]:
                part = ModuleAttempt(
                    module, replace(work, submission=None), _not_run(work, settings)
                )
                attempts[module].append(part)
                if work.submission:
                    job = self._job(module, work.submission, settings)
                    part.sources = sources_of(work.submission, module)
                    part.outline = self.verdicts.outline(job)
                    if settings.tasks or work.submission.whole:
                        jobs.append((job, part))
        waiting = [part for _, part in jobs]

        def settle(part: ModuleAttempt, outcome: Outcome) -> None:
            part.outcome = outcome
            waiting.remove(part)
            if not waiting:
                on_student()

        if not jobs:
            on_student()
        for job, part in jobs:
            yield from self._unless_known(job, functools.partial(settle, part))

    def _retries_for(self, person: Participant) -> Iterator[Job]:
        attempts = self.attempts[person]
        works = functools.cache(lambda: self._read(person))
        for module, parts in attempts.items():
            others = [found[-1] for name, found in attempts.items() if name != module]
            for place, part in enumerate(parts):
                failing = {task_id for one in (part, *others) for task_id in one.wrong_tasks}
                found = follow_through.retries(part.outcome.results, part.outline, failing)
                for causes, task_ids in found.items():
                    if work := works()[module][place].submission:
                        settings = replace(self.modules[module], task_ids=tuple(task_ids))
                        job = self._job(
                            module, follow_through.put_right(work, module, causes), settings
                        )
                        job = replace(job, explains=False)
                        yield from self._unless_known(job, functools.partial(part.follow, causes))


def _not_run(work: Work, settings: Settings) -> Outcome:
    return Outcome(
        [
            TaskResult(
                task.id,
                "todo" if work.state == "missing" else "error",
                score=0.0,
                max_score=settings.points_for(task),
                finding=work.problem,
            )
            for task in (() if work.submission else settings.tasks)
        ]
    )
