"""Trying a student's model on new rows, and finding from its behaviour what holds it back."""

from dataclasses import dataclass
from typing import NoReturn

import numpy as np
import pandas as pd

from autograder.checks import NO_RETURN, Answer, Mistake, Student, show, values
from autograder.checks.estimators import checked

from . import generator, mistakes, probes
from .own_data import NewRows, OwnData, best_answers, mean_cost
from .probes import AFTERWARDS, IN_USE

OLD_IDS, ONE_SPELLING, FILE = "old ids", "one spelling", "file"
# A repair is the cause only if it saves this share of the cost of the best constant answer.
CLEAR_GAIN = 0.07


@dataclass(frozen=True, eq=False)
class Outcome:
    answer: Answer
    said: dict[str, np.ndarray]  # For each batch.
    scores: np.ndarray | None

    def changed_in(self, batch: str) -> int:
        return int(np.sum(self.said[batch] != self.said[IN_USE])) if batch in self.said else 0


@dataclass(frozen=True, eq=False)
class Use:
    """One student's train_model, and the new rows on which it is tried."""

    student: Student
    data: OwnData
    new: NewRows

    def ask(
        self,
        batches: dict[str, pd.DataFrame],
        table: pd.DataFrame | None = None,
        doing: str = "",
        with_scores: bool = False,
    ) -> Outcome:
        is_own = self.student.task.name == "train_model"
        answer = self.student.probe(
            probes.train_then_ask,
            doing or ("given your file" if is_own else "checked against your train_model"),
            table=self.data.table if table is None else table,
            batches=batches,
            with_scores=with_scores,
        )
        gave = "returned" if is_own else "found that it returned"
        answer.require(not answer.returned_none, f"{gave} None.", NO_RETURN)
        found, model = answer.read(values.mapping), f"{gave} a model that"
        answer.require("undefined" not in found, "found no train_model. Write that first.")
        finding = f"{gave} a {found.get('type')}, which has no predict method."
        answer.require("type" not in found, finding, mistakes.NOT_A_MODEL)
        answer.require(
            "needs_late" not in found,
            f"{model} works while {self.data.plan.late.name} is filled in. In use that column is "
            f"empty, and then predict raised {found.get('needs_late')}.",
            mistakes.LATE_COLUMN,
        )
        said = {name: checked(answer, found[name], (len(rows),)) for name, rows in batches.items()}
        for labels in said.values():
            odd = labels[~np.isin(labels, (0, 1))]
            answer.require(not odd.size, f"{model} predicted {show(odd[:3])}.", mistakes.NOT_LABELS)
        scores = found.get("scores", ())
        has_scores = np.shape(scores) == self.new.chances.shape
        return Outcome(answer, said, values.numbers(scores) if has_scores else None)

    def altered_rows(self) -> dict[str, pd.DataFrame]:
        """The new rows, and copies that each differ in one thing which must not matter."""
        rows = self.new.in_use
        batches = {AFTERWARDS: self.new.afterwards, IN_USE: rows}
        batches[OLD_IDS] = self.data.with_old_ids(rows)
        if generator.SPELLINGS in self.data.plan.troubles:
            batches[ONE_SPELLING] = self.data.in_one_spelling(rows)
        return batches

    def dependence(self, outcome: Outcome, batch: str) -> tuple[str, Mistake]:
        """Word how the answers changed in one of the altered batches."""
        plan = self.data.plan
        change, mistake = {
            AFTERWARDS: (f"{plan.late.name} was filled in", mistakes.LATE_COLUMN),
            OLD_IDS: (f"{plan.story.row_id} changed", mistakes.SERIAL_NUMBER),
            ONE_SPELLING: (
                f"the capitals and spaces in {plan.typed.name} changed",
                mistakes.SPELLINGS,
            ),
        }[batch]
        count = f"{outcome.changed_in(batch):,} of its {len(self.new.chances):,} predictions"
        return f"I asked it again, and only {change}. That changed {count}.", mistake

    def cost_on_file(self) -> float:
        said = self.ask({FILE: self.data.unlabelled}).said[FILE]
        return mean_cost(self.data.plan, self.data.labels, said)

    def explain_cost(self, outcome: Outcome, target: float) -> NoReturn:
        """Fail a model that costs too much. A cause is named only if an experiment shows it."""
        said, plan = outcome.said[IN_USE], self.data.plan
        cost, (misses, false_alarms) = self.new.cost(said), self.new.errors(said)
        evidence, mistake = self._cause(cost, target)
        outcome.answer.fail(
            f"returned a model that costs {cost:.2f} per row in use; the target is at most "
            f"{target:.2f}. In 1,000 rows it makes about {1000 * misses:.0f} misses at "
            f"{plan.miss_cost} each, and {1000 * false_alarms:.0f} false alarms at "
            f"{plan.false_alarm_cost} each. {evidence}",
            mistake,
        )

    def _cause(self, cost: float, target: float) -> tuple[str, Mistake]:
        data, plan, rows = self.data, self.data.plan, self.new.in_use
        gain, main = CLEAR_GAIN * self.new.constant_cost, plan.coded.name
        mixed = rows.assign(**{main: rows[main].to_numpy()[::-1]})
        plain = self.ask({IN_USE: rows, main: mixed, FILE: data.unlabelled}, with_scores=True)
        best = self._at_best_threshold(plain)
        if generator.MISSING_CODE in plan.troubles:
            doing = f"given your file with a usual amount in place of {plan.missing_code}"
            mended = self.ask(
                {IN_USE: data.without_code(rows)}, data.without_code(data.table), doing, True
            )
            if (lower := self._at_best_threshold(mended)) < best - gain:
                return (
                    f"I put a usual amount in place of each {plan.missing_code} in {main}. At "
                    f"its best threshold, the cost then fell from {best:.2f} to {lower:.2f}.",
                    mistakes.MISSING_CODE,
                )
        if generator.REPEATS in plan.troubles:
            once = f"one row for each {plan.story.thing}"
            fewer = self.ask({IN_USE: rows}, data.once_each(data.table), f"given {once}")
            if (lower := self.new.cost(fewer.said[IN_USE])) < min(target, cost - gain):
                return f"When I gave it only {once}, it cost {lower:.2f}.", mistakes.REPEATS
        if best <= target:
            return f"With another threshold, the same model costs {best:.2f}.", mistakes.THRESHOLD
        if len(set(plain.said[IN_USE])) > 1 and not plain.changed_in(main):
            return f"No prediction changed when I shuffled {main}.", mistakes.COLUMN_UNUSED
        if (on_file := mean_cost(plan, data.labels, plain.said[FILE])) < cost / 2:
            return f"On your own file it costs only {on_file:.2f}.", mistakes.MEMORISED
        constant = f"Giving every row the same answer costs {self.new.constant_cost:.2f} at best."
        return constant, mistakes.TOO_COSTLY

    def _at_best_threshold(self, outcome: Outcome) -> float:
        cost = self.new.cost(outcome.said[IN_USE])
        if outcome.scores is None:
            return cost
        best = best_answers(self.data.plan, self.new.chances, outcome.scores)
        return min(cost, self.new.cost(best))
