"""`start(module)`: a notebook's own code, and the files that come from it."""

import contextlib
from pathlib import Path

from autograder.core import paths
from autograder.core.errors import UserError
from autograder.course import variants
from autograder.notebook import kernel
from autograder.study import starting


def start(name: str) -> str:
    """A code counts only once it stands in a cell, since that is all that marking will see."""
    kernel.course_settings(name)
    module, history = starting.varying_module(name), kernel.history()
    if code := variants.code_in("\n".join(history)):
        return starting.write_files(Path.cwd(), module, code)
    with contextlib.suppress(UserError):
        code = starting.code_of_file(paths.find_workspace(), module)
    line = variants.line_for(code := code or variants.new_code())
    if history and (filled := variants.with_code(history[-1], code)) != history[-1]:
        from IPython import get_ipython

        get_ipython().set_next_input(filled, replace=True)
    return (
        f"Here is your own code:\n\n    {line}\n\n"
        "If the first line of this cell does not look like that yet, copy it there.\n"
        "Then run this cell again, and save the notebook. Never change the code."
    )
