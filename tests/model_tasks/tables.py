"""A table, and exercises and answers for it."""

import numpy as np
import pandas as pd

from autograder.authoring.declaring import DECLARATION
from autograder.authoring.model_tasks import prepare


def customers(rows=300):
    """Words, gaps, free text, a serial number, an amount and a class that follow from them."""
    rng = np.random.default_rng(0)
    plan, age = rng.choice(["basic", "plus", "pro"], rows), rng.integers(18, 80, rows)
    income = rng.normal(40_000, 9000, rows).round(2)
    spend = 3 * age + 80 * (plan == "pro") + rng.normal(0, 15, rows)
    return pd.DataFrame(
        {
            "id": range(1, rows + 1),
            "plan": plan,
            "age": np.where(rng.random(rows) < 0.03, np.nan, age),
            "income": income,
            "remark": [f"called about bill {n}" if n % 9 else "" for n in range(rows)],
            "spend": spend.round(1),
            "left": np.where(spend + rng.normal(0, 15, rows) > 215, "yes", "no"),
        }
    )


def exercise(solution, **arguments):
    listed = ", ".join(f"{name}={value!r}" for name, value in arguments.items())
    return (
        f"from autograder.authoring import model\n\n@model({listed})\ndef build_model():\n"
        f'    """Return a model."""\n    ### BEGIN SOLUTION\n    {solution}\n    ### END SOLUTION\n'
    )


def prepared(text, folder):
    names = {}
    exec(IMPORTS + text, names)
    function = names["build_model"]
    return prepare(getattr(function, DECLARATION), function, "own", folder)


def answer(model):
    return f"{IMPORTS}\ndef build_model():\n    return {model}\n"


IMPORTS = """
from sklearn.compose import make_column_transformer
from sklearn.dummy import DummyClassifier, DummyRegressor
from sklearn.impute import SimpleImputer
from sklearn.linear_model import Lasso, LinearRegression, LogisticRegression, Ridge
from sklearn.neighbors import KNeighborsRegressor
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder, StandardScaler
from sklearn.svm import SVC, SVR
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor

def on(last, numbers=("age", "income"), words=("plan",), scaler=StandardScaler()):
    filled = make_pipeline(SimpleImputer(), scaler)
    columns = make_column_transformer((filled, list(numbers)), (OneHotEncoder(), list(words)))
    return make_pipeline(columns, last)
"""
