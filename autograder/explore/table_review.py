"""Which columns of a table a model leans on, and one thing to try that fits its mistakes."""

import itertools
from dataclasses import replace

import numpy as np
import pandas as pd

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
    step, leans_on = "", None
    if findings.subject.X.shape[1] <= MOST_COLUMNS:
        losses = _losses(findings)
        step = _unused_column(findings, {n: g for n, g in groups.items() if losses[n] < UNUSED})
        pushes = [Push(n, loss, f"{-loss:+.3f}") for n, loss in losses.items() if loss >= UNUSED]
        method = (
            "One column at a time was shuffled among the held-out "
            f"{findings.subject.about.unit}. Its number is the change in accuracy. A column that "
            "is not listed made little difference."
        )
        leans_on = Reasons("The columns that it leans on", method, pushes)
    if step := step or _memorising(findings):
        return Review(step, leans_on)
    return replace(_hardest_group(findings, groups), leans_on=leans_on)


def _losses(findings: Findings) -> dict[str, float]:
    subject = findings.subject
    by_fold = [
        model.probe(probes.importance, X=subject.rows(rows), y=subject.y[rows])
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


def _memorising(findings: Findings) -> str:
    subject, model = findings.subject, findings.models[0]
    rows = model.fitted_on[:1000]
    predicted = model.ask(subject.rows(rows), with_scores=False).predicted
    seen, unseen = (
        np.mean(subject.classes[predicted] == subject.y[rows]),
        1 - findings.is_wrong.mean(),
    )
    if seen - unseen < MEMORISED:
        return ""
    _, settings = model.outline()
    change = next((words for name, words in SIMPLER.items() if name in settings), "")
    return (
        f"Make your model simpler{change and f', with {change}'}. It is right on {seen:.0%} of the "
        f"{subject.about.unit} that it was fitted on, and on {unseen:.0%} of the others. So part "
        "of what it learned is only memory: this is overfitting."
    )


def _hardest_group(findings: Findings, groups: Groups) -> Review:
    """Find the group, by one column or two, whose mistakes stand out most."""
    wrong, unit = pd.Series(findings.is_wrong), findings.subject.about.unit
    if not wrong.any():
        return Review(f"It gets all of these {unit} right. Try to fool it with one of your own.")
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
    step = (
        f"Study the {unit} with {name}. Your model is wrong on {inside.sum()} of those "
        f"{len(inside)} ({inside.mean():.0%}), against {wrong.mean():.0%} of all. Open some, and "
        "look for something that your model cannot see. Then give that a column of its own."
    )
    return Review(step, focus=(f"the {unit} with {name}", rows == name))
