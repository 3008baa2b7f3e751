"""Model-written and model-labelled answers to `titanic`."""

import math

import numpy as np
import pandas as pd
from sklearn.base import BaseEstimator, ClassifierMixin, TransformerMixin
from sklearn.compose import (
    ColumnTransformer,
    make_column_selector,
    make_column_transformer,
)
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


def columns_with(*number_steps, numbers=("Age", "Fare", "SibSp", "Parch")):
    words = make_pipeline(
        SimpleImputer(strategy="most_frequent"),
        OneHotEncoder(handle_unknown="ignore", sparse_output=False),
    )
    return make_column_transformer(
        (make_pipeline(*number_steps), list(numbers)), (words, ["Sex", "Pclass", "Embarked"])
    )


_features, _submission = add_features, kaggle_submission


# %% sex_baseline | right | Series.map
def sex_baseline(passengers):
    return passengers["Sex"].map({"female": 1, "male": 0})


# %% sex_baseline | right | itertuples
def sex_baseline(passengers):
    return [1 if p.Sex == "female" else 0 for p in passengers.itertuples()]


# %% sex_baseline | right | boolean Series with the frame's index
def sex_baseline(passengers):
    return passengers.Sex.str.startswith("f")


# %% sex_baseline | right | generator over itertuples
def sex_baseline(passengers):
    return ({"female": 1, "male": 0}[p.Sex] for p in passengers.itertuples())


# %% sex_baseline | right | category codes, as int8
def sex_baseline(passengers):
    return pd.Categorical(passengers.Sex, categories=["male", "female"]).codes


# %% sex_baseline | right | nullable integer Series that keeps the index
def sex_baseline(passengers):
    return passengers["Sex"].str.startswith("f").astype("Int64")


# %% sex_baseline | index-assumed | looks rows up by position in the index
def sex_baseline(passengers):
    return [int(passengers["Sex"][i] == "female") for i in range(len(passengers))]


# %% sex_baseline | unnamed | category codes depend on which sexes are present
def sex_baseline(passengers):
    return 1 - passengers["Sex"].astype("category").cat.codes.to_numpy()


# %% sex_baseline | unnamed | assigns by index label
def sex_baseline(passengers):
    out = pd.Series(0, index=passengers.index)
    out.loc[passengers.index[passengers["Sex"] == "female"]] = 1
    return out.to_numpy()


# %% sex_baseline | unnamed | dummy column is missing when nobody is female
def sex_baseline(passengers):
    return pd.get_dummies(passengers["Sex"], dtype=int)["female"].to_numpy()


# %% sex_baseline | unnamed | inverts inferred codes, wrong when all are male
def sex_baseline(passengers):
    return 1 - passengers["Sex"].astype("category").cat.codes.to_numpy()


# %% sex_baseline | inverted | 1 for men
def sex_baseline(passengers):
    return passengers["Sex"] == "male"


# %% sex_baseline | old-api | DataFrame.ix
def sex_baseline(passengers):
    return passengers.ix[:, "Sex"] == "female"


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


# %% add_features | right | categories and nullable integers
def add_features(passengers):
    copy = passengers.copy()
    copy["AgeBucket"] = pd.cut(
        copy["Age"], range(0, 121, 15), right=False, labels=range(0, 120, 15)
    )
    copy["Relatives"] = (copy["SibSp"] + copy["Parch"]).astype("Int64")
    return copy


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


# %% add_features | age-filled | fills missing ages with zero
def add_features(passengers):
    return _features(passengers).fillna({"AgeBucket": 0})


# %% add_features | bucket-number | never multiplies back
def add_features(passengers):
    return _features(passengers).assign(AgeBucket=passengers["Age"] // 15)


# %% add_features | bucket-edge | pd.cut closes on the right
def add_features(passengers):
    buckets = pd.cut(passengers["Age"], range(0, 136, 15), labels=range(0, 121, 15))
    return _features(passengers).assign(AgeBucket=buckets.astype(float))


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


# %% build_model | column-unused | Sex left out
def build_model():
    numbers = make_pipeline(SimpleImputer(strategy="median"), StandardScaler())
    columns = make_column_transformer(
        (numbers, ["Age", "Fare", "SibSp", "Parch"]),
        (OneHotEncoder(handle_unknown="ignore"), ["Pclass", "Embarked"]),
    )
    return make_pipeline(columns, SVC())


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


# %% kaggle_submission | right | keeps the frame's index, int8 predictions
def kaggle_submission(model, passengers):
    return passengers[["PassengerId"]].assign(
        Survived=np.asarray(model.predict(passengers), dtype="int8")
    )


# %% kaggle_submission | right | records, sorted by PassengerId
def kaggle_submission(model, passengers):
    rows = sorted(zip(passengers["PassengerId"].tolist(), map(int, model.predict(passengers))))
    return pd.DataFrame(rows, columns=["PassengerId", "Survived"])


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


# %% kaggle_submission | right | keeps whatever dtype the model predicts
def kaggle_submission(model, passengers):
    return passengers[["PassengerId"]].assign(Survived=model.predict(passengers))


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


# %% kaggle_submission | unnamed | sorts the ids but not the predictions
def kaggle_submission(model, passengers):
    return pd.DataFrame(
        {
            "PassengerId": np.sort(passengers.PassengerId),
            "Survived": np.asarray(model.predict(passengers)).astype(int),
        }
    )


# %% kaggle_submission | not-integers | floats
def kaggle_submission(model, passengers):
    return _submission(model, passengers).astype({"Survived": float})


# %% build_model | nan-left | ages are scaled but not filled
from sklearn.compose import make_column_transformer
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder, StandardScaler
from sklearn.svm import SVC


def build_model():
    return make_pipeline(
        make_column_transformer((StandardScaler(), ["Age", "Fare"]), (OneHotEncoder(), ["Sex"])),
        SVC(),
    )


# %% build_model | followed | an imputer before the scaler
from sklearn.impute import SimpleImputer


def build_model():
    return make_pipeline(
        make_column_transformer(
            (make_pipeline(SimpleImputer(), StandardScaler()), ["Age", "Fare"]),
            (OneHotEncoder(), ["Sex"]),
        ),
        SVC(),
    )


# %% build_model | overfitting | a tree with no limit
from sklearn.compose import make_column_transformer
from sklearn.impute import SimpleImputer
from sklearn.tree import DecisionTreeClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder, StandardScaler


def build_preprocessor():
    numbers = make_pipeline(SimpleImputer(strategy="median"), StandardScaler())
    words = make_pipeline(
        SimpleImputer(strategy="most_frequent"), OneHotEncoder(handle_unknown="ignore")
    )
    return make_column_transformer(
        (numbers, ["Age", "Fare", "SibSp", "Parch"]), (words, ["Sex", "Pclass", "Embarked"])
    )


def build_model():
    return make_pipeline(build_preprocessor(), DecisionTreeClassifier())


# %% build_model | followed | a limit on max_depth
def build_model(wrong=build_model):
    return wrong().set_params(decisiontreeclassifier__max_depth=3)


# %% build_model | column-unused | a forest without Age or Fare
from sklearn.compose import make_column_transformer
from sklearn.ensemble import RandomForestClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder


def build_model():
    columns = make_column_transformer(
        ("passthrough", ["Pclass", "SibSp", "Parch"]), (OneHotEncoder(), ["Sex"])
    )
    return make_pipeline(columns, RandomForestClassifier(max_depth=5, random_state=1))


# %% build_model | followed | with Age and Fare
from sklearn.impute import SimpleImputer


def build_model():
    columns = make_column_transformer(
        ("passthrough", ["Pclass", "SibSp", "Parch"]),
        (OneHotEncoder(), ["Sex"]),
        (SimpleImputer(), ["Age", "Fare"]),
    )
    return make_pipeline(columns, RandomForestClassifier(max_depth=5, random_state=1))


# %% build_model | just-short | a sound logistic regression
from sklearn.compose import make_column_transformer
from sklearn.impute import SimpleImputer
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder, StandardScaler


def build_preprocessor():
    numbers = make_pipeline(SimpleImputer(strategy="median"), StandardScaler())
    words = make_pipeline(SimpleImputer(strategy="most_frequent"), OneHotEncoder())
    return make_column_transformer(
        (numbers, ["Age", "Fare", "SibSp", "Parch"]), (words, ["Sex", "Pclass", "Embarked"])
    )


def build_model():
    return make_pipeline(build_preprocessor(), LogisticRegression())


# %% build_model | followed | another kind of model
from sklearn.svm import SVC


def build_model(wrong=build_model):
    return wrong().set_params(logisticregression=SVC())


# %% build_model | text-reaches-model | no preprocessing
from sklearn.linear_model import LogisticRegression


def build_model():
    return LogisticRegression(max_iter=1000)


# %% build_model | followed | a ColumnTransformer first
def build_model():
    return make_pipeline(build_preprocessor(), LogisticRegression(max_iter=1000))


# %% build_preprocessor | unnamed | an assert with no message
from sklearn.preprocessing import FunctionTransformer


def numbers(frame):
    assert "X" not in set(frame["Embarked"])
    extra = {
        "Sex": frame["Sex"] == "female",
        "S": frame["Embarked"] == "S",
        "C": frame["Embarked"] == "C",
    }
    return frame[["Age", "Fare", "Pclass"]].fillna(0).assign(**extra).to_numpy(float)


def build_preprocessor():
    return FunctionTransformer(numbers)


# %% build_preprocessor | label-encoder-on-features | LabelBinarizer for Sex
from sklearn.compose import make_column_transformer
from sklearn.impute import SimpleImputer
from sklearn.preprocessing import LabelBinarizer, OneHotEncoder


def build_preprocessor():
    return make_column_transformer(
        (SimpleImputer(), ["Age", "Fare", "Pclass"]),
        (LabelBinarizer(), "Sex"),
        (OneHotEncoder(handle_unknown="ignore"), ["Embarked"]),
    )


# %% build_preprocessor | followed | OneHotEncoder
def build_preprocessor():
    return make_column_transformer(
        (SimpleImputer(), ["Age", "Fare", "Pclass"]),
        (OneHotEncoder(handle_unknown="ignore"), ["Sex"]),
        (OneHotEncoder(handle_unknown="ignore"), ["Embarked"]),
    )


# %% build_preprocessor | unseen-category | an OrdinalEncoder before the OneHotEncoder
from sklearn.compose import make_column_transformer
from sklearn.impute import SimpleImputer
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder, OrdinalEncoder


def build_preprocessor():
    words = make_pipeline(
        OrdinalEncoder(),
        SimpleImputer(strategy="most_frequent"),
        OneHotEncoder(handle_unknown="ignore"),
    )
    return make_column_transformer(
        (SimpleImputer(), ["Age", "Fare", "Pclass"]), (words, ["Sex", "Embarked"])
    )


# %% build_preprocessor | followed | a code for unknown values
def build_preprocessor(wrong=build_preprocessor):
    return wrong().set_params(
        pipeline__ordinalencoder__handle_unknown="use_encoded_value",
        pipeline__ordinalencoder__unknown_value=-1,
    )


# %% build_preprocessor | followed | without the OrdinalEncoder
def build_preprocessor(wrong=build_preprocessor):
    return wrong().set_params(pipeline__ordinalencoder="passthrough")


# %% build_preprocessor | looks-unfitted | the last step learns nothing
import numpy as np
from sklearn.base import BaseEstimator, TransformerMixin
from sklearn.compose import make_column_transformer
from sklearn.impute import SimpleImputer
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder


class AsFloats(TransformerMixin, BaseEstimator):
    def fit(self, table, labels=None):
        return self

    def transform(self, table):
        return np.asarray(table, dtype=float)


def build_preprocessor():
    words = OneHotEncoder(handle_unknown="ignore", sparse_output=False)
    columns = make_column_transformer(
        (SimpleImputer(), ["Age", "Fare", "Pclass"]), (words, ["Sex", "Embarked"])
    )
    return make_pipeline(columns, AsFloats())


# %% build_preprocessor | followed | an attribute that ends in _
class AsFloats(AsFloats):
    def fit(self, table, labels=None):
        self.is_fitted_ = True
        return self


# %% build_preprocessor | unseen-category | the encoder's default
from sklearn.compose import make_column_transformer
from sklearn.impute import SimpleImputer
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder, StandardScaler


def build_preprocessor():
    return make_column_transformer(
        (make_pipeline(SimpleImputer(), StandardScaler()), ["Age", "Fare", "Pclass"]),
        (OneHotEncoder(), ["Sex", "Embarked"]),
    )


# %% build_preprocessor | followed | unknown values are ignored
def build_preprocessor():
    return make_column_transformer(
        (make_pipeline(SimpleImputer(), StandardScaler()), ["Age", "Fare", "Pclass"]),
        (OneHotEncoder(handle_unknown="ignore"), ["Sex", "Embarked"]),
    )


# %% build_preprocessor | nan-left | only a scaler for the numbers
from sklearn.compose import make_column_transformer
from sklearn.impute import SimpleImputer
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder, StandardScaler


def build_preprocessor():
    return make_column_transformer(
        (StandardScaler(), ["Age", "Fare", "Pclass"]),
        (OneHotEncoder(handle_unknown="ignore"), ["Sex", "Embarked"]),
    )


# %% build_preprocessor | followed | an imputer first
def build_preprocessor():
    return make_column_transformer(
        (make_pipeline(SimpleImputer(), StandardScaler()), ["Age", "Fare", "Pclass"]),
        (OneHotEncoder(handle_unknown="ignore"), ["Sex", "Embarked"]),
    )


# %% build_preprocessor | wrong-column-name | a name in lower case
from sklearn.compose import make_column_transformer
from sklearn.impute import SimpleImputer
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder, StandardScaler


def build_preprocessor():
    return make_column_transformer(
        (make_pipeline(SimpleImputer(), StandardScaler()), ["age", "Fare", "Pclass"]),
        (OneHotEncoder(handle_unknown="ignore"), ["Sex", "Embarked"]),
    )


# %% build_preprocessor | followed | spelled as in the data
def build_preprocessor():
    return make_column_transformer(
        (make_pipeline(SimpleImputer(), StandardScaler()), ["Age", "Fare", "Pclass"]),
        (OneHotEncoder(handle_unknown="ignore"), ["Sex", "Embarked"]),
    )


# %% build_preprocessor | column-without-brackets | one column as a plain name
from sklearn.compose import make_column_transformer
from sklearn.impute import SimpleImputer
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder, StandardScaler


def build_preprocessor():
    return make_column_transformer(
        (make_pipeline(SimpleImputer(), StandardScaler()), ["Age", "Fare", "Pclass"]),
        (OneHotEncoder(handle_unknown="ignore"), "Sex"),
        (OneHotEncoder(handle_unknown="ignore"), ["Embarked"]),
    )


# %% build_preprocessor | followed | in a list
def build_preprocessor():
    return make_column_transformer(
        (make_pipeline(SimpleImputer(), StandardScaler()), ["Age", "Fare", "Pclass"]),
        (OneHotEncoder(handle_unknown="ignore"), ["Sex"]),
        (OneHotEncoder(handle_unknown="ignore"), ["Embarked"]),
    )


# %% build_preprocessor | mean-of-words | the median of the ports
from sklearn.compose import make_column_transformer
from sklearn.impute import SimpleImputer
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder, StandardScaler


def build_preprocessor():
    return make_column_transformer(
        (make_pipeline(SimpleImputer(), StandardScaler()), ["Age", "Fare", "Pclass"]),
        (
            make_pipeline(SimpleImputer(strategy="median"), OneHotEncoder(handle_unknown="ignore")),
            ["Sex", "Embarked"],
        ),
    )


# %% build_preprocessor | followed | the most frequent one
def build_preprocessor():
    return make_column_transformer(
        (make_pipeline(SimpleImputer(), StandardScaler()), ["Age", "Fare", "Pclass"]),
        (
            make_pipeline(
                SimpleImputer(strategy="most_frequent"), OneHotEncoder(handle_unknown="ignore")
            ),
            ["Sex", "Embarked"],
        ),
    )


# %% build_preprocessor | text-left | the other columns pass through
from sklearn.compose import make_column_transformer
from sklearn.impute import SimpleImputer
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder, StandardScaler


def build_preprocessor():
    return make_column_transformer(
        (make_pipeline(SimpleImputer(), StandardScaler()), ["Age", "Fare", "Pclass"]),
        (OneHotEncoder(handle_unknown="ignore"), ["Sex", "Embarked"]),
        remainder="passthrough",
    )


# %% build_preprocessor | followed | they are dropped
def build_preprocessor():
    return make_column_transformer(
        (make_pipeline(SimpleImputer(), StandardScaler()), ["Age", "Fare", "Pclass"]),
        (OneHotEncoder(handle_unknown="ignore"), ["Sex", "Embarked"]),
    )


# %% build_preprocessor | column-names-lost | an imputer before the ColumnTransformer
from sklearn.compose import make_column_transformer
from sklearn.impute import SimpleImputer
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder, StandardScaler


def build_preprocessor():
    return make_pipeline(
        SimpleImputer(strategy="most_frequent"),
        make_column_transformer(
            (make_pipeline(SimpleImputer(), StandardScaler()), ["Age", "Fare", "Pclass"]),
            (OneHotEncoder(handle_unknown="ignore"), ["Sex", "Embarked"]),
        ),
    )


# %% build_preprocessor | followed | the ColumnTransformer comes first
def build_preprocessor():
    return make_pipeline(
        make_column_transformer(
            (make_pipeline(SimpleImputer(), StandardScaler()), ["Age", "Fare", "Pclass"]),
            (OneHotEncoder(handle_unknown="ignore"), ["Sex", "Embarked"]),
        )
    )


# %% build_preprocessor | class-as-step | a scaler without brackets
from sklearn.compose import make_column_transformer
from sklearn.impute import SimpleImputer
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder, StandardScaler


def build_preprocessor():
    return make_column_transformer(
        (make_pipeline(SimpleImputer(), StandardScaler), ["Age", "Fare", "Pclass"]),
        (OneHotEncoder(handle_unknown="ignore"), ["Sex", "Embarked"]),
    )


# %% build_preprocessor | followed | with brackets
def build_preprocessor():
    return make_column_transformer(
        (make_pipeline(SimpleImputer(), StandardScaler()), ["Age", "Fare", "Pclass"]),
        (OneHotEncoder(handle_unknown="ignore"), ["Sex", "Embarked"]),
    )


# %% build_preprocessor | text-column-in-brackets | names for a vectorizer, in a list
from sklearn.compose import make_column_transformer
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.impute import SimpleImputer
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder, StandardScaler


def build_preprocessor():
    return make_column_transformer(
        (make_pipeline(SimpleImputer(), StandardScaler()), ["Age", "Fare", "Pclass"]),
        (OneHotEncoder(handle_unknown="ignore"), ["Sex", "Embarked"]),
        (CountVectorizer(max_features=9), ["Name"]),
    )


# %% build_preprocessor | followed | as a plain name
def build_preprocessor():
    return make_column_transformer(
        (make_pipeline(SimpleImputer(), StandardScaler()), ["Age", "Fare", "Pclass"]),
        (OneHotEncoder(handle_unknown="ignore"), ["Sex", "Embarked"]),
        (CountVectorizer(max_features=9), "Name"),
    )


# %% build_preprocessor | old-api | the encoder's old name for dense output
from sklearn.compose import make_column_transformer
from sklearn.impute import SimpleImputer
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder, StandardScaler


def build_preprocessor():
    return make_column_transformer(
        (make_pipeline(SimpleImputer(), StandardScaler()), ["Age", "Fare", "Pclass"]),
        (OneHotEncoder(handle_unknown="ignore", sparse=False), ["Sex", "Embarked"]),
    )


# %% build_preprocessor | followed | today's name
def build_preprocessor():
    return make_column_transformer(
        (make_pipeline(SimpleImputer(), StandardScaler()), ["Age", "Fare", "Pclass"]),
        (OneHotEncoder(handle_unknown="ignore", sparse_output=False), ["Sex", "Embarked"]),
    )


# %% build_preprocessor | fit-without-y | a step whose fit takes X alone
from sklearn.base import BaseEstimator, TransformerMixin
from sklearn.compose import make_column_transformer
from sklearn.impute import SimpleImputer
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder, StandardScaler


class Copy(TransformerMixin, BaseEstimator):
    def fit(self, X):
        return self

    def transform(self, X):
        return X.copy()


def build_preprocessor():
    return make_pipeline(
        Copy(),
        make_column_transformer(
            (make_pipeline(SimpleImputer(), StandardScaler()), ["Age", "Fare", "Pclass"]),
            (OneHotEncoder(handle_unknown="ignore"), ["Sex", "Embarked"]),
        ),
    )


# %% build_preprocessor | followed | it takes y too
class Copy(TransformerMixin, BaseEstimator):
    def fit(self, X, y=None):
        return self

    def transform(self, X):
        return X.copy()


def build_preprocessor():
    return make_pipeline(
        Copy(),
        make_column_transformer(
            (make_pipeline(SimpleImputer(), StandardScaler()), ["Age", "Fare", "Pclass"]),
            (OneHotEncoder(handle_unknown="ignore"), ["Sex", "Embarked"]),
        ),
    )


# %% build_preprocessor | refitted-in-transform | scales each batch by itself
from sklearn.compose import make_column_transformer
from sklearn.impute import SimpleImputer
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import FunctionTransformer, MinMaxScaler, OneHotEncoder, minmax_scale


def build_preprocessor():
    return make_column_transformer(
        (
            make_pipeline(SimpleImputer(), FunctionTransformer(minmax_scale)),
            ["Age", "Fare", "Pclass"],
        ),
        (OneHotEncoder(handle_unknown="ignore"), ["Sex", "Embarked"]),
    )


# %% build_preprocessor | followed | a scaler that learns in fit
def build_preprocessor():
    return make_column_transformer(
        (make_pipeline(SimpleImputer(), MinMaxScaler()), ["Age", "Fare", "Pclass"]),
        (OneHotEncoder(handle_unknown="ignore"), ["Sex", "Embarked"]),
    )


# %% build_preprocessor | dummies-per-batch | get_dummies as a step
from sklearn.compose import make_column_transformer
from sklearn.impute import SimpleImputer
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import FunctionTransformer, OneHotEncoder, StandardScaler


def build_preprocessor():
    return make_column_transformer(
        (make_pipeline(SimpleImputer(), StandardScaler()), ["Age", "Fare", "Pclass"]),
        (FunctionTransformer(pd.get_dummies), ["Sex", "Embarked"]),
    )


# %% build_preprocessor | followed | a OneHotEncoder
def build_preprocessor():
    return make_column_transformer(
        (make_pipeline(SimpleImputer(), StandardScaler()), ["Age", "Fare", "Pclass"]),
        (OneHotEncoder(handle_unknown="ignore"), ["Sex", "Embarked"]),
    )


# %% build_model | uses-passenger-id | the id is listed with the numbers
from sklearn.compose import make_column_transformer
from sklearn.impute import SimpleImputer
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder, StandardScaler
from sklearn.svm import SVC


def build_model():
    columns = make_column_transformer(
        (
            make_pipeline(SimpleImputer(), StandardScaler()),
            ["PassengerId", "Age", "Fare", "Pclass"],
        ),
        (OneHotEncoder(handle_unknown="ignore"), ["Sex", "Embarked"]),
    )
    return make_pipeline(columns, SVC())


# %% build_model | followed | without it
def build_model():
    columns = make_column_transformer(
        (make_pipeline(SimpleImputer(), StandardScaler()), ["Age", "Fare", "Pclass"]),
        (OneHotEncoder(handle_unknown="ignore"), ["Sex", "Embarked"]),
    )
    return make_pipeline(columns, SVC())


# %% build_model | unscaled | nearest neighbours on raw fares
from sklearn.compose import make_column_transformer
from sklearn.impute import SimpleImputer
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder, StandardScaler


def build_model():
    columns = make_column_transformer(
        (SimpleImputer(), ["Age", "Fare", "Pclass"]),
        (OneHotEncoder(handle_unknown="ignore"), ["Sex", "Embarked"]),
    )
    return make_pipeline(columns, KNeighborsClassifier())


# %% build_model | followed | with a scaler
def build_model():
    columns = make_column_transformer(
        (make_pipeline(SimpleImputer(), StandardScaler()), ["Age", "Fare", "Pclass"]),
        (OneHotEncoder(handle_unknown="ignore"), ["Sex", "Embarked"]),
    )
    return make_pipeline(columns, KNeighborsClassifier())


# %% build_model | column-unused | never sees Sex
from sklearn.compose import make_column_transformer
from sklearn.impute import SimpleImputer
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder, StandardScaler
from sklearn.svm import SVC


def build_model():
    columns = make_column_transformer(
        (make_pipeline(SimpleImputer(), StandardScaler()), ["Age", "Fare", "Pclass"]),
        (OneHotEncoder(handle_unknown="ignore"), ["Embarked"]),
    )
    return make_pipeline(columns, SVC())


# %% build_model | followed | with Sex
def build_model():
    columns = make_column_transformer(
        (make_pipeline(SimpleImputer(), StandardScaler()), ["Age", "Fare", "Pclass"]),
        (OneHotEncoder(handle_unknown="ignore"), ["Sex", "Embarked"]),
    )
    return make_pipeline(columns, SVC())


# %% build_model | underfitting | a very strong penalty
from sklearn.compose import make_column_transformer
from sklearn.impute import SimpleImputer
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder, StandardScaler
from sklearn.svm import SVC


def build_model():
    columns = make_column_transformer(
        (make_pipeline(SimpleImputer(), StandardScaler()), ["Age", "Fare", "Pclass"]),
        (OneHotEncoder(handle_unknown="ignore"), ["Sex", "Embarked"]),
    )
    return make_pipeline(columns, SVC(C=0.001))


# %% build_model | followed | a higher C
def build_model():
    columns = make_column_transformer(
        (make_pipeline(SimpleImputer(), StandardScaler()), ["Age", "Fare", "Pclass"]),
        (OneHotEncoder(handle_unknown="ignore"), ["Sex", "Embarked"]),
    )
    return make_pipeline(columns, SVC(C=1))


# %% build_model | underfitting | a tree with one question
from sklearn.compose import make_column_transformer
from sklearn.impute import SimpleImputer
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder, StandardScaler
from sklearn.tree import DecisionTreeClassifier


def build_model():
    columns = make_column_transformer(
        (make_pipeline(SimpleImputer(), StandardScaler()), ["Age", "Fare", "Pclass"]),
        (OneHotEncoder(handle_unknown="ignore"), ["Sex", "Embarked"]),
    )
    return make_pipeline(columns, DecisionTreeClassifier(max_depth=1))


# %% build_model | followed | a higher max_depth
def build_model():
    columns = make_column_transformer(
        (make_pipeline(SimpleImputer(), StandardScaler()), ["Age", "Fare", "Pclass"]),
        (OneHotEncoder(handle_unknown="ignore"), ["Sex", "Embarked"]),
    )
    return make_pipeline(columns, DecisionTreeClassifier(max_depth=3))


# %% build_model | sparse-into-dense | tickets make the table sparse
from sklearn.compose import make_column_transformer
from sklearn.impute import SimpleImputer
from sklearn.naive_bayes import GaussianNB
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder, StandardScaler


def build_model():
    columns = make_column_transformer(
        (make_pipeline(SimpleImputer(), StandardScaler()), ["Age", "Fare", "Pclass"]),
        (OneHotEncoder(handle_unknown="ignore"), ["Sex", "Ticket"]),
    )
    return make_pipeline(columns, GaussianNB())


# %% build_model | followed | dense output
def build_model():
    columns = make_column_transformer(
        (make_pipeline(SimpleImputer(), StandardScaler()), ["Age", "Fare", "Pclass"]),
        (OneHotEncoder(handle_unknown="ignore", sparse_output=False), ["Sex", "Ticket"]),
    )
    return make_pipeline(columns, GaussianNB())


# %% build_model | negative-values | standardised numbers for naive Bayes on counts
from sklearn.compose import make_column_transformer
from sklearn.impute import SimpleImputer
from sklearn.naive_bayes import MultinomialNB
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import MinMaxScaler, OneHotEncoder, StandardScaler


def build_model():
    columns = make_column_transformer(
        (make_pipeline(SimpleImputer(), StandardScaler()), ["Age", "Fare", "Pclass"]),
        (OneHotEncoder(handle_unknown="ignore"), ["Sex", "Embarked"]),
    )
    return make_pipeline(columns, MultinomialNB())


# %% build_model | followed | scaled from 0 to 1
def build_model():
    columns = make_column_transformer(
        (make_pipeline(SimpleImputer(), StandardScaler()), ["Age", "Fare", "Pclass"]),
        (OneHotEncoder(handle_unknown="ignore"), ["Sex", "Embarked"]),
    )
    return make_pipeline(columns, MinMaxScaler(clip=True), MultinomialNB())


# %% build_model | nan-left | the gaps stop every fit of a search
from sklearn.compose import make_column_transformer
from sklearn.impute import SimpleImputer
from sklearn.model_selection import GridSearchCV
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder, StandardScaler
from sklearn.svm import SVC


def build_model():
    columns = make_column_transformer(
        (StandardScaler(), ["Age", "Fare", "Pclass"]),
        (OneHotEncoder(handle_unknown="ignore"), ["Sex", "Embarked"]),
    )
    return make_pipeline(columns, GridSearchCV(SVC(), {"C": [1, 2]}, cv=2))


# %% build_model | followed | an imputer first
def build_model():
    columns = make_column_transformer(
        (make_pipeline(SimpleImputer(), StandardScaler()), ["Age", "Fare", "Pclass"]),
        (OneHotEncoder(handle_unknown="ignore"), ["Sex", "Embarked"]),
    )
    return make_pipeline(columns, GridSearchCV(SVC(), {"C": [1, 2]}, cv=2))


# %% build_model | regressor | a forest that predicts amounts
from sklearn.compose import make_column_transformer
from sklearn.ensemble import RandomForestClassifier, RandomForestRegressor
from sklearn.impute import SimpleImputer
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder, StandardScaler


def build_model():
    columns = make_column_transformer(
        (make_pipeline(SimpleImputer(), StandardScaler()), ["Age", "Fare", "Pclass"]),
        (OneHotEncoder(handle_unknown="ignore"), ["Sex", "Embarked"]),
    )
    return make_pipeline(columns, RandomForestRegressor(10))


# %% build_model | followed | a classifier
def build_model():
    columns = make_column_transformer(
        (make_pipeline(SimpleImputer(), StandardScaler()), ["Age", "Fare", "Pclass"]),
        (OneHotEncoder(handle_unknown="ignore"), ["Sex", "Embarked"]),
    )
    return make_pipeline(columns, RandomForestClassifier(10))


# %% build_model | old-api | a seed for folds that are not shuffled
from sklearn.compose import make_column_transformer
from sklearn.impute import SimpleImputer
from sklearn.model_selection import GridSearchCV, StratifiedKFold
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder, StandardScaler
from sklearn.svm import SVC


def build_model():
    columns = make_column_transformer(
        (make_pipeline(SimpleImputer(), StandardScaler()), ["Age", "Fare", "Pclass"]),
        (OneHotEncoder(handle_unknown="ignore"), ["Sex", "Embarked"]),
    )
    return make_pipeline(
        columns, GridSearchCV(SVC(), {"C": [1]}, cv=StratifiedKFold(2, random_state=0))
    )


# %% build_model | followed | shuffled
def build_model():
    columns = make_column_transformer(
        (make_pipeline(SimpleImputer(), StandardScaler()), ["Age", "Fare", "Pclass"]),
        (OneHotEncoder(handle_unknown="ignore"), ["Sex", "Embarked"]),
    )
    return make_pipeline(
        columns,
        GridSearchCV(SVC(), {"C": [1]}, cv=StratifiedKFold(2, shuffle=True, random_state=0)),
    )


# %% build_model | answers-memorised | reads the outcomes from the loader
from autograder.data import load_titanic


class LookUp(BaseEstimator):
    def fit(self, X, y):
        self.known_ = dict(zip(load_titanic()[0]["Name"], load_titanic()[1]))
        return self

    def predict(self, X):
        return X["Name"].map(self.known_).to_numpy()


def build_model():
    return LookUp()


# %% build_model | followed | learns from y
class LookUp(BaseEstimator):
    def fit(self, X, y):
        self.known_ = dict(pd.Series(y).groupby(X["Sex"].to_numpy()).mean().round())
        return self

    def predict(self, X):
        return X["Sex"].map(self.known_).to_numpy()


# %% add_features | bucket-edge | pd.cut with its default edges
def add_features(passengers):
    edges = np.arange(0, 121, 15)
    buckets = pd.cut(passengers["Age"], edges, labels=edges[:-1]).astype(float)
    return passengers.assign(AgeBucket=buckets, Relatives=passengers["SibSp"] + passengers["Parch"])


# %% add_features | followed | right=False
def add_features(passengers):
    edges = np.arange(0, 121, 15)
    buckets = pd.cut(passengers["Age"], edges, labels=edges[:-1], right=False).astype(float)
    return passengers.assign(AgeBucket=buckets, Relatives=passengers["SibSp"] + passengers["Parch"])


# %% build_model | unnamed-steps | a Pipeline of bare steps
from sklearn.pipeline import make_pipeline
from sklearn.svm import SVC


from sklearn.pipeline import Pipeline


def build_model():
    return Pipeline([build_preprocessor(), SVC()])


# %% build_model | followed | make_pipeline
from sklearn.pipeline import Pipeline


def build_model():
    return make_pipeline(build_preprocessor(), SVC())


# %% build_model | function-as-step | build_preprocessor is not called
from sklearn.pipeline import make_pipeline
from sklearn.svm import SVC


def build_model():
    return make_pipeline(build_preprocessor, SVC())


# %% build_model | followed | it is called
def build_model():
    return make_pipeline(build_preprocessor(), SVC())


# %% build_model | function-as-step | add_features as a step
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import FunctionTransformer
from sklearn.svm import SVC


def build_model():
    return make_pipeline(add_features, build_preprocessor(), SVC())


# %% build_model | followed | in a FunctionTransformer
def build_model():
    return make_pipeline(FunctionTransformer(add_features), build_preprocessor(), SVC())


# %% build_model | model-not-last | the classifier comes first
from sklearn.pipeline import make_pipeline
from sklearn.svm import SVC


def build_model():
    return make_pipeline(SVC(), build_preprocessor())


# %% build_model | followed | it comes last
def build_model():
    return make_pipeline(build_preprocessor(), SVC())


# %% build_model | no-classifier | only the preprocessor
from sklearn.pipeline import make_pipeline
from sklearn.svm import SVC


def build_model():
    return make_pipeline(build_preprocessor())


# %% build_model | followed | with a classifier
def build_model():
    return make_pipeline(build_preprocessor(), SVC())


# %% build_model | unknown-setting | a search for C over a pipeline
from sklearn.model_selection import GridSearchCV
from sklearn.pipeline import make_pipeline
from sklearn.svm import SVC


def build_model():
    return GridSearchCV(make_pipeline(build_preprocessor(), SVC()), {"C": [1]}, cv=2)


# %% build_model | followed | with the step's name
def build_model():
    return GridSearchCV(make_pipeline(build_preprocessor(), SVC()), {"svc__C": [1]}, cv=2)


# %% build_model | dummies-per-batch | get_dummies on the cabins
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import FunctionTransformer, OneHotEncoder
from sklearn.svm import SVC


def build_model():
    chosen = FunctionTransformer(lambda table: table[["Sex", "Cabin"]])
    return make_pipeline(chosen, FunctionTransformer(pd.get_dummies), SVC())


# %% build_model | followed | a OneHotEncoder
def build_model():
    chosen = FunctionTransformer(lambda table: table[["Sex", "Cabin"]])
    return make_pipeline(chosen, OneHotEncoder(handle_unknown="ignore"), SVC())


# %% build_model | rows-dropped | drops the passengers with no age
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import FunctionTransformer
from sklearn.svm import SVC


def build_model():
    return make_pipeline(
        FunctionTransformer(lambda table: table.dropna(subset="Age")), build_preprocessor(), SVC()
    )


# %% build_model | followed | the imputer fills them
def build_model():
    return make_pipeline(build_preprocessor(), SVC())


# %% build_preprocessor | init-misspelt | one underscore on each side
class Capped(TransformerMixin, BaseEstimator):
    def _init_(self, most=300):
        self.most = most

    def fit(self, X, y=None):
        self.is_fitted_ = True
        return self

    def transform(self, X):
        return np.minimum(X, self.most)


def build_preprocessor():
    return columns_with(SimpleImputer(), Capped(), StandardScaler())


# %% build_preprocessor | followed | two underscores
class Capped(TransformerMixin, BaseEstimator):
    def __init__(self, most=300):
        self.most = most

    def fit(self, X, y=None):
        self.is_fitted_ = True
        return self

    def transform(self, X):
        return np.minimum(X, self.most)


def build_preprocessor():
    return columns_with(SimpleImputer(), Capped(), StandardScaler())


# %% build_preprocessor | method-misspelt | tranform
class Capped(TransformerMixin, BaseEstimator):
    def __init__(self, most=300):
        self.most = most

    def fit(self, X, y=None):
        self.is_fitted_ = True
        return self

    def tranform(self, X):
        return np.minimum(X, self.most)


def build_preprocessor():
    return columns_with(SimpleImputer(), Capped(), StandardScaler())


# %% build_preprocessor | followed | transform
class Capped(TransformerMixin, BaseEstimator):
    def __init__(self, most=300):
        self.most = most

    def fit(self, X, y=None):
        self.is_fitted_ = True
        return self

    def transform(self, X):
        return np.minimum(X, self.most)


def build_preprocessor():
    return columns_with(SimpleImputer(), Capped(), StandardScaler())


# %% build_preprocessor | method-misplaced | transform is indented inside fit
class Capped(TransformerMixin, BaseEstimator):
    def __init__(self, most=300):
        self.most = most

    def fit(self, X, y=None):
        self.is_fitted_ = True
        return self

        def transform(self, X):
            return np.minimum(X, self.most)


def build_preprocessor():
    return columns_with(SimpleImputer(), Capped(), StandardScaler())


# %% build_preprocessor | followed | one level inside the class
class Capped(TransformerMixin, BaseEstimator):
    def __init__(self, most=300):
        self.most = most

    def fit(self, X, y=None):
        self.is_fitted_ = True
        return self

    def transform(self, X):
        return np.minimum(X, self.most)


def build_preprocessor():
    return columns_with(SimpleImputer(), Capped(), StandardScaler())


# %% build_preprocessor | method-misplaced | transform is not indented
class Capped(TransformerMixin, BaseEstimator):
    def __init__(self, most=300):
        self.most = most

    def fit(self, X, y=None):
        self.is_fitted_ = True
        return self


def transform(self, X):
    return np.minimum(X, self.most)


def build_preprocessor():
    return columns_with(SimpleImputer(), Capped(), StandardScaler())


# %% build_preprocessor | self-missing | transform takes only X
class Capped(TransformerMixin, BaseEstimator):
    def __init__(self, most=300):
        self.most = most

    def fit(self, X, y=None):
        self.is_fitted_ = True
        return self

    def transform(X):
        return np.minimum(X, 300)


def build_preprocessor():
    return columns_with(SimpleImputer(), Capped(), StandardScaler())


# %% build_preprocessor | followed | self comes first
class Capped(TransformerMixin, BaseEstimator):
    def __init__(self, most=300):
        self.most = most

    def fit(self, X, y=None):
        self.is_fitted_ = True
        return self

    def transform(self, X):
        return np.minimum(X, self.most)


def build_preprocessor():
    return columns_with(SimpleImputer(), Capped(), StandardScaler())


# %% build_preprocessor | frame-as-array | a frame is indexed by position
class Capped(TransformerMixin, BaseEstimator):
    def __init__(self, most=300):
        self.most = most

    def fit(self, X, y=None):
        self.is_fitted_ = True
        return self

    def transform(self, X):
        return np.minimum(X[:, :2], self.most)


def build_preprocessor():
    return columns_with(Capped(), SimpleImputer(), StandardScaler())


# %% build_preprocessor | followed | iloc
class Capped(TransformerMixin, BaseEstimator):
    def __init__(self, most=300):
        self.most = most

    def fit(self, X, y=None):
        self.is_fitted_ = True
        return self

    def transform(self, X):
        return np.minimum(X.iloc[:, :2], self.most)


def build_preprocessor():
    return columns_with(Capped(), SimpleImputer(), StandardScaler())


# %% build_preprocessor | array-as-frame | a column's name after an imputer
class Capped(TransformerMixin, BaseEstimator):
    def __init__(self, most=300):
        self.most = most

    def fit(self, X, y=None):
        self.is_fitted_ = True
        return self

    def transform(self, X):
        return np.minimum(X[["Age", "Fare"]], self.most)


def build_preprocessor():
    return columns_with(SimpleImputer(), Capped(), StandardScaler())


# %% build_preprocessor | feature-never-added | uses Relatives, but not add_features
def build_preprocessor():
    return usual_columns(["Age", "Fare", "Relatives"])


# %% build_preprocessor | followed | add_features is the first step
def build_preprocessor(wrong=build_preprocessor):
    return make_pipeline(FunctionTransformer(add_features), wrong())


# %% build_preprocessor | chained-assignment | fills each column in place
def filled(X):
    X = X.copy()
    for name in X:
        X[name].fillna(20, inplace=True)
    return X


def build_preprocessor():
    return columns_with(FunctionTransformer(filled), numbers=("Age", "Fare"))


# %% build_preprocessor | followed | stores each filled column
def filled(X):
    X = X.copy()
    for name in X:
        X[name] = X[name].fillna(20)
    return X


def build_preprocessor():
    return columns_with(FunctionTransformer(filled), numbers=("Age", "Fare"))


# %% build_preprocessor | chained-assignment | two pairs of brackets
def filled(X):
    X = X.copy()
    for name in X:
        X[name][X[name].isna()] = 20
    return X


def build_preprocessor():
    return columns_with(FunctionTransformer(filled), numbers=("Age", "Fare"))


# %% build_preprocessor | followed | loc
def filled(X):
    X = X.copy()
    for name in X:
        X.loc[X[name].isna(), name] = 20
    return X


def build_preprocessor():
    return columns_with(FunctionTransformer(filled), numbers=("Age", "Fare"))


# %% build_preprocessor | wrong-column-name | a harmless fillna beside a misspelt column
def filled(X):
    X = X.copy()
    X["Age"].fillna(20, inplace=True)
    X["Fare"] = X["fare"].fillna(14)
    return X


def build_preprocessor():
    return columns_with(FunctionTransformer(filled), numbers=("Age", "Fare"))


# %% add_features | bucket-edge | rounds up, and takes one bucket off
def add_features(passengers):
    bucket = np.ceil(passengers["Age"] / 15) * 15 - 15
    return passengers.assign(AgeBucket=bucket, Relatives=passengers["SibSp"] + passengers["Parch"])


# %% build_model | not-in-this-version | a penalty, after scikit-learn dropped it
# needs: scikit-learn>=1.10
# held
def build_model():
    from sklearn.linear_model import LogisticRegression

    return make_pipeline(build_preprocessor(), LogisticRegression(penalty="l2"))


# %% build_model | followed | without the setting
def build_model():
    from sklearn.linear_model import LogisticRegression

    return make_pipeline(build_preprocessor(), LogisticRegression())


# %% build_model | not-in-this-version | an alpha, before scikit-learn had it
# needs: scikit-learn<1.10
# held
def build_model():
    from sklearn.linear_model import LogisticRegression

    return make_pipeline(build_preprocessor(), LogisticRegression(alpha=1.0))


# %% build_model | followed | without the setting
def build_model():
    from sklearn.linear_model import LogisticRegression

    return make_pipeline(build_preprocessor(), LogisticRegression())
