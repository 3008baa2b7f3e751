"""`autograder grade`."""

import contextlib
import functools
from dataclasses import replace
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
    from autograder.classroom.intake.decision_files import ADJUSTMENTS
    from autograder.classroom.intake.delivery import read_delivery
    from autograder.classroom.marks.record import FAULT
    from autograder.classroom.output import terminal
    from autograder.classroom.output.class_files import Summary, write_output
    from autograder.classroom.record import location
    from autograder.classroom.record.taking_in import Options, take_in
    from autograder.classroom.record.verdicts import RecordedVerdicts
    from autograder.classroom.run import follow_through, output_folder
    from autograder.classroom.run.class_run import ClassRun
    from autograder.classroom.run.no_sandbox import NoSandbox
    from autograder.classroom.run.seed import nbgraders_seed
    from autograder.course.settings import chosen_tier, make_settings
    from autograder.feedback.terminal import Screen
    from autograder.grading.jobs import Confinement

    if scheduler and jobs:
        raise UserError("With --scheduler, each worker grades one at a time. Leave out --jobs.")
    settings = make_settings(course, exercise or (), chosen_tier(quick, full), seed)
    settings = replace(settings, marking=True)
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
                if anew or not location.has_record(out):
                    raise
                runner, can_run = obstacle.refuse, False
            record = location.open_course(stack, out, earlier)
            intake = take_in(record, delivery, Options(out, named, anew, same_assignment))
            folder = stack.enter_context(output_folder.one_run(out, intake.week))
            people, verdicts = intake.assignment.people, RecordedVerdicts(intake.week, can_run)
            run = ClassRun(intake.assignment.settings, confinement, verdicts, runner)
            with terminal.progress_bar(screen, len(people)) as advance:
                run.grade(people, advance)
            if settings.policy.follow_through:
                with screen.busy("Following slips through"):
                    run.follow_through()
            notices, typed = intake.notices + verdicts.notices(), [*named, out / ADJUSTMENTS]
            summary = Summary(notices, delivery.strays, typed[0], verdicts.all_sandboxed)
            write_output(folder, intake, run.attempts, summary)
    except KeyboardInterrupt:
        screen.say("Stopped. What is graded so far is kept: run the same command to go on.")
        raise typer.Exit(INTERRUPTED) from None
    screen.say(f"Answers run: {run.graded}. Already known: {run.reused}.", "dim")
    terminal.summarise(screen, summary, out, record.database.path)
    if any(one.status == FAULT for one in summary.overview.records):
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
