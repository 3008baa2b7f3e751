"""# More data for free

Move a 7 one pixel to the left, and it is still a 7. But a model that compares pixels sees a
different image.

![An MNIST digit, the same digit moved one pixel to the right, and the pixels that
changed.](one_pixel_apart.png)

We can teach the model that small moves do not matter. We add moved copies of the training
images, each with the label of its original. Making new training rows from old ones is called
**augmentation**.

With copies to the left, right, up and down, 60,000 images become 300,000. Nearest neighbours then
goes from 97.1% to 97.6%. That is about a sixth fewer errors.

## From a flat row to a square

An MNIST image is stored flat: its 28 rows of 28 pixels come one after another. A flat row has no
"up" or "down". `reshape` gives it its rows back, and `ravel` makes it flat again. Here is a tiny
image of 3 by 3 pixels:

```pycon
>>> import numpy as np
>>> tiny = np.arange(1, 10).reshape(3, 3)
>>> print(tiny)
[[1 2 3]
 [4 5 6]
 [7 8 9]]
>>> print(tiny.ravel())
[1 2 3 4 5 6 7 8 9]
```

## Moving an image

SciPy's `ndimage.shift` moves an image. It takes the move as (down, right), because NumPy counts
rows first and columns second. That is the opposite of the (x, y) order that you know from
graphs. `order=0` copies whole pixels, without mixing neighbours.

```pycon
>>> from scipy import ndimage
>>> print(ndimage.shift(tiny, (0, 1), order=0))  # 0 down, 1 to the right.
[[0 1 2]
 [0 4 5]
 [0 7 8]]
>>> print(ndimage.shift(tiny, (-1, 0), order=0))  # 1 up.
[[4 5 6]
 [7 8 9]
 [0 0 0]]
```

Pixels that leave the image are lost, and zeros come in. `np.roll` is not the same. It brings the
lost pixels back on the other side:

```pycon
>>> print(np.roll(tiny, 1, axis=1))
[[3 1 2]
 [6 4 5]
 [9 7 8]]
```

## Giving each copy its label

Every copy needs the label of its original. If you add all the images once for each move, repeat
the labels with `np.tile`. If you add all the moves of one image together, use `np.repeat`.

```pycon
>>> print(np.tile([7, 2], 3), np.repeat([7, 2], 3))
[7 2 7 2 7 2] [7 7 7 2 2 2]
```

You can also build two lists in one loop, and make arrays at the end. A list of flat rows becomes
a table:

```pycon
>>> np.array([tiny.ravel(), tiny.ravel()]).shape
(2, 9)
```

## The trap: augmenting before the split

If you augment first and split afterwards, most test images have a near copy among the training
rows. The score goes up, but it means nothing. This is leakage.

So split first, and augment only the training rows. Leave the test images as they are, because
that is how new images will come.

## Check yourself

**1.** Would you also add copies that are turned upside down?

> **Answer.** No. A change is useful only if the label stays true. A 6 that is turned upside
> down looks like a 9.

**2.** After augmenting, your cross-validation score jumps from 93% to 98%. Your score on the
test images is only 94%. What probably happened?

> **Answer.** You augmented before you made the folds. Copies of each tested image were among
> the training rows. Augment inside each fold instead.

## Look inside your model

A higher score does not mean that every image is read better. A change mends some mistakes, and
makes some new ones. To see both, compare two models on the same training images, held out from
both fits. Here the second model also gets copies that are moved one pixel down:

```pycon
>>> import matplotlib.pyplot as plt
>>> from sklearn.neighbors import KNeighborsClassifier
>>> from autograder.data import load_mnist
>>> images, digits, *_ = load_mnist()
>>> few, held_out, answers = images[:1000], images[3500:], digits[3500:]
>>> lower = ndimage.shift(few.reshape(-1, 28, 28), (0, 1, 0), order=0).reshape(-1, 784)
>>> old = KNeighborsClassifier(1).fit(few, digits[:1000])
>>> new = KNeighborsClassifier(1).fit(np.vstack([few, lower]), np.tile(digits[:1000], 2))
>>> was_right, is_right = old.predict(held_out) == answers, new.predict(held_out) == answers
>>> mended, broken = held_out[is_right & ~was_right], held_out[was_right & ~is_right]
>>> len(mended), len(broken)
(12, 9)
>>> drawn = plt.imshow(np.hstack(broken.reshape(-1, 28, 28)), cmap="gray")
```

In a script, end with `plt.show()`.

`autograder explore shift_augmentation` opens a page with the digits that your own shifts mended
and broke.

**A question for the explore page.** Open a few broken digits. Which neighbours voted for the wrong
answer, and why could a move of one pixel bring them so near?

## Read more in the user guide

- [Data leakage](https://scikit-learn.org/stable/common_pitfalls.html#data-leakage)
- SciPy: [ndimage.shift](https://docs.scipy.org/doc/scipy/reference/generated/scipy.ndimage.shift.html)
"""

import numpy as np
from scipy import ndimage
from sklearn.base import BaseEstimator, clone


def shift_image(image: np.ndarray, dx: int, dy: int) -> np.ndarray:
    """Return the image moved dx pixels to the right and dy pixels down.

    `image` is a flat array of 784 floats: 28 rows of 28 pixels. Return a flat array too.

    Here one pixel of ink moves from row 0, column 0 to row 1, column 2:

    >>> image = np.zeros(784)
    >>> image[0] = 255
    >>> print(shift_image(image, dx=2, dy=1).reshape(28, 28)[1, 2])
    255.0

    - A negative dx moves to the left, and a negative dy moves up.
    - dx and dy can be any whole numbers from -28 to 28. They can be 0.
    - Pixels that leave the image are lost, and zeros come in.
    - A pixel can have a value such as 12.5. Do not round it.
    """
    ### BEGIN SOLUTION
    return ndimage.shift(image.reshape(28, 28), (dy, dx), order=0).ravel()
    ### END SOLUTION


def augment(X: np.ndarray, y: np.ndarray) -> tuple:
    """Return a bigger (X, y), with five rows for each flat image in X.

    The five rows are the image itself, and copies moved one pixel left, right, up and down,
    as shift_image moves them. All five have the label of the original.

    >>> more_X, more_y = augment(np.zeros((2, 784)), np.array([7, 2]))
    >>> more_X.shape, more_y.shape
    ((10, 784), (10,))

    - The labels are integers.
    - The rows can be in any order, if the labels follow that order.
    - A pixel can have a value such as 12.5. Do not round it.
    """
    ### BEGIN SOLUTION
    offsets = [(0, 0), (-1, 0), (1, 0), (0, -1), (0, 1)]
    images = [shift_image(image, dx, dy) for dx, dy in offsets for image in X]
    return np.array(images), np.tile(y, len(offsets))
    ### END SOLUTION


def cross_val_augmented(
    model: BaseEstimator, X: np.ndarray, y: np.ndarray, folds: list
) -> np.ndarray:
    """Return one accuracy for each fold. Augment only the training rows of that fold.

    `folds` is a list of (train, test) pairs of row numbers. For each fold, fit a new clone
    of `model` on the augmented train rows. Measure its accuracy on the unchanged test rows.

    For example, a fold with 80 train rows and 20 test rows fits on 400 rows and tests on 20.

    - Use train and test exactly as they are given. They can be shuffled and have different
      sizes.
    """
    ### BEGIN SOLUTION
    accuracies = []
    for train, test in folds:
        fitted = clone(model).fit(*augment(X[train], y[train]))
        accuracies.append(fitted.score(X[test], y[test]))
    return np.array(accuracies)
    ### END SOLUTION


def train_augmented(model: BaseEstimator, X: np.ndarray, y: np.ndarray) -> BaseEstimator:
    """Return a clone of `model` that is fitted on exactly the rows that augment gives.

    For example, the grader passes KNeighborsClassifier(n_neighbors=4, weights="distance")
    and 4,000 images, so you fit on 20,000 rows. The accuracy on other images must be at
    least {target}. That is the quick check. The full check, with --full, passes 60,000
    images, and wants at least {target.full}.

    - `model` itself must stay unfitted.
    """
    ### BEGIN SOLUTION
    return clone(model).fit(*augment(X, y))
    ### END SOLUTION
