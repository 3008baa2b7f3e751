"""Marked rows and folds, and what a spy's journal says was done with them."""

import contextlib
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np
from hypothesis import strategies as st
from sklearn import model_selection

from autograder.checks import NO_CLONE, Answer, Failure, Mistake, remembered, show
from autograder.checks.estimators import SETTINGS_LOST
from autograder.probes.spy import marks

Folds = list[tuple[np.ndarray, np.ndarray]]

TRAINED_ON_TEST_ROWS = Mistake(
    "trained-on-test-rows",
    "That is leakage: the model was trained on the rows that test it, so its result looks too "
    "good. Fit on the training rows only.",
)
SCORED_ON_TRAINING_ROWS = Mistake(
    "scored-on-training-rows",
    "That is a training score, and a model can get a high one just by memorising. "
    "Measure on the fold's test rows only.",
)
SIDES_SWAPPED = Mistake(
    "train-and-test-swapped", "Each pair is (train, test): fit on the first, measure on the second."
)
FOLDS_IGNORED = Mistake(
    "folds-ignored",
    "Use the train rows and the test rows of each fold exactly as they are given. "
    "Do not make new folds, and do not work out one side from the other.",
)

sklearn_accuracies = remembered(model_selection.cross_val_score)
sklearn_out_of_fold = remembered(model_selection.cross_val_predict)


def marked_data(
    classes: Sequence[Any], k: int, extra: int, seed: int, trim: bool
) -> dict[str, Any]:
    """Return X, y and k shuffled, uneven folds. Every row is unique, and is tested once.

    With `trim`, each train leaves out a row. It still holds every class.
    """
    random = np.random.RandomState(seed)
    rows = [(code, fold) for code in range(len(classes)) for fold in range(k)]
    rows += [(random.randint(len(classes)), min(random.randint(k, size=2))) for _ in range(extra)]
    codes, fold_of = np.array(rows)[random.permutation(len(rows))].T
    folds = []
    for fold in range(k):
        train = random.permutation(np.flatnonzero(fold_of != fold))
        if trim and np.sum(codes[train] == codes[train[0]]) > 1:
            train = train[1:]
        folds.append((train, random.permutation(np.flatnonzero(fold_of == fold))))
    serial = np.arange(len(rows), dtype=int if seed % 2 else float)
    return {
        "X": np.column_stack([serial, serial % 3]),
        "y": np.array(classes)[codes],
        "folds": folds,
    }


def marked_datasets(*alphabets: Sequence[Any]) -> st.SearchStrategy[dict[str, Any]]:
    return st.builds(
        marked_data,
        classes=st.sampled_from(alphabets),
        k=st.integers(2, 4),
        extra=st.integers(0, 12),
        seed=st.integers(0, 99),
        trim=st.booleans(),
    )


def fixed_datasets(*alphabets: Sequence[Any]) -> list[dict[str, Any]]:
    """Return data large enough that no wrong method gives the right figures by luck."""
    shapes = [(3, 30, False), (2, 17, True), (4, 21, True), (3, 11, False)]
    return [
        marked_data(alphabets[seed % len(alphabets)], k, extra, seed, trim)
        for seed, (k, extra, trim) in enumerate(shapes)
    ]


def leave_one_out(classes: Sequence[Any]) -> dict[str, Any]:
    data = marked_data(classes, k=2, extra=1, seed=0, trim=False)
    return data | {"folds": list(model_selection.LeaveOneOut().split(data["X"]))}


@dataclass
class Fit:
    """One call of a spy's fit, and what was then asked of it. Rows are given by their marks."""

    classes: list[list[int]]
    settings: dict[str, Any]
    refit: bool
    asked: list[int] = field(default_factory=list)
    methods: set[str] = field(default_factory=set)

    @property
    def rows(self) -> Counter[int]:
        return Counter(row for members in self.classes for row in members)


def fits_of(answer: Answer) -> list[Fit]:
    fits: dict[str, Fit] = {}
    for entry in answer.journal:
        if "fit" in entry:
            fits[entry["fit"]] = Fit(entry["classes"], entry["settings"], entry["refit"])
        elif entry.get("use") in fits:
            fits[entry["use"]].asked += entry["rows"]
            fits[entry["use"]].methods.add(entry["method"])
    return list(fits.values())


def require_fresh_clones(answer: Answer) -> None:
    for fit in fits_of(answer):
        answer.require(not fit.refit, "fitted the same model twice.", NO_CLONE)
        answer.require(
            fit.settings["tag"] is not None, "fitted a model without its settings.", SETTINGS_LOST
        )


@contextlib.contextmanager
def watching_folds(
    answer: Answer, X: np.ndarray, folds: Folds, scores_train: bool = False
) -> Iterator[None]:
    """If the block finds a wrong value, say instead which rows were misused, if any were."""
    try:
        yield
    except Failure as failure:
        if failure.status == "failed":
            for number, fit in enumerate(fits_of(answer)):
                _check_rows(answer, fit, number, np.array(marks(X)), folds, scores_train)
            if not failure.mistake:
                require_fresh_clones(answer)
        raise
    require_fresh_clones(answer)


def _check_rows(
    answer: Answer, fit: Fit, number: int, marked: np.ndarray, folds: Folds, scores_train: bool
) -> None:
    sides = [(set(marked[train].tolist()), set(marked[test].tolist())) for train, test in folds]
    fitted, asked = set(fit.rows), set(fit.asked)
    if not asked or not fitted <= set(marked.tolist()):
        return
    # A fit belongs to the fold whose rows it used, or else to the one whose turn it is.
    in_turn = [(number + step) % len(folds) for step in range(len(folds))]
    fold = next((i for i in in_turn if fitted == sides[i][0] or asked == sides[i][1]), in_turn[0])
    (train, test), name = sides[fold], f"fold {fold + 1}" if len(folds) > 1 else "the model"

    if fitted == train:
        seen = len(asked & train)
        finding = f"went wrong: {name} was scored on {seen} of its own {len(train)} training rows."
        answer.require(scores_train or not seen, finding, SCORED_ON_TRAINING_ROWS)
    elif fitted == test and (asked == train or scores_train):
        answer.fail(f"went wrong: {name} was fitted on its test side.", SIDES_SWAPPED)
    elif fitted & test and fitted & asked:
        leaked = f"{len(fitted & test)} of its own {len(test)} test rows"
        answer.fail(f"went wrong: {name} was fitted on {leaked}.", TRAINED_ON_TEST_ROWS)
    else:
        used, given = (np.flatnonzero(np.isin(marked, list(side))) for side in (fitted, train))
        rows = f"the rows {show(used)}, not on its training rows {show(given)}"
        answer.fail(f"went wrong: {name} was fitted on {rows}.", FOLDS_IGNORED)
