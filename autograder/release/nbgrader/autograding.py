"""`nbgrader autograde`, with the kit's assignments marked by the code of `autograder grade`.

nbgrader still copies the files, keeps the gradebook and charges for lateness. It runs no cell.
"""

import contextlib
import fnmatch
import glob
import os
import re
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any

from nbconvert.preprocessors import ExecutePreprocessor
from nbgrader.api import Gradebook, MissingEntry
from nbgrader.converters import Autograde, NbGraderException
from nbgrader.preprocessors import ClearOutput, Execute
from nbgrader.utils import temp_attrs
from traitlets.utils.importstring import import_item

from autograder.classroom.intake.answers import files_in
from autograder.classroom.intake.people import Participant
from autograder.classroom.marks.student_report import StudentReport
from autograder.classroom.run.item_marks import mark_items
from autograder.core.errors import UserError
from autograder.core.storage import write_atomically
from autograder.course.source_folder import files_beside
from autograder.course.source_notebooks import SourceNotebook
from autograder.grading.jobs import Confinement
from autograder.release.nbgrader import cell_marks, marking_folder, released_cells
from autograder.release.nbgrader.gradebook_state import released_notebooks, unmarked_tests
from autograder.release.nbgrader.handed_in import HandedIn
from autograder.release.nbgrader.released_cells import Released
from autograder.source import notebooks
from autograder.worker.host import sandbox

NO_SANDBOX_VARIABLE = "AUTOGRADER_NO_SANDBOX"


class KitAutograde(Autograde):
    assignments: dict[str, list[str]]
    notebooks: list[str]
    _marked: StudentReport | None = None  # Set while a submission of the kit's is converted.

    def start(self) -> None:
        try:
            super().start()
        except (UserError, OSError) as error:
            self.log.error("%s", error)
            raise NbGraderException(str(error)) from None

    def _gradebook(self) -> Any:
        return Gradebook(self.coursedir.db_url, self.coursedir.course_id)

    def init_notebooks(self) -> None:
        """Also take the submissions in which no notebook has the right name."""
        self._released: dict[str, dict[str, Released]] = {}
        self._students: dict[str, dict[str, str]] = {}  # By assignment: each folder's student.
        names = self._format_source("(?P<assignment>.*)", "(?P<student>.*)", escape=True)
        wanted = self._format_source(self.coursedir.assignment_id, self.coursedir.student_id)
        folders = sorted(filter(os.path.isdir, glob.glob(wanted)))
        with self._gradebook() as gradebook:
            for found in filter(None, (re.match(names, folder) for folder in folders)):
                name = found["assignment"]
                if name not in self._released:
                    self._released[name] = released_notebooks(gradebook, name)
                if self._released[name]:
                    self._students.setdefault(name, {})[found.string] = found["student"]
        ours = {folder for students in self._students.values() for folder in students}
        self.assignments = {}
        if not ours:
            super().init_notebooks()
            return
        if len(ours) < len(folders):
            with contextlib.suppress(NbGraderException):
                super().init_notebooks()
        self.assignments = {
            key: found for key, found in self.assignments.items() if key not in ours
        }
        if not Execute(parent=self).enabled:
            raise UserError("Saved output never marks the kit's tests. Leave out --no-execute.")
        self._confinement = self._confine()
        # Now, while a relative path still means what the instructor meant by it.
        self._asked = marking_folder.instructors_settings(os.environ)

    def _confine(self) -> Confinement:
        private = filter(None, [self.coursedir.root, os.getenv(marking_folder.COURSE_VARIABLE)])
        hidden = tuple(Path(path).resolve() for path in private)
        if os.getenv(NO_SANDBOX_VARIABLE) == "1":
            self.log.warning("There is no sandbox: the students' code runs with your rights.")
            return Confinement(False, hidden)
        if obstacle := sandbox.why_unavailable(hidden):
            raise UserError(
                f"There is no sandbox for the students' code: {obstacle}.\n"
                "Without one, that code can read and change your files and use the network. "
                f"To go on all the same, set the environment variable {NO_SANDBOX_VARIABLE}=1."
            )
        return Confinement(True, hidden)

    def convert_notebooks(self) -> None:
        if not self._students:
            super().convert_notebooks()
            return
        self._failures: list[str] = []
        try:
            super().convert_notebooks()
        except NbGraderException as error:
            self._failures.append(str(error))
        for assignment in self._students:
            self._mark_assignment(assignment)
        if self._failures:
            raise UserError(
                "\n".join(["Some work has no mark:", *self._failures])
                + "\nThe next run tries it again. Or give the marks in the Formgrader."
            )

    def _mark_assignment(self, assignment: str) -> None:
        course = Path(self.coursedir.root)
        settings = marking_folder.marking_settings(course, assignment, self._asked)
        self._sources = {n: self._source(assignment, n) for n in self._released[assignment]}
        settings = cell_marks.with_tests(settings, list(self._sources.values()))
        tiers = [(one, self._default_tier(assignment, n)) for n, one in self._sources.items()]
        limits = {}
        for module, (tier, factor) in cell_marks.stated_limits(tiers).items():
            stated = replace(settings, tier=tier, time_factor=factor)
            own = marking_folder.with_limits(stated, self._asked)
            limits[module] = own.tier, own.time_factor
            if any(task.full_seconds for task in own.tasks if task.module == module):
                self.log.info("Marking %s of %s on the %s tier", module, assignment, own.tier)
        self._paths: dict[str, list[str]] = {}  # The notebooks to write, by the student's folder.
        people = self._due(assignment)
        mark_items(people, settings, self._confinement, cell_marks.run_apart, self._record, limits)

    def _source(self, assignment: str, name: str) -> SourceNotebook:
        released, folder = self._released[assignment][name], Path(self._source_folder(assignment))
        cells = list(released.cells.values())
        source = cell_marks.source_of(name, cells, released.language, Execute(parent=self))
        if not (source.is_run and folder.is_dir()):
            return source
        files = files_beside(folder, self.exclude_overwriting.get(assignment, []))
        return replace(source, files=files)

    def _default_tier(self, assignment: str, notebook: str) -> str:
        source = Path(self._source_folder(assignment), f"{notebook}.ipynb")
        if not source.exists():
            return "standard"
        return released_cells.default_tier(notebooks.read(source.read_bytes(), str(source)).stored)

    def _source_folder(self, assignment: str) -> str:
        return self.coursedir.format_path(self.coursedir.source_directory, ".", assignment)

    def _due(self, assignment: str) -> Iterator[Participant]:
        """Yield each student who is to be marked, under the name of their folder."""
        released = self._released[assignment]
        for folder, student in self._students[assignment].items():
            paths = {name: os.path.join(folder, f"{name}.ipynb") for name in released}
            # nbgrader sets the marks of a notebook that it cannot find to 0, even unasked.
            names = [
                name
                for name, path in paths.items()
                if fnmatch.fnmatch(name, self.coursedir.notebook_id) or not os.path.exists(path)
            ]
            self.notebooks = [paths[name] for name in names]
            with temp_attrs(self, force=self.force or self._is_unfinished(assignment, student)):
                is_due = bool(names) and self.init_destination(assignment, student)
            if is_due:
                self._paths[folder] = self.notebooks
                yield Participant(folder, entries=files_in(Path(folder)))

    def _is_unfinished(self, assignment: str, student: str) -> bool:
        """Whether an earlier run was killed, or could not mark something."""
        folder = Path(self._format_dest(assignment, student))
        with self._gradebook() as gradebook:
            try:
                has_gaps = bool(unmarked_tests(gradebook, assignment, student))
            except MissingEntry:
                return True
        names = self._released[assignment]
        return has_gaps or not all((folder / f"{name}.ipynb").exists() for name in names)

    def _record(self, record: StudentReport) -> None:
        folder = record.student.name
        self._marked, self.assignments = record, {folder: self._paths.pop(folder)}
        try:
            super().convert_notebooks()
        except NbGraderException as error:
            self._failures.append(f"{folder}: {error}")
        finally:
            self._marked = None

    def init_assignment(self, assignment_id: str, student_id: str) -> None:
        if not self._marked:
            super().init_assignment(assignment_id, student_id)
            return
        try:
            super().init_assignment(assignment_id, student_id)
        finally:
            # Until a notebook is marked, neither nbgrader's 0 nor an earlier version's mark stands.
            for path in self.notebooks:
                name = Path(path).stem
                self._withdraw(
                    assignment_id, student_id, name, self._released[assignment_id][name].cells
                )

    def _withdraw(self, assignment: str, student: str, notebook: str, cells: Any) -> None:
        with self._gradebook() as gradebook, contextlib.suppress(MissingEntry):
            for grade in gradebook.find_submission_notebook(notebook, assignment, student).grades:
                if grade.name in cells:
                    grade.auto_score, grade.needs_manual_grade = None, grade.manual_score is None
            gradebook.db.commit()

    def convert_single_notebook(self, notebook_filename: str) -> None:
        if not self._marked:
            super().convert_single_notebook(notebook_filename)
            return
        self.log.info("Marking %s", notebook_filename)
        resources = self.init_single_notebook_resources(notebook_filename)
        assignment, student, name = map(
            resources["nbgrader"].get, ("assignment", "student", "notebook")
        )
        handed_in, reasons = HandedIn(self._marked, self._sources[name]), {}
        self.log.info("%s", " ".join(handed_in.remarks()))

        def mark(notebook: Any, resources: Any) -> tuple[Any, Any]:
            reasons.update(handed_in.mark(notebook))
            return notebook, resources

        steps = [*self.sanitize_preprocessors, *self.autograde_preprocessors]
        steps = [import_item(step) if isinstance(step, str) else step for step in steps]
        running = [step for step in steps if _is_kind_of(step, ExecutePreprocessor)]
        steps.insert(steps.index(running[0]) if running else len(self.sanitize_preprocessors), mark)
        self.exporter._preprocessors = []
        for step in steps:
            if not _is_kind_of(step, (ExecutePreprocessor, ClearOutput)):
                self.exporter.register_preprocessor(step)
        notebook = handed_in.notebook(self._released[assignment][name].cells)
        output, _ = self.exporter.from_notebook_node(notebook, resources)
        self._withdraw(assignment, student, name, reasons)
        # Last, since this file is what tells the next run that the marks are in.
        write_atomically(Path(self._format_dest(assignment, student), f"{name}.ipynb"), output)
        self._failures += [f"{student}, {name}: {why}" for why in dict.fromkeys(reasons.values())]


def _is_kind_of(step: Any, kinds: Any) -> bool:
    return issubclass(step if isinstance(step, type) else type(step), kinds)
