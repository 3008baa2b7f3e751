"""One student's data as the rules need it: the file, new rows, and what a sound model costs."""

import functools
import io
from dataclasses import dataclass

import numpy as np
import pandas as pd

from autograder.checks import DataError

from . import generator
from .generator import Plan

NEW_ROWS = 3000
# The target lies this far along the way from the reference model to the best constant answer.
ROOM = 0.4
# A claim may be off by this many standard errors of a test on this share of the things.
STANDARD_ERRORS, TESTED_SHARE = 3.0, 0.25


@dataclass(frozen=True, eq=False)
class NewRows:
    plan: Plan
    afterwards: pd.DataFrame  # With the late column filled in.
    chances: np.ndarray  # Of the label 1. Costs are worked out from these, so luck plays less part.

    @property
    def in_use(self) -> pd.DataFrame:
        return self.afterwards.assign(**{self.plan.late.name: np.nan})

    def errors(self, said: np.ndarray) -> tuple[float, float]:
        """Return the shares of all rows that are misses, and false alarms."""
        return np.mean((1 - said) * self.chances), np.mean(said * (1 - self.chances))

    def cost(self, said: np.ndarray) -> float:
        return mean_cost(self.plan, self.chances, said)

    @property
    def constant_cost(self) -> float:
        return min(self.cost(np.zeros(1)), self.cost(np.ones(1)))


def mean_cost(plan: Plan, actual: np.ndarray, said: np.ndarray) -> float:
    misses, false_alarms = (1 - said) * actual, said * (1 - actual)
    return float(np.mean(misses * plan.miss_cost + false_alarms * plan.false_alarm_cost))


def best_answers(plan: Plan, actual: np.ndarray, scores: np.ndarray) -> np.ndarray:
    """Return the answers at the threshold that costs least, out of a hundred."""
    cuts = np.quantile(scores, np.linspace(0, 1, 101))
    answers = ((scores >= cut).astype(int) for cut in cuts)
    return min(answers, key=lambda said: mean_cost(plan, actual, said))


@dataclass(frozen=True, eq=False)
class OwnData:
    plan: Plan
    table: pd.DataFrame

    @property
    def labels(self) -> np.ndarray:
        return self.table[self.plan.story.label].to_numpy()

    @property
    def unlabelled(self) -> pd.DataFrame:
        return self.table.drop(columns=self.plan.story.label)

    def once_each(self, rows: pd.DataFrame) -> pd.DataFrame:
        return rows.drop_duplicates(self.plan.story.thing_id, ignore_index=True)

    def without_code(self, rows: pd.DataFrame) -> pd.DataFrame:
        """Put a usual amount in place of the code for a missing one."""
        coded = self.plan.coded
        usual = (coded.low + coded.high) // 2
        return rows.replace({coded.name: {self.plan.missing_code: usual}})

    def in_one_spelling(self, rows: pd.DataFrame) -> pd.DataFrame:
        name = self.plan.typed.name
        return rows.assign(**{name: rows[name].str.strip().str.lower()})

    def with_old_ids(self, rows: pd.DataFrame) -> pd.DataFrame:
        name = self.plan.story.row_id
        return rows.assign(**{name: np.resize(self.table[name].to_numpy(), len(rows))})

    def with_random_labels(self) -> pd.DataFrame:
        """Give a 1 to so many things, at random, that every answer costs the same on new rows."""
        story, dice = self.plan.story, generator.Dice(f"labels {self.plan.code}")
        things = self.table[story.thing_id]
        ones = dice.shuffled(things.unique())[: round(self.plan.things * self.plan.break_even)]
        return self.table.assign(**{story.label: things.isin(ones).astype("int64")})

    def target(self, new: NewRows) -> float:
        reference = new.cost(self._reference_answers(new.in_use))
        return round(reference + ROOM * (new.constant_cost - reference), 2)

    def allowance(self, misses: float, false_alarms: float) -> float:
        """Return how far chance may move a fair estimate, given the shares of both errors."""
        shares = np.array([misses, false_alarms])
        costs = np.array([self.plan.miss_cost, self.plan.false_alarm_cost])
        variance = shares @ costs**2 - (shares @ costs) ** 2
        return STANDARD_ERRORS * float(np.sqrt(variance / (TESTED_SHARE * self.plan.things)))

    def _reference_answers(self, rows: pd.DataFrame) -> np.ndarray:
        from sklearn.linear_model import LogisticRegression

        table = self.once_each(self.table)
        model = LogisticRegression().fit(self._features(table), table[self.plan.story.label])
        return (model.predict_proba(self._features(rows))[:, 1] >= self.plan.break_even).astype(int)

    def _features(self, rows: pd.DataFrame) -> np.ndarray:
        """What the generator knows of each row, with 0 for an amount that is missing."""
        rows, plan = self.in_one_spelling(self.without_code(rows)), self.plan
        sizes = [6 * (rows[a.name] - a.low) / (a.high - a.low) - 3 for a in plan.amounts]
        words = [rows[one.name] == word for one in plan.categories for word in one.words]
        return np.nan_to_num(np.column_stack([*sizes, *words]).astype(float))


@functools.lru_cache(maxsize=4)
def own_data(code: str) -> OwnData:
    if not code:
        raise DataError("There is no data without a code.")
    plan = generator.plan_for(code)
    return OwnData(plan, _read(plan, generator.file_rows(plan)))


@functools.lru_cache(maxsize=4)
def new_rows(plan: Plan, seed: int) -> NewRows:
    things = generator.new_things(plan, seed, NEW_ROWS)
    rows = _read(plan, [thing.cells for thing in things]).drop(columns=plan.story.label)
    return NewRows(plan, rows, np.array([thing.chance for thing in things]))


def _read(plan: Plan, rows: list[dict[str, str]]) -> pd.DataFrame:
    return pd.read_csv(io.StringIO(generator.as_csv(plan, rows)))
