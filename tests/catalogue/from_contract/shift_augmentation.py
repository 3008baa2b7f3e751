"""Model-written and model-labelled answers, made from the stubs and a list of mistakes."""

import copy

import numpy as np
import pandas as pd
from scipy import ndimage
from sklearn.base import BaseEstimator, clone


# %% shift_image | right | pandas shifts, Series out
def shift_image(image, dx, dy):
    frame = pd.DataFrame(np.reshape(image, (28, 28)))
    return pd.Series(
        frame.shift(dy, fill_value=0.0).T.shift(dx, fill_value=0.0).T.to_numpy().ravel()
    )


# %% shift_image | right | cached index table, plain list out
import functools


@functools.cache
def source_pixels(dx, dy):
    return [
        (r - dy) * 28 + c - dx if 0 <= r - dy < 28 and 0 <= c - dx < 28 else None
        for r in range(28)
        for c in range(28)
    ]


def shift_image(image, dx, dy):
    return [0 if i is None else float(image[i]) for i in source_pixels(dx, dy)]


# %% shift_image | zero-or-negative-offset | zero offsets: the slice [0:] blanks everything
def shift_image(image, dx, dy):
    out = np.roll(image.reshape(28, 28), (dy, dx), axis=(0, 1))
    if dy > 0:
        out[:dy] = 0
    else:
        out[dy:] = 0
    if dx > 0:
        out[:, :dx] = 0
    else:
        out[:, dx:] = 0
    return out.ravel()


# %% shift_image | edge-not-zero | edge pixels move in instead of zeros
def shift_image(image, dx, dy):
    return ndimage.shift(image.reshape(28, 28), (dy, dx), order=0, mode="nearest").ravel()


# %% shift_image | whole-frame | pads by 27, one too few for the extreme offsets
def shift_image(image, dx, dy):
    padded = np.pad(image.reshape(28, 28), 27)
    return padded[27 - dy : 55 - dy, 27 - dx : 55 - dx].flatten()


# %% augment | right | shuffled rows, DataFrame and Series out with a shuffled index
def augment(X, y):
    moves = [(0, 0), (0, 1), (1, 0), (0, -1), (-1, 0)]
    table = pd.DataFrame([np.asarray(shift_image(row, *m)) for row in X for m in moves]).sample(
        frac=1, random_state=1
    )
    return table, pd.Series(np.repeat(y, 5)).loc[table.index]


# %% augment | right | vectorised padding, originals last, float32, list of two out
def augment(X, y):
    padded = np.pad(X.reshape(-1, 28, 28), ((0, 0), (1, 1), (1, 1))).astype(np.float32)
    blocks = [
        padded[:, r : r + 28, c : c + 28].reshape(-1, 784)
        for r, c in [(0, 1), (2, 1), (1, 0), (1, 2), (1, 1)]
    ]
    return [np.vstack(blocks), list(y) * 5]


# %% augment | labels-misaligned | labels misaligned
def augment(X, y):
    blocks = [X] + [
        [shift_image(row, dx, dy) for row in X] for dx, dy in [(1, 0), (-1, 0), (0, 1), (0, -1)]
    ]
    return np.concatenate(blocks), y.repeat(5)


# %% augment | unnamed | stores the rows as uint8 to save memory
def augment(X, y):
    out = np.empty((5 * len(X), 784), dtype=np.uint8)
    for k, (dx, dy) in enumerate([(0, 0), (1, 0), (-1, 0), (0, 1), (0, -1)]):
        for i, row in enumerate(X):
            out[k * len(X) + i] = shift_image(row, dx, dy)
    return out, np.tile(y, 5)


# %% augment | unnamed | removes duplicate rows
def augment(X, y):
    rows = np.array(
        [
            shift_image(row, dx, dy)
            for dx, dy in [(0, 0), (1, 0), (-1, 0), (0, 1), (0, -1)]
            for row in X
        ]
    )
    rows, first = np.unique(rows, axis=0, return_index=True)
    return rows, np.tile(y, 5)[first]


# %% cross_val_augmented | right | generator that reuses train_augmented
def cross_val_augmented(model, X, y, folds):
    for train, test in folds:
        guesses = train_augmented(model, X[train], y[train]).predict(X[test])
        yield sum(int(g == t) for g, t in zip(guesses, y[test])) / len(test)


# %% cross_val_augmented | right | shifts every row once up front, then takes only the training rows' copies
def cross_val_augmented(model, X, y, folds):
    moves = [(0, 0), (1, 0), (-1, 0), (0, 1), (0, -1)]
    copies = np.array([[shift_image(row, *m) for m in moves] for row in X])
    return pd.Series(
        {
            f"fold {k}": clone(model)
            .fit(copies[a].reshape(-1, 784), np.repeat(y[a], 5))
            .score(X[b], y[b])
            for k, (a, b) in enumerate(folds)
        }
    )


# %% cross_val_augmented | test-rows-augmented | test rows augmented
def cross_val_augmented(model, X, y, folds):
    return [clone(model).fit(*augment(X[a], y[a])).score(*augment(X[b], y[b])) for a, b in folds]


# %% cross_val_augmented | folds-ignored | trains on everything outside the test rows
def cross_val_augmented(model, X, y, folds):
    scores = []
    for _, test in folds:
        rest = np.delete(np.arange(len(X)), test)
        scores.append(train_augmented(model, X[rest], y[rest]).score(X[test], y[test]))
    return np.array(scores)


# %% cross_val_augmented | no-clone | one clone for all folds
def cross_val_augmented(model, X, y, folds):
    model = clone(model)
    return np.array([model.fit(*augment(X[a], y[a])).score(X[b], y[b]) for a, b in folds])


# %% train_augmented | right | shuffles the augmented rows, as the book does
def train_augmented(model, X, y):
    rows, labels = map(np.asarray, augment(X, y))
    order = np.random.default_rng(42).permutation(len(rows))
    return clone(model).fit(rows[order], labels[order])


# %% train_augmented | right | deepcopy, and augments in chunks
def train_augmented(model, X, y):
    chunks = [augment(X[i : i + 500], y[i : i + 500]) for i in range(0, len(X), 500)]
    fresh = copy.deepcopy(model)
    fresh.fit(np.vstack([c[0] for c in chunks]), np.concatenate([c[1] for c in chunks]))
    return fresh


# %% train_augmented | never-augmented | never augmented (the result is not used)
def train_augmented(model, X, y):
    X_aug, y_aug = augment(X, y)
    return clone(model).fit(X, y)


# %% train_augmented | unnamed | adds the originals a second time
def train_augmented(model, X, y):
    X_more, y_more = augment(X, y)
    return clone(model).fit(np.vstack([X, X_more]), np.concatenate([y, y_more]))


# %% train_augmented | settings-lost | makes a new model of the same type, losing its parameters
def train_augmented(model, X, y):
    return type(model)().fit(*augment(X, y))
