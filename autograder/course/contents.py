"""Which files make up a module, and which of them may go where.

Only what is listed here is ever copied, so a stray draft of a solution stays at home.
"""

import functools
from collections.abc import Iterable
from pathlib import Path

from autograder.core import paths
from autograder.core.errors import PackError
from autograder.course import material, syllabus, variants
from autograder.course.declarations import read_text
from autograder.course.model import Module, Pack
from autograder.source import syntax
from autograder.source.reach import closure

SECRET_FILES = ("solution.py", "answers.py")
PRIVATE = "private"
PROBES = "probes.py"


@functools.cache
def code_files(module: Module) -> list[Path]:
    """Return the module's own code, and all that this imports from its pack."""
    pack = module.pack
    parts = ("rules", "probes", "pictures", "explore", variants.PART, *module.commands)
    found = [module.file(part) for part in parts]
    found += [pack.folder / "loaders.py", pack.folder / PROBES]
    return closure(
        (file for file in found if file.is_file()),
        lambda files: [other for file in files for other in imported_by(file, pack)],
    )


def imported_by(file: Path, pack: Pack) -> list[Path]:
    """Return the pack's files that running `file` runs."""
    bases = []
    for name in syntax.imported_names(read_text(file)):
        if dots := len(name) - len(name.lstrip(".")):
            bases.append(file.parents[dots - 1].joinpath(*name[dots:].split(".")))
    candidates = [base.with_suffix(".py") for base in bases]
    candidates += [folder / "__init__.py" for folder in (*bases, *file.parents)]
    inside = [path for path in candidates if path.is_relative_to(pack.folder) and path.is_file()]
    for path in inside:
        if path.name in SECRET_FILES or PRIVATE in path.relative_to(pack.folder).parts[1:]:
            raise PackError(
                f"{file} imports {path.name}, which students must never get. Take the expected "
                "values from a library, from planted data or from an invariant."
            )
    return list(dict.fromkeys(inside))


def files_of(module: Module, private: bool) -> dict[str, Path]:
    """Return all that grades a module, by its path from the pack's folder."""
    pack, code = module.pack, code_files(module)
    declaration = module.folder / "exercise.toml"
    found = {_name(pack, file): file for file in (pack.folder / "pack.toml", declaration, *code)}
    for folder in {module.folder, *(file.parent for file in code)} - {pack.folder}:
        for kind in ("data", PRIVATE) if private else ("data",):
            found |= {_name(pack, f): f for f in paths.files_below(folder / kind).values()}
    wanted = None if module.data is None else (*module.data, *pack.data)
    for name, file in paths.files_below(pack.data_folder).items():
        if wanted is None or name in wanted:
            found[f"data/{name}"] = file
    return dict(sorted(found.items()))


def _name(pack: Pack, file: Path) -> str:
    return file.relative_to(pack.folder).as_posix()


def copy_of(modules: Iterable[Module], private: bool = False) -> dict[str, bytes]:
    """Return the files of a pack that holds just these modules, with stubs for solutions."""
    files: dict[str, bytes] = {}
    for module in modules:
        files |= {name: path.read_bytes() for name, path in files_of(module, private).items()}
        folder = _name(module.pack, module.folder)
        files[f"{folder}/{material.STUB}"] = material.stub_template(module).encode()
        files[f"{folder}/{material.LESSON}"] = material.lesson(module.name).encode()
    return files


def added_packs(names: Iterable[str], private: bool = False) -> tuple[list[str], dict[str, bytes]]:
    """Return copies of the instructors' packs that hold these modules: folders, and files."""
    modules = [syllabus.modules()[name] for name in names]
    folders: list[str] = []
    files: dict[str, bytes] = {}
    for pack in dict.fromkeys(module.pack for module in modules if not module.pack.is_built_in):
        folder = f"packs/{pack.folder.name}"
        folders.append(f"{folder}-{len(folders)}" if folder in folders else folder)
        copied = copy_of([module for module in modules if module.pack is pack], private)
        files |= {f"{folders[-1]}/{name}": content for name, content in copied.items()}
    return folders, files


@functools.cache
def probe_sources(module: Module) -> dict[str, str]:
    """Return the only code of a pack that a worker gets, by the name that imports it."""
    files = [(module.pack, file) for file in code_files(module) if file.name == PROBES]
    # Any pack's loaders may be called, and what they return is declared beside them.
    files += [(pack, pack.folder / PROBES) for pack in syllabus.packs()]
    return {
        syllabus.import_name(pack, file): read_text(file) for pack, file in files if file.is_file()
    }
