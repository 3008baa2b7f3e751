"""How often sound and faulty answers to `project` pass, over many codes. See docs/targets.md.

The answers run in this process, and the exercise's own rules judge them.
"""

import argparse
import itertools
from collections import Counter, defaultdict
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import pandas as pd
from sklearn.compose import make_column_transformer
from sklearn.ensemble import HistGradientBoostingClassifier, RandomForestClassifier
from sklearn.impute import SimpleImputer
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import FixedThresholdClassifier, KFold
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import FunctionTransformer, OneHotEncoder, StandardScaler

from autograder.checks import Answer, Failure, Student
from autograder.course import syllabus
from autograder.course.settings import PUBLIC_SEED
from autograder.packs.classification.project import generator, rules
from autograder.packs.classification.project.generator import Plan
from autograder.worker.inside import state

PRIVATE_SEED = 271_828
FAMILIES = {
    "logistic": LogisticRegression,
    "forest": lambda: RandomForestClassifier(20, min_samples_leaf=10),
    "boosting": lambda: HistGradientBoostingClassifier(
        max_depth=3, max_iter=20, learning_rate=0.25
    ),
    "deep forest": lambda: RandomForestClassifier(20),
}


def tidy(words: pd.DataFrame) -> pd.DataFrame:
    return words.map(lambda word: word.strip().lower())


@dataclass(frozen=True)
class Work:
    """A student's answers for one plan. With the defaults, they are sound."""

    plan: Plan
    family: str = "logistic"
    also_uses: tuple[str, ...] = ()
    mends_code: bool = True
    mends_spellings: bool = True
    drops_repeats: bool = True
    has_threshold: bool = True
    folds_tested: int = 3
    folds: int = 3

    def train_model(self, table: pd.DataFrame) -> Any:
        plan, table = self.plan, self._rows(table)
        coded, *others = (amount.name for amount in plan.amounts)
        code = plan.missing_code if self.mends_code else np.nan
        cleaning = FunctionTransformer(tidy if self.mends_spellings else None)
        encoder = OneHotEncoder(handle_unknown="ignore", sparse_output=False)
        columns = make_column_transformer(
            (SimpleImputer(missing_values=code), [coded]),
            (SimpleImputer(), [*others, *self.also_uses]),
            (make_pipeline(cleaning, encoder), [one.name for one in plan.categories]),
        )
        steps = make_pipeline(columns, StandardScaler(), FAMILIES[self.family]())
        threshold = plan.break_even if self.has_threshold else 0.5
        model = FixedThresholdClassifier(steps, threshold=threshold)
        return model.fit(table.drop(columns=plan.story.label), table[plan.story.label])

    def expected_cost(self, table: pd.DataFrame) -> float:
        plan, table, costs = self.plan, self._rows(table), []
        for train, test in list(KFold(self.folds).split(table))[: self.folds_tested]:
            rows = table.iloc[test]
            actual = rows.pop(plan.story.label)
            said = self.train_model(table.iloc[train]).predict(rows)
            costs += list(
                plan.miss_cost * (said < actual) + plan.false_alarm_cost * (said > actual)
            )
        return float(np.mean(costs))

    def _rows(self, table: pd.DataFrame) -> pd.DataFrame:
        return table.drop_duplicates(self.plan.story.thing_id) if self.drops_repeats else table


class InProcess(Student):
    def _run(self, answer: Answer) -> Answer:
        assert answer.probe
        try:
            answer.returned = answer.probe(state.namespace[self.task.name], **answer.arguments)
        except (KeyError, ValueError) as error:  # As when a column is not there.
            raise Failure(str(error), "error") from error
        return answer


def verdict(work: Work, code: str, task: str, seed: int = PUBLIC_SEED) -> str:
    """Return "passed", or else the name of the mistake that is told."""
    state.namespace = {"train_model": work.train_model, "expected_cost": work.expected_cost}
    student = InProcess(syllabus.tasks()[f"project.{task}"], None, None, variant=code)  # type: ignore[arg-type]
    checks: list[tuple[Any, dict[str, int]]] = [(rules.is_near_the_true_cost, {})]
    if task == "train_model":
        checks = [(rules.costs_little_in_use, {"seed": seed})]
        # This rule has no private inputs, so marking only repeats it.
        checks += [(rules.learns_from_the_table_and_judges_each_row_alone, {})] * (
            seed == PUBLIC_SEED
        )
    for rule, inputs in checks:
        if failure := rule.attempt(student, inputs).failure:
            return failure.mistake.name if failure.mistake else failure.status
    return "passed"


def verdicts(code: str, other_code: str) -> dict[tuple[str, str], str]:
    """Return the verdict of each answer that applies to this code, by answer and task."""
    plan, found = generator.plan_for(code), {}
    sound = Work(plan)
    for family in ("logistic", "forest", "boosting"):
        work, name = replace(sound, family=family), f"sound: {family}"
        found[name, "train_model at home"] = at_home = verdict(work, code, "train_model")
        found[name, "train_model in marking"] = (
            verdict(work, code, "train_model", PRIVATE_SEED) if at_home == "passed" else at_home
        )
        found[name, "expected_cost"] = verdict(work, code, "expected_cost")
    one_test = replace(sound, folds=4, folds_tested=1)
    found["sound: one test on a quarter", "expected_cost"] = verdict(
        one_test, code, "expected_cost"
    )
    faulty = {
        "late column": replace(sound, also_uses=(plan.late.name,)),
        "threshold of 0.5": replace(sound, has_threshold=False),
        "another student's": Work(generator.plan_for(other_code)),
    }
    by_trouble = {
        generator.MISSING_CODE: replace(sound, mends_code=False),
        generator.SPELLINGS: replace(sound, mends_spellings=False),
        generator.SORTED_IDS: replace(sound, also_uses=(plan.story.row_id,)),
    }
    faulty |= {name: work for name, work in by_trouble.items() if name in plan.troubles}
    for name, work in faulty.items():
        found[f"faulty: {name}", "train_model at home"] = verdict(work, code, "train_model")
    if generator.REPEATS in plan.troubles:
        leaky = replace(sound, family="deep forest", drops_repeats=False)
        found["faulty: repeats", "expected_cost"] = verdict(leaky, code, "expected_cost")
    return found


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--codes", type=int, default=200)
    parser.add_argument(
        "--prefix", default="code", help="four letters; the targets were set on tune"
    )
    options = parser.parse_args()
    codes = [f"{options.prefix}{number:04}" for number in range(options.codes + 1)]
    seen = defaultdict(list)
    for code, other_code in itertools.pairwise(codes):
        for key, outcome in verdicts(code, other_code).items():
            seen[key].append(outcome)
    print("| answer | task | passed | the others were told |\n|---|---|---|---|")
    for (name, task), outcomes in sorted(seen.items()):
        told = Counter(outcome for outcome in outcomes if outcome != "passed")
        others = ", ".join(f"{mistake} {count}" for mistake, count in told.most_common())
        print(f"| {name} | {task} | {outcomes.count('passed')} of {len(outcomes)} | {others} |")


if __name__ == "__main__":
    main()
