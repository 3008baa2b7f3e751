"""Which of a saved notebook's cells answer a module, and where each task is graded.

A cell's text decides what it is, since metadata gets lost or copied.
"""

import re

from autograder.course import syllabus
from autograder.grading.submission import Cell, Notebook
from autograder.source import notebooks
from autograder.source.answered_tasks import stubs_in

_CHECK = re.compile(r"""^check\(\s*["'](\w+)\.(\w+)["']""", re.MULTILINE)
_KIT_CALL = re.compile(r"""^(?:check|plot)\(["'][\w.]+["'][\w., =+-]*\)""", re.MULTILINE)
_KIT_LINE = re.compile(rf"{_KIT_CALL.pattern}|^from autograder.notebook import check$|#.*", re.M)
_OWN_CODE = re.compile(r"^(def|class|import|from(?! autograder)) ", re.MULTILINE)
_DEFINITION = re.compile(r"^(?:(?:def|class)[ \t]+(\w+)|(\w+)[ \t]*=)", re.MULTILINE)


def read_notebook(content: bytes, name: str, module: str) -> Notebook:
    """Return the student's code, and where in it each of the module's tasks is graded."""
    tasks = {task.name for task in syllabus.modules()[module].tasks}
    cells: list[Cell] = []
    defined_at: dict[str, int] = {}
    tests: dict[str, list[tuple[bool, int]]] = {}
    for number, _, source, stored in notebooks.python_cells(content, name):
        defined = tasks & {"".join(names) for names in _DEFINITION.findall(source)}
        stubs, is_only_stubs = stubs_in(source)
        # A stub that was left in place hides no answer, whether that stands above it or below.
        if is_only_stubs and stubs <= defined_at.keys():
            continue
        defined_at = dict.fromkeys(defined - stubs, number) | defined_at
        checked = {task for owner, task in _CHECK.findall(source) if owner == module}
        marked = {task for task in tasks if notebooks.grade_id(stored) == f"test_{task}"}
        for task in tasks & checked:
            # A test that was merged into its answer's cell comes after that answer.
            place = number + bool(defined)
            tests.setdefault(task, []).append((task in marked, place))
        if defined or not _is_the_kits(source, bool(marked)):
            cells.append(Cell(number, source))
    # Of several tests of one task, the released one counts, and else the last.
    places = {task: max(found)[1] for task, found in sorted(tests.items())}
    graded_at = {task: place for task, place in places.items() if defined_at.get(task, 0) < place}
    return Notebook(name, tuple(cells), graded_at)


def _is_the_kits(source: str, marked_as_test: bool) -> bool:
    """Whether this is a test or plot cell, with no helper or import of the student's in it."""
    if marked_as_test:
        return not _OWN_CODE.search(source)
    return bool(_KIT_CALL.search(source)) and not _KIT_LINE.sub("", source).strip()
