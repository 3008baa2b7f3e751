"""Keeping a notebook's verdicts in the workspace that it lies in, for `autograder list`."""

from autograder.core import paths
from autograder.core.errors import UserError
from autograder.core.result import TaskResult
from autograder.course import syllabus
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
    study, task, names = Study(root), syllabus.tasks()[result.id], kernel.namespace()
    saved = study.saved_cells(task.module)
    # A kernel that has not yet run the cells which the answer needs says nothing about it.
    if result.passed or task_fingerprints.reached_in_cells(saved, task).keys() <= names.keys():
        study.progress.record([of_notebook(result, tier, names.get("_ih", []), saved)])
