"""Faults in a pack that can be seen without running it. Each would else blame a student."""

import ast
import filecmp
from pathlib import Path

from autograder.core import paths
from autograder.core.errors import PackError, unknown_name
from autograder.course import contents, material, solution_markers, syllabus, variants
from autograder.course.declarations import read_text
from autograder.course.model import TARGET, Module, Pack
from autograder.source import syntax

DATA_SUFFIXES = (".csv", ".tsv", ".json", ".npy", ".npz", ".parquet", ".xlsx", ".gz", ".xz", ".zip")


def check_pack(pack: Pack) -> None:
    for rules in pack.folder.glob("*/rules.py"):
        if (
            rules.with_name("solution.py").exists()
            and not rules.with_name("exercise.toml").exists()
        ):
            raise PackError(f"{rules.parent} has no exercise.toml. Add one, to declare its tasks.")
    for module in syllabus.modules().values():
        if module.pack is pack:
            check_module(module)


def check_module(module: Module) -> None:
    for part in ("rules", *[variants.PART] * bool(module.sample_code), *module.commands):
        if not module.file(part).is_file():
            raise PackError(f"{module.file(part)} is missing. `autograder new` writes an example.")
    _check_targets(module)
    _check_data(module)
    for file in contents.code_files(module):
        tree = solution_markers.parsed(read_text(file), file)
        _check_probes(tree, file, module.pack)
        _check_private_paths(tree, file)
        _check_imports(tree, file)
        if file == module.file("rules"):
            _check_rule_names(tree, file, module)


def _check_imports(tree: ast.Module, file: Path) -> None:
    for name in syntax.imported_names(ast.unparse(tree)):
        if name.isidentifier() and file.with_name(f"{name}.py").exists():
            raise PackError(
                f"{file}: import the file beside it with a dot, as `from . import {name}` or "
                f"`from .{name} import ...`."
            )


def _check_targets(module: Module) -> None:
    if match := TARGET.search(material.lesson(module.name)):
        raise PackError(
            f"{module.solution or module.folder}: the lesson has {match[0]}, which is filled in "
            "only for a task. Say it in the task's statement."
        )
    nodes = ast.parse(material.stub_template(module)).body
    statements = {getattr(node, "name", ""): ast.unparse(node) for node in nodes}
    for task in module.tasks:
        for match in TARGET.finditer("\n".join([statements[task.name], *task.hints])):
            if task.target_named(match[1]) is None:
                line = f"targets = {{ {match[1]} = 0.8 }}" if match[1] else "target = 0.8"
                raise PackError(
                    f"{module.folder / 'exercise.toml'}: {task.name} speaks of {match[0]}, which "
                    f"is not declared. Under [tasks.{task.name}], add a line such as: {line}"
                )


def _check_data(module: Module) -> None:
    for name in module.data or ():
        if not (module.pack.data_folder / name).is_file():
            raise PackError(
                f"{module.folder / 'exercise.toml'}: data names {name}, which is not in "
                f"{module.pack.data_folder}. List only files that the pack's exercises share."
            )
    for file in module.folder.glob("*.*"):
        if file.suffix.lower() in DATA_SUFFIXES:
            raise PackError(f"{file}: move it into data/, or into private/ if it is for marking.")
    public = contents.files_of(module, private=False).values()
    for secret in paths.files_below(module.folder / contents.PRIVATE).values():
        for file in public:
            if secret.stat().st_size and filecmp.cmp(file, secret, shallow=False):
                raise PackError(
                    f"{file} is the same as {secret}, and students would get it. "
                    "Give the public file other rows."
                )


def _calls(tree: ast.AST, name: str) -> list[ast.Call]:
    return [
        node
        for node in ast.walk(tree)
        if isinstance(node, ast.Call)
        and node.args
        and name in (getattr(node.func, "id", ""), getattr(node.func, "attr", ""))
    ]


def _check_rule_names(tree: ast.Module, file: Path, module: Module) -> None:
    """Names that are computed are checked when the rules are imported."""
    names = [task.name for task in module.tasks]
    for call in _calls(tree, "rule"):
        if isinstance(first := call.args[0], ast.Constant) and first.value not in names:
            raise PackError(
                f"{file}:{call.lineno}: {unknown_name('task', str(first.value), names)}"
            )


def _check_probes(tree: ast.Module, file: Path, pack: Pack) -> None:
    if file.name == contents.PROBES:
        for other in contents.imported_by(file, pack):
            if other.name not in (contents.PROBES, "__init__.py"):
                raise PackError(
                    f"{file} imports {other.name}, which the student's process never gets. "
                    "Pass what the probe needs as an argument."
                )
        return
    own = {node.name for node in ast.walk(tree) if isinstance(node, ast.FunctionDef)}
    for call in _calls(tree, "probe"):
        if isinstance(call.args[0], ast.Lambda) or getattr(call.args[0], "id", "") in own:
            raise PackError(
                f"{file}:{call.lineno}: a probe runs in the student's process, which never gets "
                "this file. Define it in probes.py, and import it with `from . import probes`."
            )


def _check_private_paths(tree: ast.Module, file: Path) -> None:
    for node in ast.walk(tree):
        match node:
            case ast.BinOp(op=ast.Div(), right=ast.Constant(value=str(text))) if (
                text.split("/")[0] == contents.PRIVATE
            ):
                raise PackError(
                    f"{file}:{node.lineno}: students have no private/, and a message could show "
                    'what it holds. Get the file with student.held_out("NAME").'
                )
