"""The modules and tasks that this process knows: the kit's own, and those of a course's packs."""

import functools
import importlib
import importlib.machinery
import importlib.util
import sys
import traceback
from collections.abc import Collection, Iterable
from pathlib import Path
from types import ModuleType
from typing import NamedTuple

from autograder.core import paths
from autograder.core.errors import PackError, UserError, unknown_name
from autograder.course import declarations
from autograder.course.model import Module, Pack, Task

__all__ = ["Module", "Task"]


class _Known(NamedTuple):
    added: tuple[Path, ...]
    packs: list[Pack]
    modules: dict[str, Module]
    tasks: dict[str, Task]


_known: _Known | None = None


def load(added: Iterable[Path] = (), only: Collection[str] | None = None) -> None:
    """Know the kit's packs and those in the folders `added`, or just the modules in `only`."""
    global _known
    folders = tuple(added)
    read = [*_built_in(), *map(declarations.read_pack, folders)]
    found: dict[str, Module] = {}
    for module in sorted((m for _, own in read for m in own), key=lambda module: module.order):
        if (rival := found.setdefault(module.name, module)) is not module:
            raise PackError(
                f"{module.folder} and {rival.folder} are both called {module.name}. Rename yours."
            )
    kept = {name: module for name, module in found.items() if only is None or name in only}
    by_id = {task.id: task for module in kept.values() for task in module.tasks}
    _known = _Known(folders, [pack for pack, _ in read], kept, by_id)


def ensure(added: tuple[Path, ...]) -> None:
    """Load these packs, unless they are the ones loaded already."""
    if _current().added != added:
        load(added)


@functools.cache
def _built_in() -> list[tuple[Pack, list[Module]]]:
    return [declarations.read_pack(file.parent) for file in sorted(paths.PACKS.glob("*/pack.toml"))]


def _current() -> _Known:
    if _known is None:
        load()
    assert _known
    return _known


def packs() -> list[Pack]:
    return _current().packs


def modules() -> dict[str, Module]:
    """Return the modules by name, in the order a student takes them."""
    return _current().modules


def tasks() -> dict[str, Task]:
    """Return the tasks by id, in the order a student takes them."""
    return _current().tasks


def import_name(pack: Pack, file: Path) -> str:
    """Return the name under which one of a pack's files is imported."""
    return ".".join([pack.package, *file.relative_to(pack.folder).with_suffix("").parts])


def import_file(pack: Pack, file: Path) -> ModuleType:
    """Run one of a pack's files, once. This is the only way in to a pack's code."""
    if pack.package not in sys.modules and not pack.is_built_in:
        spec = importlib.machinery.ModuleSpec(pack.package, None, is_package=True)
        spec.submodule_search_locations = [str(pack.folder)]
        sys.modules[pack.package] = importlib.util.module_from_spec(spec)
    try:
        return importlib.import_module(import_name(pack, file))
    except PackError:
        raise
    except Exception as error:
        raise PackError(describe_fault(error, pack)) from error


def describe_fault(error: Exception, pack: Pack) -> str:
    """Return an exception in words, after the last line of the pack that it passed through."""
    frames = traceback.extract_tb(error.__traceback__)
    own = [frame for frame in frames if Path(frame.filename).is_relative_to(pack.folder)]
    place = f"{own[-1].filename}:{own[-1].lineno}: " if own else ""
    return f"{place}{type(error).__name__}: {str(error)[:300]}"


def find_module(name: str) -> Module:
    """Look a module up by its name, or by its file's path as a shell completes it."""
    stem = Path(name).name.removesuffix(".py")
    if stem not in modules():
        raise unknown_name("module", name, modules())
    return modules()[stem]


def find_task(name: str) -> Task:
    task, *others = find_tasks(name)
    if others:
        raise UserError(f'Name one task of {name}, such as "{task.id}".')
    return task


def find_tasks(name: str) -> tuple[Task, ...]:
    """Return the tasks meant by a module's name, a task's id, or a unique task name."""
    if name in tasks():
        return (tasks()[name],)
    if name in modules() or name.endswith(".py"):
        return find_module(name).tasks
    named = tuple(task for task in tasks().values() if task.name == name)
    if len(named) > 1:
        raise UserError(f"Which {name}: {' or '.join(task.id for task in named)}?")
    if not named:
        short_names = [] if "." in name else [task.name for task in tasks().values()]
        raise unknown_name("module or task", name, [*modules(), *(short_names or tasks())])
    return named
