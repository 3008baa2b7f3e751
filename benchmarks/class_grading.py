"""Measure `autograder grade` on generated classes: against nbgrader, on a rerun, and at scale.

    python -m benchmarks.class_grading --by-hand --all-modules --scale

All is marked on the quick tier.
Every time is a whole command's, start-up included, and every ratio is taken within one run.
The exit status is 1 if a target is missed or the marks differ.
"""

import argparse
import contextlib
import csv
import os
import shutil
import subprocess
import sys
import tempfile
import threading
import time
from dataclasses import dataclass
from pathlib import Path

import psutil

from autograder.course import syllabus
from autograder.course.settings import Settings
from autograder.grading.pool import usable_cores
from benchmarks.generated_class import write_class

MODULES = Settings().modules
BY_HAND = [name for name in MODULES if all(task.by_hand for task in syllabus.modules()[name].tasks)]

BY_HAND_SPEEDUP = 5
ALL_MODULES_SPEEDUP = 3
RERUN_SHARE = 0.02
FLAT_MEMORY = 1.1  # Sampled peaks differ by a few percent from run to run.

Marks = dict[tuple[str, str], float]  # By student and task id.


@dataclass
class Cost:
    seconds: float = 0.0
    memory: int = 0  # The peak of all its processes' resident memory, summed.


def run(folder: Path, *command: str) -> Cost:
    cost, ended = Cost(), threading.Event()
    # nbgrader looks for its kernel's Python on the path.
    path = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])
    with tempfile.TemporaryFile() as log:
        began = time.perf_counter()
        process = subprocess.Popen(
            [sys.executable, "-m", *command],
            cwd=folder,
            env=os.environ | {"PATH": path},
            stdout=log,
            stderr=log,
        )
        threading.Thread(target=_watch_memory, args=[process.pid, cost, ended], daemon=True).start()
        process.wait()
        cost.seconds = time.perf_counter() - began
        ended.set()
        if process.returncode:
            log.seek(0)
            sys.exit(f"{' '.join(command)} failed:\n{log.read().decode()[-3000:]}")
    return cost


def _watch_memory(pid: int, cost: Cost, ended: threading.Event) -> None:
    while not ended.wait(0.5):
        with contextlib.suppress(psutil.Error):
            root = psutil.Process(pid)
            family = [root, *root.children(recursive=True)]
            cost.memory = max(cost.memory, sum(process.memory_info().rss for process in family))


def make_course(course: Path, modules: list[str]) -> None:
    course.mkdir()
    run(course, "autograder", "release", "nbgrader", ".", *_choose(modules))
    for module in modules:
        run(course, "nbgrader", "generate_assignment", module)


def grade(course: Path, submitted: str, modules: list[str]) -> tuple[Cost, Marks]:
    out = f"{submitted}-graded"
    cost = run(course, "autograder", "grade", submitted, "--out", out, *_choose(modules))
    with (course / out / "grades.csv").open(encoding="utf-8-sig", newline="") as file:
        rows = list(csv.DictReader(file))
    tasks = [column for column in rows[0] if column in syllabus.tasks()]
    return cost, {(row["student"], task): float(row[task]) for row in rows for task in tasks}


def grade_with_nbgrader(course: Path, modules: list[str]) -> tuple[Cost, Marks]:
    from nbgrader.api import Gradebook

    # One command for every assignment, so that nbgrader too starts only once.
    cost = run(course, "nbgrader", "autograde", "*")
    with Gradebook(f"sqlite:///{course / 'gradebook.db'}") as gradebook:
        marks = {
            (work.student.id, f"{module}.{mark.name.removeprefix('test_')}"): mark.score
            for module in modules
            for work in gradebook.notebook_submissions(module, module)
            for mark in work.grades
        }
    return cost, marks


def _choose(modules: list[str]) -> list[str]:
    return ["--quick", *(f"--exercise={module}" for module in modules)]


def against_nbgrader(course: Path, modules: list[str], students: int, target: float) -> bool:
    make_course(course, modules)
    write_class(course / "release", course / "submitted", modules, students)
    ours, our_marks = grade(course, "submitted", modules)
    print(f"(autograder grade took {ours.seconds:.1f} s; now nbgrader)", file=sys.stderr)
    alone = Path(shutil.copytree(course, course.with_name(f"{course.name}-alone")))
    # Without the kit's config, nbgrader runs each notebook, test cells and all, in a kernel.
    (alone / "nbgrader_config.py").write_text("get_config().Execute.timeout = None\n")
    theirs, _ = grade_with_nbgrader(alone, modules)
    configured, their_marks = grade_with_nbgrader(course, modules)
    differences = sorted(set(our_marks.items()) ^ set(their_marks.items()))
    speedup, passed = theirs.seconds / ours.seconds, sum(map(bool, our_marks.values()))
    _table(
        f"{students} students, {len(modules)} modules, {passed} of {len(our_marks)} tasks passed",
        ["nbgrader autograde, in its own kernels", f"{theirs.seconds:.1f} s", "", ""],
        ["nbgrader autograde, with the kit's config", f"{configured.seconds:.1f} s", "", ""],
        ["autograder grade", f"{ours.seconds:.1f} s", "", ""],
        ["speed-up", f"{speedup:.1f}", f"at least {target}", _met(speedup >= target)],
        ["marks that differ", str(len(dict(differences))), "0", _met(not differences)],
    )
    for key in dict(differences):
        print(*key, f"ours {our_marks.get(key)}, nbgrader's {their_marks.get(key)}")
    return speedup >= target and not differences


def at_scale(course: Path, modules: list[str], few: int, many: int) -> bool:
    make_course(course, modules)
    write_class(course / "release", course / "few", modules, few)
    write_class(course / "release", course / "many", modules, many)
    small, small_marks = grade(course, "few", modules)
    large, large_marks = grade(course, "many", modules)
    rerun, rerun_marks = grade(course, "many", modules)
    growth, memory = large.seconds / small.seconds, large.memory / small.memory
    share = rerun.seconds / large.seconds
    same = rerun_marks == large_marks and small_marks.items() <= large_marks.items()
    met = [growth <= many / few, memory <= FLAT_MEMORY, share < RERUN_SHARE, same]
    _table(
        f"From {few} to {many} students, {len(modules)} modules",
        [f"{few} students", f"{small.seconds:.1f} s, {small.memory / 1e6:.0f} MB", "", ""],
        [f"{many} students", f"{large.seconds:.1f} s, {large.memory / 1e6:.0f} MB", "", ""],
        ["growth in time", f"{growth:.2f}", f"at most {many / few:g}", _met(met[0])],
        ["growth in memory", f"{memory:.2f}", f"at most {FLAT_MEMORY}", _met(met[1])],
        ["rerun", f"{rerun.seconds:.2f} s, {share:.2%}", f"under {RERUN_SHARE:.0%}", _met(met[2])],
        ["same marks in all three", "", "", _met(same)],
    )
    return all(met)


def _met(reached: bool) -> str:
    return "yes" if reached else "NO"


def _table(title: str, *rows: list[str]) -> None:
    print(f"\n{title}, on {usable_cores()} cores\n")
    for row in (["", "measured", "target", "met"], ["---"] * 4, *rows):
        print(f"| {' | '.join(row)} |", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    add = parser.add_argument
    add("--by-hand", action="store_true", help="against nbgrader, on the by-hand modules")
    add("--all-modules", action="store_true", help="against nbgrader, on every module")
    add("--scale", action="store_true", help="time and memory as the class grows, and a rerun")
    add("--students", type=int, default=10, help="the class that nbgrader grades too")
    add("--sizes", type=int, nargs=2, default=[30, 300], help="the two classes of --scale")
    add("--modules", nargs="+", default=BY_HAND, help="in place of the by-hand modules")
    add("--keep", type=Path, help="work in this new folder, and leave it there")
    options = parser.parse_args()
    if not (options.by_hand or options.all_modules or options.scale):
        parser.error("choose at least one of --by-hand, --all-modules and --scale")

    met = []
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(options.keep or scratch).resolve()
        folder.mkdir(exist_ok=True)
        for wanted, name, modules, target in (
            (options.by_hand, "by-hand", options.modules, BY_HAND_SPEEDUP),
            (options.all_modules, "all-modules", MODULES, ALL_MODULES_SPEEDUP),
        ):
            if wanted:
                met.append(against_nbgrader(folder / name, modules, options.students, target))
        if options.scale:
            met.append(at_scale(folder / "scale", options.modules, *options.sizes))
    sys.exit(0 if all(met) else 1)


if __name__ == "__main__":
    main()
