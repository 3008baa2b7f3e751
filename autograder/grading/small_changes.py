"""The search for one small change that makes a wrong answer pass. A verdict never waits for it."""

import contextlib
import time
from collections.abc import Sequence
from dataclasses import replace

from autograder.checks import Failure, Student, Trial
from autograder.checks.rule import Rule
from autograder.core.errors import MachineError
from autograder.core.result import SmallChange
from autograder.diagnosis.editing.editor import Candidate, Editor
from autograder.grading import plan
from autograder.grading.explain import Verdict, code_of, quietly
from autograder.grading.judge import Ruling
from autograder.grading.session import Session
from autograder.source.edits import KINDS
from autograder.worker.host.watchdog import OutOfTimeError

# A change that cures fewer of the failures than this may do so by chance.
LEAST_CURED, LEAST_SHARE = 3, 0.5
# An edit may make a loop endless. On the example, one that runs far longer is stopped.
LEAST_ROUNDS, TIMES_AS_MANY = 2000, 10
MANY = 2_000_000  # Rounds, for all the other inputs together.
OTHER_SEED = 1
CURES = {name: kind.rank for name, kind in KINDS.items() if kind.rank is not None}

Case = tuple[Rule, plan.Inputs]


def search(verdict: Verdict, session: Session, seconds: float) -> tuple[SmallChange | None, float]:
    """Return a change that passes everything or else cures the most, and the time taken.

    That is CPU time, so a busy machine finds the same.
    """
    if not verdict.example:
        return None, 0.0
    one = _Search(verdict.ruling, verdict.example, session, seconds)
    try:
        with quietly(), contextlib.suppress(OutOfTimeError, Failure, MachineError):
            one.run()
    finally:
        session.end()
    return one.best, one.taken


class _Search:
    def __init__(self, ruling: Ruling, example: Trial, session: Session, seconds: float) -> None:
        self.ruling, self.example, self.session, self.seconds = ruling, example, session, seconds
        self.best: SmallChange | None = None
        self._most_cured, self._hanging, self._began = 0, 0.0, time.process_time()
        self._code = code_of(ruling, session)
        fault = example.failure.fault if example.failure else None
        facts = fault.facts if fault else {}
        self._editor = Editor(ruling.question.task, self._briefly, CURES, facts)

    @property
    def taken(self) -> float:
        here = time.process_time() - self._began
        return here + self._editor.worker_seconds + self._hanging

    def run(self) -> None:
        ruling, example = self.ruling, self.example
        assert ruling.breach
        rule = ruling.breach.rule
        ran, count = self._editor.lines_run_by(lambda code: rule.attempt(code, example.inputs))
        most_rounds = LEAST_ROUNDS + TIMES_AS_MANY * count
        waiting = sorted(self._editor.candidates(), key=lambda one: _order(one, ran))
        while waiting:
            tried = waiting.pop(0)
            cures_example = self._passed(tried, [(rule, example.inputs)], most_rounds=most_rounds)
            if cures_example and self._cures_all(tried):
                # Rounding to more digits may pass, but to stop rounding is the true cure.
                waiting = [c for c in waiting if c.place == tried.place and c.growth < tried.growth]

    def _cures_all(self, candidate: Candidate) -> bool:
        """Keep this change if it is the best so far."""
        ruling = self.ruling
        assert ruling.breach
        rule, trials = ruling.breach.rule, ruling.breach.trials
        failed = [(rule, trial.inputs) for trial in trials if trial.failure]
        needed = min(max(LEAST_CURED, LEAST_SHARE * len(failed), self._most_cured + 1), len(failed))
        cured = self._passed(candidate, failed, may_fail=len(failed) - needed)
        if cured < needed:
            return False
        # An earlier edit may have left a trace in a global variable.
        self.session.end()
        kept = [(rule, trial.inputs) for trial in trials if not trial.failure]
        for earlier in ruling.rules[: ruling.rules.index(rule)]:
            kept += [(earlier, inputs) for inputs in plan.inputs_of(earlier, ruling.breach.seed)]
        if self._passed(candidate, kept) < len(kept):
            return False
        untried = plan.inputs_of(rule, ruling.breach.seed)[len(trials) :]  # After a time-out.
        rest = [*failed[:1], *((rule, inputs) for inputs in untried), *ruling.breach.to_come()]
        # Marking draws other inputs, so a change must not fit only these.
        rest += [
            (one, inputs) for one in ruling.rules for inputs in plan.inputs_of(one, OTHER_SEED)
        ]
        cures_all = cured == len(failed) and self._passed(candidate, rest) == len(rest)
        # An unlikely edit that cures only a part most often does so by chance.
        is_lead = cured >= max(self._most_cured + 1, LEAST_CURED) and CURES[candidate.kind] < 2
        if cures_all or is_lead:
            self.best = replace(self._editor.shown(candidate), cures_all=cures_all)
            self._most_cured = cured
        return cures_all

    def _passed(
        self, tried: Candidate, cases: Sequence[Case], may_fail: float = 0, most_rounds: int = MANY
    ) -> int:
        """Count the cases that pass with this edit, until too many have failed."""
        student, passed = self._editor.edited([tried], most_rounds), 0
        for place, (rule, inputs) in enumerate(cases):
            if self.taken > self.seconds:
                raise OutOfTimeError
            if not student or place - passed > may_fail:
                break
            # A rule may break on a reply that no student's own code has ever given.
            with contextlib.suppress(Exception):
                passed += not rule.attempt(student, inputs).failure
            if not student.worker.running:
                self._hanging += student.watchdog.charged
                break
        return passed

    def _briefly(self) -> Student:
        student = self._code()
        student.watchdog.seconds = self.seconds - self.taken
        return student


def _order(candidate: Candidate, ran: set[tuple[str, int]]) -> tuple[bool, int]:
    return candidate.place not in ran, CURES[candidate.kind]
