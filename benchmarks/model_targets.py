"""How the targets of `@model` treat other people's models. See docs/model-tasks.md.

python benchmarks/model_targets.py [SPLITS]
"""

import collections
import functools
import io
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np
from sklearn import datasets, dummy, ensemble, linear_model, naive_bayes, neighbors, svm, tree
from sklearn import discriminant_analysis as discriminant
from sklearn.base import clone
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from autograder.authoring.declaring import ModelTask
from autograder.authoring.model_targets import Rows, answers_of
from autograder.authoring.model_tasks import prepare
from autograder.checks.figures import figure_of
from autograder.checks.table_model import read_rows
from autograder.course.model import REGRESSION_FIGURES, sign_of

CASES = [
    ("diabetes", "R2"),
    ("diabetes", "MAE"),
    ("wine", "accuracy"),
    ("iris", "accuracy"),
    ("breast_cancer", "F1"),
    ("breast_cancer", "AUC"),
]
# None is a model that the kit itself tries when it sets a target.
REGRESSORS = {
    "sound": [
        linear_model.LassoCV(),
        linear_model.HuberRegressor(max_iter=500),
        neighbors.KNeighborsRegressor(20, weights="distance"),
        svm.SVR(C=50),
        ensemble.ExtraTreesRegressor(60, min_samples_leaf=3),
        ensemble.GradientBoostingRegressor(max_depth=2, learning_rate=0.05),
    ],
    "weak": [
        tree.DecisionTreeRegressor(),
        tree.DecisionTreeRegressor(max_depth=1),
        neighbors.KNeighborsRegressor(1),
        linear_model.Ridge(alpha=3000),
    ],
    "constant": [dummy.DummyRegressor(), dummy.DummyRegressor(strategy="median")],
}
CLASSIFIERS = {
    "sound": [
        discriminant.LinearDiscriminantAnalysis(),
        naive_bayes.GaussianNB(),
        neighbors.KNeighborsClassifier(9, weights="distance"),
        svm.SVC(kernel="linear"),
        ensemble.ExtraTreesClassifier(60),
        ensemble.GradientBoostingClassifier(n_estimators=40),
    ],
    "weak": [tree.DecisionTreeClassifier(max_depth=1), svm.SVC(gamma=100)],
    "constant": [dummy.DummyClassifier(), dummy.DummyClassifier(strategy="constant", constant=1)],
}


def ridge() -> Any:
    return linear_model.Ridge(alpha=0.1)


def logistic() -> Any:
    return make_pipeline(StandardScaler(), linear_model.LogisticRegression())


def verdicts(name: str, figure: str, split: int, folder: Path) -> Iterator[tuple[str, bool, bool]]:
    """Yield each model's kind, and whether it passes at home and on the private rows."""
    frame = getattr(datasets, f"load_{name}")(as_frame=True).frame
    # The split follows the rows' content, so a constant column gives another one.
    (frame.assign(split=split) if split else frame).to_csv(folder / "table.csv", index=False)
    is_regression, sign = figure in REGRESSION_FIGURES, sign_of(figure)
    declared = ModelTask(1, "table.csv", "target", figure, None, None, (), 60)
    prepared = prepare(declared, ridge if is_regression else logistic, name, folder)
    parts = [Rows(*read_rows(io.BytesIO(one), "target", ())) for one in prepared.files.values()]
    target = sign * prepared.keys["target"]
    slack = float(prepared.rules.rpartition(",")[2].strip(" )\n"))
    for kind, models in (REGRESSORS if is_regression else CLASSIFIERS).items():
        for last in models:
            model = make_pipeline(StandardScaler(), last)
            answers = answers_of(functools.partial(clone, model), figure, parts)
            home, private = (
                sign * figure_of(figure, part.y, np.asarray(one))
                for part, one in zip(parts[1:], answers, strict=True)
            )
            yield kind, home >= target - 1e-12, private >= target - slack - 1e-12


def main(splits: int) -> None:
    print("| table | figure | sound pass | weak pass | constants pass | pass at home, then fail |")
    print("|---|---|---|---|---|---|")
    for name, figure in CASES:
        tried: collections.Counter[str] = collections.Counter()
        passed: collections.Counter[str] = collections.Counter()
        surprised = 0
        with tempfile.TemporaryDirectory() as folder:
            for split in range(splits):
                for kind, at_home, in_private in verdicts(name, figure, split, Path(folder)):
                    tried[kind] += 1
                    # A constant must fail each part alone, or memorising the home rows would pay.
                    passed[kind] += at_home or (kind == "constant" and in_private)
                    surprised += at_home and not in_private
        counts = " | ".join(f"{passed[kind]} of {tried[kind]}" for kind in tried)
        print(f"| {name} | {figure} | {counts} | {surprised} of {passed.total()} |", flush=True)


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 10)
