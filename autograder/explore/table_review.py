"""Which columns of a table a model leans on, and one thing to try that fits its mistakes."""

import itertools
from dataclasses import replace

import numpy as np
import pandas as pd

from autograder.checks.figures import figure_of
from autograder.explore import probes
from autograder.explore.cards import Push, Reasons, Review
from autograder.explore.findings import Findings
from autograder.explore.subject import LOOK_AT_MISTAKES

UNUSED = 0.01  # Shuffling a column that the model hardly uses costs less accuracy than this.
WORTH_MENDING = 0.02  # Of all the rows.
MEMORISED = 0.1  # The gap between the accuracy on training rows and on others.
MOST_COLUMNS = 40  # Each costs a prediction for every held-out row.
MOST_PAIRED = 8
SIMPLER = {
    "max_depth": "a limit on max_depth, such as 5",
    "n_neighbors": "a higher n_neighbors",
    "alpha": "a higher alpha",
    "C": "a lower C",
}

Groups = dict[str, np.ndarray]  # For some columns, the name of each row's group.


def review(findings: Findings, groups: Groups) -> Review:
    step, leans_on, is_regression = "", None, findings.subject.about.is_regression
    if findings.subject.X.shape[1] <= MOST_COLUMNS:
        losses = _losses(findings)
        unused = {name: rows for name, rows in groups.items() if losses[name] < UNUSED}
        step = (_unused_for_amounts if is_regression else _unused_column)(findings, unused)
        pushes = [Push(n, loss, f"{-loss:+.3f}") for n, loss in losses.items() if loss >= UNUSED]
        method = (
            "One column at a time was shuffled among the held-out "
            f"{findings.subject.about.unit}. Its number is the change in "
            f"{'R2' if is_regression else 'accuracy'}. A column that is not listed made "
            "little difference."
        )
        leans_on = Reasons("The columns that it leans on", method, pushes)
    if step := step or _memorising(findings):
        return Review(step, leans_on)
    return replace(_hardest_group(findings, groups), leans_on=leans_on)


def _losses(findings: Findings) -> dict[str, float]:
    subject = findings.subject
    by_fold = [
        model.probe(
            probes.importance,
            X=subject.rows(rows),
            y=subject.y[rows],
            amounts=subject.about.is_regression,
        )
        for model, (_, rows) in zip(findings.models, subject.rounds[0], strict=True)
    ]
    return dict(zip(subject.X, np.mean(by_fold, axis=0).tolist(), strict=True))


def _unused_column(findings: Findings, unused: Groups) -> str:
    """Look for a column that says, among rows with one answer, which of them are wrong."""
    wrong = findings.is_wrong.sum()
    mended = {
        name: wrong
        - len(rows)
        + pd.crosstab([findings.predicted, rows], findings.actual).max(axis=1).sum()
        for name, rows in unused.items()
    }
    name = max(mended, key=mended.__getitem__, default="")
    if not name or mended[name] < max(WORTH_MENDING * len(findings.actual), 10):
        return ""
    return (
        f"Make your model use {name}. It hardly does now, but {name} alone could put about "
        f"{mended[name]} of its {wrong} mistakes right. Check that this column reaches the last "
        "step, and that a scaler keeps larger numbers from drowning it."
    )


def _unused_for_amounts(findings: Findings, unused: Groups) -> str:
    """Look for a column that says which answers are too high, and which too low."""
    errors = pd.Series(findings.predicted - findings.actual)
    total = max(np.sum((findings.actual - findings.actual.mean()) ** 2), 1e-300)
    gains = {}
    for name, rows in unused.items():
        explained = np.sum((errors.groupby(rows).transform("mean") - errors.mean()) ** 2)
        # Any grouping explains a little by chance.
        gains[name] = (explained - 3 * len(set(rows)) * errors.var()) / total
    name = max(gains, key=gains.__getitem__, default="")
    if not name or gains[name] < WORTH_MENDING:
        return ""
    return (
        f"Make your model use {name}. It hardly does now, but {name} says which of its answers "
        "are too high, and which too low. Check that this column reaches the last step, and that "
        "a scaler keeps larger numbers from drowning it."
    )


def _memorising(findings: Findings) -> str:
    subject, model = findings.subject, findings.models[0]
    rows = model.fitted_on[:1000]
    predicted = model.ask(subject.rows(rows), with_scores=False).predicted
    unit = subject.about.unit
    if subject.about.is_regression:
        seen = figure_of("R2", subject.y[rows], predicted)
        unseen = figure_of("R2", findings.actual, findings.predicted)
        limit = 2 * MEMORISED
        said = f"Its R2 is {seen:.2f} on the {unit} that it was fitted on, and {unseen:.2f} on"
    else:
        seen = float(np.mean(subject.classes[predicted] == subject.y[rows]))
        unseen, limit = 1 - findings.is_wrong.mean(), MEMORISED
        said = (
            f"It is right on {seen:.0%} of the {unit} that it was fitted on, and on {unseen:.0%} of"
        )
    if seen - unseen < limit:
        return ""
    _, settings = model.outline()
    change = next((words for name, words in SIMPLER.items() if name in settings), "")
    return (
        f"Make your model simpler{change and f', with {change}'}. {said} the others. So part "
        "of what it learned is only memory: this is overfitting."
    )


def _hardest_group(findings: Findings, groups: Groups) -> Review:
    """Find the group, by one column or two, whose mistakes stand out most."""
    wrong, unit = pd.Series(findings.is_wrong), findings.subject.about.unit
    margin = findings.subject.margin and findings.subject.name_of(findings.subject.margin)
    if not wrong.any():
        right = f"right to within {margin}" if margin else "right"
        return Review(f"It gets all of these {unit} {right}. Try to fool it with one of your own.")
    if not groups:
        return Review(LOOK_AT_MISTAKES)

    def hardest(rows: np.ndarray) -> tuple[float, str]:
        counts = wrong.groupby(rows).agg(["sum", "size"])
        # The added rows keep a tiny group from standing out by chance.
        excess = (counts["sum"] - counts["size"] * wrong.mean()) / np.sqrt(counts["size"] + 10)
        return excess.max(), excess.idxmax()

    telling = sorted(groups.values(), key=hardest)[-MOST_PAIRED:]
    pairs = [first + " and " + second for first, second in itertools.combinations(telling, 2)]
    rows = max([*telling, *pairs], key=hardest)
    name = hardest(rows)[1]
    inside = wrong[rows == name]
    how = f"wrong by more than {margin}" if margin else "wrong"
    step = (
        f"Study the {unit} with {name}. Your model is {how} on {inside.sum()} of those "
        f"{len(inside)} ({inside.mean():.0%}), against {wrong.mean():.0%} of all. Open some, and "
        "look for something that your model cannot see. Then give that a column of its own."
    )
    return Review(step, focus=(f"the {unit} with {name}", rows == name))
