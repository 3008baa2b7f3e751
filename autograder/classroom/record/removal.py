"""Taking out what was graded by mistake. A removal is one more row, so it can be undone."""

from autograder.classroom.record import hand_ins, weeks
from autograder.classroom.record.database import Week
from autograder.classroom.record.inspection import find_student
from autograder.classroom.record.tables import Removals, Runs
from autograder.classroom.record.taking_in import user_name
from autograder.core.errors import UserError, unknown_name
from autograder.core.wording import counted, some_of


def remove_attempts(
    week: Week, student: str | None, attempt: str | None, run: int | None, undo: bool
) -> str:
    found = hand_ins.recorded(week)
    if student:
        owners = {one.owner for one in find_student(week, student)[2]}
        found = [one for one in found if one.owner in owners]
    if attempt:
        found = [one for one in found if one.id == attempt.strip().lower()]
    if run:
        first_seen = {one.id: one.row.run for one in reversed(found)}
        times = dict(enumerate((row.run for row in week.rows(Runs)), start=1))
        found = [one for one in found if first_seen[one.id] == times.get(run)]
    if not found:
        raise UserError("The record has no such work. autograder record lists what it has.")
    ids = dict.fromkeys(one.id for one in found)
    week.add(Removals(one, not undo, user_name()) for one in ids)
    names = some_of(list(dict.fromkeys(one.row.name for one in found)), 10, "; ")
    return f"{'Put back' if undo else 'Removed'}: {counted(len(ids), 'attempt')} of {names}."


def remove_week(week: Week, title: str | None, undo: bool) -> str:
    if title:
        by_title = {one.last.title: one.week for one in weeks.graded(week.database)}
        if title not in by_title:
            raise unknown_name("week", title, by_title)
        week = by_title[title]
    week.add([Removals("", not undo, user_name())])
    return f"The week is {'in the term again' if undo else 'out of the term'}."
