"""The record's verdicts, so that a run grades only what has none."""

from array import array
from dataclasses import replace
from typing import Any

from autograder.classroom.intake import module_code
from autograder.classroom.intake.module_code import Outline
from autograder.classroom.record.database import Week
from autograder.classroom.record.tables import Runs, Verdicts
from autograder.core.result import TaskResult
from autograder.core.wording import counted
from autograder.grading.jobs import Job, Outcome


class RecordedVerdicts:
    """A marker's laptop has no sandbox, and other versions of everything. So where code cannot be
    run, a verdict is known by its work alone.
    """

    def __init__(self, week: Week, can_run: bool) -> None:
        self.week, self.can_run = week, can_run
        self.since = max((run.run for run in week.rows(Runs) if run.is_anew), default="")
        self.all_sandboxed = True  # Of the verdicts that this run uses.
        self._by_other_graders = 0
        self._outlines: dict[str, Outline] = {}

    def find(self, job: Job) -> Outcome | None:
        if not (row := self._usable(job)):
            return None
        self.all_sandboxed &= row.sandboxed
        self._by_other_graders += row.grader != job.grader
        return _outcome(row)

    def keep(self, job: Job, outcome: Outcome) -> None:
        self.all_sandboxed &= job.confinement.sandboxed
        results = [result.to_dict() for result in outcome.results]
        outline = self.outline(job)
        row = Verdicts(
            job.key,
            job.work_key,
            job.grader,
            job.confinement.sandboxed,
            list(job.settings.policy.partial),
            {"versions": outcome.versions, "results": results},
            {"uses": outline.uses, "hashes": outline.hashes.tolist()},
        )
        self.week.add([row])

    def outline(self, job: Job) -> Outline:
        """Return what the job's code uses and resembles, which is kept with its verdict."""
        if job.key not in self._outlines:
            row = self._usable(job)
            self._outlines[job.key] = _outline(job, row.outline if row else None)
        return self._outlines[job.key]

    def notices(self) -> list[str]:
        if not self._by_other_graders:
            return []
        return [
            "There is no sandbox here, so the stored verdicts stand, though for "
            f"{counted(self._by_other_graders, 'answer')} they come from another version of the "
            "kit or of a pack. To have this version judge, grade where there is a sandbox."
        ]

    def _usable(self, job: Job) -> Verdicts | None:
        # Whoever would do without the sandbox has no reason to run again what ran in it.
        keys = {job.key}
        if not job.confinement.sandboxed:
            keys.add(replace(job, confinement=replace(job.confinement, sandboxed=True)).key)
        for row in reversed(self.week.rows(Verdicts, work_key=job.work_key)):
            results = row.outcome["results"]
            # Whether a mistake is a task's only one is found out once that mistake pays.
            newly_paid = job.settings.policy.partial.keys() - row.paid
            if row.run < self.since or any(one["mistake"] in newly_paid for one in results):
                continue
            # A fault is tried again, but must not stop the decisions on everyone else.
            has_fault = any(one["status"] == "grader-error" for one in results)
            if not self.can_run or (row.key in keys and not has_fault):
                return row
        return None


def _outcome(row: Verdicts) -> Outcome:
    results = [TaskResult.from_dict(result) for result in row.outcome["results"]]
    return Outcome(results, row.outcome["versions"])


def _outline(job: Job, stored: dict[str, Any] | None) -> Outline:
    if stored:
        return Outline(stored["uses"], array("I", stored["hashes"]))
    return module_code.outline_of(module_code.sources_of(job.submission, job.module), job.module)
