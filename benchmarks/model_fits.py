"""What sharing fits and neighbours saves. Each figure is a ratio within one run.

    python -m benchmarks.model_fits [knns] [home] [class] [--models N] [--students N] [--quick]

knns   marks plain KNNs with other k and weights, against one of them.
home   checks another k after the first, in imports of sklearn.metrics.
class  marks a class on the default course, against its distinct models' own fits on as many cores.

The exit status is 1 if a target is missed. The targets are for the default sizes, without --quick.
"""

import argparse
import contextlib
import functools
import sys
import tempfile
import time
import warnings
from pathlib import Path
from typing import Any

from threadpoolctl import threadpool_limits

from autograder.checks import Failure, Student
from autograder.classroom.intake.notebook_answer import read_notebook
from autograder.course import material
from autograder.course.model import QUICK, STANDARD, Task
from autograder.course.settings import Settings
from autograder.grading.pool import usable_cores
from autograder.grading.rule_runner import first_breach, rules_of
from autograder.grading.session import Session
from autograder.grading.shared_fits import Ask
from autograder.probes.recipes import recipe_of
from autograder.worker import wire
from autograder.worker.host.client import Reply
from autograder.worker.host.launcher import Launcher, make_launcher
from benchmarks.checkouts import Checkout, add_beside, one_import, print_table
from benchmarks.generated_class import frozen, mixed_answers, other_knn, write_class

SEED = 20250101  # As Checkout.grade marks.
KNN_MODULE, KNN_TASK = "mnist_knn", "mnist_knn.build_classifier"

Figure = tuple[float, str]  # A ratio, and what it was worked out from.


def tier_of(options: argparse.Namespace) -> list[str]:
    return ["--quick"] if options.quick else []


def many_knns(checkout: Checkout, folder: Path, options: argparse.Namespace) -> Figure:
    checkout.make_course(folder, [KNN_MODULE])
    costs = []
    for models in (1, options.models):
        submitted = Path(tempfile.mkdtemp(dir=folder))
        write_class(folder / "release", submitted, [KNN_MODULE], models, other_knn)
        cost, marks = checkout.grade(submitted, f"--exercise={KNN_TASK}", *tier_of(options))
        assert len(marks) == models and any(marks.values())
        costs.append(cost)
    one, many = costs
    source = f"{many.seconds:.1f} s against {one.seconds:.1f} s; {many.cpu / one.cpu:.2f} by CPU"
    return many.seconds / one.seconds, source


def another_k(checkout: Checkout, folder: Path, options: argparse.Namespace) -> Figure:
    checkout.run(folder.parent, "-m", "autograder", "init", str(folder))
    check, costs = ("-m", "autograder", "check", KNN_TASK, *tier_of(options)), []
    for number in range(2):
        code = [material.solution(KNN_MODULE), *other_knn(KNN_MODULE, number).values()]
        (folder / "exercises" / f"{KNN_MODULE}.py").write_text("\n".join(code), encoding="utf-8")
        cache = str(folder.with_name(f"{folder.name}-cache"))
        costs.append(checkout.run(folder, *check, status=0, watch=0, AUTOGRADER_CACHE=cache))
    (first, second), unit = costs, one_import()
    return second.seconds / unit.seconds, (
        f"{second.seconds:.1f} s; {second.cpu / unit.cpu:.2f} by CPU; "
        f"the first took {first.seconds:.1f} s, and {first.cpu:.1f} s of CPU"
    )


def whole_class(checkout: Checkout, folder: Path, options: argparse.Namespace) -> Figure:
    modules = list(frozen())
    checkout.make_course(folder, modules)
    write_class(folder / "release", submitted := folder / "submitted", modules, options.students)
    chosen = [f"--exercise={module}" for module in modules]
    cost = checkout.grade(submitted, *chosen, *tier_of(options))[0]
    fits = own_fits(submitted, Settings(QUICK if options.quick else STANDARD, seed=SEED))
    return cost.seconds * usable_cores() / fits, (
        f"{cost.seconds:.0f} s, or {cost.seconds / one_import().seconds:.0f} imports; "
        f"the fits take {fits:.0f} s on one core; {cost.cpu / fits:.2f} by CPU"
    )


def own_fits(submitted: Path, settings: Settings) -> float:
    """Return the CPU time of the distinct answers to the tasks that have a target."""
    seconds: dict[tuple[str, str | None], float] = {}
    with make_launcher(threads=1) as launcher, warnings.catch_warnings(action="ignore"):
        for number, student in enumerate(sorted(submitted.iterdir())):
            for task in settings.tasks:
                code = mixed_answers(task.module, number).get(f"answer_{task.name}")
                if task.target is None or not code:
                    continue
                path = student / task.module / f"{task.module}.ipynb"
                answer = _defined(path, task.name)
                with contextlib.suppress(Exception):
                    code = recipe_of(answer) or code
                if (task.id, code) not in seconds:
                    seconds[task.id, code] = _fit_seconds(path, answer, task, settings, launcher)
    return sum(seconds.values())


def _defined(path: Path, name: str) -> Any:
    names: dict[str, Any] = {"__name__": "__main__"}
    for cell in read_notebook(path.read_bytes(), path.name, path.stem).cells:
        with contextlib.suppress(Exception), contextlib.redirect_stdout(None):
            exec(cell.source, names)
    return names.get(name)


def _fit_seconds(
    path: Path, answer: Any, task: Task, settings: Settings, launcher: Launcher
) -> float:
    """Make the rules' calls in this process too, and time only that: no sending, no judging."""
    taken = []

    def timed(on_all_data: bool, student: Student, call: tuple, ask: Ask) -> Reply:
        _, probe, arguments, _ = call
        # A call on the fixtures may need the worker's journal. A long one is not made twice.
        reply, returned = None if on_all_data else ask(), None
        with threadpool_limits(1), contextlib.redirect_stdout(None):
            began = time.process_time()
            with contextlib.suppress(Exception):  # A quarter of the answers are wrong.
                returned = probe(answer, **arguments) if probe else answer(**arguments)
            taken.append(time.process_time() - began)
        untouched = {"changed": [], "overwrote": False, "banned": []}
        return reply or Reply({"returned": wire.encode(returned), **untouched})

    notebook = read_notebook(path.read_bytes(), path.name, path.stem)
    with Session(notebook, launcher) as session, contextlib.suppress(Failure):
        for on_all_data in (False, True)[: 1 + settings.uses_all_data(task)]:
            student = session.begin(task, settings, on_all_data)
            student.relay = functools.partial(timed, on_all_data)
            rules = [rule for rule in rules_of(task) if rule.full == on_all_data]
            if first_breach(rules, student, settings.seed):
                break
    return sum(taken)


MEASURES = {"knns": (many_knns, 1.5), "home": (another_k, 4), "class": (whole_class, 1.15)}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("measures", nargs="*", help=f"of {', '.join(MEASURES)}; default: all")
    parser.add_argument("--models", type=int, default=8, help="how many KNNs")
    parser.add_argument("--students", type=int, default=30, help="the size of the class")
    parser.add_argument("--quick", action="store_true", help="stop at the fixtures")
    add_beside(parser)
    options = parser.parse_args()
    if unknown := set(options.measures) - set(MEASURES):
        parser.error(f"there is no measure {unknown.pop()}")
    rows, is_missed = [], False
    for name in options.measures or MEASURES:
        measure, target = MEASURES[name]
        figures = []
        for checkout in options.checkouts:
            with tempfile.TemporaryDirectory() as scratch:
                figures.append(measure(checkout, Path(scratch, name).resolve(), options))
        is_missed |= figures[0][0] > target
        rows.append([name, *(f"{ratio:.2f} ({source})" for ratio, source in figures), target])
    heading = ["", *(checkout.name for checkout in options.checkouts), "target"]
    print_table(f"On {usable_cores()} cores", heading, rows)
    sys.exit(is_missed)


if __name__ == "__main__":
    main()
