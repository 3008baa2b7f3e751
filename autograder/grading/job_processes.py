"""The processes that run a pool's jobs. On Linux, one imports and plans, and the rest are forks.

They hold labels, seeds and rules, so no worker is forked from them. Each has a fork server of its
own, which is a new Python process.
"""

import contextlib
import gc
import importlib
import multiprocessing
import os
import signal
import threading
from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from autograder.course import syllabus
from autograder.grading.jobs import Confinement, Job, launcher_for, run_job
from autograder.grading.submission import Files, seems_started
from autograder.worker import processes
from autograder.worker.host.launcher import Launcher


def main(pipes: Sequence[Any], fits: Path) -> None:
    """Serve jobs on each pipe. With several pipes, the first starts with a list of jobs to plan."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    gc.set_threshold(50_000)  # Most of what this process makes, it keeps: libraries and inputs.
    for library in ("OMP", "OPENBLAS", "MKL"):
        os.environ[f"{library}_NUM_THREADS"] = "1"
    with contextlib.suppress(EOFError, ConnectionError):
        if len(pipes) == 1:
            threading.Thread(target=_die_with_parent, daemon=True).start()
            _serve(pipes[0], fits, {})
        else:
            _fork_for_each(pipes, pipes[0].recv(), fits)


def _fork_for_each(pipes: Sequence[Any], first_jobs: list[Job], fits: Path) -> None:
    syllabus.ensure(first_jobs[0].settings.packs)
    confinement = first_jobs[0].confinement
    launchers = [launcher_for.__wrapped__(confinement) for _ in pipes]
    _prepare(launchers, first_jobs)
    gc.freeze()  # Keeps each fork's garbage collector from copying the pages that it inherits.
    for pipe, launcher in zip(pipes, launchers, strict=True):
        if processes.fork_bound_to_parent() == 0:
            try:
                # A pipe shows a process's death only if no other process holds it open.
                for other_pipe, other_launcher in zip(pipes, launchers, strict=True):
                    if other_pipe is not pipe:
                        other_pipe.close()
                        other_launcher.let_go()
                _serve(pipe, fits, {confinement: launcher})
            finally:
                os._exit(1)
        pipe.close()
        launcher.let_go()
    _die_with_parent()


def _prepare(launchers: list[Launcher], jobs: list[Job]) -> None:
    """Do once what every job process would do, while the fork servers import their libraries."""
    for launcher in launchers:
        launcher.warm_up()
    # This only saves time. A fault in a pack comes again in its job, and is reported there.
    with contextlib.suppress(Exception):
        if not (jobs := [job for job in jobs if _has_written_task(job)]):
            return
        from threadpoolctl import threadpool_limits

        from autograder.grading import plan, rule_runner, worker_setup

        # A fork hangs once OpenMP has run threads, and the caller's script may have loaded it.
        threadpool_limits(1)
        one_of_each = {job.module: job for job in reversed(jobs)}
        modules = {syllabus.modules()[name]: job for name, job in one_of_each.items()}
        for module, job in modules.items():
            for launcher in launchers:
                launcher.warm_up(worker_setup.libraries_for(module, _code_of(job)))
        importlib.import_module("autograder.grading.pipeline")
        importlib.import_module("autograder.checks.drawn_inputs")
        counts = Counter(job.module for job in jobs)
        for module, job in modules.items():
            syllabus.import_file(module.pack, module.file("rules"))
            # A module that only one job needs is planned there, beside the others.
            for task in job.settings.tasks if counts[job.module] > 1 else ():
                if task.id in syllabus.tasks():
                    rules = [rule for rule in rule_runner.rules_of(task) if not rule.full]
                    plan.prepare(rules, task, job.settings.seed, job.settings.marking)


def _has_written_task(job: Job) -> bool:
    if not any(task.id in syllabus.tasks() for task in job.settings.tasks):
        return False
    return seems_started(job.module, _code_of(job))


def _code_of(job: Job) -> str:
    work = job.submission
    if isinstance(work, Files):
        return work.files.get(f"{job.module}.py", b"").decode(errors="replace")
    return "\n".join(cell.source for cell in work.cells)


def _serve(pipe: Any, fits: Path, launchers: dict[Confinement, Launcher]) -> None:
    while True:
        job = pipe.recv()
        syllabus.ensure(job.settings.packs)
        launcher = launchers.get(job.confinement) or launcher_for(job.confinement)
        launcher.warm_up()
        pipe.send(run_job(job, fits, launcher))


def _die_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
