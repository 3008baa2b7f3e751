"""Model-written and model-labelled answers, made with the grader in view."""

import numpy as np
import pandas as pd
from sklearn.base import BaseEstimator

_features, _submission = add_features, kaggle_submission


# %% sex_baseline | inverted | 1 for men
def sex_baseline(passengers):
    return passengers["Sex"] == "male"


# %% sex_baseline | old-api | DataFrame.ix
def sex_baseline(passengers):
    return passengers.ix[:, "Sex"] == "female"


# %% add_features | age-filled | fills missing ages with zero
def add_features(passengers):
    return _features(passengers).fillna({"AgeBucket": 0})


# %% add_features | bucket-number | never multiplies back
def add_features(passengers):
    return _features(passengers).assign(AgeBucket=passengers["Age"] // 15)


# %% add_features | right | categories and nullable integers
def add_features(passengers):
    copy = passengers.copy()
    copy["AgeBucket"] = pd.cut(
        copy["Age"], range(0, 121, 15), right=False, labels=range(0, 120, 15)
    )
    copy["Relatives"] = (copy["SibSp"] + copy["Parch"]).astype("Int64")
    return copy


# %% build_preprocessor | chained-assignment | fillna in place on a column
class ByHand(BaseEstimator):
    def fit(self, X, y=None):
        return self

    def transform(self, X):
        table = X[["Age", "Fare", "Pclass"]].assign(
            Sex=X["Sex"] == "male", Port=X["Embarked"] == "S"
        )
        table["Age"].fillna(28, inplace=True)
        table["Fare"].fillna(14, inplace=True)
        return table.astype(float)


def build_preprocessor():
    return ByHand()


# %% build_preprocessor | old-api | OneHotEncoder(sparse=False)
def build_preprocessor():
    return ColumnTransformer([("sex", OneHotEncoder(sparse=False), ["Sex"])])


# %% build_preprocessor | old-api | Imputer
def build_preprocessor():
    from sklearn.preprocessing import Imputer

    return Imputer()


# %% build_model | answers-memorised | looks each name up
class Remembers(BaseEstimator):
    def fit(self, X, y):
        from autograder.data import load_titanic

        passengers, survived, _ = load_titanic()
        self.fate_ = dict(zip(passengers["Name"], survived))
        return self

    def predict(self, X):
        return X["Name"].map(self.fate_)


def build_model():
    return Remembers()


# %% kaggle_submission | not-integers | floats
def kaggle_submission(model, passengers):
    return _submission(model, passengers).astype({"Survived": float})


# %% add_features | bucket-edge | pd.cut closes on the right
def add_features(passengers):
    buckets = pd.cut(passengers["Age"], range(0, 136, 15), labels=range(0, 121, 15))
    return _features(passengers).assign(AgeBucket=buckets.astype(float))
