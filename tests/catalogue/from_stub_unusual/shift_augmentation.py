"""Model-written and model-labelled answers, made from the stub alone."""

import numpy as np
from scipy import ndimage
from sklearn.base import clone

FIVE_MOVES = [(0, 0), (-1, 0), (1, 0), (0, -1), (0, 1)]


def share_right(fitted, X, y):
    return np.mean(fitted.predict(X) == y)


# %% shift_image | right | two shifted identity matrices
def shift_image(image, dx, dy):
    return (np.eye(28, k=-dy) @ image.reshape(28, 28) @ np.eye(28, k=dx)).ravel()


# %% shift_image | right | DataFrame.shift along both axes, as a list
def shift_image(image, dx, dy):
    import pandas as pd

    return (
        pd.DataFrame(image.reshape(28, 28).astype(float))
        .shift(dy)
        .shift(dx, axis=1)
        .fillna(0)
        .to_numpy()
        .ravel()
        .tolist()
    )


# %% shift_image | wraps-round | negative source indices wrap, large ones are guarded
def shift_image(image, dx, dy):
    square = image.reshape(28, 28)
    return np.array(
        [
            square[r - dy, c - dx] if r - dy < 28 and c - dx < 28 else 0
            for r in range(28)
            for c in range(28)
        ]
    )


# %% shift_image | axes-swapped | reshapes in column order
def shift_image(image, dx, dy):
    return ndimage.shift(image.reshape(28, 28, order="F"), (dy, dx), order=0).ravel(order="F")


# %% shift_image | reversed | moves the window instead of the picture
def shift_image(image, dx, dy):
    return np.pad(image.reshape(28, 28), 28)[28 + dy : 56 + dy, 28 + dx : 56 + dx].ravel()


# %% shift_image | flat-shift | one offset into a padded flat vector
def shift_image(image, dx, dy):
    start = 812 - (28 * dy + dx)
    return np.pad(image, 812)[start : start + 784]


# %% shift_image | zero-or-negative-offset | clearing from index 0 wipes the frame
def shift_image(image, dx, dy):
    out = np.roll(image.reshape(28, 28), (dy, dx), (0, 1))
    out[slice(dy) if dy > 0 else slice(dy, None)] = 0
    out[:, slice(dx) if dx > 0 else slice(dx, None)] = 0
    return out.ravel()


# %% shift_image | whole-frame | offsets clamped to 27
def shift_image(image, dx, dy):
    return ndimage.shift(image.reshape(28, 28), np.clip([dy, dx], -27, 27), order=0).ravel()


# %% shift_image | unnamed | uint8 canvas cuts fractional pixels
def shift_image(image, dx, dy):
    canvas = np.zeros((84, 84), np.uint8)
    canvas[28 + dy : 56 + dy, 28 + dx : 56 + dx] = image.reshape(28, 28)
    return canvas[28:56, 28:56].ravel()


# %% augment | right | shuffled pairs, returned as two tuples
def augment(X, y):
    import random

    pairs = [
        (shift_image(image, *move), label) for image, label in zip(X, y) for move in FIVE_MOVES
    ]
    random.Random(0).shuffle(pairs)
    return tuple(zip(*pairs))


# %% augment | right | sliding windows over the padded stack
def augment(X, y):
    windows = np.lib.stride_tricks.sliding_window_view(
        np.pad(X.reshape(-1, 28, 28), ((0, 0), (1, 1), (1, 1))), (28, 28), axis=(1, 2)
    )
    return [windows[:, [0, 1, 1, 1, 2], [1, 0, 1, 2, 1]].reshape(-1, 784), y.repeat(5)]


# %% augment | originals-lost | the distance filter keeps only moves of exactly one
def augment(X, y):
    moves = [(a, b) for a in (-1, 0, 1) for b in (-1, 0, 1) if abs(a) + abs(b) == 1]
    return np.array([shift_image(x, *m) for x in X for m in moves]), y.repeat(len(moves))


# %% augment | labels-misaligned | the copies go image by image but their labels are tiled
def augment(X, y):
    return np.vstack([X, [shift_image(x, *m) for x in X for m in FIVE_MOVES[1:]]]), np.tile(y, 5)


# %% augment | whole-table-shifted | shifts the table as one picture
def augment(X, y):
    return np.vstack([ndimage.shift(X, (dy, dx), order=0) for dx, dy in FIVE_MOVES]), np.tile(y, 5)


# %% augment | diagonals | product of the two signs
def augment(X, y):
    moves = [(0, 0)] + [(a, b) for a in (-1, 1) for b in (-1, 1)]
    return np.array([shift_image(x, *m) for m in moves for x in X]), np.tile(y, 5)


# %% augment | unnamed | stacks the images into one tall picture, so edge rows leak between them
def augment(X, y):
    return np.vstack(
        [
            ndimage.shift(X.reshape(-1, 28), (dy, dx), order=0).reshape(-1, 784)
            for dx, dy in FIVE_MOVES
        ]
    ), np.tile(y, 5)


# %% augment | unnamed | drops duplicate rows
def augment(X, y):
    rows = np.array([shift_image(x, *m) for m in FIVE_MOVES for x in X])
    rows, first = np.unique(rows, axis=0, return_index=True)
    return rows, np.tile(y, 5)[first]


# %% cross_val_augmented | right | augments once and selects by each copy's source row
def cross_val_augmented(model, X, y, folds):
    big, source = map(np.asarray, augment(X, np.arange(len(X))))
    out = []
    for a, b in folds:
        keep = np.isin(source, a)
        out.append(share_right(clone(model).fit(big[keep], y[source[keep]]), X[b], y[b]))
    return tuple(out)


# %% cross_val_augmented | augmented-before-split | removes the test originals but not their copies
def cross_val_augmented(model, X, y, folds):
    copies = np.array([shift_image(x, *m) for m in FIVE_MOVES[1:] for x in X])
    return [
        share_right(
            clone(model).fit(np.vstack([X[a], copies]), np.r_[y[a], np.tile(y, 4)]), X[b], y[b]
        )
        for a, b in folds
    ]


# %% cross_val_augmented | test-rows-augmented | the same loader serves both sides
def cross_val_augmented(model, X, y, folds):
    def load(rows):
        return map(np.asarray, augment(X[rows], y[rows]))

    return [share_right(clone(model).fit(*load(a)), *load(b)) for a, b in folds]


# %% cross_val_augmented | folds-ignored | trains on everything outside the test
def cross_val_augmented(model, X, y, folds):
    return [
        share_right(clone(model).fit(*augment(np.delete(X, b, 0), np.delete(y, b))), X[b], y[b])
        for _, b in folds
    ]


# %% cross_val_augmented | no-clone | one clone serves every fold
def cross_val_augmented(model, X, y, folds):
    twin = clone(model)
    return [share_right(twin.fit(*augment(X[a], y[a])), X[b], y[b]) for a, b in folds]


# %% train_augmented | right | shuffled and cast to float32 before the fit
def train_augmented(model, X, y):
    from sklearn.utils import shuffle

    rows, labels = augment(X, y)
    return clone(model).fit(
        *shuffle(np.asarray(rows, np.float32), np.asarray(labels), random_state=1)
    )


# %% train_augmented | never-augmented | a second fit on the originals replaces the first
def train_augmented(model, X, y):
    return clone(model).fit(*augment(X, y)).fit(X, y)


# %% train_augmented | unnamed | adds the originals a second time
def train_augmented(model, X, y):
    rows, labels = augment(X, y)
    return clone(model).fit(np.vstack([X, rows]), np.r_[y, labels])


# %% train_augmented | no-clone | fits the model itself and returns a deep copy
def train_augmented(model, X, y):
    import copy

    return copy.deepcopy(model.fit(*augment(X, y)))
