"""A student's commands."""

import contextlib
import importlib.util
import shlex
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from autograder.core.errors import UserError
from autograder.course import syllabus
from autograder.course.settings import (
    chosen_tier,
    handed_out_course,
    make_settings,
    workspace_course,
)
from autograder.study import workspace

if TYPE_CHECKING:
    from autograder.feedback.terminal import Screen
    from autograder.study.standings import Study

ModuleName = Annotated[str, typer.Argument(metavar="MODULE", show_default=False)]
OptionalModule = Annotated[str | None, typer.Argument(metavar="[MODULE]", show_default=False)]


@contextlib.contextmanager
def studying(course: Path | None = None) -> Iterator[tuple["Study", "Screen"]]:
    """Open the workspace that we stand in, and report any trouble with its progress file."""
    from autograder.feedback.terminal import Screen
    from autograder.study.standings import Study

    study, screen = Study(course=course), Screen()
    yield study, screen
    for problem in dict.fromkeys(study.progress.problems):
        screen.say(problem, "yellow")


def init(
    folder: Annotated[Path, typer.Argument(metavar="DIR")],
    course: Annotated[Path | None, typer.Option(help="Only this course file's modules.")] = None,
    notebooks: Annotated[bool, typer.Option("--notebooks", help="Add Jupyter notebooks.")] = False,
) -> None:
    """Make a workspace. Existing files are never overwritten."""
    from autograder.study.next_step import next_step
    from autograder.study.standings import Study

    course = course or workspace_course(folder)
    settings = make_settings(course) if course else None
    written, kept = workspace.init(folder, settings)
    if notebooks:
        from autograder.feedback.terminal import Screen
        from autograder.study.notebook_set import write_notebooks

        new, old = write_notebooks(folder, settings, Screen())
        written, kept = written + new, kept + old
    study = Study(folder)
    steps = ["autograder lesson", "autograder watch"]
    if (next_up := study.next_up()) and study.where(next_up.task.module).endswith(".ipynb"):
        steps = [f"jupyter lab {study.where(next_up.task.module)}"]
        if not importlib.util.find_spec("jupyterlab"):
            steps.insert(0, "python -m pip install jupyterlab")
    print(f"Files written in {folder}: {len(written)}.")
    if kept:
        print(f"Left as they were: {', '.join(kept)}.")
    quoted = str(folder) if shlex.quote(str(folder)) == str(folder) else f'"{folder}"'
    print("\nTo start:", f"cd {quoted}", *steps, sep="\n  ")
    print(f"\n{next_step(study)}")


def check(
    names: Annotated[list[str] | None, typer.Argument(metavar="[MODULE or TASK]...")] = None,
    quick: Annotated[bool, typer.Option("--quick", help="Stop after the quick check.")] = False,
    full: Annotated[bool, typer.Option("--full", help="Run every full check too.")] = False,
    seed: Annotated[int | None, typer.Option(help="Draw other inputs.")] = None,
    course: Annotated[Path | None, typer.Option(help="Use this course file's settings.")] = None,
    anew: Annotated[bool, typer.Option("--anew", help="Use no earlier result.")] = False,
) -> None:
    """Grade everything, or just what you name."""
    from autograder.worker.host.launcher import make_launcher

    with studying(course) as (study, screen), make_launcher() as launcher:
        settings = make_settings(study.course, names or (), chosen_tier(quick, full), seed)
        from autograder.study.checking import check_once

        has_passed = check_once(study, screen, launcher, settings, anew)
    raise typer.Exit(not has_passed)


def list_progress() -> None:
    """Show your progress, and the next task."""
    from autograder.study.overview import show_overview

    with studying() as (study, screen):
        show_overview(screen, study)


def watch(module: OptionalModule = None) -> None:
    """Grade each file as you save it."""
    from autograder.study.watch import Watcher
    from autograder.worker.host.launcher import make_launcher

    with (
        studying() as (study, screen),
        make_launcher() as launcher,
        contextlib.suppress(KeyboardInterrupt),
    ):
        Watcher(study, screen, launcher).run(syllabus.find_module(module).name if module else None)


def hint(
    name: Annotated[str | None, typer.Argument(metavar="[TASK]", show_default=False)] = None,
    level: Annotated[int | None, typer.Option(min=1, help="Stop at this hint.")] = None,
) -> None:
    """Get one more hint, for a task or for the next one."""
    from autograder.study.remedies import with_remedies
    from autograder.study.standings import Standing

    with studying() as (study, screen):
        wanted = syllabus.find_tasks(name) if name else None
        standing = study.next_up(among=wanted)
        if standing is None:
            if not wanted or len(wanted) > 1:
                screen.say("Every task here passes. Name one to see its hints all the same.")
                return
            found = (s for s in study.standings() if s.task in wanted)
            standing = next(found, Standing(wanted[0]))
        if standing.has_moved:
            from autograder.study.checking import with_todays_lines

            standing = with_todays_lines(study, screen, standing)
        task = standing.task
        screen.say(task.id, "bold")
        for paragraph in study.take_hint(with_remedies(study, screen, standing), level):
            screen.say(f"\n{paragraph}")
        if study.progress.hints_seen[task.id] < len(task.hints):
            screen.say(f"\nFor the next hint: autograder hint {task.id}", "cyan")
        else:
            screen.say(f"\nThat was the last. See also: autograder lesson {task.module}", "cyan")


def trace(name: Annotated[str, typer.Argument(metavar="TASK", show_default=False)]) -> None:
    """See what your code did, line by line, on an input that it fails."""
    from autograder.study.checking import trace_once

    with studying() as (study, screen):
        trace_once(study, screen, syllabus.find_task(name))


def lesson(
    module: OptionalModule = None,
    page: Annotated[int, typer.Option(metavar="N", help="Which page, if it has several.")] = 1,
    web: Annotated[bool, typer.Option("--web", help="Open the lessons in a browser.")] = False,
    out: Annotated[Path | None, typer.Option(help="For the web pages. Default: lessons/.")] = None,
    answers: Annotated[bool, typer.Option("--answers", help="Show the answers too.")] = False,
) -> None:
    """Read a module's lesson, or the next one."""
    from autograder.feedback.terminal import Screen
    from autograder.study.standings import Study

    handed_out_course()
    name = syllabus.find_module(module).name if module else None
    if web or out:
        from autograder.study.lesson_pages import open_site

        open_site(name, page, out, Screen())
        return
    if name is None:
        next_up = Study().next_up()
        if next_up is None:
            raise UserError(f"Name a lesson: {', '.join(syllabus.modules())}.")
        name = next_up.task.module
    from autograder.study.terminal_lesson import show_lesson

    show_lesson(Screen(), name, page, answers)


def compare(name: Annotated[str, typer.Argument(metavar="TASK", show_default=False)]) -> None:
    """See our answer beside yours, once yours passes."""
    from autograder.study import compare

    with studying() as (study, screen):
        compare.compare(study, screen, syllabus.find_task(name))


def skip(
    module: ModuleName,
    undo: Annotated[bool, typer.Option("--undo", help="Suggest it again.")] = False,
) -> None:
    """Stop suggesting a module. You can still do it at any time."""
    from autograder.study.next_step import next_step

    with studying() as (study, screen):
        name = syllabus.find_module(module).name
        study.skip(name, undo)
        undo_it = f"To take it up again: autograder skip {name} --undo"
        screen.say(f"{name} is no longer skipped." if undo else f"Skipped {name}. {undo_it}")
        screen.say(next_step(study), "cyan", hang=2)


def start(module: ModuleName) -> None:
    """Get the data that is yours alone, for a module such as project."""
    from autograder.study.starting import start_in_workspace, varying_module

    with studying() as (study, screen):
        found = varying_module(module)
        screen.say(start_in_workspace(study.root, found))
        screen.say(f"Next: autograder lesson {found.name}", "cyan")


def reset(module: ModuleName) -> None:
    """Restore a module's stub, keeping a backup."""
    with studying() as (study, _):
        print(workspace.reset(study.root, syllabus.find_module(module).name, study.tasks))


def show(
    module: OptionalModule = None,
    out: Annotated[Path | None, typer.Option(help="Default: results.html.")] = None,
) -> None:
    """Write a web page with your results and plots."""

    with studying() as (study, screen):
        from autograder.study.results_page import write_page

        names = [syllabus.find_module(module).name] if module else []
        settings = make_settings(study.course, names)
        path = out or study.root / "results.html"
        write_page(study, settings, screen, path)
        screen.console.print(f"Open {path.resolve().as_uri()}", markup=False, soft_wrap=True)


def add_commands(app: typer.Typer) -> None:
    for command in (init, lesson, watch, check, hint, trace):
        app.command()(command)
    app.command("list")(list_progress)
    for other in (start, show, compare, skip, reset):
        app.command()(other)
