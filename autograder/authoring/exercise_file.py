"""An exercise's one file, and which of its code may go to whom. Nothing here runs it."""

import ast
import functools
import re
import textwrap
from collections.abc import Iterable, Mapping
from pathlib import Path

from autograder.core.errors import PackError
from autograder.course import declarations, solution_markers
from autograder.course.solution_markers import BEGIN, END, SOLUTION_BLOCK
from autograder.source import notebooks, statements, syntax
from autograder.source.reach import Program
from autograder.source.statements import Statement

DECORATORS = ("task", "model")
# Only the decorators need these.
AUTHORS_LIBRARIES = ("autograder.authoring", "hypothesis")
FILE = "exercise.py"


class ExerciseFile:
    def __init__(self, path: Path) -> None:
        self.path = path
        if path.suffix.lower() == ".ipynb":
            self.text = "\n".join(line for _, lines in _cells(path) for line in lines)
            cells = notebooks.read(path.read_bytes()).text
            self.lesson = "\n\n".join(cell.source for cell in cells if cell.kind == "markdown")
        else:
            self.text = declarations.read_text(path)
            self.lesson = ast.get_docstring(solution_markers.parsed(self.text, path)) or ""
        # Spaces after a marker cannot be seen, and mean nothing.
        self.text = re.sub(rf"(?m)({BEGIN}|{END})[ \t]+$", r"\1", self.text)
        self.tasks = self._find_tasks()
        self._unmarked = solution_markers.unmarked(list(self.tasks), self.text, path)

    def _find_tasks(self) -> dict[str, ast.FunctionDef]:
        found = {}
        tree = solution_markers.parsed(self.text, self.path)
        for node in ast.walk(tree):
            if (decorator := declaring(node)) is None:
                continue
            place = f"{self.path}:{decorator.lineno}"
            if not isinstance(decorator, ast.Call):
                raise PackError(f"{place}: add brackets, as in @task(points=1).")
            if not isinstance(node, ast.FunctionDef) or node not in tree.body:
                raise PackError(
                    f"{place}: put this above a function at the top level. A class needs a pack."
                )
            found[node.name] = node
        if not found:
            raise PackError(f"{self.path} has no task. Put @task(...) above a function.")
        return found

    @property
    def title(self) -> str:
        heading = re.search(r"(?m)^#+ *(\S.*)", self.lesson)
        title = heading[1].strip() if heading else self.path.stem.replace("_", " ").capitalize()
        return title.replace("\\", "").replace('"', "'")

    @functools.cached_property
    def runnable(self) -> str:
        """The tasks and all that they need, on their own lines. Scratch work is left out."""
        found = statements.split(self.text)
        start = [one for one in found if _name_of(one) in self.tasks]
        kept = {*start, *Program({FILE: found}).from_statements(start).statements}
        lines = self.text.split("\n")
        for one in found:
            if one not in kept and not one.is_import:
                lines[one.lines] = [""] * len(lines[one.lines])
        return "\n".join(lines)

    @functools.cached_property
    def _bare(self) -> list[Statement]:
        """The statements without our decorators, and with markers round every answer."""
        lines = self.text.split("\n")
        for node in reversed(self.tasks.values()):
            if any(node.name == other.name for other in self._unmarked):
                _add_markers(node, lines)
            decorator = declaring(node)
            assert decorator
            del lines[decorator.lineno - 1 : decorator.end_lineno]
        found = statements.split("\n".join(lines))
        return [_with_closing_marker(one, lines) for one in found if not _is_authors_import(one)]

    def solution(self, additions: Mapping[str, str]) -> str:
        """Return a pack's solution.py. `additions` are lines for each task's statement.

        Students get a helper or an import only if the lesson, a statement or their stub names it.
        """
        given = self._given()
        program = Program({FILE: self._bare})
        parts = [repr(self.lesson or f"# {self.title}"), ""]
        for one in self._bare:
            if (name := _name_of(one)) in self.tasks:
                reached = program.from_statements([one]).statements
                hidden = [s for s in self._bare if s in reached and s not in given]
                parts.append(f"\n\n{_completed(one, hidden, additions.get(name, ''))}\n\n")
            elif one in given:
                parts.append(f"\n\n{one.text}\n\n" if one.is_definition else one.text)
        return re.sub(r"\n{4,}", "\n\n\n", "\n".join(parts)).rstrip() + "\n"

    def _given(self) -> set[Statement]:
        stubs = {one: _as_stub(one) if _name_of(one) in self.tasks else one for one in self._bare}
        tasks = [stub for stub in stubs.values() if _name_of(stub) in self.tasks]
        # In prose, only what looks like code is a name.
        prose = "\n".join([self.lesson, *(ast.get_docstring(n) or "" for n in self.tasks.values())])
        code = " ".join(
            re.findall(r"```.*?```|`[^`]+`|>>>[^\n]*|\w+(?=\()|\w*[_A-Z]\w+", prose, re.S)
        )
        named = [one for one in stubs.values() if one.defines & set(re.findall(r"\w+", code))]
        reached = self._reached(list(stubs.values()), [*tasks, *named])
        return {one for one, stub in stubs.items() if stub in reached or _is_always_given(one)}

    def comparison(self, name: str) -> tuple[str, list[str]]:
        """Return a task's `compare` as an expression, and the statements that this needs."""
        decorator = declaring(self.tasks[name])
        assert isinstance(decorator, ast.Call)
        node = next((word.value for word in decorator.keywords if word.arg == "compare"), None)
        if node is None:
            return "None", []
        use = Statement(slice(0), "", ast.Expr(node))
        needed = self._reached([*self._bare, use], [use])
        if solutions := self.tasks.keys() & set(map(_name_of, needed)):
            raise PackError(
                f"students get `compare`, so it must not call {min(solutions)}. Use its second "
                "argument, which is what the solution returned."
            )
        return ast.unparse(node), [one.text for one in self._bare if one in needed]

    def _reached(self, among: list[Statement], start: Iterable[Statement]) -> set[Statement]:
        start = list(start)
        reach = Program({FILE: among}).from_statements(start)
        if not reach.is_sure:
            raise PackError(
                f"{self.path}: code that students get uses eval, exec or globals, so the kit "
                "cannot tell which names it needs. Write those names out."
            )
        return {*start, *reach.statements}


def _cells(path: Path) -> list[tuple[int, list[str]]]:
    """Return the number and the lines of each of a notebook's code cells."""
    cells = notebooks.python_cells(path.read_bytes(), str(path))
    return [(cell.number, [*re.split(r"\r\n?|\n", cell.source), ""]) for cell in cells]


def with_cells(message: str, path: Path) -> str:
    """For a notebook, turn each line number in a message into a cell and its line."""

    def place(found: re.Match[str]) -> str:
        places = [(n, line) for n, lines in _cells(path) for line in range(1, len(lines) + 1)]
        return "{}, cell {}, line {}".format(path, *places[int(found[1]) - 1])

    is_notebook = path.suffix.lower() == ".ipynb"
    return re.sub(rf"{re.escape(str(path))}:(\d+)", place, message) if is_notebook else message


def declaring(node: ast.AST) -> ast.expr | None:
    """Return a definition's `@task(...)` or `@model(...)`."""
    for decorator in getattr(node, "decorator_list", ()):
        called = decorator.func if isinstance(decorator, ast.Call) else decorator
        if ast.unparse(called).rpartition(".")[2] in DECORATORS:
            return decorator
    return None


def _name_of(statement: Statement) -> str:
    return getattr(statement.node, "name", "")


def _is_authors_import(statement: Statement) -> bool:
    names = syntax.imported_names(statement.text) if statement.is_import else []
    return any(name.startswith(AUTHORS_LIBRARIES) for name in names)


def _is_always_given(statement: Statement) -> bool:
    """Any other import could give the method away. These cannot stand inside a function."""
    if isinstance(statement.node, ast.ImportFrom):
        return statement.node.module == "__future__" or statement.node.names[0].name == "*"
    return statement.is_import and bool(statement.defines & {"np", "pd"})


def _add_markers(node: ast.FunctionDef | ast.ClassDef, lines: list[str]) -> None:
    indent = lines[node.body[0].lineno - 1][: node.body[0].col_offset]
    lines.insert(node.end_lineno or 0, indent + END)
    lines.insert(node.body[0].end_lineno or 0, indent + BEGIN)


def _with_closing_marker(statement: Statement, lines: list[str]) -> Statement:
    """Python takes the marker at a function's end for a comment after it."""
    end = statement.lines.stop
    for place in range(end, len(lines)):
        if lines[place].partition("#")[0].strip():
            break
        end = place + 1 if lines[place].strip() == END else end
    text = "\n".join(lines[statement.lines.start : end])
    return (
        Statement(statement.lines, text, statement.node) if statement.is_definition else statement
    )


def _as_stub(task: Statement) -> Statement:
    return statements.split(SOLUTION_BLOCK.sub(r"\1pass\n", f"{task.text}\n"))[0]


def _completed(task: Statement, hidden: list[Statement], addition: str) -> str:
    """Put the helpers that students do not get inside the answer, and extend the statement."""
    node = statements.split(task.text)[0].node
    assert isinstance(node, ast.FunctionDef)
    lines, docstring = task.text.split("\n"), node.body[0]
    indent = lines[docstring.lineno - 1][: docstring.col_offset]
    begin = next(place for place, line in enumerate(lines) if line.strip() == BEGIN)
    inside = lines[begin].removesuffix(BEGIN)
    lines[begin + 1 : begin + 1] = [textwrap.indent(one.code, inside) for one in hidden]
    if addition:
        last = (docstring.end_lineno or 1) - 1
        text = lines[last].encode()[: docstring.end_col_offset].decode()
        more = textwrap.indent(addition.replace("\\", "/").replace(text[-3:], "'"), indent)
        lines[last] = f"{text[:-3].rstrip()}\n\n{more}\n{indent}{text[-3:]}"
    return "\n".join(lines)
