"""Measure `autograder grade` on whole classes: against nbgrader, at scale, and on a cluster.

    python -m benchmarks.class_grading --scale --cluster [--beside DIR]
    python -m benchmarks.class_grading --by-hand --all-modules --nbgrader-of DIR [--sample N]

All is marked on the quick tier.
Every time is a whole command's, start-up included, and every ratio is taken within one run.
The exit status is 1 if a target is missed or any marks differ.
"""

import argparse
import json
import sys
import tempfile
from pathlib import Path

from autograder.grading.pool import usable_cores
from benchmarks.checkouts import Checkout, Marks, add_beside, other_checkout, print_table
from benchmarks.generated_class import BY_HAND, frozen, write_class

STUDENTS = 10
BY_HAND_SPEEDUP = 5
ALL_MODULES_SPEEDUP = 15
RERUN_SHARE = 0.02
FLAT_MEMORY = 1.1  # Sampled peaks differ by a few percent from run to run.
PEAK_BYTES = 1e9

Row = tuple[str, str, str, bool | None]  # What, the figure, its target, and whether that is met.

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


def prepare(checkout: Checkout, course: Path, modules: list[str], students: int) -> Path:
    checkout.make_course(course, modules)
    write_class(course / "release", course / "submitted", modules, students)
    return course / "submitted"


def autograde(checkout: Checkout, course: Path) -> float:
    # One command for every assignment, so that nbgrader too starts only once.
    return checkout.run(course, "-m", "nbgrader", "autograde", "*").seconds


def gradebook_marks(course: Path, modules: list[str]) -> Marks:
    from nbgrader.api import Gradebook

    with Gradebook(f"sqlite:///{course / 'gradebook.db'}") as gradebook:
        return {
            (work.student.id, f"{module}.{mark.name.removeprefix('test_')}"): mark.score
            for module in modules
            for work in gradebook.notebook_submissions(module, module)
            for mark in work.grades
        }


def same_marks(what: str, ours: Marks, theirs: Marks) -> Row:
    differing = sorted(dict(ours.items() ^ theirs.items()))
    for key in differing:
        print(*key, f"has {ours.get(key)}, but {theirs.get(key)} {what}", file=sys.stderr)
    return f"marks that differ {what}", f"{len(differing)} of {len(ours)}", "0", not differing


def against_nbgrader(
    folder: Path, options: argparse.Namespace, modules: list[str], target: float
) -> list[Row]:
    rival, this, rows = options.nbgrader_of, options.checkouts[0], list[Row]()
    prepare(rival, folder / "rival", modules, options.sample)
    # It marks one notebook after another, so a sample of the class tells the whole.
    theirs = autograde(rival, folder / "rival") * STUDENTS / options.sample
    scaled = f", scaled from {options.sample} students" if options.sample < STUDENTS else ""
    rows.append((f"`nbgrader autograde` at {rival.name}{scaled}", f"{theirs:.1f} s", "", None))
    for number, checkout in enumerate(options.checkouts):
        submitted = prepare(checkout, course := folder / f"course{number}", modules, STUDENTS)
        cost, marks = checkout.grade(submitted, *checkout.choose(modules))
        speedup, what = theirs / cost.seconds, f"`autograder grade` at {checkout.name}"
        figure = f"{cost.seconds:.1f} s ({cost.cpu:.0f} s of CPU), {speedup:.1f} times as fast"
        rows.append((what, figure, f"{target} times", speedup >= target if not number else None))
        if checkout is this and options.gradebook:
            taken = autograde(this, course)
            rows.append((f"`nbgrader autograde` at {this.name}", f"{taken:.1f} s", "", None))
            rows.append(same_marks("in nbgrader", marks, gradebook_marks(course, modules)))
    return rows


def against_plain_asserts(checkout: Checkout, course: Path) -> list[Row]:
    """Mark the same answers with nbgrader alone, with one call and one assert in each test."""
    submitted = prepare(checkout, course, BY_HAND, STUDENTS).rename(course / "ours")
    ours = checkout.grade(submitted, *checkout.choose(BY_HAND))[0].seconds
    (course / "nbgrader_config.py").write_text("")
    for module in BY_HAND:
        path = course / "source" / module / f"{module}.ipynb"
        notebook = json.loads(path.read_bytes())
        notebook["cells"] = [c for c in notebook["cells"] if c["id"] not in ("setup", "plot")]
        for cell in notebook["cells"]:
            if cell["id"].startswith("test_"):
                cell["source"] = PLAIN_TEST.format(task=cell["id"].removeprefix("test_"))
        path.write_text(json.dumps(notebook), encoding="utf-8")
        checkout.run(course, "-m", "nbgrader", "generate_assignment", module, "--force")
    write_class(course / "release", course / "submitted", BY_HAND, STUDENTS)
    theirs = autograde(checkout, course)
    return [
        ("`nbgrader autograde` with plain asserts", f"{theirs:.1f} s", "", None),
        ("`autograder grade`", f"{ours:.1f} s, {theirs / ours:.1f} times as fast", "", None),
    ]


def at_scale(checkout: Checkout, course: Path, few: int, many: int) -> list[Row]:
    submitted, chosen = prepare(checkout, course, BY_HAND, many), checkout.choose(BY_HAND)
    write_class(course / "release", course / "few", BY_HAND, few)
    small, small_marks = checkout.grade(course / "few", *chosen, watch=0.5)
    large, large_marks = checkout.grade(submitted, *chosen, out=course / "out", watch=0.5)
    rerun, rerun_marks = checkout.grade(submitted, *chosen, out=course / "out")
    growth, memory = large.seconds / small.seconds, large.resident / small.resident
    share, peak = rerun.seconds / large.seconds, large.resident
    return [
        (f"{few} students", f"{small.seconds:.1f} s, {small.resident / 1e6:.0f} MB", "", None),
        (f"{many} students", f"{large.seconds:.1f} s", "", None),
        ("peak resident memory", f"{peak / 1e6:.0f} MB", "1 GB", peak <= PEAK_BYTES),
        ("with shared pages counted once", f"{large.physical / 1e6:.0f} MB", "", None),
        ("growth in time", f"{growth:.2f}", f"at most {many / few:g}", growth <= many / few),
        ("growth in memory", f"{memory:.2f}", f"at most {FLAT_MEMORY}", memory <= FLAT_MEMORY),
        ("rerun", f"{rerun.seconds:.2f} s, {share:.2%}", "under 2%", share < RERUN_SHARE),
        same_marks("in the larger class", small_marks, {k: large_marks[k] for k in small_marks}),
        same_marks("on the rerun", large_marks, rerun_marks),
    ]


def on_a_cluster(checkout: Checkout, course: Path, modules: list[str]) -> list[Row]:
    from distributed import LocalCluster

    submitted, chosen = prepare(checkout, course, modules, STUDENTS), checkout.choose(modules)
    local, our_marks = checkout.grade(submitted, *chosen)
    size = {"n_workers": usable_cores(), "threads_per_worker": 1}
    with LocalCluster(host="127.0.0.1", dashboard_address=None, **size) as cluster:
        far, marks = checkout.grade(submitted, *chosen, f"--scheduler={cluster.scheduler_address}")
    return [
        ("on this machine's own processes", f"{local.seconds:.1f} s", "", None),
        (f"on {usable_cores()} Dask workers", f"{far.seconds:.1f} s", "", None),
        same_marks("on the cluster", our_marks, marks),
    ]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    add = parser.add_argument
    add("--by-hand", action="store_true", help="against nbgrader, on the by-hand modules")
    add("--all-modules", action="store_true", help="against nbgrader, on every module")
    add("--nbgrader-of", type=other_checkout, metavar="DIR", help="a checkout of cfc6bad")
    add("--sample", type=int, default=STUDENTS, metavar="N", help="students for that nbgrader")
    add("--gradebook", action="store_true", help="compare marks with this checkout's nbgrader")
    add("--plain-asserts", action="store_true", help="against nbgrader with plain tests")
    add("--scale", action="store_true", help="time and memory as the class grows, and a rerun")
    add("--sizes", type=int, nargs=2, default=[30, 300], help="the two classes of --scale")
    add("--cluster", action="store_true", help="every module, on a local Dask cluster")
    add_beside(parser)
    options = parser.parse_args()
    if (options.by_hand or options.all_modules) and not options.nbgrader_of:
        parser.error("--by-hand and --all-modules need --nbgrader-of")

    met: list[bool | None] = []
    this, modules = options.checkouts[0], list(frozen())

    def show(title: str, rows: list[Row]) -> None:
        met.extend(row[-1] for row in rows)
        words = {True: "yes", False: "NO", None: ""}
        shown = ([*row[:-1], words[row[-1]]] for row in rows)
        print_table(f"{title}, on {usable_cores()} cores", ["", "measured", "target", "met"], shown)

    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch).resolve()
        if options.by_hand:
            rows = against_nbgrader(folder / "by-hand", options, BY_HAND, BY_HAND_SPEEDUP)
            show(f"{STUDENTS} students, the by-hand modules", rows)
        if options.all_modules:
            rows = against_nbgrader(folder / "all", options, modules, ALL_MODULES_SPEEDUP)
            show(f"{STUDENTS} students, {len(modules)} modules", rows)
        if options.plain_asserts:
            rows = against_plain_asserts(this, folder / "plain")
            show(f"{STUDENTS} students, the by-hand modules", rows)
        for number, checkout in enumerate(options.checkouts if options.scale else []):
            rows = at_scale(checkout, folder / f"scale{number}", *options.sizes)
            show(f"The by-hand modules at {checkout.name}", rows)
        if options.cluster:
            rows = on_a_cluster(this, folder / "cluster", modules)
            show(f"{STUDENTS} students, {len(modules)} modules", rows)
    if not met:
        parser.error("choose something to measure")
    sys.exit(1 if False in met else 0)


if __name__ == "__main__":
    main()
