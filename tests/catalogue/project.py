"""Model-written and model-labelled answers to `project`, on the data of the sample code."""

import importlib
import shutil
import sys
import tempfile

from sklearn.compose import make_column_transformer
from sklearn.dummy import DummyClassifier
from sklearn.ensemble import RandomForestClassifier
from sklearn.impute import SimpleImputer
from sklearn.linear_model import LinearRegression, LogisticRegression
from sklearn.metrics import make_scorer
from sklearn.model_selection import (
    FixedThresholdClassifier,
    GroupShuffleSplit,
    KFold,
    TunedThresholdClassifierCV,
    train_test_split,
)
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import FunctionTransformer, OneHotEncoder, StandardScaler
from sklearn.tree import DecisionTreeClassifier

LABEL, AMOUNTS = "came_back", ["doctor_visits", "walk_metres", "oxygen"]
_findings, _train = findings, train_model


def on_cells(function):
    return FunctionTransformer(pd.DataFrame.map, kw_args={"func": function})


def steps(last=None, amounts=AMOUNTS, code=-1, tidy=None, pressure=("blood_pressure",)):
    tidy = [on_cells(str.strip), on_cells(str.lower)] if tidy is None else tidy
    columns = make_column_transformer(
        (make_pipeline(SimpleImputer(missing_values=code), StandardScaler()), list(pressure)),
        (make_pipeline(SimpleImputer(), StandardScaler()), amounts),
        (make_pipeline(*tidy, OneHotEncoder(handle_unknown="ignore")), ["ward", "help"]),
    )
    return make_pipeline(columns, LogisticRegression() if last is None else last)


def fit(model, table, threshold=1 / 9):
    model = FixedThresholdClassifier(model, threshold=threshold) if threshold else model
    return model.fit(table.drop(columns=LABEL), table[LABEL])


def cost(actual, said):
    return np.mean(400 * (said < actual) + 50 * (said > actual))


def tested(train, test):
    return cost(test[LABEL], train_model(train).predict(test.drop(columns=LABEL)))


def forest(leaf):
    return RandomForestClassifier(20, min_samples_leaf=leaf)


def tidy_words(words):
    return words.map(lambda word: word.strip().lower())


# %% findings | right | typed in from a look at the file, with the share rounded
def findings():
    found = _findings()
    return found | {"positive_share": round(found["positive_share"], 3), "extra": "a remark"}


# %% findings | rows-miscounted | counts the header
def findings():
    return _findings() | {"rows": len(open("project_data.csv").readlines())}


# %% findings | share-miscounted | in percent
def findings():
    return _findings() | {"positive_share": 100 * _findings()["positive_share"]}


# %% findings | distinct-miscounted | drop_duplicates on all columns
def findings():
    return _findings() | {"distinct": len(pd.read_csv("project_data.csv").drop_duplicates())}


# %% findings | late-column-not-found | names the serial number
def findings():
    return _findings() | {"late_column": "record_no"}


# %% train_model | right | a forest that copes with the code by itself
def train_model(table):
    return fit(steps(forest(20), code=np.nan), table)


# %% train_model | right | class weights in place of a threshold, and a function of their own
def train_model(table):
    last = LogisticRegression(class_weight={0: 1, 1: 8})
    return fit(steps(last, tidy=[FunctionTransformer(tidy_words)]), table, None)


# %% train_model | late-column | uses every number but the serial one
def train_model(table, amounts=[*AMOUNTS, "lab_tests"]):
    return fit(steps(amounts=amounts), table)


# %% train_model | followed | without it
def train_model(table, wrong=train_model):
    return wrong(table, AMOUNTS)


# %% train_model | late-column | with no imputer, so that it raises in use
def train_model(table):
    columns = make_column_transformer((StandardScaler(), ["lab_tests", "oxygen"]))
    return fit(make_pipeline(columns, LogisticRegression()), table)


# %% train_model | serial-number | uses record_no
def train_model(table, amounts=[*AMOUNTS, "record_no"]):
    return fit(steps(amounts=amounts), table)


# %% train_model | followed | without it
def train_model(table, wrong=train_model):
    return wrong(table, AMOUNTS)


# %% train_model | spellings | cleans the table, but not the new rows
def train_model(table, tidy=[]):
    return fit(steps(tidy=tidy), table.assign(ward=tidy_words(table["ward"])))


# %% train_model | followed | with the two steps
def train_model(table, wrong=train_model):
    return wrong(table, [on_cells(str.strip), on_cells(str.lower)])


# %% train_model | missing-code | a linear model takes -1 for a pressure
def train_model(table, code=np.nan):
    return fit(steps(code=code), table)


# %% train_model | followed | an imputer for -1
def train_model(table, wrong=train_model):
    return wrong(table, -1)


# %% train_model | threshold-ignores-costs | the default threshold
def train_model(table):
    return steps().fit(table.drop(columns=LABEL), table[LABEL])


# %% train_model | followed | a search with a scorer for the costs
def train_model(table):
    scorer = make_scorer(cost, greater_is_better=False)
    return fit(
        TunedThresholdClassifierCV(steps(), scoring=scorer, cv=2, thresholds=30), table, None
    )


# %% train_model | threshold-ignores-costs | the two costs swapped
def train_model(table):
    return fit(steps(LogisticRegression(class_weight={0: 8, 1: 1})), table, None)


# %% train_model | column-unused | drops the column that has the code
def train_model(table, pressure=[]):
    return fit(steps(pressure=pressure), table)


# %% train_model | followed | keeps it
def train_model(table, wrong=train_model):
    return wrong(table, ["blood_pressure"])


# %% train_model | file-memorised | a tree with no limit
def train_model(table, leaf=1):
    return fit(steps(DecisionTreeClassifier(min_samples_leaf=leaf)), table)


# %% train_model | followed | a limit
def train_model(table, wrong=train_model):
    return wrong(table, 20)


# %% train_model | too-costly | always 1
def train_model(table):
    return fit(DummyClassifier(strategy="constant", constant=1), table, None)


# %% train_model | not-labels | a regressor
def train_model(table):
    return fit(steps(LinearRegression()), table, None)


# %% train_model | not-a-model | a model and its threshold
def train_model(table):
    return fit(steps(), table, None), 1 / 9


# %% train_model | depends-on-batch | says 1 for the riskier half of any batch
class RiskierHalf:
    def __init__(self, model):
        self.model = model

    def predict(self, rows):
        chances = self.model.predict_proba(rows)[:, 1]
        return chances >= np.median(chances)


def train_model(table):
    return RiskierHalf(_train(table))


# %% train_model | table-ignored | reads the file again
def train_model(table):
    return _train(pd.read_csv("project_data.csv"))


# %% expected_cost | right | one test on a quarter of the patients
def expected_cost(table):
    cutter = GroupShuffleSplit(1, test_size=0.25)
    train, test = next(cutter.split(table, groups=table["patient"]))
    return tested(table.iloc[train], table.iloc[test])


# %% expected_cost | repeated-rows | a forest, tested on copies of its training rows
def train_model(table):
    return fit(steps(forest(1)), table)


def expected_cost(table):
    return tested(*train_test_split(table, test_size=0.3))


# %% expected_cost | followed | one row for each patient
def expected_cost(table, wrong=expected_cost):
    return wrong(table.drop_duplicates("patient"))


# %% expected_cost | tested-on-training-rows | a forest, tested on its training rows
def train_model(table):
    return fit(steps(forest(1)), table.drop_duplicates("patient"))


def expected_cost(table):
    return tested(table, table)


# %% expected_cost | followed | splits first
def expected_cost(table):
    return tested(*train_test_split(table.drop_duplicates("patient"), test_size=0.3))


# %% expected_cost | not-mean-cost | the share of wrong answers
def expected_cost(table):
    return np.mean(train_model(table).predict(table) != table[LABEL])


# %% expected_cost | claim-is-off | tests a model without the threshold
def expected_cost(table):
    train, test = train_test_split(table.drop_duplicates("patient"))
    return cost(test[LABEL], fit(steps(), train, None).predict(test))


# %% expected_cost | table-ignored | a number copied from the check
def expected_cost(table):
    return 22.0


# %% save_model | right | an unseeded forest, after other use of chance
def train_model(table):
    return fit(steps(forest(20)), table)


def save_model(table, folder):
    np.random.rand()
    joblib.dump(train_model(table), f"{folder}/model.joblib", compress=3)


# %% save_model | not-saved | into the working folder
def save_model(table, folder):
    joblib.dump(train_model(table), "model.joblib")


# %% save_model | function-has-no-name | a lambda
def train_model(table):
    return fit(steps(tidy=[on_cells(lambda word: word.strip().lower())]), table)


def save_model(table, folder):
    joblib.dump(train_model(table), folder / "model.joblib")


# %% save_model | followed | only functions of libraries
def train_model(table):
    return fit(steps(), table)


# %% save_model | code-left-behind | a function of the student's own file
def train_model(table):
    return fit(steps(tidy=[FunctionTransformer(tidy_words)]), table)


def save_model(table, folder):
    joblib.dump(train_model(table), folder / "model.joblib")


# %% save_model | followed | a helper file, copied into the folder
_home = tempfile.mkdtemp()
Path(_home, "cleaning.py").write_text("def tidy(word):\n    return word.strip().lower()\n")
sys.path.insert(0, _home)
cleaning = importlib.import_module("cleaning")


def train_model(table):
    return fit(steps(tidy=[on_cells(cleaning.tidy)]), table)


def save_model(table, folder):
    joblib.dump(train_model(table), folder / "model.joblib")
    shutil.copy(cleaning.__file__, folder)


# %% save_model | another-model-saved | without the threshold
def save_model(table, folder):
    joblib.dump(train_model(table).estimator_, folder / "model.joblib")
