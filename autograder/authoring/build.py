"""Building an ordinary pack from an exercise in one file. `course/built_packs.py` starts this."""

import ast
import contextlib
import sys
import traceback
import warnings
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any

import tomlkit

from autograder.authoring import beside, function_tasks
from autograder.authoring.declaring import FunctionTask, ModelTask
from autograder.authoring.exercise_file import ExerciseFile, with_cells
from autograder.authoring.prepared import Prepared
from autograder.checks.solved import rules, solution
from autograder.checks.solved.solution import DECLARATION
from autograder.core.errors import PackError, UserError
from autograder.core.storage import write_atomically
from autograder.core.toml_tables import checked
from autograder.course import built_packs, declarations, material, syllabus
from autograder.course.contents import PRIVATE

RULES_FOR_ALL = """\
- Do not change your arguments, unless the task allows it.
- Do not round, unless the task asks for it.
- You can use `print` while you work.
- You can add imports and helper functions, and you can call your other tasks.
- In an example, `>>>` marks code. The lines under it show its result."""
USUAL_HINT = (
    "Read the statement again, one sentence at a time, and find the line of your code for each. "
    "Then work out the example in the message by hand, and compare it with your code's steps."
)


def main() -> None:
    path, pack = map(Path, sys.argv[1:])
    warnings.simplefilter("ignore")
    try:
        build(ExerciseFile(path), pack)
    except UserError as error:
        sys.exit(with_cells(str(error), path))


def build(file: ExerciseFile, pack: Path) -> None:
    name = file.path.stem
    if problem := declarations.name_problem(name):
        raise PackError(f"{file.path}: {problem} Rename the file.")
    if name in (*syllabus.modules(), "data", PRIVATE):
        raise PackError(f"{file.path}: the kit already uses the name {name}. Rename the file.")
    with _faults_of(file):
        names = solution.run_source(file.runnable, file.path, file.path.parent)
    prepared = _prepared(file, {task: names[task] for task in file.tasks})
    files = beside.files_for(file)
    lines = [line for one in prepared.values() for line in one.rules.split("\n")]
    lines += ["from .own_rules import *"] if beside.OWN_RULES in files else []
    files |= {
        "exercise.toml": _declaration(file, names, prepared).encode(),
        "solution.py": _solution(file, prepared).encode(),
        "rules.py": "\n".join([*lines, ""]).encode(),
    }
    for one in prepared.values():
        files |= one.files
    has_functions = any(f"data/{task}.json" in files for task in file.tasks)
    files |= _for_marking(file, names) if has_functions else {}
    for inside, content in files.items():
        write_atomically(pack / name / inside, content)
    write_atomically(pack / "pack.toml", f"format = {declarations.PACK_FORMAT}\n")
    said = "\n".join(f"{name}.{t}: {p.for_author}" for t, p in prepared.items() if p.for_author)
    about = {"origin": str(file.path), "for_author": said}
    write_atomically(pack / declarations.BUILT, tomlkit.dumps(about))
    if has_functions:
        built_packs.run_module(f"{__package__}.recheck", file.path, pack / name)
    syllabus.load([pack])
    material.stub(name)


@contextlib.contextmanager
def _faults_of(file: ExerciseFile, task: str = "") -> Iterator[None]:
    """Any error is told at the last line of the author's that it passed, or else at the task."""
    try:
        yield
    except Exception as error:
        frames = traceback.extract_tb((error.__cause__ or error).__traceback__)
        lines = [frame.lineno for frame in frames if frame.filename == str(file.path)]
        line = lines[-1] if lines else file.tasks[task].lineno if task else 1
        text = str(error) if isinstance(error, UserError) else f"{type(error).__name__}: {error}"
        raise PackError(f"{file.path}:{line}: {f'{task}: ' if task else ''}{text}") from None


def _prepared(file: ExerciseFile, tasks: dict[str, Any]) -> dict[str, Prepared]:
    functions = {n: f for n, f in tasks.items() if isinstance(_about(f), FunctionTask)}
    calls: dict[str, list[solution.Inputs]] = {}
    inner: dict[str, list[solution.Inputs]] = {name: [] for name in functions}
    for name, function in functions.items():
        others = [other for other in functions.values() if other is not function]
        with _faults_of(file, name):
            calls[name] = function_tasks.public_calls(function)
            with function_tasks.recording(others) as seen:
                for inputs in calls[name]:
                    solution.outcome_of(function, inputs)
        for other, found in seen.items():
            inner[other] += found
    prepared = {}
    for name, function in tasks.items():
        with _faults_of(file, name):
            if isinstance(about := _about(function), ModelTask):
                from autograder.authoring import model_tasks

                prepared[name] = model_tasks.prepare(
                    about, function, file.path.stem, file.path.parent
                )
            else:
                compare, needed = file.comparison(name)
                one = function_tasks.prepare(function, calls[name], inner[name], compare)
                prepared[name] = replace(one, rules="\n".join([*needed, one.rules]))
    return prepared


def _about(function: Any) -> FunctionTask | ModelTask:
    return getattr(function, DECLARATION)


def _declaration(file: ExerciseFile, names: dict[str, Any], prepared: dict[str, Prepared]) -> str:
    tasks = {}
    for name, one in prepared.items():
        about = _about(names[name])
        hints = [about.hints] if isinstance(about.hints, str) else list(about.hints)
        keys = {"points": about.points, "seconds": about.seconds, "hints": hints or [USUAL_HINT]}
        with _faults_of(file, name):
            tasks[name] = checked(keys, declarations.TASK_KEYS) | one.keys
    explore = [{"explore": one.explore} for one in prepared.values() if one.explore][:1]
    head = {"title": file.title, "rules": RULES_FOR_ALL, "tasks": tasks}
    return tomlkit.dumps(head | (explore[0] if explore else {}))


def _solution(file: ExerciseFile, prepared: dict[str, Prepared]) -> str:
    text = file.solution({name: one.statement for name, one in prepared.items()})
    calls = [ast.unparse(node) for node in ast.walk(ast.parse(text)) if isinstance(node, ast.Call)]
    opening = "\n".join(call for call in calls if "data_file(" not in call)
    for name in built_packs.named_files(opening, file.path.parent):
        raise PackError(
            f"{file.path}: students do not get {name}, so their code cannot open it. Read it in "
            "`inputs`, and pass its rows to the task."
        )
    return text


def _for_marking(file: ExerciseFile, names: dict[str, Any]) -> dict[str, bytes]:
    """The author's code, and the files that it reads."""
    tables = {a.data for task in file.tasks if isinstance(a := _about(names[task]), ModelTask)}
    found = {f"{PRIVATE}/{rules.SOURCE}": file.runnable.encode()}
    for name, path in built_packs.named_files(file.runnable, file.path.parent).items():
        if name in tables and file.runnable.count(name) == 1:
            continue
        if not path.resolve().is_relative_to(file.path.parent) or Path(name).is_absolute():
            raise PackError(
                f"{file.path}: put {name} in this file's folder, and name it from there."
            )
        found[f"{PRIVATE}/{name}"] = path.read_bytes()
    return found
