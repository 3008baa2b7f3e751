"""Running jobs in long-lived processes on this machine. One that dies costs at most its job."""

import contextlib
import itertools
import multiprocessing
import multiprocessing.connection
import os
import tempfile
from collections import deque
from collections.abc import Generator, Iterator
from pathlib import Path
from typing import Any

import psutil

from autograder.grading import job_processes
from autograder.grading.jobs import Job, Outcome, fault
from autograder.worker.host.launcher import can_fork

# The first jobs show what is worth preparing. So many hold two students' work on a whole course.
LOOK_AHEAD = 24
ATTEMPTS = 2

# What a job takes as a rule, with its libraries. An answer's own limit is higher.
JOB_BYTES, JOB_BYTES_ON_ALL_DATA = 2**30, 3 * 2**30
CONTAINER_LIMITS = ("memory.max", "memory/memory.limit_in_bytes")


def usable_cores() -> int:
    process = psutil.Process()
    return len(process.cpu_affinity()) if hasattr(process, "cpu_affinity") else os.cpu_count() or 1


def usable_memory() -> int:
    limits = [psutil.virtual_memory().available]
    for name in CONTAINER_LIMITS:
        with contextlib.suppress(OSError, ValueError):
            limits.append(int(Path("/sys/fs/cgroup", name).read_text()))
    return min(limits)


def _memory_for(job: Job) -> int:
    on_all_data = any(map(job.settings.uses_all_data, job.settings.tasks))
    return JOB_BYTES_ON_ALL_DATA if on_all_data else JOB_BYTES


def run_locally(jobs: Iterator[Job], size: int) -> Generator[tuple[Job, Outcome], None, None]:
    """Yield outcomes as they finish. After the first few, jobs are taken only as needed.

    At most `size` run at once, and fewer if the machine's cores or memory would not serve them.
    """
    size, memory = min(size, usable_cores()), usable_memory()

    def has_room(running: list[Job], job: Job) -> bool:
        needed = sum(map(_memory_for, [*running, job]))
        return not running or (len(running) < size and needed <= memory)

    waiting = deque(itertools.islice(jobs, size))
    at_once = sum(has_room(list(waiting)[:place], job) for place, job in enumerate(waiting))
    busy: dict[Any, tuple[Job, int]] = {}
    with contextlib.closing(_Processes()) as processes:
        idle = processes.start(at_once)
        if at_once > 1 and can_fork():
            waiting += itertools.islice(jobs, max(LOOK_AHEAD - size, 0))
            with contextlib.suppress(OSError):
                idle[0].send(list(waiting))

        def hand_out(job: Job, attempt: int) -> None:
            # Idle processes may have died along with the first attempt's.
            if not idle or attempt > 1:
                idle.extend(processes.start(1))
            busy[pipe := idle.pop()] = (job, attempt)
            # A process that has died shows when its answer is awaited.
            with contextlib.suppress(OSError):
                pipe.send(job)

        while True:
            while len(busy) < size:
                if not waiting:
                    waiting += itertools.islice(jobs, 1)
                if not (waiting and has_room([job for job, _ in busy.values()], waiting[0])):
                    break
                hand_out(waiting.popleft(), attempt=1)
            if not busy:
                return
            pipe: Any = multiprocessing.connection.wait(list(busy))[0]
            job, attempt = busy.pop(pipe)
            try:
                outcome = pipe.recv()
                idle.append(pipe)
            except (EOFError, OSError):
                if attempt < ATTEMPTS:
                    hand_out(job, attempt + 1)
                    continue
                outcome = fault(job.settings, "The process that graded this died, twice.")
            yield job, outcome


class _Processes:
    """The job processes of one run, each known by its pipe, and the folder that they share."""

    def __init__(self) -> None:
        self.fits = tempfile.TemporaryDirectory("", "autograder-fits-", ignore_cleanup_errors=True)
        self.started: list[Any] = []
        self.pipes: list[Any] = []

    def start(self, count: int) -> list[Any]:
        """Return the pipes of so many new job processes. See `job_processes.main`."""
        # This process may have threads, or have used OpenMP, so it is never the one to fork.
        context = multiprocessing.get_context("spawn")
        pairs = [context.Pipe() for _ in range(count)]
        for group in [pairs] if pairs and can_fork() else [[one] for one in pairs]:
            ours, theirs = zip(*group, strict=True)
            process = context.Process(
                target=job_processes.main, args=[theirs, Path(self.fits.name)], daemon=True
            )
            with _safe_path():
                process.start()
            for pipe in theirs:
                pipe.close()
            self.started.append(process)
            self.pipes += ours
        return [pipe for pipe, _ in pairs]

    def close(self) -> None:
        """Their fork servers and workers notice, and clear up after themselves."""
        for process in self.started:
            process.kill()
            process.join()
        for pipe in self.pipes:
            pipe.close()
        self.fits.cleanup()


@contextlib.contextmanager
def _safe_path() -> Iterator[None]:
    """The current folder may be full of students' files, which a new process must not import."""
    was_set = "PYTHONSAFEPATH" in os.environ
    os.environ["PYTHONSAFEPATH"] = "1"
    try:
        yield
    finally:
        if not was_set:
            del os.environ["PYTHONSAFEPATH"]
