"""What a course's `nbgrader_config.py` calls, to change the defaults that give untrue marks."""

import ast
import os
from typing import Any

from traitlets.config import Application

from autograder.course import syllabus
from autograder.course.notebooks import TEST_CALL
from autograder.course.settings import Settings
from autograder.notebook.marking import COURSE_VARIABLE, marking_settings

NBGRADER_CELL_SECONDS = 30

# A task's limit leaves out starting up and waiting for a core. nbgrader's clock does not.
STARTING_SECONDS = 120
BUSY_MACHINE_FACTOR = 5


def configure(config: Any) -> None:
    config.Autograde.sanitize_preprocessors.insert(0, "autograder.release.repair.RepairCells")
    from autograder.release.validating import allow_pasted_cells

    allow_pasted_cells()
    config.Execute.skip_cells_with_tag = ""
    theirs = _setting(config, "timeout_func", None)

    def seconds_for(cell: Any) -> int | None:
        # The application's settings include other config files and the command line.
        settings = Application.instance().config if Application.initialized() else config
        own = _setting(settings, "timeout", _setting(config, "timeout", NBGRADER_CELL_SECONDS))
        return _test_seconds(cell.source) or (theirs(cell) if theirs else own)

    config.Execute.timeout_func = seconds_for
    if course := os.environ.get(COURSE_VARIABLE):
        # Each notebook runs in a folder of its own.
        os.environ[COURSE_VARIABLE] = os.path.abspath(course)


def _setting(config: Any, name: str, default: Any) -> Any:
    """Return what the instructor has set for the class that runs cells, or for one of its bases."""
    sections = (config[section] for section in ("Execute", "ExecutePreprocessor", "NotebookClient"))
    values = (section[name] for section in sections if name in section)
    # What comes from the command line is still text.
    found = next(values, default)
    return ast.literal_eval(found) if isinstance(found, str) else found


def _test_seconds(source: str) -> int | None:
    """Return a limit for a test cell that its task's own limit always comes before."""
    call = TEST_CALL.search(source)
    if not call or call["task"] not in syllabus.tasks():
        return None
    task = syllabus.tasks()[call["task"]]
    settings = Settings(call["tier"] or Settings.tier, time_factor=float(call["factor"] or 1))
    if os.environ.get("NBGRADER_EXECUTION") == "autograde":
        settings = marking_settings(settings, os.environ)
    on_all_data = (settings.uses_all_data(task) and task.full_seconds) or 0
    seconds = (task.seconds + on_all_data) * settings.time_factor
    return round(STARTING_SECONDS + BUSY_MACHINE_FACTOR * seconds)
