"""`autograder compare`: our answer beside a student's, once theirs has passed."""

import ast
import contextlib
import re

from rich.syntax import Syntax
from rich.table import Table

from autograder.core.errors import UserError
from autograder.course import material, solution_markers, syllabus
from autograder.course.model import Task
from autograder.feedback.terminal import Screen
from autograder.source import syntax
from autograder.study.standings import Study

MARKER_LINE = re.compile(rf"(?m)^[ \t]*({solution_markers.BEGIN}|{solution_markers.END})\n?")
GAP = 4


def compare(study: Study, screen: Screen, task: Task) -> None:
    if syllabus.modules()[task.module].solution is None:
        raise UserError(
            "The solutions are not on this computer. They come only with a clone of the course's "
            "repository."
        )
    standing = next((s for s in study.standings() if s.task.id == task.id), None)
    if not (standing and standing.is_done):
        changed = standing and standing.is_stale and standing.result and standing.result.passed
        why = "has changed since it passed" if changed else "has not passed yet"
        raise UserError(
            f"Your {task.name} {why}. You can compare once it passes: autograder check {task.id}"
        )
    place = study.where(task.module, standing.in_notebook)
    theirs = _definition(_saved_code(study, task.module, standing.in_notebook), task.name)
    ours = _definition([material.solution(task.module)], task.name)
    columns = {
        f"Yours, in {place}": theirs or f"# {task.name} is not saved there as a def or a class.",
        "Ours": MARKER_LINE.sub("", ours).rstrip(),
    }
    _show(screen, {screen.safe(title): screen.safe(code) for title, code in columns.items()})
    screen.say("Ours is one good way. It is not the only one.", "cyan")


def _show(screen: Screen, columns: dict[str, str]) -> None:
    """Put the two side by side if they fit the window, and else one under the other."""
    code = [Syntax(text, "python", theme="ansi_light", word_wrap=True) for text in columns.values()]
    widths = [max(map(len, f"{title}\n{text}".splitlines())) for title, text in columns.items()]
    if sum(widths) + GAP <= screen.console.width:
        table = Table(box=None, padding=(0, GAP // 2), pad_edge=False)
        for title, width in zip(columns, widths, strict=True):
            table.add_column(title, width=width)
        table.add_row(*code)
        screen.console.print(table, "")
        return
    for title, block in zip(columns, code, strict=True):
        screen.say(title, "bold")
        screen.console.print(block, "")


def _saved_code(study: Study, module: str, in_notebook: bool) -> list[str]:
    if in_notebook:
        return study.saved_cells(module)
    path = study.root / study.where(module, in_notebook=False)
    return [path.read_text(encoding="utf-8-sig", errors="replace")] if path.is_file() else []


def _definition(sources: list[str], name: str) -> str:
    """Return the last definition of `name`, without its docstring."""
    found = ""
    for text in sources:
        with contextlib.suppress(*syntax.UNPARSABLE):  # A cell may hold a magic, such as %time.
            for node in syntax.parse(text).body:
                if isinstance(node, ast.FunctionDef | ast.ClassDef) and node.name == name:
                    found = _without_docstring(node, text.split("\n"))
    return found


def _without_docstring(node: ast.FunctionDef | ast.ClassDef, lines: list[str]) -> str:
    first = min(part.lineno for part in (node, *node.decorator_list))
    opening = node.body[0]
    has_own_lines = ast.get_docstring(node) is not None and opening.lineno > node.lineno
    cut = range(opening.lineno, (opening.end_lineno or 0) + 1) if has_own_lines else range(0)
    return "\n".join(lines[n - 1] for n in range(first, (node.end_lineno or 0) + 1) if n not in cut)
