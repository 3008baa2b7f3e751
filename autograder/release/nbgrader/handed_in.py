"""One student's folder, turned into the marked notebooks that nbgrader expects."""

import contextlib
import functools
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from autograder.classroom.intake.answers import Work
from autograder.core.errors import MachineError, UserError
from autograder.core.file_listing import STUDENT_LIMITS, Entry, list_download, open_all_archives
from autograder.release.nbgrader import marked_notebook
from autograder.release.nbgrader.cell_marks import Results, failure, show_verdict
from autograder.release.nbgrader.own_cells import needs_running, own_cells
from autograder.release.nbgrader.released_cells import HANDED_IN_AS, Released, is_test
from autograder.source.notebooks import grade_id

# Of the student's files that the instructor's own tests find beside the notebook.
MAX_BYTES_BESIDE = 100_000_000


@dataclass
class HandedIn:
    folder: Path
    released: dict[str, Released]  # By the notebook's name.
    works: dict[str, Work]  # By module.
    _missing: set[str] = field(default_factory=set)
    _problems: dict[str, str] = field(default_factory=dict)

    @functools.cached_property
    def files(self) -> list[Entry]:
        # `works` says what is wrong with a folder that cannot be listed.
        with contextlib.suppress(UserError):
            found = open_all_archives(list_download(self.folder, STUDENT_LIMITS))
            return [file for file in found if not file.is_folder]
        return []

    def remarks(self) -> Iterator[str]:
        for module, work in self.works.items():
            if work.submission and work.file != f"{module}.ipynb":
                yield f"{module} is marked from {work.file}."
            yield from filter(None, [work.problem, work.remark])

    def notebook(self, name: str) -> Any:
        """Return the student's version of a released notebook, whatever they handed in."""
        released = self.released[name]
        works = {module: self.works[module] for module in sorted(released.modules)}
        found = marked_notebook.files_for(
            name, released.cells, works.values(), self.files, self.released
        )
        saved = marked_notebook.saved_cells(found[0]) if len(found) == 1 else None
        if len(found) > 1:
            self._problems[name] = f"It could be {' or '.join(file.shown for file in found)}."
        elif found and saved is None:
            self._problems[name] = f"{found[0].shown} is damaged, too large, or not a notebook."
        elif doubts := [
            w.problem for w in works.values() if w.state in ("ambiguous", "unreadable")
        ]:
            self._problems[name] = doubts[0]
        cells = marked_notebook.with_modules(saved or [], works)
        if not cells:
            self._missing.add(name)
        notebook = marked_notebook.repaired(cells, released.cells)
        if len(found) == 1:
            notebook.metadata[HANDED_IN_AS] = found[0].name
        return notebook

    def mark(
        self, name: str, notebook: Any, results: Results, run: Callable[[list[Any]], None]
    ) -> dict[str, str]:
        """Give the notebook's tests their outputs. Return why cells have no mark, by grade id."""
        tests, language = self.released[name].tests, self.released[name].language
        own, problem = own_cells(notebook.cells, tests), self._problems.get(name, "")
        if language.lower() != "python" and needs_running(own, tests):
            problem = f"It is in {language}, and only Python runs in the sandbox."
        if not (problem or name in self._missing) and needs_running(own, tests):
            try:
                run(own)
            except MachineError as error:
                problem = str(error)
        if problem or name in self._missing:
            said = f"Not graded: {problem}" if problem else f"There is no {name}.ipynb."
            for cell in filter(is_test, own):
                cell.outputs = [failure(said)]
        reasons = {}
        if problem:
            # What a marker would read is also in doubt, if no notebook could be shown.
            doubtful = notebook.cells if name in self._missing else filter(is_test, own)
            reasons = dict.fromkeys(map(grade_id, doubtful), problem)
        for cell in notebook.cells:
            if test := tests.get(grade_id(cell)):
                why = show_verdict(cell, test, results)
                if why or not test.has_own_code:
                    reasons[grade_id(cell)] = why
        return {cell: why for cell, why in reasons.items() if why}

    def files_beside(self) -> dict[str, bytes]:
        files, room = {}, MAX_BYTES_BESIDE
        for file in sorted(self.files, key=lambda file: file.size):
            with contextlib.suppress(UserError):
                files["/".join(file.parts)] = file.read(room)
                room -= file.size
        return files
