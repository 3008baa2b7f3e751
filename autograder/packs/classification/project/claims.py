"""Judging what a student expects their model to cost."""

import math
from dataclasses import dataclass

import pandas as pd

from autograder.checks import NO_RETURN, Answer, Mistake, values

from . import generator, mistakes, probes
from .in_use import OLD_IDS, ONE_SPELLING, Outcome, Use
from .probes import AFTERWARDS


@dataclass(frozen=True, eq=False)
class Truth:
    """What a model that learns from `table` really costs in use."""

    table: pd.DataFrame
    cost: float
    allowance: float

    def admits(self, claim: float) -> bool:
        return abs(claim - self.cost) <= self.allowance


def claim_for(use: Use, table: pd.DataFrame, doing: str) -> tuple[Answer, float]:
    answer = use.student.probe(probes.claim, doing, table=table)
    answer.require(not answer.returned_none, "returned None.", NO_RETURN)
    claim = answer.read(values.number)
    answer.require(math.isfinite(claim), f"returned {claim}; expected a cost.")
    return answer, claim


def random_truth(use: Use) -> Truth:
    """Nothing can be learned from these labels, so the cost is known without a fit."""
    share = use.data.plan.break_even
    # Of all models, the one that always says 0 has the noisiest cost.
    allowance = use.data.allowance(misses=share, false_alarms=0)
    return Truth(use.data.with_random_labels(), share * use.data.plan.miss_cost, allowance)


def cause_on_file(use: Use, outcome: Outcome, truth: Truth, claim: float) -> tuple[str, Mistake]:
    plan = use.data.plan
    if claim < 0 or claim > plan.miss_cost:
        return f"A row can only cost from 0 to {plan.miss_cost}.", mistakes.NOT_MEAN_COST
    if claim > truth.cost:
        return "", mistakes.CLAIM_IS_OFF
    tidy = outcome.said.get(ONE_SPELLING)
    could_mislead = {
        AFTERWARDS: True,
        OLD_IDS: generator.SORTED_IDS in plan.troubles,
        ONE_SPELLING: tidy is not None and abs(use.new.cost(tidy) - claim) <= truth.allowance,
    }
    for batch, could in could_mislead.items():
        if could and outcome.changed_in(batch):
            return use.dependence(outcome, batch)
    if math.isclose(claim, use.cost_on_file(), abs_tol=0.005):
        evidence = "Your number is its cost on the very rows that it was fitted on."
        return evidence, mistakes.TESTED_ON_TRAINING_ROWS
    if repeats := cause_in_repeats(use, truth, claim):
        return repeats
    if math.isclose(claim, sum(use.new.errors(outcome.said[probes.IN_USE])), rel_tol=0.2):
        return "Your number is near the share of rows that it gets wrong.", mistakes.NOT_MEAN_COST
    return "", mistakes.CLAIM_IS_OFF


def cause_in_repeats(use: Use, truth: Truth, claim: float) -> tuple[str, Mistake] | None:
    if generator.REPEATS not in use.data.plan.troubles:
        return None
    once = f"one row for each {use.data.plan.story.thing}"
    _, fair = claim_for(use, use.data.once_each(truth.table), f"given {once}")
    if truth.admits(fair) and fair - claim > (truth.cost - claim) / 2 > 0:
        return f"When I gave it only {once}, it returned {fair:.2f}.", mistakes.REPEATS
    return None
