"""# Several answers per row

Until now, each image had one label. A **multilabel** model answers several yes-or-no
questions at once. A photo can show a cat, a dog, both or neither.

The labels are then a table, with a row for each example and a column for each question. We
write it as a capital `Y`. `np.column_stack` puts flat arrays side by side, as columns. Here
the two questions about a day are "is it hot?" and "is its date an even number?":

```pycon
>>> import numpy as np
>>> degrees, dates = np.array([31, 12, 25, 8, 9]), np.array([2, 4, 5, 6, 8])
>>> actual = np.column_stack([degrees >= 25, dates % 2 == 0])  # % gives the remainder.
>>> actual.astype(int).tolist()
[[1, 1], [0, 1], [1, 0], [0, 1], [0, 1]]
```

Nearest neighbours and random forests accept such a table in `fit`. The neighbours vote on each
column separately. Many other models, such as `SGDClassifier`, accept only one column.

```pycon
>>> from sklearn.neighbors import KNeighborsClassifier
>>> days = np.column_stack([degrees, dates])
>>> KNeighborsClassifier(n_neighbors=1).fit(days, actual).predict([[30, 2]]).tolist()
[[True, True]]
```

## One F1 for each column

Each column is a yes-or-no problem, so each column has its own F1. The macro average is their
plain mean. The weighted average weights each column by its number of actual positives.

`sum(axis=0)` counts down each column. `np.logical_and` is True where both tables are.

```pycon
>>> from sklearn.metrics import f1_score
>>> predicted = np.array([[1, 1], [0, 1], [0, 0], [0, 1], [0, 1]])
>>> print(actual.sum(axis=0), np.logical_and(actual, predicted).sum(axis=0))
[2 4] [1 4]
>>> print(f1_score(actual, predicted, average=None).round(3))
[0.667 1.   ]
>>> print(f"{f1_score(actual, predicted, average='macro'):.3f}")
0.833
>>> print(f"{f1_score(actual, predicted, average='weighted'):.3f}")
0.889
```

There is a shorter formula for the same F1: 2 * TP / (actual positives + predicted positives).
For the first column, that is 2 * 1 / (2 + 1).

## A whole image as the answer

In a **multioutput** model, each column of the answer can have many values. With 784 columns,
the answer can be an image. So a model can learn to remove **noise**, the random dirt on an
image. Such a model is a denoiser.

You make its training data yourself. Take clean images and add noise. The noisy images are the
input `X`, and the clean images are the answer `y`.

![MNIST digits with noise from 0 to 99 added to each pixel, and the clean digits that the
model must answer with.](noisy_and_clean.png)

A model that predicts amounts, not classes, is a **regressor**. `KNeighborsRegressor` finds the
nearest training rows, and answers with the mean of their answers:

```pycon
>>> from sklearn.neighbors import KNeighborsRegressor
>>> inputs, answers = [[1], [2], [9]], [[10, 0], [20, 4], [90, 8]]
>>> KNeighborsRegressor(n_neighbors=2).fit(inputs, answers).predict([[1.4]]).tolist()
[[15.0, 2.0]]
```

We judge a denoiser by its **mean absolute error**: how far a pixel is from its clean value, on
average. The noisy image itself has an error of 49.5. A blank page has about 31. A useful
denoiser is well below both.

To make noise, ask a random generator for whole numbers. It never gives the upper limit, and
`size=` is the shape of the result:

```pycon
>>> dice = np.random.default_rng(0).integers(1, 7, size=(2, 4))  # From 1 to 6.
>>> dice.tolist()
[[6, 4, 4, 2], [2, 1, 1, 1]]
```

## The trap: small integers start again from zero

Images are often stored with the type `uint8`, which can hold only 0 to 255. If a sum goes past
255, it starts again from 0, and there is no warning. Dark ink turns into paper. Convert to a
bigger type first, such as `int` or `np.float32`:

```pycon
>>> ink, extra = np.array([250], dtype=np.uint8), np.array([10], dtype=np.uint8)
>>> print(ink + extra, ink.astype(np.float32) + extra)
[4] [260.]
```

## Check yourself

**1.** A news story can be about sport, politics, both or neither. Is that multiclass or
multilabel?

> **Answer.** Multilabel. In a multiclass problem each row has exactly one class. Here each
> topic is its own yes-or-no question.

**2.** A friend fits a denoiser with the clean images as both input and answer. Its training
error is tiny. What has it learned?

> **Answer.** To copy clean images. It has never seen noise, so its training error says nothing
> about noisy images. Train on the same kind of input that the model will get later.

## Read more in the user guide

- [Multilabel classification](https://scikit-learn.org/stable/modules/multiclass.html#multilabel-classification)
- [Nearest neighbours regression](https://scikit-learn.org/stable/modules/neighbors.html#regression)
"""

import numpy as np
from sklearn.base import BaseEstimator, clone
from sklearn.neighbors import KNeighborsClassifier


def digit_labels(y: np.ndarray) -> np.ndarray:
    """Return a table of True and False, with a row for each digit in y and two columns.

    The first column says whether the digit is 7 or more. The second says whether it is odd.

    >>> digit_labels(np.array([7, 8, 3])).tolist()
    [[True, True], [True, False], [False, True]]

    - The digits are integers.
    """
    ### BEGIN SOLUTION
    return np.column_stack([y >= 7, y % 2 == 1])
    ### END SOLUTION


def multilabel_f1(Y_true: np.ndarray, Y_pred: np.ndarray, average: str) -> float:
    """Compute one F1 for each column of the two tables, and return their average.

    If `average` is "macro", every column counts the same. If it is "weighted", a column's
    weight is its number of positives in Y_true.

    Here the first column has an F1 of 1, and the second has an F1 of 0:

    >>> Y_true = np.array([[1, 1], [1, 0], [1, 0]])
    >>> Y_pred = np.array([[1, 0], [1, 0], [1, 0]])
    >>> multilabel_f1(Y_true, Y_pred, "macro"), multilabel_f1(Y_true, Y_pred, "weighted")
    (0.5, 0.75)

    - The tables hold True and False, or 1 and 0.
    - If a column's F1 would divide by zero, that F1 is 0.0.
    - If all the weights are zero, the weighted average is 0.0.
    """
    ### BEGIN SOLUTION
    hits = np.logical_and(Y_true, Y_pred).sum(axis=0)
    support = Y_true.sum(axis=0)
    # F1 = 2 TP / (actual positives + predicted positives)
    both = support + Y_pred.sum(axis=0)
    scores = np.divide(2 * hits, both, out=np.zeros(len(both)), where=both > 0)
    if average == "macro":
        return float(scores.mean())
    return float(np.average(scores, weights=support)) if support.any() else 0.0
    ### END SOLUTION


def build_multilabel() -> BaseEstimator:
    """Return an unfitted model that can predict both columns of digit_labels at once.

    The grader fits it on 4,000 images, with a table of True and False in two columns as y.
    Its macro F1 on 2,000 other images must be at least {target}. KNeighborsClassifier is enough.

    - The model must learn from the labels that it is given.
    """
    ### BEGIN SOLUTION
    return KNeighborsClassifier()
    ### END SOLUTION


def add_noise(images: np.ndarray, seed: int) -> np.ndarray:
    """Return a copy of `images` with random noise added to every pixel.

    `images` has one row for each image. Every pixel of every image gets its own random
    integer from 0 to 99. All of these 100 values are equally likely.

    For example, the pixels [[0, 255, 10]] could become [[85, 318, 61]].

    - The pixels are whole numbers from 0 to 255, also when their type is a float.
    - Do not cut the result off at 255. A pixel can reach 354, even if `images` is uint8.
    - The same seed gives the same noise, and a different seed gives different noise. The
      seed can be 0.
    """
    ### BEGIN SOLUTION
    noise = np.random.default_rng(seed).integers(100, size=images.shape)
    return images.astype(np.float32) + noise.astype(np.float32)
    ### END SOLUTION


def train_denoiser(model: BaseEstimator, images: np.ndarray, seed: int) -> BaseEstimator:
    """Return a clone of `model` that is fitted to turn noisy images into clean ones.

    `images` holds the clean images. Make one noisy copy of each, as add_noise does with
    this seed. Fit with the noisy images as the input and the clean images as the answer.

    For example, the grader passes a KNeighborsRegressor and 4,000 images. Then it gives
    your fitted model other noisy images. The mean absolute error per pixel must be at most
    {target}.

    - `model` itself must stay unfitted.
    """
    ### BEGIN SOLUTION
    return clone(model).fit(add_noise(images, seed), images)
    ### END SOLUTION
