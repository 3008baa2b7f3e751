"""Model-written and model-labelled answers, made from the stub alone."""

import numpy as np
import pandas as pd
from sklearn.base import BaseEstimator, TransformerMixin
from sklearn.compose import make_column_transformer
from sklearn.impute import SimpleImputer
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import FunctionTransformer, OneHotEncoder, StandardScaler
from sklearn.svm import SVC


def columns_with(*number_steps, numbers=("Age", "Fare", "SibSp", "Parch")):
    words = make_pipeline(
        SimpleImputer(strategy="most_frequent"),
        OneHotEncoder(handle_unknown="ignore", sparse_output=False),
    )
    return make_column_transformer(
        (make_pipeline(*number_steps), list(numbers)), (words, ["Sex", "Pclass", "Embarked"])
    )


# %% sex_baseline | right | category codes, as int8
def sex_baseline(passengers):
    return pd.Categorical(passengers.Sex, categories=["male", "female"]).codes


# %% sex_baseline | right | nullable integer Series that keeps the index
def sex_baseline(passengers):
    return passengers["Sex"].str.startswith("f").astype("Int64")


# %% sex_baseline | unnamed | dummy column is missing when nobody is female
def sex_baseline(passengers):
    return pd.get_dummies(passengers["Sex"], dtype=int)["female"].to_numpy()


# %% sex_baseline | unnamed | inverts inferred codes, wrong when all are male
def sex_baseline(passengers):
    return 1 - passengers["Sex"].astype("category").cat.codes.to_numpy()


# %% add_features | right | nullable integer buckets
def add_features(passengers):
    return passengers.assign(
        Relatives=lambda f: f[["SibSp", "Parch"]].sum(axis=1),
        AgeBucket=lambda f: (f.Age // 15 * 15).astype("Int64"),
    )


# %% add_features | right | inserts each new column beside its source
def add_features(passengers):
    out = passengers.copy(deep=False)
    out.insert(
        out.columns.get_loc("Age") + 1,
        "AgeBucket",
        pd.cut(out.Age, np.arange(0, 166, 15), right=False, labels=False).to_numpy() * 15,
    )
    out.insert(
        out.columns.get_loc("Parch") + 1,
        "Relatives",
        np.add(out.SibSp.to_numpy(), out.Parch.to_numpy()),
    )
    return out


# %% add_features | input-changed | copies only after the first new column
def add_features(passengers):
    passengers["Relatives"] = passengers.SibSp + passengers.Parch
    return passengers.assign(AgeBucket=passengers.Age // 15 * 15)


# %% add_features | rows-dropped | grouping by bucket loses the missing ages
def add_features(passengers):
    out = passengers.assign(
        AgeBucket=passengers.Age // 15 * 15, Relatives=passengers.SibSp + passengers.Parch
    )
    return out.groupby("AgeBucket").filter(lambda group: len(group) > 0)


# %% add_features | unnamed | join multiplies rows under a repeated index
def add_features(passengers):
    return passengers.join(
        pd.DataFrame(
            {
                "AgeBucket": passengers.Age // 15 * 15,
                "Relatives": passengers.SibSp + passengers.Parch,
            }
        )
    )


# %% add_features | unnamed | rounds the age first, so 14.5 and above can move up
def add_features(passengers):
    return passengers.assign(
        AgeBucket=np.floor(passengers.Age + 0.5) // 15 * 15,
        Relatives=passengers.SibSp + passengers.Parch,
    )


# %% build_preprocessor | right | records through DictVectorizer, giving a sparse matrix
def build_preprocessor():
    from sklearn.feature_extraction import DictVectorizer

    def records(frame):
        rows = frame[["Age", "Fare", "Sex", "Pclass", "Embarked"]].to_dict("records")
        return [{k: v for k, v in row.items() if pd.notna(v)} for row in rows]

    return make_pipeline(FunctionTransformer(records), DictVectorizer())


# %% build_preprocessor | right | own transformer that returns a frame of mixed dtypes
def build_preprocessor():
    class Encode(TransformerMixin, BaseEstimator):
        def fit(self, X, y=None):
            self.fill_ = X[["Age", "Fare"]].median()
            return self

        def transform(self, X):
            out = X[["Age", "Fare"]].astype(float).fillna(self.fill_)
            out["Pclass"] = X.Pclass.to_numpy()
            out["female"] = X.Sex.isin(["female"]).to_numpy()
            for port in "CQS":
                out[port] = X.Embarked.isin([port]).to_numpy(np.uint8)
            return out

    return Encode()


# %% build_preprocessor | refitted-in-transform | only the missing ages use the batch's median
def build_preprocessor():
    fill = FunctionTransformer(lambda f: f.assign(Age=f.Age.fillna(f.Age.median())))
    return make_pipeline(fill, columns_with(SimpleImputer(), StandardScaler()))


# %% build_preprocessor | dummies-per-batch | drop_first before reindexing to the fitted columns
def build_preprocessor():
    class Encode(TransformerMixin, BaseEstimator):
        def table(self, X):
            return pd.get_dummies(
                X[["Age", "Fare", "Pclass", "Sex", "Embarked"]],
                columns=["Sex", "Embarked"],
                drop_first=True,
            ).astype(float)

        def fit(self, X, y=None):
            self.fill_ = self.table(X).median()
            return self

        def transform(self, X):
            return (
                self.table(X)
                .reindex(columns=self.fill_.index, fill_value=0)
                .fillna(self.fill_)
                .to_numpy()
            )

    return Encode()


# %% build_preprocessor | nan-left | an unseen port is encoded as NaN
def build_preprocessor():
    from sklearn.preprocessing import OrdinalEncoder

    words = make_pipeline(
        SimpleImputer(strategy="most_frequent"),
        OrdinalEncoder(handle_unknown="use_encoded_value", unknown_value=np.nan),
    )
    return make_column_transformer(
        (SimpleImputer(), ["Age", "Fare", "Pclass"]), (words, ["Sex", "Embarked"])
    )


# %% build_preprocessor | unnamed | log of a zero fare is not finite
def build_preprocessor():
    return columns_with(SimpleImputer(), FunctionTransformer(np.log), numbers=("Age", "Fare"))


# %% build_preprocessor | uses-passenger-id | selects every numeric column, PassengerId among them
def build_preprocessor():
    from sklearn.compose import make_column_selector

    return make_column_transformer(
        (
            make_pipeline(SimpleImputer(), StandardScaler()),
            make_column_selector(dtype_include="number"),
        ),
        (OneHotEncoder(handle_unknown="ignore"), ["Sex", "Embarked"]),
    )


# %% build_model | right | a vote of boosting, a forest and an SVC
def build_model():
    from sklearn.ensemble import (
        GradientBoostingClassifier,
        RandomForestClassifier,
        VotingClassifier,
    )

    members = [
        ("boost", GradientBoostingClassifier(random_state=0)),
        ("forest", RandomForestClassifier(60, max_depth=7, random_state=0)),
        ("svc", SVC()),
    ]
    return make_pipeline(
        columns_with(SimpleImputer(strategy="median"), StandardScaler()), VotingClassifier(members)
    )


# %% build_model | right | an unseeded forest on unscaled columns
def build_model():
    from sklearn.ensemble import RandomForestClassifier

    return make_pipeline(
        columns_with(SimpleImputer(strategy="median")),
        RandomForestClassifier(200, max_depth=8, min_samples_leaf=2),
    )


# %% build_model | unscaled | the scaler only centres
def build_model():
    return make_pipeline(columns_with(SimpleImputer(), StandardScaler(with_std=False)), SVC())


# %% build_model | uses-passenger-id | the id is scaled along with the other numbers
def build_model():
    return make_pipeline(
        columns_with(
            SimpleImputer(),
            StandardScaler(),
            numbers=("PassengerId", "Age", "Fare", "SibSp", "Parch"),
        ),
        SVC(),
    )


# %% build_model | unnamed | concatenates a fresh frame beside the original index
def build_model():
    def with_family(frame):
        return pd.concat(
            [frame, pd.DataFrame({"Family": frame.SibSp.to_numpy() + frame.Parch.to_numpy()})],
            axis=1,
        )

    return make_pipeline(
        FunctionTransformer(with_family),
        columns_with(SimpleImputer(), StandardScaler(), numbers=("Age", "Fare", "Family")),
        SVC(),
    )


# %% kaggle_submission | right | slice of the frame with a nullable Int8 column
def kaggle_submission(model, passengers):
    return passengers.filter(["PassengerId"]).assign(
        Survived=pd.array(np.asarray(model.predict(passengers)).astype(int), dtype="Int8")
    )


# %% kaggle_submission | right | records sorted by id
def kaggle_submission(model, passengers):
    return pd.DataFrame(
        sorted(zip(passengers.PassengerId, map(int, model.predict(passengers)))),
        columns=["PassengerId", "Survived"],
    )


# %% kaggle_submission | probabilities | prefers predict_proba where there is one
def kaggle_submission(model, passengers):
    said = (
        model.predict_proba(passengers)[:, 1]
        if hasattr(model, "predict_proba")
        else np.asarray(model.predict(passengers)).astype(int)
    )
    return pd.DataFrame({"PassengerId": passengers.PassengerId.to_numpy(), "Survived": said})


# %% kaggle_submission | index-as-id | the index plus one
def kaggle_submission(model, passengers):
    return (
        pd.Series(
            np.asarray(model.predict(passengers)).astype(int),
            index=passengers.index + 1,
            name="Survived",
        )
        .rename_axis("PassengerId")
        .reset_index()
    )


# %% kaggle_submission | right | keeps whatever dtype the model predicts
def kaggle_submission(model, passengers):
    return passengers[["PassengerId"]].assign(Survived=model.predict(passengers))


# %% kaggle_submission | unnamed | sorts the ids but not the predictions
def kaggle_submission(model, passengers):
    return pd.DataFrame(
        {
            "PassengerId": np.sort(passengers.PassengerId),
            "Survived": np.asarray(model.predict(passengers)).astype(int),
        }
    )
