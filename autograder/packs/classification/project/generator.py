"""From a code to a plan, and from a plan to rows.

The rows must be the same on every system and version. So all chance comes from
`random.Random(text).random()`, and all arithmetic is + - * /. Even `sum` and `math.exp` differ.
"""

import random
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple, TypeVar

from .stories import BIKES, STORIES, Amount, Category, LateCount, Story

T = TypeVar("T")

MISSING_CODE, SPELLINGS, REPEATS, SORTED_IDS = "missing code", "spellings", "repeats", "sorted ids"
TROUBLES = (MISSING_CODE, SPELLINGS, REPEATS, SORTED_IDS)  # Every file has a late column too.

FIRST_ID = 10_001
CODED_SHARE, EMPTY_SHARE = 0.12, 0.04


class Dice:
    def __init__(self, text: str) -> None:
        self.random = random.Random(text).random

    def between(self, low: float, high: float) -> float:
        return low + (high - low) * self.random()

    def pick(self, choices: Sequence[T]) -> T:
        return choices[int(self.random() * len(choices))]

    def shuffled(self, items: Sequence[T]) -> list[T]:
        return sorted(items, key=lambda _: self.random())

    def bell(self) -> float:
        """Return a number from -3 to 3, with a mean of 0 and a standard deviation of 1."""
        return 2 * (self.random() + self.random() + self.random()) - 3


@dataclass(frozen=True, eq=False)
class Plan:
    """All that is true of one file. Of the amounts and the categories, the first matters most."""

    code: str
    story: Story
    troubles: tuple[str, ...]
    things: int
    amounts: dict[Amount, float]  # Each with its effect on the log odds.
    categories: dict[Category, dict[str, float]]
    base: float
    late: LateCount
    columns: tuple[str, ...]  # In the file's order, without the label.
    false_alarm_cost: int
    miss_cost: int

    @property
    def coded(self) -> Amount:
        """The column that has a code for a missing value, if the file has that trouble."""
        return next(iter(self.amounts))

    @property
    def missing_code(self) -> int:
        """The first of the usual codes that lies far from every real amount."""
        low, high = self.coded.low, self.coded.high
        room = high - low
        return next(n for n in (-1, 999, 9999, 99999) if not low - room < n < high + room)

    @property
    def typed(self) -> Category:
        """The column that has several spellings, if the file has that trouble."""
        return next(iter(self.categories))

    @property
    def break_even(self) -> float:
        """The chance of a 1 at which both answers cost the same."""
        return self.false_alarm_cost / (self.false_alarm_cost + self.miss_cost)


class Thing(NamedTuple):
    cells: dict[str, str]
    chance: float  # That its label is 1.


def plan_for(code: str) -> Plan:
    dice = Dice(f"story {code}")
    troubles = dice.shuffled(TROUBLES)[: dice.pick((2, 3))]
    things = dice.between(2000, 2300) if REPEATS in troubles else dice.between(2800, 3600)
    return _plan(code, dice.pick(STORIES), tuple(troubles), int(things))


def lesson_plan() -> Plan:
    return _plan("the lesson", BIKES, TROUBLES, 700)


def _plan(code: str, story: Story, troubles: tuple[str, ...], things: int) -> Plan:
    dice = Dice(f"plan {code}")
    amounts = dice.shuffled(story.amounts)[:4] if story is not BIKES else story.amounts
    categories = dice.shuffled(story.categories)[:2] if story is not BIKES else story.categories
    late = dice.pick(story.late_counts)
    names = dice.shuffled([*(a.name for a in amounts), *(c.name for c in categories), late.name])
    false_alarm_cost = dice.pick((5, 10, 15, 20, 25, 30, 40, 50))
    return Plan(
        code,
        story,
        troubles,
        things,
        amounts={
            amount: amount.direction * size * dice.between(0.9, 1.1)
            for amount, size in zip(amounts, (2.4, 0.9, 0.5, 0.0), strict=True)
        },
        categories={
            category: {
                word: size * effect
                for word, effect in zip(
                    dice.shuffled(category.words), (-1, -0.6, 0.6, 1), strict=True
                )
            }
            for category, size in zip(categories, (1.0, 0.3), strict=True)
        },
        base=dice.between(-3.2, -2.3),
        late=late,
        columns=(story.row_id, story.thing_id, *names),
        false_alarm_cost=false_alarm_cost,
        miss_cost=false_alarm_cost * dice.pick((7, 8, 9, 10, 11, 12)),
    )


def file_rows(plan: Plan) -> list[dict[str, str]]:
    """Return the rows of the student's file."""
    dice, story, rows = Dice(f"file {plan.code}"), plan.story, []
    for number in dice.shuffled(range(plan.things)):
        cells = _thing(plan, dice, number).cells
        _misspell(plan, dice, cells, is_new=False)
        copies = dice.pick((1, 1, 2, 2, 3, 4)) if REPEATS in plan.troubles else 1
        rows += [dict(cells) for _ in range(copies)]
    # With sorted ids, most of the rows with a 1 were added to the file last.
    delay = 0.8 if SORTED_IDS in plan.troubles else 0.0
    rows.sort(key=lambda row: dice.random() + delay * int(row[story.label]))
    for number, row in enumerate(rows, FIRST_ID):
        row[story.row_id] = str(number)
    return dice.shuffled(rows)


def new_things(plan: Plan, seed: int, count: int) -> list[Thing]:
    """Return things that are not in the file, each once, with all that is known in the end."""
    dice = Dice(f"new {plan.code} {seed}")
    things = [_thing(plan, dice, plan.things + number) for number in range(count)]
    for number, thing in enumerate(things, 2 * FIRST_ID):
        thing.cells[plan.story.row_id] = str(number)
        _misspell(plan, dice, thing.cells, is_new=True)
    return things


def as_csv(plan: Plan, rows: list[dict[str, str]]) -> str:
    names = (*plan.columns, plan.story.label)
    lines = [names, *([row[name] for name in names] for row in rows)]
    return "".join(",".join(line) + "\n" for line in lines)


def _thing(plan: Plan, dice: Dice, number: int) -> Thing:
    story, log_odds = plan.story, plan.base
    cells = {story.thing_id: f"{story.thing[0].upper()}{1000 + number}"}
    for amount, effect in plan.amounts.items():
        size = dice.bell()
        # An effect levels off, so that no family of models has the very shape of the truth.
        log_odds += effect * max(-1.2, min(1.2, size))
        value = amount.low + (amount.high - amount.low) * (size + 3) / 6
        cells[amount.name] = f"{value:.{amount.decimals}f}"
    for category, effects in plan.categories.items():
        cells[category.name] = word = dice.pick(category.words)
        log_odds += effects[word]
    chance = _chance(log_odds)
    label = dice.random() < chance
    cells[story.label] = str(int(label))
    looks_positive = dice.random() < (0.98 if label else 0.01)
    share = dice.between(0.3, 1) if looks_positive else dice.between(0, 0.2)
    cells[plan.late.name] = str(int(share * plan.late.high))
    if dice.random() < CODED_SHARE and MISSING_CODE in plan.troubles:
        cells[plan.coded.name] = str(plan.missing_code)
    if dice.random() < EMPTY_SHARE:
        cells[list(plan.amounts)[2].name] = ""
    return Thing(cells, chance)


def _misspell(plan: Plan, dice: Dice, cells: dict[str, str], is_new: bool) -> None:
    if SPELLINGS in plan.troubles:
        word = cells[plan.typed.name]
        spellings = [word, word, word.title(), word.upper(), f"{word} "]
        if is_new:
            spellings += [f" {word}", f"{word.title()} ", f" {word.upper()} "]
        cells[plan.typed.name] = dice.pick(spellings)


def _chance(log_odds: float) -> float:
    """The logistic function, with exp(x) as (1 + x / 1024) to the power 1024."""
    odds = 1 + log_odds / 1024
    for _ in range(10):
        odds *= odds
    return odds / (1 + odds)
