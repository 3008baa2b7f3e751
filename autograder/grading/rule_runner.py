"""Finding a task's rules, and trying each on every input until one is broken."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from autograder.checks import Student, Trial
from autograder.checks.rule import Rule
from autograder.core.errors import PackError, unknown_name
from autograder.core.result import Status
from autograder.course import syllabus
from autograder.course.model import Task
from autograder.course.settings import PUBLIC_SEED
from autograder.grading import scripts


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
        return ((rule, inputs) for rule, seed in self.later for inputs in _cases(rule, seed))


def first_breach(rules: list[Rule], student: Student, seed: int) -> Breach | None:
    """The public inputs come first, whatever the seed.

    So what fails at home fails in the same words when it is marked, and a private seed can only
    find more.
    """
    rounds = [(rule, PUBLIC_SEED) for rule in rules]
    rounds += [(rule, seed) for rule in rules if seed != PUBLIC_SEED]
    tried: dict[Rule, list[scripts.Round]] = {rule: [] for rule in rules}
    for place, (rule, drawn_by) in enumerate(rounds):
        tried[rule].append(scripts.try_rule(rule, drawn_by, _cases(rule, drawn_by), student))
        if tried[rule][-1].is_broken:
            trials = [trial for one in tried[rule] for trial in one.trials()]
            return Breach(rule, drawn_by, trials, rounds[place + 1 :])
    return None


def _cases(rule: Rule, seed: int) -> list[dict[str, Any]]:
    # Hypothesis is imported only once there is something to grade.
    from autograder.checks import drawn_inputs

    return drawn_inputs.cases(rule, seed)
