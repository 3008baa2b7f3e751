"""An nbgrader course folder: its assignments, and the config that marks it truly."""

import re
from dataclasses import replace
from pathlib import Path

from autograder.core.storage import write_atomically
from autograder.course import carried, syllabus
from autograder.course.notebooks import source_notebook
from autograder.course.settings import PUBLIC_SEED, Settings, course_files
from autograder.course.source_folder import CONFIG
from autograder.release.kit_copy import requirements
from autograder.release.nbgrader.marking_folder import MARKING, seed_of
from autograder.release.nbgrader.released_cells import with_record
from autograder.release.released_files import ReleaseChanges, write_release
from autograder.release.unapplied import warn_of_unapplied

REPLACED = "replaced"

NEW_CONFIG = """\
c = get_config()  # noqa: F821

c.CourseDirectory.course_id = "{course_id}"

# The folder through which work is handed out and in. Everyone must be able to write to it,
# and students need these same two settings. Keep it outside this course, which holds solutions.
# c.Exchange.root = "/srv/nbgrader/exchange"

# Seconds for each of a student's own cells. The kit's tests have their own limits.
c.ExecutePreprocessor.timeout = 60
"""

KIT_IMPORT = "from autograder.release.nbgrader_setup import configure"
KIT_CONFIG = f"""
# classification-kit needs these two lines, last: they have the kit mark its test cells.
{KIT_IMPORT}  # noqa: E402
configure(get_config())  # noqa: F821
"""


def assignments_of(settings: Settings) -> dict[str, list[str]]:
    """Return the modules of each assignment: one for all if the course has a name."""
    name = settings.policy.folder_name
    return {name: settings.modules} if name else {module: [module] for module in settings.modules}


def release_course(folder: Path, settings: Settings, force: bool) -> ReleaseChanges:
    from autograder.pictures.declared import illustrations

    # The copy of an instructor's pack that marking uses holds no solutions.
    released = [syllabus.modules()[module] for module in settings.modules]
    has_solutions = all(module.pack.is_built_in and module.solution for module in released)
    warn_of_unapplied(settings.policy, "nbgrader", has_solutions)
    if not has_solutions:
        settings = replace(settings, policy=replace(settings.policy, follow_through=False))
    files: dict[str, bytes] = {}
    for name, modules in assignments_of(settings).items():
        own = replace(settings, task_ids=tuple(t.id for t in settings.tasks if t.module in modules))
        declared = [syllabus.modules()[module] for module in modules]
        for module in declared:
            exercise = carried.packed_if_it_fits(module, settings)
            notebook = source_notebook(module, settings, illustrations(module), exercise)
            files[f"source/{name}/{module.name}.ipynb"] = with_record(notebook)
        files[f"source/{name}/requirements.txt"] = requirements()
        own = replace(own, seed=PUBLIC_SEED)
        # `validate` uses the copy beside the notebook, and `autograde` trusts only its own.
        copies = {MARKING: course_files(own, for_marking=True)}
        if own.targets or not all(module.pack.is_built_in for module in declared):
            copies["source"] = course_files(own)
        for top, copied in copies.items():
            files |= {f"{top}/{name}/{file}": content for file, content in copied.items()}
    redone = tuple(
        f"{top}/{name}/packs/" for top in ("source", MARKING) for name in assignments_of(settings)
    )
    outcome = write_release(folder, files, force, folder / REPLACED, remove_stale=redone)
    outcome.written = [name for name in outcome.written if "/packs/" not in name]
    for name in assignments_of(settings):
        seed_of(folder, name, settings.seed)
    changed = outcome.extended if (folder / CONFIG).exists() else outcome.written
    if _configure(folder):
        changed.append(CONFIG)
    return outcome


def _configure(folder: Path) -> bool:
    """Add the kit's lines to the config, which is the instructor's and is never replaced."""
    path = folder / CONFIG
    course_id = re.sub(r"[^A-Za-z0-9_-]+", "-", folder.resolve().name).strip("-") or "course"
    config = path.read_bytes() if path.exists() else NEW_CONFIG.format(course_id=course_id).encode()
    if KIT_IMPORT.encode() in config:
        return False
    write_atomically(path.resolve(), config + KIT_CONFIG.encode())
    return True
