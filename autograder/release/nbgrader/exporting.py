"""`nbgrader export`, which would write 0 for work that the kit has not marked."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

from nbgrader.api import MissingEntry
from nbgrader.plugins import CsvExportPlugin

from autograder.core.storage import write_atomically
from autograder.release.nbgrader.gradebook_state import released_notebooks, unmarked_tests


class KitExport(CsvExportPlugin):
    def export(self, gradebook: Any) -> None:
        super().export(gradebook)
        unmarked, path = set(self._unmarked(gradebook)), Path(self.to or "grades.csv")
        if not unmarked or not path.is_file():
            return
        lines = path.read_bytes().splitlines(keepends=True)
        for place, line in enumerate(lines):
            # nbgrader quotes nothing, so a name with a comma shifts the columns in the middle.
            row = line.split(b",")
            owner = tuple(field.decode(errors="replace") for field in row[:4:3])
            if owner in unmarked:
                row[-4] = row[-2] = b""  # raw_score and score.
                lines[place] = b",".join(row)
                self.log.warning("%s of %s is not fully marked, so its score is empty.", *owner)
        write_atomically(path, b"".join(lines))

    def _unmarked(self, gradebook: Any) -> Iterator[tuple[str, str]]:
        for assignment in gradebook.assignments:
            if released_notebooks(gradebook, assignment.name):
                for student in gradebook.students:
                    if self._is_unmarked(gradebook, assignment.name, student.id):
                        yield assignment.name, student.id

    def _is_unmarked(self, gradebook: Any, assignment: str, student: str) -> bool:
        try:
            return bool(unmarked_tests(gradebook, assignment, student))
        except MissingEntry:
            course = getattr(self.parent, "coursedir", None)
            folder = course and course.format_path(course.submitted_directory, student, assignment)
            return bool(folder) and Path(str(folder)).is_dir()
