"""`autograder kaggle`: a submission file from the student's own two Titanic functions."""

from pathlib import Path
from typing import Annotated

import typer

from autograder.checks import Workbench

from .. import datasets
from .probes import submit

NEXT = """\
To upload it, sign in at https://www.kaggle.com/competitions/titanic, join the
contest, and choose "Submit Prediction".
Kaggle scores other passengers, so its score will differ from yours here. It is
often a few points lower, and that does not mean that your file is wrong."""


def kaggle(
    work: Workbench,
    out: Annotated[Path | None, typer.Option(help="Default: submission.csv.")] = None,
) -> str:
    """Fit the student's model on all labelled passengers, and predict the others."""
    # A model under the accuracy target may still be submitted, but a malformed file may not.
    work.require_passing("kaggle_submission")
    X, y, unlabelled = datasets.titanic()
    doing = "used on Kaggle's passengers"
    answer = work.code("build_model").probe(submit, doing, X=X, y=y, others=unlabelled)
    table = answer.read(lambda frame: frame[["PassengerId", "Survived"]])
    path = out or work.folder / "submission.csv"
    work.write(path, table.to_csv(index=False, lineterminator="\n"))
    return f"Wrote predictions for {len(table)} passengers to {path}.\n\n{NEXT}"
