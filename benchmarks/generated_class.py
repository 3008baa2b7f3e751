"""Submitted folders of distinct notebooks, with right, wrong and unstarted answers.

The answers are model-written. They are a copy of part of the catalogue that never changes, so
that every commit is timed on the same classes. None of them waits out a time limit or cheats.
"""

import functools
import json
import random
from collections.abc import Callable
from pathlib import Path
from typing import Any

FROZEN = Path(__file__).with_name("frozen_answers.json")
BY_HAND = ["metrics", "curves", "validation", "search"]

# The rest of the tasks are answered rightly.
WRONG_SHARE = 0.25
UNSTARTED_SHARE = 0.1

# Code by the id of its cell. That of "imports" is added to the cell, and any other replaces it.
Cells = dict[str, str]


@functools.cache
def frozen() -> dict[str, Any]:
    """By module: the code that its answers share, and each task's right and wrong answers."""
    return dict(json.loads(FROZEN.read_bytes()))


def mixed_answers(module: str, number: int) -> Cells:
    """Return one student's answers, drawn from the frozen ones."""
    who, answers = f"{module} {number}", frozen()[module]
    chance = random.Random(who)
    # No two notebooks hold the same code, so no verdict is reused.
    cells = {"imports": f"{answers['shared']}\nAUTHOR = {who!r}"}
    for task, choices in answers["tasks"].items():
        if (luck := chance.random()) > UNSTARTED_SHARE:
            kind = "right" if luck > UNSTARTED_SHARE + WRONG_SHARE else "wrong"
            cells[f"answer_{task}"] = chance.choice(choices.get(kind, choices["right"]))
    return cells


SAME_MODEL_IN_OTHER_WORDS = (
    'return KNeighborsClassifier(n_neighbors=4, weights="distance")',
    'return KNeighborsClassifier(4, weights="distance", p=2)',
    'model{0} = KNeighborsClassifier(weights="distance", n_neighbors=4)\n    return model{0}',
    'best{0} = dict(n_neighbors=4, weights="distance")\n    return KNeighborsClassifier(**best{0})',
    'return KNeighborsClassifier().set_params(n_neighbors=4, weights="distance")',
)


def same_model(module: str, number: int) -> Cells:
    """Return one student's wording of the nearest-neighbours model that everyone hands in."""
    body = SAME_MODEL_IN_OTHER_WORDS[number % len(SAME_MODEL_IN_OTHER_WORDS)].format(number)
    return {"answer_build_classifier": f"def build_classifier():\n    # No. {number}\n    {body}"}


def other_knn(module: str, number: int) -> Cells:
    """Return a plain nearest-neighbours model that no other student has. The first two pass."""
    k, weights = 3 + number // 4 * 2 + number % 2, ("distance", "uniform")[number // 2 % 2]
    body = f"return KNeighborsClassifier({k}, weights={weights!r})"
    return {"answer_build_classifier": f"def build_classifier():\n    {body}"}


def write_class(
    released: Path,
    submitted: Path,
    modules: list[str],
    students: int,
    answers: Callable[[str, int], Cells] = mixed_answers,
) -> None:
    """Answer the notebooks in `released`. A larger class starts with the smaller one's students."""
    for module in modules:
        blank = (released / module / f"{module}.ipynb").read_bytes()
        for number in range(students):
            notebook = json.loads(blank)
            written = answers(module, number)
            for cell in notebook["cells"]:
                if code := written.get(cell["id"]):
                    given = "".join(cell["source"])
                    cell["source"] = f"{given}\n{code}" if cell["id"] == "imports" else code
            folder = submitted / f"student{number:03}" / module
            folder.mkdir(parents=True)
            (folder / f"{module}.ipynb").write_text(json.dumps(notebook, indent=1), "utf-8")
            (folder / "timestamp.txt").write_text("2025-01-01 12:00:00.000000 UTC")
