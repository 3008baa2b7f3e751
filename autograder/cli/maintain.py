"""Commands for whoever maintains or extends the kit."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from autograder.core import paths
from autograder.core.errors import UserError


class AuditPart(StrEnum):
    solutions = "solutions"
    catalogue = "catalogue"
    mutants = "mutants"


def audit(
    names: Annotated[list[str] | None, typer.Argument(metavar="[MODULE or TASK]...")] = None,
    quick: Annotated[bool, typer.Option("--quick", help="One seed, and some mutants.")] = False,
    seeds: Annotated[int, typer.Option(min=1, help="How many seeds to try.")] = 20,
    only: Annotated[list[AuditPart] | None, typer.Option(help="Run just this part.")] = None,
    sample: Annotated[
        int, typer.Option(min=1, metavar="N", help="Grade one in N of the catalogue's answers.")
    ] = 1,
    jobs: Annotated[int | None, typer.Option(min=1, help="Default: one per core.")] = None,
    course: Annotated[Path | None, typer.Option(help="Audit this course file's exercises.")] = None,
) -> None:
    """Test the graders against solutions, stubs, catalogue and mutants."""
    _require_the_whole_kit("audit")
    from autograder.audit.checks import Audit
    from autograder.course import material, syllabus
    from autograder.course.settings import make_settings
    from autograder.feedback.terminal import Screen
    from autograder.grading.pool import usable_cores

    settings = make_settings(course, names or ([] if course else syllabus.modules()))
    for module in settings.modules:
        material.solution(module)  # Stops here, with the reason, if there is none.
    screen, parts, problems = Screen(), only or list(AuditPart), []
    run = Audit(settings, jobs or usable_cores(), screen)
    run.equivalents()  # An error in that file should not wait for the end of a long run.
    if AuditPart.solutions in parts:
        problems += run.stubs_and_solutions()
    if AuditPart.catalogue in parts:
        problems += run.catalogue(range(1 if quick else seeds), full=not quick, sample=sample)
    if AuditPart.mutants in parts:
        problems += run.mutants(quick)
    # An exercise with held-out data is graded twice, and often fails twice in the same words.
    problems = list(dict.fromkeys(problems))
    for problem in problems:
        screen.say(f"✗ {problem}", "red", hang=2)
    screen.say(f"Problems found: {len(problems) or 'none'}.", "bold")
    raise typer.Exit(bool(problems))


def stubs() -> None:
    """Regenerate exercises/ from solutions/, keeping backups."""
    from autograder.course import syllabus
    from autograder.study import workspace

    checkout = paths.require_checkout("stubs")
    for module in syllabus.modules():
        print(workspace.reset(checkout, module))


def new(
    path: Annotated[Path, typer.Argument(metavar="NAME", help="The exercise, or a pack's folder.")],
    name: Annotated[
        str | None, typer.Argument(metavar="[EXERCISE]", help="Only for a pack: what to add to it.")
    ] = None,
    data: Annotated[
        Path | None, typer.Option(help="Start from your own table, a CSV file.")
    ] = None,
    label: Annotated[str | None, typer.Option(help="Its column to predict.")] = None,
) -> None:
    """Start an exercise of your own."""
    _require_the_whole_kit("new")
    from autograder.authoring.one_file_starter import add_exercise_file
    from autograder.authoring.starter import add_exercise

    if name and (data or label):
        raise UserError(f"With --data, give one name: autograder new {path / name} --data ...")
    print(add_exercise(path, name) if name else add_exercise_file(path, data, label))


def _require_the_whole_kit(command: str) -> None:
    if not (paths.PACKAGE / "audit").is_dir():
        raise UserError(f"{command} needs a checkout or the installed kit, not a student's copy.")
