"""The `autograder` command. Each command imports what it needs when it runs, to start quickly."""

import sys

import typer

from autograder import __version__
from autograder.cli import explore, grade, maintain, record, release, study
from autograder.cli.pack_commands import FOR_INSTRUCTORS, WithPackCommands
from autograder.core.errors import UserError

app = typer.Typer(
    cls=WithPackCommands,
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"]},
)


@app.callback(invoke_without_command=True)
def _options(version: bool = typer.Option(False, "--version", help="Show the version.")) -> None:
    """Auto-graded exercises in machine-learning classification.

    New here? Run `autograder init my-course`, change into it, and run `autograder watch`.
    """
    if version:
        print(f"classification-kit {__version__}")
        raise typer.Exit


study.add_commands(app)
explore.add_commands(app)
app.command()(release.bring)
app.add_typer(release.app, name="release", rich_help_panel=FOR_INSTRUCTORS)
for command in (
    grade.grade,
    record.record,
    record.remove,
    maintain.new,
    maintain.audit,
    maintain.stubs,
):
    app.command(rich_help_panel=FOR_INSTRUCTORS)(command)


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        if hasattr(stream, "reconfigure"):
            stream.reconfigure(errors="backslashreplace")
    try:
        app(prog_name="autograder")
    except UserError as error:
        print(error, file=sys.stderr)
        sys.exit(2)
    except OSError as error:
        if error.filename is None:
            raise
        print(f"{error.filename}: {error.strerror}.", file=sys.stderr)
        sys.exit(2)
