"""A folder to hand out: the stubs, and a copy of the kit to grade them."""

import contextlib
import json
from pathlib import Path

from autograder import __version__
from autograder.core import paths
from autograder.core.errors import UserError
from autograder.core.toml_tables import read_toml
from autograder.course import material
from autograder.course.settings import COURSE_FILE, MAX_COURSE_BYTES, Settings, course_files
from autograder.release.kit_copy import kit_files, pins, project, template
from autograder.release.released_files import ReleaseChanges, write_release


def release_bundle(folder: Path, settings: Settings, force: bool) -> ReleaseChanges:
    for private in ("solutions", "source"):
        if (folder / private).is_dir():
            raise UserError(f"{folder} holds {private}/, which students must not get.")
    if folder.resolve().is_relative_to(paths.PACKAGE):
        raise UserError(f"{folder} is inside the kit's own package. Choose another folder.")
    if (folder / "pack.toml").exists():
        raise UserError(f"{folder} is a pack, which students must not get. Choose another folder.")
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
    # Outside the folder, since all of that is handed out.
    backups = folder.resolve().with_name(f"{folder.resolve().name}-replaced")
    return write_release(
        folder, files, force, backups, remove_stale=("autograder/", "packs/", "exercises/")
    )


def _name_of_bundle_in(folder: Path) -> str:
    with contextlib.suppress(UserError):
        return read_toml(folder / COURSE_FILE, MAX_COURSE_BYTES).get("name", "")
    return ""
