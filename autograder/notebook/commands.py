"""Running a command that a pack declares, on the answers in a running notebook."""

import inspect
from pathlib import Path
from typing import Any

from autograder.core.errors import UserError, unknown_name
from autograder.course import syllabus
from autograder.notebook import kernel
from autograder.notebook.definitions import definition_of
from autograder.study.pack_commands import Bench


def run_in_notebook(name: str, options: dict[str, Any]) -> str:
    settings = kernel.course_settings()
    declared = {own: module for module in syllabus.modules().values() for own in module.commands}
    if name not in declared:
        raise unknown_name("command", str(name), declared)
    module = declared[name]
    command = getattr(syllabus.import_file(module.pack, module.file(name)), name)
    _, *parameters = inspect.signature(command).parameters.values()
    annotations = {parameter.name: str(parameter.annotation) for parameter in parameters}
    for option, value in options.items():
        if option not in annotations:
            raise unknown_name("option", option, annotations)
        if "Path" in annotations[option] and isinstance(value, str):
            options[option] = Path(value)

    others = [task.name for task in module.tasks]
    bench = Bench(
        Path.cwd(),
        module,
        settings,
        kernel.launcher(),
        work_for=lambda task: definition_of(task.name, kernel.namespace(), others),
        command=kernel.command,
    )
    try:
        return bench.run(command, options)
    except OSError as error:
        raise UserError(f"{error.filename}: {error.strerror}.") from None
