"""Measure `autograder grade` against plain `nbgrader autograde`, on nbgrader's example assignment.

    python -m benchmarks.own_notebooks [--students N]

The students are copies of the example's two, each with a line of their own, so that no two share a
verdict. Each time is a whole command's. It exits with 1 if the target is missed or marks differ.
"""

import argparse
import csv
import json
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import nbgrader
from nbgrader.api import Gradebook

from autograder.grading.pool import usable_cores
from benchmarks.checkouts import print_table

EXAMPLE = Path(nbgrader.__file__).parent / "docs" / "source" / "user_guide"
SHARE = 0.1


def write_course(course: Path, students: int) -> None:
    shutil.copytree(EXAMPLE / "source" / "ps1", course / "source" / "ps1")
    originals = sorted((EXAMPLE / "submitted").iterdir())
    for number in range(students):
        own = course / "submitted" / f"student{number}"
        shutil.copytree(originals[number % len(originals)], own)
        for path in own.glob("ps1/*.ipynb"):
            notebook = json.loads(path.read_bytes())
            first = next(cell for cell in notebook["cells"] if cell["cell_type"] == "code")
            first["source"] = f"student = {number}\n{''.join(first['source'])}"
            path.write_text(json.dumps(notebook), encoding="utf-8")


def seconds_for(course: Path, *command: str) -> float:
    start = time.perf_counter()
    subprocess.run([sys.executable, "-m", *command], cwd=course, check=True, capture_output=True)
    return time.perf_counter() - start


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--students", type=int, default=30, metavar="N")
    students = parser.parse_args().students
    with tempfile.TemporaryDirectory() as scratch:
        course, out = Path(scratch, "course"), Path(scratch, "marks")
        write_course(course, students)
        ours = seconds_for(course, "autograder", "grade", ".", f"--out={out}")
        seconds_for(course, "nbgrader", "generate_assignment", "ps1")
        theirs = seconds_for(course, "nbgrader", "autograde", "ps1")
        with (out / "grades.csv").open(encoding="utf-8-sig", newline="") as file:
            marks = {row["student"]: float(row["score"]) for row in csv.DictReader(file)}
        with Gradebook(f"sqlite:///{course / 'gradebook.db'}") as book:
            agree = marks == {s.student_id: s.score for s in book.assignment_submissions("ps1")}
    rows = [
        ["nbgrader autograde", f"{theirs:.1f} s", ""],
        ["autograder grade", f"{ours:.1f} s", ""],
        ["share of nbgrader's time", f"{ours / theirs:.1%}", f"at most {SHARE:.0%}"],
        ["the same marks", "yes" if agree else "NO", "yes"],
    ]
    print_table(f"{students} students, on {usable_cores()} cores", ["", "measured", "target"], rows)
    sys.exit(0 if agree and ours <= SHARE * theirs else 1)


if __name__ == "__main__":
    main()
