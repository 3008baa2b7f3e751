"""The one way to grade: it takes a student's work through load, judge and explain.

`jobs.py` runs it for a class, nbgrader, Gradescope and the audit, and `at_home.py` for a student.
"""

import contextlib
from dataclasses import dataclass, field, replace

from autograder.checks import Failure
from autograder.checks.rule import Rule
from autograder.core.result import TaskResult
from autograder.course import syllabus
from autograder.course.model import Task
from autograder.course.settings import Settings
from autograder.grading.cache import Cache
from autograder.grading.explain import Verdict, explain, grader_error, quietly, without_words
from autograder.grading.held_out import withheld
from autograder.grading.judge import Question, Ruling, judge
from autograder.grading.rule_runner import rules_of
from autograder.grading.session import Session
from autograder.grading.submission import corrected

QUICK_ONLY = "This was the quick check alone: nothing was tried on all the data."


@dataclass
class Pipeline:
    """Whatever the student's code or the grader does, each method gives a result."""

    session: Session
    settings: Settings
    cache: Cache | None = None  # For fits.
    shrink: bool = True  # Whether to search for a smaller failing input.
    explains: bool = True  # Without this, a failure has a status and no words.
    may_show_private: bool = False  # Only where the results are for the pack's author.
    _verdicts: dict[str, Verdict] = field(default_factory=dict)  # On the small data, by task id.

    def grade(self, task: Task) -> TaskResult:
        """If a notebook's answer fails, one that stands below its test cell has a try too."""
        result = self._on_small_and_all_data(task)
        has_failed = result.status not in ("passed", "grader-error")
        if not (has_failed and (found := corrected(self.session.submission, task.name))):
            return result
        self.session.stop()  # A launcher runs one worker.
        with Session(found[0], self.session.launcher, self.session.on_wait) as session:
            later = replace(self, session=session, _verdicts={})._on_small_and_all_data(task)
        if later.passed:
            return replace(later, notes=[*later.notes, found[1]])
        return later if later.status == "grader-error" else result

    def _on_small_and_all_data(self, task: Task) -> TaskResult:
        result = self.on_small_data(task)
        if result.provisional:
            return self.on_all_data(task).result
        if result.sole_mistake and self._full_rules(task):
            # A mistake is the only one if nothing else goes wrong on all the data either.
            proof = self.on_all_data(task).result
            if proof.status == "grader-error":
                return proof
            if not proof.passed and proof.sole_mistake != result.sole_mistake:
                return replace(result, sole_mistake=None)
        return result

    def on_small_data(self, task: Task) -> TaskResult:
        """A pass that has still to be proved on all the data earns nothing yet."""
        task = self.settings.with_targets(task)
        result = self.verdict(task).result
        if result.passed and (to_come := self._full_rules(task)):
            return replace(result, score=0.0, unproved=[task.fill(rule.text) for rule in to_come])
        if result.passed and task.full_seconds and not task.fixtures_decide:
            return replace(result, notes=[*result.notes, QUICK_ONLY])
        return result

    def on_all_data(self, task: Task) -> Verdict:
        first = self.verdict(task)
        model = first.ruling.student.model if first.ruling.student else None
        proof = self._take_through(replace(first.ruling.question, on_all_data=True, model=model))
        notes = list(dict.fromkeys(first.result.notes + proof.result.notes))
        return replace(proof, result=replace(proof.result, notes=notes))

    def verdict(self, task: Task) -> Verdict:
        """Return the verdict on the small data, with its evidence."""
        if task.id not in self._verdicts:
            self._verdicts[task.id] = self._take_through(self._question(task))
        return self._verdicts[task.id]

    def _take_through(self, question: Question) -> Verdict:
        """A failure is explained after the tasks that it uses, so that the order never matters."""
        with quietly():
            waiting = [self._judged(question)]
            while True:
                if used := self._next_needed(waiting):
                    waiting.append(self._judged(self._question(used)))
                    continue
                verdict = self._explained(ruling := waiting.pop())
                self.session.end()
                if not waiting:
                    return verdict
                self._verdicts[ruling.question.task.id] = verdict

    def _next_needed(self, waiting: list[Ruling]) -> Task | None:
        last = waiting[-1]
        uses = last.student.uses if self.explains and last.student and last.breach else []
        known = self._verdicts.keys() | {one.question.task.id for one in waiting}
        return next((syllabus.tasks()[used] for used in uses if used not in known), None)

    def _judged(self, question: Question) -> Ruling:
        ruling = judge(question, self.session, self.cache)
        if ruling.is_doubtful:
            self.session.stop()
            ruling = judge(question, self.session, self.cache)
        return ruling

    def _explained(self, ruling: Ruling) -> Verdict:
        if not self.explains:
            return without_words(ruling)
        verdict = self._in_words(ruling)
        is_private = ruling.student and ruling.student.saw_private and not self.may_show_private
        if is_private and not verdict.result.passed:
            public = replace(ruling.question, settings=replace(self.settings, marking=False))
            at_home = self._in_words(self._judged(public)).result
            return Verdict(withheld(verdict.result, at_home), ruling)
        return verdict

    def _in_words(self, ruling: Ruling) -> Verdict:
        question = ruling.question
        shrink = self.shrink and not question.on_all_data
        try:
            verdict = explain(ruling, self.session, self._verdicts, shrink)
            result = replace(verdict.result, sole_mistake=self._sole_mistake(verdict))
        except Exception as error:
            # Partial credit may hang on the explanation, so without one there is no mark.
            return Verdict(grader_error(question, error), ruling)
        if result.status != "grader-error":
            remarks = self.session.remarks(question.task, result.location if result.finding else "")
            result = replace(result, notes=[*result.notes, *remarks])
        return replace(verdict, result=result)

    def _sole_mistake(self, verdict: Verdict) -> str | None:
        """Return the mistake if it explains every failure. That is asked only where it may pay."""
        mistake, student = verdict.result.mistake, verdict.ruling.student
        # No result names a mistake made on private data, so nobody could ask about it later.
        may_pay = mistake in self.settings.policy.partial or (student and student.saw_private)
        if mistake and may_pay and verdict.ruling.question.settings.marking:
            with contextlib.suppress(Failure):
                return mistake if verdict.is_sole() else None
        return None

    def _question(self, task: Task) -> Question:
        return Question(self.settings.with_targets(task), self.settings)

    def _full_rules(self, task: Task) -> list[Rule]:
        runs_them = self.settings.with_targets(task).runs_full_rules
        return [rule for rule in rules_of(task) if rule.full and runs_them]
