"""Time the page of `autograder explore`: against the task's own check, and against an import.

python -m benchmarks.exploring [MODULE...]
"""

import io
import statistics
import subprocess
import sys
import tempfile
import time
import urllib.request
from pathlib import Path

import psutil
from PIL import Image, ImageDraw

from autograder.course import material, syllabus
from autograder.explore import topics
from autograder.study import workspace
from benchmarks.checkouts import one_import, this_checkout

REPEATS = 3
TARGETS = {"check": 2, "import": 0.3}
DIRECT = urllib.request.build_opener(urllib.request.ProxyHandler({}))


def inputs_for(module: str) -> dict[str, bytes]:
    subject = topics.subject_of(topics.find_task(module))
    if subject.form == "fields":
        return {"a passenger": b"Sex=female&Age=29&Pclass=3"}
    if subject.form == "text":
        by_size = sorted(subject.X, key=len)
        return {"a mail of median size": by_size[len(by_size) // 2], "the longest": by_size[-1]}
    drawing, png = Image.new("L", (280, 280), 255), io.BytesIO()
    ImageDraw.Draw(drawing).line([(70, 50), (205, 45), (125, 240)], 0, 18)
    drawing.save(png, "PNG")
    return {"a drawing": png.getvalue()}


def page_seconds(module: str, home: Path) -> dict[str, float]:
    """Return the time until the findings have arrived, and that of each input's first answer."""
    command = [sys.executable, "-m", "autograder", "explore", module, "--no-browser"]
    inputs, began = inputs_for(module), time.perf_counter()
    with psutil.Popen(command, cwd=home, stdout=subprocess.PIPE, encoding="utf-8") as process:
        try:
            address = process.stdout.readline().split()[1]
            next(line for line in process.stdout if "Ctrl-C stops" in line)
            assert b"matrix" in DIRECT.open(f"{address}findings").read()
            DIRECT.open(f"{address}rows?kind=wrong").read()
            times = {"ready": time.perf_counter() - began}
            for name, body in inputs.items():
                began = time.perf_counter()
                assert b"model says" in DIRECT.open(f"{address}try", body).read()
                times[name] = time.perf_counter() - began
            return times
        finally:
            process.kill()


def check_seconds(module: str, home: Path) -> float:
    # Through --submission nothing is kept or compared, which would flatter the page.
    task = topics.find_task(module)
    options = [f"--submission={home / 'exercises'}", f"--exercise={task.id}", "--quick"]
    return this_checkout().run(home, "-m", "pytest", "autograder", *options).seconds


def main() -> None:
    modules = sys.argv[1:] or [
        name for name, one in syllabus.modules().items() if one.explore and not one.sample_code
    ]
    print("| module | what | seconds | against | ratio | target |\n|---|---|---|---|---|---|")
    with tempfile.TemporaryDirectory() as scratch:
        workspace.init(home := Path(scratch))
        for module in modules:
            (home / "exercises" / f"{module}.py").write_text(material.solution(module), "utf-8")
            # Taking turns spreads any drift in the machine's speed over all figures.
            rounds = [
                {
                    "import": one_import().seconds,
                    "check": check_seconds(module, home),
                    **page_seconds(module, home),
                }
                for _ in range(REPEATS)
            ]
            times = {name: statistics.median(one[name] for one in rounds) for name in rounds[0]}
            for name in list(times)[2:]:
                unit = "check" if name == "ready" else "import"
                taken, against = times[name], times[unit]
                figures = f"{taken:.2f} | {unit}, {against:.2f} | {taken / against:.2f}"
                print(f"| `{module}` | {name} | {figures} | {TARGETS[unit]} |", flush=True)


if __name__ == "__main__":
    main()
