"""Trying one rule's plan on a student. Fixed calls go together, and a reply is judged only once.

What a student is asked depends on the plan and on their own replies. No student's process can add
to what passes: a reply is remembered only after the rule has passed these very bytes for this case.
"""

import functools
import hashlib
from collections import deque
from collections.abc import Callable, Iterator

from autograder.checks import Student, Trial
from autograder.checks.rule import Rule
from autograder.grading.plan import MAX_PLANS, PlannedCase, RulePlan
from autograder.worker.host import client
from autograder.worker.host.client import RawReply, Reply

MAX_PASSED = 50  # Replies for each case. Right answers differ in their types and last digits.

# A trial that is known to pass. It is put together only if a diagnosis wants it.
PendingTrial = Callable[[], Trial]


def try_plan(plan: RulePlan, student: Student) -> Iterator[Trial | PendingTrial]:
    """Try every case, or until one ends the task."""
    cases = plan.cases
    replies: deque[RawReply] = deque()
    for place, (case, passed) in enumerate(zip(cases, _passed_replies(plan), strict=True)):
        if not replies and case.call and not student.relay:
            student.doing = case.doing
            replies += student.worker.call_each(student.watchdog, _one_trip(cases[place:]))
        if not replies:
            trial = plan.rule.attempt(student, case.inputs)
        else:
            first = _FirstReply(case, replies.popleft(), replies[-1] if replies else None)
            if first.digest in passed and _is_untouched(student):
                yield functools.partial(first.judge_aside, plan.rule, student)
                continue
            trial = first.judge(plan.rule, student)
            is_all = first.is_used and len(trial.answers) == 1 and _is_untouched(student)
            if is_all and not trial.failure and len(passed) < MAX_PASSED:
                passed.add(first.digest)
        yield trial
        if trial.failure and trial.failure.ends_task:
            return


def forget_passed_replies() -> None:
    _passed_replies.cache_clear()


def _one_trip(cases: list[PlannedCase]) -> list[bytes]:
    """Return the next calls, as far as a right reply to one cannot change which comes after it."""
    calls = []
    for case in cases:
        if case.call:
            calls.append(case.call)
        if not case.is_fixed:
            break
    return calls


@functools.lru_cache(maxsize=MAX_PLANS)
def _passed_replies(plan: RulePlan) -> list[set[bytes]]:
    return [set() for _ in plan.cases]


def _is_untouched(student: Student) -> bool:
    """A rule that notes a figure, outlines a model or reads held-out data has to be run."""
    return not (student.notes or student.model or student.saw_private)


class _FirstReply:
    """The reply to a case's planned call. Any other call that the rule makes goes to the worker."""

    def __init__(self, case: PlannedCase, reply: RawReply, last_of_trip: RawReply | None) -> None:
        self.case, self.reply, self.is_used = case, reply, False
        self.digest = hashlib.sha256(reply).digest() if isinstance(reply, bytes) else b""
        last = last_of_trip or reply
        self.loss = last if isinstance(last, Exception) else None

    def judge(self, rule: Rule, student: Student) -> Trial:
        student.relay = self._relay
        try:
            return rule.attempt(student, self.case.inputs)
        finally:
            student.relay = None

    def judge_aside(self, rule: Rule, student: Student) -> Trial:
        return self.judge(rule, student.aside())

    def _relay(self, student: Student, call: tuple, ask: Callable[[], Reply]) -> Reply:
        worker = student.worker
        if not self.is_used and client.small_call(call, worker.known_code) == self.case.call:
            self.is_used = True
            return worker.parse(self.reply)
        if self.loss:
            raise self.loss  # There is no worker left to ask.
        return ask()
