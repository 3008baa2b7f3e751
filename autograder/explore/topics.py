"""Which tasks can be explored, and the subject that each one's pack gives."""

import functools

from autograder.core.errors import PackError, UserError
from autograder.course import syllabus
from autograder.course.model import Module, Task
from autograder.explore.subject import Subject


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


def subject_of(task: Task) -> Subject:
    return _subject(syllabus.modules()[task.module])


@functools.cache
def _subject(module: Module) -> Subject:
    assert module.explore
    try:
        if module.explore.table:
            from autograder.explore.table import read_table

            return read_table(module, module.explore)
        return syllabus.import_file(module.pack, module.file("explore")).subject(module.explore)
    except UserError:
        raise
    except Exception as error:
        raise PackError(syllabus.describe_fault(error, module.pack)) from error
