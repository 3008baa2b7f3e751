"""An instructor's notebook in nbgrader's format: its test cells, manual items and locked cells."""

import ast
import functools
import hashlib
import math
import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from autograder.core.errors import UserError
from autograder.course import syllabus
from autograder.course.model import Task
from autograder.source import carrying_cell, magics, notebooks, syntax

KIT = "autograder.notebook"
PARAMETERS = ("task", "full", "time_factor")
CELL_SECONDS = 30.0  # nbgrader's default.


@dataclass(frozen=True)
class Check:
    """One call of `check`."""

    task: str
    full: bool = False
    time_factor: float = 1.0
    quick: bool = False

    @property
    def declared(self) -> Task:
        task, *others = syllabus.find_tasks(self.task)
        if others:
            raise UserError(f'A test cell must name one task of {self.task}, such as "{task.id}".')
        return task


@dataclass(frozen=True)
class SourceCell:
    """A cell that nbgrader knows by its id."""

    id: str
    kind: str
    source: str
    points: float | None  # None if it is not graded.
    is_test: bool  # Whether running it decides its mark.
    is_locked: bool
    checks: tuple[Check, ...] = ()
    has_own_code: bool = True  # Whether it holds more than calls of `check`.
    task_ids: tuple[str, ...] = ()  # Of a test: the tasks that it checks, or else its own.
    seconds: float | None = None  # If its time limit is not the notebook's.

    @property
    def is_manual(self) -> bool:
        return self.points is not None and not self.is_test


@dataclass(frozen=True)
class SourceNotebook:
    name: str  # Without ".ipynb".
    module: str  # The kit's module that it was made from, or else a name of its own.
    cells: dict[str, SourceCell] = field(repr=False)
    language: str = "python"
    given: tuple[str, ...] = field(default=(), repr=False)  # The code that is no answer.
    imports: tuple[str, ...] = ()
    files: dict[str, bytes] = field(default_factory=dict, repr=False)  # What lies beside it.
    folder: Path | None = None
    seconds: float = CELL_SECONDS  # For each cell.
    stage: str = "autograde"  # What its cells are told that nbgrader is doing.
    shows_output: bool = False  # Whether someone will read what its cells put out.
    questions: tuple[str, ...] = field(default=(), repr=False)  # The text that is no answer.

    @property
    def own_tests(self) -> list[SourceCell]:
        """The test cells with code of the instructor's, whether or not they also call `check`."""
        return [cell for cell in self.cells.values() if cell.is_test and cell.has_own_code]

    @property
    def tasks(self) -> list[Task]:
        """A task for each test cell that is not the kit's."""
        return [
            Task(self.module, cell.task_ids[0].partition(".")[2], cell.points or 0, 0, ())
            for cell in self.own_tests
            if not cell.checks
        ]

    @property
    def kit_modules(self) -> list[str]:
        tests = [cell for cell in self.cells.values() if cell.checks]
        return sorted({task_id.partition(".")[0] for cell in tests for task_id in cell.task_ids})

    @property
    def is_run(self) -> bool:
        return bool(self.own_tests) or self.shows_output

    @functools.cached_property
    def digest(self) -> str:
        """A hash of all in it that a verdict depends on."""
        cells = [cell for cell in self.cells.values() if cell.is_locked]
        rules = (list(self.cells), cells, self.language, self.imports, self.seconds, self.stage)
        return digest_of(rules, self.files)


def digest_of(value: object, files: dict[str, bytes]) -> str:
    hashes = [(name, hashlib.sha256(files[name]).hexdigest()) for name in sorted(files)]
    return hashlib.sha256(ascii((value, hashes)).encode()).hexdigest()


def source_notebook(name: str, stored: Iterable[Any], language: str = "python") -> SourceNotebook:
    """Read a notebook's cells, as they are saved. The packs that it checks must be loaded."""
    stored = list(stored)
    tests = kit_tests(stored)
    kits = {check.declared.module for checks, _ in tests.values() for check in checks}
    module = re.sub(r"[^\w-]+", "_", name)
    if module in syllabus.modules() and module not in kits:
        module += "_notebook"
    cells = {}
    for cell in filter(notebooks.grade_id, stored):
        cell_id, role = notebooks.grade_id(cell), _role(cell)
        if cell_id in cells:
            raise UserError(f"Two cells of {name}.ipynb have the id {cell_id}. Rename one.")
        checks, has_own_code = tests.get(cell_id, ((), True))
        own_id = f"{module}.{cell_id}"
        own_id += "_cell" if own_id in syllabus.tasks() else ""
        is_graded = role.get("grade") or role.get("task")
        cells[cell_id] = SourceCell(
            cell_id,
            cell["cell_type"],
            _text(cell),
            _points(name, cell_id, role.get("points")) if is_graded else None,
            is_test(cell),
            not role.get("solution") and bool(role.get("grade") or role.get("locked")),
            checks,
            has_own_code,
            tuple(check.declared.id for check in checks) or (own_id,),
        )
    code = [(c, _text(c)) for c in stored if c["cell_type"] == "code"]
    imports = {n for _, text in code for n in syntax.imported_names(magics.to_python(text))}
    given = tuple(text for cell, text in code if not _role(cell).get("solution"))
    text = [c for c in stored if c["cell_type"] != "code" and not _role(c).get("solution")]
    questions = tuple(_text(cell) for cell in text)
    return SourceNotebook(
        name, module, cells, language, given, tuple(sorted(imports)), questions=questions
    )


def _text(cell: Any) -> str:
    return carrying_cell.own_code(notebooks.joined(cell.get("source")))


def _points(notebook: str, cell_id: str, points: Any) -> float:
    try:
        if 0 <= float(points) < math.inf:
            return float(points)
    except (TypeError, ValueError):
        pass
    raise UserError(f"The cell {cell_id} of {notebook}.ipynb is graded, but has no valid points.")


def _role(cell: Any) -> dict[str, Any]:
    return cell["metadata"]["nbgrader"] if notebooks.grade_id(cell) else {}


def is_graded_code(cell: Any) -> bool:
    return cell["cell_type"] == "code" and bool(_role(cell).get("grade"))


def is_test(cell: Any) -> bool:
    """Whether the cell's output decides its mark."""
    return is_graded_code(cell) and not _role(cell).get("solution")


def kit_tests(cells: Iterable[Any]) -> dict[str, tuple[tuple[Check, ...], bool]]:
    """Return, by cell id, a test's calls of `check`, and whether it holds other code too."""
    texts = [(c, _text(c)) for c in cells if notebooks.grade_id(c)]
    code = "\n".join(text for _, text in texts)
    if KIT not in code:
        return {}
    has_own_check = bool(re.search(r"\bdef check\(", code))
    tests = {
        notebooks.grade_id(cell): _read_test(notebooks.grade_id(cell), text)
        for cell, text in texts
        if is_test(cell) and (KIT in text or not has_own_check)
    }
    return {name: test for name, test in tests.items() if test[0]}


def _read_test(name: str, source: str) -> tuple[tuple[Check, ...], bool]:
    try:
        tree = syntax.parse(magics.to_python(source))
    except syntax.UNPARSABLE:
        return (), True
    calls = [node for node in ast.walk(tree) if isinstance(node, ast.Call) and _calls_check(node)]
    own = [
        node
        for node in tree.body
        if not (isinstance(node, ast.ImportFrom) and node.module == KIT)
        and not (isinstance(node, ast.Expr) and node.value in calls)
    ]
    return tuple(_read_check(name, call) for call in calls), bool(own)


def _calls_check(call: ast.Call) -> bool:
    return ast.unparse(call.func) in ("check", "notebook.check", f"{KIT}.check")


def _read_check(name: str, call: ast.Call) -> Check:
    given = dict(zip(PARAMETERS, call.args, strict=False))
    given |= {str(keyword.arg): keyword.value for keyword in call.keywords}
    try:
        return Check(**{key: ast.literal_eval(value) for key, value in given.items()})
    except (ValueError, TypeError):
        raise UserError(
            f"The test cell {name} has {ast.unparse(call)}, but marking must know its task without "
            'running the cell. Write each call out, as in check("module.task").'
        ) from None
