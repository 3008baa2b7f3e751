"""Leaving out the middle rounds of long loops."""

import time
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from autograder.core.steps import Step
from autograder.core.wording import counted

FEW_STEPS = 16
MANY_STEPS = 200


class Detail(NamedTuple):
    first_rounds: int  # How many of a loop are kept.
    last_round: bool = True
    calls_deep: int = 99


# The first of these that leaves few enough steps is used.
FULL_DETAIL = [Detail(12), Detail(5), Detail(2), Detail(1), Detail(1, calls_deep=2)]
BRIEF_DETAIL = [Detail(3), Detail(2), Detail(1), Detail(1, False), Detail(1, False, 1)]


@dataclass(eq=False)
class Repeat:
    """One run of a loop, or the calls that one statement makes to one function."""

    noun: str  # "round" or "call".
    depth: int
    count: int = 0
    is_over: bool = True
    began: float = field(default_factory=time.monotonic)


Rounds = tuple[tuple[Repeat, int], ...]


@dataclass(frozen=True)
class RanLine:
    step: Step
    rounds: Rounds  # Of every loop and call that it is inside, from the outermost.

    @property
    def calls_deep(self) -> int:
        return sum(repeat.noun == "call" for repeat, _ in self.rounds) - 1


def all_steps(records: list[RanLine]) -> list[Step]:
    return _within(MANY_STEPS, records, FULL_DETAIL)


def few_steps(records: list[RanLine]) -> list[Step]:
    return _within(FEW_STEPS, records, BRIEF_DETAIL)


def _within(limit: int, records: list[RanLine], details: list[Detail]) -> list[Step]:
    for detail in details:
        steps = _folded([r for r in records if r.calls_deep <= detail.calls_deep], detail)
        if len(steps) <= limit:
            break
    else:
        start, end = steps[: limit // 3], steps[limit // 3 - limit + 1 :]
        gap = Step("", f"... {counted(len(steps) - len(start) - len(end), 'more step')}")
        steps = [*start, replace(gap, depth=end[0].depth), *end]
    margin = min((step.depth for step in steps), default=0)
    return [replace(step, depth=step.depth - margin) for step in steps]


def _folded(records: list[RanLine], detail: Detail) -> list[Step]:
    recorded = {pair for record in records for pair in record.rounds}

    def shows_last_round(repeat: Repeat) -> bool:
        return detail.last_round and repeat.is_over and (repeat, repeat.count) in recorded

    def hiding(record: RanLine) -> Repeat | None:
        """Return the outermost loop in whose middle rounds this record lies."""
        for repeat, number in record.rounds:
            # Folding a single round would save nothing.
            is_last = number == repeat.count or repeat.count == detail.first_rounds + 2
            if number > detail.first_rounds and not (is_last and shows_last_round(repeat)):
                return repeat
        return None

    steps: list[Step] = []
    folded: set[Repeat] = set()  # Calls to several functions may take turns.
    for record in records:
        repeat = hiding(record)
        if repeat is None:
            steps.append(record.step)
        elif repeat not in folded:
            folded.add(repeat)
            hidden = repeat.count - detail.first_rounds - shows_last_round(repeat)
            words = counted(hidden, f"more {repeat.noun}")
            if not repeat.is_over:
                words = f"and so on, {repeat.noun} after {repeat.noun}"
            steps.append(Step("", f"... {words}", repeat.depth))
    return steps
