"""Running jobs in long-lived processes on this machine. One that dies costs at most its job."""

import contextlib
import gc
import multiprocessing
import multiprocessing.connection
import os
import signal
import tempfile
import threading
from collections.abc import Generator, Iterator
from pathlib import Path
from typing import Any

import psutil

from autograder.course import syllabus
from autograder.grading.jobs import Job, Outcome, fault, launcher_for, run_job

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
    """Yield outcomes as they finish. Jobs are taken, and processes started, only as needed.

    At most `size` run at once, and fewer if the machine's cores or memory would not serve them.
    """
    size = min(size, usable_cores())
    shared_fits = tempfile.TemporaryDirectory(prefix="autograder-fits-", ignore_cleanup_errors=True)
    idle: list[_JobProcess] = []
    busy: dict[Any, tuple[_JobProcess, Job, int]] = {}

    def hand_out(job: Job, attempt: int) -> None:
        process = idle.pop() if idle else _JobProcess(Path(shared_fits.name))
        busy[process.pipe] = (process, job, attempt)
        # A process that has died shows when its answer is awaited.
        with contextlib.suppress(OSError):
            process.pipe.send(job)

    def has_room_for(job: Job) -> bool:
        in_use = sum(_memory_for(running) for _, running, _ in busy.values())
        return not busy or in_use + _memory_for(job) <= memory

    memory, held = usable_memory(), None
    try:
        while True:
            while len(busy) < size and (held := held or next(jobs, None)) and has_room_for(held):
                hand_out(held, attempt=1)
                held = None
            if not busy:
                return
            pipe = multiprocessing.connection.wait(list(busy))[0]
            process, job, attempt = busy.pop(pipe)
            try:
                outcome = process.pipe.recv()
                idle.append(process)
            except (EOFError, OSError):
                process.end()
                if attempt < ATTEMPTS:
                    hand_out(job, attempt + 1)
                    continue
                outcome = fault(job.settings, "The process that graded this died, twice.")
            yield job, outcome
    finally:
        for process in [*idle, *(process for process, _, _ in busy.values())]:
            process.end()
        shared_fits.cleanup()


class _JobProcess:
    def __init__(self, shared_fits: Path) -> None:
        # The current folder may be full of students' files, which must not be imported.
        os.environ["PYTHONSAFEPATH"] = "1"
        context = multiprocessing.get_context("spawn")
        self.pipe, theirs = context.Pipe()
        self.process = context.Process(target=_serve, args=[theirs, shared_fits], daemon=True)
        with theirs:
            self.process.start()

    def end(self) -> None:
        """Its fork server and worker notice, and clear up after themselves."""
        self.process.kill()
        self.process.join()
        self.pipe.close()


def _serve(pipe: Any, shared_fits: Path) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_die_with_parent, daemon=True).start()
    gc.set_threshold(50_000)  # Most of what this process makes, it keeps: libraries and inputs.
    for library in ("OMP", "OPENBLAS", "MKL"):
        os.environ[f"{library}_NUM_THREADS"] = "1"
    with contextlib.suppress(EOFError, ConnectionError):
        while True:
            job = pipe.recv()
            syllabus.ensure(job.settings.packs)
            launcher_for(job.confinement).warm_up()
            pipe.send(run_job(job, shared_fits))


def _die_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
