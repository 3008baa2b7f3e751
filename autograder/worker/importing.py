"""Let a student's files import one another, and keep the answers out of their reach."""

import importlib
import importlib.machinery
import os
import sys
import types
from pathlib import Path
from typing import Any

PACKAGE = "exercises"
OFF_LIMITS = ("solutions", "autograder.graders")


class OffLimitsError(ImportError):
    pass


class _OwnFilesFinder:
    """Makes `import metrics` mean `exercises.metrics`, so that both give one module."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder

    def find_spec(self, name: str, *_: Any) -> importlib.machinery.ModuleSpec | None:
        if name in OFF_LIMITS:
            raise OffLimitsError(name)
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


def install(folder: Path) -> None:
    """Make `folder` the package `exercises`."""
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
            if path.startswith(prefixes):
                raise OffLimitsError(os.path.basename(path))

    sys.addaudithook(check)
