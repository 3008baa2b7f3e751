"""A module's notebook: with its solutions for nbgrader, or without them for someone alone."""

import ast
import json
import re
import textwrap
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from autograder.core.wording import counted
from autograder.course import lessons, material, variants
from autograder.course.model import STANDARD
from autograder.course.settings import Settings
from autograder.course.syllabus import Module, Task
from autograder.source import carrying_cell

Cell = dict[str, Any]
Answer = ast.FunctionDef | ast.ClassDef

SETUP_ID = "setup"

# Lets "Run All" carry on past a task that does not pass yet.
MAY_FAIL = {"tags": ["raises-exception"]}

# Collapsed in Colab and in JupyterLab. It has no nbgrader id, which keeps it out of the gradebook.
OUT_OF_THE_WAY = {"cellView": "form", "jupyter": {"source_hidden": True}, "editable": False}

HOW_TO_WORK = """\
## Your tasks

Run the next two cells. Then, for each task, replace `raise NotImplementedError()` with your code.
Run that cell, and then run the test cell under it. The test checks the code that you last ran.
When you are stuck, run `hint("{first_task}")`, with the task's name, in a new cell.

{rules}

"""

HANDING_IN = """\
Before you hand in, restart the kernel and run all cells: that is how the notebook is marked."""

ALONE = """\
To run a cell, click in it and press Shift+Enter. When you open this notebook again, run the cells
again from the top.

If the next cell cannot find `autograder`, this Python does not have the kit. In VS Code, select the
Python in which you installed it. On Colab, upload the kit's `.whl` file, and run
`%pip install classification_kit-*.whl` in a new cell."""

ALONE_TO_HAND_IN = f"{ALONE}\n\n{HANDING_IN}"

EARLIER_ANSWERS = """

If you answered some of these tasks in an earlier week, you can copy those answers in. Close this
notebook, and run this in a terminal in its folder, with the path of your earlier notebook:
`autograder bring ../EARLIER/{module}.ipynb {module}.ipynb`"""

START = """\
Your data is yours alone. It is made from a code, which the next cell gives you. Run that cell, and
do what it says. Keep the code in it: without your code, your work cannot be marked."""

PICTURES = """\
## See your work

These pictures are drawn with your own answers, and earn no marks. Run the cell again as more
tasks pass."""

EXPLORE = """\
## Look inside your model

Once `{task}` runs, this cell shows what your model gets wrong, and why. You can also try an input
of your own, there or with `try_on("{module}", ...)`. After a change, run it again."""

COMMAND = """\
## {name}

{help} Finish the tasks first, and then run this cell."""

Pictures = Mapping[str, bytes]


def source_notebook(
    module: Module, settings: Settings, pictures: Pictures | None = None, carried: str = ""
) -> bytes:
    """Return nbgrader's notebook, with the solutions. The seed in `settings` is not used."""
    closing = HANDING_IN
    if settings.policy.name:
        closing += EARLIER_ANSWERS.format(module=module.name)
    work = _work(module, material.solution(module.name), settings, closing)
    return _notebook([*_lesson(module, pictures or {}), *work], carried)


def practice_notebook(
    module: Module,
    settings: Settings,
    pictures: Pictures,
    following: Module | None,
    carried: str = "",
    closing: str = ALONE,
) -> bytes:
    """Return a notebook without answers. It is made from the stub, so it needs no solution."""
    stub = re.sub(r"(?m)^( +raise NotImplementedError)$", r"\1()", material.stub_template(module))
    cells = [*_lesson(module, pictures), *_work(module, stub, settings, closing)]
    if following:
        link = f"Next: [{_as_text(following.title)}]({following.name}.ipynb)"
        cells.append(_markdown("next", link))
    return _notebook(cells, carried)


def _notebook(cells: list[Cell], carried: str) -> bytes:
    if carried:
        first = _code("exercise", carrying_cell.code_for(carried))
        cells = [first | {"metadata": OUT_OF_THE_WAY}, *cells]
    kernel = {"display_name": "Python 3", "language": "python", "name": "python3"}
    metadata = {"kernelspec": kernel, "language_info": {"name": "python"}}
    notebook = {"cells": cells, "metadata": metadata, "nbformat": 4, "nbformat_minor": 5}
    return f"{json.dumps(notebook, indent=1, ensure_ascii=False)}\n".encode()


def _work(module: Module, source: str, settings: Settings, closing: str) -> list[Cell]:
    """Return the cells after the lesson, from a module's solution or from its stub."""
    lines = source.splitlines()
    header, *nodes = ast.parse(source).body
    names = {task.name for task in module.tasks}
    answers = {node.name: node for node in nodes if isinstance(node, Answer) and node.name in names}
    answer_lines = {number for node in answers.values() for number in _line_span(node, lines)}
    given = [
        line
        for number, line in enumerate(lines)
        if number >= (header.end_lineno or 0) and number not in answer_lines
    ]
    how_to_work = HOW_TO_WORK.format(
        first_task=module.tasks[0].id, rules=material.rules_for(module)
    )
    cells = [
        _markdown("how_to_work", how_to_work + closing),
        _marked(SETUP_ID, "from autograder.notebook import check, hint, plot, trace", locked=True),
        _code(
            "imports", re.sub(r"\n{4,}", "\n\n\n", variants.without_line("\n".join(given)).strip())
        ),
    ]
    if module.sample_code:
        starting = f'from autograder.notebook import start\nstart("{module.name}")'
        cells.append(_markdown("about_start", START))
        cells.append(_code("start", f"{variants.line_for('')}\n\n{starting}"))
    for number, declared in enumerate(module.tasks, start=1):
        node, task = answers[declared.name], settings.with_targets(declared)
        rules = (ast.get_docstring(node) or "").removesuffix(material.LIMITS)
        statement = _statement(number, task, rules.strip(), settings)
        cells.append(_markdown(f"task_{task.name}", statement))
        cells.append(_marked(f"answer_{task.name}", _answer(node, lines), solution=True))
        if task in settings.tasks:
            cells.append(_test(task, settings))
    cells += [_markdown("pictures", PICTURES), _code("plot", f'plot("{module.name}")')]
    if module.explore:
        about = EXPLORE.format(task=module.explore.task, module=module.name)
        source = f'from autograder.notebook import explore, try_on\nexplore("{module.name}")'
        call = _code("explore", source) | {"metadata": MAY_FAIL}
        cells += [_markdown("about_explore", about), call]
    for name, help_line in module.commands.items():
        about = COMMAND.format(name=name.capitalize(), help=_as_text(help_line))
        call = _code(f"run_{name}", f'from autograder.notebook import run\nrun("{name}")')
        cells += [_markdown(f"about_{name}", about), call | {"metadata": MAY_FAIL}]
    return cells


def _line_span(node: Answer, lines: list[str]) -> range:
    """Return a definition's lines, with the closing marker that `ast` takes for a comment."""
    first = min([node.lineno, *(decorator.lineno for decorator in node.decorator_list)])
    end = node.end_lineno or first
    while end < len(lines) and lines[end].startswith(" "):
        end += 1
    return range(first - 1, end)


def _lesson(module: Module, pictures: Pictures) -> list[Cell]:
    """Return the lesson, less its paragraphs about the terminal and any picture not given."""
    cells = [cell for page in lessons.pages(module.name) for cell in _page(page, pictures)]
    texts = ["\n\n".join(blocks) for blocks in cells if blocks]
    return [_markdown(f"lesson_{n}" if n else "lesson", text) for n, text in enumerate(texts)]


def _page(page: lessons.LessonPage, pictures: Pictures) -> list[list[str]]:
    """Return the blocks of Markdown of each cell."""
    cells: list[list[str]] = [[]]
    for part in page.parts:
        text = (
            part.text.replace("`--quick`", "`quick=True`")
            .replace("`--full`", "`full=True`")
            .replace("```pycon", "```python")
        )
        if part.kind == "answer":
            cells[-1].append(f"<details><summary>Answer</summary>\n\n{text}\n\n</details>")
        elif part.kind == "text" and "`autograder " not in text:
            cells[-1].append(text)
        elif part.file in pictures:
            # Inside the text, since Colab shows no attachments.
            cells += [[f"![]({lessons.png_url(pictures[part.file])})", f"*{text}*"], []]
    return cells


def _statement(number: int, task: Task, rules: str, settings: Settings) -> str:
    worth = counted(settings.points_for(task), "point")
    factor = settings.time_factor
    full_seconds = task.full_seconds and task.full_seconds * factor
    limits = material.limits(
        replace(task, seconds=task.seconds * factor, full_seconds=full_seconds)
    )
    if task not in settings.tasks:
        worth = "not marked"
        limits.append(f'To try your answer, run `check("{task.id}")` in a new cell.')
    elif settings.uses_all_data(task):
        limits.append(f'For the quick check alone, run `check("{task.id}", quick=True)`.')
    elif task.full_seconds:
        limits.append(f'To try the full check, run `check("{task.id}", full=True)`.')
    paragraphs = "\n\n".join(map(_as_markdown, task.fill(rules).split("\n\n")))
    return f"### {number}. `{task.name}` ({worth})\n\n{paragraphs}\n\n{' '.join(limits)}"


def _as_markdown(paragraph: str) -> str:
    """Return a docstring's paragraph as code if it is an example, and else as text."""
    if paragraph.startswith((">>>", "    ")):
        return f"```python\n{textwrap.dedent(paragraph)}\n```"
    return _as_text(paragraph).replace("--full", "`full=True`")


def _as_text(text: str) -> str:
    """Keep tags, entities and stars from being read as markup."""
    code_or_symbol = r"(`[^`]*`)|[&<*\\$~]|\b_"
    return re.sub(code_or_symbol, lambda found: found[1] or f"&#{ord(found[0])};", text)


def _answer(node: Answer, lines: list[str]) -> str:
    """Return the definition without its docstring, which the cell above shows."""
    span, docstring = _line_span(node, lines), node.body[0]
    head = lines[span.start : docstring.lineno - 1]
    body = "\n".join(lines[docstring.end_lineno : span.stop]).lstrip("\n")
    return "\n".join([*head, body])


def _test(task: Task, settings: Settings) -> Cell:
    arguments = [f'"{task.id}"']
    if task.full_seconds and settings.tier != STANDARD:
        arguments.append(f"{settings.tier}=True")
    if settings.time_factor != 1:
        arguments.append(f"time_factor={settings.time_factor!r}")
    source = f"from autograder.notebook import check\ncheck({', '.join(arguments)})"
    points = settings.points_for(task)
    cell = _marked(f"test_{task.name}", source, grade=True, locked=True, points=points)
    cell["metadata"] |= MAY_FAIL
    return cell


def _markdown(cell_id: str, text: str) -> Cell:
    source = text.splitlines(keepends=True)
    return {"cell_type": "markdown", "id": cell_id, "metadata": {}, "source": source}


def _code(cell_id: str, source: str) -> Cell:
    unrun: Cell = {"cell_type": "code", "execution_count": None, "outputs": []}
    return _markdown(cell_id, source) | unrun


def _marked(grade_id: str, source: str, **role: bool | float) -> Cell:
    plain = {"grade": False, "locked": False, "solution": False, "task": False}
    marks = plain | role | {"grade_id": grade_id, "schema_version": 3}
    return _code(grade_id, source) | {"metadata": {"nbgrader": marks}}


def text_cells(module: Module, settings: Settings) -> dict[str, str]:
    """Return, by id, all the text that a notebook of this module may have been handed out with."""
    pictures = {part.file: b"" for part in lessons.parts(module.name) if part.kind == "picture"}
    cells = json.loads(practice_notebook(module, settings, pictures, module))["cells"]
    texts = {cell["id"]: "".join(cell["source"]) for cell in cells if cell["cell_type"] != "code"}
    to_hand_in = texts["how_to_work"].replace(ALONE, HANDING_IN)
    named = to_hand_in + EARLIER_ANSWERS.format(module=module.name)
    return texts | {
        "how_to_hand_in": to_hand_in,
        "how_to_hand_in_by_name": named,
        "how_to_hand_in_alone": texts["how_to_work"].replace(ALONE, ALONE_TO_HAND_IN),
    }
