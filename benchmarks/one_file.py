"""What marking costs for each task of an exercise in one file, against our by-hand tasks.

python -m benchmarks.one_file [--students N]
"""

import argparse
import tempfile
from pathlib import Path

from autograder.course import material, syllabus
from benchmarks.checkouts import print_table, this_checkout

OURS = "metrics"
HEAD = """\
import numpy as np
import pandas as pd
"""
# Each task's name, inputs, parameters and answer.
TASKS = [
    ("mae", "(r.normal(size=5), r.normal(size=5))", "a, b", "np.abs(a - b).mean()"),
    ("words", "' '.join(r.choice(['a', 'B', 'cd'], 5))", "text", "set(text.lower().split())"),
    ("running", "list(r.integers(9, size=r.integers(8)))", "xs", "list(np.cumsum(xs))"),
    (
        "means",
        "pd.DataFrame({'g': r.choice(['a', 'b'], 5), 'x': r.random(5)})",
        "table",
        "table.groupby('g').x.mean()",
    ),
]


def exercise(is_declared: bool) -> str:
    parts = [HEAD, "from autograder.authoring import task\n" * is_declared]
    for name, inputs, parameters, answer in TASKS:
        parts.append(f"@task(inputs=lambda r: {inputs})\n" * is_declared)
        parts.append(f'def {name}({parameters}):\n    """Do it."""\n    return {answer}\n')
    return "".join(parts)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--students", type=int, default=300)
    students, rows = parser.parse_args().students, []
    answers = {"own": exercise(False), OURS: material.solution(OURS)}
    sizes = {"own": len(TASKS), OURS: len(syllabus.modules()[OURS].tasks)}
    with tempfile.TemporaryDirectory() as scratch:
        Path(scratch, "own.py").write_text(exercise(True), encoding="utf-8")
        for module, code in answers.items():
            course = Path(scratch, f"{module}.toml")
            course.write_text(f'packs = ["own.py"]\nmodules = ["{module}"]', encoding="utf-8")
            for number in range(students):
                (folder := Path(scratch, module, f"s{number}")).mkdir(parents=True)
                (folder / f"{module}.py").write_text(f"{code}\nME = {number}\n", encoding="utf-8")
            cost, marks = this_checkout().grade(Path(scratch, module), f"--course={course}")
            assert len(marks) == students * sizes[module] and all(marks.values())
            rows.append([module, f"{cost.seconds:.1f}", f"{1000 * cost.seconds / len(marks):.0f}"])
    print_table(f"{students} students with right answers", ["", "seconds", "ms a task"], rows)


if __name__ == "__main__":
    main()
