"""Reading what people have decided: adjustments.csv, and the markers' files in decisions/."""

import contextlib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from autograder.classroom.intake import decision_files, times
from autograder.classroom.intake.decision_files import HEADER, DeskFile, DeskRow
from autograder.classroom.intake.decisions import (
    DAYS_LATE,
    EXCUSED,
    EXTRA,
    LATE,
    MAX_DAYS,
    SAME_AS,
    SCORE,
    SLIP_DAYS,
    UNDECIDED,
    Decision,
    Decisions,
    Value,
    joined,
    leaders,
    maximums,
    overlaid,
)
from autograder.classroom.intake.name_lookup import Students
from autograder.classroom.intake.people import Participant, words
from autograder.classroom.intake.spreadsheets import Row, Table, key, read_number, read_text
from autograder.core.errors import UserError, unknown_name
from autograder.core.wording import some_of
from autograder.course.rubric import Rubric, as_cell, read_lines
from autograder.course.settings import Settings

MAX_ERRORS = 10


@dataclass
class Adjustments:
    decisions: Decisions = field(default_factory=dict)
    # What stands in a person's own columns. It is for markers, and no student sees it.
    memos: dict[Participant, list[str]] = field(default_factory=dict)
    # By marker, in lower case: their last file, from which their next desk goes on.
    desk_rows: dict[str, list[DeskRow]] = field(default_factory=dict)
    notices: list[str] = field(default_factory=list)


def read_adjustments(
    paths: Sequence[Path], folder: Path | None, students: Students, settings: Settings
) -> Adjustments:
    """The files at `paths` are the instructor's, and win over the markers' in `folder`."""
    reader, ours = _Reader(students, settings), {p.resolve(): p for p in paths if p.exists()}
    found = reader.found
    theirs, found.notices = decision_files.files_in(folder) if folder else ([], [])
    marked = reader.read([path for path in theirs if path.resolve() not in ours], overrules=False)
    adjusted = reader.read(list(ours.values()), overrules=True)
    for person in marked | adjusted:
        found.decisions[person] = overlaid(marked.get(person, {}), adjusted.get(person, {}))
    overruled = [
        f"{decision.by} on {item} of {person.label}"
        for person, own in marked.items()
        for item, decision in own.items()
        if not reader.agree(item, decision, found.decisions[person][item])
    ]
    if overruled:
        found.notices.append(f"Your adjustments overrule {some_of(overruled, 10, '; ')}.")
    if reader.errors:
        raise UserError("\n".join(reader.errors))
    return found


class _Reader:
    def __init__(self, students: Students, settings: Settings) -> None:
        self.students, self.policy = students, settings.policy
        self.found = Adjustments()
        self.errors: list[str] = []
        self.maximums = maximums(settings)
        self.maximums[SCORE] = self.maximums[EXTRA] = sum(self.maximums.values())
        self.maximums[DAYS_LATE] = self.maximums[SLIP_DAYS] = MAX_DAYS
        self.items = [*self.maximums, LATE, SAME_AS]
        self._peers: Decisions = {}  # Those of the files being read, which must all agree.
        self._partners: Decisions = {}  # Every same_as so far, of any file.

    def read(self, paths: list[Path], overrules: bool) -> Decisions:
        self._peers, from_desks = {}, []
        for path in paths:
            table = decision_files.read_table(path)
            if file := decision_files.desk_file(path, table, self.policy.name):
                from_desks.append(file)
            else:
                self._read_typed(path, table, overrules)
        latest, notices = decision_files.latest(from_desks)
        self.found.notices += notices
        for file in latest:
            self._read_saved(file)
        return self._peers

    def agree(self, item: str, one: Decision, other: Decision) -> bool:
        if isinstance(one.value, tuple) and isinstance(other.value, tuple):
            rubric = self.policy.rubrics.get(item, Rubric())
            return rubric.read(one.value) == rubric.read(other.value)
        return None in (one.value, other.value) or one.value == other.value

    def _read_saved(self, file: DeskFile) -> None:
        self.found.desk_rows.setdefault(file.marker.casefold(), []).extend(file.rows.values())
        for line, row in file.rows.items():
            if row.value or row.comment:
                with self._row(file.path, line) as place:
                    said = Decision(None, row.comment, place, file.marker, row.work)
                    self._add(row.student, row.item, row.value, said)

    def _read_typed(self, path: Path, table: Table, overrules: bool) -> None:
        columns = [table.column(name) or 0 for name in HEADER[:3]]
        # Sorting in a spreadsheet can move the header down among the rows.
        rows = [row for row in table.above if self._items_like(row[1][columns[1]])] + table.rows
        own_columns = self._own_columns(path, table, rows)
        named = [one for one in self.policy.markers if set(words(one)) <= set(words(path.stem))]
        by = named[0] if len(named) == 1 else path.name
        for line, cells in rows:
            student, item, text = (cells[at] for at in columns)
            # A comment may hold the separator. So may a mark, and then its digits would be lost.
            tail = [one for at, one in enumerate(cells) if one and at not in columns + own_columns]
            comment = read_text(f"{table.separator} ".join(tail))
            with self._row(path, line) as place:
                if table.separator == "," and text.isdecimal() and tail and tail[0].isdecimal():
                    raise UserError(
                        f"{text},{tail[0]} could be a mark, or a mark and a comment. "
                        f"Write {text}.{tail[0]}, or put words in the comment."
                    )
                said = Decision(None, comment, place, by, overrules=overrules)
                person, item = self._add(student, item, text, said)
                memos = [f"{item}, {table.header[n]}: {cells[n]}" for n in own_columns if cells[n]]
                self.found.memos.setdefault(person, []).extend(memos)

    @contextlib.contextmanager
    def _row(self, path: Path, line: int) -> Iterator[str]:
        """Yield the row's place, and note its error, so that several can be mended at once."""
        try:
            yield f"{path}, line {line}"
        except UserError as error:
            self.errors.append(f"{path}, line {line}: {error}")
            if len(self.errors) == MAX_ERRORS:
                raise UserError("\n".join(self.errors)) from None

    def _own_columns(self, path: Path, table: Table, rows: list[Row]) -> list[int]:
        """Return the places of the columns that a person has added and filled."""
        ours = list(map(table.column, HEADER[:3]))
        found = [
            place
            for place, name in enumerate(table.header)
            if place not in ours and key(name) not in ("", "comment", "comments")
            if any(cells[place] for _, cells in rows)
        ]
        for name in (table.header[place] for place in found):
            if self._items_like(name) or key(name) in HEADER:
                raise UserError(
                    f"{path}: the column {name!r} would change no mark. Give each decision a row "
                    f"of its own, under {','.join(HEADER)}."
                )
            self.found.notices.append(
                f"The column {name!r} of {path} is shown only to markers, on their desks. "
                "Students see the column comment."
            )
        return found

    def _add(self, student: str, name: str, text: str, said: Decision) -> tuple[Participant, str]:
        person, item = self.students.find(student), self._item(name)
        decision = replace(said, value=self._value(person, item, text) if text else None)
        own = self._peers.setdefault(person, {})
        earlier = own.get(item, UNDECIDED)
        if not self.agree(item, earlier, decision):
            who = "" if earlier.by == said.by else f" {earlier.by} and {said.by} must agree on one."
            raise UserError(f"{earlier.place} gives {student} another value for {item}.{who}")
        own[item] = joined(earlier, decision)
        return person, item

    def _item(self, text: str) -> str:
        if len(found := self._items_like(text)) != 1:
            raise unknown_name("item", text, self.items)
        return found[0]

    def _items_like(self, text: str) -> list[str]:
        if text in self.items or not key(text):
            return [item for item in self.items if item == text]
        found = [item for item in self.items if key(item) == key(text)]
        return found or [item for item in self.items if key(item.partition(".")[2]) == key(text)]

    def _value(self, person: Participant, item: str, text: str) -> Value:
        if item == LATE:
            try:
                return EXCUSED if text.casefold() == EXCUSED else times.read_time(text)
            except UserError as error:
                raise UserError(f"{error} Or write {EXCUSED}.") from None
        if item == SAME_AS:
            if person in leaders(other := self.students.find(text), self._partners):
                raise UserError("same_as goes round in a circle. Name only the one who handed in.")
            self._partners[person] = {SAME_AS: Decision(other)}
            return other
        if item in self.policy.manual and (lines := read_lines(text)) is not None:
            return lines
        mark = read_number(text)
        if mark is None or mark < 0:
            example = tuple(self.policy.rubrics.get(item, Rubric()).lines)[:2]
            other_way = f" Or name the lines that apply: {as_cell(example)}" if example else ""
            raise UserError(
                f"The mark for {item} must be a number, 0 or more, not {text!r}.{other_way}"
            )
        if item in (DAYS_LATE, SLIP_DAYS) and not mark.is_integer():
            raise UserError(f"{item} must be a whole number of days, not {text}.")
        if mark > self.maximums[item] + 1e-9:
            raise UserError(f"{text} is over the maximum for {item}, {self.maximums[item]:g}.")
        return mark
