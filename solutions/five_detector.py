"""# Is it a five?

**MNIST** is a famous set of 70,000 handwritten digits. Each image has 28 by 28 pixels. It is
stored as one row of 784 numbers, from 0 (paper) to 255 (full ink).

![The first twenty training images of MNIST, with their labels.](first_digits.png)

`load_mnist` gives you 4,000 images to train on and 2,000 to test on:

```pycon
>>> import numpy as np
>>> from autograder.data import load_mnist
>>> images, digits, test_images, test_digits = load_mnist()
>>> print(images.shape, digits[:5])
(4000, 784) [5 0 4 1 9]
>>> print(f"{np.mean(digits != 5):.2f}")
0.91
```

We start with a yes-or-no question: is this digit a five? Nine digits in ten are not. So a
model that always says no is 91% accurate, although its recall is 0. You build that model
first. It is the **baseline**: the simple answer that a real model must beat.

## Writing your own model

scikit-learn calls a model an **estimator**. You can write one as a class:

- It inherits from `BaseEstimator`, so that `clone` can copy it.
- `fit(X, y)` learns, and returns `self`.
- `predict(X)` returns a flat array, with one label for each row of `X`.

This one always predicts the last label that it saw. `cross_val_score` is scikit-learn's
version of the function that you wrote. From now on you may use all of scikit-learn, unless a
task says "by hand".

```pycon
>>> from sklearn.base import BaseEstimator
>>> from sklearn.model_selection import cross_val_score
>>> class LastLabel(BaseEstimator):
...     def fit(self, X, y):
...         self.label_ = y[-1]
...         return self
...     def predict(self, X):
...         return np.full(len(X), self.label_)  # len(X) copies of the label.
>>> print(cross_val_score(LastLabel(), images, digits, cv=2, scoring="accuracy").round(1))
[0.1 0.1]
```

## A linear model, trained by SGD

A **linear model** has one **weight** for each pixel. To score an image, it multiplies each
pixel by its weight, adds everything up, and adds one constant. If the score is above 0, it
says yes.

![The weights of a linear detector of zeros, trained on 4,000 MNIST images. Ink on orange
pixels raises the score. Ink on blue pixels lowers it.](weights_of_a_detector.png)

How does it find the weights? **SGD**, stochastic gradient descent, looks at the training
images one at a time, in random order. When an image gets a bad score, SGD moves the weights a
little in the direction that improves that score. It goes through the images many times.

Here it learns to find eights among scikit-learn's small digits. `random_state` is its seed.
`decision_function` gives the scores.

```pycon
>>> from sklearn.datasets import load_digits
>>> from sklearn.linear_model import SGDClassifier
>>> small, labels = load_digits(return_X_y=True)
>>> is_eight = labels == 8
>>> linear = SGDClassifier(random_state=0).fit(small, is_eight)
>>> print(labels[6:9], linear.decision_function(small[6:9]) > 0)
[6 7 8] [False False  True]
```

## Models that give probabilities

A **random forest** is many decision trees that vote. It has no `decision_function`. It has
`predict_proba`, which gives one column for each class, in sorted order. So column 0 is for
False, and column 1 is for True. `hasattr` tells you whether a model has a method.

```pycon
>>> from sklearn.ensemble import RandomForestClassifier
>>> forest = RandomForestClassifier(n_estimators=20, random_state=0).fit(small, is_eight)
>>> hasattr(forest, "decision_function"), hasattr(forest, "predict_proba")
(False, True)
>>> chances = forest.predict_proba(small[6:9])
>>> print(chances.shape, chances[:, 1] > 0.5)  # [:, 1] is column 1 of every row.
(3, 2) [False False  True]
```

## Comparing detectors fairly

`cross_val_predict` gives every row an out-of-fold prediction. With `method=`, it gives scores
or probabilities instead. `cv=` takes a number of folds, or your own list of (train, test)
pairs. It makes the clones for you.

```pycon
>>> from sklearn import metrics
>>> from sklearn.model_selection import cross_val_predict
>>> guesses = cross_val_predict(linear, small, is_eight, cv=3)
>>> scores = cross_val_predict(linear, small, is_eight, cv=3, method="decision_function")
>>> print(f"{metrics.accuracy_score(is_eight, guesses):.1f}")
0.9
>>> print(f"{metrics.precision_score(is_eight, guesses, zero_division=0):.1f}")
0.7
>>> print(metrics.roc_auc_score(is_eight, scores) > 0.9)
True
```

The true labels always come first. `recall_score` and `f1_score` work like
`precision_score`. `zero_division=0` gives 0.0 with no warning when there is no alarm. ROC AUC
needs the scores, not the yes-or-no predictions.

## The trap: labels that are text

Some copies of MNIST store the labels as text. The text `"5"` is not equal to the number 5.
Python gives no error: it just finds no fives. `astype` converts a whole array.

```pycon
>>> "5" == 5
False
>>> print(np.array(["10", "20"]).astype(int) + 1)
[11 21]
```

## Check yourself

**1.** Your detector of fives is 92% accurate. Is that good?

> **Answer.** Probably not. Always saying no is already 91% accurate. Look at the precision
> and the recall.

**2.** Why should ROC AUC get scores, and not the predictions True and False?

> **Answer.** The ROC curve tries every threshold. Predictions have already used one
> threshold. They no longer show which rows the model was more sure about.

## Read more in the user guide

- [Stochastic gradient descent](https://scikit-learn.org/stable/modules/sgd.html)
- [Developing scikit-learn estimators](https://scikit-learn.org/stable/developers/develop.html)
"""

import numpy as np
from sklearn import metrics
from sklearn.base import BaseEstimator
from sklearn.linear_model import SGDClassifier
from sklearn.model_selection import cross_val_predict


def is_five(y: np.ndarray) -> np.ndarray:
    """Return one True or False for each digit in y: True if the digit is a five.

    >>> print(is_five(np.array([5, 0, 4])), is_five(np.array(["3", "5"])))
    [ True False False] [False  True]

    - The digits can be integers, such as 5, or strings, such as "5".
    """
    ### BEGIN SOLUTION
    return y.astype(int) == 5
    ### END SOLUTION


class NeverFive(BaseEstimator):
    """A baseline model that says "not a five" for every image, whatever it was fitted on.

    >>> X, y = np.zeros((3, 784)), np.array([True, True, False])
    >>> print(NeverFive().fit(X, y).predict(X))
    [False False False]

    - It must work in scikit-learn's cross_val_score with scoring="accuracy".
    - BaseEstimator is the only base class that you need. If you also inherit from
      scikit-learn's ClassifierMixin, fit must store the labels in self.classes_.
    """

    def fit(self, X: np.ndarray, y: np.ndarray) -> "NeverFive":
        """Return self. There is nothing to learn."""
        ### BEGIN SOLUTION
        return self
        ### END SOLUTION

    def predict(self, X: np.ndarray) -> np.ndarray:
        """Return a flat (1-D) array with one False per row of X."""
        ### BEGIN SOLUTION
        return np.zeros(len(X), dtype=bool)
        ### END SOLUTION


def build_detector() -> BaseEstimator:
    """Return an unfitted model that can learn to tell fives from other digits.

    The grader fits it on 4,000 images, with the labels True and False. Then it calls
    decision_function on 2,000 other images. Those scores must reach a ROC AUC of at least
    {target}. A linear model such as SGDClassifier is enough.

    - decision_function must give one score for each image.
    - The model must learn from the labels that it is given.
    """
    ### BEGIN SOLUTION
    return SGDClassifier(random_state=42)
    ### END SOLUTION


def out_of_fold_scores(
    model: BaseEstimator, X: np.ndarray, y: np.ndarray, folds: list
) -> np.ndarray:
    """Return a flat (1-D) array with the out-of-fold score of each row, in row order.

    If the model has decision_function, that gives the score. If not, the score is the
    probability of True from predict_proba.

    For example, if predict_proba gives [0.8, 0.2] for a row, that row's score is 0.2.

    - y holds True and False.
    - `folds` is a list of (train, test) pairs of row numbers. Use them exactly as they are
      given. They can be shuffled and have different sizes.
    - Every row is in exactly one test, and every train holds both classes.
    - Each fit uses a new clone of `model`.
    """
    ### BEGIN SOLUTION
    if hasattr(model, "decision_function"):
        return cross_val_predict(model, X, y, cv=folds, method="decision_function")
    return cross_val_predict(model, X, y, cv=folds, method="predict_proba")[:, 1]
    ### END SOLUTION


def compare_detectors(models: dict, X: np.ndarray, y: np.ndarray, folds: list) -> dict:
    """Measure each model in the dict `models`. Return a dict of five measures for each name.

    "accuracy", "precision", "recall" and "f1" come from the out-of-fold predictions.
    "roc_auc" comes from the out-of-fold scores.

    For example, {"sgd": SGDClassifier()} could give:

        {"sgd": {"accuracy": 0.96, "precision": 0.8, "recall": 0.7, "f1": 0.75, "roc_auc": 0.95}}

    - Compute each measure once, on all rows together. Do not average it over the folds.
    - If a measure would divide by zero, it is 0.0.
    - The scores, y, the folds and the clones are the same as in out_of_fold_scores.
    """
    ### BEGIN SOLUTION
    table = {}
    for name, model in models.items():
        predicted = cross_val_predict(model, X, y, cv=folds)
        table[name] = {
            "accuracy": metrics.accuracy_score(y, predicted),
            "precision": metrics.precision_score(y, predicted, zero_division=0),
            "recall": metrics.recall_score(y, predicted),
            "f1": metrics.f1_score(y, predicted),
            "roc_auc": metrics.roc_auc_score(y, out_of_fold_scores(model, X, y, folds)),
        }
    return table
    ### END SOLUTION
