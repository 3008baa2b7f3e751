"""One run of one task: load it, try its rules, explain a failure, and write the result."""

import contextlib
import functools
import warnings
from collections.abc import Callable
from dataclasses import dataclass, replace

import numpy as np

from autograder.checks import DataError, Failure, Student, Trial
from autograder.checks.display import printable
from autograder.checks.rule import Rule
from autograder.core.errors import MachineError, PackError
from autograder.core.result import TaskResult
from autograder.course import syllabus
from autograder.course.model import Task
from autograder.course.settings import Settings
from autograder.diagnosis import causes, ranking
from autograder.diagnosis.cost_at_real_size import note_if_costly
from autograder.diagnosis.explanation import Inquiry, UsedTask
from autograder.grading import shared_fits
from autograder.grading.cache import Cache
from autograder.grading.held_out import withheld
from autograder.grading.rule_runner import Breach, first_breach, rules_of
from autograder.grading.session import Session, Verdict
from autograder.worker.host.client import OutOfStepError


@dataclass
class Attempt:
    task: Task
    session: Session
    settings: Settings
    shrink: bool  # Whether to search for a smaller failing input.
    on_all_data: bool  # Whether to try the task's full rules, in place of its others.
    waiting: tuple[str, ...] = ()  # The tasks whose explanation waits for this verdict.
    student: Student | None = None

    def run(self) -> Verdict:
        """Whatever the student's code, the grader or the machine does, a verdict comes back."""
        verdict = replace(self)._run_once()
        # A machine's failure is often over a moment later. And should an earlier task have left a
        # trace that was not seen, it would most likely show as an error.
        status = verdict.result.status
        if status == "grader-error" or (status == "error" and verdict.follows_another):
            self.session.stop()
            verdict = replace(self)._run_once()
        if verdict.saw_private and not (verdict.result.passed or self.session.may_show_private):
            at_home = replace(self, settings=replace(self.settings, marking=False))._run_once()
            verdict = Verdict(withheld(verdict.result, at_home.result), model=verdict.model)
        return verdict

    def _run_once(self) -> Verdict:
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
            cache = self.session.shared_fits and Cache(self.session.shared_fits)
            student = shared_fits.begin(
                self.session, self.task, self.settings, self.on_all_data, cache
            )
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

    def _inquiry(self, breach: Breach, rules: list[Rule], student: Student) -> Inquiry:
        from autograder.diagnosis.examples import clearest_first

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
            self._code_of(self.task, self.on_all_data, student),
            student.model,
            None if failure.ends_task else breach.rule,
            sign,
            failed,
            rules,
            breach.to_come,
            self.session.broken_cells,
            student.uses,
            functools.cache(self._used_task),
        )

    def _code_of(
        self, task: Task, on_all_data: bool, in_use: Student | None = None
    ) -> Callable[[], Student]:
        """Return a way to get a task's code for a further look, whatever has run in between."""
        model = in_use.model if in_use else None

        def code() -> Student:
            nonlocal in_use
            if not (in_use and self.session.is_turn_of(in_use)):
                in_use = self.session.begin(task, self.settings, on_all_data)
                in_use.model = model
            return in_use.aside()

        return code

    def _used_task(self, task_id: str) -> UsedTask | None:
        """Grade it if need be, so that what is said of it is the same in any order of grading."""
        if task_id in self.waiting:
            return None
        task, verdicts = (
            self.settings.with_targets(syllabus.tasks()[task_id]),
            self.session.verdicts,
        )
        if task_id not in verdicts:
            waiting = (*self.waiting, self.task.id)
            attempt = Attempt(task, self.session, self.settings, self.shrink, False, waiting)
            verdicts[task_id] = attempt.run()
        result, failure = verdicts[task_id].result, verdicts[task_id].failure
        # Two tasks that use each other would send the student round in a circle.
        if self.task.id in result.uses:
            return None
        name = task.name if task.module == self.task.module else task.id
        return UsedTask(task, name, result, failure, rules_of(task), self._code_of(task, False))

    def _failed(self, inquiry: Inquiry) -> Verdict:
        told, kit_fault = ranking.explain(inquiry, with_trace=not self.settings.marking)
        failure, student = told.failure, self.student
        notes = [*(student.notes if student else []), *told.notes]
        if failure.status != "todo":
            notes += self.session.omissions(self.task)
        is_sole = False
        if failure.mistake and self._may_earn_part(failure.mistake.name):
            with contextlib.suppress(Failure):
                is_sole = told.is_sole()
        is_in_steps = told.steps and failure.fault and failure.location == failure.fault.location
        line = f"\n    {failure.code}" if failure.code and not is_in_steps else ""
        printed = failure.answer.reply.printed if failure.answer else ""
        result = TaskResult(
            self.task.id,
            failure.status,
            score=0.0,
            max_score=self.settings.points_for(self.task),
            location=printable(failure.location or (student.location if student else "")),
            finding=printable(failure.finding + line),
            mistake=failure.mistake.name if failure.mistake else None,
            advice=self.task.fill(failure.mistake.advice if failure.mistake else told.advice),
            notes=list(map(printable, notes)),
            printed=printable(printed or told.printed),
            drawings=failure.drawings,
            while_loading=not student and failure.status != "todo",
            has_code=failure.status == "todo" and failure.has_code,
            to_try=list(map(printable, dict.fromkeys(told.case.to_try.values())))
            if told.case
            else [],
            sole_mistake=failure.mistake.name if failure.mistake and is_sole else None,
            kit_fault=printable(kit_fault),
            caused_by=told.caused_by,
            steps=list(told.steps),
            trace=told.trace,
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
            self.task.id, "grader-error", 0.0, points, finding=printable(finding), advice=advice
        )
