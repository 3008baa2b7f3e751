"""Running the same jobs on a dask.distributed cluster. No disk is shared."""

import functools
import io
import itertools
import logging
import tempfile
import uuid
import zipfile
from collections.abc import Generator, Iterator
from concurrent.futures import CancelledError
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

from autograder.core.errors import UserError
from autograder.course import contents, syllabus
from autograder.grading import fingerprints
from autograder.grading.jobs import Confinement, Job, Outcome, fault, run_job
from autograder.worker.host import sandbox

if TYPE_CHECKING:
    from distributed import Client

CONNECT_SECONDS = 15
NO_WORKER_SECONDS = 120
JOBS_PER_WORKER = 2

KEPT = "What is graded so far is kept: run the same command again."


def connect(address: str) -> "Client":
    try:
        from distributed import Client
    except ImportError:
        raise UserError(
            '--scheduler needs an extra: pip install "classification-kit[cluster]"'
        ) from None
    # dask logs a lost connection with tracebacks. We say it in a sentence.
    logging.disable(logging.ERROR)
    try:
        return Client(address, timeout=CONNECT_SECONDS)
    except (OSError, ValueError) as error:
        raise UserError(f"There is no dask scheduler at {address}: {error}") from None


def why_unavailable(client: "Client", confinement: Confinement) -> str:
    """Return what stops a worker's sandbox, if anything does. Refuse a worker with another kit."""
    _wait_for_a_worker(client)
    for worker, found in client.run(_inspect, confinement, on_error="return").items():
        if isinstance(found, OSError):
            continue  # It has just left the cluster.
        if isinstance(found, BaseException) or found[0] != _kit():
            raise UserError(
                f"The worker {worker} lacks this version of classification-kit. "
                "Install the same one on every machine, and restart the workers."
            )
        ours, theirs = _libraries(), found[1]
        if other := [
            f"{n} {theirs.get(n)}, not {v}" for n, v in ours.items() if theirs.get(n) != v
        ]:
            raise UserError(
                f"The worker {worker} has {'; '.join(other)}. Marks could then depend on the "
                "machine. Install the same versions everywhere, and restart the workers."
            )
        if found[2]:
            return f"on the worker {worker}, {found[2]}"
    return ""


def run_on_cluster(
    jobs: Iterator[Job], client: "Client"
) -> Generator[tuple[Job, Outcome], None, None]:
    """Yield outcomes as they finish. The scheduler gives a lost worker's jobs to another."""
    from distributed import wait

    running: dict[Any, Job] = {}
    packs: dict[str, Any] = {}  # Each module's files are sent once.
    while True:
        room = JOBS_PER_WORKER * _wait_for_a_worker(client) - len(running)
        for job in itertools.islice(jobs, max(room, 0)):
            name = f"grade-{job.module}-{uuid.uuid4().hex}"
            if job.module not in packs:
                packs[job.module] = client.submit(_Sealed, _pack_of(job.module), key=f"pack-{name}")
            running[client.submit(_run_sealed, _Sealed(job), packs[job.module], key=name)] = job
        if not running:
            return
        try:
            finished = wait(list(running), timeout=5, return_when="FIRST_COMPLETED").done
        except TimeoutError:
            continue
        except CancelledError:
            raise UserError(f"The scheduler dropped the jobs. {KEPT}") from None
        for future in finished:
            job = running.pop(future)
            try:
                outcome = future.result().content
            except Exception as error:
                outcome = fault(job.settings, f"The cluster failed: {type(error).__name__}.")
            yield job, outcome


class _Sealed:
    """Keeps dask from searching a student's text for the names of its own tasks."""

    def __init__(self, content: Any) -> None:
        self.content = content


def _pack_of(module_name: str) -> bytes:
    """Return a zip of what grades an instructor's module. The kit's own are on every worker."""
    module = syllabus.modules().get(module_name)
    if not module or module.pack.is_built_in:
        return b""
    with zipfile.ZipFile(packed := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in contents.copy_of([module], private=True).items():
            archive.writestr(zipfile.ZipInfo(name), content)
    return packed.getvalue()


@functools.cache
def _unpacked(pack: bytes) -> tempfile.TemporaryDirectory[str]:
    folder = tempfile.TemporaryDirectory(prefix="autograder-pack-")
    zipfile.ZipFile(io.BytesIO(pack)).extractall(folder.name)
    return folder


@functools.cache
def _shared_fits() -> tempfile.TemporaryDirectory[str]:
    return tempfile.TemporaryDirectory(prefix="autograder-fits-")


def _run_sealed(sealed: _Sealed, pack: _Sealed) -> _Sealed:
    job = sealed.content
    packs = (Path(_unpacked(pack.content).name).resolve(),) if pack.content else ()
    job = replace(job, settings=replace(job.settings, packs=packs))
    return _Sealed(run_job(job, Path(_shared_fits().name)))


def _wait_for_a_worker(client: "Client") -> int:
    try:
        client.wait_for_workers(1, timeout=NO_WORKER_SECONDS)
        return max(len(client.nthreads()), 1)
    except TimeoutError:
        raise UserError(f"The cluster had no worker for {NO_WORKER_SECONDS} s. {KEPT}") from None
    except (OSError, RuntimeError):
        raise UserError(f"The scheduler no longer answers. {KEPT}") from None


def _kit() -> str:
    return fingerprints.engine_fingerprint()


def _libraries() -> dict[str, str]:
    versions = fingerprints.versions()
    # A bug-fix release of Python changes no result.
    return versions | {"python": versions["python"].rpartition(".")[0]}


def _inspect(confinement: Confinement) -> tuple[str, dict[str, str], str]:
    obstacle = sandbox.why_unavailable(confinement.hidden) if confinement.sandboxed else ""
    return _kit(), _libraries(), obstacle
