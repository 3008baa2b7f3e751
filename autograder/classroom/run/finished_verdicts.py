"""Going on from a folder's finished verdicts, on a machine that may have no sandbox.

A marker's laptop has other versions of everything, so there a verdict is known by its work alone.
"""

from collections.abc import Generator, Iterator
from dataclasses import replace
from typing import Any

from autograder.classroom.run.ledger import Ledger
from autograder.classroom.run.output_folder import Folder, NotStarted
from autograder.core.result import TaskResult
from autograder.core.wording import counted
from autograder.grading.jobs import Job, Outcome


class NoSandbox(NotStarted):
    def __init__(self, obstacle: str) -> None:
        super().__init__(
            f"There is no sandbox for the students' code: {obstacle}.\n"
            "Without one, that code can read and change your files and use the network. "
            "To go on all the same, add --no-sandbox."
        )

    def refuse(self, jobs: Iterator[Job]) -> Generator[tuple[Job, Outcome], None, None]:
        """Stand in for a runner, and stop at the first job that would need one."""
        if job := next(jobs, None):
            raise NotStarted(
                f"An answer to {job.module} has no verdict yet, since the work or what counts is "
                f"new. So its code must be run.\n{self}"
            )
        yield from ()


class FinishedVerdicts(Ledger):
    """A ledger that also notes which verdict each piece of work was last given."""

    def __init__(self, folder: Folder, can_run: bool) -> None:
        super().__init__(folder.path)
        self.can_run = can_run
        self.last: dict[str, dict[str, Any]] = folder.remembered("verdicts")
        self.all_sandboxed = True  # Of the verdicts that this run uses.
        self._by_other_graders = 0

    def find(self, job: Job) -> Outcome | None:
        # Whoever would do without the sandbox has no reason to run again what ran in it.
        confined = replace(job, confinement=replace(job.confinement, sandboxed=True))
        for one in [job] if job.confinement.sandboxed else [job, confined]:
            if outcome := super().find(one):
                self._note(one, outcome)
                return outcome
        if self.can_run or not (last := self.last.get(job.work_key)):
            return None
        self.all_sandboxed &= last["sandboxed"]
        self._by_other_graders += last["grader"] != job.grader
        if last["broken"]:
            return Outcome([TaskResult.from_dict(result) for result in last["broken"]])
        return self.read(last["key"], job)

    def keep(self, job: Job, outcome: Outcome) -> None:
        super().keep(job, outcome)
        self._note(job, outcome)

    def notices(self) -> list[str]:
        if not self._by_other_graders:
            return []
        return [
            "There is no sandbox here, so the stored verdicts stand, though for "
            f"{counted(self._by_other_graders, 'answer')} they come from another version of the "
            "kit or of a pack. To have this version judge, grade where there is a sandbox."
        ]

    def _note(self, job: Job, outcome: Outcome) -> None:
        self.all_sandboxed &= job.confinement.sandboxed
        self.last[job.work_key] = {
            "key": job.key,
            "grader": job.grader,
            "sandboxed": job.confinement.sandboxed,
            # The ledger keeps no fault, but one must not stop the decisions on everyone else.
            "broken": [one.to_dict() for one in outcome.results] if outcome.has_fault else [],
        }
