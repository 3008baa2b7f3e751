"""Your first model

Read the lesson:  autograder lesson first_model
Check your work:  autograder check first_model

Replace each `raise NotImplementedError` with your code.
- X, labels and scores are NumPy arrays, unless the task says something else.
- Do not change your arguments, or a result that you returned earlier. If you are given a
  model to fit, fit a clone of it.
- You can return a list, a tuple, an array or a Series. A count can be 3 or 3.0.
- Do not round. Numbers are checked to 6 decimal places, and pixels to 3.
- You can use `print` while you work.
- You can add imports and helper functions, and you can call your other tasks.
- In an example, `>>>` marks code. The lines under it show its result.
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

    Time limit: 10 seconds.
    """
    raise NotImplementedError


def rows_of_class(X: np.ndarray, y: np.ndarray, label: int | str) -> np.ndarray:
    """Return the rows of X whose label in y is `label`.

    >>> X = np.array([[1, 2], [3, 4], [5, 6]])
    >>> rows_of_class(X, np.array(["cat", "dog", "cat"]), "cat").tolist()
    [[1, 2], [5, 6]]

    - Keep the rows in their order.
    - Labels can be integers or strings. At least one row has this label.

    Time limit: 10 seconds.
    """
    raise NotImplementedError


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

    Time limit: 10 seconds.
    """
    raise NotImplementedError


def majority_accuracy(y_train: np.ndarray, y_test: np.ndarray) -> float:
    """Return the accuracy on y_test of always guessing the most common label of y_train.

    Here the guess is "cat", and one of the four test labels is "cat":

    >>> majority_accuracy(np.array(["cat", "dog", "cat"]), np.array(["dog", "dog", "cat", "dog"]))
    0.25

    - The accuracy is a number from 0 to 1.
    - Labels can be any integers or strings.
    - In y_train, one label is always more common than all the others.

    Time limit: 10 seconds.
    """
    raise NotImplementedError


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

    Time limit: 10 seconds.
    """
    raise NotImplementedError


def build_first_model() -> BaseEstimator:
    """Return an unfitted model. The grader will train it to recognise breast cancer.

    The data has 30 measurements of each of 569 tumours. The label says whether a tumour is
    cancer. The grader fits your model on 426 rows, and tests it on the other 143.

    The majority class gives an accuracy of 0.63. Your model must reach at least 0.85.
    Either model from the lesson is enough.

    - Only create the model and return it. Do not load any data, and do not call fit.
    - The model must learn from the labels that it is given.

    Time limit: 60 seconds.
    """
    raise NotImplementedError
