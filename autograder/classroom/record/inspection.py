"""What the record holds, in words for an instructor."""

import contextlib
from collections import Counter
from pathlib import Path

from autograder.classroom.intake.enrolment import enrol
from autograder.classroom.intake.name_lookup import Students
from autograder.classroom.intake.people import Participant
from autograder.classroom.record import hand_ins, location, weeks
from autograder.classroom.record.database import Week
from autograder.classroom.record.hand_ins import Attempt
from autograder.classroom.record.tables import Attempts, Decisions, Marks, Removals, Runs
from autograder.classroom.record.taking_in import recorded_roster
from autograder.classroom.run.output_folder import SEED
from autograder.core.errors import UserError
from autograder.core.spreadsheets import number
from autograder.core.wording import counted, some_of
from autograder.course.private_seed import write_seed


def week_in(stack: contextlib.ExitStack, folder: Path) -> Week:
    week = location.open_course(stack, folder).week if location.has_record(folder) else None
    if not week:
        raise UserError(f"{folder} has no record. Name the --out of an earlier autograder grade.")
    return week


def runs(week: Week) -> list[str]:
    titles = [one.last.title + " (removed)" * one.is_removed for one in weeks.graded(week.database)]
    lines = [f"Record: {week.database.path}", f"Weeks: {', '.join(titles)}", "Runs of this week:"]
    attempts = Counter(row.run for row in week.rows(Attempts))
    decisions = Counter(row.run for row in week.rows(Decisions))
    for count, run in enumerate(week.rows(Runs), start=1):
        new = f"{counted(attempts[run.run], 'attempt')}, {counted(decisions[run.run], 'decision')}"
        lines.append(f"  {count}  {_when(run.run)}  {run.user}  new: {new}")
    by_id = {one.id: one for one in hand_ins.recorded(week)}
    removed = {row.attempt: row for row in week.rows(Removals) if row.attempt in by_id}
    return lines + [
        f"Removed: attempt {row.attempt} of {by_id[row.attempt].row.name}, by {row.who}"
        for row in removed.values()
        if row.is_removed
    ]


def about_student(week: Week, text: str) -> list[str]:
    students, person, attempts = find_student(week, text)
    removed, lines = hand_ins.removed_ids(week), [person.label, "Attempts:"]
    for one in attempts:
        files = some_of(["/".join(file.parts) for file in one.files if file.sha256], 5)
        late = "late" if any(file.upload[1] for file in one.files) else "no time"
        facts = [one.id, one.time or late, f"from {one.row.source} on {_when(one.row.run)}", files]
        lines.append("  " + "  ".join(facts + ["(removed)"] * (one.id in removed)))
    lines.append("Decisions:")
    for row in sorted(week.rows(Decisions), key=lambda row: row.decided):
        if students.called(row.student) == [person]:
            said = f"{row.value} {row.comment}".strip() or "taken back"
            lines.append(
                f"  {_when(row.decided)}  {row.item}: {said}  by {row.who}, in {row.source}"
            )
    lines.append("Scores:")
    names = (person.named_as, (person.name, person.user_id))
    marks = [
        row for row in week.rows(Marks) if (row.student, row.user_id) in names and row.standing
    ]
    return lines + [f"  {_when(row.run)}  {number(row.score) or 'none'}" for row in marks]


def find_student(week: Week, text: str) -> tuple[Students, Participant, list[Attempt]]:
    """Find anyone who ever handed in or is on the roster, with all their attempts."""
    every = hand_ins.by_owner(hand_ins.recorded(week))
    people = hand_ins.participants(week, every)
    roster = recorded_roster(week)
    students = Students(enrol(people, roster) if roster else people)
    person = students.find(text)
    own = next(
        (own for own in every if (own[-1].row.name, own[-1].row.user_id) == person.named_as), []
    )
    return students, person, own


def restore_seed(week: Week, folder: Path) -> list[str]:
    if not (run := week.last(Runs)) or run.seed is None:
        raise UserError("The record holds no seed for this assignment yet.")
    write_seed(folder / SEED, run.seed)
    return [f"{folder / SEED} holds the seed of the marks again."]


def _when(time: str) -> str:
    return f"{time[:16].replace('T', ' ')} UTC"
