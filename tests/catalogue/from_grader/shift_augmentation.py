"""Model-written and model-labelled answers, made with the grader in view."""

import numpy as np
from scipy import ndimage
from sklearn.base import clone


# %% shift_image | not-flat | left as 28 by 28
def shift_image(image, dx, dy):
    return ndimage.shift(image.reshape(28, 28), (dy, dx))


# %% cross_val_augmented | never-augmented | plain cross-validation
def cross_val_augmented(model, X, y, folds):
    return [clone(model).fit(X[a], y[a]).score(X[b], y[b]) for a, b in folds]


# %% cross_val_augmented | augmented-before-split | new folds over the augmented table
def cross_val_augmented(model, X, y, folds):
    from sklearn.model_selection import cross_val_score

    return cross_val_score(model, *augment(X, y), cv=len(folds))


# %% cross_val_augmented | right | augments once, and picks the training rows' copies
def cross_val_augmented(model, X, y, folds):
    X_all, y_all = augment(X, y)
    source = np.tile(np.arange(len(X)), 5)
    return [
        clone(model).fit(X_all[np.isin(source, a)], y_all[np.isin(source, a)]).score(X[b], y[b])
        for a, b in folds
    ]


# %% train_augmented | unnamed | gives a neighbours model far too many neighbours
def train_augmented(model, X, y):
    fresh = clone(model)
    if hasattr(fresh, "n_neighbors"):
        fresh.set_params(n_neighbors=len(X) // 10)
    return fresh.fit(*augment(X, y))
