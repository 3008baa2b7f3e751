"""`nbgrader autograde`, with the kit's assignments marked by the code of `autograder grade`.

nbgrader still copies the files, keeps the gradebook and charges for lateness. It runs no cell.
"""

import contextlib
import fnmatch
import functools
import glob
import os
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from nbconvert.preprocessors import ExecutePreprocessor
from nbgrader.api import Gradebook, MissingEntry
from nbgrader.converters import Autograde, NbGraderException
from nbgrader.preprocessors import ClearOutput, Execute
from nbgrader.utils import find_all_files, temp_attrs
from traitlets.utils.importstring import import_item

from autograder.classroom.intake.answers import Work, find_answers
from autograder.core.errors import UserError
from autograder.core.storage import write_atomically
from autograder.course.settings import Settings
from autograder.grading.jobs import Confinement
from autograder.release.nbgrader import cell_marks, marking_folder, released_cells
from autograder.release.nbgrader.cell_marks import OnResults, Results
from autograder.release.nbgrader.gradebook_state import released_notebooks, unmarked_tests
from autograder.release.nbgrader.handed_in import HandedIn
from autograder.release.nbgrader.own_cells import NotebookRun, new_launcher
from autograder.release.nbgrader.released_cells import Released
from autograder.source import notebooks
from autograder.worker.host import sandbox

NO_SANDBOX_VARIABLE = "AUTOGRADER_NO_SANDBOX"


class KitAutograde(Autograde):
    assignments: dict[str, list[str]]
    notebooks: list[str]
    _handed_in: HandedIn | None = None  # Set while a submission of the kit's is converted.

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
        tests = [
            (notebook.tests, self._default_tier(assignment, name))
            for name, notebook in self._released[assignment].items()
        ]
        modules = {
            module: marking_folder.with_limits(own, self._asked)
            for module, own in cell_marks.module_settings(tests, settings).items()
        }
        for module, own in modules.items():
            if any(task.full_seconds for task in own.tasks):
                self.log.info("Marking %s of %s on the %s tier", module, assignment, own.tier)
        self._launcher = new_launcher(self._confinement)
        with contextlib.closing(self._launcher):
            cell_marks.grade_all(self._due(assignment, modules), modules, self._confinement)

    def _default_tier(self, assignment: str, notebook: str) -> str:
        source = Path(self._source_folder(assignment), f"{notebook}.ipynb")
        if not source.exists():
            return "standard"
        return released_cells.default_tier(notebooks.read(source.read_bytes(), str(source)).stored)

    def _source_folder(self, assignment: str) -> str:
        return self.coursedir.format_path(self.coursedir.source_directory, ".", assignment)

    def _due(
        self, assignment: str, modules: dict[str, Settings]
    ) -> Iterator[tuple[dict[str, Work], OnResults]]:
        """Yield the work of each student who is to be marked, and what records their results."""
        released = self._released[assignment]
        counted = [task.id for settings in modules.values() for task in settings.tasks]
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
                wanted = {module for name in names for module in released[name].modules}
                works = self._find_answers(Path(folder), sorted(wanted), counted)
                handed_in = HandedIn(Path(folder), released, works)
                yield works, functools.partial(self._record, handed_in, self.notebooks)

    def _find_answers(
        self, folder: Path, modules: list[str], counted: list[str]
    ) -> dict[str, Work]:
        try:
            return find_answers(folder, modules, counted)
        except Exception as error:
            # One student's files must not stop the class.
            self.log.exception("The grader broke on %s", folder)
            problem = f"The grader broke while reading the files: {error!r}"[:300]
            return dict.fromkeys(modules, Work("unreadable", problem=problem))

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

    def _record(self, handed_in: HandedIn, paths: list[str], results: Results) -> None:
        self._handed_in, self._results = handed_in, results
        self.assignments = {str(handed_in.folder): paths}
        for remark in handed_in.remarks():
            self.log.warning("%s: %s", handed_in.folder, remark)
        try:
            super().convert_notebooks()
        except NbGraderException as error:
            self._failures.append(f"{handed_in.folder}: {error}")
        finally:
            self._handed_in = None

    def init_assignment(self, assignment_id: str, student_id: str) -> None:
        if not self._handed_in:
            super().init_assignment(assignment_id, student_id)
            return
        try:
            super().init_assignment(assignment_id, student_id)
        finally:
            # Until a notebook is marked, neither nbgrader's 0 nor an earlier version's mark stands.
            for path in self.notebooks:
                name = Path(path).stem
                self._withdraw(
                    assignment_id, student_id, name, self._handed_in.released[name].cells
                )

    def _withdraw(self, assignment: str, student: str, notebook: str, cells: Any) -> None:
        with self._gradebook() as gradebook, contextlib.suppress(MissingEntry):
            for grade in gradebook.find_submission_notebook(notebook, assignment, student).grades:
                if grade.name in cells:
                    grade.auto_score, grade.needs_manual_grade = None, grade.manual_score is None
            gradebook.db.commit()

    def convert_single_notebook(self, notebook_filename: str) -> None:
        if not self._handed_in:
            super().convert_single_notebook(notebook_filename)
            return
        self.log.info("Marking %s", notebook_filename)
        resources = self.init_single_notebook_resources(notebook_filename)
        assignment, student, name = map(
            resources["nbgrader"].get, ("assignment", "student", "notebook")
        )
        handed_in, reasons = self._handed_in, {}

        def mark(notebook: Any, resources: Any) -> tuple[Any, Any]:
            run = functools.partial(self._run_cells, handed_in, assignment)
            reasons.update(handed_in.mark(name, notebook, self._results, run))
            return notebook, resources

        steps = [*self.sanitize_preprocessors, *self.autograde_preprocessors]
        steps = [import_item(step) if isinstance(step, str) else step for step in steps]
        running = [step for step in steps if _is_kind_of(step, ExecutePreprocessor)]
        steps.insert(steps.index(running[0]) if running else len(self.sanitize_preprocessors), mark)
        self.exporter._preprocessors = []
        for step in steps:
            if not _is_kind_of(step, (ExecutePreprocessor, ClearOutput)):
                self.exporter.register_preprocessor(step)
        output, _ = self.exporter.from_notebook_node(handed_in.notebook(name), resources)
        self._withdraw(assignment, student, name, reasons)
        # Last, since this file is what tells the next run that the marks are in.
        write_atomically(Path(self._format_dest(assignment, student), f"{name}.ipynb"), output)
        self._failures += [f"{student}, {name}: {why}" for why in dict.fromkeys(reasons.values())]

    def _run_cells(self, handed_in: HandedIn, assignment: str, cells: list[Any]) -> None:
        source, kept = self._source_folder(assignment), self.exclude_overwriting.get(assignment, [])
        files = handed_in.files_beside()
        for path in find_all_files(source, [*self.coursedir.ignore, "*.ipynb"]):
            if (name := os.path.relpath(path, source)) not in kept:
                files[name] = Path(path).read_bytes()
        variables = {"NBGRADER_EXECUTION": "autograde"}
        NotebookRun(self._launcher, Execute(parent=self), files, variables).run(cells)


def _is_kind_of(step: Any, kinds: Any) -> bool:
    return issubclass(step if isinstance(step, type) else type(step), kinds)
