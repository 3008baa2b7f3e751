"""A model task's target, from its solution, other families of model, and the noise in a figure."""

import contextlib
import functools
import math
import warnings
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from sklearn import ensemble, linear_model, neighbors, svm
from sklearn.base import clone
from sklearn.compose import TransformedTargetRegressor, make_column_transformer
from sklearn.impute import SimpleImputer
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder, StandardScaler
from threadpoolctl import threadpool_limits

from autograder.checks.figures import best_constant, figure_of
from autograder.core.errors import PackError
from autograder.course.model import REGRESSION_FIGURES, sign_of
from autograder.probes.models import predictions

RESAMPLES = 200
MOST_PANEL_ROWS = 5000
# Each of these is a share of the solution's lead over the best constant answer.
NEARLY_AS_GOOD = 0.8  # What another family must keep, over all the test rows.
LOWEST_TARGET = 0.5
ALWAYS_ALLOWED = 0.03  # However many rows there are, a model may be this much worse.
FLOOR_ERRORS = 3  # Standard errors.


class Rows(NamedTuple):
    X: pd.DataFrame
    y: np.ndarray


@dataclass(frozen=True)
class Target:
    value: float
    slack: float  # How much easier it is on the private rows.
    noise: float  # The standard error of the gap between two sound models, at home.
    reason: str


class _Judged:
    """One part of the test rows. Here every figure has the sign that makes higher better."""

    def __init__(self, figure: str, actual: np.ndarray, answers: dict[str, np.ndarray]) -> None:
        sign = sign_of(figure)
        self.constant = sign * best_constant(figure, actual)[1]
        self.scores = {name: sign * figure_of(figure, actual, one) for name, one in answers.items()}
        self.lead = self.scores[SOLUTION] - self.constant
        # The legacy generator is the one whose numbers NumPy promises never to change.
        samples = np.random.RandomState(0).randint(len(actual), size=(RESAMPLES, len(actual)))
        self.resampled = {
            name: np.array([figure_of(figure, actual[rows], one[rows]) for rows in samples])
            for name, one in answers.items()
        }
        # Models that agree on every row show no noise, but the next model may miss one row.
        self.one_row = 0.0 if figure in REGRESSION_FIGURES else 1 / len(actual)

    def noise(self, others: list[str]) -> float:
        own = self.resampled[SOLUTION]
        paired = [np.std(self.resampled[name] - own) for name in others] or [own.std()]
        return float(max(np.mean(paired), self.one_row, ALWAYS_ALLOWED * self.lead))


SOLUTION = "your solution"


def choose_target(
    figure: str, solved: list[np.ndarray], parts: list[Rows], given: float | None
) -> Target:
    """`parts` are the training, home and private rows, and `solved` answers for the last two."""
    answers = {SOLUTION: solved} | dict(_panel(figure, parts))
    home, private = (
        _Judged(figure, part.y, {name: both[n] for name, both in answers.items()})
        for n, part in enumerate(parts[1:])
    )

    def shown(score: float) -> str:
        return f"{sign_of(figure) * score + 0:.4g}"

    facts = (
        f"Your solution's {figure} is {shown(home.scores[SOLUTION])} at home and "
        f"{shown(private.scores[SOLUTION])} on the private rows. Always giving the same answer "
        f"scores {shown(home.constant)} and {shown(private.constant)}."
    )
    chance = math.hypot(home.resampled[SOLUTION].std(), private.resampled[SOLUTION].std())
    if min(home.lead, private.lead) <= 1e-9 or home.lead + private.lead <= chance:
        raise PackError(
            f"{facts} So no target could tell a model from a guess. Improve the solution, add "
            "rows, or choose another figure."
        )
    sound = [
        name
        for name in list(answers)[1:]
        if home.scores[name] + private.scores[name] - home.constant - private.constant
        >= NEARLY_AS_GOOD * (home.lead + private.lead)
    ]
    noise = home.noise(sound)
    if given is None:
        weakest = min([SOLUTION, *sound], key=home.scores.__getitem__)
        wanted, lowest = home.scores[weakest] - noise, home.constant + LOWEST_TARGET * home.lead
        target = _rounded_down(max(wanted, lowest), home.lead)
        why = (
            f"It is the figure of {weakest} ({shown(home.scores[weakest])}), eased by the noise "
            f"between samples ({noise:.2g})."
            if wanted >= lowest
            else "It is halfway from a constant answer to your solution, since the figures of "
            "sound models vary a lot on so few rows."
        )
    else:
        target, why = sign_of(figure) * given, "You chose it."
        if not home.constant + 1e-9 < target <= home.scores[SOLUTION] + 1e-12:
            fault = "Your solution misses" if target > home.constant + 1e-9 else "A guess reaches"
            raise PackError(
                f"{fault} target={given:g}. {facts} Choose a target between the two figures at "
                "home, or leave it out to have one chosen."
            )
    harder = np.mean([home.scores[name] - private.scores[name] for name in (SOLUTION, *sound)])
    wanted = target - max(float(harder), 0) - FLOOR_ERRORS * math.hypot(noise, private.noise(sound))
    floor = _rounded_down(min(wanted, private.scores[SOLUTION]), private.lead / 10)
    passing = [name for name in list(answers)[1:] if home.scores[name] >= target]
    side = "at least" if sign_of(figure) > 0 else "at most"
    lines = [
        f"The target is {figure} {side} {sign_of(figure) * target:g}. {why}",
        facts,
        f"Other models that reach it, untuned: {', '.join(passing) or 'none that I tried'}.",
        f"Marking asks for that target on the rows that students check on. On the private rows it "
        f"asks only for {side} {shown(floor)}, so that bad luck there fails nobody.",
    ]
    if given is None:
        lines.append(
            f"Before you hand it out, add target={sign_of(figure) * target:g} to @model: another "
            "version of scikit-learn might choose another."
        )
    value, slack = sign_of(figure) * target, float(f"{target - floor:.10g}")
    return Target(value, slack, float(f"{noise:.3g}"), "\n".join(lines))


def _rounded_down(score: float, lead: float) -> float:
    """Keep two decimals, or as many digits as it takes to lose under a tenth of the lead."""
    digits = 1 - math.floor(math.log10(lead if lead > 2 else min(lead, 0.1)))
    return round(math.floor(score * 10.0**digits + 1e-9) / 10.0**digits, digits)


def answers_of(build: Callable[[], Any], figure: str, parts: list[Rows]) -> list[Any]:
    """Fit as the rule does, and return the answers for each part but the first."""
    training, *tests = parts
    with warnings.catch_warnings(action="ignore"), threadpool_limits(1):
        return [
            predictions(build, training.X.copy(), training.y.copy(), X.copy(), figure == "AUC")
            for X, _ in tests
        ]


def _panel(figure: str, parts: list[Rows]) -> Iterator[tuple[str, list[np.ndarray]]]:
    X, y = parts[0]
    parts = [Rows(X[:MOST_PANEL_ROWS], y[:MOST_PANEL_ROWS]), *parts[1:]]
    for name, last in _families(figure).items():
        model = make_pipeline(preprocessor_for(X), last)
        with contextlib.suppress(ValueError):  # A family that cannot take this table has no say.
            yield name, answers_of(functools.partial(clone, model), figure, parts)


def _families(figure: str) -> dict[str, Any]:
    families: tuple[Any, ...]
    if figure in REGRESSION_FIGURES:
        families = (
            linear_model.Ridge(),
            neighbors.KNeighborsRegressor(10),
            TransformedTargetRegressor(svm.SVR(), transformer=StandardScaler()),
            ensemble.RandomForestRegressor(50, max_features=0.5),
            ensemble.HistGradientBoostingRegressor(max_iter=50),
        )
    else:
        weights = None if figure in ("accuracy", "AUC") else "balanced"
        families = (
            linear_model.LogisticRegression(class_weight=weights),
            neighbors.KNeighborsClassifier(),
            svm.SVC(class_weight=weights),
            ensemble.RandomForestClassifier(50, class_weight=weights),
            ensemble.HistGradientBoostingClassifier(max_iter=50, class_weight=weights),
        )
    names = ("a linear model", "nearest neighbours", "an SVM", "a random forest", "boosted trees")
    return dict(zip(names, families, strict=True))


def preprocessor_for(X: pd.DataFrame) -> Any:
    numbers = list(X.select_dtypes("number"))
    encoder = OneHotEncoder(handle_unknown="ignore", max_categories=20, sparse_output=False)
    return make_column_transformer(
        (make_pipeline(SimpleImputer(), StandardScaler()), numbers),
        (encoder, [name for name in X if name not in numbers]),
    )
