"""Model-written and model-labelled answers to `shift_augmentation`."""

import copy

import numpy as np
import pandas as pd
from scipy import ndimage
from sklearn.base import BaseEstimator, clone

FIVE_MOVES = [(0, 0), (-1, 0), (1, 0), (0, -1), (0, 1)]


def share_right(fitted, X, y):
    return np.mean(fitted.predict(X) == y)


# %% shift_image | right | pixel by pixel
def shift_image(image, dx, dy):
    out = [0] * 784
    for row in range(max(0, dy), min(28, 28 + dy)):
        for col in range(max(0, dx), min(28, 28 + dx)):
            out[row * 28 + col] = image[(row - dy) * 28 + col - dx]
    return out


# %% shift_image | right | ndimage.shift
def shift_image(image, dx, dy):
    return ndimage.shift(image.reshape(28, 28), (dy, dx), order=0, cval=0).ravel()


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


# %% shift_image | wraps-round | np.roll
def shift_image(image, dx, dy):
    return np.roll(image.reshape(28, 28), (dy, dx), axis=(0, 1)).ravel()


# %% shift_image | axes-swapped | dx moves the rows
def shift_image(image, dx, dy):
    return ndimage.shift(image.reshape(28, 28), (dx, dy), order=0, cval=0).ravel()


# %% shift_image | reversed | window moved instead of the image
def shift_image(image, dx, dy):
    padded = np.pad(image.reshape(28, 28), 28)
    return padded[28 + dy : 56 + dy, 28 + dx : 56 + dx].ravel()


# %% shift_image | flat-shift | moves the flat vector
def shift_image(image, dx, dy):
    return ndimage.shift(image, 28 * dy + dx, order=0, cval=0)


# %% shift_image | zero-or-negative-offset | slices that need positive offsets
def shift_image(image, dx, dy):
    out = np.zeros((28, 28), dtype=image.dtype)
    out[dy:, dx:] = image.reshape(28, 28)[:-dy, :-dx]
    return out.ravel()


# %% shift_image | edge-not-zero | edge pixels repeated instead of zeros
def shift_image(image, dx, dy):
    return ndimage.shift(image.reshape(28, 28), (dy, dx), order=0, mode="nearest").ravel()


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


# %% shift_image | not-flat | left as 28 by 28
def shift_image(image, dx, dy):
    return ndimage.shift(image.reshape(28, 28), (dy, dx))


# %% augment | right | windows of one padded stack
def augment(X, y):
    padded = np.pad(X.reshape(-1, 28, 28), ((0, 0), (1, 1), (1, 1)))
    corners = [(1, 1), (0, 1), (2, 1), (1, 0), (1, 2)]
    blocks = [padded[:, r : r + 28, c : c + 28].reshape(-1, 784) for r, c in corners]
    return np.vstack(blocks), np.tile(y, 5)


# %% augment | right | lists, image by image
def augment(X, y):
    images, labels = [], []
    for image, label in zip(X, y):
        for dx, dy in [(0, 0), (1, 0), (-1, 0), (0, 1), (0, -1)]:
            images.append(shift_image(image, dx, dy))
            labels.append(label)
    return images, labels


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


# %% augment | labels-misaligned | repeat instead of tile
def augment(X, y):
    padded = np.pad(X.reshape(-1, 28, 28), ((0, 0), (1, 1), (1, 1)))
    corners = [(1, 1), (0, 1), (2, 1), (1, 0), (1, 2)]
    blocks = [padded[:, r : r + 28, c : c + 28].reshape(-1, 784) for r, c in corners]
    return np.vstack(blocks), np.repeat(y, 5)


# %% augment | whole-table-shifted | shifts X as one picture
def augment(X, y):
    moves = [(0, 0), (1, 0), (-1, 0), (0, 1), (0, -1)]
    return np.vstack([ndimage.shift(X, move, order=0) for move in moves]), np.tile(y, 5)


# %% augment | originals-lost | only the four copies
def augment(X, y):
    images, labels = [], []
    for image, label in zip(X, y):
        for dx, dy in [(1, 0), (-1, 0), (0, 1), (0, -1)]:
            images.append(shift_image(image, dx, dy))
            labels.append(label)
    return images, labels


# %% augment | diagonals | moves along both axes at once
def augment(X, y):
    images, labels = [], []
    for image, label in zip(X, y):
        for dx, dy in [(0, 0), (1, 1), (-1, 1), (1, -1), (-1, -1)]:
            images.append(shift_image(image, dx, dy))
            labels.append(label)
    return images, labels


# %% augment | unnamed | down twice and never up
def augment(X, y):
    images, labels = [], []
    for image, label in zip(X, y):
        for dx, dy in [(0, 0), (1, 0), (-1, 0), (0, 1), (0, 1)]:
            images.append(shift_image(image, dx, dy))
            labels.append(label)
    return images, labels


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


# %% cross_val_augmented | right | through train_augmented
def cross_val_augmented(model, X, y, folds):
    return [train_augmented(model, X[a], y[a]).score(X[b], y[b]) for a, b in folds]


# %% cross_val_augmented | right | explicit loop
def cross_val_augmented(model, X, y, folds):
    scores = []
    for train, test in folds:
        X_train, y_train = augment(X[train], y[train])
        X_test, y_test = X[test], y[test]
        fitted = clone(model).fit(X_train, y_train)
        scores.append(np.mean(fitted.predict(X_test) == y_test))
    return np.array(scores)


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


# %% cross_val_augmented | right | augments once and selects by each copy's source row
def cross_val_augmented(model, X, y, folds):
    big, source = map(np.asarray, augment(X, np.arange(len(X))))
    out = []
    for a, b in folds:
        keep = np.isin(source, a)
        out.append(share_right(clone(model).fit(big[keep], y[source[keep]]), X[b], y[b]))
    return tuple(out)


# %% cross_val_augmented | right | augments once, and picks the training rows' copies
def cross_val_augmented(model, X, y, folds):
    X_all, y_all = augment(X, y)
    source = np.tile(np.arange(len(X)), 5)
    return [
        clone(model).fit(X_all[np.isin(source, a)], y_all[np.isin(source, a)]).score(X[b], y[b])
        for a, b in folds
    ]


# %% cross_val_augmented | augmented-before-split | folds index the augmented table
def cross_val_augmented(model, X, y, folds):
    X, y = map(np.asarray, augment(X, y))
    scores = []
    for train, test in folds:
        X_train, y_train = X[train], y[train]
        X_test, y_test = X[test], y[test]
        fitted = clone(model).fit(X_train, y_train)
        scores.append(np.mean(fitted.predict(X_test) == y_test))
    return np.array(scores)


# %% cross_val_augmented | test-rows-augmented | augments both sides
def cross_val_augmented(model, X, y, folds):
    scores = []
    for train, test in folds:
        X_train, y_train = augment(X[train], y[train])
        X_test, y_test = augment(X[test], y[test])
        fitted = clone(model).fit(X_train, y_train)
        scores.append(np.mean(fitted.predict(X_test) == y_test))
    return np.array(scores)


# %% cross_val_augmented | no-clone | one clone for all folds
def cross_val_augmented(model, X, y, folds):
    model = clone(model)
    scores = []
    for train, test in folds:
        X_train, y_train = augment(X[train], y[train])
        X_test, y_test = X[test], y[test]
        fitted = model.fit(X_train, y_train)
        scores.append(np.mean(fitted.predict(X_test) == y_test))
    return np.array(scores)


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


# %% cross_val_augmented | never-augmented | plain cross-validation
def cross_val_augmented(model, X, y, folds):
    return [clone(model).fit(X[a], y[a]).score(X[b], y[b]) for a, b in folds]


# %% cross_val_augmented | augmented-before-split | new folds over the augmented table
def cross_val_augmented(model, X, y, folds):
    from sklearn.model_selection import cross_val_score

    return cross_val_score(model, *augment(X, y), cv=len(folds))


# %% train_augmented | right | shuffles the augmented rows
def train_augmented(model, X, y):
    X_more, y_more = map(np.asarray, augment(X, y))
    order = np.random.default_rng(0).permutation(len(y_more))
    fitted = clone(model)
    fitted.fit(X_more[order], y_more[order])
    return fitted


# %% train_augmented | right | one line
def train_augmented(model, X, y):
    return clone(model).fit(*augment(X, y))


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


# %% train_augmented | right | shuffled and cast to float32 before the fit
def train_augmented(model, X, y):
    from sklearn.utils import shuffle

    rows, labels = augment(X, y)
    return clone(model).fit(
        *shuffle(np.asarray(rows, np.float32), np.asarray(labels), random_state=1)
    )


# %% train_augmented | never-augmented | fits the rows as they came
def train_augmented(model, X, y):
    return clone(model).fit(X, y)


# %% train_augmented | unnamed | originals added a second time
def train_augmented(model, X, y):
    X_more, y_more = augment(X, y)
    return clone(model).fit(np.vstack([X, X_more]), np.concatenate([y, y_more]))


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


# %% train_augmented | unnamed | gives a neighbours model far too many neighbours
def train_augmented(model, X, y):
    fresh = clone(model)
    if hasattr(fresh, "n_neighbors"):
        fresh.set_params(n_neighbors=len(X) // 10)
    return fresh.fit(*augment(X, y))


# %% train_augmented | never-augmented | a clone fitted on X and y
from sklearn.base import clone


def train_augmented(model, X, y):
    return clone(model).fit(X, y)


# %% train_augmented | followed | fitted on what augment returns
def train_augmented(model, X, y):
    return clone(model).fit(*augment(X, y))


# %% train_augmented | unnamed | fits on uint8 to save memory
def train_augmented(model, X, y):
    more_X, more_y = augment(X, y)
    return clone(model).fit(np.asarray(more_X).astype(np.uint8), more_y)


# %% augment | right | keeps the labels in an array of integers
def augment(X, y):
    moves = [(0, 0), (1, 0), (-1, 0), (0, 1), (0, -1)]
    labels = np.zeros(5 * len(y), dtype=int)
    labels[:] = np.repeat(y, 5)
    return np.array([shift_image(image, *move) for image in X for move in moves]), labels


# %% shift_image | not-flat | one row of 784 columns
def shift_image(image, dx, dy):
    return ndimage.shift(image.reshape(28, 28), (dy, dx), order=0).reshape(1, -1)


# %% shift_image | wraps-round | indexes with a remainder
def shift_image(image, dx, dy):
    rows, columns = np.indices((28, 28))
    return image.reshape(28, 28)[(rows - dy) % 28, (columns - dx) % 28].ravel()


# %% shift_image | zero-or-negative-offset | a loop that takes the size of each offset
def shift_image(image, dx, dy):
    moved = np.zeros(784)
    for row in range(28 - abs(dy)):
        for column in range(28 - abs(dx)):
            moved[(row + abs(dy)) * 28 + column + abs(dx)] = image[row * 28 + column]
    return moved


# %% train_augmented | pair-as-one-argument | fit gets the pair
def train_augmented(model, X, y):
    return clone(model).fit(augment(X, y))


# %% train_augmented | followed | the pair is unpacked
def train_augmented(model, X, y):
    first, second = augment(X, y)
    return clone(model).fit(first, second)


# %% shift_image | not-reshaped | gives SciPy the flat image
def shift_image(image, dx, dy):
    from scipy import ndimage

    return ndimage.shift(image, (dy, dx), order=0)


# %% shift_image | followed | reshapes first, and flattens last
def shift_image(image, dx, dy, wrong=shift_image):
    image = image.reshape(28, 28)
    return wrong(image, dx, dy).ravel()


# %% augment | unnamed | moves down twice, and never up
def augment(X, y):
    moves = [(0, 0), (1, 0), (-1, 0), (0, 1), (0, 1)]
    return np.array([shift_image(x, *move) for move in moves for x in X]), np.tile(y, 5)
