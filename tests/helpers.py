"""What several test files do: write answers, and run the product as its user would."""

import os
import subprocess
import sys
import time
from pathlib import Path

from autograder.audit.catalogue import read_catalogue
from autograder.course import material, syllabus
from autograder.course.policy import Policy
from autograder.grading.pipeline import Pipeline

CHECKOUT = Path(__file__).resolve().parent.parent

WRONG_PRECISION = """
def precision(y_true, y_pred, positive=1):
    real = y_true == positive
    return (y_pred[real] == positive).mean() if real.any() else 0.0
"""


def solution_with(module, code):
    """Return a right answer to the whole module, followed by code that replaces part of it."""
    return f"{material.solution(module)}\n{code}"


def answer(module, description):
    """Return a catalogue answer's whole file, and its task."""
    entries = read_catalogue(syllabus.modules()[module])
    (entry,) = (entry for entry in entries if entry.description == description)
    return solution_with(module, entry.source), entry.task_id


def grade(task, session, settings, **options):
    return Pipeline(session, settings, **options).grade(task)


def environment(**more):
    inherited = {k: v for k, v in os.environ.items() if not k.startswith(("PYTEST", "FORCE_COLOR"))}
    return inherited | {"COLUMNS": "200", "PYTHONIOENCODING": "utf-8"} | more


def run(*arguments, cwd=CHECKOUT, stdin="", python=sys.executable, **variables):
    """Run `python -m ...`, with both streams in `stdout`."""
    return subprocess.run(
        [python, "-m", *map(str, arguments)],
        cwd=cwd,
        env=environment(**variables),
        input=stdin,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding=variables.get("PYTHONIOENCODING", "utf-8"),
        timeout=600,
    )


def wait_until(condition):
    """Wait for something that must happen. The deadline only keeps a failure from hanging."""
    deadline = time.monotonic() + 120
    while not condition():
        assert time.monotonic() < deadline, "gave up waiting"
        time.sleep(0.05)


def save(home, module, source):
    (home / "exercises" / f"{module}.py").write_text(source, encoding="utf-8")


def paying(mistake):
    """Return the settings of marking in which this mistake earns partial credit."""
    return {"marking": True, "policy": Policy(partial={mistake: 0.5})}


# The least contrast between any text and what lies behind it.
CONTRAST = """() => {
  const rgb = (css) => css.startsWith("rgb") ? css.match(/[\\d.]+/g).map(Number) : [0, 0, 0, 0];
  const linear = (c) => (c <= 10 ? c / 3294 : ((c / 255 + 0.055) / 1.055) ** 2.4);
  const light = ([r, g, b]) => 0.2126 * linear(r) + 0.7152 * linear(g) + 0.0722 * linear(b) + 0.05;
  const behind = (node) => {
    const colour = node ? rgb(getComputedStyle(node).backgroundColor) : [255, 255, 255];
    return colour[3] === 0 ? behind(node.parentElement) : colour;
  };
  const withText = [...document.body.querySelectorAll("*")].filter((node) => node.textContent);
  return Math.min(...withText.map((node) => {
    const pair = [light(rgb(getComputedStyle(node).color)), light(behind(node))];
    return Math.max(...pair) / Math.min(...pair);
  }));
}"""
