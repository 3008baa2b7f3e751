"""grades.csv: a row for each student."""

from collections.abc import Callable, Mapping

from autograder.classroom.intake.people import Participant
from autograder.classroom.marks.student_report import WAITING, StudentReport
from autograder.classroom.similarity.copies import Match
from autograder.core import spreadsheets
from autograder.core.spreadsheets import number

MAX_PASSED_OVER = 20


def to_csv(records: list[StudentReport], matches: Mapping[Participant, list[Match]]) -> bytes:
    columns: dict[str, list[str]] = {}

    def add(name: str, cell: Callable[[StudentReport], str], always: bool = True) -> None:
        cells = list(map(cell, records))
        if always or any(cells):
            columns[name] = cells

    add("student", lambda r: r.student.name)
    add("user_id", lambda r: r.student.user_id, always=False)
    add("late", lambda r: {True: "yes", False: "no", None: ""}[r.late], always=False)
    add("status", lambda r: r.status)
    add("score", lambda r: number(r.score))
    add("max_score", lambda r: number(r.max_score))
    for task in records[0].tasks:
        columns[task] = [number(record.tasks[task].score) for record in records]
    add("reason", reason_of)
    add("files", lambda r: "; ".join(r.files))
    for item in records[0].manual:
        columns[item] = [
            WAITING if item in r.waiting else number(r.manual[item].score) for r in records
        ]
    add("handed_in", lambda r: r.handed_in.isoformat(" ", "seconds") if r.handed_in else "", False)
    add("late_penalty", lambda r: number(r.penalty or None), always=False)
    add("slip_days_used", lambda r: number(r.slip_days_used or None), always=False)
    if any(abs(r.automatic_score - (r.score or 0)) > 1e-6 for r in records):
        add("automatic_score", lambda r: number(r.automatic_score))
    add("not_graded", lambda r: " ".join(r.passed_over[:MAX_PASSED_OVER]), always=False)
    add("similar_to", lambda r: similar_to(matches.get(r.student, [])))
    return spreadsheets.to_csv([list(columns), *zip(*columns.values(), strict=True)])


def reason_of(record: StudentReport) -> str:
    waiting = f"Waiting for a marker: {', '.join(record.waiting)}." if record.waiting else ""
    return " ".join(filter(None, [record.reason, *record.doubts, waiting]))


def similar_to(matches: list[Match]) -> str:
    return "; ".join(dict.fromkeys(match.name for match in matches))
