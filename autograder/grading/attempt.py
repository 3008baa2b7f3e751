"""One run of one task: load it, try its rules, explain a failure, and write the result."""

import contextlib
import re
import warnings
from dataclasses import dataclass, replace

import numpy as np

from autograder.checks import DataError, Failure, Student, Trial
from autograder.checks.rule import Rule
from autograder.core.errors import MachineError, PackError
from autograder.core.result import TaskResult
from autograder.course import syllabus
from autograder.course.model import Task
from autograder.course.settings import Settings
from autograder.diagnosis import causes, ranking
from autograder.diagnosis.cost_at_real_size import note_if_costly
from autograder.diagnosis.explanation import Inquiry
from autograder.grading import shared_fits
from autograder.grading.rule_runner import Breach, first_breach, rules_of
from autograder.grading.session import Session, Verdict
from autograder.worker.host.client import OutOfStepError

_CONTROL_CHARACTERS = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff]")


@dataclass
class Attempt:
    task: Task
    session: Session
    settings: Settings
    shrink: bool  # Whether to search for a smaller failing input.
    on_all_data: bool  # Whether to try the task's full rules, in place of its others.
    student: Student | None = None

    def run(self) -> Verdict:
        """Whatever the student's code, the grader or the machine does, a verdict comes back."""
        try:
            with warnings.catch_warnings(action="ignore"), np.errstate(all="ignore"):
                verdict = self._judge()
        except Exception as error:
            verdict = Verdict(self._grader_error(error))
        self.session.end()
        if not (student := self.student):
            return verdict
        return replace(
            verdict,
            result=replace(verdict.result, uses=student.uses),
            model=student.model,
            saw_private=student.saw_private,
            follows_another=student.follows_another,
        )

    def _judge(self) -> Verdict:
        try:
            student = shared_fits.begin(self.session, self.task, self.settings, self.on_all_data)
        except Failure as failure:
            return self._failed(Inquiry(self.task, causes.worded(failure)))
        self.student = student
        rules = [rule for rule in rules_of(self.task) if rule.full == self.on_all_data]
        try:
            breach = first_breach(rules, student, self.settings.seed)
        except OutOfStepError:
            return self._judge()
        if breach:
            if not self.session.explains:
                points = self.settings.points_for(self.task)
                return Verdict(TaskResult(self.task.id, breach.status, 0.0, points))
            return self._failed(self._inquiry(breach, rules, student))
        for rule in rules:
            note_if_costly(rule, student)
        points = self.settings.points_for(self.task)
        passed = TaskResult(self.task.id, "passed", points, points, student.location)
        return Verdict(replace(passed, notes=student.notes))

    def _begin(self) -> Student:
        return self.session.begin(self.task, self.settings, self.on_all_data)

    def _inquiry(self, breach: Breach, rules: list[Rule], student: Student) -> Inquiry:
        from autograder.diagnosis.examples import clearest_first

        in_use = student

        def code() -> Student:
            nonlocal in_use
            if not self.session.is_turn_of(in_use):
                in_use = self._begin()
                in_use.model = student.model
            return in_use.aside()

        failed: list[Trial] = []
        sign, failure = None, breach.trials[-1].failure
        if not (failure and failure.ends_task):
            shrink_on = breach.seed if self.shrink else None
            sign, failed = clearest_first(breach.trials, breach.rule, student, shrink_on)
            # Only the sign says whether a mistake that one trial shows explains them all.
            failure = failed[0].failure and replace(failed[0].failure, mistake=None)
        assert failure
        return Inquiry(
            self.task,
            failure,
            code,
            student.model,
            None if failure.ends_task else breach.rule,
            sign,
            failed,
            rules,
            breach.to_come,
            self.session.broken_cells,
        )

    def _failed(self, inquiry: Inquiry) -> Verdict:
        told, kit_fault = ranking.explain(inquiry)
        failure, student = told.failure, self.student
        notes = [*(student.notes if student else []), *told.notes]
        if failure.status != "todo":
            notes += self.session.omissions(self.task)
        is_sole = False
        if failure.mistake and self._may_earn_part(failure.mistake.name):
            with contextlib.suppress(Failure):
                is_sole = told.is_sole()
        line = f"\n    {failure.code}" if failure.code else ""
        result = TaskResult(
            self.task.id,
            failure.status,
            score=0.0,
            max_score=self.settings.points_for(self.task),
            location=_printable(failure.location or (student.location if student else "")),
            finding=_printable(failure.finding + line),
            mistake=failure.mistake.name if failure.mistake else None,
            advice=self.task.fill(failure.mistake.advice if failure.mistake else told.advice),
            notes=list(map(_printable, notes)),
            printed=_printable(failure.answer.reply.printed) if failure.answer else "",
            drawings=failure.drawings,
            while_loading=not student and failure.status != "todo",
            has_code=failure.status == "todo" and failure.has_code,
            to_try=list(map(_printable, dict.fromkeys(told.case.to_try.values())))
            if told.case
            else [],
            sole_mistake=failure.mistake.name if failure.mistake and is_sole else None,
            kit_fault=_printable(kit_fault),
        )
        return Verdict(result, failure, told.case)

    def _may_earn_part(self, mistake: str) -> bool:
        # No result names a mistake made on private data, so nobody could ask about it later.
        is_hidden = bool(self.student and self.student.saw_private)
        return self.settings.marking and (is_hidden or mistake in self.settings.policy.partial)

    def _grader_error(self, error: Exception) -> TaskResult:
        pack = syllabus.modules()[self.task.module].pack
        if isinstance(error, DataError) and pack.is_built_in:
            finding, remedy = str(error), "Install the kit again."
        elif isinstance(error, MachineError | ConnectionError):
            finding, remedy = f"This could not be graded. {error}", "It has no mark yet."
        else:
            fault = error if isinstance(error, PackError) else syllabus.describe_fault(error, pack)
            finding = f"The grader broke: {fault}"
            remedy = "Please report it to your instructor or the kit's maintainers."
        advice = f"This is not your fault, and says nothing about your answer. {remedy}"
        points = self.settings.points_for(self.task)
        return TaskResult(
            self.task.id, "grader-error", 0.0, points, finding=_printable(finding), advice=advice
        )


def _printable(text: str) -> str:
    """Keep a student's text from steering a terminal or breaking a file."""
    return _CONTROL_CHARACTERS.sub("?", text.replace("\r\n", "\n"))[:4000]
