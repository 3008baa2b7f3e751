"""`autograder init --notebooks`: a notebook for each module, for someone who works alone."""

import itertools
from dataclasses import replace
from pathlib import Path

from autograder.core import paths
from autograder.core.storage import write_atomically
from autograder.course import carried, syllabus
from autograder.course.notebooks import practice_notebook
from autograder.course.settings import Settings
from autograder.feedback.terminal import Screen
from autograder.pictures.declared import illustrations


def write_notebooks(
    folder: Path, course: Settings | None, screen: Screen
) -> tuple[list[str], list[str]]:
    """Write the notebooks that a workspace lacks. Return those written, and those left alone."""
    settings = course or replace(Settings(), task_ids=tuple(syllabus.tasks()))
    modules = [syllabus.modules()[name] for name in settings.modules]
    written: list[str] = []
    kept: list[str] = []
    for module, following in itertools.zip_longest(modules, modules[1:]):
        name = f"{paths.NOTEBOOKS}/{module.name}.ipynb"
        if (folder / name).exists() or (folder / name).is_symlink():
            kept.append(name)
            continue
        exercise = carried.packed_if_it_fits(module, settings)
        with screen.busy(f"Drawing the pictures of {module.name}"):
            notebook = practice_notebook(
                module, settings, illustrations(module), following, exercise
            )
        write_atomically(folder / name, notebook)
        written.append(name)
    return written, kept
