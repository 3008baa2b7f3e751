"""Which marks differ between two runs, and what else differs that they depend on."""

import math
from collections.abc import Iterator

from autograder.classroom.intake.decisions import SCORE, SLIP_DAYS
from autograder.classroom.marks.stored_marks import StoredMark
from autograder.classroom.marks.student_report import Attempts, StudentReport
from autograder.classroom.record.tables import Changes
from autograder.core.spreadsheets import number

NEW_WORK, GRADER, SEED = "new work", "a grader", "the seed"
POLICY, DECISION, EARLIER_WEEK = "policy", "a decision", "an earlier week"
_NO_MARK: list[float | None] = [None, None]


class Comparison:
    def __init__(
        self, old: StoredMark, new: StoredMark, record: StudentReport, attempts: Attempts
    ) -> None:
        self.old, self.new, self.record, self.attempts = old, new, record, attempts

    def changes(self) -> Iterator[Changes]:
        old, new, causes = self.old, self.new, []
        for item in new.marks | old.marks:
            before, after = (number(one.marks.get(item, _NO_MARK)[0]) for one in (old, new))
            if before != after:
                causes.append(self._cause(item))
                yield Changes(self.record.student.label, item, before, after, causes[-1])
        if (before := number(old.score)) != (after := number(new.score)):
            cause = " and ".join(dict.fromkeys(self._causes_of_total(causes)))
            yield Changes(self.record.student.label, SCORE, before, after, cause)

    def _differs(self, what: str) -> bool:
        return getattr(self.old, what) not in (None, getattr(self.new, what))

    def _causes_of_total(self, of_items: list[str]) -> list[str]:
        old, new, causes = self.old, self.new, list(of_items)
        if self.record.is_settled or self._differs("author"):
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
        if is_overridden or item not in new.verdicts or self._differs("author"):
            return DECISION
        module = item.partition(".")[0]
        if old.works.get(module) != new.works[module]:
            return self._cause_of_other_files(module)
        if None in (old.marks[item][0], new.marks[item][0]):
            return NEW_WORK if self._differs("digest") else GRADER
        # A verdict names its sole mistake only while that mistake pays.
        repriced = set() if old.paid is None else set(old.paid) ^ set(new.paid or ())
        if set(old.verdicts[item].split()) ^ set(new.verdicts[item].split()) <= repriced:
            return POLICY
        suspects = {
            # No input starts a task, or leaves it unstarted.
            SEED: old.seed != new.seed and "todo" not in (old.verdicts[item], new.verdicts[item]),
            GRADER: old.graders[module] != new.graders[module],
            POLICY: self._differs("rules") or old.tier != new.tier,
        }
        return " or ".join(cause for cause, differs in suspects.items() if differs) or GRADER

    def _cause_of_other_files(self, module: str) -> str:
        if self._differs("digest"):
            return NEW_WORK
        attempts = [sorted(part.work.sha256.values()) for part in self.attempts[module]]
        if self.old.works.get(module) in attempts:
            return self._cause_of_lateness()
        if self.old.digest is None:
            return f"{NEW_WORK} or {GRADER}"
        # The latest hand-in is the same, so an earlier one has come or gone, or is read otherwise.
        return GRADER if self.old.graders.get(module) != self.new.graders[module] else NEW_WORK

    def _cause_of_lateness(self) -> str:
        if self._differs("deadlines") or (self.old.deadlines is None and self.new.deadlines):
            return DECISION
        if self._differs("late_policy"):
            return POLICY
        if self.old.slip_days != self.new.slip_days:
            return DECISION if SLIP_DAYS in self.record.decisions else EARLIER_WEEK
        is_new = self._differs("digest") or self.old.handed_in != self.new.handed_in
        return NEW_WORK if is_new else POLICY
