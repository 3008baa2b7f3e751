"""What the item and the value of a decision's row mean in this course."""

from autograder.classroom.intake import times
from autograder.classroom.intake.decisions import (
    DAYS_LATE,
    EXCUSED,
    EXTRA,
    LATE,
    MAX_DAYS,
    SAME_AS,
    SCORE,
    SLIP_DAYS,
    Value,
    maximums,
)
from autograder.classroom.intake.name_lookup import Students
from autograder.core.errors import UserError, unknown_name
from autograder.core.spreadsheets import key, read_number
from autograder.course.rubric import Rubric, as_cell, read_lines
from autograder.course.settings import Settings


class Vocabulary:
    def __init__(self, students: Students, settings: Settings) -> None:
        self.students, self.policy = students, settings.policy
        self.maximums = maximums(settings)
        self.maximums[SCORE] = self.maximums[EXTRA] = sum(self.maximums.values())
        self.maximums[DAYS_LATE] = self.maximums[SLIP_DAYS] = MAX_DAYS
        self.items = [*self.maximums, LATE, SAME_AS]

    def item(self, text: str) -> str:
        if len(found := self.items_like(text)) != 1:
            raise unknown_name("item", text, self.items)
        return found[0]

    def items_like(self, text: str) -> list[str]:
        if text in self.items or not key(text):
            return [item for item in self.items if item == text]
        found = [item for item in self.items if key(item) == key(text)]
        return found or [item for item in self.items if key(item.partition(".")[2]) == key(text)]

    def value(self, item: str, text: str, has_a_maximum: bool = True) -> Value:
        if not text:
            return None
        if item.partition(".")[0] == LATE:
            try:
                return EXCUSED if text.casefold() == EXCUSED else times.read_time(text)
            except UserError as error:
                raise UserError(f"{error} Or write {EXCUSED}.") from None
        if item == SAME_AS:
            return self.students.find(text)
        if item in self.policy.manual and (lines := read_lines(text)) is not None:
            return lines
        mark = read_number(text)
        if mark is not None and not has_a_maximum:
            return mark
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

    def agree(self, item: str, one: Value, other: Value) -> bool:
        if isinstance(one, tuple) and isinstance(other, tuple):
            rubric = self.policy.rubrics.get(item, Rubric())
            return rubric.read(one) == rubric.read(other)
        return one is None or other is None or one == other
