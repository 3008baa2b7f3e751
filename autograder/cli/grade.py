"""`autograder grade`."""

import contextlib
import functools
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from autograder.core.errors import UserError

if TYPE_CHECKING:
    from autograder.classroom.run.class_run import Runner
    from autograder.grading.jobs import Confinement

INTERRUPTED = 130


def grade(
    path: Annotated[
        Path,
        typer.Argument(
            metavar="PATH",
            help="A folder or zip: a folder per student, nbgrader's submitted folder, "
            "or a download from Canvas, Moodle, Blackboard, Brightspace or Gradescope.",
        ),
    ],
    out: Annotated[Path, typer.Option(metavar="DIR", help="Where marks and feedback go.")],
    exercise: Annotated[
        list[str] | None,
        typer.Option(metavar="NAME", help="Grade only this module or task. May be repeated."),
    ] = None,
    quick: Annotated[bool, typer.Option("--quick", help="Mark on the small data alone.")] = False,
    full: Annotated[bool, typer.Option("--full", help="Add every check on all the data.")] = False,
    course: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Take the settings from a course file.")
    ] = None,
    roster: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="The gradebook's export, or a list of the students."),
    ] = None,
    adjustments: Annotated[
        list[Path] | None,
        typer.Option(metavar="FILE", help="More files like DIR/adjustments.csv. May be repeated."),
    ] = None,
    seed: Annotated[
        int | None,
        typer.Option(metavar="N", help="Draw the inputs from this seed. Default: DIR's own."),
    ] = None,
    jobs: Annotated[
        int | None,
        typer.Option(
            metavar="N", min=1, help="Grade at most this many at once. Default: one per core."
        ),
    ] = None,
    scheduler: Annotated[
        str | None, typer.Option(metavar="ADDRESS", help="Grade on this dask cluster.")
    ] = None,
    no_sandbox: Annotated[
        bool, typer.Option("--no-sandbox", help="Run students' code with your own rights.")
    ] = False,
    anew: Annotated[
        bool, typer.Option("--anew", help="Run every answer again, though it has a verdict.")
    ] = False,
    same_assignment: Annotated[
        bool,
        typer.Option("--same-assignment", help="DIR is for this assignment, though it seems not."),
    ] = False,
) -> None:
    """Grade a whole class.

    Run it again to resume, to grade what has changed, or to apply the files in DIR/decisions.
    """
    from autograder.classroom.grade_class import Machine, grade_class
    from autograder.classroom.intake.delivery import read_delivery
    from autograder.classroom.intake.items import class_settings
    from autograder.classroom.record import location
    from autograder.classroom.record.taking_in import Options
    from autograder.classroom.run import follow_through, output_folder
    from autograder.classroom.run.no_sandbox import NoSandbox
    from autograder.classroom.run.seed import nbgraders_seed
    from autograder.course.settings import chosen_tier
    from autograder.feedback.terminal import Screen
    from autograder.grading.jobs import Confinement

    if scheduler and jobs:
        raise UserError("With --scheduler, each worker grades one at a time. Leave out --jobs.")
    settings = class_settings(path, course, exercise or (), chosen_tier(quick, full), seed)
    output_folder.check_output_folder(out, path)
    if settings.policy.follow_through:
        follow_through.require_solutions(settings.modules)
    delivery, named = read_delivery(path, settings, roster), adjustments or []
    earlier, screen = settings.policy.earlier, Screen()
    homes = location.homes_of([out, *earlier])
    private = (path, out, course, roster, nbgraders_seed(path), *named, *earlier, *homes)
    hidden = tuple(dict.fromkeys(p.resolve() for p in private if p and (p is out or p.exists())))
    confinement = Confinement(not no_sandbox, hidden)
    try:
        with output_folder.explaining_a_full_disk(), contextlib.ExitStack() as stack:
            try:
                runner, can_run = _runner(stack, confinement, jobs, scheduler), True
            except NoSandbox as obstacle:
                if settings.tasks and (anew or not location.has_record(out)):
                    raise
                runner, can_run = obstacle.refuse, False
            options = Options(out, named, anew, same_assignment)
            is_sound = grade_class(screen, delivery, options, Machine(confinement, runner, can_run))
    except KeyboardInterrupt:
        screen.say("Stopped. What is graded so far is kept: run the same command to go on.")
        raise typer.Exit(INTERRUPTED) from None
    if not is_sound:
        raise typer.Exit(1)


def _runner(
    stack: contextlib.ExitStack, confinement: "Confinement", jobs: int | None, address: str | None
) -> "Runner":
    from autograder.classroom.run import cluster
    from autograder.classroom.run.no_sandbox import NoSandbox
    from autograder.grading import pool
    from autograder.worker.host import sandbox

    if address:
        client = stack.enter_context(cluster.connect(address))
        runner = functools.partial(cluster.run_on_cluster, client=client)
        obstacle = cluster.why_unavailable(client, confinement)
    else:
        runner = functools.partial(pool.run_locally, size=jobs or pool.usable_cores())
        obstacle = sandbox.why_unavailable(confinement.hidden) if confinement.sandboxed else ""
    if obstacle:
        raise NoSandbox(obstacle)
    return runner
