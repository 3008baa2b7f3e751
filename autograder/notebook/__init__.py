"""What a notebook's cells call: `check`, `hint`, `trace`, `plot`, `explore`, `try_on` and `run`.

A saved notebook's cells are also run inside a worker, where these do nothing.
"""

from autograder.notebook import kernel
from autograder.worker.inside import state

__all__ = ["check", "explore", "hint", "open_exercise", "plot", "run", "start", "trace", "try_on"]


def open_exercise(packed: str) -> None:
    """Load the exercise that a notebook carries. Marking has its own copy, and never reads this."""
    if not state.ask_for_data and not kernel.run_by_nbgrader():
        with kernel.quiet():
            from autograder.notebook import opening

            opening.open_packed(packed)


def check(task: str, full: bool = False, time_factor: float = 1.0, quick: bool = False) -> None:
    """Grade a task as the notebook has defined it so far.

    `quick` stops at the small data, and `full` adds every check on all the data.
    """
    kernel.give_back_the_name_check()
    if not state.ask_for_data:
        with kernel.quiet():
            from autograder.notebook import verdicts

            verdicts.show_verdict(task, quick, full, time_factor)


def hint(task: str, level: int | None = None) -> None:
    """Show one more hint for a task each time, or those up to `level`."""
    if not state.ask_for_data:
        with kernel.quiet():
            from autograder.notebook import verdicts

            verdicts.show_hints(task, level)


def trace(task: str) -> None:
    """Show what a task's code does, line by line, on an input that it fails."""
    if not state.ask_for_data and not kernel.run_by_nbgrader():
        with kernel.quiet():
            from autograder.notebook import verdicts

            verdicts.show_steps(task)


def plot(module: str) -> None:
    """Draw a module's pictures with the notebook's own answers."""
    # Pictures earn no marks, and would slow every submission down by seconds.
    if not state.ask_for_data and not kernel.run_by_nbgrader():
        with kernel.quiet():
            from autograder.notebook import plots

            plots.show_pictures(module)


def explore(module: str) -> None:
    """Show what the notebook's model gets wrong and why, with a place to try your own input."""
    if not state.ask_for_data and not kernel.run_by_nbgrader():
        with kernel.quiet():
            from autograder.notebook import exploring

            exploring.show_page(module)


def try_on(module: str, /, *inputs: object, **columns: object) -> None:
    """Show the model's answer and reasons for one input, or a line for each of many."""
    if not state.ask_for_data and not kernel.run_by_nbgrader():
        with kernel.quiet():
            from autograder.notebook import exploring

            exploring.show_answers(module, [*inputs, columns] if columns else inputs)


def start(module: str) -> None:
    """Get the code and the files of a module whose data is yours alone."""
    if not state.ask_for_data and not kernel.run_by_nbgrader():
        with kernel.quiet():
            from autograder.notebook import starting

            print(starting.start(module))


def run(command: str, **options: object) -> None:
    """Run one of the course's own commands on the notebook's answers."""
    if not state.ask_for_data and not kernel.run_by_nbgrader():
        with kernel.quiet():
            from autograder.notebook import commands

            print(commands.run_in_notebook(command, options))


kernel.join()
