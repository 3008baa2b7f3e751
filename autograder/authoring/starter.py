"""A small working exercise for an instructor to edit, and the pack round it."""

import json
import math
import random
import shlex
from pathlib import Path

import tomlkit

from autograder.core import paths
from autograder.core.errors import UserError
from autograder.core.storage import write_atomically
from autograder.course import declarations, syllabus
from autograder.course.settings import COURSE_FILE, COURSE_FORMAT

EXAMPLE = Path(__file__).parent / "example"
ROWS = {"data/train.csv": 400, "data/test.csv": 400, "private/test.csv": 400}

PACK = f"""\
# A pack is code that runs with your own rights. Use only packs that you trust.
format = {declarations.PACK_FORMAT}
"""
COURSE = f"""\
format = {COURSE_FORMAT}
packs = []  # Paths from this file's folder.
modules = []  # What counts. You may add the kit's own modules.
"""


def add_exercise(pack: Path, name: str) -> str:
    """Write the exercise, select it in the pack's course file, and say what to do next."""
    _refuse_clashes(pack, name)
    course = pack / COURSE_FILE
    selection = selecting(course, ".", name)
    for file, path in paths.files_below(EXAMPLE).items():
        text = path.read_text(encoding="utf-8").replace("@NAME@", name)
        write_atomically(pack / name / file.removesuffix(".txt"), text)
    for file, rows in ROWS.items():
        write_atomically(pack / name / file, _customers(rows, seed=file))
    if not (pack / "pack.toml").exists():
        write_atomically(pack / "pack.toml", PACK)
    write_atomically(course, selection)
    option = f"--course {shlex.quote(course.as_posix())}"
    return (
        f"Wrote {pack / name}, and selected it in {course}.\n"
        "Edit solution.py, exercise.toml, rules.py and answers.py, and put in your own data.\n\n"
        f"Next:\n  autograder audit {name} {option}\n"
        f"  autograder release student handout {option}\n"
        f"  autograder grade downloads --out marks {option}"
    )


def refuse_name(name: str) -> None:
    if problem := declarations.name_problem(name):
        raise UserError(problem)
    if name in syllabus.modules() or name in ("data", "private"):
        raise UserError(f"The kit already uses the name {name}. Choose another.")


def _refuse_clashes(pack: Path, name: str) -> None:
    refuse_name(name)
    if pack.exists() and not pack.is_dir():
        raise UserError(f"{pack} is a file. Name a folder, new or existing.")
    if (pack / name).exists():
        raise UserError(f"{pack / name} exists already, and is left as it is. Choose another name.")


def selecting(course: Path, pack: str, name: str) -> str:
    """Return the course file with the exercise added, and with its comments as they were."""
    try:
        document = tomlkit.parse(declarations.read_text(course) if course.exists() else COURSE)
    except ValueError as error:
        raise UserError(f"Course file {course}: {error}") from None
    wanted = {"packs": pack}
    # A course that names nothing counts everything, and so the new exercise too.
    if "modules" in document or "tasks" in document:
        wanted["modules"] = name
    for key, entry in wanted.items():
        listed = document.setdefault(key, [])
        if not isinstance(listed, list):
            raise UserError(
                f"Course file {course}: {key} must be a list, as in {json.dumps([entry])}."
            )
        if entry not in listed:
            listed.append(entry)
    return tomlkit.dumps(document)


def _customers(rows: int, seed: str) -> str:
    """Return made-up customers, who leave more often when new, unhappy and on a monthly plan."""
    draw = random.Random(seed)
    lines = ["months,monthly_bill,complaints,plan,left"]
    for _ in range(rows):
        months, bill = draw.randint(1, 60), round(draw.uniform(20, 100), 2)
        complaints, plan = draw.randint(0, 5), draw.choice(["monthly", "yearly"])
        urge = 1.3 * complaints - 0.12 * months + 0.03 * bill + 2.5 * (plan == "monthly") - 3.5
        left = draw.random() < 1 / (1 + math.exp(-urge))
        lines.append(f"{months},{bill},{complaints},{plan},{int(left)}")
    return "\n".join(lines) + "\n"
