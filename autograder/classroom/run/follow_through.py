"""Charging a mistake once: a task is tried again with the failing tasks that it uses put right."""

import functools
from collections import defaultdict
from collections.abc import Collection
from dataclasses import replace

from autograder.classroom.intake import module_code
from autograder.core.errors import UserError
from autograder.core.result import TaskResult
from autograder.course import material, syllabus
from autograder.grading.jobs import Outcome
from autograder.grading.submission import Files, Notebook
from autograder.source import reach, statements

# One line, which goes right after the student's definition, so that all later uses see it.
_PUT_RIGHT = (
    "{name} = (lambda module: (exec({source!a}, vars(module)), module.{name})[1])("
    "__import__('sys').modules.setdefault({home!a}, __import__('types').ModuleType({home!a})))"
)


def require_solutions(modules: list[str]) -> None:
    for name in modules:
        if name in syllabus.modules() and syllabus.modules()[name].solution is None:
            raise UserError(
                f"follow_through needs the solution of {name}, which the installed kit does not "
                "hold. Grade from a checkout of the kit, or take follow_through out."
            )


def _causes(
    task_id: str, outline: module_code.Outline, failing: Collection[str]
) -> tuple[str, ...]:
    """Return the failing tasks that this one may fail through."""
    used = [other for other in outline.uses.get(task_id, []) if other in failing]
    # Two tasks that are defined by each other would both pass, and no mistake would be charged.
    return tuple(other for other in used if task_id not in outline.uses.get(other, []))


def retries(
    results: list[TaskResult], outline: module_code.Outline, failing: Collection[str]
) -> dict[tuple[str, ...], list[str]]:
    """Return the tasks to try again, by the tasks to put right for them."""
    found = defaultdict(list)
    for result in results:
        causes = () if result.passed else _causes(result.id, outline, failing)
        # A task must never be run beside its own solution.
        if through := tuple(one for one in causes if result.id not in _solution_of(one)[1]):
            found[through].append(result.id)
    return found


def put_right(work: Files | Notebook, module: str, task_ids: tuple[str, ...]) -> Files | Notebook:
    tasks = [syllabus.tasks()[task_id] for task_id in task_ids]
    changed = {}
    for source, found in module_code.split(module_code.sources_of(work, module)):
        lines = source.text.split("\n")
        for statement in reversed(found):
            bound, end = statement.defines, statement.lines.stop
            own = [task for task in tasks if task.module == source.module and task.name in bound]
            lines[end:end] = [_solution_of(task.id)[0] for task in own]
        changed[source.name] = "\n".join(lines)
    if isinstance(work, Files):
        return replace(work, files=work.files | {n: text.encode() for n, text in changed.items()})
    texts = [
        changed.get(source.name, source.text) for source in module_code.sources_of(work, module)
    ]
    cells = [replace(cell, source=text) for cell, text in zip(work.cells, texts, strict=True)]
    return replace(work, cells=tuple(cells))


def without_words(outcome: Outcome) -> Outcome:
    """Keep only the statuses: anything that the code said or printed could hold a solution."""
    results = [TaskResult(one.id, one.status, one.score, one.max_score) for one in outcome.results]
    return Outcome(results, outcome.versions)


@functools.cache
def _solution_of(task_id: str) -> tuple[str, set[str]]:
    """Return the line that puts a task right, and the ids of the solutions that it holds."""
    task = syllabus.tasks()[task_id]
    found = statements.split(material.solution(task.module))
    reached = reach.Program({task.module: found}).from_name(task.module, task.name).statements
    needed = {name for one in reached for name in one.defines}
    source = "\n".join(one.code for one in found if one in reached)
    line = _PUT_RIGHT.format(name=task.name, source=source, home=f"_{task.module}_{task.name}")
    return line, {f"{task.module}.{name}" for name in needed}
