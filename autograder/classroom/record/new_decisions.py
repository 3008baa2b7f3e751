"""Adding to the record what is new in the files of decisions.

A desk's row says when it was decided. A typed row is decided when a run first sees it, and is taken
back when its file no longer has it. A file that is not there takes nothing back.
"""

import contextlib
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import replace
from datetime import datetime
from pathlib import Path

from autograder.classroom.intake import decision_files
from autograder.classroom.intake.decision_files import HEADER, Written
from autograder.classroom.intake.decision_values import Vocabulary
from autograder.classroom.intake.decisions import SAME_AS, Decision, joined_comments, leaders
from autograder.classroom.intake.people import Participant, words
from autograder.classroom.record import sources
from autograder.classroom.record.database import Week
from autograder.classroom.record.standing_decisions import (
    ADJUSTMENT,
    DESK,
    GRADEBOOK,
    TYPED,
    Topic,
    latest_rows,
)
from autograder.classroom.record.tables import Decisions, Runs, Weeks
from autograder.core.errors import UserError
from autograder.core.spreadsheets import Table, key, number
from autograder.core.wording import some_of

MAX_ERRORS = 10


def add_decisions(
    week: Week,
    vocabulary: Vocabulary,
    adjustments: Mapping[str, Path],
    folder: Path,
    gradebook: Mapping[Participant, Mapping[str, Decision]] | None,
) -> list[str]:
    """Return what the instructor should know. `adjustments` are theirs, by lasting names."""
    ours = {path.resolve(): (name, path) for name, path in adjustments.items()}
    found, notices = decision_files.files_in(folder)
    theirs = [(p.relative_to(folder).as_posix(), p) for p in found if p.resolve() not in ours]
    reader = _Reader(week, vocabulary)
    reader.read(TYPED, theirs)
    reader.read(ADJUSTMENT, [(n, p) for n, p in ours.values() if p.exists() and p.stat().st_size])
    if gradebook is not None:
        reader.read_gradebook(gradebook)
    if reader.errors:
        raise UserError("\n".join(reader.errors))
    return notices + reader.notices


class _Reader:
    def __init__(self, week: Week, vocabulary: Vocabulary) -> None:
        self.week, self.vocabulary, self.students = week, vocabulary, vocabulary.students
        self.recorded = week.rows(Decisions)
        self.known = {(row.written, row.item) for row in self.recorded}
        self._partners: dict[Participant, dict[str, Decision]] = {}
        self.errors: list[str] = []
        self.notices: list[str] = []

    def read(self, kind: str, files: Sequence[tuple[str, Path]]) -> None:
        stated: dict[Topic, tuple[Decisions, str]] = {}  # Each with its place.
        saved: list[tuple[Topic, Decisions, str]] = []
        for name, path in files:
            table = decision_files.read_table(path)
            if decision_files.is_from_a_desk(table):
                saved += self._saved(name, path, table)
            elif table.header:
                sources.keep(self.week, f"{kind} {name}", path)
                self._state(kind, name, path, table, stated)
        self._add_saved(saved)
        self._add_stated(kind, {t: row for t, (row, _) in stated.items()}, {n for n, _ in files})

    def read_gradebook(self, found: Mapping[Participant, Mapping[str, Decision]]) -> None:
        stated, now = {}, self.week.database.now
        for person, own in found.items():
            for item, one in own.items():
                text = (
                    one.value.isoformat() if isinstance(one.value, datetime) else number(one.number)
                )
                student = self.students.lasting_reference(person)
                stated[person, item] = Decisions(
                    GRADEBOOK, student, item, text, one.comment, GRADEBOOK, now, GRADEBOOK
                )
        self._add_stated(GRADEBOOK, stated, {GRADEBOOK})

    def _saved(self, name: str, path: Path, table: Table) -> Iterator[tuple[Topic, Decisions, str]]:
        titles = {run.title for run in self.week.rows(Runs)}
        for written in decision_files.desk_rows(
            path, table, self.week.rows(Weeks)[0].desk_id, titles
        ):
            if found := self._row(DESK, name, written):
                yield *found, written.place

    def _add_saved(self, saved: list[tuple[Topic, Decisions, str]]) -> None:
        rows = [row for row in self.recorded if row.kind == DESK]
        # What each file last said of each decision. A spreadsheet can edit a row, and edit it back.
        last = {(row.source, row.written, row.item, row.decided): _said(row) for row in rows}
        known = {(row.written, row.item, row.decided, _said(row)) for row in rows}
        undated = {(row.written, row.item, _said(row)) for row in rows}
        new: dict[tuple[Topic, str], tuple[Decisions, str]] = {}
        for topic, row, place in saved:
            when, said = (row.written, row.item, row.decided), _said(row)
            if not row.decided and (*when[:2], said) in undated:
                continue
            if (*when, said) not in known or last.get((row.source, *when), said) != said:
                row = row._replace(decided=row.decided or self.week.database.now)
                rival, other_place = new.setdefault((topic, row.decided), (row, place))
                if _said(rival) != said:
                    self._note(place, f"{other_place} has the same time, but another decision.")
        self.week.add(row for row, _ in new.values())
        standing = latest_rows(self.week.rows(Decisions, kind=DESK), self.students)
        for (topic, decided), (row, place) in new.items():
            if topic in standing and standing[topic].decided == decided:
                with self._noting(place):
                    self.vocabulary.value(row.item, row.value)

    def _state(
        self,
        kind: str,
        name: str,
        path: Path,
        table: Table,
        stated: dict[Topic, tuple[Decisions, str]],
    ) -> None:
        # Sorting in a spreadsheet can move the header down among the rows.
        at = table.column("item") or 0
        above = [row for row in table.above if self.vocabulary.items_like(row[1][at])]
        table = replace(table, rows=above + table.rows)
        own_columns = self._own_columns(path, table)
        named = [
            m for m in self.vocabulary.policy.markers if set(words(m)) <= set(words(path.stem))
        ]
        who = named[0] if len(named) == 1 else path.name
        for written in decision_files.typed_rows(path, table, own_columns):
            written = written._replace(marker=who, decided=self.week.database.now)
            if found := self._row(kind, name, written):
                with self._noting(written.place):
                    topic, row = found
                    stated[topic] = self._with(stated.get(topic), row, written.place)

    def _with(
        self, earlier: tuple[Decisions, str] | None, row: Decisions, place: str
    ) -> tuple[Decisions, str]:
        """Typed rows that are read together have no order, so they must agree."""
        value = self.vocabulary.value(row.item, row.value)
        if isinstance(value, Participant):
            row = row._replace(value=self.students.lasting_reference(value))
            person = self.students.find(row.student)
            leaders(person, self._partners | {person: {SAME_AS: Decision(value)}})
            self._partners[person] = {SAME_AS: Decision(value)}
        if not earlier:
            return row, place
        first, first_place = earlier
        if not self.vocabulary.agree(row.item, self.vocabulary.value(row.item, first.value), value):
            who = "" if first.who == row.who else f" {first.who} and {row.who} must agree on one."
            raise UserError(f"{first_place} gives {row.written} another value for {row.item}.{who}")
        valued, place = (row, place) if row.value else earlier
        memo = "; ".join(filter(None, [first.memo, row.memo]))
        return valued._replace(
            comment=joined_comments(first.comment, row.comment), memo=memo
        ), place

    def _add_stated(
        self, kind: str, stated: Mapping[Topic, Decisions], present: Collection[str]
    ) -> None:
        before = latest_rows((row for row in self.recorded if row.kind == kind), self.students)
        new, taken_back = [], []
        for topic, row in stated.items():
            old = before.get(topic)
            if old and old.value and not row.value and old.source not in present:
                comment = (
                    old.comment if row.comment in old.comment else f"{old.comment} {row.comment}"
                )
                row = old._replace(comment=comment.strip())
            if not old or (*_said(old), old.memo, old.source) != (
                *_said(row),
                row.memo,
                row.source,
            ):
                new.append(row)
        for (person, item), old in before.items():
            is_gone = (person, item) not in stated and old.source in present
            # A row about an item that does not count in this run is passed over, and stays.
            counts = kind == GRADEBOOK or item in self.vocabulary.items
            if is_gone and counts and (old.value or old.comment) and self._can_be_read(old):
                new.append(
                    old._replace(value="", comment="", memo="", decided=self.week.database.now)
                )
                taken_back.append(f"{item} of {person.label}")
        self.week.add(new)
        if taken_back:
            self.notices.append(
                "These rows have left their file, and are taken back: "
                f"{some_of(taken_back, 10, '; ')}."
            )

    def _can_be_read(self, row: Decisions) -> bool:
        """A pairing with someone who has been removed is passed over as well."""
        return row.item != SAME_AS or not row.value or bool(self.students.called(row.value))

    def _row(self, kind: str, source: str, written: Written) -> tuple[Topic, Decisions] | None:
        """A row that the record knows may outlast its student or its item. A new one may not."""
        items = self.vocabulary.items_like(written.item)
        is_idle = kind == DESK and not (written.value or written.comment)
        is_lost = not items or len(self.students.called(written.student)) != 1
        if is_lost and (is_idle or self._is_known(written)):
            return None
        with self._noting(written.place):
            if written.problem:
                raise UserError(written.problem)
            person, item = self.students.find(written.student), self.vocabulary.item(written.item)
            said = (item, written.value, written.comment, written.marker, written.decided, source)
            student = self.students.lasting_reference(person)
            row = Decisions(kind, student, *said, written.student, written.work, written.memo)
            return (person, item), row
        return None

    def _is_known(self, written: Written) -> bool:
        items = {item for student, item in self.known if student == written.student}
        return any(key(written.item) in (key(one), key(one.partition(".")[2])) for one in items)

    def _own_columns(self, path: Path, table: Table) -> list[int]:
        found = decision_files.own_columns(table)
        for name in (table.header[place] for place in found):
            if self.vocabulary.items_like(name) or key(name) in HEADER:
                raise UserError(
                    f"{path}: the column {name!r} would change no mark. Give each decision a row "
                    f"of its own, under {','.join(HEADER)}."
                )
            self.notices.append(
                f"The column {name!r} of {path} is shown only to markers, on their desks. "
                "Students see the column comment."
            )
        return found

    @contextlib.contextmanager
    def _noting(self, place: str) -> Iterator[None]:
        try:
            yield
        except UserError as error:
            self._note(place, str(error))

    def _note(self, place: str, problem: str) -> None:
        """Errors are collected, so that several can be mended at once."""
        self.errors.append(f"{place}: {problem}")
        if len(self.errors) == MAX_ERRORS:
            raise UserError("\n".join(self.errors))


def _said(row: Decisions) -> tuple[str, str, str]:
    return row.value, row.comment, row.work
