"""Reading a pack's pack.toml and each exercise.toml. Every fault names its file and cure."""

import contextlib
import hashlib
import keyword
import sys
from collections.abc import Iterator
from pathlib import Path

from autograder.core import paths, storage, toml_tables
from autograder.core.errors import PackError, UserError, unknown_name
from autograder.core.toml_tables import (
    AMOUNT,
    FLAG,
    NUMBER,
    POSITIVE,
    TEXT,
    TEXT_TABLE,
    TEXTS,
    Kind,
    checked,
    format_number,
    list_of,
    table_like,
    table_of,
)
from autograder.course.model import REGRESSION_FIGURES, About, Module, Pack, Task

PACK_FORMAT = 1
MAX_BYTES = 1_000_000
BUILT = "built.toml"  # In a pack that was built from one file. It is never handed out.
LAST = 1000  # The order of an exercise that states none.

# A student's file of one of these names would hide the library from their own code.
TAKEN_NAMES = ("autograder", "exercises", "solutions", "numpy", "pandas", "scipy", "sklearn")

_PAIR = Kind("a pair of names", lambda value: TEXTS.fits(value) and len(value) == 2)
_TASKS = table_of(table_like("points = 1"), "one [tasks.NAME] table or more")

PACK_KEYS = {
    "format": format_number(PACK_FORMAT),
    "data": TEXTS,
    "loaders": TEXTS,
    "opposites": list_of(_PAIR, "a list of pairs of names"),
    "checkout": TEXT_TABLE,
}
EXERCISE_KEYS = {
    "title": TEXT,
    "order": NUMBER,
    "rules": TEXT,
    "sample_code": TEXT,
    "optional": FLAG,
    "data": TEXTS,
    "commands": TEXT_TABLE,
    "glossary": TEXT_TABLE,
    "explore": table_like('task = "build_model"'),
    "tasks": Kind(_TASKS.wanted, lambda tasks: tasks and _TASKS.fits(tasks)),
}
TASK_KEYS = {
    "points": AMOUNT,
    "seconds": POSITIVE,
    "hints": TEXTS,
    "by_hand": FLAG,
    "full_seconds": POSITIVE,
    "fixtures_decide": FLAG,
    "target": AMOUNT,
    "targets": table_of(AMOUNT, "a table of numbers, such as { full = 0.97 }"),
}
FIGURES = (
    "accuracy",
    "balanced accuracy",
    "precision",
    "recall",
    "F1",
    "macro F1",
    *REGRESSION_FIGURES,
)
EXPLORE_KEYS = {
    **dict.fromkeys(("task", "unit", "table", "label", "name", "baseline", "remark"), TEXT),
    "figure": Kind(f"one of: {', '.join(FIGURES)}", lambda value: value in FIGURES),
    "classes": TEXT_TABLE,
    "baseline_score": NUMBER,
    "solution_score": NUMBER,
}


def read_pack(folder: Path) -> tuple[Pack, list[Module]]:
    path = folder / "pack.toml"
    if not path.is_file():
        raise PackError(
            f"{folder} is not a pack: it has no pack.toml. A path in `packs` starts from the "
            "course file's folder, and `autograder new` makes a pack."
        )
    with _faults_of(path):
        declared = checked(toml_tables.read_toml(path, MAX_BYTES), PACK_KEYS)
    is_ours = folder.parent == paths.PACKS
    checkout = declared.get("checkout", {}) if is_ours else {}
    data_folder = folder / "data"
    if checkout and not data_folder.is_dir():
        data_folder = paths.PACKAGE.parent / checkout["data"]
    # Two packs may have folders of one name.
    name = folder.name if is_ours else "at_" + hashlib.sha256(bytes(folder)).hexdigest()[:12]
    pack = Pack(
        folder,
        f"autograder.packs.{name}",
        data_folder,
        data=tuple(declared.get("data", ())),
        loaders=tuple(declared.get("loaders", ())),
        opposites=tuple(map(tuple, declared.get("opposites", ()))),
        checkout=checkout,
        **(read_toml(folder / BUILT) if (folder / BUILT).is_file() else {}),
    )
    exercises = sorted(folder.glob("*/exercise.toml"))
    return pack, [read_module(file, file.parent, pack) for file in exercises]


def read_module(path: Path, folder: Path, pack: Pack) -> Module:
    name = folder.name
    if problem := name_problem(name):
        raise PackError(f"{path}: {problem} Rename the exercise.")
    with _faults_of(path):
        declared = checked(
            toml_tables.read_toml(path, MAX_BYTES), EXERCISE_KEYS, ("title", "tasks")
        )
    tasks = []
    for task, fields in declared["tasks"].items():
        with _faults_of(f"{path}, [tasks.{task}]"):
            checked(fields, TASK_KEYS, ("points", "seconds", "hints"))
        tasks.append(Task(name, task, **fields | {"hints": tuple(fields["hints"])}))
    solution, answers, reasons = folder / "solution.py", [folder / "answers.py"], folder
    if pack.is_built_in and (checkout := paths.find_checkout()):
        solution = checkout / pack.checkout["solutions"] / f"{name}.py"
        reasons = checkout / pack.checkout["answers"]
        answers = [reasons / f"{name}.py"]
    return Module(
        name,
        declared["title"],
        declared.get("order", LAST),
        tuple(tasks),
        pack,
        folder,
        solution if solution.is_file() else None,
        tuple(file for file in answers if file.is_file()),
        reasons / "equivalent_mutants.toml",
        optional=declared.get("optional", False),
        data=tuple(declared["data"]) if "data" in declared else None,
        sample_code=declared.get("sample_code", ""),
        rules=declared.get("rules", ""),
        commands=declared.get("commands", {}),
        glossary=declared.get("glossary", {}),
        explore=_about(declared, path, folder) if "explore" in declared else None,
    )


def _about(exercise: toml_tables.Table, path: Path, folder: Path) -> About:
    declared = exercise["explore"]
    has_code = (folder / "explore.py").is_file() and "table" not in declared
    with _faults_of(f"{path}, [explore]"):
        checked(declared, EXPLORE_KEYS, ("task",) if has_code else ("task", "table", "label"))
        if declared["task"] not in exercise["tasks"]:
            raise unknown_name("task", declared["task"], exercise["tasks"])
    return About(**declared)


def name_problem(name: str) -> str:
    """Say why a student could not import a file of this name, if they could not."""
    if not (name.isidentifier() and name.isascii()) or keyword.iskeyword(name):
        return f"{name!r} cannot name a Python file. Use letters, digits and _, and a letter first."
    if name in sys.stdlib_module_names or name in TAKEN_NAMES:
        return f"{name!r} is the name of a library, which a student's {name}.py would clash with."
    return ""


def read_text(path: Path) -> str:
    with _faults_of(path):
        return storage.read_text(path, MAX_BYTES)


def read_toml(path: Path) -> toml_tables.Table:
    with _faults_of(path):
        return toml_tables.read_toml(path, MAX_BYTES)


@contextlib.contextmanager
def _faults_of(place: Path | str) -> Iterator[None]:
    try:
        yield
    except UserError as error:
        raise PackError(f"{place}: {error}") from None
