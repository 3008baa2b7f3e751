"""The first step of a run: what its files bring is added to the record, all of it or none."""

import getpass
from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from pathlib import Path

from autograder.classroom.intake import decision_files
from autograder.classroom.intake.decision_values import Vocabulary
from autograder.classroom.intake.decisions import maximums, overlaid
from autograder.classroom.intake.delivery import Delivery
from autograder.classroom.intake.enrolment import enrol
from autograder.classroom.intake.name_lookup import Students
from autograder.classroom.intake.roster import Roster, read_roster
from autograder.classroom.platforms import moodle_worksheet
from autograder.classroom.record import hand_ins, location, sources, standing_decisions, weeks
from autograder.classroom.record.assignment import Assignment
from autograder.classroom.record.database import FILE, Week
from autograder.classroom.record.hand_ins import Attempt
from autograder.classroom.record.location import Course
from autograder.classroom.record.new_decisions import add_decisions
from autograder.classroom.record.tables import Decisions, Runs, Weeks
from autograder.classroom.run.output_folder import SEED
from autograder.classroom.run.seed import seed_for
from autograder.core.errors import UserError
from autograder.core.wording import counted, some_of
from autograder.course.private_seed import write_seed

ROSTER = "roster"
MAX_NAMED = 10


@dataclass(frozen=True)
class Options:
    out: Path
    adjustments: Sequence[Path] = ()  # Besides the output folder's own.
    is_anew: bool = False
    is_same_assignment: bool = False


@dataclass(frozen=True)
class Intake:
    week: Week
    assignment: Assignment
    term: list[weeks.Graded]
    notices: list[str]


def take_in(course: Course, delivery: Delivery, options: Options) -> Intake:
    database, out = course.database, options.out
    adjustments = {
        f"--adjustments {p.name} {n or ''}".strip(): p for n, p in _numbered(options.adjustments)
    }
    adjustments[decision_files.ADJUSTMENTS] = out / decision_files.ADJUSTMENTS
    with database.transaction():
        source = delivery.path.name or str(delivery.path)
        download = [hand_ins.stored_attempt(database, one, source) for one in delivery.people]
        week = _start_run(course, delivery, download, options)
        term = weeks.in_order(database)
        _check_term(term, week, out)
        hand_ins.add(week, download)
        if delivery.roster_file:
            sources.keep(week, ROSTER, delivery.roster_file)
        assignment, notices = _assignment(week, delivery, adjustments, out)
    if not (out / FILE).exists():
        location.point(out, week)
    write_seed(out / SEED, assignment.settings.seed)
    (out / decision_files.FOLDER).mkdir(exist_ok=True)
    for name, path in adjustments.items():
        if name != decision_files.ADJUSTMENTS or not options.adjustments or _rows_of(week, name):
            notices += _restored(path, _rows_of(week, name), path in options.adjustments)
    if delivery.sections:
        notices.append(f"Read as sections, with students inside: {', '.join(delivery.sections)}.")
    if assignment.settings.policy.slip_days and not term[1:] and not week.rows(Runs)[1:]:
        notices.append(
            "This starts a term, in which everyone has all their slip days. If it has had weeks "
            "already, name one of their folders under earlier, and grade again."
        )
    return Intake(week, assignment, term, notices + _about_the_download(week, download, out))


def _numbered(paths: Sequence[Path]) -> list[tuple[int, Path]]:
    """A file is known by its name, since folders move. Count those that share one."""
    names = [path.name for path in paths]
    return [(names[:place].count(path.name), path) for place, path in enumerate(paths)]


def _start_run(
    course: Course, delivery: Delivery, download: list[Attempt], options: Options
) -> Week:
    settings, policy, out = delivery.settings, delivery.settings.policy, options.out
    run = Runs(
        weeks.title_of(out, policy.name),
        bool(policy.name),
        list(maximums(settings)),
        None,
        policy.due.isoformat() if policy.due else "",
        policy.slip_days,
        location.titles_of(course.earlier),
        is_anew=options.is_anew,
        user=user_name(),
    )
    week = (
        course.week or weeks.same_as(course.database, run, download) or course.database.new_week()
    )
    if week in course.earlier:
        raise UserError(
            f"Two assignments of the term are called {run.title}. Give this one a name of its own."
        )
    if not options.is_same_assignment:
        weeks.check_is_same(week, run, download, out)
    last = week.last(Runs)
    dues = {module: due.isoformat() for module, due in delivery.dues.items()}
    dues = dues if delivery.decisions is not None or not last else last.module_dues or {}
    seed = seed_for(out, week, delivery.path, settings.seed)
    week.add([run._replace(seed=seed, module_dues=dues)])
    return week


def _check_term(term: list[weeks.Graded], week: Week, out: Path) -> None:
    if week not in [one.week for one in term]:
        raise UserError(
            f"{out} was taken out of its term. To undo that: autograder remove {out} --week --undo"
        )
    for one in term:
        if one.week == week:
            return
        if not one.is_finished:
            raise UserError(
                f"The last run of {one.last.title} has not finished. Finish that one first, or "
                "take it out of the term with autograder remove."
            )


def _assignment(
    week: Week, delivery: Delivery, adjustments: dict[str, Path], out: Path
) -> tuple[Assignment, list[str]]:
    run = week.rows(Runs)[-1]
    settings, people = replace(delivery.settings, seed=run.seed or 0), hand_ins.people(week)
    roster, notices = _roster(week, delivery)
    if roster:
        people = enrol(people, roster)
    if not people:
        raise UserError("Everyone's work has been removed, so there is nobody to mark.")
    vocabulary = Vocabulary(Students(people), settings)
    gradebook = None
    if (in_book := delivery.decisions) is not None:
        gradebook = {one: in_book.get(one.named_as[0] or one.name, {}) for one in people}
    folder = out / decision_files.FOLDER
    notices += add_decisions(week, vocabulary, adjustments, folder, gradebook)
    decided = standing_decisions.standing(week, vocabulary)
    if roster and roster.platform == "Moodle":
        for person, own in moodle_worksheet.own_deadlines(people, roster, settings.policy).items():
            decided.by_student[person] = overlaid(own, decided.by_student.get(person, {}))
    dues = {module: datetime.fromisoformat(due) for module, due in (run.module_dues or {}).items()}
    desk_id = week.rows(Weeks)[0].desk_id
    assignment = Assignment(settings, people, vocabulary.students, decided, roster, dues, desk_id)
    return assignment, notices + decided.notices


def recorded_roster(week: Week) -> Roster | None:
    content = sources.last_content(week, ROSTER)
    return read_roster(Path("the earlier roster"), content) if content else None


def _roster(week: Week, delivery: Delivery) -> tuple[Roster | None, list[str]]:
    if delivery.roster_file or not (roster := recorded_roster(week)):
        return delivery.roster, []
    # Its marks are out of date, so it cannot show what an upload would overwrite.
    said = "The roster is the one that an earlier run was given. For an upload, give a fresh one."
    return replace(roster, table=None), [said]


def _rows_of(week: Week, source: str) -> list[tuple[str, ...]]:
    last = {
        (r.student, r.item): r for r in week.rows(Decisions, kind=standing_decisions.ADJUSTMENT)
    }
    own = [row for row in last.values() if row.source == source and (row.value or row.comment)]
    return [(row.student, row.item, row.value, row.comment) for row in own]


def _restored(path: Path, rows: list[tuple[str, ...]], is_named: bool) -> list[str]:
    """An empty file in place of a lost one would take every decision back."""
    was_lost = not (path.exists() and path.stat().st_size)
    was_missing = decision_files.prepare(path, rows)
    if was_lost and rows:
        return [f"{path} was missing or empty. It is made again, with the record's rows."]
    return [f"There was no {path}, so an empty one is made."] if was_missing and is_named else []


def _about_the_download(week: Week, download: list[Attempt], out: Path) -> list[str]:
    present, removed, notices = {one.owner for one in download}, hand_ins.removed_ids(week), []
    counting = {one.owner: one for one in hand_ins.recorded(week) if one.id not in removed}
    if absent := [one.row.name for owner, one in counting.items() if owner not in present]:
        notices.append(
            f"This download lacks {counted(len(absent), 'student')}, whose work stays in the "
            f"record and is marked: {some_of(absent, MAX_NAMED, '; ')}. To take someone out: "
            f"autograder remove {out} STUDENT"
        )
    if left_out := [one.row.name for one in download if one.id in removed]:
        notices.append(
            f"This download has work that was removed, and does not count: "
            f"{some_of(left_out, MAX_NAMED, '; ')}. See autograder record {out}"
        )
    return notices


def user_name() -> str:
    try:
        return getpass.getuser()
    except (KeyError, OSError):  # A container's user may have no name.
        return ""
