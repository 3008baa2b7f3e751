"""Which tasks can be explored, and the subject that each one's pack gives."""

import functools

from autograder.core import commands
from autograder.core.errors import PackError, UserError
from autograder.course import syllabus, variants
from autograder.course.model import Module, Task
from autograder.explore.subject import Subject
from autograder.grading.submission import Files, Submission, data_code


def can_explore(task: Task) -> bool:
    about = syllabus.modules()[task.module].explore
    return bool(about and about.task == task.name)


def find_task(name: str) -> Task:
    """Return the task that builds the model, from its own name or its module's."""
    if not isinstance(name, str):
        raise UserError("Put the name of the module in quotes.")
    if found := [task for task in syllabus.find_tasks(name) if can_explore(task)]:
        return found[0]
    others = [module.name for module in syllabus.modules().values() if module.explore]
    choose = f"Choose from: {', '.join(others)}." if others else "Nor has any other module here."
    raise UserError(f"{name} has no model to look into. {choose}")


def subject_of(task: Task, work: Submission | None = None) -> Subject:
    module, code = syllabus.modules()[task.module], data_code(work, task.module) if work else ""
    if module.sample_code and not variants.is_code(code):
        command = commands.in_terminal if isinstance(work, Files) else commands.in_cell
        raise UserError(f"You have no data yet. To get it, run: {command('start', module.name)}")
    return _subject(module, code)


@functools.cache
def _subject(module: Module, code: str) -> Subject:
    assert module.explore
    try:
        if module.explore.table:
            from autograder.explore.table import read_table

            return read_table(module, module.explore)
        subject = syllabus.import_file(module.pack, module.file("explore")).subject
        return subject(module.explore, code) if code else subject(module.explore)
    except UserError:
        raise
    except Exception as error:
        raise PackError(syllabus.describe_fault(error, module.pack)) from error
