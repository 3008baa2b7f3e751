"""`autograder grade`."""

import contextlib
import functools
import secrets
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
) -> None:
    """Grade a whole class.

    Run it again to resume, to grade what has changed, or to apply the files in DIR/decisions.
    """
    from autograder.classroom.intake import decision_files, earlier_weeks
    from autograder.classroom.intake.assignment import read_assignment
    from autograder.classroom.marks.history import History
    from autograder.classroom.marks.record import FAULT
    from autograder.classroom.marks.term import Term
    from autograder.classroom.output import terminal
    from autograder.classroom.output.class_files import write_output
    from autograder.classroom.run.class_run import ClassRun
    from autograder.classroom.run.finished_verdicts import FinishedVerdicts, NoSandbox
    from autograder.classroom.run.output_folder import (
        STATE,
        check_output_folder,
        explaining_a_full_disk,
        one_run,
    )
    from autograder.classroom.run.seed import nbgraders_seed, seed_for
    from autograder.course.settings import chosen_tier, make_settings
    from autograder.feedback.terminal import Screen
    from autograder.grading.jobs import Confinement

    if scheduler and jobs:
        raise UserError("With --scheduler, each worker grades one at a time. Leave out --jobs.")
    settings = make_settings(course, exercise or (), chosen_tier(quick, full), seed)
    settings = replace(settings, marking=True)
    check_output_folder(out, path)
    named = adjustments or []
    typed = [*named, out / decision_files.ADJUSTMENTS]
    assignment = read_assignment(path, settings, typed, roster, out / decision_files.FOLDER)
    weeks = earlier_weeks.read_weeks(settings.policy, out)
    term = Term(weeks, assignment, earlier_weeks.name_of(out, settings.policy.name))
    private = (path, out, course, roster, nbgraders_seed(path), *named, *settings.policy.earlier)
    hidden = tuple(p.resolve() for p in private if p and (p is out or p.exists()))
    confinement, screen = Confinement(not no_sandbox, hidden), Screen()
    try:
        with explaining_a_full_disk(), contextlib.ExitStack() as stack:
            try:
                runner, can_run = _runner(stack, confinement, jobs, scheduler), True
            except NoSandbox as obstacle:
                if not (out / STATE).is_file():
                    raise
                runner, can_run = obstacle.refuse, False
            folder = stack.enter_context(one_run(out))
            made = [f for f in named or [assignment.adjustments_file] if decision_files.prepare(f)]
            (out / decision_files.FOLDER).mkdir(exist_ok=True)
            settings = replace(assignment.settings, seed=seed_for(out, path, settings.seed))
            assignment, history = replace(assignment, settings=settings), History(folder, settings)
            desk_id = folder.state.setdefault("id", secrets.token_hex(6))
            assignment = replace(assignment, desk_id=desk_id)
            ledger = FinishedVerdicts(folder, can_run)
            run = ClassRun(settings, confinement, ledger, runner)
            with terminal.progress_bar(screen, len(assignment.people)) as advance:
                run.grade(assignment.people, advance)
            if settings.policy.follow_through:
                with screen.busy("Following slips through"):
                    run.follow_through()
            summary = write_output(
                folder, assignment, run.attempts, ledger.all_sandboxed, history, term
            )
    except KeyboardInterrupt:
        screen.say("Stopped. What is graded so far is kept: run the same command to go on.")
        raise typer.Exit(INTERRUPTED) from None
    summary.notices += ledger.notices()
    summary.notices += [f"There was no {f}, so an empty one is made." for f in made if named]
    screen.say(f"Answers run: {run.graded}. Already known: {run.reused}.", "dim")
    terminal.summarise(screen, summary, assignment, out)
    if any(record.status == FAULT for record in summary.overview.records):
        raise typer.Exit(1)


def _runner(
    stack: contextlib.ExitStack, confinement: "Confinement", jobs: int | None, address: str | None
) -> "Runner":
    from autograder.classroom.run import cluster
    from autograder.classroom.run.finished_verdicts import NoSandbox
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
