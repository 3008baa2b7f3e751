"""term.csv: a row for each student of the term, and a column for each assignment."""

from autograder.classroom.intake.people import folded
from autograder.classroom.marks.term import Term, TermStudent
from autograder.core.spreadsheets import number, to_csv


def term_csv(term: Term) -> bytes:
    rows = [["student", "user_id", *term.weeks, "total", "slip_days_used", "note"]]
    for student in sorted(term.students, key=lambda student: folded(student.name)):
        scores = [student.scores.get(week) for week in term.weeks]
        figures = [*scores, round(sum(filter(None, scores)), 6), student.slip_days_used]
        rows.append([student.name, student.user_id, *map(number, figures), _note(term, student)])
    return to_csv(rows)


def _note(term: Term, student: TermStudent) -> str:
    notes = []
    if gaps := term.gaps_of(student):
        why = "Not found in" if student.ids else "No lasting id, so not joined to"
        notes.append(f"{why} {', '.join(gaps)}.")
    if student.not_final:
        notes.append(f"Not final: {', '.join(student.not_final)}.")
    return " ".join(notes)
