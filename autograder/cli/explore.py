"""The commands with which a student looks into their model."""

from typing import Annotated

import typer

from autograder.cli.study import ModuleName, studying
from autograder.core.errors import UserError


def explore(
    module: ModuleName,
    no_browser: Annotated[
        bool, typer.Option("--no-browser", help="Only print the page's address.")
    ] = False,
) -> None:
    """See what your model gets wrong and why, and try your own input."""
    from autograder.worker.host.launcher import make_launcher

    with studying() as (study, screen), make_launcher() as launcher:
        from autograder.study import exploring

        exploring.explore(study, screen, launcher, module, browser=not no_browser)


def try_on(
    module: ModuleName,
    inputs: Annotated[list[str] | None, typer.Argument(metavar="INPUT...")] = None,
) -> None:
    """Give your model a text, a picture, NAME=VALUE pairs, a CSV file, a mailbox or a folder."""
    from autograder.worker.host.launcher import make_launcher

    with studying() as (study, screen), make_launcher() as launcher:
        from autograder.study import exploring

        exploring.try_on(study, screen, launcher, module, inputs or [])


def history(
    name: Annotated[str, typer.Argument(metavar="TASK", show_default=False)],
    diff: Annotated[
        tuple[int, int] | None, typer.Option(metavar="OLD NEW", help="Compare two models.")
    ] = None,
    show: Annotated[int | None, typer.Option(metavar="N", help="Print a model's code.")] = None,
    restore: Annotated[
        int | None, typer.Option(metavar="N", help="Bring a model back, keeping a backup.")
    ] = None,
) -> None:
    """List, compare or restore the models that you have had graded."""
    from autograder.explore import topics
    from autograder.explore.history import ModelHistory
    from autograder.study import model_history

    if [diff, show, restore].count(None) < 2:
        raise UserError("Choose one of --diff, --show and --restore.")
    with studying() as (study, screen):
        task = topics.find_task(name)
        kept = ModelHistory.of(study.root, task.id)
        if diff is not None:
            model_history.show_difference(screen, task, study.read_work(), *map(kept.entry, diff))
        elif show is not None:
            model_history.show_code(screen, kept.entry(show))
        elif restore is not None:
            model_history.restore(study, screen, task, kept.entry(restore))
        else:
            model_history.show_list(study, screen, task, kept)
        for problem in kept.problems:
            screen.say(problem, "yellow")


def add_commands(app: typer.Typer) -> None:
    app.command()(explore)
    # A text may start with a dash.
    app.command("try", context_settings={"ignore_unknown_options": True})(try_on)
    app.command()(history)
