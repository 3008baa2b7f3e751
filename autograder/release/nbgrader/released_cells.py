"""A notebook's marked cells as they were released, and which of them are the kit's tests."""

import ast
import json
import re
from dataclasses import dataclass
from typing import Any

from autograder.core.errors import UserError
from autograder.course import syllabus
from autograder.source import magics
from autograder.source.syntax import UNPARSABLE, parse

# The key in a released notebook's metadata under which its test cells are kept.
RECORD = "classification_kit"
RECORD_FORMAT = 1
# The key in a marked notebook's metadata for the name that its student gave it.
HANDED_IN_AS = "classification_kit_handed_in_as"

KIT = "autograder.notebook"
PARAMETERS = ("task", "full", "time_factor")

Cells = dict[str, Any]  # By nbgrader's grade id.


@dataclass(frozen=True)
class Check:
    """One call of `check`."""

    task: str
    full: bool = False
    time_factor: float = 1.0
    quick: bool = False

    @property
    def declared(self) -> syllabus.Task:
        task, *others = syllabus.find_tasks(self.task)
        if others:
            raise UserError(f'A test cell must name one task of {self.task}, such as "{task.id}".')
        return task


@dataclass(frozen=True)
class KitTest:
    checks: list[Check]
    has_own_code: bool  # Whether the instructor has added to the cell.


@dataclass(frozen=True)
class Released:
    """One notebook of an assignment."""

    cells: Cells
    tests: dict[str, KitTest]
    language: str

    @property
    def modules(self) -> set[str]:
        return {check.declared.module for test in self.tests.values() for check in test.checks}


def with_record(notebook: bytes) -> bytes:
    """Add a copy of the test cells, so that `validate` also knows of those that get deleted."""
    stored = json.loads(notebook)
    tests = [cell for cell in stored["cells"] if cell["metadata"].get("nbgrader", {}).get("grade")]
    stored["metadata"][RECORD] = {"format": RECORD_FORMAT, "tests": tests}
    return f"{json.dumps(stored, indent=1, ensure_ascii=False)}\n".encode()


def default_tier(notebook: Any) -> str:
    """Return the tier of a plain `check`. Kits that wrote no record promised the quick one."""
    is_generated = any(cell.get("id") == "how_to_work" for cell in notebook["cells"])
    return "quick" if is_generated and RECORD not in notebook["metadata"] else "standard"


def is_graded_code(cell: Any) -> bool:
    return cell.cell_type == "code" and bool(cell.metadata.get("nbgrader", {}).get("grade"))


def is_test(cell: Any) -> bool:
    """Whether the cell's output decides its mark."""
    return is_graded_code(cell) and not cell.metadata.nbgrader.get("solution")


def kit_tests(cells: Cells) -> dict[str, KitTest]:
    code = "\n".join(cell.source for cell in cells.values())
    if KIT not in code:
        return {}
    has_own_check = bool(re.search(r"\bdef check\(", code))
    tests = {
        name: _read_test(name, cell.source, has_own_check)
        for name, cell in cells.items()
        if is_test(cell)
    }
    return {name: test for name, test in tests.items() if test.checks}


def _read_test(name: str, source: str, has_own_check: bool) -> KitTest:
    try:
        tree = parse(magics.to_python(source))
    except UNPARSABLE:
        return KitTest([], True)
    calls = [node for node in ast.walk(tree) if isinstance(node, ast.Call) and _calls_check(node)]
    if has_own_check and KIT not in source:
        calls = []
    own = [
        node
        for node in tree.body
        if not (isinstance(node, ast.ImportFrom) and node.module == KIT)
        and not (isinstance(node, ast.Expr) and node.value in calls)
    ]
    return KitTest([_read_check(name, call) for call in calls], bool(own))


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
