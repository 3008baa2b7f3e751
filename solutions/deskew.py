"""# 98% with straight digits

This module is an extra challenge. Your goal is 98% on all of MNIST, still with nearest neighbours.

Some people write upright, and some lean to one side. Two 1s that lean in different directions share
few pixels, so they look far apart to the model. We will make every digit stand straight before the
model sees it. That is called **deskewing**.

![Some 1s from MNIST. The dot is the centre of the ink, and the line shows its
slant.](leaning_ones.png)

## The centre of the ink

Imagine that each pixel is a weight, as heavy as its ink. The **centre of mass** is the point where
the image would balance. Its row is the mean of all the row numbers, weighted by the ink. Its column
is found in the same way.

`np.indices` gives two tables: the row number of each pixel, and the column number of each pixel.
`np.average` with `weights=` gives a weighted mean.

```pycon
>>> import numpy as np
>>> stroke = np.array([[0, 0, 0, 1],
...                    [0, 0, 1, 0],
...                    [0, 1, 0, 0]])
>>> down, across = np.indices(stroke.shape)
>>> print(down)
[[0 0 0 0]
 [1 1 1 1]
 [2 2 2 2]]
>>> print(np.average(down, weights=stroke), np.average(across, weights=stroke))
1.0 2.0
```

The centre is at row 1, column 2. A blank image has no centre, and `np.average` raises an error for
it. So first check `stroke.any()`, which is True if any pixel is not 0.

## The slant

The **slant** says how many columns the ink moves to the right when you go one row down. The stroke
above moves one column to the left, so its slant is -1.

A real digit is not one thin line, so we use averages. Measure each pixel from the centre. Then take
two means, both weighted by the ink:

- The **variance** of the rows is the mean of (row distance * row distance). It says how tall the
  ink is.
- The **covariance** is the mean of (row distance * column distance). It is positive when lower ink
  is further to the right.

The slant is the covariance divided by the variance.

```pycon
>>> lower, further_right = down - 1.0, across - 2.0
>>> tallness = np.average(lower * lower, weights=stroke)
>>> print(np.average(lower * further_right, weights=stroke) / tallness)
-1.0
```

## Sliding the rows

To straighten a digit, slide each row sideways, like a pile of cards. This is a **shear**.

`ndimage.map_coordinates` builds a new image. You give it two tables, which say for each new pixel
which row and which column of the old image to copy. So you say where a pixel comes **from**, not
where it goes. Here every pixel comes from one column to its right, so the stroke moves left:

```pycon
>>> from scipy import ndimage
>>> print(ndimage.map_coordinates(stroke, [down, across + 1], order=1))
[[0 0 1 0]
 [0 1 0 0]
 [1 0 0 0]]
```

To shear, let the move depend on the row. Add the slant times the row's distance from the
middle row:

```pycon
>>> print(ndimage.map_coordinates(stroke, [down, across + -1 * (down - 1)], order=1))
[[0 0 1 0]
 [0 0 1 0]
 [0 0 1 0]]
```

A position can lie between two pixels. `order=1` then mixes them, which is called **interpolation**.
Positions outside the image give 0.

```pycon
>>> print(ndimage.map_coordinates(np.array([[10.0, 20.0]]), [[0, 0], [0.5, 7]], order=1))
[15.  0.]
```

You can also move the ink to the middle in the same step. The middle of a 28 by 28 image is (13.5,
13.5), because the pixels are numbered from 0 to 27. The new pixel in the middle must come from the
old centre of the ink. A new pixel d rows below the middle comes from d rows below that centre.

## Making it part of the model

The model must straighten every image: those that it trains on, and those that it predicts.
`FunctionTransformer` turns a function into a pipeline step, and the pipeline uses it both
times. The function gets the whole table, not one row.

```pycon
>>> from sklearn.neighbors import KNeighborsClassifier
>>> from sklearn.pipeline import make_pipeline
>>> from sklearn.preprocessing import FunctionTransformer
>>> def sort_each(table):
...     return np.array([np.sort(row) for row in table])
>>> any_order = make_pipeline(FunctionTransformer(sort_each), KNeighborsClassifier(n_neighbors=1))
>>> print(any_order.fit([[1, 9], [6, 4]], ["far", "near"]).predict([[9, 1]]))
['far']
```

## Check yourself

**1.** A friend straightens the training images, but not the test images. What happens?

> **Answer.** The model compares leaning test digits with straight training digits. It does worse
> than with no straightening at all. Both must go through the same step.

**2.** Is it leakage to straighten all the images before you split them?

> **Answer.** No. Each image is straightened with only its own pixels. Nothing is learned from other
> rows or from the labels.

**3.** Augmentation also helps with digits that are written differently. What is the advantage of
deskewing?

> **Answer.** Augmentation adds rows, so nearest neighbours becomes slower and needs more memory.
> Deskewing removes the difference, and keeps the same number of rows.

## Look inside your model

A pipeline can be cut like a list: `model[:-1]` holds the steps that prepare the data, and
`model[-1]` is the classifier. So you can see what the classifier really gets, and who votes on it.
Use a training image that you held out from the fit. The step here only makes all the ink white:

```pycon
>>> import matplotlib.pyplot as plt
>>> from autograder.data import load_mnist
>>> pictures, digits, *_ = load_mnist()
>>> whiten = FunctionTransformer(lambda table: 255.0 * (table > 0))
>>> reader = make_pipeline(whiten, KNeighborsClassifier(3)).fit(pictures[:3000], digits[:3000])
>>> prepared = reader[:-1].transform(pictures[[3000]])
>>> distances, voters = reader[-1].kneighbors(prepared)
>>> strip = [pictures[3000], prepared[0], *pictures[voters[0]]]  # Before, after, and the voters.
>>> drawn = plt.imshow(np.hstack([one.reshape(28, 28) for one in strip]), cmap="gray")
```

In a script, end with `plt.show()`.

`autograder explore deskew` opens a page with the digits that your straightening mended and broke.

**A question for the explore page.** Find a digit that straightening broke, and look at it after
your steps. Was its lean a part of its shape? Then draw a 1 that leans far over.

## Read more in the user guide

- [Custom transformers](https://scikit-learn.org/stable/modules/preprocessing.html#function-transformer)
- SciPy: [ndimage.map_coordinates](https://docs.scipy.org/doc/scipy/reference/generated/scipy.ndimage.map_coordinates.html)
"""

import numpy as np
from scipy import ndimage
from sklearn.base import BaseEstimator
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import FunctionTransformer

MIDDLE = 13.5  # Halfway between the pixels 0 and 27.


def ink_centre(image: np.ndarray) -> tuple:
    """Return (row, column): the centre of mass of the ink in an image.

    `image` is a flat array of 784 floats: 28 rows of 28 pixels. No pixel is negative.

    Here the pixel in row 10 has three times as much ink as the pixel in row 2:

    >>> square = np.zeros((28, 28))
    >>> square[2, 20], square[10, 20] = 50, 150
    >>> ink_centre(square.ravel())
    (8.0, 20.0)

    - Rows and columns are numbered from 0. Do not round the result.
    - If the image is blank, with all pixels 0, return (13.5, 13.5).
    """
    ### BEGIN SOLUTION
    ink = image.reshape(28, 28)
    if not ink.any():
        return MIDDLE, MIDDLE
    rows, columns = np.indices(ink.shape)
    return float(np.average(rows, weights=ink)), float(np.average(columns, weights=ink))
    ### END SOLUTION


def slant(image: np.ndarray) -> float:
    """Return how many columns the ink moves to the right for each row that you go down.

    This is the covariance of the rows and columns, divided by the variance of the rows. Both are
    weighted by the ink, and measured from its centre. `image` is as in ink_centre.

    Here the ink moves 2 columns to the left while it goes 4 rows down:

    >>> square = np.zeros((28, 28))
    >>> square[10, 15], square[14, 13] = 255, 255
    >>> slant(square.ravel())
    -0.5

    - If the image is blank, return 0.0.
    - If all the ink is in one row, return 0.0. The variance may then not be exactly 0, because
      of rounding. So treat a variance below 0.000001 as 0.
    """
    ### BEGIN SOLUTION
    ink = image.reshape(28, 28)
    if not ink.any():
        return 0.0
    centre_row, centre_column = ink_centre(image)
    rows, columns = np.indices(ink.shape)
    variance = np.average((rows - centre_row) ** 2, weights=ink)
    covariance = np.average((rows - centre_row) * (columns - centre_column), weights=ink)
    return float(covariance / variance) if variance >= 1e-6 else 0.0
    ### END SOLUTION


def straighten(image: np.ndarray) -> np.ndarray:
    """Return the image with its ink upright, and with the ink's centre in the middle.

    Slide the rows sideways until the slant is 0. Move the ink so that its centre is at
    (13.5, 13.5). `image` is as in ink_centre. Return a flat array of 784 pixels too.

    >>> square = np.zeros((28, 28))
    >>> square[4:8, 9:12], square[8:12, 7:10] = 255, 255
    >>> upright = straighten(square.ravel())
    >>> print(np.round(ink_centre(upright), 1), abs(slant(upright)) < 0.05)
    [13.5 13.5] True

    - Only slide and move the ink. Do not rotate it, resize it or make it lighter or darker.
    - You can use any kind of interpolation, or move by whole pixels. So your result need not be
      exact: it passes if the ink is within about one pixel of the right place.
    - Ink that leaves the image on the way may be lost.
    - A blank image stays blank.
    """
    ### BEGIN SOLUTION
    centre_row, centre_column = ink_centre(image)
    down, across = np.indices((28, 28)) - MIDDLE
    from_rows = centre_row + down
    from_columns = centre_column + across + slant(image) * down
    upright = ndimage.map_coordinates(image.reshape(28, 28), [from_rows, from_columns], order=1)
    return upright.ravel()
    ### END SOLUTION


def straighten_all(images: np.ndarray) -> np.ndarray:
    """Return a table with each flat image straightened. This one is done for you."""
    return np.array([straighten(image) for image in images])


def build_classifier() -> BaseEstimator:
    """Return an unfitted nearest-neighbours model that takes MNIST images as they are.

    The quick check fits it on 4,000 images, and wants an accuracy of at least {target} on
    other images. The full check fits it on all 60,000, and wants at least {target.full}.

    For example, a pipeline that straightens the images, and ends with your settings from
    mnist_knn, is enough.

    - Use scikit-learn's KNeighborsClassifier. It can be the last step of a pipeline, inside a
      search, or inside a class of your own. If you already know its relative
      RadiusNeighborsClassifier, that passes too.
    - The model must learn from the labels that it is given.
    """
    ### BEGIN SOLUTION
    return make_pipeline(
        FunctionTransformer(straighten_all),
        KNeighborsClassifier(n_neighbors=4, weights="distance"),
    )
    ### END SOLUTION
