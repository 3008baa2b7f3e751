"""One student's marked work, turned into the notebooks that nbgrader expects."""

import json
import textwrap
from typing import Any

from nbformat import v4

from autograder.classroom.intake import own_notebook
from autograder.classroom.intake.answers import all_files
from autograder.classroom.intake.attempts import attempts_of
from autograder.classroom.marks.student_report import StudentReport
from autograder.course.source_notebooks import SourceNotebook
from autograder.release.nbgrader import marked_notebook
from autograder.release.nbgrader.cell_marks import show_marks
from autograder.release.nbgrader.released_cells import HANDED_IN_AS, Cells


class HandedIn:
    def __init__(self, record: StudentReport, source: SourceNotebook) -> None:
        self.record, self.source = record, source
        self.work = next(part.work for part in record.parts if part.module == source.module)

    def remarks(self) -> list[str]:
        """Say which file is marked, and why any other is not."""
        parts = [
            p
            for p in self.record.parts
            if p.module in (self.source.module, *self.source.kit_modules)
        ]
        said = [
            (
                part.reason
                if part.work.state != "found"
                else f"This is marked from {part.work.file}.",
                part.work.remark,
            )
            for part in parts
        ]
        return list(dict.fromkeys(sentence for pair in said for sentence in pair if sentence))

    def notebook(self, released: Cells) -> Any:
        """Return the student's version of a released notebook, whatever they handed in."""
        if self.work.state != "found":
            return marked_notebook.repaired([], released)
        module, author = self.source.module, self.record.author
        file = next((f for f in all_files(author.entries) if f.shown == self.work.notebook), None)
        answer = None
        if self.work.file != self.work.notebook:
            counted = list(self.record.tasks)
            answer = attempts_of(author, [module], counted)[module][-1].submission
        cells = own_notebook.stored_cells(file, module, answer)
        # Half of an emoji is valid JSON, but nbgrader cannot take its checksum.
        cells = json.loads(json.dumps(cells, ensure_ascii=False).encode(errors="replace"))
        notebook = marked_notebook.repaired(cells, released)
        if file:
            notebook.metadata[HANDED_IN_AS] = file.name
        return notebook

    def mark(self, notebook: Any) -> dict[str, str]:
        """Give the notebook's tests their outputs. Return why cells have no mark, by grade id."""
        reasons = show_marks(notebook, self.source, self.record)
        if self.work.state in ("ambiguous", "unreadable"):
            # What a marker would read is in doubt too.
            reasons = (
                dict.fromkeys(self.source.cells, self.work.problem or self.record.reason) | reasons
            )
        # Indented, so that a file's name is not read as Markdown.
        said = textwrap.indent(textwrap.fill(" ".join(self.remarks()), 90), "    ")
        notebook.cells.insert(0, v4.new_markdown_cell(said.encode(errors="replace").decode()))
        return reasons
