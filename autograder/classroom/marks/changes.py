"""Which marks differ between two runs, and why."""

import math
from collections.abc import Iterator
from datetime import datetime
from typing import NamedTuple

from autograder.classroom.intake.decisions import SCORE, SLIP_DAYS
from autograder.classroom.intake.spreadsheets import number
from autograder.classroom.marks.record import Attempts, Part, Record
from autograder.classroom.marks.stored_marks import Standing, verdict_of
from autograder.course import syllabus

NEW_WORK, GRADER, SEED, POLICY, DECISION = (
    "new work",
    "a grader",
    "the seed",
    "policy",
    "a decision",
)
EARLIER_WEEK = "an earlier week"

_NO_MARK: list[float | None] = [None, None]


class Change(NamedTuple):
    student: str
    item: str
    before: str
    after: str
    cause: str


def depends_on_seed(task_id: str, *verdicts: str) -> bool:
    """A target is measured on fixed splits, and no input starts a task or breaks the grader."""
    is_judged = not {"todo", "grader-error"}.intersection(verdicts)
    return is_judged and syllabus.tasks()[task_id].target is None


class Comparison:
    def __init__(self, old: Standing, new: Standing, record: Record, attempts: Attempts) -> None:
        self.old, self.new, self.record, self.attempts = old, new, record, attempts
        self.parts = {part.module: part for part in record.parts}

    def changes(self) -> Iterator[Change]:
        old, new, causes = self.old, self.new, []
        for item in new.marks | old.marks:
            before, after = (number(one.marks.get(item, _NO_MARK)[0]) for one in (old, new))
            if before != after:
                causes.append(self._cause(item))
                yield Change(self.record.student.label, item, before, after, causes[-1])
        if (before := number(old.score)) != (after := number(new.score)):
            cause = " and ".join(dict.fromkeys(self._causes_of_total(causes)))
            yield Change(self.record.student.label, SCORE, before, after, cause)

    def _causes_of_total(self, of_items: list[str]) -> list[str]:
        old, new, causes = self.old, self.new, list(of_items)
        if self.record.is_settled or self._has_another_author():
            return [DECISION]
        if old.earned and new.earned:
            shares = (old.penalty / old.earned, new.penalty / new.earned)
            if not math.isclose(*shares, abs_tol=1e-5):
                causes.append(self._cause_of_lateness())
        if old.added != new.added and None not in (old.score, new.score):
            causes.append(DECISION)
        return causes or [DECISION]

    def _cause(self, item: str) -> str:
        old, new = self.old, self.new
        if item not in old.marks or item not in new.marks:
            return POLICY
        if item in new.lines and old.lines.get(item) == new.lines[item]:
            return POLICY
        is_overridden = any(one.marks[item][0] != one.marks[item][1] for one in (old, new))
        if is_overridden or self._has_another_author():
            return DECISION
        part = self.parts[item.partition(".")[0]]
        if old.works[part.module] != new.works[part.module]:
            return self._cause_of_other_files(part.module)
        if None in (old.marks[item][0], new.marks[item][0]):
            return NEW_WORK if old.digest not in (None, new.digest) else GRADER
        # A verdict names its sole mistake only while that mistake pays.
        repriced = set() if old.paid is None else set(old.paid) ^ set(new.paid or ())
        if set(old.verdicts[item].split()) ^ set(new.verdicts[item].split()) <= repriced:
            return POLICY
        return self._cause_of_verdict(item, part)

    def _has_another_author(self) -> bool:
        if self.old.author is None:
            return bool(self.new.author) and self.old.works != self.new.works
        return self.old.author != self.new.author

    def _cause_of_other_files(self, module: str) -> str:
        old, new = self.old, self.new
        if old.digest not in (None, new.digest):
            return NEW_WORK
        if old.works[module] in [sorted(p.work.sha256.values()) for p in self.attempts[module]]:
            is_later = self.parts[module] is self.attempts[module][-1]
            return NEW_WORK if old.digest is None and is_later else self._cause_of_lateness()
        if old.digest is not None or not self.record.author.entries:
            return GRADER
        # A report does not say what else was handed in, so a newer kit may have chosen otherwise.
        is_replaced = old.works[module] and new.works[module]
        return NEW_WORK if is_replaced or not old.had_files else f"{NEW_WORK} or {GRADER}"

    def _cause_of_verdict(self, item: str, part: Part) -> str:
        old, new, was = self.old, self.new, self.old.verdicts[item]
        has_new_grader = old.graders[part.module] != new.graders[part.module]
        has_new_rules = old.rules not in (None, new.rules) or old.tier != new.tier
        if then := part.on_last_seed.get(item):
            if verdict_of(then.status, then.sole_mistake) == was:
                return SEED
        elif old.seed != new.seed and depends_on_seed(item, was, new.verdicts[item]):
            return SEED
        # A new kit may bring another default tier.
        is_chosen = not has_new_grader or old.rules not in (None, new.rules)
        return POLICY if has_new_rules and is_chosen else GRADER

    def _cause_of_lateness(self) -> str:
        old, new = self.old, self.new
        if old.deadlines is None:
            is_decided = not set(new.deadlines or ()) <= set(old.notes)
        else:
            is_decided = old.deadlines != new.deadlines
        if is_decided:
            return DECISION
        if old.late_policy not in (None, new.late_policy):
            return POLICY
        if old.slip_days != new.slip_days:
            return DECISION if SLIP_DAYS in self.record.decisions else EARLIER_WEEK
        times = [datetime.fromisoformat(t) for t in (old.handed_in, new.handed_in) if t]
        is_redated = len(times) == 2 and times[0] != times[1]
        if old.digest is None:
            return NEW_WORK if old.works != new.works else GRADER if is_redated else POLICY
        return NEW_WORK if is_redated or old.digest != new.digest else POLICY
