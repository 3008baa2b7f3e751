"""Measure the search for copies, the time to mark a large class anew, and a desk's speed.

    python -m benchmarks.class_marks --copies --scale --desk

The exit status is 1 if a target is missed.
"""

import argparse
import ast
import contextlib
import io
import os
import random
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
import zipfile
from collections import Counter
from collections.abc import Generator, Iterator
from dataclasses import replace
from pathlib import Path
from unittest import mock

from autograder.audit.catalogue import MARKER, RIGHT
from autograder.classroom.intake.decision_files import DESK_HEADER
from autograder.classroom.intake.people import Participant
from autograder.classroom.similarity import fingerprints
from autograder.classroom.similarity.copies import Match, find_copies
from autograder.cli import grade
from autograder.core.result import TaskResult
from autograder.core.spreadsheets import to_csv
from autograder.core.storage import write_atomically
from autograder.course import material, syllabus
from autograder.course.settings import Settings
from autograder.grading.jobs import Job, Outcome
from autograder.grading.submission import Files
from benchmarks.disguises import LEVELS, answers_to, disguised, independent_modules

HIT_RATE = 0.95
FALSE_ALARMS = 0.01
SECONDS = 60
GROWTH = 15
# A wait is noticed from about a second for a page, and from a tenth of one for a key.
OPENING_MS, MOVING_MS = 1000, 100

# The optional modules have too few answers in the catalogue to make a class of.
MODULES = Settings().modules
MODULE = "metrics"
MARKERS = ["ta1", "ta2", "ta3"]
COURSE = """\
name = "hw2"
modules = ["metrics"]
markers = {markers}
late_penalty = {share}
canvas_late_policy = false
partial.empty-denominator = {share}
manual.essay = 5
rubric.essay = {{ "Names the imbalance" = 2, "Gives an example" = 3 }}
"""
# About 400 words, with a table and two equations.
ESSAY = (
    r"""# Why accuracy misleads

| model | accuracy | recall |
|---|---|---|
| always ham | 0.NUMBER | 0.00 |

Recall is $\frac{TP}{TP + FN}$, and

$$F_1 = \frac{2PR}{P + R}$$
"""
    + 6
    * (
        "\n"
        + 5 * "A model that never raises an alarm is *nearly always* right, and useless. "
        + "\n"
    )
)


def matches_among(module: str, sources: list[str]) -> list[list[Match]]:
    people = [Participant(str(number)) for number in range(len(sources))]
    hashes = [fingerprints.hashes_of([ast.parse(source)], module) for source in sources]
    by_person = dict(zip(people, hashes, strict=True))
    found = find_copies(module, by_person, fingerprints.solution_hashes(module))
    return [found.get(person, []) for person in people]


def copies(seeds: range) -> bool:
    hits, tries, missed = Counter[str](), Counter[str](), Counter[str]()
    alarms = honest = 0
    for module in MODULES:
        for chance in map(random.Random, seeds):
            own = independent_modules(module, chance)
            alarms += sum(map(bool, matches_among(module, own)))
            honest += len(own)
            originals = {"0": own[0], "1": own[1], None: material.solution(module)}
            for level, name in enumerate(LEVELS):
                copied = [disguised(text, module, level, chance) for text in originals.values()]
                found = matches_among(module, own + copied)[len(own) :]
                for author, matches in zip(originals, found, strict=True):
                    is_hit = author in [match.other and match.other.name for match in matches]
                    hits[name] += is_hit
                    tries[name] += 1
                    missed[module] += not is_hit
    for name in LEVELS:
        print(f"copies found, changing {name}: {_share(hits[name], tries[name])}")
    print(f"copies found in all: {_share(hits.total(), tries.total())}; target {HIT_RATE:.0%}")
    print(f"missed, by module: {dict(+missed)}")
    print(f"false alarms: {_share(alarms, honest)}; target under {FALSE_ALARMS:.0%}")
    for size in (30, 200):
        converging_class(size)
    return hits.total() >= HIT_RATE * tries.total() and alarms < FALSE_ALARMS * honest


def converging_class(size: int) -> None:
    """A harder case: everyone picks each answer, to the letter, from the catalogue's few."""
    alarms = honest = 0
    hits, tries = Counter[str](), Counter[str]()
    for module in (name for name in MODULES if len(syllabus.modules()[name].tasks) >= 6):
        chance, (imports, answers) = random.Random(size), answers_to(module)
        drawn = ["\n".join([imports, *map(chance.choice, answers.values())]) for _ in range(size)]
        alarms += sum(map(bool, matches_among(module, drawn)))
        honest += size
        levels = list(range(len(LEVELS))) * 3
        copied = [disguised(drawn[n], module, level, chance) for n, level in enumerate(levels)]
        found = matches_among(module, drawn + copied)[size:]
        for level, matches in zip(levels, found, strict=True):
            hits[LEVELS[level]] += bool(matches)
            tries[LEVELS[level]] += 1
    print(f"\n{size} students who converge. False alarms: {_share(alarms, honest)}")
    for name in LEVELS:
        print(f"copies found, changing {name}: {_share(hits[name], tries[name])}")


def _share(count: int, total: int) -> str:
    return f"{count} of {total}, {count / total:.1%}"


def write_class(folder: Path, size: int) -> None:
    """Write a Canvas download and its roster. A quarter of the answers are wrong."""
    imports, right = answers_to(MODULE)
    _, *pieces = MARKER.split(syllabus.modules()[MODULE].answers[0].read_text(encoding="utf-8"))
    every = list(zip(pieces[::5], pieces[1::5], pieces[4::5], strict=True))
    roster = ["Student,ID,Section,hw2 (7)"]
    with zipfile.ZipFile(folder / "class.zip", "w") as download:
        for number in range(size):
            chance, codes = random.Random(number), [imports, f"AUTHOR = {number}"]
            for task, answers in right.items():
                wrong = [(label, c) for name, label, c in every if name == task and label != RIGHT]
                is_wrong = chance.random() < 0.25
                label, code = chance.choice(wrong) if is_wrong else (RIGHT, chance.choice(answers))
                codes.append(f"# {task}: {label}\n{code}")
            late = "" if number % 10 else "_LATE"
            who = f"student{number}{late}_{1000 + number}"
            download.writestr(f"{who}_{90000 + number}_{MODULE}.py", "\n".join(codes))
            download.writestr(
                f"{who}_{70000 + number}_essay.md", ESSAY.replace("NUMBER", str(number))
            )
            roster.append(f"Student {number},{1000 + number},A,")
    (folder / "roster.csv").write_text("\n".join(roster), encoding="utf-8")


def from_labels(jobs: Iterator[Job]) -> Generator[tuple[Job, Outcome], None, None]:
    """Give the catalogue's verdicts without running anything: grading is not what is timed."""
    for job in jobs:
        assert isinstance(job.submission, Files)
        text, results = job.submission.files[f"{MODULE}.py"].decode(), []
        for task in job.settings.tasks:
            above, _, below = text.partition(f"# {task.name}: ")
            label, place = below.split()[0], f"{MODULE}.py:{len(above.splitlines()) + 2}"
            result = TaskResult(task.id, "passed", task.points, task.points, place)
            if label != RIGHT:
                said = replace(result, finding="A finding. " * 15, advice="Some advice. " * 15)
                result = replace(said, status="failed", score=0, mistake=label, sole_mistake=label)
            results.append(result)
        yield job, Outcome(results)


def write_decisions(folder: Path, size: int, markers: list[str]) -> None:
    """Mark every essay, as the desks would have saved it."""
    when = "2027-02-04T10:00:00.000Z"
    for place, marker in enumerate(markers):
        rows = [
            (str(1000 + n), "essay", "[Gives an example]", f"Remark {n % 20}", marker, when)
            for n in range(place, size, len(markers))
        ]
        write_atomically(folder / "decisions" / f"{marker}.csv", to_csv([DESK_HEADER[:6], *rows]))


def time_a_changed_policy(folder: Path, size: int, markers: list[str]) -> tuple[float, float]:
    """Return the seconds that pass, and those of the processor, which other work changes less."""
    write_class(folder, size)
    (folder / "course.toml").write_text(COURSE.format(markers=markers, share=0), encoding="utf-8")
    with (
        mock.patch.object(grade, "_runner", lambda *_: from_labels),
        contextlib.redirect_stdout(io.StringIO()),
    ):
        grade.grade(folder / "class.zip", folder / "marks", course=folder / "course.toml")
    (folder / "course.toml").write_text(COURSE.format(markers=markers, share=0.1), "utf-8")
    write_decisions(folder / "marks", size, markers)
    options = "class.zip --out marks --course course.toml --roster roster.csv --no-sandbox"
    command = [sys.executable, "-m", "autograder", "grade", *options.split()]
    began, used = time.perf_counter(), os.times()
    said = subprocess.run(command, cwd=folder, check=True, capture_output=True, text=True).stdout
    seconds = time.perf_counter() - began
    assert "Answers run: 0." in said and f"{size} marks for hw2" in said, said
    return seconds, sum(os.times()[2:4]) - sum(used[2:4])


def scale(few: int, many: int) -> bool:
    seconds = []
    for size in (few, many):
        with tempfile.TemporaryDirectory() as scratch:
            passed, used = time_a_changed_policy(Path(scratch), size, MARKERS)
        seconds.append(passed)
        print(f"{size} students: {passed:.1f} s, with {used:.1f} s of the processor")
    growth = seconds[1] / seconds[0]
    print(f"growth: {growth:.1f}; targets: under {SECONDS} s, and at most {GROWTH}")
    return seconds[1] < SECONDS and growth <= GROWTH


def desk(size: int) -> bool:
    """Time one desk in Chromium, each time until the essay has been drawn."""
    from playwright.sync_api import sync_playwright

    drawn = """async (keys) => {
      const began = keys.length ? performance.now() : 0;
      const events = keys.map((key) => new KeyboardEvent("keydown", { key, bubbles: true }));
      for (const event of events) document.body.dispatchEvent(event);
      do await new Promise(requestAnimationFrame); while (!document.querySelector(".writing"));
      await new Promise((resolve) => setTimeout(resolve));
      return performance.now() - began;
    }"""
    with tempfile.TemporaryDirectory() as scratch, sync_playwright() as driver:
        time_a_changed_policy(Path(scratch), size, MARKERS[:1])
        path = Path(scratch, "marks", "desk", f"{MARKERS[0]}.html")
        page = driver.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        openings = []
        for _ in range(5):
            page.goto(path.as_uri(), wait_until="commit")
            openings.append(page.evaluate(drawn, []))
        moves = sorted(page.evaluate(drawn, ["1", "ArrowRight"]) for _ in range(size))
        megabytes = path.stat().st_size / 1e6
    opening, moving = statistics.median(openings), statistics.median(moves)
    print(f"a desk of {size} essays, {megabytes:.1f} MB")
    print(f"opening: median {opening:.0f} ms of {len(openings)}; target under {OPENING_MS} ms")
    print(
        f"applying a line and moving on: median {moving:.0f} ms, 95% within "
        f"{moves[int(0.95 * size)]:.0f} ms; target under {MOVING_MS} ms"
    )
    return opening < OPENING_MS and moving < MOVING_MS


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--copies", action="store_true", help="hit rate and false alarms")
    parser.add_argument("--scale", action="store_true", help="a changed policy, on two classes")
    parser.add_argument("--desk", action="store_true", help="a desk of the smaller class")
    parser.add_argument("--sizes", type=int, nargs=2, default=[200, 2000])
    options = parser.parse_args()
    if not (options.copies or options.scale or options.desk):
        parser.error("choose --copies, --scale, --desk or several")
    met = [copies(range(100, 110))] if options.copies else []
    met += [scale(*options.sizes)] if options.scale else []
    met += [desk(options.sizes[0])] if options.desk else []
    sys.exit(0 if all(met) else 1)


if __name__ == "__main__":
    main()
