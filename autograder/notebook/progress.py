"""Keeping a notebook's verdicts in the workspace that it lies in, for `autograder list`."""

from autograder.core import paths
from autograder.core.errors import UserError
from autograder.core.result import TaskResult
from autograder.course import syllabus
from autograder.course.settings import handed_out_course
from autograder.notebook import kernel
from autograder.study import task_fingerprints
from autograder.study.progress import of_notebook
from autograder.study.standings import Study


def remember(result: TaskResult, tier: str) -> None:
    try:
        root = paths.find_workspace()
    except UserError:
        return  # Outside a workspace, as on Colab, there is nowhere to keep it.
    if not (root / paths.NOTEBOOKS).is_dir() or kernel.run_by_nbgrader():
        return
    # The workspace loads its own course, which need not be the one that the notebook carries.
    try:
        study = Study(root)
        if result.id in syllabus.tasks():
            _record(study, result, tier)
    finally:
        handed_out_course.cache_clear()
        handed_out_course()


def _record(study: Study, result: TaskResult, tier: str) -> None:
    task, names = syllabus.tasks()[result.id], kernel.namespace()
    saved = study.saved_cells(task.module)
    # A kernel that has not yet run the cells which the answer needs says nothing about it.
    if result.passed or task_fingerprints.reached_in_cells(saved, task).keys() <= names.keys():
        study.progress.record([of_notebook(result, tier, kernel.history(), saved)])
