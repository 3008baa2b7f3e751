"""`autograder record` and `autograder remove`."""

import contextlib
from pathlib import Path
from typing import Annotated

import typer

from autograder.core.errors import UserError

Folder = Annotated[Path, typer.Argument(metavar="DIR", help="The --out of autograder grade.")]
Student = Annotated[str | None, typer.Argument(metavar="[STUDENT]", help="An id or a name.")]


def record(
    folder: Folder,
    student: Student = None,
    restore_seed: Annotated[
        bool, typer.Option("--restore-seed", help="Write DIR/seed again from the record.")
    ] = False,
) -> None:
    """Show what a course's record holds: its weeks and runs, or all about one student."""
    from autograder.classroom.record import inspection
    from autograder.feedback.terminal import Screen

    with contextlib.ExitStack() as stack:
        week = inspection.week_in(stack, folder)
        if restore_seed:
            lines = inspection.restore_seed(week, folder)
        else:
            lines = inspection.about_student(week, student) if student else inspection.runs(week)
    inspection.show(Screen(), lines)


def remove(
    folder: Folder,
    student: Student = None,
    attempt: Annotated[
        str | None, typer.Option(metavar="ID", help="One attempt, as autograder record names it.")
    ] = None,
    run: Annotated[
        int | None, typer.Option(metavar="N", help="All the work that this run brought in.")
    ] = None,
    week: Annotated[bool, typer.Option("--week", help="Take DIR's week out of its term.")] = False,
    week_named: Annotated[
        str | None, typer.Option(metavar="NAME", help="Take another week out of the term.")
    ] = None,
    undo: Annotated[bool, typer.Option("--undo", help="Let it count again.")] = False,
) -> None:
    """Have a student, an attempt or a week no longer count. The record forgets nothing."""
    from autograder.classroom.record import inspection, removal
    from autograder.feedback.terminal import Screen

    if sum(map(bool, [student and not attempt, attempt, run, week, week_named])) != 1:
        raise UserError("Name one of: a student, --attempt, --run, --week or --week-named.")
    with contextlib.ExitStack() as stack:
        own = inspection.week_in(stack, folder)
        if week or week_named:
            said = removal.remove_week(own, week_named, undo)
        else:
            said = removal.remove_attempts(own, student, attempt, run, undo)
    inspection.show(Screen(), [said, "Grade again, for the marks and pages to follow."])
