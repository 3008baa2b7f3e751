"""Let a student's files import one another, and keep the answers out of their reach."""

import importlib
import importlib.machinery
import os
import sys
import types
from pathlib import Path
from typing import Any

from autograder.worker import wire
from autograder.worker.inside import compiling

PACKAGE = "exercises"


class OffLimitsError(ImportError):
    pass


class _Loader(importlib.machinery.SourceFileLoader):
    def exec_module(self, module: types.ModuleType) -> None:
        compiling.run_file(self.path, vars(module))


class _OwnFilesFinder:
    """Makes `import metrics` mean `exercises.metrics`, so that both give one module."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder

    def find_spec(self, name: str, path: Any, *_: Any) -> importlib.machinery.ModuleSpec | None:
        if name == "solutions":
            raise OffLimitsError(name)
        if name.startswith(f"{PACKAGE}."):
            spec = importlib.machinery.PathFinder.find_spec(name, path)
            if spec and spec.origin and spec.origin.endswith(".py"):
                spec.loader = _Loader(name, spec.origin)
            return spec
        if "." in name or name in sys.stdlib_module_names:
            return None
        if (self.folder / f"{name}.py").is_file() or (self.folder / name / "__init__.py").is_file():
            return importlib.machinery.ModuleSpec(name, self)  # type: ignore[arg-type]
        return None

    def create_module(self, spec: importlib.machinery.ModuleSpec) -> None:
        return None

    def exec_module(self, placeholder: types.ModuleType) -> None:
        name = placeholder.__name__
        sys.modules[name] = importlib.import_module(f"{PACKAGE}.{name}")


class _ProbeFinder:
    """Serves the probes that the grader has sent, and refuses the rest of every pack."""

    def __init__(self, sources: dict[str, str]) -> None:
        self.sources = sources

    def find_spec(self, name: str, *_: Any) -> importlib.machinery.ModuleSpec | None:
        if name in self.sources:
            return importlib.machinery.ModuleSpec(name, self)  # type: ignore[arg-type]
        if any(known.startswith(f"{name}.") for known in self.sources):
            return importlib.machinery.ModuleSpec(name, None, is_package=True)
        if name.startswith(wire.PACKS):
            raise OffLimitsError(name)
        return None

    def create_module(self, spec: importlib.machinery.ModuleSpec) -> None:
        return None

    def exec_module(self, module: types.ModuleType) -> None:
        exec(compile(self.sources[module.__name__], module.__name__, "exec"), vars(module))


def offer_probes(sources: dict[str, str]) -> None:
    sys.meta_path.insert(0, _ProbeFinder(sources))


def install(folder: Path) -> None:
    """Make `folder` the package `exercises`."""
    compiling.add_builtins()
    package = types.ModuleType(PACKAGE)
    package.__path__ = [str(folder)]
    sys.modules[PACKAGE] = package
    sys.meta_path.insert(0, _OwnFilesFinder(folder))
    # For folders without __init__.py, and for processes that the student's code starts.
    sys.path += [str(folder), str(folder.parent)]


def refuse_to_open(folders: list[str]) -> None:
    """Stop a shortcut through open() or a path-based import. Only a sandbox stops an attack."""
    prefixes = tuple(os.path.join(folder, "") for folder in folders)

    def check(event: str, arguments: tuple) -> None:
        if event == "open" and isinstance(arguments[0], str | os.PathLike):
            path = os.path.abspath(os.fsdecode(arguments[0]))
            if os.path.join(path, "").startswith(prefixes):
                raise OffLimitsError(os.path.basename(path))

    sys.addaudithook(check)
