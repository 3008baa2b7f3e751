"""What an author who outgrows one file adds beside it. Several exercises may share a folder."""

import re
from pathlib import Path

from autograder.authoring.exercise_file import ExerciseFile
from autograder.core import paths
from autograder.core.errors import PackError, unknown_name
from autograder.course import built_packs
from autograder.course.declarations import read_text
from autograder.source import syntax
from autograder.source.reach import closure

OWN_RULES = "own_rules.py"
# How each file names the task that a part of it is for.
NAMING = {
    "rules.py": r"""@rule\(\s*["'](\w+)""",
    "pictures.py": r"""@picture\([^,]+,\s*["'](\w+)""",
    "answers.py": r"(?m)^# %% (\w+) \|",
}


def files_for(file: ExerciseFile) -> dict[str, bytes]:
    """Return those that speak of this exercise's tasks, and all that they import and open."""
    folder = file.path.parent
    start = [folder / name for name in NAMING if _is_for(file, folder / name)]
    code = closure(start, lambda found: [other for one in found for other in _imported_by(one)])
    files = {OWN_RULES if one.name == "rules.py" else one.name: one.read_bytes() for one in code}
    text = "\n".join(read_text(one) for one in code if one.name != "answers.py")
    for kind in ("data", "private"):
        named = built_packs.named_files(text, folder / kind)
        below = paths.files_below(folder / kind)
        files |= {f"{kind}/{name}": below[name].read_bytes() for name in named if name in below}
    return files


def _is_for(file: ExerciseFile, path: Path) -> bool:
    named = set(re.findall(NAMING[path.name], read_text(path))) if path.is_file() else set()
    others = [one for one in file.path.parent.iterdir() if _is_exercise(one)]
    for name in sorted(named - file.tasks.keys()):
        if not any(f"def {name}(" in one.read_text(encoding="utf-8-sig") for one in others):
            raise PackError(f"{path}: {unknown_name('task', name, file.tasks)}")
        if named & file.tasks.keys():
            raise PackError(
                f"{path} is for two exercises, and would be handed out with each. Give each "
                "exercise a folder of its own."
            )
    return bool(named & file.tasks.keys())


def _is_exercise(path: Path) -> bool:
    is_code = path.suffix.lower() in built_packs.SUFFIXES and path.is_file()
    return is_code and b"autograder.authoring" in path.read_bytes()


def _imported_by(path: Path) -> list[Path]:
    names = (name for name in syntax.imported_names(read_text(path)) if name.startswith("."))
    found = [path.with_name(f"{name.split('.')[1]}.py") for name in names if name.strip(".")]
    for other in filter(Path.is_file, found):
        if _is_exercise(other):
            raise PackError(
                f"{path} imports {other.name}, whose solutions students must never get."
            )
    return list(filter(Path.is_file, found))
