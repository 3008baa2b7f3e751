"""What marking a class costs, in imports of sklearn.metrics in the same run.

    python -m benchmarks.class_cost [--beside DIR] [--repeats N] [students] [jobs] [same-model]

`students` gives the cost of one more student, its floor, and the start-up.
"""

import argparse
import contextlib
import copy
import statistics
import tempfile
import time
import warnings
from collections.abc import Iterator
from pathlib import Path
from typing import Any
from unittest import mock

import psutil

from autograder.checks import Answer, Student
from autograder.classroom.intake.notebook_answer import read_notebook
from autograder.course import syllabus
from autograder.course.model import QUICK
from autograder.course.settings import Settings
from autograder.grading import scripts
from autograder.grading.pipeline import Pipeline
from autograder.grading.pool import usable_cores
from autograder.grading.session import Session
from autograder.worker.host.launcher import make_launcher
from autograder.worker.inside import calling
from benchmarks.checkouts import Checkout, Cost, add_beside, one_import, print_table
from benchmarks.generated_class import BY_HAND, same_model, write_class

FEW, SOME, MANY = 4, 10, 24
SHARING = 20  # The students who hand in the same model.
SHARED_TASK = "mnist_knn.build_classifier"

TARGETS = {
    "one more student, one core": 0.6,
    "start-up": 2,
    "`--jobs 8` against `--jobs 2`": 1.2,
    f"{SHARING} students with one model against one": 2,
}
ONE_MORE, START_UP, JOBS, SAME_MODEL = TARGETS

Figures = dict[str, tuple[float, str]]  # By name: a ratio, and what it was worked out from.
Call = tuple[str, Any, dict[str, Any]]  # A task's name, any probe, and the arguments.


def student_costs(checkout: Checkout, course: Path) -> Figures:
    def cost(students: int, *options: str) -> Cost:
        return checkout.grade(course / f"{students}", *checkout.choose(BY_HAND), *options)[0]

    with _on_one_core():
        before, few, many = one_import(), cost(FEW, "--jobs=1"), cost(MANY, "--jobs=1")
    alone, after = cost(1), one_import()
    unit, cpu_unit = (before.seconds + after.seconds) / 2, (before.cpu + after.cpu) / 2
    one_more = (many.seconds - few.seconds) / (MANY - FEW)
    cpu = (many.cpu - few.cpu) / (MANY - FEW) / cpu_unit
    start_up = alone.seconds - one_more / usable_cores()
    return {
        ONE_MORE: (one_more / unit, f"{one_more:.2f} s; {cpu:.2f} by CPU time"),
        START_UP: (start_up / unit, f"{start_up:.2f} s; the import takes {unit:.2f} s"),
    }


def too_many_jobs(checkout: Checkout, course: Path) -> Figures:
    two, eight = (
        checkout.grade(course / f"{SOME}", *checkout.choose(BY_HAND), f"--jobs={jobs}")[0].seconds
        for jobs in (2, 8)
    )
    return {JOBS: (eight / two, f"{eight:.1f} s against {two:.1f} s")}


def one_model(checkout: Checkout, course: Path) -> Figures:
    taken = []
    for students in (1, SHARING):
        cost, marks = checkout.grade(
            course / f"same-{students}", "--full", f"--exercise={SHARED_TASK}"
        )
        assert len(marks) == students and all(marks.values())
        taken.append(cost.seconds)
    return {SAME_MODEL: (taken[1] / taken[0], f"{taken[1]:.1f} s against {taken[0]:.1f} s")}


MEASURES = {"students": student_costs, "jobs": too_many_jobs, "same-model": one_model}


@contextlib.contextmanager
def _on_one_core() -> Iterator[None]:
    process = psutil.Process()
    cores = process.cpu_affinity()
    process.cpu_affinity(cores[:1])
    try:
        yield
    finally:
        process.cpu_affinity(cores)


def calls_made(path: Path) -> list[Call]:
    """Grade a notebook as marking does, and return every call that its rules made."""
    calls: list[Call] = []
    run = Student._run

    def noting(student: Student, answer: Answer) -> Answer:
        if not (answer.probe and answer.probe.__module__.startswith("autograder.diagnosis")):
            calls.append(copy.deepcopy((answer.name, answer.probe, answer.arguments)))
        return run(student, answer)

    notebook = read_notebook(path.read_bytes(), path.name, path.stem)
    scripts.forget()
    with (
        mock.patch.object(Student, "_run", noting),
        make_launcher() as launcher,
        Session(notebook, launcher) as session,
    ):
        for task in syllabus.modules()[path.stem].tasks:
            Pipeline(session, Settings(QUICK, seed=1), explains=False).grade(task)
    return calls


def floor_seconds(student: Path) -> float:
    """Run one student's cells, and make the graders' calls, with no worker and no judging."""
    taken = 0.0
    for path in student.glob("*/*.ipynb"):
        cells = read_notebook(path.read_bytes(), path.name, path.stem).cells
        calls = calls_made(path)
        for is_warm in (False, True):
            fresh, names = copy.deepcopy(calls), {"__name__": "__main__"}
            began = time.process_time()
            with warnings.catch_warnings(action="ignore"), contextlib.redirect_stdout(None):
                # A quarter of the answers are wrong, and may raise anything.
                for cell in cells:
                    with contextlib.suppress(Exception):
                        exec(cell.source, names)
                for name, probe, arguments in fresh:
                    with contextlib.suppress(Exception):
                        calling.invoke(names[name], probe, arguments)
            taken += is_warm * (time.process_time() - began)
    return taken


def write_classes(checkout: Checkout, course: Path) -> None:
    module = SHARED_TASK.partition(".")[0]
    checkout.make_course(course, [*BY_HAND, module])
    for students in (1, FEW, SOME, MANY):
        write_class(course / "release", course / f"{students}", BY_HAND, students)
    for students in (1, SHARING):
        write_class(course / "release", course / f"same-{students}", [module], students, same_model)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("measures", nargs="*", help=f"of {', '.join(MEASURES)}; default: all")
    parser.add_argument("--repeats", type=int, default=1, help="give the median of this many")
    parser.add_argument("--floor", action="store_true", help="also time the answers alone")
    add_beside(parser)
    options = parser.parse_args()
    if unknown := set(options.measures) - set(MEASURES):
        parser.error(f"there is no measure {unknown.pop()}")
    found: dict[str, dict[Checkout, list[tuple[float, str]]]] = {}
    with tempfile.TemporaryDirectory() as scratch:
        courses = {one: Path(scratch, f"course{n}") for n, one in enumerate(options.checkouts)}
        for checkout, course in courses.items():
            write_classes(checkout, course)
        # Taking turns spreads any drift in the machine's speed over all checkouts.
        for measure in list(options.measures or MEASURES) * options.repeats:
            for checkout, course in courses.items():
                for name, figure in MEASURES[measure](checkout, course).items():
                    found.setdefault(name, {}).setdefault(checkout, []).append(figure)
        print_table(
            f"On {usable_cores()} cores",
            ["", *(checkout.name for checkout in courses), "target"],
            ([name, *map(_median, row.values()), TARGETS[name]] for name, row in found.items()),
        )
        if options.floor:
            students = sorted((courses[options.checkouts[0]] / f"{MANY}").iterdir())[FEW:]
            floor = statistics.fmean(map(floor_seconds, students))
            print(f"\nThe floor for one student: {floor / one_import().cpu:.2f} ({floor:.2f} s)")


def _median(figures: list[tuple[float, str]]) -> str:
    ratio, source = statistics.median_high(figures)
    return f"{ratio:.2f} ({source})"


if __name__ == "__main__":
    main()
