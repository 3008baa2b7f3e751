"""What people have decided: adjustments.csv, which the kit makes once and never rewrites."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from pathlib import Path

from autograder.classroom.intake import times
from autograder.classroom.intake.name_lookup import Directory
from autograder.classroom.intake.people import Participant
from autograder.classroom.intake.spreadsheets import (
    Row,
    Table,
    key,
    read_id,
    read_number,
    read_table,
    to_csv,
)
from autograder.core.errors import UserError, unknown_name
from autograder.core.storage import write_atomically
from autograder.course.settings import Settings

FILE = "adjustments.csv"
HEADER = ("student", "item", "value", "comment")
MAX_ERRORS = 10

LATE, SAME_AS, SCORE, EXTRA = "late", "same_as", "score", "extra"
EXCUSED = "excused"

Value = float | datetime | str | Participant | None  # None for a comment alone.


@dataclass(frozen=True)
class Decision:
    value: Value
    comment: str = ""
    place: str = field(default="", compare=False, repr=False)  # Its file and line.


Decisions = dict[Participant, dict[str, Decision]]  # Each student's, by item.


@dataclass
class Adjustments:
    decisions: Decisions = field(default_factory=dict)
    # What stands in a person's own columns. It is for markers, and no student sees it.
    memos: dict[Participant, list[str]] = field(default_factory=dict)
    notices: list[str] = field(default_factory=list)


def prepare(path: Path) -> bool:
    """Make the file if there is none, and say whether it was missing."""
    is_missing = not path.exists()
    if is_missing or not path.stat().st_size:
        write_atomically(path, to_csv([HEADER]))
    return is_missing


def overlaid(lower: Mapping[str, Decision], upper: Mapping[str, Decision]) -> dict[str, Decision]:
    """Return both sets of decisions. A value in `upper` wins, and a comment alone only adds."""
    merged = {**lower, **upper}
    for item in lower.keys() & upper.keys():
        below, above = lower[item], upper[item]
        if below.value is None or above.value is None:
            merged[item] = _joined(below, above)
    return merged


def decided(own: Mapping[str, Decision]) -> dict[str, Decision]:
    """Return the decisions that are more than a comment."""
    return {item: decision for item, decision in own.items() if decision.value is not None}


def _joined(first: Decision, second: Decision) -> Decision:
    valued = first if second.value is None else second
    comment = " ".join(filter(None, dict.fromkeys([first.comment, second.comment])))
    return Decision(valued.value, comment, valued.place)


def maximums(settings: Settings) -> dict[str, float]:
    """Return the points of each task and manual item."""
    return {task.id: settings.points_for(task) for task in settings.tasks} | settings.policy.manual


def read_adjustments(
    paths: Sequence[Path], people: list[Participant], settings: Settings
) -> Adjustments:
    reader = _Reader(people, settings)
    for path in {path.resolve(): path for path in paths if path.exists()}.values():
        reader.read(path)
    if reader.errors:
        raise UserError("\n".join(reader.errors[:MAX_ERRORS]))
    return reader.found


def leaders(person: Participant, decisions: Decisions) -> list[Participant]:
    """Return the person, whom they are the same as, and so on. The last one's work is graded."""
    chain = [person]
    while same := decisions.get(chain[-1], {}).get(SAME_AS):
        if not isinstance(same.value, Participant):
            break
        chain.append(same.value)
    return chain


class _Reader:
    def __init__(self, people: list[Participant], settings: Settings) -> None:
        self.found = Adjustments()
        self.errors: list[str] = []
        self.directory = Directory(
            (p, [p.user_id, p.named_as[1], *p.aliases], [p.name, p.label, p.named_as[0]])
            for p in people
        )
        self.maximums = maximums(settings)
        self.maximums[SCORE] = self.maximums[EXTRA] = sum(self.maximums.values())
        self.items = [*self.maximums, LATE, SAME_AS]

    def read(self, path: Path) -> None:
        table = read_table(path, set(HEADER[:3]), at_least=3)
        if table.rows and not table.header:
            raise UserError(f"{path} needs the header {','.join(HEADER)} above its first row.")
        # Sorting in a spreadsheet can move the header down among the rows.
        at = table.column("item") or 0
        rows = [row for row in table.above if self._items_like(row[1][at])] + table.rows
        own_columns = self._own_columns(path, table, rows)
        for line, cells in rows:
            try:
                self._add(f"{path}, line {line}", table, cells, own_columns)
            except UserError as error:
                self.errors.append(f"{path}, line {line}: {error}")
            if len(self.errors) >= MAX_ERRORS:
                break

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
                f"The column {name!r} of {path} is shown only to markers, on each student's page "
                "under review/. Students see the column comment."
            )
        return found

    def _add(self, place: str, table: Table, cells: list[str], own_columns: list[int]) -> None:
        columns = [table.column(name) or 0 for name in HEADER[:3]]
        student, item_name, text = (cells[at] for at in columns)
        # A comment may hold the separator. So may a mark, and then its digits would be lost.
        tail = [cell for at, cell in enumerate(cells) if cell and at not in columns + own_columns]
        if table.separator == "," and text.isdecimal() and tail and tail[0].isdecimal():
            raise UserError(
                f"{text},{tail[0]} could be a mark, or a mark and a comment. "
                f"Write {text}.{tail[0]}, or put words in the comment."
            )
        person, item = self._person(student), self._item(item_name)
        value = self._value(person, item, text) if text else None
        decision = Decision(value, f"{table.separator} ".join(tail), place)
        own = self.found.decisions.setdefault(person, {})
        earlier = own.get(item, Decision(None))
        if None not in (earlier.value, value) and earlier.value != value:
            raise UserError(f"{earlier.place} gives {student} another value for {item}.")
        own[item] = _joined(earlier, decision)
        memos = [f"{item}, {table.header[at]}: {cells[at]}" for at in own_columns if cells[at]]
        self.found.memos.setdefault(person, []).extend(memos)

    def _person(self, text: str) -> Participant:
        found = self.directory.by_id(read_id(text)) or self.directory.by_name(text)
        if not found:
            raise UserError(
                f"There is no student {text!r} in the download or on the roster. "
                "Use an id or a name from grades.csv."
            )
        if len(found) > 1:
            names = " or ".join(f"{one.name} ({one.user_id})" for one in found[:5])
            raise UserError(f"{text} could be {names}. Use the id.")
        return found[0]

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
            if person in leaders(other := self._person(text), self.found.decisions):
                raise UserError("same_as goes round in a circle. Name only the one who handed in.")
            return other
        mark = read_number(text)
        if mark is None or mark < 0:
            raise UserError(f"The mark for {item} must be a number, 0 or more, not {text!r}.")
        if mark > self.maximums[item] + 1e-9:
            raise UserError(f"{text} is over the maximum for {item}, {self.maximums[item]:g}.")
        return mark
