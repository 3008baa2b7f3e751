"""# Your first model

This is a warm-up. You need to know Python, and nothing else. At the end, you will have trained
a model and measured how good it is.

Do you know NumPy, `fit` and `predict` already? Then skip it with `autograder skip first_model`.

## Start with the data

Someone measured 150 iris flowers of three species. The table comes with scikit-learn, the
library that we use for machine learning.

```pycon
>>> from sklearn.datasets import load_iris
>>> flowers = load_iris(as_frame=True).frame
>>> flowers.columns = ["sepal_length", "sepal_width", "petal_length", "petal_width", "species"]
>>> print(flowers.iloc[[0, 50, 100]])  # Three of the rows.
     sepal_length  sepal_width  petal_length  petal_width  species
0             5.1          3.5           1.4          0.2        0
50            7.0          3.2           4.7          1.4        1
100           6.3          3.3           6.0          2.5        2
```

In the examples, a line that starts with `>>>` is code, and the lines under it are its output.

Each row is one flower. The measurements are its **features**. The species is its **label**: the
answer that we want to predict. Each possible label is a **class**. Predicting the class from the
features is called **classification**.

![The 150 iris flowers. Flowers of the same species have similar petals, so the petals can
tell us the species.](flowers.png)

This kind of table is a `DataFrame`, from the library `pandas`. By custom, the features are
called `X` and the labels are called `y`. The label must not be in `X`, or the model could
just copy it.

```pycon
>>> X = flowers.drop(columns=["species"])  # A new table without that column.
>>> y = flowers["species"]  # One column.
>>> X, y = X.to_numpy(), y.to_numpy()
>>> X.shape, y.shape
((150, 4), (150,))
```

`to_numpy` gives an **array**, `np.ndarray`: NumPy's type for many values of one kind.
`shape` is its size:
`X` has 150 rows and 4 columns, and `y` is flat, with 150 values.

Arithmetic on an array works on each value. Two arrays of one size are combined value by value.
One column of a `DataFrame` is called a `Series`, and works in the same way.

```pycon
>>> print(X[0], X[0] * 10, X[0] + X[0])
[5.1 3.5 1.4 0.2] [51. 35. 14.  2.] [10.2  7.   2.8  0.4]
```

## Picking and counting rows

When you compare an array with a value, you get one True or False for each row. That is a
**mask**. Put a mask in square brackets to keep only the rows where it is True. True counts as 1,
so `sum` counts those rows, and `mean` gives their share.

```pycon
>>> import numpy as np
>>> ages = np.array([8, 15, 40, 70])
>>> names = np.array(["Ana", "Bo", "Cy", "Di"])
>>> print(ages > 30, names[ages > 30])
[False False  True  True] ['Cy' 'Di']
>>> print((ages > 10).sum(), (ages > 10).mean())
3 0.75
```

Python's keywords "and" and "or" do not work on arrays. Use `&` and `|` in their place. Write
each comparison inside `( )`.

```pycon
>>> print(names[(ages > 10) & (names != "Di")])
['Bo' 'Cy']
```

## Two simple models

A **model** is a rule that is learned from examples. Here are two kinds.

**Nearest neighbours** remembers all the examples. For a new flower, it finds the five most similar
ones, and takes their most common label.

A **decision tree** asks yes-or-no questions, such as "is the petal less than 0.8 cm wide?". Each
answer leads to another question, or to a label. It learns which questions to ask.

![What the two models predict for every petal size, after learning from the 150
flowers.](two_models.png)

## Split, fit, predict, score

A model may only remember its examples, like a student who has seen the exam. So we keep some rows
away from it. It learns from the **training rows**, and we measure it on the **test rows**.

`train_test_split` shuffles the rows and splits them. `random_state` is a **seed**: the same seed
always gives the same shuffle. Look carefully at the order of its four results.

```pycon
>>> from sklearn.model_selection import train_test_split
>>> X_train, X_test, y_train, y_test = train_test_split(X, y, test_size=0.2, random_state=4)
>>> len(y_train), len(y_test)
(120, 30)
```

Every scikit-learn model works in the same way. You create it, with `()` after its name.
`fit` makes it learn. `predict` gives a label for each row. `score` gives its **accuracy**: the
share of the predictions that are right.

```pycon
>>> from sklearn.neighbors import KNeighborsClassifier
>>> neighbours = KNeighborsClassifier()
>>> neighbours = neighbours.fit(X_train, y_train)
>>> print(neighbours.predict(X_test[:5]), y_test[:5])
[2 0 2 2 2] [2 0 2 2 2]
>>> print(f"{neighbours.score(X_test, y_test):.2f}")
0.97
```

A model that has not learned yet is **unfitted**. `fit` changes the model. So when someone gives you
a model, fit a copy of it. `clone` makes an unfitted copy. In our tasks, the type `BaseEstimator`
means "any scikit-learn model".

```pycon
>>> from sklearn.base import clone
>>> from sklearn.tree import DecisionTreeClassifier
>>> tree = DecisionTreeClassifier(random_state=0)
>>> my_copy = clone(tree).fit(X_train, y_train)  # tree itself is still unfitted.
>>> print(f"{my_copy.score(X_test, y_test):.2f}")
0.97
```

## Is that good?

Compare it with a guess that ignores the features: always say the most common training label, the
**majority class**. Such a simple answer is a **baseline**. A useful model must beat it.

`np.unique` can count each label, and `argmax` gives the position of the largest count.

```pycon
>>> pets, how_many = np.unique(["dog", "cat", "dog"], return_counts=True)
>>> print(pets, how_many, how_many.argmax())
['cat' 'dog'] [1 2] 1
```

With three species of the same size, the baseline is right about one time in three. Our models are
far better.

## Check yourself

**1.** A tree is right on 100% of its training rows. Is it a good model?

> **Answer.** You cannot tell yet. It may only have remembered those rows. Measure it on test rows.

**2.** A model says whether it will rain in a desert town tomorrow. It is 95% accurate. Is it
useful?

> **Answer.** Compare it with the baseline. If 97% of the days are dry, then always saying "dry" is
> better than this model.

## Read more in the user guide

- [Getting started](https://scikit-learn.org/stable/getting_started.html)
- [Decision trees](https://scikit-learn.org/stable/modules/tree.html)
"""

import numpy as np
import pandas as pd
from sklearn.base import BaseEstimator, clone
from sklearn.model_selection import train_test_split
from sklearn.neighbors import KNeighborsClassifier


def count_between(values: np.ndarray, low: float, high: float) -> int:
    """Return how many of the values are at least `low` and at most `high`.

    >>> count_between(np.array([1.0, 2.0, 3.5, 5.0, 9.0]), 2, 5)
    3

    - A value that is equal to `low` or to `high` counts too.
    - The answer can be 0.
    """
    ### BEGIN SOLUTION
    return int(((values >= low) & (values <= high)).sum())
    ### END SOLUTION


def rows_of_class(X: np.ndarray, y: np.ndarray, label: int | str) -> np.ndarray:
    """Return the rows of X whose label in y is `label`.

    >>> X = np.array([[1, 2], [3, 4], [5, 6]])
    >>> rows_of_class(X, np.array(["cat", "dog", "cat"]), "cat").tolist()
    [[1, 2], [5, 6]]

    - Keep the rows in their order.
    - Labels can be integers or strings. At least one row has this label.
    """
    ### BEGIN SOLUTION
    return X[y == label]
    ### END SOLUTION


def features_and_labels(table: pd.DataFrame, label_column: str) -> tuple:
    """Return (X, y): the features and the labels of a table.

    y is the column with the name `label_column`. X is all the other columns.

    >>> table = pd.DataFrame({"age": [30, 60], "ill": [0, 1], "kilos": [70, 80]})
    >>> X, y = features_and_labels(table, "ill")
    >>> X.tolist(), y.tolist()
    ([[30, 70], [60, 80]], [0, 1])

    - The label column can be anywhere in the table. Keep the other columns in their order.
    - Any column can hold text. Leave it as it is.
    - X and y can be NumPy arrays or pandas objects. y must be flat.
    - Do not change `table`.
    """
    ### BEGIN SOLUTION
    return table.drop(columns=[label_column]).to_numpy(), table[label_column].to_numpy()
    ### END SOLUTION


def majority_accuracy(y_train: np.ndarray, y_test: np.ndarray) -> float:
    """Return the accuracy on y_test of always guessing the most common label of y_train.

    Here the guess is "cat", and one of the four test labels is "cat":

    >>> majority_accuracy(np.array(["cat", "dog", "cat"]), np.array(["dog", "dog", "cat", "dog"]))
    0.25

    - The accuracy is a number from 0 to 1.
    - Labels can be any integers or strings.
    - In y_train, one label is always more common than all the others.
    """
    ### BEGIN SOLUTION
    labels, counts = np.unique(y_train, return_counts=True)
    guess = labels[counts.argmax()]
    return float((y_test == guess).mean())
    ### END SOLUTION


def split_fit_score(model: BaseEstimator, X: np.ndarray, y: np.ndarray, seed: int) -> float:
    """Split the rows, fit a clone of `model`, and return its accuracy on the test rows.

    Choose a quarter of the rows at random as the test rows. train_test_split can do that.
    Fit the clone once, on all the other rows.

    For example, with 40 rows you fit on 30 and test on 10. If 9 of those 10 predictions are
    right, return 0.9.

    - The number of rows is always a multiple of 4, and every class has several rows.
    - The same seed gives the same split, and a different seed gives a different split. The
      seed can be 0.
    - `model` itself must stay unfitted.
    """
    ### BEGIN SOLUTION
    X_train, X_test, y_train, y_test = train_test_split(X, y, test_size=0.25, random_state=seed)
    return clone(model).fit(X_train, y_train).score(X_test, y_test)
    ### END SOLUTION


def build_first_model() -> BaseEstimator:
    """Return an unfitted model. The grader will train it to recognise breast cancer.

    The data has 30 measurements of each of 569 tumours. The label says whether a tumour is
    cancer. The grader fits your model on 426 rows, and tests it on the other 143.

    The majority class gives an accuracy of 0.63. Your model must reach at least {target}.
    Either model from the lesson is enough.

    - Only create the model and return it. Do not load any data, and do not call fit.
    - The model must learn from the labels that it is given.
    """
    ### BEGIN SOLUTION
    return KNeighborsClassifier()
    ### END SOLUTION
