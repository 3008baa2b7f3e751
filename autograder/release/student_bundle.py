"""A folder to hand out: the stubs or the notebooks, and a copy of the kit to grade them."""

import contextlib
import json
from pathlib import Path

from autograder import __version__
from autograder.core import paths
from autograder.core.errors import UserError
from autograder.core.toml_tables import read_toml
from autograder.course import carried, material, syllabus
from autograder.course.notebooks import ALONE_TO_HAND_IN, practice_notebook
from autograder.course.settings import COURSE_FILE, MAX_COURSE_BYTES, Settings, course_files
from autograder.release.kit_copy import kit_files, pins, project, requirements, template
from autograder.release.released_files import ReleaseChanges, write_release
from autograder.release.student_wheel import student_wheel


def _refuse_private(folder: Path) -> None:
    for private in ("solutions", "source"):
        if (folder / private).is_dir():
            raise UserError(f"{folder} holds {private}/, which students must not get.")
    if folder.resolve().is_relative_to(paths.PACKAGE):
        raise UserError(f"{folder} is inside the kit's own package. Choose another folder.")
    if (folder / "pack.toml").exists():
        raise UserError(f"{folder} is a pack, which students must not get. Choose another folder.")


def _backups_of(folder: Path) -> Path:
    """Outside the folder, since all of that is handed out."""
    return folder.resolve().with_name(f"{folder.resolve().name}-replaced")


def release_notebooks(folder: Path, settings: Settings, force: bool) -> ReleaseChanges:
    """Write notebooks that each need only the wheel beside them."""
    from autograder.pictures.declared import illustrations

    _refuse_private(folder)
    if (folder / COURSE_FILE).exists():
        raise UserError(f"{folder} holds a course file. Give the notebooks a folder of their own.")
    files, policy = {"requirements.txt": requirements()}, settings.policy
    for module in map(syllabus.find_module, settings.modules):
        exercise = carried.packed(module, settings)
        files[f"{module.name}.ipynb"] = practice_notebook(
            module, settings, illustrations(module), None, exercise, ALONE_TO_HAND_IN
        )
    if policy.due or policy.manual:
        readme = material.bundle_readme(policy.name, [], policy.due, policy.manual)
        files["README.md"] = readme.encode()
    files.update([student_wheel()])
    return write_release(folder, files, force, _backups_of(folder), remove_stale=("",))


def release_bundle(folder: Path, settings: Settings, force: bool) -> ReleaseChanges:
    _refuse_private(folder)
    name, earlier = settings.policy.name, _name_of_bundle_in(folder)
    if earlier and name != earlier and not force:
        raise UserError(f"{folder} is the bundle of {earlier}. Give this one a folder of its own.")
    files = kit_files(settings.modules) | course_files(settings)
    for module in settings.modules:
        files[f"exercises/{module}.py"] = material.stub(module, settings.tasks).encode()
    readme = material.bundle_readme(
        name, settings.modules, settings.policy.due, settings.policy.manual
    )
    files |= {
        "README.md": readme.encode(),
        "pyproject.toml": template(
            "student_pyproject.txt",
            version=__version__,
            python=project()["requires-python"],
            dependencies=json.dumps([*project()["dependencies"], *pins()], indent=4),
        ),
        ".gitignore": template("student_gitignore.txt"),
        # Checksums cover the data, so Git must not touch its line ends.
        ".gitattributes": b"**/packs/** -text\n",
    }
    stale = ("autograder/", "packs/", "exercises/")
    return write_release(folder, files, force, _backups_of(folder), remove_stale=stale)


def _name_of_bundle_in(folder: Path) -> str:
    with contextlib.suppress(UserError):
        return read_toml(folder / COURSE_FILE, MAX_COURSE_BYTES).get("name", "")
    return ""
