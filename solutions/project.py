"""# A project of your own
The lesson.
"""

from pathlib import Path

import joblib
import numpy as np
import pandas as pd
from sklearn.base import BaseEstimator

# Your data is made from this code. Do not change it, and do not share it.
DATA_CODE = "sample21"


def findings() -> dict:
    """Read project_brief.md, look at project_data.csv, and return what you found as a dict.

    For example, for another file:

        {"rows": 1200, "positive_share": 0.183, "distinct": 950, "late_column": "repair_minutes"}

    - "rows" is the number of rows in the file, just as it is.
    - "positive_share" is the share of those rows whose label is 1. Give at least three decimals.
    - "distinct" is the number of different people or things that the rows are about.
    - "late_column" is the name of the column, apart from the label, that is not yet known when
      the model is asked.
    """
    ### BEGIN SOLUTION
    table = pd.read_csv("project_data.csv")
    return {
        "rows": len(table),
        "positive_share": np.mean(table["came_back"]),
        "distinct": table["patient"].nunique(),
        "late_column": "lab_tests",
    }
    ### END SOLUTION


def train_model(table: pd.DataFrame) -> BaseEstimator:
    """Return a fitted model whose errors cost little, by the costs in your brief.

    `table` is your file as pd.read_csv gives it, with the label, or some of its rows. The model's
    predict gets new rows, not cleaned and without the label. It must give 0 or 1 for each row.

    The model is judged in use: by its mean cost per row, on new rows as the brief describes them.
    The target comes from what a sound, simple model reaches on your data, with room to spare.
    The check shows it. For example, if the same answer for every row costs 20 at best, and a
    logistic regression costs 10, the target is at most 14.

    - Learn from `table`, and do not change it. It can have any index.
    - A prediction must not depend on the row's serial number, or on a column that is not yet known.
    - If the brief says that a column is typed by hand, its capitals and spaces must not matter.
    - A row must get the same prediction alone as together with other rows.
    """
    ### BEGIN SOLUTION
    from sklearn.compose import ColumnTransformer
    from sklearn.impute import SimpleImputer
    from sklearn.linear_model import LogisticRegression
    from sklearn.model_selection import FixedThresholdClassifier
    from sklearn.pipeline import make_pipeline
    from sklearn.preprocessing import FunctionTransformer, OneHotEncoder, StandardScaler

    for_pressure = make_pipeline(SimpleImputer(missing_values=-1), StandardScaler())
    for_others = make_pipeline(SimpleImputer(), StandardScaler())
    for_text = make_pipeline(
        FunctionTransformer(pd.DataFrame.map, kw_args={"func": str.strip}),
        FunctionTransformer(pd.DataFrame.map, kw_args={"func": str.lower}),
        OneHotEncoder(),
    )
    columns = ColumnTransformer(
        [
            ("pressure", for_pressure, ["blood_pressure"]),
            ("others", for_others, ["doctor_visits", "walk_metres", "oxygen"]),
            ("text", for_text, ["ward", "help"]),
        ]
    )
    patients = table.drop_duplicates("patient")
    chain = make_pipeline(columns, LogisticRegression())
    nurse = FixedThresholdClassifier(chain, threshold=50 / (50 + 400))
    return nurse.fit(patients.drop(columns="came_back"), patients["came_back"])
    ### END SOLUTION


def expected_cost(table: pd.DataFrame) -> float:
    """Return the mean cost per row that you expect from your train_model(table) in use.

    For example, 3 misses that cost 50 and 10 false alarms that cost 5, in 100 rows, give 2.0.

    The grader measures the true cost on new rows. Your number passes if chance can explain the
    difference: the chance in a fair test on a quarter of the people or things in your file.
    Here your number must be honest. It does not have to be low.

    - Work the number out from `table`. The grader also gives you your table with random labels,
      and your number must be honest for that one too.
    - Do not change `table`.
    """
    ### BEGIN SOLUTION
    from sklearn.model_selection import KFold

    patients, total = table.drop_duplicates("patient"), 0
    for fitted_on, tested_on in KFold().split(patients):
        test = patients.iloc[tested_on]
        said = train_model(patients.iloc[fitted_on]).predict(test.drop(columns="came_back"))
        total += 400 * (said < test["came_back"]).sum() + 50 * (said > test["came_back"]).sum()
    return total / len(patients)
    ### END SOLUTION


def save_model(table: pd.DataFrame, folder: Path) -> None:
    """Save your train_model(table) with joblib, as the file model.joblib inside `folder`.

    The folder exists, and is empty. Afterwards the grader moves it, and starts a new Python
    there, which has neither your code nor your data. For example, it does this:

        model = joblib.load("model.joblib")
        model.predict(pd.read_csv("new_rows.csv"))

    - The new rows are not cleaned, and have no label.
    - The predictions must be those of your train_model(table).
    - If the model needs a .py file of your own, write that file into the folder too.
    - Do not change `table`.
    """
    ### BEGIN SOLUTION
    nurse = train_model(table)
    joblib.dump(nurse, folder / "model.joblib")
    ### END SOLUTION
