"""The order in which a class's jobs start, so that no core is left idle."""

import itertools
from collections.abc import Callable, Iterator

from autograder.course.settings import Settings
from autograder.grading.jobs import Job

# So many jobs wait in memory: about ten students' work. Their short jobs fill the other cores while
# the last long one runs, and students still finish all through the run.
LOOK_AHEAD = 100


def is_long(settings: Settings) -> bool:
    return any(map(settings.uses_all_data, settings.tasks))


def long_first(jobs: Iterator[Job], is_running: Callable[[str], bool]) -> Iterator[Job]:
    """Yield the long jobs ahead of the short ones. `is_running` is given a job's key.

    While a module's first long job runs, its other long jobs go last. They are likely to need the
    same fit, and would only wait for it.
    """
    waiting: list[tuple[bool, Job]] = []
    first: dict[str, str] = {}  # The key of each module's first job.

    def rank(place: int) -> int:
        takes_long, job = waiting[place]
        if not takes_long:
            return 1
        return 2 if job.module in first and is_running(first[job.module]) else 0

    while True:
        more = itertools.islice(jobs, LOOK_AHEAD - len(waiting))
        waiting += [(is_long(job.settings), job) for job in more]
        if not waiting:
            return
        _, job = waiting.pop(min(range(len(waiting)), key=rank))
        first.setdefault(job.module, job.key)
        yield job
