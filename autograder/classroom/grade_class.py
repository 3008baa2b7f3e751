"""One run of `autograder grade`: take the files in, judge what is new, and write the views."""

import contextlib
from dataclasses import dataclass

from autograder.classroom.intake.decision_files import ADJUSTMENTS
from autograder.classroom.intake.delivery import Delivery
from autograder.classroom.marks.student_report import FAULT
from autograder.classroom.output import terminal
from autograder.classroom.output.class_files import Summary, write_output
from autograder.classroom.record import location, repeats
from autograder.classroom.record.tables import Finishes
from autograder.classroom.record.taking_in import Intake, Options, take_in
from autograder.classroom.record.verdicts import RecordedVerdicts
from autograder.classroom.run.class_run import ClassRun, Runner
from autograder.classroom.run.output_folder import one_run
from autograder.feedback.terminal import Screen
from autograder.grading.jobs import Confinement


@dataclass(frozen=True)
class Machine:
    confinement: Confinement
    runner: Runner
    can_run: bool  # Without a sandbox, stored verdicts are all that there is.


def grade_class(screen: Screen, delivery: Delivery, options: Options, machine: Machine) -> bool:
    """Return False if the grader broke on someone's work."""
    out = options.out
    with contextlib.ExitStack() as stack:
        course = location.open_course(stack, out, delivery.settings.policy.earlier)
        intake = take_in(course, delivery, options)
        asked = (
            (machine.confinement.sandboxed, machine.can_run),
            (bool(delivery.roster_file), options.adjustments, delivery.strays),
        )
        if not options.is_anew and (last := repeats.same_as_last(intake, out, asked)):
            intake.week.add([last])
            screen.say("Answers run: 0. Nothing is new, so every mark and page stands.", "dim")
            terminal.summarise(screen, last.summary or [], [])
            return True
        with one_run(out, intake.week) as folder:
            verdicts = RecordedVerdicts(intake.week, machine.can_run)
            run = _judged(screen, intake, machine, verdicts)
            notices = intake.notices + verdicts.notices()
            typed = [*options.adjustments, out / ADJUSTMENTS]
            summary = Summary(notices, delivery.strays, typed[0], verdicts.all_sandboxed)
            write_output(folder, intake, run.attempts, summary)
            places = terminal.places_of(summary, out, course.database.path)
            sections = [*terminal.sections_of(summary), places]
            has_fault = any(one.status == FAULT for one in summary.overview.records)
            # A fault is tried again, and what was set aside is told of only once.
            is_lasting = not (has_fault or folder.has_set_aside)
            state = repeats.state_of(intake, out, asked) if is_lasting else ""
            intake.week.add([Finishes(state, sections)])
    screen.say(f"Answers run: {run.graded}. Already known: {run.reused}.", "dim")
    terminal.summarise(screen, sections, summary.changes)
    return not has_fault


def _judged(
    screen: Screen, intake: Intake, machine: Machine, verdicts: RecordedVerdicts
) -> ClassRun:
    settings, people = intake.assignment.settings, intake.assignment.people
    run = ClassRun(settings, machine.confinement, verdicts, machine.runner)
    with terminal.progress_bar(screen, len(people)) as advance:
        run.grade(people, advance)
    if settings.policy.follow_through:
        with screen.busy("Following mistakes through"):
            run.follow_through()
    return run
