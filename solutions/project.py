"""# A project of your own

Until now, the data came to you clean, and someone had chosen the measure. In this module you get
a messy file and a short **brief**, as you would at work. Nobody else has the same file. The data
is made up, but its troubles are those of real data.

To get your files, run `autograder start project`. It writes a code into your exercise file, and
makes `project_data.csv` and `project_brief.md` from that code. Read the brief first.

This lesson works through another file, about hired bikes. Your file has other columns, and only
some of the same troubles. So copy the way of thinking, and not the code.

## The brief for the bikes

A city wants to know which bikes will break down today. The model is asked each morning, before
the bike is hired.

| column | what it holds | when it is known |
|---|---|---|
| `hire_no` | a serial number of the row | when the row is saved |
| `bike` | which bike the row is about | from the start |
| `kind`, `weight` | what sort of bike it is | from the start |
| `station` | where it stands, typed by hand | in the morning |
| `age_months`, `km_ridden` | how much it has been used | in the morning |
| `tyre_pressure` | from 300 to 460 kPa | in the morning |
| `repair_minutes` | minutes of work on the bike | the next day |
| `broke_down` | the label: 1 or 0 | in the evening |

## Open the file, and look

`pd.read_csv` reads a file into a frame. For your own file, write
`pd.read_csv("project_data.csv")`. The bikes come with the kit, so here `data_file` finds them.

```pycon
>>> import numpy as np
>>> import pandas as pd
>>> from autograder.data import data_file
>>> bikes = pd.read_csv(data_file("project", "bikes.csv"))
>>> bikes.shape
(1547, 10)
>>> print(round(bikes["broke_down"].mean(), 3))
0.136
```

The mean of a column of 0 and 1 is the share of 1. Always begin with these three views. Try them
in a script or a notebook cell:

```python
bikes.info()
print(bikes.head(10).to_string())
print(bikes.describe().to_string())
```

`info` gives each column's type, and how many of its cells are filled. `head` gives the first rows.
`describe` gives the lowest, middle and highest value of each column of numbers. Without
`to_string`, pandas may hide some columns behind `...`.

## Five troubles, and how to find them

**A code for a missing value.** Some programs write -1 or 999 where nothing was measured. Compare
the lowest and highest values with the brief:

```pycon
>>> print(bikes["tyre_pressure"].describe()[["min", "50%", "max"]].to_dict())
{'min': -1.0, '50%': 375.0, 'max': 450.0}
```

No tyre has a pressure of -1. A model would take it for a very flat tyre. A plot shows such things
at once:

```python
import matplotlib.pyplot as plt
bikes["tyre_pressure"].hist(bins=50)
plt.show()
```

![Left: the bar at -1 is a code. Right: the repairs give the label away.](two_troubles.png)

**One category in several spellings.** `value_counts` counts each value of a column:

```pycon
>>> len(bikes["station"].value_counts())
16
>>> print(sorted(bikes["station"].str.strip().str.lower().unique()))
['harbour', 'hill', 'market', 'park']
```

For Python, `"hill"`, `"HILL"` and `"hill "` are three different words.

**Repeated rows of one thing.** `nunique` counts the different values:

```pycon
>>> len(bikes), bikes["bike"].nunique()
(1547, 700)
```

So many bikes have several rows. If one row of a bike is for training and another for testing,
the model can simply remember that bike. The test then looks better than it is.

**A column that is known only afterwards.** Compare the columns' means for the two labels:

```pycon
>>> means = bikes.groupby("broke_down")[["repair_minutes", "hire_no"]].mean()
>>> print(means["repair_minutes"].round().tolist())
[9.0, 58.0]
```

This looks like a wonderful column. But the brief says that it is known the next day. In the
morning it is empty, and a model that leans on it is lost. This is **leakage**: the model learns
from something that it will not have in use. Only the brief can tell you. Ask of every column:
is this known at the moment when the model is asked?

**A serial number that follows the label.**

```pycon
>>> print(means["hire_no"].round().tolist())
[10673.0, 11414.0]
```

The rows of broken bikes were added to the file later, so their numbers are higher. That is a fact
about the file, and not about bikes. Leave out serial numbers and names.

You can now do the task `findings`.

## Check yourself

**1.** Your first model is right on 99% of the test rows. What do you do next?

> **Answer.** Look for leakage. Real questions are seldom that easy. Find the column that the
> model leans on, and read in the brief when it becomes known.

**2.** Why not just delete the rows that have -1?

> **Answer.** New rows will have -1 too, and the model must give an answer for each of them.

# From costs to a model in use

For the bikes, a **miss** costs 225: the model says 0, and the bike breaks down. A **false alarm**
costs 25: a good bike goes to the workshop. Accuracy counts both errors alike, so it is the wrong
measure here. We use the **mean cost** per row:

```pycon
>>> def mean_cost(truth, said):
...     misses = np.sum((truth == 1) & (said == 0))
...     false_alarms = np.sum((truth == 0) & (said == 1))
...     return float(225 * misses + 25 * false_alarms) / len(truth)
>>> y = bikes["broke_down"]
>>> round(mean_cost(y, 0)), round(mean_cost(y, 1))
(31, 22)
```

Those are the costs of always saying 0, and of always saying 1. A useful model must beat both.

## Clean inside the model

New rows arrive as messy as the old ones. If you clean only your table, nobody cleans the new
rows. So each cleaning step must be part of the pipeline.

```pycon
>>> from sklearn.compose import make_column_transformer
>>> from sklearn.impute import SimpleImputer
>>> from sklearn.linear_model import LogisticRegression
>>> from sklearn.pipeline import make_pipeline
>>> from sklearn.preprocessing import FunctionTransformer, OneHotEncoder, StandardScaler
>>> strip = FunctionTransformer(pd.DataFrame.map, kw_args={"func": str.strip})
>>> lower = FunctionTransformer(pd.DataFrame.map, kw_args={"func": str.lower})
>>> words = make_pipeline(strip, lower, OneHotEncoder(handle_unknown="ignore"))
>>> plain = make_pipeline(SimpleImputer(), StandardScaler())
>>> coded = make_pipeline(SimpleImputer(missing_values=-1), StandardScaler())
>>> columns = make_column_transformer(
...     (plain, ["age_months", "km_ridden", "weight"]),
...     (coded, ["tyre_pressure"]),
...     (words, ["kind", "station"]),
... )
>>> chances = make_pipeline(columns, LogisticRegression())
```

- `make_column_transformer` is a `ColumnTransformer` that names its steps by itself. It drops each
  column that you do not list. So the serial number, the bike and the late column are gone.
- `missing_values=-1` tells the imputer that -1 is the gap to fill.
- `pd.DataFrame.map` applies a function to every cell, and `kw_args` says which function.
  `str.strip` removes the spaces around a word, and `str.lower` makes its letters small.

## Choose the threshold from the costs

Say that a bike breaks down with the chance `p`. Hiring it out costs `225 * p` on average. Sending
it to the workshop costs `25 * (1 - p)`. The two are equal at `p = 25 / (25 + 225)`, which is 0.1.
So we should say 1 from a chance of 0.1, and not from 0.5, as `predict` does by itself.

`FixedThresholdClassifier` wraps a model, and gives its `predict` another threshold:

```pycon
>>> from sklearn.model_selection import FixedThresholdClassifier
>>> model = FixedThresholdClassifier(
...     chances, threshold=25 / (25 + 225), response_method="predict_proba"
... )
>>> X = bikes.drop(columns="broke_down")
>>> model = model.fit(X, y)
```

This works if the model's chances are about true. Logistic regression usually gives such chances.
Deep trees do not, so give a forest a setting such as `min_samples_leaf=20`.

You can now do `train_model`.

## Say how well it will do

People will plan with your number, so it must be honest. Test as the model will be used: on bikes
that it has never seen. `GroupKFold` keeps all the rows of one **group**, here one bike, in one
fold:
```pycon
>>> from sklearn.base import clone
>>> from sklearn.model_selection import GroupKFold
>>> def honest_cost(model):
...     costs = []
...     for train, test in GroupKFold(5).split(X, y, groups=X["bike"]):
...         fitted = clone(model).fit(X.iloc[train], y.iloc[train])
...         costs.append(mean_cost(y.iloc[test], fitted.predict(X.iloc[test])))
...     return float(np.mean(costs))
>>> honest_cost(model) < mean_cost(y, 1) < honest_cost(chances)
True
```

With its threshold, the model beats always saying 1. With the usual 0.5, it does not.

If the repeated rows are only copies, there is a simpler way. `bikes.drop_duplicates("bike")` keeps
one row for each bike, and then a plain `KFold` is honest too.

You can now do `expected_cost`. There, each fold can call your own `train_model`.

## Save it

`joblib.dump` writes a fitted model to a file, and `joblib.load` reads it in another program:

```pycon
>>> import tempfile
>>> from pathlib import Path
>>> import joblib
>>> with tempfile.TemporaryDirectory() as name:
...     path = Path(name) / "bikes.joblib"
...     written = joblib.dump(model, path)
...     print(joblib.load(path).predict(X.head(3)))
[0 0 0]
```

The file holds what the model has learned, but no code. For a function of your own, it holds only
the name, and the other program cannot find that. So build the model from the library's own steps,
or put your function in a small `.py` file that goes with the model. Load only files that you
trust: loading one can run any code.

You can now do `save_model`. After that, the last page shows how to work with no kit at all.

## Check yourself

**1.** A miss becomes twice as costly. Does the best threshold go up or down?

> **Answer.** Down. It is now worth more false alarms to avoid one miss.

**2.** One test says that the cost is 5, and a test by groups says 12. Which do you report?

> **Answer.** 12. In use, every bike is new to the model, and only the test by groups is like that.

## Look inside your model

The weights in `coef_` show what a linear model leans on. The strongest column should make sense:

```pycon
>>> weights = chances.fit(X, y)[-1].coef_[0]
>>> first_four = ["age_months", "km_ridden", "weight", "tyre_pressure"]
>>> print(first_four[np.abs(weights[:4]).argmax()])
tyre_pressure
```

`autograder explore project` opens a page that does this for your own model.
`autograder history project` lists your earlier models.

**A question for the explore page.** Which column does your model lean on most? Is that column
known when the model is asked?

# A table of your own

You do not need the kit any more. Take any table with a column that you want to predict, and
install `pandas` and `scikit-learn`. There is no grader now, and nobody gives you a brief. So
write one first:

1. What is one row? Can one person or thing have several rows?
2. At what moment will the model be asked? Which columns are known by then?
3. What does a miss cost, and what does a false alarm cost? A rough guess is better than none.

Then follow the same steps as in the project. The example below is a tiny made-up table of library
loans, of which some came back late. For your own, start with `pd.read_csv("your_file.csv")`.
If that gives only one column, add `sep=";"`. If numbers have a comma, add `decimal=","`.

```pycon
>>> import numpy as np
>>> import pandas as pd
>>> days = np.arange(400) % 28
>>> table = pd.DataFrame({
...     "reader": np.arange(400) // 2,
...     "days": days,
...     "shelf": ["crime", "travel", "poetry", "crime"] * 100,
...     "returned": np.where((days > 21) | (np.arange(400) % 50 == 0), "late", "on time"),
... })
```

**1. Look**, with `info`, `describe`, `value_counts` and a plot. Search for the five troubles. If a
column of numbers has the type of text, some cell holds a word such as `"?"`. Then read the file
again with `na_values=["?"]`.

**2. Make the label 0 or 1, and list the columns that are allowed.** Drop rows that have no label.

```pycon
>>> table = table.dropna(subset=["returned"])
>>> y = (table["returned"] == "late").astype(int)
>>> number_columns, word_columns = ["days"], ["shelf"]
>>> X, groups = table[number_columns + word_columns], table["reader"]
>>> MISS, FALSE_ALARM = 4, 1
```

**3. Put test rows aside,** and do not look at them until the end. If each row is a different
thing, use `groups = pd.Series(range(len(table)))`. If the model must predict the future, test on
the latest rows in place of random ones.

```pycon
>>> from sklearn.model_selection import GroupShuffleSplit
>>> splitter = GroupShuffleSplit(n_splits=1, test_size=0.25, random_state=0)
>>> train, test = next(splitter.split(X, y, groups))
```

**4. Build one pipeline,** from the raw columns to the decision. In a real table, a word can be
missing too. The first step for words turns an empty cell into the word `"nan"`.

```pycon
>>> from sklearn.compose import make_column_transformer
>>> from sklearn.impute import SimpleImputer
>>> from sklearn.linear_model import LogisticRegression
>>> from sklearn.model_selection import FixedThresholdClassifier
>>> from sklearn.pipeline import make_pipeline
>>> from sklearn.preprocessing import FunctionTransformer, OneHotEncoder, StandardScaler
>>> words = make_pipeline(
...     FunctionTransformer(pd.DataFrame.map, kw_args=dict(func=str)),
...     FunctionTransformer(pd.DataFrame.map, kw_args=dict(func=str.strip)),
...     FunctionTransformer(pd.DataFrame.map, kw_args=dict(func=str.lower)),
...     OneHotEncoder(handle_unknown="ignore"),
... )
>>> columns = make_column_transformer(
...     (make_pipeline(SimpleImputer(), StandardScaler()), number_columns),
...     (words, word_columns),
... )
>>> model = FixedThresholdClassifier(
...     make_pipeline(columns, LogisticRegression(max_iter=1000)),
...     threshold=FALSE_ALARM / (FALSE_ALARM + MISS),
...     response_method="predict_proba",
... )
```

**5. Compare and improve on the training rows only.** Start with the two constant answers.

```pycon
>>> from sklearn.model_selection import GroupKFold, cross_val_predict
>>> def mean_cost(truth, said):
...     return float(np.mean(MISS * (truth > said) + FALSE_ALARM * (truth < said)))
>>> X_train, y_train = X.iloc[train], y.iloc[train]
>>> said = cross_val_predict(model, X_train, y_train, groups=groups.iloc[train], cv=GroupKFold(5))
>>> mean_cost(y_train, said) < min(mean_cost(y_train, 0), mean_cost(y_train, 1))
True
```

**6. Test once,** and report that number, even if it is disappointing. With few test rows it can
be far off by chance, so also say how many there were.

```pycon
>>> model = model.fit(X_train, y_train)
>>> cost = mean_cost(y.iloc[test], model.predict(X.iloc[test]))
>>> len(test), cost < 0.5
(100, True)
```

**7. Fit on all the rows, and save.** Write down your version of scikit-learn too, because a saved
model needs the same one.

```python
import joblib
joblib.dump(model.fit(X, y), "model.joblib")

# Later, in any other program:
model = joblib.load("model.joblib")
print(model.predict(pd.read_csv("new_rows.csv")))
```

Read new rows just as you read your table, with the same `sep`, `decimal` and `na_values`.

If the rows are about people, also work out the cost for each group of them, such as by age. A
model that is good on average can still be unfair to some.

## Read more in the user guide

- [Common pitfalls, and leakage](https://scikit-learn.org/stable/common_pitfalls.html)
- [Choosing the threshold](https://scikit-learn.org/stable/modules/classification_threshold.html)
- [Folds for grouped data](https://scikit-learn.org/stable/modules/cross_validation.html#group-cv)
- [Saving a model](https://scikit-learn.org/stable/model_persistence.html)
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
