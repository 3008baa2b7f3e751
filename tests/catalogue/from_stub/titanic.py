"""Model-written and model-labelled answers, made from the stub alone."""

import numpy as np
import pandas as pd
from sklearn.base import BaseEstimator, TransformerMixin
from sklearn.compose import ColumnTransformer, make_column_transformer
from sklearn.ensemble import RandomForestClassifier
from sklearn.impute import SimpleImputer
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import FunctionTransformer, OneHotEncoder, StandardScaler
from sklearn.svm import SVC


# %% sex_baseline | right | Series.map
def sex_baseline(passengers):
    return passengers["Sex"].map({"female": 1, "male": 0})


# %% sex_baseline | right | itertuples
def sex_baseline(passengers):
    return [1 if p.Sex == "female" else 0 for p in passengers.itertuples()]


# %% sex_baseline | index-assumed | looks rows up by position in the index
def sex_baseline(passengers):
    return [int(passengers["Sex"][i] == "female") for i in range(len(passengers))]


# %% add_features | right | assign with np.floor
def add_features(passengers):
    return passengers.assign(
        Relatives=lambda d: d[["SibSp", "Parch"]].sum(axis=1),
        AgeBucket=lambda d: np.floor(d.Age / 15) * 15,
    )


# %% add_features | right | copy and floor division
def add_features(passengers):
    out = passengers.copy()
    out["AgeBucket"] = out["Age"] // 15 * 15
    out["Relatives"] = out["SibSp"] + out["Parch"]
    return out


# %% add_features | input-changed | no copy
def add_features(passengers):
    out = passengers
    out["AgeBucket"] = out["Age"] // 15 * 15
    out["Relatives"] = out["SibSp"] + out["Parch"]
    return out


# %% add_features | rows-dropped | drops missing ages
def add_features(passengers):
    out = passengers.dropna(subset=["Age"]).copy()
    out["AgeBucket"] = out["Age"] // 15 * 15
    out["Relatives"] = out["SibSp"] + out["Parch"]
    return out


# %% add_features | unnamed | rounds to the nearest bucket
def add_features(passengers):
    out = passengers.copy()
    out["AgeBucket"] = (out["Age"] / 15).round() * 15
    out["Relatives"] = out["SibSp"] + out["Parch"]
    return out


# %% build_preprocessor | right | ColumnTransformer with sparse output
def build_preprocessor():
    numbers = make_pipeline(SimpleImputer(strategy="median"), StandardScaler())
    categories = make_pipeline(
        SimpleImputer(strategy="most_frequent"), OneHotEncoder(handle_unknown="ignore")
    )
    return ColumnTransformer(
        [
            ("numbers", numbers, ["Age", "Fare", "SibSp", "Parch"]),
            ("categories", categories, ["Sex", "Pclass", "Embarked"]),
        ],
        sparse_threshold=1.0,
    )


# %% build_preprocessor | nan-left | numbers scaled but not imputed
def build_preprocessor():
    numbers = StandardScaler()
    categories = make_pipeline(
        SimpleImputer(strategy="most_frequent"), OneHotEncoder(handle_unknown="ignore")
    )
    return ColumnTransformer(
        [
            ("numbers", numbers, ["Age", "Fare", "SibSp", "Parch"]),
            ("categories", categories, ["Sex", "Pclass", "Embarked"]),
        ]
    )


# %% build_preprocessor | unseen-category | an unseen port raises
def build_preprocessor():
    numbers = make_pipeline(SimpleImputer(strategy="median"), StandardScaler())
    categories = make_pipeline(SimpleImputer(strategy="most_frequent"), OneHotEncoder())
    return ColumnTransformer(
        [
            ("numbers", numbers, ["Age", "Fare", "SibSp", "Parch"]),
            ("categories", categories, ["Sex", "Pclass", "Embarked"]),
        ]
    )


# %% build_preprocessor | right | own pandas transformer
class Prepare(TransformerMixin, BaseEstimator):
    def fit(self, X, y=None):
        self.medians_ = X[["Age", "Fare"]].median()
        return self

    def transform(self, X):
        out = X[["Age", "Fare"]].astype(float).fillna(self.medians_)
        out["Pclass"] = X["Pclass"]
        out["female"] = X["Sex"] == "female"
        for port in "CQS":
            out[port] = X["Embarked"] == port
        return out.astype(float)


def build_preprocessor():
    return Prepare()


# %% build_preprocessor | refitted-in-transform | medians of the batch
class Prepare(TransformerMixin, BaseEstimator):
    def fit(self, X, y=None):
        self.fitted_ = True
        return self

    def transform(self, X):
        out = X[["Age", "Fare"]].astype(float).fillna(X[["Age", "Fare"]].median()).fillna(0)
        out["Pclass"] = X["Pclass"]
        out["female"] = X["Sex"] == "female"
        for port in "CQS":
            out[port] = X["Embarked"] == port
        return out.astype(float)


def build_preprocessor():
    return Prepare()


# %% build_preprocessor | dummies-per-batch | get_dummies in transform
class Prepare(TransformerMixin, BaseEstimator):
    def fit(self, X, y=None):
        self.medians_ = X[["Age", "Fare"]].median()
        return self

    def transform(self, X):
        out = X[["Age", "Fare"]].astype(float).fillna(self.medians_)
        out["Pclass"] = X["Pclass"]
        out["female"] = X["Sex"] == "female"
        out = pd.concat([out, pd.get_dummies(X["Embarked"])], axis=1)
        return out.astype(float)


def build_preprocessor():
    return Prepare()


# %% build_model | right | shallow forest on the preprocessor
def build_model():
    return make_pipeline(
        build_preprocessor(),
        RandomForestClassifier(60, max_depth=8, min_samples_leaf=2, random_state=0),
    )


# %% build_model | right | SVC on its own scaled columns
def build_model():
    numbers = make_pipeline(SimpleImputer(strategy="median"), StandardScaler())
    columns = make_column_transformer(
        (numbers, ["Age", "Fare", "SibSp", "Parch"]),
        (OneHotEncoder(handle_unknown="ignore"), ["Sex", "Pclass", "Embarked"]),
    )
    return make_pipeline(columns, SVC())


# %% build_model | unscaled | SVC on raw ages and fares
def build_model():
    numbers = SimpleImputer(strategy="median")
    columns = make_column_transformer(
        (numbers, ["Age", "Fare", "SibSp", "Parch"]),
        (OneHotEncoder(handle_unknown="ignore"), ["Sex", "Pclass", "Embarked"]),
    )
    return make_pipeline(columns, SVC())


# %% build_model | uses-passenger-id | the id among the numbers
def build_model():
    numbers = make_pipeline(SimpleImputer(strategy="median"), StandardScaler())
    columns = make_column_transformer(
        (numbers, ["PassengerId", "Age", "Fare", "SibSp", "Parch"]),
        (OneHotEncoder(handle_unknown="ignore"), ["Sex", "Pclass", "Embarked"]),
    )
    return make_pipeline(columns, SVC())


# %% build_model | unnamed | Sex left out
def build_model():
    numbers = make_pipeline(SimpleImputer(strategy="median"), StandardScaler())
    columns = make_column_transformer(
        (numbers, ["Age", "Fare", "SibSp", "Parch"]),
        (OneHotEncoder(handle_unknown="ignore"), ["Pclass", "Embarked"]),
    )
    return make_pipeline(columns, SVC())


# %% kaggle_submission | right | from a list of records
def kaggle_submission(model, passengers):
    rows = [(i, int(p)) for i, p in zip(passengers.PassengerId, model.predict(passengers))]
    return pd.DataFrame(rows, columns=["PassengerId", "Survived"])


# %% kaggle_submission | right | dict of columns
def kaggle_submission(model, passengers):
    return pd.DataFrame(
        {
            "PassengerId": passengers["PassengerId"],
            "Survived": np.asarray(model.predict(passengers)).astype(int),
        }
    )


# %% kaggle_submission | probabilities | chance of survival
def kaggle_submission(model, passengers):
    return pd.DataFrame(
        {
            "PassengerId": passengers["PassengerId"],
            "Survived": model.predict_proba(passengers)[:, 1],
        }
    )


# %% kaggle_submission | index-as-id | ids from the index
def kaggle_submission(model, passengers):
    return pd.DataFrame(
        {
            "PassengerId": passengers.index,
            "Survived": np.asarray(model.predict(passengers)).astype(int),
        }
    )


# %% kaggle_submission | index-assumed | fresh Series aligned on the wrong index
def kaggle_submission(model, passengers):
    out = passengers[["PassengerId"]].copy()
    out["Survived"] = pd.Series(model.predict(passengers)).astype(int)
    return out
