"""Writing a marked class into the output folder, and saying what the instructor should know."""

import contextlib
import csv
from dataclasses import dataclass, field
from pathlib import Path

from autograder.classroom.desk.desk_files import Desks, file_of
from autograder.classroom.desk.shares import share_out
from autograder.classroom.intake import earlier_weeks
from autograder.classroom.intake.assignment import Assignment
from autograder.classroom.intake.people import Participant, folded
from autograder.classroom.marks.changes import Change
from autograder.classroom.marks.class_marks import (
    find_matches,
    groups_in,
    mark_class,
    mark_group,
    term_rows,
)
from autograder.classroom.marks.history import History
from autograder.classroom.marks.overrides import Overrides
from autograder.classroom.marks.record import Attempts, Record
from autograder.classroom.marks.term import Term
from autograder.classroom.output import feedback_zip, grades_csv, upload_csv
from autograder.classroom.output.class_page import Overview
from autograder.classroom.output.marking_progress import Tally, rubric_notices, tallies
from autograder.classroom.output.student_files import Reports
from autograder.classroom.output.term_csv import term_csv
from autograder.classroom.run.output_folder import CHANGES, CLASS_PAGE, GRADES, TERM, UPLOAD, Folder
from autograder.core.errors import UserError
from autograder.core.wording import counted
from autograder.course.policy import Policy
from autograder.feedback.pages import render

UPLOAD_GRADES = f"{UPLOAD}/{GRADES}"
UPLOAD_FEEDBACK = f"{UPLOAD}/feedback.zip"


@dataclass
class Summary:
    overview: Overview
    notices: list[str] = field(default_factory=list)
    uploads: dict[str, str] = field(default_factory=dict)  # What each file is for, by its name.
    left_out: list[tuple[Record, str]] = field(default_factory=list)  # Of the uploads, and why.
    changes: list[Change] = field(default_factory=list)
    tallies: dict[str, dict[str, Tally]] = field(default_factory=dict)  # By item and marker.
    has_term: bool = False


def write_output(
    folder: Folder,
    assignment: Assignment,
    attempts: dict[Participant, Attempts],
    sandboxed: bool,
    history: History,
    term: Term,
) -> Summary:
    settings = assignment.settings
    records = mark_class(assignment, attempts, sandboxed, Overrides(folder, history), term)
    history.record(records, attempts)
    matches = find_matches(records)
    summary = Summary(Overview(records, matches), list(assignment.notices))
    summary.notices += _idle_policy(records, settings.policy)
    summary.notices += rubric_notices(records, settings.policy)
    # The file most likely to be open elsewhere comes first, while nothing else has changed.
    _write_grades(folder, grades_csv.to_csv(records, matches), assignment, summary)
    _write_sheet(folder, CHANGES, history.to_csv(), summary)
    reports = Reports(folder, records, matches, assignment)
    reports.write()
    hand_ins = share_out(records, settings.policy.markers, folder)
    desks = Desks(folder.path, assignment, hand_ins, attempts, matches)
    summary.notices += desks.write()
    summary.tallies = tallies(desks.hand_in_of, settings.policy)
    week = term.close(term_rows(assignment, attempts, records, term))
    folder.write(earlier_weeks.FILE, week.to_json())
    summary.has_term = bool(settings.policy.earlier or settings.policy.slip_days)
    if summary.has_term or TERM in folder.remembered("sheets"):
        _write_sheet(folder, TERM, term_csv(term) if summary.has_term else None, summary)
    summary.notices += term.notices()
    has_sheet = _write_marks_upload(folder, assignment, history, summary)
    _write_feedback_upload(folder, _group_records(assignment, attempts, records), reports, summary)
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
        strays=assignment.strays,
        sandboxed=sandboxed,
        changes=history.latest,
    )
    folder.write(CLASS_PAGE, page)
    summary.changes = history.tell()
    return summary


def _idle_policy(records: list[Record], policy: Policy) -> list[str]:
    """Say which parts of the course file did nothing."""
    notices = []
    if policy.minds_lateness and all(record.late is None for record in records):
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


def _write_grades(folder: Folder, content: bytes, assignment: Assignment, summary: Summary) -> None:
    if gone := _gone_from(folder.path / GRADES, assignment.people):
        summary.notices.append(
            f"{GRADES} had {counted(len(gone), 'student')} that this run lacks, such as "
            f"{gone[0]}. It now has only this run's {len(assignment.people)}. The old file and "
            f"their reports are kept in {folder.keep_copy(GRADES).parent}. To get the whole class "
            "back, grade the whole download again: known answers are not run again."
        )
    is_ours = GRADES in folder.remembered("sheets")
    if copy := folder.write_sheet(GRADES, content):
        summary.notices.append(
            f"{GRADES} {'was' if is_ours else 'may have been'} edited, and every run writes it "
            f"anew. Your copy is kept as {copy}. To change a mark, add a row to "
            f"{assignment.adjustments_file}."
        )


def _gone_from(grades: Path, people: list[Participant]) -> list[str]:
    """Return the names in an earlier grades.csv that are not among `people`."""
    ids = {user_id for one in people for user_id in (one.user_id, one.named_as[1])}
    names = {name for one in people for name in (one.name, one.named_as[0])}
    with (
        contextlib.suppress(FileNotFoundError, csv.Error),
        grades.open(encoding="utf-8-sig", errors="replace", newline="") as file,
    ):
        rows = [(row.get("student"), row.get("user_id")) for row in csv.DictReader(file)]
        return [
            name
            for name, user_id in rows
            if name and not (user_id and user_id in ids) and not {name, name[1:]} & names
        ]
    return []


def _write_sheet(folder: Folder, name: str, content: bytes | None, summary: Summary) -> None:
    if copy := folder.write_sheet(name, content):
        summary.notices.append(f"{name} was edited. Your copy is kept as {copy}.")


def _write_marks_upload(
    folder: Folder, assignment: Assignment, history: History, summary: Summary
) -> bool:
    """Return whether there is one."""
    records, roster, sheet = summary.overview.records, assignment.roster, None
    if roster and roster.platform:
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
    assignment: Assignment, attempts: dict[Participant, Attempts], records: list[Record]
) -> dict[Record, Record]:
    """Return the group's record for each student whose feedback a platform gives to a group."""
    groups: dict[Record, Record] = {}
    for members in groups_in(records):
        if members[0].author.team and members[0].author.platform in feedback_zip.PLATFORMS:
            groups |= dict.fromkeys(members, mark_group(assignment, attempts, members))
    return groups


def _write_feedback_upload(
    folder: Folder, groups: dict[Record, Record], reports: Reports, summary: Summary
) -> None:
    packed, unreached = feedback_zip.feedback_zip(summary.overview.records, groups, reports.page_of)
    if packed:
        folder.write(UPLOAD_FEEDBACK, packed)
        summary.uploads[UPLOAD_FEEDBACK] = "feedback to return"
    else:
        folder.remove(UPLOAD_FEEDBACK)
    if summary.uploads:
        summary.left_out += unreached
