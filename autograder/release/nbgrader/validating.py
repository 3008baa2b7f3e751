"""`nbgrader validate`, with the kit's test cells graded as they will be marked."""

from dataclasses import replace
from html import escape
from pathlib import Path
from typing import Any

import nbformat
from nbgrader.preprocessors import Execute
from nbgrader.validator import Validator

from autograder.classroom.intake.answers import answers_among, files_in
from autograder.classroom.intake.people import Participant
from autograder.classroom.marks.student_report import StudentReport
from autograder.classroom.run.item_marks import mark_items
from autograder.core.errors import UserError
from autograder.core.file_listing import Entry
from autograder.course import syllabus
from autograder.course.settings import Settings, read_course, workspace_course
from autograder.course.source_notebooks import is_graded_code, kit_tests
from autograder.grading.jobs import Confinement
from autograder.release.nbgrader import cell_marks, released_cells
from autograder.release.nbgrader.released_cells import RECORD
from autograder.source import carrying_cell
from autograder.source.notebooks import grade_id
from autograder.worker.host import sandbox


class KitValidator(Validator):
    def validate(self, filename: str) -> Any:
        self._path = Path(filename).absolute()
        self._doubts: list[str] = []
        try:
            found = super().validate(filename)
        except UserError as error:
            found, self._doubts = {}, [str(error)]
        # Only a failure is shown to a student who clicks Validate.
        for said in dict.fromkeys(self._doubts):
            failure = {"source": self._path.name, "error": escape(said), "raw_error": said}
            found["failed"] = [failure, *found.get("failed", [])]
        return found

    def _preprocess(self, notebook: Any) -> Any:
        _unmark_copies(notebook)
        _restore_tests(notebook)
        if not kit_tests(notebook.cells):
            return super()._preprocess(notebook)
        path = next(filter(None, map(workspace_course, self._path.parents)), None)
        course = read_course(path) if path else Settings()
        syllabus.load(course.packs)
        if not path and any(carrying_cell.packed_in(cell.source) for cell in notebook.cells):
            raise UserError(
                "Validating needs the files that came with this notebook. Move it back into its "
                "folder. Or restart the kernel and run all cells, which needs no other file."
            )
        source = cell_marks.source_of(
            self._path.stem, notebook.cells, "python", Execute(parent=self)
        )
        shows_output = source.shows_output or self.validate_all
        source = replace(source, stage="validate", shows_output=shows_output)
        settings = Settings(packs=course.packs, targets=course.targets)
        settings = cell_marks.with_tests(settings, [source])
        limits = cell_marks.stated_limits([(source, released_cells.default_tier(notebook))])
        student = Participant("student", entries=self._files(source.kit_modules, settings))
        # A student's own machine may have no sandbox, and needs none for their own code.
        confinement = Confinement(not sandbox.why_unavailable())
        records: list[StudentReport] = []
        mark_items([student], settings, confinement, cell_marks.run_apart, records.append, limits)
        for cell in filter(is_graded_code, notebook.cells):
            cell.outputs = []
        cell_marks.show_marks(notebook, source, records[0])
        return notebook

    def _files(self, modules: list[str], settings: Settings) -> list[Entry]:
        """Return the folder without this notebook's rivals, and say if marking would take one."""
        files = files_in(self._path.parent)
        while True:
            works = answers_among(files, modules, settings.task_ids).values()
            others = [
                work for work in works if work.rivals or work.file not in ("", self._path.name)
            ]
            rivals = {name for w in others for name in (*w.rivals, w.file)} - {self._path.name}
            kept = [file for file in files if not any(_holds(file, name) for name in rivals)]
            if len(kept) == len(files):
                return files
            instead = (
                others[0].problem or f"{others[0].file} would be marked, and not this notebook."
            )
            self._doubts = self._doubts or [f"{instead} Remove the wrong file before you hand in."]
            files = kept


def _holds(file: Entry, path: str) -> bool:
    """Whether this is the file at `path`, or the archive that it is in."""
    return f"{path}/".startswith(f"{file.shown}/")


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
