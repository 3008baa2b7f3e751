"""The commands that packs declare. A pack's code is imported only when its command runs."""

import contextlib
import inspect
from typing import Any

import typer
from typer.core import TyperCommand, TyperGroup

from autograder.core.errors import UserError
from autograder.course import syllabus
from autograder.course.settings import handed_out_course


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
