"""Running a command with the code of this checkout or of another, and measuring it. Linux only."""

import argparse
import contextlib
import csv
import functools
import os
import resource
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

import psutil

from autograder.core import paths
from autograder.worker import processes

Marks = dict[tuple[str, str], float]  # By student and task id.


@dataclass
class Cost:
    seconds: float = 0.0
    cpu: float = 0.0  # User and system time, of all its processes.
    resident: int = 0  # The peak of the sum over its processes. A shared page counts in each.
    physical: int = 0  # The same, with a shared page counted once.


@dataclass(frozen=True)
class Checkout:
    folder: Path

    @functools.cached_property
    def name(self) -> str:
        described = ["git", "describe", "--always", "--dirty"]
        found = subprocess.run(described, cwd=self.folder, capture_output=True, text=True)
        return found.stdout.strip() or str(self.folder)

    @functools.cached_property
    def quick(self) -> list[str]:
        """The options that stop at the fixtures. A release without `--quick` always does."""
        command = [sys.executable, "-m", "autograder", "grade", "--help"]
        usage = subprocess.check_output(command, cwd=self.folder, env=self.environment, text=True)
        return ["--quick"] if "--quick" in usage else []

    @property
    def environment(self) -> dict[str, str]:
        # nbgrader looks for its kernel's Python on the path.
        path = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])
        return os.environ | {"PATH": path, "PYTHONPATH": str(self.folder)}

    def run(
        self, cwd: Path, *arguments: str, status: int = 0, watch: float = 0, **variables: str
    ) -> Cost:
        """Run Python. With `watch`, its memory is looked at every so many seconds."""
        processes.adopt_orphans()
        others = set(psutil.Process().children())
        cost, ended, cpu = Cost(), threading.Event(), _children_cpu()
        with tempfile.TemporaryFile() as log:
            began = time.perf_counter()
            process = subprocess.Popen(
                [sys.executable, *arguments],
                cwd=cwd,
                env=self.environment | variables,
                stdout=log,
                stderr=log,
            )
            if watch:
                threading.Thread(target=_watch, args=[process.pid, watch, cost, ended]).start()
            try:
                process.wait()
            finally:
                ended.set()
            cost.seconds = time.perf_counter() - began
            if process.returncode != status:
                log.seek(0)
                sys.exit(f"{' '.join(arguments)} failed:\n{log.read().decode()[-3000:]}")
        # A fork server outlives its grader by a moment, and counts once it has been waited for.
        psutil.wait_procs(list(set(psutil.Process().children()) - others), timeout=5)
        cost.cpu = _children_cpu() - cpu
        return cost

    def make_course(self, course: Path, modules: list[str]) -> None:
        """Release these modules as an nbgrader course. Students' notebooks are in its release/."""
        course.mkdir(parents=True)
        self.run(course, "-m", "autograder", "release", "nbgrader", ".", *self.choose(modules))
        for module in modules:
            self.run(course, "-m", "nbgrader", "generate_assignment", module)

    def choose(self, names: list[str]) -> list[str]:
        return [*self.quick, *(f"--exercise={name}" for name in names)]

    def grade(
        self, submitted: Path, *options: str, out: Path | None = None, watch: float = 0
    ) -> tuple[Cost, Marks]:
        """Run `autograder grade`. Without `out`, nothing is remembered from an earlier run."""
        with tempfile.TemporaryDirectory() as scratch:
            out = out or Path(scratch, "out")
            command = ["autograder", "grade", str(submitted), f"--out={out}", "--seed=20250101"]
            cost = self.run(Path(scratch), "-m", *command, *options, watch=watch)
            with (out / "grades.csv").open(encoding="utf-8-sig", newline="") as file:
                rows = list(csv.DictReader(file))
        tasks = [column for column in rows[0] if "." in column]
        # A task that is held for a marker has no mark.
        cells = {(row["student"], task): row[task] for row in rows for task in tasks}
        return cost, {key: float(cell) for key, cell in cells.items() if cell}


def this_checkout() -> Checkout:
    return Checkout(paths.require_checkout("A benchmark"))


def other_checkout(folder: str) -> Checkout:
    if not Path(folder, "autograder", "__main__.py").is_file():
        raise argparse.ArgumentTypeError(f"{folder} is not a checkout of the kit")
    return Checkout(Path(folder).resolve())


def add_beside(parser: argparse.ArgumentParser) -> None:
    """Add the option that makes `checkouts` more than this one."""
    parser.add_argument(
        "--beside",
        dest="checkouts",
        type=other_checkout,
        action="append",
        default=[this_checkout()],
        metavar="DIR",
        help="time this other checkout too, in the same run",
    )


def one_import() -> Cost:
    """The unit of every ratio."""
    return this_checkout().run(Path(tempfile.gettempdir()), "-c", "import sklearn.metrics")


def print_table(title: str, heading: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    print(f"\n{title}\n")
    for row in (heading, ["---"] * len(heading), *rows):
        print(f"| {' | '.join(map(str, row))} |", flush=True)


def _children_cpu() -> float:
    used = resource.getrusage(resource.RUSAGE_CHILDREN)
    return used.ru_utime + used.ru_stime


def _watch(pid: int, interval: float, cost: Cost, ended: threading.Event) -> None:
    while not ended.wait(interval):
        with contextlib.suppress(psutil.Error):
            root = psutil.Process(pid)
            family = [root, *root.children(recursive=True)]
            resident = sum(process.memory_info().rss for process in family)
            # Finding out which pages are shared is slow, so it is done only near a peak.
            if resident > 0.97 * cost.resident:
                cost.resident = max(cost.resident, resident)
                physical = sum(process.memory_full_info().pss for process in family)
                cost.physical = max(cost.physical, physical)
