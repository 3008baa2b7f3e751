"""Going on from the record's verdicts, on a machine that cannot run students' code safely."""

from collections.abc import Generator, Iterator

from autograder.classroom.run.output_folder import NotStarted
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
