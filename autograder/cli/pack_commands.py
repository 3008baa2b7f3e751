"""The commands that packs declare. A pack's code is imported only when its command runs."""

import contextlib
import inspect
from typing import Any

import typer
from typer.core import TyperCommand, TyperGroup

from autograder.core.errors import UserError
from autograder.course import syllabus
from autograder.course.settings import handed_out_course

FOR_STUDENTS, FOR_INSTRUCTORS = "Commands for students", "Commands for instructors"
LONGEST_HELP = 120


class WithPackCommands(TyperGroup):
    def list_commands(self, ctx: Any) -> list[str]:
        return [*super().list_commands(ctx), *_declared()]

    def get_command(self, ctx: Any, name: str) -> Any:
        found = super().get_command(ctx, name)
        if found or name not in _declared():
            return found
        module = _declared()[name]
        return TyperCommand(
            name,
            help=module.commands[name],
            callback=lambda: _run(module, name, ctx.meta["arguments"]),
            context_settings={"allow_extra_args": True, "ignore_unknown_options": True},
            add_help_option=False,
        )

    def format_commands(self, ctx: Any, formatter: Any) -> None:
        """List each command under its `rich_help_panel`, which Typer itself does only in boxes."""
        groups: dict[str, list[tuple[str, str]]] = {FOR_STUDENTS: []}
        for name in self.list_commands(ctx):
            command = self.get_command(ctx, name)
            heading = (
                FOR_INSTRUCTORS if command.rich_help_panel == FOR_INSTRUCTORS else FOR_STUDENTS
            )
            groups.setdefault(heading, []).append((name, command.get_short_help_str(LONGEST_HELP)))
        for heading, rows in groups.items():
            with formatter.section(heading):
                formatter.write_dl(rows)

    def resolve_command(self, ctx: Any, args: list[str]) -> Any:
        ctx.meta["arguments"] = args[1:]
        return super().resolve_command(ctx, args)


def _declared() -> dict[str, syllabus.Module]:
    # A broken course file is reported by the commands that need it, and must not hide --help.
    with contextlib.suppress(UserError):
        handed_out_course()
    return {name: module for module in syllabus.modules().values() for name in module.commands}


def _run(module: syllabus.Module, name: str, arguments: list[str]) -> None:
    from autograder.study.pack_commands import run_command

    function = getattr(syllabus.import_file(module.pack, module.file(name)), name)

    def command(**options: Any) -> None:
        print(run_command(module, function, options))

    # The function's parameters, after the workbench, are the command's options.
    _, *parameters = inspect.signature(function).parameters.values()
    vars(command)["__signature__"] = inspect.Signature(parameters)
    command.__annotations__ = function.__annotations__
    app = typer.Typer(add_completion=False, pretty_exceptions_enable=False, rich_markup_mode=None)
    app.command(help=module.commands[name])(command)
    app(arguments, prog_name=f"autograder {name}")
