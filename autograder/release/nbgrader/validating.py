"""`nbgrader validate`, with the kit's test cells graded as they will be marked."""

import contextlib
import shutil
import tempfile
from html import escape
from pathlib import Path
from typing import Any

import nbformat
from nbgrader.preprocessors import Execute
from nbgrader.validator import Validator

from autograder.classroom.intake.answers import Work, find_answers
from autograder.core.errors import UserError
from autograder.course import syllabus
from autograder.course.settings import Settings, read_course, workspace_course
from autograder.grading.jobs import Confinement
from autograder.release.nbgrader import cell_marks, released_cells
from autograder.release.nbgrader.handed_in import HandedIn
from autograder.release.nbgrader.own_cells import (
    NotebookRun,
    needs_running,
    new_launcher,
    own_cells,
)
from autograder.release.nbgrader.released_cells import RECORD, KitTest, is_graded_code
from autograder.source.notebooks import grade_id
from autograder.worker.host import sandbox

VARIABLES = {"NBGRADER_EXECUTION": "validate", "NBGRADER_VALIDATING": "1"}


class KitValidator(Validator):
    def validate(self, filename: str) -> Any:
        self._path = Path(filename).absolute()
        try:
            return super().validate(filename)
        except UserError as error:
            said = str(error)
            return {
                "failed": [{"source": self._path.name, "error": escape(said), "raw_error": said}]
            }

    def _preprocess(self, notebook: Any) -> Any:
        _unmark_copies(notebook)
        _restore_tests(notebook)
        tests = released_cells.kit_tests({grade_id(c): c for c in notebook.cells if grade_id(c)})
        if not tests:
            return super()._preprocess(notebook)
        # A student's own machine may have no sandbox, and needs none for their own code.
        confinement = Confinement(not sandbox.why_unavailable())
        results = self._results(tests, released_cells.default_tier(notebook), confinement)
        for cell in filter(is_graded_code, notebook.cells):
            cell.outputs = []
        if self.validate_all or needs_running(notebook.cells, tests):
            files = HandedIn(self._path.parent, {}, {}).files_beside()
            with contextlib.closing(new_launcher(confinement)) as launcher:
                run = NotebookRun(launcher, Execute(parent=self), files, VARIABLES)
                run.run(own_cells(notebook.cells, tests))
        for cell in notebook.cells:
            if test := tests.get(grade_id(cell)):
                cell_marks.show_verdict(cell, test, results)
        return notebook

    def _results(
        self, tests: dict[str, KitTest], default_tier: str, confinement: Confinement
    ) -> cell_marks.Results:
        path = next(filter(None, map(workspace_course, self._path.parents)), None)
        course = read_course(path) if path else Settings()
        syllabus.load(course.packs)
        settings = Settings(packs=course.packs, targets=course.targets)
        modules = cell_marks.module_settings([(tests, default_tier)], settings)
        works = {module: self._work(module, own) for module, own in modules.items()}
        results: cell_marks.Results = {}
        cell_marks.grade_all([(works, results.update)], modules, confinement)
        return results

    def _work(self, module: str, settings: Settings) -> Work:
        """Return this file's work, and say so if marking would take another file's."""
        marked = find_answers(self._path.parent, [module], settings.task_ids)[module]
        if marked.file == self._path.name:
            return marked
        if marked.file or marked.state == "ambiguous":
            instead = marked.problem or f"{marked.file} would be marked, and not this notebook."
            self.log.warning("Before you hand in this folder, remove the wrong file. %s", instead)
        with tempfile.TemporaryDirectory() as alone:
            shutil.copy(self._path, Path(alone, f"{module}.ipynb"))
            return find_answers(Path(alone), [module], settings.task_ids)[module]


def _unmark_copies(notebook: Any) -> None:
    """Of several copies of a marked cell, the last keeps its role, as it does in marking."""
    seen = set()
    for cell in reversed(notebook.cells):
        name = grade_id(cell)
        if name and name in seen:
            del cell.metadata["nbgrader"]
        seen.add(name)


def _restore_tests(notebook: Any) -> None:
    present = set(map(grade_id, notebook.cells))
    for cell in notebook.metadata.get(RECORD, {}).get("tests", []):
        if grade_id(cell) not in present:
            notebook.cells.append(nbformat.from_dict(cell | {"source": "".join(cell["source"])}))
