"""Writing a marked class into the output folder, and saying what the instructor should know."""

from dataclasses import dataclass, field
from pathlib import Path

from autograder.classroom.desk.desk_files import Desks, file_of
from autograder.classroom.desk.shares import share_out
from autograder.classroom.intake.people import Participant, folded
from autograder.classroom.marks.class_marks import (
    find_matches,
    groups_in,
    mark_class,
    mark_group,
    term_rows,
)
from autograder.classroom.marks.overrides import Bases
from autograder.classroom.marks.student_report import Attempts, StudentReport
from autograder.classroom.marks.term import Term
from autograder.classroom.output import feedback_zip, grades_csv, upload_csv
from autograder.classroom.output.class_page import Overview
from autograder.classroom.output.marking_progress import Tally, rubric_notices, tallies
from autograder.classroom.output.student_files import Reports
from autograder.classroom.output.term_csv import term_csv
from autograder.classroom.record.assignment import Assignment
from autograder.classroom.record.history import History, week_marks
from autograder.classroom.record.tables import Changes, Overrides
from autograder.classroom.record.taking_in import Intake
from autograder.classroom.run.output_folder import (
    CHANGES,
    CLASS_PAGE,
    DESK,
    GRADES,
    TERM,
    UPLOAD,
    Folder,
)
from autograder.core.errors import UserError
from autograder.core.wording import some_of
from autograder.feedback.pages import render

UPLOAD_GRADES = f"{UPLOAD}/{GRADES}"
UPLOAD_FEEDBACK = f"{UPLOAD}/feedback.zip"


@dataclass
class Summary:
    notices: list[str]
    strays: list[str]  # Files that belong to nobody.
    adjustments_file: Path  # Where the instructor is told to add a decision.
    sandboxed: bool
    overview: Overview = field(init=False)
    uploads: dict[str, str] = field(default_factory=dict)  # What each file is for, by its name.
    left_out: list[tuple[StudentReport, str]] = field(
        default_factory=list
    )  # Of the uploads, and why.
    changes: list[Changes] = field(default_factory=list)
    tallies: dict[str, dict[str, Tally]] = field(default_factory=dict)  # By item and marker.
    has_term: bool = False


def write_output(
    folder: Folder, intake: Intake, attempts: dict[Participant, Attempts], summary: Summary
) -> None:
    week, assignment, settings = intake.week, intake.assignment, intake.assignment.settings
    place = [one.week for one in intake.term].index(week)
    earlier, later = (
        list(map(week_marks, own)) for own in (intake.term[:place], intake.term[place + 1 :])
    )
    term, bases = (
        Term(earlier, assignment, intake.term[place].last.title),
        Bases(week.rows(Overrides)),
    )
    records = mark_class(assignment, attempts, summary.sandboxed, bases, term)
    rows, history = term_rows(assignment, attempts, records, term), History(week)
    term.close(rows, later)
    # The marks are in the record before any file shows them.
    with week.database.transaction():
        week.add(bases.new)
        gone = history.add(records, attempts, rows, settings)
        hand_ins = share_out(records, settings.policy.markers, week)
    matches = find_matches(records)
    summary.overview = Overview(records, matches)
    if gone:
        summary.notices.append(
            f"These had marks, but have no work in the record now: {some_of(gone, 10, '; ')}. "
            "Their reports are kept under earlier/."
        )
    summary.notices += _idle_policy(records, assignment)
    summary.notices += rubric_notices(records, settings.policy)
    # The file most likely to be open elsewhere comes first, while nothing else has changed.
    if copy := folder.write_sheet(GRADES, grades_csv.to_csv(records, matches)):
        summary.notices.append(
            f"{GRADES} was edited, and every run writes it anew. Your copy is kept as {copy}. To "
            f"change a mark, add a row to {summary.adjustments_file}."
        )
    _write_sheet(folder, CHANGES, history.to_csv(), summary)
    reports = Reports(folder, records, settings)
    reports.write()
    desks = Desks(folder.path, assignment, hand_ins, attempts, matches)
    summary.notices += desks.write()
    folder.set_aside_all_but(DESK, [Path(file_of(one)).name for one in settings.policy.markers])
    summary.tallies = tallies(desks.hand_in_of, settings.policy)
    summary.has_term = bool(intake.term[1:] or settings.policy.slip_days)
    _write_sheet(folder, TERM, term_csv(term) if summary.has_term else None, summary)
    summary.notices += term.notices()
    has_sheet = _write_marks_upload(folder, assignment, history, summary)
    groups = _group_records(assignment, attempts, records)
    packed = feedback_zip.feedback_zip(records, groups, reports.page_of, assignment.has_worksheet)
    _write_feedback_upload(folder, *packed, summary)
    if UPLOAD_FEEDBACK in summary.uploads and not has_sheet:
        summary.left_out += [(record, why) for record in records if (why := record.held_back)]
    page = render(
        "classroom/output/templates/class.html",
        overview=summary.overview,
        summary=summary,
        settings=settings,
        folders=reports.names,
        hand_ins=desks.hand_in_of,
        desk_of=file_of,
        memos=assignment.memos,
        folded=folded,
        strays=summary.strays,
        sandboxed=summary.sandboxed,
        changes=history.latest(),
    )
    folder.write(CLASS_PAGE, page)
    summary.changes = history.untold()


def _idle_policy(records: list[StudentReport], assignment: Assignment) -> list[str]:
    """Say which parts of the course file did nothing."""
    notices, policy = [], assignment.settings.policy
    if (
        policy.minds_lateness
        and not assignment.has_worksheet
        and all(record.late is None for record in records)
    ):
        notices.append(
            f"{'late_penalty' if policy.late_penalty else 'slip_days'} changed no mark. It needs a "
            "download that says who was late, or due and the times of the hand-ins. Moodle's times "
            "are in its worksheet: give that as --roster. Or give each late student days_late."
        )
    paid = {result.sole_mistake for record in records for result in record.results.values()}
    if unpaid := [name for name in policy.partial if name not in paid]:
        notices.append(
            f"Under [partial], nobody earned anything by {' or '.join(unpaid)}: no task that "
            "counts had that as its only mistake."
        )
    return notices


def _write_sheet(folder: Folder, name: str, content: bytes | None, summary: Summary) -> None:
    if copy := folder.write_sheet(name, content):
        summary.notices.append(f"{name} was edited. Your copy is kept as {copy}.")


def _write_marks_upload(
    folder: Folder, assignment: Assignment, history: History, summary: Summary
) -> bool:
    """Return whether there is one."""
    records, roster, sheet = summary.overview.records, assignment.roster, None
    if roster and roster.platform and roster.table:
        try:
            policy = assignment.settings.policy
            sheet = upload_csv.upload_sheet(records, roster, policy, history.scores_of)
            summary.uploads[UPLOAD_GRADES] = f"{sheet.count} marks for {sheet.column}"
            summary.left_out += sheet.left_out
            summary.notices += sheet.notices
        except UserError as error:
            summary.notices.append(f"There are no marks to upload to {roster.platform}. {error}")
    _write_sheet(folder, UPLOAD_GRADES, sheet.content if sheet else None, summary)
    return sheet is not None


def _group_records(
    assignment: Assignment, attempts: dict[Participant, Attempts], records: list[StudentReport]
) -> dict[StudentReport, StudentReport]:
    """Return the group's record for each student whose feedback a platform gives to a group."""
    groups: dict[StudentReport, StudentReport] = {}
    for members in groups_in(records):
        if members[0].author.team and members[0].author.platform in feedback_zip.PLATFORMS:
            groups |= dict.fromkeys(members, mark_group(assignment, attempts, members))
    return groups


def _write_feedback_upload(
    folder: Folder,
    packed: bytes | None,
    unreached: list[tuple[StudentReport, str]],
    summary: Summary,
) -> None:
    if packed:
        folder.write(UPLOAD_FEEDBACK, packed)
        summary.uploads[UPLOAD_FEEDBACK] = "feedback to return"
    else:
        (folder.path / UPLOAD_FEEDBACK).unlink(missing_ok=True)
    if summary.uploads:
        summary.left_out += unreached
