"""What runs beside the student's code in `project`."""

import json
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from autograder.probes import apply, other_task, reseed

MODEL = "model.joblib"
IN_USE, AFTERWARDS = "in use", "afterwards"

# A worker knows the student's files as the package `exercises`, and so joblib names them that way.
# Here that package is the saved folder, and never one that a checkout or PYTHONPATH could supply.
FRESH_PYTHON = """
import json, os, sys, traceback, types
sys.path.insert(0, os.getcwd())
sys.modules["exercises"] = types.ModuleType("exercises")
sys.modules["exercises"].__path__ = [os.getcwd()]
import joblib, numpy, pandas
try:
    stage = "load"
    model = joblib.load("model.joblib")
    stage = "predict"
    found = {"said": numpy.asarray(model.predict(pandas.read_csv("new_rows.csv"))).tolist()}
except Exception as error:
    found = {"stage": stage, "error": traceback.format_exception_only(error)[0].strip()}
    if isinstance(error, ModuleNotFoundError) and error.name:
        found["lacks"] = error.name.removeprefix("exercises.")
with open("outcome.json", "w") as file:
    json.dump(found, file, default=str)
"""


def train_then_ask(
    _: Any, table: pd.DataFrame, batches: dict[str, pd.DataFrame], with_scores: bool = False
) -> dict[str, Any] | None:
    """Return what train_model(table) says of each batch, whichever task is being checked."""
    try:
        train = other_task("train_model")
    except KeyError:
        return {"undefined": True}
    reseed()
    model = apply(train, table=table)
    if model is None:
        return None
    if not hasattr(model, "predict"):
        return {"type": type(model).__name__}
    found: dict[str, Any] = {}
    for name, rows in batches.items():
        reseed()
        try:
            found[name] = model.predict(rows.copy())
        except Exception as error:
            # Only the empty column tells these two batches apart.
            if name == IN_USE and AFTERWARDS in found:
                return {"needs_late": type(error).__name__}
            raise
    if with_scores and hasattr(model, "predict_proba"):
        found["scores"] = np.asarray(model.predict_proba(batches[IN_USE].copy()))[..., -1]
    elif with_scores and hasattr(model, "decision_function"):
        found["scores"] = model.decision_function(batches[IN_USE].copy())
    return found


def most_changed_by_chance(_: Any, table: pd.DataFrame, rows: pd.DataFrame) -> int:
    """Return on how many rows train_model disagrees with itself, if it has no fixed seed."""
    reseed()
    models = [apply(other_task("train_model"), table=table.copy()) for _ in range(4)]
    first, *others = (np.asarray(model.predict(rows.copy())) for model in models)
    return max(int(np.sum(first != other)) for other in others)


def claim(estimate: Callable[..., Any], table: pd.DataFrame) -> Any:
    reseed()
    return apply(estimate, table=table)


def save_move_and_load(save: Callable[..., Any], table: pd.DataFrame, rows: pd.DataFrame) -> Any:
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        first, moved = Path(scratch, "saved"), Path(scratch, "elsewhere")
        first.mkdir()
        reseed()
        apply(save, table=table, folder=first)
        if not (first / MODEL).is_file():
            return {"files": sorted(path.name for path in first.glob("*"))}
        shutil.move(first, moved)
        rows.to_csv(moved / "new_rows.csv", index=False)
        command = [sys.executable, "-c", FRESH_PYTHON]
        ended = subprocess.run(command, cwd=moved, stdin=subprocess.DEVNULL, capture_output=True)
        if not (outcome := moved / "outcome.json").is_file():
            return {"stage": "load", "error": f"it ended with exit code {ended.returncode}"}
        return json.loads(outcome.read_text())


def train_on_file(
    train: Callable[..., Any], X: pd.DataFrame, y: Any, table: pd.DataFrame, thing: str
) -> Any:
    """For exploring: train on all that the raw file holds about the things in X."""
    reseed()
    return apply(train, table=table[table[thing].isin(X[thing])].copy())
