"""Model-written and model-labelled answers to `pipelines`."""

import pandas as pd
from sklearn.base import clone
from sklearn.compose import make_column_transformer
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import Pipeline
from sklearn.preprocessing import MinMaxScaler, OrdinalEncoder


# %% RangeClipper | right | column by column, on a copy
class RangeClipper(TransformerMixin, BaseEstimator):
    def fit(self, X, y=None):
        self.ranges_ = [(min(column), max(column)) for column in X.T]
        return self

    def transform(self, X):
        return [[min(max(v, low), high) for v, (low, high) in zip(row, self.ranges_)] for row in X]


# %% RangeClipper | learns-in-transform | the range of the new rows
class RangeClipper(TransformerMixin, BaseEstimator):
    def fit(self, X, y=None):
        return self

    def transform(self, X):
        return np.clip(X, X.min(axis=0), X.max(axis=0))


# %% RangeClipper | one-range-for-all | no axis
class RangeClipper(TransformerMixin, BaseEstimator):
    def fit(self, X, y=None):
        self.low_, self.high_ = X.min(), X.max()
        return self

    def transform(self, X):
        return np.clip(X, self.low_, self.high_)


# %% RangeClipper | one-side-clipped | only the top
class RangeClipper(TransformerMixin, BaseEstimator):
    def fit(self, X, y=None):
        self.high_ = X.max(axis=0)
        return self

    def transform(self, X):
        return np.minimum(X, self.high_)


# %% RangeClipper | no-trailing-underscore | plain names
class RangeClipper(TransformerMixin, BaseEstimator):
    def fit(self, X, y=None):
        self.low, self.high = X.min(axis=0), X.max(axis=0)
        return self

    def transform(self, X):
        return np.clip(X, self.low, self.high)


# %% RangeClipper | fit-returns-nothing | no return
class RangeClipper(TransformerMixin, BaseEstimator):
    def fit(self, X, y=None):
        self.low_, self.high_ = X.min(axis=0), X.max(axis=0)

    def transform(self, X):
        return np.clip(X, self.low_, self.high_)


# %% RangeClipper | earlier-fit-kept | learns only once
class RangeClipper(TransformerMixin, BaseEstimator):
    def fit(self, X, y=None):
        if not hasattr(self, "low_"):
            self.low_, self.high_ = X.min(axis=0), X.max(axis=0)
        return self

    def transform(self, X):
        return np.clip(X, self.low_, self.high_)


# %% RangeClipper | input-changed | clips in place
class RangeClipper(TransformerMixin, BaseEstimator):
    def fit(self, X, y=None):
        self.low_, self.high_ = X.min(axis=0), X.max(axis=0)
        return self

    def transform(self, X):
        return np.clip(X, self.low_, self.high_, out=X)


# %% chain_steps | right | named steps and a clone
def chain_steps(model):
    return Pipeline(
        [("a", SimpleImputer(strategy="median")), ("b", StandardScaler()), ("c", clone(model))]
    )


# %% chain_steps | right | nested pipelines
def chain_steps(model):
    return make_pipeline(make_pipeline(SimpleImputer(strategy="median"), StandardScaler()), model)


# %% chain_steps | filled-with-mean | the default strategy
def chain_steps(model):
    return make_pipeline(SimpleImputer(), StandardScaler(), model)


# %% chain_steps | followed | the median
def chain_steps(model):
    return make_pipeline(SimpleImputer(strategy="median"), StandardScaler(), model)


# %% chain_steps | steps-in-wrong-order | the scaler first
def chain_steps(model):
    return make_pipeline(StandardScaler(), SimpleImputer(strategy="median"), model)


# %% chain_steps | not-scaled | no scaler
def chain_steps(model):
    return make_pipeline(SimpleImputer(strategy="median"), model)


# %% chain_steps | gaps-left | no imputer
def chain_steps(model):
    return make_pipeline(StandardScaler(), model)


# %% chain_steps | not-a-pipeline | the model is left out
def chain_steps(model):
    return make_pipeline(SimpleImputer(strategy="median"), StandardScaler())


# %% chain_steps | not-a-pipeline | a list of steps
def chain_steps(model):
    return [SimpleImputer(strategy="median"), StandardScaler(), model]


# %% chain_steps | not-a-pipeline | a model of its own
def chain_steps(model):
    return make_pipeline(SimpleImputer(strategy="median"), StandardScaler(), LogisticRegression())


# %% chain_steps | unnamed | another scaler
def chain_steps(model):
    return make_pipeline(SimpleImputer(strategy="median"), MinMaxScaler(), model)


# %% route_columns | right | categories first, and sparse
def route_columns(number_columns, category_columns):
    encoder = OneHotEncoder(handle_unknown="ignore")
    return make_column_transformer(
        (encoder, category_columns), (StandardScaler(), number_columns), sparse_threshold=1
    )


# %% route_columns | right | a step for each column, giving a frame
def route_columns(number_columns, category_columns):
    steps = [(c, StandardScaler(), [c]) for c in number_columns]
    steps += [
        (c, OneHotEncoder(handle_unknown="ignore", sparse_output=False), [c])
        for c in category_columns
    ]
    return ColumnTransformer(steps).set_output(transform="pandas")


# %% route_columns | other-columns-kept | passthrough
def route_columns(number_columns, category_columns):
    encoder = OneHotEncoder(handle_unknown="ignore")
    return make_column_transformer(
        (StandardScaler(), number_columns), (encoder, category_columns), remainder="passthrough"
    )


# %% route_columns | followed | without remainder
def route_columns(number_columns, category_columns):
    return make_column_transformer(
        (StandardScaler(), number_columns),
        (OneHotEncoder(handle_unknown="ignore"), category_columns),
    )


# %% route_columns | not-scaled | numbers passed through
def route_columns(number_columns, category_columns):
    return make_column_transformer(
        ("passthrough", number_columns), (OneHotEncoder(handle_unknown="ignore"), category_columns)
    )


# %% route_columns | not-one-hot | ordinal codes
def route_columns(number_columns, category_columns):
    return make_column_transformer(
        (StandardScaler(), number_columns), (OrdinalEncoder(), category_columns)
    )


# %% route_columns | not-one-hot | the first value dropped
def route_columns(number_columns, category_columns):
    return make_column_transformer(
        (StandardScaler(), number_columns),
        (OneHotEncoder(drop="first", handle_unknown="ignore"), category_columns),
    )


# %% route_columns | unseen-category | the default encoder
def route_columns(number_columns, category_columns):
    return make_column_transformer(
        (StandardScaler(), number_columns), (OneHotEncoder(), category_columns)
    )


# %% route_columns | followed | unknown values ignored
def route_columns(number_columns, category_columns):
    return make_column_transformer(
        (StandardScaler(), number_columns),
        (OneHotEncoder(handle_unknown="ignore"), category_columns),
    )


# %% leaky_score | right | a loop over the folds
def leaky_score(model, X, y, k, folds):
    kept = X[:, SelectKBest(k=k).fit(X, y).get_support()]
    return np.mean([clone(model).fit(kept[a], y[a]).score(kept[b], y[b]) for a, b in folds])


# %% leaky_score | selected-inside-folds | a pipeline
def leaky_score(model, X, y, k, folds):
    return cross_val_score(make_pipeline(SelectKBest(k=k), model), X, y, cv=folds).mean()


# %% leaky_score | nothing-selected | the selection is not used
def leaky_score(model, X, y, k, folds):
    SelectKBest(k=k).fit_transform(X, y)
    return cross_val_score(model, X, y, cv=folds).mean()


# %% leaky_score | k-ignored | the default k
def leaky_score(model, X, y, k, folds):
    return cross_val_score(model, SelectKBest().fit_transform(X, y), y, cv=folds).mean()


# %% leaky_score | folds-ignored | the default folds
def leaky_score(model, X, y, k, folds):
    return cross_val_score(model, SelectKBest(k=k).fit_transform(X, y), y).mean()


# %% honest_score | right | a loop over the folds
def honest_score(model, X, y, k, folds):
    scores = []
    for a, b in folds:
        selector = SelectKBest(k=k).fit(X[a], y[a])
        fitted = clone(model).fit(selector.transform(X[a]), y[a])
        scores.append(fitted.score(selector.transform(X[b]), y[b]))
    return sum(scores) / len(scores)


# %% honest_score | selected-before-split | fitted before the split
def honest_score(model, X, y, k, folds):
    return cross_val_score(model, SelectKBest(k=k).fit_transform(X, y), y, cv=folds).mean()


# %% honest_score | selected-before-split | a pipeline, but on columns already selected
def honest_score(model, X, y, k, folds):
    kept = SelectKBest(k=k).fit_transform(X, y)
    return cross_val_score(make_pipeline(SelectKBest(k=k), model), kept, y, cv=folds).mean()


# %% honest_score | folds-ignored | five folds
def honest_score(model, X, y, k, folds):
    return cross_val_score(make_pipeline(SelectKBest(k=k), model), X, y, cv=5).mean()


# %% honest_score | no-clone | the pipeline holds the caller's model
def honest_score(model, X, y, k, folds):
    pipeline = make_pipeline(SelectKBest(k=k), model)
    return np.mean([pipeline.fit(X[a], y[a]).score(X[b], y[b]) for a, b in folds])


# %% route_columns | not-one-hot | a category with two values gets one column
def route_columns(number_columns, category_columns):
    return ColumnTransformer(
        [
            ("n", StandardScaler(), number_columns),
            ("c", OneHotEncoder(handle_unknown="ignore", drop="if_binary"), category_columns),
        ]
    )


# %% RangeClipper | unnamed | clips through MinMaxScaler, which gives a constant column a width of 1
class RangeClipper(TransformerMixin, BaseEstimator):
    def fit(self, X, y=None):
        self.scaler_ = MinMaxScaler(clip=True).fit(X)
        return self

    def transform(self, X):
        return self.scaler_.inverse_transform(self.scaler_.transform(X))


# %% RangeClipper | unnamed | returns X itself, not a new table, when nothing needs clipping
class RangeClipper(TransformerMixin, BaseEstimator):
    def fit(self, X, y=None):
        self.low_, self.high_ = X.min(axis=0), X.max(axis=0)
        return self

    def transform(self, X):
        if ((X >= self.low_) & (X <= self.high_)).all():
            return X
        return np.clip(X, self.low_, self.high_)


# %% chain_steps | unnamed | the steps are shared between calls
_PREPARE = [("fill", SimpleImputer(strategy="median")), ("scale", StandardScaler())]


def chain_steps(model):
    return Pipeline(_PREPARE + [("model", model)])


# %% route_columns | not-one-hot | max_categories=10 merges rare values
def route_columns(number_columns, category_columns):
    return ColumnTransformer(
        [
            ("n", StandardScaler(), number_columns),
            ("c", OneHotEncoder(handle_unknown="ignore", max_categories=10), category_columns),
        ]
    )


# %% leaky_score | unnamed | f_regression ranks as the default does only for two classes
from sklearn.feature_selection import f_regression


def leaky_score(model, X, y, k, folds):
    return cross_val_score(
        model, SelectKBest(f_regression, k=k).fit_transform(X, y), y, cv=folds
    ).mean()


# %% leaky_score | unnamed | argsort of scores_ puts NaN on top
def leaky_score(model, X, y, k, folds):
    keep = np.sort(np.argsort(SelectKBest(k=k).fit(X, y).scores_)[-k:])
    return cross_val_score(model, X[:, keep], y, cv=folds).mean()
