"""Reading a pack's pack.toml and each exercise.toml. Every fault names its file and cure."""

import hashlib
import keyword
import math
import sys
import tomllib
from collections.abc import Callable
from pathlib import Path
from typing import Any

from autograder.core import paths
from autograder.core.errors import PackError, unknown_name
from autograder.course.model import Module, Pack, Task

PACK_FORMAT = 1
MAX_BYTES = 1_000_000
LAST = 1000  # The order of an exercise that states none.

# A student's file of one of these names would hide the library from their own code.
TAKEN_NAMES = ("autograder", "exercises", "solutions", "numpy", "pandas", "scipy", "sklearn")

Kind = tuple[str, Callable[[Any], bool]]


def _is_number(value: Any) -> bool:
    return type(value) in (int, float) and 0 <= value < math.inf


def _list_of(test: Callable[[Any], bool]) -> Callable[[Any], bool]:
    return lambda value: isinstance(value, list) and all(map(test, value))


def _table_of(test: Callable[[Any], bool]) -> Callable[[Any], bool]:
    return lambda value: isinstance(value, dict) and all(map(test, value.values()))


TEXT: Kind = ("text in quotes", lambda value: isinstance(value, str))
NUMBER: Kind = ("a number, 0 or more", _is_number)
POSITIVE: Kind = ("a number above 0", lambda value: _is_number(value) and value > 0)
FLAG: Kind = ("true or false", lambda value: isinstance(value, bool))
TEXTS: Kind = ("a list of texts in quotes", _list_of(TEXT[1]))
TEXT_TABLE: Kind = ("a table of texts in quotes", _table_of(TEXT[1]))

PACK_KEYS: dict[str, Kind] = {
    "format": (f"{PACK_FORMAT}: a higher one needs a newer kit", lambda n: n == PACK_FORMAT),
    "data": TEXTS,
    "loaders": TEXTS,
    "opposites": (
        "a list of pairs of names",
        _list_of(lambda two: TEXTS[1](two) and len(two) == 2),
    ),
    "checkout": TEXT_TABLE,
}
EXERCISE_KEYS: dict[str, Kind] = {
    "title": TEXT,
    "order": ("a number", lambda value: type(value) in (int, float)),
    "optional": FLAG,
    "data": TEXTS,
    "commands": TEXT_TABLE,
    "glossary": TEXT_TABLE,
    "tasks": (
        "one [tasks.NAME] table or more",
        lambda tasks: bool(tasks) and _table_of(lambda task: isinstance(task, dict))(tasks),
    ),
}
TASK_KEYS: dict[str, Kind] = {
    "points": NUMBER,
    "seconds": POSITIVE,
    "hints": TEXTS,
    "by_hand": FLAG,
    "full_seconds": POSITIVE,
    "fixtures_decide": FLAG,
    "target": NUMBER,
    "targets": ("a table of numbers, such as { full = 0.97 }", _table_of(_is_number)),
}


def read_pack(folder: Path) -> tuple[Pack, list[Module]]:
    path = folder / "pack.toml"
    if not path.is_file():
        raise PackError(
            f"{folder} is not a pack: it has no pack.toml. A path in `packs` starts from the "
            "course file's folder, and `autograder new` makes a pack."
        )
    declared = _checked(read_toml(path), PACK_KEYS, (), f"{path}: ")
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
    )
    exercises = sorted(folder.glob("*/exercise.toml"))
    return pack, [read_module(file, file.parent, pack) for file in exercises]


def read_module(path: Path, folder: Path, pack: Pack) -> Module:
    name = folder.name
    if problem := name_problem(name):
        raise PackError(f"{path}: {problem} Rename the exercise.")
    declared = _checked(read_toml(path), EXERCISE_KEYS, ("title", "tasks"), f"{path}: ")
    tasks = []
    for task, fields in declared["tasks"].items():
        _checked(fields, TASK_KEYS, ("points", "seconds", "hints"), f"{path}, [tasks.{task}]: ")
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
        commands=declared.get("commands", {}),
        glossary=declared.get("glossary", {}),
    )


def name_problem(name: str) -> str:
    """Say why a student could not import a file of this name, if they could not."""
    if not (name.isidentifier() and name.isascii()) or keyword.iskeyword(name):
        return f"{name!r} cannot name a Python file. Use letters, digits and _, and a letter first."
    if name in sys.stdlib_module_names or name in TAKEN_NAMES:
        return f"{name!r} is the name of a library, which a student's {name}.py would clash with."
    return ""


def read_text(path: Path) -> str:
    try:
        if path.stat().st_size > MAX_BYTES:
            raise PackError(f"{path} is over the limit of {MAX_BYTES:,} bytes.")
        return path.read_text(encoding="utf-8-sig")
    except UnicodeDecodeError:
        raise PackError(f"{path}: save it as UTF-8.") from None
    except OSError as error:
        raise PackError(f"{path}: {error.strerror}.") from None


def read_toml(path: Path) -> dict[str, Any]:
    try:
        return tomllib.loads(read_text(path))
    except tomllib.TOMLDecodeError as error:
        raise PackError(f"{path}: {error}") from None


def _checked(
    table: dict[str, Any], kinds: dict[str, Kind], needed: tuple[str, ...], where: str
) -> dict[str, Any]:
    for key, value in table.items():
        if key not in kinds:
            raise PackError(f"{where}{unknown_name('key', key, kinds)}")
        if not kinds[key][1](value):
            raise PackError(f"{where}{key} must be {kinds[key][0]}.")
    for key in needed:
        if key not in table:
            raise PackError(f"{where}add {key}, as {kinds[key][0]}.")
    return table
