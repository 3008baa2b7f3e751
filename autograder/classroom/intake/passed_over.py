"""Answers that were handed in and are not graded, each with the reason."""

import contextlib
import re
from collections.abc import Iterator
from typing import NamedTuple

from autograder.classroom.intake import answer_file
from autograder.classroom.intake.file_names import is_set_aside, read_name
from autograder.core.errors import UserError
from autograder.core.file_listing import Entry
from autograder.course import syllabus
from autograder.source import notebooks
from autograder.source.answered_tasks import answered_by

LATER = "it came in a later hand-in"
THE_KITS = "it lies in one of the kit's own folders, beside exercises/"
IN_TEXT = "it is a text cell, and only code cells are run"

_DEFINED_IN_JSON = re.compile(r"(?:def|class)(?: |\\t)+(\w+)")


class PassedOver(NamedTuple):
    place: str  # A file, or a cell of one.
    reason: str
    tasks: tuple[str, ...] = ()  # The names of those for which it may be the answer that was meant.

    @property
    def sentence(self) -> str:
        return f"{self.place} is not graded: {self.reason}."


def answers_in(file: Entry, module: str, tasks: set[str]) -> tuple[set[str], dict[int, set[str]]]:
    """Return the tasks that a file's code answers, and by cell those that only its text does."""
    stem, kind, _ = read_name(file.name)
    if stem != module and stem in syllabus.modules():
        # Two modules may have a task of the same name.
        tasks = tasks - {task.name for task in syllabus.modules()[stem].tasks}
    with contextlib.suppress(UserError):
        content = answer_file.content_of(file) if kind else b""
        # Without its zero bytes, a file that was saved as UTF-16 shows its names too.
        text = content.replace(b"\0", b"").decode("utf-8-sig", errors="ignore")
        if kind != "ipynb" or not tasks.intersection(_DEFINED_IN_JSON.findall(text)):
            return answered_by(text, tasks), {}
        code, text_cells = notebooks.python_cells(content), notebooks.read(content).text
        in_code = {task for cell in code for task in answered_by(cell.source, tasks)}
        in_text = {cell.number: answered_by(cell.source, tasks) for cell in text_cells}
        return in_code, {n: found - in_code for n, found in in_text.items() if found - in_code}
    return set(), {}


def in_text_cells(file: Entry, cells: dict[int, set[str]]) -> Iterator[PassedOver]:
    for number, tasks in cells.items():
        yield PassedOver(f"{file.shown}, cell {number}", IN_TEXT, tuple(sorted(tasks)))


def why_not(file: Entry, module: str, graded: Entry | None, is_a_candidate: bool) -> str:
    """Say why a file that answers a task gave way to `graded`, or to nothing."""
    if not (is_a_candidate and graded):
        return f"it is not called {module}.py or {module}.ipynb, and no answer imports it"
    if is_set_aside(file.parts) and not is_set_aside(graded.parts):
        return f"its name marks it as an old version, and {graded.shown} counts"
    if answer_file.has_same_code(file, graded, module):
        return f"it is a copy of {graded.shown}"
    return gave_way(file, graded)


def gave_way(file: Entry, graded: Entry) -> str:
    is_beside = (file.parts[:-1], file.upload) == (graded.parts[:-1], graded.upload)
    if is_beside and not read_name(graded.name).attempt:
        return f"{graded.shown} counts, as it has the name that was handed out"
    return f"{graded.shown} counts, as the later attempt"
