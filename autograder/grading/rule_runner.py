"""Finding a task's rules, and trying each on every input of its plan until one is broken."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from autograder.checks import Student, Trial
from autograder.checks.rule import Rule
from autograder.core.errors import PackError, unknown_name
from autograder.core.result import Status
from autograder.course import syllabus
from autograder.course.model import Task
from autograder.grading import plan
from autograder.grading.planned_trials import PendingTrial, try_plan


def rules_of(task: Task) -> list[Rule]:
    module = syllabus.modules()[task.module]
    file, names = module.file("rules"), [known.name for known in module.tasks]
    grader = syllabus.import_file(module.pack, file)
    declared = [item for item in vars(grader).values() if isinstance(item, Rule)]
    for rule in declared:
        if rule.task_name not in names and rule.check.__module__ == grader.__name__:
            raise PackError(f"{file}: {unknown_name('task', rule.task_name, names)}")
    rules = [rule for rule in declared if rule.task_name == task.name]
    if not rules:
        raise PackError(f'{file} has no rule for {task.name}. Add one with @rule("{task.name}").')
    return rules


@dataclass(frozen=True)
class Breach:
    rule: Rule
    seed: int  # That drew the inputs on which it broke.
    trials: list[Trial]  # All of this rule's.
    later: list[tuple[Rule, int]]  # The rules and seeds that were not reached.

    @property
    def status(self) -> Status:
        return [trial.failure for trial in self.trials if trial.failure][-1].status

    def to_come(self) -> Iterator[tuple[Rule, dict[str, Any]]]:
        return (
            (rule, inputs) for rule, seed in self.later for inputs in plan.inputs_of(rule, seed)
        )


def first_breach(rules: list[Rule], student: Student, seed: int) -> Breach | None:
    plans = plan.plans_for(rules, student.task, seed, student.marking)
    tried: dict[Rule, list[Trial | PendingTrial]] = {rule: [] for rule in rules}
    for place, one in enumerate(plans):
        tried[one.rule] += try_plan(one, student)
        if any(isinstance(trial, Trial) and trial.failure for trial in tried[one.rule]):
            trials = [trial if isinstance(trial, Trial) else trial() for trial in tried[one.rule]]
            later = [(other.rule, other.seed) for other in plans[place + 1 :]]
            return Breach(one.rule, one.seed, trials, later)
    return None
