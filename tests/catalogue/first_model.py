"""Model-written and model-labelled answers to `first_model`."""

from collections import Counter
from sklearn.dummy import DummyClassifier
from sklearn.linear_model import LinearRegression, LogisticRegression
from sklearn.naive_bayes import GaussianNB
from sklearn.tree import DecisionTreeClassifier


# %% count_between | right | a plain loop
def count_between(values, low, high):
    count = 0
    for value in values:
        if low <= value <= high:
            count += 1
    return count


# %% count_between | right | the length of what a mask picks, as a float
def count_between(values, low, high):
    return float(len(values[np.logical_and(values >= low, values <= high)]))


# %% count_between | ends-left-out | both comparisons strict
def count_between(values, low, high):
    return ((values > low) & (values < high)).sum()


# %% count_between | ends-left-out | the upper end left out, as range does
def count_between(values, low, high):
    return ((values >= low) & (values < high)).sum()


# %% count_between | ends-left-out | the lower end left out
def count_between(values, low, high):
    return ((values > low) & (values <= high)).sum()


# %% count_between | whole-mask-counted | or in place of and
def count_between(values, low, high):
    return ((values >= low) | (values <= high)).sum()


# %% count_between | whole-mask-counted | the length of the mask
def count_between(values, low, high):
    return len((values >= low) & (values <= high))


# %% count_between | mask-returned | never counted
def count_between(values, low, high):
    return (values >= low) & (values <= high)


# %% count_between | and-between-arrays | and in place of &
def count_between(values, low, high):
    return (values >= low and values <= high).sum()


# %% count_between | share-instead-of-count | mean for sum
def count_between(values, low, high):
    return ((values >= low) & (values <= high)).mean()


# %% count_between | values-added | the values are summed
def count_between(values, low, high):
    return values[(values >= low) & (values <= high)].sum()


# %% count_between | no-return | printed
def count_between(values, low, high):
    print(((values >= low) & (values <= high)).sum())


# %% count_between | unnamed | repeats counted once
def count_between(values, low, high):
    return len({v for v in values if low <= v <= high})


# %% rows_of_class | right | a list of rows
def rows_of_class(X, y, label):
    return [row for row, own in zip(X, y) if own == label]


# %% rows_of_class | right | a frame
def rows_of_class(X, y, label):
    return pd.DataFrame(X)[y == label]


# %% rows_of_class | mask-returned | never used on X
def rows_of_class(X, y, label):
    return y == label


# %% rows_of_class | labels-returned | the mask used on y
def rows_of_class(X, y, label):
    return y[y == label]


# %% rows_of_class | row-numbers-returned | np.where alone
def rows_of_class(X, y, label):
    return np.where(y == label)[0]


# %% rows_of_class | other-rows-returned | not equal
def rows_of_class(X, y, label):
    return X[y != label]


# %% rows_of_class | unnamed | only the first row
def rows_of_class(X, y, label):
    return X[y == label][:1]


# %% features_and_labels | right | pandas objects
def features_and_labels(table, label_column):
    return table.drop(label_column, axis=1), table[label_column]


# %% features_and_labels | right | pop from a copy, in a list
def features_and_labels(table, label_column):
    X = table.copy()
    y = X.pop(label_column)
    return [X.values, list(y)]


# %% features_and_labels | label-among-features | the result of drop is thrown away
def features_and_labels(table, label_column):
    table.drop(columns=[label_column])
    return table, table[label_column]


# %% features_and_labels | last-column-assumed | by position
def features_and_labels(table, label_column):
    return table.iloc[:, :-1], table.iloc[:, -1]


# %% features_and_labels | x-and-y-swapped | labels first
def features_and_labels(table, label_column):
    return table[label_column], table.drop(columns=label_column)


# %% features_and_labels | labels-not-flat | two pairs of brackets
def features_and_labels(table, label_column):
    return table.drop(columns=label_column), table[[label_column]]


# %% features_and_labels | input-changed | pop from the caller's table
def features_and_labels(table, label_column):
    y = table.pop(label_column)
    return table, y


# %% features_and_labels | unnamed | columns sorted by name
def features_and_labels(table, label_column):
    return table[table.columns.difference([label_column])], table[label_column]


# %% majority_accuracy | right | a Counter
def majority_accuracy(y_train, y_test):
    guess = Counter(y_train).most_common(1)[0][0]
    return list(y_test).count(guess) / len(y_test)


# %% majority_accuracy | right | pandas' mode
def majority_accuracy(y_train, y_test):
    return (y_test == pd.Series(y_train).mode()[0]).mean()


# %% majority_accuracy | majority-of-test | counts the test labels
def majority_accuracy(y_train, y_test):
    return np.unique(y_test, return_counts=True)[1].max() / len(y_test)


# %% majority_accuracy | scored-on-training-rows | never looks at y_test
def majority_accuracy(y_train, y_test):
    return np.unique(y_train, return_counts=True)[1].max() / len(y_train)


# %% majority_accuracy | count-instead-of-share | sum for mean
def majority_accuracy(y_train, y_test):
    return (y_test == Counter(y_train).most_common(1)[0][0]).sum()


# %% majority_accuracy | position-as-label | argmax taken for the label
def majority_accuracy(y_train, y_test):
    return (y_test == np.unique(y_train, return_counts=True)[1].argmax()).mean()


# %% majority_accuracy | percent | times 100
def majority_accuracy(y_train, y_test):
    return 100 * (y_test == Counter(y_train).most_common(1)[0][0]).mean()


# %% split_fit_score | right | a split of its own
def split_fit_score(model, X, y, seed):
    rows = np.random.default_rng(seed).permutation(len(y))
    test, train = rows[: len(y) // 4], rows[len(y) // 4 :]
    return np.mean(clone(model).fit(X[train], y[train]).predict(X[test]) == y[test])


# %% split_fit_score | right | stratified, and prints the training score too
def split_fit_score(model, X, y, seed):
    a, b, c, d = train_test_split(X, y, random_state=seed, stratify=y)
    fitted = clone(model).fit(a, c)
    print(fitted.score(a, c))
    return fitted.score(b, d)


# %% split_fit_score | split-order | unpacked as train, train, test, test
def split_fit_score(model, X, y, seed):
    X_train, y_train, X_test, y_test = train_test_split(X, y, random_state=seed)
    return clone(model).fit(X_train, y_train).score(X_test, y_test)


# %% split_fit_score | scored-on-training-rows | scored on what it learned from
def split_fit_score(model, X, y, seed):
    a, b, c, d = train_test_split(X, y, random_state=seed)
    return clone(model).fit(a, c).score(a, c)


# %% split_fit_score | trained-on-test-rows | fitted on X and y
def split_fit_score(model, X, y, seed):
    a, b, c, d = train_test_split(X, y, random_state=seed)
    return clone(model).fit(X, y).score(b, d)


# %% split_fit_score | wrong-test-size | the lesson's fifth
def split_fit_score(model, X, y, seed):
    a, b, c, d = train_test_split(X, y, test_size=0.2, random_state=seed)
    return clone(model).fit(a, c).score(b, d)


# %% split_fit_score | seed-ignored | the lesson's seed
def split_fit_score(model, X, y, seed):
    a, b, c, d = train_test_split(X, y, random_state=4)
    return clone(model).fit(a, c).score(b, d)


# %% split_fit_score | seed-ignored | no seed
def split_fit_score(model, X, y, seed):
    a, b, c, d = train_test_split(X, y)
    return clone(model).fit(a, c).score(b, d)


# %% split_fit_score | no-clone | fits the caller's model
def split_fit_score(model, X, y, seed):
    a, b, c, d = train_test_split(X, y, random_state=seed)
    return model.fit(a, c).score(b, d)


# %% split_fit_score | unnamed | a model of its own
def split_fit_score(model, X, y, seed):
    a, b, c, d = train_test_split(X, y, random_state=seed)
    return KNeighborsClassifier().fit(a, c).score(b, d)


# %% build_first_model | right | an unseeded tree
def build_first_model():
    return DecisionTreeClassifier()


# %% build_first_model | right | one neighbour
def build_first_model():
    return KNeighborsClassifier(1)


# %% build_first_model | right | naive Bayes
def build_first_model():
    return GaussianNB()


# %% build_first_model | class-returned | no brackets
def build_first_model():
    return KNeighborsClassifier


# %% build_first_model | followed | with brackets
def build_first_model():
    return KNeighborsClassifier()


# %% build_first_model | already-fitted | fitted on other data
def build_first_model():
    return KNeighborsClassifier(1).fit([[0], [1]], [0, 1])


# %% build_first_model | followed | not fitted
def build_first_model():
    return KNeighborsClassifier(1)


# %% build_first_model | regressor | linear regression
def build_first_model():
    return LinearRegression()


# %% build_first_model | followed | a classifier
def build_first_model():
    return LogisticRegression()


# %% build_first_model | underfitting | the baseline itself
def build_first_model():
    return DummyClassifier()


# %% build_first_model | followed | a model that can learn more
def build_first_model():
    return DecisionTreeClassifier()


# %% build_first_model | underfitting | nearly every row is a neighbour, which no scaler mends
def build_first_model():
    return KNeighborsClassifier(400)


# %% build_first_model | followed | fewer neighbours
def build_first_model():
    return KNeighborsClassifier(10)


# %% features_and_labels | unnamed | substring test drops column 'age' when the label is 'stage'
def features_and_labels(table, label_column):
    return table[[c for c in table.columns if c not in label_column]].to_numpy(), table[
        label_column
    ].to_numpy()


# %% rows_of_class | unnamed | substring test on the labels
def rows_of_class(X, y, label):
    return X[pd.Series(y).astype(str).str.contains(str(label), regex=False).to_numpy()]


# %% features_and_labels | unnamed | keeps only numeric features
def features_and_labels(table, label_column):
    X = table.drop(columns=label_column).select_dtypes(["number", "bool"])
    return X.to_numpy(), table[label_column].to_numpy()


# %% majority_accuracy | unnamed | full_like cuts the guess to the string width of y_test
def majority_accuracy(y_train, y_test):
    guess = Counter(y_train).most_common(1)[0][0]
    return float(np.mean(np.full_like(y_test, guess) == y_test))


# %% split_fit_score | right | a stratified split
def split_fit_score(model, X, y, seed):
    a, b, c, d = train_test_split(X, y, test_size=0.25, random_state=seed, stratify=y)
    return clone(model).fit(a, c).score(b, d)


# %% count_between | misspelt-name | a variable with a letter missing
def count_between(values, low, high):
    inside = (values >= low) & (values <= high)
    return insde.sum()


# %% count_between | list-as-array | sum as a method of a list
def count_between(values, low, high):
    inside = [low <= value <= high for value in values]
    return inside.sum()


# %% count_between | followed | the list becomes an array
def count_between(values, low, high):
    inside = np.array([low <= value <= high for value in values])
    return inside.sum()


# %% rows_of_class | array-as-frame | loc on an array
def rows_of_class(X, y, label):
    return X.loc[y == label]


# %% rows_of_class | followed | plain brackets
def rows_of_class(X, y, label):
    return X[y == label]


# %% build_first_model | not-imported | a model that was never imported
def build_first_model():
    return ExtraTreesClassifier()


# %% features_and_labels | label-among-features | the whole table is X
def features_and_labels(table, label_column):
    return table, table[label_column]


# %% majority_accuracy | position-as-label | the place of the highest count, by index
def majority_accuracy(y_train, y_test):
    counts = list(np.unique(y_train, return_counts=True)[1])
    return np.mean(y_test == counts.index(max(counts)))
