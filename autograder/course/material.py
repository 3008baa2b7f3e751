"""Stubs and lessons, generated from the solutions.

The wheel's build runs this file, so it uses the standard library alone.
"""

import ast
import functools
import textwrap
from collections.abc import Iterable, Mapping
from datetime import datetime

from autograder.core import paths
from autograder.core.errors import PackError
from autograder.course import solution_markers, syllabus, variants
from autograder.course.declarations import read_text
from autograder.course.solution_markers import SOLUTION_BLOCK
from autograder.course.syllabus import Module, Task

# What a copy for students holds in place of the solution.
STUB, LESSON = "stub.txt", "lesson.md"

# Stands in a stub's template for the sentences that depend on the course's tier.
LIMITS = "{limits}"

RULES_FOR_ALL = """\
- X, labels and scores are NumPy arrays, unless the task says something else.
- Do not change your arguments, or a result that you returned earlier. If you are given a
  model to fit, fit a clone of it.
- You can return a list, a tuple, an array or a Series. A count can be 3 or 3.0.
- Do not round. Numbers are checked to 6 decimal places, and pixels to 3.
- You can use `print` while you work.
- You can add imports and helper functions, and you can call your other tasks.
- In an example, `>>>` marks code. The lines under it show its result."""

BY_HAND_RULE = "By hand: do not use sklearn.metrics, sklearn.model_selection or sklearn.multiclass."

MARKED_BY_A_PERSON = """\
A person marks the items in this list, and the grader does not check them. Hand in your work for
each of them too. Your instructor tells you what they ask for."""


def stub(module: str, tasks: Iterable[Task] = ()) -> str:
    """Return a module's untouched exercise file. `tasks` may carry a course's tier and targets."""
    changed = {task.id: task for task in tasks}
    declared = syllabus.modules()[module]
    lines = stub_template(declared).split("\n")
    spans = {getattr(node, "name", ""): node for node in ast.parse("\n".join(lines)).body}
    for task in declared.tasks:
        span = slice(spans[task.name].lineno, spans[task.name].end_lineno)
        lines[span] = [_filled(line, changed.get(task.id, task)) for line in lines[span]]
    return "\n".join(lines)


def _filled(line: str, task: Task) -> str:
    if line.strip() == LIMITS:
        return textwrap.indent("\n".join(limits(task)), line.removesuffix(LIMITS))
    return task.fill(line)


def stub_template(module: Module) -> str:
    """Return the stub with {target} and {limits} still in it."""
    if module.solution is None and (module.folder / STUB).is_file():
        return read_text(module.folder / STUB)
    return make_stub(module, solution(module.name))


def lesson(module: str) -> str:
    """Return a module's lesson, as Markdown."""
    declared = syllabus.modules()[module]
    if declared.solution is None and (declared.folder / LESSON).is_file():
        return read_text(declared.folder / LESSON)
    return f"{ast.get_docstring(ast.parse(solution(module)))}\n"


def solution(module: str) -> str:
    """Return a module's solution, once its markers are known to be sound."""
    declared = syllabus.modules()[module]
    if declared.solution is None:
        if declared.pack.is_built_in:
            paths.require_checkout(f"Reading the solution of {module}")
        raise PackError(f"{declared.folder} has no solution. Use the pack as its author keeps it.")
    return _checked(declared, read_text(declared.solution))


@functools.cache
def _checked(module: Module, text: str) -> str:
    names = [task.name for task in module.tasks]
    solution_markers.check(names, text, module.solution or module.folder)
    return text


def bundle_readme(
    name: str, modules: list[str], due: datetime | None, manual: Mapping[str, float]
) -> str:
    parts = [f"# {name or 'Classification exercises'}"]
    if due:
        when = f"{due:%Y-%m-%d at %H:%M %Z}".strip()
        parts.append(f"**Deadline: {when}.**")
    if manual:
        parts.append(MARKED_BY_A_PERSON)
        parts.append("\n".join(f"- `{item}` (points: {most:g})" for item, most in manual.items()))
    if modules:
        text = read_text(paths.PACKAGE / "course" / "templates" / "bundle_readme.txt")
        listed = ", ".join(f"`{module}`" for module in modules)
        parts.append(text.format(first=modules[0], modules=listed).rstrip())
    return "\n\n".join(parts) + "\n"


def limits(task: Task) -> list[str]:
    """Return the sentences that end a task's statement."""
    sentences = [BY_HAND_RULE] if task.by_hand else []
    time_limit = f"Time limit: {task.seconds:g} seconds"
    if not task.full_seconds:
        return [*sentences, f"{time_limit}."]
    if task.runs_full_rules:
        sentences.append("You earn the points when both checks pass: the quick and the full one.")
    elif task.target is None:
        sentences.append("Only the quick check counts for your points.")
    else:
        sentences.append(task.fill("Only the quick check counts, so your target is {target}."))
    return [*sentences, f"{time_limit}, and {task.full_seconds:g} for the full check."]


def rules_for(module: Module) -> str:
    return module.rules or RULES_FOR_ALL


def _quotes(docstring: str) -> str:
    return docstring.lstrip(" \trRuU")[:3]


def make_stub(module: Module, solution_source: str) -> str:
    """Swap the lesson for a short header, make room for each task's limits, and cut the answers."""
    lines = variants.with_code(solution_source, "").rstrip("\n").split("\n")
    lesson_node, *nodes = ast.parse(solution_source).body
    tasks = {task.name for task in module.tasks}
    # From the bottom up, so that the line numbers still to come stay true.
    for node in reversed(nodes):
        if isinstance(node, ast.FunctionDef | ast.ClassDef) and node.name in tasks:
            span = slice(node.body[0].lineno - 1, node.body[0].end_lineno)
            docstring = "\n".join(lines[span])
            statement = docstring[: docstring.rindex(quotes := _quotes(docstring))].rstrip()
            indent = docstring[: node.body[0].col_offset]
            ending = textwrap.indent("\n".join([LIMITS, quotes]), indent)
            lines[span] = [statement, "", ending]
    lines[: lesson_node.end_lineno] = [
        f'"""{module.title}\n',
        f"Read the lesson:  autograder lesson {module.name}",
        *[f"Get your data:    autograder start {module.name}"] * bool(module.sample_code),
        f"Check your work:  autograder check {module.name}\n",
        f'Replace each `raise NotImplementedError` with your code.\n{rules_for(module)}\n"""',
    ]
    return SOLUTION_BLOCK.sub(r"\1raise NotImplementedError\n", "\n".join(lines) + "\n")
