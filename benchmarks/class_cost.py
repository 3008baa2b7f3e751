"""What one more student costs, and the start-up, in imports of sklearn.metrics in the same run.

    python -m benchmarks.class_cost [--plain-asserts]

It also gives the floor: the same answers on the same inputs in one warm process.
"""

import argparse
import contextlib
import copy
import json
import os
import statistics
import tempfile
import time
import warnings
from pathlib import Path
from typing import Any
from unittest import mock

import psutil

from autograder.classroom.intake.notebook_answer import read_notebook
from autograder.course import syllabus
from autograder.course.settings import Settings
from autograder.grading.session import Session
from autograder.grading.verdict import grade
from autograder.worker.host.client import Worker
from autograder.worker.host.launcher import make_launcher
from autograder.worker.inside import operations
from autograder.worker.wire import Request
from benchmarks.class_grading import BY_HAND, grade_with_nbgrader, make_course, run
from benchmarks.generated_class import write_class
from benchmarks.student_loop import seconds

FEW, MANY, REPEATS = 4, 24, 3
PER_STUDENT, START_UP = 0.6, 2.5

Call = tuple[str, Any, dict[str, Any]]  # A task's name, any probe, and the arguments.


def class_seconds(course: Path, students: int, *options: str) -> float:
    with tempfile.TemporaryDirectory() as out:
        modules = [f"--exercise={module}" for module in BY_HAND]
        return run(
            course, "autograder", "grade", f"{students}", "--out", out, *modules, *options
        ).seconds


def on_one_core(course: Path, students: int) -> float:
    process = psutil.Process()
    cores = process.cpu_affinity()
    process.cpu_affinity(cores[:1])
    try:
        return class_seconds(course, students, "--jobs=1")
    finally:
        process.cpu_affinity(cores)


def calls_made(path: Path) -> list[Call]:
    """Grade a notebook, and return every call that its rules made."""
    calls: list[Call] = []
    request = Worker.request

    def noting(worker: Worker, watchdog: Any, operation: Any, *arguments: Any) -> Any:
        if operation is Request.CALL:
            calls.append(copy.deepcopy(arguments[:3]))
        return request(worker, watchdog, operation, *arguments)

    notebook = read_notebook(path.read_bytes(), path.name, path.stem)
    with (
        mock.patch.object(Worker, "request", noting),
        make_launcher() as launcher,
        Session(notebook, launcher) as session,
    ):
        for task in syllabus.modules()[path.stem].tasks:
            grade(task, session, Settings(), shrink=False)
    return calls


def floor_seconds(student: Path) -> float:
    """Run one student's cells, and make the graders' calls, with no worker and no judging."""
    taken = 0.0
    for path in student.glob("*/*.ipynb"):
        cells = read_notebook(path.read_bytes(), path.name, path.stem).cells
        calls = calls_made(path)
        for is_warm in (False, True):
            fresh, names = copy.deepcopy(calls), {"__name__": "__main__"}
            began = time.perf_counter()
            with warnings.catch_warnings(action="ignore"), contextlib.redirect_stdout(None):
                for cell in cells:
                    with contextlib.suppress(Exception):
                        exec(cell.source, names)
                for name, probe, arguments in fresh:
                    with contextlib.suppress(Exception):
                        operations.invoke(names[name], probe, arguments)
            taken += is_warm * (time.perf_counter() - began)
    return taken


PLAIN_TEST = """\
import numpy as np
X = np.random.RandomState(0).normal(size=(30, 2))
y = np.arange(30) % 2
guess = (X[:, 0] > 0).astype(int)
folds = [(np.arange(10, 30), np.arange(10)), (np.arange(20), np.arange(20, 30))]
from sklearn.tree import DecisionTreeClassifier
given = dict(X=X, y=y, y_true=y, y_pred=guess, scores=X[:, 0], folds=folds, train=folds[0][0],
    test=folds[0][1], model=DecisionTreeClassifier(), grid={{"max_depth": [1, 2]}}, n_iter=2,
    seed=0, k=3, n_samples=30, test_fraction=0.2, threshold=0, target=0.5, average="macro")
import inspect
wanted = [name for name in inspect.signature({task}).parameters if name in given]
assert {task}(*(given[name] for name in wanted)) is not None"""


def plain_assert_seconds(course: Path, students: int) -> float:
    """Mark the same answers with nbgrader, with one call and one assert in each test cell."""
    for module in BY_HAND:
        path = course / "source" / module / f"{module}.ipynb"
        notebook = json.loads(path.read_bytes())
        notebook["cells"] = [c for c in notebook["cells"] if c["id"] not in ("setup", "plot")]
        for cell in notebook["cells"]:
            if cell["id"].startswith("test_"):
                cell["source"] = PLAIN_TEST.format(task=cell["id"].removeprefix("test_"))
        path.write_text(json.dumps(notebook), encoding="utf-8")
        run(course, "nbgrader", "generate_assignment", module, "--force")
    write_class(course / "release", course / "submitted", BY_HAND, students)
    return grade_with_nbgrader(course, BY_HAND)[0].seconds


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--plain-asserts", action="store_true", help="also time plain nbgrader")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        make_course(course := Path(scratch, "course"), BY_HAND)
        for students in (1, FEW, 10, MANY):
            write_class(course / "release", course / f"{students}", BY_HAND, students)
        rounds = [
            (
                seconds("-c", "import sklearn.metrics", cwd=course),
                (on_one_core(course, MANY) - on_one_core(course, FEW)) / (MANY - FEW),
                class_seconds(course, 1),
            )
            for _ in range(REPEATS)
        ]
        unit, one_more, alone = map(statistics.median, zip(*rounds, strict=True))
        floor = statistics.fmean(map(floor_seconds, (course / f"{FEW}").iterdir()))
        rows = [
            ("one more student, one core", one_more, PER_STUDENT),
            ("the floor for one student", floor, ""),
            ("start-up", alone - one_more / (os.cpu_count() or 1), START_UP),
        ]
        print(
            f"The import takes {unit:.2f} s.\n\n"
            "| what | seconds | ratio | target |\n|---|---|---|---|"
        )
        for name, taken, target in rows:
            print(f"| {name} | {taken:.2f} | {taken / unit:.2f} | {target} |", flush=True)
        if options.plain_asserts:
            ours, theirs = class_seconds(course, 10), plain_assert_seconds(course, 10)
            print(f"\nTen students: {ours:.1f} s; nbgrader with plain asserts: {theirs:.1f} s.")
            print(f"Speed-up: {theirs / ours:.1f}")


if __name__ == "__main__":
    main()
