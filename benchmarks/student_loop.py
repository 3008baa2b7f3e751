"""Time what a student waits for, as multiples of importing sklearn.metrics in the same run.

python -m benchmarks.student_loop [--beside DIR] [--repeats N] [--full]
"""

import argparse
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

from autograder.course import material
from benchmarks.checkouts import Checkout, Cost, add_beside, one_import, print_table
from benchmarks.generated_class import frozen

SAVES = 3
EDITING_SECONDS = 2  # From a verdict to the next save.
SPAWNING = {"AUTOGRADER_LAUNCHER": "spawn"}  # As on macOS and Windows.
SOLUTIONS = ("-m", "pytest", "autograder", "--solutions")
WRONG = (
    "\ndef precision(y_true, y_pred, positive=1):\n    return recall(y_true, y_pred, positive)\n"
)

Timing = tuple[str, float, float]  # What, its target in imports, and its seconds.


def make_homes(checkout: Checkout, folder: Path) -> None:
    for name in ("untouched", "wrong", "watched"):
        checkout.run(folder.parent, "-m", "autograder", "init", str(folder / name))
    answers = frozen()["validation"]
    all_wrong = [task["wrong"][0] for task in answers["tasks"].values()]
    code = "\n".join([material.solution("validation"), answers["shared"], *all_wrong])
    (folder / "wrong" / "exercises" / "validation.py").write_text(code, encoding="utf-8")


def commands(checkout: Checkout, folder: Path) -> Iterator[Timing]:
    def seconds(home: str, *command: str, status: int = 0) -> float:
        return checkout.run(folder / home, "-m", *command, status=status).seconds

    yield "all stubs untouched", 2.5, seconds("untouched", "pytest", "autograder", status=1)
    yield "the `metrics` solution", 3, solutions(checkout, "--exercise=metrics").seconds
    yield "all solutions, `--quick`", 10, solutions(checkout, *checkout.quick).seconds
    check = ("-m", "autograder", "check", "validation")
    cost = checkout.run(folder / "wrong", *check, status=1, watch=0, **SPAWNING)
    yield "`check validation`, six wrong answers, without fork", 4, cost.seconds
    for command in ("hint", "list", "--help"):
        yield f"`{command}`", 0.3, seconds("untouched", "autograder", command)


def solutions(checkout: Checkout, *options: str, cache: str = "", watch: float = 0) -> Cost:
    """Without a `cache`, nothing is remembered from an earlier run."""
    with tempfile.TemporaryDirectory() as empty:
        return checkout.run(
            checkout.folder, *SOLUTIONS, *options, watch=watch, AUTOGRADER_CACHE=cache or empty
        )


def saves(checkout: Checkout, home: Path) -> Iterator[Timing]:
    for kind, taken in watch_seconds(checkout, home):
        yield f"`watch`: save to verdict, {kind} answer", 0.5, taken
    for kind, taken in watch_seconds(checkout, home, "\nimport sklearn.metrics\n", **SPAWNING):
        yield f"the same without fork, importing scikit-learn: {kind} answer", 0.5, taken


def watch_seconds(
    checkout: Checkout, home: Path, imports: str = "", **variables: str
) -> Iterator[tuple[str, float]]:
    """Save a wrong and a right answer in turn, and time each save to its task's verdict."""
    command = [sys.executable, "-u", "-X", "utf8", "-m", "autograder", "watch", "metrics"]
    with subprocess.Popen(
        command,
        cwd=home,
        env=checkout.environment | variables,
        stdout=subprocess.PIPE,
        encoding="utf-8",
    ) as watcher:

        def read_up_to(words: str) -> None:
            assert watcher.stdout
            next(line for line in watcher.stdout if words in line)

        right, path = material.solution("metrics") + imports, home / "exercises" / "metrics.py"
        read_up_to("Watching")
        path.write_text(f"{right}# A change, whatever the file held.\n", encoding="utf-8")
        for save in range(SAVES):
            for kind, source, verdict in (("wrong", right + WRONG, "✗"), ("right", right, "✓")):
                read_up_to("Watching")
                time.sleep(EDITING_SECONDS)
                began = time.perf_counter()
                # New each time, or the verdict would come from the cache.
                path.write_text(f"{source}SAVE = {save}\n", encoding="utf-8")
                read_up_to(f"{verdict} precision")
                yield kind, time.perf_counter() - began
        watcher.kill()


def after_an_edit(checkout: Checkout, cache: str) -> Cost:
    with tempfile.TemporaryDirectory() as scratch:
        folder = shutil.copytree(checkout.folder / "solutions", Path(scratch, "answers"))
        command = ("-m", "pytest", "autograder", f"--submission={folder}")
        checkout.run(checkout.folder, *command, AUTOGRADER_CACHE=cache)
        with (folder / "metrics.py").open("a", encoding="utf-8") as file:
            file.write("\nEDITED = True\n")
        return checkout.run(checkout.folder, *command, watch=0.2, AUTOGRADER_CACHE=cache)


def tiers(checkout: Checkout, full: bool) -> Iterator[tuple[str, Cost]]:
    yield "`--quick`", solutions(checkout, *checkout.quick, watch=0.05)
    with tempfile.TemporaryDirectory() as cache:
        yield "the default, first time", solutions(checkout, cache=cache, watch=0.2)
        yield "the default, second time", solutions(checkout, cache=cache, watch=0.2)
        yield "the default, after an edit to `metrics`", after_an_edit(checkout, cache)
    if full:
        yield "`--full`", solutions(checkout, "--full", watch=0.2)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--repeats", type=int, default=3, help="give the median of this many")
    parser.add_argument("--full", action="store_true", help="also run the full tier")
    add_beside(parser)
    options, units = parser.parse_args(), []
    rows: dict[tuple[str, float], dict[Checkout, list[float]]] = {}
    with tempfile.TemporaryDirectory() as scratch:
        folders = {one: Path(scratch, str(n)) for n, one in enumerate(options.checkouts)}
        for checkout, folder in folders.items():
            make_homes(checkout, folder)
        # Taking turns spreads any drift in the machine's speed over all rows.
        for rounds_left in reversed(range(options.repeats)):
            for checkout, folder in folders.items():
                units.append(one_import().seconds)
                timings = list(commands(checkout, folder))
                timings += [] if rounds_left else saves(checkout, folder / "watched")
                for name, target, taken in timings:
                    rows.setdefault((name, target), {}).setdefault(checkout, []).append(taken)
    unit = statistics.median([*units, one_import().seconds, one_import().seconds])

    def shown(seconds: float) -> str:
        return f"{seconds / unit:.2f} ({seconds:.2f} s)"

    print_table(
        f"The import takes {unit:.2f} s.",
        ["what", *(checkout.name for checkout in folders), "target"],
        (
            [name, *(shown(statistics.median(times)) for times in row.values()), target]
            for (name, target), row in rows.items()
        ),
    )
    print_table(
        "`pytest autograder --solutions` in this checkout",
        ["tier", "imports", "peak resident memory", "with shared pages counted once"],
        (
            [
                name,
                shown(cost.seconds),
                *(f"{n / 1e9:.2f} GB" for n in (cost.resident, cost.physical)),
            ]
            for name, cost in tiers(options.checkouts[0], options.full)
        ),
    )


if __name__ == "__main__":
    main()
