"""The marks that each run gave, and every change between them."""

from collections.abc import Mapping
from dataclasses import asdict

from autograder.classroom.intake.people import Participant
from autograder.classroom.marks.changes import Comparison
from autograder.classroom.marks.stored_marks import StoredMark, standing_of
from autograder.classroom.marks.student_report import Attempts, StudentReport
from autograder.classroom.marks.term import Row, WeekMarks
from autograder.classroom.record.database import Week
from autograder.classroom.record.tables import Changes, Finishes, Marks
from autograder.classroom.record.weeks import Graded
from autograder.core import spreadsheets
from autograder.course.settings import Settings


def week_marks(graded: Graded) -> WeekMarks:
    rows = [Row(**row.term) for row in _current(graded.week.rows(Marks)).values() if row.term]
    return WeekMarks(graded.last.title, rows, graded.last.slip_days)


class History:
    def __init__(self, week: Week) -> None:
        self.week, rows = week, week.rows(Marks)
        self._current = _current(rows)
        standings = [StoredMark(**row.standing) for row in rows if row.standing]
        # A roster changes a student's name and id, so the download's are a second way to find them.
        self._by_name = {tuple(one.named_as): one for one in standings if any(one.named_as)}
        self._by_id = {one.student[1]: one for one in standings if one.student[1]}
        self._by_student = {tuple(one.student): one for one in standings}
        self._age = {id(one): place for place, one in enumerate(standings)}

    def last(self, person: Participant) -> StoredMark | None:
        found = [self._by_student.get((person.name, person.user_id))]
        found.append(self._by_id.get(person.user_id))
        # A group's members share the download's name.
        if not (person.team and person.listed and any(found)):
            found += [self._by_student.get(person.named_as)]
        if not (person.team and person.listed):
            found += [self._by_name.get(person.named_as)]
        return max(filter(None, found), key=lambda one: self._age[id(one)], default=None)

    def scores_of(self, person: Participant) -> list[float]:
        """Return each score that an earlier run gave."""
        return last.scores if (last := self.last(person)) else []

    def add(
        self,
        records: list[StudentReport],
        attempts: Mapping[Participant, Attempts],
        rows: Mapping[Participant, Row],
        settings: Settings,
    ) -> list[str]:
        """Keep this run's marks and their changes. Return who had marks, and is now not there."""
        given: dict[tuple[str, str], Marks] = {}
        changes: list[Changes] = []
        followed = set()
        for record in records:
            person, new = record.student, standing_of(record, settings)
            if old := self.last(person):
                changes += Comparison(old, new, record, attempts[record.author]).changes()
                new.scores = list(dict.fromkeys(old.scores + new.scores))
                followed.add(tuple(old.student))
            who = (person.name, person.user_id)
            given[who] = Marks(*who, new.score, vars(new), asdict(rows[person]))
        gone = [who for who in self._current if who not in given]
        self.week.add(
            row for who, row in given.items() if self._current.get(who, ())[:5] != row[:5]
        )
        self.week.add([*changes, *(Marks(*who, None, None, None) for who in gone)])
        return [who[0] for who in gone if who not in followed]

    def latest(self) -> list[Changes]:
        """Return the changes that the last run to make any has told of."""
        changes = self.week.rows(Changes)
        return self._since_the_finish_before(changes[-1].run, changes) if changes else []

    def untold(self) -> list[Changes]:
        """Return the changes since the last run that finished."""
        return self._since_the_finish_before(self.week.database.now, self.week.rows(Changes))

    def to_csv(self) -> bytes:
        return spreadsheets.to_csv(row[:5] for row in [Changes._fields, *self.week.rows(Changes)])

    def _since_the_finish_before(self, run: str, changes: list[Changes]) -> list[Changes]:
        start = max((row.run for row in self.week.rows(Finishes) if row.run < run), default="")
        return [change for change in changes if change.run > start]


def _current(rows: list[Marks]) -> dict[tuple[str, str], Marks]:
    last = {(row.student, row.user_id): row for row in rows}
    return {who: row for who, row in last.items() if row.standing}
