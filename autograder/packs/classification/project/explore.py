"""A student's own file, for exploring. Models learn from it as it is, and are asked as in use."""

import functools
from collections.abc import Callable
from dataclasses import replace
from typing import Any

import numpy as np

from autograder.explore import About, Findings, Review, TableSubject

from . import probes
from .generator import FIRST_ID
from .own_data import best_answers, mean_cost, own_data

WORTH_MOVING = 0.85  # Another threshold must bring the cost below this share of what it is.


class ProjectSubject(TableSubject):
    def __init__(self, about: About, code: str) -> None:
        self.data = data = own_data(code)
        plan, story = data.plan, data.plan.story
        classes = {"0": "fine", "1": story.label.replace("_", " ")}
        # With one row for each thing, none can be on both sides of a fold.
        X = data.once_each(data.table)
        y = X.pop(story.label)
        # Otherwise a model that leans on either column would look like the best one.
        X = X.assign(**{plan.late.name: np.nan, story.row_id: 2 * FIRST_ID + X.index})
        about = replace(about, name=story.thing_id, label=story.label, classes=classes)
        super().__init__(about, X, y, None)
        self.costs = np.array([[0, plan.false_alarm_cost], [plan.miss_cost, 0]])
        self.amounts.remove(plan.late.name)
        self.fields = [f for f in self.fields if f.name not in (plan.late.name, story.thing_id)]

    def trainer(self) -> Callable[..., Any]:
        return functools.partial(probes.train_on_file, table=self.data.table, thing=self.about.name)

    def review(self, findings: Findings) -> Review:
        """A plain table's advice counts mistakes, but here the two kinds have different costs."""
        plan, actual, said = self.data.plan, findings.actual, findings.predicted
        misses, false_alarms = np.sum(said < actual), np.sum(said > actual)
        step = (
            f"Its {misses:,} misses cost {misses * plan.miss_cost:,}, and its "
            f"{false_alarms:,} false alarms cost {false_alarms * plan.false_alarm_cost:,}."
        )
        leans_on = super().review(findings).leans_on
        best = best_answers(plan, actual, findings.opinions.towards(1))
        cost = mean_cost(plan, actual, best)
        if findings.opinions.scores is not None and cost < WORTH_MOVING * findings.score:
            way = "lower" if best.sum() > said.sum() else "higher"
            step += f" Try a {way} threshold: the best one gives a mean cost of {cost:.2f} here."
            return Review(step, leans_on)
        step += " Open some misses, and look for a value that your model may have misread."
        return Review(step, leans_on, focus=("the misses", said < actual))


subject = ProjectSubject
