"""The audit's checks. Each prints what it found, and returns its problems."""

import ast
import contextlib
import functools
import itertools
import json
import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from rich.progress import track

from autograder.audit import advice
from autograder.audit.catalogue import (
    FOLLOWED,
    NEEDS,
    RIGHT,
    LabelledAnswer,
    all_mistakes,
    read_catalogue,
)
from autograder.audit.mutants import Mutant, mutants_of
from autograder.checks import mistakes
from autograder.core import paths
from autograder.core.result import TaskResult
from autograder.course import contents, material, syllabus
from autograder.course.declarations import read_text, read_toml
from autograder.course.model import FULL, QUICK
from autograder.course.settings import Settings
from autograder.course.syllabus import Task
from autograder.feedback.terminal import Screen
from autograder.grading import fingerprints, pool
from autograder.grading.jobs import Confinement, Job
from autograder.grading.rule_runner import rules_of
from autograder.grading.submission import Files
from autograder.source import syntax

MUTANT_TARGET = 0.95
QUICK_MUTANT_STEP = 8
ANOTHER_SEED = 2  # Stands for the private one.


@dataclass
class Audit:
    settings: Settings
    processes: int
    screen: Screen

    @property
    def tasks(self) -> list[Task]:
        return self.settings.tasks

    @property
    def modules(self) -> list[syllabus.Module]:
        return [syllabus.modules()[name] for name in self.settings.modules]

    @property
    def is_whole_kit(self) -> bool:
        ours = [module for module in syllabus.modules().values() if module.pack.is_built_in]
        return all(map(self._is_whole, ours))

    def _is_whole(self, module: syllabus.Module) -> bool:
        return {task.id for task in module.tasks} <= {task.id for task in self.tasks}

    def stubs_and_solutions(self) -> list[str]:
        problems = [
            f"exercises/{module.name}.py differs from its stub. `autograder stubs` rewrites it."
            for module in self.modules
            if module.pack.is_built_in and _exercise(module.name) != material.stub(module.name)
        ]
        for what, source_of, status in (
            ("solution", material.solution, "passed"),
            ("stub", material.stub, "todo"),
        ):
            jobs = [job for t in self.tasks for job in self._jobs(t.id, source_of(t.module))]
            results = self._grade(f"{what}s", jobs)
            wrong = [result for result in results if result.status != status]
            problems += [f"The {what} of {r.id} is {r.status}. {_for_author(r)}" for r in wrong]
            good = len(self.tasks) - len({result.id for result in wrong})
            self.screen.say(f"{what}s: {good} of {len(self.tasks)} are {status}")
        return problems

    def catalogue(self, seeds: Sequence[int], full: bool, sample: int = 1) -> list[str]:
        """Check every answer's verdict and diagnosis on each seed, and that all are covered.

        A `sample` of n takes one answer in n, with all that depend on a version, and no coverage.
        """
        ids = [task.id for task in self.tasks]
        entries = [e for module in self.modules for e in read_catalogue(module) if e.task_id in ids]
        if not entries and all(map(_is_from_one_file, self.tasks)):
            return []
        entries.sort(key=lambda entry: ids.index(entry.task_id))
        elsewhere = [entry for entry in entries if not entry.applies]
        entries = [
            entry
            for place, entry in enumerate(entries)
            if entry.applies and (place % sample == 0 or NEEDS.search(entry.source))
        ]
        # A task that draws no inputs never reads the seed.
        seeded = {
            task.id
            for task in self.tasks
            if any(rule.inputs is not None for rule in rules_of(task))
        }
        runs = [
            (entry, job)
            for seed in seeds
            for entry in entries
            if (full or not entry.full)
            and (seed == seeds[0] or entry.task_id in seeded)
            # A wrong answer fails on the public inputs, before a seed is read. One more shows it.
            and (entry.label == RIGHT or seed in seeds[:2])
            for job in self._jobs(entry.task_id, self._with_solution(entry), seed, entry.full)
        ]
        results = self._grade("catalogue", [job for _, job in runs])
        problems = [
            f"{entry}, seed {job.settings.seed}: {objection}"
            for (entry, job), result in zip(runs, results, strict=True)
            if (objection := entry.objection(result))
        ]
        right = sum(entry.label == RIGHT for entry in entries)
        pairs = sum(entry.label == FOLLOWED for entry in entries)
        self.screen.say(
            f"catalogue: {right} right and {len(entries) - right - pairs} wrong answers, and "
            f"{pairs} with the advice followed; seeds: {len(seeds)}; verdicts as labelled: "
            f"{len(runs) - len(problems)} of {len(runs)}"
        )
        if elsewhere:
            self.screen.say(f"Left out, as they need other versions: {len(elsewhere)}", indent=2)
        if sample > 1:
            self.screen.say(f"That is a sample of one in {sample}.", indent=2)
            return problems + self.wording()
        skipped = {entry.label for entry in entries if entry.full and not full}
        skipped |= {entry.label for entry in elsewhere}
        given = {entry: result for (entry, _), result in zip(runs, results, strict=True)}
        followed = [given[e.follows] for e in entries if e.follows in given]
        problems += self._gaps(entries, results, skipped) + self._untested(followed, skipped)
        return problems + self.wording()

    def wording(self) -> list[str]:
        """Check that no advice speaks of code which the student may not have written."""
        words = {
            syllabus.import_name(module.pack, module.file(part)): _words_of_the_tasks(module)
            for module in self.modules
            for part in ("rules", "mistakes")
        }
        return [
            objection
            for mistake in self._declared_mistakes()
            for objection in advice.objections(mistake, words.get(mistake.declared_in, ()))
        ]

    def mutants(self, quick: bool) -> list[str]:
        tasks = [task for task in self.tasks if not _is_from_one_file(task)]
        problems = self._weak_inputs([task for task in self.tasks if task not in tasks])
        return problems + (self._mutants(tasks, quick) if tasks else [])

    def _weak_inputs(self, tasks: list[Task]) -> list[str]:
        """A survivor may be a right answer too, so it is the author's to judge, and no fault."""
        for pack in dict.fromkeys(syllabus.modules()[task.module].pack for task in tasks):
            if pack.for_author:
                self.screen.say(pack.for_author)
        mutants = [
            mutant
            for task in tasks
            if task.target is None
            for mutant in mutants_of(task, material.solution(task.module))
        ]
        jobs = [self._jobs(one.task_id, one.source, seed=ANOTHER_SEED)[-1] for one in mutants]
        outcomes = list(zip(mutants, self._grade("inputs", jobs), strict=True))
        survivors = [m for m, result in outcomes if result.passed and not m.swaps_sides]
        if mutants:
            caught = f"{sum(not result.passed for _, result in outcomes)} of {len(mutants)}"
            self.screen.say(f"inputs: they catch {caught} small changes to your solutions")
        for one in survivors:
            weak = f"{one.task_id}: an answer with {one.in_words} would pass."
            self.screen.say(weak, "yellow", indent=2, hang=2)
        if survivors:
            advice = "If such an answer is wrong, add an example to the docstring that shows it."
            self.screen.say(advice, indent=2)
        return [f"{m}: {r.message}" for m, r in outcomes if r.status == "grader-error"]

    def _mutants(self, tasks: list[Task], quick: bool) -> list[str]:
        mutants = [m for task in tasks for m in mutants_of(task, material.solution(task.module))]
        mutants = mutants[:: QUICK_MUTANT_STEP if quick else 1]
        results = self._grade("mutants", [self._jobs(m.task_id, m.source)[-1] for m in mutants])
        by_mutant = dict(zip(mutants, results, strict=True))
        if not quick:
            again = [
                m
                for m in mutants
                if by_mutant[m].passed and syllabus.tasks()[m.task_id].full_seconds
            ]
            jobs = [self._jobs(m.task_id, m.source, full=True)[-1] for m in again]
            by_mutant |= zip(again, self._grade("mutants, on the full data", jobs), strict=True)
        outcomes = by_mutant.items()
        survivors = [mutant for mutant, result in outcomes if result.passed]
        caught = 1 - len(survivors) / max(len(mutants), 1)
        self.screen.say(
            f"mutants: {len(mutants) - len(survivors)} of {len(mutants)} caught ({caught:.1%})"
            + (f". That is a sample of one in {QUICK_MUTANT_STEP}" if quick else "")
        )

        reasons, unexplained = self.equivalents(), []
        problems = [f"{m}: {r.message}" for m, r in outcomes if r.status == "grader-error"]
        # The quick audit leaves out the full tier, which may catch a survivor of the quick one.
        for mutant in survivors:
            if reason := reasons.get(mutant.task_id, {}).get(mutant.change):
                self.screen.say(f"equivalent: {mutant} ({reason})", "dim", indent=2, hang=2)
            elif not (quick and syllabus.tasks()[mutant.task_id].full_seconds):
                unexplained.append(mutant)
        problems += [
            f"A mutant survives, and is not known to be equivalent: {m}" for m in unexplained
        ]
        self._offer_lines_for(unexplained, reasons)
        if self.is_whole_kit and not quick and caught < MUTANT_TARGET:
            # No check can catch an equivalent mutant, so this is a figure to report, not a fault.
            self.screen.say(f"That is short of the target of {MUTANT_TARGET:.0%}.", "yellow")
        return problems

    def equivalents(self) -> dict[str, dict[str, str]]:
        """Return the reasons for which mutants may survive, by task id and change."""
        files = {module.equivalent_mutants for module in self.modules}
        tables = [read_toml(file) for file in files if file.exists()]
        return {task_id: known for table in tables for task_id, known in table.items()}

    def _offer_lines_for(self, survivors: list[Mutant], reasons: dict[str, dict[str, str]]) -> None:
        for task_id, group in itertools.groupby(survivors, lambda mutant: mutant.task_id):
            file = syllabus.modules()[syllabus.tasks()[task_id].module].equivalent_mutants
            heading = f'["{task_id}"]'
            where = f"under {heading} in" if task_id in reasons else "to"
            self.screen.say(
                f"Add an input that catches each survivor of {task_id}. For one that is a right "
                f"answer too, add its line {where} {file}, with the reason between the quotes:"
            )
            lines = dict.fromkeys(f'{json.dumps(mutant.change)} = ""' for mutant in group)
            # Unwrapped, so that they can be pasted.
            for line in [*([] if task_id in reasons else [heading]), *lines]:
                self.screen.console.out(line, highlight=False)

    def _gaps(
        self, entries: list[LabelledAnswer], results: list[TaskResult], skipped: set[str]
    ) -> list[str]:
        covered = {(entry.task_id, entry.label == RIGHT) for entry in entries}
        gaps = [
            f"{task.id} has no {'right' if is_right else 'wrong'} answer in the catalogue."
            for task in self.tasks
            for is_right in (True, False)
            if (task.id, is_right) not in covered and not _is_from_one_file(task)
        ]
        reached = {(result.mistake, result.advice) for result in results}
        declared = self._declared_mistakes()
        unreached = [
            m
            for m in declared
            if m.name not in skipped
            and not any((m.name, task.fill(m.advice)) in reached for task in self.tasks)
        ]
        self.screen.say(
            f"diagnoses: {len(declared) - len(unreached)} of {len(declared)} have an answer"
        )
        return gaps + [f"No answer gets the diagnosis {m.name}: {m.advice}" for m in unreached]

    def _untested(self, followed: list[TaskResult], skipped: set[str]) -> list[str]:
        """Advice is a claim. `followed` has the verdicts whose advice some answer follows."""
        tested = {(result.mistake, result.advice) for result in followed}
        return [
            f"No answer follows the advice of {m.name}: {m.advice}"
            for m in self._declared_mistakes()
            if m.needs_pair and m.name not in skipped
            if not any((m.name, task.fill(m.advice)) in tested for task in self.tasks)
        ]

    def _declared_mistakes(self) -> list[mistakes.Mistake]:
        """Return all mistakes or, for part of the kit, those that its whole graders declare."""
        if self.is_whole_kit:
            return all_mistakes()
        graders = [
            syllabus.import_name(module.pack, module.file(part))
            for module in self.modules
            if self._is_whole(module) and not module.pack.origin
            for part in ("rules", "mistakes")
        ]
        return [m for m in mistakes.DECLARED if m.declared_in in graders]

    def _with_solution(self, entry: LabelledAnswer) -> str:
        return f"{material.solution(syllabus.tasks()[entry.task_id].module)}\n{entry.source}"

    def _jobs(self, task_id: str, source: str, seed: int = 0, full: bool = False) -> list[Job]:
        """Grade an answer as at home and, if its exercise has private data, as in marking too."""
        module = syllabus.modules()[syllabus.tasks()[task_id].module]
        work = Files("exercises", {f"{module.name}.py": source.encode()})
        settings = replace(
            self.settings, task_ids=(task_id,), seed=seed, tier=FULL if full else QUICK
        )
        grader = fingerprints.grader_fingerprint(module.name)
        has_private = _uses_held_out_data(module)
        return [
            Job(
                module.name,
                work,
                replace(settings, marking=marking),
                Confinement(False),
                grader,
                True,
            )
            for marking in ([False, True] if has_private else [False])
        ]

    def _grade(self, what: str, jobs: list[Job]) -> list[TaskResult]:
        console = self.screen.console
        finished = pool.run_locally(iter(jobs), self.processes)
        shown = track(
            finished,
            what,
            len(jobs),
            console=console,
            transient=True,
            disable=not console.is_terminal,
        )
        with contextlib.closing(finished):
            results = {id(job): outcome.results[0] for job, outcome in shown}
        return [results[id(job)] for job in jobs]


def _is_from_one_file(task: Task) -> bool:
    return bool(syllabus.modules()[task.module].pack.origin)


def _exercise(module: str) -> str | None:
    path = paths.require_checkout("audit") / "exercises" / f"{module}.py"
    return path.read_text(encoding="utf-8") if path.exists() else None


def _words_of_the_tasks(module: syllabus.Module) -> set[str]:
    """Leave out the lesson, which shows many ways, of which an answer takes one."""
    _, *below = syntax.parse(material.stub(module.name)).body
    return set(re.findall(r"\w+", "\n".join(map(ast.unparse, below))))


@functools.cache
def _uses_held_out_data(module: syllabus.Module) -> bool:
    if module.pack.origin:
        return True
    return any(".held_out(" in read_text(file) for file in contents.code_files(module))


def _for_author(result: TaskResult) -> str:
    """Return a solution's verdict with its real file's name, and without a student's comfort."""
    text = result.finding if result.status == "grader-error" else result.message
    module = syllabus.modules()[syllabus.tasks()[result.id].module]
    if module.pack.origin:  # Its lines have other numbers there.
        return re.sub(rf"exercises/{module.name}\.py:\d+", lambda _: module.pack.origin, text)
    return text.replace(f"exercises/{module.name}.py", str(module.solution))
