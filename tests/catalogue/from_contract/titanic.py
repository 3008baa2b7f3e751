"""Model-written and model-labelled answers, made from the stubs and a list of mistakes."""

import math

import numpy as np
import pandas as pd
from sklearn.base import BaseEstimator, ClassifierMixin, TransformerMixin
from sklearn.compose import ColumnTransformer, make_column_selector, make_column_transformer
from sklearn.ensemble import RandomForestClassifier, RandomForestRegressor
from sklearn.impute import SimpleImputer
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import FunctionTransformer, OneHotEncoder, StandardScaler
from sklearn.svm import SVC

NUMERIC = ["Age", "Fare", "SibSp", "Parch"]
CATEGORIES = ["Sex", "Pclass", "Embarked"]


def numeric_steps():
    return make_pipeline(SimpleImputer(strategy="median"), StandardScaler())


def category_steps():
    return make_pipeline(
        SimpleImputer(strategy="most_frequent"),
        OneHotEncoder(handle_unknown="ignore", sparse_output=False),
    )


def usual_columns(numeric=NUMERIC):
    return make_column_transformer((numeric_steps(), numeric), (category_steps(), CATEGORIES))


# %% sex_baseline | right | boolean Series with the frame's index
def sex_baseline(passengers):
    return passengers.Sex.str.startswith("f")


# %% sex_baseline | right | generator over itertuples
def sex_baseline(passengers):
    return ({"female": 1, "male": 0}[p.Sex] for p in passengers.itertuples())


# %% sex_baseline | unnamed | category codes depend on which sexes are present
def sex_baseline(passengers):
    return 1 - passengers["Sex"].astype("category").cat.codes.to_numpy()


# %% sex_baseline | unnamed | assigns by index label
def sex_baseline(passengers):
    out = pd.Series(0, index=passengers.index)
    out.loc[passengers.index[passengers["Sex"] == "female"]] = 1
    return out.to_numpy()


# %% add_features | right | nullable integers, new columns in the other order
def add_features(passengers):
    return passengers.assign(
        Relatives=passengers.eval("SibSp + Parch"),
        AgeBucket=(np.floor(passengers["Age"] / 15) * 15).astype("Int64"),
    )


# %% add_features | right | plain lists, AgeBucket inserted next to Age
def add_features(passengers):
    out = passengers.copy()
    out.insert(
        out.columns.get_loc("Age") + 1,
        "AgeBucket",
        [math.nan if pd.isna(a) else int(a) - int(a) % 15 for a in out["Age"]],
    )
    out["Relatives"] = [s + p for s, p in zip(out["SibSp"], out["Parch"])]
    return out


# %% add_features | input-changed | input changed
def add_features(passengers):
    passengers["AgeBucket"] = passengers["Age"] // 15 * 15
    passengers["Relatives"] = passengers["SibSp"] + passengers["Parch"]
    return passengers.copy()


# %% add_features | bucket-edge | pd.cut with right-closed bins
def add_features(passengers):
    buckets = pd.cut(
        passengers["Age"], range(0, 136, 15), labels=range(0, 121, 15), include_lowest=True
    )
    return passengers.assign(
        AgeBucket=buckets.astype(float), Relatives=passengers["SibSp"] + passengers["Parch"]
    )


# %% add_features | unnamed | rounds the age to whole years first
def add_features(passengers):
    return passengers.assign(
        AgeBucket=passengers["Age"].round() // 15 * 15,
        Relatives=passengers["SibSp"] + passengers["Parch"],
    )


# %% build_preprocessor | right | own pandas transformer with bucketed age and log fare, DataFrame out
class ByHand(TransformerMixin, BaseEstimator):
    def fit(self, X, y=None):
        self.medians_ = X[["Age", "Fare"]].median()
        self.ports_ = sorted(X["Embarked"].dropna().unique())
        return self

    def transform(self, X):
        filled = X[["Age", "Fare"]].astype(float).fillna(self.medians_)
        columns = {
            "age": filled["Age"] // 15,
            "fare": np.log1p(filled["Fare"]),
            "woman": X["Sex"] == "female",
            "class": X["Pclass"],
        }
        columns.update({port: X["Embarked"] == port for port in self.ports_})
        return pd.DataFrame({k: v.to_numpy(dtype=float) for k, v in columns.items()}, index=X.index)


def build_preprocessor():
    return ByHand()


# %% build_preprocessor | right | records into a DictVectorizer, sparse out
from sklearn.feature_extraction import DictVectorizer
from sklearn.preprocessing import MaxAbsScaler


def to_records(frame):
    return [
        {
            "age": 28.0 if pd.isna(p.Age) else p.Age,
            "fare": 14.0 if pd.isna(p.Fare) else p.Fare,
            "sex": p.Sex,
            "class": str(p.Pclass),
            "port": "?" if pd.isna(p.Embarked) else p.Embarked,
        }
        for p in frame.itertuples()
    ]


def build_preprocessor():
    return make_pipeline(FunctionTransformer(to_records), DictVectorizer(), MaxAbsScaler())


# %% build_preprocessor | nan-left | NaN left (only Age is imputed)
def build_preprocessor():
    return make_column_transformer(
        (numeric_steps(), ["Age"]), (StandardScaler(), ["Fare"]), (category_steps(), CATEGORIES)
    )


# %% build_preprocessor | uses-passenger-id | selects all numeric columns, PassengerId among them
def build_preprocessor():
    return make_column_transformer(
        (numeric_steps(), make_column_selector("^(?!Survived)", dtype_include="number")),
        (category_steps(), ["Sex", "Embarked"]),
    )


# %% build_preprocessor | unnamed | plain log of the fare
def build_preprocessor():
    fare = make_pipeline(SimpleImputer(strategy="median"), FunctionTransformer(np.log))
    return make_column_transformer(
        (numeric_steps(), ["Age"]), (fare, ["Fare"]), (category_steps(), CATEGORIES)
    )


# %% build_model | right | own wrapper round a forest, boolean Series out
class Survival(ClassifierMixin, BaseEstimator):
    def fit(self, X, y):
        self.classes_ = np.unique(y)
        forest = RandomForestClassifier(100, min_samples_leaf=3, random_state=0)
        self.inner_ = make_pipeline(usual_columns(), forest).fit(X, y)
        return self

    def predict(self, X):
        return pd.Series(self.inner_.predict(X) == 1, index=X.index)


def build_model():
    return Survival()


# %% build_model | right | reuses add_features inside a grid search over an SVC
from sklearn.model_selection import GridSearchCV


def build_model():
    steps = make_pipeline(
        FunctionTransformer(add_features), usual_columns(NUMERIC + ["Relatives"]), SVC()
    )
    return GridSearchCV(steps, {"svc__C": [1, 2]}, cv=3)


# %% build_model | unscaled | unscaled SVC
def build_model():
    return make_pipeline(
        make_column_transformer((SimpleImputer(), NUMERIC), (category_steps(), CATEGORIES)), SVC()
    )


# %% build_model | uses-passenger-id | drops the text columns and keeps PassengerId as a feature
def build_model():
    columns = make_column_transformer(
        (category_steps(), CATEGORIES),
        (numeric_steps(), make_column_selector("^(?!Survived)", dtype_include="number")),
    )
    return make_pipeline(columns, RandomForestClassifier(100, min_samples_leaf=2, random_state=0))


# %% build_model | regressor | regressor instead of classifier
def build_model():
    return make_pipeline(
        usual_columns(), RandomForestRegressor(50, min_samples_leaf=3, random_state=0)
    )


# %% kaggle_submission | right | keeps the frame's index, int8 predictions
def kaggle_submission(model, passengers):
    return passengers[["PassengerId"]].assign(
        Survived=np.asarray(model.predict(passengers), dtype="int8")
    )


# %% kaggle_submission | right | records, sorted by PassengerId
def kaggle_submission(model, passengers):
    rows = sorted(zip(passengers["PassengerId"].tolist(), map(int, model.predict(passengers))))
    return pd.DataFrame(rows, columns=["PassengerId", "Survived"])


# %% kaggle_submission | index-as-id | index as id
def kaggle_submission(model, passengers):
    return pd.DataFrame(
        {"Survived": model.predict(passengers)}, index=passengers.index
    ).reset_index(names="PassengerId")


# %% kaggle_submission | index-assumed | a fresh Series is aligned against the frame's index
def kaggle_submission(model, passengers):
    out = passengers[["PassengerId"]].copy()
    out["Survived"] = pd.Series(model.predict(passengers))
    return out


# %% kaggle_submission | rows-dropped | drops passengers with no fare before predicting
def kaggle_submission(model, passengers):
    known = passengers.dropna(subset=["Fare"])
    return pd.DataFrame(
        {"PassengerId": known["PassengerId"].to_numpy(), "Survived": model.predict(known)}
    )
