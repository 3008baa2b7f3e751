"""What a new worker is given, before it sees any of the student's code."""

import functools
from collections.abc import Iterable

from autograder.checks import loaders
from autograder.core import paths
from autograder.course import contents, syllabus
from autograder.course.declarations import read_text
from autograder.course.model import Module
from autograder.diagnosis import causes, cost_at_real_size, ranking
from autograder.source import syntax

QUICK_MEMORY = 2 * 2**30
FULL_MEMORY = 8 * 2**30

_STUDENTS_LIBRARIES = (
    "sklearn",
    "scipy",
    "pandas",
    "matplotlib",
    "snowballstemmer",
    "autograder.notebook",
)
_GRADERS_LIBRARIES = ("autograder.probes", "pandas", "sklearn.pipeline")


def libraries_for(module: Module, code: str) -> list[str]:
    """Guess what the worker will import. This only saves time; it judges nothing."""
    # Every task's fork would otherwise import the diagnoses' probes again.
    diagnoses = [ranking.__name__, cost_at_real_size.__name__]
    return [*_libraries(code, _STUDENTS_LIBRARIES), *_graders_libraries(module), *diagnoses]


def setup_for(module: Module) -> tuple[list[str], dict[str, str], list[str], str]:
    """Return the arguments of the worker's `begin`."""
    return _off_limits(), contents.probe_sources(module), list(loaders.declared()), causes.__name__


def _libraries(code: str, libraries: tuple[str, ...]) -> list[str]:
    return libraries_among(syntax.imported_names(code), libraries)


def libraries_among(imported: Iterable[str], libraries: tuple[str, ...]) -> list[str]:
    # A capital letter marks a class, which is no module.
    names = [n for n in imported if n.startswith(libraries) and n.islower()]
    return [name for name in names if ".experimental" not in name and "__" not in name][:200]


@functools.cache
def _graders_libraries(module: Module) -> list[str]:
    """Return what a worker needs to receive this module's probes and inputs."""
    rules = read_text(module.file("rules"))
    # The ready-made checks that the rules use send probes of their own.
    imported = syntax.imported_names(rules)
    for file in sorted((paths.PACKAGE / "checks").glob("*.py")):
        if f"autograder.checks.{file.stem}" in imported:
            rules += read_text(file)
    probes = contents.probe_sources(module).get(
        syllabus.import_name(module.pack, module.file("probes")), ""
    )
    return _libraries(rules, _GRADERS_LIBRARIES) + _libraries(
        probes, _GRADERS_LIBRARIES + _STUDENTS_LIBRARIES
    )


def _off_limits() -> list[str]:
    folders = [pack.data_folder for pack in syllabus.packs()]
    for module in syllabus.modules().values():
        held = filter(None, [module.solution, *module.answers])
        folders += [module.folder, *(file.parent for file in held)]
    origins = [pack.origin for pack in syllabus.packs() if pack.origin]
    return [*map(str, dict.fromkeys(folders)), *origins]
